//! Choosing a move in tic-tac-toe and gomoku.

mod lines;
mod minimax;
mod random;

pub(crate) use minimax::{EASY, EXPERT, HARD, MEDIUM};
pub(crate) use random::Random;

use super::{Search, Solver, Unsolved};
use crate::games::inarow::Board;
use crate::grid::Pos;

/// Plays k in a row.
///
/// ```
/// use gridhall::games::inarow::{Board, Rule};
/// use gridhall::solvers::{Search, Solvers, inarow::Value};
///
/// let board = Board::new(gridhall::grid::Size::new(3, 3), 3, Rule::Freestyle)?;
/// let choice = Solvers::standard().inarow().preferred().choose(&board, &mut Search::new())?;
/// assert_eq!(choice.value(), Some(Value::Draw));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait InARowSolver: Solver {
    /// A move for the side to move. When the budget runs out, this is the best found so far.
    fn choose(&self, board: &Board, search: &mut Search) -> Result<Choice, Unsolved>;
}

/// How a game ends with best play, for the side to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// The other side wins.
    Loss,
    /// Nobody wins.
    Draw,
    /// The side to move wins.
    Win,
}

/// A move, and what the solver knows of where it leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    best: Pos,
    expected: Value,
    is_proved: bool,
}

impl Choice {
    /// A move, with no claim about the result.
    pub fn new(best: Pos) -> Self {
        Self { best, expected: Value::Draw, is_proved: false }
    }

    /// A move, with the value of the position proved.
    pub fn proved(best: Pos, value: Value) -> Self {
        Self { best, expected: value, is_proved: true }
    }

    /// The cell to mark.
    pub fn best(&self) -> Pos {
        self.best
    }

    /// The value of the position, if the solver has proved it.
    pub fn value(&self) -> Option<Value> {
        self.is_proved.then_some(self.expected)
    }

    /// The value as far as the solver could see, proved or not.
    pub(crate) fn expected(&self) -> Value {
        self.expected
    }
}

#[cfg(test)]
mod tests;
