//! Hints for sudoku: a mistake if there is one, and otherwise the easiest way to the next digit.

use super::solvers::logic::{CandidateSet, Deduction, Technique, next_step};
use super::solvers::{Candidates, Solutions, SudokuSolver};
use super::{Cells, Digits, Move, SIZE, Sheet, Sudoku};
use crate::game::{Hint, Note, Refusal, Search, Tone, Unsolved, refuse};
use crate::text::{ToText, text};

/// A digit that takes more is reached over several hints.
const MAX_STEPS: usize = 3;
/// With more cells than this, earlier eliminations are mentioned but not listed.
const MAX_RECALLED: usize = 4;

pub(super) fn solution(
    sheet: &Sheet,
    solver: &dyn SudokuSolver,
    search: &mut Search,
) -> Result<Solutions, Unsolved> {
    sheet
        .stored_solution()
        .map_or_else(|| solver.solve(sheet.givens(), search), |stored| Ok(Solutions::One(stored)))
}

pub(super) fn hint(
    sheet: &Sheet,
    solver: &dyn SudokuSolver,
    search: &mut Search,
) -> Result<Hint, Refusal> {
    let Solutions::One(solution) = solution(sheet, solver, search)? else {
        refuse!(no_hint_in_draft);
    };
    if let Some(hint) = mistake(sheet, &solution) {
        return Ok(hint);
    }
    let Some(mut grid) = Candidates::new(sheet.constraints(), sheet.grid()) else {
        refuse!(grid_clashes)
    };
    // What has been struck out, by the player or by a hint, needs no explaining.
    let mut unmarked = CandidateSet::default();
    for cell in grid.empty().iter() {
        let wrong = grid.digits(cell).without(Digits::only(solution.cells()[cell]));
        let struck: Digits =
            wrong.iter().filter(|&digit| sheet.struck(cell).contains(digit)).collect();
        struck.iter().for_each(|digit| grid.remove(Cells::only(cell), digit));
        if !sheet.is_automatic() {
            unmarked = unmarked.union(CandidateSet::of(Cells::only(cell), struck));
        }
    }
    let start = grid;
    let mut steps: Vec<(Deduction, Candidates<'_>)> = Vec::new();
    while let Some(step) =
        next_step(&grid, Technique::ForcingChain).filter(|_| search.tick_slowly().is_ok())
    {
        steps.push((step.clone(), grid));
        if step.places.is_some() {
            return Ok(explain(sheet, needed(steps), unmarked));
        }
        step.apply(&mut grid);
    }
    let Some(cell) = start.empty().iter().min_by_key(|&cell| start.digits(cell).len()) else {
        refuse!(grid_full);
    };
    let (pos, digit) = (SIZE.pos(cell), solution.cells()[cell]);
    let why = text!(hint_by_trial, digit, cell = pos.short());
    Ok(write(
        cell,
        digit,
        Note::of(text!(look_at_cell, pos)).mark(Tone::Area, [pos]),
        vec![Note::of(why)],
    ))
}

pub(super) fn write(cell: usize, digit: u8, look: Note, why: Vec<Note>) -> Hint {
    let pos = SIZE.pos(cell);
    let action = match digit {
        0 => Note::of(text!(hint_erase, pos)).mark(Tone::Bad, [pos]),
        _ => Note::of(text!(hint_put, digit, pos)).label(Tone::Target, pos, digit),
    };
    Hint {
        look,
        why,
        action,
        best: Move::Write(pos, digit).into(),
        cell: Some(pos),
        proves: None,
        lesson: None,
    }
}

/// Keeps only the steps that the placement depends on.
fn needed(mut steps: Vec<(Deduction, Candidates<'_>)>) -> Vec<(Deduction, Candidates<'_>)> {
    let mut needed = steps[steps.len() - 1].0.premises;
    steps.reverse();
    steps.retain(|(step, _)| {
        let matters = step.places.is_some() || step.removes.intersects(needed);
        needed = if matters { needed.union(step.premises) } else { needed };
        matters
    });
    steps.reverse();
    steps
}

/// The first few steps towards a digit. One that changes the player's marks is a hint by itself.
fn explain(
    sheet: &Sheet,
    mut steps: Vec<(Deduction, Candidates<'_>)>,
    unmarked: CandidateSet,
) -> Hint {
    let marks = sheet
        .blanks()
        .iter()
        .map(|cell| CandidateSet::of(Cells::only(cell), sheet.marks(cell)))
        .collect();
    let marked = steps.iter().position(|(step, _)| step.removes.intersects(marks));
    steps.truncate(marked.map_or(MAX_STEPS, |place| MAX_STEPS.min(place + 1)));

    let look = steps[0].0.look();
    let lesson =
        steps.iter().map(|(step, _)| step.technique).max().map(|hardest| hardest.theme().link());
    let why = steps
        .iter()
        .map(|(step, grid)| recalling(step.explained(grid), step.premises.common(unmarked)));
    let removed: CandidateSet = steps.iter().map(|(step, _)| step.removes).collect();
    let cells: Vec<_> =
        removed.cells().iter().map(|cell| (SIZE.pos(cell), removed.digits_in(cell))).collect();
    let strike = Move::Strike(cells.clone());
    let hint = match steps[steps.len() - 1].0.places {
        Some((cell, digit)) => write(cell, digit, look, why.collect()),
        None => {
            let action = Note::of(text!(hint_strike, removed = removed.in_words()));
            let label =
                |note: Note, &(pos, digits)| note.label(Tone::Bad, pos, format!("-{digits}"));
            let (action, best) = (cells.iter().fold(action, label), strike.clone().into());
            Hint { look, why: why.collect(), action, best, cell: None, proves: None, lesson }
        }
    };
    Hint { proves: (!cells.is_empty()).then(|| strike.into()), lesson, ..hint }
}

/// Adds the earlier eliminations that a step rests on, which no marks show.
fn recalling(note: Note, earlier: CandidateSet) -> Note {
    match earlier.cells().len() {
        0 => note,
        1..=MAX_RECALLED => note.and(text!(earlier_removed, removed = earlier.in_words())),
        _ => note.and(text!(earlier_removed_many)),
    }
}

pub(super) fn wrong_digit(sheet: &Sheet, cell: usize) -> Note {
    let grid = sheet.grid();
    let (pos, digit) = (SIZE.pos(cell), grid.cells()[cell]);
    let (constraints, cage) = (sheet.constraints(), sheet.constraints().cage_of(cell));
    let twins = grid.holding(digit) & constraints.peers(cell);
    let unit = constraints.units_of(cell).find(|unit| !(unit.cells() & twins).is_empty());
    let text = match (unit.map(|unit| unit.to_text()), cage) {
        (Some(unit), _) => text!(mistake_clash, unit, digit, cell = pos.short()),
        (_, Some(cage)) if !twins.is_empty() => {
            text!(mistake_clash, unit = cage, digit, cell = pos.short())
        }
        (_, Some(cage)) if cage.misses_sum(grid) => {
            text!(mistake_sum, cage, digit, cell = pos.short())
        }
        _ => text!(mistake_unsolvable, digit, cell = pos.short()),
    };
    Note::of(text).mark(Tone::Cause, twins.positions()).mark(Tone::Bad, [pos])
}

fn mistake(sheet: &Sheet, solution: &Sudoku) -> Option<Hint> {
    let (grid, right) = (sheet.grid(), solution.cells());
    let look = |cell: usize| {
        let unit = sheet.constraints().regions()[sheet.constraints().region_of(cell)];
        Note::of(text!(hint_mistake, unit)).mark(Tone::Area, unit.cells().positions())
    };
    let wrong = (0..81).filter(|&cell| ![0, right[cell]].contains(&grid.cells()[cell]));
    if let Some(cell) = wrong.max_by_key(|&cell| sheet.clashes_at(cell)) {
        return Some(write(cell, 0, look(cell), vec![wrong_digit(sheet, cell)]));
    }
    // Hand-written marks may be partial on purpose, so only striking out the true digit is an error.
    let is_struck = |&cell: &usize| {
        sheet.is_automatic() && grid.cells()[cell] == 0 && !sheet.marks(cell).contains(right[cell])
    };
    let cell = sheet.blanks().iter().find(is_struck)?;
    let (pos, digit) = (SIZE.pos(cell), right[cell]);
    Some(Hint {
        look: look(cell),
        why: vec![Note::of(text!(mistake_candidates, cell = pos.short())).mark(Tone::Bad, [pos])],
        action: Note::of(text!(hint_restore, digit, pos)).mark(Tone::Target, [pos]),
        best: Move::Note(pos, digit).into(),
        cell: Some(pos),
        proves: None,
        lesson: None,
    })
}
