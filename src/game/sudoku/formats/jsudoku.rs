//! JSudoku's killer text: `3x3::k:`, and for each cell its cage's sum times 256 plus the cage's number.

use std::collections::BTreeMap;

use crate::game::sudoku::cages::Cage;
use crate::game::sudoku::constraints::{boxes, check_side};
use crate::game::sudoku::{Cells, Constraints, Puzzle};
use crate::game::{Refusal, refuse};
use crate::grid::{Pos, Size};
use crate::text::quoted;

/// The size of a box, the letters of further rules, and the numbers.
fn parts<'a>(
    before: &str,
    after: &'a str,
) -> Option<(Size, &'a str, impl Iterator<Item = &'a str>)> {
    let size = Size::parse(before).filter(|size| size.sides_within(1..=99))?;
    let (rules, rest) = after
        .split_once(":k:")
        .filter(|(rules, _)| rules.len() < 8 && rules.chars().all(char::is_alphabetic))?;
    let numbers = rest.split(|own: char| !own.is_ascii_digit() && own != ':').next()?;
    Some((size, rules, numbers.split_terminator(':')))
}

/// Whether it is the start of such a text, which a mail or a forum has wrapped.
pub(super) fn is_unfinished(line: &str) -> bool {
    let parts = line.split_once(':').and_then(|(before, after)| parts(before.trim_start(), after));
    parts.is_some_and(|(size, ..)| line.matches(':').count() < 3 + size.area().pow(2))
}

/// `None` if the two parts are no attempt at one.
pub(super) fn read(before: &str, after: &str) -> Option<Result<Puzzle, Refusal>> {
    let (size, rules, numbers) = parts(before, after)?;
    Some(puzzle(size, rules, &numbers.collect::<Vec<_>>()))
}

fn puzzle(size: Size, rules: &str, numbers: &[&str]) -> Result<Puzzle, Refusal> {
    let side = size.area();
    check_side(side)?;
    if !["", "d"].contains(&rules) {
        refuse!(unsupported_constraint, name = quoted(rules));
    }
    // Nothing says which of the two numbers counts the rows of a box.
    if size.width() != size.height() {
        refuse!(jsudoku_boxes, size);
    }
    if numbers.len() != side * side {
        refuse!(cell_count, expected = side * side, cells = numbers.len());
    }
    let mut by_number: BTreeMap<usize, (usize, Cells)> = BTreeMap::new();
    for (cell, number) in Cells::block(Pos::default(), Size::new(side, side)).iter().zip(numbers) {
        let (cell, Ok(number)) = (Cells::only(cell), number.parse::<usize>()) else {
            refuse!(cell_value, cell = Cells::only(cell).name(), value = quoted(number))
        };
        if number < 256 {
            continue;
        }
        let (sum, cells) = by_number.entry(number % 256).or_insert((number / 256, cell));
        if *sum != number / 256 {
            refuse!(
                cage_has_two_sums,
                cell = cell.name(),
                sum = number / 256,
                first = cells.name(),
                other = *sum
            );
        }
        *cells = *cells | cell;
    }
    let cages: Result<_, _> =
        by_number.into_values().map(|(sum, cells)| Cage::read(cells, Some(sum))).collect();
    Puzzle::checked(Constraints::checked(side, boxes(size), [rules == "d"; 2], cages?)?, &[])
}
