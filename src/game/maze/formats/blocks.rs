//! Mazes in which a wall takes up a cell.

use super::{MazeFile, Numbered, check_size};
use crate::game::reader::FormatError;
use crate::game::reader::cells::{delimited, quoted_char};
use crate::grid::{Grid, Pos, Size};

fn is_wall(symbol: char) -> bool {
    matches!(symbol, '#' | '█')
}

pub(super) fn read(mut rows: Vec<Numbered>) -> Result<MazeFile, FormatError> {
    for (_, row) in rows.iter_mut().filter(|(_, row)| row.trim().contains([',', ';', '\t'])) {
        if let Some(fields) = delimited(row) {
            *row = fields.into_iter().map(|flat| flat.unwrap_or(' ')).collect();
        }
    }
    let has_dots = rows.iter().any(|(_, row)| row.contains('.'));
    drop_indent(&mut rows);
    drop_spacing(&mut rows, has_dots);
    let size = Size::new(width(&rows, has_dots), rows.len());
    check_size(size, rows[0].0)?;

    let mut file = MazeFile::unmarked(Grid::filled(size, false), 1);
    for (row, (number, text)) in rows.iter().enumerate() {
        let text = text.trim_end();
        // An editor trims spaces, but never dots.
        if has_dots && !text.contains(' ') && text.chars().count() < size.width() {
            return Err(FormatError::at(
                *number,
                format!(
                    "this row has {} cells, and the widest has {}",
                    text.chars().count(),
                    size.width()
                ),
            ));
        }
        for (col, symbol) in text.chars().enumerate() {
            let pos = Pos::new(row, col);
            file.walls[pos] = is_wall(symbol);
            if !is_wall(symbol) && !" .*".contains(symbol) && !file.mark(symbol, pos, *number)? {
                return Err(FormatError::at(
                    *number,
                    format!(
                        "{} is no cell: # is a wall, and a space or a dot is open",
                        quoted_char(symbol)
                    ),
                ));
            }
        }
    }
    Ok(file)
}

fn filled(rows: &[Numbered]) -> impl Iterator<Item = &str> {
    rows.iter().map(|(_, row)| row.as_str()).filter(|row| !row.trim().is_empty())
}

/// An indent before a solid left wall is not part of the maze, and neither is one of tabs.
fn drop_indent(rows: &mut [Numbered]) {
    let indent = |row: &str| row.len() - row.trim_start_matches([' ', '\t']).len();
    let least = filled(rows).map(indent).min().unwrap_or(0);
    if filled(rows).all(|row| indent(row) == least || row.starts_with('\t')) {
        rows.iter_mut()
            .filter(|(_, row)| indent(row) >= least)
            .for_each(|(_, row)| _ = row.drain(..least));
    }
}

/// An empty line is a row that an editor has trimmed, unless the maze could have no such row.
fn drop_spacing(rows: &mut Vec<Numbered>, has_dots: bool) {
    let is_walled_in = filled(rows).count() > 2
        && filled(rows).filter(|row| !row.starts_with(is_wall)).count() <= 1
        && {
            let top = filled(rows).next().unwrap_or_default().trim_end();
            top.chars().filter(|&symbol| !is_wall(symbol)).count() <= 1 && top.starts_with(is_wall)
        };
    let is_double_spaced =
        rows.len() > 4 && rows.iter().skip(1).step_by(2).all(|(_, row)| row.is_empty());
    if has_dots || is_walled_in || is_double_spaced {
        rows.retain(|(_, row)| !row.trim().is_empty());
    }
}

/// Spaces at the ends of the rows count only if all have them, and no wall or goal closes the maze.
fn width(rows: &[Numbered], has_dots: bool) -> usize {
    let trimmed = filled(rows).map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    let full = rows[0].1.chars().count();
    let is_even = rows.iter().all(|(_, row)| row.chars().count() == full && !row.contains('\t'));
    let edge = || rows.iter().filter_map(|(_, row)| row.chars().nth(trimmed.saturating_sub(1)));
    let is_closed = edge().next_back().is_some_and(|corner| "+GgEe".contains(corner))
        || (rows.len() > 2 && edge().filter(|&symbol| !is_wall(symbol)).count() <= 1);
    if is_even && !is_closed && !has_dots { full } else { trimmed }
}
