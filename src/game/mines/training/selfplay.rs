//! Games in which several guesses are tried at each choice, all on the same mines.

use std::collections::HashMap;

use rand::RngExt;

use crate::game::mines::deducer::{Bits, Deducer};
use crate::game::mines::generate::classic_layout;
use crate::game::mines::logic;
use crate::game::mines::solvers::Counter;
use crate::game::mines::solvers::guess::{Candidate, MAX_CANDIDATES, Network, Proved, Stuck};
use crate::game::{Search, random};
use crate::grid::{Pos, Size};

/// So many of the best guesses are tried, and two of the rest.
const TRIED: usize = 5;
/// The value of a position looks at this many guesses.
const VALUED: usize = 3;
/// The value network's output covers whole chances, where the policy's covers small differences.
pub(super) const VALUE_SCALE: f32 = 8.0;

pub(super) struct Networks {
    pub(super) policy: Network,
    /// Estimates the chance of winning, which only training needs.
    pub(super) value: Network,
}

pub(super) struct Choice {
    /// The guess from which the position's value is estimated.
    pub(super) valued: Candidate,
    /// The chance of winning after each guess on these mines, less the luck of surviving it. The one played is first.
    pub(super) tried: Vec<(Candidate, f32)>,
}

pub(super) fn value(safety: f32, output: f32) -> f32 {
    safety / (1.0 + (-VALUE_SCALE * output).exp())
}

impl Networks {
    fn valued<'a>(&self, candidates: &'a [Candidate]) -> Option<(&'a Candidate, f32)> {
        let score = |own: &&Candidate| self.policy.score(own);
        let best = candidates
            .iter()
            .take(VALUED)
            .max_by(|one, other| score(one).total_cmp(&score(other)))?;
        Some((best, value(best.safety, self.value.output(&self.value.hidden(&best.features)))))
    }
}

struct Game<'a> {
    networks: &'a Networks,
    counter: Counter,
    /// By the cells that are open.
    values: HashMap<Bits, f32>,
}

impl Game<'_> {
    /// Plays on while the best move is proved. Returns the chance of getting that far, and the position unless the game is over.
    fn advance(&mut self, board: &mut Deducer) -> (f32, Option<Stuck>) {
        let (mut chance, search) = (1.0, &mut Search::new());
        loop {
            if logic::exhaust(board, &mut self.counter, search).is_some() {
                return (chance, None);
            }
            let Some(stuck) = Stuck::of(&board.view(), &mut self.counter) else {
                return (0.0, None);
            };
            let (share, cells) = match stuck.proved(&mut self.counter, search) {
                None => return (chance, Some(stuck)),
                Some(Proved::Endgame(_, wins)) => return (chance * wins as f32, None),
                Some(Proved::Enclosed(_, wins, cells)) => (wins as f32, cells),
                Some(Proved::CoinToss(one, other)) if board.is_mine(one) => (0.5, vec![other]),
                Some(Proved::CoinToss(one, other)) => {
                    (if board.is_mine(other) { 0.5 } else { 1.0 }, vec![one])
                }
            };
            chance *= share;
            cells.into_iter().for_each(|pos| board.learn(pos));
        }
    }

    fn value_after(&mut self, board: &Deducer, guess: Pos) -> f32 {
        let mut board = board.clone();
        board.learn(guess);
        board.deduce();
        let open = board.open_cells().clone();
        if let Some(&known) = self.values.get(&open) {
            return known;
        }
        let (chance, stuck) = self.advance(&mut board);
        let value = stuck.map_or(1.0, |stuck| {
            let candidates = stuck.candidates(VALUED, &mut self.counter, &mut Search::new());
            self.networks.valued(&candidates).map_or(0.1, |(_, value)| value)
        });
        self.values.insert(open, chance * value);
        chance * value
    }
}

/// Most games are on the expert board, where guesses matter most.
pub(super) fn play(networks: &Networks, seed: u64) -> Vec<Choice> {
    let mut rng = random(!seed);
    let (size, mines) = match rng.random_range(0..20) {
        0 => (Size::new(9, 9), rng.random_range(10..20)),
        1 | 2 => (Size::new(16, 16), rng.random_range(40..60)),
        _ => (Size::new(30, 16), 99),
    };
    let Ok(layout) = classic_layout(size, mines, seed) else { return Vec::new() };
    let mut board = Deducer::of(&layout.as_solvers_start(rng.random_bool(0.4)));
    let mut game = Game { networks, counter: Counter::default(), values: HashMap::new() };
    let mut choices = Vec::new();
    while let (_, Some(stuck)) = game.advance(&mut board) {
        let mut candidates =
            stuck.candidates(MAX_CANDIDATES, &mut game.counter, &mut Search::new());
        let Some((valued, expected)) = networks.valued(&candidates) else { break };
        let (valued, if_safe) = (valued.clone(), expected / valued.safety);
        candidates.sort_by_cached_key(|own| (-1e6 * networks.policy.score(own)) as i64);
        while candidates.len() > TRIED + 2 {
            candidates.swap_remove(rng.random_range(TRIED..candidates.len()));
        }
        let played = candidates[0].pos;
        let result = |own: Candidate| {
            let wins = match board.is_mine(own.pos) {
                true => own.safety * if_safe,
                false => game.value_after(&board, own.pos) - (1.0 - own.safety) * if_safe,
            };
            (own, wins)
        };
        choices.push(Choice { valued, tried: candidates.into_iter().map(result).collect() });
        if board.is_mine(played) {
            break;
        }
        board.learn(played);
    }
    choices
}
