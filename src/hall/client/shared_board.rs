//! Moves on a shared board that were made before their player could see somebody else's.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::game::{AnyBoard, AnyMove};
use crate::matches::{Match, Time};

/// A round trip, and the time that it takes to notice a change.
const NOTICING_TIME: Duration = Duration::from_secs(1);
const MAX_CHANGES: usize = 32;

/// What another player's move has done to one that it crossed. The worst comes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Crossing {
    Harmless,
    AlreadyMade,
    Overtaken,
}

/// The board before and after moves that this connection did not make.
pub(super) struct BoardChange([Arc<dyn AnyBoard>; 2]);

impl BoardChange {
    pub(super) fn between(before: &Match, after: &Match) -> Option<Self> {
        (after.is_coop() && before.version() != after.version())
            .then(|| Self([before, after].map(|game| game.history(0).position().clone())))
    }

    pub(super) fn crossing(&self, chosen: &AnyMove) -> Crossing {
        let [before, after] = &self.0;
        match after.footprint(chosen) {
            now if now == before.footprint(chosen) => Crossing::Harmless,
            now if before
                .after(chosen.text())
                .is_ok_and(|meant| meant.footprint(chosen) == now) =>
            {
                Crossing::AlreadyMade
            }
            _ => Crossing::Overtaken,
        }
    }
}

/// The changes that the player may not have noticed yet.
#[derive(Default)]
pub(super) struct RecentChanges(VecDeque<(Time, BoardChange)>);

impl RecentChanges {
    pub(super) fn add(&mut self, change: Option<BoardChange>, now: Time) {
        self.0.retain(|(at, _)| now.since(*at) < NOTICING_TIME);
        self.0.extend(change.map(|change| (now, change)));
        // The two oldest become one.
        if self.0.len() > MAX_CHANGES
            && let Some((_, BoardChange([before, _]))) = self.0.pop_front()
        {
            self.0[0].1.0[0] = before;
        }
    }

    /// A change counts once, so the same move goes through if it is made again.
    pub(super) fn crossing(&mut self, chosen: &AnyMove, now: Time) -> Crossing {
        let mut worst = Crossing::Harmless;
        self.add(None, now);
        self.0.retain(|(_, change)| {
            let crossing = change.crossing(chosen);
            worst = worst.max(crossing);
            crossing == Crossing::Harmless
        });
        worst
    }
}
