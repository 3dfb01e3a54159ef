//! Whether a server could start, found out without changing anything or taking its ports.

use super::{Config, StartError, keys};
use crate::net::ssh::HostKey;
use crate::store::{self, Schema};
use crate::text::count;

/// What it found, as lines for the operator.
pub(crate) async fn check(config: &Config) -> Result<String, StartError> {
    keys::lists(config)?;
    let host_key = match keys::host_key(config, HostKey::load_if_any)? {
        Some(key) => key.fingerprint(),
        None => "none yet; the first start makes one".into(),
    };
    let database = config.database()?;
    let failed = |cause| StartError::new(format_args!("open the database {database}"), cause);
    let schema = match store::check(&database).await.map_err(failed)? {
        Schema::Missing => "is new; the first start makes its tables".into(),
        Schema::Behind(steps) => {
            format!("needs {}, which the next start runs", count(steps, "migration"))
        }
        Schema::Current => "is up to date".into(),
    };
    Ok(format!("config:   valid\nhost key: {host_key}\ndata:     {database} {schema}\n"))
}
