//! Whether the store takes writes. While it does not, nobody's clock should run.

use std::sync::Arc;

use parking_lot::Mutex;

use super::presence::SharedPresence;
use super::services::Services;
use crate::matches::Time;
use crate::store::StoreError;

/// A run of failed writes that has not yet been made up for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Stall {
    /// When the first was begun.
    pub(super) since: Time,
    /// When the latest failed.
    pub(super) until: Time,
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
        let earlier = {
            let mut stall = self.stall.lock();
            let since = stall.map_or(began, |stall| stall.since.min(began));
            stall.replace(Stall { since, until: self.services.clock.now() })
        };
        if earlier.is_none() {
            self.wake_clients();
        }
    }

    pub(super) fn stall(&self) -> Option<Stall> {
        *self.stall.lock()
    }

    pub(super) fn is_down(&self) -> bool {
        self.stall().is_some()
    }

    /// Ends `stall`, unless another write has failed since. Returns whether it did.
    pub(super) fn end(&self, stall: Stall) -> bool {
        let has_ended = self.stall.lock().take_if(|latest| *latest == stall).is_some();
        if has_ended {
            self.wake_clients();
        }
        has_ended
    }

    fn wake_clients(&self) {
        self.presence.lock().connections().for_each(|(_, connection)| connection.inbox.wake());
    }
}
