//! Irregular regions, made from a full grid in steps that keep it a solution.

use rand::RngExt;

use crate::game::Random;
use crate::game::sudoku::constraints::{boxes, usual_box};
use crate::game::sudoku::{Cells, Constraints, Sudoku};

const ATTEMPTS: usize = 20;
const ROUNDS: usize = 12;
const TRADES: usize = 60;
/// A region has no more cells than this in the row and the column of one that it takes, or it would be a snake.
const MOST_IN_LINE: usize = 5;

/// Changes `solution` to fit them. Searching for one would be slow, since many shapes have none.
/// `None` if a box is left. The trades can reach a dead end, from which it never goes.
pub(super) fn regions(solution: &mut Sudoku, rng: &mut Random) -> Option<Constraints> {
    let mut regions = boxes(usual_box(9));
    for _ in 0..ATTEMPTS {
        for _ in 0..ROUNDS {
            (0..TRADES).for_each(|_| trade(&mut regions, solution, rng));
            (0..3).for_each(|_| exchange_digits(&regions, solution, rng));
        }
        let fits_boxes = Constraints::plain().clash(solution).is_none();
        if !fits_boxes && !regions.iter().any(|region| boxes(usual_box(9)).contains(region)) {
            return Some(Constraints::of_regions(regions, [false; 2]));
        }
    }
    None
}

/// Two regions trade the cells in which they hold one digit, if both stay in one piece.
fn trade(regions: &mut [Cells], solution: &Sudoku, rng: &mut Random) {
    let cell = rng.random_range(0..81);
    let (given, beside) = (Cells::only(cell), Cells::only(cell).with_neighbours());
    let Some(own) = regions.iter().position(|region| region.contains(cell)) else { return };
    for other in (0..9).filter(|&other| other != own) {
        if (regions[other] & beside).is_empty() {
            continue;
        }
        let border = (regions[own].with_neighbours() & regions[other]).iter();
        let taken: Cells =
            border.filter(|&twin| solution.cells()[twin] == solution.cells()[cell]).collect();
        let traded = [regions[own].without(given) | taken, regions[other].without(taken) | given];
        let is_compact = |region: Cells, new: Cells| {
            new.first().is_some_and(|new| (region & Cells::in_line_with(new)).len() <= MOST_IN_LINE)
        };
        if is_compact(traded[0], taken)
            && is_compact(traded[1], given)
            && traded.iter().all(|&region| region.first_piece() == region)
        {
            [regions[own], regions[other]] = traded;
            return;
        }
    }
}

/// Exchanges two digits in some cells that share no unit with their other cells. Without this the
/// solution would still fit the boxes, which a player could use.
fn exchange_digits(regions: &[Cells], solution: &mut Sudoku, rng: &mut Random) {
    let (start, other) = (rng.random_range(0..81), rng.random_range(1..=9));
    let own = solution.cells()[start];
    let holders = solution.holding(own) | solution.holding(other);
    let in_same_unit = |cells: Cells| {
        let regions = regions.iter().copied().filter(|&region| !(region & cells).is_empty());
        regions
            .chain(cells.iter().map(Cells::in_line_with))
            .fold(Cells::NONE, |all, unit| all | unit)
    };
    for cell in holders.reached(Cells::only(start), in_same_unit).iter() {
        solution.set(cell, own + other - solution.cells()[cell]);
    }
}
