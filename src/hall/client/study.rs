//! Lessons and practice: listing them, dealing problems, and explaining their answers.

use std::ops::Range;
use std::sync::Arc;

use super::login::Login;
use super::new_game;
use crate::api::{Error, Job, Lesson, ListedLesson, Practice, Update};
use crate::game::{
    AnyGame, GAMES, GameOption, Kind, Note, Refusal, Remark, RemarkKind, Search, Status, Theme,
    lessons, random, refusal, refuse,
};
use crate::grid::Pos;
use crate::hall::LimitedAction;
use crate::hall::compute::Work;
use crate::hall::matches::LiveMatch;
use crate::matches::{
    Exercise, GameRequest, Header, LESSON_STEPS, Match, MatchStart, Mode, Origin, Outcome,
    PlayerId, Purpose, Reason,
};
use crate::progress::Learner;
use crate::store::{LearnerRow, StoreError};
use crate::text::{Text, or_list, text};

/// A lesson's example is the simplest from these, and so the same each time that it is read.
const EXAMPLE_SEEDS: Range<u64> = 0..6;

fn learner_in(rows: &[LearnerRow], game: &dyn AnyGame) -> Learner {
    let row = rows.iter().find(|row| row.game == game.info().name);
    row.map(|row| row.learner.clone()).unwrap_or_default()
}

pub(super) async fn listed_lessons(login: &Login) -> Result<Vec<ListedLesson>, StoreError> {
    let rows = login.store().learners(login.me.id).await?;
    let steps = |game: &dyn AnyGame, theme| learner_in(&rows, game).lesson_steps(theme);
    Ok(lessons()
        .map(|(game, theme)| ListedLesson { game, theme, steps: steps(game, theme) })
        .collect())
}

/// The games that have enough themes to follow a rating.
fn practised_games() -> impl Iterator<Item = &'static dyn AnyGame> {
    GAMES
        .iter()
        .copied()
        .filter(|game| game.themes().iter().filter(|theme| theme.is_mixed_in).count() > 1)
}

pub(super) async fn practice(login: &Login, player: PlayerId) -> Result<Vec<Practice>, StoreError> {
    let rows = login.store().learners(player).await?;
    let of_game = |game: &'static dyn AnyGame| {
        let learner = learner_in(&rows, game);
        Practice {
            game,
            rating: learner.rating(),
            problems: learner.problems,
            solved: learner.solved,
            ratings: learner.ratings.into(),
            themes: game.themes().iter().map(|theme| theme.id).collect(),
        }
    };
    Ok(practised_games().map(of_game).collect())
}

pub(super) async fn lesson(
    login: &Login,
    game: &'static dyn AnyGame,
    theme: &'static Theme,
) -> Result<Lesson, Error> {
    let lesson = login.hall.compute.run(Work::Board, login.limit_keys(), move |mut search| {
        let posed = EXAMPLE_SEEDS.map(|seed| {
            theme.pose(theme.rating_at(0.1), &mut search.part(u64::MAX).with_seed(seed))
        });
        let posed = posed.collect::<Result<Vec<_>, _>>()?.into_iter();
        let (position, _) =
            posed.min_by_key(|&(_, rating)| rating).ok_or(refusal!(solver_stuck))?;
        let example = game
            .load(&position.board)?
            .after_all(&mut position.setup.iter().map(String::as_str))?;
        let note = theme.drill.solution(&*example, &*example, &mut search)?.in_one_note();
        Ok(Lesson { game, theme, example, note })
    });
    Ok(lesson.await?)
}

/// With no step, the first that is still to be solved. Each is harder than the one before.
pub(super) async fn open_lesson(
    login: &mut Login,
    game: &'static dyn AnyGame,
    theme: &'static Theme,
    step: Option<u8>,
) -> Result<Arc<LiveMatch>, Error> {
    let learner = login.store().learner(login.me.id, game.info().name).await?.learner;
    let step = step.unwrap_or(learner.lesson_steps(theme) % LESSON_STEPS + 1);
    let rating = theme.rating_at(f64::from(step) / f64::from(LESSON_STEPS + 2));
    deal(login, game, theme, rating, Purpose::Lesson(step), &learner).await
}

pub(super) async fn open_practice(
    login: &mut Login,
    game: &'static dyn AnyGame,
    chosen: Option<&'static Theme>,
) -> Result<Arc<LiveMatch>, Error> {
    let learner = login.store().learner(login.me.id, game.info().name).await?.learner;
    let mut rng = random(rand::random());
    let target = learner.target(&mut rng);
    let Some(theme) = chosen.or_else(|| learner.next_theme(game.themes(), target, &mut rng)) else {
        let games = or_list(practised_games().map(|game| game.info().name));
        refuse!(no_practice, game = game.info().title, games);
    };
    let purpose = if chosen.is_some() { Purpose::Chosen } else { Purpose::Mixed };
    deal(login, game, theme, target, purpose, &learner).await
}

async fn deal(
    login: &mut Login,
    game: &'static dyn AnyGame,
    theme: &'static Theme,
    target: i32,
    purpose: Purpose,
    learner: &Learner,
) -> Result<Arc<LiveMatch>, Error> {
    login.count(LimitedAction::NewGame)?;
    let posed = login.hall.compute.run(Work::Board, login.limit_keys(), move |mut search| {
        let (position, rating) = theme.pose(target, &mut search)?;
        let setup = &mut position.setup.iter().map(String::as_str);
        let status = game.load(&position.board)?.after_all(setup)?.status();
        Ok((position, rating, status, search.seed()))
    });
    let (position, rating, status, seed) = posed.await?;
    let request = GameRequest::new(game, game.variant(&GameOption::words(&position.options))?);
    let mode = Mode::Problem(Exercise { theme: theme.id.into(), rating, purpose });
    let header = Header {
        setup: position.setup,
        answers: position.answers,
        ..request.header(Origin::Random(seed), mode, Vec::new())
    };
    let mut own = login.entrant();
    own.rating = Some(learner.rating()).filter(|_| !purpose.is_lesson());
    let seat = if let Status::Turn(side) = status { side.index() } else { 0 };
    new_game::store(login, &MatchStart::new(header, position.board), own, seat).await
}

/// What was wrong with the last move, if it was, and the step that the problem was made for.
fn explain(game: &Match, theme: &Theme, search: &mut Search) -> Result<Vec<Remark>, Refusal> {
    let history = game.history(0);
    let is_right = game.host.and_then(|host| game.seat_of(host)).map(|seat| game.outcome(seat))
        == Some(Outcome::Won);
    if is_right && game.game.info().kind == Kind::Duel {
        return Ok(Vec::new());
    }
    let was_played = game.ending().is_some_and(|ending| ending.reason == Reason::Played);
    let fault = game.last_attempt(|attempt, ply| match was_played && !is_right {
        true => theme.drill.fault(attempt, search).map(|note| (ply, note)),
        false => Ok((if was_played { ply } else { history.len() }, Note::default())),
    })?;
    let (ply, fault) = fault.transpose()?.unwrap_or_default();
    let solution = theme.drill.solution(&**history.start(), &*history.position_at(ply)?, search)?;
    // The words about the mistake come first, and its marks lie on top.
    let (words, marks) = (Note::of(fault.text.clone()), Note { text: Text::EMPTY, ..fault });
    let lead = Note::of(if is_right { text!(the_step_was) } else { text!(the_answer_was) });
    let mut reason = solution.in_one_note();
    // What has been played since then stays in view.
    let (then, now) = (history.position_at(ply)?.rows(), history.position().rows());
    let symbol = |rows: &[String], pos: Pos| rows.get(pos.row())?.chars().nth(pos.col());
    reason.marks.retain(|&(pos, _)| symbol(&then, pos) == symbol(&now, pos));
    let note = words.with(lead).with(reason).with(marks);
    Ok(vec![Remark {
        ply,
        note,
        better: Some(solution.best.text().into()),
        is_proved: true,
        kind: RemarkKind::Mistake,
    }])
}

pub(super) fn review(login: &Login, game: Arc<Match>, theme: &'static Theme) -> Job {
    let (hall, owners) = (login.hall.clone(), login.limit_keys());
    Box::pin(async move {
        let review = hall.compute.run(Work::Hint, owners, move |mut search| {
            Ok(Update::Review { r#match: game.id, remarks: explain(&game, theme, &mut search)? })
        });
        Ok(review.await?)
    })
}
