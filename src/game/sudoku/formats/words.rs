//! The ways to write a cell, and a line as a given number of cells.

use crate::game::reader::cells::{fields, is_layout, quoted_char};
use crate::game::sudoku::puzzle::digit_of;
use crate::text::quoted;

/// In a line with this many words, each word is one cell.
const SPACED: usize = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Given(u8),
    Blank,
    /// A digit that the player placed, which is no part of the puzzle.
    Placed,
    Candidates,
}

pub(super) fn symbol(symbol: char) -> Option<Cell> {
    digit_of(symbol).map(|digit| if digit == 0 { Cell::Blank } else { Cell::Given(digit) })
}

impl Cell {
    pub(super) fn digit(self) -> u8 {
        if let Self::Given(digit) = self { digit } else { 0 }
    }
}

/// A word that is one cell wherever cells are written apart.
pub(super) fn one_cell(word: &str) -> Option<Cell> {
    match word.to_ascii_lowercase().as_bytes() {
        &[only] | &[only @ b'0'..=b'9', b'.', b'0'] => symbol(only.into()),
        b"" | b"-1" | b"-1.0" | b"null" | b"none" | b"nil" | b"nan" => Some(Cell::Blank),
        [b'u', b'1'..=b'9'] => Some(Cell::Placed),
        _ => None,
    }
}

fn candidates(word: &str) -> Option<Cell> {
    let is_new = |(index, digit): (usize, char)| {
        ('1'..='9').contains(&digit) && !word[..index].contains(digit)
    };
    word.char_indices().all(is_new).then_some(Cell::Candidates)
}

pub(super) fn is_between(symbol: char) -> bool {
    is_layout(symbol) || "+=:!()/".contains(symbol)
}

/// A line's words. An empty field is an empty word, and in a table a field is one word.
pub(super) fn words(line: &str) -> Vec<&str> {
    fn split(text: &str) -> Vec<&str> {
        text.split(is_between).filter(|word| !word.is_empty()).collect()
    }
    let Some(fields) = fields(line) else { return split(line) };
    let is_table = fields.len() >= SPACED;
    let in_field = |field| match split(field) {
        words if words.is_empty() => vec![""],
        words if is_table && (words.len() > 1 || field.starts_with('#')) => vec![field],
        words => words,
    };
    fields.into_iter().flat_map(in_field).collect()
}

/// The cells that a word spells, one to a character unless it is one as a whole.
fn spelled(word: &str, is_spaced: bool) -> Result<Vec<Cell>, String> {
    if let Some(cell) = one_cell(word).filter(|_| is_spaced && !word.is_empty()) {
        return Ok(vec![cell]);
    }
    let is_whole = is_spaced && word.chars().count() > 1 && word.len() < 9;
    let stray = |stray| {
        let name = if is_whole { quoted(word) } else { quoted_char(stray) };
        format!("{name} is neither a digit nor a blank")
    };
    let symbols = word.chars().filter(|&symbol| !is_between(symbol));
    symbols.map(|letter| symbol(letter).ok_or_else(|| stray(letter))).collect()
}

fn are_spaced(words: &[&str]) -> bool {
    words.len() >= SPACED || words.iter().filter(|word| !word.is_empty()).count() == 1
}

/// The likeliest cells of each word, or `None` for a word of text.
pub(super) fn readings(words: &[&str]) -> Vec<Option<Vec<Cell>>> {
    let read = |word: &&str| match candidates(word) {
        Some(cell) if word.len() > 1 && words.len() >= SPACED => Some(vec![cell]),
        _ => spelled(word, are_spaced(words)).ok(),
    };
    words.iter().map(read).collect()
}

/// The words as a row of 9 cells, or as a puzzle of 81.
pub(super) fn cells(words: &[&str], wanted: usize) -> Result<Vec<Cell>, String> {
    let filled: Vec<&str> = words.iter().copied().filter(|word| !word.is_empty()).collect();
    let end = words.iter().rposition(|word| !word.is_empty()).map_or(0, |last| last + 1);
    let unpadded = &words[..end.max(wanted).min(words.len())];
    if let Some(words) = [unpadded, &filled].into_iter().find(|words| words.len() == wanted) {
        let cell = |word: &&str| {
            one_cell(word).or_else(|| candidates(word)).ok_or_else(|| {
                let whole = format!("{} is neither a digit nor a blank", quoted(word));
                spelled(word, true).err().unwrap_or(whole)
            })
        };
        return words.iter().map(cell).collect();
    }
    let cells = filled.iter().map(|word| spelled(word, are_spaced(words)));
    let cells = cells.collect::<Result<Vec<_>, _>>()?.concat();
    let what = if wanted == 9 { "a row" } else { "a puzzle" };
    match cells.len() {
        length if length == wanted => Ok(cells),
        _ if filled.len() + 1 < words.len() && words.len() >= SPACED => {
            Err(format!("{what} has {wanted} fields, and this has {}", words.len()))
        }
        length => Err(format!("{what} has {wanted} cells, and this has {length}")),
    }
}

/// The givens among 81 cells, or the index of a cell that is out of place, and why.
pub(super) fn givens(cells: &[Cell]) -> Result<[u8; 81], (usize, String)> {
    /// No puzzle with fewer has one solution.
    const FEWEST_GIVENS: usize = 17;
    if let Some(marked) = cells.iter().position(|&cell| cell == Cell::Candidates) {
        if cells.contains(&Cell::Blank) {
            return Err((
                marked,
                "a cell has several digits, in a grid that is not all pencil marks".into(),
            ));
        }
        if cells.iter().filter(|cell| cell.digit() != 0).count() < FEWEST_GIVENS {
            return Err((
                0,
                "the puzzle is given by its candidates, and only givens are read".into(),
            ));
        }
    }
    Ok(std::array::from_fn(|index| cells[index].digit()))
}
