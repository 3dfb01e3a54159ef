//! Giving time back after a restart, the failure of another node, a freeze or a stall of the store.

use std::sync::Arc;

use super::for_each_match;
use crate::api::Error;
use crate::hall::cluster::Cluster;
use crate::hall::matches::Matches;
use crate::hall::presence::SharedPresence;
use crate::hall::storage::StorageHealth;
use crate::matches::{Action, Actor, Match, MatchId, Phase, Time};
use crate::store::{Attendance, NodeRow, Store, StoreError};

#[derive(Clone)]
pub(in crate::hall) struct Recovery {
    pub(in crate::hall) store: Store,
    pub(in crate::hall) presence: SharedPresence,
    pub(in crate::hall) storage: Arc<StorageHealth>,
    pub(in crate::hall) cluster: Arc<Cluster>,
    pub(in crate::hall) matches: Arc<Matches>,
}

impl Recovery {
    /// Credits every running match for a time in which no node was up.
    pub(super) async fn after_downtime(&self, since: Time, until: Time) -> Result<(), StoreError> {
        let decide = move |game: &Match, _: &[Attendance], now| {
            // A node that started beside this one may already have players back at the board.
            let has_resumed = game.last_change() > until && game.last_change() <= now;
            if has_resumed {
                Ok(game.change(now))
            } else {
                game.after_outage(since, &game.people(), now)
            }
        };
        let credit = |id| {
            let matches = self.matches.clone();
            async move { matches.amend(&matches.get(id).await?, &decide).await }
        };
        match for_each_match(self.store.running(u32::MAX).await?, credit).await {
            true => Ok(()),
            false => Err(StoreError::Unavailable(
                "it failed while running matches were being credited".into(),
            )),
        }
    }

    /// Credits the players of a node whose lease has ended, and returns whether all were. Every node
    /// that notices does this, and the logs settle who was first.
    pub(super) async fn after_node_failure(&self, node: NodeRow) -> Result<bool, StoreError> {
        let decide = move |game: &Match, attendance: &[Attendance], now| {
            let lost =
                attendance.iter().filter(|row| row.node == node.id && row.alive <= node.alive);
            game.after_outage(node.alive, &lost.map(|row| row.player).collect::<Vec<_>>(), now)
        };
        let credit = |id| {
            let matches = self.matches.clone();
            async move { matches.amend(&matches.get(id).await?, &decide).await }
        };
        let ids = self.store.attended_through(node.id).await?;
        if !node.has_left {
            tracing::warn!(matches = ids.len(), "another node has fallen silent");
        }
        Ok(for_each_match(ids, credit).await)
    }

    /// Once writes work again, repairs each match that is being played here.
    pub(super) async fn after_stall(&self) -> Result<(), StoreError> {
        let Some(stall) = self.storage.stall() else { return Ok(()) };
        self.cluster.renew_lease().await?;
        let mut ids = self.store.attended_through(self.store.node).await?;
        ids.extend(self.matches.registry.ids());
        ids.sort();
        ids.dedup();
        if !self.repair_all(ids).await || !self.storage.end(stall) {
            return Err(StoreError::Conflict);
        }
        if stall.has_failed_write {
            tracing::info!("the database takes writes again");
        }
        self.cluster.resync();
        Ok(())
    }

    pub(super) async fn repair_all(&self, ids: Vec<MatchId>) -> bool {
        for_each_match(ids, |id| self.clone().repair(id)).await
    }

    /// Credits a stall, and stores the arrivals and departures that could not be stored during it.
    async fn repair(self, id: MatchId) -> Result<(), Error> {
        let live = self.matches.get(id).await?;
        let game = self.matches.store_overdue(&live).await?;
        let attendance = self.store.attendance(id).await?;
        for player in game.people() {
            let is_ours =
                attendance.iter().any(|row| row.player == player && row.node == self.store.node);
            if game.phase != Phase::Waiting && (is_ours || live.is_viewed_by(player)) {
                self.matches.store_presence(&live, player).await?;
            } else if is_ours && !self.presence.lock().is_online(player) {
                self.matches.act(&live, Actor::person(player), &Action::Withdraw).await?;
            }
        }
        Ok(())
    }
}
