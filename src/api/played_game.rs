//! A finished game with all its moves, as its player downloads it.

use std::sync::Arc;

use serde::Serialize;

use super::{MatchView, board_json};
use crate::game::AnyBoard;

#[derive(Serialize)]
pub(crate) struct PlayedGame {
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

impl PlayedGame {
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
