//! The table of games.

use super::{AnyGame, Game, Info, Kind, Refusal, Solvers, Theme, refuse};
use crate::text::{Language, Text, or_list, quoted};

/// An array of `f(game)` for every game, in the order of the lobby's menu.
///
/// `f` is generic, as in `fn f<G: Game>(game: &'static G)`, so it sees each game's own types.
macro_rules! each_game {
    ($f:path) => {
        [
            $f(&$crate::game::inarow::TICTACTOE),
            $f(&$crate::game::inarow::GOMOKU),
            $f(&$crate::game::mines::Mines),
            $f(&$crate::game::sudoku::Sudokus),
            $f(&$crate::game::maze::Mazes),
        ]
    };
}
pub(crate) use each_game;

pub(crate) static GAMES: &[&dyn AnyGame] = &each_game!(as_any_game);

const fn as_any_game<G: Game>(game: &'static G) -> &'static dyn AnyGame {
    game
}

impl Solvers {
    /// The solvers that come with gridhall.
    pub fn standard() -> Self {
        let mut solvers = Self::empty();
        GAMES.iter().for_each(|game| game.register_solvers(&mut solvers));
        solvers
    }
}

pub(crate) fn find(name: &str) -> Result<&'static dyn AnyGame, Refusal> {
    let is_named = |info: &Info| {
        info.aliases.iter().chain([&info.name]).any(|own| own.eq_ignore_ascii_case(name))
            || Language::ALL.iter().any(|&language| info.title.in_language(language) == name)
    };
    match GAMES.iter().find(|game| is_named(game.info())) {
        Some(&game) => Ok(game),
        None => refuse!(unknown_game, name = quoted(name), games = names()),
    }
}

pub(crate) fn names() -> Text {
    or_list(GAMES.iter().map(|game| game.info().name))
}

pub(crate) fn puzzles() -> impl Iterator<Item = &'static dyn AnyGame> {
    GAMES.iter().copied().filter(|game| game.info().kind == Kind::Puzzle)
}

/// Every theme with its game, in the order in which they are taught.
pub(crate) fn lessons() -> impl Iterator<Item = (&'static dyn AnyGame, &'static Theme)> + Clone {
    GAMES.iter().flat_map(|&game| game.themes().iter().map(move |theme| (game, theme)))
}

/// By its id or its title, of one game or of any.
pub(crate) fn find_theme(
    typed: &str,
    game: Option<&dyn AnyGame>,
) -> Result<(&'static dyn AnyGame, &'static Theme), Refusal> {
    let spelling =
        |words: &str| words.to_lowercase().replace("color", "colour").replace([' ', '-', '_'], "");
    let is_named = |theme: &Theme| {
        let titles = Language::ALL.map(|language| spelling(&theme.title.in_language(language)));
        titles.into_iter().chain([spelling(theme.id)]).any(|name| name == spelling(typed))
    };
    let known =
        lessons().filter(|(own, _)| game.is_none_or(|game| game.info().name == own.info().name));
    match known.clone().find(|(_, theme)| is_named(theme)) {
        Some(found) => Ok(found),
        None => {
            let (name, known) = (quoted(typed), or_list(known.map(|(_, theme)| theme.id)));
            if game.is_some() {
                refuse!(unknown_theme, name, known)
            } else {
                refuse!(unknown_lesson, name, known)
            }
        }
    }
}
