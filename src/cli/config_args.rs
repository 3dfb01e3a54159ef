//! The flags that say where a hall's settings and data are.

use std::path::PathBuf;

use anyhow::{Context, anyhow};

use crate::server::config::Config;

#[derive(clap::Args)]
pub(super) struct ConfigArgs {
    /// A TOML file of settings, which GRIDHALL_* variables and then flags override
    #[arg(long, value_name = "FILE", env = "GRIDHALL_CONFIG")]
    config: Option<PathBuf>,

    /// The folder for gridhall.db and keys/ [default: the current one]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,

    /// The database, if not gridhall.db in the data directory: a path, sqlite://PATH or postgres://…
    #[arg(long, value_name = "URL")]
    db: Option<String>,
}

impl ConfigArgs {
    pub(super) fn load(&self) -> anyhow::Result<Config> {
        let mut text = String::new();
        if let Some(path) = &self.config {
            let failed = || format!("cannot use the config {}", path.display());
            let bytes = std::fs::read(path).with_context(failed)?;
            let (decoded, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
            anyhow::ensure!(!is_damaged, "{}: it is neither UTF-8 nor UTF-16", failed());
            text = decoded.into_owned();
            Config::read(&text, []).map_err(|error| anyhow!(error)).with_context(failed)?;
        }
        let variables = std::env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        });
        let mut config = Config::read(&text, variables).map_err(|error| anyhow!(error))?;
        config.data_dir = self.data_dir.clone().unwrap_or(config.data_dir);
        config.db = self.db.clone().unwrap_or(config.db);
        Ok(config)
    }
}
