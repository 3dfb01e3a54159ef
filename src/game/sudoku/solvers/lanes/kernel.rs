//! What the schedule needs of the deductions that it runs.

use super::vector::Vector;

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// A bit for each lane.
pub(super) struct LaneStatus {
    pub(super) broken: u32,
    /// Another round would change nothing.
    pub(super) settled: u32,
    /// No cell has two candidates.
    pub(super) full: u32,
}

/// `N` grids, one to a lane.
pub(super) trait Kernel<const N: usize> {
    /// Each cell's candidates, as nine bits.
    fn cells(&mut self) -> &mut [[u16; N]; 81];

    /// Hears that a lane's cells have been replaced.
    fn forget(&mut self, _lane: usize) {}

    /// Hears that guesses in these cells have led to contradictions.
    fn blame(&mut self, _cells: impl Iterator<Item = usize>) {}

    fn round<V: Vector<N>>(&mut self) -> LaneStatus;

    /// The cell in which each lane should guess.
    fn cells_to_guess<V: Vector<N>>(&self) -> [u16; N];
}
