//! Hints for sudoku: a mistake if there is one, and otherwise the easiest way to the next digit.

use super::solvers::logic::{Deduction, Technique, next_step};
use super::solvers::{Candidates, Solutions, SudokuSolver};
use super::{Cells, Move, SIZE, Sheet, Sudoku, Unit};
use crate::game::{Hint, Note, Refusal, Search, Tone, refuse};
use crate::text::capitalised;

pub(super) fn hint(
    sheet: &Sheet,
    solver: &dyn SudokuSolver,
    search: &mut Search,
) -> Result<Hint, Refusal> {
    let Solutions::One(solution) = solver.solve(sheet.givens(), search)? else {
        refuse!("There is nothing to hint at until the puzzle is typed in and started.");
    };
    if let Some(hint) = mistake(sheet, &solution) {
        return Ok(hint);
    }
    let Some(mut grid) = Candidates::new(sheet.grid()) else { refuse!("The grid has a clash.") };
    // What the player has already struck out needs no explaining.
    for cell in (0..81).filter(|_| sheet.is_automatic()) {
        let struck = grid.digits(cell).without(sheet.marks(cell));
        struck.iter().for_each(|digit| grid.remove(Cells::only(cell), digit));
    }
    let start = grid;
    let mut steps: Vec<(Deduction, Candidates)> = Vec::new();
    while let Some(step) =
        next_step(&grid, Technique::ForcingChain).filter(|_| search.tick_slowly().is_ok())
    {
        steps.push((step.clone(), grid));
        if let Some((cell, digit)) = step.places {
            return Ok(explain_placement(steps, cell, digit));
        }
        step.apply(&mut grid);
    }
    let Some(cell) = start.empty().iter().min_by_key(|&cell| start.digits(cell).len()) else {
        refuse!("The grid is full.");
    };
    let (pos, digit) = (SIZE.pos(cell), solution.cells()[cell]);
    let why = format!(
        "No technique here reaches that far, but trial and error leaves only {digit} for {}.",
        pos.short()
    );
    Ok(write(
        cell,
        digit,
        Note::new(format!("Look at {pos}.")).mark(Tone::Area, [pos]),
        vec![Note::new(why)],
    ))
}

fn write(cell: usize, digit: u8, look: Note, why: Vec<Note>) -> Hint {
    let pos = SIZE.pos(cell);
    let action = match digit {
        0 => Note::new(format!("Erase {pos}.")).mark(Tone::Bad, [pos]),
        _ => Note::new(format!("Put {digit} in {pos}.")).label(Tone::Target, pos, digit),
    };
    Hint { look, why, action, best: Move::Write(pos, digit).into(), cell: Some(pos) }
}

/// Keeps only the steps that the placement depends on.
fn explain_placement(mut steps: Vec<(Deduction, Candidates)>, cell: usize, digit: u8) -> Hint {
    let mut needed = steps[steps.len() - 1].0.premises;
    steps.reverse();
    steps.retain(|(step, _)| {
        let matters = step.places.is_some() || step.removes.intersects(needed);
        needed = if matters { needed.union(step.premises) } else { needed };
        matters
    });
    steps.reverse();
    let first = &steps[0].0;
    let look =
        Note::new(format!("Look at {}.", first.location)).mark(Tone::Area, first.area.positions());
    write(cell, digit, look, steps.iter().map(|(step, grid)| step.explained(grid)).collect())
}

fn mistake(sheet: &Sheet, solution: &Sudoku) -> Option<Hint> {
    let (grid, right) = (sheet.grid(), solution.cells());
    let look = |cell: usize| {
        let unit = Unit::of(cell)[2];
        Note::new(format!("There is a mistake in {unit}."))
            .mark(Tone::Area, unit.cells().positions())
    };
    let wrong = (0..81).filter(|&cell| ![0, right[cell]].contains(&grid.cells()[cell]));
    if let Some(cell) = wrong.max_by_key(|&cell| grid.clashes_at(cell)) {
        let (pos, digit) = (SIZE.pos(cell), grid.cells()[cell]);
        let twins = grid.holding(digit) & Cells::peers(cell);
        let text = match Unit::of(cell).into_iter().find(|unit| !(unit.cells() & twins).is_empty())
        {
            Some(unit) => capitalised(&format!(
                "{unit} has two {digit}s, and the one at {} is wrong.",
                pos.short()
            )),
            None => format!("With the {digit} at {} the puzzle has no solution.", pos.short()),
        };
        let why = Note::new(text).mark(Tone::Cause, twins.positions()).mark(Tone::Bad, [pos]);
        return Some(write(cell, 0, look(cell), vec![why]));
    }
    // Hand-written marks may be partial on purpose, so only striking out the true digit is an error.
    let is_struck = |&cell: &usize| {
        sheet.is_automatic() && grid.cells()[cell] == 0 && !sheet.marks(cell).contains(right[cell])
    };
    let cell = (0..81).find(is_struck)?;
    let (pos, digit) = (SIZE.pos(cell), right[cell]);
    Some(Hint {
        look: look(cell),
        why: vec![
            Note::new(format!("The candidates left at {} are all wrong.", pos.short()))
                .mark(Tone::Bad, [pos]),
        ],
        action: Note::new(format!("Put the candidate {digit} back in {pos}."))
            .mark(Tone::Target, [pos]),
        best: Move::Note(pos, digit).into(),
        cell: Some(pos),
    })
}
