//! Slowing down a client that sends too fast.

use tokio::time::Instant;

use crate::hall::Rate;

pub(crate) struct Pacer {
    rate: Rate,
    recovered_by: Instant,
}

impl Pacer {
    pub(crate) fn new(rate: Rate) -> Self {
        Self { rate, recovered_by: Instant::now() }
    }

    /// Counts so much input, and returns when to take more, unless that is now.
    pub(crate) fn spend(&mut self, amount: usize, now: Instant) -> Option<Instant> {
        self.recovered_by = self.recovered_by.max(now) + self.rate.cost(amount);
        let wait = (self.recovered_by - now).saturating_sub(self.rate.period);
        (!wait.is_zero()).then(|| now + wait)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::hall::Limits;

    #[test]
    fn a_burst_passes_and_a_flood_is_held_to_the_rate() {
        let (mut pacer, start) = (Pacer::new("10/1s".parse().unwrap()), Instant::now());
        assert!((0..10).all(|_| pacer.spend(1, start).is_none()));
        let end = (0..100).fold(start, |now, _| pacer.spend(1, now).unwrap());
        assert_eq!(end - start, Duration::from_secs(10));
    }

    #[test]
    fn an_arrow_held_for_half_a_minute_and_a_paste_are_never_slowed() {
        let limits = Limits::default();
        let (mut keys, mut bytes, start) =
            (Pacer::new(limits.commands), Pacer::new(limits.input_bytes), Instant::now());
        for now in (0..3_000).map(|tick| start + Duration::from_millis(10 * tick)) {
            assert_eq!((keys.spend(1, now), bytes.spend(100, now)), (None, None));
        }
        assert_eq!(keys.spend(81, start + Duration::from_secs(30)), None);
    }
}
