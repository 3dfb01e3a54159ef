//! Copying a PostgreSQL hall into a new SQLite file, as it was at one moment.

use std::path::Path;
use std::pin::pin;

use futures_util::TryStreamExt;
use futures_util::future::LocalBoxFuture;
use rusqlite::{Connection, params_from_iter};
use tokio_postgres::{IsolationLevel, Transaction};

use super::connector::Connector;
use super::copy::{Digest, quoted, tables_in};
use super::{Address, convert, migrate};
use crate::store::{StoreError, backup, schema, sqlite};

/// They mean nothing without the nodes that wrote them, and hold talk and addresses.
const LEFT_OUT: [&str; 2] = ["notices", "receipts"];

/// Returns the number of matches. The hall is not migrated, and its nodes may be running.
/// Boxed for the same reason as `Store::open`.
pub(crate) fn export<'a>(
    address: &'a Address,
    file: &'a Path,
) -> LocalBoxFuture<'a, Result<i64, StoreError>> {
    Box::pin(async move {
        backup::check_free(file)?;
        let mut client = Connector::new(address)?.client().await?;
        let source = client
            .build_transaction()
            .isolation_level(IsolationLevel::RepeatableRead)
            .read_only(true)
            .start()
            .await?;
        let version = migrate::version(&source).await?;
        schema::check_copyable(version)?;

        let folder = tempfile::tempdir_in(backup::folder_of(file)?)?;
        let draft = folder.path().join("draft");
        let mut target = Connection::open(&draft)?;
        sqlite::migrate(&mut target, version)?;
        // The draft is thrown away after any failure, so it needs no journal.
        target.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000; BEGIN; DELETE FROM facts")?;
        for table in tables_in(&target)?.iter().filter(|table| !LEFT_OUT.contains(&table.as_str()))
        {
            copy_table(&source, &target, table).await?;
        }
        target.execute("DELETE FROM facts WHERE name = $1", [migrate::VERSION])?;
        target.execute_batch("COMMIT")?;
        drop(target);
        backup::back_up(&draft, file)
    })
}

/// Writes a table, reads it back and compares.
async fn copy_table(
    source: &Transaction<'_>,
    target: &Connection,
    table: &str,
) -> Result<(), StoreError> {
    let name = quoted(table);
    let mut reading_back = target.prepare(&format!("SELECT * FROM {name}"))?;
    let columns: Vec<String> = reading_back.column_names().map(quoted).collect();
    let (columns, places) = (columns.join(", "), vec!["?"; columns.len()].join(", "));
    let mut writing =
        target.prepare(&format!("INSERT INTO {name} ({columns}) VALUES ({places})"))?;
    let query = format!("SELECT {columns} FROM {name}");
    let (mut rows, mut sent) =
        (pin!(source.query_raw(&query, [0_i64; 0]).await?), Digest::default());
    while let Some(row) = rows.try_next().await? {
        let row = convert::values(&row)?;
        sent.add(&row);
        writing.execute(params_from_iter(&row))?;
    }
    let mut found = Digest::default();
    for row in reading_back.query_map([], sqlite::values)? {
        found.add(&row?);
    }
    sent.check(&found, table)
}
