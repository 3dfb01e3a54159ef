//! Asking the solvers about the open match: hints, odds, a solver to watch, and reviews.

use std::sync::Arc;
use std::time::Instant;

use super::login::Login;
use super::open_match::OpenMatch;
use super::study;
use crate::api::{AdviceCommand, Error, Job, Recording, Update};
use crate::game::{
    AnyBoard, AnyGame, Note, PacedMove, Refusal, Search, Solvers, Step, refusal, refuse,
};
use crate::hall::compute::Work;
use crate::matches::{Action, Match};
use crate::text::ToText;

/// Enough to show how a solver works, on any board.
const WATCHED_NODES: u64 = 300_000;

type Question =
    Box<dyn FnOnce(Arc<dyn AnyBoard>, &Solvers, Search) -> Result<Update, Refusal> + Send>;

pub(super) fn start(login: &Login, open: &OpenMatch, command: AdviceCommand) -> Result<Job, Error> {
    let game = open.game.game;
    let (work, question): (Work, Question) = match command {
        AdviceCommand::Review { seat } => return review(login, open.game.clone(), seat),
        AdviceCommand::Hint | AdviceCommand::Odds if open.game.is_over() => {
            refuse!(game_over)
        }
        AdviceCommand::Hint if open.game.exercise().is_some() => {
            let problem = open.game.clone();
            (
                Work::Hint,
                Box::new(move |board, _, mut search| {
                    let (start, (_, theme)) = (
                        problem.history(0).start(),
                        problem.exercise().ok_or(refusal!(solver_failed))?,
                    );
                    theme.drill.solution(&**start, &*board, &mut search).map(Update::Hint)
                }),
            )
        }
        AdviceCommand::Hint => (
            if game.is_short_search(&**open.game.history(0).position(), None) {
                Work::Short
            } else {
                Work::Hint
            },
            Box::new(move |board, solvers, mut search| {
                game.hint(&*board, solvers, &mut search).map(Update::Hint)
            }),
        ),
        AdviceCommand::Odds => (
            Work::Hint,
            Box::new(move |board, solvers, mut search| {
                game.odds(&*board, solvers, &mut search).map(Update::Odds)
            }),
        ),
        AdviceCommand::Solve(name) => (
            Work::Analysis,
            Box::new(move |board, solvers, search| {
                record(game, name, board, solvers, &search).map(Update::Solving)
            }),
        ),
    };
    assisted(login, open, work, question)
}

/// Asks about the player's board. The answer is only given once the game is marked as assisted.
fn assisted(login: &Login, open: &OpenMatch, work: Work, question: Question) -> Result<Job, Error> {
    let (asked, version) = (&open.game, open.game.version());
    asked.check_assistance_allowed()?;
    let position = match open.view.seat {
        _ if asked.is_over() => asked.history(0).position_at(0)?,
        None => refuse!(only_watching),
        Some(_) if asked.is_computer_to_move() => refuse!(wait_for_turn),
        Some(seat) if work == Work::Analysis => asked.history(seat).position().clone(),
        Some(seat) => asked.position_for_hint(seat)?,
    };
    let (hall, live, actor, owners) =
        (login.hall.clone(), open.live.clone(), login.actor(), login.limit_keys());
    Ok(Box::pin(async move {
        let solvers = hall.solvers.clone();
        let answer = hall
            .compute
            .run(work, owners, move |search| question(position, &solvers, search))
            .await?;
        let proves = if let Update::Hint(hint) = &answer { hint.proves.clone() } else { None };
        let assist = Action::Assist { proves };
        let mark = move |game: &Match, now| match game.version() == version && !game.is_over() {
            true => game.decide(actor, &assist, now),
            false => Ok(game.change(now)),
        };
        // A job may go unpolled while its owner moves, so it must not hold the writer lock itself.
        let (matches, marked) = (hall.matches.clone(), live.clone());
        let marking = hall.services.spawn(async move { matches.commit(&marked, &mark).await });
        marking.await.unwrap_or_else(|_| refuse!(solver_failed))?;
        if live.state().version() != version {
            refuse!(board_changed);
        }
        Ok(answer)
    }))
}

/// Runs the solver twice: once for its time, and once for its steps.
fn record(
    game: &dyn AnyGame,
    name: Option<String>,
    position: Arc<dyn AnyBoard>,
    solvers: &Solvers,
    search: &Search,
) -> Result<Recording, Refusal> {
    let first = || game.solvers(solvers).into_iter().next().map(|(name, _)| name);
    let solver = name.or_else(first).unwrap_or_default().to_lowercase();
    let started = Instant::now();
    let timed = game.demonstrate(&*position, &solver, solvers, &mut search.part(WATCHED_NODES));
    let time = started.elapsed();
    let mut watched = search.part(WATCHED_NODES).watched();
    let conclusion = game.demonstrate(&*position, &solver, solvers, &mut watched);
    let (nodes, mut steps) = (watched.nodes(), watched.into_steps());
    let note = match conclusion.or(timed) {
        Ok(note) => note,
        Err(refusal) if steps.is_empty() => return Err(refusal),
        Err(refusal) => Note::of(refusal.to_text()),
    };
    steps.push(Step { note, nodes });
    Ok(Recording { solver, position, steps, time })
}

/// Reviews the finished game of one seat.
pub(super) fn review(login: &Login, game: Arc<Match>, seat: usize) -> Result<Job, Error> {
    if !game.is_over() {
        refuse!(review_when_over);
    }
    if let Some((_, theme)) = game.exercise() {
        return Ok(study::review(login, game, theme));
    }
    let (hall, owners) = (login.hall.clone(), login.limit_keys());
    Ok(Box::pin(async move {
        let solvers = hall.solvers.clone();
        let review = hall.compute.run(Work::Analysis, owners, move |mut search| {
            // A ghost has no seat, and made no mistake that lost.
            if seat >= game.seats.len() {
                return Ok(Update::Review { r#match: game.id, remarks: Vec::new() });
            }
            let history = game.history(seat);
            let paced = |ply: usize| {
                let chosen = game.game.parse_move(history.move_before(ply).unwrap_or_default())?;
                let took = history.time_of(ply).saturating_sub(history.time_of(ply - 1));
                Ok(PacedMove { chosen, seconds: took.as_secs_f64() })
            };
            let moves: Vec<PacedMove> =
                (1..=history.len()).map(paced).collect::<Result<_, Refusal>>()?;
            let remarks = game.game.review(&**history.start(), &moves, &solvers, &mut search)?;
            Ok(Update::Review { r#match: game.id, remarks })
        });
        Ok(review.await?)
    }))
}
