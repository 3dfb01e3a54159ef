//! Swap2: one player sets out an opening, and the other chooses a colour or puts the choice back.

use crate::game::Side;
use crate::text::{Text, text};

/// How far the opening has come. The first player is X until a colour has been chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Swap2 {
    /// The first player places black, white and black.
    FirstThree,
    /// The second takes Black, plays on as White, or asks to add two stones.
    Choice,
    /// The second places white and black.
    TwoMore,
    /// The first takes Black, or plays on as White.
    LastChoice,
}

impl Swap2 {
    /// Who is to act, by the side that they began on.
    pub(super) fn player(self) -> Side {
        match self {
            Self::FirstThree | Self::LastChoice => Side::X,
            Self::Choice | Self::TwoMore => Side::O,
        }
    }

    pub(crate) fn is_choice(self) -> bool {
        matches!(self, Self::Choice | Self::LastChoice)
    }

    /// The stage once there are so many stones. `None` when a stone has settled the colours.
    pub(super) fn after_stone(self, stones: usize) -> Option<Self> {
        match (self, stones) {
            (Self::FirstThree, 3) => Some(Self::Choice),
            (Self::TwoMore, 5) => Some(Self::LastChoice),
            (Self::FirstThree | Self::TwoMore, _) => Some(self),
            (Self::Choice | Self::LastChoice, _) => None,
        }
    }

    /// What to tell the player who is to act, with so many stones on the board.
    pub(super) fn prompt(self, stones: usize) -> Text {
        let (side, number) = (Side::of_seat(stones % 2), stones + 1);
        match self {
            Self::FirstThree => text!(swap2_first_three, number, side),
            Self::Choice => text!(swap2_choice),
            Self::TwoMore => text!(swap2_two_more, side),
            Self::LastChoice => text!(swap2_last_choice),
        }
    }
}
