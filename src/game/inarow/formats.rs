//! Reading a position of k in a row from a file.

use std::io::Read;

use super::{Board, Rule};
use crate::game::Side;
use crate::game::reader::FormatError;
use crate::game::reader::grid::{GridSyntax, read_grid};

/// Reads a position of k in a row. Without `k`, it is the shorter side, and at most 5.
///
/// `X` moves first, and `.`, `_` or `-` is an empty cell.
///
/// ```
/// use gridhall::games::{Side, inarow::Rule};
///
/// let board = gridhall::formats::read_inarow("x . o\n. X .\n. . .".as_bytes(), None, Rule::Freestyle)?;
/// assert_eq!(board.turn(), Some(Side::O));
/// # Ok::<(), gridhall::formats::FormatError>(())
/// ```
pub fn read_inarow(source: impl Read, k: Option<usize>, rule: Rule) -> Result<Board, FormatError> {
    let cell = |symbol: char| match symbol {
        'X' => Some(Some(Side::X)),
        'O' => Some(Some(Side::O)),
        '.' | '_' | '-' => Some(None),
        _ => None,
    };
    let syntax = GridSyntax {
        comments: &["#", "//"],
        empty_field: Some('.'),
        legend: "cells are X, O and .",
    };
    let (marks, _) = read_grid(source, &syntax, cell)?;
    let empty = Board::new(marks.size(), k.unwrap_or(Board::usual_k(marks.size())), rule)
        .map_err(FormatError::overall)?;
    empty
        .with_marks(&marks)
        .map_err(|cause| FormatError::overall(format!("impossible position: {cause}")))
}
