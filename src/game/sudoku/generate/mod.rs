//! Sudoku with one solution, graded by the hardest technique that it needs.

mod jigsaw;
mod killer;

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use rand::RngExt;
use rand::seq::SliceRandom;

use super::solvers::logic::{Technique, grade};
use super::solvers::{Candidates, Lanes, Propagate, Solutions, SudokuSolver};
use super::{Cells, Constraints, Digits, Puzzle, Sudoku};
use crate::game::{Random, Search, Unsolved, random};

/// A puzzle that takes more to prove is far beyond chains.
const MOST_NODES: u64 = 2_000;

/// The kinds of sudoku that can be generated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SudokuKind {
    Classic,
    Killer,
    Jigsaw,
    X,
    SixBySix,
    FourByFour,
}

impl SudokuKind {
    /// A small grid has no room for harder patterns.
    pub(super) fn has_level(self, level: SudokuLevel) -> bool {
        match self {
            Self::FourByFour => level == SudokuLevel::Easy,
            Self::SixBySix => level != SudokuLevel::Expert,
            _ => true,
        }
    }

    /// Before any cages are added, or any regions reshaped.
    fn boxed(self) -> &'static Arc<Constraints> {
        static BOXED: LazyLock<[Arc<Constraints>; 3]> = LazyLock::new(|| {
            [(9, true), (6, false), (4, false)]
                .map(|(side, is_x)| Arc::new(Constraints::boxed(side, [is_x; 2])))
        });
        match self {
            Self::X => &BOXED[0],
            Self::SixBySix => &BOXED[1],
            Self::FourByFour => &BOXED[2],
            Self::Classic | Self::Killer | Self::Jigsaw => Constraints::plain(),
        }
    }
}

/// How hard a sudoku is, by the hardest technique that it needs. None needs a guess.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SudokuLevel {
    /// Singles.
    Easy,
    /// Pointing, claiming, and naked and hidden subsets.
    Medium,
    /// Fish, wings and colouring.
    Hard,
    /// Alternating chains.
    Expert,
}

impl SudokuLevel {
    pub(super) fn techniques(self) -> RangeInclusive<Technique> {
        match self {
            Self::Easy => Technique::HiddenSingle..=Technique::Combination,
            Self::Medium => Technique::Pointing..=Technique::HiddenQuad,
            Self::Hard => Technique::InniesAndOuties..=Technique::Colouring,
            Self::Expert => Technique::Chain..=Technique::Chain,
        }
    }
}

/// A puzzle of this level with exactly one solution, its givens symmetric about the centre.
///
/// ```
/// use gridhall::generate::{SudokuLevel, sudoku};
///
/// assert_eq!(sudoku(SudokuLevel::Expert, 7), sudoku(SudokuLevel::Expert, 7));
/// ```
pub fn sudoku(level: SudokuLevel, seed: u64) -> Sudoku {
    let found = of_kind(SudokuKind::Classic, level, &mut Search::new().with_seed(seed));
    found.expect("a search with no limit does not stop").0.givens
}

/// A puzzle that the logic of its level finishes, and its solution. The kind must have that level.
pub(super) fn of_kind(
    kind: SudokuKind,
    level: SudokuLevel,
    search: &mut Search,
) -> Result<(Puzzle, Sudoku), Unsolved> {
    let (mut rng, techniques) = (random(search.seed()), level.techniques());
    let is_of_level = |(puzzle, _): &(Puzzle, Sudoku)| {
        level == SudokuLevel::Easy
            || needs(puzzle, *techniques.end()).is_some_and(|needed| techniques.contains(&needed))
    };
    loop {
        search.tick_slowly()?;
        let found = match kind {
            SudokuKind::Killer => killer(level, &mut rng),
            SudokuKind::Jigsaw | SudokuKind::X if level == SudokuLevel::Expert => {
                solved(kind, &mut rng)
                    .and_then(|full| Some((until_chains(&full, &mut rng)?, full.givens)))
            }
            _ => with_givens(kind, level, &mut rng).filter(is_of_level),
        };
        if let Some(found) = found {
            return Ok(found);
        }
    }
}

/// A puzzle that is as bare as can be, or a medium or hard killer, and its solution. It may fail.
pub(super) fn for_problems(
    kind: SudokuKind,
    level: SudokuLevel,
    rng: &mut Random,
) -> Option<(Puzzle, Sudoku)> {
    match kind {
        SudokuKind::Killer => killer(level.max(SudokuLevel::Medium), rng),
        _ => with_givens(kind, SudokuLevel::Expert, rng),
    }
}

fn killer(level: SudokuLevel, rng: &mut Random) -> Option<(Puzzle, Sudoku)> {
    let solution = full_grid(Constraints::plain(), rng)?;
    let constraints = Arc::new(killer::cages(level, &solution, rng)?);
    Some((Puzzle { constraints, givens: Sudoku::BLANK }, solution))
}

/// With every cell given.
fn solved(kind: SudokuKind, rng: &mut Random) -> Option<Puzzle> {
    let mut givens = full_grid(kind.boxed(), rng)?;
    let constraints = match kind {
        SudokuKind::Jigsaw => Arc::new(jigsaw::regions(&mut givens, rng)?),
        _ => kind.boxed().clone(),
    };
    Some(Puzzle { constraints, givens })
}

fn with_givens(kind: SudokuKind, level: SudokuLevel, rng: &mut Random) -> Option<(Puzzle, Sudoku)> {
    let full = solved(kind, rng)?;
    let solution = full.givens;
    Some((remove_givens(full, level, rng), solution))
}

/// A 9x9 variant that is as bare as can be is mostly beyond chains, and slow to prove. So this takes
/// out the givens that singles can do without, and then more only until a chain is needed.
fn until_chains(full: &Puzzle, rng: &mut Random) -> Option<Puzzle> {
    let (mut puzzle, mut order) = (full.clone(), Vec::from_iter(0..=40));
    order.shuffle(rng);
    let without = |puzzle: &Puzzle, cell: usize| {
        let mut barer = puzzle.clone();
        [cell, 80 - cell].into_iter().for_each(|cell| barer.givens.set(cell, 0));
        barer
    };
    order.retain(|&cell| {
        let barer = without(&puzzle, cell);
        let is_single = |cell| barer.constraints.allowed(&barer.givens, cell).len() == 1;
        let is_needed = !(is_single(cell) && is_single(80 - cell))
            && needs(&barer, Technique::NakedSingle).is_none();
        puzzle.givens = if is_needed { puzzle.givens } else { barer.givens };
        is_needed
    });
    for cell in order {
        let barer = without(&puzzle, cell);
        if let Ok(Solutions::One(_)) =
            Propagate.solve_variant(&barer, &mut Search::new().with_nodes(MOST_NODES))
        {
            let mut candidates = Candidates::new(&barer.constraints, &barer.givens)?;
            if grade(&mut candidates, Technique::Colouring).is_some() {
                puzzle.givens = barer.givens;
                continue;
            }
            // Chains find most of what the slow patterns would.
            while let Some(chain) = Technique::Chain.find(&candidates) {
                chain.apply(&mut candidates);
                if grade(&mut candidates, Technique::NakedPair).is_some() {
                    return Some(barer);
                }
            }
        }
    }
    None
}

fn any_cell(cells: Cells, rng: &mut Random) -> Option<usize> {
    cells.iter().nth(rng.random_range(0..cells.len().max(1)))
}

/// A random digit in the cell with the fewest candidates, again and again. `None` if one runs out.
fn full_grid(constraints: &Constraints, rng: &mut Random) -> Option<Sudoku> {
    let (mut grid, mut empty) = (Sudoku::BLANK, constraints.cells());
    let mut marks = [constraints.digits(); 81];
    // The empty cells, by their number of candidates.
    let mut by_count = [Cells::NONE; 10];
    by_count[constraints.side()] = empty;
    while let Some(count) = by_count.iter().position(|cells| !cells.is_empty()) {
        // The diagonals are the hardest to complete, so they come first.
        let first =
            Some(empty & constraints.on_diagonals()).filter(|cells| count > 1 && !cells.is_empty());
        let cell = first.unwrap_or(by_count[count]).first()?;
        let digit = marks[cell].iter().nth(rng.random_range(0..marks[cell].len().max(1)))?;
        grid.set(cell, digit);
        empty = empty.without(Cells::only(cell));
        let losing: Cells = (constraints.peers(cell) & empty)
            .iter()
            .filter(|&peer| marks[peer].contains(digit))
            .collect();
        losing.iter().for_each(|peer| marks[peer] = marks[peer].without(Digits::only(digit)));
        for count in 0..10 {
            let from_above = by_count.get(count + 1).map_or(Cells::NONE, |&cells| cells & losing);
            by_count[count] = by_count[count].without(losing) & empty | from_above;
        }
    }
    Some(grid)
}

/// The hardest technique that a puzzle needs, if those up to `hardest` finish it.
pub(super) fn needs(puzzle: &Puzzle, hardest: Technique) -> Option<Technique> {
    let steps = grade(&mut Candidates::new(&puzzle.constraints, &puzzle.givens)?, hardest)?;
    Some(steps.into_iter().max().unwrap_or(Technique::NakedSingle))
}

/// Takes out givens, in random order, while the level's logic can do without them. For chains, which
/// are slow to find, one solution is enough.
fn remove_givens(mut puzzle: Puzzle, level: SudokuLevel, rng: &mut Random) -> Puzzle {
    let (cells, side): (Vec<usize>, _) =
        (puzzle.constraints.cells().iter().collect(), puzzle.constraints.side());
    // With symmetric givens, a small grid hardly ever needs more than singles.
    let is_symmetric = side == 9 || level == SudokuLevel::Easy;
    let mut order =
        cells[..if is_symmetric { cells.len().div_ceil(2) } else { cells.len() }].to_vec();
    order.shuffle(rng);
    // Singles are only easy to find on a grid that is not too bare.
    let fewest = match side {
        _ if level > SudokuLevel::Easy => 0,
        9 => 36,
        6 => 15,
        _ => 6,
    };
    let mut spare = cells.len() - fewest;
    // A small grid is solved before vectors would pay.
    let solver: &dyn SudokuSolver = if side == 9 { &Lanes } else { &Propagate };
    for cell in order {
        let twin = if is_symmetric { cells[cells.len() - 1] - cell } else { cell };
        let (taken, before) = (Cells::only(cell) | Cells::only(twin), puzzle.givens);
        if taken.len() > spare {
            continue;
        }
        taken.iter().for_each(|cell| puzzle.givens.set(cell, 0));
        let is_single = |cell| puzzle.constraints.allowed(&puzzle.givens, cell).len() == 1;
        let is_unique =
            || matches!(solver.solve_variant(&puzzle, &mut Search::new()), Ok(Solutions::One(_)));
        let is_within = |hardest| needs(&puzzle, hardest).is_some();
        // In a variant a search costs more than the simpler techniques, which prove one solution too.
        let by_singles = || !puzzle.constraints.is_plain() && is_within(Technique::NakedSingle);
        let can_go = taken.iter().all(is_single)
            || match level {
                SudokuLevel::Easy => is_within(Technique::NakedSingle),
                SudokuLevel::Medium if side == 9 && !puzzle.constraints.is_plain() => {
                    is_within(Technique::NakedPair)
                }
                SudokuLevel::Expert => by_singles() || is_unique(),
                _ => by_singles() || is_unique() && is_within(*level.techniques().end()),
            };
        match can_go {
            true => spare -= taken.len(),
            false => puzzle.givens = before,
        }
    }
    puzzle
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jigsaw_whose_regions_reach_a_dead_end_begins_again() {
        for seed in [12_630, 13_124] {
            assert!(full_grid(Constraints::plain(), &mut random(seed)).is_some());
            assert!(solved(SudokuKind::Jigsaw, &mut random(seed)).is_none());
            let search = &mut Search::new().with_seed(seed);
            assert!(of_kind(SudokuKind::Jigsaw, SudokuLevel::Easy, search).is_ok());
        }
    }
}
