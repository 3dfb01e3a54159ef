//! Reading which other nodes there are, who is online through them, and their signals.

use std::collections::HashSet;
use std::sync::Arc;

use crate::hall::cluster::{Cluster, Cursor, NoticeBody, Signal};
use crate::hall::lobby::Lobby;
use crate::hall::presence::SharedPresence;
use crate::hall::signals::Signals;
use crate::store::{NodeId, Sharing, Store, StoreError};

pub(in crate::hall) struct NoticeReader {
    pub(in crate::hall) store: Store,
    pub(in crate::hall) presence: SharedPresence,
    pub(in crate::hall) lobby: Arc<Lobby>,
    pub(in crate::hall) cluster: Arc<Cluster>,
    pub(in crate::hall) signals: Arc<Signals>,
}

impl NoticeReader {
    /// With `skips_backlog`, the signals that a newly seen node gave earlier are passed over.
    pub(super) async fn receive(&self, skips_backlog: bool) -> Result<(), StoreError> {
        let (rows, nodes) = (self.store.other_nodes().await?, &self.cluster.nodes);
        let was_alone = nodes.count() == 0;
        for gone in nodes.update(&rows, skips_backlog) {
            self.presence.lock().forget_node(gone);
            self.lobby.touch();
            self.lobby.mark_lists_stale();
            self.cluster.request_poll();
        }
        if was_alone && self.store.sharing() != Sharing::Server {
            self.cluster.publish_everyone();
        }
        for (node, cursor) in nodes.unread() {
            self.receive_from(node, cursor).await?;
        }
        Ok(())
    }

    async fn receive_from(&self, node: NodeId, cursor: Cursor) -> Result<(), StoreError> {
        let Cursor { read, is_stale } = cursor;
        let notices = self.store.notices(node, if is_stale { 0 } else { read }).await?;
        let (latest, mut signals) = (notices.last().map_or(0, |notice| notice.number), Vec::new());
        {
            let mut presence = self.presence.lock();
            if is_stale {
                presence.forget_node(node);
            }
            for notice in notices {
                match (serde_json::from_str(&notice.body), notice.player) {
                    (Ok(NoticeBody::Here(status)), Some(player)) => {
                        presence.set_remote(node, player, Some(status))
                    }
                    (Ok(NoticeBody::Gone), Some(player)) => presence.set_remote(node, player, None),
                    (Ok(NoticeBody::Signal(signal)), _) if notice.number > read => {
                        signals.push((notice.number, signal))
                    }
                    // Already acted on, or from a later release.
                    _ => {}
                }
            }
        }
        self.lobby.touch();
        let mut reloaded = HashSet::new();
        for (number, signal) in signals {
            // Reading a player once takes in every change that has been published.
            if !matches!(signal, Signal::PlayerChanged(id) if !reloaded.insert(id)) {
                self.signals.apply(&signal).await?;
            }
            self.cluster.nodes.mark_read(node, cursor, number);
        }
        self.cluster.nodes.mark_read(node, cursor, latest);
        Ok(())
    }
}
