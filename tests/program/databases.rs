//! Databases for tests, and a link to PostgreSQL that can be broken.
#![allow(dead_code, reason = "the library's own tests share this file, and each uses a part")]

use std::sync::Arc;

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

/// Turns each `async fn(Home)` into two tests.
#[allow(unused_macros)]
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test(flavor = "multi_thread")]
            async fn $test() {
                super::$test(super::Home::sqlite()).await;
            })*
        }

        mod postgres {
            $(#[tokio::test(flavor = "multi_thread")]
            #[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
            async fn $test() {
                super::$test(super::Home::postgres().await).await;
            })*
        }
    };
}
#[allow(unused_imports)]
pub(crate) use on_both_databases;

/// A data folder and an empty database, both deleted when this is dropped.
pub(crate) struct Home {
    folder: tempfile::TempDir,
    /// The `db` setting.
    pub(crate) db: String,
    on_server: Option<String>,
}

fn server_url() -> String {
    std::env::var("TEST_POSTGRES_URL")
        .expect("TEST_POSTGRES_URL, such as postgres://postgres@127.0.0.1:5432/postgres")
}

/// The first value that the last of some statements gives.
/// Boxed, or rustc would copy this large future into every codegen unit that awaits it.
pub(crate) fn ask<'a>(
    url: &'a str,
    sql: &'a str,
) -> BoxFuture<'a, Result<String, tokio_postgres::Error>> {
    Box::pin(async move {
        let (client, connection) = tokio_postgres::connect(url, tokio_postgres::NoTls).await?;
        tokio::spawn(connection);
        let first = |message| match message {
            tokio_postgres::SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
            _ => None,
        };
        Ok(client.simple_query(sql).await?.into_iter().rev().find_map(first).unwrap_or_default())
    })
}

impl Home {
    pub(crate) fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            db: folder.path().join("gridhall.db").display().to_string(),
            folder,
            on_server: None,
        }
    }

    pub(crate) async fn postgres() -> Self {
        let (server, name) = (server_url(), format!("gridhall_test_{}", rand::random::<u64>()));
        ask(&server, &format!("CREATE DATABASE {name}")).await.unwrap();
        let db = format!("{}/{name}", server.rsplit_once('/').unwrap().0);
        Self { folder: tempfile::tempdir().unwrap(), db, on_server: Some(name) }
    }

    pub(crate) fn path(&self) -> &std::path::Path {
        self.folder.path()
    }

    /// SQLite gives a value only for a single query, and only a whole number.
    pub(crate) async fn ask(&self, sql: &str) -> String {
        if self.on_server.is_none() {
            let file = rusqlite::Connection::open(&self.db).unwrap();
            return match sql.starts_with("SELECT") {
                true => file.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap().to_string(),
                false => file.execute_batch(sql).map(|()| String::new()).unwrap(),
            };
        }
        ask(&self.db, sql).await.unwrap()
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        let Some(name) = &self.on_server else { return };
        let sql = format!("DROP DATABASE {name} WITH (FORCE)");
        let drop_it = move || {
            tokio::runtime::Runtime::new().map(|runtime| runtime.block_on(ask(&server_url(), &sql)))
        };
        _ = std::thread::spawn(drop_it).join();
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mishap {
    /// The connection breaks before the server has the COMMIT.
    CommitLost,
    /// It breaks before the node has the answer.
    AnswerLost,
    /// The same, and then the link is down.
    AnswerLostAndDown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Up,
    /// Connections are closed.
    Down,
    /// They stay open, and nothing passes.
    Silent,
    /// Only those that LISTEN are closed.
    Deaf,
}

#[derive(Default)]
struct Plan {
    mishap: Mutex<Option<(&'static str, Mishap)>>,
    sent: Mutex<Vec<u8>>,
}

/// A TCP proxy between a node and PostgreSQL, which injects faults.
pub(crate) struct Link {
    pub(crate) db: String,
    state: watch::Sender<State>,
    plan: Arc<Plan>,
    _accepting: AbortOnDropHandle<()>,
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

impl Link {
    pub(crate) async fn to(home: &Home) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = home.db.rsplit_once('@').unwrap().1.split_once('/').unwrap().0.to_owned();
        let db = home.db.replace(&server, &listener.local_addr().unwrap().to_string())
            + "?sslmode=disable";
        let (state, plan) = (watch::Sender::new(State::Up), Arc::<Plan>::default());
        let shared = (state.clone(), plan.clone());
        let accepting = tokio::spawn(async move {
            while let Ok((node, _)) = listener.accept().await {
                tokio::spawn(forward(
                    node,
                    TcpStream::connect(&server).await.unwrap(),
                    shared.clone(),
                ));
            }
        });
        Self { db, state, plan, _accepting: AbortOnDropHandle::new(accepting) }
    }

    pub(crate) fn set(&self, state: State) {
        self.state.send_replace(state);
    }

    /// For the next transaction that holds this text.
    pub(crate) fn plan(&self, text: &'static str, mishap: Mishap) {
        *self.plan.mishap.lock() = Some((text, mishap));
    }

    pub(crate) fn has_struck(&self) -> bool {
        self.plan.mishap.lock().is_none()
    }

    /// Whether the node has ever sent this text.
    pub(crate) fn has_carried(&self, text: &str) -> bool {
        contains(&self.plan.sent.lock(), text)
    }
}

async fn forward(
    mut node: TcpStream,
    mut server: TcpStream,
    (state, plan): (watch::Sender<State>, Arc<Plan>),
) -> std::io::Result<()> {
    node.set_nodelay(true)?;
    server.set_nodelay(true)?;
    let (mut states, mut request, mut response) =
        (state.subscribe(), vec![0; 1 << 16], vec![0; 1 << 16]);
    let (mut mishap, mut listens) = (None, false);
    loop {
        let now = *states.borrow_and_update();
        if now == State::Down || (now == State::Deaf && listens) {
            return Ok(());
        }
        tokio::select! {
            _ = states.changed() => {}
            length = node.read(&mut request), if now != State::Silent => {
                let bytes = &request[..length?];
                plan.sent.lock().extend(bytes);
                listens |= contains(bytes, "LISTEN");
                mishap = mishap.or_else(|| plan.mishap.lock().take_if(|(text, _)| contains(bytes, text)));
                let triggered = mishap.filter(|_| contains(bytes, "COMMIT")).map(|(_, mishap)| mishap);
                if bytes.is_empty() || triggered == Some(Mishap::CommitLost) || (now == State::Deaf && listens) {
                    return Ok(());
                }
                server.write_all(bytes).await?;
                if let Some(mishap) = triggered {
                    _ = server.read(&mut response).await?;
                    if mishap == Mishap::AnswerLostAndDown {
                        state.send_replace(State::Down);
                    }
                    return Ok(());
                }
            }
            length = server.read(&mut response), if now != State::Silent => match length? {
                0 => return Ok(()),
                length => node.write_all(&response[..length]).await?,
            },
        }
    }
}
