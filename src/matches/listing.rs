//! The summary of a match that lists show, stored beside its log so that a list reads no logs.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Day, Ending, Match, MatchId, Mode, Origin, PlayerId, Reason, Time};
use crate::game::{self, AnyGame, Kind};

/// Enough to reconnect in.
const LONGEST_BREAK: Duration = Duration::from_secs(5);

/// It is stored, so fields may be added but never changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub(crate) id: MatchId,
    pub(crate) game: String,
    pub(crate) label: String,
    pub(crate) mode: Mode,
    pub(crate) day: Option<Day>,
    pub(crate) created: Time,
    /// `None` is the computer.
    pub(crate) seats: Vec<Option<PlayerId>>,
    pub(crate) ending: Option<Ending>,
    pub(crate) rating_changes: Vec<i32>,
    pub(crate) moves: usize,
    pub(crate) percent: usize,
    pub(crate) elapsed_ms: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    turn: Option<usize>,
    /// Once it is over: whether it had help, a board that its player could know, or a break in a
    /// puzzle. Format 1 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) is_aided: Option<bool>,
    /// Its time says nothing of the player.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_too_easy: bool,
    /// When the side to move in a slow game runs out of time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) due: Option<Time>,
}

/// A row of a list, which a later release may have written.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "nearly every row is the large one")]
pub(crate) enum Listed {
    Known(Listing),
    /// Its game, its format or its ending is unknown here.
    Newer {
        id: MatchId,
        changed: Time,
    },
}

impl Listed {
    pub(crate) fn read(id: &str, changed: Time, summary: &str) -> Option<Self> {
        match serde_json::from_str::<Listing>(summary) {
            Ok(listing) if listing.find_game().is_some() => Some(Self::Known(listing)),
            _ => MatchId::parse(id).map(|id| Self::Newer { id, changed }),
        }
    }

    pub(crate) fn id(&self) -> MatchId {
        match *self {
            Self::Known(Listing { id, .. }) | Self::Newer { id, .. } => id,
        }
    }

    pub(crate) fn is_against_people(&self) -> bool {
        self.known().is_some_and(|listing| listing.mode.terms().is_some())
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.known().and_then(|listing| listing.mode.terms()?.days).is_some()
    }

    /// By when this player must move, if it is their turn in a slow game.
    pub(crate) fn due_from(&self, player: PlayerId) -> Option<Time> {
        let listing = self.known()?;
        listing
            .due
            .filter(|_| listing.turn().is_some_and(|seat| listing.seats[seat] == Some(player)))
    }

    pub(crate) fn known(&self) -> Option<&Listing> {
        if let Self::Known(listing) = self { Some(listing) } else { None }
    }
}

impl Match {
    pub(crate) fn listing(&self) -> Listing {
        Listing {
            id: self.id,
            game: self.header.game.clone(),
            label: self.header.variant.label.clone(),
            mode: self.header.mode.clone(),
            day: self.header.origin.day(),
            created: self.created,
            seats: self.seats.iter().map(|seat| seat.entrant.player).collect(),
            ending: self.ending().cloned(),
            rating_changes: self.seats.iter().filter_map(|seat| seat.rating_change).collect(),
            moves: self.history(0).len(),
            percent: self.progress(0),
            elapsed_ms: self.times.elapsed.as_millis() as u64,
            turn: self.turn(),
            due: self.deadline().filter(|_| self.is_slow() && self.has_started()),
            is_aided: self.is_over().then(|| self.is_aided()),
            is_too_easy: self.is_over() && !self.history(0).position().counts_for_record(),
        }
    }

    fn is_aided(&self) -> bool {
        let is_known = matches!(self.header.origin, Origin::Seeded(_) | Origin::Copied(_))
            && !self.is_return_game();
        // A puzzle can be worked out while its timer stands.
        let away = self.whole_time().unwrap_or_default().saturating_sub(self.times.elapsed);
        self.is_assisted
            || is_known
            || (self.game.info().kind == Kind::Puzzle && away > LONGEST_BREAK)
    }
}

impl Listing {
    pub(crate) fn find_game(&self) -> Option<&'static dyn AnyGame> {
        game::find(&self.game).ok()
    }

    /// The seat to move, in an unfinished game that has sides.
    pub(crate) fn turn(&self) -> Option<usize> {
        let has_sides = self.find_game().is_some_and(|game| game.info().kind == Kind::Duel);
        // Format 1 stored no turn, and in all its games the two seats alternate.
        self.turn.or((has_sides && self.ending.is_none()).then_some(self.moves % 2))
    }

    /// Whether only its log says if it had help, as in format 1.
    pub(crate) fn lacks_aid(&self) -> bool {
        self.is_aided.is_none() && self.mode.terms().is_none()
    }

    /// Whether it is a solo game, and no daily, in which no move has been made.
    pub(crate) fn is_untouched(&self) -> bool {
        self.moves == 0 && self.day.is_none() && self.mode.terms().is_none()
    }

    /// Whether one player has solved its puzzle, alone or beside a ghost.
    pub(crate) fn is_solve(&self) -> bool {
        let is_played_out =
            self.ending.as_ref().is_some_and(|ending| ending.reason == Reason::Played);
        matches!(self.mode, Mode::Solo | Mode::Ghost(_)) && is_played_out && self.percent == 100
    }

    pub(crate) fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.seats.iter().position(|&seat| seat == Some(player))
    }
}
