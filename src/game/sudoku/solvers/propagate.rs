//! Backtracking that places every single before it guesses.

use super::{Candidates, Solutions, SudokuSolver};
use crate::game::sudoku::{Cells, SIZE, Sudoku};
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};

pub(super) struct Propagate;

impl_solver!(Propagate, "propagate", "places every single, and guesses only when none is left");

impl SudokuSolver for Propagate {
    fn solve(&self, puzzle: &Sudoku, search: &mut Search) -> Result<Solutions, Unsolved> {
        let mut found = Solutions::None;
        if let Some(candidates) = Candidates::new(puzzle) {
            let blanks = candidates.empty();
            explore(candidates, blanks, search, &mut |solution| found.add(solution))?;
        }
        Ok(found)
    }
}

/// Hands each solution to `wants_more`, and returns its last answer.
fn explore(
    mut candidates: Candidates,
    blanks: Cells,
    search: &mut Search,
    wants_more: &mut dyn FnMut(Sudoku) -> bool,
) -> Result<bool, Unsolved> {
    search.tick()?;
    let is_possible = candidates.place_singles();
    search.show(|| snapshot(&candidates, blanks, is_possible));
    if !is_possible {
        return Ok(true);
    }
    let [_, _, pairs] = candidates.by_count();
    let crowding = |&cell: &usize| (Cells::peers(cell) & candidates.empty()).len();
    let tightest = || candidates.empty().iter().min_by_key(|&cell| candidates.digits(cell).len());
    let Some(cell) = pairs.iter().max_by_key(crowding).or_else(tightest) else {
        return Ok(wants_more(*candidates.grid()));
    };
    for digit in candidates.digits(cell).iter() {
        let (mut guess, pos) = (candidates, SIZE.pos(cell));
        guess.place(cell, digit);
        search.show(|| {
            let mut note = snapshot(&candidates, blanks, true).label(Tone::Target, pos, digit);
            note.text = format!("Guessing {digit} at {}.", pos.short());
            note
        });
        if !explore(guess, blanks, search, wants_more)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn snapshot(candidates: &Candidates, blanks: Cells, is_possible: bool) -> Note {
    let (text, tone) = match is_possible {
        true => ("Every single is placed.", Tone::Good),
        false => ("The singles run into a contradiction.", Tone::Bad),
    };
    blanks.positions().fold(Note::new(text), |note, pos| match candidates.grid().get(pos) {
        Some(digit) => note.label(tone, pos, digit),
        None => note.mark(Tone::Clear, [pos]),
    })
}
