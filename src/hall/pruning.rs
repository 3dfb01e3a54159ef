//! Keeping the store from growing for ever.

use std::sync::Arc;
use std::time::Duration;

use super::{Hall, Retention};
use crate::store::StoreError;

const PERIOD: Duration = Duration::from_secs(10 * 60);
/// Between batches, so that players' moves have the writer most of the time.
const BREATHER: Duration = Duration::from_millis(20);

impl Hall {
    pub(super) async fn keep_pruning(self: Arc<Self>, retention: Retention) {
        loop {
            let next = self.clock.now() + PERIOD;
            // The store has logged any failure, and the next round tries again.
            while self.prune_some(&retention).await == Ok(true) {
                tokio::time::sleep(BREATHER).await;
            }
            _ = self.store.prune_expired(self.clock.now()).await;
            while self.clock.now() < next {
                self.clock.sleep_until(next).await;
            }
        }
    }

    async fn prune_some(&self, retention: &Retention) -> Result<bool, StoreError> {
        let (now, mut has_pruned) = (self.clock.now(), false);
        if let Some(life) = retention.move_logs.0 {
            has_pruned = self.store.prune_logs(now - life).await?;
        }
        if let Some(life) = retention.guest_games.0 {
            let is_online = |id| self.presence.lock().is_online(id);
            // A guest only goes after their games have.
            has_pruned |= self.store.prune_temporary(now - life).await?
                || self.store.prune_guests(now - life, now, is_online).await?;
        }
        Ok(has_pruned)
    }
}
