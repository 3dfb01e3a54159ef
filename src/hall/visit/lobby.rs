//! The lobby's lists, and talk.

use std::sync::Arc;

use super::Client;
use crate::game::refuse;
use crate::hall::{ChatLine, Error, LimitedAction, Peer, names};
use crate::matches::Listing;
use crate::store::{SanctionKind, Stage};

pub(super) const CHAT_SHOWN: usize = 30;
/// More than any window has room for.
const PEERS_SHOWN: usize = 30;
const UNFINISHED_SHOWN: u32 = 30;
const MAX_BLOCKED: usize = 500;

/// All that the lobby shows. Its size does not depend on how many are online.
#[derive(Default)]
pub(crate) struct Lobby {
    pub(crate) online: usize,
    /// The first few others.
    pub(crate) peers: Vec<Peer>,
    pub(crate) seeks: Arc<Vec<Listing>>,
    pub(crate) live: Arc<Vec<Listing>>,
    pub(crate) unfinished: Arc<Vec<Listing>>,
    pub(crate) chat: Vec<ChatLine>,
}

impl Client {
    /// The lobby as it is now. The next change to it will come as news.
    pub(crate) async fn lobby(&mut self) -> Lobby {
        if self.unfinished.is_none() {
            self.unfinished = self.unfinished().await.ok().map(Arc::new);
        }
        self.watch_lobby();
        let (mut peers, online) = self.who("", "", PEERS_SHOWN);
        peers.retain(|peer| peer.id != self.me.id);
        let (lobby, common) = (&self.arcade.lobby, self.arcade.lobby.lists());
        Lobby {
            online,
            peers,
            seeks: common.seeks.clone(),
            live: common.live.clone(),
            unfinished: self.unfinished.clone().unwrap_or_default(),
            chat: self
                .audible(lobby.chat_after(lobby.latest_chat().saturating_sub(CHAT_SHOWN as u64))),
        }
    }

    /// Asks to hear of the lobby's next change, which may be chat.
    pub(crate) fn watch_lobby(&mut self) {
        if self.is_listed && !std::mem::replace(&mut self.is_watching_lobby, true) {
            let common = &self.arcade.lobby;
            common.watch(&self.inbox);
            // Whatever was said since the last look would otherwise wait for the next change.
            if common.latest_chat() > self.heard_in_lobby {
                self.inbox.wake();
            }
        }
    }

    /// Makes sure that [`Self::who`] has those who came to another node a moment ago.
    pub(crate) async fn look_around(&self) {
        self.arcade.cluster.received().await;
    }

    /// A page of those online whose names begin with `search`, and how many are online in all.
    pub(crate) fn who(&self, search: &str, after: &str, most: usize) -> (Vec<Peer>, usize) {
        let presence = self.arcade.presence.lock();
        (presence.page(search, after, most), presence.count())
    }

    pub(crate) async fn seeks(&self) -> Result<Vec<Listing>, Error> {
        Ok(self.arcade.players.listed(Stage::Seek).await?)
    }

    pub(crate) async fn live_games(&self) -> Result<Vec<Listing>, Error> {
        Ok(self.arcade.players.listed(Stage::Live).await?)
    }

    /// This player's unfinished games, the latest first.
    pub(crate) async fn unfinished(&self) -> Result<Vec<Listing>, Error> {
        if !self.is_stored {
            return Ok(Vec::new());
        }
        Ok(self
            .arcade
            .players
            .named(
                self.arcade
                    .services
                    .store
                    .matches_of(self.me.id, Stage::Parked, 0, UNFINISHED_SHOWN)
                    .await?,
            )
            .await?)
    }

    /// Whether talk goes to the lobby. It does unless other people share the open match.
    pub(crate) fn talks_in_lobby(&self) -> bool {
        self.game().is_none_or(|game| game.terms().is_none() && self.seat().is_some())
    }

    pub(super) fn check_unmuted(&self) -> Result<(), Error> {
        Ok(self.arcade.check_unsanctioned(SanctionKind::Mute, Some(self.me.id), &self.arrival)?)
    }

    pub(crate) fn say(&mut self, typed: &str) -> Result<(), Error> {
        let text = names::clean_chat(typed)?.into();
        self.check_unmuted()?;
        self.arcade.rate_limits.count(LimitedAction::Chat, self.doers())?;
        let line = ChatLine {
            number: 0,
            from: self.me.id,
            name: self.me.name.clone(),
            text,
            is_from_spectator: self.seat().is_none(),
        };
        let room = self.game().filter(|_| !self.talks_in_lobby()).map(|game| game.id);
        self.arcade.signals.say(room, line);
        // The speaker does not wait their turn to see it.
        self.inbox.wake();
        Ok(())
    }

    pub(crate) fn match_chat(&self) -> &[ChatLine] {
        self.open.as_ref().map_or(&[], |open| &open.chat)
    }

    fn audible(&self, mut lines: Vec<ChatLine>) -> Vec<ChatLine> {
        lines.retain(|line| !self.me.blocked.contains(&line.from));
        lines
    }

    pub(super) fn new_lobby_chat(&mut self) -> Vec<ChatLine> {
        if !self.talks_in_lobby() {
            return Vec::new();
        }
        let lines = self.arcade.lobby.chat_after(self.heard_in_lobby);
        self.heard_in_lobby = lines.last().map_or(self.heard_in_lobby, |line| line.number);
        self.audible(lines)
    }

    pub(crate) fn has_blocked(&self, player: crate::matches::PlayerId) -> bool {
        self.me.blocked.contains(&player)
    }

    /// Stops or allows a player's chat and challenges. Returns their name as it is spelt.
    pub(crate) async fn set_block(
        &mut self,
        name: &str,
        is_blocked: bool,
    ) -> Result<Arc<str>, Error> {
        let known = self
            .blocked()
            .await?
            .into_iter()
            .find(|(_, blocked)| blocked.to_lowercase() == name.to_lowercase());
        let (other, name) = match known {
            Some(known) => known,
            None => self.arcade.players.find(name).await.map(|player| (player.id, player.name))?,
        };
        if other == self.me.id {
            refuse!("You cannot block yourself.");
        }
        if is_blocked && self.me.blocked.len() >= MAX_BLOCKED {
            refuse!("You can block at most {MAX_BLOCKED} players. Unblock some first.");
        }
        self.ensure_stored().await?;
        self.arcade.services.store.set_block(self.me.id, other, is_blocked).await?;
        self.change_me(|player| {
            let blocked = Arc::make_mut(&mut player.blocked);
            _ = if is_blocked { blocked.insert(other) } else { blocked.remove(&other) };
        });
        let theirs: Vec<_> = self
            .offers
            .iter()
            .filter(|offer| is_blocked && offer.host == Some(other))
            .map(|offer| offer.id)
            .collect();
        for id in theirs {
            _ = self.answer_offer(id, false).await;
        }
        if let Some(open) = &mut self.open {
            open.chat.retain(|line| !is_blocked || line.from != other);
        }
        Ok(name)
    }

    pub(crate) async fn blocked(&self) -> Result<Vec<(crate::matches::PlayerId, Arc<str>)>, Error> {
        let mut blocked = Vec::new();
        for &id in self.me.blocked.iter() {
            blocked.push((id, self.arcade.players.name(id).await?));
        }
        blocked.sort_by(|first, second| first.1.cmp(&second.1));
        Ok(blocked)
    }
}
