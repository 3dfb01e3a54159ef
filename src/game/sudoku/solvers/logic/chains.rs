//! Colouring and alternating chains, both built from "one of these two is true".

use std::collections::VecDeque;

use super::deduction::{CandidateSet, Deduction, Finding, Technique, name};
use crate::game::sudoku::solvers::Candidates;
use crate::game::sudoku::{Cells, Digits, Unit};
use crate::text::{Text, text};

/// The only other place for `digit` in each unit of `cell` that has just two.
fn partners(grid: &Candidates<'_>, cell: usize, digit: u8) -> impl Iterator<Item = (Unit, usize)> {
    grid.constraints().units_of(cell).filter_map(move |unit| {
        let others = (grid.places(digit) & unit.cells()).without(Cells::only(cell));
        others.first().filter(|_| !others.has_several()).map(|other| (unit, other))
    })
}

fn seen_from(grid: &Candidates<'_>, cells: Cells) -> Cells {
    cells.iter().fold(Cells::NONE, |seen, cell| seen | grid.peers(cell))
}

pub(super) fn colouring(grid: &Candidates<'_>) -> Option<Deduction> {
    (1..=9).find_map(|digit| {
        let mut uncoloured = grid.places(digit);
        while let Some(seed) = uncoloured.first() {
            let (mut colours, mut linked_units) = ([Cells::only(seed), Cells::NONE], Cells::NONE);
            let mut waiting = vec![(seed, 0)];
            while let Some((cell, colour)) = waiting.pop() {
                for (unit, other) in partners(grid, cell, digit) {
                    linked_units = linked_units | unit.cells();
                    if !(colours[0] | colours[1]).contains(other) {
                        colours[1 - colour] = colours[1 - colour] | Cells::only(other);
                        waiting.push((other, 1 - colour));
                    }
                }
            }
            uncoloured = uncoloured.without(colours[0] | colours[1]);
            if let Some(deduction) = eliminate_by_colours(grid, digit, colours, linked_units) {
                return Some(deduction);
            }
        }
        None
    })
}

fn eliminate_by_colours(
    grid: &Candidates<'_>,
    digit: u8,
    colours: [Cells; 2],
    linked_units: Cells,
) -> Option<Deduction> {
    let area = colours[0] | colours[1];
    let clashing =
        colours.into_iter().find(|&colour| !(seen_from(grid, colour) & colour).is_empty());
    let ruled_out = clashing
        .unwrap_or((seen_from(grid, colours[0]) & seen_from(grid, colours[1])).without(area));
    let rules_out = CandidateSet::of(ruled_out, Digits::only(digit));
    let premises = CandidateSet::of(linked_units, Digits::only(digit));
    Finding { technique: Technique::Colouring, rules_out, premises, area }.into_deduction(
        grid,
        || {
            let conclusion = match clashing {
                Some(_) => text!(colour_clashes),
                None => text!(sees_both_colours),
            };
            let [first, second] = colours.map(Cells::names);
            let reason = text!(colouring_reason, digit, first, second, conclusion);
            (text!(where_two_places, digit), reason)
        },
    )
}

/// One digit in one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Candidate {
    cell: usize,
    digit: u8,
}

impl Candidate {
    fn index(self) -> usize {
        self.cell * 9 + usize::from(self.digit) - 1
    }

    /// All that it rules out if it is true.
    fn conflicts(self, grid: &Candidates<'_>) -> CandidateSet {
        let in_cell = CandidateSet::of(Cells::only(self.cell), Digits::ALL.toggled(self.digit));
        in_cell.union(CandidateSet::of(grid.peers(self.cell), Digits::only(self.digit)))
    }
}

struct Links<'a> {
    grid: &'a Candidates<'a>,
    marks: [Digits; 81],
    /// For each candidate, those that must be true if it is false.
    strong: Vec<Vec<Candidate>>,
    /// For each candidate, those with a strong link that must be false if it is true.
    weak: Vec<Vec<Candidate>>,
}

/// The shortest chain "if not this, then that, so not this, …" whose two ends conflict with one candidate.
pub(super) fn alternating(grid: &Candidates<'_>) -> Option<Deduction> {
    let marks: [Digits; 81] = std::array::from_fn(|cell| grid.digits(cell));
    let all =
        || (0..81).flat_map(|cell| marks[cell].iter().map(move |digit| Candidate { cell, digit }));
    let mut links =
        Links { grid, marks, strong: vec![Vec::new(); 729], weak: vec![Vec::new(); 729] };
    let cellmates = |of: Candidate| {
        marks[of.cell].toggled(of.digit).iter().map(move |digit| Candidate { digit, ..of })
    };
    for from in all() {
        let in_units =
            partners(grid, from.cell, from.digit).map(|(_, cell)| Candidate { cell, ..from });
        links.strong[from.index()] =
            in_units.chain(cellmates(from).filter(|_| marks[from.cell].len() == 2)).collect();
    }
    for from in all() {
        let in_units = (grid.places(from.digit) & grid.peers(from.cell))
            .iter()
            .map(|cell| Candidate { cell, ..from });
        let goes_on = |next: &Candidate| !links.strong[next.index()].is_empty();
        links.weak[from.index()] = in_units.chain(cellmates(from)).filter(goes_on).collect();
    }
    let mut best: Option<Vec<Candidate>> = None;
    for start in all().filter(|start| !links.strong[start.index()].is_empty()) {
        best = links.chain_from(start, best.as_ref().map_or(usize::MAX, Vec::len)).or(best);
    }
    links.deduction(&best?)
}

impl Links<'_> {
    fn have_common_conflict(&self, first: Candidate, last: Candidate) -> bool {
        let sees = self.grid.peers(first.cell).contains(last.cell);
        if first.digit == last.digit {
            let shared = self.grid.peers(first.cell)
                & self.grid.peers(last.cell)
                & self.grid.places(first.digit);
            !shared.is_empty()
        } else if first.cell == last.cell {
            self.marks[first.cell].len() > 2
        } else {
            sees && (self.marks[first.cell].contains(last.digit)
                || self.marks[last.cell].contains(first.digit))
        }
    }

    /// A chain of fewer than `limit` candidates, which are in turn false and true.
    fn chain_from(&self, start: Candidate, limit: usize) -> Option<Vec<Candidate>> {
        // For each candidate reached as false: the true one before it, and the false one before that.
        let mut came_from: [Option<(u16, u16)>; 729] = [None; 729];
        let mut is_true = [false; 729];
        let mut waiting = VecDeque::from([(start, 2)]);
        while let Some((off, length)) = waiting.pop_front().filter(|&(_, length)| length < limit) {
            for &on in &self.strong[off.index()] {
                if std::mem::replace(&mut is_true[on.index()], true) {
                    continue;
                }
                if self.have_common_conflict(start, on) {
                    let mut chain = vec![on, off];
                    while let Some((on, off)) = came_from[chain[chain.len() - 1].index()] {
                        chain.extend([on, off].map(|index| Candidate {
                            cell: usize::from(index / 9),
                            digit: (index % 9) as u8 + 1,
                        }));
                    }
                    chain.reverse();
                    return Some(chain);
                }
                for &next in &self.weak[on.index()] {
                    if next != start && came_from[next.index()].is_none() {
                        came_from[next.index()] = Some((on.index() as u16, off.index() as u16));
                        waiting.push_back((next, length + 2));
                    }
                }
            }
        }
        None
    }

    fn deduction(&self, chain: &[Candidate]) -> Option<Deduction> {
        let (first, last) = (*chain.first()?, *chain.last()?);
        let mut premises = CandidateSet::default();
        for link in chain.chunks_exact(2) {
            let in_unit = partners(self.grid, link[0].cell, link[0].digit)
                .find(|&(_, cell)| cell == link[1].cell);
            let in_one_unit = in_unit.map(|(unit, _)| CandidateSet::in_unit(unit, link[0].digit));
            premises = premises.union(in_one_unit.unwrap_or(CandidateSet::in_cell(link[0].cell)));
        }
        let area = chain.iter().map(|candidate| candidate.cell).collect();
        let rules_out = first.conflicts(self.grid).common(last.conflicts(self.grid));
        Finding { technique: Technique::Chain, rules_out, premises, area }
            .into_deduction(self.grid, || {
                let is = |candidate: Candidate| {
                    text!(cell_is, cell = name(candidate.cell), digit = candidate.digit)
                };
                let forced: Vec<Text> = std::iter::once(is(chain[1]))
                    .chain(chain[2..].chunks_exact(2).map(|link| {
                        match link[0].cell == link[1].cell {
                            true => text!(
                                chain_not_but,
                                cell = name(link[0].cell),
                                not = link[0].digit,
                                digit = link[1].digit
                            ),
                            false => text!(
                                chain_not_and,
                                cell = name(link[0].cell),
                                not = link[0].digit,
                                next = is(link[1])
                            ),
                        }
                    }))
                    .collect();
                let conclusion = match first == last {
                    true => text!(chain_after_all, conclusion = is(first)),
                    false => text!(chain_either, first = is(first), last = is(last)),
                };
                let forced =
                    forced.into_iter().reduce(|before, next| text!(chain_so, before, next));
                let reason = text!(
                    chain_reason,
                    cell = name(first.cell),
                    digit = first.digit,
                    forced,
                    conclusion
                );
                (text!(what_follows_if_not, cell = name(first.cell), digit = first.digit), reason)
            })
            .map(|deduction| {
                let mut order: Vec<usize> = chain.iter().map(|candidate| candidate.cell).collect();
                order.dedup();
                Deduction { order, ..deduction }
            })
    }
}
