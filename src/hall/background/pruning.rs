//! Keeping the store from growing for ever.

use std::sync::Arc;
use std::time::Duration;

use crate::hall::presence::SharedPresence;
use crate::hall::services::{BATCH_PAUSE, Services};
use crate::store::StoreError;

const PERIOD: Duration = Duration::from_secs(10 * 60);
/// Long enough for every node to hear that it has closed.
const CLOSED_TABLE_LIFE: Duration = Duration::from_secs(60 * 60);

pub(in crate::hall) async fn run(services: Arc<Services>, presence: SharedPresence) {
    let Services { store, clock, .. } = &*services;
    loop {
        let next = clock.now() + PERIOD;
        // The store has logged any failure, and the next round tries again.
        while prune_batch(&services, &presence).await == Ok(true) {
            tokio::time::sleep(BATCH_PAUSE).await;
        }
        _ = store.prune_expired(clock.now(), services.policy.get().retention.reports.0).await;
        while clock.now() < next {
            clock.sleep_until(next).await;
        }
    }
}

/// Returns whether it found anything.
async fn prune_batch(services: &Services, presence: &SharedPresence) -> Result<bool, StoreError> {
    let (store, now) = (&services.store, services.clock.now());
    let retention = services.policy.get().retention.clone();
    let mut has_pruned = store.prune_gatherings(now - CLOSED_TABLE_LIFE).await?;
    if let Some(life) = retention.move_logs.0 {
        has_pruned |= store.prune_logs(now - life).await?;
    }
    if let Some(life) = retention.guest_games.0 {
        let is_online = |id| presence.lock().is_online(id);
        // A guest only goes after their games have.
        has_pruned |= store.prune_temporary(now - life).await?
            || store.prune_guests(now - life, now, is_online).await?;
    }
    Ok(has_pruned)
}
