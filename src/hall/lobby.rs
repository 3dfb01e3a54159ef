//! What every lobby shows besides people, and waking the lobbies in turn when anything changes.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::Hall;
use super::inbox::{Chat, Inbox};
use crate::matches::Listing;
use crate::store::{Stage, StoreError};

/// Lobbies are redrawn in turn, so many in each tick, however many people are in them.
const LOBBY_TICK: Duration = Duration::from_millis(50);
const LOBBIES_PER_TICK: usize = 20;
/// The lists of seeks and live games are read again at most once in this many ticks.
const TICKS_PER_LISTS: u32 = 5;
const LISTED: u32 = 40;

#[derive(Default)]
pub(super) struct Common {
    pub(super) chat: Chat,
    pub(super) seeks: Arc<Vec<Listing>>,
    pub(super) live: Arc<Vec<Listing>>,
    are_lists_stale: bool,
    /// Rises with every change that a lobby shows.
    version: u64,
    /// The connections that want to hear of the next change, with the version that each has seen.
    watchers: VecDeque<(u64, Weak<Inbox>)>,
}

impl Common {
    fn touch(&mut self) {
        self.version += 1;
    }

    pub(super) fn watch(&mut self, inbox: &Arc<Inbox>) {
        self.watchers.push_back((self.version, Arc::downgrade(inbox)));
    }

    /// Wakes the `most` watchers who have waited longest, and says whether more are behind.
    fn wake_watchers(&mut self, most: usize) -> bool {
        let mut woken = 0;
        while self.watchers.front().is_some_and(|&(seen, _)| seen < self.version) {
            if woken == most {
                return true;
            }
            if let Some(inbox) = self.watchers.pop_front().and_then(|(_, inbox)| inbox.upgrade()) {
                inbox.post(|pending| pending.lobby = true);
                woken += 1;
            }
        }
        false
    }
}

impl Hall {
    /// Notes a change that lobbies show. With `in_lists`, it is to the seeks or the live games.
    pub(super) fn touch_lobby(&self, in_lists: bool) {
        let mut lobby = self.lobby.lock();
        lobby.touch();
        lobby.are_lists_stale |= in_lists;
        self.lobby_changed.notify_one();
    }

    /// Has the lists read again, which wakes no lobby unless they are different.
    pub(super) fn check_lists(&self) {
        self.lobby.lock().are_lists_stale = true;
        self.lobby_changed.notify_one();
    }

    pub(super) async fn refresh_lobbies(self: Arc<Self>) {
        let mut ticks_since_lists = TICKS_PER_LISTS;
        loop {
            let is_stale = self.lobby.lock().are_lists_stale;
            if is_stale && ticks_since_lists >= TICKS_PER_LISTS {
                ticks_since_lists = 0;
                _ = self.read_lists().await;
            }
            let is_behind = self.lobby.lock().wake_watchers(LOBBIES_PER_TICK);
            tokio::time::sleep(LOBBY_TICK).await;
            ticks_since_lists = ticks_since_lists.saturating_add(1);
            if !is_behind && !self.lobby.lock().are_lists_stale {
                self.lobby_changed.notified().await;
            }
        }
    }

    pub(super) async fn listed(&self, stage: Stage) -> Result<Vec<Listing>, StoreError> {
        self.named(self.store.at_stage(stage, LISTED).await?).await
    }

    async fn read_lists(&self) -> Result<(), StoreError> {
        self.lobby.lock().are_lists_stale = false;
        let (seeks, live) = (self.listed(Stage::Seek).await?, self.listed(Stage::Live).await?);
        let mut lobby = self.lobby.lock();
        if (&*lobby.seeks, &*lobby.live) != (&seeks, &live) {
            (lobby.seeks, lobby.live) = (Arc::new(seeks), Arc::new(live));
            lobby.touch();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_arrivals_wake_a_bounded_number_at_a_time_and_each_once() {
        let mut lobby = Common::default();
        let inboxes: Vec<Arc<Inbox>> = (0..10_000).map(|_| Arc::default()).collect();
        inboxes.iter().for_each(|inbox| lobby.watch(inbox));
        let woken = || inboxes.iter().filter(|inbox| inbox.take().lobby).count();
        assert!(!lobby.wake_watchers(20));
        (0..500).for_each(|_| lobby.touch());
        assert!(lobby.wake_watchers(20));
        assert_eq!(woken(), 20);
        while lobby.wake_watchers(20) {}
        assert_eq!(woken(), 9_980);
    }
}
