//! The command line: one file for each subcommand.

mod generate;
mod play;
mod serve;
mod solvers;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A game server for the terminal: minesweeper, sudoku, mazes and tic-tac-toe up to gomoku.
#[derive(Parser)]
#[command(name = "gridhall", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Serve),
    Play(play::Play),
    Generate(generate::Generate),
    /// List the solvers of each game
    Solvers,
}

/// Runs the `gridhall` program on this process's arguments.
pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Serve(serve) => serve.run(),
        Command::Play(play) => play.run(),
        Command::Generate(generate) => generate.run(),
        Command::Solvers => solvers::run(),
    };
    result.unwrap_or_else(|error| {
        // Whoever closed the pipe has read all that they want.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        eprintln!("gridhall: {error:#}");
        ExitCode::from(2)
    })
}

/// Starts listening for the signals that ask a program to stop, and returns the wait for one.
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let (mut interrupt, mut terminate) =
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        })
    }
    #[cfg(not(unix))]
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
