//! Whether moves can be stored. While the store fails or the process is frozen, no clock should run.

use std::sync::Arc;

use parking_lot::Mutex;

use super::clock::HEARTBEAT;
use super::presence::SharedPresence;
use super::services::Services;
use crate::matches::Time;
use crate::store::StoreError;

/// A run of failed writes, or a freeze, that has not yet been made up for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Stall {
    /// When the first write was begun, or the process last ran.
    pub(super) since: Time,
    /// When the latest write failed, or the process ran again.
    pub(super) until: Time,
    pub(super) has_failed_write: bool,
}

pub(super) struct StorageHealth {
    services: Arc<Services>,
    presence: SharedPresence,
    stall: Mutex<Option<Stall>>,
}

impl StorageHealth {
    pub(super) fn new(services: Arc<Services>, presence: SharedPresence) -> Self {
        Self { services, presence, stall: Mutex::default() }
    }

    /// Runs a write, and starts or extends a stall if it fails.
    pub(super) async fn write(
        &self,
        write: impl Future<Output = Result<(), StoreError>>,
    ) -> Result<(), StoreError> {
        let began = self.services.clock.now();
        let result = write.await;
        if let Err(StoreError::Unavailable(_) | StoreError::InDoubt(_)) = result {
            self.note_failure(began);
        }
        result
    }

    fn note_failure(&self, began: Time) {
        self.services.metrics.commit_failures.inc();
        let earlier = self.extend(&mut self.stall.lock(), began, true);
        if !earlier.is_some_and(|stall| stall.has_failed_write) {
            self.wake_clients();
        }
    }

    /// Returns the stall as it was.
    fn extend(
        &self,
        stall: &mut Option<Stall>,
        since: Time,
        has_failed_write: bool,
    ) -> Option<Stall> {
        stall.replace(Stall {
            since: stall.map_or(since, |stall| stall.since.min(since)),
            until: self.services.clock.now(),
            has_failed_write: has_failed_write || stall.is_some_and(|stall| stall.has_failed_write),
        })
    }

    /// After a freeze any task may be the first to run, so this looks for one itself.
    pub(super) fn stall(&self) -> Option<Stall> {
        let mut stall = self.stall.lock();
        if let Some(since) = self.services.clock.frozen_since() {
            let seconds = self.services.clock.now().since(since).as_secs_f64();
            tracing::warn!(seconds, "the server has been frozen, and gives that time back");
            self.extend(&mut stall, since, false);
        }
        *stall
    }

    pub(super) async fn watch_for_freezes(self: Arc<Self>) {
        loop {
            self.stall();
            tokio::time::sleep(HEARTBEAT).await;
        }
    }

    pub(super) fn is_down(&self) -> bool {
        self.stall.lock().is_some_and(|stall| stall.has_failed_write)
    }

    /// Ends `stall`, unless another write has failed since. Returns whether it did.
    pub(super) fn end(&self, stall: Stall) -> bool {
        let has_ended = self.stall.lock().take_if(|latest| *latest == stall).is_some();
        if has_ended && stall.has_failed_write {
            self.wake_clients();
        }
        has_ended
    }

    fn wake_clients(&self) {
        self.presence.lock().connections().for_each(|(_, connection)| connection.inbox.wake());
    }
}
