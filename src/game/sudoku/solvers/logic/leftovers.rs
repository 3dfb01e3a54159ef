//! The law of leftovers: some lines and as many regions hold the same digits, so what each has
//! outside the other does too.

use super::deduction::{CandidateSet, Deduction, Finding, Technique};
use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::sums::units_in_words;
use crate::game::sudoku::{Cells, Digits, Unit};
use crate::text::text;

/// On each side. Larger leftovers are hard to see, and seldom lack a digit.
const MAX_CELLS: usize = 4;

pub(super) fn find(grid: &Candidates<'_>) -> Option<Deduction> {
    let constraints = grid.constraints();
    if constraints.box_size().is_some() {
        return None;
    }
    // Lines in the middle leave the leftovers of both their edges, so only those from an edge are tried.
    let cuts = [constraints.rows(), constraints.columns()].into_iter().flat_map(|lines| {
        (1..lines.len())
            .map(|cut| if 2 * cut <= lines.len() { &lines[..cut] } else { &lines[cut..] })
    });
    cuts.into_iter().find_map(|lines| across(grid, lines))
}

fn across(grid: &Candidates<'_>, lines: &[Unit]) -> Option<Deduction> {
    let union = |units: &[Unit]| units.iter().fold(Cells::NONE, |all, unit| all | unit.cells());
    let (area, mut regions) = (union(lines), grid.constraints().regions().to_vec());
    regions.sort_by_key(|region| region.cells().without(area).len());
    let covered = union(&regions[..lines.len()]);
    let (inside, outside) = (area.without(covered), covered.without(area));
    if inside.len() > MAX_CELLS {
        return None;
    }
    [(inside, outside), (outside, inside)].into_iter().find_map(|(cells, twins)| {
        let possible =
            twins.iter().fold(grid.grid().digits_in(twins), |all, cell| all | grid.digits(cell));
        let rules_out = CandidateSet::of(cells, Digits::ALL.without(possible));
        let premises = CandidateSet::of(twins, Digits::ALL);
        let finding =
            Finding { technique: Technique::Leftovers, rules_out, premises, area: area | outside };
        finding.into_deduction(grid, || {
            let (area, inside, outside) = (units_in_words(lines), inside.names(), outside.names());
            (text!(where_regions_cross, area), text!(leftovers_reason, area, inside, outside))
        })
    })
}
