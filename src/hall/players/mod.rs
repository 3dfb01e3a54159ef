//! Finding and changing players, online or not.

mod naming;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use super::cluster::{Cluster, Signal};
use super::departures::{Departure, Departures};
use super::lobby::Lobby;
use super::presence::SharedPresence;
use super::sanctions::Sanctions;
use super::services::Services;
use super::{LimitKey, names};
use crate::api::{
    DELETED, Error, GUEST_MARK, ListedMatch, Peer, Player, find_typed, is_same_name, is_typed_as,
};
use crate::game::refuse;
use crate::matches::{Listed, Match, PlayerId};
use crate::store::StoreError;
use crate::text::{or_list, quoted, text};

/// For a mistyped name: how many are compared from each place, by how many letters, and how alike
/// in percent a suggestion must be.
const NAMES_COMPARED: u32 = 50;
const MAX_COMPARED: usize = 32;
const LEAST_LIKENESS: u8 = 70;

pub(super) fn new_id() -> PlayerId {
    PlayerId(rand::random_range(1..1 << 53))
}

pub(super) struct Names(HashMap<PlayerId, Arc<str>>);

impl Names {
    pub(super) fn of(&self, player: PlayerId) -> Arc<str> {
        self.0.get(&player).cloned().unwrap_or_else(|| DELETED.into())
    }
}

pub(super) struct Players {
    services: Arc<Services>,
    presence: SharedPresence,
    lobby: Arc<Lobby>,
    cluster: Arc<Cluster>,
    sanctions: Arc<Sanctions>,
    pub(super) departures: Departures,
}

impl Players {
    pub(super) fn new(
        services: Arc<Services>,
        presence: SharedPresence,
        lobby: Arc<Lobby>,
        cluster: Arc<Cluster>,
        sanctions: Arc<Sanctions>,
    ) -> Self {
        Self { services, presence, lobby, cluster, sanctions, departures: Departures::default() }
    }

    pub(super) async fn get(&self, id: PlayerId) -> Result<Player, Error> {
        if let Some(online) = self.presence.lock().get(id) {
            return Ok(online.player.clone());
        }
        // A guest on another node may not be stored yet.
        let seen = || Some(Player::guest(id, self.presence.lock().name(id)?));
        match self.stored(id).await?.or_else(seen) {
            Some(player) => Ok(player),
            None => refuse!(player_gone),
        }
    }

    pub(super) async fn stored(&self, id: PlayerId) -> Result<Option<Player>, StoreError> {
        let Some(row) = self.services.store.player(id).await? else { return Ok(None) };
        let latest =
            self.services.store.ratings_of(id).await?.into_iter().max_by_key(|row| row.updated);
        Ok(Some(Player {
            id,
            name: row.name.into(),
            settings: serde_json::from_str(&row.settings).unwrap_or_default(),
            rating: latest.map(|row| row.rating.shown()),
            blocked: Arc::new(self.services.store.blocked_by(id).await?.into_iter().collect()),
        }))
    }

    /// A player who is online anywhere in the hall, even if they came a moment ago.
    pub(super) async fn peer(&self, name: &str) -> Option<Peer> {
        self.cluster.received().await;
        self.presence.lock().peer(name)
    }

    /// Any player by name: one who is online, or else an account.
    pub(super) async fn find(&self, name: &str) -> Result<Player, Error> {
        let online = self.peer(name).await;
        if let Some(peer) = online.as_ref().filter(|peer| is_same_name(&peer.name, name)) {
            return self.get(peer.id).await;
        }
        match (self.services.store.player_like(&names::skeleton(name)).await?, online) {
            (Some(id), _) | (None, Some(Peer { id, .. })) => self.get(id).await,
            (None, None) => {
                let alike = self.names_like(name).await?;
                let advice = if alike.is_empty() {
                    text!(who_lists_players)
                } else {
                    text!(did_you_mean, names = or_list(alike))
                };
                refuse!(unknown_player, name = quoted(name), advice)
            }
        }
    }

    /// As [`Self::find`], but first among those on a player's own list, where a guest stays after leaving.
    pub(super) async fn find_listed(
        &self,
        name: &str,
        list: impl IntoIterator<Item = (PlayerId, Arc<str>)>,
    ) -> Result<(PlayerId, Arc<str>), Error> {
        let listed = list.into_iter().map(|(id, name)| ((id, name.clone()), name));
        match find_typed(listed, name) {
            Some(exact) if is_same_name(&exact.1, name) => Ok(exact),
            unmarked => match self.find(name).await {
                Err(error @ Error::Refused(_)) => unmarked.ok_or(error),
                found => found.map(|player| (player.id, player.name)),
            },
        }
    }

    /// As [`Self::find`], but also a guest who has just left or been renamed.
    pub(super) async fn find_recent(&self, name: &str) -> Result<(PlayerId, Arc<str>), Error> {
        match self.find(name).await {
            Err(error @ Error::Refused(_)) => {
                let left = self
                    .departures
                    .find(self.services.clock.now(), |own| is_typed_as(&own.name, name));
                left.map(|left| (left.player, left.name)).ok_or(error)
            }
            found => found.map(|player| (player.id, player.name)),
        }
    }

    /// Where a guest is or last was. An account has none, since its keys stand for it.
    pub(super) fn guest_addresses(&self, id: PlayerId, name: &str) -> Vec<IpAddr> {
        let online = self.presence.lock().addresses(id);
        match online {
            _ if !name.starts_with(GUEST_MARK) => Vec::new(),
            online if !online.is_empty() => online,
            _ => self
                .departures
                .find(self.services.clock.now(), |own| own.player == id)
                .and_then(|left| left.address)
                .into_iter()
                .collect(),
        }
    }

    /// Has every node remember a guest whose name is on no list from now on.
    pub(super) fn note_departure(&self, player: &Player, address: Option<IpAddr>) {
        if player.is_guest() {
            let (name, time) = (player.name.clone(), self.services.clock.now());
            let departure = Departure { player: player.id, name, address, time };
            self.departures.add(departure.clone());
            self.cluster.publish_signal(Signal::GuestLeft(departure));
        }
    }

    /// A few names that a mistyped one may have meant, the likeliest first.
    async fn names_like(&self, typed: &str) -> Result<Vec<String>, StoreError> {
        let skeleton: String = names::skeleton(typed).chars().take(MAX_COMPARED).collect();
        let mut known: Vec<String> = self
            .page("", "", NAMES_COMPARED as usize)
            .0
            .iter()
            .map(|peer| peer.name.to_string())
            .collect();
        for letters in [0, 1, 3] {
            let start: String = skeleton.chars().take(letters).collect();
            known.extend(self.services.store.names_from(&start, NAMES_COMPARED).await?);
        }
        let likeness =
            |name: &String| (strsim::jaro_winkler(&skeleton, &names::skeleton(name)) * 100.0) as u8;
        known.retain(|name| likeness(name) >= LEAST_LIKENESS);
        known.sort_by_cached_key(|name| (std::cmp::Reverse(likeness(name)), name.clone()));
        known.dedup();
        known.truncate(3);
        Ok(known)
    }

    pub(super) async fn name(&self, player: PlayerId) -> Result<Arc<str>, StoreError> {
        let online = self.presence.lock().name(player);
        match online {
            Some(name) => Ok(name),
            None => Ok(self
                .services
                .store
                .player(player)
                .await?
                .map_or(DELETED.into(), |row| row.name.into())),
        }
    }

    /// As [`Self::name`] for each, with one query.
    pub(super) async fn names(
        &self,
        players: impl IntoIterator<Item = PlayerId>,
    ) -> Result<Names, StoreError> {
        let (mut names, mut offline) = (HashMap::new(), Vec::new());
        for player in players {
            match self.presence.lock().name(player) {
                Some(name) => _ = names.insert(player, name),
                None => offline.push(player),
            }
        }
        if !offline.is_empty() {
            let stored = self.services.store.names_of(&offline).await?;
            names.extend(stored.into_iter().map(|(player, name)| (player, name.into())));
        }
        Ok(Names(names))
    }

    pub(super) async fn add_names(&self, game: &mut Match) -> Result<(), StoreError> {
        for player in game.named_players() {
            if !game.names.iter().any(|(named, _)| *named == player) {
                let name = self.name(player).await?;
                Arc::make_mut(&mut game.names).push((player, name));
            }
        }
        Ok(())
    }

    /// Looks up the names in a list. `owner` is the player whose list it is.
    pub(super) async fn listed(
        &self,
        rows: Vec<Listed>,
        owner: Option<PlayerId>,
    ) -> Result<Vec<ListedMatch>, StoreError> {
        let listings = rows.iter().filter_map(Listed::known);
        let players =
            listings.flat_map(|own| own.seats.iter().copied().chain([own.mode.ghost_player()]));
        let known = self.names(players.flatten().collect::<Vec<_>>()).await?;
        let listed = |row: Listed| {
            let names = row.known().map_or(Vec::new(), |own| {
                let name = |seat: &Option<PlayerId>| {
                    seat.map_or_else(|| own.mode.computer_name(), |player| known.of(player))
                };
                own.seats.iter().map(name).collect()
            });
            let ghost =
                row.known().and_then(|own| own.mode.ghost_player()).map(|player| known.of(player));
            ListedMatch::new(row, names, ghost, owner)
        };
        Ok(rows.into_iter().map(listed).collect())
    }

    /// A page of those online whose names begin with `prefix`, and how many are online in all.
    pub(super) fn page(&self, prefix: &str, after: &str, most: usize) -> (Vec<Peer>, usize) {
        let presence = self.presence.lock();
        (presence.page(prefix, after, most), presence.count())
    }

    /// The keys that a player's actions count against, for work done without their connection at hand.
    pub(super) fn limit_keys(&self, id: PlayerId) -> Vec<LimitKey> {
        self.services.rate_limits.keys(id, self.presence.lock().address(id))
    }

    /// Tells the lobbies of every node that a player has come or gone here, or looks different.
    pub(super) fn announce(&self, id: PlayerId) {
        self.lobby.touch();
        self.cluster.publish_player(id);
    }

    /// Changes a player for their connections to this node.
    pub(super) fn update_here(&self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        self.presence.lock().update(id, change);
        self.announce(id);
    }

    /// Brings a change that has been stored to all of a player's connections.
    pub(super) fn update(&self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        self.update_here(id, change);
        let is_elsewhere = self.presence.lock().is_elsewhere(id);
        if is_elsewhere {
            self.cluster.publish_signal(Signal::PlayerChanged(id));
        }
    }
}
