//! A file that holds one grid of single-character cells.

use super::cells::{delimited, is_layout, is_prose, is_spaced, quoted_char, uncommented};
use super::lines::Numbered;
use super::{FormatError, labels};
use crate::grid::{Grid, Size};
use crate::text::count;

pub(in crate::game) const MAX_SIDE: usize = 256;
pub(in crate::game) const MAX_LINES: usize = 16 * MAX_SIDE;
pub(in crate::game) const MAX_BYTES: usize = 1 << 20;

/// Stands for a cell with nothing in it: an empty field, or a space among other cells.
pub(in crate::game) const EMPTY: char = ' ';

pub(in crate::game) struct GridSyntax<'a> {
    pub(in crate::game) comments: &'static [&'static str],
    /// Is given capitals.
    pub(in crate::game) is_cell: &'a dyn Fn(char) -> bool,
    /// The symbols that a file would write in place of [`EMPTY`].
    pub(in crate::game) blanks: &'static str,
    pub(in crate::game) legend: &'static str,
}

/// The symbols of the grid in capitals, and the line that each of its rows came from.
pub(in crate::game) fn read_grid(
    lines: &[Numbered],
    syntax: &GridSyntax<'_>,
) -> Result<(Grid<char>, Vec<usize>), FormatError> {
    let is_cell = |symbol: char| (syntax.is_cell)(symbol.to_ascii_uppercase());
    let mut lines = board_lines(lines, syntax)?;
    let mut filled: Vec<(usize, &str)> =
        lines.iter().copied().filter(|(_, line)| !line.chars().all(is_layout)).collect();
    let before = filled.clone();
    labels::remove(&mut filled, is_cell('1'));
    if filled != before {
        lines = filled;
    }

    let rows = rows_of(&lines, syntax)?;
    let (_, first) = rows.first().ok_or(FormatError::overall("there is no board in the input"))?;
    for (index, (number, row)) in rows.iter().enumerate() {
        let fault = match row.iter().find(|&&symbol| symbol != EMPTY && !is_cell(symbol)) {
            Some(&stray) => format!("{} is no cell: {}", quoted_char(stray), syntax.legend),
            None if row.len() != first.len() => {
                format!(
                    "this row has {}, and the first has {}",
                    count(row.len(), "cell"),
                    first.len()
                )
            }
            None if row.len() > MAX_SIDE || index == MAX_SIDE => {
                format!("the board is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")
            }
            None => continue,
        };
        return Err(FormatError::at(*number, fault));
    }
    let size = Size::new(first.len(), rows.len());
    let grid = Grid::from_fn(size, |pos| rows[pos.row()].1[pos.col()].to_ascii_uppercase());
    Ok((grid, rows.iter().map(|(number, _)| *number).collect()))
}

/// The lines that are neither titles nor rules, without their comments.
fn board_lines<'a>(
    lines: &'a [Numbered],
    syntax: &GridSyntax<'_>,
) -> Result<Vec<(usize, &'a str)>, FormatError> {
    let (mut kept, mut has_rows, mut title_after) = (Vec::new(), false, None);
    for (number, line) in lines {
        let line = uncommented(line, syntax.comments);
        if is_prose(line, |letter| (syntax.is_cell)(letter.to_ascii_uppercase())) {
            // Where `#` is a cell, words after it are still a comment.
            let is_after = has_rows && !line.trim_start().starts_with('#');
            title_after = title_after.or(is_after.then_some(*number));
        } else if !is_rule(line) {
            match title_after {
                None => kept.push((*number, line)),
                Some(_) if line.chars().all(is_layout) => {}
                Some(title) => {
                    let cause = "there is text between rows, and a file holds one position";
                    return Err(FormatError::at(title, cause));
                }
            }
            has_rows |= !line.chars().all(is_layout);
        }
    }
    Ok(kept)
}

type Row = (usize, Vec<char>);

/// Empty fields and spaces are cells only in a file that has no other way to show one.
fn rows_of(lines: &[(usize, &str)], syntax: &GridSyntax<'_>) -> Result<Vec<Row>, FormatError> {
    let each = |cells: &dyn Fn(&str) -> Vec<char>| -> Vec<Row> {
        let rows = lines.iter().map(|&(number, line)| (number, cells(line)));
        rows.filter(|(_, row)| !row.is_empty()).collect()
    };
    let is_even = |rows: &[Row]| rows.iter().all(|(_, row)| row.len() == rows[0].1.len());
    let symbols = |line: &str| line.chars().filter(|&symbol| !is_layout(symbol)).collect();
    let plain = each(&symbols);
    if plain.iter().flat_map(|(_, row)| row).any(|&symbol| syntax.blanks.contains(symbol)) {
        return Ok(plain);
    }
    if lines.iter().any(|(_, line)| delimited(line).is_some()) {
        let table = each(&|line| match delimited(line) {
            Some(fields) => fields.into_iter().map(|field| field.unwrap_or(EMPTY)).collect(),
            None => symbols(line),
        });
        let is_drawn = lines.iter().any(|(_, line)| line.contains(super::cells::is_bar));
        return match padded_edge(&table).filter(|_| is_even(&table) && !is_drawn) {
            Some(line) => Err(FormatError::at(
                line,
                "the empty fields at this edge may be cells or padding: write something in them",
            )),
            None => Ok(table),
        };
    }
    let step = if lines.iter().all(|(_, line)| is_spaced(line)) { 2 } else { 1 };
    let by_column = each(&|line| line.chars().step_by(step).collect());
    let has_only_spaces =
        lines.iter().all(|(_, line)| !line.contains(|symbol| symbol != ' ' && is_layout(symbol)));
    let has_gaps = by_column.len() != plain.len() || !is_even(&plain);
    let is_unspaced = step == 2 || !lines.iter().all(|(_, line)| is_spaced(line.trim()));
    Ok(if has_gaps && has_only_spaces && is_unspaced && is_even(&by_column) {
        by_column
    } else {
        plain
    })
}

/// A line at which a table that is not square has an outer row or column with nothing in it.
fn padded_edge(table: &[Row]) -> Option<usize> {
    let ((top, first), last) = (table.first()?, table.last()?);
    let is_empty = |(_, row): &Row| row.iter().all(|&symbol| symbol == EMPTY);
    let has_empty_side = table.iter().all(|(_, row)| row.first() == Some(&EMPTY))
        || table.iter().all(|(_, row)| row.last() == Some(&EMPTY));
    match () {
        () if first.len() == table.len() => None,
        () if has_empty_side || is_empty(&table[0]) => Some(*top),
        () => is_empty(last).then_some(last.0),
    }
}

/// A line such as `--+---+--`. Plain dashes could be empty cells, so they are not taken for one.
fn is_rule(line: &str) -> bool {
    line.contains(['+', '=', '─', '━', '═'])
        && line.chars().all(|symbol| is_layout(symbol) || "-+=".contains(symbol))
}
