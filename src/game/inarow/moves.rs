//! A move as it is typed and stored, and the names of points such as `h8`.

use std::fmt;
use std::str::FromStr;

use crate::game::{GameMove, Refusal, move_words, parse_cell, refusal};
use crate::grid::{Pos, Size};

/// A column from `a`, and a row counted from 1 at the bottom.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Point {
    col: u8,
    row: u8,
}

impl Point {
    pub(crate) fn of(pos: Pos, size: Size) -> Self {
        Self { col: pos.col() as u8, row: size.height().saturating_sub(pos.row()) as u8 }
    }

    /// `None` if it is off the board.
    pub(super) fn on(self, size: Size) -> Option<Pos> {
        let pos = Pos::new(size.height().checked_sub(self.row.into())?, self.col.into());
        size.contains(pos).then_some(pos)
    }

    /// The side of the smallest square board that has it.
    pub(super) fn reach(self) -> usize {
        self.row.max(self.col + 1).into()
    }

    /// A word may be many points: `h8i9i8`.
    pub(super) fn all_in(mut word: &str) -> Option<Vec<Self>> {
        let mut points = Vec::new();
        while let Some(letter) = word.bytes().next() {
            let col = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a')?;
            let rest = word[1..].trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            let row = word[1..word.len() - rest.len()].parse().ok().filter(|&row| row > 0)?;
            points.push(Self { col, row });
            word = rest;
        }
        Some(points)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.col), self.row)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    Stone(Pos),
    /// A stone whose row depends on the board's height. It is stored as [`Self::Stone`].
    Named(Point),
    /// In Swap2.
    TakeBlack,
    AddTwo,
}

impl GameMove for Move {}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        const USAGE: Refusal = refusal!(inarow_move);
        match move_words(text)[..] {
            ["black"] => Ok(Self::TakeBlack),
            ["two"] => Ok(Self::AddTwo),
            [word] => match Point::all_in(word).as_deref() {
                Some(&[point]) => Ok(Self::Named(point)),
                _ => Err(USAGE),
            },
            [row, col] => parse_cell(row, col, USAGE).map(Self::Stone),
            _ => Err(USAGE),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(pos) => f.write_str(&pos.words()),
            Self::Named(point) => point.fmt(f),
            Self::TakeBlack => f.write_str("black"),
            Self::AddTwo => f.write_str("two"),
        }
    }
}
