//! Which solver job runs next, and for how long.
//!
//! Whoever has used the solvers much of late is *heavy*. Each lane leaves threads free for the
//! quicker ones, so a short search or a hint starts at once under any load.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::game::{Refusal, refuse};
use crate::hall::LimitKey;
use crate::hall::limits::ExpiringMap;

const MAX_QUEUED: usize = 16_384;
/// A second of work is paid off in this many, so a quarter of one thread is free.
const DEBT_PER_WORK: u32 = 4;
const HEAVY_DEBT: Duration = Duration::from_millis(500);
const MAX_DEBT: Duration = Duration::from_secs(60);
/// With its wait in the queue, a computer move should take at most this many of its time limits.
const REPLY_TIME: f64 = 1.4;
/// The least that load leaves of the time limit.
const LEAST_MOVE_SHARE: f64 = 0.002;
const LEAST_HINT_SHARE: f64 = 0.1;

/// In the order in which queued work is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::hall) enum Work {
    /// A computer move or a hint that takes a few milliseconds.
    Short,
    ComputerMove,
    Hint,
    Board,
    /// A review, or a solver to watch.
    Analysis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lane {
    Light(Work),
    Heavy,
}

const LANES: [Lane; 6] = [
    Lane::Light(Work::Short),
    Lane::Light(Work::ComputerMove),
    Lane::Light(Work::Hint),
    Lane::Light(Work::Board),
    Lane::Light(Work::Analysis),
    Lane::Heavy,
];

impl Lane {
    /// How many threads this lane and the slower ones together leave to the quicker.
    fn threads_left_free(self) -> usize {
        match self {
            Self::Light(Work::Short) => 0,
            Self::Light(Work::Hint | Work::Board) => 1,
            Self::Light(Work::ComputerMove) => 3,
            Self::Light(Work::Analysis) => 4,
            Self::Heavy => 5,
        }
    }
}

/// A job's lane, its time in that lane, and a unique number.
pub(super) type QueueKey = (Lane, Instant, u64);

pub(super) struct Job {
    pub(super) work: Work,
    pub(super) owners: Vec<LimitKey>,
    pub(super) queued: Instant,
    pub(super) run: Box<dyn FnOnce(Duration) + Send>,
}

struct Debt {
    paid_off_by: Instant,
    /// The time limits of the jobs that are waiting or running, so that many count before any ends.
    reserved: Duration,
}

pub(super) struct Queue {
    threads: usize,
    move_time: Duration,
    waiting: BTreeMap<QueueKey, Job>,
    running: Vec<Lane>,
    debts: ExpiringMap<LimitKey, Debt>,
    job_count: u64,
    pub(super) is_closed: bool,
}

impl Queue {
    /// Enough that heavy jobs alone can keep every core busy.
    pub(super) fn threads_for(cores: usize) -> usize {
        2 * cores + Lane::Heavy.threads_left_free()
    }

    pub(super) fn new(threads: usize, move_time: Duration) -> Self {
        let (waiting, running, debts) = Default::default();
        Self { threads, move_time, waiting, running, debts, job_count: 0, is_closed: false }
    }

    pub(super) fn len(&self) -> usize {
        self.waiting.len()
    }

    fn time_limit(&self, work: Work) -> Duration {
        match work {
            Work::Short | Work::ComputerMove | Work::Hint => self.move_time,
            Work::Board | Work::Analysis => (self.move_time * 3).max(Duration::from_secs(1)),
        }
    }

    pub(super) fn add(&mut self, job: Job) -> Result<QueueKey, Refusal> {
        if self.waiting.len() >= MAX_QUEUED {
            refuse!(solvers_busy);
        }
        let (now, limit, mut debt) = (job.queued, self.time_limit(job.work), Duration::ZERO);
        self.debts.make_room(|debt| debt.paid_off_by > now || !debt.reserved.is_zero());
        for &owner in &job.owners {
            let own = self
                .debts
                .entry(owner)
                .or_insert(Debt { paid_off_by: now, reserved: Duration::ZERO });
            debt += own.paid_off_by - now + own.reserved * DEBT_PER_WORK;
            own.reserved += limit;
        }
        self.job_count += 1;
        let key = match job.work {
            Work::Short => (Lane::Light(Work::Short), now + debt, self.job_count),
            _ if debt > HEAVY_DEBT => (Lane::Heavy, now + debt, self.job_count),
            work => (Lane::Light(work), now, self.job_count),
        };
        self.waiting.insert(key, job);
        Ok(key)
    }

    pub(super) fn cancel(&mut self, key: QueueKey) {
        if let Some(job) = self.waiting.remove(&key) {
            self.settle(job.work, &job.owners, Duration::ZERO);
        }
    }

    /// Takes the next job that may start, with its lane and its budget.
    pub(super) fn start_next(&mut self, now: Instant) -> Option<(Lane, Job, Duration)> {
        let key @ (lane, ..) = self.next()?;
        let budget = self.budget(lane, self.waiting[&key].work, now);
        self.running.push(lane);
        Some((lane, self.waiting.remove(&key)?, budget))
    }

    pub(super) fn finish(&mut self, lane: Lane, work: Work, owners: &[LimitKey], used: Duration) {
        if let Some(index) = self.running.iter().position(|&running| running == lane) {
            self.running.swap_remove(index);
        }
        self.settle(work, owners, used);
    }

    fn settle(&mut self, work: Work, owners: &[LimitKey], used: Duration) {
        let (now, reserved) = (Instant::now(), self.time_limit(work));
        for owner in owners {
            if let Some(debt) = self.debts.get_mut(owner) {
                debt.reserved -= reserved;
                debt.paid_off_by =
                    now + (debt.paid_off_by - now + used * DEBT_PER_WORK).min(MAX_DEBT);
            }
        }
    }

    /// How many more jobs of a lane may start now.
    fn room(&self, lane: Lane) -> usize {
        let room = |free: usize| {
            let running = self.running.iter().filter(|other| other.threads_left_free() >= free);
            self.threads.saturating_sub(free + running.count())
        };
        (0..=lane.threads_left_free()).map(room).min().unwrap_or(0)
    }

    fn next(&self) -> Option<QueueKey> {
        let open: Vec<Lane> = LANES.into_iter().filter(|&lane| self.room(lane) > 0).collect();
        let mut startable = self.waiting.iter().filter(|(key, _)| open.contains(&key.0));
        let (&first, job) = startable.next()?;
        if first.0 != Lane::Light(Work::ComputerMove) {
            return Some(first);
        }
        // Or a steady stream of computer moves would starve the later lanes.
        Some(startable.find(|(_, later)| later.queued < job.queued).map_or(first, |(&key, _)| key))
    }

    /// A move or a hint gets less time the more jobs are waiting.
    fn budget(&self, lane: Lane, work: Work, now: Instant) -> Duration {
        let share = match work {
            Work::ComputerMove => self.move_share(lane, now).clamp(LEAST_MOVE_SHARE, 1.0),
            Work::Hint => {
                (self.threads as f64 / (self.threads + self.len() - 1) as f64).max(LEAST_HINT_SHARE)
            }
            Work::Short | Work::Board | Work::Analysis => 1.0,
        };
        self.time_limit(work).mul_f64(share)
    }

    /// The largest share of the time limit that each move in a lane can have, if all are to be in time.
    fn move_share(&self, lane: Lane, now: Instant) -> f64 {
        let threads = self.room(lane) + self.running.iter().filter(|&&other| other == lane).count();
        let moves = self
            .waiting
            .iter()
            .filter(|(key, job)| key.0 == lane && job.work == Work::ComputerMove);
        let share = |(place, (_, job)): (usize, (_, &Job))| {
            let left = REPLY_TIME - (now - job.queued).div_duration_f64(self.move_time);
            left / (1 + place / threads) as f64
        };
        moves.enumerate().map(share).fold(1.0, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matches::PlayerId;

    const SECOND: Duration = Duration::from_secs(1);

    fn queue() -> Queue {
        Queue::new(Queue::threads_for(2), SECOND)
    }

    fn job(work: Work, player: usize, queued: Instant) -> Job {
        let owners = vec![LimitKey::Player(PlayerId(player as i64))];
        Job { work, owners, queued, run: Box::new(drop) }
    }

    #[test]
    fn cancelled_jobs_pay_off_no_debt() {
        let (mut queue, now) = (queue(), Instant::now());
        let (owner, paid_off_by) = (job(Work::Hint, 0, now).owners[0], now + MAX_DEBT);
        queue.debts.insert(owner, Debt { paid_off_by, reserved: Duration::ZERO });
        let keys: Vec<_> =
            (0..200).map(|_| queue.add(job(Work::Analysis, 0, now)).unwrap()).collect();
        keys.into_iter().for_each(|key| queue.cancel(key));
        assert!(queue.debts[&owner].paid_off_by >= paid_off_by);
    }

    #[test]
    fn a_burst_of_moves_is_answered_in_time_and_a_lone_move_thinks_in_full() {
        for (moves, least_budget) in [(1, SECOND), (400, SECOND / 100)] {
            let (mut queue, start) = (queue(), Instant::now());
            (0..moves).for_each(|player| _ = queue.add(job(Work::ComputerMove, player, start)));
            let (mut now, mut running) = (start, Vec::new());
            loop {
                while let Some((lane, _, budget)) = queue.start_next(now) {
                    assert!(budget >= least_budget, "{budget:?}");
                    running.push((now + budget, lane));
                }
                running.sort_by(|one, other| other.cmp(one));
                let Some((end, lane)) = running.pop() else { break };
                queue.finish(lane, Work::ComputerMove, &[], Duration::ZERO);
                now = end;
            }
            assert!(queue.len() == 0 && now - start < SECOND * 3 / 2, "{:?}", now - start);
        }
    }

    #[test]
    fn later_moves_do_not_starve_a_review_or_a_heavy_player() {
        let (mut queue, start) = (queue(), Instant::now());
        for _ in 0..2 {
            queue.add(job(Work::Analysis, 0, start)).unwrap();
        }
        (1..50).for_each(|player| _ = queue.add(job(Work::ComputerMove, player, start + SECOND)));
        let lanes = [(); 3].map(|()| queue.start_next(start + SECOND).unwrap().0);
        assert_eq!(
            lanes,
            [Lane::Light(Work::Analysis), Lane::Heavy, Lane::Light(Work::ComputerMove)]
        );
    }
}
