//! Sudoku with one solution, graded by the hardest technique that it needs.

use std::ops::RangeInclusive;

use rand::seq::{IteratorRandom, SliceRandom};

use super::solvers::logic::{Technique, grade};
use super::solvers::{Candidates, Lanes, Solutions, SudokuSolver};
use super::{Cells, Sudoku};
use crate::game::{Random, Search, random};

/// How hard a sudoku is, by the hardest technique that it needs. None needs a guess.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SudokuLevel {
    /// Singles.
    Easy,
    /// Pointing, claiming, and naked and hidden subsets.
    Medium,
    /// Fish, wings and colouring.
    Hard,
    /// Alternating chains.
    Expert,
}

impl SudokuLevel {
    pub(super) fn techniques(self) -> RangeInclusive<Technique> {
        match self {
            Self::Easy => Technique::HiddenSingle..=Technique::NakedSingle,
            Self::Medium => Technique::Pointing..=Technique::HiddenQuad,
            Self::Hard => Technique::XWing..=Technique::Colouring,
            Self::Expert => Technique::Chain..=Technique::Chain,
        }
    }

    /// Singles are only easy to find on a grid that is not too bare.
    fn fewest_givens(self) -> usize {
        if self == Self::Easy { 36 } else { 17 }
    }
}

/// A puzzle of this level with exactly one solution, its givens symmetric about the centre.
///
/// ```
/// use gridhall::generate::{SudokuLevel, sudoku};
///
/// assert_eq!(sudoku(SudokuLevel::Expert, 7), sudoku(SudokuLevel::Expert, 7));
/// ```
pub fn sudoku(level: SudokuLevel, seed: u64) -> Sudoku {
    let mut rng = random(seed);
    let techniques = level.techniques();
    loop {
        let Some((puzzle, _)) = minimal_puzzle(level.fewest_givens(), &mut rng) else { continue };
        if grade(&puzzle, *techniques.end()).is_some_and(|needed| techniques.contains(&needed)) {
            return puzzle;
        }
    }
}

/// A puzzle of any level, and its solution. It rarely fails.
pub(super) fn minimal_puzzle(fewest_givens: usize, rng: &mut Random) -> Option<(Sudoku, Sudoku)> {
    let solution = full_grid(rng)?;
    Some((remove_givens(solution, fewest_givens, rng), solution))
}

/// Random digits in random cells, until the singles finish the grid or, rarely, break it.
fn full_grid(rng: &mut Random) -> Option<Sudoku> {
    let mut grid = Candidates::new(&Sudoku::BLANK)?;
    while let Some(cell) = grid.empty().iter().choose(rng) {
        let digit = grid.digits(cell).iter().choose(rng)?;
        let mut trial = grid;
        if trial.place(cell, digit) && trial.place_singles() {
            grid = trial;
        } else {
            grid.remove(Cells::only(cell), digit);
        }
    }
    Some(*grid.grid())
}

fn remove_givens(solution: Sudoku, fewest_givens: usize, rng: &mut Random) -> Sudoku {
    let mut order: Vec<usize> = (0..=40).collect();
    order.shuffle(rng);
    let mut puzzle = solution;
    for cell in order {
        let mut trial = puzzle;
        trial.set(cell, 0);
        trial.set(80 - cell, 0);
        if 81 - trial.holding(0).len() >= fewest_givens
            && Lanes.solve(&trial, &mut Search::new()) == Ok(Solutions::One(solution))
        {
            puzzle = trial;
        }
    }
    puzzle
}
