//! The wall round a maze, and the gaps in it.

use crate::grid::{Grid, Pos, Size};

/// Open cells that lie side by side in the outer wall, in reading order.
pub(super) type Gap = Vec<Pos>;

/// The top, left, right and bottom edges of a grid.
pub(super) fn edges(size: Size) -> [Vec<Pos>; 4] {
    let row = |row| (0..size.width()).map(|col| Pos::new(row, col)).collect();
    let column = |col| (0..size.height()).map(|row| Pos::new(row, col)).collect();
    [row(0), column(0), column(size.width() - 1), row(size.height() - 1)]
}

/// `None` unless more than half of each edge is wall.
pub(super) fn gaps(size: Size, is_wall: impl Fn(Pos) -> bool) -> Option<Vec<Gap>> {
    let edges = edges(size);
    let is_walled =
        |edge: &Vec<Pos>| 2 * edge.iter().filter(|&&pos| is_wall(pos)).count() > edge.len();
    if size.width().min(size.height()) < 3 || !edges.iter().all(is_walled) {
        return None;
    }
    let mut gaps: Vec<Gap> = Vec::new();
    for run in edges.iter().flat_map(|edge| edge.split(|&pos| is_wall(pos))) {
        // A corner lies on two edges.
        match gaps.iter_mut().find(|gap| run.iter().any(|pos| gap.contains(pos))) {
            Some(gap) => gap.extend(run),
            None if run.is_empty() => {}
            None => gaps.push(run.to_vec()),
        }
    }
    gaps.iter_mut().for_each(|gap| gap.sort());
    gaps.sort();
    Some(gaps)
}

/// The gaps of a maze in which a wall takes up a cell.
pub(super) fn gaps_in(walls: &Grid<bool>) -> Option<Vec<Gap>> {
    gaps(walls.size(), |pos| walls[pos])
}

/// Whether walls are one cell thick, as they are in a maze and open ground is not.
pub(super) fn is_thin(size: Size, is_wall: impl Fn(Pos) -> bool) -> bool {
    let is_block = |row: usize, col: usize| {
        [(0, 0), (0, 1), (1, 0), (1, 1)]
            .iter()
            .all(|(up, left)| is_wall(Pos::new(row - up, col - left)))
    };
    !(1..size.height()).any(|row| (1..size.width()).any(|col| is_block(row, col)))
}
