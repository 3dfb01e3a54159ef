//! How much reasoning a board needs, if reasoning can finish it.

use super::deducer::Deducer;
use super::solvers::{Counter, certain_cells};
use super::{View, flood, mines_around};
use crate::game::{Search, Unsolved};
use crate::grid::{Grid, Pos};

/// How often a board must need the logic that it is named after.
pub(super) const SEVERAL: usize = 3;

/// The hardest reasoning that a board needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Logic {
    /// One number at a time.
    Basic,
    /// Two numbers together.
    Patterns,
    /// Three or more together, or the number of mines.
    Deep,
}

impl Logic {
    /// Deduces as far as this logic goes. If that finishes the board, returns how often it was needed.
    pub(super) fn steps(
        self,
        board: &mut Deducer,
        counter: &mut Counter,
        search: &mut Search,
    ) -> Option<usize> {
        match self {
            Self::Basic => board.deduce_by_single_numbers().then_some(usize::MAX),
            Self::Patterns => board.deduce().then(|| board.patterns()),
            Self::Deep => exhaust(board, counter, search),
        }
    }
}

/// Deduces all that a player could. If that finishes the board, returns how often patterns were not enough.
pub(super) fn exhaust(
    board: &mut Deducer,
    counter: &mut Counter,
    search: &mut Search,
) -> Option<usize> {
    let mut deep_steps = 0;
    while !board.deduce() {
        let (safe, mines) = certain_cells(&board.view(), counter, search).ok()?;
        safe.iter().find(|&&pos| board.is_unknown(pos))?;
        safe.into_iter().chain(mines).for_each(|pos| board.learn(pos));
        deep_steps += 1;
    }
    Some(deep_steps)
}

/// The cell to open first, and whether a guess is needed after it, unless that takes too long to tell.
///
/// With none given, it is a zero from which logic finishes the board, or else the one from which
/// it gets furthest. The board may be of any size, and must have a safe cell.
pub(crate) fn first_click(
    mines: &Grid<bool>,
    given: Option<Pos>,
    search: &mut Search,
) -> (Pos, Result<bool, Unsolved>) {
    let (size, count) = (mines.size(), mines.values().iter().filter(|&&mine| mine).count());
    let safe = size.cells().filter(|&pos| !mines[pos]);
    let mut starts: Vec<Pos> = safe.filter(|&pos| mines_around(mines, pos) == 0).collect();
    if given.is_some() || starts.is_empty() {
        starts = given.or_else(|| size.cells().find(|&pos| !mines[pos])).into_iter().collect();
    }
    let (mut best, mut counter) =
        ((0, starts.first().copied().unwrap_or_default()), Counter::default());
    while let Some(&start) = starts.first() {
        let (mut view, mut cells, mut opened) =
            (View::new(Grid::filled(size, None), count), vec![start], 0);
        while !cells.is_empty() {
            cells.into_iter().for_each(|pos| flood(mines, &mut view.numbers, pos, |_| opened += 1));
            if opened + count == size.area() {
                return (start, Ok(false));
            }
            match search.tick_slowly().and_then(|()| certain_cells(&view, &mut counter, search)) {
                Ok((safe, _)) => cells = safe,
                Err(unsolved) => return (best.1, Err(unsolved)),
            }
        }
        best = if opened > best.0 { (opened, start) } else { best };
        // A start that this one has reached can get no further than it.
        starts.retain(|&pos| view.number(pos).is_none());
    }
    (best.1, Ok(true))
}
