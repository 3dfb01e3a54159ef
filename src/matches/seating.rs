//! Taking and leaving seats before a match starts.

use super::{Ending, Entrant, Event, Match, Phase, PlayerId, Reason};
use crate::game::{Refusal, refuse};

/// The limit on joining and leaving before a match starts.
const MAX_WAITING_EVENTS: u32 = 200;

/// The events that start a new match with these players, in this order. None needs to be connected.
pub(crate) fn start_with(entrants: &[Entrant]) -> Vec<Event> {
    let start = Event::Start { order: (0..entrants.len()).collect() };
    entrants.iter().copied().map(Event::Join).chain([start]).collect()
}

impl Match {
    /// Whether this is an offer that needs the player to stay free for it.
    pub(crate) fn is_waiting_for_others(&self, player: PlayerId) -> bool {
        self.phase == Phase::Waiting && self.present_players().contains(&player)
    }

    fn check_waiting(&self) -> Result<(), Refusal> {
        match self.ending().map(|ending| ending.reason) {
            _ if self.phase == Phase::Waiting => Ok(()),
            Some(Reason::Expired) => refuse!(offer_expired),
            Some(reason) if reason.is_void() => refuse!(offer_withdrawn),
            _ => refuse!(already_started),
        }
    }

    /// If the entrant takes the last seat the match starts, and `lot` draws the sides.
    pub(super) fn joining(&self, entrant: Entrant, lot: u64) -> Result<Vec<Event>, Refusal> {
        self.check_waiting()?;
        let (Some(terms), Some(player)) = (self.terms(), entrant.player) else {
            refuse!(no_seat);
        };
        if self.seat_of(player).is_some() {
            refuse!(already_seated);
        }
        let invited = terms.invited();
        if !self.seats.is_empty() && !invited.is_empty() && !invited.contains(&player) {
            refuse!(not_your_challenge);
        }
        if self.seq >= MAX_WAITING_EVENTS {
            refuse!(offer_worn_out);
        }
        if terms.rated && entrant.guest {
            refuse!(guests_unrated);
        }
        let is_full = self.seats.len() + 1 >= terms.players;
        let start = is_full.then(|| Event::Start { order: self.format().seating(terms, lot) });
        Ok([Event::Join(entrant)].into_iter().chain(start).collect())
    }

    /// The event by which a player cancels, leaves or declines an offer.
    pub(super) fn withdrawal(&self, player: Option<PlayerId>) -> Result<Event, Refusal> {
        self.check_waiting()?;
        let Some(player) = player.filter(|player| self.people().contains(player)) else {
            refuse!(not_your_offer)
        };
        let is_pair = self.terms().is_some_and(|terms| terms.players == 2);
        Ok(match self.seat_of(player) {
            _ if Some(player) == self.host => Event::End(Ending::without_result(Reason::Cancelled)),
            Some(seat) => Event::Quit { seat },
            None if is_pair => Event::End(Ending::without_result(Reason::Declined)),
            None => Event::Pass { player },
        })
    }

    /// The event that starts a race before every seat is taken.
    pub(super) fn early_start(&self, player: Option<PlayerId>) -> Result<Event, Refusal> {
        self.check_waiting()?;
        if player != self.host {
            refuse!(only_host_starts);
        }
        if self.seats.len() < 2 {
            refuse!(nobody_joined);
        }
        Ok(Event::Start { order: (0..self.seats.len()).collect() })
    }
}
