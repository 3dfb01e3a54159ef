//! Connections to the server. One that has failed in any way is never used again.

use deadpool::managed::{self, Metrics, PoolError, RecycleError, RecycleResult};
use deadpool_postgres::ClientWrapper;
use tokio::sync::watch;
use tokio::time::Instant;
use tokio_postgres::types::ToSql;

use super::connector::Connector;
use super::{TIMEOUT, convert, with_timeout};
use crate::store::database::{Row, Statement, StoreError};

/// The timeouts release the locks of a node that dies in a transaction. Sequential scans are off
/// because a plan cached while its table was small would keep ignoring the index.
const SETTINGS: &str = "
    SET statement_timeout = '5s';
    SET idle_in_transaction_session_timeout = '3s';
    SET default_transaction_isolation = 'read committed';
    SET enable_seqscan = off;
    SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

pub(super) type Object = managed::Object<Connector>;

impl managed::Manager for Connector {
    type Type = ClientWrapper;
    type Error = StoreError;

    async fn create(&self) -> Result<ClientWrapper, StoreError> {
        let (client, connection) = self.connect().await?;
        let client = ClientWrapper::new(client, tokio::spawn(async { _ = connection.await }));
        client.batch_execute(SETTINGS).await?;
        Ok(client)
    }

    async fn recycle(&self, client: &mut ClientWrapper, _: &Metrics) -> RecycleResult<StoreError> {
        if client.is_closed() { Err(RecycleError::message("closed")) } else { Ok(()) }
    }
}

#[derive(Clone)]
pub(super) struct Pool {
    connections: managed::Pool<Connector>,
    /// Whether the server answers on the connection that listens.
    is_reachable: watch::Receiver<bool>,
}

impl Pool {
    pub(super) fn new(
        connector: Connector,
        size: usize,
        is_reachable: watch::Receiver<bool>,
    ) -> Result<Self, StoreError> {
        let connections = managed::Pool::builder(connector).max_size(size).build();
        let connections =
            connections.map_err(|error| StoreError::Unavailable(error.to_string()))?;
        Ok(Self { connections, is_reachable })
    }

    pub(super) async fn take(&self) -> Result<Object, StoreError> {
        let explained = |error| match error {
            PoolError::Backend(error) => error,
            error => StoreError::Unavailable(error.to_string()),
        };
        with_timeout(async { self.connections.get().await.map_err(explained) }).await
    }

    /// Closes a failed connection, and the idle ones, which have probably failed too.
    ///
    /// A backend that waits for a synchronous standby does not end with its socket. So while the
    /// server is reachable, the connection keeps its place in the pool until it has answered.
    pub(super) fn discard(&self, client: Object) {
        self.connections.retain(|_, _| false);
        let mut is_reachable = self.is_reachable.clone();
        tokio::spawn(async move {
            tokio::select! {
                _ = client.batch_execute("") => {}
                _ = is_reachable.wait_for(|&is_reachable| !is_reachable) => {}
            }
            drop(Object::take(client));
        });
    }

    pub(super) async fn query(&self, query: &Statement) -> Result<Vec<Row>, StoreError> {
        let (started, mut may_retry) = (Instant::now(), true);
        loop {
            let client = self.take().await?;
            let result = with_timeout(read(&client, query)).await;
            if result.is_err() {
                self.discard(client);
            }
            if result.is_ok() || !is_worth_retrying(started) || !std::mem::take(&mut may_retry) {
                return result;
            }
        }
    }
}

/// A quick failure is most likely a connection that had been closed, or a deadlock.
pub(super) fn is_worth_retrying(started: Instant) -> bool {
    started.elapsed() < TIMEOUT / 2
}

pub(super) fn parameters(statement: &Statement) -> Vec<&(dyn ToSql + Sync)> {
    statement.params.iter().map(|datum| datum as _).collect()
}

async fn read(client: &Object, query: &Statement) -> Result<Vec<Row>, StoreError> {
    let prepared = client.prepare_cached(query.sql).await?;
    let rows = client.query(&prepared, &parameters(query)).await?;
    rows.iter().map(|row| Ok(Row(convert::values(row)?.into_iter()))).collect()
}
