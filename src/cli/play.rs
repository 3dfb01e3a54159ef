//! `gridhall play`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use etcetera::BaseStrategy;

use crate::game::Solvers;
use crate::hall::{Clock, Policy};
use crate::matches::GameRequest;
use crate::net::local;
use crate::server::config::DATABASE_FILE;
use crate::server::open_hall;
use crate::store::Location;

/// Play in this terminal, with no server
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridhall play
  gridhall play mines expert
  gridhall play gomoku hard second")]
pub(super) struct Play {
    /// A game and its options; without them, the menu
    #[arg(value_name = "GAME OPTION")]
    words: Vec<String>,

    /// Where to keep games and records [default: gridhall in your data directory]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl Play {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (words, solvers) = (self.words.join(" "), Solvers::standard());
        if !words.is_empty() {
            GameRequest::parse(&words, &solvers)?.check_for_one()?;
        }
        let own_folder = || {
            Some(
                etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("gridhall"),
            )
        };
        let folder = self
            .data_dir
            .or_else(own_folder)
            .context("cannot find your data directory; name one with --data-dir")?;
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        tokio::runtime::Runtime::new()?.block_on(async {
            let hall = open_hall(
                &Location::File(folder.join(DATABASE_FILE)),
                solvers,
                Clock::default(),
                Policy::for_one(),
            )
            .await?;
            let (stop, shutdown) = (super::signals::stop()?, hall.shutdown.clone());
            tokio::spawn(async move {
                stop.await;
                shutdown.cancel();
            });
            let exit =
                local::play(&hall, (!words.is_empty()).then(|| format!("play {words}"))).await?;
            hall.close().await;
            Ok(ExitCode::from(if exit.is_failure() { 2 } else { 0 }))
        })
    }
}
