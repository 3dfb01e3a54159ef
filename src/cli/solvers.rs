//! `gridhall solvers`

use std::io::{self, Write};
use std::process::ExitCode;

use crate::game::{GAMES, Solvers};

pub(super) fn run() -> anyhow::Result<ExitCode> {
    let (solvers, mut out) = (Solvers::standard(), io::stdout().lock());
    // Games that share their solvers share a heading.
    for games in GAMES.chunk_by(|first, second| first.solvers(&solvers) == second.solvers(&solvers))
    {
        writeln!(
            out,
            "{}",
            games.iter().map(|game| game.info().name).collect::<Vec<_>>().join(", ")
        )?;
        for (name, summary) in games[0].solvers(&solvers) {
            let summary = summary.english();
            writeln!(out, "  {name:15}{summary}")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
