//! A move in minesweeper, and how it is typed.

use std::fmt;
use std::str::FromStr;

use crate::game::{GameMove, Refusal, move_words, parse_cell, refusal};
use crate::grid::Pos;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    Open(Pos),
    /// Sets a flag, or takes it away.
    Flag(Pos),
    /// Opens the unflagged cells around a number that has all its flags.
    Chord(Pos),
}

impl GameMove for Move {}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        const USAGE: Refusal = refusal!(mines_move);
        match move_words(text)[..] {
            [row, col] | ["open", row, col] => parse_cell(row, col, USAGE).map(Self::Open),
            ["flag" | "f", row, col] => parse_cell(row, col, USAGE).map(Self::Flag),
            ["chord" | "c", row, col] => parse_cell(row, col, USAGE).map(Self::Chord),
            _ => Err(USAGE),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(pos) => write!(f, "{}", pos.words()),
            Self::Flag(pos) => write!(f, "flag {}", pos.words()),
            Self::Chord(pos) => write!(f, "chord {}", pos.words()),
        }
    }
}
