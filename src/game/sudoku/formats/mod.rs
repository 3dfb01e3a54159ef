//! Sudoku files: one puzzle to a line, grids of nine lines, columns, and lists of entries.

mod block;
mod line;

use std::collections::VecDeque;
use std::io::Read;

use super::Sudoku;
use crate::game::reader::FormatError;
use crate::game::reader::lines::Lines;
use block::Block;
use line::{Line, classify, plain_puzzle};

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
    Ok(SudokuReader {
        lines: Lines::new(source)?,
        block: Block::default(),
        ready: VecDeque::new(),
        is_skipping: false,
    })
}

/// The iterator that [`read_sudokus`] returns.
pub struct SudokuReader<'a> {
    lines: Lines<'a>,
    block: Block,
    ready: VecDeque<Item>,
    /// In a part of an `.sdk` file that holds the player's progress.
    is_skipping: bool,
}

impl SudokuReader<'_> {
    /// Whether reading the next puzzle might block.
    pub(crate) fn is_drained(&self) -> bool {
        self.ready.is_empty() && self.lines.is_drained()
    }

    fn take(&mut self, number: usize, line: Line) {
        let whole = match line {
            Line::Section(holds_puzzle) => {
                self.is_skipping = !holds_puzzle;
                None
            }
            Line::Puzzle(cells) if !self.is_skipping => Some(Ok((number, sudoku(cells)))),
            Line::BrokenPuzzle(cause) if !self.is_skipping => {
                Some(Err(FormatError::at(number, cause)))
            }
            Line::Title => None,
            _ if self.is_skipping => return,
            part => return self.block.add(number, part, &mut self.ready),
        };
        self.block.finish(&mut self.ready);
        self.ready.extend(whole);
    }
}

impl Iterator for SudokuReader<'_> {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Option<Item> {
        // Nearly every line of a large file is a bare puzzle, and full parsing would be slower than solving.
        if self.ready.is_empty()
            && !self.is_skipping
            && self.block.is_empty()
            && let Some((number, cells)) = self.lines.next_of_length(plain_puzzle)
        {
            return Some(Ok((number, sudoku(cells))));
        }
        while self.ready.is_empty() {
            match self.lines.next().map(|line| line.map(|(number, text)| (number, classify(&text))))
            {
                Some(Ok((number, line))) => self.take(number, line),
                end => {
                    self.block.finish(&mut self.ready);
                    self.ready.extend(end.and_then(Result::err).map(Err));
                    break;
                }
            }
        }
        self.ready.pop_front()
    }
}

fn sudoku(cells: [u8; 81]) -> Sudoku {
    Sudoku::from_cells(cells).unwrap_or(Sudoku::BLANK)
}
