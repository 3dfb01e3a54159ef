//! A match as a pure fold over its events.
//!
//! Nothing here reads a clock or draws a random number; both are handed in.

mod clock;
mod deadline;
mod decide;
mod event;
mod exercise;
mod fold;
mod formats;
mod ghost;
mod header;
mod history;
mod ids;
mod listing;
pub(crate) mod rating;
mod request;
mod seating;
mod state;

#[cfg(test)]
mod tests;

pub(crate) use clock::Timer;
pub(crate) use decide::{Action, Actor, PlayAction};
pub(crate) use event::{Ending, Entrant, Event, Offer, Reason};
pub(crate) use exercise::{Exercise, LESSON_STEPS, Purpose};
pub(crate) use fold::Change;
pub(crate) use formats::FormatKind;
pub(crate) use ghost::{Level, Rival, TimedMove};
pub(crate) use header::{
    Access, Conditions, Header, MatchStart, Mode, Origin, Series, Stakes, Terms, Venue,
};
pub(crate) use history::MoveHistory;
pub(crate) use ids::{ALPHABET, Day, GatheringId, MatchId, PlayerId, Time};
pub(crate) use listing::{Listed, Listing};
pub(crate) use request::{DEFAULT_LEVEL, GameRequest, MAX_RACERS};
pub(crate) use seating::start_with;
pub(crate) use state::{Finish, Match, Outcome, Phase, Seat, Unranked, Version};
