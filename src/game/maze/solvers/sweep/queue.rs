//! Breadth-first search from both ends, on a flat array, with no unpredictable branches.

use std::hint::select_unpredictable;

use super::bitmap::Bitmap;
use crate::game::{Search, Unsolved};
use crate::grid::{Direction, Pos};

// A cell is 0 until it is reached. Then it has a side's bit, and the step that led there.
const STEP: u8 = 3;
const FROM_START: u8 = 4;
const FROM_GOAL: u8 = 8;
const SIDES: u8 = FROM_START | FROM_GOAL;
const WALL: u8 = 16;

/// How many cells are visited between checks of the budget and of the queue's capacity.
const BATCH: usize = 1024;

/// The eight cells of each byte of a bitmap.
const UNPACKED: [[u8; 8]; 256] = {
    let (mut table, mut bit) = ([[0; 8]; 256], 0);
    while bit < 256 * 8 {
        table[bit / 8][bit % 8] = if (bit / 8) >> (bit % 8) & 1 == 0 { WALL } else { 0 };
        bit += 1;
    }
    table
};

struct FlatMaze {
    cells: Vec<u8>,
    /// What each of [`Direction::ALL`] adds to a cell's index.
    offsets: [usize; 4],
}

pub(super) fn find(
    open: &Bitmap,
    ends: [Pos; 2],
    search: &mut Search,
) -> Result<Option<Vec<Direction>>, Unsolved> {
    // An odd number of eights keeps the cells of a column out of each other's cache sets.
    let eights = (open.size.width() / 8 + 1) | 1;
    let (stride, mut cells) = (8 * eights, Vec::with_capacity(eights * (open.size.height() + 2)));
    for row in open.words.chunks(open.stride) {
        let end = cells.len() + eights;
        for word in row {
            cells.extend_from_slice(
                &word.to_le_bytes().map(|byte| UNPACKED[usize::from(byte)])
                    [..8.min(end - cells.len())],
            );
        }
        cells.resize(end, [WALL; 8]);
    }
    let mut flat = FlatMaze {
        cells: cells.into_flattened(),
        offsets: [stride.wrapping_neg(), usize::MAX, stride, 1],
    };
    let ends = ends.map(|pos| (pos.row() + 1) * stride + pos.col());
    Ok(flat.meet(ends, search)?.and_then(|cell| flat.way_through(cell, ends)))
}

impl FlatMaze {
    /// The first cell of one wave that lies beside the other wave.
    ///
    /// Ways on a grid differ in length by even numbers, so that first touch is already a shortest way.
    fn meet(&mut self, ends: [usize; 2], search: &mut Search) -> Result<Option<usize>, Unsolved> {
        let (cells, offsets) = (&mut self.cells[..], self.offsets);
        (cells[ends[0]], cells[ends[1]]) = (FROM_START, FROM_GOAL);
        let (mut queue, mut head, mut tail) = (ends.to_vec(), 0, 2);
        while head < tail {
            search.tick_many(BATCH as u64)?;
            if head > tail - head {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
            }
            queue.resize(queue.len().max(tail + 4 * BATCH), 0);
            let (queue, last) = (&mut queue[..], head + BATCH);
            while head < tail && head < last {
                let here = queue[head];
                let (side, mut seen) = (cells[here] & SIDES, 0);
                head += 1;
                for (step, offset) in (0..).zip(offsets) {
                    let next = here.wrapping_add(offset);
                    let found = cells[next];
                    // Each neighbour is written to the queue, and stays there only if it is new.
                    queue[tail] = next;
                    tail += usize::from(found == 0);
                    cells[next] = select_unpredictable(found == 0, side | step, found);
                    seen |= found;
                }
                if (seen | side) & SIDES == SIDES {
                    return Ok(Some(here));
                }
            }
        }
        Ok(None)
    }

    fn way_through(&self, cell: usize, ends: [usize; 2]) -> Option<Vec<Direction>> {
        let beside = |way: Direction| cell.wrapping_add(self.offsets[way as usize]);
        let across = Direction::ALL
            .into_iter()
            .find(|&way| (self.cells[beside(way)] | self.cells[cell]) & SIDES == SIDES)?;
        let (mut places, across) = match self.cells[cell] & SIDES {
            FROM_START => ([cell, beside(across)], across),
            _ => ([beside(across), cell], across.opposite()),
        };
        // Each step waits for the one before, so the two halves are walked side by side.
        let (mut first, mut second) = (vec![across], Vec::new());
        while places != ends {
            for (side, steps) in [&mut first, &mut second].into_iter().enumerate() {
                if places[side] != ends[side] {
                    let step = usize::from(self.cells[places[side]] & STEP);
                    steps.push(Direction::ALL[step ^ (2 * side)]);
                    places[side] = places[side].wrapping_sub(self.offsets[step]);
                }
            }
        }
        first.reverse();
        first.extend(second);
        Some(first)
    }
}
