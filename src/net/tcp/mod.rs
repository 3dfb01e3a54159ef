//! Plain TCP: the full screen for a telnet client, and line mode for anything else.

pub(crate) mod telnet;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::time::timeout;

use super::connection_limits::ConnectionPermit;
use super::metered::Metered;
use super::session::{self, Input, Link, SessionStart};
use crate::hall::{ConnectionInfo, Hall};
use crate::terminal::{Capabilities, window_size};
use telnet::Telnet;

/// A round trip to the other side of the world, with some to spare.
const REPLY_TIMEOUT: Duration = Duration::from_millis(500);

pub(crate) fn refusal(reason: &str) -> Vec<u8> {
    format!("{reason}\r\n").into_bytes()
}

pub(crate) async fn serve(
    hall: Arc<Hall>,
    stream: TcpStream,
    permit: ConnectionPermit,
    info: ConnectionInfo,
) {
    let (reading, writing) = stream.into_split();
    let reading = Metered::new(reading, hall.policy().limits.input_bytes);
    let mut link =
        TcpLink { reading, writing, permit: &permit, telnet: Telnet::default(), has_ended: false };
    let session = async {
        let Ok(terminal) = link.negotiate().await else { return };
        session::run(&hall, &mut link, SessionStart { info, terminal, command: None }).await;
    };
    let last_message = tokio::select! {
        () = session => Vec::new(),
        reason = permit.expiry() => refusal(&reason.to_string()),
    };
    close_gracefully(link.reading, link.writing, &last_message).await;
}

/// Closing with input unread would reset the connection, and the client might lose the last lines.
pub(crate) async fn close_gracefully(
    reading: impl AsyncRead + Unpin,
    mut writing: impl AsyncWrite + Unpin,
    last_message: &[u8],
) {
    let closing = async {
        writing.write_all(last_message).await?;
        writing.shutdown().await?;
        tokio::io::copy(&mut reading.take(1 << 20), &mut tokio::io::sink()).await
    };
    _ = timeout(REPLY_TIMEOUT, closing).await;
}

struct TcpLink<'a> {
    reading: Metered,
    writing: OwnedWriteHalf,
    permit: &'a ConnectionPermit,
    telnet: Telnet,
    has_ended: bool,
}

impl TcpLink<'_> {
    async fn negotiate(&mut self) -> io::Result<Option<(crate::grid::Size, Capabilities)>> {
        self.writing.write_all(&telnet::PROBE).await?;
        self.read_until(|telnet| telnet.has_answered_probe).await;
        if !self.telnet.has_answered_probe {
            // Erases the probe, which a terminal behind `nc` has printed.
            return self.writing.write_all(b"\r   \r\n").await.map(|()| None);
        }
        self.mark_logged_in();
        self.writing.write_all(&telnet::SET_UP).await?;
        // The terminal type takes two round trips: the option, then its value.
        for _ in 0..2 {
            self.read_until(|telnet| telnet.terminal_type.is_some() || !telnet.replies.is_empty())
                .await;
            self.send(Vec::new()).await?;
        }
        let term = self.telnet.terminal_type.clone().flatten();
        let capabilities = Capabilities::detect(|name| term.clone().filter(|_| name == "TERM"));
        Ok(Some((self.telnet.new_size.take().unwrap_or(window_size(0, 0)), capabilities)))
    }

    /// Reads until `is_known` holds, the client types or the timeout passes.
    async fn read_until(&mut self, is_known: impl Fn(&Telnet) -> bool) {
        let reading = async {
            while !is_known(&self.telnet) && self.telnet.data.is_empty() && !self.has_ended {
                self.read().await;
            }
        };
        _ = timeout(REPLY_TIMEOUT, reading).await;
    }

    async fn read(&mut self) {
        let mut buffer = [0; 1024];
        match self.reading.read(&mut buffer).await {
            Ok(length @ 1..) => buffer[..length].iter().for_each(|&byte| self.telnet.feed(byte)),
            _ => self.has_ended = true,
        }
    }
}

impl Link for TcpLink<'_> {
    fn mark_logged_in(&mut self) {
        self.permit.log_in();
    }

    async fn receive(&mut self) -> Input {
        loop {
            if let Some(size) = self.telnet.new_size.take() {
                return Input::Resize(size);
            }
            if !self.telnet.data.is_empty() {
                return Input::Bytes(std::mem::take(&mut self.telnet.data));
            }
            if self.has_ended {
                return Input::End;
            }
            self.read().await;
        }
    }

    /// Telnet would need the byte 255 doubled, but UTF-8 never has it.
    async fn send(&mut self, mut bytes: Vec<u8>) -> io::Result<()> {
        bytes.retain(|&byte| byte != 255);
        if self.telnet.has_answered_probe {
            bytes.splice(0..0, self.telnet.replies.drain(..));
        }
        self.writing.write_all(&bytes).await
    }
}
