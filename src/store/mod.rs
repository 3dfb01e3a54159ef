//! Persistent storage. It knows the tables, but no game rules.
//!
//! [`Store`] holds the queries, in portable SQL. A [`Database`] only runs them.

mod accounts;
mod backup;
mod buckets;
mod cursor;
mod database;
mod friends;
mod gatherings;
mod history;
mod lists;
mod location;
mod matches;
mod nodes;
mod notices;
pub(crate) mod pack_format;
mod packs;
mod postgres;
mod progress;
mod pruning;
mod rankings;
mod reports;
mod sanctions;
mod schema;
mod sqlite;
mod stage;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use futures_util::future::BoxFuture;

pub(crate) use accounts::{CodeKind, PlayerRow};
pub(crate) use backup::{back_up, restore};
pub(crate) use buckets::Bucket;
pub(crate) use cursor::Cursor;
pub(crate) use database::{ListenEvent, NodeId, Sharing, StoreError};
pub(crate) use friends::MessageRow;
pub(crate) use gatherings::GatheringAppend;
pub(crate) use location::Location;
pub(crate) use matches::{Append, Index};
pub(crate) use nodes::{Attendance, NodeRow};
pub(crate) use notices::Notice;
pub(crate) use packs::PACKED_STAGES;
#[cfg(any(fuzzing, test))]
pub(crate) use postgres::password_file;
pub(crate) use postgres::{export, import};
pub(crate) use progress::{LearnerRow, TallyRow};
pub(crate) use rankings::{Board, RatingRow, Record};
pub(crate) use sanctions::{Sanction, Target};
pub(crate) use schema::Schema;
pub(crate) use stage::{Shelf, Stage};

use crate::matches::Time;
use database::{Database, Row, Statement, sql};
use postgres::Postgres;
use sqlite::Sqlite;

#[derive(Clone)]
pub(crate) struct Store {
    database: Arc<dyn Database>,
    /// Random, and new at every start.
    pub(crate) node: NodeId,
}

/// The migrations of both databases, for the test that released ones never change.
#[cfg(test)]
pub(crate) fn all_migrations() -> String {
    let both = |migration: &schema::Migration| {
        format!("-- SQLite\n{}\n-- PostgreSQL\n{}\n", migration.sqlite, migration.postgres)
    };
    schema::MIGRATIONS.iter().map(both).collect()
}

fn log_failure(error: &StoreError) {
    if let StoreError::Unavailable(cause) | StoreError::InDoubt(cause) = error {
        tracing::error!(cause, "database failure");
    }
}

/// Whether a database could be opened. It is left as it is.
pub(crate) fn check(location: &Location) -> BoxFuture<'_, Result<Schema, StoreError>> {
    Box::pin(async move {
        Ok(Schema::after(match location {
            Location::File(path) => sqlite::check(path)?,
            Location::Server(address) => postgres::check(address).await?,
        }))
    })
}

fn set_fact(name: &str, value: &str) -> Statement {
    sql!(
        "INSERT INTO facts (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2",
        name,
        value
    )
}

impl Store {
    /// Opens a database, and migrates it. One that is not ours, or is too new, is left untouched.
    /// Boxed, or rustc would copy this large future into every codegen unit that awaits it.
    pub(crate) fn open(location: &Location) -> BoxFuture<'_, Result<Self, StoreError>> {
        Box::pin(async move {
            let database: Arc<dyn Database> = match location {
                Location::File(path) => Arc::new(Sqlite::open(path)?),
                Location::Server(address) => Arc::new(Postgres::open(address).await?),
            };
            Ok(Self { database, node: NodeId(rand::random()) })
        })
    }

    pub(crate) fn sharing(&self) -> Sharing {
        self.database.sharing()
    }

    pub(crate) async fn time(&self) -> Result<Option<Time>, StoreError> {
        self.database.time().await.inspect_err(log_failure)
    }

    pub(crate) async fn wake(&self, text: String) -> Result<(), StoreError> {
        self.database.wake(text).await.inspect_err(log_failure)
    }

    pub(crate) async fn listen(&self) -> ListenEvent {
        self.database.listen().await
    }

    async fn transact_repeatable(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.database.transact_repeatable(statements).await.inspect_err(log_failure)
    }

    async fn transact(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.database.transact(statements).await.inspect_err(log_failure)
    }

    async fn all<T>(
        &self,
        query: Statement,
        read: impl FnMut(&mut Row) -> Result<T, StoreError>,
    ) -> Result<Vec<T>, StoreError> {
        self.database.query(query).await.inspect_err(log_failure)?.iter_mut().map(read).collect()
    }

    async fn one<T>(
        &self,
        query: Statement,
        read: impl Fn(&mut Row) -> Result<T, StoreError>,
    ) -> Result<Option<T>, StoreError> {
        Ok(self.all(query, read).await?.pop())
    }

    pub(crate) async fn fact(&self, name: &str) -> Result<Option<String>, StoreError> {
        self.one(sql!("SELECT value FROM facts WHERE name = $1", name), Row::next).await
    }

    pub(crate) async fn set_fact(&self, name: &str, value: &str) -> Result<(), StoreError> {
        self.transact_repeatable(vec![set_fact(name, value)]).await
    }

    /// Inserts a value unless the name has one, and returns the stored value.
    pub(crate) async fn fact_or_insert(
        &self,
        name: &str,
        value: &str,
    ) -> Result<String, StoreError> {
        self.transact(vec![sql!(
            "INSERT INTO facts (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            name,
            value
        )])
        .await?;
        self.fact(name).await?.ok_or(StoreError::Conflict)
    }
}
