//! What the hall counts for Prometheus. Labels are fixed words, never a player's text.

use std::sync::atomic::AtomicU64;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type LabelledCounter = Family<[(&'static str, &'static str); 1], Counter>;

/// A limit that can refuse a client.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Limit {
    Connections,
    Logins,
    LoginTime,
    IdleTime,
    Channels,
    UnfinishedGames,
    OpenChallenges,
    Gatherings,
    Challenges,
    Chat,
    WrongCodes,
    Reports,
    ConnectionsPerAddress,
    ConnectsPerAddress,
    AccountsPerAddress,
    GamesPerAddress,
    ChallengesPerAddress,
    GatheringsPerAddress,
    ChatPerAddress,
    WrongCodesPerAddress,
    ReportsPerAddress,
}

impl Limit {
    pub(super) fn config_key(self) -> &'static str {
        match self {
            Self::Connections => "connections",
            Self::Logins => "logins",
            Self::LoginTime => "login_time",
            Self::IdleTime => "idle_time",
            Self::Channels => "channels",
            Self::UnfinishedGames => "unfinished_games",
            Self::OpenChallenges => "open_challenges",
            Self::Challenges => "challenges",
            Self::Gatherings => "gatherings",
            Self::Chat => "chat",
            Self::WrongCodes => "wrong_codes",
            Self::Reports => "reports",
            Self::ConnectionsPerAddress => "connections_per_address",
            Self::ConnectsPerAddress => "connects_per_address",
            Self::AccountsPerAddress => "accounts_per_address",
            Self::GamesPerAddress => "games_per_address",
            Self::ChallengesPerAddress => "challenges_per_address",
            Self::GatheringsPerAddress => "gatherings_per_address",
            Self::ChatPerAddress => "chat_per_address",
            Self::WrongCodesPerAddress => "wrong_codes_per_address",
            Self::ReportsPerAddress => "reports_per_address",
        }
    }
}

#[derive(Clone)]
pub(crate) struct Metrics {
    pub(crate) sessions: LabelledCounter,
    limits_reached: LabelledCounter,
    pub(crate) panics: Counter,
    pub(super) moves: Counter,
    pub(super) matches_finished: LabelledCounter,
    pub(super) commit_seconds: Histogram,
    pub(super) commit_failures: Counter,
    pub(super) solver_seconds: Counter<f64, AtomicU64>,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            sessions: LabelledCounter::default(),
            limits_reached: LabelledCounter::default(),
            panics: Counter::default(),
            moves: Counter::default(),
            matches_finished: LabelledCounter::default(),
            commit_seconds: Histogram::new(exponential_buckets(0.000_25, 2.0, 14)),
            commit_failures: Counter::default(),
            solver_seconds: Counter::default(),
        }
    }
}

impl Metrics {
    /// Counts a refusal under the config key that caused it.
    pub(crate) fn reached(&self, limit: Limit) {
        self.limits_reached.get_or_create(&[("limit", limit.config_key())]).inc();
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
