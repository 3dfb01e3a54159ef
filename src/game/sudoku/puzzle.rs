//! The 9×9 grid, and its text form.

use std::fmt;
use std::str::FromStr;

use super::{Cells, Digits, SIZE};
use crate::game::{Refusal, refuse};
use crate::grid::Pos;

/// A grid of digits and blanks. It may hold clashes.
///
/// As text it is 81 characters, row by row, with `.` for a blank.
///
/// ```
/// use gridhall::{games::sudoku::Sudoku, grid::Pos};
///
/// let puzzle: Sudoku = format!("53{}", ".".repeat(79)).parse()?;
/// assert_eq!(puzzle.get(Pos::new(0, 1)), Some(3));
/// # Ok::<(), gridhall::games::Refusal>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sudoku(pub(super) [u8; 81]);

impl Sudoku {
    pub(super) const BLANK: Self = Self([0; 81]);

    /// A grid from its cells, row by row, with 0 for a blank.
    #[inline]
    pub fn from_cells(cells: [u8; 81]) -> Result<Self, Refusal> {
        match cells.into_iter().fold(0, u8::max) {
            digit @ 10.. => refuse!(given_out_of_range, digit),
            _ => Ok(Self(cells)),
        }
    }

    /// The cells, row by row, with 0 for a blank.
    pub fn cells(&self) -> &[u8; 81] {
        &self.0
    }

    /// The digit in a cell, if it has one.
    pub fn get(&self, pos: Pos) -> Option<u8> {
        SIZE.contains(pos).then(|| self.0[SIZE.index(pos)]).filter(|&digit| digit != 0)
    }

    pub(super) fn set(&mut self, cell: usize, digit: u8) {
        self.0[cell] = digit;
    }

    /// The cells that hold `digit`; for 0, the blanks.
    pub(crate) fn holding(&self, digit: u8) -> Cells {
        (0..81).filter(|&cell| self.0[cell] == digit).collect()
    }

    pub(super) fn digits_in(&self, cells: Cells) -> Digits {
        cells.iter().map(|cell| self.0[cell]).collect()
    }

    pub(super) fn sum_of(&self, cells: Cells) -> usize {
        cells.iter().map(|cell| usize::from(self.0[cell])).sum()
    }

    pub(super) fn repeated_in(&self, cells: Cells) -> Option<u8> {
        let mut seen = Digits::NONE;
        cells.iter().map(|cell| self.0[cell]).find(|&digit| {
            let is_repeat = seen.contains(digit);
            seen = seen.toggled(digit);
            is_repeat
        })
    }
}

/// 0 for a blank.
pub(super) fn digit_of(symbol: char) -> Option<u8> {
    match symbol {
        '.' | '_' | '*' | '-' | 'x' | 'X' | '?' => Some(0),
        _ => symbol.to_digit(10).map(|digit| digit as u8),
    }
}

/// The cells in typed or pasted text, which may be laid out with spaces, bars and rules.
pub(super) fn read_cells(text: &str) -> Option<Vec<u8>> {
    let read = |text: &str, dash_is_blank: bool| -> Option<Vec<u8>> {
        let is_layout = |symbol: char| {
            symbol.is_whitespace()
                || "|+,;=".contains(symbol)
                || ('─'..='╿').contains(&symbol)
                || (symbol == '-' && !dash_is_blank)
        };

        text.chars().filter(|&symbol| !is_layout(symbol)).map(digit_of).collect()
    };
    let is_whole = |cells: &Vec<u8>| cells.len() == 81 || cells.len() == 9;
    let has_digit = |line: &&str| line.contains(|symbol: char| symbol.is_ascii_digit());
    // Rules may have dots or stars at their corners, which would otherwise count as blanks.
    let without_rules: Vec<&str> =
        text.split(['\n', '\r']).filter(|line| has_digit(line) || !line.contains("--")).collect();
    let plain = read(&without_rules.concat(), false)?;
    if is_whole(&plain) {
        Some(plain)
    } else {
        Some(read(text, true).filter(is_whole).unwrap_or(plain))
    }
}

impl FromStr for Sudoku {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let Some(cells) = read_cells(text) else {
            refuse!(sudoku_symbols);
        };
        match <[u8; 81]>::try_from(cells) {
            Ok(cells) => Ok(Self(cells)),
            Err(cells) => refuse!(sudoku_length, cells = cells.len()),
        }
    }
}

pub(super) fn symbol(digit: u8) -> char {
    if digit == 0 { '.' } else { char::from(b'0' + digit) }
}

impl fmt::Display for Sudoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0.map(|digit| symbol(digit) as u8)))
    }
}

impl fmt::Debug for Sudoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sudoku({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::sudoku::Constraints;

    const PUZZLE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    #[test]
    fn pasted_layouts_give_the_same_grid() {
        let row = |row: usize| {
            let third = |third: usize| &PUZZLE[row * 9 + third * 3..][..3];
            format!("| {} | {} | {} |\r\n", third(0), third(1), third(2))
        };
        let band = |band: usize| (band * 3..band * 3 + 3).map(row).collect::<String>();
        let drawn = [band(0), band(1), band(2)].join("*-----+-----+-----*\r\n");
        for text in
            [drawn, PUZZLE.replace('.', "0"), PUZZLE.replace('.', "-"), PUZZLE.replace('.', "_ ")]
        {
            assert_eq!(text.parse::<Sudoku>().unwrap().to_string(), PUZZLE, "{text}");
        }
        assert_eq!(PUZZLE.replace('.', "?").parse::<Sudoku>().unwrap().to_string(), PUZZLE);
        assert_eq!(
            PUZZLE[1..].parse::<Sudoku>().unwrap_err().to_string(),
            "A sudoku has 81 cells, and this has 80."
        );
    }

    #[test]
    fn a_clash_is_named() {
        let mut grid: Sudoku = PUZZLE.parse().unwrap();
        assert_eq!(Constraints::plain().clash(&grid), None);
        grid.set(5, 5);
        assert_eq!(Constraints::plain().clash(&grid).unwrap().english(), "row 1 has two 5s");
    }
}
