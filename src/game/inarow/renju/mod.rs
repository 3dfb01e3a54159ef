//! The points that are forbidden to Black under renju.

use crate::bits::ones;
use crate::game::Side;
use crate::grid::{Pos, Size};

/// The four ways a line can run, as steps down and right.
pub(super) const AXES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
/// Five in a row, and the cell past its end, lie within this many cells of any of its stones.
const REACH: usize = 5;
/// Bounds the recursion on a board that is built to be slow. Beyond it, a three counts as real.
const MOST_SUPPOSED: usize = 500;

/// Why a point is forbidden. Where several apply, the first is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

/// What is wrong with a black stone on the empty cell `pos`, if anything.
pub(super) fn foul(size: Size, stone: impl Fn(Pos) -> Option<Side>, pos: Pos) -> Option<Foul> {
    match (Referee { size, stone, added: Vec::new(), supposed: 0 }).judge(pos) {
        Verdict::Forbidden(foul) => Some(foul),
        Verdict::Five | Verdict::Legal => None,
    }
}

#[derive(PartialEq, Eq)]
enum Verdict {
    Five,
    Forbidden(Foul),
    Legal,
}

/// The cells along one axis as bits, with a black stone at bit [`REACH`].
#[derive(Clone, Copy)]
struct Line {
    black: u16,
    empty: u16,
}

impl Line {
    fn with(self, bit: usize) -> Self {
        Self { black: self.black | 1 << bit, empty: self.empty & !(1 << bit) }
    }

    /// The length of the unbroken row through the middle.
    fn run(self) -> u32 {
        (self.black >> REACH).trailing_ones() + (self.black << (16 - REACH)).leading_ones()
    }

    /// The cells that would make exactly five.
    fn completions(self) -> u16 {
        ones(self.empty).filter(|&bit| self.with(bit).run() == 5).map(|bit| 1 << bit).sum()
    }

    fn is_straight_four(self) -> bool {
        self.run() == 4 && self.completions().count_ones() == 2
    }

    fn fours(self) -> u32 {
        if self.is_straight_four() { 1 } else { self.completions().count_ones() }
    }

    /// The cells that would turn a three into a straight four.
    fn extensions(self) -> impl Iterator<Item = usize> {
        let cells = if self.run() < 4 { self.empty } else { 0 };
        ones(cells).filter(move |&bit| self.with(bit).is_straight_four())
    }
}

struct Referee<F> {
    size: Size,
    stone: F,
    /// The black stones that are supposed, to test whether a three is real.
    added: Vec<Pos>,
    /// How many have been, in all.
    supposed: usize,
}

impl<F: Fn(Pos) -> Option<Side>> Referee<F> {
    fn along(&self, pos: Pos, (down, right): (isize, isize), bit: usize) -> Option<Pos> {
        let far = bit as isize - REACH as isize;
        self.size.offset(pos, far * down, far * right)
    }

    fn line(&self, pos: Pos, axis: (isize, isize)) -> Line {
        let mut line = Line { black: 0, empty: 0 };
        for bit in 0..=2 * REACH {
            let Some(cell) = self.along(pos, axis, bit) else { continue };
            match if self.added.contains(&cell) { Some(Side::X) } else { (self.stone)(cell) } {
                Some(Side::X) => line.black |= 1 << bit,
                Some(Side::O) => {}
                None => line.empty |= 1 << bit,
            }
        }
        line.with(REACH)
    }

    fn judge(&mut self, pos: Pos) -> Verdict {
        let lines = AXES.map(|axis| self.line(pos, axis));
        if lines.iter().any(|line| line.run() == 5) {
            return Verdict::Five;
        }
        if lines.iter().any(|line| line.run() > 5) {
            return Verdict::Forbidden(Foul::Overline);
        }
        if lines.iter().map(|line| line.fours()).sum::<u32>() > 1 {
            return Verdict::Forbidden(Foul::DoubleFour);
        }
        if lines.iter().filter(|line| line.extensions().next().is_some()).count() < 2
            || self.supposed == MOST_SUPPOSED
        {
            return Verdict::Legal;
        }
        // A three is real only if Black could go on to play its straight four.
        self.added.push(pos);
        self.supposed += 1;
        let is_real = |&(axis, line): &((isize, isize), Line)| {
            line.extensions().any(|bit| {
                self.along(pos, axis, bit).is_some_and(|next| self.judge(next) == Verdict::Legal)
            })
        };
        let is_double = AXES.into_iter().zip(lines).filter(is_real).nth(1).is_some();
        self.added.pop();
        if is_double { Verdict::Forbidden(Foul::DoubleThree) } else { Verdict::Legal }
    }
}

#[cfg(test)]
mod tests;
