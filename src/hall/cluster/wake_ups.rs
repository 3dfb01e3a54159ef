//! Telling the other nodes where to look, at once. A wake-up may be lost, so they also poll.

use std::collections::HashMap;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::CoalescedTask;
use crate::matches::{Change, Event, Match, MatchId, PlayerId, Time};
use crate::store::{NodeId, Sharing, Store, StoreError};

/// So many matches and players, together, still fit in one wake-up.
const NAMES_PER_WAKE_UP: usize = 180;
/// In bytes. Such a move takes the room of so many names.
const LONGEST_MOVE: usize = 24;
const NAMES_PER_MOVE: usize = 3;

/// Nodes of different releases share a hall, so fields may be added but never changed.
#[derive(Serialize, Deserialize)]
pub(in crate::hall) struct WakeUp {
    pub(in crate::hall) node: NodeId,
    pub(in crate::hall) matches: Vec<(MatchId, Changed)>,
    /// The seeks or the live games are different.
    pub(in crate::hall) lists: bool,
    /// There are new notices, or a node has come or gone.
    pub(in crate::hall) notices: bool,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub(in crate::hall) struct Changed {
    pub(in crate::hall) seq: u32,
    /// Those who should hear of it even if they do not have it open.
    pub(in crate::hall) people: Vec<PlayerId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::hall) last_move: Option<StoredMove>,
}

/// The event that a log now ends with, if it is a short move. It spares the other nodes a query.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::hall) struct StoredMove {
    /// The time of the event before it.
    pub(in crate::hall) after: Time,
    pub(in crate::hall) at: Time,
    pub(in crate::hall) seat: usize,
    pub(in crate::hall) text: String,
}

impl StoredMove {
    pub(in crate::hall) fn of(before: &Match, change: &Change) -> Option<Self> {
        let [Event::Move { seat, text }] = &change.events[..] else { return None };
        let is_short = text.len() <= LONGEST_MOVE
            && text.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == ' ');
        is_short.then(|| Self {
            after: before.last_change(),
            at: change.at,
            seat: *seat,
            text: text.clone(),
        })
    }
}

/// All that has happened since the last wake-up was sent.
#[derive(Default)]
struct Pending {
    matches: HashMap<MatchId, Changed>,
    lists: bool,
    notices: bool,
}

pub(in crate::hall) struct WakeUps {
    store: Store,
    pending: Mutex<Pending>,
    pub(in crate::hall) sending: CoalescedTask,
}

impl WakeUps {
    pub(super) fn new(store: Store) -> Self {
        Self { store, pending: Mutex::default(), sending: CoalescedTask::default() }
    }

    fn add(&self, note: impl FnOnce(&mut Pending)) {
        if self.store.sharing() == Sharing::Server {
            note(&mut self.pending.lock());
            self.sending.request();
        }
    }

    pub(in crate::hall) fn for_notices(&self) {
        self.add(|pending| pending.notices = true);
    }

    pub(in crate::hall) fn for_match(
        &self,
        id: MatchId,
        Changed { seq, people, last_move }: Changed,
        lists: bool,
    ) {
        self.add(|pending| {
            let changed = pending.matches.entry(id).or_default();
            (changed.seq, changed.last_move) = (seq, last_move);
            changed.people.extend(people);
            changed.people.sort();
            changed.people.dedup();
            pending.lists |= lists;
        });
    }

    pub(in crate::hall) async fn send(&self) -> Result<(), StoreError> {
        let Pending { matches, lists, notices } = std::mem::take(&mut *self.pending.lock());
        let matches: Vec<(MatchId, Changed)> = matches.into_iter().collect();
        let only_notices = (matches.is_empty() && notices).then_some(&[][..]);
        let most_people =
            matches.iter().map(|(_, changed)| changed.people.len()).max().unwrap_or(0);
        for matches in matches
            .chunks((NAMES_PER_WAKE_UP / (1 + NAMES_PER_MOVE + most_people)).max(1))
            .chain(only_notices)
        {
            let wake_up = WakeUp { node: self.store.node, matches: matches.into(), lists, notices };
            self.store.wake(serde_json::to_string(&wake_up)?).await?;
        }
        Ok(())
    }
}
