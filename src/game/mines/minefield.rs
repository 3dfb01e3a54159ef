//! Where the mines are, and what a player sees of them.

use crate::game::{Refusal, refuse};
use crate::grid::{Grid, Pos, Size};

/// The longest side of a board in play.
pub(super) const MAX_SIDE: usize = 60;

/// All that a player knows for sure: the open numbers, and how many mines there are.
///
/// It has no place for hidden mines or for flags, so a solver can trust neither.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct View {
    pub(super) numbers: Grid<Option<u8>>,
    pub(super) mines: usize,
}

impl View {
    /// A board with `mines` mines in all. `None` is a hidden cell.
    pub fn new(numbers: Grid<Option<u8>>, mines: usize) -> Self {
        Self { numbers, mines }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.numbers.size()
    }

    /// The number of mines on the whole board.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// The number on an open cell.
    pub fn number(&self, pos: Pos) -> Option<u8> {
        self.size().contains(pos).then(|| self.numbers[pos]).flatten()
    }

    /// The hidden cells, row by row.
    pub fn hidden(&self) -> impl Iterator<Item = Pos> + '_ {
        self.numbers.iter().filter(|(_, number)| number.is_none()).map(|(pos, _)| pos)
    }

    pub(crate) fn grid(&self) -> &Grid<Option<u8>> {
        &self.numbers
    }

    pub(super) fn hidden_around(&self, pos: Pos) -> impl Iterator<Item = Pos> + '_ {
        self.size().around(pos).filter(|&next| self.numbers[next].is_none())
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = (Pos, u8)> + '_ {
        self.numbers.iter().filter_map(|(pos, number)| Some((pos, (*number)?)))
    }
}

/// Where the mines lie, and the cell that is opened first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Minefield {
    pub(super) mines: Grid<bool>,
    pub(super) start: Pos,
}

impl Minefield {
    pub(crate) fn new(mines: Grid<bool>, start: Pos) -> Self {
        Self { mines, start }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.mines.size()
    }

    /// The safe cell to open first.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// Whether a cell holds a mine.
    pub fn is_mine(&self, pos: Pos) -> bool {
        self.size().contains(pos) && self.mines[pos]
    }

    /// What a player sees after opening the start and each of `opened`. Mines stay shut.
    pub fn view(&self, opened: impl IntoIterator<Item = Pos>) -> View {
        let mut numbers = Grid::filled(self.size(), None);
        for pos in opened.into_iter().chain([self.start]) {
            if self.size().contains(pos) && !self.mines[pos] {
                flood(&self.mines, &mut numbers, pos, drop);
            }
        }
        View::new(numbers, self.mines.values().iter().filter(|&&mine| mine).count())
    }
}

pub(super) fn check_board(size: Size, mines: usize) -> Result<(), Refusal> {
    if !size.sides_within(2..=MAX_SIDE) {
        refuse!(minefield_size, size, max_side = MAX_SIDE);
    }
    if !(1..size.area()).contains(&mines) {
        refuse!(mine_count, mines, size, most = size.area() - 1);
    }
    Ok(())
}

pub(super) fn mines_around(mines: &Grid<bool>, pos: Pos) -> u8 {
    mines.size().around(pos).map(|next| u8::from(mines[next])).sum()
}

/// Opens a safe cell, and everything around each zero that this uncovers.
pub(super) fn flood(
    mines: &Grid<bool>,
    numbers: &mut Grid<Option<u8>>,
    from: Pos,
    mut opened: impl FnMut(Pos),
) {
    let (mut waiting, mut next) = (Vec::new(), Some(from));
    while let Some(pos) = next.take().or_else(|| waiting.pop()) {
        if numbers[pos].is_none() {
            let number = mines_around(mines, pos);
            numbers[pos] = Some(number);
            opened(pos);
            if number == 0 {
                waiting.extend(mines.size().around(pos));
            }
        }
    }
}
