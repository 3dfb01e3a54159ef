//! Where the mines of a classic board go, for any first click.

use super::Minefield;
use crate::grid::{Grid, Pos, Size};

/// A classic board before its first click: cells in random order, a few more than there are mines.
///
/// The mines are the first of them that the click leaves room for. That is as random as placing
/// them after the click, yet the whole board is fixed, and stored, from the start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) size: Size,
    pub(super) mines: usize,
    pub(super) order: Vec<Pos>,
}

impl Layout {
    pub(super) fn around_click(&self, click: Pos) -> Minefield {
        self.place_mines(click, true)
    }

    /// After the first click that solvers are compared on: a corner, or with `opens_area` a cell
    /// near it that is sure to be a zero.
    pub(super) fn as_solvers_start(&self, opens_area: bool) -> Minefield {
        let inset = match self.size.width() {
            _ if !opens_area => 0,
            30.. => 3,
            _ => 2,
        };
        let click = Pos::new(inset.min(self.size.height() - 1), inset.min(self.size.width() - 1));
        self.place_mines(click, opens_area)
    }

    fn place_mines(&self, click: Pos, wants_area: bool) -> Minefield {
        let clearing = 1 + self.size.around(click).count();
        let opens_area = wants_area && self.mines + clearing <= self.size.area();
        let is_kept_clear = |pos: Pos| if opens_area { pos.is_near(click) } else { pos == click };
        let mut mines = Grid::filled(self.size, false);
        for &pos in self.order.iter().filter(|&&pos| !is_kept_clear(pos)).take(self.mines) {
            mines[pos] = true;
        }
        Minefield::new(mines, click)
    }
}
