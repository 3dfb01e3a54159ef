//! The guests who have just left or changed their names. Nothing else knows those names, yet they
//! may be reported or banned.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::matches::{PlayerId, Time};

const LIFE: Duration = Duration::from_secs(60 * 60);
const MOST: usize = 10_000;

/// It passes between nodes of different releases, so it may gain fields but never change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Departure {
    pub(super) player: PlayerId,
    pub(super) name: Arc<str>,
    pub(super) address: Option<IpAddr>,
    pub(super) time: Time,
}

/// The oldest first.
#[derive(Default)]
pub(super) struct Departures(Mutex<VecDeque<Departure>>);

impl Departures {
    pub(super) fn add(&self, departure: Departure) {
        let mut all = self.0.lock();
        while all.len() >= MOST || all.front().is_some_and(|old| old.time + LIFE < departure.time) {
            all.pop_front();
        }
        all.push_back(departure);
    }

    /// The last to leave who fits.
    pub(super) fn find(&self, now: Time, fits: impl Fn(&Departure) -> bool) -> Option<Departure> {
        self.0
            .lock()
            .iter()
            .rev()
            .take_while(|own| own.time + LIFE >= now)
            .find(|own| fits(own))
            .cloned()
    }
}
