//! Least squares by gradient descent, with Adam's step sizes.

use std::panic::resume_unwind;

use rand::RngExt;

use super::selfplay::{Choice, Networks, VALUE_SCALE, value};
use crate::game::mines::solvers::guess::{Candidate, HIDDEN, INPUTS, Network};
use crate::game::{Random, random};

/// The choices that one thread takes for a step.
const BATCH: usize = 256;
const EPOCHS: usize = 8;
const FEWEST_STEPS: usize = 600;
const RATE: f32 = 0.01;
/// How strongly the weights are drawn towards 0, against the whole of the data.
const DECAY: f32 = 10.0;

/// The results of `work` for each thread's number.
pub(super) fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let (work, threads) = (&work, 0..threads);
        let workers: Vec<_> = threads.map(|thread| scope.spawn(move || work(thread))).collect();
        workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .collect()
    })
}

/// Adds the gradient of a loss, given its slope in the network's output.
fn add_gradient(
    sum: &mut Network,
    network: &Network,
    own: &Candidate,
    hidden: &[f32; HIDDEN],
    slope: f32,
) {
    let back: [f32; HIDDEN] = std::array::from_fn(|unit| {
        let room = (1.0 - hidden[unit] * hidden[unit]).max(0.0);
        slope * network.rows[INPUTS + 1][unit] * room * room.sqrt()
    });
    for (row, input) in sum.rows.iter_mut().zip(own.features.iter().chain(&[1.0])) {
        row.iter_mut().zip(&back).for_each(|(weight, slope)| *weight += slope * input);
    }
    sum.rows[INPUTS + 1].iter_mut().zip(hidden).for_each(|(weight, unit)| *weight += slope * unit);
}

fn descend(
    choices: &[Choice],
    threads: usize,
    rng: &mut Random,
    gradient: impl Fn(&mut Network, &Network, &Choice) + Sync,
) -> Network {
    let zeros = Network::from_bytes(&[]);
    let (mut network, mut means, mut squares) = (zeros.clone(), zeros.clone(), zeros.clone());
    network.rows.as_flattened_mut().fill_with(|| rng.random_range(-0.1..0.1));
    let steps = FEWEST_STEPS.max(EPOCHS * choices.len() / (BATCH * threads));
    for step in (1..=steps).filter(|_| !choices.is_empty()) {
        let seed: u32 = rng.random();
        let parts = on_threads(threads, |thread| {
            let (mut sum, mut rng) = (zeros.clone(), random(u64::from(seed) << 32 | thread as u64));
            (0..BATCH).for_each(|_| {
                gradient(&mut sum, &network, &choices[rng.random_range(0..choices.len())])
            });
            sum
        });
        let mut sum = zeros.clone();
        for part in parts {
            let weights = sum.rows.as_flattened_mut().iter_mut().zip(part.rows.as_flattened());
            weights.for_each(|(sum, part)| *sum += part / threads as f32);
        }
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        let (mean_share, square_share) =
            (0.1_f32.max(1.0 / step as f32), 0.002_f32.max(1.0 / step as f32));
        let moments = means.rows.as_flattened_mut().iter_mut().zip(squares.rows.as_flattened_mut());
        let weights = network.rows.as_flattened_mut().iter_mut().zip(sum.rows.as_flattened());
        for ((weight, sum), (mean, square)) in weights.zip(moments) {
            let slope = sum / BATCH as f32 + DECAY * *weight / choices.len() as f32;
            *mean += mean_share * (slope - *mean);
            *square += square_share * (slope * slope - *square);
            *weight -= rate * *mean / (square.sqrt() + 1e-9);
        }
    }
    network
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<f32>() / count
}

fn fit_value(choices: &[Choice], threads: usize, rng: &mut Random) -> Network {
    descend(choices, threads, rng, |sum, network, Choice { valued, tried }| {
        let hidden = network.hidden(&valued.features);
        let error = value(valued.safety, network.output(&hidden)) - tried[0].1;
        add_gradient(sum, network, valued, &hidden, VALUE_SCALE / 4.0 * error);
    })
}

/// The policy is fitted to the differences within each choice, from which most of the luck cancels.
pub(super) fn fit(choices: &[Choice], threads: usize, seed: u64) -> Networks {
    let rng = &mut random(seed);
    let values = fit_value(choices, threads, rng);
    let policy = descend(choices, threads, rng, |sum, network, Choice { valued, tried }| {
        let if_safe = value(1.0, values.output(&values.hidden(&valued.features)));
        let hidden: Vec<_> = tried.iter().map(|(own, _)| network.hidden(&own.features)).collect();
        let outputs: Vec<f32> = hidden.iter().map(|hidden| network.output(hidden)).collect();
        let typical = mean(outputs.iter().copied());
        let error = |((own, wins), output): (&(Candidate, f32), &f32)| {
            own.safety * if_safe * (output - typical).exp() - wins
        };
        let errors: Vec<f32> = tried.iter().zip(&outputs).map(error).collect();
        let shared = mean(errors.iter().copied());
        for (((own, _), hidden), error) in tried.iter().zip(&hidden).zip(errors) {
            add_gradient(sum, network, own, hidden, error - shared);
        }
    });
    Networks { policy, value: values }
}

/// How much likelier a win is after the policy's guess than after the safest, and the standard error of that.
pub(super) fn gain(policy: &Network, choices: &[Choice]) -> (f32, f32) {
    let best = |choice: &Choice, score: &dyn Fn(&Candidate) -> f32| {
        let scored = choice.tried.iter().map(|(own, wins)| (score(own), own.pos, *wins));
        let best = scored.max_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        best.map_or(0.0, |(.., wins)| wins)
    };
    let gain = |choice| best(choice, &|own| policy.score(own)) - best(choice, &|own| own.safety);
    let gains: Vec<f32> = choices.iter().map(gain).collect();
    let typical = mean(gains.iter().copied());
    (typical, (mean(gains.iter().map(|gain| (gain - typical).powi(2))) / gains.len() as f32).sqrt())
}
