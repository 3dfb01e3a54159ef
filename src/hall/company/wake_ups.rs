//! Learning that another node has changed a match: at once by a wake-up, or else by the poll.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use crate::hall::Hall;
use crate::matches::{Match, MatchId, PlayerId};
use crate::store::{ListenEvent, NodeId, Sharing, StoreError};

/// With eight players each, these still fit in one wake-up.
const MATCHES_PER_WAKE_UP: usize = 32;

/// Nodes of different releases share a hall, so fields may be added but never changed.
#[derive(Serialize, Deserialize)]
struct WakeUp {
    node: NodeId,
    matches: Vec<(MatchId, Changed)>,
    /// The seeks or the live games are different.
    lists: bool,
    /// There are new notices, or a node has come or gone.
    notices: bool,
}

#[derive(Default, Clone, Serialize, Deserialize)]
struct Changed {
    seq: u32,
    /// Those who should hear of it even if they do not have it open.
    people: Vec<PlayerId>,
}

/// All that has happened since the last wake-up was sent.
#[derive(Default)]
pub(super) struct Pending {
    matches: HashMap<MatchId, Changed>,
    lists: bool,
    notices: bool,
}

impl Hall {
    fn wake_others(&self, note: impl FnOnce(&mut Pending)) {
        if self.store.sharing() == Sharing::Server {
            note(&mut self.company.wake_up.lock());
            self.company.waking.request();
        }
    }

    pub(super) fn wake_others_to_hear(&self) {
        self.wake_others(|pending| pending.notices = true);
    }

    pub(in crate::hall) fn wake_others_to_read(
        &self,
        id: MatchId,
        seq: u32,
        people: Vec<PlayerId>,
        lists: bool,
    ) {
        self.wake_others(|pending| {
            let changed = pending.matches.entry(id).or_default();
            changed.seq = seq;
            changed.people.extend(people);
            changed.people.sort();
            changed.people.dedup();
            pending.lists |= lists;
        });
    }

    pub(super) async fn send_wake_ups(&self) -> Result<(), StoreError> {
        let Pending { matches, lists, notices } = std::mem::take(&mut *self.company.wake_up.lock());
        let matches: Vec<(MatchId, Changed)> = matches.into_iter().collect();
        let only_notices = (matches.is_empty() && notices).then_some(&[][..]);
        for matches in matches.chunks(MATCHES_PER_WAKE_UP).chain(only_notices) {
            let wake_up = WakeUp { node: self.store.node, matches: matches.into(), lists, notices };
            self.store.wake(serde_json::to_string(&wake_up)?).await?;
        }
        Ok(())
    }

    pub(super) async fn keep_listening(self: &Arc<Self>) {
        loop {
            match self.store.listen().await {
                ListenEvent::Listening => {
                    self.company.is_listening.store(true, Ordering::SeqCst);
                    self.start_afresh();
                }
                ListenEvent::Disconnected => {
                    if self.company.is_listening.swap(false, Ordering::SeqCst) {
                        tracing::warn!(
                            "the listening connection is down, so this node polls until it is back"
                        );
                    }
                }
                ListenEvent::WakeUp(text) => {
                    if let Ok(wake_up) = serde_json::from_str(&text) {
                        self.wake_up(wake_up);
                    }
                }
            }
        }
    }

    fn wake_up(self: &Arc<Self>, WakeUp { node, matches, lists, notices }: WakeUp) {
        if node == self.store.node {
            return;
        }
        for (id, Changed { seq, people }) in matches {
            let is_wanted = match self.known_length(id) {
                Some(known) => known < seq,
                None => people.iter().any(|&player| self.presence.lock().get(player).is_some()),
            };
            if is_wanted {
                self.read_on(id);
            }
        }
        if lists {
            self.touch_lobby(true);
        }
        if notices {
            self.company.hearing.request();
        }
    }

    /// How much this node has of a match that matters here.
    fn known_length(&self, id: MatchId) -> Option<u32> {
        let of_table = self.cached(id).map(|table| table.state().seq);
        of_table.or_else(|| self.offers.lock().get(&id).map(|offer| offer.seq))
    }

    /// Each match is read by a task of its own, so that none waits for another.
    fn read_on(self: &Arc<Self>, id: MatchId) {
        if self.company.behind.lock().insert(id, true).is_some() {
            return;
        }
        let arcade = self.clone();
        self.spawn_until_closed(async move {
            let is_still_behind = || {
                let mut behind = arcade.company.behind.lock();
                let is_behind = behind.remove(&id) == Some(true);
                behind.extend(is_behind.then_some((id, false)));
                is_behind
            };
            while is_still_behind() {
                // The poll tries again.
                _ = arcade.table(id).await;
            }
        });
    }

    /// Asks about the matches that are open here, and the offers to those who are online here.
    pub(super) async fn poll(self: &Arc<Self>) -> Result<(), StoreError> {
        let mut ids: Vec<MatchId> = self.offers.lock().keys().copied().collect();
        let offers = ids.len();
        ids.extend(self.tables.lock().keys());
        let lengths: HashMap<MatchId, u32> = self.store.lengths(&ids).await?.into_iter().collect();
        for (&id, &seq) in &lengths {
            if self.known_length(id).is_some_and(|known| known < seq) {
                self.read_on(id);
            }
        }
        for pruned in ids[..offers].iter().filter(|id| !lengths.contains_key(id)) {
            self.offers.lock().remove(pruned);
        }
        let here = self.presence.lock().here();
        for id in self.store.offers_to(&here).await? {
            if self.known_length(id).is_none() {
                self.read_on(id);
            }
        }
        // A player who left two nodes together was, to each, still on the other.
        let offers: Vec<Arc<Match>> = self.offers.lock().values().cloned().collect();
        let is_deserted = |offer: &&Arc<Match>| {
            offer.present_players().iter().any(|&player| !self.presence.lock().is_online(player))
        };
        self.for_each(
            offers.iter().filter(is_deserted).map(|offer| offer.id).collect(),
            Self::mend,
        )
        .await;
        self.check_lists();
        self.load_sanctions().await
    }
}
