//! Telling the other nodes who is online here, and passing signals on.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::hall::Hall;
use crate::hall::presence::PlayerStatus;
use crate::hall::signals::Signal;
use crate::matches::PlayerId;
use crate::store::{Notice, StoreError};

/// How long a signal, or word of a departure, stays in the store. Far longer than a lease.
const NOTICE_LIFE: Duration = Duration::from_secs(60);
/// While the store is away, signals beyond these are dropped, the oldest talk first.
const MAX_WAITING_SIGNALS: usize = 4096;
const AT_A_TIME: usize = 256;

/// Nodes of different releases share a hall, so kinds and fields may be added but never changed.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Body {
    Here(PlayerStatus),
    Gone,
    Signal(Signal),
}

#[derive(Default)]
pub(super) struct Outbox {
    signals: VecDeque<Signal>,
    changed: HashSet<PlayerId>,
    /// Those whom the others take to be here.
    announced: HashSet<PlayerId>,
    /// Kept until they are stored, and sent again as they are, so that numbers only ever rise.
    unsent: Vec<Notice>,
    numbered: i64,
}

impl Hall {
    pub(in crate::hall) fn tell_others(&self, signal: Signal) {
        if self.is_shared() {
            let signals = &mut self.company.outbox.lock().signals;
            let is_same = |waiting: &Signal| match (waiting, &signal) {
                (Signal::PlayerChanged(first), Signal::PlayerChanged(second)) => first == second,
                _ => false,
            };
            if signals.iter().any(is_same) {
                return;
            }
            if signals.len() == MAX_WAITING_SIGNALS {
                let talk = signals.iter().position(|waiting| matches!(waiting, Signal::Say { .. }));
                signals.remove(talk.unwrap_or(0));
            }
            signals.push_back(signal);
            self.company.posting.request();
        }
    }

    /// Notes that a player has come or gone here, or looks different in a list.
    pub(in crate::hall) fn show_player(&self, id: PlayerId) {
        self.touch_lobby(false);
        let mut outbox = self.company.outbox.lock();
        let is_here = self.is_shared() && self.presence.lock().get(id).is_some();
        if is_here || outbox.announced.contains(&id) {
            outbox.changed.insert(id);
            self.company.posting.request();
        } else {
            outbox.changed.remove(&id);
        }
    }

    pub(super) fn post_everyone(&self) {
        if self.is_shared() {
            let here = self.presence.lock().here();
            self.company.outbox.lock().changed.extend(here);
            self.company.posting.request();
        }
    }

    pub(super) async fn post(&self) -> Result<(), StoreError> {
        // Bounded, so that a steady stream does not keep those who wait from hearing that theirs is stored.
        let waiting = {
            let outbox = self.company.outbox.lock();
            outbox.unsent.len().min(1)
                + outbox.signals.len().max(outbox.changed.len()).div_ceil(AT_A_TIME)
        };
        for _ in 0..waiting {
            self.store.post(&self.next_notices()?, self.clock.now()).await?;
            self.company.outbox.lock().unsent.clear();
            self.wake_others_to_hear();
        }
        Ok(())
    }

    fn next_notices(&self) -> Result<Vec<Notice>, StoreError> {
        let Outbox { signals, changed, announced, unsent, numbered } =
            &mut *self.company.outbox.lock();
        if unsent.is_empty() {
            let (presence, expires) = (self.presence.lock(), self.clock.now() + NOTICE_LIFE);
            let players = changed.extract_if(|_| true).take(AT_A_TIME).map(|id| {
                match presence.sighting(id) {
                    Some(sighting) => {
                        announced.insert(id);
                        (Some(id), None, Body::Here(sighting))
                    }
                    None => {
                        announced.remove(&id);
                        (Some(id), Some(expires), Body::Gone)
                    }
                }
            });
            let signals = signals.drain(..signals.len().min(AT_A_TIME));
            for (player, expires, body) in
                players.chain(signals.map(|signal| (None, Some(expires), Body::Signal(signal))))
            {
                *numbered += 1;
                unsent.push(Notice {
                    number: *numbered,
                    player,
                    expires,
                    body: serde_json::to_string(&body)?,
                });
            }
        }
        Ok(unsent.clone())
    }
}
