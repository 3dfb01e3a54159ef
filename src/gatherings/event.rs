//! The records of a gathering's log. They are stored as JSON, so kinds may be added but never changed.

use serde::{Deserialize, Serialize};

use super::entry::GameResult;
use super::plan::Plan;
use super::table::Said;
use super::tournament::Charter;
use crate::matches::{Entrant, MatchId, PlayerId};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GatheringEvent {
    /// The first record. Without a charter it is a table.
    Opened {
        host: PlayerId,
        is_listed: bool,
        charter: Option<Charter>,
    },
    Joined(Entrant),
    Left(PlayerId),
    /// By a table's host, and for good.
    Removed(PlayerId),
    Listed(bool),
    Named(String),
    Planned(Plan),
    Said(Said),
    Started,
    /// The match is stored in the same transaction, with these players in its seats.
    Paired {
        id: MatchId,
        players: Vec<PlayerId>,
    },
    Scored {
        id: MatchId,
        result: Option<GameResult>,
    },
    Closed(Closing),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Closing {
    Finished,
    Cancelled,
}
