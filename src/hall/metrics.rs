//! What the hall counts for Prometheus. Labels are fixed words, never a player's text.

use std::sync::atomic::AtomicU64;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type ByWord = Family<[(&'static str, &'static str); 1], Counter>;

#[derive(Clone)]
pub(crate) struct Metrics {
    pub(crate) sessions: ByWord,
    limits_reached: ByWord,
    pub(crate) panics: Counter,
    pub(super) moves: Counter,
    pub(super) matches_finished: ByWord,
    pub(super) commit_seconds: Histogram,
    pub(super) commit_failures: Counter,
    pub(super) solver_seconds: Counter<f64, AtomicU64>,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            sessions: ByWord::default(),
            limits_reached: ByWord::default(),
            panics: Counter::default(),
            moves: Counter::default(),
            matches_finished: ByWord::default(),
            commit_seconds: Histogram::new(exponential_buckets(0.000_25, 2.0, 14)),
            commit_failures: Counter::default(),
            solver_seconds: Counter::default(),
        }
    }
}

impl Metrics {
    /// Counts a refusal under the config key that caused it.
    pub(crate) fn reached(&self, limit: &'static str) {
        self.limits_reached.get_or_create(&[("limit", limit)]).inc();
    }

    pub(crate) fn register(self, registry: &mut Registry) {
        registry.register("sessions", "Sessions begun", self.sessions);
        registry.register("limits_reached", "Refusals, by config key", self.limits_reached);
        registry.register("panics", "Panics, each of which ended one session or job", self.panics);
        registry.register("moves", "Moves stored", self.moves);
        registry.register("matches_finished", "Matches finished", self.matches_finished);
        registry.register(
            "commit_seconds",
            "Time to store a change to a match",
            self.commit_seconds,
        );
        registry.register(
            "commit_failures",
            "Writes that the database failed",
            self.commit_failures,
        );
        registry.register("solver_seconds", "Time that solver jobs ran", self.solver_seconds);
    }
}
