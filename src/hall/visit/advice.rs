//! Asking the solvers about the open match: hints, odds, a solver to watch, and reviews.

use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Client;
use crate::game::{AnyBoard, AnyGame, Hint, Note, Refusal, Remark, Search, Solvers, Step, refuse};
use crate::hall::Error;
use crate::hall::compute::Work;
use crate::matches::{Action, Match};

/// Solver work under way. It borrows nothing, and dropping it cancels it.
pub(crate) type Job<T> = Pin<Box<dyn Future<Output = Result<T, Error>> + Send>>;

/// Enough to show how a solver works, on any board.
const WATCHED_NODES: u64 = 300_000;

/// A solver's run, to be played back.
pub(crate) struct Recording {
    pub(crate) solver: String,
    pub(crate) position: Arc<dyn AnyBoard>,
    /// The last is its conclusion.
    pub(crate) steps: Vec<Step>,
    /// What the search takes when nobody is watching.
    pub(crate) time: Duration,
}

impl Client {
    /// Runs `job` on the player's board. Its answer is only given once the game is marked as assisted.
    fn assisted<T: Send + 'static>(
        &self,
        work: Work,
        job: impl FnOnce(&dyn AnyGame, Arc<dyn AnyBoard>, &Solvers, Search) -> Result<T, Refusal>
        + Send
        + 'static,
    ) -> Result<Job<T>, Error> {
        let open = self.opened()?;
        let (arcade, table, asked, actor) =
            (self.arcade.clone(), open.table.clone(), open.game.clone(), self.actor());
        asked.check_assistance_allowed()?;
        let position = match self.seat() {
            _ if asked.is_over() => asked.shown_board(0, None)?.position_at(0)?,
            None => refuse!("You are only watching this game."),
            Some(_) if asked.computer_to_move().is_some() => refuse!("It is not your turn."),
            Some(seat) => asked.shown_board(seat, Some(seat))?.position().clone(),
        };
        let owners = self.doers();
        Ok(Box::pin(async move {
            let (game, solvers) = (asked.game, arcade.solvers.clone());
            let answer = arcade
                .compute
                .run(work, owners, move |search| job(game, position, &solvers, search))
                .await?;
            let revision = asked.revision;
            let mark = move |now: &Match, time| match now.revision == revision && !now.is_over() {
                true => now.decide(actor, &Action::Assist, time),
                false => Ok(now.change(time)),
            };
            // A job may go unpolled while its owner moves, so it must not hold the writer lock itself.
            let (tasks, marked) = (arcade.services.tasks.clone(), table.clone());
            let marking = tasks.spawn(async move { arcade.matches.commit(&marked, &mark).await });
            marking.await.unwrap_or_else(|_| refuse!("The solver failed."))?;
            if table.state().revision != revision {
                refuse!("The board has changed since you asked.");
            }
            Ok(answer)
        }))
    }

    fn check_unfinished(&self) -> Result<(), Error> {
        if self.current()?.is_over() {
            refuse!("The game is over.");
        }
        Ok(())
    }

    pub(crate) fn hint(&self) -> Result<Job<Hint>, Error> {
        self.check_unfinished()?;
        self.assisted(Work::Hint, |game, position, solvers, mut search| {
            game.hint(&*position, solvers, &mut search)
        })
    }

    pub(crate) fn odds(&self) -> Result<Job<Note>, Error> {
        self.check_unfinished()?;
        self.assisted(Work::Hint, |game, position, solvers, mut search| {
            game.odds(&*position, solvers, &mut search)
        })
    }

    /// Records a solver on the board as it stands, or once the game is over, as it began.
    pub(crate) fn record_solver(&self, solver: &str) -> Result<Job<Recording>, Error> {
        let solver = solver.to_lowercase();
        self.assisted(Work::Analysis, move |game, position, solvers, search| {
            let started = Instant::now();
            let timed =
                game.demonstrate(&*position, &solver, solvers, &mut search.part(WATCHED_NODES));
            let time = started.elapsed();
            let mut watched = search.part(WATCHED_NODES).watched();
            let closing = game.demonstrate(&*position, &solver, solvers, &mut watched);
            let (nodes, mut steps) = (watched.nodes(), watched.into_steps());
            let note = match closing.or(timed) {
                Ok(note) => note,
                Err(refusal) if steps.is_empty() => return Err(refusal),
                Err(refusal) => Note::new(refusal.to_string()),
            };
            steps.push(Step { note, nodes });
            Ok(Recording { solver, position, steps, time })
        })
    }

    /// Hindsight on the finished game of one seat: every move of a duel, or the last of a puzzle.
    pub(crate) fn review(&self, seat: usize) -> Result<Job<Vec<Remark>>, Error> {
        let (arcade, game, owners) = (self.arcade.clone(), self.current()?.clone(), self.doers());
        if !game.is_over() {
            refuse!("A game is reviewed once it is over.");
        }
        Ok(Box::pin(async move {
            let solvers = arcade.solvers.clone();
            let review = arcade.compute.run(Work::Analysis, owners, move |mut search| {
                let history = game.shown_board(seat, None)?;
                let first = if game.is_duel() { 0 } else { history.len().saturating_sub(1) };
                let positions: Vec<Arc<dyn AnyBoard>> = (first..=history.len())
                    .map(|ply| history.position_at(ply))
                    .collect::<Result<_, _>>()?;
                Ok(game.game.review(&positions, first, &solvers, &mut search))
            });
            Ok(review.await?)
        }))
    }
}
