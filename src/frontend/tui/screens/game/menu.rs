//! The menus of a match.

use crate::frontend::tui::screen::{Dialog, Effect, Page};
use crate::hall::Client;
use crate::matches::{Action, Match, PlayAction};

pub(super) fn for_match(game: &Match, client: &Client) -> Effect {
    let is_playing = super::is_playing(game, client.seat());
    let (is_alone, is_duel_with_person) =
        (game.terms().is_none(), game.terms().is_some() && game.is_duel());
    let give_up = if game.is_duel() { "Resign" } else { "Give up" };
    let bell = if client.me().settings.rings_bell() { "off" } else { "on" };
    let entries = [
        (
            is_playing && is_duel_with_person && game.is_under_way(),
            "Offer a draw",
            "",
            Effect::Act(Action::Play(PlayAction::Draw)),
        ),
        (
            is_playing && is_duel_with_person && !game.is_rated() && game.revision > 0,
            "Ask for a takeback",
            "",
            Effect::Act(Action::Play(PlayAction::Undo)),
        ),
        (is_playing && is_alone, "New game", "this one stays saved", Effect::Rematch),
        (
            !client.is_playing_people() && client.seat().is_some(),
            "Other options",
            "",
            Effect::SetUp { game: game.game, rival: None },
        ),
        (
            game.is_over() || (is_playing && is_alone),
            "Watch a solver",
            if is_playing { "makes this game unranked" } else { "" },
            solvers(game, client),
        ),
        (
            is_playing && game.can_abort(),
            "Abort",
            "no result",
            Effect::Act(Action::Play(PlayAction::Abort)),
        ),
        (
            is_playing,
            give_up,
            "",
            Effect::Act(Action::Play(PlayAction::Resign))
                .confirmed(format!("{give_up}? The game counts as lost.")),
        ),
        (true, &format!("Turn the bell {bell}"), "", Effect::Set { name: "bell", value: bell }),
        (true, "Settings", "", Effect::Show(Page::Settings)),
    ];
    let offered = entries.into_iter().filter(|&(is_offered, ..)| is_offered);
    Effect::Dialog(Dialog::Menu {
        title: "Menu".into(),
        entries: offered
            .map(|(_, name, remark, effect)| (name.into(), remark.into(), effect))
            .collect(),
    })
}

pub(super) fn solvers(game: &Match, client: &Client) -> Effect {
    let entries = game
        .game
        .solvers(client.solvers())
        .into_iter()
        .map(|(name, summary)| (name.clone(), summary, Effect::Solve(name)));
    Effect::Dialog(Dialog::Menu { title: "Watch a solver".into(), entries: entries.collect() })
}
