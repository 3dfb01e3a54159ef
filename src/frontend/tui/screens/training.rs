//! The rows that lead to lessons, practice, ghosts and the ladder, and those of a player's numbers.

use super::rows::Row;
use crate::api::{
    GameRequest, GhostRequest, Ladder, ListedLesson, OpenCommand, Practice, Stats, StudyCommand,
};
use crate::frontend::tui::effect::{Dialog, Effect};
use crate::game::{self, AnyGame, Theme};
use crate::text::{Separator, Text, text};

pub(super) fn lessons(lessons: &[ListedLesson]) -> Vec<Row> {
    let row = |lesson: &ListedLesson| {
        let open = Effect::run(StudyCommand::Lesson(lesson.game, lesson.theme));
        Row::item([lesson.theme.name(), lesson.standing()], open)
    };
    let courses = lessons.chunk_by(|one, other| one.course() == other.course());
    Row::sections(courses.map(|course| (course[0].course(), course.iter().map(row).collect())))
}

/// The first that is not done, going on from the last that was begun.
pub(super) fn next_lesson(lessons: &[ListedLesson]) -> Option<Text> {
    let begun = lessons.iter().rposition(|lesson| lesson.steps > 0).unwrap_or(0);
    let from_there = lessons[begun..].iter().chain(lessons);
    from_there.into_iter().find(|lesson| !lesson.is_done()).map(|lesson| lesson.theme.name())
}

pub(super) fn practice(games: &[Practice]) -> Vec<Row> {
    let mixed = |own: &Practice| {
        let columns = [own.game.info().title.clone(), own.standing()];
        Row::item(columns, Effect::run(OpenCommand::Practice(own.game, None)))
    };
    let themes = |own: &Practice| {
        let row = |theme: &'static Theme| {
            let ratings = format!("{}-{}", theme.ratings.start(), theme.ratings.end());
            Row::item(
                [theme.name(), ratings.into()],
                Effect::run(OpenCommand::Practice(own.game, Some(theme))),
            )
        };
        (
            text!(heading_one_theme, game = own.game.info().title),
            own.game.themes().iter().map(row).collect(),
        )
    };
    let at_your_level = (text!(heading_at_your_level), games.iter().map(mixed).collect());
    Row::sections([at_your_level].into_iter().chain(games.iter().map(themes)))
}

pub(super) fn ghost_menu() -> Effect {
    let race = |request| Effect::run(OpenCommand::Ghost(request));
    let of_game = |game: &'static dyn AnyGame| {
        let board =
            GameRequest::standard(game).map(|board| GhostRequest::Nearby(Some(board.into())));
        (game.info().title.clone(), Text::EMPTY, board.map_or_else(Effect::Refuse, race))
    };
    let usual = (text!(ghost_any), text!(ghost_any_about), race(GhostRequest::Nearby(None)));
    let entries = [usual].into_iter().chain(game::puzzles().map(of_game)).collect();
    Effect::Dialog(Dialog::Menu { title: text!(race_a_ghost), entries })
}

pub(super) fn ghost_of(name: &str) -> Effect {
    Effect::run(OpenCommand::Ghost(GhostRequest::Named(name.into(), None)))
}

pub(super) fn ladder_menu(ladders: &[Ladder]) -> Effect {
    let entry = |ladder: &Ladder| {
        let standing = Separator::Space.join([ladder.stars(), ladder.standing()]);
        (ladder.game.info().title.clone(), standing, Effect::try_run(ladder.climb()))
    };
    let entries = ladders.iter().map(entry).collect();
    Effect::Dialog(Dialog::Menu { title: text!(beat_the_computer), entries })
}

pub(super) fn stats(stats: &Stats) -> Vec<Row> {
    let tables = stats.tables().into_iter().map(|(heading, rows)| {
        (heading, rows.into_iter().map(|columns| Row::item(columns, None)).collect())
    });
    let mut rows = Row::sections(tables);
    rows.extend((!rows.is_empty()).then_some(Row::Gap));
    rows
}
