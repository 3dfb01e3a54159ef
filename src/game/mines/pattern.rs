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

/// The 1 on the far side of a 2 from another, if the 2 has just three hidden cells along them.
pub(super) fn other_one(view: &View, two: Pos, one: Pos) -> Option<Pos> {
    let mirrored = |own: usize, other: usize| (2 * own).checked_sub(other);
    let far = Pos::new(mirrored(two.row(), one.row())?, mirrored(two.col(), one.col())?);
    let beside = |number: Pos| view.hidden_around(two).filter(|pos| pos.is_near(number)).count();
    let is_wall = [two, one, far].map(beside) == [3, 2, 2];
    let is_middle = |pos: &Pos| pos.is_near(one) && pos.is_near(far);
    let has_middle = view.hidden_around(two).filter(is_middle).count() == 1;
    (view.number(far) == Some(1) && two.distance(one) == 1 && is_wall && has_middle).then_some(far)
}

impl Pattern {
    pub(super) fn of(view: &View, step: &Deduction) -> Self {
        let [first, second] = step.numbers[..] else { return Self::Counting };
        match (view.number(first), view.number(second)) {
            _ if !step.known_mines.is_empty() => Self::Reduction,
            (Some(1), Some(1)) => Self::OneOne,
            (Some(2), Some(1)) if other_one(view, first, second).is_some() => Self::OneTwoOne,
            (Some(2), Some(1)) => Self::OneTwo,
            _ => Self::Reduction,
        }
    }
}
