//! One connection's stay in the hall: who it is, what it has open, and what it should hear of.

mod account;
mod admin;
mod advice;
mod identity;
mod lobby;
mod news;
mod offers;
mod playing;
mod rankings;

use std::sync::Arc;

pub(crate) use admin::Operator;
pub(crate) use advice::{Job, Recording};
pub(crate) use lobby::Lobby;
pub(crate) use news::{News, STORAGE_AWAY};
pub(crate) use rankings::{Entry, Profile, Ranking, Score};

use super::ConnectionInfo;
use super::codes::Code;
use super::inbox::Inbox;
use super::{ChatLine, Error, Hall, LimitKey, Player};
use crate::game::{Solvers, refuse};
use crate::hall::matches::LiveMatch;
use crate::matches::{Action, Actor, Listing, Match, MatchId, Time};

/// Word that a connection must end, to be waited for while the visit itself is in use.
pub(crate) struct Eviction(Arc<Inbox>);

impl Eviction {
    pub(crate) async fn reason(&self) -> Arc<str> {
        self.0.eviction().await
    }
}

/// The match that a connection has open.
struct Open {
    table: Arc<LiveMatch>,
    game: Arc<Match>,
    chat: Vec<ChatLine>,
    heard: u64,
    /// The revision on which the player made a move that may or may not have been stored.
    doubted: Option<u32>,
    /// What the time of a puzzle that has just been solved comes to.
    honours: Option<String>,
}

pub(crate) struct Client {
    arcade: Arc<Hall>,
    arrival: ConnectionInfo,
    inbox: Arc<Inbox>,
    me: Player,
    guest_code: Option<Code>,
    /// A guest is only written down once they have something to come back to.
    is_stored: bool,
    is_bot: bool,
    /// A single command comes and goes without showing as online.
    is_listed: bool,
    open: Option<Open>,
    /// The matches that wait for this player, or in which this player waits.
    offers: Vec<Arc<Match>>,
    /// The match asked for since the open one was opened. Its start interrupts even a game against people.
    joined: Option<MatchId>,
    unfinished: Option<Arc<Vec<Listing>>>,
    is_watching_lobby: bool,
    /// As the front end has last been told.
    is_storage_away: bool,
    heard_in_lobby: u64,
}

impl Client {
    pub(crate) fn me(&self) -> &Player {
        &self.me
    }

    pub(crate) fn guest_code(&self) -> Option<&str> {
        self.guest_code.as_ref().map(|code| code.text.as_str())
    }

    /// The code to come back with, once a guest has something to come back to.
    pub(crate) fn code_worth_keeping(&self) -> Option<&str> {
        self.guest_code().filter(|_| self.is_stored)
    }

    pub(crate) fn connect_command(&self) -> Option<&str> {
        self.arrival.connect_command.as_deref()
    }

    /// The message of the day, which may be empty.
    pub(crate) fn motd(&self) -> &str {
        &self.arcade.motd
    }

    pub(crate) fn is_storage_away(&self) -> bool {
        self.is_storage_away
    }

    pub(crate) fn eviction(&self) -> Eviction {
        Eviction(self.inbox.clone())
    }

    pub(crate) fn now(&self) -> Time {
        self.arcade.services.clock.now()
    }

    pub(crate) fn solvers(&self) -> &Solvers {
        &self.arcade.solvers
    }

    /// The open match.
    pub(crate) fn game(&self) -> Option<&Arc<Match>> {
        self.open.as_ref().map(|open| &open.game)
    }

    /// This player's seat in the open match.
    pub(crate) fn seat(&self) -> Option<usize> {
        self.game()?.seat_of(self.me.id)
    }

    pub(crate) fn offers(&self) -> &[Arc<Match>] {
        &self.offers
    }

    /// From here on this connection's play is a bot's.
    pub(crate) fn declare_bot(&mut self) {
        self.is_bot = true;
        self.show_activity();
    }

    fn actor(&self) -> Actor {
        Actor { player: Some(self.me.id), is_bot: self.is_bot }
    }

    fn opened(&self) -> Result<&Open, Error> {
        match &self.open {
            Some(open) => Ok(open),
            None => refuse!("No game is open. Start one with play, or go back to one with resume."),
        }
    }

    pub(crate) fn current(&self) -> Result<&Arc<Match>, Error> {
        Ok(&self.opened()?.game)
    }

    async fn act_on(&self, table: &Arc<LiveMatch>, action: &Action) -> Result<Arc<Match>, Error> {
        let actor = self.actor();
        self.arcade.matches.commit(table, &|game, now| game.decide(actor, action, now)).await
    }

    fn doers(&self) -> Vec<LimitKey> {
        self.arcade.rate_limits.keys(self.me.id, self.arrival.address)
    }

    fn show_activity(&self) {
        let activity = self.game().filter(|game| !game.is_over()).map(|game| match self.seat() {
            Some(_) => (game.game.info().name, game.id),
            None => ("watching", game.id),
        });
        let is_changed =
            self.arcade.presence.lock().connection(self.me.id, &self.inbox).is_some_and(
                |connection| {
                    let before = (connection.activity, connection.is_bot);
                    (connection.activity, connection.is_bot) = (activity, self.is_bot);
                    before != (activity, self.is_bot)
                },
            );
        if is_changed {
            self.arcade.players.announce(self.me.id);
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.depart();
    }
}
