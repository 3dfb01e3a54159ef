//! Many games between solvers, or between a solver and random boards, on every core.

mod tally;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

pub(crate) use tally::Tally;

use crate::game::mines::Field;
use crate::game::{AnyBoard, Refusal, Search, Side, Solvers, Status, refuse};
use crate::grid::Pos;
use crate::matches::GameRequest;

/// What minesweeper's first click is sure of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum FirstClick {
    /// It is no mine. The solver opens a corner
    Safe,
    /// It opens an area. The solver opens row 3, column 3, or 4, 4 on wide boards
    Zero,
}

impl FirstClick {
    fn on(self, dealt: &Field) -> Field {
        let size = dealt.view().size();
        let inset = if size.width() >= 30 { 3 } else { 2 };
        match self {
            Self::Safe => dealt.clicked(Pos::new(0, 0), false),
            Self::Zero => dealt
                .clicked(Pos::new(inset.min(size.height() - 1), inset.min(size.width() - 1)), true),
        }
    }
}

/// One kind of game, to be played many times. Every solver meets the same boards.
pub(crate) struct Trials<'a> {
    pub(crate) order: &'a GameRequest,
    pub(crate) solvers: &'a Solvers,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    /// For each move of a duel.
    pub(crate) nodes: u64,
    pub(crate) first_click: FirstClick,
}

impl Trials<'_> {
    /// Adds up `play(game, seed)` over all the games.
    fn run(
        &self,
        play: impl Fn(u64, u64) -> Result<Tally, Refusal> + Sync,
    ) -> Result<Tally, Refusal> {
        let (next, base) = (AtomicU64::new(0), SmallRng::seed_from_u64(self.seed).random::<u64>());
        let work = || {
            let games = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&game| game < self.games);
            games
                .map(|game| play(game, base.wrapping_add(game)))
                .try_fold(Tally::default(), |sum, one| one.map(|one| sum + one))
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.threads).map(|_| scope.spawn(work)).collect();
            let mut tallies = workers
                .into_iter()
                .map(|worker| worker.join().unwrap_or_else(|_| refuse!("A solver failed.")));
            tallies.try_fold(Tally::default(), |sum, part| part.map(|part| sum + part))
        })
    }

    fn board(&self, seed: u64) -> Result<std::sync::Arc<dyn AnyBoard>, Refusal> {
        self.order.game.load(&self.order.game.generate(
            &self.order.variant,
            false,
            &mut Search::new().with_seed(seed),
        )?)
    }

    /// The results of `solver` against `rival`, each moving first in every other game.
    pub(crate) fn duels(&self, solver: &str, rival: &str) -> Result<Tally, Refusal> {
        self.run(|game, seed| {
            let (mut position, own_side, mut time) =
                (self.board(seed)?, Side::of_seat(game as usize % 2), Duration::ZERO);
            let mut rng = SmallRng::seed_from_u64(seed);
            while let Status::Turn(side) = position.status() {
                let (started, mut search) =
                    (Instant::now(), Search::new().with_nodes(self.nodes).with_seed(rng.random()));
                let name = if side == own_side { solver } else { rival };
                let chosen =
                    self.order.game.computer_move(&*position, name, self.solvers, &mut search)?;
                position = position.after(chosen.text())?;
                time += started.elapsed();
            }
            Ok(Tally::of_one(
                position.status() == Status::Won(own_side),
                position.status() == Status::Drawn,
                time,
            ))
        })
    }

    /// How many boards `solver` finishes. The time to make them is not counted.
    pub(crate) fn puzzles(&self, solver: &str) -> Result<Tally, Refusal> {
        self.run(|_, seed| {
            let (position, mut search) = (self.board(seed)?, Search::new().with_seed(seed));
            let started = Instant::now();
            let clicked = position.rules().map(|field| self.first_click.on(field));
            let position = clicked.as_ref().map_or(&*position, |field| field as &dyn AnyBoard);
            let has_won = self.order.game.solves(position, solver, self.solvers, &mut search)?;
            Ok(Tally::of_one(has_won, false, started.elapsed()))
        })
    }
}
