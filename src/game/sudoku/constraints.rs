//! The one model of every kind of sudoku: cells, the units that hold each digit once, and cages.

use std::sync::{Arc, LazyLock, OnceLock};

use super::cages::Cage;
use super::sums::{self, Area, Sum};
use super::{Cells, Digits, SIZE, Sudoku, Unit, UnitKind, symbol};
use crate::game::{Line, Refusal, Ruling, refuse};
use crate::grid::{Grid, Pos, Size, text_rows};
use crate::text::{Text, ToText, sentences, text};

pub(super) const SIDES: std::ops::RangeInclusive<usize> = 2..=9;

/// From the top left down, and from the bottom left up.
pub(super) type Diagonals = [bool; 2];

#[derive(Debug, Clone)]
pub(crate) struct Constraints {
    side: usize,
    cells: Cells,
    /// The rows, the columns, the boxes or regions, and any diagonals.
    units: Vec<Unit>,
    /// The rows and columns of a box, unless the regions are irregular.
    box_size: Option<Size>,
    diagonals: Diagonals,
    /// In the order of their first cells.
    cages: Vec<Cage>,
    peers: [Cells; 81],
    /// The sets of units that the rule of 45 is tried on.
    areas: OnceLock<Arc<[Area]>>,
    sums: OnceLock<Vec<Sum>>,
    ruling: OnceLock<Ruling>,
}

impl PartialEq for Constraints {
    fn eq(&self, other: &Self) -> bool {
        (&self.units, &self.cages) == (&other.units, &other.cages)
    }
}

/// The usual box for a side: as square as can be, and wider than high.
pub(super) fn usual_box(side: usize) -> Size {
    let height = (1..=side.isqrt()).rev().find(|&height| side.is_multiple_of(height)).unwrap_or(1);
    Size::new(side / height, height)
}

pub(super) fn boxes(size: Size) -> Vec<Cells> {
    let corner = |number: usize| {
        Pos::new(number / size.height() * size.height(), number % size.height() * size.width())
    };
    (0..size.area()).map(|number| Cells::block(corner(number), size)).collect()
}

pub(super) fn check_side(side: usize) -> Result<(), Refusal> {
    if !SIDES.contains(&side) {
        refuse!(sudoku_side, side);
    }
    Ok(())
}

impl Constraints {
    /// Those of a 9×9 sudoku with nothing added.
    pub(crate) fn plain() -> &'static Arc<Self> {
        static PLAIN: LazyLock<Arc<Constraints>> =
            LazyLock::new(|| Arc::new(Constraints::boxed(9, [false; 2])));
        &PLAIN
    }

    pub(super) fn boxed(side: usize, diagonals: Diagonals) -> Self {
        Self::of_regions(boxes(usual_box(side)), diagonals)
    }

    /// The regions must share out a square grid equally.
    pub(super) fn of_regions(mut regions: Vec<Cells>, diagonals: Diagonals) -> Self {
        let side = regions.len();
        regions.sort_unstable_by_key(|region| region.first());
        let width = (regions[0] & Cells::block(Pos::default(), Size::new(side, 1))).len();
        let box_size = Some(Size::new(width, side / width)).filter(|&size| {
            size.area() == side && size.width().min(size.height()) > 1 && boxes(size) == regions
        });
        let region_kind = match box_size {
            Some(_) if side == 9 => UnitKind::Box,
            Some(_) => UnitKind::SmallBox,
            None => UnitKind::Region,
        };
        let mut units = Vec::with_capacity(3 * side + 2);
        let line = |kind, index, corner, size| Unit::new(kind, index, Cells::block(corner, size));
        units.extend(
            (0..side).map(|row| line(UnitKind::Row, row, Pos::new(row, 0), Size::new(side, 1))),
        );
        units.extend(
            (0..side).map(|col| line(UnitKind::Column, col, Pos::new(0, col), Size::new(1, side))),
        );
        units.extend((0..).zip(regions).map(|(index, cells)| Unit::new(region_kind, index, cells)));
        for index in (0..2).filter(|&index| diagonals[index]) {
            let cell = |col| SIZE.index(Pos::new([col, side - 1 - col][index], col));
            units.push(Unit::new(UnitKind::Diagonal, index, (0..side).map(cell).collect()));
        }
        let mut constraints = Self {
            side,
            cells: Cells::block(Pos::default(), Size::new(side, side)),
            units,
            box_size,
            diagonals,
            cages: Vec::new(),
            peers: [Cells::NONE; 81],
            areas: OnceLock::new(),
            sums: OnceLock::new(),
            ruling: OnceLock::new(),
        };
        (0..constraints.units.len())
            .for_each(|unit| constraints.join(constraints.units[unit].cells()));
        constraints
    }

    fn join(&mut self, cells: Cells) {
        for cell in cells.iter() {
            self.peers[cell] = self.peers[cell] | cells.without(Cells::only(cell));
        }
    }

    /// For constraints that have none yet. The cages must be possible, and must not overlap.
    pub(super) fn with_cages(&self, mut cages: Vec<Cage>) -> Self {
        cages.sort_unstable_by_key(|cage| cage.cells.first());
        let areas = self.areas().clone().into();
        let mut caged =
            Self { areas, sums: OnceLock::new(), ruling: OnceLock::new(), ..self.clone() };
        cages.iter().for_each(|cage| caged.join(cage.cells));
        Self { cages, ..caged }
    }

    /// From a file. Each cell of the grid is in one of the regions.
    pub(super) fn checked(
        side: usize,
        regions: Vec<Cells>,
        diagonals: Diagonals,
        cages: Vec<Cage>,
    ) -> Result<Self, Refusal> {
        if let Some(region) = regions.iter().find(|region| region.len() != side) {
            refuse!(region_size, cell = region.name(), cells = region.len(), side);
        }
        let (uncaged, mut taken) = (Self::of_regions(regions, diagonals), Cells::NONE);
        for cage in &cages {
            if !(cage.cells & taken).is_empty() {
                refuse!(cages_overlap, cell = (cage.cells & taken).name());
            }
            cage.check(uncaged.digits())?;
            taken = taken | cage.cells;
        }
        Ok(uncaged.with_cages(cages))
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.side == 9 && self.box_size.is_some() && self.units.len() == 27 && self.cages.is_empty()
    }

    pub(crate) fn side(&self) -> usize {
        self.side
    }

    pub(crate) fn size(&self) -> Size {
        Size::new(self.side, self.side)
    }

    pub(crate) fn cells(&self) -> Cells {
        self.cells
    }

    pub(crate) fn digits(&self) -> Digits {
        Digits::up_to(self.side)
    }

    pub(super) fn units(&self) -> &[Unit] {
        &self.units
    }

    pub(super) fn rows(&self) -> &[Unit] {
        &self.units[..self.side]
    }

    pub(super) fn columns(&self) -> &[Unit] {
        &self.units[self.side..2 * self.side]
    }

    /// The boxes, or whatever takes their place.
    pub(super) fn regions(&self) -> &[Unit] {
        &self.units[2 * self.side..3 * self.side]
    }

    pub(super) fn box_size(&self) -> Option<Size> {
        self.box_size
    }

    pub(super) fn diagonals(&self) -> Diagonals {
        self.diagonals
    }

    pub(crate) fn on_diagonals(&self) -> Cells {
        self.units[3 * self.side..].iter().fold(Cells::NONE, |all, unit| all | unit.cells())
    }

    pub(super) fn units_of(&self, cell: usize) -> impl Iterator<Item = Unit> {
        let lines = [self.units[cell / 9], self.units[self.side + cell % 9]];
        let others = self.units[2 * self.side..].iter().copied();
        lines.into_iter().chain(others.filter(move |unit| unit.cells().contains(cell)))
    }

    pub(super) fn region_of(&self, cell: usize) -> usize {
        self.regions().iter().position(|region| region.cells().contains(cell)).unwrap_or(0)
    }

    pub(crate) fn cages(&self) -> &[Cage] {
        &self.cages
    }

    pub(crate) fn cage_of(&self, cell: usize) -> Option<&Cage> {
        self.cages.iter().find(|cage| cage.cells.contains(cell))
    }

    /// The other cells that share a unit or a cage with `cell`.
    pub(crate) fn peers(&self, cell: usize) -> Cells {
        self.peers[cell]
    }

    /// The cells that are peers of all of these.
    pub(super) fn common_peers(&self, cells: Cells) -> Cells {
        cells.iter().fold(self.cells, |common, cell| common & self.peers[cell])
    }

    /// Whether no digit can be in two of these cells.
    pub(super) fn are_distinct(&self, cells: Cells) -> bool {
        cells.iter().all(|cell| cells.without(self.peers[cell]) == Cells::only(cell))
    }

    fn areas(&self) -> &Arc<[Area]> {
        self.areas.get_or_init(|| sums::areas(self.side, &self.units).into())
    }

    /// What the rule of 45 gives, the fewest cells first.
    pub(super) fn sums(&self) -> &[Sum] {
        self.sums.get_or_init(|| match self.cages.is_empty() {
            true => Vec::new(),
            false => sums::derive(self.side, self.areas(), &self.cages),
        })
    }

    /// A grid of this size, with `.` for a blank.
    pub(crate) fn rows_of(&self, grid: &Sudoku) -> Vec<String> {
        text_rows(self.size(), |pos| symbol(grid.cells()[SIZE.index(pos)]))
    }

    /// The cells of a grid that hold no digit.
    pub(crate) fn blanks(&self, grid: &Sudoku) -> Cells {
        grid.holding(0) & self.cells
    }

    /// The digits that no peer of this cell holds.
    pub(super) fn allowed(&self, grid: &Sudoku, cell: usize) -> Digits {
        self.digits().without(grid.digits_in(self.peers[cell]))
    }

    pub(crate) fn clashes_at(&self, grid: &Sudoku, cell: usize) -> bool {
        let digit = grid.cells()[cell];
        digit != 0
            && (!self.allowed(grid, cell).contains(digit)
                || self.cage_of(cell).is_some_and(|cage| cage.misses_sum(grid)))
    }

    /// The first clash in words, such as "row 1 has two 5s".
    pub(crate) fn clash(&self, grid: &Sudoku) -> Option<Text> {
        let twice = |cells: Cells, unit: &dyn ToText| {
            Some(text!(unit_has_two, twice = grid.repeated_in(cells)?, unit = unit.to_text()))
        };
        let in_cage = |cage: &Cage| {
            let sum = || text!(cage_misses_sum, cage, total = grid.sum_of(cage.cells));
            twice(cage.cells, cage).or_else(|| cage.misses_sum(grid).then(sum))
        };
        let in_unit = self.units.iter().find_map(|unit| twice(unit.cells(), unit));
        in_unit.or_else(|| self.cages.iter().find_map(in_cage))
    }

    /// A cell of a cage or a region that is in several pieces, which no drawing could show.
    pub(super) fn stray_cell(&self) -> Option<usize> {
        let regions = self.regions().iter().map(|region| region.cells());
        let mut shapes = regions.chain(self.cages.iter().map(|cage| cage.cells));
        shapes.find_map(|cells| cells.without(cells.first_piece()).first())
    }

    pub(super) fn goal(&self) -> Text {
        let (side, is_x) = (self.side, self.diagonals.contains(&true));
        sentences([
            match self.box_size {
                // A killer's panel has room only for what is new.
                Some(_) if !self.cages.is_empty() && !is_x => None,
                Some(_) => Some(text!(goal_boxes, side)),
                None => Some(text!(goal_regions, side)),
            },
            is_x.then_some(text!(goal_diagonals)),
            (!self.cages.is_empty()).then_some(text!(goal_cages)),
        ])
    }

    /// With cages, only their outlines are drawn in full.
    pub(crate) fn ruling(&self) -> &Ruling {
        self.ruling.get_or_init(|| {
            let between = |one: usize, other: usize| {
                let is_caged = self.cage_of(one).is_some_and(|cage| cage.cells.contains(other));
                match (self.region_of(one) == self.region_of(other), is_caged) {
                    (true, true) => Line::None,
                    (true, false) => Line::Thin,
                    (false, true) => Line::Dotted,
                    (false, false) => Line::Thick,
                }
            };
            let lines = |step: usize| {
                Grid::from_fn(self.size(), |pos| between(SIZE.index(pos), SIZE.index(pos) + step))
            };
            let caption = |cage: &Cage| Some((SIZE.pos(cage.cells.first()?), cage.sum?));
            let captions = self.cages.iter().filter_map(caption).collect();
            Ruling::new(lines(1), lines(9), captions, self.diagonals)
        })
    }
}
