//! A solver plays a copy of a board to its end.

use super::solvers::MinesSolver;
use super::{Field, Move};
use crate::game::{Note, Refusal, Rules, Search, Status, Tone};
use crate::text::{percent, text};

/// Whether the solver clears the board.
pub(super) fn solves(
    field: &Field,
    solver: &dyn MinesSolver,
    search: &Search,
) -> Result<bool, Refusal> {
    let mut field = field.clone();
    while field.status() == Status::Open {
        // A solver that gives up has lost.
        let cells = solver
            .cells_to_open(field.view(), &mut Search::new().with_seed(search.seed()))
            .unwrap_or_default();
        if cells.iter().all(|&pos| field.view().number(pos).is_some()) {
            break;
        }
        for pos in cells {
            if field.status() == Status::Open && field.view().number(pos).is_none() {
                field.play(&Move::Open(pos))?;
            }
        }
    }
    Ok(field.status() == Status::Solved)
}

/// Shows each step to a player who is watching, and returns the closing note.
pub(super) fn demonstrate(
    field: &Field,
    solver: &dyn MinesSolver,
    search: &mut Search,
) -> Result<Note, Refusal> {
    let (mut copy, mut guesses) = (field.clone(), 0);
    for flag in field.view().hidden().filter(|&pos| field.is_flagged(pos)) {
        copy.play(&Move::Flag(flag))?;
    }
    while copy.status() == Status::Open {
        search.tick_slowly()?;
        let before = copy.view().clone();
        let odds = solver.odds(&before, search)?;
        let Some(best) = odds.best() else { break };
        let (cells, text) = match odds.chance(best).map_or(0, percent) {
            0 => (odds.safe_cells().collect(), text!(opening_safe)),
            _ if copy.is_blank() => (vec![best], text!(first_click_safe)),
            chance => {
                guesses += 1;
                (vec![best], text!(guessing_cell, cell = best.short(), chance))
            }
        };
        for pos in cells {
            if copy.view().number(pos).is_none() {
                copy.play(&Move::Open(pos))?;
            }
        }
        search.show(|| {
            let opened = before.hidden().filter_map(|pos| Some((pos, copy.view().number(pos)?)));
            opened.fold(Note::of(text), |note, (pos, number)| note.label(Tone::Seen, pos, number))
        });
    }
    Ok(match (copy.blast(), guesses) {
        (Some(blast), _) => Note::of(text!(it_hit_a_mine, blast)).label(Tone::Target, blast, "*"),
        (None, 0) => Note::of(text!(cleared_without_guess)),
        (None, _) => {
            Note::of(text!(cleared_with_guesses, guesses = text!(count_lucky_pick, n = guesses)))
        }
    })
}
