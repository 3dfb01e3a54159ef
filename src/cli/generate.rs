//! `gridhall generate`

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use rand::RngExt;

use crate::game::{self, GameOption, Kind, Search, random};
use crate::text::or_list;

/// Print new puzzles
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridhall generate sudoku hard --count 100
  gridhall generate mines expert --json
  gridhall generate maze 41x21 wilson --seed 7")]
pub(super) struct Generate {
    #[arg(help = or_list(game::puzzles().map(|game| game.info().name)).english())]
    game: String,

    /// The same options as in play
    #[arg(value_name = "OPTION")]
    options: Vec<String>,

    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Gives the same puzzles again, within one release
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// One JSON object a line
    #[arg(long)]
    json: bool,
}

impl Generate {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let game = game::find(&self.game)?;
        anyhow::ensure!(
            game.info().kind == Kind::Puzzle,
            "{} starts from an empty board, so there is nothing to generate",
            game.info().name
        );
        let options = self.options.join(" ").to_lowercase();
        let (seeds, options): (Vec<&str>, Vec<&str>) =
            options.split_whitespace().partition(|word| word.starts_with("seed="));
        let seed_option = seeds.last().map(|word| word["seed=".len()..].parse()).transpose();
        let first = self
            .seed
            .or(seed_option.map_err(|_| anyhow::anyhow!("seed= takes a whole number"))?)
            .unwrap_or_else(rand::random);
        // The first puzzle is the one that `play` gives for this seed.
        let seeds = std::iter::once(first).chain(random(first).random_iter());

        let options: Vec<_> = options.into_iter().map(GameOption::Word).collect();
        let mut out = BufWriter::new(io::stdout().lock());
        for (index, seed) in (0..self.count).zip(seeds) {
            let export = game.export(&options, &mut Search::new().with_seed(seed))?;
            match self.json {
                true => writeln!(out, "{}", export.json)?,
                false if index > 0 && export.text.contains('\n') => {
                    writeln!(out, "\n{}", export.text)?
                }
                false => writeln!(out, "{}", export.text)?,
            }
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}
