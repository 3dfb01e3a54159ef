//! The one place where the hall learns the time.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use tokio::sync::watch;

use crate::matches::Time;

/// How often a running server calls [`Clock::frozen_since`].
pub(super) const HEARTBEAT: Duration = Duration::from_millis(250);
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// The system's time, or the database's once it has been read. For tests, one that stands still until it is moved.
#[derive(Debug, Clone, Default)]
pub(crate) struct Clock {
    injected: Option<Arc<(AtomicI64, watch::Sender<()>)>>,
    /// A moment, and the database's time at that moment in microseconds.
    followed: Arc<OnceLock<(Instant, AtomicI64)>>,
    /// The time of the last heartbeat, or 0 before the first.
    last_beat: Arc<AtomicI64>,
}

impl Clock {
    pub(crate) fn now(&self) -> Time {
        Time(match (&self.injected, self.followed.get()) {
            (Some(injected), _) => injected.0.load(Ordering::SeqCst),
            (_, Some((moment, then))) => {
                (then.load(Ordering::SeqCst) + moment.elapsed().as_micros() as i64) / 1000
            }
            _ => SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .map_or(0, |time| time.as_millis() as i64),
        })
    }

    /// A heartbeat. Returns the time of the one before, if the process has not run since.
    pub(super) fn frozen_since(&self) -> Option<Time> {
        let now = self.now();
        let last = Time(self.last_beat.fetch_max(now.0, Ordering::SeqCst));
        (last.0 != 0 && now.since(last) > LONGEST_GAP).then_some(last)
    }

    /// Takes in a reading made between two moments. The clock moves only as far as it is certainly
    /// wrong, so a slow answer does no harm.
    pub(super) fn follow(&self, reading: Time, asked: Instant, answered: Instant) {
        let micros = reading.0 * 1000;
        let (moment, then) = self.followed.get_or_init(|| (asked, AtomicI64::new(i64::MIN)));
        let since = |later: Instant| later.duration_since(*moment).as_micros() as i64;
        then.fetch_max(micros - since(answered), Ordering::SeqCst);
        then.fetch_min(micros + 1000 - since(asked), Ordering::SeqCst);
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
        Self {
            injected: Some(Arc::new((AtomicI64::new(time.0), watch::Sender::new(())))),
            ..Self::default()
        }
    }

    /// Time passes, with the server running.
    pub(crate) fn advance(&self, by: Duration) {
        self.last_beat.store((self.now() + by).0, Ordering::SeqCst);
        self.jump(by);
    }

    /// Time passes, with the server frozen.
    pub(crate) fn jump(&self, by: Duration) {
        let injected = self.injected.as_ref().unwrap();
        injected.0.fetch_add(by.as_millis() as i64, Ordering::SeqCst);
        injected.1.send_replace(());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_the_database_either_way_and_is_not_misled_by_a_slow_answer() {
        let (clock, start) = (Clock::default(), Instant::now());
        let at = |millis| start + Duration::from_millis(millis);
        let origin = || clock.followed.get().unwrap().1.load(Ordering::SeqCst) / 1000;
        for (reading, asked, answered, expected) in [
            (7_000, 0, 2, 6_998),
            (8_000, 1_000, 1_000, 7_000),
            (9_001, 2_000, 6_000, 7_000),
            (60_000, 10_000, 10_001, 49_999),
            (15_000, 11_000, 11_001, 4_001),
        ] {
            clock.follow(Time(reading), at(asked), at(answered));
            assert_eq!(origin(), expected);
        }
        assert!(clock.now() < Time(1_000_000));
    }
}
