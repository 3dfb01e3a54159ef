//! A digit with one place left, and a cell with one digit left.

use super::deduction::{CandidateSet, Deduction, Technique, name};
use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::{Cells, Digits};
use crate::text::text;

pub(super) fn hidden(grid: &Candidates<'_>) -> Option<Deduction> {
    let singles = grid.units().rev().flat_map(|unit| (1..=9).map(move |digit| (unit, digit)));
    let singles = singles.filter(|&(unit, digit)| (unit.cells() & grid.places(digit)).len() == 1);
    // People spot the last gap in a unit first, and after that they scan boxes.
    let (unit, digit) =
        singles.min_by_key(|(unit, _)| (unit.cells() & grid.empty()).has_several())?;
    let cell = (unit.cells() & grid.places(digit)).first()?;
    let others = (unit.cells() & grid.empty()).without(Cells::only(cell));
    let blockers =
        grid.placed(digit).iter().filter(|&placed| !(grid.peers(placed) & others).is_empty());
    let reason = match others {
        Cells::NONE => {
            text!(last_empty_cell, cell = name(cell), unit, digit)
        }
        _ => text!(only_place, unit, digit, cell = name(cell)),
    };
    Some(Deduction {
        order: Vec::new(),
        technique: Technique::HiddenSingle,
        places: Some((cell, digit)),
        removes: CandidateSet::default(),
        premises: CandidateSet::in_unit(unit, digit),
        pattern: blockers.collect(),
        area: unit.cells(),
        location: text!(where_in_unit, digit, unit),
        reason,
    })
}

pub(super) fn naked(grid: &Candidates<'_>) -> Option<Deduction> {
    let cell = grid.by_count()[1].first()?;
    let digit = grid.digits(cell).iter().next()?;
    let witness = |other: u8| (grid.placed(other) & grid.peers(cell)).first();
    let cause = match grid.constraints().allowed(grid.grid(), cell).len() {
        1 if grid.constraints().is_plain() => text!(peers_hold_rest),
        1 => text!(seen_cells_hold_rest),
        _ => text!(rest_ruled_out),
    };
    Some(Deduction {
        order: Vec::new(),
        technique: Technique::NakedSingle,
        places: Some((cell, digit)),
        removes: CandidateSet::default(),
        premises: CandidateSet::in_cell(cell),
        pattern: Digits::ALL.iter().filter_map(witness).collect(),
        area: grid.peers(cell) | Cells::only(cell),
        location: text!(what_fits, cell = name(cell)),
        reason: text!(only_digit, digit, cell = name(cell), cause),
    })
}
