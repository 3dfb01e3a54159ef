//! What this node knows of the others.

use std::collections::HashMap;

use parking_lot::Mutex;

use crate::matches::Time;
use crate::store::{NodeId, NodeRow};

/// Counted in this node's own successful rounds, so that an outage of the store ends no lease.
pub(in crate::hall) const LEASE_ROUNDS: u32 = 5;

struct Node {
    row: NodeRow,
    /// The rounds since its lease was last seen to be renewed.
    silent_rounds: u32,
    cursor: Cursor,
}

/// How far a node's notices have been read.
#[derive(Clone, Copy)]
pub(in crate::hall) struct Cursor {
    /// The number of the last notice that has been acted on.
    pub(in crate::hall) read: i64,
    /// Its players must be read again from the start.
    pub(in crate::hall) is_stale: bool,
}

#[derive(Default)]
pub(in crate::hall) struct Nodes(Mutex<HashMap<NodeId, Node>>);

impl Nodes {
    pub(in crate::hall) fn count(&self) -> usize {
        self.0.lock().len()
    }

    /// Those that have left, or were last heard from before a time.
    pub(in crate::hall) fn silent(&self, since: Time) -> Vec<NodeId> {
        let is_silent =
            |node: &&Node| node.row.has_left || (node.row.alive < since && node.silent_rounds > 1);
        self.0.lock().values().filter(is_silent).map(|node| node.row.id).collect()
    }

    pub(in crate::hall) fn rows(&self) -> Vec<NodeRow> {
        self.0.lock().values().map(|node| node.row).collect()
    }

    /// Takes in the stored rows, and returns the nodes that have gone. With `skips_backlog`, a new
    /// node's earlier signals count as read.
    pub(in crate::hall) fn update(&self, rows: &[NodeRow], skips_backlog: bool) -> Vec<NodeId> {
        let mut nodes = self.0.lock();
        for &row in rows {
            let cursor =
                Cursor { read: if skips_backlog { row.posted } else { 0 }, is_stale: true };
            let node = nodes.entry(row.id).or_insert(Node { row, silent_rounds: 0, cursor });
            // With fewer beats than before, it lost its lease and has come back.
            node.cursor.is_stale |= row.beats < node.row.beats;
            if row.beats != node.row.beats {
                node.silent_rounds = 0;
            }
            node.row = row;
        }
        nodes.extract_if(|id, _| rows.iter().all(|row| row.id != *id)).map(|(id, _)| id).collect()
    }

    pub(in crate::hall) fn unread(&self) -> Vec<(NodeId, Cursor)> {
        let has_unread = |node: &&Node| node.cursor.is_stale || node.row.posted > node.cursor.read;
        self.0.lock().values().filter(has_unread).map(|node| (node.row.id, node.cursor)).collect()
    }

    /// Moves a cursor on to notice `number`, after a read that began at `from`.
    pub(in crate::hall) fn mark_read(&self, id: NodeId, from: Cursor, number: i64) {
        if let Some(Node { cursor, .. }) = self.0.lock().get_mut(&id) {
            cursor.read = cursor.read.max(number);
            cursor.is_stale &= !from.is_stale;
        }
    }

    pub(super) fn mark_all_stale(&self) {
        self.0.lock().values_mut().for_each(|node| node.cursor.is_stale = true);
    }

    pub(in crate::hall) fn reset_silence(&self) {
        self.0.lock().values_mut().for_each(|node| node.silent_rounds = 0);
    }

    /// Counts one more round, and returns the nodes whose leases have ended.
    pub(in crate::hall) fn count_round(&self) -> Vec<NodeRow> {
        let mut nodes = self.0.lock();
        nodes.values_mut().for_each(|node| node.silent_rounds += 1);
        let has_ended = |node: &&Node| node.row.has_left || node.silent_rounds > LEASE_ROUNDS;
        nodes.values().filter(has_ended).map(|node| node.row).collect()
    }
}
