//! While the store takes no moves, nobody's clock should run.

use std::sync::Arc;

use super::Arcade;
use crate::play::Time;
use crate::store::StoreError;

/// The fact that holds when a server was last known to be up with time passing in a match.
pub(super) const HEARTBEAT: &str = "alive_at";

/// A run of failed writes that has not yet been made up for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Stall {
    /// When the first was begun.
    pub(super) since: Time,
    /// When the latest failed.
    pub(super) until: Time,
}

impl Arcade {
    /// Runs a write, and notes if it fails.
    pub(super) async fn write(
        &self,
        write: impl Future<Output = Result<(), StoreError>>,
    ) -> Result<(), StoreError> {
        let began = self.clock.now();
        let result = write.await;
        if let Err(StoreError::Unavailable(_)) = result {
            self.note_failure(began);
        }
        result
    }

    pub(super) fn note_failure(&self, began: Time) {
        self.metrics.commit_failures.inc();
        let mut stall = self.stall.lock();
        *stall = Some(Stall {
            since: stall.map_or(began, |stall| stall.since),
            until: self.clock.now(),
        });
    }

    /// Shows that this server is up and can write.
    pub(crate) async fn beat(&self) -> Result<(), StoreError> {
        self.write(self.store.set_fact(HEARTBEAT, &self.clock.now().0.to_string())).await
    }

    /// Once writes work again, credits each match that is being played here.
    pub(super) async fn end_stall(self: &Arc<Self>) -> Result<(), StoreError> {
        let Some(stall) = *self.stall.lock() else { return Ok(()) };
        self.beat().await?;
        let ids = self.tables.lock().keys().copied().collect();
        if self.for_each(ids, Self::settle).await {
            self.stall.lock().take_if(|latest| *latest == stall);
            tracing::info!("the database takes writes again");
        }
        Ok(())
    }
}
