//! The gatherings in memory: all that are open, and the last few closed ones that were looked at.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::gatherings::Gathering;
use crate::matches::{GatheringId, PlayerId};

const CLOSED_KEPT: usize = 32;

pub(in crate::hall) struct LiveGathering {
    state: Mutex<Arc<Gathering>>,
    /// Held from deciding to publishing, so that this server's own writers do not conflict.
    pub(super) writer: tokio::sync::Mutex<()>,
}

impl LiveGathering {
    pub(in crate::hall) fn state(&self) -> Arc<Gathering> {
        self.state.lock().clone()
    }
}

#[derive(Default)]
pub(super) struct Registry {
    open: HashMap<GatheringId, Arc<LiveGathering>>,
    closed: VecDeque<(GatheringId, Arc<LiveGathering>)>,
    /// The open ones that each player hosts or is in.
    by_player: HashMap<PlayerId, Vec<GatheringId>>,
    /// A later release has written these. They are left to a node that can read them.
    unreadable: HashSet<GatheringId>,
}

impl Registry {
    pub(super) fn open(&self) -> impl ExactSizeIterator<Item = &Arc<LiveGathering>> {
        self.open.values()
    }

    pub(super) fn get(&self, id: GatheringId) -> Option<Arc<LiveGathering>> {
        let closed = || self.closed.iter().find(|(own, _)| *own == id).map(|(_, live)| live);
        self.open.get(&id).or_else(closed).cloned()
    }

    pub(super) fn of_player(&self, player: PlayerId) -> Vec<Arc<Gathering>> {
        let ids = self.by_player.get(&player).into_iter().flatten();
        ids.filter_map(|id| Some(self.open.get(id)?.state())).collect()
    }

    pub(super) fn get_or_insert(&mut self, gathering: &Gathering) -> Arc<LiveGathering> {
        let new = || {
            Arc::new(LiveGathering {
                state: Mutex::new(Arc::new(gathering.clone())),
                writer: tokio::sync::Mutex::default(),
            })
        };
        self.get(gathering.id)
            .unwrap_or_else(|| self.open.entry(gathering.id).or_insert_with(new).clone())
    }

    /// `concerned` has everyone who has come or gone.
    pub(super) fn update(
        &mut self,
        live: &Arc<LiveGathering>,
        next: Arc<Gathering>,
        concerned: &[PlayerId],
    ) {
        for &player in concerned.iter().chain([&next.host]) {
            let ids = self.by_player.entry(player).or_default();
            ids.retain(|id| *id != next.id && self.open.contains_key(id));
            let is_in = next.entrant(player).is_some()
                || (player == next.host && next.tournament().is_some());
            ids.extend((is_in && !next.is_closed()).then_some(next.id));
            if ids.is_empty() {
                self.by_player.remove(&player);
            }
        }
        if next.is_closed() && self.open.remove(&next.id).is_some() {
            self.closed.truncate(CLOSED_KEPT);
            self.closed.push_front((next.id, live.clone()));
        }
        *live.state.lock() = next;
    }

    pub(super) fn forget(&mut self, id: GatheringId) {
        self.open.remove(&id);
    }

    pub(super) fn give_up(&mut self, id: GatheringId) {
        self.forget(id);
        self.unreadable.insert(id);
    }

    /// `stored` is each open gathering, with the number of its last event.
    pub(super) fn differing_from(
        &mut self,
        stored: Vec<(GatheringId, u32)>,
    ) -> HashSet<GatheringId> {
        let stored: HashMap<GatheringId, u32> = stored.into_iter().collect();
        self.unreadable.retain(|id| stored.contains_key(id));
        let differs = |id: &&GatheringId| {
            self.open.get(id).map(|live| live.state().seq) != stored.get(id).copied()
                && !self.unreadable.contains(id)
        };
        stored.keys().chain(self.open.keys()).filter(differs).copied().collect()
    }
}
