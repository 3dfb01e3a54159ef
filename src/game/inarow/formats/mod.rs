//! Files of k in a row: a drawn board, or the record of a game.

mod move_list;
mod piskvork;
mod sgf;

#[cfg(test)]
mod tests;

use std::io::Read;

use super::{Board, Rule};
use crate::game::Side;
use crate::game::reader::FormatError;
use crate::game::reader::grid::{GridSyntax, MAX_BYTES, MAX_LINES, read_grid};
use crate::game::reader::lines::{Lines, Numbered};
use crate::grid::{Grid, Pos, Size};

const GOMOKU_SIZE: Size = Size::new(15, 15);

/// A game's stones, in the order of play.
struct Record {
    size: Size,
    stones: Vec<Stone>,
}

struct Stone {
    side: Side,
    /// `None` if it lies beyond the top or the left edge.
    pos: Option<Pos>,
    line: usize,
    /// As the file spells it.
    text: String,
}

/// Reads a position of k in a row. Without `k`, it is the shorter side, and at most 5.
///
/// On a drawn board `X` moves first, and `.`, `_` or `-` is an empty cell. It also reads the last
/// position of a list of moves such as `h8 i9`, of a Piskvork file, or of an SGF file.
///
/// ```
/// use gridhall::games::{Side, inarow::Rule};
///
/// let board = gridhall::formats::read_inarow("x . o\n. X .\n. . .".as_bytes(), None, Rule::Freestyle)?;
/// assert_eq!(board.turn(), Some(Side::O));
/// # Ok::<(), gridhall::formats::FormatError>(())
/// ```
pub fn read_inarow(source: impl Read, k: Option<usize>, rule: Rule) -> Result<Board, FormatError> {
    read_with_size(source, k, rule, None)
}

/// `size` is for a list of moves, which gives none. Any other file must agree with it.
pub(crate) fn read_with_size(
    source: impl Read,
    k: Option<usize>,
    rule: Rule,
    size: Option<Size>,
) -> Result<Board, FormatError> {
    let lines = Lines::new(source)?.all(MAX_LINES, MAX_BYTES)?;
    let record = (sgf::read(&lines).or_else(|| piskvork::read(&lines)))
        .or_else(|| move_list::read(&lines, k, size));
    let empty = |own: Size| match k.unwrap_or(Board::usual_k(own)) {
        _ if size.is_some_and(|size| size != own) => {
            Err(FormatError::overall(format!("the board is {own}, which --size contradicts")))
        }
        5 if own.width().max(own.height()) > 19 => {
            Board::for_tournament(own, rule).map_err(FormatError::overall)
        }
        k => Board::new(own, k, rule).map_err(FormatError::overall),
    };
    let (board, marks) = match record.transpose()? {
        Some(record) => (empty(record.size)?, record.marks()?),
        None => drawn(&lines).and_then(|marks| Ok((empty(marks.size())?, marks)))?,
    };
    board
        .with_marks(&marks)
        .map_err(|cause| FormatError::overall(format!("impossible position: {cause}")))
}

fn drawn(lines: &[Numbered]) -> Result<Grid<Option<Side>>, FormatError> {
    const BLANKS: &str = "._-";
    let syntax = GridSyntax {
        comments: &["#", "//"],
        is_cell: &|symbol| "XO".contains(symbol) || BLANKS.contains(symbol),
        blanks: BLANKS,
        legend: "cells are X, O and .",
    };
    let (symbols, _) = read_grid(lines, &syntax)?;
    Ok(Grid::from_fn(symbols.size(), |pos| match symbols[pos] {
        'X' => Some(Side::X),
        'O' => Some(Side::O),
        _ => None,
    }))
}

impl Record {
    fn marks(&self) -> Result<Grid<Option<Side>>, FormatError> {
        let mut marks = Grid::filled(self.size, None);
        for Stone { side, pos, line, text } in &self.stones {
            let fault = match pos.filter(|&pos| self.size.contains(pos)) {
                Some(pos) if marks[pos].replace(*side).is_none() => continue,
                Some(_) => format!("{text} is played twice"),
                None => format!("{text} is off a {} board", self.size),
            };
            return Err(FormatError::at(*line, fault));
        }
        Ok(marks)
    }
}
