//! One game of the engine against itself.

use rand::RngExt;

use super::record::{Record, empty_board};
use crate::game::inarow::solvers::engine::opening::{self, Balance};
use crate::game::inarow::solvers::engine::position::{Position, cell_at, pos_of};
use crate::game::inarow::solvers::engine::root::deepen;
use crate::game::inarow::solvers::engine::score::DECIDED;
use crate::game::inarow::solvers::engine::table::Table;
use crate::game::inarow::solvers::engine::tree::Tree;
use crate::game::inarow::solvers::engine::weights::Weights;
use crate::game::{Search, random};

const RENJU_SHARE: f64 = 0.45;
const BALANCE: Balance = Balance { margin: 220, nodes: 100, border: 0 };
const OPENING_NODES: u64 = 2_000;
/// The search also meets positions that follow a poor move, so some are played.
const STRAY_CHANCE: f64 = 0.06;
const STRAY_WIDTH: usize = 10;
/// Most games that last longer are drawn, and teach little.
const USUAL_LENGTH: usize = 80;
const FULL_LENGTH_CHANCE: f64 = 0.15;
/// Within the processor's cache.
const TABLE_BYTES: usize = 1 << 19;

pub(super) fn play(weights: &Weights, nodes: u64, seed: u64) -> Record {
    let rng = &mut random(seed);
    let is_renju = rng.random_bool(RENJU_SHARE);
    let (mut board, stones) = (empty_board(is_renju), rng.random_range(2..=8));
    let budget = &mut Search::new().with_nodes(OPENING_NODES);
    let opening = opening::even(&board, stones, BALANCE, weights, budget, rng);
    for &pos in &opening {
        board.place(pos).expect("an opening is legal");
    }
    let longest = if rng.random_bool(FULL_LENGTH_CHANCE) { usize::MAX } else { USUAL_LENGTH };
    let (position, table) = (&mut Position::new(&board), &mut Table::new(TABLE_BYTES));
    let mut moves = Vec::new();
    while board.turn().is_some() && moves.len() < longest {
        let is_decided =
            moves.last().is_some_and(|&(_, _, score): &(_, _, i32)| score.abs() > DECIDED);
        let search = &mut Search::new().with_nodes(if is_decided { nodes / 2 } else { nodes });
        let ranking =
            deepen(&board, &mut Tree::new(position, search, table, Some(weights)), 1).moves;
        let strays = rng.random_bool(STRAY_CHANCE) && ranking[0].score.abs() < DECIDED;
        let played = if strays { rng.random_range(0..ranking.len().min(STRAY_WIDTH)) } else { 0 };
        let cell = ranking[played].cell;
        moves.push((cell, ranking[0].cell, ranking[0].score));
        board.place(pos_of(cell)).expect("the engine's moves are legal");
        position.place(cell);
    }
    Record { is_renju, opening: opening.into_iter().map(cell_at).collect(), moves }
}
