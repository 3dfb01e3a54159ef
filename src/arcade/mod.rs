//! The hall itself: players, the lobby, matches, deadlines and the compute queue.
//!
//! A connection holds a [`Visit`], and both front ends are thin views of its calls.

mod clock;
mod codes;
mod commit;
mod compute;
mod computer;
mod inbox;
mod limits;
mod metrics;
mod names;
mod outage;
mod presence;
mod pruning;
mod pulse;
mod quantities;
mod settings;
mod signals;
mod table;
mod throttle;
mod visit;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub(crate) use clock::Clock;
pub(crate) use inbox::ChatLine;
pub(crate) use limits::{Limits, Retention, Site};
pub(crate) use metrics::Metrics;
pub(crate) use presence::{Peer, Player};
pub(crate) use quantities::{Network, Rate, Span};
pub(crate) use settings::{Settings, ThemeName};
pub(crate) use throttle::{Deed, Doer};
pub(crate) use visit::{
    Arrival, Entry, Eviction, Job, Lobby, News, Operator, Profile, Ranking, Recording, Score, Visit,
};

use crate::games::Refusal;
use crate::play::{MatchId, PlayerId};
use crate::solvers::Solvers;
use crate::store::{Sanction, Store, StoreError};

/// Why a call did nothing, as a sentence for the player.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The server cannot reach its storage, so nothing was changed. Try again in a moment.")]
    Store(#[from] StoreError),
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
}

pub(crate) struct Arcade {
    pub(crate) limits: Limits,
    pub(crate) metrics: Metrics,
    pub(crate) is_private: bool,
    motd: String,
    store: Store,
    clock: Clock,
    solvers: Arc<Solvers>,
    compute: compute::Compute,
    /// The matches that somebody here is looking at or changing.
    tables: Mutex<HashMap<MatchId, Weak<table::Table>>>,
    presence: Mutex<presence::Presence>,
    throttles: Mutex<throttle::Throttles>,
    sanctions: Mutex<Vec<Sanction>>,
    stall: Mutex<Option<outage::Stall>>,
    deadline_moved: Notify,
    lobby_changed: Notify,
    tasks: TaskTracker,
    closing: CancellationToken,
}

impl Arcade {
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
            presence: Mutex::default(),
            throttles: Mutex::default(),
            sanctions: Mutex::default(),
            stall: Mutex::default(),
            deadline_moved: Notify::new(),
            lobby_changed: Notify::new(),
            tasks: TaskTracker::new(),
            closing: CancellationToken::new(),
        });
        arcade.load_sanctions().await?;
        arcade.recover().await?;
        arcade.spawn_until_closed(arcade.clone().keep_pruning(retention));
        arcade.spawn_until_closed(arcade.clone().keep_time());
        arcade.spawn_until_closed(arcade.clone().refresh_lobbies());
        Ok(arcade)
    }

    pub(crate) fn load(&self) -> Load {
        let (players, solver_jobs) = (self.presence.lock().count(), self.compute.waiting());
        Load { players, matches: self.tables.lock().len(), solver_jobs }
    }

    /// A player, and their address unless that is exempt.
    fn doers(&self, player: PlayerId, address: Option<IpAddr>) -> Vec<Doer> {
        let site = address.and_then(|address| self.limits.site(address));
        std::iter::once(Doer::Player(player)).chain(site.map(Doer::Site)).collect()
    }

    fn doers_online(&self, player: PlayerId) -> Vec<Doer> {
        let address =
            self.presence.lock().get(player).and_then(|online| online.connections.first()?.address);
        self.doers(player, address)
    }

    fn spawn_until_closed(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.closing.clone().run_until_cancelled_owned(task));
    }

    pub(crate) fn stop_keeping_time(&self) {
        self.closing.cancel();
    }

    /// Stops keeping time, and waits for the departures that are still being stored.
    pub(crate) async fn close(&self) {
        self.stop_keeping_time();
        self.tasks.close();
        self.tasks.wait().await;
    }
}
