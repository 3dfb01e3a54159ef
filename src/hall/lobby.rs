//! What every lobby shows besides people, and waking the lobbies in turn when anything changes.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::Notify;

use super::inbox::{ChatLog, Inbox};
use crate::api::{ChatLine, ListedGathering, ListedMatch};

/// The most seeks, or live games, that are listed.
pub(super) const LISTED: u32 = 40;

/// The seeks, the live games, and the listed tables and tournaments.
#[derive(Default, Clone, PartialEq)]
pub(super) struct Lists {
    pub(super) seeks: Arc<Vec<ListedMatch>>,
    pub(super) live: Arc<Vec<ListedMatch>>,
    pub(super) gatherings: Arc<Vec<ListedGathering>>,
}

#[derive(Default)]
struct State {
    chat: ChatLog,
    lists: Lists,
    are_lists_stale: bool,
    /// Rises with every change that a lobby shows.
    version: u64,
    /// The connections that want to hear of the next change, with the version that each has seen.
    watchers: VecDeque<(u64, Weak<Inbox>)>,
}

#[derive(Default)]
pub(super) struct Lobby {
    state: Mutex<State>,
    changed: Notify,
}

impl Lobby {
    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.changed.notify_one();
    }

    /// Notes a change to the people that lobbies show.
    pub(super) fn touch(&self) {
        self.change(|state| state.version += 1);
    }

    /// For a change of presence that no lobby shows.
    pub(super) fn wake_task(&self) {
        self.changed.notify_one();
    }

    /// Has the lists read again, which wakes no lobby unless they are different.
    pub(super) fn mark_lists_stale(&self) {
        self.change(|state| state.are_lists_stale = true);
    }

    pub(super) fn are_lists_stale(&self) -> bool {
        self.state.lock().are_lists_stale
    }

    pub(super) async fn reload_lists<E>(
        &self,
        read: impl Future<Output = Result<Lists, E>>,
    ) -> Result<(), E> {
        self.state.lock().are_lists_stale = false;
        let lists = read.await.inspect_err(|_| self.mark_lists_stale())?;
        let mut state = self.state.lock();
        if state.lists != lists {
            (state.lists, state.version) = (lists, state.version + 1);
        }
        Ok(())
    }

    pub(super) fn lists(&self) -> Lists {
        self.state.lock().lists.clone()
    }

    pub(super) fn add_chat(&self, line: ChatLine) {
        self.state.lock().chat.add(line);
        self.touch();
    }

    pub(super) fn latest_chat(&self) -> u64 {
        self.state.lock().chat.latest()
    }

    pub(super) fn chat_after(&self, number: u64) -> Vec<ChatLine> {
        self.state.lock().chat.after(number)
    }

    pub(super) fn watch(&self, inbox: &Arc<Inbox>) {
        let state = &mut *self.state.lock();
        state.watchers.push_back((state.version, Arc::downgrade(inbox)));
    }

    pub(super) async fn changed(&self) {
        self.changed.notified().await;
    }

    /// Wakes the `most` watchers who have waited longest, and says whether more are behind.
    pub(super) fn wake_watchers(&self, most: usize) -> bool {
        let (State { watchers, version, .. }, mut woken) = (&mut *self.state.lock(), 0);
        while watchers.front().is_some_and(|(seen, _)| seen < version) {
            if woken == most {
                return true;
            }
            if let Some(inbox) = watchers.pop_front().and_then(|(_, inbox)| inbox.upgrade()) {
                inbox.post(|pending| pending.lobby = true);
                woken += 1;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_arrivals_wake_a_bounded_number_at_a_time_and_each_once() {
        let lobby = Lobby::default();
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
