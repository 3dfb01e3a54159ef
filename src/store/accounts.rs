//! Players, their keys and codes, and whom they block.

use super::database::Datum;
use super::friends::{forget_friends_of, forget_messages_between};
use super::progress::forget_progress_of;
use super::sanctions::{Target, copy_to_keys};
use super::{Row, Statement, Store, StoreError, sql};
use crate::api::DELETED;
use crate::matches::{PlayerId, Time};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct PlayerRow {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    /// Unique among accounts, and `None` for a guest.
    pub(crate) likeness: Option<String>,
    pub(crate) settings: String,
    pub(crate) created: Time,
}

impl PlayerRow {
    fn read(row: &mut Row) -> Result<Self, StoreError> {
        Ok(Self {
            id: row.next()?,
            name: row.next()?,
            likeness: row.next()?,
            settings: row.next()?,
            created: row.next()?,
        })
    }

    fn insert(&self) -> Statement {
        let Self { id, name, likeness, settings, created } = self.clone();
        let needed = likeness.is_none().then_some(created);
        sql!(
            "INSERT INTO players (id, name, likeness, settings, created, needed)
             VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO NOTHING",
            id,
            name,
            likeness,
            settings,
            created,
            needed
        )
    }
}

/// A player has at most one code of each kind. Only its hash is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CodeKind {
    Guest,
    Link,
    Recovery,
}

impl From<CodeKind> for Datum {
    fn from(kind: CodeKind) -> Self {
        Self::from(match kind {
            CodeKind::Guest => "guest",
            CodeKind::Link => "link",
            CodeKind::Recovery => "recovery",
        })
    }
}

fn set_code(player: PlayerId, kind: CodeKind, hash: &str, expires: Option<Time>) -> Statement {
    sql!(
        "INSERT INTO codes (player, kind, hash, expires)
             VALUES ($1, $2, $3, $4) ON CONFLICT (player, kind) DO UPDATE SET hash = $3, expires = $4",
        player,
        kind,
        hash,
        expires
    )
}

impl Store {
    pub(crate) async fn player(&self, id: PlayerId) -> Result<Option<PlayerRow>, StoreError> {
        self.one(
            sql!("SELECT id, name, likeness, settings, created FROM players WHERE id = $1", id),
            PlayerRow::read,
        )
        .await
    }

    /// Those of these players who are stored.
    pub(crate) async fn names_of(
        &self,
        ids: &[PlayerId],
    ) -> Result<Vec<(PlayerId, String)>, StoreError> {
        self.all(sql!("SELECT id, name FROM players WHERE id = ANY($1)", ids), |row| {
            Ok((row.next()?, row.next()?))
        })
        .await
    }

    pub(crate) async fn player_like(&self, likeness: &str) -> Result<Option<PlayerId>, StoreError> {
        self.one(sql!("SELECT id FROM players WHERE likeness = $1", likeness), Row::next).await
    }

    /// The names of accounts whose likeness comes next from `from` on.
    pub(crate) async fn names_from(
        &self,
        from: &str,
        most: u32,
    ) -> Result<Vec<String>, StoreError> {
        let query = sql!(
            "SELECT name FROM players WHERE likeness >= $1 ORDER BY likeness LIMIT $2",
            from,
            most
        );
        self.all(query, Row::next).await
    }

    pub(crate) async fn player_with_key(
        &self,
        fingerprint: &str,
    ) -> Result<Option<PlayerId>, StoreError> {
        self.one(sql!("SELECT player FROM keys WHERE fingerprint = $1", fingerprint), Row::next)
            .await
    }

    pub(crate) async fn player_with_code(
        &self,
        kind: CodeKind,
        hash: &str,
        now: Time,
    ) -> Result<Option<PlayerId>, StoreError> {
        let query = sql!(
            "SELECT player FROM codes WHERE hash = $1 AND kind = $2 AND (expires IS NULL OR expires > $3)",
            hash,
            kind,
            now
        );
        self.one(query, Row::next).await
    }

    /// Conflicts if the name or the key is taken.
    pub(crate) async fn add_account(
        &self,
        player: &PlayerRow,
        fingerprint: &str,
    ) -> Result<(), StoreError> {
        let key = sql!(
            "INSERT INTO keys (fingerprint, player, added)
             VALUES ($1, $2, $3)",
            fingerprint,
            player.id,
            player.created
        );
        self.transact(vec![player.insert(), key]).await
    }

    pub(crate) async fn add_guest(
        &self,
        player: &PlayerRow,
        code_hash: &str,
    ) -> Result<(), StoreError> {
        self.transact(vec![player.insert(), set_code(player.id, CodeKind::Guest, code_hash, None)])
            .await
    }

    /// Conflicts if another account has that likeness.
    pub(crate) async fn rename(
        &self,
        id: PlayerId,
        name: &str,
        likeness: Option<&str>,
    ) -> Result<(), StoreError> {
        self.transact(vec![sql!(
            "UPDATE players SET name = $2, likeness = $3 WHERE id = $1",
            id,
            name,
            likeness
        )])
        .await
    }

    pub(crate) async fn set_settings(
        &self,
        id: PlayerId,
        settings: &str,
    ) -> Result<(), StoreError> {
        self.transact(vec![sql!("UPDATE players SET settings = $2 WHERE id = $1", id, settings)])
            .await
    }

    pub(crate) async fn set_code(
        &self,
        id: PlayerId,
        kind: CodeKind,
        hash: &str,
        expires: Option<Time>,
    ) -> Result<(), StoreError> {
        self.transact(vec![set_code(id, kind, hash, expires)]).await
    }

    /// Spends a code to give a key to the code's owner. Conflicts if the code is already spent.
    /// With a name and its likeness, the owner is a guest who becomes an account, and keeps their games.
    /// `recovery` is the account that loses its last key, and the hash of its new code.
    pub(crate) async fn move_key(
        &self,
        fingerprint: &str,
        to: PlayerId,
        code_hash: &str,
        account_name: Option<(&str, &str)>,
        recovery: Option<(PlayerId, &str)>,
        now: Time,
    ) -> Result<(), StoreError> {
        let spend =
            sql!("DELETE FROM codes WHERE hash = $1 AND player = $2", code_hash, to).or_conflict();
        let give = sql!(
            "INSERT INTO keys (fingerprint, player, added)
             VALUES ($1, $2, $3) ON CONFLICT (fingerprint) DO UPDATE SET player = $2, added = $3",
            fingerprint,
            to,
            now
        );
        let mut statements = vec![spend, give];
        statements
            .extend(recovery.map(|(old, hash)| set_code(old, CodeKind::Recovery, hash, None)));
        if let Some((name, likeness)) = account_name {
            statements.extend([
                sql!("UPDATE players SET name = $2, likeness = $3, needed = NULL WHERE id = $1", to, name, likeness),
                sql!("UPDATE matches SET keeping = 'log' WHERE keeping = 'nothing' AND stage IN ('over', 'parked')
                      AND id IN (SELECT match_id FROM members WHERE player = $1)", to),
            ]);
        }
        self.transact(statements).await
    }

    pub(crate) async fn keys_of(&self, id: PlayerId) -> Result<Vec<(String, Time)>, StoreError> {
        let query = sql!(
            "SELECT fingerprint, added FROM keys WHERE player = $1 ORDER BY added, fingerprint",
            id
        );
        self.all(query, |row| Ok((row.next()?, row.next()?))).await
    }

    /// Conflicts rather than take an account's last key.
    pub(crate) async fn remove_key(
        &self,
        id: PlayerId,
        fingerprint: &str,
    ) -> Result<(), StoreError> {
        let remove = sql!(
            "DELETE FROM keys WHERE player = $1 AND fingerprint = $2 AND (SELECT count(*) FROM keys WHERE player = $1) > 1",
            id,
            fingerprint
        );
        // Locking the player's row serialises removals, so that two cannot each count the other's
        // key.
        let lock = sql!("UPDATE players SET created = created WHERE id = $1", id);
        self.transact(vec![lock, copy_to_keys(id, Some(fingerprint)), remove.or_conflict()]).await
    }

    pub(crate) async fn blocked_by(&self, id: PlayerId) -> Result<Vec<PlayerId>, StoreError> {
        self.all(sql!("SELECT blocked FROM blocks WHERE player = $1", id), Row::next).await
    }

    pub(crate) async fn set_block(
        &self,
        id: PlayerId,
        other: PlayerId,
        is_blocked: bool,
    ) -> Result<(), StoreError> {
        let change = match is_blocked {
            true => sql!(
                "INSERT INTO blocks (player, blocked) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                id,
                other
            ),
            false => sql!("DELETE FROM blocks WHERE player = $1 AND blocked = $2", id, other),
        };
        let unheard = is_blocked.then(|| forget_messages_between(id, other));
        self.transact([change].into_iter().chain(unheard).collect()).await
    }

    /// Leaves a nameless row, since other players' games still point to it.
    pub(crate) async fn erase_player(&self, id: PlayerId) -> Result<(), StoreError> {
        let statements = vec![
            sql!(
                "UPDATE players SET name = $2, likeness = NULL, settings = '{}' WHERE id = $1",
                id,
                DELETED
            ),
            copy_to_keys(id, None),
            sql!("DELETE FROM sanctions WHERE target = $1", Target::Player(id).to_string()),
            sql!("DELETE FROM keys WHERE player = $1", id),
            sql!("DELETE FROM codes WHERE player = $1", id),
            sql!("DELETE FROM blocks WHERE player = $1", id),
            sql!("DELETE FROM members WHERE player = $1", id),
            sql!("DELETE FROM ratings WHERE player = $1", id),
            sql!("DELETE FROM records WHERE player = $1", id),
            sql!("DELETE FROM entrants WHERE player = $1", id),
        ];
        self.transact(
            [statements, forget_progress_of(id).into(), forget_friends_of(id).into()].concat(),
        )
        .await
    }
}
