//! One position from a lesson or from practice. A puzzle is judged at the first move that claims
//! something, and a duel by the computer, which defends.

use super::{Format, board_ending, loss, take_back};
use crate::game::{Kind, Refusal, Side, Verdict, refuse};
use crate::matches::{Ending, Event, Match, Reason};

pub(super) struct Problem(pub(super) Kind);

impl Format for Problem {
    fn sides(&self) -> &'static [Side] {
        if self.0 == Kind::Duel { &[Side::X, Side::O] } else { &[] }
    }

    fn allows_assistance(&self) -> bool {
        true
    }

    fn can_abort(&self, game: &Match) -> bool {
        game.history(0).len() == 0
    }

    fn ending(&self, game: &Match, seat: usize, reason: Reason) -> Option<Ending> {
        let (_, theme) = game.exercise()?;
        match game.last_attempt(|attempt, _| theme.drill.judge(attempt)).ok().flatten().flatten() {
            Some(Verdict::Right) => Some(Ending::new(reason, vec![1])),
            Some(Verdict::Wrong) => Some(loss(game, seat, reason)),
            None => board_ending(game, seat, reason),
        }
    }

    fn verdict(&self, game: &Match, computer: usize, verdict: Verdict) -> Option<Ending> {
        let loser = if verdict == Verdict::Right { computer } else { 1 - computer };
        Some(loss(game, loser, Reason::Played))
    }

    fn undo(&self, game: &Match, seat: usize) -> Result<Vec<Event>, Refusal> {
        if self.0 == Kind::Duel {
            refuse!(no_undo_in_problem);
        }
        Ok(vec![take_back(game, seat)?])
    }
}
