//! Solver work, on low-priority threads behind a bounded queue that shares them out fairly.
//!
//! Whoever has used the solvers much of late is *heavy*. Heavy jobs go last, and never get the
//! last two threads, so that everyone else's work starts at once.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio::sync::oneshot;

use super::limits::ExpiringMap;
use super::{LimitKey, Metrics};
use crate::game::{Cancel, Refusal, Search, refuse};

const MAX_QUEUED: usize = 16_384;
/// A second of work is paid off in this many, so a quarter of one thread is free.
const DEBT_PER_WORK: u32 = 4;
const HEAVY_DEBT: Duration = Duration::from_millis(500);
const MAX_DEBT: Duration = Duration::from_secs(60);

/// In the order in which queued work is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Work {
    ComputerMove,
    Hint,
    Board,
    /// A review, or a solver to watch.
    Analysis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lane {
    Light(Work),
    Heavy,
}

/// A job's lane, its time in that lane, and a unique number.
type QueueKey = (Lane, Instant, u64);

struct Job {
    work: Work,
    owners: Vec<LimitKey>,
    run: Box<dyn FnOnce(Duration) + Send>,
}

struct Debt {
    paid_off_by: Instant,
    /// The time limits of the jobs that are waiting or running, so that many count before any ends.
    reserved: Duration,
}

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<QueueKey, Job>,
    running: Vec<Lane>,
    debts: ExpiringMap<LimitKey, Debt>,
    job_count: u64,
    is_closed: bool,
}

struct Pool {
    queue: Mutex<Queue>,
    changed: Condvar,
    threads: usize,
    move_time: Duration,
    metrics: Metrics,
}

pub(super) struct Compute(Arc<Pool>);

impl Compute {
    pub(super) fn start(move_time: Duration, metrics: Metrics) -> Self {
        // More threads than cores, so that a quick hint need not wait for long searches to end.
        let threads = 2 * std::thread::available_parallelism().map_or(1, usize::from) + 2;
        let pool = Arc::new(Pool {
            queue: Mutex::default(),
            changed: Condvar::new(),
            threads,
            move_time,
            metrics,
        });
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
        self.0.queue.lock().waiting.len()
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
        let key = self.0.enqueue(Job { work, owners, run })?;
        let _guard = JobGuard { pool: &self.0, key, cancel };
        answer.await.unwrap_or_else(|_| refuse!("The solver failed."))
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
        let mut queue = self.pool.queue.lock();
        if let Some(job) = queue.waiting.remove(&self.key) {
            queue.settle(&job.owners, self.pool.time_limit(job.work), Duration::ZERO);
        }
    }
}

impl Queue {
    fn settle(&mut self, owners: &[LimitKey], reserved: Duration, used: Duration) {
        let now = Instant::now();
        for owner in owners {
            if let Some(debt) = self.debts.get_mut(owner) {
                debt.reserved -= reserved;
                debt.paid_off_by =
                    now + (debt.paid_off_by - now + used * DEBT_PER_WORK).min(MAX_DEBT);
            }
        }
    }

    /// The next job that may start, on one of so many threads.
    fn next(&self, threads: usize) -> Option<QueueKey> {
        let is_slow = |lane: Lane| !matches!(lane, Lane::Light(Work::Hint | Work::Board));
        let slow = self.running.iter().filter(|&&lane| is_slow(lane)).count();
        let kept_free = |lane: Lane| usize::from(is_slow(lane)) + usize::from(lane == Lane::Heavy);
        let may_start = |lane: Lane| slow + kept_free(lane) < threads;
        self.waiting.keys().copied().find(|&(lane, ..)| may_start(lane))
    }
}

impl Pool {
    fn time_limit(&self, work: Work) -> Duration {
        match work {
            Work::ComputerMove | Work::Hint => self.move_time,
            Work::Board | Work::Analysis => (self.move_time * 3).max(Duration::from_secs(1)),
        }
    }

    fn enqueue(&self, job: Job) -> Result<QueueKey, Refusal> {
        let (now, queue) = (Instant::now(), &mut *self.queue.lock());
        if queue.waiting.len() >= MAX_QUEUED {
            refuse!("The server's solvers are busy. Try again in a moment.");
        }
        queue.debts.make_room(|debt| debt.paid_off_by > now || !debt.reserved.is_zero());
        let mut debt = Duration::ZERO;
        for &owner in &job.owners {
            let own = queue
                .debts
                .entry(owner)
                .or_insert(Debt { paid_off_by: now, reserved: Duration::ZERO });
            debt += own.paid_off_by - now + own.reserved * DEBT_PER_WORK;
            own.reserved += self.time_limit(job.work);
        }
        queue.job_count += 1;
        let key = match debt > HEAVY_DEBT {
            true => (Lane::Heavy, now + debt, queue.job_count),
            false => (Lane::Light(job.work), now, queue.job_count),
        };
        queue.waiting.insert(key, job);
        self.changed.notify_one();
        Ok(key)
    }

    /// A move or a hint gets less time the more jobs are waiting, down to a tenth.
    fn budget(&self, work: Work, waiting: usize) -> Duration {
        let share = match work {
            Work::ComputerMove | Work::Hint => {
                self.threads as f64 / (self.threads + waiting) as f64
            }
            Work::Board | Work::Analysis => 1.0,
        };
        self.time_limit(work).mul_f64(share.max(0.1))
    }

    fn work(&self) {
        // Only Linux gives a thread a priority of its own; elsewhere this would slow the whole server.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(10);
        let mut queue = self.queue.lock();
        while !queue.is_closed {
            let next = queue.next(self.threads);
            let Some(((lane, ..), job)) = next.and_then(|key| queue.waiting.remove_entry(&key))
            else {
                self.changed.wait(&mut queue);
                continue;
            };
            let (budget, started) = (self.budget(job.work, queue.waiting.len()), Instant::now());
            queue.running.push(lane);
            let run = AssertUnwindSafe(|| (job.run)(budget));
            if MutexGuard::unlocked(&mut queue, || catch_unwind(run)).is_err() {
                self.metrics.panics.inc();
                tracing::error!("a solver panicked");
            }
            if let Some(index) = queue.running.iter().position(|&running| running == lane) {
                queue.running.swap_remove(index);
            }
            self.metrics.solver_seconds.inc_by(started.elapsed().as_secs_f64());
            queue.settle(&job.owners, self.time_limit(job.work), started.elapsed());
            if !queue.waiting.is_empty() {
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
    async fn cancelled_jobs_pay_off_no_debt() {
        let (compute, paid_off_by) = (start(), Instant::now() + MAX_DEBT);
        compute
            .0
            .queue
            .lock()
            .debts
            .insert(player(0)[0], Debt { paid_off_by, reserved: Duration::ZERO });
        let mut jobs: Vec<_> =
            (0..200).map(|_| Box::pin(compute.run(Work::Analysis, player(0), endless))).collect();
        jobs.iter_mut().for_each(|job| assert!(job.now_or_never().is_none()));
        drop(jobs);
        assert!(compute.0.queue.lock().debts[&player(0)[0]].paid_off_by >= paid_off_by);
    }

    #[tokio::test]
    async fn endless_moves_for_many_players_leave_room_for_hints() {
        let compute = start();
        let mut flood: Vec<_> = (1..200)
            .map(|n| Box::pin(compute.run(Work::ComputerMove, player(n), endless)))
            .collect();
        flood.iter_mut().for_each(|job| assert!(job.now_or_never().is_none()));
        compute.run(Work::Hint, player(0), |_| Ok(())).await.unwrap();
        assert!(compute.0.budget(Work::ComputerMove, compute.waiting()) < compute.0.move_time / 2);
    }
}
