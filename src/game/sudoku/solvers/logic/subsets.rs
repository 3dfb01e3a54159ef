//! Patterns within one or two units: locked candidates, and naked and hidden subsets.

use super::deduction::{CandidateSet, Deduction, Finding, Technique};
use super::first_combination;
use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::{Cells, Digits, Unit};
use crate::text::{ToText, and_list, or_list, text};

pub(super) fn pointing(grid: &Candidates<'_>) -> Option<Deduction> {
    grid.constraints().regions().iter().find_map(|&unit| locked(grid, unit, Technique::Pointing))
}

pub(super) fn claiming(grid: &Candidates<'_>) -> Option<Deduction> {
    let is_line = |unit: &Unit| !grid.constraints().regions().contains(unit);
    grid.units().filter(is_line).find_map(|unit| locked(grid, unit, Technique::Claiming))
}

/// A digit whose places in `unit` all lie in one other unit.
fn locked(grid: &Candidates<'_>, unit: Unit, technique: Technique) -> Option<Deduction> {
    (1..=9).find_map(|digit| {
        let places = grid.places(digit) & unit.cells();
        let first = places.first()?;
        // Seldom does any other place see them all, which is quick to tell.
        if (grid.constraints().common_peers(places) & grid.places(digit)).is_empty() {
            return None;
        }
        let holds_all = |other: &Unit| *other != unit && places.without(other.cells()).is_empty();
        let has_more =
            |other: &Unit| !(grid.places(digit) & other.cells()).without(places).is_empty();
        let other = grid.constraints().units_of(first).filter(holds_all).find(has_more)?;
        let rules_out = CandidateSet::of(other.cells().without(unit.cells()), Digits::only(digit));
        let premises = CandidateSet::in_unit(unit, digit);
        Finding { technique, rules_out, premises, area: unit.cells() }.into_deduction(grid, || {
            let reason = text!(locked_reason, unit, digit, other);
            (text!(where_in_unit, digit, unit), reason)
        })
    })
}

/// `size` cells of a unit that have only `size` digits between them.
pub(super) fn naked(grid: &Candidates<'_>, size: usize, technique: Technique) -> Option<Deduction> {
    let marks: [Digits; 81] = std::array::from_fn(|cell| grid.digits(cell));
    grid.units().rev().find_map(|unit| {
        let narrow: Vec<usize> = (unit.cells() & grid.empty())
            .iter()
            .filter(|&cell| marks[cell].len() <= size)
            .collect();
        first_combination(&narrow, size, &mut |picked| {
            let digits = picked.iter().fold(Digits::NONE, |all, &cell| all | marks[cell]);
            let cells: Cells = (digits.len() == size).then(|| picked.iter().copied().collect())?;
            let rules_out = CandidateSet::of(unit.cells().without(cells), digits);
            let premises = CandidateSet::of(cells, Digits::ALL);
            Finding { technique, rules_out, premises, area: unit.cells() }.into_deduction(
                grid,
                || {
                    let (cells, digits) = (cells.names(), or_list(digits.iter()));
                    (unit.to_text(), text!(naked_reason, cells, digits, unit))
                },
            )
        })
    })
}

/// `size` digits that have only `size` cells of a unit between them.
pub(super) fn hidden(
    grid: &Candidates<'_>,
    size: usize,
    technique: Technique,
) -> Option<Deduction> {
    grid.units().rev().find_map(|unit| {
        let places = |digit: u8| grid.places(digit) & unit.cells();
        let narrow: Vec<u8> =
            (1..=9).filter(|&digit| (1..=size).contains(&places(digit).len())).collect();
        first_combination(&narrow, size, &mut |picked| {
            let cells = picked.iter().fold(Cells::NONE, |all, &digit| all | places(digit));
            let digits: Digits = (cells.len() == size).then(|| picked.iter().copied().collect())?;
            let rules_out = CandidateSet::of(cells, Digits::ALL.without(digits));
            let premises = CandidateSet::of(unit.cells(), digits);
            Finding { technique, rules_out, premises, area: unit.cells() }.into_deduction(
                grid,
                || {
                    let (cells, digits) = (cells.names(), and_list(digits.iter()));
                    (unit.to_text(), text!(hidden_reason, unit, digits, cells))
                },
            )
        })
    })
}
