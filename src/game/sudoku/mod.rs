//! Sudoku.

mod cages;
mod cells;
mod constraints;
mod definition;
pub(crate) mod formats;
pub(crate) mod generate;
mod hints;
mod human;
mod moves;
mod options;
mod problems;
mod puzzle;
mod saved;
mod sheet;
pub(crate) mod solvers;
mod sums;
mod themes;
mod variant;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod variant_tests;

pub(crate) use cells::{Cells, Digits, SIZE};
use cells::{Unit, UnitKind};
pub(crate) use constraints::Constraints;
pub(crate) use definition::Sudokus;
pub(crate) use moves::{Entry, Move};
pub(crate) use options::word_of;
pub use puzzle::Sudoku;
use puzzle::{read_cells, symbol};
pub(crate) use sheet::Sheet;
pub use variant::Puzzle;
