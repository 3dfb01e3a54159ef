//! A match in memory, with everyone who is looking at it. No task owns it: it lasts while it is held.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio_util::sync::DropGuard;

use super::inbox::{Chat, Inbox};
use super::pulse::PERIOD;
use super::{Error, Hall, LimitKey, LimitedAction, names};
use crate::game::refuse;
use crate::matches::{Listing, Match, MatchId, Phase, PlayerId};
use crate::store::StoreError;

pub(super) struct LiveMatch {
    id: MatchId,
    arcade: Weak<Hall>,
    state: Mutex<Arc<Match>>,
    /// Held from deciding to publishing, so that this server's own writers do not conflict.
    pub(super) writer: tokio::sync::Mutex<()>,
    pub(super) viewers: Mutex<Vec<(PlayerId, Arc<Inbox>)>>,
    pub(super) chat: Mutex<Chat>,
    /// The revision that the computer is thinking about. Dropping the guard stops it.
    pub(super) thinking: Mutex<Option<(u32, DropGuard)>>,
}

impl LiveMatch {
    pub(super) fn state(&self) -> Arc<Match> {
        self.state.lock().clone()
    }

    pub(super) fn is_viewed_by(&self, player: PlayerId) -> bool {
        self.viewers.lock().iter().any(|(viewer, _)| *viewer == player)
    }
}

impl Drop for LiveMatch {
    fn drop(&mut self) {
        if let Some(arcade) = self.arcade.upgrade() {
            let mut tables = arcade.tables.lock();
            if tables.get(&self.id).is_some_and(|table| table.strong_count() == 0) {
                tables.remove(&self.id);
            }
        }
    }
}

/// Those who should hear of a change wherever they are: any to an offer, and the end of a game.
pub(super) fn concerned(before: &Match, next: &Match) -> Vec<PlayerId> {
    if before.has_started() && before.is_over() == next.is_over() {
        return Vec::new();
    }
    let mut people = [before.people(), next.people()].concat();
    people.sort();
    people.dedup();
    people
}

impl Hall {
    pub(super) fn cached(&self, id: MatchId) -> Option<Arc<LiveMatch>> {
        self.tables.lock().get(&id).and_then(Weak::upgrade)
    }

    /// The table for `game`, which is only used if the match has none yet.
    pub(super) fn lay_table(self: &Arc<Self>, game: Match) -> Arc<LiveMatch> {
        let mut tables = self.tables.lock();
        tables.get(&game.id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let table = Arc::new(LiveMatch {
                id: game.id,
                arcade: Arc::downgrade(self),
                state: Mutex::new(Arc::new(game)),
                writer: tokio::sync::Mutex::default(),
                viewers: Mutex::default(),
                chat: Mutex::default(),
                thinking: Mutex::default(),
            });
            tables.insert(table.id, Arc::downgrade(&table));
            table
        })
    }

    /// A match before its first event.
    async fn unplayed(&self, id: MatchId) -> Result<Match, Error> {
        match self.store.opening(id).await? {
            Some((created, opening)) => Ok(Match::open(id, &opening, created)?),
            None if self.store.listing(id).await?.is_none() => refuse!("There is no match {id}."),
            None => refuse!("The moves of match {id} are no longer kept, only its result."),
        }
    }

    /// A match, with all that is stored of it.
    pub(super) async fn table(self: &Arc<Self>, id: MatchId) -> Result<Arc<LiveMatch>, Error> {
        let table = match self.cached(id) {
            Some(table) => table,
            None => self.lay_table(self.unplayed(id).await?),
        };
        let writing = table.writer.lock().await;
        self.catch_up(&table).await?;
        drop(writing);
        Ok(table)
    }

    /// Reads what others have appended, and says whether there was any. The writer lock must be held.
    pub(super) async fn catch_up(self: &Arc<Self>, table: &Arc<LiveMatch>) -> Result<bool, Error> {
        let before = table.state();
        // The last known event is read again, since a database that has failed over may have lost it.
        let mut events = self.store.events_after(table.id, before.seq.saturating_sub(1)).await?;
        let is_continued =
            before.seq == 0 || events.first().is_some_and(|&(at, _)| at == before.last_change());
        let mut next = if is_continued {
            events.drain(..before.seq.min(1) as usize);
            if events.is_empty() {
                return Ok(false);
            }
            Match::clone(&before)
        } else {
            let unplayed = self.unplayed(table.id).await?;
            tracing::error!(id = %table.id, "the database has lost events that it had stored");
            events = self.store.events_after(table.id, 0).await?;
            unplayed
        };
        for (at, event) in &events {
            if let Err(refusal) = next.apply(*at, event) {
                tracing::error!(id = %table.id, seq = next.seq, %refusal, "a stored match does not replay");
                refuse!("Match {} is damaged and cannot be opened.", table.id);
            }
            tokio::task::coop::consume_budget().await;
        }
        self.name_people(&mut next).await?;
        self.publish(table, next);
        Ok(true)
    }

    /// Shows a stored state to its viewers, and to every connection of its players if that is news.
    pub(super) fn publish(self: &Arc<Self>, table: &Arc<LiveMatch>, next: Match) -> Arc<Match> {
        let next = Arc::new(next);
        let before = std::mem::replace(&mut *table.state.lock(), next.clone());
        table.viewers.lock().iter().for_each(|(_, inbox)| inbox.post_match(&next));
        let offered = self.offers.lock().get(&next.id).cloned();
        let people = concerned(offered.as_ref().unwrap_or(&before), &next);
        let mut is_followed = false;
        for &player in &people {
            for connection in
                self.presence.lock().get(player).iter().flat_map(|online| &online.connections)
            {
                connection.inbox.post_match(&next);
                is_followed = true;
            }
        }
        if next.phase == Phase::Waiting && is_followed {
            self.offers.lock().insert(next.id, next.clone());
        } else if offered.is_some() {
            self.offers.lock().remove(&next.id);
        }
        if let Some(host) = next.host.filter(|_| offered.is_some() && next.has_started()) {
            self.forgive(LimitedAction::Offer, LimitKey::Player(host));
            self.refund(LimitedAction::Offer, self.doers_online(host));
        }
        // Loading a match moves no deadline, and is what the timekeeper itself does.
        if before.seq > 0
            && next.deadline().is_some_and(|deadline| deadline <= self.clock.now() + PERIOD)
        {
            self.deadline_moved.notify_one();
        }
        self.prompt_computer(table);
        next
    }

    pub(super) async fn name(&self, player: PlayerId) -> Result<Arc<str>, StoreError> {
        let online = self.presence.lock().name(player);
        match online {
            Some(name) => Ok(name),
            None => Ok(self
                .store
                .player(player)
                .await?
                .map_or(names::DELETED.into(), |row| row.name.into())),
        }
    }

    pub(super) async fn name_people(&self, game: &mut Match) -> Result<(), StoreError> {
        for player in game.people() {
            if !game.names.iter().any(|(named, _)| *named == player) {
                let name = self.name(player).await?;
                Arc::make_mut(&mut game.names).push((player, name));
            }
        }
        Ok(())
    }

    pub(super) async fn named(
        &self,
        mut listings: Vec<Listing>,
    ) -> Result<Vec<Listing>, StoreError> {
        for listing in &mut listings {
            for seat in listing.seats.clone() {
                let name = match seat {
                    Some(player) => self.name(player).await?,
                    None => listing.mode.computer_name(),
                };
                listing.names.push(name);
            }
        }
        Ok(listings)
    }
}
