//! Iterative deepening.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::position::{Cell, Position, pos_of};
use super::score::{DECIDED, WIN};
use super::shape::Threat;
use super::table::Table;
use super::tree::{PLY, Tree};
use super::weights::Weights;
use crate::game::inarow::Board;
use crate::game::inarow::solvers::symmetry::distinct;
use crate::game::inarow::solvers::{Choice, Value, move_note};
use crate::game::{Search, Unsolved, random};

const MAX_DEPTH: i32 = 60;
/// The best move is first searched for a score within this much of its last.
const ASPIRATION: i32 = 60;

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub(super) cell: Cell,
    /// Exact for the moves that were asked for, and at most this for the rest.
    pub(super) score: i32,
    /// How far the network scores it below its favourite.
    gap: i32,
}

/// The moves from best to worst. It is never empty.
pub(super) struct Ranking {
    pub(super) moves: Vec<RootMove>,
    is_proved: bool,
}

impl Ranking {
    pub(super) fn choice(&self) -> Choice {
        let expected = match self.moves[0].score {
            score if score > DECIDED => Value::Win,
            score if score < -DECIDED => Value::Loss,
            _ => Value::Draw,
        };
        Choice { best: pos_of(self.moves[0].cell), expected, is_proved: self.is_proved }
    }
}

/// The best move with its score, from a search of its own. The game must not be over.
pub(super) fn best_move(board: &Board, weights: &Weights, search: &mut Search) -> RootMove {
    let (position, table) = (&mut Position::new(board), &mut Table::new(search.memory()));
    deepen(board, &mut Tree::new(position, search, table, Some(weights)), 1).moves[0]
}

/// Searches one move deeper each time, until the budget ends. The best `wanted` moves get exact scores.
pub(super) fn deepen(board: &Board, tree: &mut Tree<'_>, wanted: usize) -> Ranking {
    let rng = &mut random(tree.search.seed());
    let (all, is_exhaustive, score) = (tree.root_moves(), tree.is_exhaustive(), tree.estimate());
    let kept = distinct(board, all.iter().map(|&(cell, _)| pos_of(cell)));
    let mut moves: Vec<RootMove> = (all.iter().filter(|&&(cell, _)| kept.contains(&pos_of(cell))))
        .map(|&(cell, priority)| RootMove { cell, score, gap: all[0].1 - priority })
        .collect();
    if tree.position.makes(moves[0].cell, Threat::Five) {
        return Ranking { moves: vec![RootMove { score: WIN - 1, ..moves[0] }], is_proved: true };
    }
    let (free, mut is_proved) = (tree.position.free as i32, false);
    let deepest = if moves.len() == 1 && !is_exhaustive { 4 } else { MAX_DEPTH };
    for depth in 1..=free.min(deepest) {
        let before = moves.clone();
        // The first of equal moves wins, so shuffle to vary the play where scores are exact.
        if is_exhaustive {
            moves.shuffle(rng);
        }
        let sees_the_end = depth == free && is_exhaustive;
        let mut rest = (0..wanted.min(moves.len()))
            .map(|rank| score_all(tree, &mut moves[rank..], depth, sees_the_end));
        if rest.any(|scored| scored.is_err()) {
            moves = if is_exhaustive || wanted > 1 { before } else { moves };
            break;
        }
        let exact = wanted.min(moves.len());
        moves[..exact].sort_by_key(|root| Reverse(root.score));
        let score = moves[0].score;
        is_proved = is_exhaustive && (depth == free || score.abs() > DECIDED);
        // A selective search goes four moves further, in case of a quicker win or a defence.
        if score.abs() > DECIDED && WIN - score.abs() + if is_exhaustive { 0 } else { 4 } <= depth {
            break;
        }
    }
    Ranking { moves, is_proved }
}

/// The first move's score, by searches in ever wider windows around its last.
fn score_first(tree: &mut Tree<'_>, first: &mut RootMove, depth: i32) -> Result<i32, Unsolved> {
    let is_settled = depth >= 4 * PLY && first.score.abs() < DECIDED && !tree.is_exhaustive();
    let mut margin = if is_settled { ASPIRATION } else { 2 * WIN };
    loop {
        let (alpha, beta) = ((first.score - margin).max(-WIN), (first.score + margin).min(WIN));
        let score = tree.after(first.cell, depth, 0, alpha, beta)?;
        if (alpha + 1..beta).contains(&score) || margin >= 2 * WIN {
            return Ok(score);
        }
        first.score = score;
        margin = if score.abs() > DECIDED || margin > 1_000 { 2 * WIN } else { 2 * margin };
    }
}

/// Brings each move that proves better to the front at once, so that running out of budget loses nothing.
fn score_all(
    tree: &mut Tree<'_>,
    moves: &mut [RootMove],
    depth: i32,
    sees_the_end: bool,
) -> Result<(), Unsolved> {
    let (mut best, below) = (-WIN, (depth - 1) * PLY);
    for tried in 0..moves.len() {
        let RootMove { cell, gap, .. } = moves[tried];
        let score = match tried {
            0 => score_first(tree, &mut moves[0], below)?,
            _ if tree.search.is_watched() => tree.after(cell, below, 0, -WIN, WIN)?,
            _ => {
                let reduction = tree.reduction(below, tried, gap) * 3 / 4;
                tree.after_reduced(cell, [below, reduction], 0, best, WIN)?
            }
        };
        let moves_left = (score.abs() > DECIDED).then_some(WIN - score.abs());
        tree.search
            .show(|| move_note(pos_of(cell), score, moves_left, depth as usize, sees_the_end));
        moves[tried].score = score;
        if score > best {
            best = score;
            moves[..=tried].rotate_right(1);
        }
    }
    moves[1..].sort_by_key(|root| Reverse(root.score > -DECIDED));
    Ok(())
}
