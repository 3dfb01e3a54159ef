//! `gridhall solve`

mod boards;
mod maze;
mod ordered;
mod positions;
mod sudoku;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::ValueHint;

use crate::game::inarow::Rule;
use crate::game::{self, Search, Solvers};
use crate::grid::{Pos, Size};

/// Solve the puzzles or the position in a file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridhall solve sudoku puzzles.txt
  gridhall generate sudoku expert --count 1000 | gridhall solve sudoku --solver logic
  gridhall solve maze level.map --from 2,2 --to 40,17 --json
  gridhall solve mines position.txt --mines 10
  gridhall solve mines board.mbf --json
  gridhall solve gomoku game.sgf --rule renju --seconds 0.5
  printf 'X..\\n.O.\\n..X' | gridhall solve tictactoe

The format is recognised by its content. The exit status is 2 if anything could not be read, and
0 otherwise: that a puzzle has no solution is an answer.")]
pub(super) struct Solve {
    /// sudoku, maze, mines, tictactoe or gomoku
    game: String,

    /// The file; - or nothing is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// One of those that `gridhall solvers` lists [default: the first]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,

    /// Threads for a file of many sudokus [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// One JSON object for each answer
    #[arg(long)]
    json: bool,

    /// Maze: where to start, counted from 1
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    from: Option<Pos>,

    /// Maze: where to end
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    to: Option<Pos>,

    /// Maze: the symbol of a wall, where the border does not show it; b or w in a picture
    #[arg(long, value_name = "SYMBOL")]
    wall: Option<char>,

    /// Mines: the symbol of a hidden cell, where it could be an open zero
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    hidden: Option<char>,

    /// Mines: how many a position has in all, flagged ones included. Without it, the file is a whole board
    #[arg(long, value_name = "N")]
    mines: Option<usize>,

    /// Mines: the first click on a whole board [default: the best opening]
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    start: Option<Pos>,

    /// Tic-tac-toe: how many in a row win [default: the shorter side, at most 5]
    #[arg(long, value_name = "N")]
    k: Option<usize>,

    /// Tic-tac-toe: the board of a list of moves [default: 15x15, or 3x3]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,

    /// Tic-tac-toe: a longer line does not win
    #[arg(long)]
    exact: bool,

    /// Gomoku: freestyle, exact or renju [default: freestyle]
    #[arg(long, value_name = "RULE", value_parser = rule, conflicts_with = "exact")]
    rule: Option<Rule>,

    /// Mines, tic-tac-toe and a sudoku variant: how long to think, such as 0.5
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds)]
    seconds: Duration,
}

fn cell(text: &str) -> Result<Pos, &'static str> {
    let index = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    text.split_once(',')
        .and_then(|(row, col)| Some(Pos::new(index(row)?, index(col)?)))
        .ok_or("give ROW,COL, counted from 1")
}

fn rule(text: &str) -> Result<Rule, &'static str> {
    Rule::named(&text.to_lowercase()).ok_or("give freestyle, exact or renju")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    let time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    time.ok_or("give a number of seconds, such as 10 or 0.5")
}

fn size(text: &str) -> Result<Size, &'static str> {
    Size::parse(text)
        .or_else(|| Size::parse(&format!("{text}x{text}")))
        .ok_or("give WxH, such as 19x19")
}

/// Where the puzzles come from.
struct Input {
    source: Box<dyn Read + Send>,
    /// In bytes, if it is a file.
    length: Option<u64>,
}

impl Solve {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (game, solvers) = (game::find(&self.game)?.info().name, Solvers::standard());
        let is_duel = matches!(game, "tictactoe" | "gomoku");
        ensure!(game == "maze" || self.from.or(self.to).is_none(), "--from and --to are for mazes");
        ensure!(game == "maze" || self.wall.is_none(), "--wall is for mazes");
        ensure!(game == "mines" || self.mines.is_none(), "--mines is for minesweeper");
        ensure!(game == "mines" || self.hidden.is_none(), "--hidden is for minesweeper");
        ensure!(game == "mines" || self.start.is_none(), "--start is for minesweeper");
        ensure!(is_duel || self.rule.is_none(), "--rule is for tic-tac-toe and gomoku");
        ensure!(is_duel || self.size.is_none(), "--size is for tic-tac-toe and gomoku");
        ensure!(
            is_duel || (self.k.is_none() && !self.exact),
            "--k and --exact are for tic-tac-toe and gomoku"
        );
        let name = self.solver.as_deref();
        match game {
            "sudoku" => return sudoku::run(&self, solvers.sudoku().select(name)?),
            "maze" => maze::run(&self, solvers.maze().select(name)?)?,
            "mines" => positions::mines(&self, solvers.mines().select(name)?)?,
            _ if is_duel => positions::inarow(
                &self,
                solvers.inarow().for_rule(name, self.rule())?,
                self.k.or((game == "gomoku").then_some(5)),
            )?,
            _ => bail!("there is no file format for {game}"),
        }
        Ok(ExitCode::SUCCESS)
    }

    fn input(&self) -> anyhow::Result<Input> {
        let Some(path) = self.file.as_ref().filter(|path| path.as_os_str() != "-") else {
            if io::stdin().is_terminal() {
                eprintln!("Type or paste the puzzle, then press Ctrl-D.");
            }
            return Ok(Input { source: Box::new(io::stdin()), length: None });
        };
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let length = file
            .metadata()
            .ok()
            .filter(|metadata| metadata.is_file())
            .map(|metadata| metadata.len());
        Ok(Input { source: Box::new(file), length })
    }

    fn rule(&self) -> Rule {
        self.rule.unwrap_or(if self.exact { Rule::Exact } else { Rule::Freestyle })
    }

    fn timed_search(&self) -> Search {
        Search::new().with_time(self.seconds)
    }
}
