//! Reading a minesweeper position from a file.

use std::io::Read;

use super::View;
use crate::game::reader::FormatError;
use crate::game::reader::grid::{GridSyntax, read_grid};
use crate::text::count;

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
        read_grid(source, &GridSyntax { comments: &["//"], empty_field: None, legend }, cell)?;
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
