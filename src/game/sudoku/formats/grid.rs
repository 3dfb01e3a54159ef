//! Nine rows as one puzzle. Labels, padding and spaces for blanks show only in all nine together.

use super::line::Part;
use super::words::{Cell, cells, givens, readings, words};
use crate::game::reader::FormatError;
use crate::game::reader::cells::is_bar;
use crate::game::reader::labels::are_labels;
use crate::game::sudoku::{Constraints, Sudoku};

type Table<'a> = Vec<Vec<&'a str>>;

pub(super) fn is_column_numbers(row: &Part) -> bool {
    matches!(words(&row.text).concat().as_str(), "123456789" | "012345678")
}

/// Whether a line has too few cells for a row, unless its spaces are blanks.
pub(super) fn is_short(row: &Part) -> bool {
    cells(&words(&row.text), 9).is_err()
}

/// For rows that make no whole grid: the one that is broken, if it stands out.
pub(super) fn first_broken(rows: &[(usize, &Part)]) -> Option<FormatError> {
    let mut broken =
        rows.iter().filter_map(|(number, row)| Some((*number, cells(&words(&row.text), 9).err()?)));
    let (number, cause) = broken.next()?;
    (rows.len() < 3 || broken.count() < rows.len() / 2).then(|| FormatError::at(number, cause))
}

/// Each row comes with the number of its line.
pub(super) fn read(rows: &[(usize, &Part)]) -> Result<Sudoku, FormatError> {
    let fault = |row: usize, cause: String| FormatError::at(rows[row].0, cause);
    if let Some(row) = (1..9).find(|&row| rows[row].1.is_assigned && !rows[row - 1].1.is_assigned) {
        return Err(fault(row, "there is text between the rows of a grid".into()));
    }
    let table: Table<'_> = rows.iter().map(|(_, row)| words(&row.text)).collect();
    let read = |table: Table<'_>| -> Vec<Result<Vec<Cell>, String>> {
        without_padding(table).iter().map(|words| cells(words, 9)).collect()
    };
    let faults = |rows: &Vec<Result<_, _>>| rows.iter().filter(|row| row.is_err()).count();
    let best = std::cmp::min_by_key(read(without_labels(table.clone())), read(table), faults);
    let found =
        best.into_iter().enumerate().map(|(row, cells)| cells.map_err(|cause| fault(row, cause)));
    let cells = match found.collect::<Result<Vec<_>, _>>() {
        Ok(found) => givens(&found.concat()).map_err(|(cell, cause)| fault(cell / 9, cause))?,
        Err(error) => by_column(rows).ok_or(error)?,
    };
    let grid = Sudoku(cells);
    if is_column_numbers(rows[0].1)
        && (0..9).filter(|&cell| Constraints::plain().clashes_at(&grid, cell)).count() > 1
    {
        return Err(fault(0, "these look like column numbers, and only 8 rows follow".into()));
    }
    if (0..9).all(|row| usize::from(cells[row * 9]) == row + 1)
        && (0..9).filter(|row| Constraints::plain().clashes_at(&grid, row * 9)).count() > 1
    {
        return Err(fault(
            0,
            "the first column looks like row numbers, and only 8 columns follow".into(),
        ));
    }
    Ok(grid)
}

/// How many columns at one edge hold nothing.
fn empty_columns(table: &Table<'_>, from_right: bool) -> usize {
    let empty = |row: &Vec<&str>| match from_right {
        true => row.iter().rev().take_while(|word| word.is_empty()).count(),
        false => row.iter().take_while(|word| word.is_empty()).count(),
    };
    table.iter().map(empty).min().unwrap_or(0)
}

/// A spreadsheet pads a grid that does not begin in its first column. Padding on the right is left
/// to [`cells`].
fn without_padding(mut table: Table<'_>) -> Table<'_> {
    let (left, right) = (empty_columns(&table, false), empty_columns(&table, true));
    let surplus = table[0].len().saturating_sub(9);
    if table.iter().all(|row| row.len() == table[0].len()) && left > 0 && surplus > 0 {
        let dropped = match () {
            () if left + right == surplus || right == 0 => left.min(surplus),
            () if surplus == 1 => 0,
            // Which empty columns belong to the grid is unknown, so no row may fit.
            () => return table.into_iter().map(|row| [row, vec!["0"]].concat()).collect(),
        };
        table.iter_mut().for_each(|row| _ = row.drain(..dropped));
    }
    table
}

/// Takes away outer columns that are all text, or that count the rows.
fn without_labels(mut table: Table<'_>) -> Table<'_> {
    let is_labels = |column: Option<Vec<&str>>| {
        column.is_some_and(|column| {
            are_labels(&column) || readings(&column).iter().all(Option::is_none)
        })
    };
    for _ in 0..2 {
        let left = empty_columns(&table, false);
        if is_labels(table.iter().map(|row| row.get(left).copied()).collect()) {
            table.iter_mut().for_each(|row| _ = row.drain(..=left));
        }
        if is_labels(table.iter().map(|row| row.last().copied()).collect()) {
            table.iter_mut().for_each(|row| _ = row.pop());
        }
    }
    table
}

/// A grid in which a blank is a space, so that a digit's place on its line gives its column.
pub(super) fn by_column(rows: &[(usize, &Part)]) -> Option<[u8; 81]> {
    let mut lines: Vec<Vec<char>> =
        rows.iter().map(|(_, row)| row.text.chars().collect()).collect();
    let places = |line: &[char], is_wanted: fn(char) -> bool| -> Vec<usize> {
        (0..line.len()).filter(|&place| is_wanted(line[place])).collect()
    };
    let is_digit = |symbol: char| ('1'..='9').contains(&symbol);
    let firsts: Option<Vec<&str>> =
        rows.iter().map(|(_, row)| words(&row.text).first().copied()).collect();
    if firsts.is_some_and(|firsts| are_labels(&firsts)) {
        for line in &mut lines {
            line.iter_mut()
                .skip_while(|symbol| !symbol.is_alphanumeric())
                .take(1)
                .for_each(|label| *label = ' ');
        }
    }
    let bars = places(&lines[0], is_bar);
    let is_drawn = |line: &Vec<char>| {
        places(line, is_bar) == bars
            && line.iter().all(|&own| own == ' ' || is_bar(own) || is_digit(own))
    };
    let mut used: Vec<usize> = lines.iter().flat_map(|line| places(line, is_digit)).collect();
    used.sort_unstable();
    used.dedup();
    // If a column is empty, the bars between the boxes still say where each lies.
    let columns: Vec<usize> = match bars[..] {
        _ if !lines.iter().all(is_drawn) => return None,
        _ if used.len() == 9 => (0..9).collect(),
        [first, second] | [_, first, second, _] => {
            let width = second - first - 1;
            let column = |&place: &usize| {
                let from_left = (place + width).checked_sub(first)?;
                Some(
                    from_left / (width + 1) * 3
                        + (from_left % (width + 1) * 3).checked_div(width)?,
                )
            };
            used.iter().map(column).collect::<Option<_>>()?
        }
        _ => return None,
    };
    if !columns.is_sorted_by(|left, right| left < right) || columns.last() >= Some(&9) {
        return None;
    }
    let mut cells = [0; 81];
    for (row, line) in lines.iter().enumerate() {
        for (&place, column) in used.iter().zip(&columns) {
            cells[row * 9 + column] =
                line.get(place).and_then(|own| own.to_digit(10)).unwrap_or(0) as u8;
        }
    }
    Some(cells)
}
