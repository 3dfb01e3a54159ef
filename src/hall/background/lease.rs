//! This node's membership: taking and renewing its lease, and the failover when another's ends.

use std::sync::Arc;

use super::follower::Follower;
use super::notices::NoticeReader;
use super::recovery::Recovery;
use crate::hall::cluster::{Cluster, LEASE_ROUNDS, SUSPECT_AFTER};
use crate::hall::services::{POLL_PERIOD, Services};
use crate::matches::Time;
use crate::store::{NodeRow, Sharing, StoreError};

/// While wake-ups arrive, the poll behind them runs only once in this many rounds.
const ROUNDS_PER_POLL: u32 = 5;

pub(in crate::hall) struct Lease {
    pub(in crate::hall) services: Arc<Services>,
    pub(in crate::hall) cluster: Arc<Cluster>,
    pub(in crate::hall) follower: Arc<Follower>,
    pub(in crate::hall) notices: NoticeReader,
    pub(in crate::hall) recovery: Recovery,
}

impl Lease {
    /// If no other node is up, the whole hall has been down, and that time is credited first.
    pub(in crate::hall) async fn take(&self) -> Result<(), StoreError> {
        let Services { store, clock, .. } = &*self.services;
        self.notices.receive(true).await?;
        let (now, mut former) = (clock.now(), self.cluster.nodes.rows());
        if self.is_any_up(&former).await? {
            former.clear();
        } else {
            let since = former.iter().map(|node| node.alive).max().unwrap_or(Time(0));
            self.recovery.after_downtime(since, now).await?;
        }
        store.take_lease(clock.now()).await?;
        for node in former {
            self.remove(node).await?;
        }
        self.cluster.wake_ups.for_notices();
        self.notices.receive(true).await
    }

    async fn is_any_up(&self, nodes: &[NodeRow]) -> Result<bool, StoreError> {
        let latest = nodes.iter().filter(|node| !node.has_left).map(|node| node.alive).max();
        match (latest, self.services.store.sharing()) {
            (None, _) | (_, Sharing::OwnFile) => Ok(false),
            (Some(alive), _)
                if self.services.clock.now().since(alive) < POLL_PERIOD * LEASE_ROUNDS =>
            {
                Ok(true)
            }
            (_, Sharing::SharedFile) => Ok(false),
            // It may be the database that has just come back, with the others about to notice.
            (_, Sharing::Server) => {
                tokio::time::sleep(SUSPECT_AFTER).await;
                self.notices.receive(true).await?;
                let has_renewed = |now: &NodeRow| {
                    nodes.iter().any(|then| then.id == now.id && then.beats != now.beats)
                };
                Ok(self.cluster.nodes.rows().iter().any(has_renewed))
            }
        }
    }

    /// All the work of being a node, until the hall closes.
    pub(in crate::hall) async fn hold(self) {
        let cluster = &self.cluster;
        tokio::join!(
            cluster.publishing.serve(|| cluster.flush()),
            cluster.receiving.serve(|| self.notices.receive(false)),
            cluster.wake_ups.sending.serve(|| cluster.wake_ups.send()),
            self.follower.listen(),
            self.keep_renewing(),
            self.watch_others(),
        );
    }

    async fn keep_renewing(&self) {
        loop {
            tokio::time::sleep(POLL_PERIOD).await;
            // A lone server with no game running writes nothing.
            if self.cluster.is_shared()
                || self.services.store.running(1).await.is_ok_and(|ids| !ids.is_empty())
            {
                _ = self.cluster.renew_lease().await;
            }
        }
    }

    async fn watch_others(&self) {
        let Self { cluster, follower, recovery, .. } = self;
        for round in (0..ROUNDS_PER_POLL).cycle() {
            tokio::time::sleep(POLL_PERIOD).await;
            // The store has logged any failure, and the next round tries again.
            if !cluster.receiving.complete().await || recovery.after_stall().await.is_err() {
                cluster.nodes.reset_silence();
                continue;
            }
            cluster.publishing.request();
            let is_routine = cluster.nodes.count() > 0 && (round == 0 || !follower.is_listening());
            if (cluster.take_poll_request() || is_routine) && follower.poll(recovery).await.is_err()
            {
                cluster.request_poll();
            }
            for node in cluster.nodes.count_round() {
                _ = self.fail_over(node).await;
            }
        }
    }

    async fn fail_over(&self, node: NodeRow) -> Result<(), StoreError> {
        if self.recovery.after_node_failure(node).await? {
            self.remove(node).await?;
            self.cluster.receiving.request();
            self.cluster.wake_ups.for_notices();
        }
        Ok(())
    }

    async fn remove(&self, node: NodeRow) -> Result<(), StoreError> {
        match self.services.store.give_up(node).await {
            // It has come back, or another node has removed it.
            Err(StoreError::Conflict) => Ok(()),
            done => done,
        }
    }
}
