//! Tic-tac-toe and gomoku.

mod board;
mod definition;
pub(crate) mod formats;
mod hints;
pub(crate) mod solvers;

pub(crate) use board::{AXES, Move};
pub use board::{Board, Rule};
pub(crate) use definition::{GOMOKU, TICTACTOE};
