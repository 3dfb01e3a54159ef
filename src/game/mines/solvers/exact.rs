//! Exact odds, or an estimate where the layouts are too tangled to count.

use super::border::Border;
use super::constraints::{Cell, Constraints};
use super::count::{Count, Counter};
use super::{MinesSolver, Odds};
use crate::game::mines::View;
use crate::game::{Note, Search, Unsolved, impl_solver};
use crate::grid::Pos;
use crate::text::text;

/// Leaves time for an estimate.
const COUNTING_SHARE: f64 = 0.8;
const FITTING_ROUNDS: usize = 40;

pub(crate) struct Exact;

impl_solver!(Exact, "exact", text!(solver_exact));

impl MinesSolver for Exact {
    fn odds(&self, view: &View, search: &mut Search) -> Result<Odds, Unsolved> {
        let constraints = Constraints::new(view)?;
        let counted = counted(&constraints, &mut Counter::default(), search)?;
        Ok(odds(view, &constraints, counted.as_ref(), search))
    }
}

/// `None` if it cannot be done within the budget.
pub(super) fn counted(
    constraints: &Constraints,
    counter: &mut Counter,
    search: &mut Search,
) -> Result<Option<(Border, Count)>, Unsolved> {
    let count = |search: &mut Search| {
        let border = Border::of(constraints)?;
        counter.count(constraints, &border, search).map(|count| (border, count))
    };
    match search.stage(COUNTING_SHARE, u64::MAX, count) {
        Err(Unsolved::Stopped) if constraints.mines_left <= constraints.unknown => Ok(None),
        Err(_) => Err(Unsolved::Impossible),
        Ok(counted) => Ok(Some(counted)),
    }
}

/// The hidden cells that are certain to be safe, and those that are certain mines.
pub(crate) fn certain_cells(
    view: &View,
    counter: &mut Counter,
    search: &mut Search,
) -> Result<(Vec<Pos>, Vec<Pos>), Unsolved> {
    let constraints = Constraints::new(view)?;
    let (border, count) = counted(&constraints, counter, search)?.ok_or(Unsolved::Stopped)?;
    let certain = |kind: Cell, chance: f64| {
        let counted =
            constraints.all(Cell::Unknown).filter(|&at| count.chance(&border, at) == chance);
        constraints.all(kind).chain(counted).map(|at| constraints.pos(at)).collect()
    };
    Ok((certain(Cell::Safe, 0.0), certain(Cell::Mine, 1.0)))
}

pub(super) fn odds(
    view: &View,
    constraints: &Constraints,
    counted: Option<&(Border, Count)>,
    search: &mut Search,
) -> Odds {
    let (odds, text) = match counted {
        Some((border, count)) => {
            (Odds::new(constraints.grid(|at| count.chance(border, at))), text!(chances_exact))
        }
        None => (estimate(constraints), text!(chances_estimated)),
    };
    search.show(|| {
        let border = view
            .hidden()
            .filter(|&pos| view.size().around(pos).any(|next| view.number(next).is_some()));
        odds.label_cells(Note::of(text), border)
    });
    odds
}

/// Scales the odds around each number in turn, and then all of them, towards the mines that are due there.
fn estimate(constraints: &Constraints) -> Odds {
    const CAUTION: f64 = 0.01;
    let (mut chances, unknown): (_, Vec<usize>) =
        (vec![0.5; constraints.cells.len()], constraints.all(Cell::Unknown).collect());
    let mut fit = |cells: &mut dyn Iterator<Item = usize>, mines: f64, room: &mut Vec<usize>| {
        room.splice(.., cells);
        let (expected, size) = (room.iter().map(|&at| chances[at]).sum::<f64>(), room.len() as f64);
        for &at in room.iter() {
            let (mined, safe) = (
                chances[at] * mines / expected,
                (1.0 - chances[at]) * (size - mines) / (size - expected),
            );
            chances[at] = (mined / (mined + safe)).clamp(CAUTION, 1.0 - CAUTION);
        }
    };
    let mut room = Vec::new();
    for _ in 0..FITTING_ROUNDS {
        fit(&mut unknown.iter().copied(), constraints.mines_left as f64, &mut room);
        for clue in &constraints.clues {
            fit(&mut constraints.unknown_around(clue.at), clue.lacking.into(), &mut room);
        }
    }
    Odds::new(constraints.grid(|at| chances[at])).into_estimate()
}

/// Whether some layout with a mine at `pos` fits the numbers, however many mines it takes.
pub(crate) fn numbers_allow_mine(
    view: &View,
    pos: Pos,
    search: &mut Search,
) -> Result<bool, Unsolved> {
    let mut constraints = Constraints::new(&View::new(view.grid().clone(), view.size().area()))?;
    if constraints.cells[constraints.index(pos)] == Cell::Safe {
        return Ok(false);
    }
    constraints.assume(constraints.index(pos), Cell::Mine)?;
    match Counter::default().count_forward(&constraints, &Border::of(&constraints)?, search) {
        Err(Unsolved::Impossible) => Ok(false),
        counted => counted.map(|()| true),
    }
}
