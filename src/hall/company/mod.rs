//! The other nodes of a hall. They never talk to each other, only to the store.
//!
//! Whatever one has to tell is stored first. A wake-up then says where to look, and a poll looks anyway.

mod chore;
mod hearing;
mod lease;
mod posting;
mod wake_ups;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use super::Hall;
use super::pulse::PERIOD;
use crate::matches::MatchId;
use crate::store::{NodeId, Sharing, StoreError};
use chore::CoalescedTask;

/// While wake-ups arrive, the poll behind them runs only once in this many rounds.
const ROUNDS_PER_POLL: u32 = 5;

#[derive(Default)]
pub(super) struct Company {
    fellows: Mutex<HashMap<NodeId, hearing::Node>>,
    outbox: Mutex<posting::Outbox>,
    wake_up: Mutex<wake_ups::Pending>,
    /// The matches that are being read, and whether each must then be read again.
    behind: Mutex<HashMap<MatchId, bool>>,
    posting: CoalescedTask,
    hearing: CoalescedTask,
    waking: CoalescedTask,
    is_listening: AtomicBool,
    is_poll_due: AtomicBool,
}

impl Company {
    pub(super) fn others(&self) -> usize {
        self.fellows.lock().len()
    }

    pub(super) fn is_listening(&self) -> bool {
        self.is_listening.load(Ordering::SeqCst)
    }
}

impl Hall {
    /// Whether there may be anyone to tell. A lone server on SQLite writes nothing for others.
    fn is_shared(&self) -> bool {
        self.store.sharing() == Sharing::Server || self.company.others() > 0
    }

    pub(super) async fn join_company(self: &Arc<Self>) -> Result<(), StoreError> {
        self.follow_database_clock().await?;
        self.hear(true).await?;
        self.load_sanctions().await?;
        self.take_lease().await?;
        self.touch_lobby(true);
        let arcade = self.clone();
        self.spawn_until_closed(async move {
            let Company { posting, hearing, waking, .. } = &arcade.company;
            tokio::join!(
                posting.serve(|| arcade.post()),
                hearing.serve(|| arcade.hear(false)),
                waking.serve(|| arcade.send_wake_ups()),
                arcade.keep_listening(),
                arcade.keep_lease(),
                arcade.keep_watch(),
            );
        });
        Ok(())
    }

    pub(super) async fn leave_company(self: &Arc<Self>) -> Result<(), StoreError> {
        self.post().await?;
        self.store.end_lease(self.clock.now()).await?;
        self.send_wake_ups().await
    }

    async fn keep_watch(self: &Arc<Self>) {
        for round in (0..ROUNDS_PER_POLL).cycle() {
            tokio::time::sleep(PERIOD).await;
            // The store has logged any failure, and the next round tries again.
            if !self.company.hearing.complete().await || self.end_stall().await.is_err() {
                self.trust_everyone_again();
                continue;
            }
            self.company.posting.request();
            let is_routine =
                self.company.others() > 0 && (round == 0 || !self.company.is_listening());
            if (self.company.is_poll_due.swap(false, Ordering::SeqCst) || is_routine)
                && self.poll().await.is_err()
            {
                self.company.is_poll_due.store(true, Ordering::SeqCst);
            }
            for node in self.count_silence() {
                _ = self.give_up(node).await;
            }
        }
    }

    /// After any break with the store, since a database that has crashed comes back with no notices.
    pub(super) fn start_afresh(&self) {
        self.post_everyone();
        self.hear_everything();
        self.company.is_poll_due.store(true, Ordering::SeqCst);
    }

    async fn wait_for(&self, chore: &CoalescedTask) {
        if self.is_shared() && !self.is_stalled() {
            self.closing.run_until_cancelled(chore.complete()).await;
        }
    }

    /// Returns once the others can read all that this node has had to say, or the store has failed.
    pub(super) async fn posted(&self) {
        self.wait_for(&self.company.posting).await;
    }

    /// Returns once this node knows all that the others have posted, or the store has failed.
    pub(super) async fn heard(&self) {
        self.wait_for(&self.company.hearing).await;
    }
}
