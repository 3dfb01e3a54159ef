//! Lessons, practice, the ladder and statistics as plain text.

use super::board;
use super::columns::{columns, paragraph};
use crate::api::{Ladder, Lesson, ListedLesson, Practice, Stats, game_name};
use crate::game::Kind;
use crate::text::{Language, Separator, Text, ToText, text};

pub(super) fn lessons(lessons: &[ListedLesson], language: Language) -> Text {
    let row =
        |lesson: &ListedLesson| [lesson.theme.id.to_text(), lesson.theme.name(), lesson.standing()];
    let courses = lessons.chunk_by(|one, other| one.course() == other.course());
    let courses = courses.flat_map(|course| {
        [course[0].course(), columns(language, course.iter().map(row), Text::EMPTY)]
    });
    Separator::Line.join(courses.chain([text!(how_to_learn)]))
}

pub(super) fn lesson(lesson: &Lesson, language: Language) -> Text {
    let Lesson { game, theme, example, note } = lesson;
    Separator::Line.join([
        theme.name(),
        paragraph(&theme.lesson, language),
        board::of(game.info(), &**example, &note.marks).into(),
        paragraph(&note.text, language),
    ])
}

pub(super) fn practice(games: &[Practice], language: Language) -> Text {
    let lines = games.iter().flat_map(|own| {
        let command = format!("practice {}", own.game.info().name);
        let themes = text!(themes_are, themes = Separator::Comma.join(own.themes.iter().copied()));
        [text!(labelled, label = command, value = own.standing()), paragraph(&themes, language)]
    });
    Separator::Line.join(lines)
}

pub(super) fn ladders(ladders: &[Ladder], language: Language) -> Text {
    let row = |ladder: &Ladder| {
        let (info, beaten) = (ladder.game.info(), Separator::Comma.join(&ladder.beaten));
        let next = ladder.next.map(|level| match info.kind {
            Kind::Duel => format!("play {} {}", info.name, level.word()),
            Kind::Puzzle => format!("ghost {} computer={}", info.name, level.word()),
        });
        let beaten = if beaten.is_empty() { text!(beaten_none) } else { text!(beaten, beaten) };
        [info.title.clone(), beaten, next.map(|level| text!(ladder_next, level)).to_text()]
    };
    columns(language, ladders.iter().map(row), Text::EMPTY)
}

pub(super) fn stats(stats: &Stats, language: Language) -> Text {
    let heading = text!(labelled, label = stats.name, value = text!(count_game, n = stats.played));
    let tables = stats.tables().into_iter();
    let tables = tables.flat_map(|(heading, rows)| [heading, columns(language, rows, Text::EMPTY)]);
    let streaks = stats.streaks.iter().map(|streak| {
        text!(
            labelled,
            label = text!(game_daily, game = game_name(streak.game)),
            value = streak.text()
        )
    });
    Separator::Line.join([heading].into_iter().chain(tables).chain(streaks))
}
