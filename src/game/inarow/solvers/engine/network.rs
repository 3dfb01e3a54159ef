//! The network that scores a position and its moves. It follows the position lazily, a cell at a time.

use super::position::{Cell, Position, Readings, pattern_in, pos_of};
use super::vector::Vector;
use super::weights::{
    CELL_BIAS, FEATURE_ROWS, FINER_BITS, FIRST_HEAD, HEAD_ROWS, HIDDEN, KERNEL, ONE, POLICY,
    POOLING, Row, THRESHOLD, VALUE, WIDTH, Weights, head_row, pattern_row,
};

/// A score of this much multiplies the odds of winning by e. A move's score is on the same scale.
pub(super) const SCORE_UNIT: f32 = 200.0;
/// The policy's weights are multiplied by this, for 16 bits.
const POLICY_SCALE: f32 = 1024.0;
/// Taken as a threshold, it rounds a feature to the nearest.
const ROUNDING: Row<i16> = Row([-(1 << (FINER_BITS - 1)); WIDTH]);
const ZEROS: Row<i16> = Row([0; WIDTH]);

pub(super) struct Network<'a> {
    weights: &'a Weights,
    /// The arrays below have a border, so that every cell has eight neighbours.
    stride: usize,
    /// What each cell's features were made from.
    readings: Vec<Readings>,
    features: Vec<[Row<i16>; 2]>,
    /// The kernel applied to the first row of the features.
    around: Vec<Row<i16>>,
    /// The features summed over the board. They wrap, and are read as unsigned.
    sums: [Row<i16>; 2],
    /// The position's stones when the features were last brought up to date. `None` before that.
    placed: Option<Vec<(Cell, u8)>>,
    stale: Vec<Cell>,
    /// The hidden layer, and the hash of the position that it is for.
    hidden: Row<f32>,
    hash: Option<u64>,
}

impl<'a> Network<'a> {
    pub(super) fn new(weights: &'a Weights, position: &Position) -> Self {
        let stride = position.size.width() + 1;
        let cells = stride * (position.size.height() + 2) + 1;
        Self {
            weights,
            stride,
            readings: vec![[0; 2]; cells],
            features: vec![[ZEROS; 2]; cells],
            around: vec![ZEROS; cells],
            sums: [ZEROS; 2],
            placed: None,
            stale: Vec::new(),
            hidden: Row([0.0; WIDTH]),
            hash: None,
        }
    }

    /// Returns the position's score for the side to move, and gives each of `moves` its own.
    ///
    /// A move is `score << 16 | cell`.
    #[inline(always)]
    pub(super) fn run<V: Vector>(&mut self, position: &Position, moves: &mut [i32]) -> i32 {
        let first = head_row(position.rule, position.mover) - FIRST_HEAD;
        let head = &self.weights.heads[first..first + HEAD_ROWS];
        if self.hash.replace(position.hash) != Some(position.hash) {
            self.follow::<V>(position);
            self.hidden = self.hidden_layer::<V>(head);
        }
        if !moves.is_empty() {
            self.score_moves::<V>(head, moves);
        }
        let mut parts = [0.0; 4];
        for lane in 0..WIDTH {
            parts[lane % 4] += self.hidden.0[lane] * head[VALUE].0[lane];
        }
        ((parts[0] + parts[1] + parts[2] + parts[3]) * SCORE_UNIT) as i32
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        let pos = pos_of(cell);
        (pos.row() + 1) * self.stride + pos.col() + 1
    }

    #[inline(always)]
    fn follow<V: Vector>(&mut self, position: &Position) {
        let mut stale = std::mem::take(&mut self.stale);
        match &mut self.placed {
            None => position.for_each_empty(|cell| stale.push(cell)),
            Some(placed) => {
                let same = placed.iter().zip(&position.placed).take_while(|(a, b)| a == b).count();
                for &(stone, _) in placed[same..].iter().chain(&position.placed[same..]) {
                    stale.push(stone);
                    position.for_each_near(stone, |cell, _| stale.push(cell));
                }
            }
        }
        self.placed.get_or_insert_default().clone_from(&position.placed);
        for &cell in &stale {
            let readings =
                if position.is_candidate(cell) { position.readings(cell) } else { [0; 2] };
            let at = self.index(cell);
            if std::mem::replace(&mut self.readings[at], readings) != readings {
                self.refresh::<V>(at, readings);
            }
        }
        stale.clear();
        self.stale = stale;
    }

    #[inline(always)]
    fn refresh<V: Vector>(&mut self, at: usize, readings: Readings) {
        let rows = &self.weights.cells[..FIRST_HEAD];
        let (mut first, mut second) = (ZEROS, ZEROS);
        if readings != [0; 2] {
            (first, second) = (rows[CELL_BIAS], rows[CELL_BIAS + 1]);
            for &(side, direction) in
                &[(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (1, 3)]
            {
                let row = pattern_row(side, direction, pattern_in(readings[side], direction));
                (first, second) = (V::add(&first, &rows[row]), V::add(&second, &rows[row + 1]));
            }
            (first, second) =
                (V::clip(&first, &ROUNDING, FINER_BITS), V::clip(&second, &ROUNDING, FINER_BITS));
        }
        let features = &mut self.features[at];
        let change = V::sub(&first, &features[0]);
        self.sums[0] = V::add(&self.sums[0], &change);
        self.sums[1] = V::add(&self.sums[1], &V::sub(&second, &features[1]));
        *features = [first, second];

        let centre = V::mul(&change, &rows[KERNEL]);
        let (side, corner) =
            (V::mul(&change, &rows[KERNEL + 1]), V::mul(&change, &rows[KERNEL + 2]));
        self.spread::<V>(at - self.stride, &side, &corner);
        self.spread::<V>(at, &centre, &side);
        self.spread::<V>(at + self.stride, &side, &corner);
    }

    #[inline(always)]
    fn spread<V: Vector>(&mut self, at: usize, middle: &Row<i16>, beside: &Row<i16>) {
        let around = &mut self.around[at - 1..at + 2];
        around[0] = V::add(&around[0], beside);
        around[1] = V::add(&around[1], middle);
        around[2] = V::add(&around[2], beside);
    }

    /// The last row of a cell's features.
    #[inline(always)]
    fn activate<V: Vector>(around: &Row<i16>, threshold: &Row<i16>) -> Row<i16> {
        V::clip(around, threshold, ONE.ilog2() as i32)
    }

    #[inline(always)]
    fn hidden_layer<V: Vector>(&self, head: &[Row<f32>]) -> Row<f32> {
        let (threshold, mut sum) = (self.weights.cells[THRESHOLD], ZEROS);
        let board = &self.around[self.stride..self.around.len() - self.stride - 1];
        for row in board.chunks_exact(self.stride) {
            for around in &row[1..] {
                sum = V::add(&sum, &Self::activate::<V>(around, &threshold));
            }
        }
        let (sums, mut pooled) = ([self.sums[0], self.sums[1], sum], [[0.0; WIDTH]; FEATURE_ROWS]);
        for (pooled, sums) in pooled.iter_mut().zip(&sums) {
            for (pooled, &sum) in pooled.iter_mut().zip(&sums.0) {
                *pooled = f32::from(sum as u16) * (POOLING / f32::from(ONE));
            }
        }
        // A sum for each row of features, since one long chain of additions would wait on itself.
        let (mut a, mut b, mut c) = (head[VALUE - 1], Row([0.0; WIDTH]), Row([0.0; WIDTH]));
        for lane in 0..WIDTH {
            a = V::add_scaled(&a, &head[HIDDEN + lane], pooled[0][lane]);
            b = V::add_scaled(&b, &head[HIDDEN + WIDTH + lane], pooled[1][lane]);
            c = V::add_scaled(&c, &head[HIDDEN + 2 * WIDTH + lane], pooled[2][lane]);
        }
        let mut hidden = V::add_scaled(&V::add_scaled(&a, &b, 1.0), &c, 1.0);
        for unit in &mut hidden.0 {
            *unit = unit.max(0.0);
        }
        hidden
    }

    #[inline(always)]
    fn score_moves<V: Vector>(&self, head: &[Row<f32>], moves: &mut [i32]) {
        let units = head[POLICY..].as_chunks::<FEATURE_ROWS>().0;
        let [mut a, mut b, mut c] = units[WIDTH];
        for (rows, &unit) in units.iter().zip(&self.hidden.0) {
            a = V::add_scaled(&a, &rows[0], unit);
            b = V::add_scaled(&b, &rows[1], unit);
            c = V::add_scaled(&c, &rows[2], unit);
        }
        let (exact, mut policy) = ([a, b, c], [ZEROS; FEATURE_ROWS]);
        for row in 0..FEATURE_ROWS {
            for lane in 0..WIDTH {
                // Adding 1.5 × 2²³ leaves the nearest integer in the low bits; `as` has no vector form.
                let weight = (exact[row].0[lane] * POLICY_SCALE).clamp(-32_000.0, 32_000.0);
                policy[row].0[lane] = (weight + 12_582_912.0).to_bits() as i16;
            }
        }
        let threshold = self.weights.cells[THRESHOLD];
        for chosen in moves {
            let at = self.index(*chosen as Cell);
            let (features, around) =
                (&self.features[at], Self::activate::<V>(&self.around[at], &threshold));
            let sum = V::dot([&features[0], &features[1], &around], &policy);
            let score = sum / (POLICY_SCALE * f32::from(ONE) / SCORE_UNIT) as i32;
            *chosen = score.clamp(-10_000, 10_000) << 16 | *chosen & 0xffff;
        }
    }
}
