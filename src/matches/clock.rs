//! Timers, clocks and deadlines, all derived from the times of events.

use std::time::Duration;

use super::{Access, Match, Mode, Phase, PlayerId, Time};

const CHALLENGE_LIFE: Duration = Duration::from_secs(2 * 60);
const SEEK_LIFE: Duration = Duration::from_secs(15 * 60);
const INVITATION_LIFE: Duration = Duration::from_secs(60 * 60);
const COUNTDOWN: Duration = Duration::from_secs(3);
/// Clocks wait for each side's first move, but only this long.
const FIRST_MOVE: Duration = Duration::from_secs(30);
/// How long a player may be away before the others can claim the game.
const GRACE: Duration = Duration::from_secs(60);
/// How long clocks stand after an outage, for players who have not yet come back.
const RECONNECTION: Duration = Duration::from_secs(2 * 60);
/// A match that everyone has left ends after this long, with no result.
const DESERTION: Duration = Duration::from_secs(24 * 60 * 60);
/// Once a race has a winner, the rest get as long again, and at least this.
const LEAST_CATCHING_UP: Duration = Duration::from_secs(2 * 60);

/// What happens by itself when its time comes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Due {
    Expiry,
    Go,
    Resume,
    NoFirstMove,
    Flag(usize),
    RaceLimit,
    Desertion,
}

impl Match {
    /// Whether time is passing. Alone, it passes only while the player is at the board.
    pub(crate) fn is_ticking(&self) -> bool {
        let is_attended =
            self.terms().is_some() || self.seats.iter().all(|seat| seat.away_since.is_none());
        self.phase == Phase::Playing
            && self.times.began.is_some()
            && !self.is_paused()
            && is_attended
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.times.paused_since.is_some() && !self.is_over()
    }

    fn since_last_event(&self, now: Time) -> Duration {
        if self.is_ticking() { now.since(self.times.last_event) } else { Duration::ZERO }
    }

    fn running_clock(&self) -> Option<usize> {
        self.turn().filter(|_| self.times.is_under_way)
    }

    /// Brings the timers up to `now`, before an event changes what runs.
    pub(super) fn advance(&mut self, now: Time) {
        let passed = self.since_last_event(now);
        self.times.elapsed += passed;
        self.times.waited += passed;
        if let Some(seat) = self.running_clock() {
            self.seats[seat].time_left = self.seats[seat].time_left.saturating_sub(passed);
        }
        self.times.last_event = self.times.last_event.max(now);
    }

    /// What a seat's timer shows.
    pub(crate) fn elapsed(&self, seat: usize, now: Time) -> Duration {
        let finish = self.seats.get(seat).and_then(|seat| seat.finish);
        finish.map_or(self.times.elapsed + self.since_last_event(now), |finish| finish.time)
    }

    /// From start to finish, time away included.
    pub(crate) fn whole_time(&self) -> Option<Duration> {
        Some(self.times.ended?.since(self.times.began?))
    }

    /// What is left on a seat's clock in a timed duel.
    pub(crate) fn time_left(&self, seat: usize, now: Time) -> Option<Duration> {
        self.terms()?.clock.filter(|_| self.is_duel())?;
        let running = if self.running_clock() == Some(seat) {
            self.since_last_event(now)
        } else {
            Duration::ZERO
        };
        Some(self.seats.get(seat)?.time_left.saturating_sub(running))
    }

    /// What is left of a race that has a limit.
    pub(crate) fn race_time_left(&self, now: Time) -> Option<Duration> {
        let solved =
            self.seats.iter().filter_map(|seat| seat.finish).filter(|finish| finish.is_solved);
        let after_winner = solved.map(|finish| finish.time + finish.time.max(LEAST_CATCHING_UP));
        let limit = after_winner.chain(self.terms()?.clock.map(|clock| clock.initial())).min();
        let limit = limit.filter(|_| self.is_race() && self.phase == Phase::Playing)?;
        Some(limit.saturating_sub(self.times.elapsed + self.since_last_event(now)))
    }

    /// From when the others can claim the game from a seat that is away.
    pub(crate) fn claimable_from(&self, seat: usize) -> Option<Time> {
        let is_at_stake =
            self.terms().is_some() && self.is_ticking() && self.seats[seat].finish.is_none();
        Some(self.seats[seat].away_since.filter(|_| is_at_stake)? + GRACE)
    }

    /// When the match next changes by itself.
    pub(crate) fn deadline(&self) -> Option<Time> {
        self.next_due().map(|(time, _)| time)
    }

    /// The player who loses something by not moving before the deadline.
    pub(crate) fn on_the_clock(&self) -> Option<PlayerId> {
        self.next_due().filter(|(_, due)| matches!(due, Due::Flag(_) | Due::NoFirstMove))?;
        self.seats[self.turn()?].entrant.player
    }

    pub(crate) fn last_change(&self) -> Time {
        self.times.last_event
    }

    /// When a timed duel is aborted if the side to move has still not made its first move.
    pub(crate) fn first_move_deadline(&self) -> Option<Time> {
        self.next_due().filter(|&(_, due)| due == Due::NoFirstMove).map(|(time, _)| time)
    }

    pub(super) fn next_due(&self) -> Option<(Time, Due)> {
        let Mode::Versus(terms) = &self.header.mode else { return None };
        let last = self.times.last_event;
        match (&self.phase, self.times.paused_since) {
            (Phase::Over(_), _) => None,
            (Phase::Waiting, _) => {
                let life = match terms.access {
                    Access::Invited(_) => CHALLENGE_LIFE,
                    Access::Open => SEEK_LIFE,
                    Access::Code(_) => INVITATION_LIFE,
                };
                Some((self.created + life, Due::Expiry))
            }
            (_, Some(paused)) => Some((paused + RECONNECTION, Due::Resume)),
            (Phase::Countdown, _) => Some((self.times.began? + COUNTDOWN, Due::Go)),
            (Phase::Playing, _) => {
                let on_the_clock = match (terms.clock.and(self.turn()), self.times.is_under_way) {
                    (Some(seat), true) => {
                        Some((last + self.seats[seat].time_left, Due::Flag(seat)))
                    }
                    (Some(_), false) => Some((
                        last + FIRST_MOVE.saturating_sub(self.times.waited),
                        Due::NoFirstMove,
                    )),
                    (None, _) => {
                        self.race_time_left(last).map(|left| (last + left, Due::RaceLimit))
                    }
                };
                let departures: Option<Vec<Time>> =
                    self.seats.iter().map(|seat| seat.away_since).collect();
                let deserted = departures
                    .and_then(|times| Some((times.into_iter().max()? + DESERTION, Due::Desertion)));
                on_the_clock.into_iter().chain(deserted).min_by_key(|&(time, _)| time)
            }
        }
    }
}
