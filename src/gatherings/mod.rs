//! Tables and tournaments, each a pure fold over its events. They pair players, and keep the score.

mod arena;
mod entry;
mod event;
mod league;
mod pairing;
mod plan;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod tournament;

pub(crate) use entry::{Availability, GameResult};
pub(crate) use event::{Closing, GatheringEvent};
pub(crate) use league::FixtureState;
pub(crate) use plan::Plan;
pub(crate) use state::{Body, Gathering, GatheringStage, Summary};
pub(crate) use table::Said;
pub(crate) use tournament::{Charter, Standing, Tournament, TournamentKind};
