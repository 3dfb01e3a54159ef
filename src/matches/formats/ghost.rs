//! One player on a puzzle, against the time of a recorded solve. They may finish after it has.

use std::time::Duration;

use super::{Format, loss, ranked_time};
use crate::game::Status;
use crate::matches::{Ending, Match, Reason, Unranked};

pub(super) struct GhostRace;

impl Format for GhostRace {
    fn allows_assistance(&self) -> bool {
        false
    }

    fn can_abort(&self, game: &Match) -> bool {
        game.history(0).len() == 0
    }

    fn ending(&self, game: &Match, seat: usize, reason: Reason) -> Option<Ending> {
        match game.history(seat).position().status() {
            Status::Solved if game.times.elapsed <= game.ghost.as_ref()?.time() => {
                Some(Ending::new(reason, vec![1]))
            }
            status => status.is_over().then(|| loss(game, seat, reason)),
        }
    }

    fn record(&self, game: &Match) -> Option<Result<Duration, Unranked>> {
        ranked_time(game)
    }
}
