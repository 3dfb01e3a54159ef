//! Minefields: classic random ones, and ones that never need a guess.

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use super::deducer::{Bits, Deducer};
use super::logic::{Logic, SEVERAL};
use super::solvers::Counter;
use super::{Layout, Minefield, check_board};
use crate::game::{Random, Refusal, Search, random, refuse};
use crate::grid::{Grid, Pos, Size};

/// Beyond this share of mines, a board that needs no guess is little but solid blocks of them.
const MAX_FAIR_PERCENT: usize = 30;
/// Fresh boards are tried first, since the first fair one among them is unbiased.
const FRESH_CELLS: usize = 200_000;
/// Then a board is repaired, a mine at a time. Both budgets count the cells of the boards checked.
const REPAIRED_CELLS: usize = 12_000_000;
/// Random boards are seldom hard, so the hardest so far is varied, for about this many tries.
const VARIATIONS: u32 = 1_000;

pub(super) fn classic_layout(size: Size, mines: usize, seed: u64) -> Result<Layout, Refusal> {
    check_board(size, mines)?;
    let mut order: Vec<Pos> = size.cells().collect();
    order.shuffle(&mut random(seed));
    order.truncate(mines + 9);
    Ok(Layout { size, mines, order })
}

/// A random board on which `start` is safe, and opens an area where the density allows.
pub fn classic_mines(
    size: Size,
    mines: usize,
    start: Pos,
    seed: u64,
) -> Result<Minefield, Refusal> {
    if !size.contains(start) {
        refuse!(start_off_board, start, size);
    }
    Ok(classic_layout(size, mines, seed)?.around_click(start))
}

/// A board that deduction alone can finish once its start is opened.
///
/// ```
/// use gridhall::{generate::no_guess_mines, grid::Size};
///
/// let field = no_guess_mines(Size::new(30, 16), 99, 7)?;
/// assert_eq!(field.view([]).number(field.start()), Some(0));
/// assert!(no_guess_mines(Size::new(9, 9), 60, 7).is_err());
/// # Ok::<(), gridhall::games::Refusal>(())
/// ```
pub fn no_guess_mines(size: Size, mines: usize, seed: u64) -> Result<Minefield, Refusal> {
    no_guess_with_budget(size, mines, None, seed, &mut Search::new())
}

/// With no `logic`, it is any board that one or two numbers at a time will finish.
pub(super) fn no_guess_with_budget(
    size: Size,
    mines: usize,
    logic: Option<Logic>,
    seed: u64,
    search: &mut Search,
) -> Result<Minefield, Refusal> {
    check_board(size, mines)?;
    let most = (size.area() * MAX_FAIR_PERCENT / 100).min(size.area().saturating_sub(10));
    if mines > most {
        refuse!(too_dense, mines, size, most);
    }
    let mut rng = random(seed);
    let mut attempt = Attempt::new(size, mines, &mut rng);
    // Counting takes too long to wait for a fresh board that happens to be fair.
    let fresh_cells = if logic == Some(Logic::Deep) { 0 } else { FRESH_CELLS };
    let (mut cells_checked, mut counter) = (0, Counter::default());
    let mut hardest: Option<(usize, Attempt)> = None;
    while cells_checked < REPAIRED_CELLS && search.tick().is_ok() {
        cells_checked += size.area().max(100);
        let mut deducer = Deducer::new(size, &attempt.mines, attempt.start);
        // A board that its first opening finishes is no game, and one that it nearly does is a poor one.
        let least = if cells_checked < FRESH_CELLS / 2 {
            (2 * mines).min((size.area() - mines) / 3)
        } else {
            0
        };
        let is_trivial = deducer.left_to_open() < least.max(1);
        let steps = match logic {
            _ if is_trivial => Some(0),
            Some(logic) => logic.steps(&mut deducer, &mut counter, search),
            None => deducer.deduce().then_some(usize::MAX),
        };
        if steps >= Some(SEVERAL) {
            return Ok(Minefield::new(
                Grid::from_fn(size, |pos| attempt.mines.contains(pos)),
                attempt.start,
            ));
        }
        if let Some(steps) = steps.filter(|&steps| steps >= hardest.as_ref().map_or(1, |own| own.0))
        {
            hardest = Some((steps, attempt.clone()));
        }
        // Starting afresh now and then gets out of a dead end.
        hardest = hardest.filter(|_| !rng.random_ratio(1, VARIATIONS));
        if let Some((_, base)) = &hardest {
            attempt = base.clone();
            for _ in 0..(1 + size.area() / 100).min(5) {
                attempt.move_mine(&attempt.mines.clone(), &mut rng, |_| true);
            }
        } else if steps.is_some() || cells_checked < fresh_cells {
            attempt = Attempt::new(size, mines, &mut rng);
        } else {
            attempt.move_mine(&deducer.mines_in_the_way(), &mut rng, |pos| deducer.is_unknown(pos));
        }
    }
    match logic {
        Some(_) => refuse!(no_board_of_logic, size, mines),
        None => refuse!(no_guess_free_board, size, mines),
    }
}

#[derive(Clone)]
struct Attempt {
    size: Size,
    start: Pos,
    mines: Bits,
}

impl Attempt {
    fn new(size: Size, count: usize, rng: &mut Random) -> Self {
        let mut attempt = Self { size, start: any_cell(size, rng), mines: Bits::EMPTY };
        (0..count).for_each(|_| attempt.add_mine(rng, |_| true));
        attempt
    }

    /// Adds a mine where `is_preferred`, or after many misses wherever there is room.
    fn add_mine(&mut self, rng: &mut Random, is_preferred: impl Fn(Pos) -> bool) {
        for tries in 0_usize.. {
            let pos = any_cell(self.size, rng);
            if !self.mines.contains(pos)
                && !pos.is_near(self.start)
                && (tries > 8 || is_preferred(pos))
            {
                return self.mines.toggle(pos);
            }
        }
    }

    /// Moves one of these mines.
    fn move_mine(&mut self, mines: &Bits, rng: &mut Random, is_preferred: impl Fn(Pos) -> bool) {
        if let Some(pos) = mines.cells().choose(rng) {
            self.add_mine(rng, is_preferred);
            self.mines.toggle(pos);
        }
    }
}

fn any_cell(size: Size, rng: &mut Random) -> Pos {
    Pos::new(rng.random_range(0..size.height()), rng.random_range(0..size.width()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_classic_click_is_safe_anywhere_and_opens_an_area_if_it_can() {
        let size = Size::new(6, 5);
        for (mines, start) in [1, 10, 21, 22, 26, 29]
            .into_iter()
            .flat_map(|mines| size.cells().map(move |pos| (mines, pos)))
        {
            let view =
                classic_mines(size, mines, start, size.index(start) as u64).unwrap().view([]);
            assert_eq!(view.mines(), mines);
            let has_room = mines + size.around(start).count() < size.area();
            assert_eq!(view.number(start).unwrap() == 0, has_room);
        }
    }

    #[test]
    fn fair_boards_are_found_up_to_the_stated_density_and_refused_beyond_it() {
        for (width, height) in [(5, 5), (9, 9), (30, 16), (20, 4), (60, 60)] {
            let size = Size::new(width, height);
            let most = size.area() * MAX_FAIR_PERCENT / 100;
            for seed in 0..3 {
                assert_eq!(no_guess_mines(size, most, seed).unwrap().view([]).mines(), most);
            }
            assert!(
                no_guess_mines(size, most + 1, 0).unwrap_err().to_string().contains("too dense")
            );
        }
    }
}
