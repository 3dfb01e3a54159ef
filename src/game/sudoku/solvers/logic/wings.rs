//! XY- and XYZ-wings: whichever digit a pivot takes, one of a few cells holds the same digit.

use super::deduction::{CandidateSet, Deduction, Finding, Technique, name};
use super::first_combination;
use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::{Cells, Digits};
use crate::text::text;

pub(super) fn find(grid: &Candidates<'_>, technique: Technique) -> Option<Deduction> {
    let pivot_size = if technique == Technique::XyWing { 2 } else { 3 };
    let [_, _, pairs] = grid.by_count();
    let marks: [Digits; 81] = std::array::from_fn(|cell| grid.digits(cell));
    (0..81).filter(|&pivot| marks[pivot].len() == pivot_size).find_map(|pivot| {
        let wings: Vec<usize> = (pairs & grid.peers(pivot)).iter().collect();
        first_combination(&wings, 2, &mut |picked| {
            let (left, right) = (picked[0], picked[1]);
            let (common, all) = (marks[left] & marks[right], marks[left] | marks[right]);
            let expected_pivot = if pivot_size == 2 { all.without(common) } else { all };
            if common.len() != 1 || marks[pivot] != expected_pivot {
                return None;
            }
            let area: Cells = [pivot, left, right].into_iter().collect();
            let holders = area.iter().filter(|&cell| !(marks[cell] & common).is_empty());
            let seeing_all = grid.constraints().common_peers(holders.collect());
            let (rules_out, premises) =
                (CandidateSet::of(seeing_all, common), CandidateSet::of(area, Digits::ALL));
            Finding { technique, rules_out, premises, area }.into_deduction(grid, || {
                let [x, y] = [left, right].map(|wing| marks[wing].without(common));
                let [pivot, left, right] = [pivot, left, right].map(name);
                let reason = match pivot_size {
                    2 => text!(xy_wing_reason, pivot, x, left, y, right, common),
                    _ => text!(xyz_wing_reason, pivot, x, left, y, right, common),
                };
                (text!(where_wing, pivot), reason)
            })
        })
    })
}
