//! Random openings that favour neither side.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::root::best_move;
use super::weights::{WEIGHTS, Weights};
use crate::game::inarow::Board;
use crate::game::{Random, Search, random};
use crate::grid::Pos;

/// The stones of an opening lie within this distance of one point.
const SPREAD: usize = 3;
/// Each search that an opening passes is this many times as long as the last.
const GROWTH: u64 = 8;
const FIRST_NODES: u64 = 100;

/// In play. An even number of stones, so that X moves first as ever.
const STONES: usize = 4;
const BALANCE: Balance = Balance { margin: 90, nodes: 6_400, border: 2 };
const MOST_NODES: u64 = 100_000;

/// The stones of an even opening for this empty board.
pub(crate) fn balanced_opening(board: &Board, search: &mut Search) -> Vec<Pos> {
    let rng = &mut random(search.seed());
    search.stage(1.0, MOST_NODES, |search| even(board, STONES, BALANCE, &WEIGHTS, search, rng))
}

/// People expect the middle of a large board, and any cell there is as good.
pub(super) fn first_stone(board: &Board, rng: &mut Random) -> Pos {
    let centre = board.size().centre();
    board.size().cells().filter(|pos| pos.distance(centre) <= 1).choose(rng).unwrap_or(centre)
}

/// So many stones close together, anywhere on the empty `board`, and the position that they make.
fn scattered(board: &Board, stones: usize, border: usize, rng: &mut Random) -> (Vec<Pos>, Board) {
    let size = board.size();
    let is_inside = |pos: &Pos| {
        (border..size.height() - border).contains(&pos.row())
            && (border..size.width() - border).contains(&pos.col())
    };
    let mut near: Vec<Pos> = size.cells().filter(is_inside).collect();
    let middle = near[rng.random_range(0..near.len())];
    near.retain(|pos| pos.distance(middle) <= SPREAD);
    let (mut moves, mut board) = (Vec::new(), board.clone());
    while moves.len() < stones && !near.is_empty() {
        let (pos, mut next) = (near.swap_remove(rng.random_range(0..near.len())), board.clone());
        if next.place(pos).is_ok() && next.turn().is_some() {
            moves.push(pos);
            board = next;
        }
    }
    (moves, board)
}

/// How an opening is sought.
#[derive(Clone, Copy)]
pub(super) struct Balance {
    /// It is even if no search scores it further from zero than this.
    pub(super) margin: i32,
    /// The longest of those searches.
    pub(super) nodes: u64,
    /// How many lines at each edge stay empty. Stones in a corner are even, but dull.
    pub(super) border: usize,
}

/// The first random opening that is even, or when the budget ends the one that came closest.
pub(super) fn even(
    board: &Board,
    stones: usize,
    balance: Balance,
    weights: &Weights,
    search: &mut Search,
    rng: &mut Random,
) -> Vec<Pos> {
    let mut closest = ((0, i32::MIN), Vec::new());
    loop {
        let (moves, position) = scattered(board, stones, balance.border, rng);
        let mut nodes = FIRST_NODES;
        loop {
            let mut part = search.part(nodes);
            let lead = best_move(&position, weights, &mut part).score.abs();
            let is_spent = search.tick_many(part.nodes().max(1)).is_err();
            if closest.1.is_empty() || (!is_spent && (nodes, -lead) > closest.0) {
                closest = ((nodes, -lead), moves.clone());
            }
            if is_spent {
                return closest.1;
            }
            if lead > balance.margin {
                break;
            }
            if nodes >= balance.nodes {
                return moves;
            }
            nodes = balance.nodes.min(nodes * GROWTH);
        }
    }
}
