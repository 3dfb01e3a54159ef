//! Running a hall: connects the store, the hall and the listeners.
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

mod acceptor;
pub(crate) mod check;
pub(crate) mod config;
pub(crate) mod descriptors;
mod keys;
mod listener;
mod monitor;

#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use acceptor::{Acceptor, Transport};
use config::{Address, Config, MaybeAddress};
use futures_util::future::BoxFuture;
use listener::Listener;
use tokio_util::task::TaskTracker;

use crate::game::Solvers;
use crate::hall::{Clock, Hall, Policy};
use crate::net::connection_limits::ConnectionLimits;
use crate::net::http;
use crate::net::ssh::{self, HostKey};
use crate::store::{Location, Store};

/// The next start recovers whatever is not stored by then, as after a crash.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(8);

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
    config: Config,
    solvers: Solvers,
    clock: Clock,
    /// Where to try for HTTP if the config does not say.
    usual_http: Option<SocketAddr>,
}

impl Builder {
    /// Takes all settings from the text of a config file, so call it before the other methods.
    pub fn config(self, toml: &str) -> Result<Self, StartError> {
        let config =
            Config::read(toml, []).map_err(|cause| StartError::new("use the config", cause))?;
        Ok(Self { config, ..self })
    }

    /// As `gridhall serve` runs it.
    pub(crate) fn configured(self, config: Config) -> Self {
        Self { config, usual_http: Some(config::USUAL_HTTP), ..self }
    }

    /// Where to listen for SSH. The default is port 2222 of every interface.
    pub fn ssh(mut self, address: SocketAddr) -> Self {
        self.config.ssh = Address(address);
        self
    }

    /// Where to listen for telnet and `nc`, if at all. The default is 127.0.0.1:2323.
    pub fn tcp(mut self, address: Option<SocketAddr>) -> Self {
        self.config.tcp = MaybeAddress(address);
        self
    }

    /// Where to listen for browsers and WebSockets, if at all. The default is nowhere.
    pub fn http(mut self, address: Option<SocketAddr>) -> Self {
        self.config.http = Some(MaybeAddress(address));
        self
    }

    /// The folder for the database and the host key. The default is the current one.
    pub fn data_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.config.data_dir = folder.into();
        self
    }

    /// The solvers to offer, in place of [`Solvers::standard`].
    pub fn solvers(self, solvers: Solvers) -> Self {
        Self { solvers, ..self }
    }

    /// Starts serving, on the current tokio runtime.
    pub async fn start(self) -> Result<Server, StartError> {
        self.start_boxed().await
    }

    /// Boxed, or rustc would copy the whole start-up into every codegen unit that awaits it.
    fn start_boxed(self) -> BoxFuture<'static, Result<Server, StartError>> {
        Box::pin(self.start_inner())
    }

    async fn start_inner(self) -> Result<Server, StartError> {
        let Self { config, solvers, clock, usual_http } = self;
        // Bind first: if another server has the ports, its database must not be touched.
        let bind = |what, address: MaybeAddress| {
            address.0.map(|address| Listener::bind(what, address)).transpose()
        };
        let ssh_listener = Listener::bind("SSH", config.ssh.0)?;
        let (tcp_listener, metrics_listener) =
            (bind("TCP", config.tcp)?, bind("metrics", config.metrics)?);
        let (http_listener, http_failure) =
            match bind("HTTP", config.http.unwrap_or(MaybeAddress(usual_http))) {
                // A set-up that never asked for HTTP must still start.
                Err(error) if config.http.is_none() => (None, Some(error)),
                bound => (bound?, None),
            };
        let keys = Arc::new(keys::lists(&config)?);
        let host_key = keys::host_key(&config, HostKey::load_or_create)?;
        let hall = open_hall(&config.database()?, solvers, clock, config.policy()).await?;

        let connections = ConnectionLimits::new(
            hall.clone(),
            descriptors::room_for(hall.policy().limits.connections.get()),
        );
        let server = Server {
            ssh_address: ssh_listener.address(),
            tcp_address: tcp_listener.as_ref().map(Listener::address),
            http_address: http_listener.as_ref().map(Listener::address),
            metrics_address: metrics_listener.as_ref().map(Listener::address),
            fingerprint: host_key.fingerprint(),
            connections: connections.clone(),
            config: config.clone(),
            hall: hall.clone(),
            tasks: TaskTracker::new(),
        };
        let acceptor = Acceptor::new(
            hall.clone(),
            connections.clone(),
            server.tasks.clone(),
            &config,
            server.ssh_address,
        );

        let service = ssh::Service::new(hall.clone(), &host_key, keys.clone());
        acceptor.listen(ssh_listener, Transport::Ssh(Arc::new(service)));
        if let Some(listener) = tcp_listener {
            acceptor.listen(listener, Transport::Tcp);
        }
        if let Some(listener) = http_listener {
            let service =
                http::Service::new(hall.clone(), config.site(), keys, server.tasks.clone());
            acceptor.listen(listener, Transport::Http(Arc::new(service)));
        }
        if let Some(listener) = metrics_listener {
            server.tasks.spawn(monitor::serve(listener, hall, connections));
        }
        if let Some(error) = http_failure {
            tracing::warn!("{error}. Browsers are not served; give --http another address, or off");
        }
        Ok(server)
    }
}

/// Boxed for the same reason as [`Builder::start_boxed`].
pub(crate) fn open_hall(
    database: &Location,
    solvers: Solvers,
    clock: Clock,
    policy: Policy,
) -> BoxFuture<'_, Result<Arc<Hall>, StartError>> {
    Box::pin(async move {
        let failed = |cause| StartError::new(format_args!("open the database {database}"), cause);
        let store = Store::open(database).await.map_err(failed)?;
        Hall::open(store, solvers, clock, policy).await.map_err(failed)
    })
}

/// A running server. Dropping it starts a shutdown, without waiting for the end.
pub struct Server {
    ssh_address: SocketAddr,
    tcp_address: Option<SocketAddr>,
    http_address: Option<SocketAddr>,
    pub(crate) metrics_address: Option<SocketAddr>,
    fingerprint: String,
    connections: Arc<ConnectionLimits>,
    /// As it is in force.
    config: Config,
    hall: Arc<Hall>,
    tasks: TaskTracker,
}

impl Server {
    /// A server with the default settings, ready to be changed and started.
    pub fn builder() -> Builder {
        Builder {
            config: Config::default(),
            solvers: Solvers::standard(),
            clock: Clock::default(),
            usual_http: None,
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

    /// Where it listens for browsers and WebSockets.
    pub fn http_address(&self) -> Option<SocketAddr> {
        self.http_address
    }

    /// The SHA-256 fingerprint of the host key, as `ssh` shows it.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// The most connections that it takes.
    pub(crate) fn capacity(&self) -> usize {
        self.connections.capacity()
    }

    /// Applies what can change without a restart, and returns the changed keys that cannot.
    pub(crate) fn reload(&mut self, config: Config) -> Vec<&'static str> {
        let unapplied = self.config.reload(config);
        let policy = self.config.policy();
        self.connections.set_capacity(descriptors::room_for(policy.limits.connections.get()));
        self.hall.set_policy(policy);
        unapplied
    }

    /// Tells the players, restores their terminals, and waits until all is stored.
    pub async fn shut_down(self) {
        self.hall.end_sessions();
        self.tasks.close();
        let closing = async {
            self.tasks.wait().await;
            self.hall.close().await;
        };
        if tokio::time::timeout(SHUTDOWN_TIMEOUT, closing).await.is_err() {
            tracing::warn!("not every departure was stored in time");
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.hall.end_sessions();
        self.hall.stop_background_tasks();
    }
}
