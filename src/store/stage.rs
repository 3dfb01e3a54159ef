//! Which list a match is on.

use super::database::Datum;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Waiting for anyone.
    Seek,
    /// Waiting for someone in particular.
    Offered,
    /// Being played against people, with somebody at the board.
    Live,
    /// Being played alone or against the computer, with the player at the board.
    Practice,
    /// Unfinished, with nobody at the board.
    Parked,
    Over,
    /// Called off before it began, or a problem that is over. No list has it.
    Void,
}

/// Which of a player's own lists a match is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shelf {
    Offered,
    /// Begun, and not over.
    Open,
    Over,
}

impl Stage {
    pub(super) fn shelf(self) -> Option<Shelf> {
        match self {
            Self::Seek | Self::Offered => Some(Shelf::Offered),
            Self::Live | Self::Practice | Self::Parked => Some(Shelf::Open),
            Self::Over => Some(Shelf::Over),
            Self::Void => None,
        }
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Seek => "seek",
            Self::Offered => "offered",
            Self::Live => "live",
            Self::Practice => "practice",
            Self::Parked => "parked",
            Self::Over => "over",
            Self::Void => "void",
        }
    }
}

impl From<Stage> for Datum {
    fn from(stage: Stage) -> Self {
        stage.word().into()
    }
}

impl From<Shelf> for Datum {
    fn from(shelf: Shelf) -> Self {
        match shelf {
            Shelf::Offered => "offered".into(),
            Shelf::Open => "open".into(),
            Shelf::Over => "over".into(),
        }
    }
}
