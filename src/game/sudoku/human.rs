//! Solving as a person does: by the easiest technique, and more slowly the harder that is.

use super::solvers::Candidates;
use super::solvers::logic::{Technique, next_step};
use super::{Move, SIZE, Sheet};
use crate::game::{PacedMove, Refusal, Search, refusal};

/// Seconds to write a digit, to scan each empty cell for a hidden single, and for each place that
/// a technique has in the order of difficulty.
const WRITE: f64 = 1.2;
const SCAN: f64 = 0.07;
const TECHNIQUE: f64 = 6.0;

/// A variant's own techniques are its everyday ones, and take no place in the order of the others.
fn rank(technique: Technique) -> f64 {
    use Technique::{CageDigit, Combination, InniesAndOuties, Leftovers, RuleOf45};
    let own = [
        (Combination, 0.3),
        (RuleOf45, 3.0),
        (CageDigit, 2.0),
        (Leftovers, 3.0),
        (InniesAndOuties, 6.0),
    ];
    let easier = own.iter().filter(|(other, _)| *other < technique).count();
    own.iter()
        .find(|(other, _)| *other == technique)
        .map_or((technique as usize - easier) as f64, |own| own.1)
}

pub(super) fn solve(sheet: &Sheet, search: &mut Search) -> Result<Vec<PacedMove>, Refusal> {
    let mut grid =
        Candidates::new(sheet.constraints(), sheet.grid()).ok_or(refusal!(grid_clashes))?;
    let (mut moves, mut thought) = (Vec::new(), 0.0);
    while !grid.empty().is_empty() {
        search.tick_slowly()?;
        let step = next_step(&grid, Technique::ForcingChain).ok_or(refusal!(solver_stuck))?;
        thought += SCAN * grid.empty().len() as f64 + TECHNIQUE * rank(step.technique);
        if let Some((cell, digit)) = step.places {
            let seconds = WRITE + std::mem::take(&mut thought);
            moves.push(PacedMove::new(Move::Write(SIZE.pos(cell), digit), seconds));
        }
        step.apply(&mut grid);
    }
    Ok(moves)
}
