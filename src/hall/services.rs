//! What every part of the hall is given.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::policy::SharedPolicy;
use super::{Clock, Metrics, RateLimits};
use crate::api::Error;
use crate::store::{Store, StoreError};

/// How often the store is asked for deadlines, and a lease is renewed.
pub(super) const POLL_PERIOD: Duration = Duration::from_secs(1);
/// Between batches of background writes, so that players' moves have the writer most of the time.
pub(super) const BATCH_PAUSE: Duration = Duration::from_millis(20);

pub(super) struct Services {
    pub(super) store: Store,
    pub(super) clock: Clock,
    pub(super) policy: SharedPolicy,
    pub(super) rate_limits: Arc<RateLimits>,
    pub(super) metrics: Metrics,
    /// Closing the hall waits for these.
    pub(super) tasks: TaskTracker,
    pub(super) closing: CancellationToken,
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::InDoubt(_) => Self::InDoubt,
            error => Self::Storage(error.to_string()),
        }
    }
}

impl Services {
    /// For work that must be finished even if its connection has gone.
    pub(super) fn spawn<T: Send + 'static>(
        &self,
        task: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<T> {
        self.tasks.spawn(task.boxed())
    }

    pub(super) fn spawn_until_closed(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.closing.clone().run_until_cancelled_owned(task.boxed()));
    }
}
