//! The rotations and reflections that leave a position as it is.

use rand::seq::IndexedRandom;

use crate::game::Random;
use crate::game::inarow::Board;
use crate::grid::Pos;

/// One of a board's eight: its bits flip the rows, flip the columns, and swap the two.
#[derive(Clone, Copy)]
pub(super) struct Symmetry(u8);

impl Symmetry {
    /// The first changes nothing.
    pub(super) fn all_of(board: &Board) -> Vec<Self> {
        let size = board.size();
        let fitting = (0..if size.width() == size.height() { 8 } else { 4 }).map(Self);
        fitting
            .filter(|symmetry| {
                size.cells().all(|pos| board.get(pos) == board.get(symmetry.apply(board, pos)))
            })
            .collect()
    }

    pub(super) fn apply(self, board: &Board, pos: Pos) -> Pos {
        let flipped = |bit: u8, place: usize, length: usize| {
            if self.0 & bit == 0 { place } else { length - 1 - place }
        };
        let (row, column) = (
            flipped(1, pos.row(), board.size().height()),
            flipped(2, pos.col(), board.size().width()),
        );
        if self.0 & 4 == 0 { Pos::new(row, column) } else { Pos::new(column, row) }
    }
}

/// One move of each set that are the same by symmetry.
pub(super) fn distinct(board: &Board, moves: impl Iterator<Item = Pos>) -> Vec<Pos> {
    let symmetries = Symmetry::all_of(board);
    let mut kept: Vec<Pos> = Vec::new();
    for pos in moves {
        if symmetries.iter().all(|symmetry| !kept.contains(&symmetry.apply(board, pos))) {
            kept.push(pos);
        }
    }
    kept
}

/// Any of the moves that are the same as `pos`, since a search looks at only one of them.
pub(super) fn any_image(board: &Board, pos: Pos, rng: &mut Random) -> Pos {
    Symmetry::all_of(board).choose(rng).map_or(pos, |symmetry| symmetry.apply(board, pos))
}
