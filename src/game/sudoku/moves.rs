//! A sudoku's moves, and their text.

use std::fmt;
use std::str::FromStr;

use super::{Cells, Digits, SIZE, read_cells, symbol};
use crate::game::{GameMove, Refusal, check_on_board, move_words, parse_cell, refusal, refuse};
use crate::grid::Pos;

/// What a digit can be entered as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Entry {
    #[default]
    Digit,
    Centre,
    Corner,
    Colour,
}

impl Entry {
    const ALL: [Self; 4] = [Self::Digit, Self::Centre, Self::Corner, Self::Colour];

    fn word(self) -> &'static str {
        ["write", "centre", "corner", "colour"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Move {
    /// 0 erases.
    Write(Pos, u8),
    /// Sets or clears one pencil mark; 0 clears them all.
    Note(Pos, u8),
    /// Rules out these digits in these cells, in the player's own marks and in the automatic ones.
    Strike(Vec<(Pos, Digits)>),
    /// Enters a digit in each cell that can take it, or takes it out if they all have it; 0 clears them.
    Enter(Entry, u8, Cells),
    /// Turns automatic candidates on or off.
    Candidates,
    /// The next row, or the whole grid, of a puzzle that is being typed in.
    Cells(Vec<u8>),
}

impl GameMove for Move {
    fn is_assistance(&self) -> bool {
        *self == Self::Candidates
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        const USAGE: Refusal = refusal!(sudoku_move);
        let digit = |word: &str| match word.parse::<i32>() {
            Ok(digit @ 0..=9) => Ok(digit as u8),
            Ok(other) => refuse!(digit_out_of_range, other),
            Err(_) => Err(USAGE),
        };
        let words = move_words(text);
        if let [word, value, ref cells @ ..] = words[..]
            && let Some(entry) = Entry::ALL.into_iter().find(|entry| {
                entry.word() == word.replace("center", "centre").replace("color", "colour")
            })
        {
            return Ok(Self::Enter(entry, digit(value)?, parse_cells(cells)?));
        }
        match words[..] {
            ["candidates"] => Ok(Self::Candidates),
            ["note", row, col, word] => Ok(Self::Note(parse_cell(row, col, USAGE)?, digit(word)?)),
            ["strike", ref words @ ..] => parse_strike(words).map(Self::Strike),
            [row, col, word] if text.len() < 11 => {
                Ok(Self::Write(parse_cell(row, col, USAGE)?, digit(word)?))
            }
            _ => match read_cells(text) {
                Some(cells) if matches!(cells.len(), 9 | 81) => Ok(Self::Cells(cells)),
                _ => Err(USAGE),
            },
        }
    }
}

fn parse_cells(words: &[&str]) -> Result<Cells, Refusal> {
    const USAGE: Refusal = refusal!(enter_move);
    let cell = |words: &[&str]| {
        let [row, col] = *words else { return Err(USAGE) };
        let pos = parse_cell(row, col, USAGE)?;
        check_on_board(SIZE, pos).map(|()| SIZE.index(pos))
    };
    if words.is_empty() { Err(USAGE) } else { words.chunks(2).map(cell).collect() }
}

fn parse_strike(words: &[&str]) -> Result<Vec<(Pos, Digits)>, Refusal> {
    const USAGE: Refusal = refusal!(strike_move);
    let cell = |words: &[&str]| match *words {
        [row, col, digits] if digits.bytes().all(|digit| matches!(digit, b'1'..=b'9')) => {
            Ok((parse_cell(row, col, USAGE)?, digits.bytes().map(|digit| digit - b'0').collect()))
        }
        _ => Err(USAGE),
    };
    if !(3..=3 * 81).contains(&words.len()) {
        return Err(USAGE);
    }
    words.chunks(3).map(cell).collect()
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Write(pos, digit) => write!(f, "{} {digit}", pos.words()),
            Self::Note(pos, digit) => write!(f, "note {} {digit}", pos.words()),
            Self::Strike(cells) => {
                f.write_str("strike")?;
                cells.iter().try_for_each(|(pos, digits)| write!(f, " {} {digits}", pos.words()))
            }
            Self::Enter(entry, digit, cells) => {
                write!(f, "{} {digit}", entry.word())?;
                cells.positions().try_for_each(|pos| write!(f, " {}", pos.words()))
            }
            Self::Candidates => f.write_str("candidates"),
            Self::Cells(cells) => {
                cells.iter().try_for_each(|&digit| write!(f, "{}", symbol(digit)))
            }
        }
    }
}
