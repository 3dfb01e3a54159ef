//! A player's report to the operators. It is stored as it is shown, so it may gain fields but never change.

use std::net::IpAddr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::matches::{MatchId, PlayerId, Time};

pub(crate) type ReportId = MatchId;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) id: ReportId,
    #[serde(rename = "time_ms")]
    pub(crate) time: Time,
    pub(crate) from: Arc<str>,
    /// As it was then.
    pub(crate) name: Arc<str>,
    /// It finds the player under a later name. Operators are shown that name instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) player: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) now_called: Option<Arc<str>>,
    /// Only a guest's, who has nothing else to be known by.
    pub(crate) addresses: Vec<IpAddr>,
    pub(crate) reason: String,
    pub(crate) talk: Vec<ReportedLine>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ReportedLine {
    pub(crate) room: ReportedRoom,
    #[serde(skip)]
    pub(crate) speaker: Option<PlayerId>,
    pub(crate) from: Arc<str>,
    pub(crate) text: Arc<str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ReportedRoom {
    Lobby,
    Table,
    Match,
    /// Between the two players.
    Message,
}
