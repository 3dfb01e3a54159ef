//! The menus of a match.

use crate::api::{
    AccountCommand, AdviceCommand, ClientView, Command, MatchView, PlayAction, Setting,
};
use crate::frontend::tui::screen::{Dialog, Effect, Page};

pub(super) fn for_match(game: &MatchView, client: &ClientView<'_>) -> Effect {
    let (is_playing, allowed) = (game.is_playing(), &game.allowed);
    let give_up = if game.has_sides() { "Resign" } else { "Give up" };
    let resign =
        Effect::run(PlayAction::Resign).confirmed(format!("{give_up}? The game counts as lost."));
    let rings = client.me.settings.rings_bell();
    let bell = if rings { "Turn the bell off" } else { "Turn the bell on" };
    let unranked = if is_playing { "makes this game unranked" } else { "" };
    let set_up = Effect::SetUp { game: game.game, rival: None };
    let entries = [
        (is_playing && allowed.draw, "Offer a draw", "", Effect::run(PlayAction::Draw)),
        (is_playing && allowed.takeback, "Ask for a takeback", "", Effect::run(PlayAction::Undo)),
        (
            is_playing && !game.is_against_people(),
            "New game",
            if game.is_solo_practice() { "in place of this one" } else { "the daily stays saved" },
            Effect::Run(Command::Rematch),
        ),
        (!game.is_awaited() && game.seat.is_some(), "Other options", "", set_up),
        (
            game.is_over() || (is_playing && allowed.assistance),
            "Watch a solver",
            unranked,
            solvers(game, client),
        ),
        (is_playing && allowed.abort, "Abort", "no result", Effect::run(PlayAction::Abort)),
        (is_playing, give_up, "", resign),
        (true, bell, "", Effect::run(AccountCommand::Set(Setting::Bell(!rings)))),
        (true, "Settings", "", Effect::Show(Page::Settings)),
    ];
    let offered = entries.into_iter().filter(|&(is_offered, ..)| is_offered);
    let entries = offered.map(|(_, name, remark, effect)| (name.into(), remark.into(), effect));
    Effect::Dialog(Dialog::Menu { title: "Menu".into(), entries: entries.collect() })
}

pub(super) fn solvers(game: &MatchView, client: &ClientView<'_>) -> Effect {
    let entry = |(name, summary): (String, String)| {
        (name.clone(), summary, Effect::run(AdviceCommand::Solve(Some(name))))
    };
    let entries = game.game.solvers(client.solvers).into_iter().map(entry).collect();
    Effect::Dialog(Dialog::Menu { title: "Watch a solver".into(), entries })
}
