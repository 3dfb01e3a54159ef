//! For open ground: the cells reached with no detour, then with one, then two, a row at a time.
//!
//! Every step is towards the goal or away from it, and a way is as long as the distance plus twice
//! its steps away. So the first layer that holds the goal holds a shortest way: Hadlock's method.

use std::ops::Range;

use super::bitmap::Bitmap;
use crate::game::{Note, Search, Tone, Unsolved};
use crate::grid::{Direction, Pos};
use crate::text::text;

/// A maze needs thousands, and is better left to the queue.
const MAX_LAYERS: usize = 8;

/// A shortest way, if there is one with few steps away from the goal.
pub(super) fn find(
    open: &Bitmap,
    start: Pos,
    goal: Pos,
    search: &mut Search,
) -> Result<Option<Vec<Direction>>, Unsolved> {
    let (mut reached, mut rows) = (Bitmap::empty(open.size), start.row()..start.row() + 1);
    // Each holds the ones before it.
    let mut layers = Vec::new();
    reached.add(start);
    for _ in 0..MAX_LAYERS {
        search.tick_slowly()?;
        rows = advance(&mut reached, rows, open, goal);
        search.show(|| {
            let text = text!(detours, steps = text!(count_step, n = layers.len()));
            Note::of(text).mark(Tone::Seen, reached.cells())
        });
        if reached.has(goal) {
            layers.push(reached);
            return Ok(Some(trace(&layers, start, goal)));
        }
        // On open ground a layer or two reach the goal's row, or else the start is walled in.
        if layers.len() == 3 && rows.len() * 4 < start.row().abs_diff(goal.row()) {
            break;
        }
        rows = rows.start.saturating_sub(1)..open.size.height().min(rows.end + 1);
        let mut next = Bitmap::empty(open.size);
        reached.spread(rows.clone(), &mut next, |cells, beside| {
            beside.into_iter().fold(cells, |all, more| all | more)
        });
        let words = open.start_of(rows.start)..open.start_of(rows.end);
        next.words[words.clone()]
            .iter_mut()
            .zip(&open.words[words])
            .for_each(|(word, open)| *word &= open);
        layers.push(std::mem::replace(&mut reached, next));
    }
    Ok(None)
}

/// Adds all that steps towards the goal reach, and returns the rows that now have any cell.
fn advance(reached: &mut Bitmap, rows: Range<usize>, open: &Bitmap, goal: Pos) -> Range<usize> {
    let mut flow = |row: usize, from: usize| {
        let (start, stride) = (open.start_of(row), open.stride);
        for word in 0..stride {
            reached.words[start + word] |= reached.words[from + word] & open.words[start + word];
        }
        run_towards(
            goal.col(),
            &mut reached.words[start..][..stride],
            &open.words[start..][..stride],
        )
    };
    let mut wider = rows.clone();
    for row in rows.start..=goal.row() {
        match flow(row, open.start_of(row) - open.stride) {
            true => wider.end = wider.end.max(row + 1),
            false if row >= rows.end => break,
            false => {}
        }
    }
    for row in (goal.row()..rows.end).rev() {
        match flow(row, open.start_of(row + 1)) {
            true => wider.start = wider.start.min(row),
            false if row < rows.start => break,
            false => {}
        }
    }
    wider
}

/// Spreads a row's cells along it, from both sides as far as a column. Returns whether it has any.
fn run_towards(column: usize, row: &mut [u64], open: &[u64]) -> bool {
    // Adding a cell to its run of open cells carries through to the run's end.
    let run = |cells: u64, open: u64| cells | open & (open.wrapping_add(cells & open) ^ open);
    let (last, bit) = (column / 64, column % 64);
    let mut carry = 0;
    for word in 0..=last {
        let open = open[word] & if word == last { u64::MAX >> (63 - bit) } else { u64::MAX };
        row[word] = run(row[word] | carry & open, open);
        carry = row[word] >> 63;
    }
    carry = 0;
    for word in (last..row.len()).rev() {
        let open =
            (open[word] & if word == last { u64::MAX << bit } else { u64::MAX }).reverse_bits();
        row[word] = run(row[word].reverse_bits() | carry & open, open).reverse_bits();
        carry = row[word] & 1;
    }
    row.iter().any(|&word| word != 0)
}

/// Walks back: within a layer while that leads away from the goal, and otherwise into the one before.
fn trace(layers: &[Bitmap], start: Pos, goal: Pos) -> Vec<Direction> {
    let distance = |pos: Pos| pos.distance(goal);
    let (mut steps, mut here, mut layer) = (Vec::new(), goal, layers.len() - 1);
    let back = |here: Pos, layer: usize| {
        Direction::ALL.into_iter().find_map(|way| {
            let before = layers[0].size.step(here, way.opposite())?;
            let layer = layer.checked_sub(usize::from(distance(before) < distance(here)))?;
            layers[layer].has(before).then_some((way, before, layer))
        })
    };
    while here != start
        && let Some((way, before, earlier)) = back(here, layer)
    {
        steps.push(way);
        (here, layer) = (before, earlier);
    }
    steps.reverse();
    steps
}
