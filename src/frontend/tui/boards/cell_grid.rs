//! The geometry of every board: cells, rules, labels and scrolling.

use std::borrow::Cow;
use std::ops::Range;

use ratatui_core::layout::Rect;

use super::{CellContent, Overlay};
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::{Mark, Tone};
use crate::grid::{Pos, Size};

const LABEL_WIDTH: usize = 3;
pub(super) const WALL_INK: Ink = Ink::Text(Hue::Teal);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Frame {
    #[default]
    Bare,
    /// Lines between the cells, and none around them.
    Open,
    Ruled,
    /// Ruled, with heavy lines around boxes of three.
    Boxed,
    /// Lines between boxes of three, and nowhere else.
    Banded,
    /// A wall all round, and no labels.
    Walled,
}

/// The columns and rows inside one cell, and what lies between cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(in crate::frontend::tui) struct Scale {
    pub(super) width: usize,
    pub(super) height: usize,
    frame: Frame,
}

impl Scale {
    pub(super) const fn new(width: usize, height: usize, frame: Frame) -> Self {
        Self { width, height, frame }
    }

    fn rule(self) -> usize {
        usize::from(!matches!(self.frame, Frame::Bare | Frame::Banded | Frame::Walled))
    }

    fn pitch(self) -> (usize, usize) {
        (self.width + self.rule(), self.height + self.rule())
    }

    /// Where two-digit numbers would run together, their digits are stacked.
    fn label_rows(self, board: Size) -> usize {
        1 + usize::from(self.pitch().0 < 3 && board.width() > 9)
    }

    /// The columns and rows before the first cell, and after the last one's pitch.
    fn margins(self, board: Size) -> [(usize, usize); 2] {
        match self.frame {
            Frame::Walled => [(self.width, self.height); 2],
            Frame::Banded => [(LABEL_WIDTH, 1), (2 * self.width, 2)],
            _ => [(LABEL_WIDTH + self.rule(), self.label_rows(board) + self.rule()), (0, 0)],
        }
    }

    pub(super) fn extent(self, board: Size) -> Size {
        let ([before, after], pitch) = (self.margins(board), self.pitch());
        Size::new(
            before.0 + board.width() * pitch.0 + after.0,
            before.1 + board.height() * pitch.1 + after.1,
        )
    }
}

/// Where a board was last drawn, and which part of it.
#[derive(Default)]
pub(super) struct CellGrid {
    scale: Scale,
    size: (usize, usize),
    /// The screen position of the first cell in view.
    corner: (usize, usize),
    rows: Range<usize>,
    columns: Range<usize>,
}

/// The view jumps to centre on the focus when that nears an edge, which redraws less than creeping.
fn scrolled(view: &Range<usize>, focus: usize, room: usize, length: usize) -> Range<usize> {
    let (shown, margin) = (room.min(length), room / 5);
    let is_comfortable = (view.start + margin..view.start + shown - margin).contains(&focus);
    let start = if is_comfortable { view.start } else { focus.saturating_sub(shown / 2) }
        .min(length - shown);
    start..start + shown
}

impl CellGrid {
    pub(super) fn place(&mut self, area: Rect, scale: Scale, board: Size, focus: Pos) {
        let ([before, after], pitch) = (scale.margins(board), scale.pitch());
        let room = |all: u16, margins: usize, pitch: usize| {
            usize::from(all).saturating_sub(margins) / pitch
        };
        self.columns = scrolled(
            &self.columns,
            focus.col(),
            room(area.width, before.0 + after.0, pitch.0),
            board.width(),
        );
        self.rows = scrolled(
            &self.rows,
            focus.row(),
            room(area.height, before.1 + after.1, pitch.1),
            board.height(),
        );
        (self.scale, self.size) = (scale, (board.width(), board.height()));
        self.corner = (usize::from(area.x) + before.0, usize::from(area.y) + before.1);
    }

    /// How many cells' room lies between the first line in view and this one.
    fn offset(&self, line: usize, view: &Range<usize>) -> usize {
        let bands = if self.scale.frame == Frame::Banded { line / 3 - view.start / 3 } else { 0 };
        line - view.start + bands
    }

    fn x(&self, column: usize) -> u16 {
        (self.corner.0 + self.offset(column, &self.columns) * self.scale.pitch().0) as u16
    }

    fn y(&self, row: usize) -> u16 {
        (self.corner.1 + self.offset(row, &self.rows) * self.scale.pitch().1) as u16
    }

    pub(super) fn cell_at(&self, x: u16, y: u16) -> Option<Pos> {
        let (across, down) = (self.scale.pitch().0 as u16, self.scale.pitch().1 as u16);
        let column = self
            .columns
            .clone()
            .find(|&column| (self.x(column)..self.x(column) + across).contains(&x))?;
        let row = self.rows.clone().find(|&row| (self.y(row)..self.y(row) + down).contains(&y))?;
        Some(Pos::new(row, column))
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        cursor: Option<Pos>,
        overlay: &Overlay,
        cell: impl Fn(Pos) -> CellContent,
    ) {
        match self.scale.frame {
            Frame::Walled => self.draw_wall(canvas),
            Frame::Bare => self.draw_labels(canvas),
            Frame::Banded => {
                self.draw_labels(canvas);
                self.draw_bands(canvas);
            }
            _ => {
                self.draw_labels(canvas);
                self.draw_rules(canvas);
            }
        }
        for row in self.rows.clone() {
            for column in self.columns.clone() {
                let (pos, Scale { width, height, .. }) = (Pos::new(row, column), self.scale);
                let cell = match overlay.get(pos) {
                    Some(mark) => marked(cell(pos), mark, width, canvas.theme.has_colour()),
                    None => cell(pos),
                };
                let area = Rect {
                    x: self.x(column),
                    y: self.y(row),
                    width: width as u16,
                    height: height as u16,
                };
                match (cell.ink, cell.sign, cell.text.parse::<char>()) {
                    // Nearly every cell is one plain symbol, and a key should not pay for the others.
                    (Ink::Text(_) | Ink::Bold(_), None, Ok(symbol))
                        if cursor != Some(pos) && symbol != ' ' =>
                    {
                        canvas.put(
                            area.x + (area.width - 1) / 2,
                            area.y + (area.height - 1) / 2,
                            symbol,
                            cell.ink,
                        );
                    }
                    _ => draw_cell(canvas, area, cell, cursor == Some(pos)),
                }
            }
        }
    }

    fn draw_labels(&self, canvas: &mut Canvas<'_>) {
        let (ink, rule) = (Ink::DIM, self.scale.rule() as u16);
        let digits =
            |number: usize| [number / 10, number % 10].map(|digit| char::from(b'0' + digit as u8));
        let is_stacked = self.scale.label_rows(Size::new(self.size.0, self.size.1)) == 2;
        for column in self.columns.clone() {
            let (x, y) = (
                self.x(column) + (self.scale.width as u16 - 1) / 2,
                self.corner.1 as u16 - rule - 1,
            );
            let [tens, units] = digits(column + 1);
            canvas.put(x, y, units, ink);
            if tens != '0' {
                canvas.put(x - u16::from(!is_stacked), y - u16::from(is_stacked), tens, ink);
            }
        }
        for row in self.rows.clone() {
            let (x, y) =
                (self.corner.0 as u16 - rule - 2, self.y(row) + self.scale.height as u16 / 2);
            let [tens, units] = digits(row + 1);
            canvas.put(x, y, units, ink);
            canvas.put(x - 1, y, if tens == '0' { ' ' } else { tens }, ink);
        }
    }

    fn draw_rules(&self, canvas: &mut Canvas<'_>) {
        let frame = self.scale.frame;
        let ink = |is_heavy: bool| if is_heavy { Ink::Text(Hue::Teal) } else { Ink::DIM };
        // Each rule's place, whether it is heavy, and whether it is the first, an inner one or the last.
        let rules = |view: &Range<usize>, length: usize, place: &dyn Fn(usize) -> u16| {
            let rule = |line: usize| {
                let edge = usize::from(line > 0) + usize::from(line == length);
                (place(line) - 1, frame == Frame::Boxed && line.is_multiple_of(3), edge)
            };
            (view.start..=view.end)
                .map(rule)
                .filter(|&(.., edge)| frame != Frame::Open || edge == 1)
                .collect::<Vec<_>>()
        };
        let across = rules(&self.rows, self.size.1, &|row| self.y(row));
        let down = rules(&self.columns, self.size.0, &|column| self.x(column));
        let (left, top) = (self.corner.0 as u16, self.corner.1 as u16);
        let (width, height) = (
            (self.x(self.columns.end) - left).saturating_sub(1),
            (self.y(self.rows.end) - top).saturating_sub(1),
        );
        for &(x, is_heavy, _) in &down {
            let is_solid = is_heavy || (canvas.theme.is_ascii() && frame != Frame::Boxed);
            (top..top + height)
                .for_each(|y| canvas.put(x, y, if is_solid { '┃' } else { '│' }, ink(is_heavy)));
        }
        for &(y, is_heavy, row_edge) in &across {
            canvas.fill(
                Rect::new(left, y, width, 1),
                if is_heavy { '━' } else { '─' },
                ink(is_heavy),
            );
            for &(x, crosses_heavy, column_edge) in &down {
                let joints = match (is_heavy, crosses_heavy) {
                    (false, false) => &['╭', '┬', '╮', '├', '┼', '┤', '╰', '┴', '╯'],
                    (true, false) => &['┍', '┯', '┑', '┝', '┿', '┥', '┕', '┷', '┙'],
                    (false, true) => &['┎', '┰', '┒', '┠', '╂', '┨', '┖', '┸', '┚'],
                    (true, true) => &['┏', '┳', '┓', '┣', '╋', '┫', '┗', '┻', '┛'],
                };
                canvas.put(
                    x,
                    y,
                    joints[row_edge * 3 + column_edge],
                    ink(is_heavy || crosses_heavy),
                );
            }
        }
    }

    fn draw_bands(&self, canvas: &mut Canvas<'_>) {
        let (Some(last_column), Some(last_row)) =
            (self.columns.clone().last(), self.rows.clone().last())
        else {
            return;
        };
        let (left, top, ink) = (self.corner.0 as u16, self.corner.1 as u16, Ink::Text(Hue::Teal));
        let starts =
            |view: &Range<usize>| (view.start + 1..view.end).filter(|line| line.is_multiple_of(3));
        for row in starts(&self.rows) {
            canvas.fill(
                Rect::new(left, self.y(row) - 1, self.x(last_column) + 1 - left, 1),
                '─',
                ink,
            );
        }
        for x in starts(&self.columns).map(|column| self.x(column) - self.scale.width as u16) {
            canvas.fill(Rect::new(x, top, 1, self.y(last_row) + 1 - top), '│', ink);
            starts(&self.rows).for_each(|row| canvas.put(x, self.y(row) - 1, '┼', ink));
        }
    }

    /// Each side is a wall, or arrows where the maze goes on.
    fn draw_wall(&self, canvas: &mut Canvas<'_>) {
        let (width, height) = (self.scale.width as u16, self.scale.height as u16);
        let (left, top) = (self.corner.0 as u16 - width, self.corner.1 as u16 - height);
        let (right, bottom) = (self.x(self.columns.end), self.y(self.rows.end));
        let (across, down) = (right + width - left, bottom + height - top);
        let sides = [
            (Rect::new(left, top, across, height), self.rows.start == 0, '▴'),
            (Rect::new(left, bottom, across, height), self.rows.end == self.size.1, '▾'),
            (Rect::new(left, top, width, down), self.columns.start == 0, '◂'),
            (Rect::new(right, top, width, down), self.columns.end == self.size.0, '▸'),
        ];
        for (side, is_edge, arrow) in sides {
            match is_edge {
                true => canvas.fill(side, '█', WALL_INK),
                false => canvas.put(
                    side.x + side.width / 2,
                    side.y + side.height / 2,
                    arrow,
                    Ink::Strong,
                ),
            }
        }
    }
}

fn draw_cell(canvas: &mut Canvas<'_>, area: Rect, cell: CellContent, has_cursor: bool) {
    let ink = if has_cursor && area.height < 3 { Ink::CURSOR } else { cell.ink };
    let is_filled = matches!(ink, Ink::Fill(_));
    if is_filled {
        canvas.fill(area, ' ', ink);
    }
    let top = area.y + area.height.saturating_sub(cell.text.lines().count() as u16) / 2;
    for (y, line) in (top..area.bottom()).zip(cell.text.lines()) {
        let left = area.x + area.width.saturating_sub(line.chars().count() as u16) / 2;
        (left..area.right())
            .zip(line.chars())
            .filter(|&(_, symbol)| symbol != ' ')
            .for_each(|(x, symbol)| canvas.put(x, y, symbol, ink));
    }
    let edge = (area.right() - 1, area.y + area.height / 2);
    if let Some(sign) = cell.sign.filter(|_| canvas.frame.is_blank(edge.0, edge.1)) {
        canvas.put(edge.0, edge.1, sign, ink);
    }
    if has_cursor && area.height >= 3 {
        canvas.corners(area, ['┏', '┓', '┗', '┛'], if is_filled { ink } else { Ink::ACCENT });
    }
}

/// A label cut to a cell's width. A chance that does not fit is written as tenths, as in `.3`.
fn fitted(label: &str, width: usize) -> String {
    match label.strip_suffix('%').and_then(|percent| percent.parse::<usize>().ok()) {
        Some(percent) if width < 3 => format!(".{}", percent / 10),
        _ if label == "ok" => "✓".into(),
        _ if label.chars().count() <= width => label.to_owned(),
        _ => label.chars().take(width - 1).chain(['+']).collect(),
    }
}

fn marked(cell: CellContent, mark: &Mark, width: usize, has_colour: bool) -> CellContent {
    let is_blank = cell.text.trim().is_empty() || cell.text == "·";
    let (ink, sign) = match (mark.tone, &mark.label) {
        (Tone::Clear, _) => return cell,
        (Tone::Area, _) => (Ink::Fill(Hue::Grey), Some('·').filter(|_| !has_colour)),
        (Tone::Cause, _) => (Ink::Fill(Hue::Amber), Some('•')),
        (Tone::Target, _) => (Ink::Fill(Hue::Purple), Some('◂')),
        // The same odds in every far cell would drown the ones that matter.
        (Tone::Seen, Some(label)) if label.ends_with('%') && width < 3 => return cell,
        (Tone::Seen, Some(label)) if label.ends_with('%') => (Ink::DIM, None),
        (Tone::Seen, Some(_)) => (Ink::Plain, None),
        (Tone::Frontier, Some(_)) => (Ink::Text(Hue::Amber), None),
        (Tone::Good, Some(_)) => (Ink::Bold(Hue::Green), None),
        (Tone::Bad, Some(_)) => (Ink::Bold(Hue::Red), None),
        (Tone::Bad, None) => (Ink::Fill(Hue::Red), Some('!')),
        // A search passes over the player and the goal without hiding them.
        (Tone::Seen | Tone::Frontier | Tone::Good, None) if !is_blank => return cell,
        (Tone::Seen, None) => return CellContent::new("·", Ink::Text(Hue::Blue)),
        (Tone::Frontier, None) => return CellContent::new("o", Ink::Bold(Hue::Amber)),
        (Tone::Good, None) => return CellContent::new("•", Ink::Bold(Hue::Orange)),
    };
    let text = mark.label.as_ref().map_or(cell.text, |label| Cow::Owned(fitted(label, width)));
    // An open zero is blank everywhere else.
    let text = if mark.tone == Tone::Seen && text == "0" { Cow::Borrowed("") } else { text };
    CellContent { text, ink, sign }
}
