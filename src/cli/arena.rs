//! `gridhall arena`

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, ensure};
use serde::Serialize;

use crate::game::mines::Field;
use crate::game::{self, AnyBoard, Kind, Solvers};
use crate::matches::GameRequest;
use crate::trials::{Tally, Trials};

/// Play solvers against each other, or against random boards
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridhall arena mines expert --games 1000 --first-click zero
  gridhall arena gomoku balanced --games 20 --solver level=5 --solver medium
  gridhall arena sudoku expert --games 200 --json

In a duel each solver plays the next; by default, all but numbered levels. Minesweeper is played on classic
boards, by default by the strongest solver only. A draw counts as half a point.")]
pub(super) struct Arena {
    #[arg(help = game::names().english())]
    game: String,

    /// The same options as in play
    #[arg(value_name = "OPTION")]
    options: Vec<String>,

    /// How many for each solver, or each pair
    #[arg(long, value_name = "N")]
    games: NonZeroU64,

    /// A solver to enter; give it once for each
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,

    /// Plays the same games again, within one release
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Leaves out the seed's first N games, so that a long run can be played in parts
    #[arg(long, value_name = "N", default_value_t = 0, requires = "seed")]
    skip: u64,

    /// Mines: what the first click is sure of
    #[arg(long, value_name = "RULE", default_value = "safe")]
    first_click: FirstClick,

    /// Duels: the most that a solver may search for one move
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    nodes: u64,

    /// How many games at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// One JSON object for each row
    #[arg(long)]
    json: bool,
}

/// What minesweeper's first click is sure of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum FirstClick {
    /// It is no mine. The solver opens a corner
    Safe,
    /// It opens an area. The solver opens row 3, column 3, or 4, 4 on wide boards
    Zero,
}

impl FirstClick {
    fn apply(self, board: Arc<dyn AnyBoard>) -> Arc<dyn AnyBoard> {
        match board.rules::<Field>() {
            Some(field) => Arc::new(field.after_first_click(self == Self::Zero)),
            None => board,
        }
    }
}

impl Arena {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (solvers, game) = (Solvers::standard(), game::find(&self.game)?);
        let defaults = game.trial_defaults();
        let request = GameRequest::parse(
            &format!("{} {} {}", self.game, defaults.options, self.options.join(" ")),
            &solvers,
        )?;
        request.check_for_one()?;
        ensure!(
            request.level.is_none() && request.seat.is_none() && !request.is_daily,
            "name the players with --solver; they take turns to move first"
        );
        let check = |name: &String| game.check_solver(&request.variant, name, &solvers);
        let mut names: Vec<String> = self.solvers.iter().map(|name| name.to_lowercase()).collect();
        names.iter().try_for_each(check)?;
        if names.is_empty() {
            let all = game.solvers(&solvers).into_iter().map(|(name, _)| name);
            let most = if defaults.default_solver_only { 1 } else { usize::MAX };
            names.extend(
                all.filter(|name| game.is_featured(name) && check(name).is_ok()).take(most),
            );
        }
        let is_duel = game.info().kind == Kind::Duel;
        ensure!(!is_duel || names.len() > 1, "a duel needs --solver twice");

        let trials = Trials {
            game,
            variant: &request.variant,
            solvers: &solvers,
            games: self.skip
                ..self.skip.checked_add(self.games.get()).context("that is too many games")?,
            seed: self.seed.or(request.seed).unwrap_or_else(rand::random),
            threads: super::threads(self.threads),
            nodes: self.nodes,
        };
        let mut out = io::stdout().lock();
        if !self.json {
            writeln!(out, "{}, {}, seed {}", game.info().name, request.variant.label, trials.seed)?;
            writeln!(
                out,
                "{:19}{:>7}{:>7}{:>6}{:>8}{:>17}{:>10}{}",
                "solver",
                "games",
                "wins",
                "draws",
                "score",
                "95% interval",
                "ms/game",
                if is_duel { "   Elo" } else { "" }
            )?;
        }
        for row in names.windows(1 + usize::from(is_duel)) {
            let tally = match row {
                [solver, opponent] => trials.duels(solver, opponent)?,
                _ => trials.puzzles(&row[0], |board| self.first_click.apply(board))?,
            };
            let line = if self.json { json_row(row, tally)? } else { text_row(row, tally) };
            writeln!(out, "{line}")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Serialize)]
struct JsonRow<'a> {
    solver: &'a str,
    games: u64,
    wins: u64,
    ms_per_game: f64,
    interval: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    elo: Option<i32>,
}

fn json_row(names: &[String], tally: Tally) -> serde_json::Result<String> {
    serde_json::to_string(&JsonRow {
        solver: &names[0],
        games: tally.games,
        wins: tally.wins,
        ms_per_game: tally.ms_per_game(),
        interval: tally.interval(),
        opponent: names.get(1),
        draws: names.get(1).map(|_| tally.draws),
        elo: names.get(1).and(tally.elo()),
    })
}

fn text_row(names: &[String], tally: Tally) -> String {
    let (Tally { games, wins, draws, .. }, [low, high]) =
        (tally, tally.interval().map(|end| end * 100.0));
    let interval = format!("{low:.1}% to {high:.1}%");
    let elo = names.get(1).and(tally.elo()).map_or(String::new(), |elo| format!("{elo:+6}"));
    format!(
        "{:19}{games:7}{wins:7}{draws:6}{:7.1}%{interval:>17}{:10.3}{elo}",
        names.join(" v "),
        tally.score() * 100.0,
        tally.ms_per_game()
    )
}
