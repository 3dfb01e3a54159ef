//! Mazes in which a wall takes up a cell.

use super::marks::{self, Mark, is_mark};
use super::symbols::Symbols;
use super::{MazeFile, NO_MAZE, check_size, outer_wall};
use crate::game::reader::FormatError;
use crate::game::reader::cells::{delimited, is_spaced, quoted_char};
use crate::game::reader::lines::Numbered;
use crate::grid::{Grid, Pos, Size};

pub(super) fn read(mut rows: Vec<Numbered>, wall: Option<char>) -> Result<MazeFile, FormatError> {
    for (_, row) in &mut rows {
        if row.trim().contains([',', ';', '\t'])
            && let Some(fields) = delimited(row)
        {
            *row = fields.into_iter().map(|field| field.unwrap_or(' ')).collect();
        }
        row.make_ascii_uppercase();
    }
    if filled(&rows).next().is_none() {
        return Err(FormatError::overall(NO_MAZE));
    }
    drop_indent(&mut rows);
    drop_separators(&mut rows);
    let symbols = Symbols::of(&rows, wall)?;
    drop_spacing(&mut rows, &symbols);
    let size = Size::new(width(&rows, &symbols), rows.len());
    check_size(size)?;

    let (mut walls, mut marks) = (Grid::filled(size, false), Vec::new());
    for (row, &(line, ref text)) in rows.iter().enumerate() {
        let text = text.trim_end();
        // An editor trims spaces, but nothing else.
        if symbols.open.is_some() && !text.contains(' ') && text.chars().count() < size.width() {
            let (own, widest) = (text.chars().count(), size.width());
            return Err(FormatError::at(
                line,
                format!("this row has {own} cells, and the widest has {widest}"),
            ));
        }
        for (col, symbol) in text.chars().enumerate() {
            let pos = Pos::new(row, col);
            match symbol {
                _ if symbols.is_wall(symbol) => walls[pos] = true,
                _ if symbols.is_open(symbol) => {}
                _ if is_mark(symbol) => marks.push(Mark { symbol, pos, line }),
                _ => {
                    let legend = "a maze has walls, open cells, a start S and goals G";
                    return Err(FormatError::at(
                        line,
                        format!("{} is no cell: {legend}", quoted_char(symbol)),
                    ));
                }
            }
        }
    }
    let mut file = MazeFile::of_blocks(walls);
    file.gaps = outer_wall::gaps_in(&file.walls).unwrap_or_default();
    marks::place(&marks, &mut file)?;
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

/// A space after every cell parts them, unless the maze is so small that it could be open ground.
fn drop_separators(rows: &mut [Numbered]) {
    if !filled(rows).all(is_spaced) {
        return;
    }
    let cells = |row: &str| row.chars().step_by(2).collect::<String>();
    let closed_up: Vec<String> = filled(rows).map(|row| cells(row.trim_end())).collect();
    let has = |is_wanted: fn(char) -> bool| closed_up.iter().any(|row| row.contains(is_wanted));
    let spells_open_cells = has(|symbol| !is_mark(symbol) && !"# *".contains(symbol))
        || closed_up.concat().contains("--");
    let is_large = closed_up.len() >= 3 && closed_up[0].matches('#').count() >= 3;
    if spells_open_cells || (is_large && has(|symbol| symbol == ' ')) {
        rows.iter_mut().for_each(|(_, row)| *row = cells(row));
    }
}

/// Drops the blank lines that are not rows. An editor may have trimmed a row to nothing.
fn drop_spacing(rows: &mut Vec<Numbered>, symbols: &Symbols) {
    let is_wall = |symbol| symbols.is_wall(symbol);
    let top = filled(rows).next().unwrap_or_default().trim_end();
    let is_walled_in = filled(rows).count() > 2
        && filled(rows).filter(|row| !row.starts_with(is_wall)).count() <= 1
        && top.starts_with(is_wall)
        && top.chars().filter(|&symbol| !is_wall(symbol)).count() <= 1;
    let is_double_spaced = rows.len() > 4
        && rows
            .iter()
            .skip(1)
            .step_by(2)
            .all(|(_, row)| row.is_empty() || (is_walled_in && row.trim().is_empty()));
    // Posts stand at every second cell of every second row, if no row is lost.
    let has_posts = |rows: Vec<&str>| {
        let are_posts =
            |row: &&str| !row.is_empty() && row.trim_end().chars().step_by(2).all(is_wall);
        rows.len() % 2 == 1 && rows.iter().step_by(2).all(are_posts)
    };
    if symbols.open.is_some()
        || is_double_spaced
        || (is_walled_in && has_posts(filled(rows).collect()))
    {
        rows.retain(|(_, row)| !row.trim().is_empty());
    } else if is_walled_in && !has_posts(rows.iter().map(|(_, row)| row.as_str()).collect()) {
        let (width, ends) = (top.chars().count(), [rows[0].0, rows[rows.len() - 1].0]);
        rows.retain(|(line, row)| {
            !row.trim().is_empty() || (row.len() >= width && !ends.contains(line))
        });
    }
}

/// Spaces at the ends of the rows count only if all have them, and no wall or goal closes the maze.
fn width(rows: &[Numbered], symbols: &Symbols) -> usize {
    let trimmed = filled(rows).map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    let full = rows[0].1.chars().count();
    let is_even = rows.iter().all(|(_, row)| row.chars().count() == full && !row.contains('\t'));
    let edge = || rows.iter().filter_map(|(_, row)| row.chars().nth(trimmed.saturating_sub(1)));
    let is_closed = edge().next_back().is_some_and(|corner| "+GE".contains(corner))
        || (rows.len() > 2 && edge().filter(|&symbol| !symbols.is_wall(symbol)).count() <= 1);
    if is_even && !is_closed && symbols.open.is_none() { full } else { trimmed }
}
