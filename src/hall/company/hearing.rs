//! Reading which other nodes there are, who is online through them, and their signals.

use std::collections::HashSet;
use std::sync::atomic::Ordering;

use super::posting::Body;
use crate::hall::Hall;
use crate::hall::signals::Signal;
use crate::store::{NodeId, NodeRow, Sharing, StoreError};

/// Another node.
pub(super) struct Node {
    pub(super) row: NodeRow,
    /// The rounds since its lease was last seen to be renewed.
    pub(super) silence: u32,
    /// The number of the last notice that has been acted on.
    read: i64,
    /// Its players must be read again from the start.
    is_stale: bool,
}

impl Hall {
    pub(super) fn hear_everything(&self) {
        self.company.fellows.lock().values_mut().for_each(|fellow| fellow.is_stale = true);
        self.company.hearing.request();
    }

    /// At the start, signals that were given earlier are passed over.
    pub(super) async fn hear(&self, is_start: bool) -> Result<(), StoreError> {
        let rows = self.store.other_nodes().await?;
        let was_alone = self.company.others() == 0;
        let (mut unread, mut gone) = (Vec::new(), Vec::new());
        {
            let known = &mut *self.company.fellows.lock();
            gone.extend(
                known.extract_if(|id, _| rows.iter().all(|row| row.id != *id)).map(|(id, _)| id),
            );
            for &row in &rows {
                let read = if is_start { row.posted } else { 0 };
                let fellow =
                    known.entry(row.id).or_insert(Node { row, silence: 0, read, is_stale: true });
                // With fewer beats than before, it was given up and has come back.
                fellow.is_stale |= row.beats < fellow.row.beats;
                if row.beats != fellow.row.beats {
                    fellow.silence = 0;
                }
                fellow.row = row;
                if fellow.is_stale || row.posted > fellow.read {
                    unread.push((row.id, fellow.read, fellow.is_stale));
                }
            }
        }
        for node in gone {
            self.presence.lock().forget(node);
            self.touch_lobby(true);
            self.company.is_poll_due.store(true, Ordering::SeqCst);
        }
        if was_alone && self.store.sharing() != Sharing::Server {
            self.post_everyone();
        }
        for (node, read, is_stale) in unread {
            self.read_notices(node, read, is_stale).await?;
        }
        Ok(())
    }

    async fn read_notices(
        &self,
        node: NodeId,
        read: i64,
        is_stale: bool,
    ) -> Result<(), StoreError> {
        let notices = self.store.notices(node, if is_stale { 0 } else { read }).await?;
        let (latest, mut signals) = (notices.last().map_or(0, |notice| notice.number), Vec::new());
        {
            let mut presence = self.presence.lock();
            if is_stale {
                presence.forget(node);
            }
            for notice in notices {
                match (serde_json::from_str(&notice.body), notice.player) {
                    (Ok(Body::Here(sighting)), Some(player)) => {
                        presence.sight(node, player, Some(sighting))
                    }
                    (Ok(Body::Gone), Some(player)) => presence.sight(node, player, None),
                    (Ok(Body::Signal(signal)), _) if notice.number > read => {
                        signals.push((notice.number, signal))
                    }
                    // Already acted on, or from a later release.
                    _ => {}
                }
            }
        }
        let keep_place = |number: i64| {
            if let Some(fellow) = self.company.fellows.lock().get_mut(&node) {
                fellow.read = fellow.read.max(number);
                fellow.is_stale &= !is_stale;
            }
        };
        self.touch_lobby(false);
        let mut reloaded = HashSet::new();
        for (number, signal) in signals {
            // Reading a player once takes in every change that has been posted.
            if !matches!(signal, Signal::PlayerChanged(id) if !reloaded.insert(id)) {
                self.obey(&signal).await?;
            }
            keep_place(number);
        }
        keep_place(latest);
        Ok(())
    }
}
