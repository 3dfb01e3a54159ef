//! Sudoku files: one puzzle to a line, grids of nine lines, columns, lists of entries, and variants.

mod block;
mod field;
mod fpuzzles;
mod grid;
mod jsudoku;
mod line;
mod records;
mod solo;
mod words;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::{Puzzle, Sudoku};
use crate::game::reader::FormatError;
use crate::game::reader::lines::Lines;
use crate::game::{Refusal, refusal, refuse};
use block::Block;
use field::plain_puzzle;
use line::{Line, announces_solution, classify};
use records::Joiner;

/// A puzzle with the line on which it begins, or what is wrong at its place.
type Item = Result<(usize, Sudoku), FormatError>;

/// Plain puzzles are kept apart, since they are solved in batches.
pub(crate) enum AnyPuzzle {
    Plain(Sudoku),
    Variant(Box<Puzzle>),
}

/// Reads every puzzle in a file, in order and in constant memory.
///
/// Each comes with the line on which it begins. A broken one is an error in its place, and the rest
/// still follow. A puzzle with a clash is not broken. A variant is an error here: see [`Puzzle`].
///
/// ```
/// let text = format!("puzzle,rating\n{},1.2\n{}\n", "0".repeat(81), "1".repeat(80));
/// let mut puzzles = gridhall::formats::read_sudokus(text.as_bytes())?;
/// assert_eq!(puzzles.next().unwrap()?.0, 2);
/// assert_eq!(puzzles.next().unwrap().unwrap_err().to_string(), "line 3: a puzzle has 81 cells, and this has 80");
/// # Ok::<(), gridhall::formats::FormatError>(())
/// ```
pub fn read_sudokus<'a>(source: impl Read + 'a) -> Result<SudokuReader<'a>, FormatError> {
    Ok(SudokuReader {
        lines: Lines::new(source)?,
        joiner: Joiner::default(),
        puzzles: Puzzles::default(),
    })
}

/// The iterator that [`read_sudokus`] returns.
pub struct SudokuReader<'a> {
    lines: Lines<'a>,
    joiner: Joiner,
    puzzles: Puzzles,
}

/// Puts lines together.
#[derive(Default)]
struct Puzzles {
    block: Block,
    ready: VecDeque<Item>,
    /// Those of the last line, which come after all that are ready.
    records: VecDeque<(usize, Result<Puzzle, Refusal>)>,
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
            Line::Record(record) => {
                self.block.finish(&mut self.ready);
                self.records.push_back((number, record));
            }
            Line::Puzzle(cells) => {
                self.block.finish(&mut self.ready);
                let puzzle = cells.map_err(|cause| FormatError::at(number, cause));
                self.ready.push_back(puzzle.map(|cells| (number, Sudoku(cells))));
            }
        }
    }

    fn take_line(&mut self, number: usize, text: &str) {
        if announces_solution(text) {
            self.announcement = Some(number);
        }
        classify(text, |line| self.take(number, line));
    }

    fn pop_any(&mut self) -> Option<Result<(usize, AnyPuzzle), FormatError>> {
        if let Some(item) = self.pop() {
            return Some(item.map(|(line, puzzle)| (line, AnyPuzzle::Plain(puzzle))));
        }
        let (line, record) = self.records.pop_front()?;
        self.last_unsolved = Some(line);
        Some(match record {
            Ok(puzzle) if puzzle.as_plain().is_some() => {
                Ok((line, AnyPuzzle::Plain(puzzle.givens)))
            }
            Ok(puzzle) => Ok((line, AnyPuzzle::Variant(puzzle.into()))),
            Err(refusal) => Err(FormatError::of_refusal(line, &refusal)),
        })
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
            && self.records.is_empty()
            && !self.is_skipping
            && self.block.is_empty()
            && self.announcement.is_none()
    }
}

impl SudokuReader<'_> {
    /// Whether reading the next puzzle might block.
    pub(crate) fn is_drained(&self) -> bool {
        self.puzzles.ready.is_empty() && self.puzzles.records.is_empty() && self.lines.is_drained()
    }

    fn parse_next(&mut self) -> Option<Result<(usize, AnyPuzzle), FormatError>> {
        let puzzles = &mut self.puzzles;
        loop {
            if let Some(item) = puzzles.pop_any() {
                return Some(item);
            }
            if let Some((number, text)) = self.joiner.pop() {
                puzzles.take_line(number, &text);
                continue;
            }
            match self.lines.next() {
                Some(Ok((number, text))) if self.joiner.takes(number, &text) => {}
                Some(Ok((number, text))) => puzzles.take_line(number, &text),
                None if !self.joiner.is_empty() => self.joiner.finish(),
                end => {
                    puzzles.block.finish(&mut puzzles.ready);
                    puzzles.ready.extend(end.and_then(Result::err).map(Err));
                    return puzzles.pop_any();
                }
            }
        }
    }

    /// The next puzzle, of whatever kind.
    #[inline]
    pub(crate) fn next_any(&mut self) -> Option<Result<(usize, AnyPuzzle), FormatError>> {
        // Nearly every line of a large file is a bare puzzle, and full parsing would be slower than solving.
        if self.puzzles.is_idle()
            && self.joiner.is_empty()
            && let Some((number, cells)) = self.lines.next_of_length(plain_puzzle)
        {
            self.puzzles.last_unsolved = Some(number);
            return Some(Ok((number, AnyPuzzle::Plain(Sudoku(cells)))));
        }
        self.parse_next()
    }
}

impl Iterator for SudokuReader<'_> {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Option<Item> {
        Some(self.next_any()?.and_then(|(line, puzzle)| match puzzle {
            AnyPuzzle::Plain(puzzle) => Ok((line, puzzle)),
            AnyPuzzle::Variant(_) => {
                Err(FormatError::at(line, "this is a variant, and not plain sudoku"))
            }
        }))
    }
}

/// The puzzle in a game's options, if they are one that names its own rules.
pub(super) fn read_word(words: &str) -> Option<Result<Puzzle, Refusal>> {
    let mut found = records::in_line(words);
    if found.len() > 1 { Some(Err(refusal!(paste_several))) } else { found.pop() }
}

/// The one puzzle in a text, such as a player has pasted.
impl FromStr for Puzzle {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = crate::text::plain(text);
        let first_two = |mut reader: SudokuReader<'_>| {
            std::iter::from_fn(|| reader.next_any()).take(2).collect()
        };
        let mut items: Vec<_> = match read_sudokus(text.as_bytes()).and_then(first_two) {
            Ok(items) => items,
            // A terminal may have wrapped the line anywhere.
            Err(error) => {
                let unwrapped = || text.parse::<Sudoku>().ok().map(|plain| Ok(plain.into()));
                let found = read_word(&text.replace(['\r', '\n'], "")).or_else(unwrapped);
                return found.unwrap_or_else(|| match error.line() {
                    Some(line) => refuse!(paste_broken_at, line, error = error.to_string()),
                    None => refuse!(paste_broken, error = error.to_string()),
                });
            }
        };
        match (items.pop(), items.pop()) {
            (Some((_, AnyPuzzle::Plain(puzzle))), None) => Ok(puzzle.into()),
            (Some((_, AnyPuzzle::Variant(puzzle))), None) => Ok(*puzzle),
            (None, _) => refuse!(paste_empty),
            _ => refuse!(paste_several),
        }
    }
}

/// 81 characters for a plain puzzle, a game ID of Solo where one can hold it, and otherwise f-puzzles JSON.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_plain() {
            Some(plain) => plain.fmt(f),
            None => f.write_str(&solo::write(self).unwrap_or_else(|| fpuzzles::write(self))),
        }
    }
}
