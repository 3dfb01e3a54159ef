//! Plain backtracking: the readable reference for sudoku.

use super::{Solutions, SudokuSolver};
use crate::game::sudoku::{Constraints, Digits, SIZE, Sudoku, Unit};
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};
use crate::text::text;

pub(super) struct Backtrack;

impl_solver!(Backtrack, "backtrack", text!(solver_backtrack));

impl SudokuSolver for Backtrack {
    fn solve(&self, puzzle: &Sudoku, search: &mut Search) -> Result<Solutions, Unsolved> {
        if Constraints::plain().clash(puzzle).is_some() {
            return Ok(Solutions::None);
        }
        let mut attempt =
            Attempt { grid: Sudoku::BLANK, used: [Digits::NONE; 27], found: Solutions::None };
        puzzle.cells().iter().enumerate().for_each(|(cell, &digit)| attempt.write(cell, digit));
        attempt.fill(search)?;
        Ok(attempt.found)
    }
}

/// The places of a cell's row, column and box among the 27 units.
fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

struct Attempt {
    grid: Sudoku,
    /// The digits in each unit.
    used: [Digits; 27],
    found: Solutions,
}

impl Attempt {
    fn write(&mut self, cell: usize, digit: u8) {
        let old = self.grid.cells()[cell];
        for unit in units_of(cell) {
            self.used[unit] = self.used[unit].toggled(old).toggled(digit);
        }
        self.grid.set(cell, digit);
    }

    fn allowed(&self, cell: usize) -> Digits {
        units_of(cell).into_iter().fold(Digits::ALL, |left, unit| left.without(self.used[unit]))
    }

    /// The ways to fill whichever has the fewest: a cell with its digits, or a digit's places in a unit.
    /// With cells alone, a sparse grid can hide a contradiction from billions of nodes.
    fn choices(&self) -> Option<Vec<(usize, u8)>> {
        let is_blank = |&cell: &usize| self.grid.cells()[cell] == 0;
        let cell = (0..81).filter(is_blank).min_by_key(|&cell| self.allowed(cell).len())?;
        let digits: Vec<_> = self.allowed(cell).iter().map(|digit| (cell, digit)).collect();
        if digits.len() <= 1 {
            return Some(digits);
        }
        let allowed: [Digits; 81] = std::array::from_fn(|cell| self.allowed(cell));
        let places = |(unit, digit): (Unit, u8)| {
            let cells = unit
                .cells()
                .iter()
                .filter(move |cell| is_blank(cell) && allowed[*cell].contains(digit));
            cells.map(move |cell| (cell, digit))
        };
        let missing =
            Constraints::plain().units().iter().zip(self.used).flat_map(|(&unit, used)| {
                Digits::ALL.without(used).iter().map(move |digit| (unit, digit))
            });
        let fewest = missing
            .min_by_key(|&missing| places(missing).count())
            .map(|missing| places(missing).collect());
        Some(fewest.filter(|places: &Vec<_>| places.len() < digits.len()).unwrap_or(digits))
    }

    /// Returns whether to go on looking.
    fn fill(&mut self, search: &mut Search) -> Result<bool, Unsolved> {
        let Some(choices) = self.choices() else {
            search.show(|| Note::of(text!(solution_found)));
            return Ok(self.found.add(self.grid));
        };
        for &(cell, digit) in &choices {
            let pos = SIZE.pos(cell);
            search.tick()?;
            self.write(cell, digit);
            search.show(|| match choices.len() {
                1 => Note::of(text!(must_be, cell = pos.short(), digit)).label(
                    Tone::Good,
                    pos,
                    digit,
                ),
                _ => Note::of(text!(guessing_digit, digit, cell = pos.short())).label(
                    Tone::Target,
                    pos,
                    digit,
                ),
            });
            if !self.fill(search)? {
                return Ok(false);
            }
            self.write(cell, 0);
            // Once a solution is on show, unwinding it would only hide the answer.
            if self.found == Solutions::None {
                search.show(|| {
                    Note::of(text!(taking_back, cell = pos.short())).mark(Tone::Clear, [pos])
                });
            }
        }
        Ok(true)
    }
}
