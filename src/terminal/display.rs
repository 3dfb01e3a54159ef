//! One client's screen: what it shows now, and the bytes that turn that into the next frame.

use std::cell::RefCell;
use std::io::Write;

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::ascii::{ascii_fallback, can_show};
use super::frame::{Cell, Frame};
use super::{Charset, styles};
use crate::grid::Size;

/// A larger window gets a canvas of this size in its top left corner.
const MAX_SIZE: Size = Size::new(320, 100);

/// Clicks and drags, in the encoding that has no limit on columns. crossterm's would report every movement.
const MOUSE_ON: &[u8] = b"\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &[u8] = b"\x1b[?1006l\x1b[?1002l\x1b[?1000l";
const PASTE_ON: &[u8] = b"\x1b[?2004h";
const PASTE_OFF: &[u8] = b"\x1b[?2004l";
/// Draws a line and asks where the cursor is. In row 1 the answer would look like F3 with a modifier.
const MEASURE_LINE: &str = "\x1b[2H─\x1b[6n";
/// A terminal that knows these shows what lies between them at once.
const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
const END_UPDATE: &[u8] = b"\x1b[?2026l";
/// A longer frame is sent in pieces of this size.
pub(crate) const PIECE: usize = 1280;
const PLAIN: &[u8] = b"\x1b[m";
const BACKSPACE: u8 = 0x08;
/// With this few changes, a change of pen costs more bytes than going out of order.
const FEW_CHANGES: usize = 12;
/// In columns, where a terminal does not join its parts.
const WIDEST_EMOJI: usize = 12;

thread_local! {
    /// All connections on a thread draw into the same frame.
    static SCRATCH: RefCell<Frame> = RefCell::default();
}

/// A window's size as a client reports it, made safe. Real clients send 0 when they do not know.
pub(crate) fn window_size(columns: u32, rows: u32) -> Size {
    let side = |reported: u32, usual: usize, most: usize| {
        if reported == 0 { usual } else { most.min(reported as usize) }
    };
    Size::new(side(columns, 80, MAX_SIZE.width()), side(rows, 24, MAX_SIZE.height()))
}

/// How a frame is to be sent.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Look {
    pub(crate) charset: Charset,
    pub(crate) wants_mouse: bool,
    /// What each [`Pen`] draws.
    pub(crate) palette: &'static [Style],
}

/// Some of a screen's rows.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Rows(u128);

impl Rows {
    const ALL: Self = Self(u128::MAX);

    pub(crate) fn with(self, area: Rect) -> Self {
        let before = |row: u16| u128::MAX.checked_shl(row.into()).map_or(u128::MAX, |rest| !rest);
        Self(self.0 | before(area.bottom()) & !before(area.top()))
    }

    fn within(self, height: usize) -> impl Iterator<Item = usize> {
        (0..height).filter(move |row| self.0 >> row & 1 == 1)
    }
}

/// One row as the client has it, without its blank ends.
#[derive(Clone, Default)]
struct Row {
    start: usize,
    cells: Box<[Cell]>,
}

impl Row {
    fn set(&mut self, cells: &[Cell]) {
        let end = cells.iter().rposition(|&cell| cell != Cell::BLANK).map_or(0, |last| last + 1);
        self.start = cells[..end].iter().position(|&cell| cell != Cell::BLANK).unwrap_or(0);
        match &cells[self.start..end] {
            cells if cells.len() == self.cells.len() => self.cells.copy_from_slice(cells),
            cells => self.cells = cells.into(),
        }
    }

    fn cell(&self, column: usize) -> Cell {
        self.cells.get(column.wrapping_sub(self.start)).copied().unwrap_or(Cell::BLANK)
    }

    fn equals(&self, cells: &[Cell]) -> bool {
        let (before, rest) = cells.split_at(self.start);
        let (middle, after) = rest.split_at(self.cells.len());
        let is_blank = |cells| Cell::are_same(&const { [Cell::BLANK; MAX_SIZE.width()] }, cells);
        Cell::are_same(&self.cells, middle) && is_blank(before) && is_blank(after)
    }
}

pub(crate) struct Display {
    size: Size,
    shown: Vec<Row>,
    style: Style,
    cursor: Option<(usize, usize)>,
    /// `None` until the alternate screen has been entered.
    look: Option<Look>,
}

fn command(out: &mut Vec<u8>, command: impl Command) {
    let mut text = String::new();
    _ = command.write_ansi(&mut text);
    out.extend(text.bytes());
}

/// The bytes that put a text on the client's clipboard, if its terminal allows that.
pub(crate) fn copy_to_clipboard(text: &str) -> Vec<u8> {
    let mut out = Vec::new();
    command(&mut out, CopyToClipboard::to_clipboard_from(text));
    out
}

impl Display {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, shown: Vec::new(), style: Style::new(), cursor: None, look: None }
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
    pub(crate) fn frame(&mut self, look: Look, draw: impl FnOnce(&mut Frame)) -> Vec<u8> {
        let mut out = Vec::with_capacity(512);
        self.prepare(look, &mut out);
        SCRATCH.with_borrow_mut(|frame| {
            frame.clear(self.area());
            draw(frame);
            self.send(frame, Rows::ALL, look, out)
        })
    }

    /// As [`Self::frame`], where `draw` changes some rows of the last frame. `None` if there is no
    /// such frame, or if `draw` returns `false` since it could not.
    pub(crate) fn patch(
        &mut self,
        rows: Rows,
        draw: impl FnOnce(&mut Frame) -> bool,
    ) -> Option<Vec<u8>> {
        let look = self.look.filter(|_| !self.shown.is_empty())?;
        SCRATCH.with_borrow_mut(|frame| {
            frame.resize(self.area());
            for row in rows.within(self.shown.len()) {
                frame.restore_row(row, self.shown[row].start, &self.shown[row].cells);
            }
            draw(frame).then(|| self.send(frame, rows, look, Vec::with_capacity(64)))
        })
    }

    fn area(&self) -> Rect {
        Rect::new(0, 0, self.size.width() as u16, self.size.height() as u16)
    }

    /// Adds the bytes for what has changed in some rows.
    fn send(&mut self, frame: &mut Frame, rows: Rows, look: Look, mut out: Vec<u8>) -> Vec<u8> {
        frame.repair_wide_symbols();
        let mut changes = self.diff(frame, rows);
        if changes.len() <= FEW_CHANGES && !changes.iter().any(|&(.., cell)| cell.is_cluster()) {
            changes.sort_by_key(|&(.., cell)| !self.can_draw(cell, look.palette));
        }
        for (row, column, cell) in changes {
            self.move_to(row, column, &mut out);
            if !self.can_draw(cell, look.palette) {
                self.switch_style(cell, look.palette, &mut out);
            }
            let mut room = [0; 4];
            let symbol = frame.text(cell, &mut room);
            // A terminal that gives the cluster one column would leave the other as it was.
            if cell.is_cluster() && cell.is_wide() {
                out.extend(b"  ");
                self.cursor = None;
                self.move_to(row, column, &mut out);
            }
            match symbol.chars().next().filter(|&first| !can_show(look.charset, first)) {
                Some(first) => out.extend(std::iter::repeat_n(
                    ascii_fallback(first),
                    1 + usize::from(cell.is_wide()),
                )),
                None => out.extend(symbol.as_bytes()),
            }
            // Terminals disagree on how wide some characters are; the next cell must not inherit that.
            let is_certain = !cell.is_wide() && symbol.len() <= 3 && column + 1 < self.size.width();
            self.cursor = is_certain.then_some((row, column + 1));
        }
        if out.len() > PIECE { [BEGIN_UPDATE, &out, END_UPDATE].concat() } else { out }
    }

    /// Records a frame as shown, and returns each changed cell with its row and column.
    fn diff(&mut self, frame: &Frame, rows: Rows) -> Vec<(usize, usize, Cell)> {
        let mut changes = Vec::with_capacity(40);
        for row in rows.within(self.shown.len()) {
            let (shown, cells) = (&mut self.shown[row], frame.row(row));
            if !shown.equals(cells) {
                // A terminal may draw the parts of an emoji side by side, over the cells that follow.
                let mut spoilt_until = 0;
                for (column, &cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_tail())
                {
                    if cell != shown.cell(column) || column < spoilt_until {
                        changes.push((row, column, cell));
                        if cell.is_cluster() && cell.is_wide() {
                            spoilt_until = column + WIDEST_EMOJI;
                        }
                    }
                }
                shown.set(cells);
            }
        }
        changes
    }

    fn prepare(&mut self, look: Look, out: &mut Vec<u8>) {
        let before = self.look.replace(look).unwrap_or_else(|| {
            command(out, EnterAlternateScreen);
            command(out, Hide);
            command(out, DisableLineWrap);
            out.extend(PASTE_ON);
            Look::default()
        });
        if before.wants_mouse != look.wants_mouse {
            out.extend(if look.wants_mouse { MOUSE_ON } else { MOUSE_OFF });
        }
        if look.charset == Charset::EastAsian && before.charset != look.charset {
            out.extend(MEASURE_LINE.as_bytes());
        }
        if self.shown.is_empty()
            || before.charset != look.charset
            || !std::ptr::eq(before.palette, look.palette)
        {
            out.extend(PLAIN);
            command(out, Clear(ClearType::All));
            (self.style, self.cursor) = (Style::new(), None);
            // Not every terminal clears to the current ground, so a painted page is drawn cell by cell.
            let is_painted = style_of(Cell::BLANK, look.palette).bg.is_some();
            let unknown =
                if is_painted { vec![Cell::UNKNOWN; self.size.width()] } else { Vec::new() };
            self.shown = vec![Row { start: 0, cells: unknown.into() }; self.size.height()];
        }
    }

    /// The bytes that restore the client's terminal.
    pub(crate) fn restore(&mut self) -> Vec<u8> {
        let mut out = Vec::new();
        if self.look.take().is_some() {
            out.extend([END_UPDATE, PLAIN, MOUSE_OFF].concat());
            out.extend(PASTE_OFF);
            command(&mut out, EnableLineWrap);
            // For a terminal that has no alternate screen.
            command(&mut out, Clear(ClearType::All));
            command(&mut out, MoveTo(0, 0));
            command(&mut out, LeaveAlternateScreen);
            command(&mut out, Show);
        }
        out
    }

    fn can_draw(&self, cell: Cell, palette: &[Style]) -> bool {
        styles::look_alike(self.style, style_of(cell, palette), cell.is_blank())
    }

    fn move_to(&mut self, row: usize, column: usize, out: &mut Vec<u8>) {
        let offset = self
            .cursor
            .map(|here| (row as isize - here.0 as isize, column as isize - here.1 as isize));
        _ = match offset {
            Some((down @ -2..=2, right @ -3..=0)) => {
                match down {
                    0 => {}
                    -1 | 1 => out.extend(if down < 0 { b"\x1b[A" } else { b"\x1b[B" }),
                    _ => out.extend(if down < 0 { b"\x1b[2A" } else { b"\x1b[2B" }),
                }
                return out.extend(std::iter::repeat_n(BACKSPACE, right.unsigned_abs()));
            }
            Some((0, 1)) => write!(out, "\x1b[C"),
            Some((0, right)) => {
                write!(out, "\x1b[{}{}", right.abs(), if right > 0 { 'C' } else { 'D' })
            }
            _ => write!(out, "\x1b[{};{}H", row + 1, column + 1),
        };
    }

    fn switch_style(&mut self, cell: Cell, palette: &[Style], out: &mut Vec<u8>) {
        let wanted = match style_of(cell, palette) {
            wanted if cell.is_blank() => {
                styles::for_blank(self.style, wanted, cell.pen().has_plain_ink())
            }
            wanted => wanted,
        };
        styles::switch(std::mem::replace(&mut self.style, wanted), wanted, out);
    }
}

fn style_of(cell: Cell, palette: &[Style]) -> Style {
    palette.get(cell.pen().index()).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use ratatui_core::buffer::Buffer;
    use ratatui_core::style::{Color, Modifier};

    use super::super::Pen;

    use super::*;

    fn emulator(rows: u16, columns: u16) -> vt100::Parser {
        vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
    }

    #[test]
    fn an_emulator_shows_exactly_each_random_frame() {
        let mut rng = SmallRng::seed_from_u64(4);
        static STYLES: [Style; 4] = [
            Style::new(),
            Style::new().fg(Color::Indexed(33)).bold(),
            Style::new().fg(Color::Indexed(33)).bg(Color::Indexed(2)),
            Style::new().fg(Color::Indexed(2)).bg(Color::Indexed(33)),
        ];
        let look = Look { palette: &STYLES, ..Look::default() };
        let (mut display, mut client) = (Display::new(Size::new(20, 4)), emulator(4, 20));
        let mut rows = vec![Vec::new(); 4];
        for _ in 0..2_000 {
            let piece = |_| {
                let text =
                    ["ab", "陈伟", "─", "🎉", " ", "e\u{301}", "\x1b"].choose(&mut rng).unwrap();
                (*text, rng.random_range(0..4), rng.random_range(0..3))
            };
            let pieces: Vec<(&str, u16, u16)> = (0..6).map(piece).collect();
            rows[rng.random_range(0..4)] = pieces[..rng.random_range(0..6)].to_vec();
            let mut expected = Buffer::empty(Rect::new(0, 0, 20, 4));
            let mut draw = |frame: &mut Frame| {
                for (row, pieces) in (0..).zip(&rows) {
                    pieces.iter().fold(0, |column, &(text, pen, gap)| {
                        let column = column + gap;
                        if column >= 20 {
                            return column;
                        }
                        expected.set_stringn(column, row, text, 20, STYLES[usize::from(pen)]);
                        frame.write(column, row, text, 20 - column, Pen(pen))
                    });
                }
            };
            client.process(&display.frame(look, &mut draw));
            assert!(display.frame(look, &mut draw).is_empty());
            for position in expected.area.positions() {
                let (wanted, found) =
                    (&expected[position], client.screen().cell(position.y, position.x).unwrap());
                if !found.is_wide_continuation() {
                    assert_eq!(found.contents().trim(), wanted.symbol().trim());
                    assert!(
                        wanted.symbol() == " "
                            || found.bold() == wanted.modifier.contains(Modifier::BOLD)
                    );
                    let behind = if found.inverse() { found.fgcolor() } else { found.bgcolor() };
                    assert_eq!(behind == vt100::Color::Idx(2), wanted.bg == Color::Indexed(2));
                    assert_eq!(behind == vt100::Color::Idx(33), wanted.bg == Color::Indexed(33));
                }
            }
        }
    }

    #[test]
    fn half_of_a_wide_symbol_is_never_left_standing() {
        let (mut display, mut client) = (Display::new(Size::new(9, 2)), emulator(2, 9));
        for (covered, expected) in [(8, "陈伟    |"), (1, " |伟"), (2, "陈|"), (8, "陈伟    |")]
        {
            client.process(&display.frame(Look::default(), |frame| {
                frame.write(0, 0, "陈伟", 9, Pen(0));
                frame.put(covered, 0, '|', Pen(0));
            }));
            assert_eq!(client.screen().contents().trim_end(), expected);
        }
    }

    /// The emulator draws the parts of these side by side, or gives them one column.
    #[test]
    fn an_emoji_of_another_width_disturbs_no_other_cell() {
        let (mut display, mut client) = (Display::new(Size::new(9, 2)), emulator(2, 9));
        for emoji in ["ab", "👩\u{200d}🚀", "ab", "❤\u{fe0f}", "👍🏽"] {
            let bytes = display.frame(Look::default(), |frame| {
                frame.write(0, 0, &format!("{emoji}|cd"), 9, Pen(0));
            });
            assert!(String::from_utf8_lossy(&bytes).contains(emoji));
            client.process(&bytes);
            let cell = |column| client.screen().cell(0, column).unwrap().contents().to_owned();
            assert_eq!([2, 3, 4].map(cell), ["|", "c", "d"]);
            assert_eq!(cell(1) == "b", emoji == "ab");
        }
    }

    #[test]
    fn a_terminal_with_no_alternate_screen_is_left_empty() {
        let (mut display, mut client) = (Display::new(Size::new(9, 2)), emulator(2, 9));
        let drawn = display.frame(Look::default(), |frame| frame.put(4, 1, 'X', Pen(0)));
        let all = String::from_utf8([drawn, display.restore()].concat()).unwrap();
        client.process((all.replace("?1049", "?0") + "Bye").as_bytes());
        assert_eq!(client.screen().contents(), "Bye");
    }

    #[test]
    fn an_east_asian_terminal_gets_its_own_script_and_nothing_ambiguous() {
        let (mut display, mut client) = (Display::new(Size::new(20, 2)), emulator(2, 20));
        let look = Look { charset: Charset::EastAsian, ..Look::default() };
        client
            .process(&display.frame(look, |frame| _ = frame.write(0, 0, "陈 ─·★→█|", 20, Pen(0))));
        assert_eq!(client.screen().contents(), "陈 -.*>#|");
    }

    #[test]
    fn ascii_mode_sends_no_high_byte_and_restoring_undoes_every_mode() {
        let (mut display, mut client) = (Display::new(window_size(0, 0)), emulator(24, 80));
        let look = Look { charset: Charset::Ascii, wants_mouse: true, palette: &[] };
        let bytes = display.frame(look, |frame| _ = frame.write(0, 0, "José 陈 ─▸|", 80, Pen(0)));
        assert!(bytes.is_ascii());
        client.process(&bytes);
        assert_eq!(client.screen().contents(), "Jose ?? ->|");
        client.process(&display.restore());
        let screen = client.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}
