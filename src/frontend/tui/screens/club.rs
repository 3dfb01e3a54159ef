//! The rows that lead to tables and tournaments.

use super::rows::Row;
use crate::api::{
    ClientView, GatheringId, GatheringStage, ListedGathering, TableCommand, TournamentKind,
};
use crate::frontend::tui::effect::{Dialog, Effect, Purpose, join_command};
use crate::text::{Text, text};

fn effect(gathering: &ListedGathering, client: &ClientView<'_>) -> Effect {
    match client.table {
        _ if !gathering.is_table() => Effect::Tournament(gathering.id()),
        Some(own) if own.id == gathering.id() => Effect::Table,
        _ => Effect::run(TableCommand::Join(gathering.id())),
    }
}

/// For the lobby, where there is little room.
pub(super) fn short_row(gathering: &ListedGathering, client: &ClientView<'_>) -> Row {
    let remark =
        if gathering.is_table() { gathering.players() } else { gathering.standing(client.now) };
    Row::item([gathering.title(), remark], effect(gathering, client))
}

fn row(gathering: &ListedGathering, client: &ClientView<'_>) -> Row {
    Row::item(
        [gathering.title(), gathering.game(), gathering.players(), gathering.standing(client.now)],
        effect(gathering, client),
    )
}

pub(super) fn tables(
    tables: &[ListedGathering],
    enter_code: Effect,
    client: &ClientView<'_>,
) -> Vec<Row> {
    let open =
        |is_listed| Effect::run(TableCommand::Set { is_listed: Some(is_listed), request: None });
    let mut own = match client.table {
        Some(table) => vec![Row::item([table.title(), text!(you_are_at_it)], Effect::Table)],
        None => vec![
            Row::item([text!(open_private_table), text!(private_about)], open(false)),
            Row::item([text!(open_listed_table), text!(listed_about)], open(true)),
        ],
    };
    own.push(Row::item([text!(enter_a_code)], enter_code));
    let mut listed: Vec<Row> = tables.iter().map(|table| row(table, client)).collect();
    listed.extend(listed.is_empty().then(|| Row::Remark(text!(no_listed_tables))));
    [
        vec![Row::Remark(text!(about_tables)), Row::Gap],
        own,
        Row::section(text!(heading_tables), listed.into_iter()),
    ]
    .concat()
}

pub(super) fn tournaments(
    tournaments: &[ListedGathering],
    enter_code: Effect,
    client: &ClientView<'_>,
) -> Vec<Row> {
    let new = |kind, about| {
        Row::item([text!(new_tournament, kind), about], Effect::set_up(Purpose::Tournament(kind)))
    };
    let at = |stages: [GatheringStage; 2]| {
        tournaments
            .iter()
            .filter(|own| stages.contains(&own.summary.stage))
            .map(|own| row(own, client))
            .collect()
    };
    Row::sections([
        (text!(heading_open_tournaments), at([GatheringStage::Waiting, GatheringStage::Running])),
        (
            text!(heading_hold_one),
            vec![
                new(TournamentKind::Arena, text!(arena_about)),
                new(TournamentKind::League, text!(league_about)),
                Row::item([text!(enter_a_code)], enter_code),
            ],
        ),
        (
            text!(heading_past_tournaments),
            at([GatheringStage::Finished, GatheringStage::Cancelled]),
        ),
    ])
}

/// The link, where the hall has one, or else the command.
pub(super) fn how_to_join(code: GatheringId, client: &ClientView<'_>) -> Text {
    text!(
        friends_join_with,
        command = client.join_link(code).unwrap_or_else(|| join_command(code, client))
    )
}

pub(super) fn invitation(code: GatheringId, client: &ClientView<'_>) -> Effect {
    Effect::Dialog(Dialog::invitation(
        text!(invite_friends),
        text!(gathering_instructions),
        code,
        client,
    ))
}

/// Those that are offered, each with no remark.
pub(super) fn menu<const N: usize>(entries: [(bool, Text, Effect); N]) -> Effect {
    let offered = entries.into_iter().filter(|&(is_offered, ..)| is_offered);
    Effect::Dialog(Dialog::Menu {
        title: text!(menu),
        entries: offered.map(|(_, name, effect)| (name, Text::EMPTY, effect)).collect(),
    })
}
