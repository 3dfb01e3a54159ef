//! Minesweeper.

mod autoplay;
mod deducer;
mod definition;
mod field;
pub(crate) mod formats;
pub(crate) mod generate;
mod hints;
mod human;
mod layout;
mod logic;
mod measures;
mod minefield;
mod moves;
mod options;
mod pattern;
mod problems;
mod review;
mod saved;
pub(crate) mod solvers;
mod themes;
#[cfg(feature = "training")]
pub(crate) mod training;

#[cfg(test)]
mod tests;

pub(crate) use definition::Mines;
pub(crate) use field::Field;
use layout::Layout;
pub(crate) use logic::first_click;
pub(crate) use measures::{Measures, measure};
use minefield::{MAX_SIDE, check_board, flood, mines_around};
pub use minefield::{Minefield, View};
pub(crate) use moves::Move;
