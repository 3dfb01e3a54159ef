//! `gridhall backup` and `gridhall restore`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::config_args::ConfigArgs;
use crate::store::{self, Location};

/// Copy the database to a new file, while the server runs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridhall backup hall-$(date +%F).db --data-dir /var/lib/gridhall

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

fn database(config_args: ConfigArgs) -> anyhow::Result<PathBuf> {
    match config_args.load()?.database()? {
        Location::File(path) => Ok(path),
        server => bail!("this is for SQLite; for {server}, use pg_dump and pg_restore"),
    }
}

impl Backup {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (database, file) = (database(self.config_args)?, self.file.display());
        let matches = store::back_up(&database, &self.file)
            .with_context(|| format!("cannot back {} up to {file}", database.display()))?;
        println!("Copied to {file}, and checked. Matches: {matches}.");
        Ok(ExitCode::SUCCESS)
    }
}

impl Restore {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (database, file) = (database(self.config_args)?, self.file.display());
        let (matches, replaced) = store::restore(&self.file, &database)
            .with_context(|| format!("cannot restore {file}"))?;
        println!("Restored {}. Matches: {matches}.", database.display());
        if let Some(path) = replaced {
            println!("The database that was there is now {}.", path.display());
        }
        Ok(ExitCode::SUCCESS)
    }
}
