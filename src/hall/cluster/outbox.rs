//! What this node has yet to publish: signals, and changes to who is online here.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use super::{NoticeBody, Signal};
use crate::hall::presence::Presence;
use crate::matches::{PlayerId, Time};
use crate::store::{Notice, StoreError};

/// How long a signal, or a notice of departure, stays in the store. Far longer than a lease.
const NOTICE_LIFE: Duration = Duration::from_secs(60);
/// While the store is down, signals beyond these are dropped, the oldest talk first.
const MAX_WAITING_SIGNALS: usize = 4096;
const BATCH: usize = 256;

#[derive(Default)]
pub(super) struct Outbox {
    signals: VecDeque<Signal>,
    changed: HashSet<PlayerId>,
    /// The players whom the other nodes list as online here.
    announced: HashSet<PlayerId>,
    /// Kept until they are stored, and sent again as they are, so that numbers only ever rise.
    unsent: Vec<Notice>,
    last_number: i64,
}

impl Outbox {
    pub(super) fn add_signal(&mut self, signal: Signal) {
        let is_same = |waiting: &Signal| match (waiting, &signal) {
            (Signal::PlayerChanged(first), Signal::PlayerChanged(second)) => first == second,
            (Signal::GatheringChanged(first), Signal::GatheringChanged(second)) => first == second,
            _ => false,
        };
        if self.signals.iter().any(is_same) {
            return;
        }
        if self.signals.len() == MAX_WAITING_SIGNALS {
            let talk = self
                .signals
                .iter()
                .position(|waiting| matches!(waiting, Signal::Say { .. } | Signal::GuestLeft(_)));
            self.signals.remove(talk.unwrap_or(0));
        }
        self.signals.push_back(signal);
    }

    /// Returns whether there is something to publish. A player who left unannounced needs no notice.
    pub(super) fn add_player(&mut self, id: PlayerId, is_here: bool) -> bool {
        let is_news = is_here || self.announced.contains(&id);
        _ = if is_news { self.changed.insert(id) } else { self.changed.remove(&id) };
        is_news
    }

    pub(super) fn add_players(&mut self, here: Vec<PlayerId>) {
        self.changed.extend(here);
    }

    pub(super) fn batches_waiting(&self) -> usize {
        self.unsent.len().min(1) + self.signals.len().max(self.changed.len()).div_ceil(BATCH)
    }

    /// The same batch comes again until [`Self::mark_sent`] is called.
    pub(super) fn next_batch(
        &mut self,
        presence: &Presence,
        now: Time,
    ) -> Result<Vec<Notice>, StoreError> {
        let Self { signals, changed, announced, unsent, last_number } = self;
        if unsent.is_empty() {
            let expires = Some(now + NOTICE_LIFE);
            let players =
                changed.extract_if(|_| true).take(BATCH).map(|id| match presence.status(id) {
                    Some(status) => {
                        announced.insert(id);
                        (Some(id), None, NoticeBody::Here(status))
                    }
                    None => {
                        announced.remove(&id);
                        (Some(id), expires, NoticeBody::Gone)
                    }
                });
            let signals = signals.drain(..signals.len().min(BATCH));
            let signals = signals.map(|signal| (None, expires, NoticeBody::Signal(signal)));
            for (player, expires, body) in players.chain(signals) {
                *last_number += 1;
                let body = serde_json::to_string(&body)?;
                unsent.push(Notice { number: *last_number, player, expires, body });
            }
        }
        Ok(unsent.clone())
    }

    pub(super) fn mark_sent(&mut self) {
        self.unsent.clear();
    }
}
