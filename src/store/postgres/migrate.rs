//! Bringing the tables up to date.

use tokio_postgres::Transaction;

use crate::store::StoreError;
use crate::store::schema::{self, MIGRATIONS, OLDEST_RELEASE};

/// The fact that holds how many migrations have run.
pub(super) const VERSION: &str = "migrations";

/// An advisory lock serialises nodes that start together, so only the first migrates.
/// Conflicts if a table is in use.
pub(super) async fn migrate(transaction: &Transaction<'_>) -> Result<(), StoreError> {
    transaction
        .batch_execute(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(hashtext('gridhall'))",
        )
        .await?;
    check_encoding(transaction).await?;
    let done = version(transaction).await?;
    // A wait for a table that a backup is reading would hold up every running node behind it.
    transaction.batch_execute("SET LOCAL lock_timeout = '200ms'").await?;
    for (step, migration) in schema::steps(done, MIGRATIONS.len()) {
        transaction.batch_execute(migration.postgres).await?;
        let record = "INSERT INTO facts (name, value) VALUES ($1, $2), ($3, $4)
             ON CONFLICT (name) DO UPDATE SET value = excluded.value";
        let version = step.to_string();
        transaction
            .execute(record, &[&VERSION, &version, &OLDEST_RELEASE, &migration.oldest_release])
            .await?;
    }
    transaction.batch_execute("SET LOCAL lock_timeout TO DEFAULT").await?;
    if done < MIGRATIONS.len() {
        tracing::info!("migrated the database");
    }
    Ok(())
}

async fn check_encoding(transaction: &Transaction<'_>) -> Result<(), StoreError> {
    match transaction.query_one("SHOW server_encoding", &[]).await?.try_get(0)? {
        "UTF8" => Ok(()),
        encoding => {
            Err(StoreError::Unavailable(format!("its encoding is {encoding}, and must be UTF8")))
        }
    }
}

/// Returns how many migrations have run, if the rest could.
pub(super) async fn check(transaction: &Transaction<'_>) -> Result<usize, StoreError> {
    check_encoding(transaction).await?;
    let version = version(transaction).await?;
    let query = "SELECT pg_is_in_recovery(), coalesce(has_schema_privilege(current_schema, 'CREATE'), false)";
    let found = transaction.query_one(query, &[]).await?;
    match (found.try_get(0)?, found.try_get(1)?) {
        (true, _) => Err(StoreError::Unavailable("it is read-only".into())),
        (_, false) if version < MIGRATIONS.len() => {
            Err(StoreError::Unavailable("this user may not create tables in it".into()))
        }
        _ => Ok(version),
    }
}

/// How many migrations have run, if this is a database that this release can use.
pub(super) async fn version(transaction: &Transaction<'_>) -> Result<usize, StoreError> {
    let is_new = "SELECT NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema AND tablename = 'facts')";
    if transaction.query_one(is_new, &[]).await?.try_get(0)? {
        return Ok(0);
    }
    let fact = async |name: &str| -> Option<String> {
        let row = transaction.query_one("SELECT value FROM facts WHERE name = $1", &[&name]).await;
        row.and_then(|row| row.try_get(0)).ok()
    };
    let Some(version) = fact(VERSION).await.and_then(|text| text.parse().ok()) else {
        return Err(StoreError::Unavailable(
            "its table `facts` belongs to another program, or cannot be read".into(),
        ));
    };
    schema::check_usable(version, fact(OLDEST_RELEASE).await.as_deref())?;
    Ok(version)
}
