//! Fitting the weights to games, with Adam.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::file::ROWS;
use super::gradient::{Loss, Pass, ZEROS};
use super::record::Record;
use super::sample::Sampler;
use crate::game::Random;
use crate::game::inarow::solvers::engine::weights::{
    CELL_BIAS, FIRST_HEAD, HEAD_ROWS, KERNEL, POLICY, Row, THRESHOLD, WIDTH,
};

const BATCH: usize = 512;
/// Samples are shuffled in lots of this many, from games of which this part is taken.
const LOT: usize = 16 * BATCH;
const SAMPLE_CHANCE: f64 = 0.35;
const WARM_UP_STEPS: f32 = 100.0;
const DECAY: f32 = 0.01;
/// Eight patterns and a bias must sum within 16 bits.
const PATTERN_LIMIT: f32 = 7.0;
/// For each of the kernel's rows, so that its sums fit in 16 bits too.
const KERNEL_LIMITS: [f32; 3] = [1.0, 0.375, 0.375];
/// What the file can hold.
const HEAD_LIMIT: f32 = 15.0;

pub(super) fn random_weights(rng: &mut Random) -> Vec<Row<f32>> {
    let range = |row: usize| match row {
        ..CELL_BIAS => -0.03..0.03,
        CELL_BIAS..KERNEL => 0.0..0.1,
        KERNEL..THRESHOLD => -0.2..0.3,
        THRESHOLD => 0.0..0.05,
        _ if (row - FIRST_HEAD) % HEAD_ROWS < POLICY => -0.15..0.15,
        _ => -0.03..0.03,
    };
    let mut rows: Vec<_> =
        (0..ROWS).map(|row| Row(std::array::from_fn(|_| rng.random_range(range(row))))).collect();
    // Heads that start alike ask the same of the features.
    for row in FIRST_HEAD + 2 * HEAD_ROWS..ROWS {
        rows[row] = rows[row - 2 * HEAD_ROWS];
    }
    rows
}

fn limits(row: usize) -> (f32, f32) {
    let limit = match row {
        ..KERNEL => PATTERN_LIMIT,
        KERNEL..THRESHOLD => KERNEL_LIMITS[row - KERNEL],
        THRESHOLD => return (0.0, PATTERN_LIMIT),
        _ => HEAD_LIMIT,
    };
    (-limit, limit)
}

/// Takes about so many samples at random, at a learning rate that falls from `rate` to nothing.
pub(super) fn fit(
    weights: &mut [Row<f32>],
    records: &[Record],
    samples: usize,
    rate: f32,
    rng: &mut Random,
) -> Loss {
    let (mut gradient, mut means, mut squares) =
        (vec![ZEROS; ROWS], vec![ZEROS; ROWS], vec![ZEROS; ROWS]);
    let (lots, mut step) = (samples.div_ceil(LOT), 0);
    let (mut pass, mut loss, mut lot) = (Pass::new(), Loss::default(), Vec::new());
    let mut sampler = Sampler::new();
    for number in 0..lots {
        lot.clear();
        while let Some(record) = records.choose(rng).filter(|_| lot.len() < LOT) {
            sampler.add(record, SAMPLE_CHANCE, rng, &mut lot);
        }
        lot.shuffle(rng);
        if number == lots * 9 / 10 {
            loss = Loss::default();
        }
        for batch in lot.chunks_exact(BATCH) {
            for sample in batch {
                let logit = pass.forward(weights, sample);
                let at_value = pass.measure(logit, sample, &mut loss);
                pass.backward(weights, sample, at_value, &mut gradient);
            }
            step += 1;
            let left = 1.0 - step as f32 / (lots * LOT / BATCH) as f32;
            let rate = rate * left.max(0.0) * (step as f32 / WARM_UP_STEPS).min(1.0);
            let correction = 1.0 / (1.0 - 0.998_f32.powi(step));
            for row in 0..ROWS {
                let ((low, high), slopes) =
                    (limits(row), std::mem::replace(&mut gradient[row], ZEROS));
                let (weights, means, squares) =
                    (&mut weights[row].0, &mut means[row].0, &mut squares[row].0);
                for lane in 0..WIDTH {
                    // The small terms keep the averages from becoming denormal, which is slow.
                    means[lane] = 0.9 * means[lane] + 0.1 * slopes.0[lane] + 1e-20;
                    squares[lane] =
                        0.998 * squares[lane] + 0.002 * slopes.0[lane] * slopes.0[lane] + 1e-20;
                    let change = means[lane] / ((squares[lane] * correction).sqrt() + 1e-3)
                        + DECAY * weights[lane];
                    weights[lane] = (weights[lane] - rate * change).max(low).min(high);
                }
            }
        }
    }
    loss
}

/// The loss on every position of these games.
pub(super) fn measure(weights: &[Row<f32>], records: &[Record], rng: &mut Random) -> Loss {
    let (mut pass, mut loss, mut samples) = (Pass::new(), Loss::default(), Vec::new());
    let mut sampler = Sampler::new();
    for record in records {
        sampler.add(record, 1.0, rng, &mut samples);
        for sample in samples.drain(..) {
            let logit = pass.forward(weights, &sample);
            pass.measure(logit, &sample, &mut loss);
        }
    }
    loss
}
