//! A position as the counts of marks in every window of k cells, kept up to date move by move.

use crate::game::Side;
use crate::game::inarow::{AXES, Board, Rule};

/// k cells in a row: one of the lines that could win.
#[derive(Clone, Copy)]
struct Window {
    first: usize,
    step: usize,
    /// The cells just past its ends, where a mark would make the line too long.
    guards: [Option<usize>; 2],
}

impl Window {
    fn cells(self, k: usize) -> impl Iterator<Item = usize> {
        (0..k).map(move |far| self.first + far * self.step)
    }
}

pub(super) struct Lines {
    k: usize,
    rule: Rule,
    marks: Vec<Option<Side>>,
    windows: Vec<Window>,
    through: Vec<Vec<usize>>,
    counts: Vec<[usize; 2]>,
    /// The weight of a window for the only side that has marks in it, by their number.
    weight: Vec<i32>,
    /// For each cell, how much a mark there would build and block.
    urgency: Vec<i32>,
    scores: [i32; 2],
    /// For each side, the windows that lack one mark.
    nearly_full: [i32; 2],
    /// The windows that one side or the other could still fill.
    alive: i32,
    free: usize,
}

impl Lines {
    /// Leaves out each window that runs along an axis and holds a mark for which `is_overlooked`.
    pub(super) fn new(board: &Board, is_overlooked: impl Fn((isize, isize), Side) -> bool) -> Self {
        let (size, k) = (board.size(), board.k());
        let marks: Vec<Option<Side>> = size.cells().map(|pos| board.get(pos)).collect();
        let window = |start, (down, right): (isize, isize)| {
            let cell =
                |far: isize| size.offset(start, far * down, far * right).map(|pos| size.index(pos));
            let guards = [-1, k as isize].map(cell);
            cell(k as isize - 1)?;
            let window =
                Window { first: size.index(start), step: cell(1)? - size.index(start), guards };
            let mut marks = window.cells(k).filter_map(|cell| marks[cell]);
            (!marks.any(|side| is_overlooked((down, right), side))).then_some(window)
        };
        let windows: Vec<Window> =
            size.cells().flat_map(|start| AXES.map(|axis| window(start, axis))).flatten().collect();
        let mut through =
            Vec::from_iter((0..size.area()).map(|_| Vec::with_capacity(AXES.len() * k)));
        for (index, window) in windows.iter().enumerate() {
            window.cells(k).for_each(|cell| through[cell].push(index));
        }
        // Only the last four marks of a line multiply its weight, so long lines cannot overflow.
        let weight = |marks: usize| match marks {
            0 => 0,
            _ => {
                marks as i32 - 1 + 6_i32.pow((marks - 1).saturating_sub(k.saturating_sub(5)) as u32)
            }
        };
        let mut lines = Self {
            k,
            rule: board.rule(),
            marks: vec![None; size.area()],
            counts: vec![[0; 2]; windows.len()],
            windows,
            through,
            weight: (0..=k + 1).map(weight).collect(),
            urgency: vec![0; size.area()],
            scores: [0; 2],
            nearly_full: [0; 2],
            alive: 0,
            free: size.area(),
        };
        (0..lines.windows.len()).for_each(|window| lines.update_totals(window, 1));
        for pos in size.cells() {
            if let Some(side) = board.get(pos) {
                lines.place(size.index(pos), side);
            }
        }
        lines
    }

    /// Adds a window's share to the totals, or with `sign` -1 takes it out.
    fn update_totals(&mut self, window: usize, sign: i32) {
        let [x, o] = self.counts[window];
        if x > 0 && o > 0 {
            return;
        }
        let (owner, marks) = (usize::from(o > 0), x + o);
        self.alive += sign;
        self.scores[owner] += sign * self.weight[marks];
        self.nearly_full[owner] += sign * i32::from(marks + 1 == self.k);
        for cell in self.windows[window].cells(self.k) {
            self.urgency[cell] += sign * self.weight[marks + 1];
        }
    }

    fn change(&mut self, cell: usize, side: Side, by: isize) {
        for place in 0..self.through[cell].len() {
            let window = self.through[cell][place];
            self.update_totals(window, -1);
            let count = &mut self.counts[window][side.index()];
            *count = count.wrapping_add_signed(by);
            self.update_totals(window, 1);
        }
        self.free = self.free.wrapping_add_signed(-by);
    }

    pub(super) fn place(&mut self, cell: usize, side: Side) {
        self.marks[cell] = Some(side);
        self.change(cell, side, 1);
    }

    pub(super) fn remove(&mut self, cell: usize, side: Side) {
        self.marks[cell] = None;
        self.change(cell, side, -1);
    }

    /// Up to two different cells on which `side` would win at once.
    pub(super) fn winning_cells(&self, side: Side) -> (Option<usize>, Option<usize>) {
        if self.nearly_full[side.index()] == 0 {
            return (None, None);
        }
        let mut wanted = [0; 2];
        wanted[side.index()] = self.k - 1;
        let mut cells = (self.counts.iter().zip(&self.windows))
            .filter(|&(&counts, window)| {
                counts == wanted
                    && !(self.rule.is_exact_for(side)
                        && window
                            .guards
                            .iter()
                            .flatten()
                            .any(|&cell| self.marks[cell] == Some(side)))
            })
            .flat_map(|(_, window)| window.cells(self.k))
            .filter(|&cell| self.marks[cell].is_none());
        let first = cells.next();
        (first, cells.find(|&cell| Some(cell) != first))
    }

    /// The cells on which `side` would leave a window one mark short.
    pub(super) fn threatening_cells(&self, side: Side) -> Vec<usize> {
        let mut wanted = [0; 2];
        wanted[side.index()] = self.k - 2;
        let mut cells: Vec<usize> = (self.counts.iter().zip(&self.windows))
            .filter(|&(&counts, _)| counts == wanted)
            .flat_map(|(_, window)| window.cells(self.k))
            .filter(|&cell| self.marks[cell].is_none())
            .collect();
        cells.sort_unstable_by_key(|&cell| (-self.urgency[cell], cell));
        cells.dedup();
        cells
    }

    /// The `most` most urgent empty cells, the most urgent first.
    pub(super) fn candidates(&self, most: usize) -> Vec<usize> {
        let free = (0..self.marks.len()).filter(|&cell| self.marks[cell].is_none());
        let mut ranked: Vec<(i32, usize)> = free.map(|cell| (-self.urgency[cell], cell)).collect();
        if ranked.len() > most {
            ranked.select_nth_unstable(most);
            ranked.truncate(most);
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, cell)| cell).collect()
    }

    pub(super) fn urgency(&self, cell: usize) -> i32 {
        self.urgency[cell]
    }

    /// How good the position looks for the side to move, whose lines count for a little more.
    pub(super) fn estimate(&self, to_move: Side) -> i32 {
        self.scores[to_move.index()] * 5 / 4 - self.scores[to_move.other().index()]
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.alive == 0 || self.free == 0
    }

    pub(super) fn free(&self) -> usize {
        self.free
    }
}
