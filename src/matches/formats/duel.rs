//! Two people on one board, taking turns, with clocks, with days for each move, or with no limit.

use std::time::Duration;

use super::{Due, Format, loss, take_back};
use crate::game::{Refusal, Side, refuse};
use crate::matches::{Ending, Event, Match, Offer, Reason, Seat, Terms, Time, Timer};

/// Clocks wait for each side's first move, but only this long.
const FIRST_MOVE_TIMEOUT: Duration = Duration::from_secs(30);
/// Of each kind, by each player, in one position.
const MAX_OFFERS: usize = 2;

pub(super) struct Duel;

impl Format for Duel {
    fn sides(&self) -> &'static [Side] {
        &[Side::X, Side::O]
    }

    fn seating(&self, terms: &Terms, lot: u64) -> Vec<usize> {
        if terms.host_seat.unwrap_or(lot as usize % 2) == 1 { vec![1, 0] } else { vec![0, 1] }
    }

    fn allows_assistance(&self) -> bool {
        false
    }

    fn can_abort(&self, game: &Match) -> bool {
        !game.is_under_way()
    }

    fn forfeit(&self, game: &Match, seat: usize, reason: Reason) -> Event {
        Event::End(match reason {
            Reason::Abandoned if !game.is_under_way() && !game.is_in_tournament() => {
                Ending::without_result(Reason::Aborted)
            }
            _ => loss(game, seat, reason),
        })
    }

    fn undo(&self, game: &Match, seat: usize) -> Result<Vec<Event>, Refusal> {
        Ok(vec![self.offer(game, seat, Offer::Takeback)?])
    }

    fn redo(&self, _game: &Match, _seat: usize) -> Result<Vec<Event>, Refusal> {
        refuse!(nothing_to_redo)
    }

    fn can_offer(&self, game: &Match, offer: Offer) -> bool {
        match offer {
            Offer::Draw => game.is_under_way(),
            Offer::Takeback => !game.is_rated(),
        }
    }

    fn offer(&self, game: &Match, seat: usize, offer: Offer) -> Result<Event, Refusal> {
        let Seat { unanswered, offers_made, .. } = &game.seats[seat];
        match (offer, game.offer) {
            (Offer::Takeback, _) if !self.can_offer(game, offer) => {
                refuse!(no_rated_takeback)
            }
            (Offer::Draw, _) if !self.can_offer(game, offer) => {
                refuse!(too_early_for_draw)
            }
            (_, Some(standing)) if standing == (seat, offer) => {
                refuse!(offer_stands)
            }
            (Offer::Draw, Some((_, Offer::Draw))) => {
                Ok(Event::End(Ending::new(Reason::Agreed, vec![1, 1])))
            }
            (Offer::Takeback, Some((asker, Offer::Takeback))) => take_back(game, asker),
            _ if unanswered.is_some() => refuse!(offer_unanswered),
            _ if offers_made.iter().filter(|&&made| made == offer).count() >= MAX_OFFERS => {
                refuse!(offer_repeated)
            }
            (Offer::Takeback, _) => take_back(game, seat).map(|_| Event::Offer { seat, offer }),
            (Offer::Draw, _) => Ok(Event::Offer { seat, offer }),
        }
    }

    fn clock(&self, game: &Match, seat: usize) -> Option<Timer> {
        if let Some(time) = game.time_for_move() {
            let is_to_move = game.turn() == Some(seat);
            let used = if is_to_move { game.times.waited } else { Duration::ZERO };
            return Some(game.countdown(time.saturating_sub(used), is_to_move));
        }
        game.time_control()?;
        Some(game.countdown(game.seats[seat].time_left, game.running_clock() == Some(seat)))
    }

    fn deadline(&self, game: &Match) -> Option<(Time, Due)> {
        let (seat, last) = (game.turn()?, game.last_change());
        let left = self.clock(game, seat)?.at(last);
        Some(match game.is_under_way() {
            true => (last + left, Due::Flag(seat)),
            false if game.is_slow() => (last + left, Due::NoFirstMove),
            false => {
                (last + FIRST_MOVE_TIMEOUT.saturating_sub(game.times.waited), Due::NoFirstMove)
            }
        })
    }
}
