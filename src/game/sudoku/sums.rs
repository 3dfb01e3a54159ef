//! The rule of 45: whole units have a known sum, so the cells that their cages leave over have one too.

use super::cages::Cage;
use super::{Cells, Unit, UnitKind};
use crate::text::{Text, ToText, and_list, text};

/// Larger sums seldom tell anything, unless they lie within one unit.
const MAX_CELLS: usize = 6;

/// Cells whose digits add up to a total.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sum {
    pub(super) cells: Cells,
    /// It is out of range only in a puzzle with no solution.
    pub(super) total: i32,
    /// A bit for each of the units that it comes from, which are of one kind.
    units: u32,
    /// The cells stick out of those units. Otherwise they are inside.
    pub(super) is_outside: bool,
}

/// A bit for each of some units, and their cells.
pub(super) type Area = (u32, Cells);

/// Runs of rows and of columns, and one to three regions that touch.
pub(super) fn areas(side: usize, units: &[Unit]) -> Vec<Area> {
    let mut areas = Vec::with_capacity(160);
    for first in 0..2 * side {
        let (mut chosen, mut cells) = (0, Cells::NONE);
        for (index, unit) in units.iter().enumerate().take((first / side + 1) * side).skip(first) {
            (chosen, cells) = (chosen | 1 << index, cells | unit.cells());
            areas.push((chosen, cells));
        }
    }
    let regions = || (2 * side..3 * side).map(|index| (1_u32 << index, units[index].cells()));
    let touch = |one: Cells, other: Cells| !(one.with_neighbours() & other).is_empty();
    for (first, one) in regions() {
        areas.push((first, one));
        for (second, other) in
            regions().filter(|&(second, other)| second != first && touch(one, other))
        {
            areas.extend((first < second).then_some((first | second, one | other)));
            let thirds = regions()
                .filter(|&(third, last)| third > second && third != first && touch(one, last));
            areas.extend(thirds.map(|(third, last)| (first | second | third, one | other | last)));
        }
    }
    areas.extend((3 * side..units.len()).map(|index| (1 << index, units[index].cells())));
    areas
}

pub(super) fn derive(side: usize, areas: &[Area], cages: &[Cage]) -> Vec<Sum> {
    let cages: Vec<(Cells, i32)> =
        cages.iter().filter_map(|cage| Some((cage.cells, cage.sum?.into()))).collect();
    let mut sums = Vec::new();
    for &(units, area) in areas {
        let whole = (units.count_ones() as usize * side * (side + 1) / 2) as i32;
        let (mut inside, mut left, mut covered, mut over) = (area, whole, Cells::NONE, -whole);
        for &(cells, sum) in cages.iter().filter(|(cells, _)| !(*cells & area).is_empty()) {
            (covered, over) = (covered | cells, over + sum);
            if cells.without(area).is_empty() {
                (inside, left) = (inside.without(cells), left - sum);
            }
        }
        if inside != area && (inside.len() <= MAX_CELLS || units.count_ones() == 1) {
            sums.push(Sum { cells: inside, total: left, units, is_outside: false });
        }
        let outside = covered.without(area);
        if area.without(covered).is_empty() && (1..=MAX_CELLS).contains(&outside.len()) {
            sums.push(Sum { cells: outside, total: over, units, is_outside: true });
        }
    }
    sums.retain(|sum| !sum.cells.is_empty() || sum.total != 0);
    sums.sort_by_cached_key(|sum| (sum.cells.len(), sum.cells, sum.total, sum.units.count_ones()));
    sums.dedup_by_key(|sum| (sum.cells, sum.total));
    sums
}

impl Sum {
    fn units(self, all: &[Unit]) -> impl Iterator<Item = Unit> + Clone {
        all.iter()
            .enumerate()
            .filter(move |(index, _)| self.units >> index & 1 == 1)
            .map(|(_, &unit)| unit)
    }

    pub(super) fn area(self, all: &[Unit]) -> Cells {
        self.units(all).fold(Cells::NONE, |area, unit| area | unit.cells())
    }

    /// What all the digits of its units add up to.
    pub(super) fn whole(self, side: usize) -> i32 {
        (self.units.count_ones() as usize * side * (side + 1) / 2) as i32
    }

    pub(super) fn location(self, all: &[Unit]) -> Text {
        units_in_words(&self.units(all).collect::<Vec<_>>())
    }
}

/// Such as `rows 1 to 3`. Lines must be side by side.
pub(super) fn units_in_words(units: &[Unit]) -> Text {
    match *units {
        [first, .., last] if first.kind() == UnitKind::Row => {
            text!(rows_from_to, first = first.number(), last = last.number())
        }
        [first, .., last] if first.kind() == UnitKind::Column => {
            text!(columns_from_to, first = first.number(), last = last.number())
        }
        _ => and_list(units.iter().map(ToText::to_text)),
    }
}
