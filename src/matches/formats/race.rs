//! Several people on copies of one puzzle. The first to solve it wins.

use std::time::Duration;

use super::{Due, Format};
use crate::matches::{Ending, Event, Match, Phase, Reason, Time, Timer};

/// Once a race has a winner, the rest get as long again, and at least this.
const MIN_CATCH_UP: Duration = Duration::from_secs(2 * 60);

pub(super) struct Race;

impl Format for Race {
    fn has_own_boards(&self) -> bool {
        true
    }

    fn first_phase(&self) -> Phase {
        Phase::Countdown
    }

    fn allows_assistance(&self) -> bool {
        false
    }

    /// In a rated race, seeing the board already counts.
    fn can_abort(&self, game: &Match) -> bool {
        game.histories.iter().all(|history| history.len() == 0) && !game.is_rated()
    }

    /// The places are certain once at most one racer is still going.
    fn ending(&self, game: &Match, _seat: usize, reason: Reason) -> Option<Ending> {
        let still_going = game.seats.iter().filter(|seat| seat.finish.is_none()).count();
        (still_going <= 1).then(|| Ending::new(reason, game.places_by_progress()))
    }

    fn forfeit(&self, _game: &Match, seat: usize, _reason: Reason) -> Event {
        Event::Out { seat }
    }

    fn time_limit(&self, game: &Match) -> Option<Timer> {
        let finishes = game.seats.iter().filter_map(|seat| seat.finish);
        let after_winner = finishes
            .filter(|finish| finish.is_solved)
            .map(|finish| finish.time + finish.time.max(MIN_CATCH_UP));
        let limit = after_winner.chain(game.time_control().map(|clock| clock.initial())).min();
        let left =
            limit.filter(|_| game.phase == Phase::Playing)?.saturating_sub(game.times.elapsed);
        Some(game.countdown(left, true))
    }

    fn deadline(&self, game: &Match) -> Option<(Time, Due)> {
        let last = game.last_change();
        Some((last + self.time_limit(game)?.at(last), Due::TimeLimit))
    }
}
