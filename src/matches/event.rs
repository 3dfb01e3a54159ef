//! The records of a match's log. They are stored as JSON, so kinds may be added but never changed.

use serde::{Deserialize, Serialize};

use super::{PlayerId, Time};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Join(Entrant),
    /// Leaves before the start.
    Quit {
        seat: usize,
    },
    /// Turns down a race that the others who were invited can still run.
    Pass {
        player: PlayerId,
    },
    /// Seats the entrants: `order[seat]` is a place in the order of joining.
    Start {
        order: Vec<usize>,
    },
    /// A race's countdown is over, and the board is shown.
    Go,
    Move {
        seat: usize,
        text: String,
    },
    Undo {
        seat: usize,
        moves: usize,
    },
    /// An undo that also takes back the increments that its moves earned.
    Takeback {
        seat: usize,
        moves: usize,
    },
    Redo {
        seat: usize,
    },
    Assist,
    /// A hint has been shown, and has proved what the move `proves` notes.
    Hint {
        seat: usize,
        proves: String,
    },
    /// The seat has been played through JSON.
    Bot {
        seat: usize,
    },
    Away {
        seat: usize,
    },
    Back {
        seat: usize,
    },
    Offer {
        seat: usize,
        offer: Offer,
    },
    Decline,
    /// A racer gives up, or is counted out.
    Out {
        seat: usize,
    },
    /// A server was down from `since`, and that time is given back. It cut off the players in
    /// `seats`, so if any of them is still playing people, the clocks stand until `Resume`.
    Outage {
        since: Time,
        seats: Vec<usize>,
    },
    Resume,
    End(Ending),
    /// Each seat's gain in rating points.
    Rated {
        changes: Vec<i32>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    /// `None` is the computer.
    pub(crate) player: Option<PlayerId>,
    pub(crate) guest: bool,
    pub(crate) bot: bool,
    pub(crate) rating: Option<super::rating::Shown>,
}

impl Entrant {
    pub(crate) const COMPUTER: Self = Self { player: None, guest: false, bot: false, rating: None };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Offer {
    Draw,
    Takeback,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ending {
    pub(crate) reason: Reason,
    /// Each seat's place, from 1; equal places tie. Empty if the match has no result.
    pub(crate) places: Vec<u8>,
    /// The seats were one team, so that to share the first place is to win.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_team: bool,
}

impl Ending {
    pub(crate) fn new(reason: Reason, places: Vec<u8>) -> Self {
        Self { reason, places, is_team: false }
    }

    pub(super) fn without_result(reason: Reason) -> Self {
        Self::new(reason, Vec::new())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    /// The rules of the game ended it.
    Played,
    Resigned,
    Agreed,
    Time,
    /// Somebody stayed away.
    Abandoned,
    Aborted,
    Declined,
    Cancelled,
    Expired,
}

impl Reason {
    /// Whether the match ended before it had begun.
    pub(crate) fn is_void(self) -> bool {
        matches!(self, Self::Declined | Self::Cancelled | Self::Expired)
    }
}
