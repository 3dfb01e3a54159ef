//! The program that makes the engine's weights and openings. `docs/engines.md` has the commands.

mod file;
mod fit;
mod gradient;
mod record;
mod sample;
mod selfplay;

#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use rand::RngExt;

use super::opening::{self, Balance};
use super::weights::{WEIGHTS, Weights};
use crate::game::{Search, random};
use gradient::Loss;

/// Of the games that are fitted to, one in this many is kept back to measure the loss.
const HELD_OUT: usize = 50;
/// An opening for a match scores within this of zero: from 41% to 59%.
const MATCH_MARGIN: i32 = 70;

/// Makes the gomoku engine's weights and openings
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    step: Step,

    #[arg(long, global = true, default_value_t = 0)]
    seed: u64,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Write random weights
    Init { weights: PathBuf },
    /// Play games with these weights, and print them
    Play {
        weights: PathBuf,
        #[arg(long)]
        games: u64,
        /// For each move
        #[arg(long)]
        nodes: u64,
    },
    /// Fit the weights to files of games, and write them back
    Fit {
        weights: PathBuf,
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// How many positions to learn from
        #[arg(long)]
        samples: usize,
        /// The learning rate at the start
        #[arg(long)]
        rate: f32,
    },
    /// Print even openings for 15x15, as offsets from the centre
    Openings {
        #[arg(long)]
        count: usize,
        /// For the longest search that each must pass
        #[arg(long)]
        nodes: u64,
        #[arg(long)]
        renju: bool,
    },
}

fn report(name: &str, loss: Loss) {
    eprintln!(
        "{name}: value {:.4}, policy {:.4}",
        loss.value / loss.samples,
        loss.policy / loss.moves
    );
}

/// Runs the step that the command line names.
pub fn train() -> io::Result<()> {
    let (Arguments { step, seed }, start) = (Arguments::parse(), Instant::now());
    let (rng, mut out) = (&mut random(seed), io::stdout().lock());
    match step {
        Step::Init { weights } => file::write(&weights, &fit::random_weights(rng))?,
        Step::Play { weights, games, nodes } => {
            let weights = Weights::new(&file::read(&weights)?);
            for _ in 0..games {
                let record = selfplay::play(&weights, nodes, rng.random());
                writeln!(out, "{}", serde_json::to_string(&record)?)?;
            }
        }
        Step::Fit { weights, games, samples, rate } => {
            let (mut rows, mut fitted, mut held_out) = (file::read(&weights)?, vec![], vec![]);
            for path in games {
                let mut records = record::read(BufReader::new(File::open(path)?))?;
                fitted.extend(records.split_off(records.len() / HELD_OUT));
                held_out.extend(records);
            }
            report("before, held out", fit::measure(&rows, &held_out, rng));
            report("fitted", fit::fit(&mut rows, &fitted, samples, rate, rng));
            report("held out", fit::measure(&rows, &held_out, rng));
            file::write(&weights, &rows)?;
        }
        Step::Openings { count, nodes, renju } => {
            let (board, centre) = (record::empty_board(renju), record::SIZE.centre());
            for _ in 0..count {
                let (stones, search) = (rng.random_range(3..=6), &mut Search::new());
                let moves = opening::even(
                    &board,
                    stones,
                    Balance { margin: MATCH_MARGIN, nodes, border: 0 },
                    &WEIGHTS,
                    search,
                    rng,
                );
                let offset = |place: usize, middle: usize| place as isize - middle as isize;
                let offsets: Vec<String> = (moves.iter())
                    .map(|pos| {
                        format!(
                            "{},{}",
                            offset(pos.col(), centre.col()),
                            offset(pos.row(), centre.row())
                        )
                    })
                    .collect();
                writeln!(out, "{}", offsets.join(", "))?;
            }
        }
    }
    eprintln!("{:.1} s", start.elapsed().as_secs_f64());
    Ok(())
}
