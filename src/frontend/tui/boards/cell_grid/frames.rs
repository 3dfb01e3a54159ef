//! The lines and walls between a board's cells, and around them.

use std::ops::Range;

use ratatui_core::layout::Rect;

use super::{CellGrid, Frame, WALL_INK};
use crate::frontend::tui::boards::rules;
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::game::{Line, Ruling};

impl CellGrid {
    pub(super) fn draw_rules(&self, canvas: &mut Canvas<'_>) {
        let frame = self.scale.frame;
        let ink = |is_heavy: bool| if is_heavy { Ink::Plain } else { Ink::Line };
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

    pub(super) fn draw_ruling(&self, canvas: &mut Canvas<'_>, ruling: &Ruling) {
        let (width, height) = (self.scale.width as u16, self.scale.height as u16);
        let ink = |line: Line| rules::ink(line, ruling);
        for row in self.rows.start..=self.rows.end {
            for column in self.columns.start..=self.columns.end {
                let (x, y) = (self.x(column), self.y(row));
                let (left, above) = (ruling.left_of(row, column), ruling.above(row, column));
                if row < self.rows.end {
                    canvas.fill(
                        Rect::new(x - 1, y, 1, height),
                        rules::symbols(left, canvas.theme)[0],
                        ink(left),
                    );
                }
                if column < self.columns.end {
                    canvas.fill(
                        Rect::new(x, y - 1, width, 1),
                        rules::symbols(above, canvas.theme)[1],
                        ink(above),
                    );
                }
                let (symbol, ink) = rules::joint(ruling, row, column);
                canvas.put(x - 1, y - 1, symbol, ink);
            }
        }
        for &(pos, number) in &ruling.captions {
            if self.rows.contains(&pos.row()) && self.columns.contains(&pos.col()) {
                let place = Rect::new(self.x(pos.col()), self.y(pos.row()) - 1, 2, 1);
                canvas.text(place, number.to_string(), rules::CAPTION_INK);
            }
        }
    }

    pub(super) fn draw_bands(&self, canvas: &mut Canvas<'_>) {
        let (inside, ink) = (self.inside(), Ink::Text(Hue::Teal));
        if canvas.theme.is_painted() {
            return canvas.paint(inside, Ground::Fill(Hue::Grey));
        }
        let starts =
            |view: &Range<usize>| (view.start + 1..view.end).filter(|line| line.is_multiple_of(3));
        starts(&self.rows).for_each(|row| {
            canvas.fill(Rect { y: self.y(row) - 1, height: 1, ..inside }, '─', ink)
        });
        for x in starts(&self.columns).map(|column| self.x(column) - 2) {
            canvas.fill(Rect { x, width: 1, ..inside }, '│', ink);
            starts(&self.rows).for_each(|row| canvas.put(x, self.y(row) - 1, '┼', ink));
        }
    }

    /// Each side is a wall, or arrows where the maze goes on.
    pub(super) fn draw_wall(&self, canvas: &mut Canvas<'_>) {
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
                true if canvas.theme.is_painted() => canvas.paint(side, Ground::Wall),
                true => canvas.frame.fill(side, '█', WALL_INK.on(Ground::Wall)),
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
