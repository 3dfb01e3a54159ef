//! With few layouts left, the guess that wins the most of them, by trying every way to play on.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use wide::u8x16;

use crate::bits::ones;
use crate::game::mines::solvers::constraints::{Cell, Constraints};
use crate::game::{Search, Unsolved, splitmix64};

/// A set of cells is a bit each.
pub(super) const MAX_CELLS: usize = 64;
/// A position counts as a node for each of its layouts, and this many more.
const NODE_COST: u64 = 20;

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

    let masks: Vec<u64> = cells.iter().map(|&at| mask(at)).collect();
    let shows = |&layout: &u64| {
        let mut shown = [0; MAX_CELLS];
        for bit in ones(everything.0 & !layout) {
            shown[bit] = SIGNS[(layout & masks[bit]).count_ones() as usize];
        }
        shown
    };
    let mut tree = Tree {
        shows: layouts.iter().map(shows).collect(),
        keys: (0..layouts.len() as u64).map(splitmix64).collect(),
        stack: (0..layouts.len() as u32).collect(),
        choices: Vec::new(),
        known: HashMap::default(),
        search,
    };
    let (wins, best) = tree.explore(0..layouts.len(), everything.0, 0)?;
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

/// The numbers that a cell can show, such that an OR of different ones has several bits. A mine is 0.
const SIGNS: [u8; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 3];

/// For keys that are hashes already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().map_or(0, |&eight| u64::from_ne_bytes(eight));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

struct Tree<'a> {
    /// For each layout, the sign of each cell.
    shows: Vec<[u8; MAX_CELLS]>,
    keys: Vec<u64>,
    /// The layouts of each position on the way to this one.
    stack: Vec<u32>,
    /// Likewise their cells to try, each after the number of its mines.
    choices: Vec<(u32, u8, u8)>,
    /// By the sum of a set's keys: the most that can be won of it, and whether that much is.
    known: HashMap<u64, (u32, bool), BuildHasherDefault<Unhashed>>,
    search: &'a mut Search,
}

impl Tree<'_> {
    /// How many of these layouts the best play wins, or some bound on it that is at most `floor`.
    fn wins(&mut self, set: Range<usize>, cells: u64, floor: usize) -> Result<usize, Unsolved> {
        if set.len() <= floor.max(1) {
            return Ok(set.len());
        }
        let keys = self.stack[set.clone()].iter().map(|&layout| self.keys[layout as usize]);
        let key = keys.fold(0, u64::wrapping_add);
        match self.known.get(&key) {
            Some(&(most, is_exact)) if is_exact || most as usize <= floor => Ok(most as usize),
            _ => {
                let (most, _) = self.explore(set, cells, floor)?;
                self.known.insert(key, (most as u32, most > floor));
                Ok(most)
            }
        }
    }

    /// For each cell: the signs that it shows, and in how many layouts it is a mine.
    fn tally(&self, set: Range<usize>) -> ([u8; MAX_CELLS], [u32; MAX_CELLS]) {
        let (none, mut mines) = (u8x16::splat(0), [0; MAX_CELLS]);
        let mut signs = [none; MAX_CELLS / 16];
        for batch in self.stack[set].chunks(u8::MAX.into()) {
            let mut counts = [none; MAX_CELLS / 16];
            for &layout in batch {
                let shown: [u8x16; MAX_CELLS / 16] =
                    bytemuck::must_cast(self.shows[layout as usize]);
                for ((signs, count), shown) in signs.iter_mut().zip(&mut counts).zip(shown) {
                    (*signs, *count) = (*signs | shown, *count - shown.simd_eq(none));
                }
            }
            let counts: [u8; MAX_CELLS] = bytemuck::must_cast(counts);
            mines.iter_mut().zip(counts).for_each(|(sum, count)| *sum += u32::from(count));
        }
        (bytemuck::must_cast(signs), mines)
    }

    /// Stacks the layouts in which a cell is safe, and returns those of each number, the most first.
    fn split(&mut self, set: Range<usize>, cell: usize) -> [Range<usize>; 9] {
        let number = |sign: u8| {
            if sign == SIGNS[8] { 8 } else { (u32::from(sign) | 1 << 9).trailing_zeros() as usize }
        };
        let (mut places, first) = ([0; 10], self.stack.len());
        for &layout in &self.stack[set.clone()] {
            places[number(self.shows[layout as usize][cell])] += 1;
        }
        let mut end = first;
        for place in &mut places {
            (*place, end) = (end, end + *place);
        }
        let mut parts = std::array::from_fn(|number| places[number]..places[number + 1]);
        self.stack.resize(end, 0);
        for index in set {
            let layout = self.stack[index];
            let place = &mut places[number(self.shows[layout as usize][cell])];
            self.stack[*place] = layout;
            *place += 1;
        }
        parts.sort_unstable_by_key(|part| std::cmp::Reverse(part.len()));
        parts
    }

    /// As [`Self::wins`], with the best cell if it wins more than `floor`.
    fn explore(
        &mut self,
        set: Range<usize>,
        cells: u64,
        floor: usize,
    ) -> Result<(usize, Option<usize>), Unsolved> {
        self.search.tick_many(NODE_COST + set.len() as u64)?;
        let ((signs, mines), first) = (self.tally(set.clone()), self.choices.len());
        // A cell that can show only one number tells nothing, now or later.
        let living = ones(cells).filter(|&cell| signs[cell] & signs[cell].wrapping_sub(1) != 0);
        let living = living.fold(0_u64, |all, cell| all | 1 << cell);
        let choice = |cell: usize| (mines[cell], signs[cell].count_zeros() as u8, cell as u8);
        // A safe cell costs nothing, so there is no need to try another.
        match ones(living).find(|&cell| mines[cell] == 0) {
            Some(safe) => self.choices.push(choice(safe)),
            None => self.choices.extend(ones(living).map(choice)),
        }
        self.choices[first..].sort_unstable();
        let (mut most, mut best, height) = (1, None, self.stack.len());
        for index in first..self.choices.len() {
            let ((mines, _, cell), to_beat) = (self.choices[index], most.max(floor));
            let (mut possible, cell) = (set.len() - mines as usize, usize::from(cell));
            if possible <= to_beat {
                most = most.max(possible);
                break;
            }
            for part in self.split(set.clone(), cell) {
                if possible <= to_beat || part.len() < 2 {
                    break;
                }
                let others = possible - part.len();
                let floor = to_beat.saturating_sub(others);
                possible = others + self.wins(part, living & !(1 << cell), floor)?;
            }
            self.stack.truncate(height);
            best = if possible > to_beat { Some(cell) } else { best };
            most = most.max(possible);
        }
        self.choices.truncate(first);
        Ok((most, best))
    }
}
