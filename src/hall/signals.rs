//! Acting on signals, whichever node they came from.

use std::sync::Arc;

use super::cluster::{Cluster, Signal};
use super::dismissal::Farewell;
use super::gatherings::Gatherings;
use super::lobby::Lobby;
use super::matches::Matches;
use super::players::Players;
use super::presence::{Connection, SharedPresence};
use super::sanctions::Sanctions;
use crate::api::{ChatLine, Player};
use crate::matches::{MatchId, PlayerId};
use crate::store::StoreError;
use crate::text::ToText;

pub(super) struct Signals {
    pub(super) presence: SharedPresence,
    pub(super) lobby: Arc<Lobby>,
    pub(super) cluster: Arc<Cluster>,
    pub(super) sanctions: Arc<Sanctions>,
    pub(super) players: Arc<Players>,
    pub(super) matches: Arc<Matches>,
    pub(super) gatherings: Arc<Gatherings>,
}

impl Signals {
    /// Applies a signal here, and returns once the other nodes can.
    pub(super) async fn send(&self, signal: Signal) -> Result<(), StoreError> {
        let applied = self.apply(&signal).await;
        self.cluster.publish_signal(signal);
        self.cluster.published().await;
        applied
    }

    /// Talk does not wait for the other nodes.
    pub(super) fn say(&self, room: Option<MatchId>, line: ChatLine) {
        self.add_chat(room, line.clone());
        self.cluster.publish_signal(Signal::Say { room, line });
    }

    pub(super) fn lead_spectators(&self, of: MatchId, next: MatchId) {
        self.set_rematch(of, next);
        self.cluster.publish_signal(Signal::Rematch { of, next });
    }

    pub(super) async fn apply(&self, signal: &Signal) -> Result<(), StoreError> {
        match *signal {
            Signal::Evict { ref target, ref farewell } => {
                self.evict(farewell, |player, connection| {
                    target.covers(
                        player,
                        connection.address.filter(|_| !connection.is_operator),
                        connection.key.as_deref(),
                    )
                })
            }
            Signal::EvictKey { player, ref key, ref farewell } => self
                .evict(farewell, |owner, connection| {
                    owner == player && connection.key.as_ref() == Some(key)
                }),
            Signal::Announce(ref text) => {
                for (_, connection) in self.presence.lock().connections() {
                    connection.inbox.post(|pending| pending.announcement = Some(text.clone()));
                }
            }
            Signal::SanctionsChanged => self.sanctions.reload().await?,
            Signal::Say { room, ref line } => self.add_chat(room, line.clone()),
            Signal::Rematch { of, next } => self.set_rematch(of, next),
            Signal::GuestLeft(ref departure) => self.players.departures.add(departure.clone()),
            Signal::GatheringChanged(id) => self.gatherings.mark_stale(id),
            Signal::Told(player) => {
                for connection in self.presence.lock().connections_of(player) {
                    connection.inbox.post(|pending| pending.messages = true);
                }
            }
            Signal::Renamed { player, ref name } => self.players.show_rename(player, name),
            Signal::PlayerChanged(id) => {
                let is_here = self.presence.lock().get(id).is_some();
                if is_here && let Some(stored) = self.players.stored(id).await? {
                    self.players.update_here(id, |player| {
                        *player = Player { name: player.name.clone(), ..stored }
                    });
                }
            }
        }
        Ok(())
    }

    fn set_rematch(&self, of: MatchId, next: MatchId) {
        self.matches.registry.get(of).inspect(|live| live.set_rematch(next));
    }

    fn add_chat(&self, room: Option<MatchId>, line: ChatLine) {
        match room.map(|id| self.matches.registry.get(id)) {
            Some(Some(live)) => live.add_chat(line),
            Some(None) => {}
            None => self.lobby.add_chat(line),
        }
    }

    fn evict(&self, farewell: &Farewell, is_meant: impl Fn(PlayerId, &Connection) -> bool) {
        for (player, connection) in self.presence.lock().connections() {
            if is_meant(player, connection) {
                connection.inbox.evict(farewell.to_text());
            }
        }
    }
}
