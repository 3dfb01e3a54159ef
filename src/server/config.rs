//! A server's settings, from a TOML file and the environment variables that override it.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;
use toml::{Table, Value};

use super::StartError;
use crate::hall::{Limits, Policy, Retention};
use crate::net::http::{PublicUrl, Site};
use crate::quantities::{Count, Network};
use crate::store::Location;

const VARIABLE_PREFIX: &str = "GRIDHALL_";
const TABLES: [&str; 2] = ["limits", "retention"];
pub(crate) const DATABASE_FILE: &str = "gridhall.db";
pub(crate) const USUAL_HTTP: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 8080);

/// `dist/gridhall.toml` explains each key.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    pub(crate) ssh: Address,
    pub(crate) tcp: MaybeAddress,
    /// Unless it is set, `gridhall serve` tries [`USUAL_HTTP`], and the library serves none.
    pub(crate) http: Option<MaybeAddress>,
    pub(crate) metrics: MaybeAddress,
    pub(crate) data_dir: PathBuf,
    pub(crate) db: String,
    db_connections: Count,
    pub(crate) host: String,
    pub(crate) public_url: PublicUrl,
    pub(crate) log_format: LogFormat,
    pub(super) proxies: Vec<Network>,
    http_proxies: Vec<Network>,
    motd: String,
    private: bool,
    limits: Limits,
    retention: Retention,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            ssh: Address((Ipv6Addr::UNSPECIFIED, 2222).into()),
            tcp: MaybeAddress(Some((Ipv4Addr::LOCALHOST, 2323).into())),
            http: None,
            metrics: MaybeAddress(None),
            data_dir: ".".into(),
            db: String::new(),
            db_connections: Count(10),
            host: String::new(),
            public_url: PublicUrl::default(),
            log_format: LogFormat::Text,
            proxies: Vec::new(),
            http_proxies: Vec::new(),
            motd: String::new(),
            private: false,
            limits: Limits::default(),
            retention: Retention::default(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LogFormat {
    Text,
    Json,
}

impl Config {
    /// An error names the line or the variable, and the cause.
    pub(crate) fn read(
        text: &str,
        variables: impl IntoIterator<Item = (String, String)>,
    ) -> Result<Self, String> {
        let located = |error: toml::de::Error| {
            let line = error.span().map_or(0, |span| text[..span.start].matches('\n').count()) + 1;
            format!(
                "line {line}: {}",
                error.message().trim().replace("field", "key").replace("i64", "a number")
            )
        };
        let mut config: Self = toml::from_str(text).map_err(located)?;
        let mut table: Table = text.parse().map_err(located)?;
        for (name, value) in variables {
            let Some(key) = name.strip_prefix(VARIABLE_PREFIX).map(str::to_lowercase) else {
                continue;
            };
            match apply_variable(&mut table, &key, &value) {
                Ok(changed) => config = changed,
                // Containers get such variables as GRIDHALL_PORT from the name of their service.
                Err(error) if error.starts_with(&format!("unknown field `{key}`")) => {}
                Err(error) => return Err(format!("{name}: {}", error.replace("field", "key"))),
            }
        }
        Ok(config)
    }

    pub(crate) fn database(&self) -> Result<Location, StartError> {
        Location::parse(&self.db, &self.data_dir.join(DATABASE_FILE), self.db_connections.get())
            .map_err(|cause| StartError::new("open the database", cause))
    }

    /// Takes from `new` all that a running server can change, and returns the keys that differ still.
    pub(super) fn reload(&mut self, new: Self) -> Vec<&'static str> {
        let Self { motd, private, limits, retention, .. } = new.clone();
        let limits = Limits { solver_time: self.limits.solver_time, ..limits };
        (self.motd, self.private, self.limits, self.retention) = (motd, private, limits, retention);
        let same = [
            ("ssh", self.ssh == new.ssh),
            ("tcp", self.tcp == new.tcp),
            ("http", self.http == new.http),
            ("metrics", self.metrics == new.metrics),
            ("data_dir", self.data_dir == new.data_dir),
            ("db", self.db == new.db),
            ("db_connections", self.db_connections == new.db_connections),
            ("host", self.host == new.host),
            ("public_url", self.public_url == new.public_url),
            ("log_format", self.log_format == new.log_format),
            ("proxies", self.proxies == new.proxies),
            ("http_proxies", self.http_proxies == new.http_proxies),
            ("limits.solver_time", self.limits == new.limits),
        ];
        same.into_iter().filter(|(_, is_same)| !is_same).map(|(key, _)| key).collect()
    }

    pub(super) fn site(&self) -> Site {
        Site {
            url: self.public_url.clone(),
            proxies: [&self.proxies[..], &self.http_proxies].concat(),
        }
    }

    pub(super) fn policy(&self) -> Policy {
        let motd = self
            .motd
            .trim()
            .replace('\t', " ")
            .replace(|sign: char| sign.is_control() && sign != '\n', "");
        Policy {
            limits: self.limits.clone(),
            retention: self.retention.clone(),
            motd,
            public_url: self.public_url.0.clone(),
            is_private: self.private,
        }
    }
}

/// Sets a key from a variable, parsed as whichever type fits: text, number, boolean or list.
fn apply_variable(table: &mut Table, key: &str, text: &str) -> Result<Config, String> {
    let items = text.split([',', ' ']).filter(|item| !item.is_empty()).map(Value::from);
    let mut errors = Vec::new();
    for value in
        text.parse::<Value>().into_iter().chain([text.into(), Value::Array(items.collect())])
    {
        let mut changed = table.clone();
        let inner = TABLES
            .iter()
            .find_map(|&name| Some((name, key.strip_prefix(name)?.strip_prefix('_')?)));
        match inner {
            Some((name, key)) => changed
                .entry(name)
                .or_insert(Table::new().into())
                .as_table_mut()
                .and_then(|inner| inner.insert(key.into(), value)),
            None => changed.insert(key.into(), value),
        };
        match changed.clone().try_into::<Config>() {
            Ok(config) => {
                *table = changed;
                return Ok(config);
            }
            Err(error) => errors.push(error.message().trim().to_owned()),
        }
    }
    let is_about_the_value = |error: &&String| !error.starts_with("invalid type");
    Err(errors.iter().find(is_about_the_value).unwrap_or(&errors[0]).clone())
}

/// `HOST:PORT`, or a port of every interface.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "RawAddress")]
pub(crate) struct Address(pub(crate) SocketAddr);

/// An address, or `off`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "RawAddress")]
pub(crate) struct MaybeAddress(pub(crate) Option<SocketAddr>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a port, or an address in quotes")]
enum RawAddress {
    Port(u16),
    Text(String),
}

impl RawAddress {
    fn parse<T: FromStr>(self) -> Result<T, T::Err> {
        match self {
            Self::Port(port) => port.to_string().parse(),
            Self::Text(text) => text.parse(),
        }
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Ok(port) = text.trim_start_matches(':').parse::<u16>() {
            return Ok(Self((Ipv6Addr::UNSPECIFIED, port).into()));
        }
        let found = text
            .to_socket_addrs()
            .map_err(|error| format!("{error}; give HOST:PORT, or just a port"))?;
        found
            .min_by_key(SocketAddr::is_ipv6)
            .map(Self)
            .ok_or_else(|| "that name has no address".into())
    }
}

impl FromStr for MaybeAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let address = (!text.eq_ignore_ascii_case("off")).then(|| text.parse::<Address>());
        Ok(Self(address.transpose()?.map(|address| address.0)))
    }
}

impl TryFrom<RawAddress> for Address {
    type Error = String;

    fn try_from(raw: RawAddress) -> Result<Self, String> {
        raw.parse()
    }
}

impl TryFrom<RawAddress> for MaybeAddress {
    type Error = String;

    fn try_from(raw: RawAddress) -> Result<Self, String> {
        raw.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, variables: &[(&str, &str)]) -> Result<Config, String> {
        Config::read(text, variables.iter().map(|&(name, value)| (name.into(), value.into())))
    }

    #[test]
    fn the_sample_file_has_every_key_at_its_default() {
        let sample = include_str!("../../dist/gridhall.toml");
        assert_eq!(read(sample, &[]), Ok(Config::default()));
        for table in ["", "[limits]\n", "[retention]\n"] {
            let listed = read(&format!("{table}nothing = 1"), &[]).unwrap_err();
            for key in listed.split('`').skip(3).step_by(2).filter(|key| !TABLES.contains(key)) {
                let comment = if key == "http" { "#" } else { "" };
                assert!(sample.contains(&format!("\n{comment}{key} = ")), "{key}");
            }
        }
    }

    #[test]
    fn variables_override_the_file() {
        let file = "ssh = 22\nmotd = 'a'\n[limits]\nchannels = 2\nlogins = 3";
        let variables = [
            ("GRIDHALL_MOTD", "42"),
            ("GRIDHALL_PRIVATE", "true"),
            ("GRIDHALL_LIMITS_LOGINS", "7"),
            ("GRIDHALL_LIMITS_EXEMPT", ""),
            ("GRIDHALL_PROXIES", "10.0.0.0/8, ::1"),
            ("GRIDHALL_RETENTION_MOVE_LOGS", "90d"),
            ("GRIDHALL_PORT", "tcp://10.0.0.1:22"),
        ];
        let same = "ssh = '22'\nmotd = '42'\nprivate = true\nproxies = ['10.0.0.0/8', '::1']
            limits = { channels = 2, logins = 7, exempt = [] }\nretention.move_logs = '90d'";
        assert_eq!(read(file, &variables).unwrap(), read(same, &[]).unwrap());
    }

    #[test]
    fn a_mistake_is_named_with_its_place() {
        for (text, variable, reason) in [
            ("\nshh = 22", None, "line 2: unknown key `shh`"),
            ("[limits]\n\nconections = 1", None, "line 3: unknown key `conections`"),
            ("[limits]\nconnections = 0", None, "line 2: 0 is not from 1"),
            ("[limits]\nchat = '5'", None, "not a rate"),
            ("[limits]\nidle_time = '60'", None, "not a time"),
            ("proxies = ['10.0.0/8']", None, "neither an address"),
            ("ssh = 99999", None, "expected a port"),
            ("public_url = 'a.example'", None, "is not like https://"),
            ("", Some(("GRIDHALL_LIMITS_CHATT", "1/1s")), "GRIDHALL_LIMITS_CHATT: unknown key"),
            (
                "",
                Some(("GRIDHALL_LIMITS_IDLE_TIME", "5")),
                "GRIDHALL_LIMITS_IDLE_TIME: \"5\" is not a time",
            ),
        ] {
            let error = read(text, variable.as_slice()).unwrap_err();
            assert!(error.contains(reason) && !error.contains('\n'), "{error}");
        }
    }
}
