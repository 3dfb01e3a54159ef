//! Counting every layout that fits the numbers and the number of mines.
//!
//! The groups are taken one by one along the border, and two partial layouts merge when they leave
//! the half-seen numbers with the same needs. A pass forward counts the ways into each such state,
//! and a pass backward the ways on from it.

use std::ops::Range;

use super::border::{Border, INTERIOR};
use super::constraints::Constraints;
use crate::game::{Search, Unsolved};

/// Bounds the memory of one count, at about 50 MB.
const MAX_WEIGHTS: usize = 2_000_000;
const WEIGHTS_PER_EDGE: usize = 3;
/// A possible layout must never round to an impossible one, even in a product of two weights.
const LEAST_WEIGHT: f64 = 1e-140;
/// A group multiplies a weight by at most 256, so this many layers need no rescaling between them.
const LAYERS_PER_SCALING: usize = 8;

/// The weights of one state: one for each total of mines placed, from `fewest` up.
#[derive(Clone, Copy)]
struct State {
    key: u128,
    fewest: usize,
    start: usize,
    length: usize,
}

/// Putting `mines` into a group, which leads from one state to another.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    mines: u32,
}

/// The buffers of a count, reused by the next.
#[derive(Default)]
pub(crate) struct Counter {
    states: Vec<State>,
    edges: Vec<Edge>,
    /// For each group in its turn: the edges, and the weights of the states that they leave.
    layers: Vec<(Range<usize>, Range<usize>)>,
    forward: Vec<f64>,
    backward: Vec<f64>,
    pending: Vec<(u128, u32, u32)>,
    log_scale: f64,
    log_factorials: Vec<f64>,
}

pub(super) struct Count {
    /// The natural logarithm of the number of layouts.
    pub(super) log_layouts: f64,
    /// The chance of a mine in a cell of each group. Certainty is exactly 0 or 1.
    by_group: Vec<f64>,
    pub(super) interior: f64,
}

impl Count {
    pub(super) fn chance(&self, border: &Border, at: usize) -> f64 {
        match border.group_of[at] {
            INTERIOR => self.interior,
            group => self.by_group[group as usize],
        }
    }
}

const WAYS_TO_CHOOSE: [[f64; 9]; 9] = {
    let (mut ways, mut place) = ([[0.0; 9]; 9], 0);
    while place < 81 {
        let (cells, mines) = (place / 9, place % 9);
        ways[cells][mines] = match (cells, mines) {
            (_, 0) => 1.0,
            (0, _) => 0.0,
            _ => ways[cells - 1][mines - 1] + ways[cells - 1][mines],
        };
        place += 1;
    }
    ways
};

/// Only ratios within a layer matter. Returns what the weights were divided by.
fn rescale(weights: &mut [f64]) -> f64 {
    let largest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    weights
        .iter_mut()
        .filter(|weight| **weight > 0.0)
        .for_each(|weight| *weight = (*weight / largest).max(LEAST_WEIGHT));
    largest
}

/// Mines and safe cells are summed apart, so that certainty comes out as exactly 0 or 1.
fn chance(mined: f64, safe: f64) -> f64 {
    if safe == 0.0 { 1.0 } else { (mined / (mined + safe)).min(1.0 - f64::EPSILON) }
}

impl Counter {
    pub(super) fn count(
        &mut self,
        constraints: &Constraints,
        border: &Border,
        search: &mut Search,
    ) -> Result<Count, Unsolved> {
        self.count_forward(constraints, border, search)?;
        self.count_backward(constraints, border)
    }

    /// `Impossible` if no layout fits the numbers, however many mines it takes.
    pub(super) fn count_forward(
        &mut self,
        constraints: &Constraints,
        border: &Border,
        search: &mut Search,
    ) -> Result<(), Unsolved> {
        if border.finished_clues.iter().any(|&clue| constraints.clues[clue].lacking != 0) {
            return Err(Unsolved::Impossible);
        }
        self.states.splice(.., [State { key: 0, fewest: 0, start: 0, length: 1 }]);
        self.forward.splice(.., [1.0]);
        self.edges.clear();
        self.layers.clear();
        self.log_scale = 0.0;
        let (mut first_state, mut first_update) = (0, 0);
        for &(group, end) in &border.order {
            let (size, updates) = (border.groups[group].size, &border.updates[first_update..end]);
            self.pending.clear();
            for (from, state) in self.states.iter().enumerate().skip(first_state) {
                search.tick()?;
                // A clue that is finished leaves the key, and each of the others gains what the group is given.
                let (mut key, mut step, mut fewest, mut most) = (state.key, 0, 0, size as i32);
                for update in updates {
                    let lacking = constraints.clues[update.clue].lacking
                        - (state.key >> update.shift & 15) as i32;
                    (fewest, most) = (fewest.max(lacking - update.unseen), most.min(lacking));
                    match update.unseen {
                        0 => key &= !(15 << update.shift),
                        _ => step |= 1 << update.shift,
                    }
                }
                self.pending.extend(
                    (fewest..most + 1)
                        .map(|mines| (key + step * mines as u128, from as u32, mines as u32)),
                );
            }
            if self.pending.is_empty() {
                return Err(Unsolved::Impossible);
            }
            let (first_edge, leaving) =
                (self.edges.len(), self.states[first_state].start..self.forward.len());
            (first_state, first_update) = (self.states.len(), end);
            self.merge_pending(size)?;
            self.layers.push((first_edge..self.edges.len(), leaving));
            if self.layers.len().is_multiple_of(LAYERS_PER_SCALING) {
                self.log_scale += rescale(&mut self.forward[self.states[first_state].start..]).ln();
            }
        }
        Ok(())
    }

    fn merge_pending(&mut self, size: usize) -> Result<(), Unsolved> {
        self.pending.sort_unstable_by_key(|&(key, ..)| key);
        for same in self.pending.chunk_by(|first, second| first.0 == second.0) {
            let (mut fewest, mut end) = (usize::MAX, 0);
            for &(_, from, mines) in same {
                let from = &self.states[from as usize];
                let least = from.fewest + mines as usize;
                (fewest, end) = (fewest.min(least), end.max(least + from.length));
            }
            let (to, start) = (self.states.len() as u32, self.forward.len());
            if start + WEIGHTS_PER_EDGE * self.edges.len() > MAX_WEIGHTS {
                return Err(Unsolved::Stopped);
            }
            self.states.push(State { key: same[0].0, fewest, start, length: end - fewest });
            self.forward.resize(start + end - fewest, 0.0);
            let (earlier, sums) = self.forward.split_at_mut(start);
            for &(_, from, mines) in same {
                let (state, ways) =
                    (&self.states[from as usize], WAYS_TO_CHOOSE[size][mines as usize]);
                let sums = sums[state.fewest + mines as usize - fewest..].iter_mut();
                sums.zip(&earlier[state.start..][..state.length])
                    .for_each(|(sum, weight)| *sum += ways * weight);
                self.edges.push(Edge { from, to, mines });
            }
        }
        Ok(())
    }

    fn count_backward(
        &mut self,
        constraints: &Constraints,
        border: &Border,
    ) -> Result<Count, Unsolved> {
        while self.log_factorials.len() <= border.interior {
            let next = self
                .log_factorials
                .last()
                .map_or(0.0, |last| last + (self.log_factorials.len() as f64).ln());
            self.log_factorials.push(next);
        }
        // With every number finished, there is one last state. The remaining mines are in the interior.
        let (last, interior, logs) =
            (self.states[self.states.len() - 1], border.interior, &self.log_factorials);
        let totals = (last.start..).zip(last.fewest..last.fewest + last.length).filter_map(
            |(place, mines)| {
                let rest = constraints
                    .mines_left
                    .checked_sub(mines)
                    .filter(|&rest| rest <= interior && self.forward[place] > 0.0)?;
                Some((place, rest, logs[interior] - logs[rest] - logs[interior - rest]))
            },
        );
        let largest =
            totals.clone().map(|(.., log)| log).reduce(f64::max).ok_or(Unsolved::Impossible)?;
        self.backward.clear();
        self.backward.resize(self.forward.len(), 0.0);
        let (mut layouts, mut mined, mut safe) = (0.0, 0.0, 0.0);
        for (place, rest, log) in totals {
            self.backward[place] = (log - largest).exp().max(LEAST_WEIGHT);
            let weight = self.forward[place] * self.backward[place];
            (layouts, mined, safe) = (
                layouts + weight,
                mined + weight * rest as f64,
                safe + weight * (interior - rest) as f64,
            );
        }
        let log_layouts = f64::ln(layouts) + largest + self.log_scale;
        let mut count = Count {
            log_layouts,
            by_group: vec![1.0; border.groups.len()],
            interior: chance(mined, safe),
        };

        for (turn, (&(group, _), (edges, leaving))) in
            border.order.iter().zip(&self.layers).enumerate().rev()
        {
            let (size, mut mined, mut safe) = (border.groups[group].size, 0.0, 0.0);
            let (earlier, onward) = self.backward.split_at_mut(leaving.end);
            for &Edge { from, to, mines } in &self.edges[edges.clone()] {
                let (from, to, mines) =
                    (&self.states[from as usize], &self.states[to as usize], mines as usize);
                let (ways, mut weight) = (WAYS_TO_CHOOSE[size][mines], 0.0);
                let onward = &onward[to.start - leaving.end + from.fewest + mines - to.fewest..];
                for ((sum, before), after) in earlier[from.start..][..from.length]
                    .iter_mut()
                    .zip(&self.forward[from.start..])
                    .zip(onward)
                {
                    *sum += ways * after;
                    weight += before * after;
                }
                (mined, safe) = (
                    mined + ways * weight * mines as f64,
                    safe + ways * weight * (size - mines) as f64,
                );
            }
            count.by_group[group] = chance(mined, safe);
            if turn.is_multiple_of(LAYERS_PER_SCALING) {
                rescale(&mut earlier[leaving.clone()]);
            }
        }
        Ok(count)
    }
}
