//! The program that fits the weights with which guesses are scored. `docs/engines.md` has the command.

mod fit;
mod selfplay;

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Parser;
use rand::RngExt;

use super::solvers::guess::Network;
use crate::game::random;
use selfplay::{Choice, Networks};

/// Of the choices, one in this many is kept back to measure the gain.
const HELD_OUT: usize = 20;
/// The early rounds, whose targets rest on a poor value, are forgotten.
const EARLY_ROUNDS: usize = 6;

/// Fits the weights with which minesweeper's guesses are scored
#[derive(Parser)]
struct Arguments {
    /// Where to write them, after each round
    weights: PathBuf,

    /// The games of each round
    #[arg(required = true)]
    rounds: Vec<u64>,

    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
}

/// Plays and fits for as many rounds as the command line names.
pub fn train() -> io::Result<()> {
    let Arguments { weights, rounds, seed, threads } = Arguments::parse();
    let mut rng = random(seed);
    let mut networks =
        Networks { policy: Network::from_bytes(&[]), value: Network::from_bytes(&[]) };
    let (mut fitted, mut held_out): (Vec<Choice>, Vec<Choice>) = Default::default();
    for (round, games) in rounds.into_iter().enumerate() {
        if round <= EARLY_ROUNDS {
            (fitted, held_out) = Default::default();
        }
        let first = u64::from(rng.random::<u32>()) << 32;
        let choices: Vec<Vec<Choice>> = fit::on_threads(threads.get(), |thread| {
            let games = (thread as u64..games).step_by(threads.get());
            games.flat_map(|game| selfplay::play(&networks, first | game)).collect()
        });
        for mut choices in choices {
            fitted.extend(choices.split_off(choices.len() / HELD_OUT));
            held_out.extend(choices);
        }
        networks = fit::fit(&fitted, threads.get(), rng.random());
        let (gain, error) = fit::gain(&networks.policy, &held_out);
        eprintln!(
            "{} choices; a guess gains {:.3}% ± {:.3} on the safest",
            fitted.len(),
            100.0 * gain,
            100.0 * error
        );
        let numbers = networks.policy.rows.as_flattened().iter();
        std::fs::write(
            &weights,
            numbers.flat_map(|weight| weight.to_le_bytes()).collect::<Vec<_>>(),
        )?;
    }
    Ok(())
}
