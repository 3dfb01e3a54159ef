//! The tables and tournaments of a hall. Every node keeps all that are open, and any may change one.

mod commit;
mod director;
mod registry;
mod views;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;

pub(super) use registry::LiveGathering;

use super::cluster::{Cluster, SUSPECT_AFTER};
use super::compute::Compute;
use super::lobby::Lobby;
use super::matches::Matches;
use super::players::Players;
use super::presence::SharedPresence;
use super::services::Services;
use crate::api::Error;
use crate::game::refuse;
use crate::gatherings::{Availability, Gathering};
use crate::matches::{GatheringId, PlayerId};
use crate::store::StoreError;
use registry::Registry;

const EVENTS_PER_READ: u32 = 500;
/// For the changes whose signals are lost.
const POLL_PERIOD: Duration = Duration::from_secs(5);

pub(super) struct Gatherings {
    pub(super) services: Arc<Services>,
    pub(super) presence: SharedPresence,
    pub(super) lobby: Arc<Lobby>,
    pub(super) cluster: Arc<Cluster>,
    pub(super) players: Arc<Players>,
    pub(super) matches: Arc<Matches>,
    pub(super) compute: Arc<Compute>,
    pub(super) state: State,
}

#[derive(Default)]
pub(super) struct State {
    registry: Mutex<Registry>,
    /// Long logs are read one at a time, however many ask.
    loading: tokio::sync::Mutex<()>,
    /// Those that another node has changed.
    stale: Mutex<HashSet<GatheringId>>,
    has_stale: Notify,
    /// The players for whom a tournament is making a game.
    picked: Mutex<HashMap<PlayerId, GatheringId>>,
    changed: Notify,
}

impl Gatherings {
    pub(super) fn of_player(&self, player: PlayerId) -> Vec<Arc<Gathering>> {
        self.state.registry.lock().of_player(player)
    }

    pub(super) fn count(&self) -> usize {
        self.state.registry.lock().open().len()
    }

    /// Whether each player could begin a game. Somebody on a node that has fallen silent could not.
    pub(super) fn availability(&self) -> impl Fn(PlayerId) -> Availability + Sync {
        let silent = self.cluster.nodes.silent(self.services.clock.now() - SUSPECT_AFTER);
        move |player| {
            // A tournament's game holds its players from before they have opened it.
            let paired = self.of_player(player).iter().find_map(|own| own.awaits(player));
            match (self.presence.lock().availability(player, &silent), paired) {
                (Availability::Free, Some(game)) => Availability::Busy(game),
                (availability, _) => availability,
            }
        }
    }

    /// As this node has it, which may be a moment behind. `None` if there is no such gathering.
    pub(super) async fn get(&self, id: GatheringId) -> Result<Option<Arc<LiveGathering>>, Error> {
        let known = || self.state.registry.lock().get(id);
        if let Some(live) = known() {
            return Ok(Some(live));
        }
        if self.services.store.gathering_length(id).await?.is_none() {
            return Ok(None);
        }
        let _loading = self.state.loading.lock().await;
        if let Some(live) = known() {
            return Ok(Some(live));
        }
        let Some((gathering, players)) = self.read(id, None).await? else { return Ok(None) };
        let live = self.state.registry.lock().get_or_insert(&gathering);
        let _writing = live.writer.lock().await;
        if live.state().seq <= gathering.seq {
            let concerned = if gathering.is_closed() { Vec::new() } else { players };
            self.publish(&live, gathering, concerned);
        }
        Ok(Some(live.clone()))
    }

    /// With all that is stored of it.
    pub(super) async fn get_fresh(
        &self,
        id: GatheringId,
    ) -> Result<Option<Arc<LiveGathering>>, Error> {
        let Some(live) = self.get(id).await? else { return Ok(None) };
        if self.cluster.is_shared() && !live.state().is_closed() {
            let _writing = live.writer.lock().await;
            self.catch_up(&live).await?;
        }
        Ok(Some(live))
    }

    /// Folds the events after those of `known`, and returns the result with those whom they concern.
    async fn read(
        &self,
        id: GatheringId,
        mut known: Option<Gathering>,
    ) -> Result<Option<(Gathering, Vec<PlayerId>)>, Error> {
        let mut concerned = HashSet::new();
        loop {
            let from = known.as_ref().map_or(0, |known| known.seq + 1);
            let events = match self.services.store.gathering_events(id, from, EVENTS_PER_READ).await
            {
                Err(StoreError::Newer) => refuse!(newer_gathering),
                events => events?,
            };
            for (seq, at, event) in &events {
                let applied = match &mut known {
                    Some(known) => {
                        known.apply(*seq, *at, event).map(|players| concerned.extend(players))
                    }
                    None => Gathering::open(id, *at, event).map(|opened| {
                        concerned.insert(opened.host);
                        known = Some(opened)
                    }),
                };
                if applied.is_none() {
                    refuse!(newer_gathering);
                }
            }
            if events.len() < EVENTS_PER_READ as usize {
                return Ok(known.map(|known| (known, concerned.into_iter().collect())));
            }
        }
    }

    /// Reads what others have appended, and says whether there was any. The writer lock must be held.
    async fn catch_up(&self, live: &Arc<LiveGathering>) -> Result<bool, Error> {
        let before = live.state();
        let known = match self.services.store.gathering_length(before.id).await? {
            Some(seq) if seq == before.seq => return Ok(false),
            Some(seq) if seq > before.seq => Some(Gathering::clone(&before)),
            // A database that has failed over has lost some of it, or all.
            _ => None,
        };
        let is_rolled_back = known.is_none();
        let Some((next, mut concerned)) = self.read(before.id, known).await? else {
            self.state.registry.lock().forget(before.id);
            refuse!(gathering_closed)
        };
        concerned.extend(is_rolled_back.then(|| before.players()).into_iter().flatten());
        self.publish(live, next, concerned);
        Ok(true)
    }

    /// Shows a stored state to the connections of those whom it concerns. The writer lock must be held.
    fn publish(
        &self,
        live: &Arc<LiveGathering>,
        next: Gathering,
        mut concerned: Vec<PlayerId>,
    ) -> Arc<Gathering> {
        let (before, next) = (live.state(), Arc::new(next));
        concerned.sort_unstable();
        concerned.dedup();
        self.state.registry.lock().update(live, next.clone(), &concerned);
        let presence = self.presence.lock();
        for online in concerned.iter().filter_map(|&player| presence.get(player)) {
            online.connections.iter().for_each(|connection| connection.inbox.post_gathering(&next));
        }
        drop(presence);
        if before.revision != next.revision || before.seq == next.seq {
            self.lobby.mark_lists_stale();
            self.lobby.touch();
            self.state.changed.notify_one();
        }
        next
    }

    pub(super) fn mark_stale(&self, id: GatheringId) {
        self.state.stale.lock().insert(id);
        self.state.has_stale.notify_one();
    }

    async fn read_again(&self, ids: HashSet<GatheringId>) {
        for id in ids {
            if let Err(Error::Refused(_)) = self.get_fresh(id).await {
                self.state.registry.lock().give_up(id);
            }
        }
    }

    /// Reads whatever differs from the store.
    pub(super) async fn poll(&self) -> Result<(), StoreError> {
        let stored = self.services.store.open_gatherings().await?;
        let differing = self.state.registry.lock().differing_from(stored);
        self.read_again(differing).await;
        Ok(())
    }

    /// Keeps up with the other nodes, until the hall closes.
    pub(super) async fn follow(self: Arc<Self>) {
        let mut polls = tokio::time::interval(POLL_PERIOD);
        polls.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
            () = self.state.has_stale.notified() => {
            let stale = std::mem::take(&mut *self.state.stale.lock());
            self.read_again(stale).await;
            }
            // The store has logged any failure, and the next poll tries again.
            _ = polls.tick() => if self.cluster.is_shared() { _ = self.poll().await },
            }
        }
    }
}
