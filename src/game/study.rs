//! What lessons and practice need from a game: themes, and positions that test each.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::Value;

use super::hint::LessonLink;
use super::{AnyBoard, AnyMove, Hint, Note, Refusal, Search, refusal};
use crate::text::{Text, text};

/// One technique. Each has a lesson.
pub(crate) struct Theme {
    /// The word in commands and in the database, so it may never change. No two games share one.
    pub(crate) id: &'static str,
    pub(crate) title: Text,
    pub(crate) course: Text,
    pub(crate) lesson: Text,
    /// From its easiest problems to its hardest. The figures are a judgement, and are not fitted.
    pub(crate) ratings: RangeInclusive<i32>,
    /// Whether practice deals it without being asked to.
    pub(crate) is_mixed_in: bool,
    pub(crate) drill: &'static dyn Drill,
}

impl Theme {
    /// Its title, to stand by itself.
    pub(crate) fn name(&self) -> Text {
        text!(capitalised, words = self.title)
    }

    pub(super) fn link(&'static self) -> LessonLink {
        LessonLink { id: self.id, title: &self.title }
    }

    pub(crate) fn rating_at(&self, hardness: f64) -> i32 {
        self.ratings.start()
            + (hardness * f64::from(self.ratings.end() - self.ratings.start())) as i32
    }

    /// A position as near to `rating` as one game gave, with its own rating.
    pub(crate) fn pose(
        &self,
        rating: i32,
        search: &mut Search,
    ) -> Result<(Position, i32), Refusal> {
        let (least, span) =
            (*self.ratings.start(), f64::from(self.ratings.end() - self.ratings.start()));
        let position =
            self.drill.pose((f64::from(rating - least) / span).clamp(0.0, 1.0), search)?;
        let rating = self.rating_at(position.hardness);
        Ok((position, rating))
    }
}

impl std::fmt::Debug for Theme {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.id)
    }
}

/// A moment in a game: its board, and the moves that led there.
pub(crate) struct Position {
    /// The option words of the board.
    pub(crate) options: String,
    pub(crate) board: Value,
    pub(crate) setup: Vec<String>,
    /// What [`Drill::judge`] needs to know, as moves.
    pub(crate) answers: Vec<String>,
    /// Within its theme, from 0 to 1.
    pub(crate) hardness: f64,
}

impl Position {
    pub(super) fn new<M: ToString>(
        options: String,
        saved: &impl Serialize,
        [setup, answers]: [Vec<M>; 2],
        hardness: f64,
    ) -> Result<Self, Refusal> {
        let board = serde_json::to_value(saved)
            .map_err(|error| refusal!(unwritable_board, error = error.to_string()))?;
        let texts = |moves: Vec<M>| moves.iter().map(M::to_string).collect();
        let (setup, answers) = (texts(setup), texts(answers));
        Ok(Self { options, board, setup, answers, hardness: hardness.clamp(0.0, 1.0) })
    }
}

/// Of some finds, each with its hardness, the one nearest to `wanted`.
pub(super) fn nearest<T>(found: Vec<(f64, T)>, wanted: f64) -> Option<(f64, T)> {
    found
        .into_iter()
        .min_by(|one, other| (one.0 - wanted).abs().total_cmp(&(other.0 - wanted).abs()))
}

/// The player's latest move in a problem.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub(crate) before: &'a dyn AnyBoard,
    pub(crate) after: &'a dyn AnyBoard,
    /// As the log stores it.
    pub(crate) text: &'a str,
    pub(crate) answers: &'a [String],
    pub(crate) is_lesson: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Right,
    Wrong,
}

impl Verdict {
    pub(super) fn of(is_right: bool) -> Self {
        if is_right { Self::Right } else { Self::Wrong }
    }
}

/// The computer's answer to a move in a problem that has two sides. With no verdict, play goes on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Defence {
    pub(crate) reply: Option<AnyMove>,
    pub(crate) verdict: Option<Verdict>,
}

/// Makes, judges and explains the problems of one theme.
pub(crate) trait Drill: Sync {
    /// Plays games from the seed of `search` until one comes to a position of this theme.
    fn pose(&self, hardness: f64, search: &mut Search) -> Result<Position, Refusal>;

    fn task(&self, start: &dyn AnyBoard, is_lesson: bool) -> Text;

    /// For a puzzle. It must not search. `None` for a move that claims nothing, such as a flag.
    fn judge(&self, _attempt: Attempt<'_>) -> Option<Verdict> {
        None
    }

    /// For a duel, after each of the player's moves.
    fn defend(&self, _board: &dyn AnyBoard, _search: &mut Search) -> Result<Defence, Refusal> {
        Ok(Defence { reply: None, verdict: Some(Verdict::Right) })
    }

    /// A right move on `board`, by this theme's technique.
    fn solution(
        &self,
        start: &dyn AnyBoard,
        board: &dyn AnyBoard,
        search: &mut Search,
    ) -> Result<Hint, Refusal>;

    /// Why a move was wrong. In a duel, `after` has the computer's reply too.
    fn fault(&self, attempt: Attempt<'_>, search: &mut Search) -> Result<Note, Refusal>;
}

/// A move, with the time that it took or that a practised player takes.
pub(crate) struct PacedMove {
    pub(crate) chosen: AnyMove,
    pub(crate) seconds: f64,
}

impl PacedMove {
    pub(super) fn new(chosen: impl Into<AnyMove>, seconds: f64) -> Self {
        Self { chosen: chosen.into(), seconds }
    }
}
