//! The strongest player: exact odds, and a guess that is chosen for winning rather than for surviving.

use super::border::Border;
use super::constraints::{Cell, Constraints};
use super::count::{Count, Counter};
use super::two_moves::Counted;
use super::{Guess, MinesSolver, Odds, coin_toss, endgame, exact};
use crate::game::mines::View;
use crate::game::{Search, Unsolved, impl_solver};
use crate::grid::Pos;
use crate::text::text;

/// With no more layouts than this, every way to play on is tried, for at most so many nodes.
const ENDGAME_LAYOUTS: f64 = 2_000.0;
const ENDGAME_NODES: u64 = 400_000;

pub(super) struct Lookahead;

impl_solver!(Lookahead, "lookahead", text!(solver_lookahead));

impl MinesSolver for Lookahead {
    fn odds(&self, view: &View, search: &mut Search) -> Result<Odds, Unsolved> {
        let (constraints, mut counter) = (Constraints::new(view)?, Counter::default());
        let counted = exact::counted(&constraints, &mut counter, search)?;
        let odds = exact::odds(view, &constraints, counted.as_ref(), search);
        let counted = counted.filter(|_| odds.safe_cells().next().is_none());
        Ok(
            match counted.and_then(|(border, count)| {
                guess(&constraints, &border, &count, &mut counter, search)
            }) {
                Some((at, reason)) => odds.with_guess(constraints.pos(at), reason),
                None => odds,
            },
        )
    }

    fn cells_to_open(&self, view: &View, search: &mut Search) -> Result<Vec<Pos>, Unsolved> {
        let (constraints, mut counter) = (Constraints::new(view)?, Counter::default());
        let mut cells: Vec<usize> = constraints.all(Cell::Safe).collect();
        if cells.is_empty()
            && let Some((border, count)) = exact::counted(&constraints, &mut counter, search)?
        {
            cells.extend(
                constraints.all(Cell::Unknown).filter(|&at| count.chance(&border, at) == 0.0),
            );
            if cells.is_empty() {
                cells.extend(
                    guess(&constraints, &border, &count, &mut counter, search).map(|(at, _)| at),
                );
            }
        }
        match cells.is_empty() {
            true => exact::Exact.cells_to_open(view, search),
            false => Ok(cells.into_iter().map(|at| constraints.pos(at)).collect()),
        }
    }
}

/// For a position with no safe cell. `None` if the safest cell will do.
fn guess(
    constraints: &Constraints,
    border: &Border,
    count: &Count,
    counter: &mut Counter,
    search: &mut Search,
) -> Option<(usize, Guess)> {
    // With the certain mines taken out, there is less to count, and chains show as pairs.
    let mut reduced = constraints.clone();
    constraints
        .all(Cell::Unknown)
        .filter(|&at| count.chance(border, at) == 1.0)
        .try_for_each(|at| reduced.assume(at, Cell::Mine))
        .ok()?;
    if (1..=endgame::MAX_CELLS).contains(&reduced.unknown)
        && count.log_layouts <= ENDGAME_LAYOUTS.ln()
        && let Ok((at, chance)) =
            search.stage(0.5, ENDGAME_NODES, |search| endgame::best_guess(&reduced, search))
    {
        return Some((at, Guess::Endgame(chance)));
    }
    if let Some(at) = coin_toss::find(&reduced) {
        return Some((at, Guess::CoinToss));
    }
    let border = &Border::of(&reduced).ok()?;
    let count = &counter.count(&reduced, border, search).ok()?;
    Counted { constraints: &reduced, border, count }
        .best_guess(counter, search)
        .map(|at| (at, Guess::TwoMoves))
}
