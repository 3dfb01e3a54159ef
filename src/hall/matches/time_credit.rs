//! Which node a player's clock goes by, and the time owed when that node or the store was down.

use std::sync::Arc;

use crate::api::Error;
use crate::hall::cluster::{Cluster, SUSPECT_AFTER};
use crate::hall::storage::StorageHealth;
use crate::matches::{Change, Match, MatchId, PlayerId, Time};
use crate::store::{Attendance, Store, StoreError};

pub(in crate::hall) struct TimeCredit {
    pub(super) store: Store,
    pub(super) storage: Arc<StorageHealth>,
    pub(super) cluster: Arc<Cluster>,
}

impl TimeCredit {
    /// Set if the player is at the board through another node.
    pub(super) async fn remote_attendance(
        &self,
        id: MatchId,
        player: PlayerId,
    ) -> Result<Option<Attendance>, StoreError> {
        if self.cluster.nodes.count() == 0 {
            return Ok(None);
        }
        let rows = self.store.attendance(id).await?;
        Ok(rows
            .into_iter()
            .find(|remote| remote.player == player && remote.node != self.store.node))
    }

    /// The time to give back before anything else happens in a match. A running clock goes by its
    /// own player's node: a stall here does not count for a player who is on another.
    pub(super) async fn owed(&self, game: &Match, now: Time) -> Result<Option<Change>, Error> {
        let (stall, is_silent) =
            (self.storage.stall(), |alive: Time| now.since(alive) > SUSPECT_AFTER);
        let is_in_question =
            stall.is_some() || self.cluster.nodes.rows().iter().any(|node| is_silent(node.alive));
        let remote = match game.on_the_clock().filter(|_| is_in_question) {
            Some(player) => self.remote_attendance(game.id, player).await?,
            None => None,
        };
        let credit = match (remote, stall) {
            (Some(remote), _) if is_silent(remote.alive) => {
                game.after_stall(remote.alive, now, now)?
            }
            (None, Some(stall)) => game.after_stall(stall.since, stall.until, now)?,
            _ => return Ok(None),
        };
        Ok(Some(credit).filter(|credit| !credit.events.is_empty()))
    }

    /// A flag is left to the player's own node, until that is known to have outlived the deadline.
    /// If it has not, the player is owed the time.
    pub(in crate::hall) async fn is_left_to_another_node(
        &self,
        game: &Match,
    ) -> Result<bool, StoreError> {
        let Some((player, deadline)) = game.on_the_clock().zip(game.deadline()) else {
            return Ok(false);
        };
        Ok(self
            .remote_attendance(game.id, player)
            .await?
            .is_some_and(|remote| remote.alive < deadline))
    }
}
