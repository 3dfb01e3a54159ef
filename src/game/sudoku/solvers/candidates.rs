//! A grid with, for each digit, the empty cells where it could still go.

use crate::game::sudoku::cages::Fillings;
use crate::game::sudoku::{Cells, Constraints, Digits, Sudoku, Unit};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidates<'a> {
    constraints: &'a Constraints,
    grid: Sudoku,
    empty: Cells,
    places: [Cells; 9],
    placed: [Cells; 9],
    /// The cells that have changed since their cages were last looked at.
    unsettled: Cells,
}

impl<'a> Candidates<'a> {
    /// `None` if a digit repeats where it may not.
    pub(crate) fn new(constraints: &'a Constraints, grid: &Sudoku) -> Option<Self> {
        let (cells, mut places) = (constraints.cells(), [Cells::NONE; 9]);
        places[..constraints.side()].fill(cells);
        let placed = [Cells::NONE; 9];
        let mut candidates = Self {
            constraints,
            grid: Sudoku::BLANK,
            empty: cells,
            places,
            placed,
            unsettled: cells,
        };
        let mut givens = grid.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0);
        givens.all(|(cell, &digit)| candidates.place(cell, digit)).then_some(candidates)
    }

    /// The same candidates, under constraints that have the same solution.
    pub(crate) fn under<'b>(&self, constraints: &'b Constraints) -> Candidates<'b> {
        let Self { grid, empty, places, placed, .. } = *self;
        Candidates { constraints, grid, empty, places, placed, unsettled: empty }
    }

    pub(crate) fn constraints(&self) -> &'a Constraints {
        self.constraints
    }

    pub(crate) fn peers(&self, cell: usize) -> Cells {
        self.constraints.peers(cell)
    }

    pub(super) fn units(&self) -> impl DoubleEndedIterator<Item = Unit> + use<'a> {
        self.constraints.units().iter().copied()
    }

    pub(crate) fn grid(&self) -> &Sudoku {
        &self.grid
    }

    pub(crate) fn empty(&self) -> Cells {
        self.empty
    }

    pub(crate) fn places(&self, digit: u8) -> Cells {
        self.places[usize::from(digit) - 1] & self.empty
    }

    pub(super) fn placed(&self, digit: u8) -> Cells {
        self.placed[usize::from(digit) - 1]
    }

    pub(crate) fn digits(&self, cell: usize) -> Digits {
        let is_place = |(digit, places): (u16, &Cells)| u16::from(places.contains(cell)) << digit;
        let bits = (0..).zip(&self.places).map(is_place).sum();
        if self.empty.contains(cell) { Digits::from_bits(bits) } else { Digits::NONE }
    }

    /// Places a digit if it is a candidate, and says whether it was.
    pub(crate) fn place(&mut self, cell: usize, digit: u8) -> bool {
        let fits = self.places(digit).contains(cell);
        if fits {
            self.grid.set(cell, digit);
            self.empty = self.empty.without(Cells::only(cell));
            self.placed[usize::from(digit) - 1] = self.placed(digit) | Cells::only(cell);
            self.remove(self.peers(cell) | Cells::only(cell), digit);
        }
        fits
    }

    pub(crate) fn remove(&mut self, cells: Cells, digit: u8) {
        let places = &mut self.places[usize::from(digit) - 1];
        (*places, self.unsettled) = (places.without(cells), self.unsettled | (*places & cells));
    }

    /// The empty cells with no candidate, with exactly one, and with exactly two.
    pub(crate) fn by_count(&self) -> [Cells; 3] {
        let [mut once, mut twice, mut thrice] = [Cells::NONE; 3];
        for places in (1..=9).map(|digit| self.places(digit)) {
            thrice = thrice | (twice & places);
            twice = twice | (once & places);
            once = once | places;
        }
        [self.empty.without(once), once.without(twice), twice.without(thrice)]
    }

    /// A unit that lacks a digit and has no place left for it.
    pub(super) fn unit_without_place(&self) -> Option<(Unit, u8)> {
        self.constraints.digits().iter().find_map(|digit| {
            let possible = self.places(digit) | self.placed(digit);
            self.units().find(|unit| (unit.cells() & possible).is_empty()).map(|unit| (unit, digit))
        })
    }

    /// Places naked and hidden singles until none is left. `false` if the grid turns out impossible.
    pub(crate) fn place_singles(&mut self) -> bool {
        loop {
            let [dead, naked, _] = self.by_count();
            if !dead.is_empty() {
                return false;
            }
            let before = self.empty;
            for digit in 1..=9 {
                if !(self.places(digit) & naked).iter().all(|cell| self.place(cell, digit)) {
                    return false;
                }
            }
            if self.empty == before && !self.place_hidden_singles() {
                return false;
            }
            if self.empty == before {
                return true;
            }
        }
    }

    /// The ways to put different digits of `within` into at most nine cells, with those that they hold already.
    pub(super) fn fillings(&self, cells: Cells, sum: Option<u8>, within: Digits) -> Fillings {
        let (mut marks, mut count) = ([Digits::NONE; 9], 0);
        for (marks, cell) in marks.iter_mut().zip(cells.iter()) {
            (*marks, count) =
                ((self.digits(cell) | Digits::only(self.grid.cells()[cell])) & within, count + 1);
        }
        Fillings::new(&marks[..count], sum)
    }

    /// Places singles, and keeps only what each cage's combinations allow, until neither does more.
    pub(crate) fn settle(&mut self) -> bool {
        while self.place_singles() {
            if self.unsettled.is_empty() || self.constraints.cages().is_empty() {
                return true;
            }
            for cage in self.constraints.cages() {
                if (cage.cells & self.unsettled).is_empty() {
                    continue;
                }
                let fillings = self.fillings(cage.cells, cage.sum, Digits::ALL);
                if fillings.digits[0].is_empty() {
                    return false;
                }
                for (cell, kept) in cage.cells.iter().zip(fillings.digits) {
                    self.digits(cell)
                        .without(kept)
                        .iter()
                        .for_each(|digit| self.remove(Cells::only(cell), digit));
                }
            }
            self.unsettled = Cells::NONE;
        }
        false
    }

    fn place_hidden_singles(&mut self) -> bool {
        for digit in self.constraints.digits().iter() {
            if self.placed(digit).len() == self.constraints.side() {
                continue;
            }
            for unit in self.units() {
                let places = unit.cells() & self.places(digit);
                match places.first() {
                    None if (unit.cells() & self.placed(digit)).is_empty() => return false,
                    Some(cell) if !places.has_several() => _ = self.place(cell, digit),
                    _ => {}
                }
            }
        }
        true
    }
}
