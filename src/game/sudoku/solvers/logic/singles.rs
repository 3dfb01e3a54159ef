//! A digit with one place left, and a cell with one digit left.

use super::deduction::{CandidateSet, Deduction, Technique, name};
use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::{Cells, Digits, Unit};

pub(super) fn hidden(grid: &Candidates) -> Option<Deduction> {
    let singles = Unit::all().rev().flat_map(|unit| (1..=9).map(move |digit| (unit, digit)));
    let singles = singles.filter(|&(unit, digit)| (unit.cells() & grid.places(digit)).len() == 1);
    // People spot the last gap in a unit first, and after that they scan boxes.
    let (unit, digit) =
        singles.min_by_key(|(unit, _)| (unit.cells() & grid.empty()).has_several())?;
    let cell = (unit.cells() & grid.places(digit)).first()?;
    let others = (unit.cells() & grid.empty()).without(Cells::only(cell));
    let blockers =
        grid.placed(digit).iter().filter(|&placed| !(Cells::peers(placed) & others).is_empty());
    let reason = match others {
        Cells::NONE => {
            format!("{} is the last empty cell in {unit}, which lacks only {digit}.", name(cell))
        }
        _ => format!(
            "{unit} needs its {digit}, and every empty cell there but {} is ruled out.",
            name(cell)
        ),
    };
    Some(Deduction {
        technique: Technique::HiddenSingle,
        places: Some((cell, digit)),
        removes: CandidateSet::default(),
        premises: CandidateSet::in_unit(unit, digit),
        pattern: blockers.collect(),
        area: unit.cells(),
        location: format!("where {digit} can go in {unit}"),
        reason,
    })
}

pub(super) fn naked(grid: &Candidates) -> Option<Deduction> {
    let cell = grid.by_count()[1].first()?;
    let digit = grid.digits(cell).iter().next()?;
    let witness = |other: u8| (grid.placed(other) & Cells::peers(cell)).first();
    let cause = match grid.grid().allowed(cell).len() {
        1 => "its row, column and box hold every other digit",
        _ => "every other digit is ruled out there",
    };
    Some(Deduction {
        technique: Technique::NakedSingle,
        places: Some((cell, digit)),
        removes: CandidateSet::default(),
        premises: CandidateSet::in_cell(cell),
        pattern: Digits::ALL.iter().filter_map(witness).collect(),
        area: Cells::peers(cell) | Cells::only(cell),
        location: format!("what can still go in {}", name(cell)),
        reason: format!("only {digit} fits {}, since {cause}.", name(cell)),
    })
}
