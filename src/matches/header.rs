//! What is fixed when a match is made. All of it is stored, so fields may be added but never changed.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Day, Exercise, GatheringId, PlayerId, Rival, TimedMove};
use crate::game::{self, AnyGame, TimeControl, Variant};
use crate::text::{Separator, Text, ToText, text};

/// Raised when an earlier release would replay a log differently. A match states the lowest that it
/// needs, so that older nodes go on playing all that they can.
pub(super) const RULES_VERSION: u32 = 4;
pub(crate) const MAX_DAYS: u8 = 14;

/// The first record of every log.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct MatchStart {
    pub(super) rules: u32,
    pub(crate) header: Header,
    /// The board itself, since a seed would give another in a later release.
    pub(crate) board: serde_json::Value,
}

impl MatchStart {
    pub(crate) fn new(header: Header, board: serde_json::Value) -> Self {
        let is_new = header
            .mode
            .terms()
            .is_some_and(|terms| terms.days.is_some() || terms.coop || terms.venue.is_some());
        let of_game =
            game::find(&header.game).map_or(1, |game| game.rules_version(&header.variant));
        Self { rules: of_game.max(if is_new { 2 } else { 1 }), header, board }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) game: String,
    pub(crate) variant: Variant,
    pub(crate) origin: Origin,
    pub(crate) mode: Mode,
    /// The score of the games that this is a rematch of.
    pub(crate) series: Series,
    /// The moves that were made before play began. Format 1 knows no mode or origin that has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) setup: Vec<String>,
    /// The time that they took, if the timer goes on from it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) setup_ms: u64,
    /// A problem's.

    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) answers: Vec<String>,
    /// A ghost's moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) ghost: Vec<TimedMove>,
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

/// Each player's half points. `None` is the computer.
pub(crate) type Series = Vec<(Option<PlayerId>, u32)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    /// The server drew this seed.
    Random(u64),
    /// The player chose this seed.
    Seeded(u64),
    Daily(Day),
    /// The board of another match, with a seed for the computer.
    Copied(u64),
}

impl Origin {
    /// `random` is used if the player has chosen no seed.
    pub(crate) fn new(chosen: Option<u64>, random: u64) -> Self {
        chosen.map_or(Self::Random(random), Self::Seeded)
    }

    pub(crate) fn seed(self) -> u64 {
        match self {
            Self::Random(seed) | Self::Seeded(seed) | Self::Copied(seed) => seed,
            Self::Daily(_) => 0,
        }
    }

    pub(crate) fn day(self) -> Option<Day> {
        match self {
            Self::Daily(day) => Some(day),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    Solo,
    Computer { level: String },
    Versus(Terms),
    Problem(Exercise),
    Ghost(Rival),
}

impl Mode {
    /// The name of the seat that the computer takes.
    pub(crate) fn computer_name(&self) -> Arc<str> {
        match self {
            Self::Computer { level } => format!("computer ({level})").into(),
            Self::Ghost(Rival::Computer(level)) => format!("computer ({})", level.word()).into(),
            _ => "computer".into(),
        }
    }

    /// What screens call the computer. JSON has [`Self::computer_name`].
    pub(crate) fn computer_label(&self, game: &dyn AnyGame) -> Text {
        match self {
            Self::Computer { level } => text!(computer_at, level = game.info().name_of(level)),
            Self::Ghost(Rival::Computer(level)) => text!(computer_at, level),
            _ => text!(computer_defending),
        }
    }

    /// The solver that the computer plays a duel with.
    pub(crate) fn level(&self) -> Option<&str> {
        if let Self::Computer { level } = self { Some(level) } else { None }
    }

    pub(crate) fn rival(&self) -> Option<Rival> {
        if let Self::Ghost(rival) = *self { Some(rival) } else { None }
    }

    pub(crate) fn ghost_player(&self) -> Option<PlayerId> {
        self.rival()?.player()
    }

    /// What JSON and screens call a ghost, given its player's name if it has one.
    pub(crate) fn ghost_names(
        &self,
        game: &dyn AnyGame,
        player: Option<(&str, Text)>,
    ) -> (Arc<str>, Text) {
        match player {
            Some((name, label)) => {
                (format!("{name} (ghost)").into(), text!(ghost_of, name = label))
            }
            None => (self.computer_name(), self.computer_label(game)),
        }
    }

    pub(crate) fn terms(&self) -> Option<&Terms> {
        match self {
            Self::Versus(terms) => Some(terms),
            _ => None,
        }
    }
}

/// What people agree to when they play each other.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) clock: Option<TimeControl>,
    pub(crate) rated: bool,
    /// The seat of whoever made the offer, unless it is drawn by lot.
    pub(crate) host_seat: Option<usize>,
    pub(crate) players: usize,
    #[serde(rename = "door")]
    pub(crate) access: Access,
    /// The time for each move of a slow game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) days: Option<u8>,
    /// The players share one puzzle, and do not race.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) coop: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) venue: Option<Venue>,
}

/// The gathering that has paired a match's players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Venue {
    Table(GatheringId),
    Tournament { id: GatheringId, allows_bots: bool },
}

impl Venue {
    pub(crate) fn id(self) -> GatheringId {
        let (Self::Table(id) | Self::Tournament { id, .. }) = self;
        id
    }
}

impl Terms {
    pub(crate) fn stakes(&self) -> Stakes {
        Stakes { clock: self.clock, rated: self.rated, days: self.days, coop: self.coop }
    }

    pub(crate) fn invited(&self) -> &[PlayerId] {
        match &self.access {
            Access::Invited(players) => players,
            _ => &[],
        }
    }
}

/// The part of the terms that anyone may see.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stakes {
    pub(crate) clock: Option<TimeControl>,
    pub(crate) rated: bool,
    pub(crate) days: Option<u8>,
    pub(crate) coop: bool,
}

/// This text is also part of a seek's stored key.
impl fmt::Display for Stakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.coop {
            "coop"
        } else if self.rated {
            "rated"
        } else {
            "casual"
        })?;
        self.clock.iter().try_for_each(|clock| write!(f, " {clock}"))?;
        self.days.iter().try_for_each(|days| write!(f, " days={days}"))
    }
}

/// The board and what it counts for, with nothing that would give the board away.
#[derive(Debug, Clone)]
pub(crate) struct Conditions {
    pub(crate) variant: Variant,
    /// Set in a game against people.
    pub(crate) stakes: Option<Stakes>,
    pub(crate) day: Option<Day>,
    /// Only one that the player chose.
    pub(super) seed: Option<u64>,
    pub(crate) is_assisted: bool,
}

/// Such as `3x3, rated 1+2`.
impl ToText for Stakes {
    fn to_text(&self) -> Text {
        let stakes = if self.coop {
            text!(together)
        } else if self.rated {
            text!(rated)
        } else {
            text!(casual)
        };
        let days = self.days.map(|n| text!(days_a_move, days = text!(count_day, n)));
        Separator::Comma.join([Some(Separator::Space.join([stakes, self.clock.to_text()])), days])
    }
}

impl Conditions {
    /// Some may be empty.
    pub(crate) fn parts(&self, game: &dyn AnyGame) -> [Text; 5] {
        [
            game.info().name_of(&self.variant.label),
            self.stakes.to_text(),
            self.day.map(|day| text!(daily_of, day)).to_text(),
            self.seed.map(|seed| text!(seed, seed)).to_text(),
            self.is_assisted.then_some(text!(assisted)).to_text(),
        ]
    }

    pub(crate) fn text(&self, game: &dyn AnyGame) -> Text {
        Separator::Comma.join(self.parts(game))
    }
}

/// Who may join.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Access {
    Invited(Vec<PlayerId>),
    Open,
    Code(String),
}
