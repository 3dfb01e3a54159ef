//! Backtracking that places every single before it guesses.

use super::{Candidates, Solutions, SudokuSolver};
use crate::game::sudoku::{Cells, Puzzle, SIZE, Sudoku};
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};
use crate::text::text;

pub(crate) struct Propagate;

impl_solver!(Propagate, "propagate", text!(solver_propagate));

impl SudokuSolver for Propagate {
    fn solve(&self, puzzle: &Sudoku, search: &mut Search) -> Result<Solutions, Unsolved> {
        self.solve_variant(&(*puzzle).into(), search)
    }

    fn solve_variant(&self, puzzle: &Puzzle, search: &mut Search) -> Result<Solutions, Unsolved> {
        let mut found = Solutions::None;
        if let Some(candidates) = Candidates::new(&puzzle.constraints, &puzzle.givens) {
            let blanks = candidates.empty();
            explore(candidates, blanks, search, &mut |solution| found.add(solution))?;
        }
        Ok(found)
    }
}

/// Hands each solution to `wants_more`, and returns its last answer.
fn explore(
    mut candidates: Candidates<'_>,
    blanks: Cells,
    search: &mut Search,
    wants_more: &mut dyn FnMut(Sudoku) -> bool,
) -> Result<bool, Unsolved> {
    search.tick()?;
    let is_possible = candidates.settle();
    search.show(|| snapshot(&candidates, blanks, is_possible));
    if !is_possible {
        return Ok(true);
    }
    let [_, _, pairs] = candidates.by_count();
    let crowding = |&cell: &usize| (candidates.peers(cell) & candidates.empty()).len();
    let tightest = || candidates.empty().iter().min_by_key(|&cell| candidates.digits(cell).len());
    let Some(cell) = pairs.iter().max_by_key(crowding).or_else(tightest) else {
        return Ok(wants_more(*candidates.grid()));
    };
    for digit in candidates.digits(cell).iter() {
        let (mut guess, pos) = (candidates, SIZE.pos(cell));
        guess.place(cell, digit);
        search.show(|| {
            let mut note = snapshot(&candidates, blanks, true).label(Tone::Target, pos, digit);
            note.text = text!(guessing_digit, digit, cell = pos.short());
            note
        });
        if !explore(guess, blanks, search, wants_more)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn snapshot(candidates: &Candidates<'_>, blanks: Cells, is_possible: bool) -> Note {
    let (text, tone) = match is_possible {
        true => (text!(singles_placed), Tone::Good),
        false => (text!(singles_contradict), Tone::Bad),
    };
    blanks.positions().fold(Note::of(text), |note, pos| match candidates.grid().get(pos) {
        Some(digit) => note.label(tone, pos, digit),
        None => note.mark(Tone::Clear, [pos]),
    })
}
