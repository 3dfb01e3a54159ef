//! PostgreSQL, which several nodes can share.

mod address;
mod connector;
mod convert;
mod copy;
mod export;
mod group_commit;
mod import;
mod listener;
mod migrate;
mod options;
pub(crate) mod password_file;
mod pool;
mod tls;
mod verifier;
mod writer;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::future::BoxFuture;
use tokio::sync::{Mutex, mpsc, watch};
use tokio_util::task::AbortOnDropHandle;

pub(super) use address::Address;
pub(crate) use export::export;
pub(crate) use import::import;

use super::database::{Database, ListenEvent, Row, Sharing, Statement, StoreError, sql};
use crate::matches::{MatchId, Time};
use connector::Connector;
use group_commit::GroupCommit;
use pool::Pool;
use writer::Writer;

/// How long any request may take before the server counts as unavailable.
const TIMEOUT: Duration = Duration::from_secs(5);
const MIGRATION_RETRY: Duration = Duration::from_secs(2);
/// Beyond this, wake-ups wait in the server.
const MAX_QUEUED_WAKE_UPS: usize = 1024;

pub(super) struct Postgres {
    pool: Pool,
    writer: Arc<Writer>,
    groups: GroupCommit,
    channel: String,
    received: Mutex<mpsc::Receiver<ListenEvent>>,
    _listening: AbortOnDropHandle<()>,
}

impl Postgres {
    /// Boxed for the same reason as `Store::open`.
    pub(super) fn open(address: &Address) -> BoxFuture<'_, Result<Self, StoreError>> {
        Box::pin(async move {
            let connector = Connector::new(address)?;
            let mut client = connector.client().await?;
            let transaction = loop {
                let transaction = client.transaction().await?;
                match migrate::migrate(&transaction).await {
                    Err(StoreError::Conflict) => transaction.rollback().await?,
                    migrated => break migrated.map(|()| transaction)?,
                }
                tracing::warn!("a migration waits for a table that is in use, as by a backup");
                tokio::time::sleep(MIGRATION_RETRY).await;
            };
            // Halls in different schemas of one database each get their own.
            let channel: String = transaction
                .query_one("SELECT 'gridhall_' || 'facts'::regclass::oid", &[])
                .await?
                .try_get(0)?;
            transaction.batch_execute(writer::DROP_OLD_RECEIPTS).await?;
            transaction.commit().await?;

            let (events, received) = mpsc::channel(MAX_QUEUED_WAKE_UPS);
            let is_reachable = watch::Sender::new(false);
            let pool = Pool::new(connector.clone(), address.connections, is_reachable.subscribe())?;
            let listening =
                listener::listen_forever(connector, is_reachable, channel.clone(), events);
            let writer = Arc::new(Writer::new(pool.clone()));
            Ok(Self {
                groups: GroupCommit::start(writer.clone()),
                writer,
                pool,
                channel,
                received: Mutex::new(received),
                _listening: AbortOnDropHandle::new(tokio::spawn(listening)),
            })
        })
    }

    /// Runs in its own task, so that cancelling the caller does not lose a pooled connection.
    async fn write(
        &self,
        statements: Vec<Statement>,
        is_repeatable: bool,
    ) -> Result<(), StoreError> {
        let writer = self.writer.clone();
        tokio::spawn(
            async move { writer.commit(&Vec::from_iter(&statements), is_repeatable).await },
        )
        .await
        .unwrap_or_else(|error| Err(StoreError::InDoubt(error.to_string())))
    }
}

#[async_trait]
impl Database for Postgres {
    fn sharing(&self) -> Sharing {
        Sharing::Server
    }

    async fn query(&self, query: Statement) -> Result<Vec<Row>, StoreError> {
        self.pool.query(&query).await
    }

    async fn transact(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.write(statements, false).await
    }

    async fn transact_match(
        &self,
        id: MatchId,
        statements: Vec<Statement>,
    ) -> Result<(), StoreError> {
        self.groups.commit(id, statements).await
    }

    async fn transact_repeatable(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.write(statements, true).await
    }

    async fn time(&self) -> Result<Option<Time>, StoreError> {
        let query = sql!("SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint");
        self.pool.query(&query).await?.first_mut().map(Row::next).transpose()
    }

    /// Not part of the writing transaction: NOTIFY holds a server-wide lock while its commit is
    /// flushed, which would serialise all commits.
    async fn wake(&self, text: String) -> Result<(), StoreError> {
        self.pool
            .query(&sql!("SELECT pg_notify($1, $2)", self.channel.as_str(), text))
            .await
            .map(drop)
    }

    async fn listen(&self) -> ListenEvent {
        match self.received.lock().await.recv().await {
            Some(event) => event,
            None => std::future::pending().await,
        }
    }
}

/// Returns how many migrations have run.
pub(super) async fn check(address: &Address) -> Result<usize, StoreError> {
    migrate::check(&Connector::new(address)?.client().await?.transaction().await?).await
}

async fn with_timeout<T>(
    work: impl Future<Output = Result<T, StoreError>>,
) -> Result<T, StoreError> {
    let timed_out = |_| StoreError::Unavailable(format!("no answer in {} s", TIMEOUT.as_secs()));
    tokio::time::timeout(TIMEOUT, work).await.map_err(timed_out)?
}
