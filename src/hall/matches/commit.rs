//! The one way in which a match changes: decide, store, and only then show.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::rows::{append, learn, rate};
use super::{LiveMatch, Matches};
use crate::api::Error;
use crate::game::Refusal;
use crate::hall::cluster::StoredMove;
use crate::matches::{
    Action, Actor, Change, Entrant, Event, Match, MatchId, MatchStart, PlayerId, Time, start_with,
};
use crate::store::{Append, Attendance, StoreError};

/// Each conflict means that somebody else made progress, so this many in a row is a fault.
const MAX_ATTEMPTS: usize = 100;
const SLOW_COMMIT: Duration = Duration::from_secs(1);

/// A trait object, so that the commit loop is compiled once.
type Decide<'a> = &'a (dyn Fn(&Match, Time) -> Result<Change, Refusal> + Sync);
type Amend<'a> = &'a (dyn Fn(&Match, &[Attendance], Time) -> Result<Change, Refusal> + Sync);

/// A match with its first events, which is yet to be stored.
pub(in crate::hall) struct NewMatch {
    empty: Match,
    first: Change,
}

impl NewMatch {
    pub(in crate::hall) fn id(&self) -> MatchId {
        self.empty.id
    }

    pub(in crate::hall) fn append(&self) -> Append<'_> {
        append(&self.empty, &self.first, Vec::new())
    }
}

/// Begins a match with these players in this order, whether they are connected or not.
pub(in crate::hall) fn started_with(
    entrants: &[Entrant],
) -> impl Fn(&Match, Time) -> Result<Change, Refusal> {
    move |game, now| {
        let mut change = game.change(now);
        change.emit_all(start_with(entrants)).map(|()| change)
    }
}

impl Matches {
    pub(in crate::hall) async fn prepare(
        &self,
        start: &MatchStart,
        begin: Decide<'_>,
    ) -> Result<NewMatch, Error> {
        let now = self.services.clock.now();
        let empty = Match::open(MatchId::from_lot(rand::random()), start, now)?;
        let mut first = begin(&empty, now)?;
        self.players.add_names(&mut first.next).await?;
        Ok(NewMatch { empty, first })
    }

    /// For a new match that has now been stored.
    pub(in crate::hall) async fn publish_new(self: &Arc<Self>, new: NewMatch) -> Arc<LiveMatch> {
        let live = self.registry.get_or_insert(new.empty);
        let writing = live.writer.lock().await;
        // Somebody may have found it by its key, and even joined, since it was stored.
        if live.state().seq == 0 {
            self.publish_own(&live, new.first.next, None);
        }
        drop(writing);
        live
    }

    /// Stores a new match with its first events. `None` if another match has the unique key.
    pub(in crate::hall) async fn create(
        self: &Arc<Self>,
        start: &MatchStart,
        unique_key: Option<&str>,
        begin: Decide<'_>,
    ) -> Result<Option<Arc<LiveMatch>>, Error> {
        for _ in 0..MAX_ATTEMPTS {
            let new = self.prepare(start, begin).await?;
            match self
                .storage
                .write(self.services.store.create(start, unique_key, new.append()))
                .await
            {
                Ok(()) => return Ok(Some(self.publish_new(new).await)),
                Err(StoreError::Conflict) => match unique_key {
                    Some(unique_key)
                        if self.services.store.with_unique_key(unique_key).await?.is_some() =>
                    {
                        return Ok(None);
                    }
                    _ => {}
                },
                Err(error) => return Err(error.into()),
            }
        }
        Err(StoreError::Conflict.into())
    }

    pub(in crate::hall) async fn start(
        self: &Arc<Self>,
        start: &MatchStart,
        unique_key: Option<&str>,
        entrants: &[Entrant],
    ) -> Result<Option<Arc<LiveMatch>>, Error> {
        self.create(start, unique_key, &started_with(entrants)).await
    }

    pub(in crate::hall) async fn act(
        self: &Arc<Self>,
        live: &Arc<LiveMatch>,
        actor: Actor,
        action: &Action,
    ) -> Result<Arc<Match>, Error> {
        self.commit(live, &|game, now| game.decide(actor, action, now)).await
    }

    pub(in crate::hall) async fn store_overdue(
        self: &Arc<Self>,
        live: &Arc<LiveMatch>,
    ) -> Result<Arc<Match>, Error> {
        self.commit(live, &|game, now| Ok(game.change(now))).await
    }

    /// Stores whether a player is at the board, by who is looking once the writer lock is held.
    pub(in crate::hall) async fn store_presence(
        self: &Arc<Self>,
        live: &Arc<LiveMatch>,
        player: PlayerId,
    ) -> Result<Arc<Match>, Error> {
        let decide = |game: &Match, now| {
            let is_here = live.is_viewed_by(player);
            let is_cut_off = !is_here && self.is_draining.load(Ordering::SeqCst);
            match is_cut_off && game.present_players().contains(&player) {
                true => game.after_outage(now, &[player], now),
                false => game.decide(Actor::person(player), &Action::SetPresent(is_here), now),
            }
        };
        self.commit(live, &decide).await
    }

    /// For a player who comes back through this node before the lease of their last one has ended.
    pub(in crate::hall) async fn take_over(
        self: &Arc<Self>,
        live: &Arc<LiveMatch>,
        player: PlayerId,
    ) -> Result<(), Error> {
        let (game, services) = (live.state(), &self.services);
        if game.present_players().contains(&player)
            && self.time_credit.remote_attendance(game.id, player).await?.is_some()
        {
            // The time that their last node owes them is credited while that is still on record.
            self.store_overdue(live).await?;
            self.storage
                .write(services.store.take_over(game.id, player, services.clock.now()))
                .await?;
        }
        Ok(())
    }

    /// Stores whatever is overdue, and then what `decide` makes of the match.
    pub(in crate::hall) async fn commit(
        self: &Arc<Self>,
        live: &Arc<LiveMatch>,
        decide: Decide<'_>,
    ) -> Result<Arc<Match>, Error> {
        let _writing = live.writer.lock().await;
        let mut is_credited = false;
        for _ in 0..MAX_ATTEMPTS {
            let (before, now) = (live.state(), self.services.clock.now());
            if !is_credited && let Some(credit) = self.time_credit.owed(&before, now).await? {
                is_credited = self.try_change(live, &before, credit).await?.is_some();
                continue;
            }
            if let Some(overdue) = before.overdue(now)? {
                self.try_change(live, &before, overdue).await?;
                continue;
            }
            match decide(&before, now) {
                Ok(change) if change.events.is_empty() => return Ok(before),
                Ok(change) => {
                    if let Some(next) = self.try_change(live, &before, change).await? {
                        return Ok(next);
                    }
                }
                // What looks out of turn here may follow a move that another server has stored.
                Err(_) if self.catch_up(live).await? => {}
                Err(refusal) => return Err(refusal.into()),
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// Stores what `decide` makes of the match ahead of anything overdue, since it gives time back.
    pub(in crate::hall) async fn amend(
        self: &Arc<Self>,
        live: &Arc<LiveMatch>,
        decide: Amend<'_>,
    ) -> Result<(), Error> {
        let _writing = live.writer.lock().await;
        for _ in 0..MAX_ATTEMPTS {
            let before = live.state();
            let change = decide(
                &before,
                &self.services.store.attendance(before.id).await?,
                self.services.clock.now(),
            )?;
            if change.events.is_empty() || self.try_change(live, &before, change).await?.is_some() {
                return Ok(());
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// `None` after a conflict, with the match brought up to date. The writer lock must be held.
    async fn try_change(
        self: &Arc<Self>,
        live: &Arc<LiveMatch>,
        before: &Match,
        mut change: Change,
    ) -> Result<Option<Arc<Match>>, Error> {
        self.players.add_names(&mut change.next).await?;
        let ratings = rate(&self.services.store, &mut change).await?;
        let learner = learn(&self.services.store, &mut change).await?;
        let started = Instant::now();
        match self
            .storage
            .write(
                self.services
                    .store
                    .append(Append { learner, ..append(before, &change, ratings.clone()) }),
            )
            .await
        {
            Ok(()) => {
                let moves =
                    change.events.iter().filter(|event| matches!(event, Event::Move { .. }));
                self.services.metrics.moves.inc_by(moves.count() as u64);
                self.services.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
                for row in ratings {
                    self.players
                        .update(row.player, |player| player.rating = Some(row.rating.shown()));
                }
                let is_slow = started.elapsed() > SLOW_COMMIT && before.is_against_people();
                let last_move = StoredMove::of(before, &change).filter(|_| !is_slow);
                let next = if is_slow { self.credit_wait(change.next).await } else { change.next };
                Ok(Some(self.publish_own(live, next, last_move)))
            }
            Err(StoreError::Conflict) => self.catch_up(live).await.map(|_| None),
            Err(error) => Err(error.into()),
        }
    }

    /// A clock should not run on a move that its player could not yet see.
    async fn credit_wait(&self, game: Match) -> Match {
        let now = self.services.clock.now();
        match game.after_stall(game.last_change(), now, now) {
            Ok(credit)
                if !credit.events.is_empty()
                    && self
                        .storage
                        .write(self.services.store.append(append(&game, &credit, Vec::new())))
                        .await
                        .is_ok() =>
            {
                credit.next
            }
            _ => game,
        }
    }
}
