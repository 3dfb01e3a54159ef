//! Following players, and telling them things.

use super::login::Login;
use crate::api::{DELETED, Error, Friend, Message, Update};
use crate::game::refuse;
use crate::hall::chat;
use crate::hall::cluster::Signal;
use crate::matches::{PlayerId, Time};
use crate::store::{MessageRow, StoreError};
use crate::text::text;

const MAX_FOLLOWED: usize = 500;
const MAX_UNREAD: usize = 200;
/// Strangers cannot take the room that friends need.
const MAX_UNREAD_FOR_STRANGERS: usize = 100;
const MAX_UNREAD_FROM_ONE: usize = 20;
/// Read messages older than so many are deleted.
const MESSAGES_KEPT: usize = 50;

async fn followed(login: &Login) -> Result<Vec<(PlayerId, Friend)>, Error> {
    let ids = login.store().followed_by(login.me.id).await?;
    let names = login.hall.players.names(ids.iter().copied()).await?;
    let presence = login.hall.presence.lock();
    Ok(ids
        .into_iter()
        .map(|id| (id, Friend { name: names.of(id), online: presence.peer_by_id(id) }))
        .collect())
}

/// Those who are online come first.
pub(super) async fn list(login: &Login) -> Result<Update, Error> {
    let friends = followed(login).await?.into_iter().map(|(_, friend)| friend);
    let mut friends: Vec<Friend> = friends.filter(|friend| &*friend.name != DELETED).collect();
    friends.sort_by_cached_key(|friend| (friend.online.is_none(), friend.name.to_lowercase()));
    Ok(Update::Friends { friends })
}

pub(super) async fn follow(login: &mut Login, name: &str, follows: bool) -> Result<Update, Error> {
    let (me, known) = (login.me.id, followed(login).await?);
    let listed: Vec<_> = known.iter().map(|(id, friend)| (*id, friend.name.clone())).collect();
    let (other, name) = login.hall.players.find_listed(name, listed).await?;
    if other == me {
        refuse!(follow_self);
    }
    let gone = known.iter().find(|(_, friend)| &*friend.name == DELETED);
    match gone {
        _ if !follows || known.len() < MAX_FOLLOWED => {}
        Some(&(gone, _)) => login.store().set_follow(me, gone, false).await?,
        None => refuse!(too_many_followed, most = MAX_FOLLOWED),
    }
    login.ensure_stored().await?;
    login.store().set_follow(me, other, follows).await?;
    Ok(Update::notice(if follows { text!(you_follow, name) } else { text!(you_unfollowed, name) }))
}

pub(super) async fn tell(login: &mut Login, name: &str, typed: &str) -> Result<Update, Error> {
    let (text, sender) = (chat::clean_chat(typed)?, login.me.id);
    login.count_talk()?;
    let other = login.hall.players.find(name).await?;
    let (name, is_friend) =
        (other.name, login.store().followed_by(other.id).await?.contains(&sender));
    if other.id == sender {
        refuse!(tell_self);
    }
    if login.me.blocked.contains(&other.id) {
        refuse!(you_blocked_them, name);
    }
    if other.blocked.contains(&sender) || (other.settings.refuses_strangers && !is_friend) {
        refuse!(not_listening, name);
    }
    login.ensure_stored().await?;
    loop {
        let stored = login.store().messages_to(other.id).await?;
        let unread = stored.iter().filter(|row| !row.is_read);
        if unread.clone().count() >= if is_friend { MAX_UNREAD } else { MAX_UNREAD_FOR_STRANGERS }
            || unread.filter(|row| row.sender == sender).count() >= MAX_UNREAD_FROM_ONE
        {
            refuse!(too_much_unread, name);
        }
        let time = login.now().max(stored.last().map_or(Time(0), |last| Time(last.time.0 + 1)));
        let read = stored.iter().filter(|row| row.is_read);
        let kept_from = read.rev().nth(MESSAGES_KEPT - 1).map_or(Time(0), |row| row.time);
        let row =
            MessageRow { recipient: other.id, time, sender, text: text.clone(), is_read: false };
        match login.store().add_message(&row, kept_from).await {
            Err(StoreError::Conflict) => {}
            added => break added?,
        }
    }
    login.hall.signals.send(Signal::Told(other.id)).await?;
    let is_online = login.hall.presence.lock().is_online(other.id);
    Ok(Update::notice(if is_online { text!(told, name) } else { text!(told_for_later, name) }))
}

async fn named(login: &Login, rows: Vec<MessageRow>) -> Result<Vec<Message>, StoreError> {
    let players: Vec<PlayerId> = rows.iter().flat_map(|row| [row.sender, row.recipient]).collect();
    let names = login.hall.players.names(players).await?;
    let message = |row: MessageRow| Message {
        from: names.of(row.sender),
        to: names.of(row.recipient),
        time: row.time,
        is_unread: !row.is_read && row.recipient == login.me.id,
        text: row.text.into(),
    };
    Ok(rows.into_iter().map(message).collect())
}

/// What one connection has yet to show its player.
#[derive(Default)]
pub(super) struct Unread {
    pub(super) messages: Vec<Message>,
    /// The latest that it has loaded. A later one is new here, even if another connection has shown it.
    latest: Option<Time>,
}

impl Unread {
    pub(super) async fn reload(&mut self, login: &Login) -> Result<(), StoreError> {
        let mut rows = login.store().messages_to(login.me.id).await?;
        let latest = rows.last().map_or(Time(0), |row| row.time);
        rows.retain(|row| !row.is_read || self.latest.is_some_and(|latest| row.time > latest));
        (self.messages, self.latest) = (named(login, rows).await?, Some(latest));
        Ok(())
    }

    pub(super) async fn mark_read(&mut self, login: &Login) -> Result<(), StoreError> {
        let times: Vec<Time> =
            std::mem::take(&mut self.messages).iter().map(|message| message.time).collect();
        if times.is_empty() { Ok(()) } else { login.store().mark_read(login.me.id, &times).await }
    }

    pub(super) async fn read_all(&mut self, login: &Login) -> Result<Update, Error> {
        self.reload(login).await?;
        let all = messages(login).await?;
        self.mark_read(login).await?;
        Ok(all)
    }
}

/// Those sent and received, the oldest first.
pub(super) async fn messages(login: &Login) -> Result<Update, Error> {
    let mut rows = login.store().messages_to(login.me.id).await?;
    rows.extend(login.store().messages_from(login.me.id, MESSAGES_KEPT as u32).await?);
    rows.sort_by_key(|row| row.time);
    Ok(Update::Messages { messages: named(login, rows).await? })
}
