//! The computer's part in Swap2: it sets out an even position, or takes the better colour.

use rand::seq::{IteratorRandom, SliceRandom};

use super::position::pos_of;
use super::root::best_move;
use super::weights::WEIGHTS;
use crate::game::inarow::{Board, Move, Swap2};
use crate::game::{Random, Search, random};
use crate::grid::Pos;

const CHOICE_NODES: u64 = 400_000;
/// With a score this close to zero, it would rather that the other player chose.
const EVEN: i32 = 25;
/// To find the stone that leaves the game most even: how many cells each round tries, and its nodes for each.
const ROUNDS: [(usize, u64); 3] = [(usize::MAX, 100), (24, 3_000), (6, 40_000)];
/// The first two stones are this close to the centre, and to each other.
const SPREAD: [usize; 2] = [5, 2];

pub(crate) fn swap2_move(board: &Board, stage: Swap2, search: &mut Search) -> Move {
    let rng = &mut random(search.seed());
    match (stage, board.stones()) {
        (Swap2::FirstThree, stones @ (0 | 1)) => {
            let middle = board.last_move().unwrap_or(board.size().centre());
            let near = board.legal_moves().filter(|pos| pos.distance(middle) <= SPREAD[stones]);
            Move::Stone(near.choose(rng).unwrap_or(middle))
        }
        (Swap2::FirstThree | Swap2::TwoMore, _) => Move::Stone(most_even(board, search, rng)),
        (Swap2::Choice | Swap2::LastChoice, _) => search.stage(1.0, CHOICE_NODES, |search| {
            let best = best_move(board, &WEIGHTS, search);
            match best.score {
                score if score.abs() <= EVEN && stage == Swap2::Choice => Move::AddTwo,
                ..0 => Move::TakeBlack,
                _ => Move::Stone(pos_of(best.cell)),
            }
        }),
    }
}

/// No game can end within five stones, so every cell leaves a position to search.
fn most_even(board: &Board, search: &mut Search, rng: &mut Random) -> Pos {
    let mut cells: Vec<(i32, Pos)> = board.legal_moves().map(|pos| (i32::MAX, pos)).collect();
    cells.shuffle(rng);
    for (round, (most, nodes)) in ROUNDS.into_iter().enumerate() {
        cells.truncate(most);
        search.stage(1.0 / (ROUNDS.len() - round) as f64, u64::MAX, |search| {
            for index in 0..cells.len() {
                let mut next = board.clone();
                if search.tick_slowly().is_ok() && next.place(cells[index].1).is_ok() {
                    let share = 1.0 / (cells.len() - index) as f64;
                    cells[index].0 = search
                        .stage(share, nodes, |search| best_move(&next, &WEIGHTS, search).score)
                        .abs();
                }
            }
        });
        cells.sort_by_key(|&(lead, _)| lead);
    }
    cells[0].1
}
