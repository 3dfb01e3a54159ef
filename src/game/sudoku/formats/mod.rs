//! Sudoku files: one puzzle to a line, grids of nine lines, columns, and lists of entries.

mod block;
mod field;
mod grid;
mod line;
mod words;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io::Read;

use super::Sudoku;
use crate::game::reader::FormatError;
use crate::game::reader::lines::Lines;
use crate::game::{Refusal, refuse};
use block::Block;
use field::plain_puzzle;
use line::{Line, announces_solution, classify};

/// A puzzle with the line on which it begins, or what is wrong at its place.
type Item = Result<(usize, Sudoku), FormatError>;

/// Reads every puzzle in a file, in order and in constant memory.
///
/// Each comes with the line on which it begins. A broken one is an error in its place, and the rest
/// still follow. A puzzle with a clash is not broken.
///
/// ```
/// let text = format!("puzzle,rating\n{},1.2\n{}\n", "0".repeat(81), "1".repeat(80));
/// let mut puzzles = gridhall::formats::read_sudokus(text.as_bytes())?;
/// assert_eq!(puzzles.next().unwrap()?.0, 2);
/// assert_eq!(puzzles.next().unwrap().unwrap_err().to_string(), "line 3: a puzzle has 81 cells, and this has 80");
/// # Ok::<(), gridhall::formats::FormatError>(())
/// ```
pub fn read_sudokus<'a>(source: impl Read + 'a) -> Result<SudokuReader<'a>, FormatError> {
    Ok(SudokuReader { lines: Lines::new(source)?, puzzles: Puzzles::default() })
}

/// The iterator that [`read_sudokus`] returns.
pub struct SudokuReader<'a> {
    lines: Lines<'a>,
    puzzles: Puzzles,
}

/// Puts lines together.
#[derive(Default)]
struct Puzzles {
    block: Block,
    ready: VecDeque<Item>,
    /// In a part of an `.sdk` file that holds the player's progress.
    is_skipping: bool,
    /// The line of the last puzzle, unless it was a full grid.
    last_unsolved: Option<usize>,
    /// A line that has announced a solution.
    announcement: Option<usize>,
}

impl Puzzles {
    fn take(&mut self, number: usize, line: Line) {
        match line {
            Line::Section(holds_puzzle) => {
                self.block.finish(&mut self.ready);
                self.is_skipping = !holds_puzzle;
            }
            _ if self.is_skipping => {}
            Line::Nothing => {}
            Line::Blank => self.block.add_blank(&mut self.ready),
            Line::Title => self.block.finish(&mut self.ready),
            Line::Part(part) => self.block.add(number, part, &mut self.ready),
            Line::Puzzle(cells) => {
                self.block.finish(&mut self.ready);
                let puzzle = cells.map_err(|cause| FormatError::at(number, cause));
                self.ready.push_back(puzzle.map(|cells| (number, Sudoku(cells))));
            }
        }
    }

    /// The next one that is ready. A puzzle's solution, on its line or named as such, is not one.
    fn pop(&mut self) -> Option<Item> {
        loop {
            let item = self.ready.pop_front()?;
            let (line, is_full) = match &item {
                Ok((line, grid)) => (*line, !grid.cells().contains(&0)),
                Err(error) => (error.line().unwrap_or(0), false),
            };
            let is_announced = self.announcement.take_if(|at| *at <= line).is_some();
            let before = std::mem::replace(&mut self.last_unsolved, (!is_full).then_some(line));
            if !(is_full && before.is_some_and(|before| is_announced || before == line)) {
                return Some(item);
            }
        }
    }

    fn is_idle(&self) -> bool {
        self.ready.is_empty()
            && !self.is_skipping
            && self.block.is_empty()
            && self.announcement.is_none()
    }
}

impl SudokuReader<'_> {
    /// Whether reading the next puzzle might block.
    pub(crate) fn is_drained(&self) -> bool {
        self.puzzles.ready.is_empty() && self.lines.is_drained()
    }

    fn parse_next(&mut self) -> Option<Item> {
        let puzzles = &mut self.puzzles;
        loop {
            if let Some(item) = puzzles.pop() {
                return Some(item);
            }
            match self.lines.next() {
                Some(Ok((number, text))) => {
                    if announces_solution(&text) {
                        puzzles.announcement = Some(number);
                    }
                    classify(&text, |line| puzzles.take(number, line));
                }
                end => {
                    puzzles.block.finish(&mut puzzles.ready);
                    puzzles.ready.extend(end.and_then(Result::err).map(Err));
                    return puzzles.pop();
                }
            }
        }
    }
}

impl Iterator for SudokuReader<'_> {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Option<Item> {
        // Nearly every line of a large file is a bare puzzle, and full parsing would be slower than solving.
        if self.puzzles.is_idle()
            && let Some((number, cells)) = self.lines.next_of_length(plain_puzzle)
        {
            self.puzzles.last_unsolved = Some(number);
            return Some(Ok((number, Sudoku(cells))));
        }
        self.parse_next()
    }
}

/// The one puzzle in a text that a player has pasted.
pub(crate) fn read_pasted(text: &str) -> Result<Sudoku, Refusal> {
    let text: String = text.chars().map(crate::text::plain_width).collect();
    let items: Result<Vec<Item>, _> =
        read_sudokus(text.as_bytes()).map(|items| items.take(2).collect());
    match items.and_then(|items| items.into_iter().collect::<Result<Vec<_>, _>>()).as_deref() {
        Ok([(_, puzzle)]) => Ok(*puzzle),
        Ok([]) => refuse!(paste_empty),
        Ok(_) => refuse!(paste_several),
        // A terminal may have wrapped the line anywhere.
        Err(error) => text.parse().or_else(|_| match error.line() {
            Some(line) => refuse!(paste_broken_at, line, error = error.to_string()),
            None => refuse!(paste_broken, error = error.to_string()),
        }),
    }
}
