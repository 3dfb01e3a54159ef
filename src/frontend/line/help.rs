//! The `help` command.

use super::grammar::Topic;
use crate::api::{ClientView, Error, HelpRow, Update};
use crate::game::{self, AnyGame, Kind};
use crate::text::{Separator, Text, sentences, text};

fn moves(game: &dyn AnyGame) -> impl Iterator<Item = HelpRow> {
    game.info()
        .moves
        .iter()
        .map(|&(usage, ref meaning)| HelpRow { usage, meaning: meaning.clone() })
}

/// `name` is a topic or a game.
pub(super) fn help(name: &str, client: &ClientView<'_>) -> Result<Update, Error> {
    let (message, commands) = match Topic::named(name) {
        Some(basics) if name.is_empty() => {
            let of_open_game = client.game.into_iter().flat_map(|open| moves(open.game));
            (
                sentences([&text!(games_are, games = game::names()), &basics.intro]),
                basics.help().chain(of_open_game).collect(),
            )
        }
        Some(topic) => (topic.intro.clone(), topic.help().collect()),
        None => {
            let game = game::find(name)?;
            let info = game.info();
            let shared = (info.kind == Kind::Puzzle).then_some(Text::fixed("seed=N, daily"));
            let options = text!(
                options_are,
                options = Separator::Comma.join([Some(info.options.clone()), shared])
            );
            (Separator::Line.join([&info.goal, &options]), moves(game).collect())
        }
    };
    Ok(Update::Help { message, commands })
}
