//! A grid with, for each digit, the empty cells where it could still go.

use crate::game::sudoku::{Cells, Digits, Sudoku, Unit};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidates {
    grid: Sudoku,
    empty: Cells,
    places: [Cells; 9],
    placed: [Cells; 9],
}

impl Candidates {
    /// `None` if the grid has a clash.
    pub(crate) fn new(grid: &Sudoku) -> Option<Self> {
        let mut candidates = Self {
            grid: Sudoku::BLANK,
            empty: Cells::ALL,
            places: [Cells::ALL; 9],
            placed: [Cells::NONE; 9],
        };
        let mut givens = grid.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0);
        givens.all(|(cell, &digit)| candidates.place(cell, digit)).then_some(candidates)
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
        (1..=9).filter(|&digit| self.places(digit).contains(cell)).collect()
    }

    /// Places a digit if it is a candidate, and says whether it was.
    pub(crate) fn place(&mut self, cell: usize, digit: u8) -> bool {
        let fits = self.places(digit).contains(cell);
        if fits {
            self.grid.set(cell, digit);
            self.empty = self.empty.without(Cells::only(cell));
            self.placed[usize::from(digit) - 1] = self.placed(digit) | Cells::only(cell);
            self.remove(Cells::peers(cell), digit);
        }
        fits
    }

    pub(crate) fn remove(&mut self, cells: Cells, digit: u8) {
        let places = &mut self.places[usize::from(digit) - 1];
        *places = places.without(cells);
    }

    /// The empty cells with no candidate, with exactly one, and with exactly two.
    pub(super) fn by_count(&self) -> [Cells; 3] {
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
        (1..=9).find_map(|digit| {
            let possible = self.places(digit) | self.placed(digit);
            Unit::all().find(|unit| (unit.cells() & possible).is_empty()).map(|unit| (unit, digit))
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

    fn place_hidden_singles(&mut self) -> bool {
        for digit in 1..=9 {
            if self.placed(digit).len() == 9 {
                continue;
            }
            for unit in Unit::all() {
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
