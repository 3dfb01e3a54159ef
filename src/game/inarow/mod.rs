//! Tic-tac-toe and gomoku.

mod board;
mod definition;
pub(crate) mod formats;
mod hints;
mod options;
mod problems;
pub(crate) mod solvers;
mod tactics;
mod themes;

#[cfg(test)]
mod tests;

use board::AXES;
pub(crate) use board::Move;
pub use board::{Board, Rule};
pub(crate) use definition::{GOMOKU, TICTACTOE};
