//! The weakest opponent.

use rand::seq::IteratorRandom;

use super::{Choice, InARowSolver};
use crate::game::inarow::{Board, Rule};
use crate::game::{Search, Unsolved, impl_solver, random};
use crate::text::text;

pub(super) struct Random;

impl_solver!(Random, "random", text!(solver_random));

impl InARowSolver for Random {
    fn choose(&self, board: &Board, search: &mut Search) -> Result<Choice, Unsolved> {
        board.turn().ok_or(Unsolved::Impossible)?;
        let mut rng = random(search.seed());
        board.legal_moves().choose(&mut rng).map(Choice::new).ok_or(Unsolved::Impossible)
    }

    fn supports(&self, _: Rule) -> bool {
        true
    }
}
