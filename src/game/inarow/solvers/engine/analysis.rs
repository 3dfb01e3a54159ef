//! What the engine can say of a position besides its move. The game must not be over.

use super::network::SCORE_UNIT;
use super::position::{Position, pos_of};
use super::root::{best_move, deepen};
use super::score::{DECIDED, WIN};
use super::table::Table;
use super::threats::winning_line;
use super::tree::Tree;
use super::weights::WEIGHTS;
use crate::game::Search;
use crate::game::inarow::Board;
use crate::grid::Pos;

const LONGEST_LINE: usize = 10;

/// A score for the side to move.
#[derive(Clone, Copy)]
pub(crate) struct Scored(i32);

impl Scored {
    /// The expected share of the points, as the engine's own games bear it out.
    pub(crate) fn chance(self) -> f32 {
        1.0 / (1.0 + (-self.0 as f32 / SCORE_UNIT).exp())
    }

    /// If the search sees the game to its end, the winner's moves until then.
    pub(crate) fn moves_left(self) -> Option<usize> {
        (self.0.abs() > DECIDED).then(|| ((WIN - self.0.abs()) as usize).div_ceil(2))
    }
}

pub(crate) fn quick_score(board: &Board, search: &mut Search) -> Scored {
    Scored(best_move(board, &WEIGHTS, search).score)
}

/// The best moves, each with the play that is expected to follow it. Moves that lose at once are left out.
pub(crate) fn best_lines(
    board: &Board,
    wanted: usize,
    search: &mut Search,
) -> Vec<(Scored, Vec<Pos>)> {
    let (position, table) = (&mut Position::new(board), &mut Table::new(search.memory()));
    let tree = &mut Tree::new(position, search, table, Some(&WEIGHTS));
    let best = deepen(board, tree, wanted).moves.into_iter().take(wanted);
    best.map(|root| {
        (
            Scored(root.score),
            tree.line_from(root.cell, LONGEST_LINE).into_iter().map(pos_of).collect(),
        )
    })
    .collect()
}

/// Both sides' moves in a win that is proved for the side to move. It is empty if none is found.
pub(crate) fn forced_line(board: &Board, search: &mut Search) -> Vec<Pos> {
    winning_line(&mut Position::new(board), search).into_iter().map(pos_of).collect()
}
