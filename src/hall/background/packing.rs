//! Packing the matches that have come to rest, once release 0.1.0 will not need them again.

use std::sync::Arc;
use std::time::Duration;

use crate::hall::progress_log::ProgressLog;
use crate::hall::services::{BATCH_PAUSE, Services};
use crate::matches::Time;
use crate::store::{PACKED_STAGES, StoreError};

/// How often to look, and how long a match must have been left. That is time for every node to
/// store what it did before then.
const PERIOD: Duration = Duration::from_secs(10);
/// The fact that holds when a node that cannot read packs was last seen.
const OLD_NODE_SEEN: &str = "old_node_seen";

pub(in crate::hall) async fn run(services: Arc<Services>) {
    loop {
        let next = services.clock.now() + PERIOD;
        // The store has logged any failure, and the next round tries again.
        _ = pack_all(&services).await;
        while services.clock.now() < next {
            services.clock.sleep_until(next).await;
        }
    }
}

/// Whether release 0.1.0 is running, or an operator may still want it back. The first call must come
/// before this node's lease, which removes the row of the last server to stop.
pub(in crate::hall) async fn must_wait(services: &Services) -> Result<bool, StoreError> {
    let (store, now) = (&services.store, services.clock.now());
    if store.has_old_node().await? {
        return store.set_fact(OLD_NODE_SEEN, &now.0.to_string()).await.map(|()| true);
    }
    let seen = store.fact(OLD_NODE_SEEN).await?.and_then(|text| text.parse().ok());
    let window = services.policy.get().retention.rollback.0;
    Ok(seen.is_some_and(|seen| window.is_none_or(|window| now < Time(seen) + window)))
}

async fn pack_all(services: &Services) -> Result<(), StoreError> {
    let (store, now) = (&services.store, services.clock.now());
    let count_left = || async {
        let mut left = 0;
        for stage in PACKED_STAGES {
            left += store.count_to_pack(stage, now).await? as usize;
        }
        Ok(left)
    };
    let mut progress = ProgressLog::new("packing stored games");
    for stage in PACKED_STAGES {
        loop {
            if must_wait(services).await? {
                return Ok(());
            }
            match store.pack(stage, now - PERIOD, services.clock.now()).await {
                Ok(0) => break,
                Ok(count) => progress.add(count, count_left).await?,
                // Another node has packed them, or a player has come back to one.
                Err(StoreError::Conflict) => {}
                Err(error) => return Err(error),
            }
            tokio::time::sleep(BATCH_PAUSE).await;
        }
    }
    progress.finish();
    Ok(())
}
