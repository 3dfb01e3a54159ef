//! The transposition table, of bounded size.

use super::position::Cell;

/// An entry takes sixteen bytes, so a search of a second stays at 4 MiB, and none passes 64.
const SMALLEST: usize = 1 << 8;
const TYPICAL: usize = 1 << 18;
const LARGEST: usize = 1 << 22;
/// An entry is kept from one that is shallower by more than this.
const DEPTH_MARGIN: u8 = 8;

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
    /// The network's own score.
    pub(super) estimate: i16,
    pub(super) best: Cell,
    pub(super) depth: u8,
    pub(super) bound: Bound,
}

/// It grows as it fills, so that a short search neither waits for it nor leaves the cache.
pub(super) struct Table {
    entries: Vec<Entry>,
    writes: usize,
    most_entries: usize,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        // While it grows it is held twice, and the allocator may keep what was freed.
        let most_entries = LARGEST.min(bytes / size_of::<Entry>() * 2 / 3);
        Self { entries: vec![Entry::default(); SMALLEST], writes: 0, most_entries }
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
        if entry.depth.saturating_add(DEPTH_MARGIN) >= old.depth {
            *old = entry;
        } else if old.hash != entry.hash {
            // So that what earlier moves left behind gives way in time.
            old.depth -= 1;
        }
        let size = self.entries.len();
        if 4 * size <= self.most_entries
            && self.writes > if size < TYPICAL { size / 2 } else { 4 * size }
        {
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

#[test]
fn it_grows_only_within_its_memory() {
    let mut table = Table::new(1 << 20);
    (1..1_000_000).for_each(|hash| table.put(Entry { hash, ..Entry::default() }));
    assert_eq!(size_of_val(&table.entries[..]), 1 << 18);
}
