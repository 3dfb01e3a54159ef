//! Sets of cells and digits, and the 27 units. A cell is its index from 0 to 80, row by row.

use std::fmt;
use std::ops::{BitAnd, BitOr};

use crate::grid::{Pos, Size};
use crate::text::{Text, ToText, shown_as_is, text};

pub(crate) const SIZE: Size = Size::new(9, 9);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Cells(u128);

const UNIT_CELLS: [Cells; 27] = {
    let mut units = [Cells::NONE; 27];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, block] = Unit::of(cell);
        units[row.0].0 |= 1 << cell;
        units[column.0].0 |= 1 << cell;
        units[block.0].0 |= 1 << cell;
        cell += 1;
    }
    units
};

static PEERS: [Cells; 81] = {
    let mut peers = [Cells::NONE; 81];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, block] = Unit::of(cell);
        peers[cell].0 =
            (UNIT_CELLS[row.0].0 | UNIT_CELLS[column.0].0 | UNIT_CELLS[block.0].0) ^ (1 << cell);
        cell += 1;
    }
    peers
};

impl Cells {
    pub(crate) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self((1 << 81) - 1);

    pub(crate) fn only(cell: usize) -> Self {
        Self(1 << cell)
    }

    /// The 20 other cells that share a unit with `cell`.
    pub(crate) fn peers(cell: usize) -> Self {
        PEERS[cell]
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn contains(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }

    pub(crate) fn positions(self) -> impl Iterator<Item = Pos> {
        self.iter().map(|cell| SIZE.pos(cell))
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |all, cell| all | Self::only(cell))
    }
}

/// A set of the digits 1 to 9.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Digits(u16);

impl Digits {
    pub(crate) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(0b11_1111_1110);

    /// Just `digit`; for a blank's 0, nothing.
    pub(super) fn only(digit: u8) -> Self {
        Self(1 << digit) & Self::ALL
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(super) fn toggled(self, digit: u8) -> Self {
        Self(self.0 ^ Self::only(digit).0)
    }

    pub(crate) fn contains(self, digit: u8) -> bool {
        self.0 >> digit & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = u8> + Clone {
        (1..=9).filter(move |&digit| self.contains(digit))
    }
}

impl BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |all, digit| all | Self::only(digit))
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

/// A row, a column or a box.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Unit(usize);

impl Unit {
    /// The rows, then the columns, then the boxes.
    pub(super) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    pub(crate) fn rows() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(Self)
    }

    pub(super) fn columns() -> impl Iterator<Item = Self> + Clone {
        (9..18).map(Self)
    }

    pub(super) fn boxes() -> impl Iterator<Item = Self> + Clone {
        (18..27).map(Self)
    }

    /// The row, the column and the box of a cell.
    pub(super) const fn of(cell: usize) -> [Self; 3] {
        [Self(cell / 9), Self(9 + cell % 9), Self(18 + cell / 27 * 3 + cell % 9 / 3)]
    }

    pub(crate) fn cells(self) -> Cells {
        UNIT_CELLS[self.0]
    }

    /// Its place in [`Self::all`].
    pub(crate) fn index(self) -> usize {
        self.0
    }

    /// Its place among the nine of its kind, from 1.
    pub(super) fn number(self) -> usize {
        self.0 % 9 + 1
    }

    pub(crate) fn is_row(self) -> bool {
        self.0 < 9
    }
}

impl ToText for Unit {
    fn to_text(&self) -> Text {
        let n = self.number();
        match self.0 / 9 {
            0 => text!(row, n),
            1 => text!(column, n),
            _ => text!(sudoku_box, n),
        }
    }
}

shown_as_is!(Digits);
