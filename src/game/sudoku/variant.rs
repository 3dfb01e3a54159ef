//! A puzzle of any kind: its constraints, and its givens.

use std::sync::Arc;

use super::{Constraints, SIZE, Sudoku};
use crate::game::{Refusal, refuse};
use crate::grid::{Pos, Size};
use crate::text::{Text, text};

/// A sudoku of any kind: plain, killer, jigsaw, X, or smaller than 9×9.
///
/// It is read from a game ID of Solo, JSudoku's killer text, f-puzzles JSON, or whatever holds one
/// plain sudoku. A smaller grid lies in the top left corner of a [`Sudoku`].
///
/// ```
/// use gridhall::games::sudoku::Puzzle;
/// use gridhall::solvers::{Search, Solvers, sudoku::Solutions};
///
/// let puzzle: Puzzle = "2x2:a2_3b4d1b1_4a".parse()?;
/// let found = Solvers::standard().sudoku().preferred().solve_variant(&puzzle, &mut Search::new());
/// assert!(matches!(found, Ok(Solutions::One(_))));
/// # Ok::<(), gridhall::games::Refusal>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Puzzle {
    pub(super) constraints: Arc<Constraints>,
    pub(super) givens: Sudoku,
}

impl From<Sudoku> for Puzzle {
    fn from(givens: Sudoku) -> Self {
        Self { constraints: Constraints::plain().clone(), givens }
    }
}

impl Puzzle {
    /// From a file, with a number for each cell of the grid, row by row.
    pub(super) fn checked(constraints: Constraints, numbers: &[usize]) -> Result<Self, Refusal> {
        let (mut givens, side) = (Sudoku::BLANK, constraints.side());
        for (cell, &digit) in constraints.cells().iter().zip(numbers) {
            if digit > side {
                refuse!(given_too_large, cell = SIZE.pos(cell).short(), digit, side);
            }
            givens.set(cell, digit as u8);
        }
        Ok(Self { constraints: Arc::new(constraints), givens })
    }

    /// The size of the grid. The digits run from 1 to its width.
    pub fn size(&self) -> Size {
        self.constraints.size()
    }

    /// The digits that are given.
    pub fn givens(&self) -> &Sudoku {
        &self.givens
    }

    /// The cells of each row, column, box, region and diagonal that holds every digit once.
    pub fn units(&self) -> Vec<Vec<Pos>> {
        self.constraints.units().iter().map(|unit| unit.cells().positions().collect()).collect()
    }

    /// The cells of each cage, in which no digit repeats, and its sum if it has one.
    pub fn cages(&self) -> Vec<(Vec<Pos>, Option<u8>)> {
        let cages = self.constraints.cages().iter();
        cages.map(|cage| (cage.cells.positions().collect(), cage.sum)).collect()
    }

    pub(crate) fn as_plain(&self) -> Option<&Sudoku> {
        self.constraints.is_plain().then_some(&self.givens)
    }

    pub(crate) fn constraints(&self) -> &Constraints {
        &self.constraints
    }

    /// A plain reason why it has no solution: a clash, or sums that cannot all hold.
    pub(crate) fn fault(&self) -> Option<Text> {
        let (constraints, side) = (&self.constraints, self.constraints.side());
        constraints.clash(&self.givens).or_else(|| {
            let sum = constraints.sums().iter().filter(|sum| {
                !(sum.cells.len() as i32..=(side * sum.cells.len()) as i32).contains(&sum.total)
            });
            let sum = sum.min_by_key(|sum| (sum.whole(side), sum.cells.len()))?;
            let (area, whole) = (sum.location(constraints.units()), sum.whole(side));
            Some(match sum.cells.is_empty() {
                true => text!(cages_miss_total, area, whole, total = whole - sum.total),
                false => text!(cages_leave, area, cells = sum.cells.names(), total = sum.total),
            })
        })
    }
}
