//! Tic-tac-toe and gomoku.

mod analysis;
mod board;
mod definition;
pub(crate) mod formats;
mod hints;
mod moves;
mod options;
mod problems;
mod renju;
pub(crate) mod solvers;
mod swap2;
mod tactics;
mod themes;

#[cfg(test)]
mod tests;

pub(crate) use analysis::{Analysis, Outlook, Question};
pub use board::{Board, Rule};
pub(crate) use definition::{GOMOKU, TICTACTOE};
pub(crate) use moves::{Move, Point};
use renju::AXES;
pub(crate) use swap2::Swap2;
