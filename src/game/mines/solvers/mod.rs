//! Telling where the mines are, from what a player sees.

mod border;
mod constraints;
mod count;
mod exact;
pub(super) mod guess;
mod lookahead;
mod patterns;

use std::sync::Arc;

pub(super) use count::Counter;
pub(super) use exact::{Exact, certain_cells, numbers_allow_mine};
use lookahead::Lookahead;
use patterns::Patterns;
pub(super) use patterns::{Deduction, Knowledge};

use super::View;
use crate::game::{Note, Search, Shelf, Solver, Solvers, Tone, Unsolved};
use crate::grid::{Grid, Pos};
use crate::text::percent;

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

    /// What to open next: some cells that are certain to be safe, or else the best guess.
    fn cells_to_open(&self, view: &View, search: &mut Search) -> Result<Vec<Pos>, Unsolved> {
        let odds = self.odds(view, search)?;
        let safe: Vec<Pos> = odds.safe_cells().collect();
        Ok(if safe.is_empty() { odds.best().into_iter().collect() } else { safe })
    }
}

/// The standard solvers, the default first.
pub(super) fn standard() -> Vec<Arc<dyn MinesSolver>> {
    vec![Arc::new(Lookahead), Arc::new(Exact), Arc::new(Patterns)]
}

impl Solvers {
    /// The minesweeper solvers.
    pub fn mines(&self) -> &Shelf<dyn MinesSolver> {
        self.shelf()
    }

    /// The minesweeper solvers, to add to.
    pub fn mines_mut(&mut self) -> &mut Shelf<dyn MinesSolver> {
        self.shelf_mut()
    }
}

/// Why a cell is the best guess.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Guess {
    Safest,
    /// Nothing can ever tell it from another cell.
    CoinToss,
    /// Its safety and what it may reveal give it the best score.
    Scored,
    /// It has this chance of clearing a region on which the rest of the board has no bearing.
    Enclosed(f64),
    /// Every way to play on was tried, and it has this chance of winning.
    Endgame(f64),
}

/// The chance of a mine in each hidden cell, and the cell to open next.
#[derive(Debug, Clone, PartialEq)]
pub struct Odds {
    chances: Grid<Option<f64>>,
    safest: Option<Pos>,
    best: Option<Pos>,
    reason: Guess,
    is_estimate: bool,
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
        Self { chances, safest: best, best, reason: Guess::Safest, is_estimate: false }
    }

    /// The same odds, with another cell as the one to open next.
    #[must_use]
    pub fn with_best(self, best: Pos) -> Self {
        Self { best: Some(best), ..self }
    }

    fn with_guess(self, best: Pos, reason: Guess) -> Self {
        Self { reason, ..self.with_best(best) }
    }

    /// The same odds, labelled as an estimate.
    #[must_use]
    pub fn into_estimate(self) -> Self {
        Self { is_estimate: true, ..self }
    }

    /// Whether the chances between 0 and 1 are only estimates.
    pub fn is_estimate(&self) -> bool {
        self.is_estimate
    }

    pub(super) fn safest(&self) -> Option<Pos> {
        self.safest
    }

    pub(super) fn reason(&self) -> Guess {
        self.reason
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
    pub(super) fn safe_cells(&self) -> impl Iterator<Item = Pos> + '_ {
        self.chances.iter().filter(|&(_, &chance)| chance == Some(0.0)).map(|(pos, _)| pos)
    }

    /// Writes each cell's chance into it, in a form that needs no colour.
    pub(crate) fn label_cells(&self, note: Note, cells: impl Iterator<Item = Pos>) -> Note {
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
    use crate::game::mines::Minefield;
    use crate::grid::Size;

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
                    if is_certain(found) || (solver.name() != "patterns" && is_certain(chance)) {
                        assert_eq!(found, chance, "{} at {pos} of {view:?}", solver.name());
                    }
                    assert!(
                        solver.name() == "patterns" || (found - chance).abs() < 1e-12,
                        "{pos} of {view:?}"
                    );
                }
            }
        }
    }

    /// How many of a position's layouts the best play wins after opening `first`, by trying everything.
    fn best_play(fields: &[Minefield], opened: &[Pos], first: Pos) -> usize {
        let opened = [opened, &[first]].concat();
        let mut outcomes: Vec<(View, Vec<Minefield>)> = Vec::new();
        for field in fields.iter().filter(|field| !field.is_mine(first)) {
            let view = field.view(opened.clone());
            match outcomes.iter_mut().find(|(seen, _)| *seen == view) {
                Some((_, alike)) => alike.push(field.clone()),
                None => outcomes.push((view, vec![field.clone()])),
            }
        }
        let wins = |(view, alike): &(View, Vec<Minefield>)| match alike.len() {
            1 => 1,
            _ => view.hidden().map(|next| best_play(alike, &opened, next)).max().unwrap(),
        };
        outcomes.iter().map(wins).sum()
    }

    #[test]
    fn with_few_layouts_left_the_guess_wins_as_often_as_any_play() {
        let (mut rng, size, mut checked) = (SmallRng::seed_from_u64(3), Size::new(3, 3), 0);
        for _ in 0..60 {
            let (mines, start) = (rng.random_range(2..5), size.pos(rng.random_range(0..9)));
            let layouts = (0..512_u32)
                .filter(|bits| bits.count_ones() == mines && bits >> size.index(start) & 1 == 0);
            let mut fields: Vec<_> = layouts
                .map(|bits| {
                    Minefield::new(
                        Grid::from_fn(size, |pos| bits >> size.index(pos) & 1 == 1),
                        start,
                    )
                })
                .collect();
            fields.shuffle(&mut rng);
            let view = fields[0].view([]);
            fields.retain(|field| field.view([]) == view);
            let odds = Lookahead.odds(&view, &mut Search::new()).unwrap();
            if let Guess::Endgame(chance) = odds.reason() {
                let most = view.hidden().map(|pos| best_play(&fields, &[], pos)).max().unwrap();
                assert_eq!(
                    (best_play(&fields, &[], odds.best().unwrap()), chance),
                    (most, most as f64 / fields.len() as f64),
                    "{view:?}"
                );
                checked += 1;
            }
        }
        assert!(checked > 30);
    }

    pub(super) fn position(rows: &[&str], mines: usize) -> View {
        View::new(
            Grid::from_rows(rows, |cell| Some(cell.to_digit(10).map(|digit| digit as u8))).unwrap(),
            mines,
        )
    }

    #[test]
    fn patterns_calls_its_chances_estimates_and_refuses_a_count_that_cannot_fit() {
        let odds = |mines| Patterns.odds(&position(&["1###", "####"], mines), &mut Search::new());
        assert!(odds(2).unwrap().is_estimate());
        for mines in [0, 6] {
            assert_eq!(odds(mines).err(), Some(Unsolved::Impossible));
        }
    }

    #[test]
    fn a_position_too_tangled_to_count_gets_a_labelled_estimate() {
        let (mut rng, size) = (SmallRng::seed_from_u64(4), Size::new(60, 60));
        let is_open = |pos: &Pos| pos.row() % 2 == 1 && pos.col() % 2 == 1;
        let field = Minefield::new(
            Grid::from_fn(size, |pos| !is_open(&pos) && rng.random_bool(0.5)),
            Pos::new(1, 1),
        );
        let view = field.view(size.cells().filter(is_open));
        let odds = Lookahead.odds(&view, &mut Search::new().with_nodes(100_000)).unwrap();
        assert!(odds.is_estimate() && odds.safe_cells().all(|pos| !field.is_mine(pos)));
        let error = |pos: Pos| (odds.chance(pos).unwrap() - f64::from(field.is_mine(pos))).powi(2);
        assert!(
            view.hidden().map(error).sum::<f64>() < 0.2 * view.hidden().count() as f64,
            "no better than a coin"
        );
        assert!(
            !Lookahead
                .odds(&position(&["1##", "###"], 2), &mut Search::new())
                .unwrap()
                .is_estimate()
        );
    }

    #[test]
    fn impossible_positions_are_named() {
        for (rows, mines) in
            [(["2#", "11"], 1), (["1#", "##"], 2), (["1##", "###"], 9), (["1#0", "###"], 3)]
        {
            let view = position(&rows, mines);
            assert_eq!(
                Exact.odds(&view, &mut Search::new()),
                Err(Unsolved::Impossible),
                "{rows:?}"
            );
        }
    }
}
