//! The strongest player: exact odds, and a guess that is chosen for winning rather than for surviving.

use super::border::Border;
use super::constraints::{Cell, Constraints};
use super::count::{Count, Counter};
use super::guess::Stuck;
use super::{Guess, MinesSolver, Odds, exact};
use crate::game::mines::View;
use crate::game::{Search, Unsolved, impl_solver};
use crate::grid::Pos;
use crate::text::text;

pub(super) struct Lookahead;

impl_solver!(Lookahead, "lookahead", text!(solver_lookahead));

impl MinesSolver for Lookahead {
    fn odds(&self, view: &View, search: &mut Search) -> Result<Odds, Unsolved> {
        let (constraints, mut counter) = (Constraints::new(view)?, Counter::default());
        let counted = exact::counted(&constraints, &mut counter, search)?;
        let odds = exact::odds(view, &constraints, counted.as_ref(), search);
        let counted = counted.filter(|_| odds.safe_cells().next().is_none());
        Ok(match counted.and_then(|counted| guess(&constraints, &counted, &mut counter, search)) {
            Some((pos, reason)) => odds.with_guess(pos, reason),
            None => odds,
        })
    }

    fn cells_to_open(&self, view: &View, search: &mut Search) -> Result<Vec<Pos>, Unsolved> {
        let (constraints, mut counter) = (Constraints::new(view)?, Counter::default());
        let mut cells: Vec<Pos> =
            constraints.all(Cell::Safe).map(|at| constraints.pos(at)).collect();
        if cells.is_empty()
            && let Some(counted) = exact::counted(&constraints, &mut counter, search)?
        {
            let safe = constraints
                .all(Cell::Unknown)
                .filter(|&at| counted.1.chance(&counted.0, at) == 0.0);
            cells.extend(safe.map(|at| constraints.pos(at)));
            if cells.is_empty() {
                cells.extend(
                    guess(&constraints, &counted, &mut counter, search).map(|(pos, _)| pos),
                );
            }
        }
        if cells.is_empty() { exact::Exact.cells_to_open(view, search) } else { Ok(cells) }
    }
}

/// For a position with no safe cell. `None` if the safest cell will do.
fn guess(
    constraints: &Constraints,
    counted: &(Border, Count),
    counter: &mut Counter,
    search: &mut Search,
) -> Option<(Pos, Guess)> {
    Stuck::new(constraints, counted, counter, search).ok()?.guess(counter, search)
}
