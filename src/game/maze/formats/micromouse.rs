//! Micromouse mazes: `.maz` files, and where the mouse starts and ends.

use super::MazeFile;
use crate::game::reader::FormatError;
use crate::grid::{Pos, Size};

const SIDES: [usize; 2] = [16, 32];
pub(super) const MAX_BYTES: usize = 32 * 32;

const NORTH: u8 = 1;
const EAST: u8 = 2;
const SOUTH: u8 = 4;
const WEST: u8 = 8;

/// One byte to a cell, going up each column from the bottom left. `None` for any other file.
pub(super) fn read(bytes: &[u8]) -> Option<Result<MazeFile, FormatError>> {
    let side = SIDES.into_iter().find(|side| side * side == bytes.len())?;
    let size = Size::new(side, side);
    let has = |row: usize, col: usize, wall: u8| bytes[col * side + side - 1 - row] & wall != 0;
    let one_sided = size.cells().find(|pos| {
        let (row, col) = (pos.row(), pos.col());
        has(row, col, NORTH) != (row == 0 || has(row - 1, col, SOUTH))
            || has(row, col, WEST) != (col == 0 || has(row, col - 1, EAST))
    });
    if let Some(pos) = one_sided {
        // Some editors keep notes in the upper four bits, so only this tells such a file from text.
        let cause = format!("a wall at {pos} of this micromouse maze is on one side only");
        return bytes.iter().all(|&byte| byte < 16).then(|| Err(FormatError::overall(cause)));
    }
    let mut file = MazeFile::of_cells(size);
    for pos in file.walls.size().cells() {
        match (pos.row() % 2, pos.col() % 2) {
            (0, 1) => file.walls[pos] = has(pos.row() / 2, pos.col() / 2, EAST),
            (1, 0) => file.walls[pos] = has(pos.row() / 2, pos.col() / 2, SOUTH),
            _ => {}
        }
    }
    mark(&mut file, side);
    Some(Ok(file))
}

/// Marks the ends of a closed maze that has a contest's size and a room at its centre.
pub(super) fn mark_by_convention(file: &mut MazeFile) {
    let is_size = |&side: &usize| file.own_size() == Size::new(side, side);
    let Some(side) = SIDES.into_iter().find(is_size) else { return };
    let post = Pos::new(side - 1, side - 1);
    let doorways = [(0, 1), (1, 0), (1, 2), (2, 1)]
        .map(|(row, col)| Pos::new(post.row() + row - 1, post.col() + col - 1));
    if file.gaps.is_empty() && doorways.iter().all(|&pos| !file.walls[pos]) {
        mark(file, side);
    }
}

/// The start is at the bottom left, and the four cells at the centre are the goal.
fn mark(file: &mut MazeFile, side: usize) {
    file.start.get_or_insert(Pos::new(2 * side - 2, 0));
    if file.goals.is_empty() {
        let centre = [side - 2, side];
        file.goals = centre.iter().flat_map(|&row| centre.map(|col| Pos::new(row, col))).collect();
    }
}
