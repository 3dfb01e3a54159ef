//! The positions of a game as the trainer takes them, with what the network should say of each.

use rand::RngExt;

use super::record::{Record, SIZE, empty_board};
use crate::game::Random;
use crate::game::inarow::solvers::engine::network::SCORE_UNIT;
use crate::game::inarow::solvers::engine::position::{Cell, Position, pattern_in, pos_of};
use crate::game::inarow::solvers::engine::score::{DECIDED, decided};
use crate::game::inarow::solvers::engine::shape::Threat;
use crate::game::inarow::solvers::engine::weights::{head_row, pattern_row};

/// A position's target is this much the next one's, and the rest its own search's: TD(λ).
const LAMBDA: f32 = 0.8;
/// Cells are numbered with a border, so that each has eight neighbours.
pub(super) const STRIDE: usize = SIZE.width() + 1;
pub(super) const PADDED: usize = STRIDE * (SIZE.height() + 2) + 1;

pub(super) struct Candidate {
    pub(super) at: u16,
    /// The first row of the weights for each of its eight patterns.
    pub(super) rows: [u16; 8],
    /// Whether the search would try it.
    pub(super) is_move: bool,
}

pub(super) struct Sample {
    pub(super) candidates: Vec<Candidate>,
    pub(super) head: usize,
    /// The expected score of the side to move, from 0 to 1.
    pub(super) value: f32,
    /// Where the best move is. `None` if they all lose.
    pub(super) best: Option<u16>,
}

pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

fn padded(cell: Cell) -> u16 {
    ((pos_of(cell).row() + 1) * STRIDE + pos_of(cell).col() + 1) as u16
}

fn targets(record: &Record) -> Vec<f32> {
    let mut targets = vec![0.0; record.moves.len()];
    for (index, &(played, best, score)) in record.moves.iter().enumerate().rev() {
        let own = sigmoid(score as f32 / SCORE_UNIT);
        // What follows a stray move says nothing of the position before it.
        let next = targets.get(index + 1).filter(|_| played == best && score.abs() < DECIDED);
        targets[index] = next.map_or(own, |next| own + LAMBDA * (1.0 - next - own));
    }
    targets
}

/// An empty position for freestyle, and one for renju.
pub(super) struct Sampler([Position; 2]);

impl Sampler {
    pub(super) fn new() -> Self {
        Self([false, true].map(|is_renju| Position::new(&empty_board(is_renju))))
    }

    pub(super) fn add(
        &mut self,
        record: &Record,
        chance: f64,
        rng: &mut Random,
        samples: &mut Vec<Sample>,
    ) {
        add_samples(record, &mut self.0[usize::from(record.is_renju)], chance, rng, samples);
    }
}

/// Replays a game on an empty `position`, and leaves it empty.
/// Each position that the search would ask the network about is taken with this chance.
fn add_samples(
    record: &Record,
    position: &mut Position,
    chance: f64,
    rng: &mut Random,
    samples: &mut Vec<Sample>,
) {
    record.opening.iter().for_each(|&cell| position.place(cell));
    for (&(played, best, score), value) in record.moves.iter().zip(targets(record)) {
        let is_open = decided(position, 0, false).is_none() && position.theirs(Threat::Five) == 0;
        if is_open && rng.random_bool(chance) {
            // Under freestyle the colours can be swapped.
            let swap = usize::from(!record.is_renju && rng.random());
            let (mut is_move, mut candidates) = ([false; PADDED], Vec::with_capacity(160));
            position.for_each_candidate(|cell| {
                is_move[usize::from(padded(cell))] = position.is_legal(cell)
            });
            position.for_each_with(Threat::Two.bit(), Threat::Two.bit(), |cell| {
                let (at, readings) = (padded(cell), position.readings(cell));
                let rows = std::array::from_fn(|line| {
                    let pattern = pattern_in(readings[line / 4], line % 4);
                    pattern_row((line / 4) ^ swap, line % 4, pattern) as u16
                });
                candidates.push(Candidate { at, rows, is_move: is_move[usize::from(at)] });
            });
            let best =
                Some(padded(best)).filter(|&at| score > -DECIDED && is_move[usize::from(at)]);
            let head = head_row(position.rule, position.mover ^ swap);
            samples.push(Sample { candidates, head, value, best });
        }
        position.place(played);
    }
    (0..position.placed.len()).for_each(|_| position.take_back());
}
