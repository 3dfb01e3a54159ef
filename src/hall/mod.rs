//! The hall: players, matches, the lobby and the other nodes, as parts that each own their state.
//!
//! A connection holds a [`Client`], which runs its commands on those parts.

mod background;
mod chat;
mod client;
mod clock;
mod cluster;
mod compute;
mod connection;
mod departures;
mod dismissal;
mod gatherings;
mod inbox;
mod limits;
mod lobby;
mod matches;
mod metrics;
mod names;
mod players;
mod policy;
mod presence;
mod progress_log;
mod rankings;
mod rate_limits;
mod sanctions;
mod services;
mod signals;
mod storage;
mod tallies;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub(crate) use client::{Client, Eviction, Visitor};
pub(crate) use clock::Clock;
pub(crate) use connection::ConnectionInfo;
pub(crate) use limits::{Limits, RateLimiter, Retention, Subnet};
pub(crate) use metrics::{Limit, Metrics};
pub(crate) use policy::Policy;
pub(crate) use rate_limits::{LimitKey, LimitedAction, RateLimits};

use crate::game::Solvers;

use crate::store::{Store, StoreError};
use background::follower::{Follower, FollowerState};
use background::lease::Lease;
use background::notices::NoticeReader;
use background::packing;
use background::recovery::Recovery;
use cluster::Cluster;
use compute::Compute;
use gatherings::Gatherings;
use lobby::Lobby;
use matches::Matches;
use players::Players;
use policy::SharedPolicy;
use presence::SharedPresence;
use rankings::Rankings;
use sanctions::Sanctions;
use services::Services;
use signals::Signals;
use storage::StorageHealth;

/// How much is going on.
pub(crate) struct Load {
    pub(crate) players: usize,
    pub(crate) matches: usize,
    pub(crate) solver_jobs: usize,
    pub(crate) nodes: usize,
    pub(crate) is_listening: bool,
}

pub(crate) struct Hall {
    pub(crate) rate_limits: Arc<RateLimits>,
    pub(crate) metrics: Metrics,

    /// Ends every session.
    pub(crate) shutdown: CancellationToken,
    pub(crate) solvers: Arc<Solvers>,

    services: Arc<Services>,
    compute: Arc<Compute>,
    presence: SharedPresence,
    storage: Arc<StorageHealth>,
    lobby: Arc<Lobby>,
    cluster: Arc<Cluster>,
    sanctions: Arc<Sanctions>,
    players: Arc<Players>,
    matches: Arc<Matches>,
    gatherings: Arc<Gatherings>,
    signals: Arc<Signals>,
    rankings: Rankings,
    follower: Arc<Follower>,
}

impl Hall {
    /// Credits the matches that the last stop interrupted, and starts the background tasks.
    pub(crate) fn open(
        store: Store,
        solvers: Solvers,
        clock: Clock,
        policy: Policy,
    ) -> BoxFuture<'static, Result<Arc<Self>, StoreError>> {
        let hall = Self::new(store, solvers, clock, policy);
        async move { hall.start().await.map(|()| Arc::new(hall)) }.boxed()
    }

    /// Makes each part from those before it.
    fn new(store: Store, solvers: Solvers, clock: Clock, policy: Policy) -> Self {
        let solver_time = policy.limits.solver_time.0;
        let (policy, solvers, metrics) =
            (SharedPolicy::new(policy), Arc::new(solvers), Metrics::default());
        let rate_limits = Arc::new(RateLimits::new(policy.clone(), clock.clone(), metrics.clone()));
        let services = Arc::new(Services {
            store,
            clock,
            policy,
            rate_limits: rate_limits.clone(),
            metrics: metrics.clone(),
            tasks: TaskTracker::new(),
            closing: CancellationToken::new(),
        });
        let compute = Arc::new(Compute::start(solver_time, metrics.clone()));
        let (presence, lobby) = (SharedPresence::default(), Arc::new(Lobby::default()));
        let storage = Arc::new(StorageHealth::new(services.clone(), presence.clone()));
        let cluster = Arc::new(Cluster::new(services.clone(), presence.clone(), storage.clone()));
        let sanctions = Arc::new(Sanctions::new(services.clone()));
        let players = Arc::new(Players::new(
            services.clone(),
            presence.clone(),
            lobby.clone(),
            cluster.clone(),
            sanctions.clone(),
        ));
        let matches = Arc::new(Matches::new(
            services.clone(),
            presence.clone(),
            storage.clone(),
            lobby.clone(),
            cluster.clone(),
            players.clone(),
            compute.clone(),
            solvers.clone(),
        ));
        let gatherings = Arc::new(Gatherings {
            services: services.clone(),
            presence: presence.clone(),
            lobby: lobby.clone(),
            cluster: cluster.clone(),
            players: players.clone(),
            matches: matches.clone(),
            compute: compute.clone(),
            state: gatherings::State::default(),
        });
        let signals = Arc::new(Signals {
            gatherings: gatherings.clone(),
            presence: presence.clone(),
            lobby: lobby.clone(),
            cluster: cluster.clone(),
            sanctions: sanctions.clone(),
            players: players.clone(),
            matches: matches.clone(),
        });
        let follower = Arc::new(Follower {
            services: services.clone(),
            presence: presence.clone(),
            lobby: lobby.clone(),
            cluster: cluster.clone(),
            sanctions: sanctions.clone(),
            matches: matches.clone(),
            state: FollowerState::default(),
        });
        Self {
            rankings: Rankings { services: services.clone(), players: players.clone() },
            rate_limits,
            metrics,
            shutdown: CancellationToken::new(),

            services,
            solvers,
            compute,
            presence,
            storage,
            lobby,
            cluster,
            sanctions,
            players,
            matches,
            gatherings,
            signals,
            follower,
        }
    }

    async fn start(&self) -> Result<(), StoreError> {
        let Self { services, presence, lobby, cluster, matches, .. } = self;
        let lease = Lease {
            services: services.clone(),
            cluster: cluster.clone(),
            follower: self.follower.clone(),
            notices: NoticeReader {
                store: services.store.clone(),
                presence: presence.clone(),
                lobby: lobby.clone(),
                cluster: cluster.clone(),
                signals: self.signals.clone(),
            },
            recovery: Recovery {
                store: services.store.clone(),
                presence: presence.clone(),
                storage: self.storage.clone(),
                cluster: cluster.clone(),
                matches: matches.clone(),
            },
        };
        cluster.follow_database_clock().await?;
        if packing::must_wait(services).await? {
            tracing::info!(
                "release 0.1.0 can still use this database, for as long as retention.rollback says"
            );
        }
        lease.take().await?;
        services.spawn_until_closed(self.storage.clone().watch_for_freezes());
        self.sanctions.reload().await?;
        self.gatherings.poll().await?;
        services.spawn_until_closed(self.gatherings.clone().follow());
        services.spawn_until_closed(self.gatherings.clone().direct());
        lobby.mark_lists_stale();
        services.spawn_until_closed(lease.hold());
        services.spawn_until_closed(background::pruning::run(services.clone(), presence.clone()));
        services.spawn_until_closed(packing::run(services.clone()));
        // The store has logged any failure, and each tally is made when it is asked for.
        services.spawn_until_closed(tallies::backfill(services.clone()).map(drop));
        services.spawn_until_closed(background::deadlines::run(services.clone(), matches.clone()));
        services.spawn_until_closed(background::lobbies::run(
            services.store.clone(),
            lobby.clone(),
            self.players.clone(),
            matches.clone(),
            self.gatherings.clone(),
        ));
        Ok(())
    }

    pub(crate) fn policy(&self) -> Arc<Policy> {
        self.services.policy.get()
    }

    /// All but `solver_time` applies from here on.
    pub(crate) fn set_policy(&self, policy: Policy) {
        if policy.limits != self.policy().limits {
            self.rate_limits.clear();
        }
        self.services.policy.set(policy);
        self.lobby.touch();
    }

    pub(crate) fn load(&self) -> Load {
        let players = self.presence.lock().count_here();
        Load {
            players,
            matches: self.matches.registry.ids().len(),
            solver_jobs: self.compute.waiting(),
            nodes: 1 + self.cluster.nodes.count(),
            is_listening: self.follower.is_listening(),
        }
    }

    /// Succeeds if the store takes a write.
    pub(crate) async fn check_health(&self) -> Result<(), StoreError> {
        self.cluster.renew_lease().await
    }

    /// Ends every session. Their players count as cut off, and lose no time by it.
    pub(crate) fn end_sessions(&self) {
        self.matches.drain();
        self.shutdown.cancel();
    }

    pub(crate) fn stop_background_tasks(&self) {
        self.services.closing.cancel();
    }

    /// Waits for the departures that are still being stored, and ends this node's lease.
    pub(crate) async fn close(&self) {
        let Services { store, clock, tasks, .. } = &*self.services;
        self.stop_background_tasks();
        tasks.close();
        tasks.wait().await;
        let leave = async {
            self.cluster.flush().await?;
            store.end_lease(clock.now()).await?;
            self.cluster.wake_ups.send().await
        };
        // The store has logged any failure, and the others then find out when the lease runs out.
        _ = leave.await;
    }
}
