//! A match as it stands.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::ghost::Ghost;
use super::{
    Access, Conditions, Ending, Entrant, Exercise, Header, MatchId, Mode, MoveHistory, Offer,
    Origin, PlayerId, Series, Terms, Time, Venue,
};
use crate::game::{AnyBoard, AnyGame, Attempt, Refusal, Side, Status, Theme, TimeControl, refuse};
use crate::quantities::days;
use crate::text::{Text, ToText, text};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Phase {
    /// A challenge, a seek or an invitation: a match that waits for its players.
    Waiting,
    /// A race whose board is about to be shown.
    Countdown,
    Playing,
    Over(Ending),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Playing,
    Won,
    Lost,
    Draw,
    Aborted,
}

impl Outcome {
    pub(crate) fn half_points(self) -> u32 {
        match self {
            Self::Won => 2,
            Self::Draw => 1,
            _ => 0,
        }
    }

    pub(crate) fn of(ending: &Ending, seat: usize) -> Self {
        let winners = ending.places.iter().filter(|&&place| place == 1).count();
        match ending.places.get(seat) {
            None => Self::Aborted,
            Some(1) if winners > 1 && !ending.is_team => Self::Draw,
            Some(1) => Self::Won,
            Some(_) => Self::Lost,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Why a won puzzle sets no record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unranked {
    Assisted,
    Seeded,
    CustomBoard,
    Guest,
    /// A daily puzzle, finished too long after its day.
    Late,
    TooEasy,
    /// The board comes from another match, which anyone may have looked at.
    Seen,
}

/// How a racer's own part ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Finish {
    pub(crate) is_solved: bool,
    pub(crate) time: Duration,
    /// Orders racers whom the clock cannot tell apart.
    pub(super) seq: u32,
}

impl Finish {
    pub(crate) fn solved_in(time: Duration) -> Self {
        Self { is_solved: true, time, seq: 0 }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Seat {
    pub(crate) entrant: Entrant,
    /// From the start on, in a game that has sides.
    pub(crate) side: Option<Side>,
    pub(crate) rating_change: Option<i32>,
    pub(crate) away_since: Option<Time>,
    pub(crate) finish: Option<Finish>,
    /// How many moves, undos and redos it has made. It never falls.
    pub(crate) actions: u32,
    /// On this seat's clock at the last event.
    pub(super) time_left: Duration,
    /// How many of its moves on the board have earned an increment. They are its latest.
    pub(super) increments: u32,
    /// On a shared board: what it has added to the progress, less what it has taken away.
    pub(super) credit: i64,
    /// This seat's share of the log. Each has a limit of its own, so none can use up another's.
    pub(super) bytes: usize,
    /// Its last offer, until the opponent has done anything. An answer to it may be on its way.
    pub(super) unanswered: Option<Offer>,
    /// What it has offered since the board last changed.
    pub(super) offers_made: Vec<Offer>,
}

impl Seat {
    /// Whether its player has ever been at the board. Coming is the first thing in a seat's log.
    pub(super) fn has_come(&self) -> bool {
        self.bytes > 0
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Times {
    pub(super) last_event: Time,
    /// When there was first something to think about.
    pub(super) began: Option<Time>,
    pub(super) ended: Option<Time>,
    /// Time in play, up to the last event.
    pub(super) elapsed: Duration,
    /// Time in play since the last move or the start, up to the last event.
    pub(super) waited: Duration,
    pub(super) paused_since: Option<Time>,
    pub(super) is_under_way: bool,
}

impl Times {
    pub(super) fn new(created: Time, elapsed: Duration) -> Self {
        Self {
            last_event: created,
            began: None,
            ended: None,
            elapsed,
            waited: Duration::ZERO,
            paused_since: None,
            is_under_way: false,
        }
    }
}

/// Differs whenever a board or the result does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Version {
    rollbacks: u32,
    revision: u32,
}

/// One state of a match. Each committed change makes a new one.
#[derive(Clone)]
pub(crate) struct Match {
    pub(crate) id: MatchId,
    pub(crate) header: Arc<Header>,
    pub(crate) game: &'static dyn AnyGame,
    pub(crate) created: Time,
    /// The number of events.
    pub(crate) seq: u32,
    /// The number of events that changed a board or the result.
    pub(crate) revision: u32,
    /// How often this node has found that the database has lost the latest events.
    pub(crate) rollbacks: u32,
    pub(crate) phase: Phase,
    pub(crate) seats: Vec<Seat>,
    /// Whoever made the match.
    pub(crate) host: Option<PlayerId>,
    pub(crate) is_assisted: bool,
    pub(crate) offer: Option<(usize, Offer)>,
    /// Looked up by the hall, since names change and logs do not.
    pub(crate) names: Arc<Vec<(PlayerId, Arc<str>)>>,
    /// Those who have turned down or left a race that had not started.
    pub(super) withdrawn: Vec<PlayerId>,
    /// One for each racer, and otherwise just one.
    pub(super) histories: Vec<Arc<MoveHistory>>,
    /// What each hint has proved, with the revision at which it was shown.
    pub(super) proved: Arc<Vec<(u32, String)>>,
    pub(super) times: Times,
    pub(crate) ghost: Option<Arc<Ghost>>,
}

impl Match {
    pub(crate) fn version(&self) -> Version {
        Version { rollbacks: self.rollbacks, revision: self.revision }
    }

    /// Whether this is a later state of the same match.
    pub(crate) fn follows(&self, other: &Self) -> bool {
        self.seq > other.seq || self.rollbacks != other.rollbacks
    }

    pub(crate) fn terms(&self) -> Option<&Terms> {
        self.header.mode.terms()
    }

    pub(crate) fn is_against_people(&self) -> bool {
        self.terms().is_some()
    }

    /// The time for each move of a slow game.
    pub(super) fn time_for_move(&self) -> Option<Duration> {
        Some(days(self.terms()?.days?.into()))
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.time_for_move().is_some()
    }

    pub(crate) fn venue(&self) -> Option<Venue> {
        self.terms()?.venue
    }

    pub(crate) fn is_in_tournament(&self) -> bool {
        matches!(self.venue(), Some(Venue::Tournament { .. }))
    }

    /// Whether it has the random opening of the game before it, with the sides swapped.
    pub(super) fn is_return_game(&self) -> bool {
        let Header { origin, setup, variant, .. } = &*self.header;
        matches!(origin, Origin::Copied(_))
            && setup.is_empty()
            && self.game.is_played_in_pairs(variant)
    }

    /// Whether its players share one puzzle.
    pub(crate) fn is_coop(&self) -> bool {
        self.terms().is_some_and(|terms| terms.coop)
    }

    /// A seat's part of the work on a shared board, in percent.
    pub(crate) fn share(&self, seat: usize) -> Option<usize> {
        let credit = |seat: &Seat| seat.credit.max(0) as usize;
        let total: usize = self.seats.iter().map(credit).sum();
        self.is_coop().then(|| (credit(&self.seats[seat]) * 100 + total / 2) / total.max(1))
    }

    /// Whether people play it together, and wait for each other at the board.
    pub(crate) fn is_real_time(&self) -> bool {
        self.is_against_people() && !self.is_slow()
    }

    pub(super) fn time_control(&self) -> Option<TimeControl> {
        self.terms()?.clock
    }

    pub(crate) fn is_rated(&self) -> bool {
        self.terms().is_some_and(|terms| terms.rated)
    }

    pub(crate) fn ending(&self) -> Option<&Ending> {
        match &self.phase {
            Phase::Over(ending) => Some(ending),
            _ => None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Whether its players have been seated, and it has a board to show or soon will.
    pub(crate) fn has_started(&self) -> bool {
        self.phase != Phase::Waiting && !self.ending().is_some_and(|ending| ending.reason.is_void())
    }

    pub(crate) fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.entrant.player == Some(player))
    }

    pub(crate) fn name_of(&self, player: PlayerId) -> Arc<str> {
        let named = self.names.iter().find(|(id, _)| *id == player);
        named.map_or_else(|| "somebody".into(), |(_, name)| name.clone())
    }

    pub(crate) fn name(&self, seat: usize) -> Arc<str> {
        let player = self.seats.get(seat).and_then(|seat| seat.entrant.player);
        player.map_or_else(|| self.header.mode.computer_name(), |player| self.name_of(player))
    }

    pub(crate) fn conditions(&self) -> Conditions {
        let Header { variant, origin, .. } = &*self.header;
        Conditions {
            variant: variant.clone(),
            stakes: self.terms().map(Terms::stakes),
            day: origin.day(),
            seed: if let Origin::Seeded(seed) = *origin { Some(seed) } else { None },
            is_assisted: self.is_assisted,
        }
    }

    /// Everyone who has a seat or is invited to one.
    pub(crate) fn people(&self) -> Vec<PlayerId> {
        let invited = self.terms().map_or(&[][..], Terms::invited).iter().copied();
        let is_awaited =
            |player: &PlayerId| !self.has_started() && !self.withdrawn.contains(player);
        let unseated =
            invited.filter(|player| self.seat_of(*player).is_none() && is_awaited(player));
        self.seats.iter().filter_map(|seat| seat.entrant.player).chain(unseated).collect()
    }

    /// The players who are at the board, or wait in an offer that ends if they leave.
    pub(crate) fn present_players(&self) -> Vec<PlayerId> {
        // An invitation outlives its maker's connection, since the friend may take a while.
        let is_invitation =
            self.terms().is_some_and(|terms| matches!(terms.access, Access::Code(_)));
        let is_present = |seat: &&Seat| match self.phase {
            Phase::Waiting if self.is_slow() => false,
            Phase::Waiting => !is_invitation || seat.entrant.player != self.host,
            Phase::Countdown | Phase::Playing => seat.away_since.is_none(),
            Phase::Over(_) => false,
        };
        self.seats.iter().filter(is_present).filter_map(|seat| seat.entrant.player).collect()
    }

    /// Seats share one board, unless each has its own.
    pub(super) fn history_index(&self, seat: usize) -> usize {
        seat.min(self.histories.len() - 1)
    }

    pub(crate) fn history(&self, seat: usize) -> &MoveHistory {
        &self.histories[self.history_index(seat)]
    }

    /// A seat's board with all that hints have proved. Until the board changes, a hint stays the same.
    pub(crate) fn position_for_hint(&self, seat: usize) -> Result<Arc<dyn AnyBoard>, Refusal> {
        let earlier = self.proved.iter().filter(|(revision, _)| *revision < self.revision);
        self.history(seat).position().after_all(&mut earlier.map(|(_, text)| text.as_str()))
    }

    /// How far a seat's board is filled, in percent. Anyone may know this.
    pub(crate) fn progress(&self, seat: usize) -> usize {
        self.history(seat).position().progress().percent()
    }

    pub(super) fn side_to_move(&self) -> Option<Side> {
        match (&self.phase, self.history(0).position().status()) {
            (Phase::Playing, Status::Turn(side)) => Some(side),
            _ => None,
        }
    }

    pub(crate) fn seat_on(&self, side: Side) -> Option<usize> {
        self.seats.iter().position(|seat| seat.side == Some(side))
    }

    /// The seat to move, in a game that has sides.
    pub(crate) fn turn(&self) -> Option<usize> {
        self.seat_on(self.side_to_move()?)
    }

    /// How the only player's part has ended.
    pub(crate) fn solo_finish(&self) -> Option<Finish> {
        let is_solved = self.history(0).position().status() == Status::Solved;
        self.is_over().then_some(Finish { is_solved, time: self.times.elapsed, seq: self.seq })
    }

    pub(crate) fn is_computer_to_move(&self) -> bool {
        self.turn().is_some_and(|seat| self.seats[seat].entrant.player.is_none())
    }

    /// Everyone whose name it shows.
    pub(crate) fn named_players(&self) -> Vec<PlayerId> {
        self.people().into_iter().chain(self.header.mode.ghost_player()).collect()
    }

    /// Refuses a board that some may still play for the first time.
    pub(crate) fn check_not_secret(&self, now: Time) -> Result<(), Refusal> {
        if self.header.origin.day().is_some_and(|day| day.is_open_at(now)) {
            refuse!(daily_is_secret);
        }
        Ok(())
    }

    pub(crate) fn check_can_retry(&self, now: Time) -> Result<(), Refusal> {
        if !self.is_over() {
            refuse!(review_when_over);
        }
        if self.exercise().is_some() {
            refuse!(no_retry_of_problem);
        }
        self.check_not_secret(now)
    }

    pub(crate) fn exercise(&self) -> Option<(&Exercise, &'static Theme)> {
        let Mode::Problem(exercise) = &self.header.mode else { return None };
        Some((exercise, exercise.theme_in(self.game)?))
    }

    /// Hands `look` the last move of the problem's solver, and the number of moves before it.
    pub(crate) fn last_attempt<T>(
        &self,
        look: impl FnOnce(Attempt<'_>, usize) -> T,
    ) -> Result<Option<T>, Refusal> {
        let (history, seat) = (self.history(0), self.host.and_then(|host| self.seat_of(host)));
        let ply =
            seat.and_then(|seat| history.moves_back_to(seat)).map(|back| history.len() - back);
        let (Some(ply), Some((exercise, _))) = (ply, self.exercise()) else { return Ok(None) };
        let before: &dyn AnyBoard = &*history.position_at(ply)?;
        let attempt = Attempt {
            before,
            after: &**history.position(),
            text: history.move_before(ply + 1).unwrap_or_default(),
            answers: &self.header.answers,
            is_lesson: exercise.purpose.is_lesson(),
        };
        Ok(Some(look(attempt, ply)))
    }

    pub(crate) fn outcome(&self, seat: usize) -> Outcome {
        match (self.ending(), self.seats.get(seat).and_then(|seat| seat.finish)) {
            (Some(ending), _) => Outcome::of(ending, seat),
            (None, Some(finish)) if finish.is_solved && self.places_by_progress()[seat] == 1 => {
                Outcome::Won
            }
            (None, Some(_)) => Outcome::Lost,
            (None, None) => Outcome::Playing,
        }
    }

    /// The places as they stand, going only by what every racer may know.
    pub(crate) fn places_by_progress(&self) -> Vec<u8> {
        self.places_by(|position| position.progress().done as i64)
    }

    /// Solvers by time, then those still going by `progress`, then the rest by how long they lasted.
    pub(super) fn places_by(&self, progress: impl Fn(&dyn AnyBoard) -> i64) -> Vec<u8> {
        let score = |seat: usize| match self.seats[seat].finish {
            Some(finish) if finish.is_solved => (2, -i64::from(finish.seq)),
            None => (1, progress(&**self.history(seat).position())),
            Some(finish) => (0, i64::from(finish.seq)),
        };
        let scores: Vec<(u8, i64)> = (0..self.seats.len()).map(score).collect();
        scores
            .iter()
            .map(|own| 1 + scores.iter().filter(|&other| other > own).count() as u8)
            .collect()
    }

    /// Each seat's half points in a series of rematches, this game included once it is over.
    pub(crate) fn score(&self) -> Series {
        let total = |(index, seat): (usize, &Seat)| {
            let before =
                self.header.series.iter().find(|(player, _)| *player == seat.entrant.player);
            let won = self.ending().map_or(0, |ending| Outcome::of(ending, index).half_points());
            (seat.entrant.player, before.map_or(0, |&(_, points)| points) + won)
        };
        self.seats.iter().enumerate().map(total).collect()
    }
}

impl ToText for Outcome {
    fn to_text(&self) -> Text {
        match self {
            Self::Playing => text!(outcome_playing),
            Self::Won => text!(outcome_won),
            Self::Lost => text!(outcome_lost),
            Self::Draw => text!(outcome_draw),
            Self::Aborted => text!(outcome_aborted),
        }
    }
}
