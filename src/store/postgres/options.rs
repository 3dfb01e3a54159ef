//! libpq's connection options, from a URL and else from the environment.
//!
//! The driver's own reader of URLs knows no variables, and adds a port where libpq replaces one.
//! No error shows any text that might be a part of a password.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

const FORM: &str = "its form is postgres://USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE";

const VARIABLES: [(&str, &str); 22] = [
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("dbname", "PGDATABASE"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("passfile", "PGPASSFILE"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("gssencmode", "PGGSSENCMODE"),
    // These are not supported, and it would be unsafe to pass over them in silence.
    ("service", "PGSERVICE"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
];

struct Value {
    text: String,
    /// What an error calls the option.
    source: String,
}

#[derive(Default)]
pub(super) struct Options(BTreeMap<String, Value>);

impl Options {
    /// Reads what follows `postgres:`.
    pub(super) fn read(
        rest: &str,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, String> {
        let rest = rest.strip_prefix("//").ok_or(FORM)?;
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (login, after_login) = place.split_once('@').unwrap_or(("", place));
        let has_path = after_login.contains('/');
        if after_login.contains(['@', '&', '=']) || (query.contains('@') && !has_path) {
            return Err(format!("{FORM}, with an @ in the password written as %40 and a ? as %3F"));
        }
        let (user, password) = login.split_once(':').unwrap_or((login, ""));
        let (servers, name) = after_login.split_once('/').unwrap_or((after_login, ""));
        let (hosts, ports): (Vec<&str>, Vec<&str>) = servers.split(',').map(host_and_port).unzip();
        let ports = if ports.concat().is_empty() { String::new() } else { ports.join(",") };

        let mut options = Self::default();
        // An old spelling, which any sslmode outranks.
        if variable("PGREQUIRESSL").is_some_and(|text| text.starts_with('1')) {
            options.set("sslmode", "require".into(), "PGREQUIRESSL".into());
        }
        for (key, name) in VARIABLES {
            options.set(key, variable(name).unwrap_or_default(), name.into());
        }
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        for (key, text) in [
            ("user", user),
            ("password", password),
            ("host", &hosts.join(",")),
            ("port", &ports),
            ("dbname", name),
        ] {
            options.set(key, decoded(text), format!("the {key}"));
        }
        let mut may_be_password = query.contains('@') && login.is_empty();
        for (place, option) in (1..).zip(query.split('&').filter(|option| !option.is_empty())) {
            let (key, text) = option.split_once('=').unwrap_or((option, ""));
            let is_secret = may_be_password && !VARIABLES.iter().any(|&(known, _)| known == key);
            let source =
                if is_secret { format!("option {place}") } else { format!("the option {key}") };
            if !option.contains('=') {
                return Err(format!("{source} has no value; {FORM}"));
            }
            options.set(&decoded(key), decoded(text), source);
            may_be_password |= key == "password";
        }
        Ok(options)
    }

    /// An empty value is as good as none.
    fn set(&mut self, key: &str, text: String, source: String) {
        self.0.extend((!text.is_empty()).then(|| (key.into(), Value { text, source })));
    }

    pub(super) fn take(&mut self, key: &str) -> Option<String> {
        self.0.remove(key).map(|value| value.text)
    }

    /// Takes an option that `read` must accept.
    pub(super) fn take_as<T>(
        &mut self,
        key: &str,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let read =
            |Value { text, source }| read(&text).ok_or(format!("{source} must be {expected}"));
        self.0.remove(key).map(read).transpose()
    }

    /// Hands the options that are left to the driver.
    pub(super) fn into_config(self) -> Result<tokio_postgres::Config, String> {
        let mut all = String::new();
        for (key, Value { text, source }) in &self.0 {
            let key = if key == "keepalives_count" { "keepalives_retries" } else { key };
            let option = format!("{key}='{}' ", text.replace('\\', r"\\").replace('\'', r"\'"));
            if key.contains([' ', '=']) || option.parse::<tokio_postgres::Config>().is_err() {
                return Err(format!("{source} is unknown, is not supported or has a wrong value"));
            }
            all += &option;
        }
        all.parse().map_err(|_| FORM.into())
    }
}

fn host_and_port(server: &str) -> (&str, &str) {
    match server.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((host, rest)) => (host, rest.strip_prefix(':').unwrap_or(rest)),
        None => server.split_once(':').unwrap_or((server, "")),
    }
}
