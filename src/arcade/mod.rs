//! The hall itself: players, the lobby, matches, deadlines and the compute queue.
//!
//! A connection holds a [`Visit`], and both front ends are thin views of its calls.

mod clock;
mod codes;
mod commit;
mod compute;
mod computer;
mod inbox;
mod names;
mod presence;
mod pulse;
mod settings;
mod table;
mod throttle;
mod visit;

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub(crate) use clock::Clock;
pub(crate) use inbox::ChatLine;
pub(crate) use presence::{Peer, Player};
pub(crate) use settings::{Settings, ThemeName};
pub(crate) use visit::{
    Arrival, Entry, Job, Lobby, News, Profile, Ranking, Recording, Score, Visit,
};

use crate::games::Refusal;
use crate::play::MatchId;
use crate::solvers::Solvers;
use crate::store::{Store, StoreError};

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

pub(crate) struct Arcade {
    store: Store,
    clock: Clock,
    solvers: Arc<Solvers>,
    compute: compute::Compute,
    /// The matches that somebody here is looking at or changing.
    tables: Mutex<HashMap<MatchId, Weak<table::Table>>>,
    presence: Mutex<presence::Presence>,
    throttles: Mutex<throttle::Throttles>,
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
    ) -> Result<Arc<Self>, StoreError> {
        let arcade = Arc::new(Self {
            store,
            clock,
            solvers: Arc::new(solvers),
            compute: compute::Compute::start(),
            tables: Mutex::default(),
            presence: Mutex::default(),
            throttles: Mutex::default(),
            deadline_moved: Notify::new(),
            lobby_changed: Notify::new(),
            tasks: TaskTracker::new(),
            closing: CancellationToken::new(),
        });
        arcade.recover().await?;
        arcade.spawn_until_closed(arcade.clone().keep_time());
        arcade.spawn_until_closed(arcade.clone().refresh_lobbies());
        Ok(arcade)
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
