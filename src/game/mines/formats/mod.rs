//! Minesweeper files: a position as a player sees it, or a whole board with its mines.

mod board;
mod position;

pub(crate) use board::{Board, is_mbf, read_boards};
pub use position::read_mines;
pub(crate) use position::read_with_hidden;
