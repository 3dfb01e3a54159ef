//! Iterative deepening.

use std::cmp::Reverse;

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use super::position::{Cell, cell_at, pos_of};
use super::tree::{DECIDED, PLY, Tree, WIN};
use crate::game::Unsolved;
use crate::game::inarow::Board;
use crate::game::inarow::solvers::symmetry::distinct;
use crate::game::inarow::solvers::{Choice, Value, move_note};
use crate::grid::Pos;

const MAX_DEPTH: i32 = 60;

/// Searches one move deeper each time, until the budget ends. Returns the choice, and the moves from best to worst.
pub(super) fn deepen(
    board: &Board,
    mut tree: Tree<'_>,
    is_exhaustive: bool,
    rng: &mut SmallRng,
) -> (Choice, Vec<Pos>) {
    let cells = tree.root_moves();
    let mut moves: Vec<(Cell, i32)> = distinct(board, cells.into_iter().map(pos_of))
        .into_iter()
        .map(|pos| (cell_at(pos), 0))
        .collect();
    let (free, mut score, mut is_proved) = (tree.position.free as i32, 0, false);
    for depth in 1..=free.min(if moves.len() == 1 && !is_exhaustive { 4 } else { MAX_DEPTH }) {
        let before = moves.clone();
        // The first of equal moves wins, so shuffle to vary the play where scores are exact.
        if is_exhaustive {
            moves.shuffle(rng);
        }
        if score_all(&mut tree, &mut moves, depth, depth == free && is_exhaustive).is_err() {
            moves = if is_exhaustive { before } else { moves };
            break;
        }
        score = moves[0].1;
        is_proved = is_exhaustive && (depth == free || score.abs() > DECIDED);
        // A selective search goes four moves further, in case of a quicker win or a defence.
        if score.abs() > DECIDED && WIN - score.abs() + if is_exhaustive { 0 } else { 4 } <= depth {
            break;
        }
    }
    let expected = match score {
        _ if score > DECIDED => Value::Win,
        _ if score < -DECIDED => Value::Loss,
        _ => Value::Draw,
    };
    let moves: Vec<Pos> = moves.into_iter().map(|(cell, _)| pos_of(cell)).collect();
    (Choice { best: moves[0], expected, is_proved }, moves)
}

/// Brings each move that proves better to the front at once, so that running out of budget loses nothing.
fn score_all(
    tree: &mut Tree<'_>,
    moves: &mut [(Cell, i32)],
    depth: i32,
    sees_the_end: bool,
) -> Result<(), Unsolved> {
    let (mut best, below) = (-WIN, (depth - 1) * PLY);
    for tried in 0..moves.len() {
        let cell = moves[tried].0;
        let score = match tried == 0 || tree.search.is_watched() {
            true => tree.after(cell, below, 0, -WIN, WIN)?,
            false => tree.after_reduced(
                cell,
                [below, tree.reduction(below, tried) * 3 / 4],
                0,
                best,
                WIN,
            )?,
        };
        let moves_left = (score.abs() > DECIDED).then_some(WIN - score.abs());
        tree.search
            .show(|| move_note(pos_of(cell), score, moves_left, depth as usize, sees_the_end));
        moves[tried].1 = score;
        if score > best {
            best = score;
            moves[..=tried].rotate_right(1);
        }
    }
    moves[1..].sort_by_key(|&(_, score)| Reverse(score > -DECIDED));
    Ok(())
}
