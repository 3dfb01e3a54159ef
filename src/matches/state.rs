//! A match as it stands, and what each viewer may know of it.

use std::sync::Arc;
use std::time::Duration;

use super::{
    Access, Ending, Entrant, Header, MatchId, Mode, MoveHistory, Offer, Origin, PlayerId, Reason,
    Terms, Time,
};
use crate::game::{AnyBoard, AnyGame, Kind, Refusal, Status};

/// A daily puzzle begun just before midnight still counts if it is finished within this.
const DAILY_GRACE: Duration = Duration::from_secs(60 * 60);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Phase {
    /// A challenge, a seek or an invitation: a match that waits for its players.
    Waiting,
    /// A race whose board is about to be shown.
    Countdown,
    Playing,
    Over(Ending),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Playing,
    Won,
    Lost,
    Draw,
    Aborted,
}

impl Outcome {
    pub(super) fn of(ending: &Ending, seat: usize) -> Self {
        let winners = ending.places.iter().filter(|&&place| place == 1).count();
        match ending.places.get(seat) {
            None => Self::Aborted,
            Some(1) if winners > 1 => Self::Draw,
            Some(1) => Self::Won,
            Some(_) => Self::Lost,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Draw => "draw",
            Self::Aborted => "aborted",
        }
    }
}

/// How a racer's own part ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Finish {
    pub(crate) is_solved: bool,
    pub(crate) time: Duration,
    /// Orders racers whom the clock cannot tell apart.
    pub(super) seq: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct Seat {
    pub(crate) entrant: Entrant,
    pub(crate) rating_change: Option<i32>,
    pub(crate) away_since: Option<Time>,
    pub(crate) finish: Option<Finish>,
    /// On this seat's clock at the last event.
    pub(super) time_left: Duration,
    /// This seat's share of the log. Each has a limit of its own, so none can use up another's.
    pub(super) bytes: usize,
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
    pub(super) fn new(created: Time) -> Self {
        let (elapsed, waited) = (Duration::ZERO, Duration::ZERO);
        Self {
            last_event: created,
            began: None,
            ended: None,
            elapsed,
            waited,
            paused_since: None,
            is_under_way: false,
        }
    }
}

/// One immutable view of a match. Each committed change makes a new one.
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
    pub(crate) phase: Phase,
    pub(crate) seats: Vec<Seat>,
    /// Whoever made the match.
    pub(crate) host: Option<PlayerId>,
    pub(crate) is_assisted: bool,
    pub(crate) offer: Option<(usize, Offer)>,
    /// Looked up by the arcade, since names change and logs do not.
    pub(crate) names: Arc<Vec<(PlayerId, Arc<str>)>>,
    /// Those who have turned down or left a race that had not started.
    pub(super) excused: Vec<PlayerId>,
    /// One for each racer, and otherwise just one.
    pub(super) histories: Vec<MoveHistory>,
    pub(super) times: Times,
}

impl Match {
    pub(crate) fn terms(&self) -> Option<&Terms> {
        self.header.mode.terms()
    }

    pub(crate) fn is_duel(&self) -> bool {
        self.game.info().kind == Kind::Duel
    }

    pub(crate) fn is_race(&self) -> bool {
        self.terms().is_some() && !self.is_duel()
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

    /// Everyone who has a seat or is invited to one.
    pub(crate) fn people(&self) -> Vec<PlayerId> {
        let invited = self.terms().map_or(&[][..], Terms::invited).iter().copied();
        let is_awaited = |player: &PlayerId| !self.has_started() && !self.excused.contains(player);
        let unseated =
            invited.filter(|player| self.seat_of(*player).is_none() && is_awaited(player));
        self.seats.iter().filter_map(|seat| seat.entrant.player).chain(unseated).collect()
    }

    /// Those whose leaving would matter: who are at the board, or wait in an offer that needs them.
    pub(crate) fn present_players(&self) -> Vec<PlayerId> {
        // An invitation outlives its maker's visit, since the friend may take a while.
        let is_invitation =
            self.terms().is_some_and(|terms| matches!(terms.access, Access::Code(_)));
        let attends = |seat: &&Seat| match self.phase {
            Phase::Waiting => !is_invitation || seat.entrant.player != self.host,
            Phase::Countdown | Phase::Playing => seat.away_since.is_none(),
            Phase::Over(_) => false,
        };
        self.seats.iter().filter(attends).filter_map(|seat| seat.entrant.player).collect()
    }

    pub(super) fn history_index(&self, seat: usize) -> usize {
        seat.min(self.histories.len() - 1)
    }

    pub(super) fn history(&self, seat: usize) -> &MoveHistory {
        &self.histories[self.history_index(seat)]
    }

    /// The board of `seat`, if `viewer` may see it. In a race that is only their own, until it ends.
    pub(crate) fn board(&self, seat: usize, viewer: Option<usize>) -> Option<&MoveHistory> {
        let is_shown = match self.phase {
            Phase::Waiting | Phase::Countdown => false,
            Phase::Playing => !self.is_race() || viewer == Some(seat),
            Phase::Over(_) => self.has_started(),
        };
        is_shown.then(|| self.history(seat))
    }

    /// As [`Self::board`], with the reason if it may not be seen.
    pub(crate) fn shown_board(
        &self,
        seat: usize,
        viewer: Option<usize>,
    ) -> Result<&MoveHistory, Refusal> {
        self.board(seat, viewer)
            .ok_or_else(|| Refusal::new("The boards of a race stay hidden until it ends."))
    }

    /// How far a seat's board is filled, in percent. Anyone may know this.
    pub(crate) fn progress(&self, seat: usize) -> usize {
        self.history(seat).position().progress().percent()
    }

    /// The seat to move in a duel.
    pub(crate) fn turn(&self) -> Option<usize> {
        match (&self.phase, self.histories[0].position().status()) {
            (Phase::Playing, Status::Turn(side)) => Some(side.index()),
            _ => None,
        }
    }

    /// The computer's level, if it is to move.
    pub(crate) fn computer_to_move(&self) -> Option<&str> {
        match &self.header.mode {
            Mode::Computer { level } if self.seats[self.turn()?].entrant.player.is_none() => {
                Some(level)
            }
            _ => None,
        }
    }

    /// Whether both sides of a duel have moved, after which it can no longer be aborted.
    pub(crate) fn is_under_way(&self) -> bool {
        self.times.is_under_way
    }

    pub(crate) fn outcome(&self, seat: usize) -> Outcome {
        match (self.ending(), self.seats.get(seat).and_then(|seat| seat.finish)) {
            (Some(ending), _) => Outcome::of(ending, seat),
            (None, Some(finish)) if finish.is_solved && self.race_places()[seat] == 1 => {
                Outcome::Won
            }
            (None, Some(_)) => Outcome::Lost,
            (None, None) => Outcome::Playing,
        }
    }

    /// The places as they stand, going only by what every racer may know.
    pub(crate) fn race_places(&self) -> Vec<u8> {
        self.places_by(|position| position.progress().done as i64)
    }

    /// Solvers by time, then those still going by `progress`, then the rest by how long they lasted.
    pub(super) fn places_by(&self, progress: impl Fn(&dyn AnyBoard) -> i64) -> Vec<u8> {
        let merit = |seat: usize| match self.seats[seat].finish {
            Some(finish) if finish.is_solved => (2, -i64::from(finish.seq)),
            None => (1, progress(&**self.history(seat).position())),
            Some(finish) => (0, i64::from(finish.seq)),
        };
        let merits: Vec<(u8, i64)> = (0..self.seats.len()).map(merit).collect();
        merits
            .iter()
            .map(|own| 1 + merits.iter().filter(|&other| other > own).count() as u8)
            .collect()
    }

    /// Each seat's half points in a series of rematches, this game included once it is over.
    pub(crate) fn score(&self) -> Vec<(Option<PlayerId>, u32)> {
        let total = |(index, seat): (usize, &Seat)| {
            let before =
                self.header.series.iter().find(|(player, _)| *player == seat.entrant.player);
            let won = match self.ending().map(|ending| Outcome::of(ending, index)) {
                Some(Outcome::Won) => 2,
                Some(Outcome::Draw) => 1,
                _ => 0,
            };
            (seat.entrant.player, before.map_or(0, |&(_, points)| points) + won)
        };
        self.seats.iter().enumerate().map(total).collect()
    }

    /// Why a solo game cannot set a record, if it cannot.
    pub(crate) fn unranked_because(&self) -> Option<&'static str> {
        let is_daily = self.header.origin.day().is_some();
        let is_late = self
            .header
            .origin
            .day()
            .is_some_and(|day| self.times.last_event >= day.end() + DAILY_GRACE);
        let is_won = self.ending().is_some_and(|ending| ending.reason == Reason::Played)
            && self.outcome(0) == Outcome::Won;
        match self.header.origin {
            _ if self.is_assisted => Some("assisted"),
            Origin::Seeded(_) => Some("seeded"),
            _ if !is_daily && !self.header.variant.is_standard => Some("custom board"),
            _ if self.seats.iter().any(|seat| seat.entrant.guest) => Some("guest"),
            _ if is_late => Some("finished late"),
            _ if is_won && !is_daily && !self.histories[0].position().counts_for_record() => {
                Some("too easy a board")
            }
            _ => None,
        }
    }

    /// The time that a won solo game enters in the records: all of it, from start to finish.
    pub(crate) fn record_time(&self) -> Option<Duration> {
        let is_ranked = self.header.mode == Mode::Solo
            && self.outcome(0) == Outcome::Won
            && self.unranked_because().is_none();
        self.whole_time().filter(|_| is_ranked)
    }
}
