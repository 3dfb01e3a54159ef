//! Lessons, problems and the ladder, as a player sees them.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::advice::marks;
use super::board_json::BoardJson;
use super::{Command, GhostRequest, OpenCommand, StudyCommand};
use crate::game::{AnyBoard, AnyGame, Kind, Note, Refusal, Theme, lessons};
use crate::matches::rating::Shown;
use crate::matches::{GameRequest, LESSON_STEPS, Level, Purpose};
use crate::text::{Separator, Text, text};

pub(super) fn game_name<S: Serializer>(
    game: &&dyn AnyGame,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(game.info().name)
}

/// A lesson in the list of all.
#[derive(Clone, Copy)]
pub(crate) struct ListedLesson {
    pub(crate) game: &'static dyn AnyGame,
    pub(crate) theme: &'static Theme,
    /// How many of its positions the player has solved.
    pub(crate) steps: u8,
}

impl ListedLesson {
    pub(crate) fn is_done(&self) -> bool {
        self.steps >= LESSON_STEPS
    }

    pub(crate) fn course(&self) -> Text {
        text!(labelled, label = self.game.info().title, value = self.theme.course)
    }

    pub(crate) fn standing(&self) -> Text {
        match self.steps {
            0 => Text::EMPTY,
            _ if self.is_done() => text!(lesson_done),
            steps => format!("{steps}/{LESSON_STEPS}").into(),
        }
    }
}

impl Serialize for ListedLesson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            id: &'static str,
            title: Text,
            game: &'static str,
            course: &'static Text,
            solved: u8,
            done: bool,
        }
        let Self { game, theme, steps } = *self;
        let (id, game, done) = (theme.id, game.info().name, self.is_done());
        Json { id, title: theme.name(), game, course: &theme.course, solved: steps, done }
            .serialize(serializer)
    }
}

/// A lesson's words, and its example.
pub(crate) struct Lesson {
    pub(crate) game: &'static dyn AnyGame,
    pub(crate) theme: &'static Theme,
    pub(crate) example: Arc<dyn AnyBoard>,
    pub(crate) note: Note,
}

impl Lesson {
    /// Opens the first of its positions that is still to be solved.
    pub(crate) fn start(&self) -> Command {
        OpenCommand::Lesson(self.game, self.theme, None).into()
    }
}

impl Serialize for Lesson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a, M> {
            id: &'static str,
            title: Text,
            game: &'static str,
            text: &'a Text,
            #[serde(flatten)]
            board: BoardJson<'a>,
            marks: M,
            message: &'a Text,
        }
        Json {
            id: self.theme.id,
            title: self.theme.name(),
            game: self.game.info().name,
            text: &self.theme.lesson,
            board: BoardJson(Some(&*self.example)),
            marks: marks(&self.note),
            message: &self.note.text,
        }
        .serialize(serializer)
    }
}

/// What makes the open match a problem.
pub(crate) struct ProblemView {
    pub(crate) theme: &'static Theme,
    pub(crate) purpose: Purpose,
    pub(crate) rating: i32,
    pub(crate) task: Text,
}

impl ProblemView {
    pub(crate) fn heading(&self) -> Text {
        let what = match self.purpose {
            Purpose::Lesson(step) => text!(lesson_step, step, steps = LESSON_STEPS),
            _ => text!(problem_rated, rating = self.rating),
        };
        Separator::Dot.join([self.theme.name(), what])
    }

    pub(crate) fn ends_lesson(&self, is_right: bool) -> bool {
        is_right && self.purpose == Purpose::Lesson(LESSON_STEPS)
    }

    /// A lesson's position that was missed gives way to another at the same step.
    pub(super) fn next(&self, game: &'static dyn AnyGame, is_right: bool) -> Command {
        match self.purpose {
            Purpose::Mixed => OpenCommand::Practice(game, None).into(),
            Purpose::Chosen => OpenCommand::Practice(game, Some(self.theme)).into(),
            _ if self.ends_lesson(is_right) => {
                match lessons().skip_while(|(_, theme)| theme.id != self.theme.id).nth(1) {
                    Some((game, theme)) => StudyCommand::Lesson(game, theme).into(),
                    None => OpenCommand::Practice(game, None).into(),
                }
            }
            Purpose::Lesson(step) => {
                OpenCommand::Lesson(game, self.theme, Some(step + u8::from(is_right))).into()
            }
        }
    }
}

/// A player's practice in one game.
#[derive(Serialize)]
pub(crate) struct Practice {
    #[serde(serialize_with = "game_name")]
    pub(crate) game: &'static dyn AnyGame,
    #[serde(serialize_with = "points")]
    pub(crate) rating: Shown,
    pub(crate) problems: u32,
    pub(crate) solved: u32,
    /// After each of the latest problems.
    pub(crate) ratings: Vec<i32>,
    pub(crate) themes: Vec<&'static str>,
}

pub(super) fn points<S: Serializer>(rating: &Shown, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_i32(rating.points)
}

impl Practice {
    pub(crate) fn standing(&self) -> Text {
        match self.problems {
            0 => text!(not_played),
            problems => {
                text!(practice_standing, rating = self.rating, solved = self.solved, problems)
            }
        }
    }
}

/// The computer's levels that a player has beaten in one game.
#[derive(Serialize)]
pub(crate) struct Ladder {
    #[serde(serialize_with = "game_name")]
    pub(crate) game: &'static dyn AnyGame,
    pub(crate) beaten: Vec<Level>,
    /// The one above the highest that has been beaten.
    pub(crate) next: Option<Level>,
}

impl Ladder {
    pub(crate) fn new(game: &'static dyn AnyGame, has_beaten: impl Fn(Level) -> bool) -> Self {
        let beaten: Vec<Level> =
            Level::ALL.into_iter().filter(|&level| has_beaten(level)).collect();
        let next = Level::ALL.into_iter().find(|level| Some(level) > beaten.last());
        Self { game, beaten, next }
    }

    /// A star for each level that has been beaten.
    pub(crate) fn stars(&self) -> Text {
        let star = |level| if self.beaten.contains(&level) { '★' } else { '·' };
        Level::ALL.map(star).into_iter().collect::<String>().into()
    }

    pub(crate) fn standing(&self) -> Text {
        self.next.map_or(text!(ladder_done), |level| text!(ladder_next, level))
    }

    /// A game against the next level, or against the last again.
    pub(crate) fn climb(&self) -> Result<OpenCommand, Refusal> {
        let (request, level) =
            (GameRequest::standard(self.game)?, self.next.unwrap_or(Level::Expert));
        Ok(match self.game.info().kind {
            Kind::Duel => OpenCommand::Play(
                GameRequest { level: Some(level.word().into()), ..request }.into(),
            ),
            Kind::Puzzle => {
                OpenCommand::Ghost(GhostRequest::Computer(Some(level), Some(request.into())))
            }
        })
    }
}
