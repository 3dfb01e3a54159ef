//! One client's screen: what it shows now, and the bytes that turn that into the next frame.

use std::cell::RefCell;
use std::io::Write;

use crossterm::Command;
use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::ascii::stand_in;
use crate::grid::Size;

/// A larger window gets a canvas of this size in its top left corner.
const LARGEST: Size = Size::new(320, 100);

/// Clicks only, in the encoding that has no limit on columns. crossterm's would report every movement.
const MOUSE_ON: &[u8] = b"\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &[u8] = b"\x1b[?1006l\x1b[?1000l";
const PLAIN: &[u8] = b"\x1b[m";

thread_local! {
    /// A frame's cells are large, so all connections on a thread draw into the same ones.
    static SCRATCH: RefCell<Buffer> = RefCell::default();
}

/// A window's size as a client reports it, made safe. Real clients send 0 when they do not know.
pub(crate) fn window_size(columns: u32, rows: u32) -> Size {
    let side = |reported: u32, usual: usize, most: usize| {
        if reported == 0 { usual } else { most.min(reported as usize) }
    };
    Size::new(side(columns, 80, LARGEST.width()), side(rows, 24, LARGEST.height()))
}

/// How a frame is to be sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Look {
    pub(crate) is_ascii: bool,
    pub(crate) wants_mouse: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

pub(crate) struct Display {
    size: Size,
    /// A hash of each cell as the client has it: enough to see a change, in four bytes.
    shown: Vec<u32>,
    pen: Pen,
    cursor: Option<(usize, usize)>,
    /// `None` until the alternate screen has been entered.
    look: Option<Look>,
}

fn command(out: &mut Vec<u8>, command: impl Command) {
    let mut text = String::new();
    _ = command.write_ansi(&mut text);
    out.extend(text.bytes());
}

impl Display {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, shown: Vec::new(), pen: Pen::default(), cursor: None, look: None }
    }

    pub(crate) fn resize(&mut self, size: Size) {
        self.size = size;
        self.forget();
    }

    /// Makes the next frame start from a cleared screen.
    pub(crate) fn forget(&mut self) {
        self.shown = Vec::new();
    }

    /// The bytes that make the client show what `draw` draws. None, if it already does.
    pub(crate) fn frame(&mut self, look: Look, draw: impl FnOnce(&mut Buffer)) -> Vec<u8> {
        let mut out = Vec::new();
        self.prepare(look, &mut out);
        SCRATCH.with_borrow_mut(|buffer| {
            buffer.resize(Rect::new(0, 0, self.size.width() as u16, self.size.height() as u16));
            buffer.reset();
            draw(buffer);
            for (row, cells) in buffer.content.chunks(self.size.width()).enumerate() {
                self.encode_row(row, cells, look.is_ascii, &mut out);
            }
        });
        out
    }

    fn prepare(&mut self, look: Look, out: &mut Vec<u8>) {
        let before = self.look.replace(look).unwrap_or_else(|| {
            command(out, EnterAlternateScreen);
            command(out, Hide);
            command(out, DisableLineWrap);
            command(out, EnableBracketedPaste);
            Look::default()
        });
        if before.wants_mouse != look.wants_mouse {
            out.extend(if look.wants_mouse { MOUSE_ON } else { MOUSE_OFF });
        }
        if self.shown.is_empty() || before.is_ascii != look.is_ascii {
            out.extend(PLAIN);
            command(out, Clear(ClearType::All));
            (self.pen, self.cursor) = (Pen::default(), None);
            self.shown = vec![fingerprint(&Cell::EMPTY); self.size.area()];
        }
    }

    /// The bytes that give the client its own screen back.
    pub(crate) fn restore(&mut self) -> Vec<u8> {
        let mut out = Vec::new();
        if self.look.take().is_some() {
            out.extend([PLAIN, MOUSE_OFF].concat());
            command(&mut out, DisableBracketedPaste);
            command(&mut out, EnableLineWrap);
            command(&mut out, LeaveAlternateScreen);
            command(&mut out, Show);
        }
        out
    }

    fn encode_row(&mut self, row: usize, cells: &[Cell], is_ascii: bool, out: &mut Vec<u8>) {
        let mut column = 0;
        while let Some(cell) = cells.get(column) {
            let (symbol, print) = (cell.symbol(), fingerprint(cell));
            let is_wide = symbol.len() > 2 && column + 1 < cells.len() && symbol.width() > 1;
            let shown = &mut self.shown[row * cells.len() + column..][..1 + usize::from(is_wide)];
            // The hidden half of a wide character gets a hash of its own, so covering it is a change.
            let wanted = &[print, !print][..shown.len()];
            if shown != wanted {
                shown.copy_from_slice(wanted);
                self.move_to(row, column, out);
                self.switch_pen(Pen { fg: cell.fg, bg: cell.bg, modifier: cell.modifier }, out);
                match symbol.chars().next().filter(|_| is_ascii) {
                    Some(first) => out.extend(std::iter::repeat_n(stand_in(first), wanted.len())),
                    None => out.extend(symbol.as_bytes()),
                }
                // Terminals disagree on how wide some characters are; the next cell must not inherit that.
                let is_certain = !is_wide && symbol.len() <= 3 && column + 1 < cells.len();
                self.cursor = is_certain.then_some((row, column + 1));
            }
            column += wanted.len();
        }
    }

    fn move_to(&mut self, row: usize, column: usize, out: &mut Vec<u8>) {
        _ = match self.cursor {
            Some(here) if here == (row, column) => Ok(()),
            Some((same, left)) if same == row && left + 1 == column => write!(out, "\x1b[C"),
            Some((same, left)) if same == row && left < column => {
                write!(out, "\x1b[{}C", column - left)
            }
            _ => write!(out, "\x1b[{};{}H", row + 1, column + 1),
        };
    }

    fn switch_pen(&mut self, pen: Pen, out: &mut Vec<u8>) {
        let mut from = std::mem::replace(&mut self.pen, pen);
        if from == pen {
            return;
        }
        out.extend(b"\x1b[");
        let drops_colour = |old: Color, new: Color| new == Color::Reset && old != Color::Reset;
        if !pen.modifier.contains(from.modifier)
            || drops_colour(from.fg, pen.fg)
            || drops_colour(from.bg, pen.bg)
        {
            out.extend(b"0;");
            from = Pen::default();
        }
        for (modifier, code) in [
            (Modifier::BOLD, b"1;"),
            (Modifier::DIM, b"2;"),
            (Modifier::UNDERLINED, b"4;"),
            (Modifier::REVERSED, b"7;"),
        ] {
            if (pen.modifier - from.modifier).contains(modifier) {
                out.extend(code);
            }
        }
        for (old, new, base) in [(from.fg, pen.fg, 30), (from.bg, pen.bg, 40)] {
            _ = match new {
                Color::Indexed(index @ 0..8) if old != new => write!(out, "{};", base + index),
                Color::Indexed(index) if old != new => write!(out, "{};5;{index};", base + 8),
                _ => Ok(()),
            };
        }
        out.pop_if(|last| *last == b';');
        out.push(b'm');
    }
}

fn fingerprint(cell: &Cell) -> u32 {
    let colour =
        |colour: Color| if let Color::Indexed(index) = colour { u64::from(index) + 1 } else { 0 };
    let style =
        colour(cell.fg) << 8 | colour(cell.bg) << 20 | u64::from(cell.modifier.bits()) << 32;
    let mix = |hash: u64, byte: u8| {
        (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
    };
    cell.symbol().bytes().fold(style, mix) as u32
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use ratatui::style::Style;

    use super::*;

    fn emulator(rows: u16, columns: u16) -> vt100::Parser {
        vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
    }

    #[test]
    fn an_emulator_shows_exactly_each_random_frame() {
        let mut rng = SmallRng::seed_from_u64(4);
        let styles = [
            Style::new(),
            Style::new().fg(Color::Indexed(33)).bold(),
            Style::new().bg(Color::Indexed(2)).reversed(),
        ];
        let (mut display, mut client) = (Display::new(Size::new(20, 4)), emulator(4, 20));
        for _ in 0..500 {
            let mut expected = Buffer::empty(Rect::new(0, 0, 20, 4));
            for row in 0..4 {
                let mut column = rng.random_range(0..4);
                for _ in 0..rng.random_range(0..6) {
                    let text = ["ab", "陈伟", "─", "🎉", " ", "e\u{301}"].choose(&mut rng).unwrap();
                    column = expected
                        .set_stringn(column, row, text, 20, *styles.choose(&mut rng).unwrap())
                        .0
                        .min(19);
                }
            }
            client.process(&display.frame(Look::default(), |buffer| *buffer = expected.clone()));
            assert!(display.frame(Look::default(), |buffer| *buffer = expected.clone()).is_empty());
            for position in expected.area.positions() {
                let (wanted, found) =
                    (&expected[position], client.screen().cell(position.y, position.x).unwrap());
                if !found.is_wide_continuation() {
                    assert_eq!(found.contents().trim(), wanted.symbol().trim());
                    assert_eq!(found.bold(), wanted.modifier.contains(Modifier::BOLD));
                    assert_eq!(
                        found.bgcolor() == vt100::Color::Idx(2),
                        wanted.bg == Color::Indexed(2)
                    );
                }
            }
        }
    }

    #[test]
    fn ascii_mode_sends_no_high_byte_and_restoring_undoes_every_mode() {
        let (mut display, mut client) = (Display::new(window_size(0, 0)), emulator(24, 80));
        let look = Look { is_ascii: true, wants_mouse: true };
        let bytes =
            display.frame(look, |buffer| buffer.set_string(0, 0, "José 陈 ─▸|", Style::new()));
        assert!(bytes.is_ascii());
        client.process(&bytes);
        assert_eq!(client.screen().contents(), "Jose ?? ->|");
        client.process(&display.restore());
        let screen = client.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}
