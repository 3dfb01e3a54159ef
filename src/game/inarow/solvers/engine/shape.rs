//! What a stone would make along one line, named as in gomoku whatever k is.

use std::sync::OnceLock;

use crate::game::inarow::Rule;

/// A `Four` lacks one stone, a `Three` two and a `Two` three. An open one can become the next open one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// There is no room for a line.
    Dead,
    Bare,
    One,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    /// Two cells would each complete it.
    OpenFour,
    Five,
}

/// Up to this k, every neighbourhood is worked out once, in a table.
const LARGEST_TABLED: usize = 5;

/// Reads shapes off the cells around a point, which are bits with that point in the middle.
#[derive(Clone, Copy)]
pub(super) struct Shapes {
    k: usize,
    is_exact: bool,
    /// How many cells on each side matter.
    pub(super) reach: usize,
    table: &'static [Shape],
}

impl Shapes {
    pub(super) fn new(k: usize, rule: Rule) -> Self {
        static TABLES: [[OnceLock<Vec<Shape>>; 2]; LARGEST_TABLED + 1] =
            [const { [const { OnceLock::new() }; 2] }; _];
        let is_exact = rule == Rule::Exact;
        let shapes = Self { k, is_exact, reach: k - 1 + usize::from(is_exact), table: &[] };
        let table = TABLES
            .get(k)
            .map(|tables| &tables[usize::from(is_exact)].get_or_init(|| shapes.tabulate())[..]);
        Self { table: table.unwrap_or_default(), ..shapes }
    }

    /// The middle bit says nothing, and is left out.
    #[inline]
    fn key(self, own: u64, blocked: u64) -> usize {
        let half = (1 << self.reach) - 1;
        let sides = |bits: u64| bits & half | bits >> 1 & half << self.reach;
        (sides(own) | sides(blocked) << (2 * self.reach)) as usize
    }

    fn tabulate(self) -> Vec<Shape> {
        let (mut table, middle) = (vec![Shape::Dead; 1 << (4 * self.reach)], 1 << self.reach);
        let cells = (2 * middle * middle - 1) & !middle;
        for own in subsets(cells) {
            for blocked in subsets(cells & !own) {
                table[self.key(own, blocked)] = self.compute(own | middle, blocked);
            }
        }
        table
    }

    /// The shape of a stone at bit `reach`. Bits beyond twice that are ignored.
    #[inline]
    pub(super) fn of(self, own: u64, blocked: u64) -> Shape {
        match self.table {
            [] => self.compute(own | 1 << self.reach, blocked),
            table => table[self.key(own, blocked)],
        }
    }

    fn compute(self, own: u64, blocked: u64) -> Shape {
        // The empty cells of the lines through the middle that lack fewest.
        let (mut fewest, mut gaps, mut lines) = (u32::MAX, 0_u64, 0);
        for start in self.reach + 1 - self.k..=self.reach {
            let line = ((1 << self.k) - 1) << start;
            if line & blocked != 0 || (self.is_exact && (line << 1 | line >> 1) & !line & own != 0)
            {
                continue;
            }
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
        use Rule::{Exact, Freestyle};
        for (line, rule, expected) in [
            ("..xx*xx....", Freestyle, Shape::Five),
            ("..xx*xxx...", Freestyle, Shape::Five),
            ("..xx*xxx...", Exact, Shape::Dead),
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
            let shapes = Shapes::new(5, rule);
            let bits = |stone: char| {
                line.chars()
                    .enumerate()
                    .map(|(bit, cell)| u64::from(cell == stone) << bit)
                    .sum::<u64>()
                    << shapes.reach
                    >> 4
            };
            assert_eq!(shapes.of(bits('x'), bits('o')), expected, "{line}");
        }
    }
}
