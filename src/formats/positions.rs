//! Minesweeper and tic-tac-toe positions.

use std::io::Read;

use super::FormatError;
use super::cells::{delimited, is_layout, is_prose, named, uncommented};
use super::lines::Lines;
use crate::games::Side;
use crate::games::inarow::{Board, Rule};
use crate::games::mines::View;
use crate::grid::{Grid, Pos, Size};
use crate::prose::count;

const MAX_SIDE: usize = 256;

/// Reads a minesweeper position that has `mines` mines in all, flagged ones included.
///
/// `#` or `?` is a hidden cell, `F` a flagged one, and `0` to `8` an open one. Flags are not trusted.
///
/// ```
/// let view = gridhall::formats::read_mines("1 F\n1 1".as_bytes(), 1)?;
/// assert_eq!(view.hidden().count(), 1);
/// # Ok::<(), gridhall::formats::FormatError>(())
/// ```
pub fn read_mines(source: impl Read, mines: usize) -> Result<View, FormatError> {
    let cell = |symbol: char| match symbol {
        '#' | '?' | 'F' => Some(None),
        _ => symbol.to_digit(9).map(|number| Some(number as u8)),
    };
    let legend = "# is hidden, F is flagged and 0 to 8 are open";
    let (numbers, line_of_row) =
        read_grid(source, &Dialect { comments: &["//"], empty_field: None, legend }, cell)?;
    let view = View::new(numbers, mines);
    if let Some((pos, number)) =
        view.numbers().find(|&(pos, number)| view.hidden_around(pos).count() < number.into())
    {
        let cause = format!(
            "impossible position: the {number} at {pos} touches {}",
            count(view.hidden_around(pos).count(), "hidden cell")
        );
        return Err(FormatError::at(line_of_row[pos.row()], cause));
    }
    Ok(view)
}

/// Reads a position of k in a row. Without `k`, it is the shorter side, and at most 5.
///
/// `X` moves first, and `.`, `_` or `-` is an empty cell.
///
/// ```
/// use gridhall::games::{Side, inarow::Rule};
///
/// let board = gridhall::formats::read_inarow("x . o\n. X .\n. . .".as_bytes(), None, Rule::Freestyle)?;
/// assert_eq!(board.turn(), Some(Side::O));
/// # Ok::<(), gridhall::formats::FormatError>(())
/// ```
pub fn read_inarow(source: impl Read, k: Option<usize>, rule: Rule) -> Result<Board, FormatError> {
    let cell = |symbol: char| match symbol {
        'X' => Some(Some(Side::X)),
        'O' => Some(Some(Side::O)),
        '.' | '_' | '-' => Some(None),
        _ => None,
    };
    let dialect =
        Dialect { comments: &["#", "//"], empty_field: Some('.'), legend: "cells are X, O and ." };
    let (marks, _) = read_grid(source, &dialect, cell)?;
    let empty = Board::new(marks.size(), k.unwrap_or(Board::usual_k(marks.size())), rule)
        .map_err(FormatError::overall)?;
    empty
        .with_marks(&marks)
        .map_err(|cause| FormatError::overall(format!("impossible position: {cause}")))
}

struct Dialect {
    comments: &'static [&'static str],
    /// What an empty field of a table stands for, if anything.
    empty_field: Option<char>,
    legend: &'static str,
}

/// The grid, and the line that each of its rows came from.
fn read_grid<T: Copy>(
    source: impl Read,
    dialect: &Dialect,
    cell: impl Fn(char) -> Option<T>,
) -> Result<(Grid<T>, Vec<usize>), FormatError> {
    let cell = |symbol: char| cell(symbol.to_ascii_uppercase());
    let lines = Lines::new(source)?.all(16 * MAX_SIDE, 1 << 20)?;
    let lines: Vec<(usize, &str)> =
        lines.iter().map(|(number, line)| (*number, uncommented(line, dialect.comments))).collect();
    let is_title = |line: &str| is_prose(line, |letter| cell(letter).is_some());
    let symbols =
        |line: &str| line.chars().filter(|&symbol| !is_layout(symbol)).collect::<Vec<char>>();
    let filled =
        || lines.iter().map(|&(_, line)| line).filter(|line| !is_title(line) && !is_rule(line));
    // An empty field is a cell only in a table that has no other way to show one.
    let shows_blanks =
        filled().any(|line| symbols(line).iter().any(|symbol| "._-".contains(*symbol)));
    let empty_field = dialect.empty_field.filter(|_| !shows_blanks);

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
                FormatError::at(number, format!("{} is no cell: {}", named(symbol), dialect.legend))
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
