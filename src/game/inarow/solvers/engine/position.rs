//! A board with the shapes of every empty cell, updated incrementally.

use wide::u8x32;

use super::reading::{Reader, Reading};
use super::shape::{Shape, Threat, Threats, threat_table};
use crate::bits::ones;
use crate::game::inarow::{AXES, Board, Rule, renju};
use crate::game::{Side, splitmix64};
use crate::grid::{Pos, Size};

/// Row times 32, plus column.
pub(super) type Cell = u16;
const STRIDE: usize = 32;
pub(super) const CELLS: usize = 1024;
/// Where a line's first cell lies in its word, which leaves room for the longest reach below it.
const MARGIN: usize = 20;

/// For X and for O, the [`Reading`] of each of a cell's four lines. A cell with a stone has zeros.
pub(super) type Readings = [u64; 2];

/// How many cells have each [`Threat`] but the last, in this many bits each.
type Counts = u64;
const COUNT_BITS: usize = 9;
const COUNTS: [Counts; 256] = {
    let (mut counts, mut threats) = ([0; 256], 1_usize);
    while threats < 256 {
        let lowest = threats.trailing_zeros() as usize;
        let count = if lowest < Threat::Two as usize { 1 << (COUNT_BITS * lowest) } else { 0 };
        counts[threats] = counts[threats & (threats - 1)] + count;
        threats += 1;
    }
    counts
};

/// How much each [`Shape`] adds to a move's urgency.
const URGENCY: [i32; 16] = [0, 1, 2, 4, 10, 11, 28, 30, 120, 400, 0, 0, 0, 0, 0, 0];

/// What is needed to take a stone back.
#[derive(Clone, Copy)]
struct Undo {
    changes: usize,
    counts: [Counts; 2],
}

pub(super) struct Position {
    pub(super) size: Size,
    pub(super) rule: Rule,
    readers: [Reader; 2],
    reach: usize,
    threat_tables: [&'static [Threats; 1 << 16]; 2],
    /// For each direction and line: each side's stones, and the cells beyond the board.
    lines: [[[u64; 3]; 64]; 4],
    readings: Box<[Readings; CELLS]>,
    threats: [[Threats; CELLS]; 2],
    counts: [Counts; 2],
    changes: Vec<(Cell, [Threats; 2], Readings)>,
    undos: Vec<Undo>,
    /// The stones placed since [`Self::new`], each with its side.
    pub(super) placed: Vec<(Cell, u8)>,
    /// 0 for X and 1 for O.
    pub(super) mover: usize,
    pub(super) free: usize,
    pub(super) hash: u64,
}

pub(super) fn cell_at(pos: Pos) -> Cell {
    (pos.row() * STRIDE + pos.col()) as Cell
}

pub(super) fn pos_of(cell: Cell) -> Pos {
    Pos::new(usize::from(cell) / STRIDE, usize::from(cell) % STRIDE)
}

/// A cell's line in one direction, its bit there, and what the next bit adds to a cell.
#[inline]
fn on_line(cell: Cell, direction: usize) -> (usize, usize, usize) {
    let (row, column) = (usize::from(cell) / STRIDE, usize::from(cell) % STRIDE);
    let (line, place) =
        [(row, column), (column, row), (column + STRIDE - row, row), (row + column, row)]
            [direction];
    let (down, right) = AXES[direction];
    (line % 64, place + MARGIN, (down * STRIDE as isize + right) as usize)
}

fn key(cell: Cell, side: usize) -> u64 {
    splitmix64(u64::from(cell) * 2 + side as u64)
}

#[inline]
pub(super) fn pattern_in(readings: u64, direction: usize) -> usize {
    usize::from((readings >> (16 * direction)) as Reading >> 4)
}

/// Gathers the low four bits of each of four readings.
#[inline]
fn shapes_of(readings: u64) -> usize {
    ((readings & 0x000f_000f_000f_000f).wrapping_mul(0x0001_0010_0100_1000) >> 48) as usize
}

impl Position {
    pub(super) fn new(board: &Board) -> Self {
        Self::overlooking(board, None)
    }

    /// The stone on `overlooked` takes up its cell, and counts for neither side.
    pub(super) fn overlooking(board: &Board, overlooked: Option<Cell>) -> Self {
        let readers = [Side::X, Side::O].map(|side| Reader::new(board.k(), board.rule(), side));
        let mut position = Self {
            size: board.size(),
            rule: board.rule(),
            readers,
            reach: readers[0].reach.max(readers[1].reach),
            threat_tables: [board.rule() == Rule::Renju, false].map(threat_table),
            lines: [[[0, 0, u64::MAX]; 64]; 4],
            readings: Box::new([[0; 2]; CELLS]),
            threats: [[0; CELLS]; 2],
            counts: [0; 2],
            changes: Vec::new(),
            undos: Vec::new(),
            placed: Vec::new(),
            mover: board.stones() % 2,
            free: board.size().area() - board.stones(),
            hash: if board.stones().is_multiple_of(2) { 0 } else { u64::MAX },
        };
        for pos in board.size().cells().filter(|&pos| Some(cell_at(pos)) != overlooked) {
            position.toggle(cell_at(pos), 2);
            if let Some(side) = board.get(pos) {
                position.toggle(cell_at(pos), side.index());
                position.hash ^= key(cell_at(pos), side.index());
            }
        }
        for cell in board.free_cells().map(cell_at) {
            for direction in 0..4 {
                let (line, bit, _) = on_line(cell, direction);
                position.refresh(cell, direction, position.lines[direction][line], bit);
            }
        }
        position.changes.clear();
        position
    }

    #[inline]
    fn toggle(&mut self, cell: Cell, kind: usize) {
        for direction in 0..4 {
            let (line, bit, _) = on_line(cell, direction);
            self.lines[direction][line][kind] ^= 1 << bit;
        }
    }

    #[inline(always)]
    fn refresh(&mut self, cell: Cell, direction: usize, line: [u64; 3], bit: usize) {
        let (before, shift) = (self.readings(cell), 16 * direction);
        let x = self.readers[0].at(bit, line[0], line[1] | line[2]);
        let o = self.readers[1].at(bit, line[1], line[0] | line[2]);
        let others = !(0xffff << shift);
        self.set(
            cell,
            [
                before[0] & others | u64::from(x) << shift,
                before[1] & others | u64::from(o) << shift,
            ],
        );
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, readings: Readings) {
        let at = usize::from(cell) % CELLS;
        let before = [self.threats[0][at], self.threats[1][at]];
        self.changes.push((cell, before, std::mem::replace(&mut self.readings[at], readings)));
        self.set_threats(at, 0, readings[0]);
        self.set_threats(at, 1, readings[1]);
    }

    #[inline(always)]
    fn set_threats(&mut self, at: usize, side: usize, readings: u64) {
        let threats = self.threat_tables[side][shapes_of(readings)];
        self.counts[side] += COUNTS[usize::from(threats)];
        self.counts[side] -= COUNTS[usize::from(self.threats[side][at])];
        self.threats[side][at] = threats;
    }

    pub(super) fn place(&mut self, cell: Cell) {
        self.undos.push(Undo { changes: self.changes.len(), counts: self.counts });
        self.placed.push((cell, self.mover as u8));
        self.toggle(cell, self.mover);
        self.set(cell, [0; 2]);
        for direction in 0..4 {
            let (line, own_bit, step) = on_line(cell, direction);
            let line = self.lines[direction][line];
            for bit in ones(self.around(own_bit) & !(line[0] | line[1] | line[2])) {
                let near = cell.wrapping_add(bit.wrapping_sub(own_bit).wrapping_mul(step) as Cell);
                self.refresh(near, direction, line, bit);
            }
        }
        (self.hash, self.free) = (self.hash ^ key(cell, self.mover), self.free - 1);
        self.pass();
    }

    fn around(&self, bit: usize) -> u64 {
        ((2 << (2 * self.reach)) - 1) << (bit - self.reach)
    }

    pub(super) fn take_back(&mut self) {
        let Some((undo, (cell, _))) = self.undos.pop().zip(self.placed.pop()) else { return };
        self.pass();
        self.toggle(cell, self.mover);
        for &(cell, threats, readings) in &self.changes[undo.changes..] {
            let at = usize::from(cell) % CELLS;
            self.readings[at] = readings;
            [self.threats[0][at], self.threats[1][at]] = threats;
        }
        self.changes.truncate(undo.changes);
        (self.hash, self.free, self.counts) =
            (self.hash ^ key(cell, self.mover), self.free + 1, undo.counts);
    }

    /// Gives the move to the other side. A second call undoes it.
    pub(super) fn pass(&mut self) {
        (self.mover, self.hash) = (1 - self.mover, !self.hash);
    }

    /// The stone that was placed so many moves before the last, in this search.
    pub(super) fn recent(&self, ago: usize) -> Option<Cell> {
        self.placed.iter().rev().nth(ago).map(|&(cell, _)| cell)
    }

    /// On how many cells the side to move would make that.
    #[inline]
    pub(super) fn own(&self, threat: Threat) -> u64 {
        self.counts[self.mover] >> (COUNT_BITS * threat as usize) & ((1 << COUNT_BITS) - 1)
    }

    #[inline]
    pub(super) fn theirs(&self, threat: Threat) -> u64 {
        self.counts[1 - self.mover] >> (COUNT_BITS * threat as usize) & ((1 << COUNT_BITS) - 1)
    }

    #[inline]
    pub(super) fn readings(&self, cell: Cell) -> Readings {
        self.readings[usize::from(cell) % CELLS]
    }

    /// Whether the side to move would make that on this cell.
    #[inline]
    pub(super) fn makes(&self, cell: Cell, threat: Threat) -> bool {
        self.threats[self.mover][usize::from(cell) % CELLS] & threat.bit() != 0
    }

    /// Whether the cell is empty, and in line with a stone that could still be part of a win.
    #[inline]
    pub(super) fn is_candidate(&self, cell: Cell) -> bool {
        let at = usize::from(cell) % CELLS;
        (self.threats[0][at] | self.threats[1][at]) & Threat::Two.bit() != 0
    }

    /// Along each line, the shape that the side to move would make, or with `whose` 1 the other.
    #[inline]
    pub(super) fn shapes(&self, cell: Cell, whose: usize) -> [Reading; 4] {
        let readings = self.readings(cell)[self.mover ^ whose];
        let shape = |direction: usize| (readings >> (16 * direction) & 15) as Reading;
        [shape(0), shape(1), shape(2), shape(3)]
    }

    /// A rough measure of what a move builds and blocks, for where the network is not asked.
    #[inline]
    pub(super) fn urgency(&self, cell: Cell) -> i32 {
        let sum = |whose| {
            self.shapes(cell, whose).iter().map(|&shape| URGENCY[usize::from(shape)]).sum::<i32>()
        };
        3 * sum(0) + 2 * sum(1)
    }

    /// Whether the side to move may play on this empty cell.
    #[inline]
    pub(super) fn is_legal(&self, cell: Cell) -> bool {
        let stone = |pos: Pos| {
            let row = &self.lines[0][pos.row() % 64];
            [Side::X, Side::O]
                .into_iter()
                .find(|side| row[side.index()] >> (pos.col() + MARGIN) & 1 != 0)
        };
        !self.makes(cell, Threat::MayBeForbidden)
            || renju::foul(self.size, stone, pos_of(cell)).is_none()
    }

    pub(super) fn has_legal_move(&self) -> bool {
        let mut has_one = self.free as u64 > self.own(Threat::MayBeForbidden);
        if !has_one {
            self.for_each_empty(|cell| has_one |= self.is_legal(cell));
        }
        has_one
    }

    #[inline]
    pub(super) fn for_each_empty(&self, mut visit: impl FnMut(Cell)) {
        for (row, [x, o, edge]) in self.lines[0][..self.size.height()].iter().enumerate() {
            let mut empty = !(x | o | edge) >> MARGIN;
            while empty != 0 {
                visit((row * STRIDE) as Cell + empty.trailing_zeros() as Cell);
                empty &= empty - 1;
            }
        }
    }

    /// The empty cells whose shapes a stone on `cell` changes, each with its direction.
    #[inline]
    pub(super) fn for_each_near(&self, cell: Cell, mut visit: impl FnMut(Cell, usize)) {
        for direction in 0..4 {
            let (line, own_bit, step) = on_line(cell, direction);
            let [x, o, edge] = self.lines[direction][line];
            let mut empty = self.around(own_bit) & !(x | o | edge | 1 << own_bit);
            while empty != 0 {
                visit(
                    cell.wrapping_add(
                        (empty.trailing_zeros() as usize).wrapping_sub(own_bit).wrapping_mul(step)
                            as Cell,
                    ),
                    direction,
                );
                empty &= empty - 1;
            }
        }
    }

    /// The cells on which the side to move would make any of `own`, or the other side any of `theirs`.
    #[inline]
    pub(super) fn for_each_with(&self, own: Threats, theirs: Threats, mut visit: impl FnMut(Cell)) {
        let rows = |side: usize| self.threats[side].as_chunks::<STRIDE>().0;
        let rows = rows(self.mover).iter().zip(rows(1 - self.mover)).take(self.size.height());
        for (row, (mine, others)) in rows.enumerate() {
            let wanted =
                u8x32::new(*mine) & u8x32::splat(own) | u8x32::new(*others) & u8x32::splat(theirs);
            for column in ones(!wanted.simd_eq(u8x32::ZERO).to_bitmask()) {
                visit((row * STRIDE + column) as Cell);
            }
        }
    }

    /// A cell on which the side to move, or with `whose` 1 the other, would make that.
    #[inline]
    pub(super) fn find(&self, whose: usize, threat: Threat) -> Option<Cell> {
        let rows = self.threats[self.mover ^ whose].as_chunks::<STRIDE>().0;
        rows[..self.size.height()].iter().enumerate().find_map(|(row, &threats)| {
            let wanted = u8x32::new(threats) & u8x32::splat(threat.bit());
            let column = ones(!wanted.simd_eq(u8x32::ZERO).to_bitmask()).next()?;
            Some((row * STRIDE + column) as Cell)
        })
    }

    /// Every move that does not lose at once to the other side's open three: its blocks, and fours of one's own.
    pub(super) fn for_each_defence(&self, mut visit: impl FnMut(Cell)) {
        let Some(threat) = self.find(1, Threat::OpenFour) else { return };
        let is_four = |cell: Cell, direction: usize| {
            self.shapes(cell, 1)[direction] >= Shape::Four as Reading
        };
        let mut block = |cell: Cell| {
            if !self.makes(cell, Threat::Four) {
                visit(cell);
            }
        };
        block(threat);
        self.for_each_near(threat, |cell, direction| {
            if is_four(threat, direction) && is_four(cell, direction) {
                block(cell);
            }
        });
        if self.own(Threat::Four) > 0 {
            self.for_each_with(Threat::Four.bit(), 0, visit);
        }
    }

    /// The moves that a selective search considers, when no five is threatened. Some may be forbidden.
    #[inline]
    pub(super) fn for_each_candidate(&self, visit: impl FnMut(Cell)) {
        match self.theirs(Threat::OpenFour) {
            0 => self.for_each_with(Threat::Two.bit(), Threat::Two.bit(), visit),
            _ => self.for_each_defence(visit),
        }
    }
}
