//! The nodes' leases, and which node each player attends a match through.

use super::{NodeId, Row, Statement, Store, StoreError, sql};
use crate::matches::{MatchId, PlayerId, Time};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct NodeRow {
    pub(crate) id: NodeId,
    /// When it last renewed its lease.
    pub(crate) alive: Time,
    /// Counts the renewals.
    pub(crate) beats: i64,
    pub(crate) has_left: bool,
    /// The number of its latest notice.
    pub(crate) posted: i64,
}

/// A player in a match, and the node they are connected through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Attendance {
    pub(crate) player: PlayerId,
    pub(crate) node: NodeId,
    pub(crate) alive: Time,
}

impl Store {
    /// A node's other rows are cleaned up through this one, so recreate it if it has expired.
    pub(super) fn ensure_node(&self, now: Time) -> Statement {
        sql!(
            "INSERT INTO nodes (id, alive, beats, has_left, version) SELECT $1, $2, 0, 0, $3
             WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE id = $1) ON CONFLICT DO NOTHING",
            self.node,
            now,
            env!("CARGO_PKG_VERSION")
        )
    }

    pub(crate) async fn take_lease(&self, now: Time) -> Result<(), StoreError> {
        let count =
            sql!("UPDATE nodes SET beats = beats + 1, alive = $2 WHERE id = $1", self.node, now);
        self.transact_repeatable(vec![self.ensure_node(now), count]).await
    }

    /// Conflicts if another node has expired this one's lease.
    pub(crate) async fn renew_lease(&self, now: Time) -> Result<(), StoreError> {
        let renew = sql!(
            "UPDATE nodes SET beats = beats + 1, alive = $2 WHERE id = $1 AND beats > 0",
            self.node,
            now
        );
        let tidy = sql!("DELETE FROM notices WHERE node = $1 AND expires < $2", self.node, now);
        self.transact_repeatable(vec![renew.or_conflict(), tidy]).await
    }

    /// The row stays, to tell the next server when the downtime began.
    pub(crate) async fn end_lease(&self, now: Time) -> Result<(), StoreError> {
        let end = sql!("UPDATE nodes SET has_left = 1, alive = $2 WHERE id = $1", self.node, now);
        self.transact_repeatable(vec![end]).await
    }

    pub(crate) async fn other_nodes(&self) -> Result<Vec<NodeRow>, StoreError> {
        let query = sql!(
            "SELECT id, alive, beats, has_left, (SELECT max(number) FROM notices WHERE node = nodes.id)
             FROM nodes WHERE id <> $1",
            self.node
        );
        let read = |row: &mut Row| {
            Ok(NodeRow {
                id: row.next()?,
                alive: row.next()?,
                beats: row.next()?,
                has_left: row.next()?,
                posted: row.next::<Option<i64>>()?.unwrap_or(0),
            })
        };
        self.all(query, read).await
    }

    /// Whether a node that cannot read packs is running, or was the last to stop.
    pub(crate) async fn has_old_node(&self) -> Result<bool, StoreError> {
        let query = sql!("SELECT id FROM nodes WHERE version IS NULL LIMIT 1");
        Ok(self.one(query, Row::next::<NodeId>).await?.is_some())
    }

    /// Deletes a node and its rows. Conflicts if it has renewed its lease since `node` was read.
    pub(crate) async fn give_up(&self, node: NodeRow) -> Result<(), StoreError> {
        self.transact_repeatable(vec![
            sql!("DELETE FROM nodes WHERE id = $1 AND beats = $2", node.id, node.beats)
                .or_conflict(),
            sql!("DELETE FROM attendance WHERE node = $1", node.id),
            sql!("DELETE FROM notices WHERE node = $1", node.id),
        ])
        .await
    }

    pub(super) fn attendance_changes(
        &self,
        id: MatchId,
        now: Time,
        come: &[PlayerId],
        gone: &[PlayerId],
    ) -> Vec<Statement> {
        let enter = |&player: &PlayerId| {
            sql!(
                "INSERT INTO attendance (match_id, player, node) VALUES ($1, $2, $3)
                 ON CONFLICT (match_id, player) DO UPDATE SET node = $3",
                id,
                player,
                self.node
            )
        };
        let leave = |&player: &PlayerId| {
            sql!("DELETE FROM attendance WHERE match_id = $1 AND player = $2", id, player)
        };
        let node = (!come.is_empty()).then(|| self.ensure_node(now));
        node.into_iter().chain(come.iter().map(enter)).chain(gone.iter().map(leave)).collect()
    }

    /// Moves a player who is already in a match to this node.
    pub(crate) async fn take_over(
        &self,
        id: MatchId,
        player: PlayerId,
        now: Time,
    ) -> Result<(), StoreError> {
        let take = sql!(
            "UPDATE attendance SET node = $3 WHERE match_id = $1 AND player = $2",
            id,
            player,
            self.node
        );
        self.transact_repeatable(vec![self.ensure_node(now), take]).await
    }

    pub(crate) async fn attendance(&self, id: MatchId) -> Result<Vec<Attendance>, StoreError> {
        let query = sql!(
            "SELECT player, node, alive FROM attendance JOIN nodes ON id = node WHERE match_id = $1",
            id
        );
        self.all(query, |row| {
            Ok(Attendance { player: row.next()?, node: row.next()?, alive: row.next()? })
        })
        .await
    }

    pub(crate) async fn attended_through(&self, node: NodeId) -> Result<Vec<MatchId>, StoreError> {
        self.all(sql!("SELECT DISTINCT match_id FROM attendance WHERE node = $1", node), Row::next)
            .await
    }
}
