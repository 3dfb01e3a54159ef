//! A recorded solve that a player races. It has no seat: its progress is a function of the time.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{MatchId, MoveHistory, PlayerId};
use crate::game::{AnyBoard, PacedMove, Refusal};
use crate::text::{Text, ToText, text};

/// How strong the computer is, on the ladder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Level {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// Also the name of a duel's solver.
    pub(crate) fn word(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.word() == word)
    }

    /// How many times as long as a practised person it takes over a puzzle.
    pub(crate) fn slowness(self) -> f64 {
        [3.0, 1.7, 1.0, 0.55][self as usize]
    }

    /// The moves with their times at this level.
    pub(crate) fn timed(self, moves: &[PacedMove]) -> Vec<TimedMove> {
        let timed = moves.iter().scan(0.0, |seconds, paced| {
            *seconds += paced.seconds * self.slowness();
            Some(TimedMove((*seconds * 1000.0) as u32, paced.chosen.text().into()))
        });
        timed.collect()
    }
}

impl ToText for Level {
    fn to_text(&self) -> Text {
        match self {
            Self::Easy => text!(inarow_easy),
            Self::Medium => text!(inarow_medium),
            Self::Hard => text!(inarow_hard),
            Self::Expert => text!(inarow_expert),
        }
    }
}

/// Whose solve it is. It is stored, so kinds may be added but never changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rival {
    Recorded { player: PlayerId, bot: bool, source: MatchId },
    Computer(Level),
}

impl Rival {
    pub(crate) fn player(self) -> Option<PlayerId> {
        if let Self::Recorded { player, .. } = self { Some(player) } else { None }
    }
}

/// A move, after so many milliseconds of play.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TimedMove(pub(crate) u32, pub(crate) String);

pub(crate) struct Ghost {
    pub(crate) history: MoveHistory,
    /// Each moment at which its progress changes, with the new percentage.
    progress: Vec<(Duration, usize)>,
}

impl Ghost {
    pub(super) fn new(start: Arc<dyn AnyBoard>, moves: &[TimedMove]) -> Result<Self, Refusal> {
        let mut progress = vec![(Duration::ZERO, start.progress().percent())];
        let mut history = MoveHistory::new(start);
        for TimedMove(ms, text) in moves {
            let time = Duration::from_millis((*ms).into());
            history.play(0, text)?;
            history.time_last_move(time);
            progress.push((time, history.position().progress().percent()));
        }
        progress.dedup_by_key(|&mut (_, percent)| percent);
        Ok(Self { history, progress })
    }

    pub(crate) fn time(&self) -> Duration {
        self.history.time_of(self.history.len())
    }

    pub(crate) fn percent_at(&self, elapsed: Duration) -> usize {
        self.progress[self.progress.partition_point(|&(time, _)| time <= elapsed) - 1].1
    }
}
