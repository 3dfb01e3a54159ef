//! Mazes as PNG pictures in black and white.

use std::io::{Cursor, Read};

use super::{MAX_BYTES, MazeFile, check_size, outer_wall};
use crate::game::maze::Maze;
use crate::game::maze::solvers::nearest;
use crate::game::reader::FormatError;
use crate::grid::{Grid, Pos, Size};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG";
const WALL_COLOURS: &str = "for a picture, --wall is b for black or w for white";

/// `wall` is `B` or `W`, for a picture that does not show which colour the walls are.
pub(super) fn read(source: impl Read, wall: Option<char>) -> Result<MazeFile, FormatError> {
    let dark = dark_pixels(source)?;
    let light = Grid::from_fn(dark.size(), |pos| !dark[pos]);
    let walled = |pixels: &Grid<bool>| {
        let walls = cells(&without_margin(pixels)?);
        outer_wall::gaps_in(&walls).map(|gaps| (walls, gaps))
    };
    let bare = |pixels: &Grid<bool>| (cells(pixels), Vec::new());
    // White is the wall only where it plainly surrounds a maze.
    let is_maze = |(walls, gaps): &(Grid<bool>, Vec<_>)| {
        gaps.len() <= 2 && outer_wall::is_thin(walls.size(), |pos| walls[pos])
    };
    let (walls, gaps) = match (wall, walled(&dark)) {
        (Some('W'), _) => walled(&light).unwrap_or_else(|| bare(&light)),
        (Some('B'), black) => black.unwrap_or_else(|| bare(&dark)),
        (Some(_), _) => return Err(FormatError::overall(WALL_COLOURS)),
        (None, Some(black)) if black.1.len() <= 2 => black,
        (None, doubtful) => match walled(&light).filter(is_maze) {
            // The open edge of a small maze with black walls looks the same.
            Some((walls, gaps)) if !leads_through(&walls, &gaps) => {
                return Err(FormatError::overall(format!(
                    "the picture does not show which colour is the wall; {WALL_COLOURS}"
                )));
            }
            white => white.or(doubtful).unwrap_or_else(|| bare(&dark)),
        },
    };
    let mut file = MazeFile::of_blocks(walls);
    file.gaps = gaps;
    Ok(file)
}

/// Whether the outer wall is closed, or a way joins its two gaps.
fn leads_through(walls: &Grid<bool>, gaps: &[outer_wall::Gap]) -> bool {
    match gaps {
        [one, other] => Maze::new(walls.clone(), one[0], other[0])
            .is_ok_and(|maze| nearest(&maze, other).is_some()),
        _ => gaps.is_empty(),
    }
}

fn dark_pixels(source: impl Read) -> Result<Grid<bool>, FormatError> {
    let broken = |error| FormatError::overall(format!("this PNG picture cannot be read: {error}"));
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64).read_to_end(&mut bytes).map_err(FormatError::overall)?;
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(broken)?;
    let size = Size::new(reader.info().width as usize, reader.info().height as usize);
    check_size(size)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(broken)?;

    let mut dark = Grid::filled(size, false);
    for (pos, pixel) in size.cells().zip(samples.chunks(frame.color_type.samples())) {
        let (colour, alpha) = pixel.split_at(if pixel.len() < 3 { 1 } else { 3 });
        let is_clear = alpha.first().is_some_and(|&alpha| alpha < 128);
        dark[pos] = !is_clear && colour.iter().all(|&sample| sample < 96);
        if !dark[pos] && !is_clear && colour.iter().any(|&sample| sample < 160) {
            return Err(FormatError::overall(format!(
                "the pixel at {pos} is neither black nor white"
            )));
        }
    }
    Ok(dark)
}

/// The smallest rectangle that holds all the walls.
fn without_margin(walls: &Grid<bool>) -> Option<Grid<bool>> {
    let span = |place: fn(Pos) -> usize| {
        let places = || walls.size().cells().filter(|&pos| walls[pos]).map(place);
        places().min().zip(places().max()).map(|(first, last)| (first, last - first + 1))
    };
    let ((top, height), (left, width)) = (span(Pos::row)?, span(Pos::col)?);
    Some(Grid::from_fn(Size::new(width, height), |pos| {
        walls[Pos::new(top + pos.row(), left + pos.col())]
    }))
}

/// A cell is the largest square of pixels that the picture is made of.
fn cells(pixels: &Grid<bool>) -> Grid<bool> {
    let size = pixels.size();
    let is_cell = |&side: &usize| {
        let corner = |pos: Pos| Pos::new(pos.row() / side * side, pos.col() / side * side);
        size.width().is_multiple_of(side)
            && size.height().is_multiple_of(side)
            && size.cells().all(|pos| pixels[pos] == pixels[corner(pos)])
    };
    let side = (2..=size.width()).rfind(is_cell).unwrap_or(1);
    let cells = Size::new(size.width() / side, size.height() / side);
    Grid::from_fn(cells, |pos| pixels[Pos::new(pos.row() * side, pos.col() * side)])
}
