//! Several people on one puzzle, who win or lose together.

use super::{Format, take_back};
use crate::game::{Refusal, Status, refuse};
use crate::matches::{Ending, Event, Match, Reason};

pub(super) struct Coop;

impl Format for Coop {
    fn allows_assistance(&self) -> bool {
        false
    }

    fn can_abort(&self, game: &Match) -> bool {
        game.history(0).len() == 0
    }

    fn ending(&self, game: &Match, _seat: usize, reason: Reason) -> Option<Ending> {
        let status = game.history(0).position().status();
        let places = game
            .seats
            .iter()
            .map(|seat| 1 + u8::from(status != Status::Solved || seat.finish.is_some()));
        (status.is_over() || game.seats.iter().all(|seat| seat.finish.is_some())).then(|| Ending {
            reason,
            places: places.collect(),
            is_team: true,
        })
    }

    /// The others play on.
    fn forfeit(&self, _game: &Match, seat: usize, _reason: Reason) -> Event {
        Event::Out { seat }
    }

    fn undo(&self, game: &Match, seat: usize) -> Result<Vec<Event>, Refusal> {
        if game.history(seat).moves_back_to(seat).is_some_and(|moves| moves > 1) {
            refuse!(others_have_moved);
        }
        Ok(vec![take_back(game, seat)?])
    }

    fn redo(&self, game: &Match, seat: usize) -> Result<Vec<Event>, Refusal> {
        if game.history(seat).undone_seats().next() != Some(seat) {
            refuse!(nothing_to_redo);
        }
        Ok(vec![Event::Redo { seat }])
    }
}
