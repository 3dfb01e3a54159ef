//! Solver work, on low-priority threads behind a bounded queue.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use crate::games::{Refusal, refuse};
use crate::solvers::{Cancel, Search};

const MAX_QUEUED: usize = 4096;

/// In the order in which queued work is taken.
#[derive(Debug, Clone, Copy)]
pub(super) enum Work {
    ComputerMove,
    Hint,
    Board,
    /// A review, or a solver to watch.
    Study,
}

impl Work {
    fn time_limit(self) -> Duration {
        Duration::from_millis(match self {
            Self::ComputerMove | Self::Hint => 1_000,
            Self::Board | Self::Study => 3_000,
        })
    }
}

type Task = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Queue {
    by_work: [VecDeque<Task>; 4],
    is_closed: bool,
}

pub(super) struct Compute(Arc<(Mutex<Queue>, Condvar)>);

impl Compute {
    pub(super) fn start() -> Self {
        let shared: Arc<(Mutex<Queue>, Condvar)> = Arc::default();
        // More threads than cores, so that a quick hint need not wait for long searches to end.
        let threads = 2 * std::thread::available_parallelism().map_or(1, usize::from) + 2;
        for _ in 0..threads {
            let shared = shared.clone();
            if let Err(error) =
                std::thread::Builder::new().name("solver".into()).spawn(move || work(&shared))
            {
                tracing::error!(%error, "cannot start a solver thread");
            }
        }
        Self(shared)
    }

    /// Dropping the future cancels the job.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: Work,
        job: impl FnOnce(Search) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        let guard = CancelOnDrop(Cancel::default());
        let cancel = guard.0.clone();
        let task = move || {
            if !cancel.is_cancelled() {
                _ = reply.send(job(Search::new()
                    .with_time(work.time_limit())
                    .with_cancel(cancel)
                    .with_seed(rand::random())));
            }
        };
        {
            let queue = &mut self.0.0.lock().by_work[work as usize];
            if queue.len() >= MAX_QUEUED {
                refuse!("The server's solvers are busy. Try again in a moment.");
            }
            queue.push_back(Box::new(task));
        }
        self.0.1.notify_one();
        answer.await.unwrap_or_else(|_| refuse!("The solver failed."))
    }
}

impl Drop for Compute {
    fn drop(&mut self) {
        self.0.0.lock().is_closed = true;
        self.0.1.notify_all();
    }
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn work((queue, filled): &(Mutex<Queue>, Condvar)) {
    // Only Linux gives a thread a priority of its own; elsewhere this would slow the whole server.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    loop {
        let mut locked = queue.lock();
        filled.wait_while(&mut locked, |queue| {
            !queue.is_closed && queue.by_work.iter().all(VecDeque::is_empty)
        });
        let Some(task) = locked.by_work.iter_mut().find_map(VecDeque::pop_front) else { return };
        drop(locked);
        if catch_unwind(AssertUnwindSafe(task)).is_err() {
            tracing::error!("a solver panicked");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_one_job_and_a_dropped_job_is_cancelled() {
        let compute = Compute::start();
        for _ in 0..50 {
            assert!(
                compute
                    .run::<()>(Work::Hint, |_| std::panic::resume_unwind(Box::new(())))
                    .await
                    .is_err()
            );
        }
        let ((started, has_started), (stopped, has_stopped)) =
            (oneshot::channel(), oneshot::channel());
        let endless = compute.run(Work::Hint, |search| {
            let mut search = search.with_time(Duration::MAX);
            _ = started.send(());
            while search.tick().is_ok() {}
            _ = stopped.send(());
            Ok(())
        });
        tokio::select! {
            _ = endless => panic!("the job ended by itself"),
            _ = has_started => {}
        }
        has_stopped.await.unwrap();
    }
}
