//! Reading the cell that a typed move names.

use super::{Refusal, refuse};
use crate::grid::{Pos, Size};

/// The words of a typed move. People also put commas between numbers.
pub(crate) fn move_words(text: &str) -> Vec<&str> {
    text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect()
}

/// Reads `ROW COL`, counted from 1. `usage` is the answer to anything but two numbers.
pub(crate) fn parse_cell(row: &str, col: &str, usage: Refusal) -> Result<Pos, Refusal> {
    let (Ok(row), Ok(col)) = (row.parse::<i32>(), col.parse::<i32>()) else {
        return Err(usage);
    };
    if row < 1 || col < 1 {
        refuse!(cell_below_one, row, col);
    }
    Ok(Pos::new(row as usize - 1, col as usize - 1))
}

pub(crate) fn check_on_board(size: Size, pos: Pos) -> Result<(), Refusal> {
    if pos.row() >= size.height() {
        refuse!(row_out_of_range, row = pos.row() + 1, last = size.height());
    }
    if pos.col() >= size.width() {
        refuse!(column_out_of_range, column = pos.col() + 1, last = size.width());
    }
    Ok(())
}
