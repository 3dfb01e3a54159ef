//! Transactions, and checking the outcome of a commit whose reply was lost.
//!
//! Each also writes a token into its writer's row of `receipts`. That row is then locked until the
//! transaction ends, so whoever locks it next learns for certain whether it committed. The server's
//! own `pg_xact_status` would not do: after a crash it can give the same id to another transaction.

use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::maybe_done;
use parking_lot::Mutex;
use tokio::time::Instant;

use super::pool::{Object, Pool, is_worth_retrying, parameters};
use super::{TIMEOUT, with_timeout};
use crate::store::database::{Statement, StoreError, sql};

pub(super) const DROP_OLD_RECEIPTS: &str =
    "DELETE FROM receipts WHERE at < (extract(epoch FROM now() - interval '1 day') * 1000)::bigint";
const RETRY_DELAY: Duration = Duration::from_millis(100);

pub(super) struct Writer {
    pool: Pool,
    /// The rows of `receipts` that no transaction is using. There are about as many as connections.
    free_receipts: Mutex<Vec<i64>>,
}

#[derive(Clone, Copy)]
struct Receipt {
    writer: i64,
    token: i64,
}

impl Receipt {
    fn write(self) -> Statement {
        sql!(
            "INSERT INTO receipts (writer, token, at) VALUES ($1, $2, (extract(epoch FROM now()) * 1000)::bigint)
             ON CONFLICT (writer) DO UPDATE SET token = excluded.token, at = excluded.at",
            self.writer,
            self.token
        )
    }

    /// A plain SELECT would not wait for a first insert that is still committing.
    fn read(self) -> Statement {
        sql!(
            "INSERT INTO receipts (writer, token, at) VALUES ($1, 0, (extract(epoch FROM now()) * 1000)::bigint)
             ON CONFLICT (writer) DO UPDATE SET at = excluded.at RETURNING token",
            self.writer
        )
    }
}

enum Failure {
    /// Nothing is stored, and a new connection may do better.
    Transient(StoreError),
    Permanent(StoreError),
}

impl Writer {
    pub(super) fn new(pool: Pool) -> Self {
        Self { pool, free_receipts: Mutex::default() }
    }

    pub(super) async fn commit(
        &self,
        statements: &[&Statement],
        is_repeatable: bool,
    ) -> Result<(), StoreError> {
        let started = Instant::now();
        let outcome = match self.attempt(statements, is_repeatable).await {
            Err(Failure::Transient(_)) if is_worth_retrying(started) => {
                self.attempt(statements, is_repeatable).await
            }
            outcome => outcome,
        };
        outcome.map_err(|(Failure::Transient(error) | Failure::Permanent(error))| error)
    }

    async fn attempt(&self, statements: &[&Statement], is_repeatable: bool) -> Result<(), Failure> {
        let client = self.pool.take().await.map_err(Failure::Permanent)?;
        if is_repeatable {
            return self.run(client, statements, None).await;
        }
        let writer = self.free_receipts.lock().pop().unwrap_or_else(rand::random);
        let receipt = Receipt { writer, token: rand::random_range(1..i64::MAX) };
        let outcome = self.run(client, statements, Some(receipt)).await;
        if !matches!(outcome, Err(Failure::Permanent(StoreError::InDoubt(_)))) {
            self.free_receipts.lock().push(writer);
        }
        outcome
    }

    async fn run(
        &self,
        client: Object,
        statements: &[&Statement],
        receipt: Option<Receipt>,
    ) -> Result<(), Failure> {
        let (begin, write_receipt) = (sql!("BEGIN"), receipt.map(Receipt::write));
        let all: Vec<&Statement> =
            [&begin].into_iter().chain(&write_receipt).chain(statements.iter().copied()).collect();
        let end = async |word| with_timeout(async { Ok(client.batch_execute(word).await?) }).await;
        let lost = match with_timeout(pipeline(&client, &all)).await {
            Ok(()) => match end("COMMIT").await {
                Ok(()) => return Ok(()),
                Err(lost) => lost,
            },
            Err(StoreError::Conflict) if end("ROLLBACK").await.is_ok() => {
                return Err(Failure::Permanent(StoreError::Conflict));
            }
            Err(error) => {
                self.pool.discard(client);
                return Err(Failure::Transient(error));
            }
        };
        self.pool.discard(client);
        match receipt {
            Some(receipt) => match self.was_committed(receipt).await {
                Some(true) => Ok(()),
                Some(false) => Err(Failure::Transient(lost)),
                None => Err(Failure::Permanent(StoreError::InDoubt(lost.to_string()))),
            },
            None => Err(Failure::Permanent(lost)),
        }
    }

    async fn was_committed(&self, receipt: Receipt) -> Option<bool> {
        let deadline = Instant::now() + TIMEOUT;
        while Instant::now() < deadline {
            if let Ok(mut rows) = self.pool.query(&receipt.read()).await {
                return Some(rows.first_mut()?.next::<i64>().ok()? == receipt.token);
            }
            tokio::time::sleep(RETRY_DELAY).await;
        }
        None
    }
}

/// Sends all the statements before it reads any answer, so that they take one round trip.
async fn pipeline(client: &Object, statements: &[&Statement]) -> Result<(), StoreError> {
    let mut prepared = Vec::new();
    for statement in statements {
        prepared.push((client.prepare_cached(statement.sql).await?, parameters(statement)));
    }
    let mut answers = Vec::new();
    for (statement, parameters) in &prepared {
        let mut answer = Box::pin(maybe_done(client.execute(statement, parameters)));
        // The first poll is what sends it, which fixes the order.
        answer.as_mut().now_or_never();
        answers.push(answer);
    }
    for (statement, mut answer) in statements.iter().zip(answers) {
        answer.as_mut().await;
        if answer.as_mut().take_output().transpose()? == Some(0) && statement.is_condition {
            return Err(StoreError::Conflict);
        }
    }
    Ok(())
}
