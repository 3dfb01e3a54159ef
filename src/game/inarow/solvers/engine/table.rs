//! The transposition table, of bounded size.

use super::position::Cell;

/// An entry takes sixteen bytes, so a search of a second stays at 4 MiB, and none passes 64.
const SMALLEST: usize = 1 << 8;
const TYPICAL: usize = 1 << 18;
const LARGEST: usize = 1 << 22;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Bound {
    #[default]
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) hash: u64,
    pub(super) score: i16,
    pub(super) best: Cell,
    pub(super) depth: i16,
    pub(super) bound: Bound,
}

/// It grows as it fills, so that a short search neither waits for it nor leaves the cache.
pub(super) struct Table {
    entries: Vec<Entry>,
    writes: usize,
}

impl Table {
    pub(super) fn new() -> Self {
        Self { entries: vec![Entry::default(); SMALLEST], writes: 0 }
    }

    fn slot(&self, hash: u64) -> usize {
        hash as usize & (self.entries.len() - 1)
    }

    pub(super) fn get(&self, hash: u64) -> Option<Entry> {
        Some(self.entries[self.slot(hash)]).filter(|entry| entry.hash == hash && hash != 0)
    }

    pub(super) fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry.hash);
        let old = &mut self.entries[slot];
        self.writes += 1;
        if entry.depth + 3 >= old.depth || old.hash == 0 || entry.bound == Bound::Exact {
            *old = entry;
        }
        let size = self.entries.len();
        if size < LARGEST && self.writes > if size < TYPICAL { size / 2 } else { 4 * size } {
            let larger = vec![Entry::default(); 4 * self.entries.len()];
            for entry in std::mem::replace(&mut self.entries, larger)
                .into_iter()
                .filter(|entry| entry.hash != 0)
            {
                let slot = self.slot(entry.hash);
                self.entries[slot] = entry;
            }
        }
    }
}
