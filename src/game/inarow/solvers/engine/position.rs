//! A board with the shapes of every empty cell, updated incrementally.

use super::evaluation::{CELL_VALUES, CellValue, CellValues, PackedShapes, Total, Totals};
use super::shape::{Shape, Shapes};
use crate::game::inarow::{AXES, Board};
use crate::game::splitmix64;
use crate::grid::{Pos, Size};

/// Row times 32, plus column.
pub(super) type Cell = u16;
const STRIDE: usize = 32;
const CELLS: usize = 1024;
/// Where a line's first cell lies in its word, which leaves room for the longest reach below it.
const MARGIN: usize = 20;

/// What is needed to take a stone back.
#[derive(Clone, Copy)]
struct Undo {
    cell: Cell,
    changes: usize,
    totals: [Totals; 2],
}

pub(super) struct Position {
    pub(super) size: Size,
    shapes: Shapes,
    cell_values: &'static CellValues,
    /// For each direction and line: each side's stones, and the cells beyond the board.
    lines: [[[u64; 3]; 64]; 4],
    /// The shapes of each side. A cell with a stone has none.
    packed_shapes: Box<[[PackedShapes; 2]; CELLS]>,
    totals: [Totals; 2],
    changes: Vec<(Cell, [PackedShapes; 2])>,
    history: Vec<Undo>,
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

impl Position {
    pub(super) fn new(board: &Board) -> Self {
        let mut position = Self {
            size: board.size(),
            shapes: Shapes::new(board.k(), board.rule()),
            cell_values: &CELL_VALUES,
            lines: [[[0, 0, u64::MAX]; 64]; 4],
            packed_shapes: Box::new([[0; 2]; CELLS]),
            totals: Default::default(),
            changes: Vec::new(),
            history: Vec::new(),
            mover: board.turn().map_or(0, |side| side.index()),
            free: board.free_cells().count(),
            hash: 0,
        };
        for pos in board.size().cells() {
            position.toggle(cell_at(pos), 2);
            board.get(pos).into_iter().for_each(|side| position.toggle(cell_at(pos), side.index()));
        }
        for cell in board.free_cells().map(cell_at) {
            for direction in 0..4 {
                let (line, bit, _) = on_line(cell, direction);
                position.refresh(cell, direction, position.lines[direction][line], bit);
            }
        }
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
        let [x, o, edge] = line.map(|bits| bits >> (bit - self.shapes.reach));
        let (shapes, before) = (
            [self.shapes.of(x, o | edge), self.shapes.of(o, x | edge)],
            self.packed_shapes[usize::from(cell) % CELLS],
        );
        let shift = 4 * direction;
        self.set(
            cell,
            [0, 1].map(|side| {
                before[side] & !(15 << shift) | (shapes[side] as PackedShapes) << shift
            }),
        );
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, packed_shapes: [PackedShapes; 2]) {
        let before =
            std::mem::replace(&mut self.packed_shapes[usize::from(cell) % CELLS], packed_shapes);
        self.changes.push((cell, before));
        for side in 0..2 {
            let (old, new) = (
                self.cell_values.of(before[side]).totals.0,
                self.cell_values.of(packed_shapes[side]).totals.0,
            );
            let totals = &mut self.totals[side].0;
            *totals = std::array::from_fn(|index| totals[index] + new[index] - old[index]);
        }
    }

    pub(super) fn place(&mut self, cell: Cell) {
        self.history.push(Undo { cell, changes: self.changes.len(), totals: self.totals });
        self.toggle(cell, self.mover);
        self.set(cell, [0; 2]);
        for direction in 0..4 {
            let (line, own_bit, step) = on_line(cell, direction);
            let line = self.lines[direction][line];
            let mut empty = self.around(own_bit) & !(line[0] | line[1] | line[2]);
            while empty != 0 {
                let bit = empty.trailing_zeros() as usize;
                empty &= empty - 1;
                self.refresh(
                    cell.wrapping_add(bit.wrapping_sub(own_bit).wrapping_mul(step) as Cell),
                    direction,
                    line,
                    bit,
                );
            }
        }
        (self.hash, self.free) = (self.hash ^ key(cell, self.mover), self.free - 1);
        self.pass();
    }

    fn around(&self, bit: usize) -> u64 {
        ((2 << (2 * self.shapes.reach)) - 1) << (bit - self.shapes.reach)
    }

    pub(super) fn take_back(&mut self) {
        let Some(Undo { cell, changes, totals }) = self.history.pop() else { return };
        self.pass();
        self.toggle(cell, self.mover);
        for (cell, packed_shapes) in self.changes.drain(changes..) {
            self.packed_shapes[usize::from(cell) % CELLS] = packed_shapes;
        }
        (self.hash, self.free, self.totals) =
            (self.hash ^ key(cell, self.mover), self.free + 1, totals);
    }

    /// Gives the move to the other side. A second call undoes it.
    pub(super) fn pass(&mut self) {
        (self.mover, self.hash) = (1 - self.mover, !self.hash);
    }

    /// The stone that was placed so many moves before the last, in this search.
    pub(super) fn recent(&self, ago: usize) -> Option<Cell> {
        self.history.iter().rev().nth(ago).map(|undo| undo.cell)
    }

    /// For the side to move.
    #[inline]
    pub(super) fn own(&self, total: Total) -> i32 {
        self.totals[self.mover].0[total as usize]
    }

    #[inline]
    pub(super) fn theirs(&self, total: Total) -> i32 {
        self.totals[1 - self.mover].0[total as usize]
    }

    /// A cell's value to the side to move, and to the other.
    #[inline]
    pub(super) fn value(&self, cell: Cell) -> [&'static CellValue; 2] {
        let packed_shapes = self.packed_shapes[usize::from(cell) % CELLS];
        [
            self.cell_values.of(packed_shapes[self.mover]),
            self.cell_values.of(packed_shapes[1 - self.mover]),
        ]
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

    /// A cell on which the side to move, or with `whose` 1 the other, would make that.
    pub(super) fn find(&self, whose: usize, total: Total) -> Option<Cell> {
        let mut found = None;
        let mut check =
            |cell: Cell| found = Some(cell).filter(|_| self.value(cell)[whose].is(total)).or(found);
        // It is nearly always beside that side's last stone.
        self.recent(1 - whose)
            .into_iter()
            .for_each(|last| self.for_each_near(last, |cell, _| check(cell)));
        if found.is_none() {
            self.for_each_empty(|cell| {
                found = Some(cell).filter(|_| self.value(cell)[whose].is(total)).or(found)
            });
        }
        found
    }

    /// Every move that does not lose at once to the other side's open three: its blocks, and fours of one's own.
    pub(super) fn for_each_defence(&self, mut visit: impl FnMut(Cell)) {
        let Some(threat) = self.find(1, Total::OpenFour) else { return };
        let is_four = |cell: Cell, direction: usize| {
            self.packed_shapes[usize::from(cell) % CELLS][1 - self.mover] >> (4 * direction) & 15
                >= Shape::Four as PackedShapes
        };
        let mut block = |cell: Cell| {
            if !self.value(cell)[0].is(Total::Four) {
                visit(cell);
            }
        };
        block(threat);
        self.for_each_near(threat, |cell, direction| {
            if is_four(threat, direction) && is_four(cell, direction) {
                block(cell);
            }
        });
        if self.own(Total::Four) > 0 {
            self.for_each_empty(|cell| {
                if self.value(cell)[0].is(Total::Four) {
                    visit(cell);
                }
            });
        }
    }
}
