//! Timers and clocks, all derived from the times of events.

use std::time::Duration;

use super::{Match, Phase, Time};

/// How long a player may be away before the others can claim the game.
const ABSENCE_GRACE: Duration = Duration::from_secs(60);
/// A takeback never brings a clock below this, so that to allow one is not to lose on time.
const LEAST_AFTER_TAKEBACK: Duration = Duration::from_secs(3);

/// A time that can be read at any moment until the match next changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Timer {
    value: Duration,
    running_since: Option<Time>,
    counts_down: bool,
}

impl Timer {
    pub(crate) fn at(self, now: Time) -> Duration {
        let passed = self.running_since.map_or(Duration::ZERO, |since| now.since(since));
        if self.counts_down { self.value.saturating_sub(passed) } else { self.value + passed }
    }

    pub(crate) fn is_running(self) -> bool {
        self.running_since.is_some()
    }
}

impl Match {
    /// Whether time is passing. Alone, it passes only while the player is at the board.
    pub(crate) fn is_ticking(&self) -> bool {
        let is_attended =
            self.is_against_people() || self.seats.iter().all(|seat| seat.away_since.is_none());
        self.phase == Phase::Playing
            && self.times.began.is_some()
            && !self.is_paused()
            && is_attended
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.times.paused_since.is_some() && !self.is_over()
    }

    pub(crate) fn last_change(&self) -> Time {
        self.times.last_event
    }

    /// Whether every side has moved. From then on clocks run, and the game cannot be aborted.
    pub(crate) fn is_under_way(&self) -> bool {
        self.times.is_under_way
    }

    pub(super) fn running_clock(&self) -> Option<usize> {
        self.turn().filter(|_| self.times.is_under_way)
    }

    fn ticking_since(&self) -> Option<Time> {
        self.is_ticking().then_some(self.times.last_event)
    }

    /// Counts down from `left` at the last event, while time is passing.
    pub(super) fn countdown(&self, left: Duration, is_running: bool) -> Timer {
        let running_since = self.ticking_since().filter(|_| is_running);
        Timer { value: left, running_since, counts_down: true }
    }

    /// Brings the timers up to `now`, before an event changes what runs.
    pub(super) fn advance(&mut self, now: Time) {
        let passed = self.ticking_since().map_or(Duration::ZERO, |since| now.since(since));
        self.times.elapsed += passed;
        self.times.waited += passed;
        if let Some(seat) = self.running_clock() {
            self.seats[seat].time_left = self.seats[seat].time_left.saturating_sub(passed);
        }
        self.times.last_event = self.times.last_event.max(now);
    }

    pub(super) fn increment(&self) -> Duration {
        Duration::from_secs(self.time_control().map_or(0, |clock| clock.increment.into()))
    }

    pub(super) fn add_increment(&mut self, seat: usize) {
        if self.times.is_under_way {
            let increment = self.increment();
            self.seats[seat].time_left += increment;
            self.seats[seat].increments += 1;
        }
    }

    /// For so many moves that have just been undone.
    pub(super) fn take_back_increments(&mut self, moves: usize) {
        let increment = self.increment();
        for seat in self.histories[0].undone_seats().take(moves) {
            let seat = &mut self.seats[seat];
            if seat.increments > 0 {
                seat.increments -= 1;
                let least = seat.time_left.min(LEAST_AFTER_TAKEBACK);
                seat.time_left = seat.time_left.saturating_sub(increment).max(least);
            }
        }
    }

    /// A seat's time in play.
    pub(crate) fn elapsed(&self, seat: usize) -> Timer {
        let (value, running_since) = match self.seats.get(seat).and_then(|seat| seat.finish) {
            Some(finish) => (finish.time, None),
            None => (self.times.elapsed, self.ticking_since()),
        };
        Timer { value, running_since, counts_down: false }
    }

    /// From start to finish, time away included.
    pub(crate) fn whole_time(&self) -> Option<Duration> {
        Some(self.times.ended?.since(self.times.began?))
    }

    /// From when the others can claim the game from a seat that is away.
    pub(crate) fn claimable_from(&self, seat: usize) -> Option<Time> {
        let is_at_stake = self.is_real_time()
            && !self.is_coop()
            && self.is_ticking()
            && self.seats[seat].finish.is_none();
        Some(self.seats[seat].away_since.filter(|_| is_at_stake)? + ABSENCE_GRACE)
    }
}
