//! Bans, mutes and holds on names.

use std::fmt;
use std::net::IpAddr;

use ipnet::IpNet;

use super::{Row, Statement, Store, StoreError, sql};
use crate::api::SanctionKind;
use crate::matches::{PlayerId, Time};

/// Whom an operator acts on.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Target {
    Player(PlayerId),
    Network(IpNet),
    /// The fingerprint of a key that has left an account under a sanction.
    Key(String),
    /// The likeness of a name.
    Name(String),
}

impl Target {
    pub(crate) fn covers(
        &self,
        player: PlayerId,
        address: Option<IpAddr>,
        key: Option<&str>,
    ) -> bool {
        match self {
            Self::Player(id) => *id == player,
            Self::Key(own) => key == Some(own),
            Self::Name(_) => false,
            Self::Network(network) => address.is_some_and(|address| network.contains(&address)),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let player = text.parse().map(|id| Self::Player(PlayerId(id)));
        let key = || text.strip_prefix("key:").map(|key| Self::Key(key.into()));
        let name = || text.strip_prefix("name:").map(|name| Self::Name(name.into()));
        player.ok().or(text.parse().map(Self::Network).ok()).or_else(key).or_else(name)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(id) => id.0.fmt(formatter),
            Self::Network(network) => network.fmt(formatter),
            Self::Key(key) => write!(formatter, "key:{key}"),
            Self::Name(name) => write!(formatter, "name:{name}"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Sanction {
    pub(crate) kind: SanctionKind,
    pub(crate) target: Target,
    /// The name or the network, as it was when the operator acted.
    pub(crate) label: String,
    pub(crate) reason: String,
    pub(crate) expires: Option<Time>,
}

/// Copies a player's sanctions to one of their keys, or with `None` to all.
pub(super) fn copy_to_keys(player: PlayerId, key: Option<&str>) -> Statement {
    sql!(
        "INSERT INTO sanctions (kind, target, label, reason, expires)
         SELECT kind, 'key:' || fingerprint, label, reason, expires FROM sanctions, keys
         WHERE target = $1 AND player = $2 AND fingerprint = coalesce($3, fingerprint)
         ON CONFLICT (kind, target) DO UPDATE SET label = excluded.label, reason = excluded.reason, expires = excluded.expires",
        Target::Player(player).to_string(),
        player,
        key
    )
}

impl Store {
    pub(crate) async fn sanctions(&self, now: Time) -> Result<Vec<Sanction>, StoreError> {
        let query = sql!(
            "SELECT kind, target, label, reason, expires FROM sanctions
             WHERE expires IS NULL OR expires > $1 ORDER BY kind, label",
            now
        );
        let read = |row: &mut Row| {
            let (kind, target): (String, String) = (row.next()?, row.next()?);
            let (label, reason, expires) = (row.next()?, row.next()?, row.next()?);
            let kind = [SanctionKind::Ban, SanctionKind::Mute, SanctionKind::Hold]
                .into_iter()
                .find(|known| known.word() == kind);
            // A later release may have more kinds.
            Ok(kind.zip(Target::parse(&target)).map(|(kind, target)| Sanction {
                kind,
                target,
                label,
                reason,
                expires,
            }))
        };
        Ok(self.all(query, read).await?.into_iter().flatten().collect())
    }

    pub(crate) async fn impose(&self, sanction: Sanction) -> Result<(), StoreError> {
        let Sanction { kind, target, label, reason, expires } = sanction;
        let upsert = sql!(
            "INSERT INTO sanctions (kind, target, label, reason, expires) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (kind, target) DO UPDATE SET label = $3, reason = $4, expires = $5",
            kind.word(), target.to_string(), label, reason, expires
        );
        self.transact(vec![upsert]).await
    }

    pub(crate) async fn lift(&self, kind: SanctionKind, target: &Target) -> Result<(), StoreError> {
        let delete = sql!(
            "DELETE FROM sanctions WHERE kind = $1 AND target = $2",
            kind.word(),
            target.to_string()
        );
        self.transact(vec![delete]).await
    }
}
