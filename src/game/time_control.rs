//! The time that players are given.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::text::shown_as_is;

/// In a duel, each side's time and what a move adds. In a race, the time limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TimeControl {
    pub(crate) seconds: u32,
    pub(crate) increment: u32,
}

impl TimeControl {
    pub(crate) const fn new(minutes: u32, increment: u32) -> Self {
        Self { seconds: minutes * 60, increment }
    }

    pub(crate) fn initial(self) -> Duration {
        Duration::from_secs(self.seconds.into())
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", (f64::from(self.seconds) / 0.6).round() / 100.0, self.increment)
    }
}

shown_as_is!(TimeControl);
