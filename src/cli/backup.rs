//! `gridhall backup` and `gridhall restore`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::config_args::ConfigArgs;
use crate::store::{self, Location};

/// Copy the database to a new SQLite file, while the server runs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridhall backup hall-$(date +%F).db --data-dir /var/lib/gridhall
  gridhall backup gridhall.db --db postgres://gridhall@db.example.org/gridhall

The host key is not in the database. Keep a copy of keys/ too.")]
pub(super) struct Backup {
    /// The file to make
    file: PathBuf,

    #[command(flatten)]
    config_args: ConfigArgs,
}

/// Put a backup in the database's place, while the server is stopped
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridhall restore hall-2030-01-31.db --data-dir /var/lib/gridhall

The database that was there is kept, under another name.")]
pub(super) struct Restore {
    /// A file made by `gridhall backup`
    file: PathBuf,

    #[command(flatten)]
    config_args: ConfigArgs,
}

impl Backup {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (database, file) = (self.config_args.load()?.database()?, self.file.display());
        let matches = match &database {
            Location::File(path) => store::back_up(path, &self.file),
            Location::Server(address) => {
                tokio::runtime::Runtime::new()?.block_on(store::export(address, &self.file))
            }
        };
        let matches = matches.with_context(|| format!("cannot back {database} up to {file}"))?;
        println!("Copied to {file}, and checked. Matches: {matches}.");
        Ok(ExitCode::SUCCESS)
    }
}

impl Restore {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (database, file) = match self.config_args.load()?.database()? {
            Location::File(path) => (path, self.file.display()),
            server => bail!("this is for SQLite; to fill {server}, use gridhall import"),
        };
        let (matches, replaced) = store::restore(&self.file, &database)
            .with_context(|| format!("cannot restore {file}"))?;
        println!("Restored {}. Matches: {matches}.", database.display());
        if let Some(path) = replaced {
            println!("The database that was there is now {}.", path.display());
        }
        Ok(ExitCode::SUCCESS)
    }
}
