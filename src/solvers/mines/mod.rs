//! Telling where the mines are, from what a player sees.

mod exact;
mod patterns;

pub(crate) use exact::{Exact, numbers_allow_mine};
pub(crate) use patterns::{Deduction, Knowledge, Patterns};

use super::{Note, Search, Solver, Tone, Unsolved};
use crate::games::mines::View;
use crate::grid::{Grid, Pos};
use crate::prose::percent;

/// Works out how likely each hidden cell is to hold a mine.
///
/// ```
/// use gridhall::grid::Pos;
/// use gridhall::solvers::{Search, Solvers};
///
/// let view = gridhall::formats::read_mines("1##\n1##".as_bytes(), 1)?;
/// let odds = Solvers::standard().mines().preferred().odds(&view, &mut Search::new())?;
/// assert_eq!([1, 2].map(|col| odds.chance(Pos::new(0, col))), [Some(0.5), Some(0.0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait MinesSolver: Solver {
    /// The odds on this board. A chance of exactly 0 or 1 must be certain.
    fn odds(&self, view: &View, search: &mut Search) -> Result<Odds, Unsolved>;
}

/// The chance of a mine in each hidden cell, and the cell to open next.
#[derive(Debug, Clone, PartialEq)]
pub struct Odds {
    chances: Grid<Option<f64>>,
    best: Option<Pos>,
}

impl Odds {
    /// Odds from a chance for each hidden cell, and `None` for each open one.
    ///
    /// The best cell is the safest. Among equals it is the one with the fewest hidden neighbours,
    /// which is the likeliest to open an area.
    pub fn new(chances: Grid<Option<f64>>) -> Self {
        let rank = |pos: Pos, chance: f64| {
            let hidden = chances.size().around(pos).filter(|&next| chances[next].is_some()).count();
            ((chance * 1e9).ceil() as u64, hidden)
        };
        let openable = chances
            .iter()
            .filter_map(|(pos, chance)| Some((pos, chance.filter(|&chance| chance < 1.0)?)));
        let best = openable.min_by_key(|&(pos, chance)| rank(pos, chance)).map(|(pos, _)| pos);
        Self { chances, best }
    }

    /// The chance of a mine in a hidden cell.
    pub fn chance(&self, pos: Pos) -> Option<f64> {
        self.chances.size().contains(pos).then(|| self.chances[pos]).flatten()
    }

    /// The cell to open next, unless only mines are left.
    pub fn best(&self) -> Option<Pos> {
        self.best
    }

    /// The hidden cells that are certain to be safe.
    pub(crate) fn safe_cells(&self) -> impl Iterator<Item = Pos> + '_ {
        self.chances.iter().filter(|&(_, &chance)| chance == Some(0.0)).map(|(pos, _)| pos)
    }

    /// Writes each cell's chance into it, in a form that needs no colour.
    pub(crate) fn drawn_on(&self, note: Note, cells: impl Iterator<Item = Pos>) -> Note {
        cells.fold(note, |note, pos| match self.chance(pos).map(percent) {
            None => note,
            Some(0) => note.label(Tone::Good, pos, "ok"),
            Some(100) => note.label(Tone::Bad, pos, "M"),
            Some(chance) => note.label(Tone::Frontier, pos, format!("{chance}%")),
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::games::mines::Minefield;
    use crate::grid::Size;
    use crate::solvers::Solvers;

    /// Tries every placing of the mines.
    fn brute_force(view: &View) -> Vec<(Pos, f64)> {
        let hidden: Vec<_> = view.hidden().collect();
        let mask = |pos: Pos| {
            (0..hidden.len()).filter(|&bit| hidden[bit].is_near(pos)).map(|bit| 1 << bit).sum()
        };
        let clues: Vec<(u32, u32)> =
            view.numbers().map(|(pos, number)| (mask(pos), number.into())).collect();
        let fits = |layout: &u32| {
            layout.count_ones() as usize == view.mines()
                && clues.iter().all(|(mask, number)| (layout & mask).count_ones() == *number)
        };
        let layouts: Vec<_> = (0..1 << hidden.len()).filter(fits).collect();
        let share =
            |bit: usize| layouts.iter().filter(|&layout| layout >> bit & 1 == 1).count() as f64;
        hidden
            .iter()
            .enumerate()
            .map(|(bit, &pos)| (pos, share(bit) / layouts.len() as f64))
            .collect()
    }

    #[test]
    fn exact_equals_brute_force_and_no_solver_is_wrongly_certain() {
        let mut rng = SmallRng::seed_from_u64(2);
        for _ in 0..400 {
            let size = Size::new(rng.random_range(3..=6), 3);
            let mut cells: Vec<_> = size.cells().collect();
            cells.shuffle(&mut rng);
            let (mines, safe) = cells.split_at(rng.random_range(1..=6));
            let field = Minefield::new(Grid::from_fn(size, |pos| mines.contains(&pos)), safe[0]);
            let view = field.view(safe.iter().copied().take(rng.random_range(1..5)));
            let expected = brute_force(&view);
            for solver in Solvers::standard().mines().iter() {
                let odds = solver.odds(&view, &mut Search::new()).unwrap();
                for &(pos, chance) in &expected {
                    let found = odds.chance(pos).unwrap();
                    let is_certain = |chance| chance == 0.0 || chance == 1.0;
                    if is_certain(found) || (solver.name() == "exact" && is_certain(chance)) {
                        assert_eq!(found, chance, "{} at {pos} of {view:?}", solver.name());
                    }
                    assert!(
                        solver.name() != "exact" || (found - chance).abs() < 1e-12,
                        "{pos} of {view:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn impossible_positions_are_named() {
        for (rows, mines) in
            [(["2#", "11"], 1), (["1#", "##"], 2), (["1##", "###"], 9), (["1#0", "###"], 3)]
        {
            let numbers =
                Grid::from_rows(&rows, |cell| Some(cell.to_digit(10).map(|digit| digit as u8)));
            let view = View::new(numbers.unwrap(), mines);
            assert_eq!(
                Exact.odds(&view, &mut Search::new()),
                Err(Unsolved::Impossible),
                "{rows:?}"
            );
        }
    }
}
