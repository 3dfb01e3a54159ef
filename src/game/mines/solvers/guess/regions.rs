//! The unknown cells, in sets that no number joins, now or later.

use crate::game::mines::solvers::constraints::{Cell, Constraints};

pub(super) struct Regions {
    pub(super) cells: Vec<Vec<usize>>,
    /// For each unknown cell, its place in `cells`.
    pub(super) region_of: Vec<usize>,
}

impl Regions {
    pub(super) fn of(constraints: &Constraints) -> Self {
        let mut can_join: Vec<bool> =
            constraints.cells.iter().map(|&cell| cell == Cell::Unknown).collect();
        constraints.clues.iter().for_each(|clue| can_join[clue.at] = true);
        let mut regions = Self { cells: Vec::new(), region_of: vec![0; can_join.len()] };
        let is_unknown = |at: usize| constraints.cells[at] == Cell::Unknown;
        for first in constraints.all(Cell::Unknown) {
            if !std::mem::take(&mut can_join[first]) {
                continue;
            }
            let (mut waiting, mut cells) = (vec![first], Vec::new());
            while let Some(at) = waiting.pop() {
                regions.region_of[at] = regions.cells.len();
                cells.extend(is_unknown(at).then_some(at));
                let near = constraints.around(at).into_iter();
                let near = near.filter(|&next| is_unknown(at) || is_unknown(next));
                waiting.extend(near.filter(|&next| std::mem::take(&mut can_join[next])));
            }
            regions.cells.push(cells);
        }
        regions
    }
}
