//! Running a hall: wiring the store, the arcade and the listeners together.
//!
//! ```
//! # tokio::runtime::Runtime::new()?.block_on(async {
//! # let folder = tempfile::tempdir()?;
//! use gridhall::server::Server;
//!
//! let server = Server::builder().ssh("127.0.0.1:0".parse()?).tcp(None).data_dir(folder.path()).start().await?;
//! println!("ssh -p {} localhost", server.ssh_address().port());
//! server.shut_down().await;
//! # anyhow::Ok(()) })?;
//! # anyhow::Ok(())
//! ```

mod listener;

#[cfg(test)]
mod tests;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::arcade::{Arcade, Clock};
use crate::net::ssh::HostKey;
use crate::net::{ssh, tcp};
use crate::session::Hall;
use crate::solvers::Solvers;
use crate::store::{Sqlite, Store};
use listener::{Directions, Listener};

pub(crate) const DATABASE_FILE: &str = "gridhall.db";
const HOST_KEY_FILE: &str = "keys/ssh_host_ed25519_key";

/// Why a server did not start, in one line. Nothing has been overwritten.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

impl StartError {
    fn new(action: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self(format!("cannot {action}: {cause}"))
    }
}

/// The settings of a server that is yet to start.
#[must_use]
pub struct Builder {
    ssh: SocketAddr,
    tcp: Option<SocketAddr>,
    data_dir: PathBuf,
    database: Option<PathBuf>,
    host: Option<String>,
    solvers: Solvers,
    clock: Clock,
}

impl Builder {
    /// Where to listen for SSH. The default is port 2222 of every interface.
    pub fn ssh(self, address: SocketAddr) -> Self {
        Self { ssh: address, ..self }
    }

    /// Where to listen for telnet and `nc`, if at all. The default is 127.0.0.1:2323.
    pub fn tcp(self, address: Option<SocketAddr>) -> Self {
        Self { tcp: address, ..self }
    }

    /// The folder for the database and the host key. The default is the current one.
    pub fn data_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self { data_dir: folder.into(), ..self }
    }

    /// The name by which players reach this server, for the commands that they send to friends.
    pub fn host(self, name: impl Into<String>) -> Self {
        Self { host: Some(name.into()), ..self }
    }

    /// The solvers to offer, in place of [`Solvers::standard`].
    pub fn solvers(self, solvers: Solvers) -> Self {
        Self { solvers, ..self }
    }

    pub(crate) fn database(self, path: PathBuf) -> Self {
        Self { database: Some(path), ..self }
    }

    /// Starts serving, on the current tokio runtime.
    pub async fn start(self) -> Result<Server, StartError> {
        // The ports come first: if another server holds them, its matches must not be touched.
        let ssh_listener = Listener::bind("SSH", self.ssh)?;
        let tcp_listener = self.tcp.map(|address| Listener::bind("TCP", address)).transpose()?;
        let key_path = self.data_dir.join(HOST_KEY_FILE);
        let host_key = HostKey::load_or_create(&key_path).map_err(|cause| {
            StartError::new(format_args!("use the host key {}", key_path.display()), cause)
        })?;
        let database = self.database.unwrap_or(self.data_dir.join(DATABASE_FILE));
        let hall = open_hall(&database, self.solvers, self.clock).await?;

        let (ssh_address, tcp_address) =
            (ssh_listener.address(), tcp_listener.as_ref().map(Listener::address));
        let directions = Directions { host: self.host, ssh_address };
        let (tasks, config) = (TaskTracker::new(), ssh::config(&host_key));
        let sessions = tasks.clone();
        ssh_listener.spawn(&hall, &tasks, directions.clone(), move |hall, stream, arrival| {
            ssh::serve(hall, config.clone(), sessions.clone(), stream, arrival)
        });
        if let Some(listener) = tcp_listener {
            listener.spawn(&hall, &tasks, directions, tcp::serve);
        }
        Ok(Server {
            ssh_address,
            tcp_address,
            fingerprint: host_key.fingerprint(),
            database,
            hall,
            tasks,
        })
    }
}

pub(crate) async fn open_hall(
    database: &Path,
    solvers: Solvers,
    clock: Clock,
) -> Result<Hall, StartError> {
    let failed =
        |cause| StartError::new(format_args!("open the database {}", database.display()), cause);
    let store = Store::new(Arc::new(Sqlite::open(database).map_err(failed)?));
    let arcade = Arcade::open(store, solvers, clock).await.map_err(failed)?;
    Ok(Hall { arcade, shutdown: CancellationToken::new() })
}

/// A running server. Dropping it starts a shutdown, without waiting for the end.
pub struct Server {
    ssh_address: SocketAddr,
    tcp_address: Option<SocketAddr>,
    fingerprint: String,
    database: PathBuf,
    hall: Hall,
    tasks: TaskTracker,
}

impl Server {
    /// A server with the default settings, ready to be changed and started.
    pub fn builder() -> Builder {
        Builder {
            ssh: (Ipv6Addr::UNSPECIFIED, 2222).into(),
            tcp: Some((Ipv4Addr::LOCALHOST, 2323).into()),
            data_dir: ".".into(),
            database: None,
            host: None,
            solvers: Solvers::standard(),
            clock: Clock::default(),
        }
    }

    /// Where it listens for SSH, with the real port if port 0 was asked for.
    pub fn ssh_address(&self) -> SocketAddr {
        self.ssh_address
    }

    /// Where it listens for plain TCP.
    pub fn tcp_address(&self) -> Option<SocketAddr> {
        self.tcp_address
    }

    /// The SHA-256 fingerprint of the host key, as `ssh` shows it.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    pub(crate) fn database(&self) -> &Path {
        &self.database
    }

    /// Tells the players, restores their terminals, and waits until all is stored.
    pub async fn shut_down(self) {
        self.hall.shutdown.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.hall.arcade.close().await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.hall.shutdown.cancel();
        self.hall.arcade.stop_keeping_time();
    }
}
