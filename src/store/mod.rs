//! Everything that outlives the process. It knows tables and conditions, and no rules.
//!
//! [`Store`] holds the queries, in portable SQL. A [`Database`] only runs them.

mod accounts;
mod backup;
mod database;
mod matches;
mod pruning;
mod rankings;
mod sanctions;
mod schema;
mod sqlite;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use accounts::{CodeKind, PlayerRow};
pub(crate) use backup::{back_up, restore};
pub(crate) use database::{Database, StoreError};
pub(crate) use matches::{Append, Index, Stage};
pub(crate) use rankings::{Board, RatingRow, Record};
pub(crate) use sanctions::{Sanction, SanctionKind, Target};
pub(crate) use sqlite::Sqlite;

use database::{Row, Statement, sql};

#[derive(Clone)]
pub(crate) struct Store {
    database: Arc<dyn Database>,
    /// Marks this server's writes, so that it can ask for everyone else's.
    node: i64,
}

fn log_failure(error: &StoreError) {
    if let StoreError::Unavailable(cause) = error {
        tracing::error!(cause, "database failure");
    }
}

impl Store {
    pub(crate) fn new(database: Arc<dyn Database>) -> Self {
        Self { database, node: rand::random() }
    }

    async fn transact(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.database.transact(statements).await.inspect_err(log_failure)
    }

    async fn all<T>(
        &self,
        query: Statement,
        read: impl Fn(&mut Row) -> Result<T, StoreError>,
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
        self.one(sql!("SELECT value FROM facts WHERE name = ?1", name), Row::next).await
    }

    pub(crate) async fn set_fact(&self, name: &str, value: &str) -> Result<(), StoreError> {
        let upsert = sql!(
            "INSERT INTO facts (name, value) VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET value = ?2",
            name,
            value
        );
        self.transact(vec![upsert]).await
    }

    /// Stores a value unless somebody was first, and returns whichever stands.
    pub(crate) async fn settle_fact(&self, name: &str, value: &str) -> Result<String, StoreError> {
        self.transact(vec![sql!(
            "INSERT INTO facts (name, value) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            name,
            value
        )])
        .await?;
        self.fact(name).await?.ok_or(StoreError::Conflict)
    }
}
