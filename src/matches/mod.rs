//! A match as a pure fold over its events: alone, against the computer, in a duel or in a race.
//!
//! Nothing here reads a clock or draws a random number; both are handed in.

mod clock;
mod decide;
mod event;
mod fold;
mod header;
mod ids;
mod listing;
mod order;
pub(crate) mod rating;
mod state;
mod track;
mod words;

#[cfg(test)]
mod tests;

pub(crate) use decide::{Action, Actor, Change};
pub(crate) use event::{Ending, Entrant, Event, Offer, Reason};
pub(crate) use header::{Door, Header, Mode, Opening, Origin, Terms};
pub(crate) use ids::{ALPHABET, Day, MatchId, PlayerId, Time};
pub(crate) use listing::Listing;
pub(crate) use order::{DEFAULT_LEVEL, MAX_RACERS, Order};
pub(crate) use state::{Match, Outcome, Phase, Seat};
pub(crate) use track::Track;
