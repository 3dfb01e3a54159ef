//! The arcade's own work: deadlines, other servers' writes, outages and refreshing lobbies.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;

use super::outage::HEARTBEAT;
use super::{Arcade, Error};
use crate::play::{MatchId, Time};
use crate::store::{Stage, StoreError};

/// How often the store is asked for deadlines and for what other servers have written.
pub(super) const PERIOD: Duration = Duration::from_secs(1);
/// How far another server's clock, and its commits, may lag behind this one's.
const SKEW: Duration = Duration::from_secs(5);
const AT_A_TIME: usize = 256;

/// Lobbies are redrawn in turn, so many in each tick, however many people are in them.
const LOBBY_TICK: Duration = Duration::from_millis(50);
const LOBBIES_PER_TICK: usize = 20;
/// The lists of seeks and live games are read again at most once in this many ticks.
const TICKS_PER_LISTS: u32 = 5;
const LISTED: u32 = 40;

impl Arcade {
    /// Runs `work` on each match, many at a time so that their commits share a flush.
    pub(super) async fn for_each<F>(
        self: &Arc<Self>,
        ids: Vec<MatchId>,
        work: impl Fn(Arc<Self>, MatchId) -> F,
    ) -> bool
    where
        F: Future<Output = Result<(), Error>> + Send + 'static,
    {
        let mut is_all_done = true;
        for batch in ids.chunks(AT_A_TIME) {
            let mut running: JoinSet<Result<(), Error>> =
                batch.iter().map(|&id| work(self.clone(), id)).collect();
            while let Some(result) = running.join_next().await {
                if !matches!(result, Ok(Ok(()))) {
                    tracing::warn!(?result, "a match could not be brought up to date");
                    is_all_done = false;
                }
            }
        }
        is_all_done
    }

    pub(super) async fn recover(self: &Arc<Self>) -> Result<(), StoreError> {
        let since =
            Time(self.store.fact(HEARTBEAT).await?.and_then(|time| time.parse().ok()).unwrap_or(0));
        let credit = move |arcade: Arc<Self>, id| async move {
            let table = arcade.table(id).await?;
            let _writing = table.writer.lock().await;
            loop {
                let before = table.state();
                let change = before.after_outage(since, arcade.clock.now())?;
                if change.events.is_empty()
                    || arcade.try_change(&table, &before, change).await?.is_some()
                {
                    return Ok(());
                }
            }
        };
        self.for_each(self.store.running(u32::MAX).await?, credit).await;
        Ok(())
    }

    pub(super) async fn keep_time(self: Arc<Self>) {
        let (mut polled, mut seen) = (self.clock.now(), HashMap::new());
        let mut next_poll = tokio::time::Instant::now();
        loop {
            let now = self.clock.now();
            // The store has logged any failure, and the next round tries again.
            let wake = self.meet_deadlines(now).await.unwrap_or(now + PERIOD);
            if next_poll <= tokio::time::Instant::now() {
                next_poll = tokio::time::Instant::now() + PERIOD;
                if self.end_stall().await.is_ok() && self.poll(polled, &mut seen).await.is_ok() {
                    polled = now;
                }
            }
            tokio::select! {
                () = self.clock.sleep_until(wake) => {}
                () = self.deadline_moved.notified() => {}
            }
        }
    }

    /// Stores what is overdue, and returns when to look again.
    async fn meet_deadlines(self: &Arc<Self>, now: Time) -> Result<Time, StoreError> {
        let deadlines = self.store.deadlines(now + PERIOD, AT_A_TIME as u32).await?;
        let due: Vec<MatchId> =
            deadlines.iter().filter(|&&(_, time)| time <= now).map(|&(id, _)| id).collect();
        let next = deadlines
            .iter()
            .map(|&(_, time)| time)
            .find(|&time| time > now)
            .unwrap_or(now + PERIOD);
        let is_batch_full = due.len() == AT_A_TIME;
        let is_all_done = self.for_each(due, Self::settle).await;
        Ok(if is_batch_full && is_all_done { now } else { next })
    }

    /// Stores whatever is overdue in a match.
    pub(super) async fn settle(self: Arc<Self>, id: MatchId) -> Result<(), Error> {
        self.commit(&self.table(id).await?, |game, now| Ok(game.change(now))).await.map(drop)
    }

    /// Picks up what other servers have written to the matches that matter here.
    async fn poll(
        self: &Arc<Self>,
        polled: Time,
        seen: &mut HashMap<MatchId, u32>,
    ) -> Result<(), StoreError> {
        let written = self.store.written_elsewhere(polled - SKEW).await?;
        let fresh: Vec<_> =
            written.iter().filter(|(seq, listing)| seen.get(&listing.id) != Some(seq)).collect();
        if !fresh.is_empty() {
            self.touch_lobby(true);
        }
        let ours = fresh.into_iter().map(|(_, listing)| listing).filter(|listing| {
            let invited = listing.mode.terms().map_or(&[][..], |terms| terms.invited());
            let mut people = listing.seats.iter().flatten().chain(invited);
            self.cached(listing.id).is_some()
                || people.any(|&player| self.presence.lock().get(player).is_some())
        });
        let ours = ours.map(|listing| listing.id).collect();
        if self.for_each(ours, |arcade, id| async move { arcade.table(id).await.map(drop) }).await {
            *seen = written.into_iter().map(|(seq, listing)| (listing.id, seq)).collect();
        }
        if !self.store.running(1).await?.is_empty() {
            self.beat().await?;
        }
        Ok(())
    }

    /// Notes a change that lobbies show. With `in_lists`, it is to the seeks or the live games.
    pub(super) fn touch_lobby(&self, in_lists: bool) {
        let mut presence = self.presence.lock();
        presence.touch();
        presence.are_lists_stale |= in_lists;
        self.lobby_changed.notify_one();
    }

    pub(super) async fn refresh_lobbies(self: Arc<Self>) {
        let mut ticks_since_lists = TICKS_PER_LISTS;
        loop {
            let is_stale = self.presence.lock().are_lists_stale;
            if is_stale && ticks_since_lists >= TICKS_PER_LISTS {
                ticks_since_lists = 0;
                _ = self.read_lists().await;
            }
            let is_behind = self.presence.lock().wake_watchers(LOBBIES_PER_TICK);
            tokio::time::sleep(LOBBY_TICK).await;
            ticks_since_lists = ticks_since_lists.saturating_add(1);
            if !is_behind && !self.presence.lock().are_lists_stale {
                self.lobby_changed.notified().await;
            }
        }
    }

    pub(super) async fn listed(
        &self,
        stage: Stage,
    ) -> Result<Vec<crate::play::Listing>, StoreError> {
        self.named(self.store.at_stage(stage, LISTED).await?).await
    }

    async fn read_lists(&self) -> Result<(), StoreError> {
        self.presence.lock().are_lists_stale = false;
        let (seeks, live) = (self.listed(Stage::Seek).await?, self.listed(Stage::Live).await?);
        let mut presence = self.presence.lock();
        (presence.seeks, presence.live) = (Arc::new(seeks), Arc::new(live));
        presence.touch();
        Ok(())
    }
}
