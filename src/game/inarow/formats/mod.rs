//! Files of k in a row: a drawn board, or the record of a game.

mod move_list;
mod piskvork;
mod sgf;

#[cfg(test)]
mod tests;

use std::io::Read;

use serde::Serialize;

use super::{Board, Rule};
use crate::game::reader::FormatError;
use crate::game::reader::grid::{GridSyntax, MAX_BYTES, MAX_LINES, read_grid};
use crate::game::reader::lines::{Lines, Numbered};
use crate::game::{Refusal, Side, Status, refusal, refuse};
use crate::grid::{Grid, Pos, Size};
use crate::text::plain;

const GOMOKU_SIZE: Size = Size::new(15, 15);

/// A game's stones, in the order of play.
struct Record {
    size: Size,
    /// The rule that it names, if that is a known one, and on which line.
    rule: Option<(Option<Rule>, usize)>,
    stones: Vec<Stone>,
}

struct Stone {
    side: Side,
    /// `None` if it is known to lie off the board.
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
    let record = record_in(&lines, k, size)?;
    if let Some((Some(Rule::Renju), line)) = record.as_ref().and_then(|record| record.rule)
        && rule != Rule::Renju
    {
        return Err(FormatError::at(line, "the game is renju: give --rule renju"));
    }
    board_of(&lines, record, k, rule, size)
}

/// Reads a game that a player has typed or pasted. A rule that it names counts before `rule`.
///
/// No text is an empty board.
pub(crate) fn read_pasted(text: &str, rule: Rule, size: Option<Size>) -> Result<Board, Refusal> {
    if text.trim().is_empty() {
        return Board::new(size.unwrap_or(GOMOKU_SIZE), 5, rule);
    }
    let read = || {
        let lines_of = |text: &str| Lines::new(text.as_bytes())?.all(MAX_LINES, MAX_BYTES);
        let mut lines = lines_of(text)?;
        // A full-width bracket in an SGF comment must not end it.
        if sgf::read(&lines).is_none() {
            lines = lines_of(&plain(text))?;
        }
        let record = record_in(&lines, Some(5), size)?;
        let rule = match record.as_ref().and_then(|record| record.rule) {
            Some((Some(named), _)) => named,
            Some((None, line)) => {
                return Err(FormatError::at(line, "gridhall does not play this rule"));
            }
            None => rule,
        };
        let order = record.as_ref().and_then(Record::order);
        Ok((board_of(&lines, record, None, rule, size)?, order))
    };
    let (board, order) = read()
        .map_err(|error: FormatError| refusal!(unreadable_record, error = error.to_string()))?;
    // A game is to be stepped through, so each of its moves must be legal.
    order.map_or(Ok(board.clone()), |order| board.replayed(board.rule(), &order))
}

fn record_in(
    lines: &[Numbered],
    k: Option<usize>,
    size: Option<Size>,
) -> Result<Option<Record>, FormatError> {
    (sgf::read(lines).or_else(|| piskvork::read(lines)))
        .or_else(|| move_list::read(lines, k, size))
        .transpose()
}

fn board_of(
    lines: &[Numbered],
    record: Option<Record>,
    k: Option<usize>,
    rule: Rule,
    size: Option<Size>,
) -> Result<Board, FormatError> {
    let empty = |own: Size| match k.unwrap_or(Board::usual_k(own)) {
        _ if size.is_some_and(|size| size != own) => Err(FormatError::overall(format!(
            "the board is {own}, which is not the size that was named"
        ))),
        5 if own.width().max(own.height()) > 19 => {
            Board::for_tournament(own, rule).map_err(FormatError::overall)
        }
        k => Board::new(own, k, rule).map_err(FormatError::overall),
    };
    let (board, marks) = match &record {
        Some(record) => (empty(record.size)?, record.marks()?),
        None => drawn(lines).and_then(|marks| Ok((empty(marks.size())?, marks)))?,
    };
    let position = (board.clone().with_marks(&marks))
        .map_err(|cause| FormatError::overall(format!("impossible position: {cause}")))?;
    // Stones that are set out need not alternate, nor pass through legal positions.
    let order = record
        .and_then(|record| record.order())
        .filter(|order| board.replayed(rule, order).is_ok());
    Ok(position.with_order(&order.unwrap_or_default()))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RecordFormat {
    Sgf,
    Psq,
    Moves,
}

/// What a record says of a game besides its moves.
pub(crate) struct Details {
    /// Of X and of O.
    pub(crate) names: [String; 2],
    /// As `2026-01-31`.
    pub(crate) date: String,
    /// A game can end with no line on the board.
    pub(crate) status: Status,
}

impl RecordFormat {
    pub(crate) fn named(word: &str) -> Option<Self> {
        let names = [("sgf", Self::Sgf), ("psq", Self::Psq), ("moves", Self::Moves)];
        names
            .into_iter()
            .find(|(name, _)| word.eq_ignore_ascii_case(name))
            .map(|(_, format)| format)
    }

    pub(crate) fn write(self, board: &Board, details: &Details) -> Result<String, Refusal> {
        // None of the formats can say what k is.
        if board.k() != Board::usual_k(board.size()) {
            refuse!(no_record_format);
        }
        Ok(match self {
            Self::Sgf => sgf::write(board, details),
            Self::Psq => piskvork::write(board),
            Self::Moves => move_list::write(board),
        })
    }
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
    /// `None` unless the sides take turns.
    fn order(&self) -> Option<Vec<Pos>> {
        let in_turn = |(ply, stone): (usize, &Stone)| {
            stone.pos.filter(|_| stone.side == Side::of_seat(ply % 2))
        };
        self.stones.iter().enumerate().map(in_turn).collect()
    }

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
