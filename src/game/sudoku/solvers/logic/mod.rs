//! Sudoku as people solve it: always the easiest technique that makes progress, and never a guess.

mod chains;
mod deduction;
mod fish;
mod forcing;
mod killer;
mod leftovers;
mod singles;
mod subsets;
mod wings;

#[cfg(test)]
mod tests;

pub(crate) use deduction::{CandidateSet, Deduction, Technique};

use super::{Candidates, Solutions, SudokuSolver};
use crate::game::sudoku::{Puzzle, SIZE, Sudoku};
use crate::game::{Note, Search, Tone, Unsolved, impl_solver};
use crate::text::text;

type Finder = fn(&Candidates<'_>) -> Option<Deduction>;

/// Easiest first.
const TECHNIQUES: [(Technique, Finder); 23] = [
    (Technique::HiddenSingle, singles::hidden),
    (Technique::NakedSingle, singles::naked),
    (Technique::Combination, killer::combination),
    (Technique::Pointing, subsets::pointing),
    (Technique::Claiming, subsets::claiming),
    (Technique::RuleOf45, killer::rule_of_45),
    (Technique::CageDigit, killer::certain_digit),
    (Technique::Leftovers, leftovers::find),
    (Technique::NakedPair, |grid| subsets::naked(grid, 2, Technique::NakedPair)),
    (Technique::HiddenPair, |grid| subsets::hidden(grid, 2, Technique::HiddenPair)),
    (Technique::NakedTriple, |grid| subsets::naked(grid, 3, Technique::NakedTriple)),
    (Technique::HiddenTriple, |grid| subsets::hidden(grid, 3, Technique::HiddenTriple)),
    (Technique::NakedQuad, |grid| subsets::naked(grid, 4, Technique::NakedQuad)),
    (Technique::HiddenQuad, |grid| subsets::hidden(grid, 4, Technique::HiddenQuad)),
    (Technique::InniesAndOuties, killer::innies_and_outies),
    (Technique::XWing, |grid| fish::find(grid, 2, Technique::XWing)),
    (Technique::Swordfish, |grid| fish::find(grid, 3, Technique::Swordfish)),
    (Technique::XyWing, |grid| wings::find(grid, Technique::XyWing)),
    (Technique::XyzWing, |grid| wings::find(grid, Technique::XyzWing)),
    (Technique::Jellyfish, |grid| fish::find(grid, 4, Technique::Jellyfish)),
    (Technique::Colouring, chains::colouring),
    (Technique::Chain, chains::alternating),
    (Technique::ForcingChain, forcing::find),
];

impl Technique {
    /// A step by this technique, whether or not an easier one would do.
    pub(crate) fn find(self, candidates: &Candidates<'_>) -> Option<Deduction> {
        TECHNIQUES[self as usize].1(candidates)
    }
}

/// The easiest next step that needs nothing harder than `hardest`.
pub(crate) fn next_step(candidates: &Candidates<'_>, hardest: Technique) -> Option<Deduction> {
    TECHNIQUES
        .iter()
        .take_while(|(technique, _)| *technique <= hardest)
        .find_map(|(_, find)| find(candidates))
}

/// Solves as far as the techniques up to `hardest` go. If they finish, returns the steps that went
/// beyond singles and a cage's combinations.
pub(crate) fn grade(candidates: &mut Candidates<'_>, hardest: Technique) -> Option<Vec<Technique>> {
    let mut steps = Vec::new();
    while candidates.settle() {
        if candidates.empty().is_empty() {
            return Some(steps);
        }
        let mut harder = TECHNIQUES.get(Technique::Pointing as usize..=hardest as usize)?.iter();
        let step = harder.find_map(|(_, find)| find(candidates))?;
        steps.push(step.technique);
        step.apply(candidates);
    }
    None
}

pub(super) struct Logic;

impl_solver!(Logic, "logic", text!(solver_logic));

impl SudokuSolver for Logic {
    fn solve(&self, puzzle: &Sudoku, search: &mut Search) -> Result<Solutions, Unsolved> {
        self.solve_variant(&(*puzzle).into(), search)
    }

    fn solve_variant(&self, puzzle: &Puzzle, search: &mut Search) -> Result<Solutions, Unsolved> {
        let Puzzle { constraints, givens: puzzle } = puzzle;
        let Some(mut candidates) = Candidates::new(constraints, puzzle) else {
            return Ok(Solutions::None);
        };
        let mut last_marked = Vec::new();
        while !candidates.empty().is_empty() {
            search.tick_slowly()?;
            if !candidates.by_count()[0].is_empty() || candidates.unit_without_place().is_some() {
                return Ok(Solutions::None);
            }
            let step = next_step(&candidates, Technique::ForcingChain).ok_or(Unsolved::Stuck)?;
            search.show(|| {
                let mut note = step.explained(&candidates);
                if let Some((cell, digit)) = step.places {
                    note = note.label(Tone::Target, SIZE.pos(cell), digit);
                }
                // The marks of the step before give way to the digits found so far.
                let restored = last_marked.iter().fold(Note::default(), |note, &pos| {
                    match candidates.grid().get(pos).filter(|_| puzzle.get(pos).is_none()) {
                        Some(digit) => note.label(Tone::Good, pos, digit),
                        None => note.mark(Tone::Clear, [pos]),
                    }
                });
                for (pos, mark) in &mut note.marks {
                    let found = candidates.grid().get(*pos).filter(|_| puzzle.get(*pos).is_none());
                    mark.label = mark.label.take().or(found.map(|digit| digit.to_string().into()));
                }
                last_marked = note.marks.iter().map(|&(pos, _)| pos).collect();
                note.marks.splice(0..0, restored.marks);
                note
            });
            step.apply(&mut candidates);
        }
        // No technique assumes that the solution is unique, so reaching one proves it.
        Ok(match constraints.clash(candidates.grid()) {
            None => Solutions::One(*candidates.grid()),
            Some(_) => Solutions::None,
        })
    }

    fn is_complete(&self) -> bool {
        false
    }
}

/// Every way to pick `size` of `items`, until `visit` finds something.
fn first_combination<T: Copy, R>(
    items: &[T],
    size: usize,
    visit: &mut dyn FnMut(&[T]) -> Option<R>,
) -> Option<R> {
    fn extend<T: Copy, R>(
        items: &[T],
        size: usize,
        picked: &mut Vec<T>,
        visit: &mut dyn FnMut(&[T]) -> Option<R>,
    ) -> Option<R> {
        if picked.len() == size {
            return visit(picked);
        }
        (0..items.len()).find_map(|first| {
            picked.push(items[first]);
            let found = extend(&items[first + 1..], size, picked, visit);
            picked.pop();
            found
        })
    }
    (items.len() >= size).then(|| extend(items, size, &mut Vec::with_capacity(size), visit))?
}
