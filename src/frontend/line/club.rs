//! Tables and tournaments as plain text.

use super::columns::columns;
use crate::api::{ClientView, ListedGathering, StandingView, TableView, TournamentView};
use crate::text::{Separator, Text, ToText, text};

pub(super) fn how_to_invite(code: &str, client: &ClientView<'_>) -> Text {
    Separator::Line.join([
        Some(text!(how_to_invite, command = client.connect_command.unwrap_or_default(), code)),
        client.join_link(code).map(|link| text!(or_in_a_browser, link)),
    ])
}

pub(super) fn table(table: &TableView, client: &ClientView<'_>) -> Text {
    let rows = table
        .players
        .iter()
        .map(|player| [player.name.to_text(), player.score.to_text(), player.doing()]);
    let advice = match table.game {
        Some(_) => Text::EMPTY,
        None if table.online() < 2 => how_to_invite(&table.id.to_string(), client),
        None => table.is_host.then_some(text!(how_to_choose_game)).to_text(),
    };
    Separator::Line.join([
        text!(table_heading, title = table.title(), code = table.id),
        columns(client.language, rows, Text::EMPTY),
        table.situation(),
        advice,
    ])
}

pub(super) fn listed(gatherings: &[ListedGathering], empty: Text, client: &ClientView<'_>) -> Text {
    let row = |own: &ListedGathering| {
        [own.id().to_text(), own.title(), own.game(), own.players(), own.standing(client.now)]
    };
    columns(client.language, gatherings.iter().map(row), empty)
}

pub(super) fn tournament(view: &TournamentView, client: &ClientView<'_>) -> Text {
    let (id, language) = (view.id(), client.language);
    let row = |own: &StandingView| {
        [
            format!("{:2}.", own.place).into(),
            own.label(),
            own.points.to_text(),
            format!("({})", own.tie_break).into(),
            own.record(),
            own.remark(),
        ]
    };
    let off_page = view.you.iter().filter(|own| !view.standings.contains(own));
    let podium = view
        .podium()
        .iter()
        .map(|own| Separator::Space.join([text!(place, n = own.place), own.name.to_text()]));
    let fixtures = view
        .fixtures
        .iter()
        .map(|own| [own.round.map(|n| text!(round, n)).to_text(), own.text(), own.result()]);
    let more = (view.page < view.pages)
        .then(|| text!(for_more, command = format!("tournament show {id} page={}", view.page + 1)));
    Separator::Line.join([
        text!(table_heading, title = view.listed.title(), code = id),
        view.description(),
        view.status(client.now),
        Separator::Comma.join(podium),
        columns(language, view.standings.iter().chain(off_page).map(row), Text::EMPTY),
        more.to_text(),
        columns(language, fixtures, Text::EMPTY),
        view.can_join(client.now).then(|| text!(how_to_enter, id)).to_text(),
    ])
}
