//! Exact odds, by counting every layout that fits the numbers and the number of mines.
//!
//! Cells that touch the same numbers form a group. The groups are taken one by one along the
//! border, and two partial layouts merge when they leave the half-seen numbers with the same needs.
//! A pass forward counts the ways into each such state, and a pass backward the ways on from it.

use std::collections::{BTreeMap, HashMap};

use super::patterns::{Clue, Knowledge};
use super::{MinesSolver, Odds};
use crate::games::mines::View;
use crate::grid::{Grid, Pos};
use crate::solvers::{Note, Search, Unsolved, named};

/// Bounds the memory of one count, at about 50 MB.
const MAX_WEIGHTS: usize = 2_000_000;
/// A possible layout must never round to an impossible one, even in a product of two weights.
const LEAST_WEIGHT: f64 = 1e-140;

pub(crate) struct Exact;

named!(Exact, "exact", "counts every layout that fits, the mines left included");

impl MinesSolver for Exact {
    fn odds(&self, view: &View, search: &mut Search) -> Result<Odds, Unsolved> {
        let mut knowledge = Knowledge::new(view);
        knowledge.exhaust(search, |_, _| {})?;
        let clues = knowledge.clues()?;
        let groups = groups_along_border(&clues);
        let inland = knowledge.unknown().count()
            - groups.iter().map(|group| group.cells.len()).sum::<usize>();

        let layers = count_forward(&groups, &clues, search)?;
        let (chances, inland_chance) =
            count_backward(&groups, &layers, inland, knowledge.mines_left()?)?;

        let mut grid = Grid::from_fn(view.size(), |pos| {
            view.number(pos)
                .is_none()
                .then(|| knowledge.is_mine(pos).map_or(inland_chance, f64::from))
        });
        for (group, chance) in groups.iter().zip(chances) {
            group.cells.iter().for_each(|&pos| grid[pos] = Some(chance));
        }
        let odds = Odds::new(grid);
        search.show(|| {
            let border = view
                .hidden()
                .filter(|&pos| view.size().around(pos).any(|next| view.number(next).is_some()));
            odds.drawn_on(
                Note::new("The chance of a mine, over every layout that fits the numbers."),
                border,
            )
        });
        Ok(odds)
    }
}

/// Whether some layout with a mine at `pos` fits the numbers, however many mines it takes.
pub(crate) fn numbers_allow_mine(
    view: &View,
    pos: Pos,
    search: &mut Search,
) -> Result<bool, Unsolved> {
    let mut knowledge = Knowledge::new(view);
    knowledge.assume_mine(pos);
    let clues = match knowledge.exhaust(search, |_, _| {}).and_then(|()| knowledge.clues()) {
        Err(Unsolved::Impossible) => return Ok(false),
        clues => clues?,
    };
    let layers = count_forward(&groups_along_border(&clues), &clues, search)?;
    Ok(layers.iter().all(|layer| !layer.states.is_empty()))
}

struct Group {
    cells: Vec<Pos>,
    clues: Vec<usize>,
}

/// The groups, in an order that keeps few numbers half seen at a time.
fn groups_along_border(clues: &[Clue]) -> Vec<Group> {
    let mut touched: BTreeMap<Pos, Vec<usize>> = BTreeMap::new();
    for (index, clue) in clues.iter().enumerate() {
        clue.unknown.iter().for_each(|&pos| touched.entry(pos).or_default().push(index));
    }
    let mut by_clues: BTreeMap<Vec<usize>, Vec<Pos>> = BTreeMap::new();
    touched.into_iter().for_each(|(pos, clues)| by_clues.entry(clues).or_default().push(pos));
    let mut waiting: Vec<Group> =
        by_clues.into_iter().map(|(clues, cells)| Group { cells, clues }).collect();

    let mut unseen: Vec<usize> = clues.iter().map(|clue| clue.unknown.len()).collect();
    let mut ordered = Vec::with_capacity(waiting.len());
    loop {
        // Finish the half-seen number that is nearest to done, and start as few others as can be.
        let cost = |group: &Group| {
            let is_started = |&&clue: &&usize| unseen[clue] < clues[clue].unknown.len();
            let nearest = group
                .clues
                .iter()
                .filter(is_started)
                .map(|&clue| unseen[clue] - group.cells.len())
                .min();
            (
                nearest.unwrap_or(usize::MAX),
                group.clues.iter().filter(|clue| !is_started(clue)).count(),
            )
        };
        let Some(next) = (0..waiting.len()).min_by_key(|&index| cost(&waiting[index])) else {
            return ordered;
        };
        let group = waiting.swap_remove(next);
        group.clues.iter().for_each(|&clue| unseen[clue] -= group.cells.len());
        ordered.push(group);
    }
}

/// A weight for each total of mines placed, from `fewest` up.
#[derive(Clone)]
struct Weights {
    fewest: usize,
    by_mines: Vec<f64>,
}

impl Weights {
    /// Adds `factor` times `other`, with `more` mines placed.
    fn add(&mut self, other: &Self, more: usize, factor: f64) {
        let from = other.fewest + more;
        if from < self.fewest {
            self.by_mines.splice(0..0, std::iter::repeat_n(0.0, self.fewest - from));
            self.fewest = from;
        }
        let offset = from - self.fewest;
        self.by_mines.resize(self.by_mines.len().max(offset + other.by_mines.len()), 0.0);
        self.by_mines[offset..]
            .iter_mut()
            .zip(&other.by_mines)
            .for_each(|(sum, weight)| *sum += weight * factor);
    }
}

/// Only ratios within a layer matter, so each is scaled to keep its weights in range.
fn rescale(layer: &mut [Weights]) {
    let largest = layer.iter().flat_map(|weights| &weights.by_mines).copied().fold(0.0, f64::max);
    for weight in
        layer.iter_mut().flat_map(|weights| &mut weights.by_mines).filter(|weight| **weight > 0.0)
    {
        *weight = (*weight / largest).max(LEAST_WEIGHT);
    }
}

/// Putting `mines` into a group, which leads from one state to another.
struct Edge {
    from: usize,
    to: usize,
    mines: usize,
}

/// The states after one more group, and the edges into them.
struct Layer {
    states: Vec<Weights>,
    edges: Vec<Edge>,
}

fn ways_to_choose(cells: usize, mines: usize) -> f64 {
    (0..mines).map(|taken| (cells - taken) as f64 / (taken + 1) as f64).product()
}

fn count_forward(
    groups: &[Group],
    clues: &[Clue],
    search: &mut Search,
) -> Result<Vec<Layer>, Unsolved> {
    let mut unseen: Vec<usize> = clues.iter().map(|clue| clue.unknown.len()).collect();
    // A state packs the mines given to each half-seen number so far, four bits a slot.
    let mut free_slots: Vec<u32> = (0..u128::BITS).step_by(4).collect();
    let mut slots: Vec<Option<u32>> = vec![None; clues.len()];
    let mut keys = vec![0_u128];
    let mut layers =
        vec![Layer { states: vec![Weights { fewest: 0, by_mines: vec![1.0] }], edges: Vec::new() }];
    let mut stored = 0;

    for (index, group) in groups.iter().enumerate() {
        let mut touched = Vec::new();
        for &clue in &group.clues {
            let slot = slots[clue].or_else(|| free_slots.pop()).ok_or(Unsolved::Stopped)?;
            slots[clue] = Some(slot);
            unseen[clue] -= group.cells.len();
            touched.push((slot, clues[clue].lacking, unseen[clue]));
        }
        let advance = |key: u128, mines: usize| {
            touched.iter().try_fold(key, |key, &(slot, lacking, unseen)| {
                let given = (key >> slot & 15) as usize + mines;
                let kept = if unseen == 0 { 0 } else { given as u128 };
                (given <= lacking && given + unseen >= lacking)
                    .then_some(key & !(15 << slot) | kept << slot)
            })
        };

        let mut next = Layer { states: Vec::new(), edges: Vec::new() };
        let (mut next_keys, mut places) = (Vec::new(), HashMap::new());
        for (from, (&key, weights)) in keys.iter().zip(&layers[index].states).enumerate() {
            search.tick()?;
            for mines in 0..=group.cells.len() {
                let Some(key) = advance(key, mines) else { continue };
                let to = *places.entry(key).or_insert_with(|| {
                    next_keys.push(key);
                    next.states
                        .push(Weights { fewest: weights.fewest + mines, by_mines: Vec::new() });
                    next.states.len() - 1
                });
                next.states[to].add(weights, mines, ways_to_choose(group.cells.len(), mines));
                next.edges.push(Edge { from, to, mines });
                stored += weights.by_mines.len() + 4;
            }
            if stored > MAX_WEIGHTS {
                return Err(Unsolved::Stopped);
            }
        }
        free_slots
            .extend(touched.iter().filter(|&&(_, _, unseen)| unseen == 0).map(|&(slot, ..)| slot));
        rescale(&mut next.states);
        keys = next_keys;
        layers.push(next);
    }
    Ok(layers)
}

/// The chance of a mine in a cell of each group, and in a cell that touches no number.
fn count_backward(
    groups: &[Group],
    layers: &[Layer],
    inland: usize,
    mines: usize,
) -> Result<(Vec<f64>, f64), Unsolved> {
    let border = layers[groups.len()].states.first().ok_or(Unsolved::Impossible)?;
    let rest = |place: usize| {
        mines
            .checked_sub(border.fewest + place)
            .filter(|&rest| rest <= inland && border.by_mines[place] > 0.0)
    };
    let log_ways = |rest: usize| {
        (0..rest).map(|taken| ((inland - taken) as f64 / (taken + 1) as f64).ln()).sum()
    };
    let logs: Vec<Option<f64>> =
        (0..border.by_mines.len()).map(|place| rest(place).map(log_ways)).collect();
    let largest = logs.iter().flatten().copied().reduce(f64::max).ok_or(Unsolved::Impossible)?;
    let by_mines = logs
        .iter()
        .map(|log| log.map_or(0.0, |log| (log - largest).exp().max(LEAST_WEIGHT)))
        .collect();
    let mut onward = vec![Weights { fewest: border.fewest, by_mines }];

    let mut inland_odds = Tally::default();
    for (place, (before, after)) in border.by_mines.iter().zip(&onward[0].by_mines).enumerate() {
        inland_odds.add(inland, rest(place).unwrap_or(0), before * after);
    }

    let mut chances = vec![0.0; groups.len()];
    for (index, group) in groups.iter().enumerate().rev() {
        let before = &layers[index].states;
        let blank = |weights: &Weights| Weights {
            fewest: weights.fewest,
            by_mines: vec![0.0; weights.by_mines.len()],
        };
        let mut earlier: Vec<Weights> = before.iter().map(blank).collect();
        let mut odds = Tally::default();
        for &Edge { from, to, mines } in &layers[index + 1].edges {
            let ways = ways_to_choose(group.cells.len(), mines);
            let after = &onward[to].by_mines[before[from].fewest + mines - onward[to].fewest..];
            for ((sum, before), after) in
                earlier[from].by_mines.iter_mut().zip(&before[from].by_mines).zip(after)
            {
                *sum += ways * after;
                odds.add(group.cells.len(), mines, before * ways * after);
            }
        }
        chances[index] = odds.chance();
        rescale(&mut earlier);
        onward = earlier;
    }
    Ok((chances, inland_odds.chance()))
}

/// Mines and safe cells are summed apart, so that certainty comes out as exactly 0 or 1.
#[derive(Default)]
struct Tally {
    mined: f64,
    safe: f64,
}

impl Tally {
    fn add(&mut self, cells: usize, mines: usize, weight: f64) {
        self.mined += mines as f64 * weight;
        self.safe += (cells - mines) as f64 * weight;
    }

    fn chance(&self) -> f64 {
        if self.safe == 0.0 {
            1.0
        } else {
            (self.mined / (self.mined + self.safe)).min(1.0 - f64::EPSILON)
        }
    }
}
