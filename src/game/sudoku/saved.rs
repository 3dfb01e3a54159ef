//! A sudoku as the database keeps it.

use serde::{Deserialize, Serialize};

use super::{Puzzle, Sheet, Sudoku};
use crate::game::Refusal;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Saved {
    /// The 81 characters of the givens.
    Plain(String),
    /// The solution is kept because a hard killer would take too long to solve for each hint and score.
    Variant { puzzle: String, givens: Vec<String>, solution: String },
}

impl Saved {
    pub(super) fn new(puzzle: &Puzzle, solution: &Sudoku) -> Self {
        match puzzle.as_plain() {
            Some(givens) => Self::Plain(givens.to_string()),
            None => Self::Variant {
                puzzle: puzzle.to_string(),
                givens: puzzle.constraints.rows_of(&puzzle.givens),
                solution: solution.to_string(),
            },
        }
    }

    pub(super) fn into_sheet(self) -> Result<Sheet, Refusal> {
        Ok(match self {
            Self::Plain(givens) => Sheet::new(givens.parse::<Sudoku>()?.into()),
            Self::Variant { puzzle, solution, .. } => {
                Sheet::new(puzzle.parse()?).with_solution(solution.parse()?)
            }
        })
    }

    pub(super) fn into_text_and_rows(self) -> (String, Vec<String>) {
        match self {
            Self::Plain(givens) => {
                let rows = givens
                    .as_bytes()
                    .chunks(9)
                    .map(|row| String::from_utf8_lossy(row).into())
                    .collect();
                (givens, rows)
            }
            Self::Variant { puzzle, givens, .. } => (puzzle, givens),
        }
    }
}
