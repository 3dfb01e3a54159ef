//! The fast solver: as many puzzles, or branches of one, as a vector has lanes.

mod kernel;
mod schedule;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(test)]
mod tests;

use super::{Solutions, SudokuSolver};
use crate::game::sudoku::Sudoku;
use crate::game::{Search, Unsolved, impl_solver};
use crate::text::text;

pub(crate) struct Lanes;

impl_solver!(Lanes, "lanes", text!(solver_lanes));

impl SudokuSolver for Lanes {
    fn solve(&self, puzzle: &Sudoku, search: &mut Search) -> Result<Solutions, Unsolved> {
        solve(std::slice::from_ref(puzzle), search).map(|answers| answers[0])
    }

    fn solve_many(
        &self,
        puzzles: &[Sudoku],
        search: &mut Search,
    ) -> Vec<Result<Solutions, Unsolved>> {
        match solve(puzzles, search) {
            Ok(answers) => answers.into_iter().map(Ok).collect(),
            Err(unsolved) => vec![Err(unsolved); puzzles.len()],
        }
    }
}

fn solve(puzzles: &[Sudoku], search: &mut Search) -> schedule::Answers {
    #[cfg(target_arch = "x86_64")]
    {
        use crate::game::vectors::Vectors;

        let answers = match Vectors::chosen() {
            Vectors::Portable => None,
            Vectors::Avx2 => x86::with_avx2(puzzles, search),
            Vectors::Avx512 => x86::with_avx512(puzzles, search),
        };
        if let Some(answers) = answers {
            return answers;
        }
    }
    with_portable(puzzles, search)
}

#[inline(never)]
fn with_portable(puzzles: &[Sudoku], search: &mut Search) -> schedule::Answers {
    schedule::solve::<vector::Portable, 8>(puzzles, search)
}
