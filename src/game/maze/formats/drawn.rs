//! Mazes drawn with lines, as in `+--+--+` or `o---o---o`.

use super::{MazeFile, Numbered, check_size};
use crate::game::reader::FormatError;
use crate::game::reader::cells::quoted_char;
use crate::grid::{Grid, Pos, Size};

fn is_post(symbol: char) -> bool {
    matches!(symbol, '+' | 'o' | 'O')
}

pub(super) fn is_top_edge(line: &str) -> bool {
    let line = line.trim();
    let is_edge = line.chars().all(|symbol| is_post(symbol) || "- SsEeGg".contains(symbol));
    is_edge && line.starts_with(is_post) && line.ends_with(is_post) && line.len() > 2
}

pub(super) fn read(lines: &[Numbered]) -> Result<MazeFile, FormatError> {
    let posts: Vec<usize> = lines[0]
        .1
        .chars()
        .enumerate()
        .filter(|&(_, symbol)| is_post(symbol))
        .map(|(place, _)| place)
        .collect();
    if lines.len() < 3 || lines.len().is_multiple_of(2) {
        return Err(FormatError::at(
            lines[lines.len() - 1].0,
            "a maze drawn with lines ends with its bottom edge, and this does not",
        ));
    }
    // The outer wall is left out, so that no way leads round the outside through a gap in it.
    let size = Size::new(2 * posts.len() - 3, lines.len() - 2);
    check_size(size, lines[0].0)?;
    let mut file =
        MazeFile::unmarked(Grid::from_fn(size, |pos| pos.row() % 2 == 1 && pos.col() % 2 == 1), 2);
    for (line, (number, text)) in lines.iter().enumerate() {
        let is_edge = line.is_multiple_of(2);
        for (place, symbol) in
            text.trim_end().chars().enumerate().filter(|&(_, symbol)| !symbol.is_whitespace())
        {
            let column = posts
                .binary_search(&place)
                .map_or_else(|next| (2 * next).checked_sub(1), |post| Some(2 * post));
            let column = column.filter(|&column| column < 2 * posts.len() - 1);
            let column = column
                .ok_or_else(|| FormatError::at(*number, "this row is wider than the top edge"))?;
            let inner = line
                .checked_sub(1)
                .zip(column.checked_sub(1))
                .map(|(row, col)| Pos::new(row, col))
                .filter(|&pos| size.contains(pos));
            // A mark in a gap of the outer wall belongs to the cell just inside.
            let cell = Pos::new(
                line.saturating_sub(1).min(size.height() - 1) & !1,
                column.saturating_sub(1).min(size.width() - 1) & !1,
            );
            match (is_edge, column.is_multiple_of(2), symbol) {
                (true, true, _) if is_post(symbol) || "-|.".contains(symbol) => {}
                (true, false, '-') | (false, true, '|') => {
                    inner.into_iter().for_each(|pos| file.walls[pos] = true)
                }
                (_, _, '*' | '.') => {}
                _ if symbol.is_alphabetic()
                    && (inner.is_none() || inner == Some(cell))
                    && file.mark(symbol, cell, *number)? => {}
                _ => {
                    return Err(FormatError::at(
                        *number,
                        format!(
                            "{} is out of place at character {}",
                            quoted_char(symbol),
                            place + 1
                        ),
                    ));
                }
            }
        }
    }
    Ok(file)
}

/// Draws a grid whose odd rows and columns are walls and doorways.
pub(super) fn picture(symbols: &Grid<char>) -> Vec<String> {
    let size = symbols.size();
    let piece = |line: usize, column: usize| {
        let inner =
            line.checked_sub(1).zip(column.checked_sub(1)).map(|(row, col)| Pos::new(row, col));
        match (
            line.is_multiple_of(2),
            column.is_multiple_of(2),
            inner.filter(|&pos| size.contains(pos)).map_or('#', |pos| symbols[pos]),
        ) {
            (true, true, _) => "+".to_owned(),
            (true, false, '#') => "---".to_owned(),
            (false, true, '#') => "|".to_owned(),
            (false, true, symbol) => symbol.to_string(),
            (_, false, symbol) => format!(" {symbol} "),
        }
    };
    (0..size.height() + 2)
        .map(|line| (0..size.width() + 2).map(|column| piece(line, column)).collect())
        .collect()
}
