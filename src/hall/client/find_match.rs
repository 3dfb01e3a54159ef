//! Finding a match to open.

use std::sync::Arc;

use super::login::Login;
use crate::api::{Error, Peer};
use crate::game::refuse;
use crate::hall::matches::LiveMatch;
use crate::hall::rankings::daily_key;
use crate::matches::{Listed, MatchId, Outcome};
use crate::store::Shelf;
use crate::text::quoted;

pub(super) const UNFINISHED_SHOWN: u32 = 30;

pub(super) async fn latest(login: &Login) -> Result<Arc<LiveMatch>, Error> {
    match login.store().matches_of(login.me.id, Shelf::Open, 1).await?.first() {
        Some(latest) => login.hall.matches.get(latest.id()).await,
        None => refuse!(no_unfinished_game),
    }
}

/// A match in which other people are waiting for this player.
pub(super) async fn awaited(login: &Login) -> Result<Option<Arc<LiveMatch>>, Error> {
    if !login.is_stored {
        return Ok(None);
    }
    let unfinished = login.store().matches_of(login.me.id, Shelf::Open, UNFINISHED_SHOWN).await?;
    for row in unfinished.iter().filter(|row| row.is_against_people() && !row.is_slow()) {
        let Some(live) = login.hall.matches.get_if_readable(row.id()).await? else { continue };
        let game = live.state();
        if game.seat_of(login.me.id).is_some_and(|seat| game.outcome(seat) == Outcome::Playing) {
            return Ok(Some(live));
        }
    }
    Ok(None)
}

pub(super) async fn own(login: &Login, id: MatchId) -> Result<Arc<LiveMatch>, Error> {
    let live = login.hall.matches.get(id).await?;
    if live.state().seat_of(login.me.id).is_none() {
        refuse!(not_your_match, id);
    }
    Ok(live)
}

/// Any match but somebody else's attempt at a daily puzzle that this player has yet to finish.
pub(super) async fn visible(login: &Login, id: MatchId) -> Result<Arc<LiveMatch>, Error> {
    let (live, me) = (login.hall.matches.get(id).await?, login.me.id);
    let game = live.state();
    if let Some(day) = game.header.origin.day().filter(|_| game.seat_of(me).is_none()) {
        let is_hidden = match login.store().with_unique_key(&daily_key(game.game, day, me)).await? {
            Some(Listed::Known(attempt)) => attempt.ending.is_none(),
            Some(Listed::Newer { .. }) => true,
            None => day >= login.now().day(),
        };
        if is_hidden {
            refuse!(daily_hidden);
        }
    }
    Ok(live)
}

/// The match of the player with this name, or else the one with this id.
pub(super) async fn watched(login: &Login, name: &str) -> Result<Arc<LiveMatch>, Error> {
    match (login.hall.players.peer(name).await, MatchId::parse(name)) {
        (Some(Peer { in_match: Some(id), .. }), _) | (None, Some(id)) => visible(login, id).await,
        (Some(peer), _) => refuse!(not_in_game, name = peer.name),
        (None, None) => refuse!(nothing_to_watch, typed = quoted(name)),
    }
}
