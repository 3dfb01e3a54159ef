//! Lines in the log that say how far a long job has come.

use std::time::{Duration, Instant};

use crate::store::StoreError;

/// A job that is done sooner says nothing.
const PERIOD: Duration = Duration::from_secs(5);

pub(super) struct ProgressLog {
    job: &'static str,
    done: usize,
    total: Option<usize>,
    last_line: Instant,
}

impl ProgressLog {
    pub(super) fn new(job: &'static str) -> Self {
        Self { job, done: 0, total: None, last_line: Instant::now() }
    }

    /// `count_left` is called at most once.
    pub(super) async fn add<F>(
        &mut self,
        done: usize,
        count_left: impl FnOnce() -> F,
    ) -> Result<(), StoreError>
    where
        F: Future<Output = Result<usize, StoreError>>,
    {
        self.done += done;
        if self.last_line.elapsed() >= PERIOD {
            let total = match self.total {
                Some(total) => total.max(self.done),
                None => self.done + count_left().await?,
            };
            (self.total, self.last_line) = (Some(total), Instant::now());
            tracing::info!(done = self.done, of = total, "{}", self.job);
        }
        Ok(())
    }

    pub(super) fn finish(self) {
        if self.total.is_some() {
            tracing::info!(done = self.done, "finished {}", self.job);
        }
    }
}
