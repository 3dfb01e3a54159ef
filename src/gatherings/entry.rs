//! One player's part in a tournament.

use serde::{Deserialize, Serialize};

use crate::matches::{Ending, Entrant, MatchId, Outcome, PlayerId, Reason, Time};
use crate::progress::Results;

const UNRATED: i64 = 1500;

/// Whether a player could begin a game now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Availability {
    Offline,
    /// People are waiting on them in this match.
    Busy(MatchId),
    Free,
}

/// It is stored, so fields may be added but never changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct GameResult {
    pub(crate) ending: Ending,
    pub(crate) moves: usize,
}

impl GameResult {
    pub(super) fn outcome(&self, seat: usize) -> Outcome {
        Outcome::of(&self.ending, seat)
    }

    pub(super) fn half_points(&self, seat: usize) -> u32 {
        self.outcome(seat).half_points()
    }

    pub(super) fn was_absent(&self, seat: usize) -> bool {
        self.ending.reason == Reason::Abandoned && self.outcome(seat) != Outcome::Won
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub(crate) player: PlayerId,
    pub(crate) entrant: Entrant,
    /// An arena's points, or a league's half points.
    pub(crate) points: u32,
    pub(crate) results: Results,
    /// Their latest game, while it has no result.
    pub(crate) playing: Option<MatchId>,
    /// Since when they have asked not to be paired, or have stayed away.
    pub(crate) withdrawn: Option<Time>,
    pub(super) free_since: Time,
    /// Wins in a row.
    pub(super) streak: u32,
    pub(super) has_drawn_since_win: bool,
    /// Games in a row that they have stayed away from.
    pub(super) absences: u32,
    /// How often they have withdrawn from an arena, and when last.
    pub(super) pauses: (u32, Time),
    /// How much more often they have gone first than second.
    pub(super) firsts: i32,
    pub(super) last_opponent: Option<PlayerId>,
    /// Of each opponent's rating, with 500 more for a win and 500 less for a loss.
    pub(super) performance_sum: i64,
}

impl Entry {
    pub(super) fn new(player: PlayerId, entrant: Entrant) -> Self {
        Self {
            player,
            entrant,
            points: 0,
            results: Results::default(),
            playing: None,
            withdrawn: None,
            free_since: Time(0),
            streak: 0,
            has_drawn_since_win: false,
            absences: 0,
            pauses: (0, Time(0)),
            firsts: 0,
            last_opponent: None,
            performance_sum: 0,
        }
    }

    pub(super) fn rating(&self) -> i64 {
        self.entrant.rating.map_or(UNRATED, |rating| rating.points.into())
    }
}
