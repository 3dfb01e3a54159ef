//! Whom players follow, and what they tell each other.

use super::{Row, Statement, Store, StoreError, sql};
use crate::matches::{PlayerId, Time};

#[derive(Debug, Clone)]
pub(crate) struct MessageRow {
    pub(crate) recipient: PlayerId,
    /// When it was sent. No two of a recipient's have the same.
    pub(crate) time: Time,
    pub(crate) sender: PlayerId,
    pub(crate) text: String,
    pub(crate) is_read: bool,
}

impl MessageRow {
    fn read(row: &mut Row) -> Result<Self, StoreError> {
        Ok(Self {
            recipient: row.next()?,
            time: row.next()?,
            sender: row.next()?,
            text: row.next()?,
            is_read: row.next()?,
        })
    }
}

impl Store {
    pub(crate) async fn followed_by(&self, id: PlayerId) -> Result<Vec<PlayerId>, StoreError> {
        self.all(sql!("SELECT followed FROM follows WHERE player = $1", id), Row::next).await
    }

    pub(crate) async fn set_follow(
        &self,
        id: PlayerId,
        other: PlayerId,
        follows: bool,
    ) -> Result<(), StoreError> {
        let change = match follows {
            true => sql!(
                "INSERT INTO follows (player, followed) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                id,
                other
            ),
            false => sql!("DELETE FROM follows WHERE player = $1 AND followed = $2", id, other),
        };
        self.transact(vec![change]).await
    }

    /// The oldest first.
    pub(crate) async fn messages_to(&self, id: PlayerId) -> Result<Vec<MessageRow>, StoreError> {
        let query = sql!(
            "SELECT recipient, number, sender, body, is_read FROM messages WHERE recipient = $1 ORDER BY number",
            id
        );
        self.all(query, MessageRow::read).await
    }

    /// The latest first.
    pub(crate) async fn messages_from(
        &self,
        id: PlayerId,
        most: u32,
    ) -> Result<Vec<MessageRow>, StoreError> {
        let query = sql!(
            "SELECT recipient, number, sender, body, is_read FROM messages WHERE sender = $1
             ORDER BY number DESC LIMIT $2",
            id,
            most
        );
        self.all(query, MessageRow::read).await
    }

    /// Also deletes the recipient's read messages from before `kept_from`. Conflicts if its time is taken.
    pub(crate) async fn add_message(
        &self,
        message: &MessageRow,
        kept_from: Time,
    ) -> Result<(), StoreError> {
        let MessageRow { recipient, time, sender, ref text, is_read } = *message;
        self.transact(vec![
sql!("INSERT INTO messages (recipient, number, sender, body, is_read) VALUES ($1, $2, $3, $4, $5)", recipient, time, sender, text.as_str(), is_read),
sql!("DELETE FROM messages WHERE recipient = $1 AND number < $2 AND is_read = 1", recipient, kept_from),
]).await
    }

    pub(crate) async fn mark_read(&self, id: PlayerId, times: &[Time]) -> Result<(), StoreError> {
        let mark = |&time: &Time| {
            sql!("UPDATE messages SET is_read = 1 WHERE recipient = $1 AND number = $2", id, time)
        };
        self.transact_repeatable(times.iter().map(mark).collect()).await
    }
}

pub(super) fn forget_messages_between(recipient: PlayerId, sender: PlayerId) -> Statement {
    sql!("DELETE FROM messages WHERE recipient = $1 AND sender = $2", recipient, sender)
}

pub(super) fn forget_friends_of(id: PlayerId) -> [Statement; 3] {
    [
        sql!("DELETE FROM follows WHERE player = $1", id),
        sql!("DELETE FROM messages WHERE recipient = $1", id),
        sql!("DELETE FROM messages WHERE sender = $1", id),
    ]
}
