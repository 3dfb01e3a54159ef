//! Solver work, on low-priority threads behind a bounded queue that shares them out fairly.

mod queue;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use serde_json::Value;
use tokio::sync::oneshot;

pub(super) use queue::Work;

use super::{LimitKey, Metrics};
use crate::game::{AnyGame, Cancel, Refusal, Search, Variant, refuse};
use crate::matches::Origin;
use queue::{Job, Queue, QueueKey};

struct Pool {
    queue: Mutex<Queue>,
    changed: Condvar,
    metrics: Metrics,
}

pub(super) struct Compute(Arc<Pool>);

impl Compute {
    pub(super) fn start(move_time: Duration, metrics: Metrics) -> Self {
        let threads =
            Queue::threads_for(std::thread::available_parallelism().map_or(1, usize::from));
        let queue = Mutex::new(Queue::new(threads, move_time));
        let pool = Arc::new(Pool { queue, changed: Condvar::new(), metrics });
        for _ in 0..threads {
            let pool = pool.clone();
            if let Err(error) =
                std::thread::Builder::new().name("solver".into()).spawn(move || pool.work())
            {
                tracing::error!(%error, "cannot start a solver thread");
            }
        }
        Self(pool)
    }

    pub(super) fn waiting(&self) -> usize {
        self.0.queue.lock().len()
    }

    /// Dropping the future cancels the job.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: Work,
        owners: Vec<LimitKey>,
        job: impl FnOnce(Search) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let ((reply, answer), cancel) = (oneshot::channel(), Cancel::default());
        let search = Search::new().with_cancel(cancel.clone()).with_seed(rand::random());
        let run = Box::new(move |time| _ = reply.send(job(search.with_time(time))));
        let key = self.0.queue.lock().add(Job { work, owners, queued: Instant::now(), run })?;
        self.0.changed.notify_one();
        let _guard = JobGuard { pool: &self.0, key, cancel };
        answer.await.unwrap_or_else(|_| refuse!(solver_failed))
    }

    /// If `is_shared`, several people will play the board.
    pub(super) async fn generate(
        &self,
        game: &'static dyn AnyGame,
        variant: Variant,
        origin: Origin,
        is_shared: bool,
        owners: Vec<LimitKey>,
    ) -> Result<Value, Refusal> {
        self.run(Work::Board, owners, move |search| {
            game.generate(&variant, is_shared, &mut search.with_seed(origin.seed()))
        })
        .await
    }
}

impl Drop for Compute {
    fn drop(&mut self) {
        self.0.queue.lock().is_closed = true;
        self.0.changed.notify_all();
    }
}

/// Takes its job out of the queue, or stops it, when dropped.
struct JobGuard<'a> {
    pool: &'a Pool,
    key: QueueKey,
    cancel: Cancel,
}

impl Drop for JobGuard<'_> {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.pool.queue.lock().cancel(self.key);
    }
}

impl Pool {
    fn work(&self) {
        // Only Linux gives a thread a priority of its own; elsewhere this would slow the whole server.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(10);
        let mut queue = self.queue.lock();
        while !queue.is_closed {
            let started = Instant::now();
            let Some((lane, job, budget)) = queue.start_next(started) else {
                self.changed.wait(&mut queue);
                continue;
            };
            let run = AssertUnwindSafe(|| (job.run)(budget));
            if MutexGuard::unlocked(&mut queue, || catch_unwind(run)).is_err() {
                self.metrics.panics.inc();
                tracing::error!("a solver panicked");
            }
            self.metrics.solver_seconds.inc_by(started.elapsed().as_secs_f64());
            queue.finish(lane, job.work, &job.owners, started.elapsed());
            if queue.len() > 0 {
                self.changed.notify_one();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::matches::PlayerId;

    fn start() -> Compute {
        Compute::start(Duration::from_secs(1), Metrics::default())
    }

    fn player(id: usize) -> Vec<LimitKey> {
        vec![LimitKey::Player(PlayerId(id as i64))]
    }

    fn endless(search: Search) -> Result<(), Refusal> {
        let mut search = search.with_time(Duration::MAX);
        while search.tick().is_ok() {
            std::thread::yield_now();
        }
        Ok(())
    }

    #[tokio::test]
    async fn a_panic_fails_one_job_and_a_dropped_job_is_cancelled() {
        let compute = start();
        for _ in 0..50 {
            let panics = compute
                .run::<()>(Work::Hint, player(0), |_| std::panic::resume_unwind(Box::new(())));
            assert!(panics.await.is_err());
        }
        let ((started, has_started), (stopped, has_stopped)) =
            (oneshot::channel(), oneshot::channel());
        let job = compute.run(Work::Hint, player(0), |search| {
            _ = started.send(());
            endless(search).map(|()| _ = stopped.send(()))
        });
        tokio::select! {
            _ = job => panic!("the job ended by itself"),
            _ = has_started => {}
        }
        has_stopped.await.unwrap();
    }

    #[tokio::test]
    async fn endless_jobs_of_one_player_leave_room_for_any_work_of_another() {
        let compute = start();
        let kinds = [Work::ComputerMove, Work::Hint, Work::Board, Work::Analysis];
        let mut flood: Vec<_> = (0..200)
            .map(|n| Box::pin(compute.run(kinds[(n + 1) % 4], player(0), endless)))
            .collect();
        flood.iter_mut().for_each(|job| assert!(job.now_or_never().is_none()));
        for (other, work) in (1..).zip(kinds) {
            compute.run(work, player(other), |_| Ok(())).await.unwrap();
        }
        drop(flood);
        assert_eq!(compute.waiting(), 0);
    }

    #[tokio::test]
    async fn endless_jobs_of_many_players_leave_room_for_quicker_work() {
        for (slow, quick) in [(Work::ComputerMove, Work::Hint), (Work::Hint, Work::Short)] {
            let compute = start();
            let mut flood: Vec<_> =
                (1..200).map(|n| Box::pin(compute.run(slow, player(n), endless))).collect();
            flood.iter_mut().for_each(|job| assert!(job.now_or_never().is_none()));
            compute.run(quick, player(0), |_| Ok(())).await.unwrap();
            assert!(compute.waiting() > 100);
        }
    }
}
