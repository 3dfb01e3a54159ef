//! The one place where the arcade learns the time.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use tokio::sync::watch;

use crate::play::Time;

/// The system's time, or for tests one that stands still until it is moved.
#[derive(Debug, Clone, Default)]
pub(crate) struct Clock {
    injected: Option<Arc<(AtomicI64, watch::Sender<()>)>>,
}

impl Clock {
    pub(crate) fn now(&self) -> Time {
        match &self.injected {
            Some(injected) => Time(injected.0.load(Ordering::SeqCst)),
            None => Time(
                SystemTime::now()
                    .duration_since(UNIX_EPOCH)
                    .map_or(0, |time| time.as_millis() as i64),
            ),
        }
    }

    /// Returns at `time`, or sooner if the clock is moved.
    pub(crate) async fn sleep_until(&self, time: Time) {
        let moved = self.injected.as_ref().map(|injected| injected.1.subscribe());
        let left = time.since(self.now());
        match moved {
            Some(mut moved) => _ = tokio::time::timeout(left, moved.changed()).await,
            None => tokio::time::sleep(left).await,
        }
    }
}

#[cfg(test)]
impl Clock {
    pub(crate) fn standing_at(time: Time) -> Self {
        Self { injected: Some(Arc::new((AtomicI64::new(time.0), watch::Sender::new(())))) }
    }

    pub(crate) fn advance(&self, by: std::time::Duration) {
        let injected = self.injected.as_ref().unwrap();
        injected.0.fetch_add(by.as_millis() as i64, Ordering::SeqCst);
        injected.1.send_replace(());
    }
}
