//! One connection's view of the lobby, and talking.

use std::sync::Arc;

use super::lists;
use super::login::Login;
use super::open_match::CHAT_SHOWN;
use crate::api::{Ability, ChatLine, Error, ListedMatch, LobbyView, MatchView, Room, Update};
use crate::hall::lobby::Lists;
use crate::hall::{Hall, chat};

/// More than any window has room for.
const PEERS_SHOWN: usize = 30;

pub(super) struct LobbyFeed {
    unfinished: Option<Arc<Vec<ListedMatch>>>,
    /// The number of the last line of talk that has been read.
    chat_read: u64,
    pub(super) is_watching: bool,
}

impl LobbyFeed {
    pub(super) fn new(hall: &Hall) -> Self {
        Self { unfinished: None, chat_read: hall.lobby.latest_chat(), is_watching: false }
    }

    pub(super) fn forget_unfinished(&mut self) {
        self.unfinished = None;
    }

    pub(super) async fn view(&mut self, login: &Login) -> Update {
        if self.unfinished.is_none() {
            self.unfinished = lists::unfinished(login).await.ok().map(Arc::new);
        }
        self.watch(login);
        let (hall, me) = (&login.hall, &login.me);
        let (mut peers, online) = hall.players.page("", "", PEERS_SHOWN);
        peers.retain(|peer| peer.id != me.id);
        let mut chat =
            hall.lobby.chat_after(hall.lobby.latest_chat().saturating_sub(CHAT_SHOWN as u64));
        chat.retain(|line| !me.blocked.contains(&line.from));
        let own = hall.gatherings.of_player(me.id).iter().map(|own| own.summary()).collect();
        let own_gatherings = hall.gatherings.named(own).await.unwrap_or_default();
        let (Lists { seeks, live, gatherings }, unfinished) =
            (hall.lobby.lists(), self.unfinished.clone().unwrap_or_default());
        Update::Lobby(LobbyView {
            online,
            peers,
            seeks,
            live,
            unfinished,
            gatherings,
            own_gatherings,
            chat,
        })
    }

    pub(super) fn watch(&mut self, login: &Login) {
        if login.is_listed && !std::mem::replace(&mut self.is_watching, true) {
            login.hall.lobby.watch(&login.inbox);
            // Whatever was said since the last look would otherwise wait for the next change.
            if login.hall.lobby.latest_chat() > self.chat_read {
                login.inbox.wake();
            }
        }
    }

    pub(super) fn new_chat(&mut self, login: &Login) -> impl Iterator<Item = Update> {
        let lines = login.hall.lobby.chat_after(self.chat_read);
        self.chat_read = lines.last().map_or(self.chat_read, |line| line.number);
        let unblocked = lines.into_iter().filter(|line| !login.me.blocked.contains(&line.from));
        unblocked.map(|line| Update::chat(Room::Lobby, &line))
    }
}

/// To the open match if that has talk of its own, and otherwise to the lobby.
pub(super) fn say(login: &Login, open: Option<&Arc<MatchView>>, typed: &str) -> Result<(), Error> {
    let text = chat::clean_chat(typed)?.into();
    login.count_talk()?;
    let is_from_spectator = open.is_none_or(|game| game.seat.is_none());
    let line = ChatLine {
        number: 0,
        from: login.me.id,
        name: login.me.name.clone(),
        text,
        is_from_spectator,
    };
    login.hall.signals.say(open.filter(|game| game.can(Ability::Talk)).map(|game| game.id), line);
    if !login.is_listed {
        login.hall.players.note_departure(&login.me, login.info.address);
    }
    // The speaker does not wait their turn to see it.
    login.inbox.wake();
    Ok(())
}
