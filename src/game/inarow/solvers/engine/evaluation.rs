//! The value of an empty cell to one side, from the two best shapes that a stone there would make.

use std::sync::LazyLock;

use super::shape::Shape;

/// The shapes in a cell's four directions, four bits each.
pub(super) type PackedShapes = u16;

/// Sums over all empty cells, for one side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Totals(pub(super) [i32; 8]);

/// What [`Totals`] holds. All but the last two count the cells on which a stone would make that.
#[derive(Debug, Clone, Copy)]
pub(super) enum Total {
    Five,
    /// Or two fours: either way it cannot be stopped.
    OpenFour,
    FourAndThree,
    /// Of any kind.
    Four,
    TwoThrees,
    OpenThree,
    ScoreToMove,
    ScoreWaiting,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CellValue {
    pub(super) totals: Totals,
    /// For move ordering: as a move that makes these shapes, and as one that blocks them.
    pub(super) priority: [i16; 2],
    pub(super) best: u8,
    pub(super) second: u8,
}

impl CellValue {
    pub(super) fn is(&self, total: Total) -> bool {
        self.totals.0[total as usize] != 0
    }
}

pub(super) struct CellValues {
    /// For each [`PackedShapes`], ten times its best shape plus its second best.
    pairs: Box<[u8; 1 << 16]>,
    by_pair: [CellValue; 256],
}

pub(super) static CELL_VALUES: LazyLock<CellValues> = LazyLock::new(|| {
    let mut pairs = Box::new([0; 1 << 16]);
    for (packed, pair) in pairs.iter_mut().enumerate() {
        let mut shapes = [0, 4, 8, 12].map(|shift| (packed >> shift & 15) as u8);
        shapes.sort_unstable();
        *pair = 10 * shapes[3] + shapes[2];
    }
    let mut by_pair = [CellValue::default(); 256];
    let shapes = (0..10_u8).flat_map(|best| (0..=best).map(move |second| (best, second)));
    for ((best, second), [to_move, waiting, attack, defence]) in shapes.zip(super::weights::WEIGHTS)
    {
        let (is_four, is_open_three) =
            (best == Shape::Four as u8, second == Shape::OpenThree as u8);
        let counts = [
            best == Shape::Five as u8,
            best == Shape::OpenFour as u8 || (is_four && second == best),
            is_four && is_open_three,
            best >= Shape::Four as u8,
            best == second && is_open_three,
            best == Shape::OpenThree as u8,
        ];
        let mut totals = [0, 0, 0, 0, 0, 0, to_move.into(), waiting.into()];
        totals.iter_mut().zip(counts).for_each(|(total, is_counted)| *total = is_counted.into());
        by_pair[usize::from(10 * best + second)] =
            CellValue { totals: Totals(totals), priority: [attack, defence], best, second };
    }
    CellValues { pairs, by_pair }
});

impl CellValues {
    #[inline]
    pub(super) fn of(&self, packed: PackedShapes) -> &CellValue {
        &self.by_pair[usize::from(self.pairs[usize::from(packed)])]
    }
}
