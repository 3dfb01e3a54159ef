//! Solving a sudoku, and telling whether its solution is the only one.

mod backtrack;
mod candidates;
mod lanes;
pub(super) mod logic;
mod propagate;

use std::sync::Arc;

use backtrack::Backtrack;
pub(super) use candidates::Candidates;
pub(super) use lanes::Lanes;
use logic::Logic;
pub(super) use propagate::Propagate;

use super::{Puzzle, Sudoku};
use crate::game::{Search, Shelf, Solver, Solvers, Unsolved};

/// Solves sudoku.
pub trait SudokuSolver: Solver {
    /// Whether the puzzle has no solution, one or several. A puzzle with a clash has none.
    fn solve(&self, puzzle: &Sudoku, search: &mut Search) -> Result<Solutions, Unsolved>;

    /// The answers to many puzzles, in order and on one budget. Some solvers are much faster this way.
    fn solve_many(
        &self,
        puzzles: &[Sudoku],
        search: &mut Search,
    ) -> Vec<Result<Solutions, Unsolved>> {
        puzzles.iter().map(|puzzle| self.solve(puzzle, search)).collect()
    }

    /// As [`Self::solve`], for a puzzle of any kind. By default, one that is not plain is [`Unsolved::Stuck`].
    fn solve_variant(&self, puzzle: &Puzzle, search: &mut Search) -> Result<Solutions, Unsolved> {
        self.solve(puzzle.as_plain().ok_or(Unsolved::Stuck)?, search)
    }

    /// Whether it answers every plain puzzle. One that only reasons may be [`Unsolved::Stuck`].
    fn is_complete(&self) -> bool {
        true
    }
}

/// The standard solvers, the default first.
pub(super) fn standard() -> Vec<Arc<dyn SudokuSolver>> {
    vec![Arc::new(Lanes), Arc::new(Propagate), Arc::new(Backtrack), Arc::new(Logic)]
}

impl Solvers {
    /// The sudoku solvers.
    pub fn sudoku(&self) -> &Shelf<dyn SudokuSolver> {
        self.shelf()
    }

    /// The sudoku solvers, to add to.
    pub fn sudoku_mut(&mut self) -> &mut Shelf<dyn SudokuSolver> {
        self.shelf_mut()
    }
}

/// How many solutions a puzzle has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Solutions {
    /// No solution.
    None,
    /// This solution, and no other.
    One(Sudoku),
    /// This solution, and at least one more.
    Many(Sudoku),
}

impl Solutions {
    /// Counts one more solution, and says whether it is still worth looking for another.
    fn add(&mut self, solution: Sudoku) -> bool {
        *self = match *self {
            Self::None => Self::One(solution),
            Self::One(first) | Self::Many(first) => Self::Many(first),
        };
        matches!(self, Self::One(_))
    }
}
