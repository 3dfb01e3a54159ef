//! A maze's cells as bits, sixty-four to a word.

use crate::grid::{Grid, Pos, Size};

/// Each row ends in at least one clear bit, and a clear row lies above and below, so no step leaves it.
#[derive(Clone)]
pub(super) struct Bitmap {
    pub(super) size: Size,
    /// Words to a row.
    pub(super) stride: usize,
    pub(super) words: Vec<u64>,
}

impl Bitmap {
    pub(super) fn empty(size: Size) -> Self {
        let stride = size.width() / 64 + 1;
        Self { size, stride, words: vec![0; stride * (size.height() + 2)] }
    }

    pub(super) fn open_cells(walls: &Grid<bool>) -> Self {
        let mut open = Self::empty(walls.size());
        let rows = bytemuck::cast_slice::<bool, u8>(walls.values()).chunks(walls.size().width());
        for (row, words) in rows.zip(open.words[open.stride..].chunks_mut(open.stride)) {
            let (whole, rest) = row.as_chunks::<64>();
            let mut last = [1; 64];
            last[..rest.len()].copy_from_slice(rest);
            for (cells, word) in whole.iter().chain([&last]).zip(words) {
                let walls = |part: &[u8; 16]| {
                    u64::from(
                        (wide::i8x16::splat(0) - bytemuck::cast::<_, wide::i8x16>(*part))
                            .to_bitmask(),
                    )
                };
                *word = !cells
                    .as_chunks()
                    .0
                    .iter()
                    .rev()
                    .fold(0, |bits, part| bits << 16 | walls(part));
            }
        }
        open
    }

    /// Where a row's words begin.
    pub(super) fn start_of(&self, row: usize) -> usize {
        (row + 1) * self.stride
    }

    pub(super) fn has(&self, pos: Pos) -> bool {
        self.words[self.start_of(pos.row()) + pos.col() / 64] >> (pos.col() % 64) & 1 != 0
    }

    pub(super) fn add(&mut self, pos: Pos) {
        let word = self.start_of(pos.row()) + pos.col() / 64;
        self.words[word] |= 1 << (pos.col() % 64);
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Pos> {
        self.size.cells().filter(|&pos| self.has(pos))
    }

    pub(super) fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Sets each word of some rows of `into` from this one's word there, and the four shifted by a step.
    #[inline(always)]
    pub(super) fn spread(
        &self,
        rows: std::ops::Range<usize>,
        into: &mut Self,
        rule: impl Fn(u64, [u64; 4]) -> u64,
    ) {
        let (start, length) = (self.start_of(rows.start), rows.len() * self.stride);
        let [above, before, own, after, below] =
            [start - self.stride, start - 1, start, start + 1, start + self.stride]
                .map(|from| &self.words[from..][..length]);
        for (at, word) in into.words[start..][..length].iter_mut().enumerate() {
            let (left, right) = (own[at] << 1 | before[at] >> 63, own[at] >> 1 | after[at] << 63);
            *word = rule(own[at], [above[at], left, below[at], right]);
        }
    }
}
