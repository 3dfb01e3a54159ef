//! The hall itself: players, the lobby, matches, deadlines and the compute queue.
//!
//! A connection holds a [`Client`], and both front ends are thin views of its calls.

mod clock;
mod codes;
mod commit;
mod company;
mod compute;
mod computer;
mod inbox;
mod limits;
mod lobby;
mod metrics;
mod names;
mod outage;
mod presence;
mod pruning;
mod pulse;
mod quantities;
mod settings;
mod signals;
mod sweeping;
mod table;
mod throttle;
mod visit;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub(crate) use clock::Clock;
pub(crate) use inbox::ChatLine;
pub(crate) use limits::{Limits, Retention, Subnet};
pub(crate) use metrics::Metrics;
pub(crate) use presence::{Peer, Player};
pub(crate) use quantities::{Count, Network, Rate, Span};
pub(crate) use settings::{Settings, ThemeName};
pub(crate) use throttle::{LimitKey, LimitedAction};
pub(crate) use visit::{
    Client, ConnectionInfo, Entry, Eviction, Job, Lobby, News, Operator, Profile, Ranking,
    Recording, STORAGE_AWAY, Score,
};

use crate::game::{Refusal, Solvers};
use crate::matches::{Match, MatchId, PlayerId};
use crate::store::{Sanction, Store, StoreError};

/// Why a call did nothing, as a sentence for the player.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The server cannot reach its storage, so nothing was changed. Try again in a moment.")]
    Store(StoreError),
    #[error("The server lost its storage while saving that. If it was saved, it will show soon.")]
    InDoubt,
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::InDoubt(_) => Self::InDoubt,
            error => Self::Store(error),
        }
    }
}

impl Error {
    pub(crate) fn is_bump(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.is_bump())
    }
}

/// How an operator wants the hall run.
#[derive(Debug, Clone, Default)]
pub(crate) struct Policy {
    pub(crate) limits: Limits,
    pub(crate) retention: Retention,
    /// The message of the day.
    pub(crate) motd: String,
    /// Only listed keys get in.
    pub(crate) is_private: bool,
}

impl Policy {
    /// For playing on one's own machine, where idling costs nobody anything.
    pub(crate) fn for_one() -> Self {
        let idle_time = Span(Duration::from_secs(366 * 24 * 60 * 60));
        Self { limits: Limits { idle_time, ..Limits::default() }, ..Self::default() }
    }
}

/// How much is going on.
pub(crate) struct Load {
    pub(crate) players: usize,
    pub(crate) matches: usize,
    pub(crate) solver_jobs: usize,
    pub(crate) nodes: usize,
    pub(crate) is_listening: bool,
}

pub(crate) struct Hall {
    pub(crate) limits: Limits,
    pub(crate) metrics: Metrics,
    pub(crate) is_private: bool,
    motd: String,
    store: Store,
    clock: Clock,
    solvers: Arc<Solvers>,
    compute: compute::Compute,
    /// The matches that somebody here is looking at or changing.
    tables: Mutex<HashMap<MatchId, Weak<table::LiveMatch>>>,
    /// The offers that somebody here has been shown.
    offers: Mutex<HashMap<MatchId, Arc<Match>>>,
    company: company::Company,
    presence: Mutex<presence::Presence>,
    lobby: Mutex<lobby::Common>,
    throttles: Mutex<throttle::Throttles>,
    sanctions: Mutex<Vec<Sanction>>,
    stall: Mutex<Option<outage::Stall>>,
    deadline_moved: Notify,
    lobby_changed: Notify,
    tasks: TaskTracker,
    is_draining: AtomicBool,
    closing: CancellationToken,
}

impl Hall {
    /// Credits the matches that the last stop interrupted, and starts keeping time.
    pub(crate) async fn open(
        store: Store,
        solvers: Solvers,
        clock: Clock,
        Policy { limits, retention, motd, is_private }: Policy,
    ) -> Result<Arc<Self>, StoreError> {
        let metrics = Metrics::default();
        let arcade = Arc::new(Self {
            compute: compute::Compute::start(limits.solver_time.0, metrics.clone()),
            limits,
            metrics,
            motd,
            is_private,
            store,
            clock,
            solvers: Arc::new(solvers),
            tables: Mutex::default(),
            offers: Mutex::default(),
            company: company::Company::default(),
            presence: Mutex::default(),
            lobby: Mutex::default(),
            throttles: Mutex::default(),
            sanctions: Mutex::default(),
            stall: Mutex::default(),
            deadline_moved: Notify::new(),
            lobby_changed: Notify::new(),
            tasks: TaskTracker::new(),
            is_draining: AtomicBool::new(false),
            closing: CancellationToken::new(),
        });
        arcade.join_company().await?;
        arcade.spawn_until_closed(arcade.clone().keep_pruning(retention));
        arcade.spawn_until_closed(arcade.clone().keep_time());
        arcade.spawn_until_closed(arcade.clone().refresh_lobbies());
        Ok(arcade)
    }

    pub(crate) fn load(&self) -> Load {
        let (players, solver_jobs) = (self.presence.lock().count_here(), self.compute.waiting());
        let (nodes, is_listening) = (1 + self.company.others(), self.company.is_listening());
        Load { players, matches: self.tables.lock().len(), solver_jobs, nodes, is_listening }
    }

    /// A player, and their address unless that is exempt.
    fn doers(&self, player: PlayerId, address: Option<IpAddr>) -> Vec<LimitKey> {
        let site = address.and_then(|address| self.limits.subnet(address));
        std::iter::once(LimitKey::Player(player)).chain(site.map(LimitKey::Subnet)).collect()
    }

    fn doers_online(&self, player: PlayerId) -> Vec<LimitKey> {
        let address =
            self.presence.lock().get(player).and_then(|online| online.connections.first()?.address);
        self.doers(player, address)
    }

    fn spawn_until_closed(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.closing.clone().run_until_cancelled_owned(task));
    }

    /// From now on whoever leaves has been cut off, and loses no time by it.
    pub(crate) fn drain(&self) {
        self.is_draining.store(true, Ordering::SeqCst);
    }

    pub(crate) fn stop_keeping_time(&self) {
        self.closing.cancel();
    }

    /// Stops keeping time, and waits for the departures that are still being stored.
    pub(crate) async fn close(self: &Arc<Self>) {
        self.stop_keeping_time();
        self.tasks.close();
        self.tasks.wait().await;
        // The store has logged any failure, and the others then find out when the lease runs out.
        _ = self.leave_company().await;
    }
}
