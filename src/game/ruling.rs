//! The lines between a board's cells, where they differ from one board to the next.

use crate::grid::{Grid, Pos, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Line {
    None,
    Thin,
    Thick,
    /// The edge of a region, where it crosses a cage.
    Dotted,
}

#[derive(Debug, Clone)]
pub(crate) struct Ruling {
    right: Grid<Line>,
    below: Grid<Line>,
    /// Numbers that stand in the line above a cell.
    pub(crate) captions: Vec<(Pos, u8)>,
    /// Whether thin lines are the outlines of cages, and not just of cells.
    pub(crate) has_cages: bool,
    /// Whether the falling diagonal is marked, and the rising one.
    diagonals: [bool; 2],
}

impl Ruling {
    pub(super) fn new(
        right: Grid<Line>,
        below: Grid<Line>,
        captions: Vec<(Pos, u8)>,
        diagonals: [bool; 2],
    ) -> Self {
        let has_cages = right
            .values()
            .iter()
            .chain(below.values())
            .any(|line| matches!(line, Line::None | Line::Dotted));
        Self { right, below, captions, has_cages, diagonals }
    }

    pub(crate) fn size(&self) -> Size {
        self.right.size()
    }

    /// The line to the left of a cell, which may be just beyond the board.
    pub(crate) fn left_of(&self, row: usize, col: usize) -> Line {
        match col {
            _ if row >= self.size().height() => Line::None,
            _ if col == 0 || col == self.size().width() => Line::Thick,
            _ => self.right[Pos::new(row, col - 1)],
        }
    }

    /// Likewise, the line above it.
    pub(crate) fn above(&self, row: usize, col: usize) -> Line {
        match row {
            _ if col >= self.size().width() => Line::None,
            _ if row == 0 || row == self.size().height() => Line::Thick,
            _ => self.below[Pos::new(row - 1, col)],
        }
    }

    /// The lines that meet at a cell's top left corner: from above, the right, below and the left.
    pub(crate) fn joint(&self, row: usize, col: usize) -> [Line; 4] {
        [
            row.checked_sub(1).map_or(Line::None, |row| self.left_of(row, col)),
            self.above(row, col),
            self.left_of(row, col),
            col.checked_sub(1).map_or(Line::None, |col| self.above(row, col)),
        ]
    }

    /// Whether the falling diagonal passes through that corner inside the board, and the rising one.
    pub(crate) fn crossing(&self, row: usize, col: usize) -> [bool; 2] {
        let (side, [falls, rises]) = (self.size().width(), self.diagonals);
        let is_inside = (1..side).contains(&row);
        [is_inside && falls && row == col, is_inside && rises && row + col == side]
    }
}
