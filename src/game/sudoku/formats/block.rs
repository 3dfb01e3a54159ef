//! Puzzles that take several lines. They are parsed as a block, so a missing row shifts nothing.

use std::collections::VecDeque;

use super::line::Line;
use super::{Item, sudoku};
use crate::game::reader::FormatError;
use crate::game::sudoku::Sudoku;
use crate::text::count;

/// Lines with no break between them are parsed this many at a time, which bounds the memory.
const MAX_LINES: usize = 81 * 9;
const COLUMN_NUMBERS: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Rows,
    Entries,
    Column,
}

#[derive(Default)]
pub(super) struct Block {
    kind: Option<Kind>,
    /// Each with its number, and whether a blank line came before it.
    lines: Vec<(usize, Line, bool)>,
    follows_blank: bool,
}

impl Block {
    pub(super) fn is_empty(&self) -> bool {
        self.kind.is_none()
    }

    pub(super) fn add(&mut self, number: usize, line: Line, ready: &mut VecDeque<Item>) {
        let is_mid_grid = || {
            self.kind == Some(Kind::Rows)
                && !self.follows_blank
                && !self.rows().len().is_multiple_of(9)
        };
        let (kind, line) = match line {
            Line::Nothing => return,
            Line::Blank => {
                self.follows_blank = true;
                // A whole grid is answered at once, for whoever is typing or piping it in.
                if self.kind == Some(Kind::Rows) && self.is_at_break() {
                    self.finish(ready);
                }
                return;
            }
            Line::Number | Line::Cell(_) | Line::Entry(_) if is_mid_grid() => {
                (Kind::Rows, Line::BrokenRow("this row has too few cells".into()))
            }
            Line::Number => return self.finish(ready),
            Line::Cell(_) => (Kind::Column, line),
            Line::Entry(_) => (Kind::Entries, line),
            Line::BrokenRow(_) if self.kind == Some(Kind::Entries) => (Kind::Entries, line),
            _ => (Kind::Rows, line),
        };
        let is_full =
            self.lines.len() >= MAX_LINES && (kind != Kind::Entries || self.follows_blank);
        if self.kind != Some(kind)
            || (is_full && (kind != Kind::Rows || self.rows().len().is_multiple_of(9)))
            || self.lines.len() >= 2 * MAX_LINES
        {
            self.finish(ready);
        }
        self.kind = Some(kind);
        self.lines.push((number, line, std::mem::take(&mut self.follows_blank)));
    }

    /// Whether a blank line here ends a grid, and does not just space it out.
    fn is_at_break(&self) -> bool {
        let rows = self.rows();
        let is_double_spaced = rows.iter().skip(1).all(|&&(_, _, follows_blank)| follows_blank);
        let run = rows
            .iter()
            .rev()
            .position(|&&(_, _, follows_blank)| follows_blank)
            .map_or(rows.len(), |place| place + 1);
        // Only a grid that lacks a row, or has one too many, is cut short here.
        !rows.is_empty() && (rows.len().is_multiple_of(9) || (!is_double_spaced && run > 6))
    }

    /// The lines that are rows. An empty one is, if the others show their blanks the same way.
    fn rows(&self) -> Vec<&(usize, Line, bool)> {
        let is_sure = |line: &Line| !matches!(line, Line::EmptyRow(_));
        let blank_style = self.lines.iter().find_map(|(_, line, _)| {
            if let Line::Row(_, blank_style) = line { *blank_style } else { None }
        });
        let all: Vec<_> = self
            .lines
            .iter()
            .filter(|(_, line, _)| {
                is_sure(line)
                    || blank_style.is_some_and(|blank_style| *line == Line::EmptyRow(blank_style))
            })
            .collect();
        let sure: Vec<_> = self.lines.iter().filter(|(_, line, _)| is_sure(line)).collect();
        if !all.len().is_multiple_of(9) && sure.len().is_multiple_of(9) { sure } else { all }
    }

    pub(super) fn finish(&mut self, ready: &mut VecDeque<Item>) {
        match self.kind.take() {
            Some(Kind::Rows) => self.grids(ready),
            Some(Kind::Entries) => self.entries(ready),
            Some(Kind::Column) => self.columns(ready),
            None => {}
        }
        self.lines.clear();
    }

    fn grids(&self, ready: &mut VecDeque<Item>) {
        let rows = self.rows();
        let is_headed = rows.len() == 10 && rows[0].1 == Line::Row(COLUMN_NUMBERS, None);
        let rows = &rows[usize::from(is_headed)..];
        let broken = |rows: &[&(usize, Line, bool)]| {
            rows.iter().find_map(|(number, line, _)| {
                if let Line::BrokenRow(cause) = line {
                    Some(FormatError::at(*number, cause))
                } else {
                    None
                }
            })
        };
        if !rows.len().is_multiple_of(9) {
            let cause =
                format!("a grid has 9 rows, and the one that begins here has {}", rows.len());
            return ready.push_back(Err(broken(rows).unwrap_or(FormatError::at(rows[0].0, cause))));
        }
        ready.extend(rows.chunks(9).map(|grid| {
            let cell = |cell: usize| {
                if let Line::Row(row, _) = grid[cell / 9].1 { row[cell % 9] } else { 0 }
            };
            broken(grid).map_or_else(|| Ok((grid[0].0, sudoku(std::array::from_fn(cell)))), Err)
        }));
    }

    fn columns(&self, ready: &mut VecDeque<Item>) {
        match self.lines.len() {
            // A number by itself counts or titles the puzzles that follow.
            1 => {}
            cells if cells.is_multiple_of(81) => {
                ready.extend(self.lines.chunks(81).map(|column| {
                    let cell = |cell: usize| {
                        if let Line::Cell(digit) = column[cell].1 { digit } else { 0 }
                    };
                    Ok((column[0].0, sudoku(std::array::from_fn(cell))))
                }))
            }
            cells => {
                let cause = format!(
                    "a puzzle has 81 cells, and the column that begins here has {}",
                    count(cells, "cell")
                );
                ready.push_back(Err(FormatError::at(self.lines[0].0, cause)));
            }
        }
    }

    /// After a blank line, entries begin a new puzzle unless they fit into the one before.
    fn entries(&self, ready: &mut VecDeque<Item>) {
        let mut puzzles: Vec<Item> = Vec::new();
        for group in self.lines.chunk_by(|_, &(_, _, follows_blank)| !follows_blank) {
            let earlier = puzzles.last().and_then(|last| last.as_ref().ok().copied());
            let merged =
                earlier.and_then(|(first, grid)| Some((first, entered(grid, group, false).ok()?)));
            match merged.filter(|(_, grid)| grid.clash().is_none()) {
                Some(merged) => _ = puzzles.splice(puzzles.len() - 1.., [Ok(merged)]),
                None => {
                    puzzles.push(entered(Sudoku::BLANK, group, true).map(|grid| (group[0].0, grid)))
                }
            }
        }
        ready.extend(puzzles);
    }
}

fn entered(
    mut grid: Sudoku,
    lines: &[(usize, Line, bool)],
    allows_repeats: bool,
) -> Result<Sudoku, FormatError> {
    for (number, line, _) in lines {
        let &Line::Entry([row @ 1..=9, col @ 1..=9, digit]) = line else {
            return Err(FormatError::at(
                *number,
                "an entry is a row and a column from 1 to 9, and a digit",
            ));
        };
        let cell = usize::from(row - 1) * 9 + usize::from(col - 1);
        let held = grid.cells()[cell];
        if held != 0 && !(allows_repeats && held == digit) {
            return Err(FormatError::at(
                *number,
                format!("row {row}, column {col} has already been given as {held}"),
            ));
        }
        grid.set(cell, digit);
    }
    Ok(grid)
}
