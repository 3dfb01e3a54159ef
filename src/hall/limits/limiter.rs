//! The rate limiter: a token bucket, kept as the time by which it is full again.

use std::ops::{Add, Sub};
use std::time::Duration;

use crate::quantities::Rate;

/// `T` is a moment, on whichever clock the caller goes by.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RateLimiter<T> {
    rate: Rate,
    full_at: T,
}

impl<T> RateLimiter<T>
where
    T: Copy + Ord + Add<Duration, Output = T> + Sub<Duration, Output = T> + Sub<Output = Duration>,
{
    pub(crate) fn new(rate: Rate, now: T) -> Self {
        Self { rate, full_at: now }
    }

    /// Counts `amount`. If that goes over the limit, returns when it will no longer be over.
    pub(crate) fn spend(&mut self, amount: usize, now: T) -> Option<T> {
        self.full_at = self.full_at.max(now) + self.rate.cost(amount);
        let wait = (self.full_at - now).saturating_sub(self.rate.period);
        (!wait.is_zero()).then(|| now + wait)
    }

    pub(in crate::hall) fn refund(&mut self) {
        self.full_at = self.full_at - self.rate.cost(1);
    }

    pub(in crate::hall) fn is_full(&self, now: T) -> bool {
        self.full_at <= now
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::hall::Limits;

    #[test]
    fn a_burst_passes_and_a_flood_is_held_to_the_rate() {
        let start = Instant::now();
        let mut limiter = RateLimiter::new("10/1s".parse().unwrap(), start);
        assert!((0..10).all(|_| limiter.spend(1, start).is_none()));
        let end = (0..100).fold(start, |now, _| limiter.spend(1, now).unwrap());
        assert_eq!(end - start, Duration::from_secs(10));
    }

    #[test]
    fn an_arrow_held_for_half_a_minute_and_a_paste_are_never_slowed() {
        let limits = Limits::default();
        let start = Instant::now();
        let [mut keys, mut bytes] =
            [limits.commands, limits.input_bytes].map(|rate| RateLimiter::new(rate, start));
        for now in (0..3_000).map(|tick| start + Duration::from_millis(10 * tick)) {
            assert_eq!((keys.spend(1, now), bytes.spend(100, now)), (None, None));
        }
        assert_eq!(keys.spend(81, start + Duration::from_secs(30)), None);
    }
}
