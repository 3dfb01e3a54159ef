//! The named ways to find a safe cell, and which of them a deduction is.

use super::View;
use super::solvers::Deduction;
use crate::grid::Pos;

/// From easiest to hardest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pattern {
    Counting,
    OneOne,
    OneTwo,
    OneTwoOne,
    Reduction,
    ManyNumbers,
    MineCount,
    BestGuess,
}

impl Pattern {
    pub(super) fn of(view: &View, step: &Deduction) -> Self {
        let [first, second] = step.numbers[..] else { return Self::Counting };
        let is_beside = first.distance(second) == 1;
        let beyond = || {
            let mirrored = |own: usize, other: usize| (2 * own).checked_sub(other);
            Some(Pos::new(
                mirrored(first.row(), second.row())?,
                mirrored(first.col(), second.col())?,
            ))
        };
        let is_other_one = |pos: Pos| {
            view.number(pos) == Some(1) && step.mines.iter().all(|mine| mine.is_near(pos))
        };
        match (view.number(first), view.number(second)) {
            _ if !step.known_mines.is_empty() => Self::Reduction,
            (Some(1), Some(1)) => Self::OneOne,
            (Some(2), Some(1)) if is_beside && beyond().is_some_and(is_other_one) => {
                Self::OneTwoOne
            }
            (Some(2), Some(1)) => Self::OneTwo,
            _ => Self::Reduction,
        }
    }
}
