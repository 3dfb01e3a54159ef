//! The network's weights, as rows of 32 numbers. `docs/engines.md` has the layers and the training.

use std::sync::LazyLock;

use super::pattern::PATTERNS;
use crate::game::inarow::Rule;

/// The length of a row.
pub(super) const WIDTH: usize = 32;
/// A cell's features are this many rows: two from its patterns, and one from its neighbours.
pub(super) const FEATURE_ROWS: usize = 3;
pub(super) const FEATURES: usize = FEATURE_ROWS * WIDTH;
/// A feature runs from 0 to just under this.
pub(super) const MOST_ACTIVE: f32 = 2.0;
/// The sum of each feature over the board is multiplied by this.
pub(super) const POOLING: f32 = 1.0 / 16.0;

/// The first of two rows for a side's pattern, along a row or column or along a diagonal.
#[inline(always)]
pub(super) const fn pattern_row(side: usize, direction: usize, pattern: usize) -> usize {
    2 * ((2 * side + direction / 2) * PATTERNS + pattern)
}
/// Two rows.
pub(super) const CELL_BIAS: usize = 8 * PATTERNS;
/// Three rows: for the cell itself, the four beside it and the four at its corners.
pub(super) const KERNEL: usize = CELL_BIAS + 2;
/// Never negative, so that empty parts of the board add nothing, whatever its size.
pub(super) const THRESHOLD: usize = KERNEL + 3;

/// Within a head: a row of the hidden layer for each feature, and then its bias.
pub(super) const HIDDEN: usize = 0;
/// The hidden layer's share in the value.
pub(super) const VALUE: usize = HIDDEN + FEATURES + 1;
/// For each hidden unit and then a bias, what it adds to each feature's weight in a move's score.
pub(super) const POLICY: usize = VALUE + 1;
pub(super) const HEAD_ROWS: usize = POLICY + (WIDTH + 1) * FEATURE_ROWS;
pub(super) const FIRST_HEAD: usize = THRESHOLD + 1;

/// The first row of the head for this side to move. Exact five shares those of freestyle.
pub(super) fn head_row(rule: Rule, mover: usize) -> usize {
    FIRST_HEAD + (2 * usize::from(rule == Rule::Renju) + mover) * HEAD_ROWS
}

/// The file holds each weight times this, as two bytes, the low one first.
pub(super) const FILE_SCALE: f32 = 2048.0;

/// Aligned, so that a row is loaded from whole cache lines.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(super) struct Row<T>(pub(super) [T; WIDTH]);

pub(super) fn decode(bytes: &[u8]) -> Vec<Row<f32>> {
    let weight = |pair: [u8; 2]| f32::from(i16::from_le_bytes(pair)) / FILE_SCALE;
    bytes.as_chunks().0.as_chunks().0.iter().map(|row| Row(row.map(weight))).collect()
}

/// A feature of 1 is this in 16 bits, and so is a kernel weight of 1.
pub(super) const ONE: i16 = 64;
/// The sums that features are made from have this many more bits.
pub(super) const FINER_BITS: i32 = 3;
/// The largest feature.
pub(super) const MOST: i16 = MOST_ACTIVE as i16 * ONE - 1;

/// The weights as the search uses them: in 16 bits wherever they are applied to every cell.
pub(super) struct Weights {
    /// The rows before [`FIRST_HEAD`].
    pub(super) cells: Vec<Row<i16>>,
    /// The rows from there on.
    pub(super) heads: Vec<Row<f32>>,
}

pub(super) static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::new(&decode(include_bytes!("weights.bin"))));

impl Weights {
    pub(super) fn new(rows: &[Row<f32>]) -> Self {
        let (cells, heads) = rows.split_at(FIRST_HEAD);
        let quantise = |(index, row): (usize, &Row<f32>)| {
            let scale = match index {
                ..KERNEL => ONE << FINER_BITS,
                THRESHOLD => ONE * ONE,
                _ => ONE,
            };
            Row(row.0.map(|weight| (weight * f32::from(scale)).round() as i16))
        };
        Self { cells: cells.iter().enumerate().map(quantise).collect(), heads: heads.to_vec() }
    }
}
