//! `gridhall import`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::config_args::ConfigArgs;
use crate::store::{self, Location};

/// Copy a SQLite hall into an empty PostgreSQL database, and verify the copy
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridhall import gridhall.db --db postgres://gridhall@db.example.org/gridhall

Stop the server first. The file is not changed, and the data directory needs room for a copy of it.")]
pub(super) struct Import {
    /// The SQLite database, or a backup of it
    file: PathBuf,

    #[command(flatten)]
    config_args: ConfigArgs,
}

impl Import {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let config = self.config_args.load()?;
        let Location::Server(address) = config.database()? else {
            bail!(
                "name the PostgreSQL database to copy into, as in --db postgres://USER@HOST/NAME"
            );
        };
        // If the arguments are swapped, the "file" is a URL, and an error would show its password.
        let Ok(Location::File(file)) = Location::parse(&self.file.to_string_lossy(), &self.file, 1)
        else {
            bail!("the hall to copy must be a SQLite file");
        };
        let tables = tokio::runtime::Runtime::new()?
            .block_on(store::import(&file, &config.data_dir, &address))
            .with_context(|| format!("cannot copy {} to {address}", file.display()))?;
        for (table, rows) in tables.iter().filter(|(_, rows)| *rows > 0) {
            println!("{rows:>12} {table}");
        }
        println!("Copied to {address}, and verified row by row.");
        Ok(ExitCode::SUCCESS)
    }
}
