//! A player's own data, in parts that are each of a bounded size.

use std::sync::Arc;

use serde::Serialize;

use super::{ListedMatch, MatchView, Update, board_json};
use crate::game::AnyBoard;
use crate::matches::Time;

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Download {
    /// The answers to the commands that show the account.
    Account {
        created_ms: Option<Time>,
        answers: Vec<Update>,
    },
    Game {
        result: Box<ListedMatch>,
        /// Unless its moves are no longer kept.
        #[serde(flatten)]
        play: Option<Play>,
    },
    End {
        games: u32,
    },
}

#[derive(Serialize)]
pub(crate) struct Play {
    #[serde(serialize_with = "board_json::fields")]
    start: Arc<dyn AnyBoard>,
    moves: Vec<TimedMove>,
    state: Arc<MatchView>,
}

#[derive(Serialize)]
struct TimedMove {
    ms: u64,
    r#move: String,
}

impl Play {
    /// What a replay shows of the viewer's own board.
    pub(crate) fn of(state: MatchView) -> Option<Self> {
        let history = state.replay(state.seat?).ok()?;
        let timed = |ply| {
            Some(TimedMove {
                ms: history.time_of(ply).as_millis() as u64,
                r#move: history.move_before(ply)?.into(),
            })
        };
        let (start, moves) =
            (history.start().clone(), (1..=history.len()).filter_map(timed).collect());
        Some(Self { start, moves, state: state.into() })
    }
}
