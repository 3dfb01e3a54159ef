//! SQLite, with a reader thread and a writer thread that does group commit.

use std::path::Path;
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::Duration;

use async_trait::async_trait;
use rusqlite::types::{Assign, Null, ValueRef};
use rusqlite::{CachedStatement, Connection, ErrorCode, OpenFlags, ToSql, TransactionBehavior};
use serde_json::Value;
use tokio::sync::oneshot;

use super::database::{Database, Datum, Row, Sharing, Statement, StoreError, sql};
use super::schema::{self, MIGRATIONS, OLDEST_RELEASE};

/// "grid" in ASCII, so that another program's database is never taken for ours.
const APPLICATION_ID: i64 = 0x6772_6964;
const MAX_GROUP_SIZE: usize = 512;
const GROUPS_PER_CHECKPOINT: u64 = 100;
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

type Reply<T> = oneshot::Sender<Result<T, StoreError>>;

/// Each caller waits for its answer, so the queues are no longer than there are callers.
pub(crate) struct Sqlite {
    sharing: Sharing,
    reads: mpsc::Sender<(Statement, Reply<Vec<Row>>)>,
    writes: mpsc::Sender<(Vec<Statement>, Reply<()>)>,
    /// Dropped after the senders, which is what ends the threads.
    _threads: JoinOnDrop,
}

struct JoinOnDrop(Vec<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    /// Closing the connections checkpoints the write-ahead log.
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}

impl Sqlite {
    /// Opens or creates a database. One that is not ours, or is too new, is left untouched.
    pub(crate) fn open(path: &Path) -> Result<Self, StoreError> {
        let mut writer = connect(path)?;
        let sharing = if is_in_use(path) { Sharing::SharedFile } else { Sharing::OwnFile };
        migrate(&mut writer, MIGRATIONS.len())?;
        let reader = connect(path)?;
        reader.pragma_update(None, "query_only", true)?;

        let (reads, queries) = mpsc::channel::<(Statement, Reply<Vec<Row>>)>();
        let (writes, transactions) = mpsc::channel();
        let (checkpointer, (wrote, has_written)) = (connect(path)?, mpsc::sync_channel(1));
        // Opens the log's descriptor now, before connections can use up the limit.
        version(&checkpointer)?;
        let threads = vec![
            spawn("sqlite-fold", move || run_checkpoints(&checkpointer, &has_written))?,
            spawn("sqlite-read", move || {
                queries
                    .into_iter()
                    .for_each(|(query, reply)| _ = reply.send(read(&reader, &query)));
            })?,
            spawn("sqlite-write", move || {
                let mut groups = 0_u64;
                while let Ok(first) = transactions.recv() {
                    let group =
                        std::iter::once(first).chain(transactions.try_iter().take(MAX_GROUP_SIZE));
                    commit_group(&writer, group.collect());
                    groups += 1;
                    if groups.is_multiple_of(GROUPS_PER_CHECKPOINT) {
                        _ = wrote.try_send(());
                    }
                }
            })?,
        ];
        Ok(Self { sharing, reads, writes, _threads: JoinOnDrop(threads) })
    }
}

/// Checkpoints in the background, so that the writer's own checkpoints are short.
fn run_checkpoints(connection: &Connection, has_written: &mpsc::Receiver<()>) {
    for () in has_written {
        // The writer's own checkpoint tries again, and reports any failure.
        _ = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
    }
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>, StoreError> {
    std::thread::Builder::new()
        .name(name.into())
        .spawn(work)
        .map_err(|error| StoreError::Unavailable(error.to_string()))
}

/// Whether another connection has read the file and is still open. A missing or damaged one is not in use.
pub(super) fn is_in_use(path: &Path) -> bool {
    let lock = |connection: Connection| {
        connection.busy_timeout(Duration::ZERO)?;
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    };
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)
        .and_then(lock)
        .is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
}

fn connect(path: &Path) -> Result<Connection, StoreError> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(LOCK_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(128);
    Ok(connection)
}

/// How many migrations have run, if this is a database that this release can use.
pub(super) fn version(connection: &Connection) -> Result<usize, StoreError> {
    let number = |query: &str| connection.query_row(query, [], |row| row.get::<_, i64>(0));
    let (owner, version) =
        (number("PRAGMA application_id")?, number("PRAGMA user_version")? as usize);
    if owner != APPLICATION_ID && (owner != 0 || number("SELECT count(*) FROM sqlite_schema")? > 0)
    {
        return Err(StoreError::Unavailable("it belongs to another program".into()));
    }
    let oldest_release: Option<String> = connection
        .query_row("SELECT value FROM facts WHERE name = $1", [OLDEST_RELEASE], |row| row.get(0))
        .ok();
    schema::check_usable(version, oldest_release.as_deref())?;
    Ok(version)
}

fn writable_version(connection: &Connection) -> Result<usize, StoreError> {
    let version = version(connection)?;
    match connection.is_readonly(rusqlite::MAIN_DB)? {
        true => Err(StoreError::Unavailable("it is read-only".into())),
        false => Ok(version),
    }
}

pub(super) fn open_existing(path: &Path, flags: OpenFlags) -> Result<Connection, StoreError> {
    std::fs::metadata(path)?;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(LOCK_TIMEOUT)?;
    Ok(connection)
}

/// Reads every page, and returns how many migrations have run.
pub(super) fn check(path: &Path) -> Result<usize, StoreError> {
    if !path.try_exists()? {
        return Ok(0);
    }
    let connection = open_existing(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let version = writable_version(&connection)?;
    match connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(version),
        fault => Err(StoreError::Unreadable(fault.replace('\n', " "))),
    }
}

/// Runs the migrations as far as number `until`, all or none.
pub(super) fn migrate(connection: &mut Connection, until: usize) -> Result<(), StoreError> {
    writable_version(connection)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    // A backup blocks checkpoints, and the log would otherwise never shrink afterwards.
    connection.pragma_update(None, "journal_size_limit", 32 << 20)?;
    connection.pragma_update(None, "wal_autocheckpoint", 6_000)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have migrated while this one waited for the lock.
    for (step, migration) in schema::steps(version(&transaction)?, until) {
        transaction.execute_batch(migration.sqlite)?;
        transaction.execute(
            "REPLACE INTO facts (name, value) VALUES ($1, $2)",
            [OLDEST_RELEASE, migration.oldest_release],
        )?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", step as i64)?;
    }
    Ok(transaction.commit()?)
}

pub(super) fn values(row: &rusqlite::Row<'_>) -> rusqlite::Result<Vec<Datum>> {
    let datum = |column| {
        Ok(match row.get_ref(column)? {
            ValueRef::Integer(number) => Datum::Integer(number),
            ValueRef::Real(number) => Datum::Real(number),
            ValueRef::Text(text) => Datum::Text(String::from_utf8_lossy(text).into_owned()),
            ValueRef::Blob(bytes) => Datum::Bytes(bytes.into()),
            ValueRef::Null => Datum::Null,
        })
    };
    (0..row.as_ref().column_count()).map(datum).collect()
}

/// SQLite numbers `$N` by first appearance, so each is bound by the N in its name.
fn prepare<'a>(
    connection: &'a Connection,
    sql: &str,
    params: &[Datum],
) -> rusqlite::Result<CachedStatement<'a>> {
    let mut statement = connection.prepare_cached(sql)?;
    for index in 1..=statement.parameter_count() {
        let name = statement.parameter_name(index).unwrap_or_default();
        let param = name
            .strip_prefix('$')
            .and_then(|number| params.get(number.parse::<usize>().ok()?.checked_sub(1)?))
            .ok_or_else(|| rusqlite::Error::InvalidParameterName(name.into()))?;
        statement.raw_bind_parameter(index, param)?;
    }
    Ok(statement)
}

fn read(connection: &Connection, query: &Statement) -> Result<Vec<Row>, StoreError> {
    let sql = match query.params.first() {
        // SQLite has no arrays, so a list is bound as JSON.
        Some(Datum::Integers(_) | Datum::Texts(_)) => {
            &query.sql.replace("= ANY($1)", "IN (SELECT value FROM json_each($1))")
        }
        _ => query.sql,
    };
    let mut statement = prepare(connection, sql, &query.params)?;
    let rows = statement.raw_query().mapped(|row| Ok(Row(values(row)?.into_iter())));
    Ok(rows.collect::<Result<_, _>>()?)
}

/// Commits a group with one flush to disk. A conflict fails only its own transaction.
fn commit_group(connection: &Connection, group: Vec<(Vec<Statement>, Reply<()>)>) {
    // rusqlite's own transactions would parse these each time.
    let run = |sql| connection.prepare_cached(sql)?.raw_execute();
    let attempt = || -> Result<Vec<Result<(), StoreError>>, StoreError> {
        run("BEGIN IMMEDIATE")?;
        let mut results = Vec::with_capacity(group.len());
        for (statements, _) in &group {
            run("SAVEPOINT one")?;
            let result = statements.iter().try_for_each(|statement| write(connection, statement));
            match result {
                Ok(()) => {}
                Err(StoreError::Conflict) => _ = run("ROLLBACK TO one")?,
                Err(other) => return Err(other),
            }
            run("RELEASE one")?;
            results.push(result);
        }
        run("COMMIT")?;
        Ok(results)
    };
    let results = attempt().unwrap_or_else(|error| {
        // SQLite may have rolled everything back already, as it does when the disk is full.
        _ = run("ROLLBACK");
        vec![Err(error); group.len()]
    });
    group.into_iter().zip(results).for_each(|((_, reply), result)| _ = reply.send(result));
}

fn write(connection: &Connection, statement: &Statement) -> Result<(), StoreError> {
    let changed = prepare(connection, statement.sql, &statement.params)?.raw_execute()?;
    if statement.is_condition && changed == 0 { Err(StoreError::Conflict) } else { Ok(()) }
}

async fn call<Q, T>(queue: &mpsc::Sender<(Q, Reply<T>)>, request: Q) -> Result<T, StoreError> {
    let (reply, answer) = oneshot::channel();
    // If the thread is gone, the reply is dropped with the message, and the wait below says so.
    _ = queue.send((request, reply));
    answer
        .await
        .unwrap_or_else(|_| Err(StoreError::Unavailable("the database thread has stopped".into())))
}

#[async_trait]
impl Database for Sqlite {
    fn sharing(&self) -> Sharing {
        self.sharing
    }

    async fn query(&self, query: Statement) -> Result<Vec<Row>, StoreError> {
        call(&self.reads, query).await
    }

    /// A page is merged with its neighbours when a row leaves it, but not when one shrinks.
    fn reclaim_match(&self, id: &str) -> Option<Statement> {
        Some(sql!(
            "UPDATE matches SET rowid = 1 + (SELECT max(rowid) FROM matches) WHERE id = $1",
            id
        ))
    }

    async fn transact(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        call(&self.writes, statements).await
    }
}

impl ToSql for Datum {
    fn to_sql(&self, assign: Assign<'_>) -> rusqlite::Result<()> {
        match self {
            Self::Null => Null.to_sql(assign),
            Self::Integer(number) => number.to_sql(assign),
            Self::Real(number) => number.to_sql(assign),
            Self::Text(text) => text.to_sql(assign),
            Self::Bytes(bytes) => bytes.to_sql(assign),
            Self::Integers(numbers) => Value::from(&numbers[..]).to_string().to_sql(assign),
            Self::Texts(texts) => Value::from(&texts[..]).to_string().to_sql(assign),
        }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::ConstraintViolation) => Self::Conflict,
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

#[test]
fn parameters_are_bound_by_number_in_any_order() {
    let connection = Connection::open_in_memory().unwrap();
    let first = |query| read(&connection, &query)?[0].next::<String>();
    assert_eq!(first(sql!("SELECT $2 || $1 || $2", "a", "b")), Ok("bab".into()));
    assert!(first(sql!("SELECT $2", "a")).is_err());
    // PostgreSQL has no such placeholder.
    assert!(first(sql!("SELECT ?1", "a")).is_err());
}
