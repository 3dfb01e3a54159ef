//! The strongest player of k in a row. `docs/players.md` explains how it works.

mod evaluation;
mod position;
mod root;
mod shape;
mod table;
mod threats;
mod tree;
mod weights;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::proof::Prover;
use super::symmetry::{Symmetry, distinct};
use super::{Choice, InARowSolver, Value};
use crate::game::inarow::Board;
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};
use crate::grid::Pos;
use crate::text::text;
use evaluation::Total;
use position::{Position, pos_of};
use root::deepen;
use tree::Tree;

/// Ends a search that was given no budget of its own.
const DEFAULT_NODES: u64 = 2_000_000;
/// With this few cells left, trying every move also finds the quickest win.
pub(super) const FEW_CELLS: usize = 10;
/// Where the prover cannot be used, up to this many free cells are searched in full.
const MOST_CELLS_IN_FULL: usize = 20;
/// Of the budget, for forced wins; for ordering the moves of a small board; and for proving its value.
const THREATS_SHARE: f64 = 0.08;
const ORDERING_SHARE: f64 = 0.1;
const ORDERING_NODES: u64 = 20_000;
const PROOF_SHARE: f64 = 0.7;

pub(super) struct Engine;

impl_solver!(Engine, "expert", text!(solver_expert));

impl InARowSolver for Engine {
    fn choose(&self, board: &Board, search: &mut Search) -> Result<Choice, Unsolved> {
        board.turn().ok_or(Unsolved::Impossible)?;
        let (mut rng, most) = (
            SmallRng::seed_from_u64(search.seed()),
            if search.is_limited() { u64::MAX } else { DEFAULT_NODES },
        );
        let choice = search.stage(1.0, most, |search| find_best(board, &mut rng, search));
        // Only one of each set of moves that are the same by symmetry was looked at.
        let symmetry = Symmetry::all_of(board).choose(&mut rng).copied();
        Ok(Choice {
            best: symmetry.map_or(choice.best, |symmetry| symmetry.apply(board, choice.best)),
            ..choice
        })
    }
}

fn find_best(board: &Board, rng: &mut SmallRng, search: &mut Search) -> Choice {
    let (position, prover) = (&mut Position::new(board), Prover::new(board));
    let is_exhaustive =
        position.free <= if prover.is_some() { FEW_CELLS } else { MOST_CELLS_IN_FULL };
    let forced_win = match position.find(0, Total::Five) {
        None if !is_exhaustive => {
            search.stage(THREATS_SHARE, u64::MAX, |search| threats::forced_win(position, search))
        }
        at_once => at_once,
    };
    if let Some(pos) = forced_win.map(pos_of) {
        search.show(|| Note::of(text!(threats_win, pos)).label(Tone::Good, pos, "W"));
        return Choice::proved(pos, Value::Win);
    }
    if position.free == board.size().area() && prover.is_none() {
        // People expect the middle of a large board, and any cell there is as good.
        let middle: Vec<Pos> =
            board.size().cells().filter(|pos| pos.distance(board.size().centre()) <= 1).collect();
        return Choice::new(*middle.choose(rng).unwrap_or(&board.size().centre()));
    }
    let mut deepen = |search: &mut Search| {
        deepen(board, Tree::new(position, search, is_exhaustive), is_exhaustive, rng)
    };
    let Some(mut prover) = prover.filter(|_| !is_exhaustive) else { return deepen(search).0 };

    // Of the moves that keep the value, the prover gives the one that the search likes best.
    let (_, mut moves) = search.stage(ORDERING_SHARE, ORDERING_NODES, &mut deepen);
    let others = distinct(board, board.free_cells())
        .into_iter()
        .filter(|pos| !moves.contains(pos))
        .collect::<Vec<_>>();
    moves.extend(others);
    match search.stage(PROOF_SHARE, u64::MAX, |search| prover.solve(&moves, search)) {
        Ok((value, best)) => Choice::proved(best, value),
        Err(_) => deepen(search).0,
    }
}
