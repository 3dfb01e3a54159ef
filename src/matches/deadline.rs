//! What time does to a match: its deadlines, and the time given back after an outage.

use std::time::Duration;

use super::formats::Due;
use super::{Access, Change, Ending, Event, Match, Phase, PlayerId, Reason, Time};
use crate::game::Refusal;
use crate::quantities::days;

const CHALLENGE_LIFE: Duration = Duration::from_secs(2 * 60);
const SEEK_LIFE: Duration = Duration::from_secs(15 * 60);
const INVITATION_LIFE: Duration = Duration::from_secs(60 * 60);
const SLOW_OFFER_LIFE: Duration = days(14);
const NO_SHOW_TIMEOUT: Duration = Duration::from_secs(30);
const COUNTDOWN: Duration = Duration::from_secs(3);
/// How long clocks stand after an outage, for players who have not yet come back.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(2 * 60);
/// A match that everyone has left ends after this long, with no result.
const DESERTION_TIMEOUT: Duration = days(1);

impl Match {
    fn next_due(&self) -> Option<(Time, Due)> {
        let terms = self.terms()?;
        match (&self.phase, self.times.paused_since) {
            (Phase::Over(_), _) => None,
            (Phase::Waiting, _) => {
                let life = match terms.access {
                    _ if self.is_slow() => SLOW_OFFER_LIFE,
                    Access::Invited(_) => CHALLENGE_LIFE,
                    Access::Open => SEEK_LIFE,
                    Access::Code(_) => INVITATION_LIFE,
                };
                Some((self.created + life, Due::Expiry))
            }
            (_, Some(paused)) => Some((paused + RECONNECT_TIMEOUT, Due::Resume)),
            (Phase::Countdown, _) => Some((self.times.began? + COUNTDOWN, Due::Go)),
            (Phase::Playing, _) => {
                let mut departures = self.seats.iter().map(|seat| seat.away_since);
                let all_left =
                    departures.try_fold(Time(i64::MIN), |last, left| Some(last.max(left?)));
                let deserted = all_left
                    .filter(|_| !self.is_slow())
                    .map(|time| (time + DESERTION_TIMEOUT, Due::Desertion));
                let no_show = self.no_shows().next().map(|_| {
                    (
                        self.last_change() + NO_SHOW_TIMEOUT.saturating_sub(self.times.elapsed),
                        Due::NoShow,
                    )
                });
                no_show
                    .into_iter()
                    .chain(self.format().deadline(self))
                    .chain(deserted)
                    .min_by_key(|&(time, _)| time)
            }
        }
    }

    fn no_shows(&self) -> impl Iterator<Item = usize> {
        let is_expected = self.is_in_tournament() && self.is_real_time();
        (0..self.seats.len()).filter(move |&seat| is_expected && !self.seats[seat].has_come())
    }

    /// Whether it is a tournament's game that was lost without being played. It moves no rating.
    pub(crate) fn is_walkover(&self) -> bool {
        let is_unplayed = self.no_shows().next().is_some()
            || (self.seats[0].side.is_some() && !self.is_under_way());
        is_unplayed && self.ending().is_some_and(|ending| ending.reason == Reason::Abandoned)
    }

    /// The change by which a table's host ends its game, with no result.
    pub(crate) fn called_off(&self, now: Time) -> Result<Change, Refusal> {
        let mut change = self.change(now);
        change.emit_all(
            (!self.is_over()).then(|| Event::End(Ending::without_result(Reason::Aborted))),
        )?;
        Ok(change)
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

    /// When the match is aborted if the side to move has still not made its first move.
    pub(crate) fn first_move_deadline(&self) -> Option<Time> {
        let (time, due) = self.next_due()?;
        (due == Due::NoFirstMove && !self.is_slow()).then_some(time)
    }

    /// The change that time alone has brought about by `now`.
    pub(crate) fn overdue(&self, now: Time) -> Result<Option<Change>, Refusal> {
        let Some((_, due)) = self.next_due().filter(|&(time, _)| time <= now) else {
            return Ok(None);
        };
        let no_result = |reason| Event::End(Ending::without_result(reason));
        let event = match due {
            Due::Expiry => no_result(Reason::Expired),
            Due::Go => Event::Go,
            Due::Resume => Event::Resume,
            Due::NoFirstMove => {
                self.format().forfeit(self, self.turn().unwrap_or(0), Reason::Abandoned)
            }
            Due::NoShow => {
                let places = self.seats.iter().map(|seat| 2 - u8::from(seat.has_come()));
                Event::End(Ending::new(Reason::Abandoned, places.collect()))
            }
            Due::Flag(seat) => self.format().forfeit(self, seat, Reason::Time),
            Due::TimeLimit => {
                let places = self.places_by(|position| self.game.race_score(position));
                Event::End(Ending::new(Reason::Time, places))
            }
            Due::Desertion => no_result(Reason::Abandoned),
        };
        let mut change = self.change(now);
        change.emit(event)?;
        Ok(Some(change))
    }

    /// The change when a server has been down from `since`, and has cut these players off.
    pub(crate) fn after_outage(
        &self,
        since: Time,
        cut_off: &[PlayerId],
        now: Time,
    ) -> Result<Change, Refusal> {
        let mut change = self.change(now);
        if self.phase == Phase::Waiting {
            for player in self.present_players() {
                if cut_off.contains(&player) && !change.next.is_over() {
                    change.emit(change.next.withdrawal(Some(player))?)?;
                }
            }
            return Ok(change);
        }
        let seats: Vec<usize> = cut_off.iter().filter_map(|&player| self.seat_of(player)).collect();
        if !self.is_over() && !seats.is_empty() {
            change.emit(Event::Outage { since, seats })?;
        }
        Ok(change)
    }

    /// Gives back the time in which no move could be stored, unless that has been done.
    pub(crate) fn after_stall(
        &self,
        since: Time,
        until: Time,
        now: Time,
    ) -> Result<Change, Refusal> {
        let mut change = self.change(now);
        if self.is_ticking() && self.last_change() < until.min(now) {
            change.emit(Event::Outage { since, seats: Vec::new() })?;
        }
        Ok(change)
    }
}
