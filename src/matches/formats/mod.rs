//! The ways of playing a game. Each is one file, which answers the questions of [`Format`].

mod computer;
mod coop;
mod duel;
mod ghost;
mod problem;
mod race;
mod solo;

use std::time::Duration;

use super::{
    Ending, Event, Match, Mode, MoveHistory, Offer, Origin, Outcome, Phase, Reason, Terms, Time,
    Timer, Unranked,
};
use crate::game::{Kind, Refusal, Side, Status, Verdict, refuse};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FormatKind {
    Solo,
    Computer,
    Duel,
    Race,
    Coop,
    Ghost,
    Problem(Kind),
}

impl FormatKind {
    /// The stored mode does not tell a duel from a race. The game does.
    pub(crate) fn of(mode: &Mode, game: Kind) -> Self {
        match (mode, game) {
            (Mode::Solo, _) => Self::Solo,
            (Mode::Computer { .. }, _) => Self::Computer,
            (Mode::Versus(_), Kind::Duel) => Self::Duel,
            (Mode::Versus(terms), Kind::Puzzle) if terms.coop => Self::Coop,
            (Mode::Versus(_), Kind::Puzzle) => Self::Race,
            (Mode::Ghost(_), _) => Self::Ghost,
            (Mode::Problem(_), _) => Self::Problem(game),
        }
    }

    fn format(self) -> &'static dyn Format {
        match self {
            Self::Solo => &solo::Solo,
            Self::Computer => &computer::Computer,
            Self::Duel => &duel::Duel,
            Self::Race => &race::Race,
            Self::Coop => &coop::Coop,
            Self::Ghost => &ghost::GhostRace,
            Self::Problem(Kind::Puzzle) => &problem::Problem(Kind::Puzzle),
            Self::Problem(Kind::Duel) => &problem::Problem(Kind::Duel),
        }
    }

    pub(crate) fn check_assistance_allowed(self, is_over: bool) -> Result<(), Refusal> {
        if !self.format().allows_assistance() && !is_over {
            refuse!(no_assistance);
        }
        Ok(())
    }
}

impl Match {
    pub(crate) fn format_kind(&self) -> FormatKind {
        FormatKind::of(&self.header.mode, self.game.info().kind)
    }

    pub(crate) fn format(&self) -> &'static dyn Format {
        self.format_kind().format()
    }

    /// The board of `seat`, if the player in seat `viewer` may see it.
    pub(crate) fn board(&self, seat: usize, viewer: Option<usize>) -> Option<&MoveHistory> {
        let is_shown = match self.phase {
            Phase::Waiting | Phase::Countdown => false,
            Phase::Playing => !self.format().has_own_boards() || viewer == Some(seat),
            Phase::Over(_) => self.has_started(),
        };
        is_shown.then(|| self.history(seat))
    }

    /// Whether the player in seat `viewer` may see every racer's board. Whoever can see them could
    /// tell a racer, so a rated race shows none before its end.
    pub(crate) fn shows_all_boards(&self, viewer: Option<usize>) -> bool {
        let has_finished = viewer.is_none_or(|seat| self.seats[seat].finish.is_some());
        self.format().has_own_boards()
            && match self.phase {
                Phase::Waiting | Phase::Countdown => false,
                Phase::Playing => has_finished && !self.is_rated(),
                Phase::Over(_) => self.has_started(),
            }
    }

    /// Whether a race has ended with this seat's board neither solved nor lost.
    pub(crate) fn can_play_on(&self, seat: usize) -> bool {
        self.format().has_own_boards()
            && self.is_over()
            && self.outcome(seat) != Outcome::Aborted
            && !self.history(seat).position().status().is_over()
    }
}

/// What happens by itself when a deadline passes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Due {
    /// An offer has found no players.
    Expiry,
    /// The countdown is over.
    Go,
    /// The pause after an outage is over.
    Resume,
    NoFirstMove,
    /// Somebody has not come to their game in a tournament.
    NoShow,
    /// This seat's clock has run out.
    Flag(usize),
    TimeLimit,
    /// Everyone has been away for too long.
    Desertion,
}

/// A format changes nothing itself: it answers questions, and names the events that an action makes.
pub(crate) trait Format: Sync {
    /// The side that each seat starts on. Empty in a game without sides.
    fn sides(&self) -> &'static [Side] {
        &[]
    }

    /// For each seat, which of those who joined takes it. `lot` is a random number.
    fn seating(&self, terms: &Terms, _lot: u64) -> Vec<usize> {
        (0..terms.players).collect()
    }

    /// Whether each seat plays on a copy of the board, hidden from the others, and finishes by itself.
    fn has_own_boards(&self) -> bool {
        false
    }

    fn first_phase(&self) -> Phase {
        Phase::Playing
    }

    /// Whether hints, odds and solvers may be used before the end.
    fn allows_assistance(&self) -> bool;

    /// Whether the match can still be ended with no result.
    fn can_abort(&self, game: &Match) -> bool;

    /// Whether a player may undo the move that lost, and play on.
    fn can_undo_loss(&self) -> bool {
        false
    }

    /// The result, if the match is decided now that `seat` has moved or dropped out for `reason`.
    fn ending(&self, game: &Match, seat: usize, reason: Reason) -> Option<Ending> {
        board_ending(game, seat, reason)
    }

    /// The result, if the computer in seat `computer` may judge its opponent's play.
    fn verdict(&self, _game: &Match, _computer: usize, _verdict: Verdict) -> Option<Ending> {
        None
    }

    /// The event by which `seat` resigns, runs out of time or is counted out.
    fn forfeit(&self, game: &Match, seat: usize, reason: Reason) -> Event {
        Event::End(loss(game, seat, reason))
    }

    fn undo(&self, game: &Match, seat: usize) -> Result<Vec<Event>, Refusal> {
        Ok(vec![take_back(game, seat)?])
    }

    fn redo(&self, _game: &Match, seat: usize) -> Result<Vec<Event>, Refusal> {
        Ok(vec![Event::Redo { seat }])
    }

    fn can_offer(&self, _game: &Match, _offer: Offer) -> bool {
        false
    }

    /// Makes an offer, or accepts it if the opponent has made the same.
    fn offer(&self, _game: &Match, _seat: usize, _offer: Offer) -> Result<Event, Refusal> {
        refuse!(only_duels_draw)
    }

    /// A seat's own clock, if it has one.
    fn clock(&self, _game: &Match, _seat: usize) -> Option<Timer> {
        None
    }

    /// The time that is left for everyone, if there is a limit.
    fn time_limit(&self, _game: &Match) -> Option<Timer> {
        None
    }

    /// The next deadline of a match in play.
    fn deadline(&self, _game: &Match) -> Option<(Time, Due)> {
        None
    }

    /// The time that a finished match enters in the records, or why it does not. `None` if it is no
    /// candidate for a record.
    fn record(&self, _game: &Match) -> Option<Result<Duration, Unranked>> {
        None
    }
}

/// The result that the rules of the game give.
fn board_ending(game: &Match, seat: usize, reason: Reason) -> Option<Ending> {
    match game.history(seat).position().status() {
        Status::Open | Status::Turn(_) => None,
        Status::Failed => Some(loss(game, seat, reason)),
        Status::Won(side) => Some(loss(game, game.seat_on(side.other())?, reason)),
        Status::Solved | Status::Drawn => Some(Ending::new(reason, vec![1; game.seats.len()])),
    }
}

/// The time that a puzzle solved by one player enters in the records, or why it does not.
fn ranked_time(game: &Match) -> Option<Result<Duration, Unranked>> {
    let time =
        game.whole_time().filter(|_| game.history(0).position().status() == Status::Solved)?;
    let day = game.header.origin.day();
    Some(match game.header.origin {
        _ if game.is_assisted => Err(Unranked::Assisted),
        Origin::Seeded(_) => Err(Unranked::Seeded),
        Origin::Copied(_) => Err(Unranked::Seen),
        _ if day.is_none() && !game.header.variant.is_standard => Err(Unranked::CustomBoard),
        _ if game.seats[0].entrant.guest => Err(Unranked::Guest),
        Origin::Daily(day) if !day.is_open_at(game.last_change()) => Err(Unranked::Late),
        Origin::Random(_) if !game.history(0).position().counts_for_record() => {
            Err(Unranked::TooEasy)
        }
        _ => Ok(time),
    })
}

fn loss(game: &Match, loser: usize, reason: Reason) -> Ending {
    let places = (0..game.seats.len()).map(|seat| 1 + u8::from(seat == loser)).collect();
    Ending::new(reason, places)
}

/// The event that goes back to before the last move of `seat`.
fn take_back(game: &Match, seat: usize) -> Result<Event, Refusal> {
    match game.history(seat).moves_back_to(seat) {
        Some(moves) if !game.increment().is_zero() => Ok(Event::Takeback { seat, moves }),
        Some(moves) => Ok(Event::Undo { seat, moves }),
        None => refuse!(nothing_to_undo),
    }
}
