//! The rules of each game, and the value types that solvers work on.

pub mod inarow;
pub mod maze;
pub mod mines;
mod rules;
pub mod sudoku;

pub(crate) use rules::{Fact, Position, Progress, Rules, Status};

use crate::grid::{Pos, Size};

/// Why a move, a board or an option was turned down, as a sentence for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    message: String,
    bump: bool,
}

impl Refusal {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), bump: false }
    }

    /// A collision, which rings the bell.
    pub(crate) fn bump(message: impl Into<String>) -> Self {
        Self { message: message.into(), bump: true }
    }

    pub(crate) fn is_bump(&self) -> bool {
        self.bump
    }
}

/// Returns early with a [`Refusal`], worded as by `format!`.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::games::Refusal::new(format!($($message)*)).into())
    };
}
pub(crate) use refuse;

/// A side in a game for two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves first.
    X,
    /// Moves second.
    O,
}

impl Side {
    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn of_seat(seat: usize) -> Self {
        if seat == 0 { Self::X } else { Self::O }
    }

    pub(crate) const fn letter(self) -> char {
        ['X', 'O'][self.index()]
    }
}

impl std::fmt::Display for Side {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.letter())
    }
}

/// The words of a typed move. People also put commas between numbers.
fn move_words(text: &str) -> Vec<&str> {
    text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect()
}

/// Reads `ROW COL`, counted from 1. `usage` is the answer to anything but two numbers.
fn parse_cell(row: &str, col: &str, usage: &str) -> Result<Pos, Refusal> {
    let (Ok(row), Ok(col)) = (row.parse::<i32>(), col.parse::<i32>()) else {
        refuse!("{usage}");
    };
    if row < 1 || col < 1 {
        refuse!("Row {row}, column {col} is out of range: rows and columns count from 1.");
    }
    Ok(Pos::new(row as usize - 1, col as usize - 1))
}

fn check_on_board(size: Size, pos: Pos) -> Result<(), Refusal> {
    if pos.row() >= size.height() {
        refuse!("Row {} is out of range: rows run from 1 to {}.", pos.row() + 1, size.height());
    }
    if pos.col() >= size.width() {
        refuse!(
            "Column {} is out of range: columns run from 1 to {}.",
            pos.col() + 1,
            size.width()
        );
    }
    Ok(())
}
