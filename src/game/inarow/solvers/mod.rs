//! Choosing a move in tic-tac-toe and gomoku.

pub(crate) mod engine;
mod fours;
mod lines;
mod minimax;
mod proof;
mod random;
mod symmetry;

use std::sync::Arc;

use engine::Engine;
use engine::LEVELS;
pub(crate) use engine::{Player, swap2_move};
pub(super) use engine::{Scored, balanced_opening, best_lines, forced_line, quick_score};
pub(super) use fours::{ANY_LENGTH, Fours};
use minimax::{EASY, HARD, MEDIUM};
use random::Random;

use super::{Board, Rule};
use crate::game::{Note, Refusal, Search, Shelf, Solver, Solvers, Tone, Unsolved, refuse};
use crate::grid::Pos;
use crate::text::text;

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

    /// Whether it can play under this rule. It is never given a board with another.
    ///
    /// The default is freestyle and exact, and will not grow when rules are added.
    fn supports(&self, rule: Rule) -> bool {
        matches!(rule, Rule::Freestyle | Rule::Exact)
    }
}

impl Shelf<dyn InARowSolver> {
    /// The solver with this name, or with no name the default, if it supports the rule.
    pub(crate) fn for_rule(
        &self,
        name: Option<&str>,
        rule: Rule,
    ) -> Result<Arc<dyn InARowSolver>, Refusal> {
        let solver = self.select(name)?;
        if !solver.supports(rule) {
            refuse!(rule_not_played, solver = solver.name(), rule = rule.name());
        }
        Ok(solver)
    }
}

/// The standard solvers, the default first.
pub(super) fn standard() -> Vec<Arc<dyn InARowSolver>> {
    let named: [Arc<dyn InARowSolver>; _] =
        [Arc::new(Engine), Arc::new(HARD), Arc::new(MEDIUM), Arc::new(EASY), Arc::new(Random)];
    named.into_iter().chain(LEVELS.into_iter().rev().map(|level| Arc::new(level) as _)).collect()
}

/// The rating of a numbered level.
pub(super) fn rating_of(name: &str) -> Option<i32> {
    LEVELS.iter().find(|level| level.name() == name).map(|level| level.rating)
}

/// No level is the default solver. Nothing is known of one that has been added.
pub(super) fn is_short_search(board: &Board, level: Option<&str>) -> bool {
    let is = |solver: &dyn Solver| level == Some(solver.name());
    let is_nearly_full = board.free_cells().nth(engine::FEW_CELLS).is_none();
    let is_quick = is(&Random)
        || is(&EASY)
        || is(&MEDIUM)
        || LEVELS.iter().any(|level| level.is_quick() && is(level));
    // Renju is never searched in full, so the engine may take all its time.
    let is_ending = is_nearly_full && board.rule() != Rule::Renju;
    board.swap2().is_none()
        && (is_quick || is_ending && (level.is_none() || is(&HARD) || is(&Engine)))
}

pub(super) fn is_perfect_on_3x3(level: &str) -> bool {
    level == Engine.name()
}

impl Solvers {
    /// The players of tic-tac-toe and gomoku. Their names are the computer's levels.
    pub fn inarow(&self) -> &Shelf<dyn InARowSolver> {
        self.shelf()
    }

    /// The players of tic-tac-toe and gomoku, to add to.
    pub fn inarow_mut(&mut self) -> &mut Shelf<dyn InARowSolver> {
        self.shelf_mut()
    }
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
    pub(super) fn expected(&self) -> Value {
        self.expected
    }
}

/// A move's score, for a player who is watching. `plies_left` is to a forced result.
fn move_note(
    pos: Pos,
    score: i32,
    plies_left: Option<i32>,
    depth: usize,
    sees_the_end: bool,
) -> Note {
    let (tone, label, outcome) =
        match plies_left.map(|plies| text!(count_move, n = (plies as usize).div_ceil(2))) {
            Some(moves) if score > 0 => (Tone::Good, "W".into(), text!(move_wins_in, moves)),
            Some(moves) => (Tone::Bad, "L".into(), text!(move_loses_in, moves)),
            None if sees_the_end => (Tone::Frontier, "=".into(), text!(move_draws)),
            None => {
                // Two characters must do, so the label is the score's order of magnitude.
                let magnitude = (score.unsigned_abs() + 1).ilog2().min(9) as i32;
                (
                    Tone::Frontier,
                    format!("{:+}", magnitude * score.signum()),
                    text!(move_scores, score = format!("{score:+}")),
                )
            }
        };
    Note::of(text!(looking_ahead, depth = text!(count_move, n = depth), pos, outcome))
        .label(tone, pos, label)
}

#[cfg(test)]
mod tests;
