//! Who is online. Every operation costs the same with ten thousand players as with ten.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::net::IpAddr;
use std::ops::Bound;
use std::sync::{Arc, Weak};

use super::Settings;
use super::inbox::{Chat, Inbox};
use super::names::{GUEST_MARK, likeness};
use crate::play::rating::Shown;
use crate::play::{Listing, MatchId, PlayerId};

#[derive(Debug, Clone)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    /// A guest's begins with `~`.
    pub(crate) name: Arc<str>,
    pub(crate) settings: Settings,
    /// In the game that they last played rated.
    pub(crate) rating: Option<Shown>,
    pub(super) blocked: Arc<HashSet<PlayerId>>,
}

impl Player {
    pub(crate) fn is_guest(&self) -> bool {
        self.name.starts_with(GUEST_MARK)
    }
}

/// One of a player's connections.
#[derive(Default)]
pub(super) struct Connection {
    pub(super) inbox: Arc<Inbox>,
    pub(super) key: Option<String>,
    pub(super) address: Option<IpAddr>,
    pub(super) is_operator: bool,
    pub(super) is_bot: bool,
    /// What it is doing, and in which match.
    pub(super) activity: Option<(&'static str, MatchId)>,
}

pub(super) struct Online {
    pub(super) player: Player,
    pub(super) connections: Vec<Connection>,
}

impl Online {
    fn peer(&self) -> Peer {
        let activity = self.connections.iter().rev().find_map(|connection| connection.activity);
        Peer {
            id: self.player.id,
            name: self.player.name.clone(),
            rating: self.player.rating,
            is_bot: self.connections.iter().all(|connection| connection.is_bot),
            activity: activity.map_or("in the lobby", |(what, _)| what),
            in_match: activity.map(|(_, id)| id),
        }
    }
}

/// A player as others see them in a list.
#[derive(Debug, Clone)]
pub(crate) struct Peer {
    pub(crate) id: PlayerId,
    pub(crate) name: Arc<str>,
    pub(crate) rating: Option<Shown>,
    pub(crate) is_bot: bool,
    pub(crate) activity: &'static str,
    pub(crate) in_match: Option<MatchId>,
}

impl Peer {
    /// The name, marked if it is a bot's.
    pub(crate) fn label(&self) -> String {
        format!("{}{}", self.name, if self.is_bot { " (bot)" } else { "" })
    }
}

#[derive(Default)]
pub(super) struct Presence {
    online: HashMap<PlayerId, Online>,
    by_name: BTreeMap<String, PlayerId>,
    by_likeness: HashMap<String, PlayerId>,
    pub(super) chat: Chat,
    pub(super) seeks: Arc<Vec<Listing>>,
    pub(super) live: Arc<Vec<Listing>>,
    pub(super) are_lists_stale: bool,
    /// Rises with every change that a lobby shows.
    version: u64,
    /// The connections that want to hear of the next change, with the version that each has seen.
    watchers: VecDeque<(u64, Weak<Inbox>)>,
}

impl Presence {
    pub(super) fn count(&self) -> usize {
        self.online.len()
    }

    pub(super) fn get(&self, id: PlayerId) -> Option<&Online> {
        self.online.get(&id)
    }

    pub(super) fn connections(&self) -> impl Iterator<Item = (PlayerId, &Connection)> {
        self.online.iter().flat_map(|(&id, online)| {
            online.connections.iter().map(move |connection| (id, connection))
        })
    }

    /// A guest can be named without the `~` when no account online has the same name.
    pub(super) fn named(&self, name: &str) -> Option<&Online> {
        let find = |name: &str| self.online.get(self.by_name.get(&name.to_lowercase())?);
        find(name).or_else(|| find(&format!("{GUEST_MARK}{name}")))
    }

    pub(super) fn peer(&self, name: &str) -> Option<Peer> {
        self.named(name).map(Online::peer)
    }

    pub(super) fn is_free_for(&self, name: &str, id: PlayerId) -> bool {
        self.by_likeness.get(&likeness(name)).is_none_or(|&holder| holder == id)
    }

    pub(super) fn enter(&mut self, player: &Player, connection: Connection) {
        self.list(player);
        let online = self
            .online
            .entry(player.id)
            .or_insert(Online { player: player.clone(), connections: Vec::with_capacity(1) });
        online.connections.push(connection);
    }

    /// Returns whether that was the player's last connection.
    pub(super) fn leave(&mut self, id: PlayerId, inbox: &Arc<Inbox>) -> bool {
        let Some(online) = self.online.get_mut(&id) else { return false };
        online.connections.retain(|connection| !Arc::ptr_eq(&connection.inbox, inbox));
        let is_gone = online.connections.is_empty();
        if is_gone {
            self.unlist(id);
            self.online.remove(&id);
        }
        is_gone
    }

    pub(super) fn connection(
        &mut self,
        id: PlayerId,
        inbox: &Arc<Inbox>,
    ) -> Option<&mut Connection> {
        self.online
            .get_mut(&id)?
            .connections
            .iter_mut()
            .find(|connection| Arc::ptr_eq(&connection.inbox, inbox))
    }

    /// Changes a player, and tells each of their connections.
    pub(super) fn update(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        self.unlist(id);
        let Some(online) = self.online.get_mut(&id) else { return };
        change(&mut online.player);
        online
            .connections
            .iter()
            .for_each(|connection| connection.inbox.post(|pending| pending.account = true));
        let player = online.player.clone();
        self.list(&player);
    }

    fn list(&mut self, player: &Player) {
        self.by_name.insert(player.name.to_lowercase(), player.id);
        self.by_likeness.insert(likeness(&player.name), player.id);
    }

    fn unlist(&mut self, id: PlayerId) {
        if let Some(Online { player, .. }) = self.online.get(&id) {
            self.by_name.remove(&player.name.to_lowercase());
            self.by_likeness.remove(&likeness(&player.name));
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
            let from =
                if after < *prefix { Bound::Included(prefix) } else { Bound::Excluded(&after) };
            self.by_name
                .range::<String, _>((from, Bound::Unbounded))
                .take_while(move |(name, _)| name.starts_with(prefix))
        });
        matching.filter_map(|(_, id)| self.online.get(id)).take(most).map(Online::peer).collect()
    }

    pub(super) fn touch(&mut self) {
        self.version += 1;
    }

    pub(super) fn watch(&mut self, inbox: &Arc<Inbox>) {
        self.watchers.push_back((self.version, Arc::downgrade(inbox)));
    }

    /// Wakes the `most` watchers who have waited longest, and says whether more are behind.
    pub(super) fn wake_watchers(&mut self, most: usize) -> bool {
        let mut woken = 0;
        while self.watchers.front().is_some_and(|&(seen, _)| seen < self.version) {
            if woken == most {
                return true;
            }
            if let Some(inbox) = self.watchers.pop_front().and_then(|(_, inbox)| inbox.upgrade()) {
                inbox.post(|pending| pending.lobby = true);
                woken += 1;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hall(names: impl Iterator<Item = String>) -> (Presence, Vec<Arc<Inbox>>) {
        let mut presence = Presence::default();
        let enter = |(id, name): (i64, String)| {
            let player = Player {
                id: PlayerId(id),
                name: name.into(),
                settings: Settings::default(),
                rating: None,
                blocked: Arc::default(),
            };
            let inbox = Arc::<Inbox>::default();
            presence.enter(&player, Connection { inbox: inbox.clone(), ..Connection::default() });
            presence.watch(&inbox);
            inbox
        };
        let inboxes = (0..).zip(names).map(enter).collect();
        (presence, inboxes)
    }

    #[test]
    fn many_arrivals_wake_a_bounded_number_at_a_time_and_each_once() {
        let (mut presence, inboxes) = hall((0..10_000).map(|number| format!("p{number}")));
        let woken = || inboxes.iter().filter(|inbox| inbox.take().lobby).count();
        assert!(!presence.wake_watchers(20));
        (0..500).for_each(|_| presence.touch());
        assert!(presence.wake_watchers(20));
        assert_eq!(woken(), 20);
        while presence.wake_watchers(20) {}
        assert_eq!(woken(), 9_980);
    }

    #[test]
    fn lists_are_searched_and_paged() {
        let (presence, _) =
            hall(["bo", "Ann", "~andy", "anna", "~cy"].into_iter().map(String::from));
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
