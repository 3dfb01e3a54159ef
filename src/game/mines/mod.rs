//! Minesweeper.

mod autoplay;
mod definition;
mod field;
pub(crate) mod formats;
pub(crate) mod generate;
mod hints;
mod minefield;
mod options;
pub(crate) mod solvers;

#[cfg(test)]
mod tests;

pub(crate) use definition::Mines;
use field::Layout;
pub(crate) use field::{Field, Move};
use minefield::{MAX_SIDE, check_board, flood, mines_around};
pub use minefield::{Minefield, View};
