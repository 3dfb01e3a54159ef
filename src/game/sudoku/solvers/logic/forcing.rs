//! Forcing chains: a candidate from which singles alone lead to a contradiction.

use super::deduction::{CandidateSet, Deduction, Finding, Technique, name};
use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::{Cells, Digits};
use crate::text::{Text, and_list, text};

/// A sentence names at most this many of the forced digits.
const LISTED_STEPS: usize = 8;

/// A digit that the assumption forces, with the candidates that were counted to force it.
#[derive(Clone, Copy)]
struct Forced {
    cell: usize,
    digit: u8,
    premises: CandidateSet,
    removes: CandidateSet,
}

struct Refutation {
    steps: Vec<Forced>,
    premises: CandidateSet,
    contradiction: Text,
}

pub(super) fn find(grid: &Candidates<'_>) -> Option<Deduction> {
    let candidates = grid
        .empty()
        .iter()
        .flat_map(|cell| grid.digits(cell).iter().map(move |digit| (cell, digit)));
    let refutable = candidates.filter(|&(cell, digit)| {
        let mut trial = *grid;
        !(trial.place(cell, digit) && trial.place_singles())
    });
    let refutations = refutable.filter_map(|(cell, digit)| refute(grid, cell, digit));
    let Refutation { steps, premises, contradiction } =
        refutations.min_by_key(|found| found.steps.len())?;
    let (assumed, forced) = steps.split_first()?;
    let rules_out = CandidateSet::of(Cells::only(assumed.cell), Digits::only(assumed.digit));
    let area = steps.iter().map(|step| step.cell).collect();
    Finding { technique: Technique::ForcingChain, rules_out, premises, area }.into_deduction(
        grid,
        || {
            let mut listed: Vec<Text> = forced
                .iter()
                .take(LISTED_STEPS)
                .map(|step| {
                    crate::text::Separator::Nothing
                        .join([name(step.cell), format!("={}", step.digit).into()])
                })
                .collect();
            listed.extend(
                (forced.len() > LISTED_STEPS)
                    .then(|| text!(more_steps, n = forced.len() - LISTED_STEPS)),
            );
            let assumption = text!(cell_is, cell = name(assumed.cell), digit = assumed.digit);
            let reason = match listed.is_empty() {
                true => text!(forcing_at_once, assumption, contradiction),
                false => {
                    text!(forcing_reason, assumption, singles = and_list(listed), contradiction)
                }
            };
            (text!(what_follows_if, assumption), reason)
        },
    )
}

/// Every single that the grid has now.
fn singles(grid: &Candidates<'_>) -> Vec<(usize, u8, CandidateSet)> {
    let [_, naked, _] = grid.by_count();
    let mut found = Vec::new();
    for digit in 1..=9 {
        let places = grid.places(digit);
        found
            .extend((places & naked).iter().map(|cell| (cell, digit, CandidateSet::in_cell(cell))));
        let hidden = grid.units().filter(|unit| !(unit.cells() & places).has_several());
        found.extend(hidden.filter_map(|unit| {
            Some(((unit.cells() & places).first()?, digit, CandidateSet::in_unit(unit, digit)))
        }));
    }
    found
}

fn contradiction(grid: &Candidates<'_>) -> Option<(CandidateSet, Text)> {
    if let Some(cell) = grid.by_count()[0].first() {
        return Some((CandidateSet::in_cell(cell), text!(no_digit_fits, cell = name(cell))));
    }
    let (unit, digit) = grid.unit_without_place()?;
    Some((CandidateSet::in_unit(unit, digit), text!(no_place_for, unit, digit)))
}

/// Follows singles from an assumption to a contradiction, and keeps only the steps that it needs.
fn refute(grid: &Candidates<'_>, cell: usize, digit: u8) -> Option<Refutation> {
    let (mut trial, mut steps) = (*grid, Vec::new());
    let mut wave = vec![(cell, digit, CandidateSet::default())];
    let (mut needed, contradiction) = loop {
        for (cell, digit, premises) in wave {
            let conflicts = CandidateSet::in_cell(cell)
                .union(CandidateSet::of(grid.peers(cell), Digits::only(digit)));
            let removes = conflicts.left_in(&trial);
            if trial.place(cell, digit) {
                steps.push(Forced { cell, digit, premises, removes });
            }
        }
        if let Some(found) = contradiction(&trial) {
            break found;
        }
        wave = Some(singles(&trial)).filter(|wave| !wave.is_empty())?;
    };
    let mut kept = Vec::new();
    for (place, step) in steps.into_iter().enumerate().rev() {
        if place == 0 || step.removes.intersects(needed) {
            needed = needed.union(step.premises);
            kept.push(step);
        }
    }
    kept.reverse();
    Some(Refutation { steps: kept, premises: needed, contradiction })
}
