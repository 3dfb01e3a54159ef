//! What cages give: their combinations, the digits that they must hold, and the rule of 45.

use super::deduction::{CandidateSet, Deduction, Finding, Technique};
use crate::game::sudoku::cages::{Cage, Fillings, combinations};
use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::sums::Sum;
use crate::game::sudoku::{Cells, Digits};
use crate::text::{Text, ToText, or_list, sentences, text};

/// A sentence lists no more combinations than this.
const LISTED: usize = 4;
/// A sum over more empty cells is beyond a person, and so is one over as many in which digits may repeat.
const MAX_EMPTY: usize = 4;

/// The candidates of `cells` that are not among the digits given for each.
fn others(cells: Cells, digits: &[Digits]) -> CandidateSet {
    let of_cell = |(cell, &kept)| CandidateSet::of(Cells::only(cell), Digits::ALL.without(kept));
    cells.iter().zip(digits).map(of_cell).collect()
}

fn added(digits: Digits) -> String {
    digits.iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join("+")
}

fn open_cages<'a>(grid: &Candidates<'a>) -> impl Iterator<Item = (&'a Cage, Fillings)> {
    let cages = grid.constraints().cages().iter();
    cages
        .filter(|cage| !(cage.cells & grid.empty()).is_empty())
        .map(|cage| (cage, grid.fillings(cage.cells, cage.sum, Digits::ALL)))
}

fn possible_sets(grid: &Candidates<'_>, cage: &Cage) -> Vec<Digits> {
    let fits = |&set: &Digits| !grid.fillings(cage.cells, cage.sum, set).digits[0].is_empty();
    combinations(cage.cells.len(), cage.sum, Digits::ALL).filter(fits).collect()
}

/// A candidate that no way to fill its cage has. People begin where there is least choice.
pub(super) fn combination(grid: &Candidates<'_>) -> Option<Deduction> {
    grid.constraints()
        .cages()
        .iter()
        .find_map(|cage| last_cell(grid, cage))
        .or_else(|| narrowed(grid))
}

fn last_cell(grid: &Candidates<'_>, cage: &Cage) -> Option<Deduction> {
    let empty = Some(cage.cells & grid.empty()).filter(|empty| empty.len() == 1)?;
    let digit = cage.sum?.checked_sub(grid.grid().sum_of(cage.cells) as u8)?;
    let words = || (cage.to_text(), text!(cage_last_cell, cage, digit, cell = empty.name()));
    placing(grid, Technique::Combination, digit, [cage.cells, cage.cells], words)
}

/// Puts `digit` into the one empty cell of `cells`, if it is a candidate there.
fn placing(
    grid: &Candidates<'_>,
    technique: Technique,
    digit: u8,
    [cells, area]: [Cells; 2],
    words: impl FnOnce() -> (Text, Text),
) -> Option<Deduction> {
    let cell = (cells & grid.empty())
        .first()
        .filter(|&cell| digit <= 9 && grid.digits(cell).contains(digit))?;
    let ((location, reason), none) = (words(), CandidateSet::default());
    Some(Deduction {
        order: Vec::new(),
        technique,
        places: Some((cell, digit)),
        removes: none,
        premises: none,
        pattern: cells,
        area,
        location,
        reason,
    })
}

fn narrowed(grid: &Candidates<'_>) -> Option<Deduction> {
    let useful = open_cages(grid).filter_map(|(cage, fillings)| {
        let rules_out = others(cage.cells, &fillings.digits);
        let left: usize = fillings.digits.iter().map(|digits| digits.len().saturating_sub(1)).sum();
        (!rules_out.left_in(grid).cells().is_empty()).then_some((left, cage, rules_out))
    });
    let (_, cage, rules_out) = useful.min_by_key(|(left, ..)| *left)?;
    let by_sum: Vec<Digits> = cage.combinations(grid.constraints().digits(), grid.grid()).collect();
    // Where the sum alone rules something out, that is said first, and by itself.
    let usable = by_sum.iter().fold(Digits::NONE, |all, &set| all | set);
    let unusable = CandidateSet::of(cage.cells, Digits::ALL.without(usable));
    let is_by_sum =
        (1..=LISTED).contains(&by_sum.len()) && !unusable.left_in(grid).cells().is_empty();
    let (rules_out, premises) = match is_by_sum {
        true => (unusable, CandidateSet::default()),
        false => (rules_out, CandidateSet::of(cage.cells, Digits::ALL)),
    };
    let finding =
        Finding { technique: Technique::Combination, rules_out, premises, area: cage.cells };
    finding.into_deduction(grid, || {
        let listed = |sets: &[Digits]| or_list(sets.iter().copied().map(added));
        let sets = possible_sets(grid, cage);
        let reason = match sets.len() {
            _ if is_by_sum => text!(cage_can_be, cage, sets = listed(&by_sum)),
            1..=LISTED => text!(cage_fits_only, cage, sets = listed(&sets)),
            _ => text!(cage_cannot_complete, cage),
        };
        (cage.to_text(), reason)
    })
}

/// A digit that a cage must hold leaves each cell that sees all its places there.
pub(super) fn certain_digit(grid: &Candidates<'_>) -> Option<Deduction> {
    open_cages(grid).find_map(|(cage, fillings)| {
        fillings.certain.without(grid.grid().digits_in(cage.cells)).iter().find_map(|digit| {
            let places = Some(grid.places(digit) & cage.cells).filter(|cells| !cells.is_empty())?;
            let seeing = Some(grid.constraints().common_peers(places) & grid.places(digit));
            let rules_out =
                CandidateSet::of(seeing.filter(|cells| !cells.is_empty())?, Digits::only(digit));
            let premises = CandidateSet::of(cage.cells, Digits::ALL);
            Finding { technique: Technique::CageDigit, rules_out, premises, area: cage.cells }
                .into_deduction(grid, || {
                    (cage.to_text(), text!(cage_needs_digit, cage, digit, cells = places.names()))
                })
        })
    })
}

/// Where a sum comes from, and what is left of it for its empty cells.
fn sum_in_words(grid: &Candidates<'_>, sum: Sum) -> (Text, Text) {
    let (constraints, total) = (grid.constraints(), sum.total);
    let (area, whole) = (sum.location(constraints.units()), sum.whole(constraints.side()));
    let (cells, empty) = (sum.cells.names(), sum.cells & grid.empty());
    let origin = match sum.is_outside {
        true => text!(sum_outside, area, whole, cages = whole + total, cells, total),
        false => text!(sum_inside, area, whole, cages = whole - total, cells, total),
    };
    let left = total - grid.grid().sum_of(sum.cells) as i32;
    let rest = (empty != sum.cells).then(|| text!(sum_leaves, left, cells = empty.names()));
    (text!(where_cages_in, area), sentences([origin, rest.unwrap_or_default()]))
}

/// Of the sums with this many empty cells, each with what those must add up to, the smallest areas first.
fn open_sums(
    grid: &Candidates<'_>,
    empty: std::ops::RangeInclusive<usize>,
) -> Vec<(Sum, Cells, u8)> {
    let open = grid.constraints().sums().iter().filter_map(|&sum| {
        let cells = Some(sum.cells & grid.empty()).filter(|cells| empty.contains(&cells.len()))?;
        Some((sum, cells, u8::try_from(sum.total - grid.grid().sum_of(sum.cells) as i32).ok()?))
    });
    let mut open: Vec<_> = open.collect();
    open.sort_by_key(|(sum, cells, _)| (cells.len(), sum.whole(1)));
    open
}

/// A sum with one empty cell.
pub(super) fn rule_of_45(grid: &Candidates<'_>) -> Option<Deduction> {
    open_sums(grid, 1..=1).into_iter().find_map(|(sum, _, digit)| {
        let area = sum.area(grid.constraints().units());
        placing(grid, Technique::RuleOf45, digit, [sum.cells, area], || sum_in_words(grid, sum))
    })
}

/// For two or three cells that need not all differ: the digits that each has in some way to make `total`.
fn with_repeats(grid: &Candidates<'_>, cells: Cells, total: u8) -> [Digits; 9] {
    let (cells, mut kept): (Vec<usize>, _) = (cells.iter().collect(), [Digits::NONE; 9]);
    let marks: Vec<Digits> = cells.iter().map(|&cell| grid.digits(cell)).collect();
    let thirds = marks.get(2).map_or(vec![0], |marks| marks.iter().collect());
    for (second, &third) in
        marks[1].iter().flat_map(|second| thirds.iter().map(move |third| (second, third)))
    {
        let digits = [total.saturating_sub(second + third).min(10), second, third];
        let clash = |(one, other): (usize, usize)| {
            digits[one] == digits[other]
                && grid.constraints().peers(cells[one]).contains(cells[other])
        };
        if marks[0].contains(digits[0]) && ![(0, 1), (0, 2), (1, 2)].into_iter().any(clash) {
            kept.iter_mut()
                .zip(digits)
                .for_each(|(kept, digit)| *kept = *kept | Digits::only(digit));
        }
    }
    kept
}

/// A sum with a few empty cells.
pub(super) fn innies_and_outies(grid: &Candidates<'_>) -> Option<Deduction> {
    open_sums(grid, 2..=MAX_EMPTY).into_iter().find_map(|(sum, cells, total)| {
        let kept = match grid.constraints().are_distinct(cells) {
            true => grid.fillings(cells, Some(total), Digits::ALL).digits,
            false if cells.len() < MAX_EMPTY => with_repeats(grid, cells, total),
            false => return None,
        };
        let (rules_out, premises) = (others(cells, &kept), CandidateSet::of(cells, Digits::ALL));
        let area = sum.area(grid.constraints().units()) | cells;
        Finding { technique: Technique::InniesAndOuties, rules_out, premises, area }
            .into_deduction(grid, || sum_in_words(grid, sum))
    })
}
