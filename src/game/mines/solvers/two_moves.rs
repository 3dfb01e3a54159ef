//! The guess with the best chance of surviving both itself and the next, with a bonus for progress.

use super::border::{Border, INTERIOR};
use super::coin_toss::witnesses;
use super::constraints::{Cell, Clue, Constraints};
use super::count::{Count, Counter};
use crate::game::{Search, Unsolved};

/// The bonus for a guess that is sure to reveal a safe cell.
const PROGRESS_BONUS: f64 = 0.052;
/// The weight of the second safest next move: one good choice is more fragile than two.
const RUNNER_UP: f64 = 0.2;
/// A candidate is at least this share as safe as the safest.
const LEAST_SAFETY: f64 = 0.9;
const MAX_CANDIDATES: usize = 24;
const MAX_INTERIOR: usize = 12;
/// A coin toss that needs more mines than this to come about, or is less likely, is not counted.
const TOSS_MINES: usize = 3;
const TOSS_CHANCE: f64 = 0.01;
const ROUNDING: f64 = 1e-9;

/// A position with its count.
#[derive(Clone, Copy)]
pub(super) struct Counted<'a> {
    pub(super) constraints: &'a Constraints,
    pub(super) border: &'a Border,
    pub(super) count: &'a Count,
}

impl Counted<'_> {
    fn safety(self, at: usize) -> f64 {
        1.0 - self.count.chance(self.border, at)
    }

    /// Whether a cell's number is already known: it has no uncertain neighbours, or the same ones as a clue.
    fn is_dead(self, at: usize) -> bool {
        let is_uncertain = |&next: &usize| {
            (f64::MIN_POSITIVE..1.0).contains(&self.count.chance(self.border, next))
        };
        let around = self.constraints.unknown_around(at).filter(is_uncertain);
        let neighbours = around.clone().count();
        let Some(group) = self.border.groups.get(self.border.group_of[at] as usize) else {
            return neighbours == 0;
        };
        neighbours == 0
            || group.clues.iter().any(|clue| {
                let cells = self
                    .constraints
                    .unknown_around(self.constraints.clues[clue].at)
                    .filter(is_uncertain)
                    .filter(|&cell| cell != at);
                cells.clone().count() == neighbours && around.clone().eq(cells)
            })
    }

    /// The safety of the next move that can tell something, and whether it is certain.
    fn next_move(self) -> (f64, bool) {
        let (mut best, mut second) = (0.0, 0.0);
        if self.border.interior > 0 {
            best = 1.0 - self.count.interior;
            second = if self.border.interior > 1 { best } else { 0.0 };
        }
        for &(group, _) in &self.border.order {
            let safety = 1.0 - self.count.of_group(group);
            if safety <= second {
                continue;
            }
            let clue = self.border.groups[group]
                .clues
                .iter()
                .next()
                .map(|clue| self.constraints.clues[clue].at);
            let cells = clue.into_iter().flat_map(|clue| self.constraints.unknown_around(clue));
            for _ in cells
                .filter(|&at| self.border.group_of[at] as usize == group && !self.is_dead(at))
                .take(2)
            {
                (best, second) = (safety.max(best), safety.min(best).max(second));
            }
            if best == 1.0 {
                return (1.0, true);
            }
        }
        match (best, second) {
            (1.0, _) => (1.0, true),
            // Only cells that tell nothing are left, so every layout but one loses.
            (0.0, _) => ((-self.count.log_layouts).exp(), self.count.log_layouts < 0.1),
            (best, 0.0) => (best, false),
            (best, second) => (best + RUNNER_UP * (second - best), false),
        }
    }

    /// The chance that a cell is the mine of a coin toss that is yet to show. That risk must be run anyway.
    fn unavoidable_risk(self, at: usize, counter: &mut Counter, search: &mut Search) -> f64 {
        let [above_left, above, above_right, left, right, below_left, below, below_right] =
            self.constraints.around(at);
        let pairs = [above, left, right, below].map(|other| vec![(at, 1), (other, -1)]);
        let squares = [
            (above, left, above_left),
            (above, right, above_right),
            (below, left, below_left),
            (below, right, below_right),
        ]
        .map(|(first, second, across)| vec![(at, 1), (across, 1), (first, -1), (second, -1)]);
        let risk = |chain: Vec<(usize, i32)>| {
            chain
                .iter()
                .all(|link| self.constraints.cells[link.0] == Cell::Unknown)
                .then_some(())?;
            let mut mines: Vec<usize> = witnesses(self.constraints, &chain).collect();
            mines.sort_unstable();
            mines.dedup();
            if mines.len() > TOSS_MINES
                || mines.iter().any(|&mine| self.constraints.cells[mine] != Cell::Unknown)
                || mines.iter().map(|&mine| 1.0 - self.safety(mine)).product::<f64>() < TOSS_CHANCE
            {
                return None;
            }
            let mut tossed = self.constraints.clone();
            let kinds = chain
                .iter()
                .map(|&(cell, sign)| (cell, if sign > 0 { Cell::Mine } else { Cell::Safe }));
            kinds
                .chain(mines.into_iter().map(|mine| (mine, Cell::Mine)))
                .try_for_each(|(cell, kind)| tossed.assume(cell, kind))
                .ok()?;
            let count = counter.count(&tossed, &Border::of(&tossed).ok()?, search).ok()?;
            Some((count.log_layouts - self.count.log_layouts).exp())
        };
        pairs.into_iter().chain(squares).filter_map(risk).sum()
    }

    /// The cells to score, the safest first.
    fn candidates(self) -> Vec<usize> {
        let living = self
            .constraints
            .all(Cell::Unknown)
            .filter(|&at| self.safety(at) > 0.0 && !self.is_dead(at));
        let (mut interior, mut cells): (Vec<usize>, Vec<usize>) =
            living.partition(|&at| self.border.group_of[at] == INTERIOR);
        // Interior cells are equally safe. Those with few interior neighbours reveal the most.
        let neighbour_counts = |at: usize| {
            let interior = self
                .constraints
                .unknown_around(at)
                .filter(|&next| self.border.group_of[next] == INTERIOR)
                .count();
            (interior, self.constraints.unknown_around(at).count() - interior)
        };
        interior.sort_by_cached_key(|&at| neighbour_counts(at));
        interior.dedup_by(|&mut at, &mut earlier| {
            neighbour_counts(at).1 == 0 && neighbour_counts(at) == neighbour_counts(earlier)
        });
        cells.extend(interior.into_iter().take(MAX_INTERIOR));
        cells.sort_by(|&first, &second| self.safety(second).total_cmp(&self.safety(first)));
        let safest = cells.first().map_or(0.0, |&at| self.safety(at));
        cells.retain(|&at| self.safety(at) >= LEAST_SAFETY * safest);
        cells.truncate(MAX_CANDIDATES);
        cells
    }

    /// The score of opening a cell, or `None` once it is clear that it cannot exceed `to_beat`.
    fn score(
        self,
        at: usize,
        to_beat: f64,
        counter: &mut Counter,
        search: &mut Search,
    ) -> Result<Option<f64>, Unsolved> {
        let (mut left, mut survival, mut progress, mut outcomes) = (self.safety(at), 0.0, 0.0, 0);
        let score = |survival: f64, progress: f64| survival * (1.0 + PROGRESS_BONUS * progress);
        if score(left, left) <= to_beat {
            return Ok(None);
        }
        let mut opened = self.constraints.clone();
        opened.assume(at, Cell::Safe)?;
        opened.clues.push(Clue { at, lacking: 0 });
        let border = Border::of(&opened)?;
        // The likeliest numbers first, since they decide the most.
        let expected: f64 = opened.unknown_around(at).map(|next| 1.0 - self.safety(next)).sum();
        let mut numbers: Vec<i32> = (0..=opened.unknown_around(at).count() as i32).collect();
        numbers.sort_by_key(|&number| ((f64::from(number) - expected).abs() * 100.0) as u32);
        for number in numbers {
            if left < ROUNDING {
                break;
            }
            opened.clues.last_mut().into_iter().for_each(|clue| clue.lacking = number);
            let count = match counter.count(&opened, &border, search) {
                Err(Unsolved::Impossible) => continue,
                count => count?,
            };
            let chance = (count.log_layouts - self.count.log_layouts).exp();
            let (safety, is_progress) =
                Counted { constraints: &opened, border: &border, count: &count }.next_move();
            (left, outcomes) = (left - chance, outcomes + 1);
            (survival, progress) =
                (survival + chance * safety, progress + chance * f64::from(is_progress));
            if score(survival + left, progress + left) <= to_beat {
                return Ok(None);
            }
        }
        Ok((outcomes > 1).then(|| score(survival, progress)))
    }

    /// `None` if no cell can tell anything. Out of budget, it is the best so far.
    pub(super) fn best_guess(self, counter: &mut Counter, search: &mut Search) -> Option<usize> {
        let (mut best, mut highest) = (None, 0.0);
        for at in self.candidates() {
            let allowance = 1.0 + self.unavoidable_risk(at, counter, search) / self.safety(at);
            match self.score(at, highest / allowance, counter, search) {
                Ok(Some(score)) if score * allowance > highest + ROUNDING => {
                    (best, highest) = (Some(at), score * allowance)
                }
                Ok(_) => {}
                Err(_) => break,
            }
        }
        best
    }
}
