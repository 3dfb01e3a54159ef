//! Connections to the server. One that has failed in any way is never used again.

use deadpool_postgres::{Hook, HookError, Manager, Object, PoolError};
use tokio::time::Instant;
use tokio_postgres::Client;
use tokio_postgres::types::ToSql;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{Address, TIMEOUT, convert, with_timeout};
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

#[derive(Clone)]
pub(super) struct Pool(deadpool_postgres::Pool);

/// A connection outside the pool, with no statement timeout.
pub(super) async fn connect_unpooled(
    address: &Address,
    tls: MakeRustlsConnect,
) -> Result<Client, StoreError> {
    let (client, connection) =
        with_timeout(async { Ok(address.config.connect(tls).await?) }).await?;
    tokio::spawn(connection);
    Ok(client)
}

impl Pool {
    pub(super) fn new(address: &Address, tls: MakeRustlsConnect) -> Result<Self, StoreError> {
        let set_up = Hook::async_fn(|client, _| {
            Box::pin(async { client.batch_execute(SETTINGS).await.map_err(HookError::Backend) })
        });
        deadpool_postgres::Pool::builder(Manager::new(address.config.clone(), tls))
            .max_size(address.connections)
            .post_create(set_up)
            .build()
            .map(Self)
            .map_err(|error| StoreError::Unavailable(error.to_string()))
    }

    pub(super) async fn take(&self) -> Result<Object, StoreError> {
        let explained = |error: PoolError| match error {
            PoolError::Backend(error) | PoolError::PostCreateHook(HookError::Backend(error)) => {
                error.into()
            }
            error => StoreError::Unavailable(error.to_string()),
        };
        with_timeout(async { self.0.get().await.map_err(explained) }).await
    }

    /// Closes a failed connection, and the idle ones, which have probably failed too.
    pub(super) fn discard(&self, client: Object) {
        self.0.retain(|_, _| false);
        drop(Object::take(client));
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
