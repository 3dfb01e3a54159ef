//! Reading the cell that a typed move names.

use super::{Refusal, refuse};
use crate::grid::{Pos, Size};

/// The words of a typed move. People also put commas between numbers.
pub(super) fn move_words(text: &str) -> Vec<&str> {
    text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect()
}

/// Reads `ROW COL`, counted from 1. `usage` is the answer to anything but two numbers.
pub(super) fn parse_cell(row: &str, col: &str, usage: &str) -> Result<Pos, Refusal> {
    let (Ok(row), Ok(col)) = (row.parse::<i32>(), col.parse::<i32>()) else {
        refuse!("{usage}");
    };
    if row < 1 || col < 1 {
        refuse!("Row {row}, column {col} is out of range: rows and columns count from 1.");
    }
    Ok(Pos::new(row as usize - 1, col as usize - 1))
}

pub(super) fn check_on_board(size: Size, pos: Pos) -> Result<(), Refusal> {
    if pos.row() >= size.height() {
        refuse!("Row {} is out of range: rows run from 1 to {}.", pos.row() + 1, size.height());
    }
    if pos.col() >= size.width() {
        refuse!(
            "Column {} is out of range: columns run from 1 to {}.",
            pos.col() + 1,
            size.width()
        );
    }
    Ok(())
}
