//! The cells that are worth a guess, and what opening each would lead to, as inputs for the network.
//!
//! The factors only bring each input to about the same size.

use super::coin_toss::unavoidable_risk;
use super::network::{Candidate, INPUTS};
use super::outlook::{Counted, Outlook, Survey, ZERO_BONUS};
use super::{ROUNDING, Stuck};
use crate::game::mines::solvers::border::{Border, INTERIOR};
use crate::game::mines::solvers::constraints::{Cell, Clue};
use crate::game::mines::solvers::count::Counter;
use crate::game::{Search, Unsolved};

/// A candidate is at least this share as safe as the safest.
const LEAST_SAFETY: f64 = 0.85;
const MAX_INTERIOR: usize = 10;
/// A number that is less likely is not looked at.
const LEAST_OUTCOME: f64 = 0.004;

const OF_OUTCOME: usize = 24;
const OF_CELL: usize = 12;
const OF_POSITION: usize = INPUTS - OF_OUTCOME - OF_CELL;

/// What all candidates are compared with.
struct Before {
    outlook: Outlook,
    /// For each region, the safety of its best guess.
    safest: Vec<f32>,
}

/// From 0 to 1, and near `amount` while that is small.
fn saturated(amount: f32) -> f32 {
    amount / (1.0 + amount)
}

impl Stuck {
    fn counted(&self) -> Counted<'_> {
        Counted { constraints: &self.constraints, border: &self.border, count: &self.count }
    }

    /// At most `most` cells that can tell something. Out of budget, there are fewer.
    pub(crate) fn candidates(
        &self,
        most: usize,
        counter: &mut Counter,
        search: &mut Search,
    ) -> Vec<Candidate> {
        let (now, mut survey) = (self.counted(), Survey::new(&self.constraints));
        let safest = self.regions.cells.iter().map(|cells| now.safest_three(cells)[0]).collect();
        let before = Before { outlook: survey.outlook(now), safest };
        let of_position = self.of_position(&before);
        let mut found = Vec::new();
        for at in self.promising_cells().into_iter().take(most) {
            let Ok(of_outcomes) = self.of_outcomes(at, &before, &mut survey, counter, search)
            else {
                break;
            };
            let Some((of_outcomes, entropy)) = of_outcomes else { continue };
            let of_cell = self.of_cell(at, entropy, &before, counter, search);
            let mut inputs = of_outcomes.into_iter().chain(of_cell).chain(of_position);
            found.push(Candidate {
                pos: self.constraints.pos(at),
                safety: now.safety(at) as f32,
                features: std::array::from_fn(|_| inputs.next().unwrap_or(0.0)),
            });
        }
        found
    }

    fn zero_chance(&self, at: usize) -> f64 {
        self.constraints.unknown_around(at).map(|next| self.counted().safety(next)).product()
    }

    /// How many of a cell's unknown neighbours touch no number, and how many do.
    fn neighbours(&self, at: usize) -> (usize, usize) {
        let around = self.constraints.unknown_around(at);
        let interior =
            around.clone().filter(|&next| self.border.group_of[next] == INTERIOR).count();
        (interior, around.count() - interior)
    }

    /// The safer cells, the most promising first.
    fn promising_cells(&self) -> Vec<usize> {
        let now = self.counted();
        let living = self.constraints.all(Cell::Unknown).filter(|&at| !now.is_dead(at));
        let (mut interior, mut cells): (Vec<usize>, Vec<usize>) =
            living.partition(|&at| self.border.group_of[at] == INTERIOR);
        // Interior cells are equally safe. Those with few interior neighbours reveal the most.
        interior.sort_by_cached_key(|&at| self.neighbours(at));
        interior.dedup_by(|&mut at, &mut earlier| {
            let own = self.neighbours(at);
            own.1 == 0 && own.0 > 3 && own == self.neighbours(earlier)
        });
        cells.extend(interior.into_iter().take(MAX_INTERIOR));
        let safest = cells.iter().map(|&at| now.safety(at)).fold(0.0, f64::max);
        cells.retain(|&at| now.safety(at) >= LEAST_SAFETY * safest);
        cells.sort_by_cached_key(|&at| {
            let promise = now.safety(at) * (1.0 + f64::from(ZERO_BONUS) * self.zero_chance(at));
            std::cmp::Reverse((promise / ROUNDING) as u64)
        });
        cells
    }

    fn of_position(&self, Before { outlook, safest }: &Before) -> [f32; OF_POSITION] {
        let constraints = &self.constraints;
        let open_corners =
            constraints.corners().into_iter().filter(|&at| constraints.cells[at] == Cell::Unknown);
        [
            constraints.unknown as f32 / 240.0 - 1.0,
            (constraints.unknown as f32).ln() - 4.5,
            (self.count.log_layouts as f32).ln_1p() - 3.5,
            10.0 * (constraints.mines_left as f32 / constraints.unknown as f32 - 0.22),
            10.0 * (0.9 - safest.iter().copied().fold(0.0, f32::max)),
            2.0 * saturated(outlook.tosses[0]),
            5.0 * saturated(outlook.tosses[1]),
            2.0 * saturated(outlook.tosses[2]),
            saturated(outlook.isolated_mines),
            (self.regions.cells.len() as f32).ln(),
            outlook.border_variance.ln_1p() - 1.0,
            open_corners.count() as f32 / 2.0 - 1.0,
        ]
    }

    fn of_cell(
        &self,
        at: usize,
        entropy: f32,
        before: &Before,
        counter: &mut Counter,
        search: &mut Search,
    ) -> [f32; OF_CELL] {
        let (now, region) = (self.counted(), self.regions.region_of[at]);
        let (safety, (interior, border)) = (now.safety(at) as f32, self.neighbours(at));
        let cells = self.regions.cells[region].len() as f32;
        let corners = self.constraints.corners();
        [
            10.0 * (1.0 - safety),
            20.0 * (before.safest[region] - safety),
            10.0 * (1.0 - before.safest_outside(region).max(0.7)) - 2.0,
            cells.ln() - 4.5,
            cells / self.constraints.unknown as f32 - 1.0,
            f32::from(self.border.group_of[at] == INTERIOR),
            f32::from(corners.contains(&at)),
            interior as f32 / 3.0 - 1.0,
            border as f32 / 3.0 - 1.0,
            2.0 * (entropy - 1.0),
            3.0 * self.zero_chance(at) as f32 - 1.0,
            30.0 * unavoidable_risk(now, at, counter, search) as f32,
        ]
    }

    /// The mean over the numbers that a cell may show, and their entropy. `None` if it can show only one.
    fn of_outcomes(
        &self,
        at: usize,
        before: &Before,
        survey: &mut Survey,
        counter: &mut Counter,
        search: &mut Search,
    ) -> Result<Option<([f32; OF_OUTCOME], f32)>, Unsolved> {
        let (now, mut opened) = (self.counted(), self.constraints.clone());
        opened.assume(at, Cell::Safe)?;
        opened.clues.push(Clue { at, lacking: 0 });
        let border = Border::of(&opened)?;
        let expected: f64 = opened.unknown_around(at).map(|next| 1.0 - now.safety(next)).sum();
        let mut numbers: Vec<i32> = (0..=opened.unknown_around(at).count() as i32).collect();
        numbers.sort_by_key(|&number| ((f64::from(number) - expected).abs() * 100.0) as u32);
        let (mut sums, mut seen, mut entropy, mut outcomes) = ([0.0; OF_OUTCOME], 0.0, 0.0, 0);
        for number in numbers {
            if 1.0 - seen < if outcomes > 1 { LEAST_OUTCOME } else { ROUNDING } {
                break;
            }
            opened.clues.last_mut().into_iter().for_each(|clue| clue.lacking = number);
            let count = match counter.count(&opened, &border, search) {
                Err(Unsolved::Impossible) => continue,
                count => count?,
            };
            let chance = (count.log_layouts - self.count.log_layouts).exp() / now.safety(at);
            let after = Counted { constraints: &opened, border: &border, count: &count };
            let terms = self.of_outcome(at, before, after, &survey.outlook(after));
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += chance as f32 * term);
            (seen, outcomes) = (seen + chance, outcomes + 1);
            entropy -= chance * chance.max(ROUNDING).ln();
        }
        Ok((outcomes > 1).then(|| (sums.map(|sum| sum / seen as f32), entropy as f32)))
    }

    fn of_outcome(
        &self,
        at: usize,
        before: &Before,
        after: Counted<'_>,
        outlook: &Outlook,
    ) -> [f32; OF_OUTCOME] {
        let (region, earlier) = (self.regions.region_of[at], &before.outlook);
        let near = after.safest_three(&self.regions.cells[region]);
        // Where no cell can tell anything, every layout but one loses.
        let floor = (-after.count.log_layouts).exp() as f32;
        let best = near[0].max(before.safest_outside(region)).max(floor);
        let is_stuck = f32::from(best < 1.0);
        let risk = |safety: f32| 10.0 * (1.0 - safety).min(0.5);
        let at_least = |cells: f32| 2.0 * f32::from(outlook.telling_cells >= cells);
        let tosses = |kind: usize| {
            20.0 * (saturated(outlook.tosses[kind]) - saturated(earlier.tosses[kind]))
        };
        let settled = earlier.uncertain_cells - outlook.uncertain_cells;
        [
            2.0 * risk(best) - 1.0,
            risk(near[0]) - 1.0,
            risk(near[1]) - 1.0,
            risk(near[2]) - 1.0,
            is_stuck * risk(outlook.promise.max(best)),
            3.0 * (1.0 - is_stuck) - 1.0,
            at_least(1.0) - 1.0,
            at_least(2.0) - 1.0,
            at_least(3.0),
            at_least(5.0),
            2.0 * f32::from(outlook.safe_cells > outlook.telling_cells),
            4.0 * saturated(outlook.zeros) - 1.0,
            3.0 * saturated(outlook.spread) - 1.0,
            2.0 * saturated(outlook.certain_mines / 2.0),
            settled.max(1.0).ln() - 1.0,
            3.0 * settled / self.regions.cells[region].len() as f32,
            3.0 * f32::from(near[0] == 0.0),
            tosses(0),
            5.0 * tosses(1),
            tosses(2),
            5.0 * (saturated(outlook.isolated_mines) - saturated(earlier.isolated_mines)),
            2.0 * (outlook.border_variance - earlier.border_variance).clamp(-2.0, 2.0),
            20.0 * is_stuck * (best - 0.9).max(0.0),
            is_stuck * tosses(0),
        ]
    }
}

impl Before {
    fn safest_outside(&self, region: usize) -> f32 {
        let others = self.safest.iter().enumerate().filter(|&(own, _)| own != region);
        others.map(|(_, &safety)| safety).fold(0.0, f32::max)
    }
}
