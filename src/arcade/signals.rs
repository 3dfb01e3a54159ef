//! Things that happen to connections, wherever in the hall they were set off.

use std::sync::Arc;

use super::Arcade;
use super::presence::Connection;
use crate::play::PlayerId;
use crate::store::{StoreError, Target};

#[derive(Debug, Clone)]
pub(super) enum Signal {
    /// Ends the connections of a player or a network. An operator is never taken for their address.
    Evict {
        target: Target,
        reason: Arc<str>,
    },
    /// Ends a player's connections that came with one key.
    EvictKey {
        player: PlayerId,
        key: String,
        reason: Arc<str>,
    },
    Announce(Arc<str>),
    SanctionsChanged,
}

impl Arcade {
    pub(super) async fn signal(&self, signal: Signal) -> Result<(), StoreError> {
        match signal {
            Signal::Evict { target, reason } => self.evict(&reason, |player, connection| {
                target.covers(player, connection.address.filter(|_| !connection.is_operator))
            }),
            Signal::EvictKey { player, key, reason } => self.evict(&reason, |owner, connection| {
                owner == player && connection.key.as_ref() == Some(&key)
            }),
            Signal::Announce(text) => {
                for (_, connection) in self.presence.lock().connections() {
                    connection.inbox.post(|pending| pending.announcement = Some(text.clone()));
                }
            }
            Signal::SanctionsChanged => self.load_sanctions().await?,
        }
        Ok(())
    }

    fn evict(&self, reason: &Arc<str>, is_meant: impl Fn(PlayerId, &Connection) -> bool) {
        for (player, connection) in self.presence.lock().connections() {
            if is_meant(player, connection) {
                connection.inbox.evict(reason.clone());
            }
        }
    }

    pub(super) async fn load_sanctions(&self) -> Result<(), StoreError> {
        *self.sanctions.lock() = self.store.sanctions(self.clock.now()).await?;
        Ok(())
    }
}
