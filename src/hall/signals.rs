//! Things that happen to connections, wherever in the hall they were set off.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::presence::Connection;
use super::{ChatLine, Hall, Player};
use crate::matches::{MatchId, PlayerId};
use crate::store::{StoreError, Target};

/// Nodes of different releases share a hall, so kinds and fields may be added but never changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    /// In a match, or else in the lobby.
    Say {
        room: Option<MatchId>,
        line: ChatLine,
    },
    /// It carries the name, since a guest's may not be stored.
    Renamed {
        player: PlayerId,
        name: Arc<str>,
    },
    /// A player's stored settings, blocks or rating are different.
    PlayerChanged(PlayerId),
}

impl Hall {
    /// Acts on a signal here, and returns once the other nodes can.
    pub(super) async fn signal(&self, signal: Signal) -> Result<(), StoreError> {
        let obeyed = self.obey(&signal).await;
        self.tell_others(signal);
        self.posted().await;
        obeyed
    }

    pub(super) async fn obey(&self, signal: &Signal) -> Result<(), StoreError> {
        match *signal {
            Signal::Evict { target, ref reason } => self.evict(reason, |player, connection| {
                target.covers(player, connection.address.filter(|_| !connection.is_operator))
            }),
            Signal::EvictKey { player, ref key, ref reason } => self
                .evict(reason, |owner, connection| {
                    owner == player && connection.key.as_ref() == Some(key)
                }),
            Signal::Announce(ref text) => {
                for (_, connection) in self.presence.lock().connections() {
                    connection.inbox.post(|pending| pending.announcement = Some(text.clone()));
                }
            }
            Signal::SanctionsChanged => self.load_sanctions().await?,
            Signal::Say { room, ref line } => self.add_chat(room, line.clone()),
            Signal::Renamed { player, ref name } => {
                self.update_player(player, |player| player.name = name.clone());
                self.touch_lobby(true);
            }
            Signal::PlayerChanged(id) => {
                let is_here = self.presence.lock().get(id).is_some();
                if is_here && let Some(stored) = self.stored_player(id).await? {
                    self.update_player(id, |player| {
                        *player = Player { name: player.name.clone(), ..stored }
                    });
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_chat(&self, room: Option<MatchId>, line: ChatLine) {
        match room.map(|id| self.cached(id)) {
            Some(Some(table)) => {
                table.chat.lock().add(line);
                table.viewers.lock().iter().for_each(|(_, inbox)| inbox.post(|_| {}));
            }
            Some(None) => {}
            None => {
                self.lobby.lock().chat.add(line);
                self.touch_lobby(false);
            }
        }
    }

    /// Changes a player for their connections here.
    pub(super) fn update_player(&self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        self.presence.lock().update(id, change);
        self.show_player(id);
    }

    /// Brings a change that has been stored to all of a player's connections.
    pub(super) fn change_player(&self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        self.update_player(id, change);
        let is_elsewhere = self.presence.lock().is_elsewhere(id);
        if is_elsewhere {
            self.tell_others(Signal::PlayerChanged(id));
        }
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
