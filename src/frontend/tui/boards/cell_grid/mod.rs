//! The geometry of every board: cells, labels and scrolling.

mod frames;

use std::borrow::Cow;
use std::ops::Range;

use ratatui_core::layout::Rect;

use super::CellContent;
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::game::Ruling;
use crate::grid::{Pos, Size};
use crate::terminal::Rows;

pub(super) const WALL_INK: Ink = Ink::Text(Hue::Teal);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Frame {
    /// Only the cells.
    #[default]
    Bare,
    /// A wooden margin, with letters below and numbers that count upwards.
    Lettered,
    /// Lines between the cells, and none around them.
    Open,
    /// Lines around every cell, and heavy ones around boxes of three; or a board's own.
    Boxed,
    /// Lines between boxes of three, and nowhere else.
    Banded,
    /// A wall all round.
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

    /// The sizes that look square, from the largest.
    pub(super) const fn squares(frame: Frame) -> [Self; 3] {
        [Self::new(6, 3, frame), Self::new(4, 2, frame), Self::new(2, 1, frame)]
    }

    pub(super) fn is_ruled(self) -> bool {
        matches!(self.frame, Frame::Open | Frame::Boxed)
    }

    /// Whether only their shades would tell its large cells apart.
    pub(super) fn needs_paint(self) -> bool {
        self.frame == Frame::Banded && self.height > 1
    }

    fn pitch(self) -> (usize, usize) {
        (self.width + usize::from(self.is_ruled()), self.height + usize::from(self.is_ruled()))
    }

    /// The columns and rows before the first cell, and after the last one's pitch.
    fn margins(self) -> [(usize, usize); 2] {
        match self.frame {
            Frame::Bare => [(0, 0); 2],
            Frame::Lettered => [(4, usize::from(self.height == 1)), (1, 1)],
            Frame::Open => [(3, 1), (0, 0)],
            Frame::Boxed => [(3, 2), (0, 0)],
            Frame::Banded => [(2, 1), (4, 2)],
            Frame::Walled => [(self.width, self.height); 2],
        }
    }

    pub(super) fn extent(self, board: Size) -> Size {
        let ([before, after], pitch) = (self.margins(), self.pitch());
        Size::new(
            before.0 + board.width() * pitch.0 + after.0,
            before.1 + board.height() * pitch.1 + after.1,
        )
    }
}

fn column_letter(column: usize) -> char {
    char::from(b'a' + (column % 26) as u8)
}

/// Most are spared an allocation in each frame.
fn number_text(number: usize) -> Cow<'static, str> {
    const NUMBERS: &str = " 0 1 2 3 4 5 6 7 8 91011121314151617181920";
    NUMBERS
        .get(2 * number..2 * number + 2)
        .map_or_else(|| number.to_string().into(), |text| text.trim_start().into())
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
        let ([before, after], pitch) = (scale.margins(), scale.pitch());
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

    pub(super) fn scale(&self) -> Scale {
        self.scale
    }

    /// How many bands lie between the first line in view and this one.
    fn bands(&self, line: usize, view: &Range<usize>) -> usize {
        if self.scale.frame == Frame::Banded {
            line.min(view.end.max(1) - 1) / 3 - view.start / 3
        } else {
            0
        }
    }

    fn x(&self, column: usize) -> u16 {
        (self.corner.0
            + (column - self.columns.start) * self.scale.pitch().0
            + 2 * self.bands(column, &self.columns)) as u16
    }

    fn y(&self, row: usize) -> u16 {
        (self.corner.1
            + (row - self.rows.start) * self.scale.pitch().1
            + self.bands(row, &self.rows)) as u16
    }

    /// The cells in view, with what lies between them.
    fn inside(&self) -> Rect {
        let (x, y, rule) =
            (self.corner.0 as u16, self.corner.1 as u16, u16::from(self.scale.is_ruled()));
        Rect::new(
            x,
            y,
            (self.x(self.columns.end) - x).saturating_sub(rule),
            (self.y(self.rows.end) - y).saturating_sub(rule),
        )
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
        ruling: Option<&Ruling>,
        content: impl Fn(Pos) -> CellContent,
        underlay: impl Fn(&mut Canvas<'_>, Pos, Rect, bool),
    ) {
        let (inside, Scale { width, height, frame }) = (self.inside(), self.scale);
        let around = |before: (u16, u16), after: (u16, u16)| {
            Rect::new(
                inside.x - before.0,
                inside.y - before.1,
                inside.width + before.0 + after.0,
                inside.height + before.1 + after.1,
            )
        };
        match frame {
            Frame::Bare => {}
            Frame::Lettered => {
                canvas.paint(around((4, u16::from(height == 1)), (1, 1)), Ground::Wood)
            }
            Frame::Open => canvas.paint(inside, Ground::Panel),
            Frame::Boxed => canvas.paint(around((1, 1), (1, 1)), Ground::Paper(false)),
            Frame::Banded => self.draw_bands(canvas),
            Frame::Walled => self.draw_wall(canvas),
        }
        let mut above = vec![Ground::Page; if frame == Frame::Boxed { self.size.0 } else { 0 }];
        let lefts: Vec<u16> = self.columns.clone().map(|column| self.x(column)).collect();
        for row in self.rows.clone() {
            let y = self.y(row);
            for (column, &x) in self.columns.clone().zip(&lefts) {
                let (pos, area) = (
                    Pos::new(row, column),
                    Rect { x, y, width: width as u16, height: height as u16 },
                );
                let ground = self.draw_cell(
                    canvas,
                    (pos, area),
                    cursor == Some(pos),
                    &content(pos),
                    &underlay,
                );
                if frame == Frame::Boxed && canvas.theme.is_painted() {
                    join_grounds(
                        canvas,
                        area,
                        ground,
                        &mut above[column.saturating_sub(1).max(self.columns.start)..=column],
                    );
                }
            }
        }
        match ruling {
            Some(ruling) => self.draw_ruling(canvas, ruling),
            None if self.scale.is_ruled() => self.draw_rules(canvas),
            None => {}
        }
        if !matches!(frame, Frame::Walled | Frame::Bare) {
            self.columns.clone().for_each(|column| self.draw_column_label(canvas, column, cursor));
            self.rows.clone().for_each(|row| self.draw_row_label(canvas, row, cursor));
        }
        if frame != Frame::Walled {
            self.draw_arrows(canvas);
        }
    }

    /// Returns the ground that it has.
    #[inline]
    fn draw_cell(
        &self,
        canvas: &mut Canvas<'_>,
        (pos, area): (Pos, Rect),
        has_cursor: bool,
        cell: &CellContent,
        underlay: &impl Fn(&mut Canvas<'_>, Pos, Rect, bool),
    ) -> Ground {
        let has_brackets = has_cursor && self.scale.frame == Frame::Open && area.height > 1;
        let ground = if has_cursor && !has_brackets { Ground::CURSOR } else { cell.ground };
        let blank = if cell.ink == Ink::Line { Ink::Line } else { Ink::Plain };
        canvas.frame.fill(area, ' ', blank.on(ground));
        underlay(canvas, pos, area, !cell.text.is_empty());
        if cell.sign.is_some() || !cell.text.is_empty() {
            draw_text(canvas, area, cell);
        }
        if has_brackets {
            canvas.corners(area, ['┏', '┓', '┗', '┛'], Ink::ACCENT);
        }
        ground
    }

    fn area_of(&self, pos: Pos) -> Rect {
        Rect::new(
            self.x(pos.col()),
            self.y(pos.row()),
            self.scale.width as u16,
            self.scale.height as u16,
        )
    }

    /// The rows that [`Self::move_cursor`] draws on. `None` where a move can do more, such as scroll.
    pub(super) fn rows_of_cursor(&self, cells: [Pos; 2]) -> Option<Rows> {
        let is_whole = (self.columns.len(), self.rows.len()) == self.size;
        let letters = Rect {
            y: self.inside().bottom(),
            height: u16::from(self.scale.frame == Frame::Lettered),
            ..Rect::ZERO
        };
        (is_whole && self.scale.frame != Frame::Boxed).then(|| {
            cells
                .into_iter()
                .fold(Rows::default().with(letters), |rows, pos| rows.with(self.area_of(pos)))
        })
    }

    /// Draws the cell that the cursor has left, and the one that it is on.
    pub(super) fn move_cursor(
        &self,
        canvas: &mut Canvas<'_>,
        [from, to]: [Pos; 2],
        content: impl Fn(Pos) -> CellContent,
        underlay: impl Fn(&mut Canvas<'_>, Pos, Rect, bool),
    ) {
        for pos in [from, to] {
            self.draw_cell(canvas, (pos, self.area_of(pos)), pos == to, &content(pos), &underlay);
            if self.scale.frame == Frame::Lettered {
                self.draw_column_label(canvas, pos.col(), Some(to));
                self.draw_row_label(canvas, pos.row(), Some(to));
            }
        }
    }

    fn label_ink(&self, is_cursors: bool) -> Ink {
        if is_cursors && self.scale.frame == Frame::Lettered { Ink::Strong } else { Ink::DIM }
    }

    fn draw_column_label(&self, canvas: &mut Canvas<'_>, column: usize, cursor: Option<Pos>) {
        let x = self.x(column) + (self.scale.width as u16 - 1) / 2;
        let ink = self.label_ink(cursor.is_some_and(|cursor| cursor.col() == column));
        match self.scale.frame {
            Frame::Lettered => canvas.put(x, self.y(self.rows.end), column_letter(column), ink),
            _ => {
                let [(_, top), _] = self.scale.margins();
                canvas.text(
                    Rect::new(x, (self.corner.1 - top) as u16, 2, 1),
                    number_text(column + 1),
                    ink,
                );
            }
        }
    }

    fn draw_row_label(&self, canvas: &mut Canvas<'_>, row: usize, cursor: Option<Pos>) {
        let (Scale { height, frame, .. }, [(left, _), _]) = (self.scale, self.scale.margins());
        let number = if frame == Frame::Lettered { self.size.1 - row } else { row + 1 };
        let place = Rect::new(
            (self.corner.0 - left) as u16,
            self.y(row) + (height as u16 - 1) / 2,
            (left as u16 - 1 - u16::from(frame == Frame::Boxed)).max(1),
            1,
        );
        canvas.text_right(
            place,
            number_text(number),
            self.label_ink(cursor.is_some_and(|cursor| cursor.row() == row)),
        );
    }

    /// Beside each edge beyond which the board goes on.
    fn draw_arrows(&self, canvas: &mut Canvas<'_>) {
        let (inside, [(left, _), (right, _)]) = (self.inside(), self.scale.margins());
        let (before, beyond) = (
            inside.x.saturating_sub(left as u16 + 1),
            inside.right() + u16::from(right == 1 || self.scale.is_ruled()),
        );
        let middle = inside.y + inside.height / 2;
        for (goes_on, x, y, arrow) in [
            (self.rows.start > 0, beyond, inside.y, '▴'),
            (self.rows.end < self.size.1, beyond, inside.bottom().saturating_sub(1), '▾'),
            (self.columns.start > 0, before, middle, '◂'),
            (self.columns.end < self.size.0, beyond, middle, '▸'),
        ] {
            if goes_on {
                canvas.put(x, y, arrow, Ink::Bold(Hue::Amber));
            }
        }
    }
}

/// Paints the rules between neighbours of one ground, so that a tinted row is one band.
///
/// `near` ends with the ground of the cell above, after that of any cell to the left.
fn join_grounds(canvas: &mut Canvas<'_>, area: Rect, ground: Ground, near: &mut [Ground]) {
    let joins_left = near.len() > 1 && near[0] == ground;
    let joins_above =
        near.last_mut().is_some_and(|above| std::mem::replace(above, ground) == ground);
    if joins_left {
        canvas.paint(Rect { x: area.x - 1, width: 1, ..area }, ground);
    }
    if joins_above {
        let corner = u16::from(joins_left);
        canvas.paint(Rect::new(area.x - corner, area.y - 1, area.width + corner, 1), ground);
    }
}

fn draw_text(canvas: &mut Canvas<'_>, area: Rect, cell: &CellContent) {
    if let Some(sign) = cell.sign {
        canvas.put(area.right() - 1, area.y + (area.height - 1) / 2, sign, Ink::Strong);
    }

    let top = area.y + area.height.saturating_sub(cell.text.lines().count() as u16) / 2;
    for (y, line) in (top..area.bottom()).zip(cell.text.lines()) {
        let left = area.x + area.width.saturating_sub(line.chars().count() as u16) / 2;
        let symbols = (left..area.right()).zip(line.chars()).filter(|&(_, symbol)| symbol != ' ');
        symbols.for_each(|(x, symbol)| canvas.put(x, y, symbol, cell.ink));
    }
}
