//! The table of games. Each entry ties a game's rules to its options, generator, solvers and hints.

use super::{AnyGame, Info, Kind, Refusal, inarow, maze, mines, refuse, sudoku};
use crate::text::{or_list, quoted};

/// In the order of the lobby's menu.
pub(crate) static GAMES: &[&dyn AnyGame] =
    &[&inarow::TICTACTOE, &inarow::GOMOKU, &mines::Mines, &sudoku::Sudokus, &maze::Mazes];

pub(crate) fn find(name: &str) -> Result<&'static dyn AnyGame, Refusal> {
    let is_named = |info: &Info| {
        info.aliases.iter().chain([&info.name]).any(|own| own.eq_ignore_ascii_case(name))
    };
    match GAMES.iter().find(|game| is_named(game.info())) {
        Some(&game) => Ok(game),
        None => refuse!("There is no game called {}. Choose {}.", quoted(name), names()),
    }
}

pub(crate) fn names() -> String {
    or_list(GAMES.iter().map(|game| game.info().name))
}

pub(crate) fn puzzles() -> impl Iterator<Item = &'static dyn AnyGame> {
    GAMES.iter().copied().filter(|game| game.info().kind == Kind::Puzzle)
}
