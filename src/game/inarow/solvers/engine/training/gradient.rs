//! The network in floating point, with the gradient of its loss on one sample.

use super::sample::{PADDED, STRIDE, Sample, sigmoid};
use crate::game::inarow::solvers::engine::weights::{
    CELL_BIAS, FEATURE_ROWS, HIDDEN, KERNEL, MOST_ACTIVE, POLICY, POOLING, Row, THRESHOLD, VALUE,
    WIDTH,
};

/// The policy's share in the loss, beside the value's 1.
pub(super) const POLICY_WEIGHT: f32 = 0.2;
pub(super) const ZEROS: Row<f32> = Row([0.0; WIDTH]);
type Features = [Row<f32>; FEATURE_ROWS];

impl Row<f32> {
    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        let mut row = ZEROS;
        for lane in 0..WIDTH {
            row.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        row
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a + b)
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a * b)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        *self = self.plus(other);
    }

    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f32) {
        *self = self.zip(other, |a, b| a + b * factor);
    }

    #[inline(always)]
    fn clipped(&self) -> Self {
        self.zip(self, |a, _| {
            if a > MOST_ACTIVE {
                MOST_ACTIVE
            } else if a > 0.0 {
                a
            } else {
                0.0
            }
        })
    }

    /// This gradient, where `output` was not clipped.
    #[inline(always)]
    fn through(&self, output: &Self) -> Self {
        self.zip(output, |slope, out| if (out > 0.0) & (out < MOST_ACTIVE) { slope } else { 0.0 })
    }

    #[inline(always)]
    fn total(&self) -> f32 {
        let [a, b, c, d]: [wide::f32x8; 4] = bytemuck::cast(self.0);
        ((a + b) + (c + d)).reduce_add()
    }
}

#[inline(always)]
fn dot(a: &Features, b: &Features) -> f32 {
    a[0].times(&b[0]).plus(&a[1].times(&b[1])).plus(&a[2].times(&b[2])).total()
}

/// What a cell holds, the sum of the four beside it, and that of the four at its corners.
#[inline(always)]
fn rings(rows: &[Row<f32>; PADDED], at: usize) -> [Row<f32>; 3] {
    let (above, below) = (&rows[at - STRIDE - 1..][..3], &rows[at + STRIDE - 1..][..3]);
    let sides = above[1].plus(&below[1]).plus(&rows[at - 1].plus(&rows[at + 1]));
    [rows[at], sides, above[0].plus(&above[2]).plus(&below[0].plus(&below[2]))]
}

fn board() -> impl Iterator<Item = usize> {
    (STRIDE + 1..PADDED - STRIDE - 1).filter(|at| !at.is_multiple_of(STRIDE))
}

/// Sums over samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Loss {
    pub(super) samples: f64,
    pub(super) value: f64,
    pub(super) moves: f64,
    pub(super) policy: f64,
}

/// The activations of one sample.
pub(super) struct Pass {
    /// Each row of features, for every cell.
    features: [[Row<f32>; PADDED]; FEATURE_ROWS],
    /// The gradient at the kernel's output.
    slopes: [Row<f32>; PADDED],
    /// Each move's score, and then the gradient at it.
    pub(super) scores: [f32; PADDED],
    pooled: Features,
    hidden: Row<f32>,
    policy: Features,
}

impl Pass {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            features: [[ZEROS; _]; _],
            slopes: [ZEROS; _],
            scores: [0.0; _],
            pooled: [ZEROS; _],
            hidden: ZEROS,
            policy: [ZEROS; _],
        })
    }

    #[inline(always)]
    fn at(&self, at: usize) -> Features {
        [self.features[0][at], self.features[1][at], self.features[2][at]]
    }

    /// The value as a logit.
    pub(super) fn forward(&mut self, weights: &[Row<f32>], sample: &Sample) -> f32 {
        let (head, mut sums) = (&weights[sample.head..], [ZEROS; FEATURE_ROWS]);
        self.features[0].fill(ZEROS);
        for candidate in &sample.candidates {
            for half in 0..2 {
                let mut sum = weights[CELL_BIAS + half];
                candidate.rows.iter().for_each(|&row| sum.add(&weights[usize::from(row) + half]));
                self.features[half][usize::from(candidate.at)] = sum.clipped();
                sums[half].add(&sum.clipped());
            }
        }
        let kernel = [weights[KERNEL], weights[KERNEL + 1], weights[KERNEL + 2]];
        for at in board() {
            let mut sum = weights[THRESHOLD].zip(&ZEROS, |threshold, _| -threshold);
            let rings = rings(&self.features[0], at);
            (0..3).for_each(|ring| sum.add(&rings[ring].times(&kernel[ring])));
            self.features[2][at] = sum.clipped();
            sums[2].add(&sum.clipped());
        }
        self.pooled = sums.map(|sum| sum.zip(&sum, |sum, _| sum * POOLING));
        let mut hidden = head[VALUE - 1];
        for (row, &input) in head[HIDDEN..].iter().zip(self.pooled.iter().flat_map(|row| &row.0)) {
            hidden.add_scaled(row, input);
        }
        self.hidden = hidden.zip(&ZEROS, f32::max);
        let units = head[POLICY..].as_chunks::<FEATURE_ROWS>().0;
        let mut policy = units[WIDTH];
        for (rows, &unit) in units.iter().zip(&self.hidden.0) {
            (0..FEATURE_ROWS).for_each(|row| policy[row].add_scaled(&rows[row], unit));
        }
        self.policy = policy;
        for candidate in sample.candidates.iter().filter(|candidate| candidate.is_move) {
            self.scores[usize::from(candidate.at)] = dot(&self.at(candidate.at.into()), &policy);
        }
        self.hidden.times(&head[VALUE]).total()
    }

    /// Adds the sample's cross-entropies to `loss`, and leaves the gradient at each move in `scores`.
    /// Returns the gradient at the value.
    pub(super) fn measure(&mut self, logit: f32, sample: &Sample, loss: &mut Loss) -> f32 {
        let (predicted, value) = (sigmoid(logit).clamp(1e-6, 1.0 - 1e-6), sample.value);
        loss.samples += 1.0;
        loss.value -= f64::from(value * predicted.ln() + (1.0 - value) * (1.0 - predicted).ln());
        let moves = sample.candidates.iter().filter(|candidate| candidate.is_move);
        let (moves, mut slopes) = (moves.map(|candidate| usize::from(candidate.at)), [0.0; PADDED]);
        if let Some(best) = sample.best.map(usize::from) {
            let highest = moves.clone().map(|at| self.scores[at]).fold(f32::MIN, f32::max);
            moves.clone().for_each(|at| slopes[at] = (self.scores[at] - highest).max(-30.0).exp());
            let total: f32 = moves.clone().map(|at| slopes[at]).sum();
            loss.moves += 1.0;
            loss.policy -= f64::from((slopes[best] / total).ln());
            moves.for_each(|at| slopes[at] *= POLICY_WEIGHT / total);
            slopes[best] -= POLICY_WEIGHT;
        }
        self.scores = slopes;
        sigmoid(logit) - value
    }

    /// Adds to `gradient`, after [`Self::measure`] has given `at_value`.
    pub(super) fn backward(
        &mut self,
        weights: &[Row<f32>],
        sample: &Sample,
        at_value: f32,
        gradient: &mut [Row<f32>],
    ) {
        let (head, mut at_policy) = (sample.head, [ZEROS; FEATURE_ROWS]);
        for at in sample.candidates.iter().map(|candidate| usize::from(candidate.at)) {
            (0..FEATURE_ROWS).for_each(|row| {
                at_policy[row].add_scaled(&self.features[row][at], self.scores[at])
            });
        }
        gradient[head + VALUE].add_scaled(&self.hidden, at_value);
        let mut at_hidden = ZEROS;
        for unit in 0..=WIDTH {
            let (first, input) =
                (head + POLICY + unit * FEATURE_ROWS, self.hidden.0.get(unit).unwrap_or(&1.0));
            if *input > 0.0 {
                (0..FEATURE_ROWS)
                    .for_each(|row| gradient[first + row].add_scaled(&at_policy[row], *input));
                if unit < WIDTH {
                    let rows = [weights[first], weights[first + 1], weights[first + 2]];
                    at_hidden.0[unit] =
                        dot(&rows, &at_policy) + at_value * weights[head + VALUE].0[unit];
                }
            }
        }
        gradient[head + VALUE - 1].add(&at_hidden);
        let mut at_sums = [ZEROS; FEATURE_ROWS];
        for feature in 0..FEATURE_ROWS * WIDTH {
            let (row, lane) = (feature / WIDTH, feature % WIDTH);
            gradient[head + HIDDEN + feature].add_scaled(&at_hidden, self.pooled[row].0[lane]);
            at_sums[row].0[lane] =
                weights[head + HIDDEN + feature].times(&at_hidden).total() * POOLING;
        }

        let at_feature = |row: usize, at_score: f32| {
            at_sums[row].zip(&self.policy[row], |sum, policy| sum + policy * at_score)
        };
        let mut at_threshold = ZEROS;
        for at in board() {
            self.slopes[at] = at_feature(2, self.scores[at]).through(&self.features[2][at]);
            at_threshold.add(&self.slopes[at]);
        }
        gradient[THRESHOLD].add_scaled(&at_threshold, -1.0);
        let (mut at_kernel, mut at_bias) = ([ZEROS; 3], [ZEROS; 2]);
        for candidate in &sample.candidates {
            let at = usize::from(candidate.at);
            let mut slopes = [at_feature(0, self.scores[at]), at_feature(1, self.scores[at])];
            // The kernel is symmetric, so the gradient comes back through the same rings.
            let rings = rings(&self.slopes, at);
            for ring in 0..3 {
                slopes[0].add(&rings[ring].times(&weights[KERNEL + ring]));
                at_kernel[ring].add(&rings[ring].times(&self.features[0][at]));
            }
            for half in 0..2 {
                let slope = slopes[half].through(&self.features[half][at]);
                at_bias[half].add(&slope);
                candidate
                    .rows
                    .iter()
                    .for_each(|&row| gradient[usize::from(row) + half].add(&slope));
            }
        }
        for (sum, part) in gradient[CELL_BIAS..].iter_mut().zip(at_bias.iter().chain(&at_kernel)) {
            sum.add(part);
        }
    }
}
