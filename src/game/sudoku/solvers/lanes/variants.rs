//! One round of deduction on many branches of one variant. `docs/kernels.md` walks through it.
//!
//! Closures are avoided around vectors: they would not inherit the instructions that the caller enables.

use super::kernel::{ALL_DIGITS, Kernel, LaneStatus};
use super::vector::Vector;
use crate::game::sudoku::cages::combinations;
use crate::game::sudoku::{Cells, Constraints};

/// After so many contradictions, the earlier ones count half.
const HALF_LIFE: u32 = 4096;

/// Cells in which no digit repeats.
struct Group {
    cells: Vec<u8>,
    /// The sets of digits that they can hold.
    sets: Vec<u16>,
    /// For some units: which of these cells lie outside it, and its other cells.
    crossings: Vec<(Vec<u8>, Vec<u8>)>,
}

/// The constraints, as lists to run through.
pub(super) struct Program {
    cells: Vec<u8>,
    digits: u16,
    units: Vec<Vec<u8>>,
    groups: Vec<Group>,
    /// Cells in which digits may repeat, with their total.
    sums: Vec<(Vec<u8>, u16)>,
}

fn listed(cells: Cells) -> Vec<u8> {
    cells.iter().map(|cell| cell as u8).collect()
}

impl Program {
    /// `None` if the sums contradict each other.
    pub(super) fn new(constraints: &Constraints) -> Option<Self> {
        let group = |cells: Cells, sum: Option<u8>| {
            let units = constraints.units().iter().map(|unit| unit.cells());
            Group {
                cells: listed(cells),
                sets: combinations(cells.len(), sum, constraints.digits())
                    .map(|set| set.bits())
                    .collect(),
                crossings: units
                    .filter(|&unit| (unit & cells).has_several())
                    .map(|unit| (listed(cells.without(unit)), listed(unit.without(cells))))
                    .collect(),
            }
        };
        let mut program = Self {
            cells: listed(constraints.cells()),
            digits: constraints.digits().bits(),
            units: constraints.units().iter().map(|unit| listed(unit.cells())).collect(),
            groups: constraints.cages().iter().map(|cage| group(cage.cells, cage.sum)).collect(),
            sums: Vec::new(),
        };
        for sum in constraints.sums() {
            let total = u8::try_from(sum.total).ok().filter(|_| !sum.cells.is_empty())?;
            match constraints.are_distinct(sum.cells) {
                true => program.groups.push(group(sum.cells, Some(total))),
                false => program.sums.push((listed(sum.cells), total.into())),
            }
        }
        Some(program)
    }
}

#[repr(align(64))]
pub(super) struct Branches<'a, const N: usize> {
    cells: [[u16; N]; 81],
    program: &'a Program,
    /// For each cell, the contradictions that guesses there have led to.
    blame: [f32; 81],
    contradictions: u32,
}

/// What the cells of a group have between them.
struct Tally<V> {
    anywhere: V,
    /// The digits with only one place.
    lonely: V,
    placed: V,
}

#[inline(always)]
fn single<V: Vector<N>, const N: usize>(cell: V) -> V {
    let none = V::splat(0);
    cell.and(cell.minus(V::splat(1))).if_equal(none, cell, none)
}

/// Those of `wanted` that a cell has, if any, and otherwise all that it has.
#[inline(always)]
fn preferring<V: Vector<N>, const N: usize>(cell: V, wanted: V) -> V {
    cell.and(wanted).if_equal(V::splat(0), cell, cell.and(wanted))
}

impl<'a, const N: usize> Branches<'a, N> {
    #[inline(always)]
    pub(super) fn new(program: &'a Program) -> Self {
        let mut blame = [1.0; 81];
        // Until there is experience, cells in sums with few combinations come first.
        for group in &program.groups {
            let share = 4.0 / (group.cells.len() * group.sets.len().max(1)) as f32;
            group.cells.iter().for_each(|&cell| blame[usize::from(cell)] += share);
        }
        Self { cells: [[0; N]; 81], program, blame, contradictions: 0 }
    }

    #[inline(always)]
    fn get<V: Vector<N>>(&self, cell: u8) -> V {
        V::load(&self.cells[usize::from(cell)])
    }

    #[inline(always)]
    fn set<V: Vector<N>>(&mut self, cell: u8, candidates: V) {
        self.cells[usize::from(cell)] = candidates.store();
    }

    #[inline(always)]
    fn tally<V: Vector<N>>(&self, cells: &[u8], faults: &mut V) -> Tally<V> {
        let (mut anywhere, mut twice, mut placed) = (V::splat(0), V::splat(0), V::splat(0));
        for &cell in cells {
            let cell = self.get::<V>(cell);
            *faults = faults.or(placed.and(single(cell)));
            (twice, anywhere) = (twice.or(anywhere.and(cell)), anywhere.or(cell));
            placed = placed.or(single(cell));
        }
        Tally { anywhere, lonely: anywhere.without(twice), placed }
    }

    /// Naked and hidden singles.
    #[inline(always)]
    fn narrow_unit<V: Vector<N>>(&mut self, cells: &[u8], faults: &mut V) {
        let Tally { anywhere, lonely, placed } = self.tally(cells, faults);
        *faults = faults.or(V::splat(self.program.digits).without(anywhere));
        for &cell in cells {
            let own = self.get::<V>(cell);
            self.set(cell, preferring(own.without(placed).or(single(own)), lonely));
        }
    }

    /// Keeps what some set of digits can put in each of `K` cells. Returns the digits of every such set.
    #[inline(always)]
    fn keep_sets<V: Vector<N>, const K: usize>(&mut self, group: &Group, faults: &mut V) -> V {
        let (none, all) = (V::splat(0), V::splat(ALL_DIGITS));
        let Tally { anywhere, lonely, placed } = self.tally(&group.cells[..K], faults);
        let (mut cells, mut kept, mut certain) = ([none; K], [none; K], all);
        for (own, &cell) in cells.iter_mut().zip(&group.cells) {
            *own = self.get::<V>(cell).without(placed).or(single(self.get::<V>(cell)));
        }
        for &set in &group.sets {
            let (set, mut smallest, mut taken) = (V::splat(set), all, cells);
            for own in &mut taken {
                *own = preferring(own.and(set), lonely);
                smallest = smallest.least(*own);
            }
            let misfits = set.without(anywhere).or(placed.without(set));
            let fits = misfits.if_equal(none, smallest.if_equal(none, none, all), none);
            certain = certain.without(fits.without(set));
            for (kept, own) in kept.iter_mut().zip(taken) {
                *kept = kept.or(own.and(fits));
            }
        }
        for (kept, &cell) in kept.into_iter().zip(&group.cells) {
            self.set(cell, kept);
        }
        certain
    }

    #[inline(always)]
    fn narrow_group<V: Vector<N>>(&mut self, group: &Group, faults: &mut V) {
        let certain = match group.cells.len() {
            1 => self.keep_sets::<V, 1>(group, faults),
            2 => self.keep_sets::<V, 2>(group, faults),
            3 => self.keep_sets::<V, 3>(group, faults),
            4 => self.keep_sets::<V, 4>(group, faults),
            5 => self.keep_sets::<V, 5>(group, faults),
            6 => self.keep_sets::<V, 6>(group, faults),
            7 => self.keep_sets::<V, 7>(group, faults),
            8 => self.keep_sets::<V, 8>(group, faults),
            _ => self.keep_sets::<V, 9>(group, faults),
        };
        // A digit that the group must hold, and only within a unit, leaves the rest of that unit.
        for (outside, rest) in &group.crossings {
            let mut confined = certain;
            for &cell in outside {
                confined = confined.without(self.get(cell));
            }
            for &cell in rest {
                self.set(cell, self.get::<V>(cell).without(confined));
            }
        }
    }

    /// No cell may exceed its lowest digit by more than the total exceeds the lowest sum, and likewise downwards.
    #[inline(always)]
    fn narrow_sums<V: Vector<N>>(&mut self, faults: &mut V) {
        let (none, one) = (V::splat(0), V::splat(1));
        let mut ranges =
            [Range { lowest: none, highest: none, above_lowest: none, up_to_highest: none }; 81];
        for &cell in &self.program.cells {
            let own = self.get::<V>(cell);
            let (up_to_lowest, up_to_highest) =
                (own.xor(own.minus(one)).and(V::splat(ALL_DIGITS)), up_to_highest(own));
            ranges[usize::from(cell)] = Range {
                lowest: up_to_lowest.count(),
                highest: up_to_highest.count(),
                above_lowest: up_to_lowest.plus(one),
                up_to_highest,
            };
        }
        for (cells, total) in &self.program.sums {
            let (mut above, mut below) = (V::splat(*total), none.minus(V::splat(*total)));
            for &cell in cells {
                let range = &ranges[usize::from(cell)];
                (above, below) = (above.minus(range.lowest), below.plus(range.highest));
            }
            *faults = faults.or(above.or(below).and(V::splat(0x8000)));
            let (above, below) = (above.least(V::splat(8)), below.least(V::splat(8)).plus(one));
            for &cell in cells {
                let range = &ranges[usize::from(cell)];
                let low_enough = range.above_lowest.shifted_up(above).minus(one);
                let too_low = range.up_to_highest.shifted_down(below);
                self.set(cell, self.get::<V>(cell).and(low_enough).without(too_low));
            }
        }
    }
}

/// A cell's lowest and highest candidates: as numbers, and as bits.
#[derive(Clone, Copy)]
struct Range<V> {
    lowest: V,
    highest: V,
    /// The one bit above the lowest.
    above_lowest: V,
    up_to_highest: V,
}

/// Every digit up to a cell's highest.
#[inline(always)]
fn up_to_highest<V: Vector<N>, const N: usize>(cell: V) -> V {
    let cell = cell.or(cell.halved(1));
    let cell = cell.or(cell.halved(2));
    let cell = cell.or(cell.halved(4));
    cell.or(cell.halved(8))
}

impl<const N: usize> Kernel<N> for Branches<'_, N> {
    #[inline(always)]
    fn cells(&mut self) -> &mut [[u16; N]; 81] {
        &mut self.cells
    }

    #[inline(always)]
    fn blame(&mut self, cells: impl Iterator<Item = usize>) {
        for cell in cells {
            (self.blame[cell], self.contradictions) =
                (self.blame[cell] + 1.0, self.contradictions + 1);
        }
        if self.contradictions >= HALF_LIFE {
            (self.blame, self.contradictions) = (self.blame.map(|blame| 0.5 * (blame + 1.0)), 0);
        }
    }

    #[inline(always)]
    fn round<V: Vector<N>>(&mut self) -> LaneStatus {
        let (program, none) = (self.program, V::splat(0));
        // Candidates are only ever removed, so the sum of all cells tells whether any was.
        let (mut removed, mut faults) = (none, none);
        for &cell in &program.cells {
            let own = self.get::<V>(cell).and(V::splat(program.digits));
            self.set(cell, own);
            removed = removed.plus(own);
        }
        for unit in &program.units {
            self.narrow_unit(unit, &mut faults);
        }
        for group in &program.groups {
            self.narrow_group(group, &mut faults);
        }
        if !program.sums.is_empty() {
            self.narrow_sums(&mut faults);
        }
        let (mut smallest, mut spare) = (V::splat(ALL_DIGITS), none);
        for &cell in &program.cells {
            let own = self.get::<V>(cell);
            (removed, smallest) = (removed.minus(own), smallest.least(own));
            spare = spare.or(own.and(own.minus(V::splat(1))));
        }
        LaneStatus {
            broken: smallest.zeros() | !faults.zeros(),
            settled: removed.zeros(),
            full: spare.zeros(),
        }
    }

    /// The cell with the fewest candidates for its blame.
    #[inline(always)]
    fn cells_to_guess<V: Vector<N>>(&self) -> [u16; N] {
        let (mut least, mut best) = (V::splat(u16::MAX), V::splat(0));
        let most_blame = self.blame.into_iter().fold(1.0, f32::max);
        for &cell in &self.program.cells {
            let cost = (32.0 * most_blame / self.blame[usize::from(cell)]).min(7_000.0) as u16;
            let candidates = self.get::<V>(cell).count();
            let key = candidates
                .if_equal(V::splat(1), least, candidates.times(V::splat(cost)))
                .least(least);
            (least, best) = (key, key.if_equal(least, best, V::splat(cell.into())));
        }
        best.store()
    }
}
