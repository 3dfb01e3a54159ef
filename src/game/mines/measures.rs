//! How much work a board is: its openings, 3BV and ZiNi.

use super::{flood, mines_around};
use crate::grid::{Grid, Pos};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Measures {
    /// Groups of zeros.
    pub(crate) openings: usize,
    /// The fewest clicks without flags: one for each opening, and one for each number that touches none.
    pub(crate) three_bv: usize,
    /// The clicks of a greedy player who knows the mines, and flags and chords wherever that saves some.
    pub(crate) zini: usize,
}

/// What the 3BV counts: an opening, or a number that touches none.
struct Target {
    cell: Pos,
    /// The numbers whose chord would open it.
    opened_by: Vec<Pos>,
}

/// Each target once, and for each of their cells its place among them.
fn targets(mines: &Grid<bool>) -> (Vec<Target>, Grid<Option<usize>>, usize) {
    let (size, mut targets) = (mines.size(), Vec::new());
    let numbers = Grid::from_fn(size, |pos| (!mines[pos]).then(|| mines_around(mines, pos)));
    let (mut target_of, mut last_touched) = (Grid::filled(size, None), Grid::filled(size, None));
    for cell in size.cells().filter(|&pos| numbers[pos] == Some(0)) {
        if target_of[cell].is_some() {
            continue;
        }
        let (own, mut waiting, mut opened_by) = (Some(targets.len()), vec![cell], Vec::new());
        while let Some(pos) = waiting.pop() {
            if std::mem::replace(&mut last_touched[pos], own) == own {
                continue;
            }
            match numbers[pos] {
                Some(0) => {
                    target_of[pos] = own;
                    waiting.extend(size.around(pos));
                }
                _ => opened_by.push(pos),
            }
        }
        targets.push(Target { cell, opened_by });
    }
    let openings = targets.len();
    for cell in size.cells().filter(|&pos| !mines[pos] && last_touched[pos].is_none()) {
        target_of[cell] = Some(targets.len());
        targets.push(Target { cell, opened_by: size.around(cell).collect() });
    }
    (targets, target_of, openings)
}

/// The part of the 3BV that is open in `numbers`.
pub(super) fn three_bv_open(mines: &Grid<bool>, numbers: &Grid<Option<u8>>) -> usize {
    targets(mines).0.iter().filter(|target| numbers[target.cell].is_some()).count()
}

/// A cell that is open from the start costs no click.
pub(crate) fn measure(mines: &Grid<bool>, free_start: Option<Pos>) -> Measures {
    let (size, (targets, target_of, openings)) = (mines.size(), targets(mines));
    // The clicks that a chord saves: its targets, less its flags, itself, and the click that opens it.
    let mut gains = Grid::from_fn(size, |pos| match mines_around(mines, pos) {
        number if number == 0 || mines[pos] => i8::MIN / 2,
        number => i8::from(target_of[pos].is_some()) - number as i8 - 2,
    });
    targets.iter().flat_map(|target| &target.opened_by).for_each(|&pos| gains[pos] += 1);
    let (mut numbers, mut flags, mut is_done) =
        (Grid::filled(size, None), Grid::filled(size, false), vec![false; targets.len()]);
    let mut open = |pos: Pos, numbers: &mut Grid<Option<u8>>, gains: &mut Grid<i8>| {
        flood(mines, numbers, pos, |opened| {
            gains[opened] += i8::from(target_of[opened].is_none());
            if let Some(index) =
                target_of[opened].filter(|&index| !std::mem::replace(&mut is_done[index], true))
            {
                targets[index].opened_by.iter().for_each(|&pos| gains[pos] -= 1);
            }
        })
    };
    free_start.into_iter().for_each(|start| open(start, &mut numbers, &mut gains));
    let (three_bv, mut zini) =
        (targets.len() - targets.iter().filter(|target| numbers[target.cell].is_some()).count(), 0);
    let mut in_order: Vec<Pos> = targets.iter().map(|target| target.cell).collect();
    in_order.sort_unstable();
    let mut left = in_order.into_iter().peekable();
    while let Some(&next) = left.peek() {
        if left.next_if(|&cell| numbers[cell].is_some()).is_some() {
            continue;
        }
        let most = gains.values().iter().copied().max().filter(|&most| most >= 0);
        let chord =
            gains.values().iter().position(|&gain| Some(gain) == most).map(|index| size.pos(index));
        zini +=
            usize::from(numbers[chord.unwrap_or(next)].is_none()) + usize::from(chord.is_some());
        open(chord.unwrap_or(next), &mut numbers, &mut gains);
        for pos in chord.into_iter().flat_map(|chord| size.around(chord)) {
            if !mines[pos] {
                open(pos, &mut numbers, &mut gains);
            } else if !std::mem::replace(&mut flags[pos], true) {
                size.around(pos).for_each(|next| gains[next] += 1);
                zini += 1;
            }
        }
    }
    Measures { openings, three_bv, zini }
}
