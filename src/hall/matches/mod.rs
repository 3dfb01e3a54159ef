//! The matches of a hall: loading them, changing them, and telling whoever is concerned.

mod commit;
mod computer;
mod live;
mod rows;
mod starting;
mod time_credit;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use tokio::sync::Notify;

pub(super) use commit::{NewMatch, started_with};
pub(super) use live::LiveMatch;
pub(super) use rows::{record_of, with_rating};

use super::cluster::{Changed, Cluster, StoredMove};
use super::compute::Compute;
use super::lobby::Lobby;
use super::players::Players;
use super::presence::SharedPresence;
use super::services::{POLL_PERIOD, Services};
use super::storage::StorageHealth;
use super::{LimitKey, LimitedAction};
use crate::api::Error;
use crate::game::{Solvers, refusal, refuse};
use crate::matches::{Event, GatheringId, Match, MatchId, Phase, PlayerId, Reason, Time};
use crate::store::{Stage, StoreError};
use rows::index;

const GAMES_PER_TALLY: u32 = 64;

pub(super) struct Matches {
    services: Arc<Services>,
    presence: SharedPresence,
    storage: Arc<StorageHealth>,
    lobby: Arc<Lobby>,
    cluster: Arc<Cluster>,
    players: Arc<Players>,
    compute: Arc<Compute>,
    solvers: Arc<Solvers>,
    is_draining: AtomicBool,
    starting: tokio::sync::Mutex<()>,
    pub(super) time_credit: time_credit::TimeCredit,
    pub(super) registry: Arc<live::Registry>,
    /// The offers that somebody on this node has been shown.
    pub(super) offers: Mutex<HashMap<MatchId, Arc<Match>>>,
    pub(super) deadline_moved: Notify,
    /// The gatherings that have had a game end through this node, and not yet scored it.
    pub(super) unscored: Mutex<HashSet<GatheringId>>,
    pub(super) game_ended: Notify,
}

/// Those who should hear of a change wherever they are: any to an offer or to the board of a slow
/// game, and the end of any game.
fn concerned(before: &Match, next: &Match) -> Vec<PlayerId> {
    let is_slow_move = next.is_slow() && before.revision != next.revision;
    if before.has_started() && before.is_over() == next.is_over() && !is_slow_move {
        return Vec::new();
    }
    let mut people = [before.people(), next.people()].concat();
    people.sort();
    people.dedup();
    people
}

/// A match that cannot be read is refused by itself, so that nothing else waits for it or fails with it.
fn unreadable(id: MatchId, error: StoreError) -> Error {
    match error {
        StoreError::Newer => refusal!(newer_match, id).into(),
        StoreError::Unreadable(cause) => {
            tracing::error!(%id, cause, "a stored match does not replay");
            refusal!(damaged_match, id).into()
        }
        error => error.into(),
    }
}

impl Matches {
    #[expect(clippy::too_many_arguments, reason = "each is a part that it is given")]
    pub(super) fn new(
        services: Arc<Services>,
        presence: SharedPresence,
        storage: Arc<StorageHealth>,
        lobby: Arc<Lobby>,
        cluster: Arc<Cluster>,
        players: Arc<Players>,
        compute: Arc<Compute>,
        solvers: Arc<Solvers>,
    ) -> Self {
        let time_credit = time_credit::TimeCredit {
            store: services.store.clone(),
            storage: storage.clone(),
            cluster: cluster.clone(),
        };
        Self {
            services,
            presence,
            storage,
            lobby,
            cluster,
            players,
            compute,
            solvers,
            time_credit,
            is_draining: AtomicBool::new(false),
            starting: tokio::sync::Mutex::default(),
            registry: Arc::default(),
            offers: Mutex::default(),
            deadline_moved: Notify::new(),
            unscored: Mutex::default(),
            game_ended: Notify::new(),
        }
    }

    /// From now on whoever leaves has been cut off, and loses no time by it.
    pub(super) fn drain(&self) {
        self.is_draining.store(true, Ordering::SeqCst);
    }

    /// A new spectator wakes only the players, or a crowd would cost the square of its size.
    pub(super) fn wake_audiences(&self) {
        let changed = self.presence.lock().take_changed_audiences();
        for (id, has_cursor_moved) in changed {
            if let Some(live) = self.registry.get(id) {
                let game = live.state();
                live.wake_viewers(|viewer| has_cursor_moved || game.seat_of(viewer).is_some());
            }
        }
    }

    /// A match before its first event.
    async fn unplayed(&self, id: MatchId) -> Result<Match, Error> {
        match self.services.store.match_start(id).await.map_err(|error| unreadable(id, error))? {
            Some((created, start)) => {
                Match::open(id, &start, created).map_err(|_| unreadable(id, StoreError::Newer))
            }
            None if self.services.store.listing(id).await?.is_none() => {
                refuse!(unknown_match, id)
            }
            None => refuse!(moves_not_kept, id),
        }
    }

    /// A match, with all that is stored of it.
    pub(super) async fn get(self: &Arc<Self>, id: MatchId) -> Result<Arc<LiveMatch>, Error> {
        let live = match self.registry.get(id) {
            Some(live) => live,
            None => self.registry.get_or_insert(self.unplayed(id).await?),
        };
        let writing = live.writer.lock().await;
        self.catch_up(&live).await?;
        drop(writing);
        Ok(live)
    }

    /// For going through a list: `None` if the match cannot be opened, and trying again would not help.
    pub(super) async fn get_if_readable(
        self: &Arc<Self>,
        id: MatchId,
    ) -> Result<Option<Arc<LiveMatch>>, Error> {
        match self.get(id).await {
            Err(Error::Refused(_)) => Ok(None),
            got => got.map(Some),
        }
    }

    /// Reads what others have appended, and says whether there was any. The writer lock must be held.
    async fn catch_up(self: &Arc<Self>, live: &Arc<LiveMatch>) -> Result<bool, Error> {
        let before = live.state();
        let id = before.id;
        // The last known event is read again, since a database that has failed over may have lost it.
        let mut events = self
            .services
            .store
            .events_after(id, before.seq.saturating_sub(1))
            .await
            .map_err(|error| unreadable(id, error))?;
        let is_continued =
            before.seq == 0 || events.first().is_some_and(|&(at, _)| at == before.last_change());
        let mut next = if is_continued {
            events.drain(..before.seq.min(1) as usize);
            if events.is_empty() {
                return Ok(false);
            }
            Match::clone(&before)
        } else {
            let mut unplayed = match self.unplayed(id).await {
                Err(Error::Refused(_)) if !before.is_over() => {
                    refuse!(match_lost)
                }
                unplayed => unplayed?,
            };
            unplayed.rollbacks = before.rollbacks + 1;
            tracing::error!(%id, "the database has lost events that it had stored");
            events = self
                .services
                .store
                .events_after(id, 0)
                .await
                .map_err(|error| unreadable(id, error))?;
            unplayed
        };
        self.replay(&mut next, &events).await?;
        self.publish(live, next);
        Ok(true)
    }

    async fn replay(&self, game: &mut Match, events: &[(Time, Event)]) -> Result<(), Error> {
        for (at, event) in events {
            if let Err(refusal) = game.apply(*at, event) {
                let cause = format!("event {}: {refusal}", game.seq);
                return Err(unreadable(game.id, StoreError::Unreadable(cause)));
            }
            tokio::task::coop::consume_budget().await;
        }
        Ok(self.players.add_names(game).await?)
    }

    /// A match as it is stored. Unlike [`Self::get`], this tells its players nothing.
    pub(super) async fn read(&self, id: MatchId) -> Result<Match, Error> {
        let mut game = self.unplayed(id).await?;
        let events =
            self.services.store.events_after(id, 0).await.map_err(|error| unreadable(id, error))?;
        self.replay(&mut game, &events).await.map(|()| game)
    }

    /// Applies a move that another node has stored as event `seq`, and says whether it could.
    pub(super) fn take_move(self: &Arc<Self>, id: MatchId, seq: u32, stored: StoredMove) -> bool {
        let Some(live) = self.registry.get(id) else { return false };
        let Ok(_writing) = live.writer.try_lock() else { return false };
        let (StoredMove { after, at, seat, text }, mut next) =
            (stored, Match::clone(&live.state()));
        let follows = next.seq + 1 == seq
            && next.last_change() == after
            && next.apply(at, &Event::Move { seat, text }).is_ok();
        if follows {
            self.publish(&live, next);
        }
        follows
    }

    /// Shows a stored state to its viewers, and to every connection of its players if that is news.
    fn publish(self: &Arc<Self>, live: &Arc<LiveMatch>, next: Match) -> Arc<Match> {
        let next = Arc::new(next);
        let before = live.replace(&next);
        let offered = self.offers.lock().get(&next.id).cloned();
        let people = concerned(offered.as_ref().unwrap_or(&before), &next);
        let mut is_followed = false;
        for &player in &people {
            for connection in self.presence.lock().connections_of(player) {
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
            self.services.rate_limits.reset(LimitedAction::Offer, LimitKey::Player(host));
            self.services.rate_limits.refund(LimitedAction::Offer, self.players.limit_keys(host));
        }
        // Loading a match moves no deadline, and is what the task that meets them does.
        if before.seq > 0
            && next
                .deadline()
                .is_some_and(|deadline| deadline <= self.services.clock.now() + POLL_PERIOD)
        {
            self.deadline_moved.notify_one();
        }
        self.update_computer(live);
        next
    }

    /// Publishes what this server has just stored, and does what follows from it.
    fn publish_own(
        self: &Arc<Self>,
        live: &Arc<LiveMatch>,
        next: Match,
        last_move: Option<StoredMove>,
    ) -> Arc<Match> {
        let before = live.state();
        let next = self.publish(live, next);
        let (was, is) = (index(&before), index(&next));
        let changes_lists = was != is
            && [was.stage, is.stage].iter().any(|stage| matches!(stage, Stage::Seek | Stage::Live));
        if changes_lists {
            self.lobby.mark_lists_stale();
        }
        let changed = Changed { seq: next.seq, people: concerned(&before, &next), last_move };
        self.cluster.wake_ups.for_match(next.id, changed, changes_lists);
        if let Some(ending) = next.ending().filter(|_| !before.is_over() && is.stage == Stage::Over)
        {
            self.note_ending(&next, ending.reason);
        }
        next
    }

    fn note_ending(&self, game: &Match, reason: Reason) {
        if let Some(venue) = game.venue() {
            self.unscored.lock().insert(venue.id());
            self.game_ended.notify_one();
        }
        // Now and then is enough to keep short what a player's game `stats` has to read.
        if rand::random_ratio(1, GAMES_PER_TALLY) {
            for player in game.people() {
                let services = self.services.clone();
                self.services.spawn_until_closed(async move {
                    _ = super::tallies::of(&services, player, None).await
                });
            }
        }
        let players: Vec<String> = (0..game.seats.len())
            .map(|seat| format!("{} {}", game.name(seat), game.outcome(seat)))
            .collect();
        self.services
            .metrics
            .matches_finished
            .get_or_create(&[("game", game.game.info().name)])
            .inc();

        tracing::info!(id = %game.id, game = game.header.game, conditions = game.conditions().text(game.game).english(), ?reason, result = players.join(", "), "match over");
    }
}
