//! Tic-tac-toe and gomoku.

mod board;
mod definition;
pub(crate) mod formats;
mod hints;
mod options;
pub(crate) mod solvers;

#[cfg(test)]
mod tests;

use board::AXES;
pub(crate) use board::Move;
pub use board::{Board, Rule};
pub(crate) use definition::{GOMOKU, TICTACTOE};
