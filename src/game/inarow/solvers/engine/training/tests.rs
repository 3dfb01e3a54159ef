//! The trainer's network against the engine's, and its gradient against its loss.

use super::file::ROWS;
use super::gradient::{Pass, ZEROS};
use super::sample::Sampler;
use super::*;
use crate::game::inarow::solvers::engine::kernel;
use crate::game::inarow::solvers::engine::network::{Network, SCORE_UNIT};
use crate::game::inarow::solvers::engine::position::Position;
use crate::game::inarow::solvers::engine::weights::{
    CELL_BIAS, HIDDEN, KERNEL, POLICY, Row, THRESHOLD, VALUE, WIDTH, decode,
};
use crate::game::vectors::Vectors;

/// A renju game, since its samples keep their colours.
fn first_sample() -> (record::Record, sample::Sample) {
    let record =
        (0..).map(|seed| selfplay::play(&WEIGHTS, 100, seed)).find(|game| game.is_renju).unwrap();
    let mut samples = Vec::new();
    Sampler::new().add(&record, 1.0, &mut random(0), &mut samples);
    (record, samples.swap_remove(0))
}

fn released_weights() -> Vec<Row<f32>> {
    decode(include_bytes!("../weights.bin"))
}

#[test]
fn the_engine_scores_a_position_as_the_trainer_does() {
    let (record, sample) = first_sample();
    let mut position = Position::new(&record::empty_board(true));
    record.opening.iter().for_each(|&cell| position.place(cell));
    let score =
        kernel::run(Vectors::Portable, &mut Network::new(&WEIGHTS, &position), &position, &mut []);
    let exact = Pass::new().forward(&released_weights(), &sample) * SCORE_UNIT;
    assert!((score as f32 - exact).abs() < 25.0, "{score} against {exact}");
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let ((_, sample), mut pass) = (first_sample(), Pass::new());
    let (mut rows, mut gradient) = (released_weights(), vec![ZEROS; ROWS]);
    let logit = pass.forward(&rows, &sample);
    let at_value = pass.measure(logit, &sample, &mut Loss::default());
    pass.backward(&rows, &sample, at_value, &mut gradient);
    let (pattern, head) = (usize::from(sample.candidates[0].rows[0]), sample.head);
    for row in [
        pattern,
        CELL_BIAS + 1,
        KERNEL,
        KERNEL + 2,
        THRESHOLD,
        head + HIDDEN,
        head + VALUE,
        head + POLICY + 3 * WIDTH,
    ] {
        let steepest =
            |a: &usize, b: &usize| gradient[row].0[*a].abs().total_cmp(&gradient[row].0[*b].abs());
        let lane = (0..WIDTH).max_by(steepest).unwrap();
        let mut loss_after = |change: f32| {
            rows[row].0[lane] += change;
            let (logit, mut loss) = (pass.forward(&rows, &sample), Loss::default());
            pass.measure(logit, &sample, &mut loss);
            rows[row].0[lane] -= change;
            loss.value + loss.policy * f64::from(gradient::POLICY_WEIGHT)
        };
        let (slope, expected) =
            ((loss_after(2e-4) - loss_after(-2e-4)) / 4e-4, f64::from(gradient[row].0[lane]));
        assert!(
            (slope - expected).abs() < 0.003 + 0.1 * expected.abs(),
            "row {row}: {slope} against {expected}"
        );
    }
}
