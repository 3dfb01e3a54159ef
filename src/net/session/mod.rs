//! One task for each connection: it runs a front end between a [`Link`] and the hall.

mod guard;
mod lines;
mod screen;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::api::{Connection, Error};
use crate::frontend::line::{FollowUp, follow_up};
use crate::grid::Size;
use crate::hall::{Client, ConnectionInfo, Hall};
use crate::terminal::Capabilities;
use crate::text::{Language, ToText, split_word};
use guard::SessionGuard;

/// How long a session's last write waits for a client that is not reading.
const LAST_WRITE_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) enum Input {
    Bytes(Vec<u8>),
    Resize(Size),
    End,
}

/// A transport, reduced to bytes and a window size.
pub(crate) trait Link: Send {
    /// The future can be dropped without losing input.
    fn receive(&mut self) -> impl Future<Output = Input> + Send;

    /// Waits while the client is not reading.
    fn send(&mut self, bytes: Vec<u8>) -> impl Future<Output = io::Result<()>> + Send;

    /// The line that tells a client why it is not let in.
    fn refusal(error: &Error, language: Language) -> String {
        error.to_text().in_language(language).into_owned()
    }

    /// The client has given a command that made sense, so the login timeout no longer applies.
    fn mark_logged_in(&mut self) {}
}

/// How a session ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Done,
    Failed,
    /// By the server, so the connection should go too.
    Disconnected,
    /// Before it began, and the connection should go too.
    Refused,
}

impl Exit {
    pub(crate) fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::Refused)
    }
}

/// All that a transport knows when a session begins.
pub(crate) struct SessionStart {
    pub(crate) info: ConnectionInfo,
    /// Set if the client is a terminal in raw mode, which needs echo and CR LF.
    pub(crate) terminal: Option<(Size, Capabilities)>,
    pub(crate) command: Option<String>,
}

/// Serves one client to the end.
pub(crate) async fn run<L: Link>(hall: &Arc<Hall>, link: &mut L, start: SessionStart) -> Exit {
    let SessionStart { info, terminal, command } = start;
    let command = command.filter(|command| !command.trim().is_empty());
    let (word, rest) = split_word(command.as_deref().unwrap_or_default());
    let screen = terminal.filter(|(_, capabilities)| {
        !capabilities.is_dumb
            && word != "interactive"
            && (command.is_none() || follow_up(&word) != FollowUp::Exit)
    });
    let verb = if word == "json" { split_word(rest).0 } else { word };
    let stays = verb.is_empty() || follow_up(&verb) == FollowUp::Stay;
    let (started, address) = (Instant::now(), info.address.map(tracing::field::display));

    let (language, is_browser) = (info.language, info.is_browser);
    // Boxed, or this future would keep room for two.
    let mut client = match Client::admit(hall, info, screen.is_some() || stays).await.map(Box::new)
    {
        Ok(client) => client,
        Err(error) => {
            tracing::info!(address, reason = error.to_string(), "turned away");
            let line_end = if terminal.is_some() { "\r\n" } else { "\n" };
            send_last(link, (L::refusal(&error, language) + line_end).into_bytes()).await;
            return Exit::Refused;
        }
    };
    let mode = if screen.is_some() {
        "screen"
    } else if is_browser {
        "browser"
    } else if stays {
        "lines"
    } else {
        "command"
    };
    tracing::info!(player = &*client.view().me.name, address, mode, "connected");
    hall.metrics.sessions.get_or_create(&[("mode", mode)]).inc();
    let guard = SessionGuard::new(hall, &client);
    let exit = match screen {
        Some((size, capabilities)) => {
            screen::run(&guard, link, &mut *client, size, capabilities, command).await
        }
        None => {
            let longest_line = hall.policy().limits.line_length.get();
            let options =
                lines::LineOptions { is_terminal: terminal.is_some(), stays, longest_line };
            Box::pin(lines::run(&guard, link, &mut *client, options, command)).await
        }
    };
    tracing::info!(
        player = &*client.view().me.name,
        seconds = started.elapsed().as_secs(),
        "disconnected"
    );
    exit
}

async fn send_last(link: &mut impl Link, bytes: Vec<u8>) {
    _ = tokio::time::timeout(LAST_WRITE_TIMEOUT, Box::pin(link.send(bytes))).await;
}

/// Waits until `time`, or for ever.
async fn sleep_until(time: Option<tokio::time::Instant>) {
    match time {
        Some(time) => tokio::time::sleep_until(time).await,
        None => std::future::pending().await,
    }
}
