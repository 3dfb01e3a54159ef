//! Sets of cells and digits, and units. A cell is its index from 0 to 80, row by row; a smaller grid
//! is the top left corner.

use std::fmt;
use std::ops::{BitAnd, BitOr};

use crate::grid::{Pos, Size};
use crate::text::{Text, ToText, and_list, shown_as_is, text};

pub(crate) const SIZE: Size = Size::new(9, 9);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) struct Cells(u128);

const FIRST_COLUMN: u128 = ((1 << 81) - 1) / 0x1ff;

impl Cells {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn only(cell: usize) -> Self {
        Self(1 << cell)
    }

    pub(super) fn block(corner: Pos, size: Size) -> Self {
        let column = FIRST_COLUMN >> (9 * (9 - size.height()));
        Self(((column << size.width()) - column) << SIZE.index(corner))
    }

    /// A cell's row and column.
    pub(super) fn in_line_with(cell: usize) -> Self {
        Self(0x1ff << (cell / 9 * 9) | FIRST_COLUMN << (cell % 9))
    }

    /// These, and the cells that share an edge with one. Some may be below the grid.
    pub(super) fn with_neighbours(self) -> Self {
        let (left, right) = ((self.0 & !FIRST_COLUMN) >> 1, self.0 << 1 & !FIRST_COLUMN);
        Self(self.0 | left | right | self.0 >> 9 | self.0 << 9)
    }

    /// Those that steps by `grow` reach from `start`, without leaving these.
    pub(super) fn reached(self, start: Self, grow: impl Fn(Self) -> Self) -> Self {
        let grown =
            |&cells: &Self| Some((cells | grow(cells)) & self).filter(|&next| next != cells);
        std::iter::successors(Some(start), grown).last().unwrap_or(start)
    }

    /// Those that are joined to the first by their edges.
    pub(super) fn first_piece(self) -> Self {
        self.reached(Self(self.0 & self.0.wrapping_neg()), Self::with_neighbours)
    }

    /// Such as `r1c2`, for the first.
    pub(super) fn name(self) -> Text {
        SIZE.pos(self.first().unwrap_or(0)).short()
    }

    pub(super) fn names(self) -> Text {
        and_list(self.positions().map(Pos::short))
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

    pub(super) fn up_to(highest: usize) -> Self {
        Self::from_bits((1 << highest) - 1)
    }

    /// With 1 as the lowest bit.
    pub(super) fn from_bits(bits: u16) -> Self {
        Self(bits << 1)
    }

    pub(super) fn bits(self) -> u16 {
        self.0 >> 1
    }

    /// The other digits with which these make `sum`.
    pub(super) fn complements(self, sum: u8) -> Self {
        let mirrored = (u64::from(self.0.reverse_bits()) << sum.min(20) >> 15) as u16;
        let half = if sum.is_multiple_of(2) { Self::only(sum.min(20) / 2) } else { Self::NONE };
        (Self(mirrored) & Self::ALL).without(half)
    }

    pub(super) fn sum(self) -> u8 {
        self.iter().sum()
    }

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

    pub(crate) fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || {
            let digit = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
            self.0 &= self.0 - 1;
            Some(digit)
        })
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum UnitKind {
    Row,
    Column,
    Box,
    /// A box of a grid that is smaller than 9×9.
    SmallBox,
    Region,
    Diagonal,
}

/// Cells that hold each digit once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Unit {
    kind: UnitKind,
    index: usize,
    cells: Cells,
}

impl Unit {
    pub(super) fn new(kind: UnitKind, index: usize, cells: Cells) -> Self {
        Self { kind, index, cells }
    }

    pub(super) fn cells(self) -> Cells {
        self.cells
    }

    pub(super) fn kind(self) -> UnitKind {
        self.kind
    }

    /// Its place among those of its kind, from 1.
    pub(super) fn number(self) -> usize {
        self.index + 1
    }
}

impl ToText for Unit {
    fn to_text(&self) -> Text {
        let n = self.number();
        match self.kind {
            UnitKind::Row => text!(row, n),
            UnitKind::Column => text!(column, n),
            UnitKind::Box => text!(sudoku_box, n),
            UnitKind::SmallBox => text!(box_at, cell = self.cells.name()),
            UnitKind::Region => text!(region_at, cell = self.cells.name()),
            UnitKind::Diagonal => text!(diagonal_from, cell = self.cells.name()),
        }
    }
}

shown_as_is!(Digits);
