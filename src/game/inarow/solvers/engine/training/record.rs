//! Games of self-play, and their file: one a line, as JSON.

use std::io::{self, BufRead};

use serde::{Deserialize, Serialize};

use crate::game::inarow::solvers::engine::position::Cell;
use crate::game::inarow::{Board, Rule};
use crate::grid::Size;

pub(super) const SIZE: Size = Size::new(15, 15);

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) is_renju: bool,
    pub(super) opening: Vec<Cell>,
    /// The move played, the move that the search chose, and its score.
    pub(super) moves: Vec<(Cell, Cell, i32)>,
}

pub(super) fn empty_board(is_renju: bool) -> Board {
    let rule = if is_renju { Rule::Renju } else { Rule::Freestyle };
    Board::new(SIZE, 5, rule).expect("the standard board exists")
}

pub(super) fn read(file: impl BufRead) -> io::Result<Vec<Record>> {
    file.lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect()
}
