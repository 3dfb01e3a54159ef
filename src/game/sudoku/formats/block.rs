//! Puzzles that take several lines. They are parsed as a block, so a missing row shifts nothing.

use std::collections::VecDeque;

use super::line::{Part, Shape};
use super::{Item, grid};
use crate::game::reader::FormatError;
use crate::game::sudoku::{Constraints, Sudoku};
use crate::text::count;

/// Lines with no break between them are parsed this many at a time, which bounds the memory.
const MAX_LINES: usize = 81 * 9;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Rows,
    Entries,
    Column,
}

struct Held {
    number: usize,
    part: Part,
    follows_blank: bool,
}

#[derive(Default)]
pub(super) struct Block {
    kind: Option<Kind>,
    lines: Vec<Held>,
    follows_blank: bool,
}

impl Block {
    pub(super) fn is_empty(&self) -> bool {
        self.kind.is_none()
    }

    pub(super) fn add_blank(&mut self, ready: &mut VecDeque<Item>) {
        let is_repeat = std::mem::replace(&mut self.follows_blank, true);
        // A whole grid is answered at once, for whoever is typing or piping it in.
        if !is_repeat && self.kind == Some(Kind::Rows) && self.is_at_break() {
            self.finish(ready);
        }
    }

    pub(super) fn add(&mut self, number: usize, part: Part, ready: &mut VecDeque<Item>) {
        let is_mid_grid = || self.kind == Some(Kind::Rows) && !self.rows().len().is_multiple_of(9);
        let kind = match part.shape {
            Shape::Number | Shape::Cell(_) | Shape::Entry(_)
                if !self.follows_blank && is_mid_grid() =>
            {
                Kind::Rows
            }
            Shape::Number => return self.finish(ready),
            Shape::Cell(_) => Kind::Column,
            Shape::Entry(_) => Kind::Entries,
            _ if self.kind == Some(Kind::Entries) && grid::is_short(&part) => Kind::Entries,
            _ => Kind::Rows,
        };
        let is_full =
            self.lines.len() >= MAX_LINES && (kind != Kind::Entries || self.follows_blank);
        let may_be_title =
            part.label.is_some() && self.lines.last().is_some_and(|last| last.part.label.is_none());
        if self.kind != Some(kind)
            || ((is_full || may_be_title) && !is_mid_grid())
            || self.lines.len() >= 2 * MAX_LINES
        {
            self.finish(ready);
        }
        self.kind = Some(kind);
        self.lines.push(Held {
            number,
            part,
            follows_blank: std::mem::take(&mut self.follows_blank),
        });
    }

    /// Whether a blank line here ends a grid, and does not just space it out.
    fn is_at_break(&self) -> bool {
        let rows = self.rows();
        let is_double_spaced = rows.iter().skip(1).all(|row| row.follows_blank);
        let run = rows
            .iter()
            .rev()
            .position(|row| row.follows_blank)
            .map_or(rows.len(), |place| place + 1);
        // Only a grid that lacks a row, or has one too many, is cut short here.
        !rows.is_empty() && (rows.len().is_multiple_of(9) || (!is_double_spaced && run > 6))
    }

    /// The lines that are rows. An empty one is, if the others show their blanks the same way.
    fn rows(&self) -> Vec<&Held> {
        let is_sure = |line: &&Held| !matches!(line.part.shape, Shape::EmptyRow(_));
        let blank_style = self.lines.iter().find_map(|line| match line.part.shape {
            Shape::Row(style) => style,
            _ => None,
        });
        let may_be_row = |line: &&Held| {
            is_sure(line) || Some(line.part.shape) == blank_style.map(Shape::EmptyRow)
        };
        let all = without_headings(self.lines.iter().filter(may_be_row).collect());
        let sure = without_headings(self.lines.iter().filter(is_sure).collect());
        // Empty lines that only part whole grids, or every two rows, are layout.
        let is_layout = all.len() >= 2 * sure.len()
            || all.split(|line| !is_sure(line)).all(|run| run.len().is_multiple_of(9));
        let is_whole = |rows: &[&Held]| rows.len().is_multiple_of(9);
        if is_whole(&sure) && (is_layout || !is_whole(&all)) { sure } else { all }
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
        let rows = numbered(self.rows());
        if !rows.len().is_multiple_of(9) {
            let cause =
                format!("a grid has 9 rows, and the one that begins here has {}", rows.len());
            return ready.push_back(Err(
                grid::first_broken(&rows).unwrap_or(FormatError::at(rows[0].0, cause))
            ));
        }
        ready.extend(rows.chunks(9).map(|rows| Ok((rows[0].0, grid::read(rows)?))));
    }

    fn columns(&self, ready: &mut VecDeque<Item>) {
        let digit = |line: &Held| if let Shape::Cell(digit) = line.part.shape { digit } else { 0 };
        match self.lines.len() {
            // A number by itself counts or titles the puzzles that follow.
            1 => {}
            cells if cells.is_multiple_of(81) => {
                ready.extend(self.lines.chunks(81).map(|column| {
                    Ok((column[0].number, Sudoku(std::array::from_fn(|cell| digit(&column[cell])))))
                }))
            }
            cells => {
                let cause = format!(
                    "a puzzle has 81 cells, and the column that begins here has {}",
                    count(cells, "cell")
                );
                ready.push_back(Err(FormatError::at(self.lines[0].number, cause)));
            }
        }
    }

    /// After a blank line, entries begin a new puzzle unless they fit into the one before.
    fn entries(&self, ready: &mut VecDeque<Item>) {
        // Where blanks are spaces, a row with three givens looks like an entry.
        let rows = numbered(&self.lines);
        let is_drawn = |rows: &[(usize, &Part)]| {
            let is_entry = |(_, part): &(usize, &Part)| matches!(part.shape, Shape::Entry(_));
            let places = |text: &str| {
                text.match_indices(char::is_numeric).map(|(place, _)| place).collect::<Vec<_>>()
            };
            let is_aligned =
                rows.iter().all(|(_, part)| places(&part.text) == places(&rows[0].1.text));
            rows.len() == 9
                && !(is_aligned && rows.iter().all(is_entry))
                && grid::by_column(rows).is_some()
        };
        if rows.chunks(9).all(is_drawn) {
            return ready.extend(rows.chunks(9).map(|rows| Ok((rows[0].0, grid::read(rows)?))));
        }
        let mut puzzles: Vec<Item> = Vec::new();
        for group in self.lines.chunk_by(|_, line| !line.follows_blank) {
            let earlier = puzzles.last().and_then(|last| last.as_ref().ok().copied());
            let merged =
                earlier.and_then(|(first, grid)| Some((first, entered(grid, group, false).ok()?)));
            match merged.filter(|(_, grid)| Constraints::plain().clash(grid).is_none()) {
                Some(merged) => _ = puzzles.splice(puzzles.len() - 1.., [Ok(merged)]),
                None => puzzles
                    .push(entered(Sudoku::BLANK, group, true).map(|grid| (group[0].number, grid))),
            }
        }
        ready.extend(puzzles);
    }
}

fn numbered<'a>(lines: impl IntoIterator<Item = &'a Held>) -> Vec<(usize, &'a Part)> {
    lines.into_iter().map(|line| (line.number, &line.part)).collect()
}

/// Takes away the lines that only look like rows, if whole grids are left: the numbers of the
/// columns, and titles with a number in them.
fn without_headings(mut rows: Vec<&Held>) -> Vec<&Held> {
    let is_numbers = |line: &Held| grid::is_column_numbers(&line.part);
    if rows.len() % 9 == 2
        && rows.len() > 9
        && is_numbers(rows[0])
        && is_numbers(rows[rows.len() - 1])
    {
        rows.pop();
    }
    let surplus = rows.len() % 9;
    let is_heading = |index: usize| {
        let label = |index: usize| rows.get(index).and_then(|line| line.part.label.as_ref());
        (rows.len() > 9 && is_numbers(rows[index]))
            || (label(index).is_some() && label(index) != label(index + 1))
    };
    if surplus <= 2 && (0..surplus).all(is_heading) {
        rows.drain(..surplus);
    }
    rows
}

fn entered(mut grid: Sudoku, lines: &[Held], allows_repeats: bool) -> Result<Sudoku, FormatError> {
    for Held { number, part, .. } in lines {
        let Shape::Entry([row @ 1..=9, col @ 1..=9, digit]) = part.shape else {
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
