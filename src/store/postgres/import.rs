//! Copying a SQLite hall into an empty PostgreSQL database: all of it, verified, or nothing.

use std::path::Path;
use std::pin::pin;

use futures_util::TryStreamExt;
use futures_util::future::LocalBoxFuture;
use rusqlite::Connection;
use tokio_postgres::Transaction;
use tokio_postgres::binary_copy::BinaryCopyInWriter;

use super::connector::Connector;
use super::copy::{Digest, quoted, tables_in};
use super::{Address, convert, migrate};
use crate::store::database::StoreError;
use crate::store::schema::{self, MIGRATIONS};
use crate::store::{backup, sqlite};

/// Returns each table's name and number of rows. The file is left as it is; a copy in `scratch` is migrated.
/// Boxed for the same reason as `Store::open`.
pub(crate) fn import<'a>(
    file: &'a Path,
    scratch: &'a Path,
    address: &'a Address,
) -> LocalBoxFuture<'a, Result<Vec<(String, u64)>, StoreError>> {
    Box::pin(async move {
        backup::check_unused(file)?;
        let mut client = Connector::new(address)?.client().await?;
        let folder = tempfile::tempdir_in(scratch)?;
        let (copy, _) = backup::snapshot(file, &folder.path().join("copy"))?;
        let mut source = Connection::open(copy.path())?;
        sqlite::migrate(&mut source, MIGRATIONS.len())?;
        schema::check_copyable(sqlite::version(&source)?)?;
        let tables = tables_in(&source)?;

        let target = client.transaction().await?;
        migrate::migrate(&target).await?;
        clear_unless_used(&target, &tables).await?;
        let mut counts = Vec::new();
        for table in tables {
            let rows = copy_table(&source, &target, &table).await?;
            counts.push((table, rows));
        }
        let version = MIGRATIONS.len().to_string();
        target
            .execute(
                "INSERT INTO facts (name, value) VALUES ($1, $2)",
                &[&migrate::VERSION, &version],
            )
            .await?;
        target.commit().await?;
        Ok(counts)
    })
}

/// Empties the tables, unless they have data worth keeping or a node is running.
async fn clear_unless_used(target: &Transaction<'_>, tables: &[String]) -> Result<(), StoreError> {
    let all = tables.iter().map(|table| quoted(table)).collect::<Vec<_>>().join(", ");
    let query = "SELECT EXISTS (SELECT FROM players) OR EXISTS (SELECT FROM matches) OR EXISTS (SELECT FROM sanctions),
        EXISTS (SELECT FROM nodes WHERE has_left = 0 AND alive > (extract(epoch FROM now()) - 5) * 1000)";
    let check = async || {
        let found = target.query_one(query, &[]).await?;
        match (found.try_get(0)?, found.try_get(1)?) {
            (true, _) => {
                Err(StoreError::Unavailable("there is already a hall in PostgreSQL".into()))
            }
            (_, true) => Err(StoreError::Unavailable(
                "a node is running on PostgreSQL; stop it first".into(),
            )),
            (false, false) => Ok(()),
        }
    };
    // Check first without the lock, which would block a hall that is in use.
    check().await?;
    target.batch_execute(&format!("LOCK {all}")).await?;
    check().await?;
    Ok(target.batch_execute(&format!("TRUNCATE {all}")).await?)
}

/// Writes a table, reads it back and compares.
async fn copy_table(
    source: &Connection,
    target: &Transaction<'_>,
    table: &str,
) -> Result<u64, StoreError> {
    let name = quoted(table);
    let mut reading = source.prepare(&format!("SELECT * FROM {name}"))?;
    let columns = reading.column_names().map(quoted).collect::<Vec<_>>().join(", ");
    let reading_back = target.prepare(&format!("SELECT {columns} FROM {name}")).await?;
    let types: Vec<_> =
        reading_back.columns().iter().map(|column| column.type_().clone()).collect();

    let sink = target.copy_in(&format!("COPY {name} ({columns}) FROM STDIN BINARY")).await?;
    let (mut writer, mut sent) = (pin!(BinaryCopyInWriter::new(sink, &types)), Digest::default());
    for row in reading.query_map([], sqlite::values)? {
        let row = row?;
        sent.add(&row);
        writer.as_mut().write_raw(&row).await?;
    }
    writer.finish().await?;

    let (mut rows, mut found) =
        (pin!(target.query_raw(&reading_back, [0_i64; 0]).await?), Digest::default());
    while let Some(row) = rows.try_next().await? {
        found.add(&convert::values(&row)?);
    }
    sent.check(&found, table)?;
    target.batch_execute(&format!("ANALYZE {name}")).await?;
    Ok(sent.rows)
}
