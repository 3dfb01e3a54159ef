//! Sudoku.

mod cells;
mod definition;
pub(crate) mod formats;
pub(crate) mod generate;
mod hints;
mod options;
mod puzzle;
mod sheet;
pub(crate) mod solvers;

#[cfg(test)]
mod tests;

use cells::{Cells, Unit};
pub(crate) use cells::{Digits, SIZE};
pub(crate) use definition::Sudokus;
pub use puzzle::Sudoku;
use puzzle::{read_cells, symbol};
pub(crate) use sheet::{Move, Sheet};
