//! A position as constraints: the state of each cell, and the numbers that still touch unknown cells.

use crate::game::Unsolved;
use crate::game::mines::View;
use crate::grid::{Grid, Pos, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    /// Open, or beyond the edge.
    Open,
    Unknown,
    Mine,
    /// Still hidden, though it holds no mine.
    Safe,
}

/// An open number, less the mines that are known around it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Clue {
    pub(super) at: usize,
    pub(super) lacking: i32,
}

/// Cells are numbered row by row, with a margin of one all round.
#[derive(Clone)]
pub(super) struct Constraints {
    size: Size,
    pub(super) cells: Vec<Cell>,
    pub(super) clues: Vec<Clue>,
    pub(super) unknown: usize,
    pub(super) mines_left: usize,
}

impl Constraints {
    /// Builds the constraints, and applies every deduction from a single number.
    pub(super) fn new(view: &View) -> Result<Self, Unsolved> {
        let (size, stride) = (view.size(), view.size().width() + 2);
        let mut cells = vec![Cell::Open; stride * (size.height() + 2)];
        let rows = || view.grid().values().chunks(size.width()).zip((stride + 1..).step_by(stride));
        for (numbers, start) in rows() {
            let cell =
                |number: &Option<u8>| if number.is_some() { Cell::Open } else { Cell::Unknown };
            cells[start..].iter_mut().zip(numbers).for_each(|(slot, number)| *slot = cell(number));
        }
        let unknown = cells.iter().filter(|&&cell| cell == Cell::Unknown).count();
        let mut constraints =
            Self { size, cells, clues: Vec::new(), unknown, mines_left: view.mines() };
        for (numbers, start) in rows() {
            for (at, number) in (start..).zip(numbers) {
                if let Some(number) = number
                    .filter(|&number| number > 0 || constraints.unknown_around(at).next().is_some())
                {
                    constraints.clues.push(Clue { at, lacking: number.into() });
                }
            }
        }
        constraints.settle()?;
        Ok(constraints)
    }

    /// The distance from a cell to the one below it.
    pub(super) fn stride(&self) -> usize {
        self.size.width() + 2
    }

    pub(super) fn on_board(&self) -> impl Iterator<Item = usize> {
        self.size.cells().map(|pos| self.index(pos))
    }

    pub(super) fn corners(&self) -> [usize; 4] {
        let (bottom, right) = (self.size.height() - 1, self.size.width() - 1);
        [(0, 0), (0, right), (bottom, 0), (bottom, right)]
            .map(|(row, col)| self.index(Pos::new(row, col)))
    }

    /// Only some of the unknown cells, which share no number with the rest.
    pub(super) fn part(&self, mines: usize, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut part = Self { mines_left: mines, ..self.clone() };
        for at in self.all(Cell::Unknown).filter(|&at| !is_kept(at)) {
            (part.cells[at], part.unknown) = (Cell::Open, part.unknown - 1);
        }
        part.clues.retain(|clue| self.unknown_around(clue.at).any(&is_kept));
        part
    }

    pub(super) fn around(&self, at: usize) -> [usize; 8] {
        let (above, below) = (at - self.size.width() - 2, at + self.size.width() + 2);
        [above - 1, above, above + 1, at - 1, at + 1, below - 1, below, below + 1]
    }

    pub(super) fn unknown_around(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        self.around(at).into_iter().filter(|&next| self.cells[next] == Cell::Unknown)
    }

    pub(super) fn all(&self, kind: Cell) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&at| self.cells[at] == kind)
    }

    pub(super) fn pos(&self, at: usize) -> Pos {
        Pos::new(at / (self.size.width() + 2) - 1, at % (self.size.width() + 2) - 1)
    }

    pub(super) fn index(&self, pos: Pos) -> usize {
        (pos.row() + 1) * (self.size.width() + 2) + pos.col() + 1
    }

    /// The mines that a clue still lacks, and its unknown cells. A clue keeps its number until it is settled.
    fn needs(&self, clue: Clue) -> (i32, i32) {
        let cells = self.around(clue.at).map(|at| self.cells[at]);
        let count = |kind| cells.iter().filter(|&&cell| cell == kind).count() as i32;
        (clue.lacking - count(Cell::Mine), count(Cell::Unknown))
    }

    /// Applies single numbers until none settles more. Then only clues with unknown cells are left.
    fn settle(&mut self) -> Result<(), Unsolved> {
        let (mut clues, mut before) = (std::mem::take(&mut self.clues), usize::MAX);
        while std::mem::replace(&mut before, self.unknown) != self.unknown {
            let mut kept = 0;
            for index in 0..clues.len() {
                let clue = clues[index];
                let kind = match self.needs(clue) {
                    (lacking, unknown) if !(0..=unknown).contains(&lacking) => {
                        return Err(Unsolved::Impossible);
                    }
                    (0, 0) => continue,
                    (0, _) => Cell::Safe,
                    (lacking, unknown) if lacking == unknown => Cell::Mine,
                    _ => {
                        clues[kept] = clue;
                        kept += 1;
                        continue;
                    }
                };
                self.around(clue.at).into_iter().try_for_each(|at| self.mark(at, kind))?;
            }
            clues.truncate(kept);
        }
        self.clues =
            clues.into_iter().map(|clue| Clue { lacking: self.needs(clue).0, ..clue }).collect();
        Ok(())
    }

    fn mark(&mut self, at: usize, kind: Cell) -> Result<(), Unsolved> {
        if self.cells[at] == Cell::Unknown {
            (self.cells[at], self.unknown) = (kind, self.unknown - 1);
            self.mines_left = self
                .mines_left
                .checked_sub((kind == Cell::Mine).into())
                .ok_or(Unsolved::Impossible)?;
        }
        Ok(())
    }

    /// Takes a cell as a mine or as safe, and leaves the rest to be counted.
    pub(super) fn assume(&mut self, at: usize, kind: Cell) -> Result<(), Unsolved> {
        let around = self.around(at);
        let is_new_mine = kind == Cell::Mine && self.cells[at] == Cell::Unknown;
        for clue in self.clues.iter_mut().filter(|clue| is_new_mine && around.contains(&clue.at)) {
            clue.lacking -= 1;
        }
        self.mark(at, kind)
    }

    /// The chance of a mine in each hidden cell, given that in each unknown one.
    pub(super) fn grid(&self, chance: impl Fn(usize) -> f64) -> Grid<Option<f64>> {
        Grid::from_fn(self.size, |pos| match self.cells[self.index(pos)] {
            Cell::Open => None,
            Cell::Unknown => Some(chance(self.index(pos))),
            kind => Some(f64::from(kind == Cell::Mine)),
        })
    }
}
