//! Making a connection: each server in turn, with TLS and without, as libpq does.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio_postgres::config::SslMode;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::address::{Address, Server};
use super::password_file;
use crate::store::database::StoreError;

/// For each of several servers, and for a lone one. Both are within a request's own timeout.
const TIMEOUT_AMONG_SEVERAL: Duration = Duration::from_secs(2);
const LONGEST_TIMEOUT: Duration = Duration::from_millis(4_500);

type Connection =
    tokio_postgres::Connection<Socket, <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>;

#[derive(Clone)]
pub(super) struct Connector {
    address: Arc<Address>,
    tls: MakeRustlsConnect,
    /// The server that last worked, or else the one after the last that failed.
    first: Arc<AtomicUsize>,
}

impl Connector {
    pub(super) fn new(address: &Address) -> Result<Self, StoreError> {
        Ok(Self {
            tls: address.tls.connector()?,
            address: Arc::new(address.clone()),
            first: Arc::default(),
        })
    }

    /// A connection outside the pool, with no statement timeout.
    pub(super) async fn client(&self) -> Result<Client, StoreError> {
        let (client, connection) = self.connect().await?;
        tokio::spawn(connection);
        Ok(client)
    }

    pub(super) async fn connect(&self) -> Result<(Client, Connection), StoreError> {
        let (servers, first) = (&self.address.servers, self.first.load(Ordering::Relaxed));
        let usual = if servers.len() > 1 { TIMEOUT_AMONG_SEVERAL } else { LONGEST_TIMEOUT };
        let timeout = self
            .address
            .config
            .get_connect_timeout()
            .map_or(usual, |&asked| asked.min(LONGEST_TIMEOUT));
        let mut failures = Vec::new();
        for index in (first..first + servers.len()).map(|index| index % servers.len()) {
            let attempt = tokio::time::timeout(timeout, self.connect_to(&servers[index])).await;
            let attempt = attempt
                .unwrap_or_else(|_| Err(format!("no answer in {} s", timeout.as_secs_f64())));
            self.first.store(index + usize::from(attempt.is_err()), Ordering::Relaxed);
            match attempt {
                Ok(connected) => return Ok(connected),
                Err(cause) if servers.len() > 1 => {
                    failures.push(format!("{}: {cause}", servers[index]))
                }
                Err(cause) => failures.push(cause),
            }
        }
        Err(StoreError::Unavailable(failures.join("; ")))
    }

    async fn connect_to(&self, server: &Server) -> Result<(Client, Connection), String> {
        let (mut config, mut failures) = (self.address.config.clone(), Vec::new());
        config.host(&server.host).port(server.port);
        server.address.into_iter().for_each(|address| _ = config.hostaddr(address));
        // The server may need no password, so a file that cannot be used matters only after a failure.
        let unusable_file = self.add_password(server, &mut config).err();
        for &mode in if server.is_socket() { &[SslMode::Disable] } else { self.address.ssl_modes } {
            match config.ssl_mode(mode).connect(self.tls.clone()).await {
                Ok(connected) => return Ok(connected),
                Err(error) => failures.push(StoreError::from(error).to_string()),
            }
        }
        failures.dedup();
        failures.extend(unusable_file);
        Err(failures.join("; "))
    }

    fn add_password(&self, server: &Server, config: &mut Config) -> Result<(), String> {
        let Some(path) =
            self.address.password_file.as_ref().filter(|_| config.get_password().is_none())
        else {
            return Ok(());
        };
        let user =
            config.get_user().map_or_else(|| whoami::username().unwrap_or_default(), String::from);
        let (name, port) = (config.get_dbname().unwrap_or(&user), server.port.to_string());
        let find = |host| password_file::password(path, [host, &port, name, &user]);
        let mut found = find(&server.host)?;
        if found.is_none() && server.is_socket() {
            found = find("localhost")?;
        }
        found.into_iter().for_each(|password| _ = config.password(password));
        Ok(())
    }
}
