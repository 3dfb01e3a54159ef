//! The lobby's two lists: what waits for the player, and who else is here.

use std::collections::HashSet;

use super::find_players;
use crate::api::{
    ClientView, Daily, GameRequest, JoinTarget, Ladder, ListedGathering, ListedMatch, LobbyView,
    OfferCommand, OfferView, OpenCommand, game_name, moves_due, without_terminal,
};
use crate::frontend::tui::effect::{Effect, Page};
use crate::frontend::tui::screens::rows::Row;
use crate::frontend::tui::screens::{club, pages, training};
use crate::game::Kind;
use crate::text::{Separator, ToText, long_time, text};

const PEERS_LISTED: usize = 8;
const GAMES_LISTED: usize = 6;

pub(super) fn own(lobby: &LobbyView, dailies: &[Daily], client: &ClientView<'_>) -> Vec<Row> {
    let mut kinds = HashSet::new();
    let is_shown =
        |game: &&ListedMatch| !game.is_untouched() || kinds.insert(game.title().english());
    let is_todays = |game: &&ListedMatch| {
        dailies.iter().flat_map(|daily| &daily.attempt).any(|attempt| attempt.id() == game.id())
    };
    let unfinished = lobby.unfinished.iter().filter(|game| !is_todays(game)).filter(is_shown);
    let (awaited, saved): (Vec<_>, Vec<_>) = unfinished.partition(|game| game.stakes().is_some());
    let (due, awaited): (Vec<_>, Vec<_>) =
        awaited.into_iter().partition(|game| game.due().is_some());
    let due_row = |game: &ListedMatch| {
        let title = game.game().map(|game| &game.info().title).to_text();
        let left = game.due().map(|due| long_time(due.since(client.now)));
        Row::item([title, game.players(), left.to_text()], Effect::open(game.id()))
    };
    let offer = |offer: &OfferView| {
        let cancel =
            Effect::run(OfferCommand::Withdraw(offer.id)).confirmed(text!(confirm_withdraw));
        Row::item([offer.sentence()], cancel)
    };
    let offers = client.offers.iter().filter(|offer| offer.is_seated && offer.is_slow());
    let row = |game: &ListedMatch| {
        let players = game.stakes().map(|_| game.players()).to_text();
        let title = game
            .game()
            .filter(|game| game.info().kind == Kind::Duel)
            .map_or(game.title(), |game| game.info().title.clone());
        Row::item([title, players, game.standing()], Effect::open(game.id()))
    };
    let daily = |daily: &Daily| {
        let play = GameRequest::daily(daily.game).map(|request| OpenCommand::Play(request.into()));
        let streak = (daily.streak.days > 0).then(|| text!(streak_of, days = daily.streak.days));
        Row::item(
            [daily.game.info().title.clone(), daily.standing(), streak.to_text()],
            Effect::try_run(play),
        )
    };
    let unread = client.unread.last().map(|latest| {
        Row::item([latest.from.to_text(), text!(read_messages)], Effect::Show(Page::Friends))
    });
    Row::sections([
        (moves_due(&lobby.unfinished).to_text(), due.into_iter().map(due_row).collect()),
        (text!(heading_messages), Vec::from_iter(unread)),
        (
            text!(heading_your_games),
            awaited
                .into_iter()
                .map(row)
                .chain(lobby.own_gatherings.iter().map(|own| club::short_row(own, client)))
                .collect(),
        ),
        (text!(heading_dailies), dailies.iter().map(daily).collect()),
        (text!(heading_your_offers), offers.map(offer).collect()),
        (text!(heading_saved), saved.into_iter().map(row).collect()),
    ])
}

pub(super) fn people(lobby: &LobbyView, ladders: &[Ladder], client: &ClientView<'_>) -> Vec<Row> {
    let is_others = |listed: &&ListedMatch| {
        listed.game().is_some()
            && !listed.player_ids().any(|id| id == client.me.id || client.me.blocked.contains(&id))
    };
    let is_new = |listed: &&ListedGathering| {
        !client.me.blocked.contains(&listed.summary.host)
            && lobby.own_gatherings.iter().all(|own| own.id() != listed.id())
    };
    let name =
        |listed: &ListedMatch| listed.game().map(|game| game_name(game.info().name)).to_text();
    let seek = |seek: &ListedMatch| {
        let join = Effect::run(OfferCommand::Join(JoinTarget::Match(seek.id())));
        Row::item(
            [seek.players(), Separator::Comma.join([name(seek), seek.stakes().to_text()])],
            join,
        )
    };
    let live =
        |game: &ListedMatch| Row::item([game.players(), name(game)], Effect::open(game.id()));
    Row::sections([
        (
            text!(heading_seeks),
            lobby.seeks.iter().filter(is_others).take(GAMES_LISTED).map(seek).collect(),
        ),
        (
            text!(heading_gatherings),
            lobby
                .gatherings
                .iter()
                .filter(is_new)
                .take(GAMES_LISTED)
                .map(|own| club::short_row(own, client))
                .collect(),
        ),
        (
            text!(heading_online),
            client.connect_command.map(|_| online(lobby, ladders, client)).unwrap_or_default(),
        ),
        (
            text!(heading_live),
            lobby.live.iter().filter(is_others).take(GAMES_LISTED).map(live).collect(),
        ),
    ])
}

fn online(lobby: &LobbyView, ladders: &[Ladder], client: &ClientView<'_>) -> Vec<Row> {
    let mut rows: Vec<Row> = lobby.peers.iter().take(PEERS_LISTED).map(pages::peer_row).collect();
    match lobby.online.saturating_sub(rows.len() + 1) {
        0 if rows.is_empty() => rows.extend(
            [
                Row::Remark(text!(nobody_else_here)),
                Row::item([text!(play_the_computer)], training::ladder_menu(ladders)),
                pages::invitation_row(),
                Row::Gap,
                Row::Remark(text!(friend_gets_in)),
                Row::Remark(without_terminal(client.connect_command.unwrap_or_default()).into()),
            ]
            .into_iter()
            .chain(client.public_url.map(|url| Row::Remark(url.to_text()))),
        ),
        0 => rows.push(pages::invitation_row()),
        more => rows.push(Row::item([text!(and_more, more)], find_players())),
    }
    rows
}
