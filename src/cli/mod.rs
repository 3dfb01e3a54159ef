//! The command line: one file for each subcommand.

mod arena;
mod backup;
mod config_args;
pub(crate) mod engine;
mod generate;
mod import;
mod play;
mod serve;
mod signals;
mod solve;
mod solvers;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

/// A game server for the terminal, and the solvers behind its games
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
    Solve(solve::Solve),
    Generate(generate::Generate),
    /// List the solvers of each game
    #[command(
        after_help = "Examples:\n  gridhall solvers\n\nThe first of each game is its default."
    )]
    Solvers,
    Arena(arena::Arena),
    /// Play gomoku by the Gomocup protocol, for referees such as Piskvork and c-gomoku-cli
    #[command(after_help = "Examples:
  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\n' | gridhall engine
  cp gridhall pbrain-gridhall    # under such a name it needs no argument")]
    Engine,
    #[command(visible_alias = "export")]
    Backup(backup::Backup),
    Restore(backup::Restore),
    Import(import::Import),
    /// Print a script that completes gridhall's words in your shell
    #[command(after_help = "Examples:
  source <(gridhall completions bash)
  gridhall completions zsh > ~/.zfunc/_gridhall
  gridhall completions fish > ~/.config/fish/completions/gridhall.fish")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the `gridhall` program on this process's arguments.
pub fn main() -> ExitCode {
    let command = if engine::is_called_as_brain() { Command::Engine } else { arguments().command };
    let result = match command {
        Command::Engine => engine::run(),
        Command::Serve(serve) => serve.run(),
        Command::Play(play) => play.run(),
        Command::Generate(generate) => generate.run(),
        Command::Solve(solve) => solve.run(),
        Command::Solvers => solvers::run(),
        Command::Arena(arena) => arena.run(),
        Command::Backup(backup) => backup.run(),
        Command::Restore(restore) => restore.run(),
        Command::Import(import) => import.run(),
        Command::Completions { shell } => print_completions(shell),
    };
    result.unwrap_or_else(|error| {
        // A closed pipe, as from `head`, is not an error.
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

/// Parses the arguments. Usage errors leave out URLs, which may contain a password.
fn arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|mut error| {
        for kind in
            [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
        {
            if error.get(kind).is_some_and(|word| word.to_string().contains("://")) {
                error.remove(ContextKind::Suggested);
                error.insert(kind, ContextValue::String("a URL".into()));
            }
        }
        error.exit()
    })
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "gridhall", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// The requested number of threads, up to 1,024, or one for each core.
fn threads(asked: Option<NonZeroUsize>) -> usize {
    asked.or(std::thread::available_parallelism().ok()).map_or(1, usize::from).min(1024)
}

/// A line for each argument of each subcommand, and for each of its fixed values.
#[cfg(test)]
pub(crate) fn interface() -> String {
    let mut program = Arguments::command();
    program.build();
    let mut lines = String::new();
    for command in program.get_subcommands() {
        for argument in command.get_arguments() {
            let name = match argument.get_long() {
                Some(flag) => format!("--{flag}"),
                None => format!("argument {}", argument.get_index().unwrap()),
            };
            lines += &format!("{} {name}\n", command.get_name());
            for value in argument.get_possible_values() {
                lines += &format!("{} {name} {}\n", command.get_name(), value.get_name());
            }
        }
    }
    lines
}
