//! Following the matches that other nodes change: at once by a wake-up, or else by the poll.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use super::recovery::Recovery;
use crate::hall::cluster::{Changed, Cluster, WakeUp};
use crate::hall::lobby::Lobby;
use crate::hall::matches::Matches;
use crate::hall::presence::SharedPresence;
use crate::hall::sanctions::Sanctions;
use crate::hall::services::Services;
use crate::matches::{Match, MatchId};
use crate::store::{ListenEvent, StoreError};

pub(in crate::hall) struct Follower {
    pub(in crate::hall) services: Arc<Services>,
    pub(in crate::hall) presence: SharedPresence,
    pub(in crate::hall) lobby: Arc<Lobby>,
    pub(in crate::hall) cluster: Arc<Cluster>,
    pub(in crate::hall) sanctions: Arc<Sanctions>,
    pub(in crate::hall) matches: Arc<Matches>,
    pub(in crate::hall) state: FollowerState,
}

#[derive(Default)]
pub(in crate::hall) struct FollowerState {
    /// The matches that are being read, and whether each must then be read again.
    reading: Mutex<HashMap<MatchId, bool>>,
    is_listening: AtomicBool,
}

impl Follower {
    pub(in crate::hall) fn is_listening(&self) -> bool {
        self.state.is_listening.load(Ordering::SeqCst)
    }

    pub(super) async fn listen(self: &Arc<Self>) {
        loop {
            match self.services.store.listen().await {
                ListenEvent::Listening => {
                    self.state.is_listening.store(true, Ordering::SeqCst);
                    self.cluster.resync();
                }
                ListenEvent::Disconnected => {
                    if self.state.is_listening.swap(false, Ordering::SeqCst) {
                        tracing::warn!(
                            "the listening connection is down, so this node polls until it is back"
                        );
                    }
                }
                ListenEvent::WakeUp(text) => {
                    if let Ok(wake_up) = serde_json::from_str(&text) {
                        self.on_wake_up(wake_up);
                    }
                }
            }
        }
    }

    fn on_wake_up(self: &Arc<Self>, WakeUp { node, matches, lists, notices }: WakeUp) {
        if node == self.services.store.node {
            return;
        }
        for (id, Changed { seq, people, last_move }) in matches {
            let is_wanted = match self.known_length(id) {
                Some(known) => known < seq,
                None => people.iter().any(|&player| self.presence.lock().get(player).is_some()),
            };
            if is_wanted && !last_move.is_some_and(|stored| self.matches.take_move(id, seq, stored))
            {
                self.read_again(id);
            }
        }
        if lists {
            self.lobby.mark_lists_stale();
        }
        if notices {
            self.cluster.receiving.request();
        }
    }

    /// How many events this node has of a match that it follows.
    fn known_length(&self, id: MatchId) -> Option<u32> {
        let in_memory = self.matches.registry.get(id).map(|live| live.state().seq);
        in_memory.or_else(|| self.matches.offers.lock().get(&id).map(|offer| offer.seq))
    }

    /// Each match is read by a task of its own, so that none waits for another.
    fn read_again(self: &Arc<Self>, id: MatchId) {
        if self.state.reading.lock().insert(id, true).is_some() {
            return;
        }
        let follower = self.clone();
        self.services.spawn_until_closed(async move {
            let is_still_behind = || {
                let mut behind = follower.state.reading.lock();
                let is_behind = behind.remove(&id) == Some(true);
                behind.extend(is_behind.then_some((id, false)));
                is_behind
            };
            while is_still_behind() {
                // The poll tries again.
                _ = follower.matches.get(id).await;
            }
        });
    }

    /// Asks about the matches that are open here, and the offers to those who are online here.
    pub(super) async fn poll(self: &Arc<Self>, recovery: &Recovery) -> Result<(), StoreError> {
        let mut ids: Vec<MatchId> = self.matches.offers.lock().keys().copied().collect();
        let offers = ids.len();
        ids.extend(self.matches.registry.ids());
        let lengths: HashMap<MatchId, u32> =
            self.services.store.lengths(&ids).await?.into_iter().collect();
        for (&id, &seq) in &lengths {
            if self.known_length(id).is_some_and(|known| known != seq) {
                self.read_again(id);
            }
        }
        for pruned in ids[..offers].iter().filter(|id| !lengths.contains_key(id)) {
            self.matches.offers.lock().remove(pruned);
        }
        let here = self.presence.lock().here();
        for id in self.services.store.offers_to(&here).await? {
            if self.known_length(id).is_none() {
                self.read_again(id);
            }
        }
        // A player who left two nodes together was, to each, still on the other.
        let offers: Vec<Arc<Match>> = self.matches.offers.lock().values().cloned().collect();
        let is_deserted = |offer: &&Arc<Match>| {
            offer.present_players().iter().any(|&player| !self.presence.lock().is_online(player))
        };
        recovery
            .repair_all(offers.iter().filter(is_deserted).map(|offer| offer.id).collect())
            .await;
        self.lobby.mark_lists_stale();
        self.sanctions.reload().await
    }
}
