//! The `help` command.

use super::grammar::Topic;
use crate::api::{ClientView, Error, HelpRow, Update};
use crate::game::{self, AnyGame, Kind};

fn moves(game: &dyn AnyGame) -> impl Iterator<Item = HelpRow> {
    game.info().moves.iter().map(|&(usage, meaning)| HelpRow { usage, meaning })
}

/// `name` is a topic or a game.
pub(super) fn help(name: &str, client: &ClientView<'_>) -> Result<Update, Error> {
    let (message, commands) = match Topic::named(name) {
        Some(basics) if name.is_empty() => {
            let of_open_game = client.game.into_iter().flat_map(|open| moves(open.game));
            (
                format!("Games: {}. {}", game::names(), basics.intro),
                basics.help().chain(of_open_game).collect(),
            )
        }
        Some(topic) => (topic.intro.into(), topic.help().collect()),
        None => {
            let game = game::find(name)?;
            let info = game.info();
            let shared = if info.kind == Kind::Puzzle { ", seed=N, daily" } else { "" };
            (format!("{}\nOptions: {}{shared}", info.goal, info.options), moves(game).collect())
        }
    };
    Ok(Update::Help { message, commands })
}
