//! One round of deduction on many plain grids at once. `docs/kernels.md` walks through it.
//!
//! Each cell is a vector with one grid to a lane, and a lane holds that cell's candidates as nine
//! bits. A *triad* is the three cells that a box shares with a row or a column.
//!
//! Closures are avoided here: they would not inherit the instructions that the caller enables.

use super::kernel::{ALL_DIGITS, Kernel, LaneStatus};
use super::vector::Vector;

/// The candidates of the three triads in each of three boxes side by side, as `[box][triad]`.
type Band<T> = [[T; 3]; 3];

#[repr(align(64))]
pub(super) struct Grids<const N: usize> {
    cells: [[u16; N]; 81],
    /// The three bands of rows, and then the three of columns.
    bands: [Band<[u16; N]>; 6],
    /// All digits in each lane whose cells have been replaced, so that its old triads are ignored.
    replaced: [u16; N],
}

/// What a round gathers from all boxes.
struct RoundTotals<V> {
    changes: V,
    spare_candidates: V,
    smallest_cell: V,
    digits_in_every_box: V,
}

macro_rules! each_of_three {
    ($index:ident => $value:expr) => {
        [
            {
                let $index = 0;
                $value
            },
            {
                let $index = 1;
                $value
            },
            {
                let $index = 2;
                $value
            },
        ]
    };
}

#[inline(always)]
fn union<V: Vector<N>, const N: usize>([first, second, third]: [V; 3]) -> V {
    first.or(second).or(third)
}

#[inline(always)]
fn sum<V: Vector<N>, const N: usize>([first, second, third]: [V; 3]) -> V {
    first.plus(second).plus(third)
}

#[inline(always)]
fn others<V: Vector<N>, const N: usize>(three: [V; 3], own: usize) -> V {
    three[(own + 1) % 3].or(three[(own + 2) % 3])
}

/// A box's digits by row, and by column.
#[inline(always)]
fn triads<V: Vector<N>, const N: usize>(cells: [[V; 3]; 3]) -> [[V; 3]; 2] {
    [
        each_of_three!(row => union(cells[row])),
        each_of_three!(column => union(each_of_three!(row => cells[row][column]))),
    ]
}

impl<const N: usize> Grids<N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { cells: [[0; N]; 81], bands: [[[[0; N]; 3]; 3]; 6], replaced: [0; N] }
    }

    #[inline(always)]
    fn narrow_box<V: Vector<N>>(
        &mut self,
        down: usize,
        across: usize,
        totals: &mut RoundTotals<V>,
    ) {
        let (corner, none, one) = (27 * down + 3 * across, V::splat(0), V::splat(1));
        let places = [(down, across), (3 + across, down)];
        let in_row = each_of_three!(row => V::load(&self.bands[down][across][row]));
        let in_column = each_of_three!(column => V::load(&self.bands[3 + across][down][column]));
        let cells = each_of_three!(row => each_of_three!(column => {
            V::load(&self.cells[corner + 9 * row + column]).and(in_row[row]).and(in_column[column])
        }));

        // A digit that keeps to one row of the box and to one column is a hidden single.
        let [rows, columns] = triads(cells);
        let only_in_row = each_of_three!(row => rows[row].without(others(rows, row)));
        let only_in_column =
            each_of_three!(column => columns[column].without(others(columns, column)));
        let cells = each_of_three!(row => each_of_three!(column => {
            let hidden = only_in_row[row].and(only_in_column[column]);
            hidden.if_equal(none, cells[row][column], hidden)
        }));

        let singles = each_of_three!(row => each_of_three!(column => {
            let cell = cells[row][column];
            let spare = cell.and(cell.minus(one));
            self.cells[corner + 9 * row + column] = cell.store();
            totals.smallest_cell = totals.smallest_cell.least(cell);
            totals.spare_candidates = totals.spare_candidates.or(spare);
            spare.if_equal(none, cell, none)
        }));

        let (candidates, placed, before) = (triads(cells), triads(singles), [in_row, in_column]);
        for way in 0..2 {
            // A digit that is placed in one triad leaves the two beside it.
            let left =
                each_of_three!(own => candidates[way][own].without(others(placed[way], own)));
            let (band, place) = places[way];
            self.bands[band][place] = each_of_three!(own => left[own].store());
            totals.changes =
                totals.changes.or(union(each_of_three!(own => left[own].xor(before[way][own]))));
            totals.digits_in_every_box = totals.digits_in_every_box.and(union(left));
        }
    }
}

impl<const N: usize> Kernel<N> for Grids<N> {
    #[inline(always)]
    fn cells(&mut self) -> &mut [[u16; N]; 81] {
        &mut self.cells
    }

    #[inline(always)]
    fn forget(&mut self, lane: usize) {
        self.replaced[lane] = ALL_DIGITS;
    }

    #[inline(always)]
    fn round<V: Vector<N>>(&mut self) -> LaneStatus {
        let replaced = V::load(&std::mem::replace(&mut self.replaced, [0; N]));
        for band in &mut self.bands {
            narrow_band(band, replaced);
        }
        let (none, all) = (V::splat(0), V::splat(ALL_DIGITS));
        let mut totals = RoundTotals {
            changes: none,
            spare_candidates: none,
            smallest_cell: all,
            digits_in_every_box: all,
        };
        for down in 0..3 {
            for across in 0..3 {
                self.narrow_box(down, across, &mut totals);
            }
        }
        LaneStatus {
            broken: totals.smallest_cell.zeros() | !totals.digits_in_every_box.xor(all).zeros(),
            settled: totals.changes.zeros(),
            full: totals.spare_candidates.zeros(),
        }
    }

    /// Of the cells with fewest candidates, the one that
    /// shares its row, column and box with the most unsolved cells.
    #[inline(always)]
    fn cells_to_guess<V: Vector<N>>(&self) -> [u16; N] {
        // A key is the candidates less two, then the solved cells about it, then the cell's number.
        const SOLVED_CELL: u16 = 1 << 7;
        let (none, one) = (V::splat(0), V::splat(1));
        let (mut rows, mut columns, mut boxes) = ([[none; 3]; 3], [[none; 3]; 3], [[none; 3]; 3]);
        each_of_three!(down => each_of_three!(across => {
            let marks = each_of_three!(row => each_of_three!(column => {
                let cell = V::load(&self.cells[27 * down + 3 * across + 9 * row + column]);
                cell.and(cell.minus(one)).if_equal(none, V::splat(SOLVED_CELL), none)
            }));
            let in_row = each_of_three!(row => sum(marks[row]));
            boxes[down][across] = sum(in_row);
            rows[down] = each_of_three!(row => rows[down][row].plus(in_row[row]));
            columns[across] = each_of_three!(column => columns[across][column].plus(sum(each_of_three!(row => marks[row][column]))));
        }));
        let mut best = [V::splat(u16::MAX); 3];
        for down in 0..3 {
            for across in 0..3 {
                let corner = 27 * down + 3 * across;
                let base = boxes[down][across].plus(V::splat(corner as u16));
                each_of_three!(row => each_of_three!(column => {
                    // A solved cell wraps around to the highest key.
                    let spare = V::load(&self.cells[corner + 9 * row + column]).count().minus(V::splat(2));
                    let place = base.plus(rows[down][row]).plus(V::splat(9 * row as u16)).plus(columns[across][column].plus(V::splat(column as u16)));
                    best[column] = best[column].least(spare.times_4096().or(place));
                }));
            }
        }
        best[0].least(best[1]).least(best[2]).and(V::splat(SOLVED_CELL - 1)).store()
    }
}

/// A digit takes one triad in each box and each line of a band. This keeps the triads that can be one of three such.
#[inline(always)]
fn narrow_band<V: Vector<N>, const N: usize>(band: &mut Band<[u16; N]>, replaced: V) {
    let triads = each_of_three!(place => each_of_three!(line => V::load(&band[place][line])));
    *band = each_of_three!(place => each_of_three!(line => {
        let (next, last) = (triads[(place + 1) % 3], triads[(place + 2) % 3]);
        let (second, third) = ((line + 1) % 3, (line + 2) % 3);
        let completions = next[second].and(last[third]).or(next[third].and(last[second]));
        triads[place][line].and(completions).or(replaced).store()
    }));
}
