//! One player on a puzzle. It may set a record.

use std::time::Duration;

use super::{Format, take_back};
use crate::game::Refusal;
use crate::matches::{Event, Match, Origin, Outcome, Unranked};

/// A daily puzzle begun just before midnight still counts if it is finished within this.
const DAILY_GRACE: Duration = Duration::from_secs(60 * 60);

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
        let time = game.whole_time().filter(|_| game.outcome(0) == Outcome::Won)?;
        let day = game.header.origin.day();
        Some(match game.header.origin {
            _ if game.is_assisted => Err(Unranked::Assisted),
            Origin::Seeded(_) => Err(Unranked::Seeded),
            _ if day.is_none() && !game.header.variant.is_standard => Err(Unranked::CustomBoard),
            _ if game.seats[0].entrant.guest => Err(Unranked::Guest),
            Origin::Daily(day) if game.last_change() >= day.end() + DAILY_GRACE => {
                Err(Unranked::Late)
            }
            Origin::Random(_) if !game.history(0).position().counts_for_record() => {
                Err(Unranked::TooEasy)
            }
            _ => Ok(time),
        })
    }
}
