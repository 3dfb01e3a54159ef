//! The fast solver: a vector's lanes hold many puzzles, the branches of a variant, or the digits of one puzzle.

mod kernel;
mod plain;
mod schedule;
mod single;
mod variants;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(test)]
mod tests;

use super::{Solutions, SudokuSolver};
use crate::game::sudoku::{Puzzle, Sudoku};
use crate::game::vectors::Vectors;
use crate::game::{Search, Unsolved, impl_solver};
use crate::text::text;
use vector::{Job, Vector};

pub(crate) struct Lanes;

impl_solver!(Lanes, "lanes", text!(solver_lanes));

impl SudokuSolver for Lanes {
    fn solve(&self, puzzle: &Sudoku, search: &mut Search) -> Result<Solutions, Unsolved> {
        run(Vectors::chosen(), Single(puzzle), search)
    }

    fn solve_many(
        &self,
        puzzles: &[Sudoku],
        search: &mut Search,
    ) -> Vec<Result<Solutions, Unsolved>> {
        match run(Vectors::chosen(), Batch(puzzles), search) {
            Ok(answers) => answers.into_iter().map(Ok).collect(),
            Err(unsolved) => vec![Err(unsolved); puzzles.len()],
        }
    }

    fn solve_variant(&self, puzzle: &Puzzle, search: &mut Search) -> Result<Solutions, Unsolved> {
        match puzzle.as_plain() {
            Some(plain) => self.solve(plain, search),
            None => run(Vectors::chosen(), Variant(puzzle), search),
        }
    }
}

#[derive(Clone, Copy)]
struct Single<'a>(&'a Sudoku);

impl Job for Single<'_> {
    type Answer = Solutions;

    #[inline(always)]
    fn run<V: Vector<N>, const N: usize, const PARTS: usize>(
        self,
        search: &mut Search,
    ) -> Result<Solutions, Unsolved> {
        single::solve::<V, N, PARTS>(self.0, search)
    }
}

#[derive(Clone, Copy)]
struct Batch<'a>(&'a [Sudoku]);

impl Job for Batch<'_> {
    type Answer = Vec<Solutions>;

    #[inline(always)]
    fn run<V: Vector<N>, const N: usize, const PARTS: usize>(
        self,
        search: &mut Search,
    ) -> Result<Vec<Solutions>, Unsolved> {
        schedule::solve::<V, N>(plain::Grids::new(), self.0, search)
    }
}

#[derive(Clone, Copy)]
struct Variant<'a>(&'a Puzzle);

impl Job for Variant<'_> {
    type Answer = Solutions;

    #[inline(always)]
    fn run<V: Vector<N>, const N: usize, const PARTS: usize>(
        self,
        search: &mut Search,
    ) -> Result<Solutions, Unsolved> {
        let Puzzle { constraints, givens } = self.0;
        let Some(program) = variants::Program::new(constraints) else { return Ok(Solutions::None) };
        let kernel = variants::Branches::new(&program);
        let mut found = schedule::solve::<V, N>(kernel, &[*givens], search)?[0];
        if let Solutions::One(grid) | Solutions::Many(grid) = &mut found {
            (0..81)
                .filter(|&cell| !constraints.cells().contains(cell))
                .for_each(|cell| grid.set(cell, 0));
        }
        Ok(found)
    }
}

/// On a processor that lacks those instructions, the portable code runs.
fn run<J: Job>(vectors: Vectors, job: J, search: &mut Search) -> Result<J::Answer, Unsolved> {
    let answer = match vectors {
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx2 => x86::with_avx2(job, search),
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx512 => x86::with_avx512(job, search),
        _ => None,
    };
    answer.unwrap_or_else(|| with_portable(job, search))
}

#[inline(never)]
fn with_portable<J: Job>(job: J, search: &mut Search) -> Result<J::Answer, Unsolved> {
    job.run::<vector::Portable, 8, 9>(search)
}
