//! Who is online. Every operation costs the same with ten thousand players as with ten.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inbox::Inbox;
use super::names::skeleton;
use crate::api::{Activity, GUEST_MARK, Peer, Player};
use crate::gatherings::Availability;
use crate::grid::Pos;
use crate::matches::rating::Shown;
use crate::matches::{MatchId, PlayerId};
use crate::store::NodeId;

/// One of a player's connections.
#[derive(Default)]
pub(super) struct Connection {
    pub(super) inbox: Arc<Inbox>,
    pub(super) key: Option<String>,
    pub(super) address: Option<IpAddr>,
    pub(super) is_operator: bool,
    pub(super) is_bot: bool,
    /// What it is doing, and in which match.
    pub(super) activity: Option<(Activity, MatchId)>,
    /// Whether people are waiting on it in that match.
    pub(super) is_awaited: bool,
    /// Its row and column on a shared board.
    pub(super) cursor: Option<[u8; 2]>,
}

pub(super) struct Online {
    pub(super) player: Player,
    pub(super) connections: Vec<Connection>,
}

/// A player as one node sees them. Nodes of different releases read it, so fields may only be added.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct PlayerStatus {
    name: Arc<str>,
    rating: Option<Shown>,
    is_bot: bool,
    activity: Option<(Activity, MatchId)>,
    addresses: Vec<IpAddr>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    awaited_in: Option<MatchId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cursor: Option<[u8; 2]>,
}

/// What the others at a match can see of a player.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sighting {
    Spectator(MatchId),
    Cursor(MatchId, [u8; 2]),
}

pub(super) type SharedPresence = Arc<parking_lot::Mutex<Presence>>;

#[derive(Default)]
pub(super) struct Presence {
    online: HashMap<PlayerId, Online>,
    elsewhere: HashMap<PlayerId, Vec<(NodeId, PlayerStatus)>>,
    /// Everyone in the hall. Two guests can share a name if they came while the store was away.
    by_name: BTreeSet<(String, PlayerId)>,
    by_skeleton: BTreeSet<(String, PlayerId)>,
    spectators: HashMap<MatchId, usize>,
    /// The matches whose audience has changed, and whether a cursor has.
    changed_audiences: HashMap<MatchId, bool>,
}

fn holders(list: &BTreeSet<(String, PlayerId)>, key: String) -> impl Iterator<Item = PlayerId> {
    list.range((key.clone(), PlayerId(i64::MIN))..=(key, PlayerId(i64::MAX))).map(|&(_, id)| id)
}

fn awaited_in(connections: &[Connection]) -> Option<MatchId> {
    Some(connections.iter().find(|connection| connection.is_awaited)?.activity.as_ref()?.1)
}

impl Presence {
    /// In the whole hall.
    pub(super) fn count(&self) -> usize {
        self.by_name.len()
    }

    /// The address of one of a player's connections here.
    pub(super) fn address(&self, id: PlayerId) -> Option<IpAddr> {
        self.online.get(&id)?.connections.first()?.address
    }

    pub(super) fn count_here(&self) -> usize {
        self.online.len()
    }

    pub(super) fn here(&self) -> Vec<PlayerId> {
        self.online.keys().copied().collect()
    }

    pub(super) fn is_online(&self, id: PlayerId) -> bool {
        self.name(id).is_some()
    }

    /// A connection to one of the `silent` nodes does not count.
    pub(super) fn availability(&self, id: PlayerId, silent: &[NodeId]) -> Availability {
        let here = self.online.get(&id).map(|online| awaited_in(&online.connections));
        let elsewhere = self
            .elsewhere
            .get(&id)
            .into_iter()
            .flatten()
            .filter(|(node, _)| !silent.contains(node));
        let awaited = here.into_iter().chain(elsewhere.map(|(_, status)| status.awaited_in)).max();
        awaited.map_or(Availability::Offline, |game| {
            game.map_or(Availability::Free, Availability::Busy)
        })
    }

    pub(super) fn is_elsewhere(&self, id: PlayerId) -> bool {
        self.elsewhere.contains_key(&id)
    }

    pub(super) fn name(&self, id: PlayerId) -> Option<Arc<str>> {
        let here = self.online.get(&id).map(|online| &online.player.name);
        here.or_else(|| Some(&self.elsewhere.get(&id)?.last()?.1.name)).cloned()
    }

    /// A player who is connected to this node.
    pub(super) fn get(&self, id: PlayerId) -> Option<&Online> {
        self.online.get(&id)
    }

    pub(super) fn connections(&self) -> impl Iterator<Item = (PlayerId, &Connection)> {
        self.online.iter().flat_map(|(&id, online)| {
            online.connections.iter().map(move |connection| (id, connection))
        })
    }

    pub(super) fn connections_of(&self, id: PlayerId) -> &[Connection] {
        self.get(id).map_or(&[], |online| &online.connections)
    }

    pub(super) fn status(&self, id: PlayerId) -> Option<PlayerStatus> {
        let Online { player, connections } = self.online.get(&id)?;
        let activity = connections.iter().rev().find_map(|connection| connection.activity.clone());
        let addresses = connections.iter().filter_map(|connection| connection.address);
        Some(PlayerStatus {
            name: player.name.clone(),
            rating: player.rating,
            is_bot: connections.iter().all(|connection| connection.is_bot),
            activity,
            awaited_in: awaited_in(connections),
            cursor: connections.iter().rev().find_map(|connection| connection.cursor),
            addresses: addresses.collect::<BTreeSet<_>>().into_iter().collect(),
        })
    }

    /// Sets how another node sees a player. `None` means that they have left it.
    pub(super) fn set_remote(&mut self, node: NodeId, id: PlayerId, status: Option<PlayerStatus>) {
        self.reindex(id, |presence| {
            let statuses = presence.elsewhere.entry(id).or_default();
            statuses.retain(|(seen_by, _)| *seen_by != node);
            statuses.reserve_exact(1);
            statuses.extend(status.map(|status| (node, status)));
            if statuses.is_empty() {
                presence.elsewhere.remove(&id);
            }
        });
    }

    /// Does not wait for their own nodes to report it, so that the new name can be used at once.
    pub(super) fn rename_elsewhere(&mut self, id: PlayerId, name: &Arc<str>) {
        self.reindex(id, |presence| {
            presence
                .elsewhere
                .get_mut(&id)
                .into_iter()
                .flatten()
                .for_each(|(_, seen)| seen.name = name.clone());
        });
    }

    pub(super) fn forget_node(&mut self, node: NodeId) {
        let seen = self
            .elsewhere
            .iter()
            .filter(|(_, all)| all.iter().any(|(seen_by, _)| *seen_by == node));
        for id in seen.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.set_remote(node, id, None);
        }
    }

    /// How each node sees a player, this one first.
    fn statuses(&self, id: PlayerId) -> impl Iterator<Item = PlayerStatus> {
        let elsewhere = self.elsewhere.get(&id).into_iter().flatten().rev();
        self.status(id).into_iter().chain(elsewhere.map(|(_, status)| status.clone()))
    }

    pub(super) fn peer_by_id(&self, id: PlayerId) -> Option<Peer> {
        let mut statuses = self.statuses(id);
        let PlayerStatus { name, rating, mut is_bot, mut activity, .. } = statuses.next()?;
        for other in statuses {
            is_bot &= other.is_bot;
            activity = activity.or(other.activity);
        }
        let (activity, in_match) = activity.unzip();
        Some(Peer {
            id,
            name,
            rating,
            is_bot,
            activity: activity.unwrap_or(Activity::Lobby),
            in_match,
        })
    }

    /// On every node, in order.
    pub(super) fn addresses(&self, id: PlayerId) -> Vec<IpAddr> {
        let addresses: BTreeSet<IpAddr> =
            self.statuses(id).flat_map(|status| status.addresses).collect();
        addresses.into_iter().collect()
    }

    /// A guest can be named without the `~` when no account online has the same name.
    pub(super) fn peer(&self, name: &str) -> Option<Peer> {
        let find = |name: &str| holders(&self.by_name, name.to_lowercase()).next();
        self.peer_by_id(find(name).or_else(|| find(&format!("{GUEST_MARK}{name}")))?)
    }

    pub(super) fn is_free_for(&self, name: &str, id: PlayerId) -> bool {
        holders(&self.by_skeleton, skeleton(name)).all(|holder| holder == id)
    }

    pub(super) fn enter(&mut self, player: &Player, connection: Connection) {
        self.reindex(player.id, |presence| {
            let newcomer = Online { player: player.clone(), connections: Vec::with_capacity(1) };
            presence.online.entry(player.id).or_insert(newcomer).connections.push(connection);
        });
    }

    pub(super) fn leave(&mut self, id: PlayerId, inbox: &Arc<Inbox>) {
        self.reindex(id, |presence| {
            let Some(online) = presence.online.get_mut(&id) else { return };
            online.connections.retain(|connection| !Arc::ptr_eq(&connection.inbox, inbox));
            if online.connections.is_empty() {
                presence.online.remove(&id);
            }
        });
    }

    /// `None` if the connection is not listed.
    pub(super) fn change_connection<T>(
        &mut self,
        id: PlayerId,
        inbox: &Arc<Inbox>,
        change: impl FnOnce(&mut Connection) -> T,
    ) -> Option<T> {
        let mut result = None;
        self.reindex(id, |presence| {
            let mut connections =
                presence.online.get_mut(&id).into_iter().flat_map(|online| &mut online.connections);
            result =
                connections.find(|connection| Arc::ptr_eq(&connection.inbox, inbox)).map(change);
        });
        result
    }

    fn sighting(&self, id: PlayerId) -> Option<Sighting> {
        let here =
            self.online.get(&id).into_iter().flat_map(|online| online.connections.iter().rev());
        let elsewhere = self.elsewhere.get(&id).into_iter().flatten();
        let mut all = here
            .map(|own| (&own.activity, own.cursor))
            .chain(elsewhere.map(|(_, own)| (&own.activity, own.cursor)));
        all.find_map(|(activity, cursor)| match *activity.as_ref()? {
            (Activity::Watching, game) => Some(Sighting::Spectator(game)),
            (_, game) => Some(Sighting::Cursor(game, cursor?)),
        })
    }

    pub(super) fn spectators(&self, game: MatchId) -> usize {
        self.spectators.get(&game).copied().unwrap_or(0)
    }

    pub(super) fn cursor(&self, id: PlayerId, game: MatchId) -> Option<Pos> {
        match self.sighting(id)? {
            Sighting::Cursor(own, [row, column]) if own == game => {
                Some(Pos::new(row.into(), column.into()))
            }
            _ => None,
        }
    }

    pub(super) fn take_changed_audiences(&mut self) -> HashMap<MatchId, bool> {
        std::mem::take(&mut self.changed_audiences)
    }

    fn count_sighting(&mut self, sighting: Option<Sighting>, change: isize) {
        match sighting {
            Some(Sighting::Spectator(game)) => {
                _ = match self.spectators(game).saturating_add_signed(change) {
                    0 => self.spectators.remove(&game),
                    count => self.spectators.insert(game, count),
                };
                self.changed_audiences.entry(game).or_default();
            }
            Some(Sighting::Cursor(game, _)) => _ = self.changed_audiences.insert(game, true),
            None => {}
        }
    }

    /// Changes a player, and tells each of their connections.
    pub(super) fn update(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        self.reindex(id, |presence| {
            let Some(Online { player, connections }) = presence.online.get_mut(&id) else { return };
            change(player);
            connections
                .iter()
                .for_each(|connection| connection.inbox.post(|pending| pending.account = true));
        });
    }

    /// Keeps the indexes in step with a change to one player.
    fn reindex(&mut self, id: PlayerId, change: impl FnOnce(&mut Self)) {
        let (before, was_seen) = (self.name(id), self.sighting(id));
        change(self);
        let (after, is_seen) = (self.name(id), self.sighting(id));
        if was_seen != is_seen {
            self.count_sighting(was_seen, -1);
            self.count_sighting(is_seen, 1);
        }
        if before == after {
            return;
        }
        if let Some(name) = before {
            self.by_name.remove(&(name.to_lowercase(), id));
            self.by_skeleton.remove(&(skeleton(&name), id));
        }
        if let Some(name) = after {
            self.by_name.insert((name.to_lowercase(), id));
            self.by_skeleton.insert((skeleton(&name), id));
        }
    }

    /// Up to `most` players after the name `after` whose names begin with `search`, accounts first.
    pub(super) fn page(&self, search: &str, after: &str, most: usize) -> Vec<Peer> {
        let (search, after) = (search.to_lowercase(), after.to_lowercase());
        let prefixes = match search.is_empty() || search.starts_with(GUEST_MARK) {
            true => vec![search],
            false => vec![search.clone(), format!("{GUEST_MARK}{search}")],
        };
        let matching = prefixes.iter().flat_map(|prefix| {
            let from = match after < *prefix {
                true => (prefix.clone(), PlayerId(i64::MIN)),
                false => (after.clone(), PlayerId(i64::MAX)),
            };
            self.by_name.range(from..).take_while(move |(name, _)| name.starts_with(prefix))
        });
        matching.filter_map(|&(_, id)| self.peer_by_id(id)).take(most).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_searched_and_paged() {
        let mut presence = Presence::default();
        for (id, name) in (0..).zip(["bo", "Ann", "~andy", "anna", "~cy"]) {
            presence.enter(&Player::guest(PlayerId(id), name.into()), Connection::default());
        }
        let page = |search, after, most| {
            presence
                .page(search, after, most)
                .iter()
                .map(|peer| peer.name.to_string())
                .collect::<Vec<_>>()
        };
        assert_eq!(page("", "", 3), ["Ann", "anna", "bo"]);
        assert_eq!(page("", "bo", 3), ["~andy", "~cy"]);
        assert_eq!(page("AN", "Ann", 9), ["anna", "~andy"]);
    }
}
