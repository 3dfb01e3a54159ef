//! One player on a puzzle. It may set a record.

use std::time::Duration;

use super::{Format, ranked_time, take_back};
use crate::game::Refusal;
use crate::matches::{Event, Match, Unranked};

pub(super) struct Solo;

impl Format for Solo {
    fn allows_assistance(&self) -> bool {
        true
    }

    /// A daily has one attempt, so seeing its board already counts.
    fn can_abort(&self, game: &Match) -> bool {
        let history = game.history(0);
        let is_untouched = history.len() == 0 || history.position().draft().is_some();
        is_untouched && game.header.origin.day().is_none()
    }

    fn can_undo_loss(&self) -> bool {
        true
    }

    fn undo(&self, game: &Match, seat: usize) -> Result<Vec<Event>, Refusal> {
        let assist = (game.is_over() && !game.is_assisted).then_some(Event::Assist);
        Ok(assist.into_iter().chain([take_back(game, seat)?]).collect())
    }

    fn record(&self, game: &Match) -> Option<Result<Duration, Unranked>> {
        ranked_time(game)
    }
}
