//! Turning what a solver finds into plain sentences about this board.

pub(crate) mod inarow;
pub(crate) mod maze;
pub(crate) mod mines;
pub(crate) mod sudoku;

use crate::games::Refusal;
use crate::grid::Pos;
use crate::solvers::{Note, Unsolved};

/// Advice in stages, each giving away a little more.
#[derive(Debug, Clone)]
pub(crate) struct Hint {
    pub(crate) look: Note,
    pub(crate) why: Vec<Note>,
    pub(crate) action: Note,
    /// The move, as a line command.
    pub(crate) command: String,
    /// Where the cursor goes to play it.
    pub(crate) cell: Option<Pos>,
}

impl Hint {
    pub(crate) fn stages(&self) -> Vec<&Note> {
        [&self.look].into_iter().chain(&self.why).chain([&self.action]).collect()
    }

    /// The whole reason at once.
    pub(crate) fn reason(&self) -> String {
        self.why.iter().map(|note| note.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// What hindsight says of one move of a finished game.
#[derive(Debug, Clone)]
pub(crate) struct Remark {
    /// The number of moves before the one in question.
    pub(crate) ply: usize,
    pub(crate) note: Note,
    pub(crate) better: Option<String>,
    pub(crate) is_proved: bool,
}

impl From<Unsolved> for Refusal {
    fn from(unsolved: Unsolved) -> Self {
        Self::new(unsolved.to_string())
    }
}
