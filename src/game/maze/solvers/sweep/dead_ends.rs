//! Filling dead ends, all of them at once. No shortest way enters one.

use super::bitmap::Bitmap;
use crate::game::{Note, Search, Tone, Unsolved};
use crate::grid::Pos;
use crate::text::text;

const PASSES_BETWEEN_COUNTS: usize = 4;
/// A pass over this many words costs about what it does to visit one cell in the queue.
const WORDS_PER_CELL: usize = 4;

/// Shortens every dead end by a cell, again and again, for as long as that pays.
pub(super) fn fill(
    mut open: Bitmap,
    ends: [Pos; 2],
    search: &mut Search,
) -> Result<Bitmap, Unsolved> {
    let (mut next, mut count) = (Bitmap::empty(open.size), open.count());
    loop {
        search.tick_slowly()?;
        for _ in 0..PASSES_BETWEEN_COUNTS {
            open.spread(0..open.size.height(), &mut next, |cells, [above, left, below, right]| {
                let has_two_exits = (above | below) & (left | right) | above & below | left & right;
                cells & has_two_exits
            });
            ends.into_iter().for_each(|end| next.add(end));
            search.show(|| {
                let filled = open.cells().filter(|&pos| !next.has(pos));
                Note::of(text!(dead_ends_filled)).mark(Tone::Frontier, filled)
            });
            std::mem::swap(&mut open, &mut next);
        }
        let before = std::mem::replace(&mut count, open.count());
        if (before - count) * WORDS_PER_CELL < PASSES_BETWEEN_COUNTS * open.words.len() {
            return Ok(open);
        }
    }
}
