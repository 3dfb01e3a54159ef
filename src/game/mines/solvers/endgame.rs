//! With few layouts left, the guess that wins the most of them, by trying every way to play on.

use std::collections::HashMap;

use super::constraints::{Cell, Constraints};
use crate::game::{Search, Unsolved, splitmix64};

/// Stands for a mine among the numbers that a cell can show.
const MINE: u8 = 9;
/// A set of cells is a bit each.
pub(super) const MAX_CELLS: usize = 64;

/// The best cell, and its chance of winning the whole game.
pub(super) fn best_guess(
    constraints: &Constraints,
    search: &mut Search,
) -> Result<(usize, f64), Unsolved> {
    // Border cells first, clue by clue, so that a wrong start is found out early.
    let mut cells: Vec<usize> = Vec::new();
    for at in constraints
        .clues
        .iter()
        .flat_map(|clue| constraints.unknown_around(clue.at))
        .chain(constraints.all(Cell::Unknown))
    {
        cells.extend(Some(at).filter(|at| !cells.contains(at)));
    }
    let mask = |at: usize| {
        constraints
            .unknown_around(at)
            .filter_map(|next| cells.iter().position(|&cell| cell == next))
            .map(|bit| 1 << bit)
            .sum::<u64>()
    };
    let everything = (u64::MAX >> (MAX_CELLS - cells.len()), constraints.mines_left as i32);
    let sums: Vec<(u64, i32)> = constraints
        .clues
        .iter()
        .map(|clue| (mask(clue.at), clue.lacking))
        .chain([everything])
        .collect();
    let layouts = layouts(&sums, cells.len(), search)?;

    let shows =
        |(bit, &at): (usize, &usize)| {
            let around = mask(at);
            layouts
                .iter()
                .map(|layout| {
                    if layout >> bit & 1 == 1 { MINE } else { (layout & around).count_ones() as u8 }
                })
                .collect()
        };
    let mut tree = Tree {
        shows: cells.iter().enumerate().map(shows).collect(),
        known: HashMap::new(),
        search,
    };
    let mut all: Vec<u16> = (0..layouts.len() as u16).collect();
    let (wins, best) = tree.explore(&mut all, everything.0)?;
    // Where no cell can tell anything, every one that is not a mine is as good as the next.
    let any =
        (0..cells.len()).find(|&bit| layouts.first().is_some_and(|layout| layout >> bit & 1 == 0));
    Ok((cells[best.or(any).ok_or(Unsolved::Impossible)?], wins as f64 / layouts.len() as f64))
}

/// Every set of cells in which each of `sums` has its number of mines.
fn layouts(sums: &[(u64, i32)], cells: usize, search: &mut Search) -> Result<Vec<u64>, Unsolved> {
    let concerning: Vec<Vec<(u64, i32)>> = (0..cells)
        .map(|bit| sums.iter().copied().filter(|(mask, _)| mask >> bit & 1 == 1).collect())
        .collect();
    let (mut found, mut waiting) = (Vec::new(), vec![(0_u64, 0)]);
    while let Some((layout, bit)) = waiting.pop() {
        let Some(sums) = concerning.get(bit) else {
            found.push(layout);
            continue;
        };
        search.tick()?;
        for layout in [layout, layout | 1 << bit] {
            let can_fit = |&(mask, mines): &(u64, i32)| {
                (0..=(mask >> bit >> 1).count_ones() as i32)
                    .contains(&(mines - (layout & mask).count_ones() as i32))
            };
            waiting.extend(sums.iter().all(can_fit).then_some((layout, bit + 1)));
        }
    }
    Ok(found)
}

struct Tree<'a> {
    /// For each cell, what it shows in each layout.
    shows: Vec<Vec<u8>>,
    /// The wins from sets of layouts that have been met before, by a hash of the set.
    known: HashMap<u64, usize>,
    search: &'a mut Search,
}

impl Tree<'_> {
    /// How many of these layouts the best play wins.
    fn wins(&mut self, layouts: &mut [u16], cells: u64) -> Result<usize, Unsolved> {
        if layouts.len() == 1 {
            return Ok(1);
        }
        let hash =
            layouts.iter().map(|&layout| splitmix64(layout.into())).fold(0, u64::wrapping_add);
        if let Some(&wins) = self.known.get(&hash) {
            return Ok(wins);
        }
        let (wins, _) = self.explore(layouts, cells)?;
        self.known.insert(hash, wins);
        Ok(wins)
    }

    fn explore(
        &mut self,
        layouts: &mut [u16],
        cells: u64,
    ) -> Result<(usize, Option<usize>), Unsolved> {
        self.search.tick_many(layouts.len() as u64)?;
        // A cell that can show only one number tells nothing, now or later.
        let (mut living, mut choices, mut rest) =
            (cells, Vec::with_capacity(cells.count_ones() as usize), cells);
        while rest != 0 {
            let (cell, mut numbers, mut mines) = (rest.trailing_zeros() as usize, 0_u16, 0);
            rest &= rest - 1;
            for shown in layouts.iter().map(|&layout| self.shows[cell][usize::from(layout)]) {
                (numbers, mines) = (numbers | 1 << shown, mines + usize::from(shown == MINE));
            }
            match (numbers & !(1 << MINE)).count_ones() {
                0 | 1 => living &= !(1 << cell),
                // A safe cell costs nothing, so there is no need to try another.
                _ if mines == 0 => {
                    choices.splice(.., [(0, 0, cell)]);
                    break;
                }
                kinds => choices.push((mines, 8 - kinds, cell)),
            }
        }
        choices.sort_unstable();
        let (mut most, mut best) = (1, None);
        for (mines, _, cell) in choices {
            let mut possible = layouts.len() - mines;
            if possible <= most {
                break;
            }
            layouts.sort_unstable_by_key(|&layout| self.shows[cell][usize::from(layout)]);
            let mut rest = &mut layouts[..possible];
            while let Some(&first) = rest.first().filter(|_| possible > most) {
                let shows = &self.shows[cell];
                let (alike, others) = rest.split_at_mut(rest.partition_point(|&layout| {
                    shows[usize::from(layout)] == shows[usize::from(first)]
                }));
                possible -= alike.len() - self.wins(alike, living & !(1 << cell))?;
                rest = others;
            }
            if possible > most {
                (most, best) = (possible, Some(cell));
            }
        }
        Ok((most, best))
    }
}
