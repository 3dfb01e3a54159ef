//! Bytes to keys, clicks and pastes.
//!
//! This finds where each escape sequence ends, and termina says what it means. Left to itself,
//! termina buffers without bound and lets the tail of an unknown sequence through as keys.

use std::time::Duration;

use termina::event::{KeyCode, Modifiers, MouseButton, MouseEventKind};

use crate::grid::Direction;
use crate::text::plain_width;

const ESCAPE: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const MAX_SEQUENCE: usize = 32;
const MAX_PASTE: usize = 16_384;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Char(char),
    Ctrl(char),
    Arrow(Direction),
    ShiftArrow(Direction),
    Enter,
    Escape,
    Backspace,
    Delete,
    Tab,
    BackTab,
    Home,
    End,
    PageUp,
    PageDown,
    F2,
}

impl Key {
    /// As a command: in plain lower case, and by its place on the keyboard if the layout is Cyrillic.
    pub(crate) fn as_command(self) -> Self {
        const CYRILLIC: &str = "йцукенгшщзфывапролдячсмитьі";
        const LATIN: &str = "qwertyuiopasdfghjklzxcvbnms";
        let Self::Char(letter) = self else { return self };
        // An input method types this for the slash.
        let letter = if letter == '、' { '/' } else { plain_width(letter) };
        let lower = letter.to_lowercase().next().unwrap_or(letter);
        let same_key = CYRILLIC.chars().zip(LATIN.chars()).find(|&(own, _)| own == lower);
        Self::Char(same_key.map_or(lower, |(_, latin)| latin))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Event {
    Key(Key),
    Click {
        button: Button,
        x: u16,
        y: u16,
    },
    /// The mouse has moved with its left button down.
    Drag {
        x: u16,
        y: u16,
    },
    Wheel(Direction),
    Paste(String),
    /// The terminal has answered that it gives lines and blocks one column.
    NarrowLines,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
enum State {
    #[default]
    Ground,
    Character,
    Escape,
    /// Ends at the first byte that is at least `first_final`.
    Sequence {
        first_final: u8,
    },
    /// A fixed number of bytes is still to come.
    FixedLength(u8),
    /// An OSC, DCS or the like, up to its terminator.
    ControlString,
    Paste {
        matched_end: usize,
    },
}

#[derive(Default)]
pub(crate) struct Decoder {
    state: State,
    pending: Vec<u8>,
    follows_return: bool,
}

impl Decoder {
    /// The timeout for the rest of an incomplete sequence, after which to call [`Self::give_up`].
    pub(crate) fn timeout(&self) -> Option<Duration> {
        match self.state {
            State::Ground => None,
            State::Escape => Some(Duration::from_millis(50)),
            State::Paste { .. } => Some(Duration::from_secs(3)),
            _ => Some(Duration::from_millis(500)),
        }
    }

    pub(crate) fn give_up(&mut self) -> Option<Event> {
        let state = self.state;
        self.reset();
        (state == State::Escape).then_some(Event::Key(Key::Escape))
    }

    fn reset(&mut self) -> Vec<u8> {
        self.state = State::Ground;
        std::mem::take(&mut self.pending)
    }

    pub(crate) fn feed(&mut self, byte: u8) -> Option<Event> {
        if std::mem::replace(&mut self.follows_return, false) && matches!(byte, b'\n' | 0) {
            return None;
        }
        match (self.state, byte) {
            (State::Ground, _) | (_, CTRL_C) => self.begin(byte),
            (State::Paste { matched_end }, _) => self.paste(matched_end, byte),
            (State::Escape, ESCAPE) => Some(Event::Key(Key::Escape)),
            (State::ControlString, 0x07) => self.discard(),
            (State::ControlString, _) if byte != ESCAPE => None,
            (State::FixedLength(_), 0x20..) | (State::Character, 0x80..0xc0) => self.extend(byte),
            (State::Escape | State::Sequence { .. }, 0x20..0x80) => self.extend(byte),
            (State::Escape, 0x80..) => {
                // Alt with a letter beyond ASCII: its other bytes are stray, and get dropped too.
                self.discard()
            }
            _ => self.begin(byte),
        }
    }

    fn discard(&mut self) -> Option<Event> {
        self.reset();
        None
    }

    fn begin(&mut self, byte: u8) -> Option<Event> {
        self.reset();
        self.follows_return = byte == b'\r';
        let key = match byte {
            b'\r' | b'\n' => Key::Enter,
            b'\t' => Key::Tab,
            0x08 | 0x7f => Key::Backspace,
            0x01..=0x1a => Key::Ctrl(char::from(b'a' + byte - 1)),
            0x20..0x7f => Key::Char(char::from(byte)),
            ESCAPE | 0xc2..=0xf4 => {
                self.state = if byte == ESCAPE { State::Escape } else { State::Character };
                self.pending.push(byte);
                return None;
            }
            _ => return None,
        };
        Some(Event::Key(key))
    }

    fn extend(&mut self, byte: u8) -> Option<Event> {
        if self.pending.len() <= MAX_SEQUENCE {
            self.pending.push(byte);
        }
        self.state = match (self.state, &self.pending[..]) {
            (State::Character, bytes) if bytes.len() < bytes[0].leading_ones() as usize => {
                State::Character
            }
            (State::Character, _) => {
                let letter = String::from_utf8(self.reset())
                    .ok()?
                    .chars()
                    .next()
                    .filter(|letter| !letter.is_control())?;
                return Some(Event::Key(Key::Char(letter)));
            }
            (State::Escape, [_, b'[' | b'O']) => State::Sequence { first_final: 0x40 },
            (State::Escape, [_, b']' | b'P' | b'X' | b'^' | b'_']) => State::ControlString,
            (State::Escape, [_, 0x20..0x30]) => State::Sequence { first_final: 0x30 },
            (State::Sequence { .. }, b"\x1b[M") => State::FixedLength(3),
            (State::Sequence { .. }, b"\x1b[[") => State::FixedLength(1),
            (State::Sequence { .. }, PASTE_START) => {
                self.pending.clear();
                State::Paste { matched_end: 0 }
            }
            (State::Sequence { first_final }, _) if byte < first_final => self.state,
            (State::FixedLength(left @ 2..), _) => State::FixedLength(left - 1),
            _ => return interpret(&self.reset()),
        };
        None
    }

    fn paste(&mut self, matched_end: usize, byte: u8) -> Option<Event> {
        let matched_end = if byte == PASTE_END[matched_end] {
            matched_end + 1
        } else {
            usize::from(byte == ESCAPE)
        };
        if matched_end == PASTE_END.len() {
            return Some(Event::Paste(String::from_utf8_lossy(&self.reset()).into_owned()));
        }
        // Telnet sends a return as CR NUL.
        if matched_end == 0 && byte != 0 && self.pending.len() < MAX_PASTE {
            self.pending.push(byte);
        }
        self.state = State::Paste { matched_end };
        None
    }
}

fn interpret(sequence: &[u8]) -> Option<Event> {
    let arrow = |letter: u8| {
        [Direction::Up, Direction::Down, Direction::Right, Direction::Left]
            [usize::from(letter - b'a')]
    };
    match *sequence {
        // The answer to the display's question: the cursor is in row 2, column 2.
        [_, b'[', b'2', b';', b'2', b'R'] => return Some(Event::NarrowLines),

        // The keypad in application mode, and rxvt's shifted arrows, which termina does not know.
        [_, b'[', b'[', b'B'] => return Some(Event::Key(Key::F2)),
        [_, b'O', b'M'] => return Some(Event::Key(Key::Enter)),
        [_, b'O', key @ b'j'..=b'y'] => {
            return Some(Event::Key(Key::Char((key - (b'p' - b'0')).into())));
        }
        [_, b'[', letter @ b'a'..=b'd'] => return Some(Event::Key(Key::ShiftArrow(arrow(letter)))),
        [_, b'O', _]
        | [_, b'[', b'M', _, _, _]
        | [_, b'[', .., b'A'..=b'H' | b'Z' | b'~' | b'M']
            if sequence.len() <= MAX_SEQUENCE => {}
        _ => return None,
    }
    let mut parser = termina::Parser::default();
    parser.parse(sequence, true);
    match parser.pop()? {
        termina::Event::Key(key) => {
            let arrow = if key.modifiers.intersects(Modifiers::SHIFT | Modifiers::CONTROL) {
                Key::ShiftArrow
            } else {
                Key::Arrow
            };
            Some(Event::Key(match key.code {
                KeyCode::Up => arrow(Direction::Up),
                KeyCode::Down => arrow(Direction::Down),
                KeyCode::Left => arrow(Direction::Left),
                KeyCode::Right => arrow(Direction::Right),
                KeyCode::Home => Key::Home,
                KeyCode::End => Key::End,
                KeyCode::PageUp => Key::PageUp,
                KeyCode::PageDown => Key::PageDown,
                KeyCode::Delete => Key::Delete,
                KeyCode::Function(2) => Key::F2,
                KeyCode::BackTab => Key::BackTab,
                _ => return None,
            }))
        }
        termina::Event::Mouse(mouse) => {
            let click = |button| Some(Event::Click { button, x: mouse.column, y: mouse.row });
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) if mouse.modifiers.is_empty() => {
                    click(Button::Left)
                }
                MouseEventKind::Down(MouseButton::Middle) => click(Button::Middle),
                MouseEventKind::Down(_) => click(Button::Right),
                MouseEventKind::Drag(MouseButton::Left) => {
                    Some(Event::Drag { x: mouse.column, y: mouse.row })
                }
                MouseEventKind::ScrollUp => Some(Event::Wheel(Direction::Up)),
                MouseEventKind::ScrollDown => Some(Event::Wheel(Direction::Down)),
                _ => None,
            }
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn decode(bytes: &[u8]) -> Vec<Event> {
        let mut decoder = Decoder::default();
        let mut events: Vec<_> = bytes.iter().filter_map(|&byte| decoder.feed(byte)).collect();
        events.extend(decoder.give_up());
        events
    }

    #[test]
    fn each_spelling_of_a_key_is_that_one_key() {
        for (spellings, key) in [
            (&["\r", "\n", "\r\n", "\r\0", "\x1bOM"][..], Key::Enter),
            (&["\x08", "\x7f"], Key::Backspace),
            (&["\x1b[A", "\x1bOA", "\x1b[1;1A"], Key::Arrow(Direction::Up)),
            (&["\x1b[1;2C", "\x1b[1;5C", "\x1b[c"], Key::ShiftArrow(Direction::Right)),
            (&["\x1b[3~"], Key::Delete),
            (&["\x1b"], Key::Escape),
            (&["7", "\x1bOw"], Key::Char('7')),
            (&[".", "\x1bOn"], Key::Char('.')),
            (&["陈"], Key::Char('陈')),
            (&["\x03", "\x1b]0;\x03", "\x1b[200~a\x03"], Key::Ctrl('c')),
        ] {
            for spelling in spellings {
                assert_eq!(decode(spelling.as_bytes()), [Event::Key(key)], "{spelling:?}");
            }
        }
    }

    #[test]
    fn a_command_is_the_same_key_on_a_cyrillic_layout_or_in_full_width() {
        let commands = |text: &str| {
            text.chars().map(|letter| Key::Char(letter).as_command()).collect::<Vec<_>>()
        };
        assert_eq!(commands("цФыВ йнт1"), commands("WASD qyn1"));
        assert_eq!(commands("５Ｆｑ？。\u{3000}"), commands("5fq?. "));
    }

    #[test]
    fn unknown_sequences_are_swallowed_whole() {
        let long = format!("\x1b[{}A", "1;".repeat(500));
        for sequence in [
            "\x1b[>0;276;0c",
            "\x1b[?1;2c",
            "\x1b[15~",
            "\x1b[[A",
            "\x1bOP",
            "\x1b[=5;q",
            "\x1b]11;rgb:0/0/0\x07",
            "\x1b]52;c;cXdl\x1b\\",
            "\x1bP>|tmux\x1b\\",
            "\x1b_Gq\x1b\\",
            "\x1b(B",
            "\x1bq",
            "\x1bé",
            "\x1b[I",
            "\x1b[<0;3;4m",
            "\u{9b}",
            &long,
        ] {
            assert_eq!(
                decode(format!("{sequence}z").as_bytes()),
                [Event::Key(Key::Char('z'))],
                "{sequence:?}"
            );
        }
    }

    #[test]
    fn clicks_and_pastes_come_whole() {
        assert_eq!(
            decode(b"\x1b[<2;200;4M"),
            [Event::Click { button: Button::Right, x: 199, y: 3 }]
        );
        assert_eq!(decode(b"\x1b[M !\""), [Event::Click { button: Button::Left, x: 0, y: 1 }]);
        assert_eq!(decode(b"\x1b[200~q\r\x001\x1b[201~"), [Event::Paste("q\r1".into())]);
    }

    #[test]
    fn no_input_panics_or_piles_up() {
        let pieces = [
            "\x1b[",
            "\x1b[<",
            "\x1b[M",
            "\x1bO",
            "\x1b[200~",
            "0",
            "1",
            "32",
            "65535",
            "99999999999",
            ";",
            ":",
            "M",
            "A",
            "~",
            " ",
        ];
        let (mut rng, mut decoder) = (SmallRng::seed_from_u64(5), Decoder::default());
        for _ in 0..400_000 {
            let noise = [rng.random::<u8>()];
            let piece = if rng.random_bool(0.05) {
                &noise
            } else {
                pieces.choose(&mut rng).unwrap().as_bytes()
            };
            piece.iter().for_each(|&byte| _ = decoder.feed(byte));
            assert!(decoder.pending.len() <= MAX_PASTE);
            if rng.random_bool(0.05) {
                decoder.give_up();
            }
        }
    }
}
