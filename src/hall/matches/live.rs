//! A match in memory, with everyone who is looking at it. No task owns it: it lasts while it is held.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio_util::sync::DropGuard;

use crate::api::ChatLine;
use crate::hall::inbox::{ChatLog, Inbox};
use crate::matches::{Match, MatchId, PlayerId, Version};

pub(in crate::hall) struct LiveMatch {
    id: MatchId,
    registry: Weak<Registry>,
    state: Mutex<Arc<Match>>,
    viewers: Mutex<Vec<(PlayerId, Arc<Inbox>)>>,
    chat: Mutex<ChatLog>,
    /// The match that its players have gone on to.
    rematch: Mutex<Option<MatchId>>,
    /// Held from deciding to publishing, so that this server's own writers do not conflict.
    pub(super) writer: tokio::sync::Mutex<()>,
    /// The version that the computer is thinking about. Dropping the guard stops it.
    pub(super) thinking: Mutex<Option<(Version, DropGuard)>>,
}

impl LiveMatch {
    pub(in crate::hall) fn state(&self) -> Arc<Match> {
        self.state.lock().clone()
    }

    /// Shows a stored state to the viewers, and returns the one before.
    pub(super) fn replace(&self, next: &Arc<Match>) -> Arc<Match> {
        let before = std::mem::replace(&mut *self.state.lock(), next.clone());
        self.viewers.lock().iter().for_each(|(_, inbox)| inbox.post_match(next));
        before
    }

    pub(in crate::hall) fn add_viewer(&self, player: PlayerId, inbox: Arc<Inbox>) {
        self.viewers.lock().push((player, inbox));
    }

    pub(in crate::hall) fn remove_viewer(&self, inbox: &Arc<Inbox>) {
        self.viewers.lock().retain(|(_, other)| !Arc::ptr_eq(other, inbox));
    }

    pub(in crate::hall) fn is_viewed_by(&self, player: PlayerId) -> bool {
        self.viewers.lock().iter().any(|(viewer, _)| *viewer == player)
    }

    pub(super) fn has_viewers(&self) -> bool {
        !self.viewers.lock().is_empty()
    }

    pub(in crate::hall) fn add_chat(&self, line: ChatLine) {
        self.chat.lock().add(line);
        self.wake_viewers(|_| true);
    }

    pub(super) fn wake_viewers(&self, is_meant: impl Fn(PlayerId) -> bool) {
        self.viewers
            .lock()
            .iter()
            .filter(|(viewer, _)| is_meant(*viewer))
            .for_each(|(_, inbox)| inbox.wake());
    }

    pub(in crate::hall) fn rematch(&self) -> Option<MatchId> {
        *self.rematch.lock()
    }

    pub(in crate::hall) fn set_rematch(&self, next: MatchId) {
        *self.rematch.lock() = Some(next);
        self.wake_viewers(|_| true);
    }

    pub(in crate::hall) fn chat_after(&self, number: u64) -> Vec<ChatLine> {
        self.chat.lock().after(number)
    }
}

impl Drop for LiveMatch {
    fn drop(&mut self) {
        if let Some(registry) = self.registry.upgrade() {
            let mut matches = registry.0.lock();
            if matches.get(&self.id).is_some_and(|live| live.strong_count() == 0) {
                matches.remove(&self.id);
            }
        }
    }
}

/// The matches that somebody on this node is looking at or changing.
#[derive(Default)]
pub(in crate::hall) struct Registry(Mutex<HashMap<MatchId, Weak<LiveMatch>>>);

impl Registry {
    pub(in crate::hall) fn get(&self, id: MatchId) -> Option<Arc<LiveMatch>> {
        self.0.lock().get(&id).and_then(Weak::upgrade)
    }

    pub(in crate::hall) fn ids(&self) -> Vec<MatchId> {
        self.0.lock().keys().copied().collect()
    }

    /// `game` is only used if the match is not in memory yet.
    pub(super) fn get_or_insert(self: &Arc<Self>, game: Match) -> Arc<LiveMatch> {
        let mut matches = self.0.lock();
        matches.get(&game.id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let live = Arc::new(LiveMatch {
                id: game.id,
                registry: Arc::downgrade(self),
                state: Mutex::new(Arc::new(game)),
                viewers: Mutex::default(),
                chat: Mutex::default(),
                rematch: Mutex::default(),
                writer: tokio::sync::Mutex::default(),
                thinking: Mutex::default(),
            });
            matches.insert(live.id, Arc::downgrade(&live));
            live
        })
    }
}
