//! Hints during a game, and remarks in the review after it.

use super::{AnyMove, Note, Refusal, Unsolved};
use crate::grid::Pos;
use crate::text::{Text, sentences};

/// Advice in stages, each giving away a little more.
#[derive(Debug, Clone)]
pub(crate) struct Hint {
    pub(crate) look: Note,
    pub(crate) why: Vec<Note>,
    pub(crate) action: Note,
    pub(crate) best: AnyMove,
    /// Where the cursor goes to play it.
    pub(crate) cell: Option<Pos>,
    /// A move that notes what this hint proves. Later hints are asked as if it had been played.
    pub(crate) proves: Option<AnyMove>,
    /// The lesson for its technique.
    pub(crate) lesson: Option<LessonLink>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct LessonLink {
    pub(crate) id: &'static str,
    pub(crate) title: &'static Text,
}

impl Hint {
    /// The reason with all its marks, for a board on which it is shown at once.
    pub(crate) fn in_one_note(&self) -> Note {
        self.why.iter().cloned().fold(Note::default(), Note::with)
    }

    pub(crate) fn stages(&self) -> Vec<&Note> {
        [&self.look].into_iter().chain(&self.why).chain([&self.action]).collect()
    }

    /// The whole reason at once.
    pub(crate) fn reason(&self) -> Text {
        sentences(self.why.iter().map(|note| &note.text))
    }
}

/// What a review says about one move of a finished game.
#[derive(Debug, Clone)]
pub(crate) struct Remark {
    /// The number of moves before the one in question.
    pub(crate) ply: usize,
    pub(crate) note: Note,
    pub(crate) better: Option<String>,
    pub(crate) is_proved: bool,
    pub(crate) kind: RemarkKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RemarkKind {
    Mistake,
    /// One of the longest waits before a move.
    Pause,
    /// Where all the time went.
    Summary,
}

impl From<Unsolved> for Refusal {
    fn from(unsolved: Unsolved) -> Self {
        unsolved.refusal()
    }
}
