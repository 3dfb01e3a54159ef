//! X-wing, swordfish and jellyfish: n lines in which a digit is confined to n crossing lines.

use super::deduction::{CandidateSet, Deduction, Finding, Technique};
use super::first_combination;
use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::{Cells, Digits, Unit, UnitKind};
use crate::text::{and_list, text};

pub(super) fn find(grid: &Candidates<'_>, size: usize, technique: Technique) -> Option<Deduction> {
    let (rows, columns) = (grid.constraints().rows(), grid.constraints().columns());
    let all_cells = |units: &[Unit]| units.iter().fold(Cells::NONE, |all, unit| all | unit.cells());
    let list = |units: &[Unit]| {
        let numbers = and_list(units.iter().map(|unit| unit.number()));
        if units[0].kind() == UnitKind::Row {
            text!(rows, numbers)
        } else {
            text!(columns, numbers)
        }
    };
    let search = |digit: u8, lines: &[Unit], crossing: &[Unit]| {
        let places = grid.places(digit);
        let is_narrow = |line: &Unit| (2..=size).contains(&(places & line.cells()).len());
        let narrow: Vec<Unit> = lines.iter().copied().filter(is_narrow).collect();
        first_combination(&narrow, size, &mut |bases| {
            let area = all_cells(bases);
            let covers = || {
                crossing.iter().copied().filter(|line| !(places & area & line.cells()).is_empty())
            };
            let covers: Vec<Unit> = (covers().count() == size).then(|| covers().collect())?;
            let rules_out = CandidateSet::of(all_cells(&covers).without(area), Digits::only(digit));
            let premises = CandidateSet::of(area, Digits::only(digit));
            Finding { technique, rules_out, premises, area }.into_deduction(grid, || {
                let (covers_rows, bases, covers) =
                    (covers[0].kind() == UnitKind::Row, list(bases), list(&covers));
                let reason = match covers_rows {
                    true => text!(fish_uses_rows, bases, digit, covers),
                    false => text!(fish_uses_columns, bases, digit, covers),
                };
                (text!(where_in_lines, digit, bases), reason)
            })
        })
    };
    (1..=9).find_map(|digit| search(digit, rows, columns).or_else(|| search(digit, columns, rows)))
}
