//! A file that holds one grid of single-character cells.

use std::io::Read;

use super::FormatError;
use super::cells::{delimited, is_layout, is_prose, quoted_char, uncommented};
use super::lines::Lines;
use crate::grid::{Grid, Pos, Size};
use crate::text::count;

const MAX_SIDE: usize = 256;

pub(in crate::game) struct GridSyntax {
    pub(in crate::game) comments: &'static [&'static str],
    /// What an empty field of a table stands for, if anything.
    pub(in crate::game) empty_field: Option<char>,
    pub(in crate::game) legend: &'static str,
}

/// The grid, and the line that each of its rows came from.
pub(in crate::game) fn read_grid<T: Copy>(
    source: impl Read,
    syntax: &GridSyntax,
    cell: impl Fn(char) -> Option<T>,
) -> Result<(Grid<T>, Vec<usize>), FormatError> {
    let cell = |symbol: char| cell(symbol.to_ascii_uppercase());
    let lines = Lines::new(source)?.all(16 * MAX_SIDE, 1 << 20)?;
    let lines: Vec<(usize, &str)> =
        lines.iter().map(|(number, line)| (*number, uncommented(line, syntax.comments))).collect();
    let is_title = |line: &str| is_prose(line, |letter| cell(letter).is_some());
    let symbols =
        |line: &str| line.chars().filter(|&symbol| !is_layout(symbol)).collect::<Vec<char>>();
    let filled =
        || lines.iter().map(|&(_, line)| line).filter(|line| !is_title(line) && !is_rule(line));
    // An empty field is a cell only in a table that has no other way to show one.
    let shows_blanks =
        filled().any(|line| symbols(line).iter().any(|symbol| "._-".contains(*symbol)));
    let empty_field = syntax.empty_field.filter(|_| !shows_blanks);

    let (mut rows, mut title_after): (Vec<(usize, Vec<T>)>, Option<usize>) = (Vec::new(), None);
    for &(number, line) in &lines {
        if is_title(line) {
            // Where `#` is a cell, words after it are still a comment.
            title_after = title_after
                .or(Some(number)
                    .filter(|_| !rows.is_empty() && !line.trim_start().starts_with('#')));
            continue;
        }
        let row = match delimited(line).zip(empty_field) {
            _ if is_rule(line) => continue,
            Some((fields, blank)) => {
                fields.into_iter().map(|field| field.unwrap_or(blank)).collect()
            }
            None => symbols(line),
        };
        if row.is_empty() {
            continue;
        }
        if let Some(title) = title_after {
            return Err(FormatError::at(
                title,
                "there is text between rows, and a file holds one position",
            ));
        }
        let read = |&symbol: &char| {
            cell(symbol).ok_or_else(|| {
                FormatError::at(
                    number,
                    format!("{} is no cell: {}", quoted_char(symbol), syntax.legend),
                )
            })
        };
        let row: Vec<T> = row.iter().map(read).collect::<Result<_, _>>()?;
        if let Some((_, first)) = rows.first().filter(|(_, first)| first.len() != row.len()) {
            return Err(FormatError::at(
                number,
                format!(
                    "this row has {}, and the first has {}",
                    count(row.len(), "cell"),
                    first.len()
                ),
            ));
        }
        if row.len() > MAX_SIDE || rows.len() == MAX_SIDE {
            return Err(FormatError::at(
                number,
                format!("the board is larger than the limit of {MAX_SIDE}x{MAX_SIDE}"),
            ));
        }
        rows.push((number, row));
    }
    let size = Size::new(
        rows.first().ok_or(FormatError::overall("there is no board in the input"))?.1.len(),
        rows.len(),
    );
    let written: Vec<&(usize, &str)> =
        lines.iter().filter(|(number, _)| rows.iter().any(|(row, _)| row == number)).collect();
    if let Some(line) =
        padded_edge(&written).filter(|_| empty_field.is_some() && size.width() != size.height())
    {
        return Err(FormatError::at(
            line,
            "the empty fields at this edge may be cells or padding: write . for an empty cell",
        ));
    }
    let grid = Grid::from_fn(size, |pos: Pos| rows[pos.row()].1[pos.col()]);
    Ok((grid, rows.iter().map(|(number, _)| *number).collect()))
}

/// A line at which a spreadsheet's table has an outer row or column with nothing in it.
fn padded_edge(rows: &[&(usize, &str)]) -> Option<usize> {
    let table: Vec<Vec<Option<char>>> = rows
        .iter()
        .map(|(_, line)| delimited(line).filter(|_| !line.contains('|')))
        .collect::<Option<_>>()?;
    let has_empty_side = table.iter().all(|row| row[0].is_none())
        || table.iter().all(|row| row[row.len() - 1].is_none());
    [0, table.len() - 1]
        .into_iter()
        .find(|&row| has_empty_side || table[row].iter().all(Option::is_none))
        .map(|row| rows[row].0)
}

/// A line such as `--+---+--`. Plain dashes could be empty cells, so they are not taken for one.
fn is_rule(line: &str) -> bool {
    line.contains(['+', '=', '─'])
        && line.chars().all(|symbol| is_layout(symbol) || "-+=".contains(symbol))
}
