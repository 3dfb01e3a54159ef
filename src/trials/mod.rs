//! Many games between solvers, or between a solver and random boards, on every core.

mod tally;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rand::RngExt;

pub(crate) use tally::Tally;

use crate::game::{
    AnyBoard, AnyGame, Refusal, Search, Side, Solvers, Status, Variant, random, refuse,
};

/// One kind of game, to be played many times. Every solver meets the same boards.
pub(crate) struct Trials<'a> {
    pub(crate) game: &'a dyn AnyGame,
    pub(crate) variant: &'a Variant,
    pub(crate) solvers: &'a Solvers,
    /// Their numbers, from which their seeds follow.
    pub(crate) games: Range<u64>,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    /// For each move of a duel.
    pub(crate) nodes: u64,
}

impl Trials<'_> {
    /// Adds up `play(game, seed)` over all the games.
    fn run(
        &self,
        play: impl Fn(u64, u64) -> Result<Tally, Refusal> + Sync,
    ) -> Result<Tally, Refusal> {
        let (next, base) = (AtomicU64::new(self.games.start), random(self.seed).random::<u64>());
        let work = || {
            let games = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&game| game < self.games.end);
            games
                .map(|game| play(game, base.wrapping_add(game)))
                .try_fold(Tally::default(), |sum, one| one.map(|one| sum + one))
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.threads).map(|_| scope.spawn(work)).collect();
            let mut tallies = workers
                .into_iter()
                .map(|worker| worker.join().unwrap_or_else(|_| refuse!(solver_failed)));
            tallies.try_fold(Tally::default(), |sum, part| part.map(|part| sum + part))
        })
    }

    fn board(&self, seed: u64) -> Result<Arc<dyn AnyBoard>, Refusal> {
        self.game.load(&self.game.generate(
            self.variant,
            false,
            &mut Search::new().with_seed(seed),
        )?)
    }

    /// The results of `solver` against `opponent`, each moving first in every other game.
    pub(crate) fn duels(&self, solver: &str, opponent: &str) -> Result<Tally, Refusal> {
        self.run(|game, seed| {
            // Two games in a row have the same board.
            let (mut board, mut time) = (self.board(seed.wrapping_sub(game % 2))?, Duration::ZERO);
            let own_side = |board: &dyn AnyBoard| {
                Side::of_seat((game as usize + usize::from(board.is_swapped())) % 2)
            };
            let mut rng = random(seed);
            while let Status::Turn(side) = board.status() {
                let (started, mut search) =
                    (Instant::now(), Search::new().with_nodes(self.nodes).with_seed(rng.random()));
                let name = if side == own_side(&*board) { solver } else { opponent };
                let chosen = self.game.computer_move(&*board, name, self.solvers, &mut search)?;
                board = board.after(chosen.text())?;
                time += started.elapsed();
            }
            Ok(Tally::single(
                board.status() == Status::Won(own_side(&*board)),
                board.status() == Status::Drawn,
                time,
            ))
        })
    }

    /// How many boards `solver` finishes. The time to make them is not counted.
    ///
    /// `prepare` makes any opening move that is not the solver's to choose.
    pub(crate) fn puzzles(
        &self,
        solver: &str,
        prepare: impl Fn(Arc<dyn AnyBoard>) -> Arc<dyn AnyBoard> + Sync,
    ) -> Result<Tally, Refusal> {
        self.run(|_, seed| {
            let (board, mut search) = (self.board(seed)?, Search::new().with_seed(seed));
            let started = Instant::now();
            let has_won = self.game.solves(&*prepare(board), solver, self.solvers, &mut search)?;
            Ok(Tally::single(has_won, false, started.elapsed()))
        })
    }
}
