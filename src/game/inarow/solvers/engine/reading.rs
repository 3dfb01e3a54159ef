//! Reading off a line what a stone there would make.

use std::sync::OnceLock;

use super::pattern;
use super::shape::Shape;
use crate::game::Side;
use crate::game::inarow::Rule;

/// A [`Shape`] in the low four bits, and above them the [pattern](super::pattern) that the network sees.
pub(super) type Reading = u16;

/// Up to this k, every neighbourhood is worked out once, in a table.
const LARGEST_TABLED: usize = 5;

/// Reads one side's shapes off the cells around a point, which are bits with that point in the middle.
#[derive(Clone, Copy)]
pub(super) struct Reader {
    k: usize,
    is_exact: bool,
    has_fouls: bool,
    /// How many cells on each side matter.
    pub(super) reach: usize,
    table: &'static [Reading],
}

impl Reader {
    pub(super) fn new(k: usize, rule: Rule, side: Side) -> Self {
        static TABLES: [[OnceLock<Vec<Reading>>; 3]; LARGEST_TABLED + 1] =
            [const { [const { OnceLock::new() }; 3] }; _];
        let is_exact = rule.is_exact_for(side);
        let has_fouls = is_exact && rule == Rule::Renju;
        let reach = k - 1 + usize::from(is_exact);
        let reader = Self { k, is_exact, has_fouls, reach, table: &[] };
        let table = TABLES.get(k).map(|tables| {
            let table = &tables[usize::from(is_exact) + usize::from(has_fouls)];
            &table.get_or_init(|| reader.tabulate())[..]
        });
        Self { table: table.unwrap_or_default(), ..reader }
    }

    /// The middle bit says nothing, and is left out.
    #[inline(always)]
    fn key(self, own: u64, blocked: u64) -> usize {
        let half = (1 << self.reach) - 1;
        let sides = |bits: u64| bits & half | bits >> 1 & half << self.reach;
        (sides(own) | sides(blocked) << (2 * self.reach)) as usize
    }

    fn tabulate(self) -> Vec<Reading> {
        let (mut table, middle) = (vec![0; 1 << (4 * self.reach)], 1 << self.reach);
        let cells = (2 * middle * middle - 1) & !middle;
        // Nothing beyond the first block on each side matters.
        let within = |blocked: u64| {
            let (below, above) = (blocked & (middle - 1), blocked & !(middle - 1));
            let lowest = below.checked_ilog2().map_or(1, |bit| 2 << bit);
            cells & !(lowest - 1) & (above.wrapping_sub(1) & !above)
        };
        for blocked in subsets(cells) {
            let open = within(blocked);
            for own in subsets(cells & !blocked) {
                let plain = self.key(own & open, cells & !open);
                if table[plain] == 0 {
                    table[plain] = self.read(own & open | middle, cells & !open);
                }
                table[self.key(own, blocked)] = table[plain];
            }
        }
        table
    }

    /// What a stone at this bit of a line would make.
    #[inline(always)]
    pub(super) fn at(&self, bit: usize, own: u64, blocked: u64) -> Reading {
        let (own, blocked) = (own >> (bit - self.reach), blocked >> (bit - self.reach));
        match self.table {
            [] => self.read(own | 1 << self.reach, blocked),
            table => table[self.key(own, blocked)],
        }
    }

    #[inline(never)]
    fn read(self, own: u64, blocked: u64) -> Reading {
        let shape = self.compute(own, blocked);
        let pattern = match shape {
            Shape::Dead | Shape::Foul => pattern::typical(shape),
            _ if self.k != 5 => pattern::typical(shape),
            _ => {
                let room = self.lines(own, blocked).fold(0, |room, line| room | line);
                pattern::of(room >> (self.reach - 4), own >> (self.reach - 4))
            }
        };
        pattern << 4 | shape as Reading
    }

    /// The lines through the middle that could still win.
    fn lines(self, own: u64, blocked: u64) -> impl Iterator<Item = u64> {
        let lines =
            (self.reach + 1 - self.k..=self.reach).map(move |start| ((1 << self.k) - 1) << start);
        lines.filter(move |line: &u64| {
            line & blocked == 0 && !(self.is_exact && (line << 1 | line >> 1) & !line & own != 0)
        })
    }

    fn compute(self, own: u64, blocked: u64) -> Shape {
        let run =
            || (own >> self.reach).trailing_ones() + (own << (64 - self.reach)).leading_ones();
        if self.has_fouls && run() > 5 {
            return Shape::Foul;
        }
        // The empty cells of the lines through the middle that lack fewest.
        let (mut fewest, mut gaps, mut lines) = (u32::MAX, 0_u64, 0);
        for line in self.lines(own, blocked) {
            let lacking = (line & !own).count_ones();
            if lacking < fewest {
                (fewest, gaps, lines) = (lacking, 0, 0);
            }
            if lacking == fewest {
                (gaps, lines) = (gaps | line & !own, lines + 1);
            }
        }
        let can_become = |shape: Shape| {
            let cells = (0..=2 * self.reach).map(|bit| 1 << bit);
            lines > 1
                && cells
                    .filter(|cell| gaps & cell != 0)
                    .any(|cell| self.compute(own | cell, blocked) == shape)
        };
        match fewest {
            u32::MAX => Shape::Dead,
            0 => Shape::Five,
            1 if gaps.count_ones() > 1 && self.has_fouls && run() < 4 => Shape::Foul,
            1 if gaps.count_ones() > 1 => Shape::OpenFour,
            1 => Shape::Four,
            2 if can_become(Shape::OpenFour) => Shape::OpenThree,
            2 => Shape::Three,
            3 if can_become(Shape::OpenThree) => Shape::OpenTwo,
            3 => Shape::Two,
            _ if lines > 1 && (self.k <= 5 || fewest as usize + 1 < self.k) => Shape::One,
            _ => Shape::Bare,
        }
    }
}

fn subsets(bits: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(bits), move |&subset| subset.checked_sub(1).map(|less| less & bits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_have_their_usual_names() {
        use Rule::{Exact, Freestyle, Renju};
        for (line, rule, expected) in [
            ("..xx*xx....", Freestyle, Shape::Five),
            ("..xx*xxx...", Freestyle, Shape::Five),
            ("..xx*xxx...", Exact, Shape::Dead),
            ("..xx*xxx...", Renju, Shape::Foul),
            (".x.x*x.x...", Renju, Shape::Foul),
            ("...x*xx....", Renju, Shape::OpenFour),
            ("...x*xx....", Freestyle, Shape::OpenFour),
            (".x.x*x.x...", Freestyle, Shape::OpenFour),
            ("..ox*xx....", Freestyle, Shape::Four),
            (".x.x*xx....", Exact, Shape::Four),
            ("....*x.x...", Freestyle, Shape::OpenThree),
            (".o.x*x.o...", Freestyle, Shape::Three),
            ("....*..x...", Freestyle, Shape::OpenTwo),
            ("...o*x.....", Freestyle, Shape::Two),
            ("..ox*xxo...", Freestyle, Shape::Dead),
        ] {
            let reader = Reader::new(5, rule, Side::X);
            let bits = |stone: char| {
                line.chars()
                    .enumerate()
                    .map(|(bit, cell)| u64::from(cell == stone) << bit)
                    .sum::<u64>()
                    << reader.reach
                    >> 4
            };
            assert_eq!(
                reader.at(reader.reach, bits('x'), bits('o')) & 15,
                expected as Reading,
                "{line}"
            );
        }
    }
}
