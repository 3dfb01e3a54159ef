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

impl Stage {
    pub(super) fn shelf(self) -> Option<&'static str> {
        match self {
            Self::Seek | Self::Offered => Some("offered"),
            Self::Live | Self::Practice | Self::Parked => Some("open"),
            Self::Over => Some("over"),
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
