//! The two sides of a duel.

use crate::text::{Text, ToText, text};

/// A side in a game for two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves first.
    X,
    /// Moves second.
    O,
}

impl Side {
    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn of_seat(seat: usize) -> Self {
        if seat == 0 { Self::X } else { Self::O }
    }

    pub(crate) const fn letter(self) -> char {
        ['X', 'O'][self.index()]
    }
}

impl std::fmt::Display for Side {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.letter())
    }
}

impl ToText for Side {
    fn to_text(&self) -> Text {
        if *self == Self::X { text!(side_x) } else { text!(side_o) }
    }
}
