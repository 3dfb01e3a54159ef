//! The settings that the hall goes by, which can be replaced while it runs.

use std::sync::Arc;

use parking_lot::RwLock;

use super::limits::{Limits, Retention};
use crate::quantities::{Span, days};

/// How an operator wants the hall run.
#[derive(Debug, Clone, Default)]
pub(crate) struct Policy {
    pub(crate) limits: Limits,
    pub(crate) retention: Retention,
    /// The message of the day.
    pub(crate) motd: String,
    /// Where browsers reach the hall, with no slash at its end.
    pub(crate) public_url: Option<String>,
    /// Only listed keys get in.
    pub(crate) is_private: bool,
}

impl Policy {
    /// For playing on one's own machine, where idling costs nobody anything.
    pub(crate) fn for_one() -> Self {
        let idle_time = Span(days(366));
        Self { limits: Limits { idle_time, ..Limits::default() }, ..Self::default() }
    }
}

#[derive(Clone)]
pub(super) struct SharedPolicy(Arc<RwLock<Arc<Policy>>>);

impl SharedPolicy {
    pub(super) fn new(policy: Policy) -> Self {
        Self(Arc::new(RwLock::new(Arc::new(policy))))
    }

    pub(super) fn get(&self) -> Arc<Policy> {
        self.0.read().clone()
    }

    pub(super) fn set(&self, policy: Policy) {
        *self.0.write() = Arc::new(policy);
    }
}
