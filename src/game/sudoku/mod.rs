//! Sudoku.

mod cells;
mod definition;
pub(crate) mod formats;
pub(crate) mod generate;
mod hints;
mod human;
mod moves;
mod options;
mod problems;
mod puzzle;
mod sheet;
pub(crate) mod solvers;
mod themes;

#[cfg(test)]
mod tests;

use cells::Unit;
pub(crate) use cells::{Cells, Digits, SIZE};
pub(crate) use definition::Sudokus;
pub(crate) use moves::{Entry, Move};
pub use puzzle::Sudoku;
use puzzle::{read_cells, symbol};
pub(crate) use sheet::Sheet;
