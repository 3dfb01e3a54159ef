//! The fixed solver that grades boards: the patterns of one and two numbers, a row at a time.
//!
//! It is handed the mines so that it need not count: a number is satisfied exactly when no unknown
//! mine touches it. It concludes only what a player could conclude from the numbers.

use super::{MAX_SIDE, View};
use crate::bits::ones;
use crate::grid::{Grid, Pos, Size};

/// Empty rows and columns around the board, so that looking at a neighbour's neighbours stays inside.
const MARGIN: usize = 3;

/// A set of cells, one word a row. A board of the greatest width uses part of the right margin.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Bits([u64; MAX_SIDE + 2 * MARGIN]);

impl Bits {
    pub(super) const EMPTY: Self = Self([0; MAX_SIDE + 2 * MARGIN]);

    pub(super) fn contains(&self, pos: Pos) -> bool {
        self.0[pos.row() + MARGIN] >> (pos.col() + MARGIN) & 1 == 1
    }

    pub(super) fn toggle(&mut self, pos: Pos) {
        self.0[pos.row() + MARGIN] ^= 1 << (pos.col() + MARGIN);
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Pos> + '_ {
        let in_row = |(row, &word): (usize, &u64)| {
            ones(word).map(move |bit| Pos::new(row - MARGIN, bit - MARGIN))
        };
        self.0.iter().enumerate().flat_map(in_row)
    }

    /// The seven by seven cells around one, eight bits a row.
    fn patch(&self, row: usize, bit: usize) -> u64 {
        (0..7).fold(0, |patch, line| {
            patch | (self.0[row + line - 3] >> (bit - 3) & 0x7f) << (8 * line)
        })
    }
}

/// In a patch: the cells around the centre, and those that can share a neighbour with it.
const AROUND: u64 = 0x00_00_1c_1c_1c_00_00;
const WITHIN_TWO: u64 = 0x00_3e_3e_36_3e_3e_00;
const CENTRE: usize = 27;

/// The cells of `row` that are in or touch the set whose rows `line` gives.
fn touching(row: usize, line: impl Fn(usize) -> u64) -> u64 {
    let column = line(row - 1) | line(row) | line(row + 1);
    column | column << 1 | column >> 1
}

#[derive(Clone)]
pub(super) struct Deducer {
    size: Size,
    patterns: usize,
    rows: std::ops::Range<usize>,
    mines: Bits,
    unknown: Bits,
    open: Bits,
}

impl Deducer {
    /// The board as the player first sees it.
    pub(super) fn new(size: Size, mines: &Bits, start: Pos) -> Self {
        let rows = MARGIN..MARGIN + size.height();
        let mut deducer = Self {
            size,
            patterns: 0,
            rows: rows.clone(),
            mines: mines.clone(),
            unknown: Bits::EMPTY,
            open: Bits::EMPTY,
        };
        deducer.unknown.0[rows].fill(((1 << size.width()) - 1) << MARGIN);
        deducer.unknown.toggle(start);
        deducer.open.toggle(start);
        deducer.spread(false);
        deducer
    }

    /// For a board of at most [`MAX_SIDE`] a side.
    #[cfg(feature = "training")]
    pub(super) fn of(field: &super::Minefield) -> Self {
        let mut mines = Bits::EMPTY;
        field.size().cells().filter(|&pos| field.is_mine(pos)).for_each(|pos| mines.toggle(pos));
        Self::new(field.size(), &mines, field.start())
    }

    pub(super) fn view(&self) -> View {
        let number = |pos: Pos| {
            let rows = &self.mines.0[pos.row() + MARGIN - 1..][..3];
            let around = rows.iter().map(|row| (row >> (pos.col() + MARGIN - 1) & 7) as usize);
            around.map(|three| [0, 1, 1, 2, 1, 2, 2, 3][three]).sum()
        };
        let mut numbers = Grid::filled(self.size, None);
        self.open.cells().for_each(|pos| numbers[pos] = Some(number(pos)));
        View::new(numbers, self.mines.0.iter().map(|row| row.count_ones() as usize).sum())
    }

    /// Opens a cell, or takes it as a mine, whichever it is.
    pub(super) fn learn(&mut self, pos: Pos) {
        self.settle(pos.row() + MARGIN, 1 << (pos.col() + MARGIN));
    }

    /// How often single numbers have not been enough.
    pub(super) fn patterns(&self) -> usize {
        self.patterns
    }

    #[cfg(feature = "training")]
    pub(super) fn is_mine(&self, pos: Pos) -> bool {
        self.mines.contains(pos)
    }

    #[cfg(feature = "training")]
    pub(super) fn open_cells(&self) -> &Bits {
        &self.open
    }

    pub(super) fn is_unknown(&self, pos: Pos) -> bool {
        self.unknown.contains(pos)
    }

    pub(super) fn left_to_open(&self) -> usize {
        self.rows
            .clone()
            .map(|row| (self.unknown.0[row] & !self.mines.0[row]).count_ones() as usize)
            .sum()
    }

    /// Deduces all it can, and says whether that finishes the board.
    pub(super) fn deduce(&mut self) -> bool {
        let mut left = usize::MAX;
        while !self.deduce_by_single_numbers() {
            // Pairs that find only mines are part of the step that next opens a cell.
            self.patterns += usize::from(std::mem::replace(&mut left, self.left_to_open()) != left);
            if !self.compare_pairs() {
                return false;
            }
        }
        true
    }

    pub(super) fn deduce_by_single_numbers(&mut self) -> bool {
        self.spread(true);
        // With every mine found, the counter shows that whatever is left is safe.
        self.left_to_open() == 0
            || self.rows.clone().all(|row| self.unknown.0[row] & self.mines.0[row] == 0)
    }

    /// The unknown mines at the edge of what is open; failing those, the mines that wall the rest off.
    pub(super) fn mines_in_the_way(&self) -> Bits {
        let (mut edge, mut wall) = (Bits::EMPTY, Bits::EMPTY);
        for row in self.rows.clone() {
            edge.0[row] =
                self.mines.0[row] & self.unknown.0[row] & touching(row, |row| self.open.0[row]);
            wall.0[row] =
                self.mines.0[row] & touching(row, |row| self.unknown.0[row] & !self.mines.0[row]);
        }
        if edge.cells().next().is_some() { edge } else { wall }
    }

    fn settle(&mut self, row: usize, cells: u64) -> bool {
        let cells = cells & self.unknown.0[row];
        self.unknown.0[row] &= !cells;
        self.open.0[row] |= cells & !self.mines.0[row];
        cells != 0
    }

    /// Applies single numbers until nothing changes. Without `finds_mines` only the zeros spread.
    fn spread(&mut self, finds_mines: bool) {
        let mut stale = ((1_u128 << self.rows.len()) - 1) << MARGIN;
        while stale != 0 {
            let row = stale.trailing_zeros() as usize;
            stale &= stale - 1;
            if self.open.0[row] == 0 {
                continue;
            }
            let near_mine = touching(row, |row| self.unknown.0[row] & self.mines.0[row]);
            let near_safe = touching(row, |row| self.unknown.0[row] & !self.mines.0[row]);
            let decided =
                self.open.0[row] & !(near_mine & if finds_mines { near_safe } else { u64::MAX });
            for line in row - 1..=row + 1 {
                if self.settle(line, decided | decided << 1 | decided >> 1) {
                    stale |= 0b111 << (line - 1);
                }
            }
        }
    }

    /// Settles the cells outside the overlap of two numbers, where their difference forces them.
    fn compare_pairs(&mut self) -> bool {
        let mut has_learnt = false;
        for row in self.rows.clone() {
            for bit in ones(self.open.0[row] & touching(row, |row| self.unknown.0[row])) {
                let (unknown, mines) = (self.unknown.patch(row, bit), self.mines.patch(row, bit));
                let mine = unknown & AROUND;
                let mut forced = 0;
                for other in ones(self.open.patch(row, bit) & WITHIN_TWO) {
                    let theirs =
                        unknown & AROUND.rotate_right(CENTRE as u32).rotate_left(other as u32);
                    // One lacks as many more than the other as it has cells of its own.
                    if mine & theirs != 0
                        && mine & !theirs & !mines == 0
                        && theirs & !mine & mines == 0
                    {
                        forced |= mine ^ theirs;
                    }
                }
                for line in (0..7).filter(|_| forced != 0) {
                    has_learnt |=
                        self.settle(row + line - 3, (forced >> (8 * line) & 0x7f) << (bit - 3));
                }
            }
        }
        has_learnt
    }
}
