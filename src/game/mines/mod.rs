//! Minesweeper.

mod autoplay;
mod definition;
mod field;
pub(crate) mod formats;
pub(crate) mod generate;
mod hints;
mod human;
mod minefield;
mod options;
mod pattern;
mod problems;
mod saved;
pub(crate) mod solvers;
mod themes;

#[cfg(test)]
mod tests;

pub(crate) use definition::Mines;
use field::Layout;
pub(crate) use field::{Field, Move};
use minefield::{MAX_SIDE, check_board, flood, mines_around};
pub use minefield::{Minefield, View};
