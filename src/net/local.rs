//! The terminal that the program itself runs in.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::Arc;

use tokio::sync::mpsc;

use super::session::{self, Exit, Input, Link, SessionStart};
use crate::hall::{ConnectionInfo, Hall};
use crate::terminal::{Capabilities, window_size};

/// A fixed fingerprint, so that the local player has an account.
const LOCAL_KEY: &str = "local";

/// Plays in this terminal, or in line mode through pipes.
pub(crate) async fn play(hall: &Arc<Hall>, command: Option<String>) -> io::Result<Exit> {
    let capabilities = Capabilities::detect(|name| std::env::var(name).ok());
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let raw_mode = is_terminal.then(RawMode::enter).transpose()?;
    let user = ["USER", "USERNAME"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok())
        .unwrap_or_default();
    let language = Capabilities::language(|name| std::env::var(name).ok());
    let info =
        ConnectionInfo { user, language, key: Some(LOCAL_KEY.into()), ..ConnectionInfo::default() };
    let terminal = raw_mode.as_ref().map(|_| (size(), capabilities));
    let (sender, inputs) = mpsc::channel(4);
    let mut link = LocalLink { inputs, typed_ahead: None };
    // Without a screen, the command is just the first line of many.
    let command = match command {
        Some(command) if !is_terminal || capabilities.is_dumb => {
            link.typed_ahead = Some(format!("{command}\n").into_bytes());
            None
        }
        command => command,
    };
    #[cfg(unix)]
    follow_resizes(sender.clone())?;
    read_keys(sender);
    Ok(session::run(hall, &mut link, SessionStart { info, terminal, command }).await)
}

fn size() -> crate::grid::Size {
    let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
    window_size(columns.into(), rows.into())
}

struct RawMode;

impl RawMode {
    fn enter() -> io::Result<Self> {
        crossterm::terminal::enable_raw_mode().map(|()| Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        _ = crossterm::terminal::disable_raw_mode();
    }
}

/// On a thread of its own, since a read of standard input cannot be cancelled.
fn read_keys(inputs: mpsc::Sender<Input>) {
    std::thread::spawn(move || {
        let mut buffer = [0; 1024];
        while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
            _ = inputs.blocking_send(Input::Bytes(buffer[..length].to_vec()));
        }
        _ = inputs.blocking_send(Input::End);
    });
}

#[cfg(unix)]
fn follow_resizes(inputs: mpsc::Sender<Input>) -> io::Result<()> {
    let mut resizes =
        tokio::signal::unix::signal(tokio::signal::unix::SignalKind::window_change())?;
    tokio::spawn(async move {
        while resizes.recv().await.is_some() && inputs.send(Input::Resize(size())).await.is_ok() {}
    });
    Ok(())
}

struct LocalLink {
    inputs: mpsc::Receiver<Input>,
    typed_ahead: Option<Vec<u8>>,
}

impl Link for LocalLink {
    async fn receive(&mut self) -> Input {
        match self.typed_ahead.take() {
            Some(bytes) => Input::Bytes(bytes),
            None => self.inputs.recv().await.unwrap_or(Input::End),
        }
    }

    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(&bytes).and_then(|()| out.flush())
    }
}
