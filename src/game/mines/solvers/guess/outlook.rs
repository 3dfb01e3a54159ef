//! Figures that sum up a counted position: what is safe, the next guesses, and coin tosses to come.
//!
//! Where a figure concerns several cells, their chances are taken as independent.

use std::ops::Range;

use wide::f32x8;

use crate::game::mines::solvers::border::{Border, INTERIOR};
use crate::game::mines::solvers::constraints::{Cell, Constraints};
use crate::game::mines::solvers::count::Count;

const LANES: usize = 8;
/// How much the chance of a zero adds to a cell's promise.
pub(super) const ZERO_BONUS: f32 = 0.1;

/// A position with its count.
#[derive(Clone, Copy)]
pub(super) struct Counted<'a> {
    pub(super) constraints: &'a Constraints,
    pub(super) border: &'a Border,
    pub(super) count: &'a Count,
}

impl Counted<'_> {
    pub(super) fn safety(self, at: usize) -> f64 {
        1.0 - self.count.chance(self.border, at)
    }

    /// Whether a cell's number is already known: it has no uncertain neighbours, or the same ones as a clue.
    pub(super) fn is_dead(self, at: usize) -> bool {
        let is_uncertain = |&next: &usize| {
            (f64::MIN_POSITIVE..1.0).contains(&self.count.chance(self.border, next))
        };
        let around = self.constraints.unknown_around(at).filter(is_uncertain);
        let neighbours = around.clone().count();
        let Some(group) = self.border.groups.get(self.border.group_of[at] as usize) else {
            return neighbours == 0;
        };
        neighbours == 0
            || group.clues.iter().any(|clue| {
                let cells = self
                    .constraints
                    .unknown_around(self.constraints.clues[clue].at)
                    .filter(is_uncertain)
                    .filter(|&cell| cell != at);
                cells.clone().count() == neighbours && around.clone().eq(cells)
            })
    }

    /// The safety of the three safest of `cells` that can tell something, or 0 where there are fewer.
    pub(super) fn safest_three(self, cells: &[usize]) -> [f32; 3] {
        let mut best = [0.0; 3];
        for &at in cells.iter().filter(|&&at| self.constraints.cells[at] == Cell::Unknown) {
            let safety = self.safety(at) as f32;
            if safety > best[2] && !self.is_dead(at) {
                best = [best[0].max(safety), best[1].max(safety.min(best[0])), safety.min(best[1])];
            }
        }
        best
    }
}

/// Sums over the board.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub(super) safe_cells: f32,
    /// Those with an uncertain neighbour.
    pub(super) telling_cells: f32,
    /// How many of those are expected to be zeros.
    pub(super) zeros: f32,
    /// The variance of their numbers.
    pub(super) spread: f32,
    /// The best guess's safety, with a bonus for its chance of a zero.
    pub(super) promise: f32,
    pub(super) certain_mines: f32,
    pub(super) uncertain_cells: f32,
    pub(super) border_variance: f32,
    /// The coin tosses to expect: pairs beside a number, other pairs, and squares of four.
    pub(super) tosses: [f32; 3],
    /// The mines to expect in cells with no uncertain neighbour.
    pub(super) isolated_mines: f32,
}

/// Eight cells of a row, with one before them and two after.
type Window = [f32; LANES + 3];

#[inline]
fn window(values: &[f32], start: usize) -> &Window {
    values[start..].first_chunk().unwrap_or(&[0.0; _])
}

/// A board as rows of numbers, so that eight cells are summed up at a time.
pub(super) struct Survey {
    stride: usize,
    unknown: Vec<usize>,
    span: Range<usize>,
    /// The chance that a cell never shows a number: it is a mine, or beyond the edge.
    silent: Vec<f32>,
    /// The chance of a mine where that is uncertain, and 0 elsewhere.
    risk: Vec<f32>,
    is_safe: Vec<f32>,
    is_border: Vec<f32>,
}

impl Survey {
    /// It serves for this position, and for any that has one more cell open.
    pub(super) fn new(constraints: &Constraints) -> Self {
        let (stride, unknown): (_, Vec<usize>) =
            (constraints.stride(), constraints.all(Cell::Unknown).collect());
        let none = vec![0.0; constraints.cells.len() + 2 * stride + 2 * LANES];
        let mut silent = vec![1.0; none.len()];
        for at in constraints.on_board().filter(|&at| constraints.cells[at] != Cell::Mine) {
            silent[at] = 0.0;
        }
        let span = unknown.first().map_or(0, |&at| at)..unknown.last().map_or(0, |at| at + 1);
        Self {
            stride,
            unknown,
            span,
            silent,
            risk: none.clone(),
            is_safe: none.clone(),
            is_border: none,
        }
    }

    fn load(&mut self, Counted { constraints, border, count }: Counted<'_>) -> f32 {
        let mut certain_mines = 0.0;
        for &at in &self.unknown {
            let is_unknown = constraints.cells[at] == Cell::Unknown;
            let chance = if is_unknown { count.chance(border, at) } else { 0.0 };
            certain_mines += f32::from(chance == 1.0);
            self.silent[at] = chance as f32;
            self.risk[at] = if chance == 1.0 { 0.0 } else { chance as f32 };
            self.is_safe[at] = f32::from(is_unknown && chance == 0.0);
            self.is_border[at] = f32::from(border.group_of[at] != INTERIOR);
        }
        certain_mines
    }

    pub(super) fn outlook(&mut self, position: Counted<'_>) -> Outlook {
        let certain_mines = self.load(position);
        let (zero, one) = (f32x8::ZERO, f32x8::ONE);
        let is_positive = |value: f32x8| value.simd_gt(zero) & one;
        let (mut sums, mut promise) = ([zero; 10], zero);
        for first in self.span.clone().step_by(LANES) {
            // Rows and columns count from the cell above and to the left.
            let row =
                |values, row: usize| window(values, first + row * self.stride - self.stride - 1);
            let eight = |row: &Window, column: usize| {
                row[column..].first_chunk().map_or(zero, |&eight| f32x8::new(eight))
            };
            let risks = [row(&self.risk, 0), row(&self.risk, 1), row(&self.risk, 2)];
            let (risk, is_safe) =
                (|row: usize, column| eight(risks[row], column), eight(row(&self.is_safe, 1), 1));
            if (risk(1, 1) + is_safe).simd_gt(zero).none() {
                continue;
            }
            let (mut clear, mut spread) = (one, zero);
            for (row, column) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)] {
                let risk = risk(row, column);
                (clear, spread) = (clear * (one - risk), spread + risk * (one - risk));
            }
            let [own, right, below, across] = [risk(1, 1), risk(1, 2), risk(2, 1), risk(2, 2)];
            let is_border = eight(row(&self.is_border, 1), 1);
            let (tells, is_uncertain) = (is_positive(spread), is_positive(own));
            promise = promise.max(is_uncertain * tells * (one - own) * (one + ZERO_BONUS * clear));

            let rows = [
                row(&self.silent, 0),
                row(&self.silent, 1),
                row(&self.silent, 2),
                row(&self.silent, 3),
            ];
            let silent = |row: usize, column| eight(rows[row], column);
            let corners = silent(0, 0) * silent(0, 3) * silent(3, 0);
            let beside = silent(0, 0)
                * silent(1, 0)
                * silent(2, 0)
                * silent(0, 3)
                * silent(1, 3)
                * silent(2, 3);
            let over = silent(0, 0)
                * silent(0, 1)
                * silent(0, 2)
                * silent(3, 0)
                * silent(3, 1)
                * silent(3, 2);
            let pairs = beside * is_positive(right) + over * is_positive(below);
            let crossed = |mines: f32x8, safe: f32x8| mines.min(one - safe);
            let diagonals = crossed(own.min(across), right.max(below))
                + crossed(right.min(below), own.max(across));
            let is_square = is_positive(own.min(across).min(right.min(below)));
            let near_number = is_border.max(eight(row(&self.is_border, 2), 2));
            let terms = [
                is_safe,
                is_safe * tells,
                is_safe * tells * clear,
                is_safe * spread,
                is_uncertain,
                is_border * own * (one - own),
                is_border * pairs * 2.0 * own.min(one - own),
                (one - is_border) * pairs * 2.0 * own * (one - own),
                is_square * corners * silent(3, 3) * diagonals * diagonals.max(near_number * 0.5),
                own * (one - tells),
            ];
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        }
        // Added one by one, so that the result is the same with any instructions.
        let sums = sums.map(|sum| sum.to_array().into_iter().sum());
        Outlook {
            safe_cells: sums[0],
            telling_cells: sums[1],
            zeros: sums[2],
            spread: sums[3],
            promise: promise.to_array().into_iter().fold(0.0, f32::max),
            certain_mines,
            uncertain_cells: sums[4],
            border_variance: sums[5],
            tosses: [sums[6], sums[7], sums[8]],
            isolated_mines: sums[9],
        }
    }
}
