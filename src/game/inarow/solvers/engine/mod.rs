//! The strongest player of k in a row. `docs/engines.md` explains how it works.

mod analysis;
mod kernel;
mod levels;
mod network;
mod opening;
mod pattern;
mod position;
mod quiescence;
mod reading;
mod root;
mod score;
mod shape;
mod swap2;
mod table;
mod threats;
#[cfg(feature = "training")]
pub(crate) mod training;
mod tree;
mod vector;
mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(test)]
mod tests;

use super::proof::Prover;
use super::symmetry::{any_image, distinct};
use super::{Choice, InARowSolver, Value};
use crate::game::inarow::{Board, Rule};
use crate::game::{Note, Random, Search, Tone, Unsolved, impl_solver, random};
use crate::grid::Pos;
use crate::text::text;
pub(crate) use analysis::{Scored, best_lines, forced_line, quick_score};
pub(super) use levels::LEVELS;
pub(crate) use opening::balanced_opening;
use position::{Position, pos_of};
use root::deepen;
use shape::Threat;
pub(crate) use swap2::swap2_move;
use table::Table;
use tree::Tree;
use weights::WEIGHTS;

/// Ends a search that was given no budget of its own.
const DEFAULT_NODES: u64 = 2_000_000;
/// With this few cells left, trying every move also finds the quickest win.
pub(super) const FEW_CELLS: usize = 10;
/// Where the prover cannot be used, up to this many free cells are searched in full.
const MOST_CELLS_IN_FULL: usize = 20;
/// Of the budget, for forced wins; for ordering the moves of a small board; and for proving its value.
const THREATS_SHARE: f64 = 0.08;
const ORDERING_SHARE: f64 = 0.1;
const ORDERING_NODES: u64 = 3_000;
const PROOF_SHARE: f64 = 0.7;

pub(super) struct Engine;

impl_solver!(Engine, "expert", text!(solver_expert));

impl InARowSolver for Engine {
    fn choose(&self, board: &Board, search: &mut Search) -> Result<Choice, Unsolved> {
        Player::new(search.memory()).choose(board, search)
    }

    fn supports(&self, _: Rule) -> bool {
        true
    }
}

/// The engine with a memory, for the moves of one game: each search starts from what the last found.
pub(crate) struct Player {
    table: Table,
}

impl Player {
    /// Its table grows to at most `memory` bytes.
    pub(crate) fn new(memory: usize) -> Self {
        Self { table: Table::new(memory) }
    }

    pub(crate) fn choose(
        &mut self,
        board: &Board,
        search: &mut Search,
    ) -> Result<Choice, Unsolved> {
        board.turn().ok_or(Unsolved::Impossible)?;
        let (mut rng, most) =
            (random(search.seed()), if search.is_limited() { u64::MAX } else { DEFAULT_NODES });
        let choice =
            search.stage(1.0, most, |search| find_best(board, &mut self.table, &mut rng, search));
        Ok(Choice { best: any_image(board, choice.best, &mut rng), ..choice })
    }
}

fn find_best(board: &Board, table: &mut Table, rng: &mut Random, search: &mut Search) -> Choice {
    let (position, prover) = (&mut Position::new(board), Prover::new(board));
    let is_exhaustive = board.rule() != Rule::Renju
        && position.free <= if prover.is_some() { FEW_CELLS } else { MOST_CELLS_IN_FULL };
    let forced_win = match position.find(0, Threat::Five) {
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
        return Choice::new(opening::first_stone(board, rng));
    }
    // What a selective search has stored is no part of a proof.
    let table = if is_exhaustive { &mut Table::new(search.memory()) } else { table };
    let mut deepen = |search: &mut Search| {
        let weights = (!is_exhaustive).then(|| &*WEIGHTS);
        deepen(board, &mut Tree::new(position, search, table, weights), 1)
    };
    let Some(mut prover) = prover.filter(|_| !is_exhaustive) else {
        return deepen(search).choice();
    };

    // Of the moves that keep the value, the prover gives the one that the search likes best.
    let ranking = search.stage(ORDERING_SHARE, ORDERING_NODES, &mut deepen);
    let mut moves: Vec<Pos> = ranking.moves.iter().map(|root| pos_of(root.cell)).collect();
    let others = distinct(board, board.free_cells())
        .into_iter()
        .filter(|pos| !moves.contains(pos))
        .collect::<Vec<_>>();
    moves.extend(others);
    match search.stage(PROOF_SHARE, u64::MAX, |search| prover.solve(&moves, search)) {
        Ok((value, best)) => Choice::proved(best, value),
        Err(_) => deepen(search).choice(),
    }
}
