//! One player against the computer, with no clock.

use super::{Format, take_back};
use crate::game::{Refusal, Side, refuse};
use crate::matches::{Event, Match, Offer};

pub(super) struct Computer;

impl Format for Computer {
    fn sides(&self) -> &'static [Side] {
        &[Side::X, Side::O]
    }

    fn allows_assistance(&self) -> bool {
        true
    }

    fn can_abort(&self, game: &Match) -> bool {
        !game.is_under_way()
    }

    fn can_undo_loss(&self) -> bool {
        true
    }

    /// Having seen the computer's reply is assistance.
    fn undo(&self, game: &Match, seat: usize) -> Result<Vec<Event>, Refusal> {
        let assist = (!game.is_assisted).then_some(Event::Assist);
        Ok(assist.into_iter().chain([take_back(game, seat)?]).collect())
    }

    /// The computer's reply comes back with the player's move.
    fn redo(&self, game: &Match, seat: usize) -> Result<Vec<Event>, Refusal> {
        if game.turn() != Some(seat) {
            refuse!(nothing_to_redo);
        }
        let replies = game.history(seat).undone_seats().skip(1).take_while(|&next| next != seat);
        Ok([seat].into_iter().chain(replies).map(|seat| Event::Redo { seat }).collect())
    }

    fn offer(&self, _game: &Match, _seat: usize, _offer: Offer) -> Result<Event, Refusal> {
        refuse!(computer_takes_no_draw)
    }
}
