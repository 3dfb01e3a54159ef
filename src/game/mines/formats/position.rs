//! Reading a minesweeper position from a file.

use std::io::Read;

use crate::game::mines::View;
use crate::game::reader::FormatError;
use crate::game::reader::cells::quoted_char;
use crate::game::reader::grid::{EMPTY, GridSyntax, MAX_BYTES, MAX_LINES, read_grid};
use crate::game::reader::lines::Lines;
use crate::grid::{Grid, Pos};
use crate::text::{and_list, count};

const HIDDEN: &str = "#■□▢█▓▒";
/// What a player has put on a hidden cell.
const FLAGS: &str = "FM*!?⚑🚩";
/// Hidden cells in some files, and open zeros in others.
const BLANKS: [char; 4] = ['.', '_', '-', EMPTY];

/// Reads a minesweeper position that has `mines` mines in all, flagged ones included.
///
/// `#` or `?` is a hidden cell, `F`, `M` or `*` a flagged one, and `0` to `8` an open one. Flags are
/// not trusted. `.`, `_` and `-` are hidden cells or open zeros, whichever the rest leaves possible.
///
/// ```
/// let view = gridhall::formats::read_mines("1 F\n1 1".as_bytes(), 1)?;
/// assert_eq!(view.hidden().count(), 1);
/// # Ok::<(), gridhall::formats::FormatError>(())
/// ```
pub fn read_mines(source: impl Read, mines: usize) -> Result<View, FormatError> {
    read_with_hidden(source, mines, None)
}

/// If the symbol of a hidden cell is given, any other blank is an open zero.
pub(crate) fn read_with_hidden(
    source: impl Read,
    mines: usize,
    hidden: Option<char>,
) -> Result<View, FormatError> {
    let hidden = hidden.map(|symbol| symbol.to_ascii_uppercase());
    let is_cell = |symbol: char| {
        symbol.is_digit(9)
            || Some(symbol) == hidden
            || HIDDEN.contains(symbol)
            || FLAGS.contains(symbol)
            || BLANKS.contains(&symbol)
    };
    let legend =
        "# is hidden, F is flagged and 0 to 8 are open. Name another hidden cell with --hidden";
    let lines = Lines::new(source)?.all(MAX_LINES, MAX_BYTES)?;
    let has = |symbols: &str| {
        lines.iter().any(|(_, line)| line.contains(|symbol| symbols.contains(symbol)))
    };
    // With both spelled out, nothing is left for an empty field to mean.
    let blanks = if has(HIDDEN) || has("?") { "0._-" } else { "._-" };
    let (symbols, line_of_row) =
        read_grid(&lines, &GridSyntax { comments: &["//"], is_cell: &is_cell, blanks, legend })?;
    let view = match hidden {
        Some(_) => view_of(&symbols, mines, hidden),
        None => only_reading(&symbols, mines)?,
    };
    if let Some((pos, number)) = unmet_number(&view) {
        let cause = format!(
            "impossible position: the {number} at {pos} touches {}",
            count(view.hidden_around(pos).count(), "hidden cell")
        );
        return Err(FormatError::at(line_of_row[pos.row()], cause));
    }
    Ok(view)
}

fn view_of(symbols: &Grid<char>, mines: usize, hidden: Option<char>) -> View {
    let number = |pos: Pos| match symbols[pos] {
        symbol if Some(symbol) == hidden => None,
        symbol if BLANKS.contains(&symbol) => Some(0),
        symbol => symbol.to_digit(9).map(|number| number as u8),
    };
    View::new(Grid::from_fn(symbols.size(), number), mines)
}

/// A number with too few hidden cells around it.
fn unmet_number(view: &View) -> Option<(Pos, u8)> {
    view.numbers().find(|&(pos, number)| view.hidden_around(pos).count() < number.into())
}

/// A file spells a hidden cell in one way and a zero in one way, and a zero opens all around it.
fn only_reading(symbols: &Grid<char>, mines: usize) -> Result<View, FormatError> {
    let has = |wanted: &str| symbols.values().iter().any(|&symbol| wanted.contains(symbol));
    let blanks: Vec<char> =
        BLANKS.into_iter().filter(|blank| symbols.values().contains(blank)).collect();
    let hidden_blanks = blanks.iter().copied().filter(|_| !has(HIDDEN)).map(Some);
    let no_hidden_blank = (blanks.is_empty() || has(HIDDEN) || has("?")).then_some(None);
    let mut readings: Vec<View> = (hidden_blanks.chain(no_hidden_blank))
        .filter(|hidden| blanks.len() - usize::from(hidden.is_some()) + usize::from(has("0")) <= 1)
        .map(|hidden| view_of(symbols, mines, hidden))
        .filter(|view| {
            let mut zeros = view.numbers().filter(|&(pos, _)| BLANKS.contains(&symbols[pos]));
            zeros.all(|(pos, _)| view.hidden_around(pos).next().is_none())
        })
        .collect();
    if readings.len() > 1 {
        readings.retain(|view| unmet_number(view).is_none());
    }
    match <[View; 1]>::try_from(readings) {
        Ok([view]) => Ok(view),
        Err(_) => Err(FormatError::overall(format!(
            "{} could be hidden or an open zero: give the symbol of a hidden cell with --hidden",
            and_list(blanks.into_iter().map(quoted_char)).english()
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POSITION: &str = "001#\n112#\n####";

    #[test]
    fn other_symbols_give_the_same_position() {
        let view = read_mines(POSITION.as_bytes(), 2);
        for (old, new) in [("#", "."), ("#", "_"), ("#", "-"), ("2#", "2M"), ("0", "."), ("0", "-")]
        {
            assert_eq!(read_mines(POSITION.replace(old, new).as_bytes(), 2), view, "{new}");
        }
        assert_eq!(read_with_hidden(POSITION.replace('#', "u").as_bytes(), 2, Some('u')), view);
    }

    #[test]
    fn a_blank_with_no_sure_meaning_is_refused() {
        let error = read_mines("01.\n01#".as_bytes(), 1).unwrap_err();
        assert!(error.to_string().contains("'.' could be hidden or an open zero"), "{error}");
    }
}
