//! The menus of a match.

use crate::api::{
    Ability, AccountCommand, AdviceCommand, ClientView, Command, MatchView, PlayAction, Setting,
    TableCommand,
};
use crate::frontend::tui::effect::{Dialog, Effect, Page, Purpose};
use crate::frontend::tui::screens::friends;
use crate::game::inarow::formats::RecordFormat;
use crate::text::{Text, text};

pub(super) fn for_match(game: &MatchView, client: &ClientView<'_>) -> Effect {
    let (is_playing, allowed) = (game.is_playing(), &game.allowed);
    let give_up = if game.has_sides() { text!(resign) } else { text!(give_up) };
    let resign = Effect::run(PlayAction::Resign).confirmed(text!(confirm_resign, give_up));
    let rings = client.me.settings.rings_bell();
    let bell = if rings { text!(bell_off) } else { text!(bell_on) };
    let unranked = if is_playing { text!(makes_unranked) } else { Text::EMPTY };
    let set_up = Effect::SetUp { game: game.game, purpose: Purpose::Own };
    let entries = [
        (!client.unread.is_empty(), text!(messages), Text::EMPTY, Effect::Show(Page::Friends)),
        (game.can(Ability::Draw), text!(offer_draw), Text::EMPTY, Effect::run(PlayAction::Draw)),
        (
            game.can(Ability::Takeback),
            text!(ask_takeback),
            Text::EMPTY,
            Effect::run(PlayAction::Undo),
        ),
        (
            is_playing && !game.is_against_people() && game.problem.is_none(),
            text!(new_game),
            if game.can(Ability::Restart) {
                text!(replaces_this_game)
            } else {
                text!(daily_stays_saved)
            },
            Effect::Run(Command::Rematch),
        ),
        (!game.is_awaited() && game.seat.is_some(), text!(other_options), Text::EMPTY, set_up),
        (
            game.is_over() || (is_playing && allowed.assistance),
            text!(watch_a_solver),
            unranked,
            solvers(game, client),
        ),
        (
            game.for_analysis().is_ok(),
            text!(export_record),
            Text::fixed("SGF"),
            Effect::Run(Command::Export(None, RecordFormat::Sgf)),
        ),
        (game.can(Ability::Abort), text!(abort), text!(no_result), Effect::run(PlayAction::Abort)),
        (is_playing, give_up, Text::EMPTY, resign),
        (
            !game.is_over() && client.table_of_game().is_some_and(|table| table.is_host),
            text!(stop_the_game),
            text!(no_result),
            Effect::run(TableCommand::Stop).confirmed(text!(confirm_stop)),
        ),
        (true, bell, Text::EMPTY, Effect::run(AccountCommand::Set(Setting::Bell(!rings)))),
        (true, text!(settings), Text::EMPTY, Effect::Show(Page::Settings)),
    ];
    let offered = entries.into_iter().filter(|&(is_offered, ..)| is_offered);
    // Whoever spoke last is the likeliest to be meant.
    let speaker = client.chat().iter().rev().find(|line| line.from != client.me.id);
    let report = speaker.map(|line| {
        (text!(report_title, name = line.name), Text::EMPTY, friends::report(&line.name))
    });
    let entries = offered.map(|(_, name, remark, effect)| (name, remark, effect)).chain(report);
    Effect::Dialog(Dialog::Menu { title: text!(menu), entries: entries.collect() })
}

pub(super) fn solvers(game: &MatchView, client: &ClientView<'_>) -> Effect {
    let entry = |(name, summary): (String, Text)| {
        (
            game.game.info().solver_name(&name),
            summary,
            Effect::run(AdviceCommand::Solve(Some(name))),
        )
    };
    let solvers = game.game.solvers(client.solvers).into_iter();
    let entries = solvers.filter(|(name, _)| game.game.is_featured(name)).map(entry).collect();
    Effect::Dialog(Dialog::Menu { title: text!(watch_a_solver), entries })
}
