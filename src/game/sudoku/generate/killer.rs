//! Cages for a full grid: drawn at random, cut wherever the level's logic gets stuck, and merged while it is too easy.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{SudokuLevel, any_cell};
use crate::game::Random;
use crate::game::sudoku::cages::Cage;
use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::solvers::logic::{Technique, grade};
use crate::game::sudoku::{Cells, Constraints, Sudoku};

/// A killer hardly ever turns on a chain, so an expert one has this many hard steps instead.
const EXPERT_STEPS: usize = 6;

/// Cages that are too easy are merged, at most so many times and to so many cells.
const MERGES: usize = 8;
const LARGEST: usize = 5;

fn hard_steps(steps: &[Technique]) -> usize {
    steps.iter().filter(|step| SudokuLevel::Hard.techniques().contains(step)).count()
}

/// By the steps that a killer takes.
fn level_of(steps: &[Technique]) -> SudokuLevel {
    match hard_steps(steps) {
        0 if steps.is_empty() => SudokuLevel::Easy,
        0 => SudokuLevel::Medium,
        1..EXPERT_STEPS => SudokuLevel::Hard,
        _ => SudokuLevel::Expert,
    }
}

/// The sizes that a cage is drawn from, and how many cages of one cell there may be in the end.
fn sizes(level: SudokuLevel) -> (&'static [usize], usize) {
    match level {
        SudokuLevel::Easy => (&[2, 2, 2, 3], 8),
        SudokuLevel::Medium => (&[2, 2, 2, 3, 3], 4),
        SudokuLevel::Hard => (&[2, 2, 3, 3, 4], 4),
        SudokuLevel::Expert => (&[3, 3, 4], 4),
    }
}

/// `None` if these cages did not come to that level.
pub(super) fn cages(
    level: SudokuLevel,
    solution: &Sudoku,
    rng: &mut Random,
) -> Option<Constraints> {
    let (plain, hardest) = (Constraints::plain(), *level.min(SudokuLevel::Hard).techniques().end());
    let caged = |shapes: &[Cells]| {
        let cage = |&cells: &Cells| Cage { cells, sum: Some(solution.sum_of(cells) as u8) };
        plain.with_cages(shapes.iter().map(cage).collect())
    };
    let (blank, (sizes, most_singles)) = (Candidates::new(plain, &Sudoku::BLANK)?, sizes(level));
    let (mut shapes, mut known) = (partition(solution, sizes, rng), None);
    let mut steps = loop {
        if shapes.iter().filter(|shape| !shape.has_several()).count() > most_singles {
            return None;
        }
        let constraints = caged(&shapes);
        let mut grid = known.unwrap_or(blank).under(&constraints);
        match grade(&mut grid, hardest) {
            // What the uncut cages gave may be harder to find now, so it is graded from the start.
            Some(_) if known.take().is_some() => {}
            Some(steps) => break steps,
            None => {
                cut(&mut shapes, grid.empty(), rng)?;
                known = Some(grid.under(plain));
            }
        }
    };
    for _ in 0..MERGES {
        if level_of(&steps) >= level {
            break;
        }
        let larger = merged(&shapes, solution, rng)?;
        let graded = grade(&mut blank.under(&caged(&larger)), hardest);
        if let Some(harder) = graded
            .filter(|harder| hard_steps(harder) >= hard_steps(&steps) && level_of(harder) <= level)
        {
            (shapes, steps) = (larger, harder);
        }
    }
    (level_of(&steps) == level).then(|| caged(&shapes))
}

/// With two small neighbours made one cage.
fn merged(shapes: &[Cells], solution: &Sudoku, rng: &mut Random) -> Option<Vec<Cells>> {
    let pairs = shapes.iter().flat_map(|&one| {
        let beside = one.with_neighbours();
        shapes
            .iter()
            .filter(move |&&other| one < other && !(beside & other).is_empty())
            .map(move |&other| one | other)
    });
    let fitting: Vec<Cells> = pairs
        .filter(|&both| both.len() <= LARGEST && solution.repeated_in(both).is_none())
        .collect();
    let both = *fitting.choose(rng)?;
    Some(shapes.iter().copied().filter(|&shape| (shape & both).is_empty()).chain([both]).collect())
}

/// A piece of `within` of at most `size` cells, all of whose digits differ.
fn grown(start: usize, within: Cells, size: usize, solution: &Sudoku, rng: &mut Random) -> Cells {
    let mut cells = Cells::only(start);
    while cells.len() < size {
        let (held, beside) = (solution.digits_in(cells), cells.with_neighbours() & within);
        let fitting = beside.iter().filter(|&cell| !held.contains(solution.cells()[cell]));
        let Some(next) = any_cell(fitting.collect(), rng) else { break };
        cells = cells | Cells::only(next);
    }
    cells
}

fn partition(solution: &Sudoku, sizes: &[usize], rng: &mut Random) -> Vec<Cells> {
    let (mut free, mut shapes) = (Constraints::plain().cells(), Vec::<Cells>::new());
    // Going row by row leaves fewer cells walled in than a random order does.
    while let Some(start) = free.first() {
        let shape = grown(start, free, sizes.choose(rng).copied().unwrap_or(2), solution, rng);
        free = free.without(shape);
        let can_take = |other: &&mut Cells| {
            !shape.has_several()
                && !(shape.with_neighbours() & **other).is_empty()
                && !solution.digits_in(**other).contains(solution.cells()[start])
        };
        match shapes.iter_mut().filter(can_take).min_by_key(|other| other.len()) {
            Some(other) => *other = *other | shape,
            None => shapes.push(shape),
        }
    }
    shapes
}

/// Cuts in two the cage that has the most empty cells, into halves if it can.
fn cut(shapes: &mut Vec<Cells>, empty: Cells, rng: &mut Random) -> Option<()> {
    shapes.shuffle(rng);
    let shape = shapes
        .iter_mut()
        .max_by_key(|shape| (**shape & empty).len().min(rng.random_range(3..=5)))?;
    let halves = shape.iter().flat_map(|cell| {
        let beside = (Cells::only(cell).with_neighbours() & *shape).iter();
        beside.map(move |other| Cells::only(cell) | Cells::only(other))
    });
    let is_useful = |&part: &Cells| {
        let rest = shape.without(part);
        rest.first_piece() == rest && !(part & empty).is_empty() && !(rest & empty).is_empty()
    };
    let part =
        halves.filter(is_useful).max_by_key(|&part| part.len().min(shape.without(part).len()))?;
    *shape = shape.without(part);
    shapes.push(part);
    Some(())
}
