//! What waits for one connection. It stays small however long the connection does not look.

use std::collections::VecDeque;
use std::sync::Arc;

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::futures::Notified;
use tokio::sync::{Notify, SetOnce};

use crate::api::ChatLine;
use crate::gatherings::Gathering;
use crate::matches::Match;
use crate::text::Text;

/// The lines of chat that a room remembers.
const CHAT_LINES_KEPT: usize = 40;
const MAX_PENDING: usize = 64;

/// A room's latest lines.
#[derive(Default)]
pub(super) struct ChatLog(VecDeque<ChatLine>);

impl ChatLog {
    pub(super) fn add(&mut self, line: ChatLine) {
        let number = self.latest() + 1;
        if self.0.len() == CHAT_LINES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(ChatLine { number, ..line });
    }

    pub(super) fn latest(&self) -> u64 {
        self.0.back().map_or(0, |line| line.number)
    }

    pub(super) fn after(&self, number: u64) -> Vec<ChatLine> {
        self.0.iter().filter(|line| line.number > number).cloned().collect()
    }
}

#[derive(Default)]
pub(super) struct Pending {
    /// The latest of each match that has changed.
    pub(super) matches: Vec<Arc<Match>>,
    /// The latest of each of the player's tables and tournaments that has changed for them.
    pub(super) gatherings: Vec<Arc<Gathering>>,
    pub(super) lobby: bool,
    pub(super) account: bool,
    /// Somebody has told the player something.
    pub(super) messages: bool,
    /// The database has been away, and may have come back without its last commits.
    pub(super) resync: bool,
    pub(super) announcement: Option<Arc<str>>,
}

#[derive(Default)]
pub(super) struct Inbox {
    pending: Mutex<Pending>,
    filled: Notify,
    eviction: SetOnce<Text>,
}

impl Inbox {
    pub(super) fn post(&self, change: impl FnOnce(&mut Pending)) {
        change(&mut self.pending.lock());
        self.filled.notify_one();
    }

    /// Has the connection look at what it follows, such as talk.
    pub(super) fn wake(&self) {
        self.filled.notify_one();
    }

    pub(super) fn post_match(&self, game: &Arc<Match>) {
        self.post(|pending| {
            if pending.matches.iter().any(|later| later.id == game.id && !game.follows(later)) {
                return;
            }
            pending.matches.retain(|earlier| earlier.id != game.id);
            if pending.matches.len() == MAX_PENDING {
                pending.matches.remove(0);
            }
            pending.matches.push(game.clone());
        });
    }

    pub(super) fn post_gathering(&self, gathering: &Arc<Gathering>) {
        self.post(|pending| {
            if pending
                .gatherings
                .iter()
                .any(|later| later.id == gathering.id && later.seq > gathering.seq)
            {
                return;
            }
            pending.gatherings.retain(|earlier| earlier.id != gathering.id);
            if pending.gatherings.len() == MAX_PENDING {
                pending.gatherings.remove(0);
            }
            pending.gatherings.push(gathering.clone());
        });
    }

    /// Kept apart from the rest, since it must also reach a session that is blocked on a slow client.
    pub(super) fn evict(&self, reason: Text) {
        _ = self.eviction.set(reason);
    }

    pub(super) async fn eviction(&self) -> Text {
        self.eviction.wait().await.clone()
    }

    pub(super) fn is_evicted(&self) -> bool {
        self.eviction.initialized()
    }

    pub(super) fn changed(&self) -> Notified<'_> {
        self.filled.notified()
    }

    /// Any wake-up so far is used up, or a player's own move would be drawn twice.
    pub(super) fn take(&self) -> Pending {
        self.filled.notified().now_or_never();
        std::mem::take(&mut self.pending.lock())
    }
}
