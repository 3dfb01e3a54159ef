//! The interface to a database: run a query, or apply statements atomically.

use async_trait::async_trait;

use crate::matches::{Day, GatheringId, MatchId, PlayerId, Time};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StoreError {
    /// A concurrent write came first. Read again and retry.
    #[error("another write came first")]
    Conflict,
    #[error("{0}")]
    Unavailable(String),
    /// The reply to a commit was lost, and its outcome could not be checked.
    #[error("a commit may or may not have been stored: {0}")]
    InDoubt(String),
    /// Well-formed JSON of a kind that this release does not know.
    #[error("it is from a newer version")]
    Newer,
    #[error("stored data is unreadable: {0}")]
    Unreadable(String),
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct NodeId(pub(crate) i64);

/// Who else may be using a database.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sharing {
    /// A file that no other process had open at first.
    OwnFile,
    SharedFile,
    /// A server, which other nodes may join at any moment.
    Server,
}

/// An event on the connection that listens for other nodes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ListenEvent {
    /// Connected. Earlier wake-ups may have been missed.
    Listening,
    WakeUp(String),
    /// No wake-ups arrive until the next `Listening`.
    Disconnected,
}

#[async_trait]
pub(crate) trait Database: Send + Sync {
    fn sharing(&self) -> Sharing;

    async fn query(&self, query: Statement) -> Result<Vec<Row>, StoreError>;

    /// Returns once the statements are durable. A unique violation is a [`StoreError::Conflict`].
    async fn transact(&self, statements: Vec<Statement>) -> Result<(), StoreError>;

    /// For statements that change only one match's rows, so that they can share a commit with
    /// others and yet never deadlock.
    async fn transact_match(
        &self,
        _id: MatchId,
        statements: Vec<Statement>,
    ) -> Result<(), StoreError> {
        self.transact(statements).await
    }

    /// What gives back the room that a row of `matches` no longer needs, unless the database does
    /// that by itself.
    fn reclaim_match(&self, _id: &str) -> Option<Statement> {
        None
    }

    /// For idempotent statements, whose outcome needs no check if the reply is lost.
    async fn transact_repeatable(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.transact(statements).await
    }

    /// The time by the database's own clock, if it has one.
    async fn time(&self) -> Result<Option<Time>, StoreError> {
        Ok(None)
    }

    /// Sends a text of under 8,000 bytes to every node that listens. It may not arrive.
    async fn wake(&self, _text: String) -> Result<(), StoreError> {
        Ok(())
    }

    async fn listen(&self) -> ListenEvent {
        std::future::pending().await
    }
}

/// SQL that both databases accept, with the placeholders `$1`, `$2` and so on. It is always a
/// literal, so a player's text can only be a parameter.
#[derive(Debug, Clone)]
pub(crate) struct Statement {
    pub(super) sql: &'static str,
    pub(super) params: Vec<Datum>,
    pub(super) is_condition: bool,
}

impl Statement {
    /// Makes the whole transaction a conflict if this statement changes no row.
    pub(super) fn or_conflict(self) -> Self {
        Self { is_condition: true, ..self }
    }
}

macro_rules! sql {
    ($sql:literal $(, $param:expr)* $(,)?) => {
        $crate::store::database::Statement { sql: $sql, params: vec![$($param.into()),*], is_condition: false }
    };
}
pub(super) use sql;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Datum {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Bytes(Vec<u8>),
    /// A list can only be the first parameter of a query, written as `= ANY($1)`.
    Integers(Vec<i64>),
    Texts(Vec<String>),
}

/// The columns of one row, read from left to right.
pub(crate) struct Row(pub(super) std::vec::IntoIter<Datum>);

impl Row {
    pub(super) fn next<T: Column>(&mut self) -> Result<T, StoreError> {
        let unexpected =
            || StoreError::Unreadable(format!("a column is no {}", std::any::type_name::<T>()));
        self.0.next().and_then(T::read).ok_or_else(unexpected)
    }

    pub(super) fn json<T: serde::de::DeserializeOwned>(&mut self) -> Result<T, StoreError> {
        from_json(&self.next::<String>()?)
    }
}

pub(super) fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, StoreError> {
    serde_json::from_str(text)
        .map_err(|error| if error.is_data() { StoreError::Newer } else { error.into() })
}

pub(super) trait Column: Sized {
    fn read(datum: Datum) -> Option<Self>;
}

/// Lets a type be both a parameter and a column.
macro_rules! stored_as {
    ($($type:ty: $variant:ident, $write:expr, $read:expr;)*) => {$(
        impl From<$type> for Datum {
            fn from(value: $type) -> Self {
                let write: fn($type) -> _ = $write;
                Self::$variant(write(value))
            }
        }

        impl Column for $type {
            fn read(datum: Datum) -> Option<Self> {
                let Datum::$variant(value) = datum else { return None };
                Some(value).and_then($read)
            }
        }
    )*};
}

stored_as! {
    i64: Integer, |value| value, Some;
    u32: Integer, i64::from, |value| value.try_into().ok();
    bool: Integer, i64::from, |value| Some(value != 0);
    f64: Real, |value| value, Some;
    String: Text, |value| value, Some;
    Vec<u8>: Bytes, |value| value, Some;
    PlayerId: Integer, |id| id.0, |value| Some(PlayerId(value));
    NodeId: Integer, |id| id.0, |value| Some(NodeId(value));
    Time: Integer, |time| time.0, |value| Some(Time(value));
    Day: Integer, |day| day.0, |value| Some(Day(value));
    MatchId: Text, String::from, |value| MatchId::parse(&value);
    GatheringId: Text, String::from, |value| GatheringId::parse(&value);
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&[PlayerId]> for Datum {
    fn from(ids: &[PlayerId]) -> Self {
        Self::Integers(ids.iter().map(|id| id.0).collect())
    }
}

impl From<&[MatchId]> for Datum {
    fn from(ids: &[MatchId]) -> Self {
        Self::Texts(ids.iter().map(MatchId::to_string).collect())
    }
}

impl<T: Into<Self>> From<Option<T>> for Datum {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Column> Column for Option<T> {
    fn read(datum: Datum) -> Option<Self> {
        if datum == Datum::Null { Some(None) } else { T::read(datum).map(Some) }
    }
}
