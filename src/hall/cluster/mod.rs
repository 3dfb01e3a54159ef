//! The other nodes of a hall. They never talk to each other, only to the store.
//!
//! A node stores what it has to tell, and then sends a wake-up. `background` has the receiving end.

mod coalesce;
mod nodes;
mod outbox;
mod shared_limits;
mod signal;
mod wake_ups;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use coalesce::CoalescedTask;
pub(super) use nodes::{Cursor, LEASE_ROUNDS};
pub(super) use signal::{NoticeBody, Signal};
pub(super) use wake_ups::{Changed, StoredMove, WakeUp};

use super::presence::SharedPresence;
use super::services::Services;
use super::storage::StorageHealth;
use crate::matches::PlayerId;
use crate::store::{Sharing, StoreError};

/// A node that has not renewed its lease for this long has probably gone.
pub(super) const SUSPECT_AFTER: Duration = Duration::from_secs(2);

pub(super) struct Cluster {
    services: Arc<Services>,
    presence: SharedPresence,
    storage: Arc<StorageHealth>,
    outbox: Mutex<outbox::Outbox>,
    is_poll_due: AtomicBool,
    pub(super) nodes: nodes::Nodes,
    pub(super) wake_ups: wake_ups::WakeUps,
    pub(super) publishing: CoalescedTask,
    pub(super) receiving: CoalescedTask,
}

impl Cluster {
    pub(super) fn new(
        services: Arc<Services>,
        presence: SharedPresence,
        storage: Arc<StorageHealth>,
    ) -> Self {
        Self {
            wake_ups: wake_ups::WakeUps::new(services.store.clone()),
            services,
            presence,
            storage,
            outbox: Mutex::default(),
            is_poll_due: AtomicBool::new(false),
            nodes: nodes::Nodes::default(),
            publishing: CoalescedTask::default(),
            receiving: CoalescedTask::default(),
        }
    }

    /// Whether there may be anyone to tell. A lone server on SQLite writes nothing for others.
    pub(super) fn is_shared(&self) -> bool {
        self.services.store.sharing() == Sharing::Server || self.nodes.count() > 0
    }

    pub(super) fn publish_signal(&self, signal: Signal) {
        if self.is_shared() {
            self.outbox.lock().add_signal(signal);
            self.publishing.request();
        }
    }

    /// Tells the others that a player has come or gone here, or looks different in a list.
    pub(super) fn publish_player(&self, id: PlayerId) {
        let mut outbox = self.outbox.lock();
        if outbox.add_player(id, self.is_shared() && self.presence.lock().get(id).is_some()) {
            self.publishing.request();
        }
    }

    pub(super) fn publish_everyone(&self) {
        if self.is_shared() {
            let here = self.presence.lock().here();
            self.outbox.lock().add_players(here);
            self.publishing.request();
        }
    }

    /// Stores what is in the outbox now. Later additions wait, so that a steady stream starves nobody.
    pub(super) async fn flush(&self) -> Result<(), StoreError> {
        let Services { store, clock, .. } = &*self.services;
        let batches = self.outbox.lock().batches_waiting();
        for _ in 0..batches {
            let batch = self.outbox.lock().next_batch(&self.presence.lock(), clock.now())?;
            store.post(&batch, clock.now()).await?;
            self.outbox.lock().mark_sent();
            self.wake_ups.for_notices();
        }
        Ok(())
    }

    async fn wait_for(&self, task: &CoalescedTask) {
        if self.is_shared() && !self.storage.is_down() {
            self.services.closing.run_until_cancelled(task.complete()).await;
        }
    }

    /// Returns once the others can read all that this node has published, or the store has failed.
    pub(super) async fn published(&self) {
        self.wait_for(&self.publishing).await;
    }

    /// Returns once this node has all that the others have published, or the store has failed.
    pub(super) async fn received(&self) {
        self.wait_for(&self.receiving).await;
    }

    pub(super) fn request_poll(&self) {
        self.is_poll_due.store(true, Ordering::SeqCst);
    }

    pub(super) fn take_poll_request(&self) -> bool {
        self.is_poll_due.swap(false, Ordering::SeqCst)
    }

    /// For after any break with the store, since a database that has crashed comes back with no notices.
    pub(super) fn resync(&self) {
        self.publish_everyone();
        self.nodes.mark_all_stale();
        self.receiving.request();
        self.request_poll();
        for (_, connection) in self.presence.lock().connections() {
            connection.inbox.post(|pending| pending.resync = true);
        }
    }

    pub(super) async fn follow_database_clock(&self) -> Result<(), StoreError> {
        let asked = Instant::now();
        if let Some(reading) = self.services.store.time().await? {
            self.services.clock.follow(reading, asked, Instant::now());
        }
        Ok(())
    }

    /// Shows that this server is up and can write.
    pub(super) async fn renew_lease(&self) -> Result<(), StoreError> {
        let Services { store, clock, .. } = &*self.services;
        let renewal = async {
            self.follow_database_clock().await?;
            // Until a stall has been credited, the others must go on leaving its players' flags alone.
            let alive = self.storage.stall().map_or(clock.now(), |stall| stall.since);
            match store.renew_lease(alive).await {
                Err(StoreError::Conflict) => {
                    store.take_lease(alive).await?;
                    tracing::warn!(
                        "the other nodes had given this one up, and it has joined again"
                    );
                    self.resync();
                    Ok(())
                }
                renewed => renewed,
            }
        };
        self.storage.write(renewal).await
    }
}
