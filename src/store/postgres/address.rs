//! A `postgres://` URL. Nothing here shows the password, or any text that might be a part of it.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, LoadBalanceHosts, SslMode, TargetSessionAttrs};

use super::tls::Verification;

const FORM: &str = "its form is postgres://USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE";
const DEFAULT_PORT: u16 = 5432;

#[derive(Clone)]
pub(crate) struct Address {
    pub(super) config: Config,
    pub(super) verification: Verification,
    /// The size of the pool.
    pub(super) connections: usize,
}

impl Address {
    /// Reads what follows `postgres:`.
    pub(in crate::store) fn parse(rest: &str, connections: usize) -> Result<Self, String> {
        let (place, options) = rest.split_once('?').unwrap_or((rest, ""));
        let after_user = place.split_once('@').map_or(place, |(_, after)| after);
        if after_user.contains(['@', '&', '=']) || options.contains('@') {
            return Err(format!("{FORM}, with an @ in the password written as %40 and a ? as %3F"));
        }
        // The driver does not verify certificates, so these two options are handled here.
        let (mut mode, mut roots, mut passed) = ("prefer", None, Vec::new());
        for option in options.split('&').filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("sslmode", word)) => mode = word,
                Some(("sslrootcert", path)) => {
                    roots = Some(percent_decode_str(path).decode_utf8_lossy())
                }
                _ => passed.push(option),
            }
        }
        let mut config: Config = format!("postgres:{place}?{}", passed.join("&"))
            .trim_end_matches('?')
            .parse()
            .map_err(|_| format!("the address has a mistake or an unknown option; {FORM}"))?;
        if config.get_hosts().is_empty() {
            return Err(format!("the address has no host; {FORM}"));
        }
        let (ssl_mode, verification) = tls_settings(mode, roots.as_deref())?;
        config.ssl_mode(ssl_mode);
        set_defaults(&mut config);
        Ok(Self { config, verification, connections })
    }
}

/// As libpq reads `sslmode` and `sslrootcert`.
fn tls_settings(mode: &str, roots: Option<&str>) -> Result<(SslMode, Verification), String> {
    let file = roots.filter(|&roots| roots != "system").map(PathBuf::from);
    Ok(match (mode, file) {
        ("disable", _) => (SslMode::Disable, Verification::None),
        ("allow" | "prefer" | "require" | "verify-ca" | "verify-full", None) if roots.is_some() => {
            (SslMode::Require, Verification::AuthorityAndHost(None))
        }
        ("allow" | "prefer", file) => {
            (SslMode::Prefer, file.map_or(Verification::None, Verification::Authority))
        }
        ("require", None) => (SslMode::Require, Verification::None),
        ("require" | "verify-ca", Some(file)) => (SslMode::Require, Verification::Authority(file)),
        ("verify-ca", None) => return Err("sslmode=verify-ca needs sslrootcert=FILE".into()),
        ("verify-full", file) => (SslMode::Require, Verification::AuthorityAndHost(file)),
        _ => return Err("sslmode is disable, prefer, require, verify-ca or verify-full".into()),
    })
}

fn set_defaults(config: &mut Config) {
    if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
        config.password(password);
    }
    if config.get_application_name().is_none() {
        config.application_name("gridhall");
    }
    // Short enough to try the next of several hosts before the caller gives up.
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(Duration::from_secs(2));
    }
    // That timeout misses a host that accepts and then hangs, so vary which is tried first.
    config.load_balance_hosts(LoadBalanceHosts::Random);
    // A read-only standby cannot store moves.
    config.target_session_attrs(TargetSessionAttrs::ReadWrite);
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ports = self.config.get_ports();
        let place = |(index, host): (usize, &Host)| {
            let port = ports.get(index).or(ports.first()).unwrap_or(&DEFAULT_PORT);
            match host {
                Host::Tcp(name) if name.contains(':') => format!("[{name}]:{port}"),
                Host::Tcp(name) => format!("{name}:{port}"),
                #[cfg(unix)]
                Host::Unix(folder) => format!("[{}]:{port}", folder.display()),
            }
        };
        let places: Vec<String> = self.config.get_hosts().iter().enumerate().map(place).collect();
        let user = self.config.get_user().map_or(String::new(), |user| format!("{user}@"));
        let name = self.config.get_dbname().unwrap_or_default();
        write!(formatter, "postgres://{user}{}/{name}", places.join(","))
    }
}
