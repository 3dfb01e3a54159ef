//! What makes a match a problem. It is stored, so fields may be added but never changed.

use serde::{Deserialize, Serialize};

use crate::game::{AnyGame, Theme};

/// A lesson is done after so many right answers.
pub(crate) const LESSON_STEPS: u8 = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Exercise {
    pub(crate) theme: String,
    pub(crate) rating: i32,
    pub(crate) purpose: Purpose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Purpose {
    /// Practice in whatever theme is due.
    Mixed,
    /// Practice in a theme that the player chose.
    Chosen,
    /// One of a lesson's positions, from 1.
    Lesson(u8),
}

impl Purpose {
    pub(crate) fn is_lesson(self) -> bool {
        matches!(self, Self::Lesson(_))
    }
}

impl Exercise {
    /// `None` if a later release has added it.
    pub(super) fn theme_in(&self, game: &dyn AnyGame) -> Option<&'static Theme> {
        game.themes().iter().find(|theme| theme.id == self.theme)
    }
}
