//! What one node tells the others.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::api::ChatLine;
use crate::hall::departures::Departure;
use crate::hall::dismissal::Farewell;
use crate::hall::presence::PlayerStatus;
use crate::matches::{GatheringId, MatchId, PlayerId};
use crate::store::Target;

/// Nodes of different releases share a hall, so kinds and fields may be added but never changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::hall) enum Signal {
    /// Ends the connections of a player or a network. An operator is never taken for their address.
    Evict {
        target: Target,
        #[serde(flatten)]
        farewell: Farewell,
    },
    /// Ends a player's connections that came with one key.
    EvictKey {
        player: PlayerId,
        key: String,
        #[serde(flatten)]
        farewell: Farewell,
    },
    Announce(Arc<str>),
    SanctionsChanged,
    /// In a match, or else in the lobby.
    Say {
        room: Option<MatchId>,
        line: ChatLine,
    },
    /// It carries the name, since a guest's may not be stored.
    Renamed {
        player: PlayerId,
        name: Arc<str>,
    },
    /// A player's stored settings, blocks or rating are different.
    PlayerChanged(PlayerId),
    /// A message for this player has been stored.
    Told(PlayerId),
    GuestLeft(Departure),
    GatheringChanged(GatheringId),
    /// The players of one match have gone on to another, and its spectators should follow.
    Rematch {
        of: MatchId,
        next: MatchId,
    },
}

/// The body of a stored notice. Like a signal, it may gain kinds but never change.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::hall) enum NoticeBody {
    Here(PlayerStatus),
    Gone,
    Signal(Signal),
}
