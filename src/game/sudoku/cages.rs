//! A killer's cages, and the digits that can make their sums.

use std::sync::LazyLock;

use super::{Cells, Digits, Sudoku};
use crate::game::{Refusal, refuse};
use crate::text::{Text, ToText, text};

const LARGEST_SUM: usize = 45;

/// Cells in which no digit repeats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cage {
    pub(crate) cells: Cells,
    pub(crate) sum: Option<u8>,
}

/// Every set of `size` of these digits that makes `sum`, or any sum, in the order in which people list them.
pub(super) fn combinations(
    size: usize,
    sum: Option<u8>,
    digits: Digits,
) -> impl Iterator<Item = Digits> + Clone {
    static SETS: LazyLock<Vec<[Vec<Digits>; LARGEST_SUM + 1]>> = LazyLock::new(|| {
        let mut sets = vec![std::array::from_fn(|_| Vec::new()); 10];
        let mut all: Vec<Digits> = (0..512).map(Digits::from_bits).collect();
        all.sort_by_cached_key(Digits::to_string);
        all.into_iter().for_each(|set| sets[set.len()][usize::from(set.sum())].push(set));
        sets
    });
    let sums = sum.map_or(0..=LARGEST_SUM, |sum| sum.into()..=sum.into());
    let sets = SETS.get(size).and_then(|by_sum| by_sum.get(sums)).unwrap_or_default();
    sets.iter().flatten().copied().filter(move |set| set.without(digits).is_empty())
}

impl Cage {
    /// From a file, whose sum may be any number.
    pub(super) fn read(cells: Cells, sum: Option<usize>) -> Result<Self, Refusal> {
        match sum.filter(|&sum| sum > LARGEST_SUM) {
            Some(sum) => refuse!(cage_sum, cell = cells.name(), cells = cells.len(), sum),
            None => Ok(Self { cells, sum: sum.map(|sum| sum as u8) }),
        }
    }

    pub(super) fn check(&self, digits: Digits) -> Result<(), Refusal> {
        let (cell, cells) = (self.cells.name(), self.cells.len());
        match self.sum {
            _ if cells > digits.len() => refuse!(cage_size, cell, cells, most = digits.len()),
            Some(sum) if combinations(cells, self.sum, digits).next().is_none() => {
                refuse!(cage_sum, cell, cells, sum)
            }
            _ => Ok(()),
        }
    }

    /// Whether its digits have passed its sum, or fill it and fall short.
    pub(super) fn misses_sum(&self, grid: &Sudoku) -> bool {
        let blanks = self.cells.iter().filter(|&cell| grid.cells()[cell] == 0).count();
        let (written, sum) = (grid.sum_of(self.cells), self.sum.map(usize::from));
        sum.is_some_and(|sum| if blanks == 0 { written != sum } else { written >= sum })
    }

    /// Those that make its sum, and have the digits that are written in it.
    pub(crate) fn combinations(
        &self,
        digits: Digits,
        grid: &Sudoku,
    ) -> impl Iterator<Item = Digits> + use<> {
        let (written, has_sum) = (grid.digits_in(self.cells), self.sum.is_some());
        combinations(self.cells.len(), self.sum, digits)
            .filter(move |&set| has_sum && written.without(set).is_empty())
    }
}

impl ToText for Cage {
    fn to_text(&self) -> Text {
        match self.sum {
            Some(sum) => text!(cage_with_sum, sum, cell = self.cells.name()),
            None => text!(cage_at, cell = self.cells.name()),
        }
    }
}

/// The ways to put different digits into some cells.
pub(super) struct Fillings {
    /// For each cell, the digits that it has in some way.
    pub(super) digits: [Digits; 9],
    /// The digits that every way has.
    pub(super) certain: Digits,
}

impl Fillings {
    /// `marks` has the candidates of at most nine cells.
    pub(super) fn new(marks: &[Digits], sum: Option<u8>) -> Self {
        let all = marks.iter().fold(Digits::NONE, |all, &own| all | own);
        let fits = |set: &Digits| marks.iter().all(|&own| !(own & *set).is_empty());
        let usable = match marks.len() {
            ..3 => all,
            size => {
                combinations(size, sum, all).filter(fits).fold(Digits::NONE, |all, set| all | set)
            }
        };
        let mut fillings = Self { digits: [Digits::NONE; 9], certain: Digits::ALL };
        fillings.fill(marks, usable, Digits::NONE, sum, &mut [None; 512]);
        fillings
    }

    /// Whether the cells of `marks` can make what is `left`. `known` has earlier answers, by `used`.
    fn fill(
        &mut self,
        marks: &[Digits],
        usable: Digits,
        used: Digits,
        left: Option<u8>,
        known: &mut [Option<bool>; 512],
    ) -> bool {
        let free = usable.without(used);
        match (marks, left) {
            ([], Some(1..)) => false,
            ([], _) => {
                self.certain = self.certain & used;
                true
            }
            (&[one, other], Some(left)) => {
                let firsts = one & free & (other & free).complements(left);
                let seconds = firsts.complements(left);
                if !firsts.is_empty() {
                    self.keep(used.len(), firsts);
                    self.keep(used.len() + 1, seconds);
                    let pair = Some(firsts | seconds).filter(|both| both.len() == 2);
                    self.certain = self.certain & (used | pair.unwrap_or_default());
                }
                !firsts.is_empty()
            }
            ([own, rest @ ..], _) => known[usize::from(used.bits())].unwrap_or_else(|| {
                let mut can_finish = false;
                for digit in
                    (*own & free & Digits::up_to(left.map_or(9, |left| left.min(9).into()))).iter()
                {
                    if self.fill(
                        rest,
                        usable,
                        used.toggled(digit),
                        left.map(|left| left - digit),
                        known,
                    ) {
                        self.keep(used.len(), Digits::only(digit));
                        can_finish = true;
                    }
                }
                *known[usize::from(used.bits())].insert(can_finish)
            }),
        }
    }

    fn keep(&mut self, cell: usize, digits: Digits) {
        self.digits[cell] = self.digits[cell] | digits;
    }
}
