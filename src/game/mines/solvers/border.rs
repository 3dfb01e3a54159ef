//! The unknown cells that touch a number, as groups in the order in which they are counted.

use super::constraints::{Cell, Constraints};
use crate::game::Unsolved;

pub(super) const INTERIOR: u32 = u32::MAX;

/// A list of at most eight indices, without allocation.
#[derive(Clone, Copy, Default)]
pub(super) struct SmallList {
    items: [u32; 8],
    length: u8,
}

impl SmallList {
    fn push(&mut self, item: usize) {
        self.items[usize::from(self.length)] = item as u32;
        self.length += 1;
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.items[..self.length.into()].iter().map(|&item| item as usize)
    }
}

/// Cells that touch the same clues.
pub(super) struct Group {
    pub(super) size: usize,
    pub(super) clues: SmallList,
}

/// What counting a group does to one of its clues.
#[derive(Clone, Copy)]
pub(super) struct ClueUpdate {
    pub(super) clue: usize,
    /// Where in a state the mines given to the clue are kept.
    pub(super) shift: u32,
    /// Its cells that are still to come.
    pub(super) unseen: i32,
}

pub(super) struct Border {
    pub(super) groups: Vec<Group>,
    /// For each cell, its group or [`INTERIOR`].
    pub(super) group_of: Vec<u32>,
    /// The unknown cells that touch no clue.
    pub(super) interior: usize,
    /// Each group in its turn, with the end of its part of `updates`.
    pub(super) order: Vec<(usize, usize)>,
    pub(super) updates: Vec<ClueUpdate>,
    /// The clues with no unknown cell left.
    pub(super) finished_clues: Vec<usize>,
}

impl Border {
    /// `Stopped` if more clues are half seen at once than a state can hold.
    pub(super) fn of(constraints: &Constraints) -> Result<Self, Unsolved> {
        let room = 2 * constraints.clues.len();
        let (mut groups, mut group_of) =
            (Vec::<Group>::with_capacity(2 * room), vec![INTERIOR; constraints.cells.len()]);
        let mut unseen = Vec::with_capacity(constraints.clues.len());
        // Each clue splits the groups that it covers only in part.
        for (index, clue) in constraints.clues.iter().enumerate() {
            let (first_new, mut parents, mut cells) = (groups.len(), SmallList::default(), 0);
            for at in constraints
                .around(clue.at)
                .into_iter()
                .filter(|&at| constraints.cells[at] == Cell::Unknown)
            {
                let parent = group_of[at] as usize;
                let known = parents.iter().position(|known| known == parent);
                let place = known.unwrap_or_else(|| {
                    let mut clues =
                        groups.get(parent).map_or(SmallList::default(), |group| group.clues);
                    clues.push(index);
                    parents.push(parent);
                    groups.push(Group { size: 0, clues });
                    groups.len() - 1 - first_new
                });
                groups.get_mut(parent).into_iter().for_each(|group| group.size -= 1);
                groups[first_new + place].size += 1;
                (group_of[at], cells) = ((first_new + place) as u32, cells + 1);
            }
            unseen.push(cells);
        }
        let interior = constraints.unknown - groups.iter().map(|group| group.size).sum::<usize>();
        let finished_clues = (0..unseen.len()).filter(|&clue| unseen[clue] == 0).collect();
        let (order, updates) = (Vec::with_capacity(room), Vec::with_capacity(2 * room));
        let mut border = Self { groups, group_of, interior, order, updates, finished_clues };
        border.arrange(unseen)?;
        Ok(border)
    }

    /// Finishes the half-seen clue that is nearest to done, and starts as few others as can be.
    fn arrange(&mut self, mut unseen: Vec<i32>) -> Result<(), Unsolved> {
        let mut is_done: Vec<bool> = self.groups.iter().map(|group| group.size == 0).collect();
        let mut members = vec![SmallList::default(); unseen.len()];
        for (index, group) in self.groups.iter().enumerate().filter(|(_, group)| group.size > 0) {
            group.clues.iter().for_each(|clue| members[clue].push(index));
        }
        let (mut shifts, mut half_seen) =
            (vec![None; unseen.len()], Vec::<usize>::with_capacity(8));
        let (mut free_slots, mut unstarted) = (u32::MAX, 0..unseen.len());
        while let Some(clue) = half_seen
            .iter()
            .copied()
            .min_by_key(|&clue| unseen[clue])
            .or_else(|| unstarted.find(|&clue| unseen[clue] > 0))
        {
            let starts = |&group: &usize| {
                self.groups[group].clues.iter().filter(|&clue| shifts[clue].is_none()).count()
            };
            let Some(group) =
                members[clue].iter().filter(|&group| !is_done[group]).min_by_key(starts)
            else {
                break;
            };
            is_done[group] = true;
            let first_update = self.updates.len();
            for clue in self.groups[group].clues.iter() {
                let shift = *shifts[clue].get_or_insert_with(|| {
                    half_seen.push(clue);
                    let slot = free_slots.trailing_zeros();
                    free_slots &= free_slots.wrapping_sub(1);
                    4 * slot
                });
                if shift >= u128::BITS {
                    return Err(Unsolved::Stopped);
                }
                unseen[clue] -= self.groups[group].size as i32;
                self.updates.push(ClueUpdate { clue, shift, unseen: unseen[clue] });
            }
            for update in self.updates[first_update..].iter().filter(|update| update.unseen == 0) {
                free_slots |= 1 << (update.shift / 4);
                half_seen.retain(|&clue| clue != update.clue);
            }
            self.order.push((group, self.updates.len()));
        }
        Ok(())
    }
}
