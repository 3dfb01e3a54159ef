//! Where a PostgreSQL database is, and how to log in. Nothing here shows the password.

use std::fmt;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio_postgres::Config;
use tokio_postgres::config::{SslMode, SslNegotiation, TargetSessionAttrs};

use super::options::Options;
use super::tls::{Tls, Verification};

const DEFAULT_PORT: u16 = 5432;
const SOCKET_FOLDERS: [&str; 2] = ["/var/run/postgresql", "/tmp"];

#[derive(Clone)]
pub(crate) struct Address {
    /// All but the host, the port and whether to use TLS.
    pub(super) config: Config,
    pub(super) servers: Vec<Server>,
    /// What to try, in order.
    pub(super) ssl_modes: &'static [SslMode],
    pub(super) tls: Tls,
    pub(super) password_file: Option<PathBuf>,
    /// The size of the pool.
    pub(super) connections: usize,
}

#[derive(Clone)]
pub(super) struct Server {
    /// A name, an address, or the folder of a Unix socket.
    pub(super) host: String,
    pub(super) address: Option<IpAddr>,
    pub(super) port: u16,
}

impl Address {
    /// Reads what follows `postgres:`.
    pub(in crate::store) fn parse(
        rest: &str,
        connections: usize,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, String> {
        let home = variable("HOME").map(PathBuf::from);
        let in_home = |name| Some(home.as_ref()?.join(name)).filter(|path| path.is_file());
        let options = &mut Options::read(rest, variable)?;
        let servers = servers(options)?;
        let password_file = options.take("passfile").map(PathBuf::from).or(in_home(".pgpass"));
        let roots =
            options.take("sslrootcert").map(PathBuf::from).or(in_home(".postgresql/root.crt"));
        let (ssl_modes, verification) = tls_settings(options, roots)?;
        let identity = match [options.take("sslcert"), options.take("sslkey")] {
            [None, None] => None,
            [Some(certificate), Some(key)] => Some((certificate.into(), key.into())),
            _ => return Err("sslcert and sslkey go together".into()),
        };
        for (key, harmless) in [
            ("gssencmode", &["disable", "prefer"][..]),
            ("client_encoding", &["UTF8", "UTF-8", "auto"]),
            ("sslsni", &["1"]),
            ("sslcompression", &["0"]),
            ("ssl_min_protocol_version", &["TLSv1.2"]),
        ] {
            let is_harmless =
                |text: &str| harmless.iter().find(|word| word.eq_ignore_ascii_case(text));
            options.take_as(key, &harmless.join(" or "), is_harmless)?;
        }
        let name = options.take("fallback_application_name").unwrap_or("gridhall".into());
        let mut config = std::mem::take(options).into_config()?;
        // Or the first attempt would fail, and the next send the password in the clear.
        if config.get_ssl_negotiation() == SslNegotiation::Direct && ssl_modes != [SslMode::Require]
        {
            return Err("sslnegotiation=direct needs sslmode=require or stronger".into());
        }
        set_defaults(&mut config, name);
        let tls = Tls { verification, identity };
        Ok(Self { config, servers, ssl_modes, tls, password_file, connections })
    }
}

fn servers(options: &mut Options) -> Result<Vec<Server>, String> {
    let port = |text: &str| if text.is_empty() { Some(DEFAULT_PORT) } else { text.parse().ok() };
    let ports: Vec<u16> = options
        .take_as("port", "a number", |list| list.split(',').map(port).collect())?
        .unwrap_or(vec![DEFAULT_PORT]);
    let addresses: Vec<IpAddr> = options
        .take_as("hostaddr", "an IP address", |list| {
            list.split(',').map(|text| text.parse().ok()).collect()
        })?
        .unwrap_or_default();
    let numeric = || addresses.iter().map(IpAddr::to_string).collect::<Vec<_>>().join(",");
    let hosts = options.take("host").unwrap_or_else(numeric);
    let hosts: Vec<&str> = hosts.split(',').collect();
    if ![1, hosts.len()].contains(&ports.len()) || ![0, hosts.len()].contains(&addresses.len()) {
        return Err("port and hostaddr must have one value for each host".into());
    }
    let local = SOCKET_FOLDERS.into_iter().find(|folder| Path::new(folder).is_dir());
    let server = |(index, host): (usize, &str)| Server {
        host: if host.is_empty() { local.unwrap_or("localhost") } else { host }.into(),
        address: addresses.get(index).copied(),
        port: ports[index % ports.len()],
    };
    Ok(hosts.into_iter().enumerate().map(server).collect())
}

/// As libpq reads `sslmode` and `sslrootcert`.
fn tls_settings(
    options: &mut Options,
    roots: Option<PathBuf>,
) -> Result<(&'static [SslMode], Verification), String> {
    use SslMode::{Disable, Prefer, Require};
    let is_required = options.take("requiressl").is_some_and(|value| value == "1")
        | options.take_as("ssl", "true", |text| (text == "true").then_some(()))?.is_some();
    let mut mode = options.take("sslmode").unwrap_or("prefer".into());
    if is_required && ["disable", "allow", "prefer"].contains(&&*mode) {
        mode = "require".into();
    }
    let is_system = roots.as_deref() == Some(Path::new("system"));
    let by_file = roots.clone().map_or(Verification::None, Verification::Authority);
    Ok(match &*mode {
        "disable" => (&[Disable], Verification::None),
        "allow" | "prefer" | "require" | "verify-ca" | "verify-full" if is_system => {
            (&[Require], Verification::AuthorityAndHost(None))
        }
        "allow" => (&[Disable, Require], by_file),
        "prefer" => (&[Prefer, Disable], by_file),
        "verify-ca" if roots.is_none() => {
            return Err("sslmode=verify-ca needs sslrootcert=FILE".into());
        }
        "require" | "verify-ca" => (&[Require], by_file),
        "verify-full" => (&[Require], Verification::AuthorityAndHost(roots)),
        _ => {
            return Err(
                "sslmode is disable, allow, prefer, require, verify-ca or verify-full".into()
            );
        }
    })
}

fn set_defaults(config: &mut Config, application: String) {
    if config.get_application_name().is_none() {
        config.application_name(application);
    }
    if config.get_keepalives_idle() == Config::new().get_keepalives_idle() {
        config.keepalives_idle(Duration::from_secs(30));
    }
    // A read-only standby cannot store moves.
    config.target_session_attrs(TargetSessionAttrs::ReadWrite);
}

impl Server {
    pub(super) fn is_socket(&self) -> bool {
        self.host.starts_with('/') && self.address.is_none()
    }
}

impl fmt::Display for Server {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.contains([':', '/']) {
            true => write!(formatter, "[{}]:{}", self.host, self.port),
            false => write!(formatter, "{}:{}", self.host, self.port),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let servers: Vec<String> = self.servers.iter().map(Server::to_string).collect();
        let user = self.config.get_user().map_or(String::new(), |user| format!("{user}@"));
        let name = self.config.get_dbname().unwrap_or_default();
        write!(formatter, "postgres://{user}{}/{name}", servers.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(rest: &str, variables: &[(&str, &str)]) -> Result<Address, String> {
        let variable =
            |name: &str| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into());
        Address::parse(rest, 1, variable)
    }

    #[test]
    fn an_option_outranks_the_url_and_the_url_a_variable() {
        let variables = [("PGPORT", "7"), ("PGUSER", "env"), ("PGHOST", "far")];
        for (rest, expected) in [
            ("//db/hall", "env@db:7/hall"),
            ("///hall", "env@far:7/hall"),
            ("//ann@db:8/hall?port=9&gssencmode=disable&keepalives_count=3", "ann@db:9/hall"),
            ("///hall?host=a,b&port=1,2&user=ann@cloud", "ann@cloud@a:1,b:2/hall"),
            ("//%2Frun%2Fpg/hall?sslmode=require", "env@[/run/pg]:7/hall"),
        ] {
            assert_eq!(
                parse(rest, &variables).unwrap().to_string(),
                format!("postgres://{expected}")
            );
        }
        let address = parse("//db/hall", &[("PGSSLMODE", "verify-full")]).unwrap();
        assert_eq!(address.ssl_modes, [SslMode::Require]);
        let address = parse("//db/hall?ssl=true", &[("PGSSLMODE", "disable")]).unwrap();
        assert_eq!(address.ssl_modes, [SslMode::Require]);
        for (rest, mode) in [("//db", SslMode::Require), ("//db?sslmode=disable", SslMode::Disable)]
        {
            assert_eq!(parse(rest, &[("PGREQUIRESSL", "1")]).unwrap().ssl_modes, [mode]);
        }
    }

    #[test]
    fn what_is_not_understood_is_named() {
        for (rest, variable, named) in [
            ("//ann:x@db/hall?sslmod=require", "", "option sslmod "),
            ("//db/hall?connect_timeout=soon", "", "option connect_timeout "),
            ("//db/hall?password=x&sslcrl=file", "", "option sslcrl "),
            ("//db/hall?sslnegotiation=direct", "", "needs sslmode=require"),
            ("//db/hall", "PGSERVICE", "PGSERVICE "),
            ("//db/hall", "PGPORT", "PGPORT must be a number"),
        ] {
            let error = parse(rest, &[(variable, "x")]).err().unwrap();
            assert!(error.contains(named), "{error}");
        }
    }
}
