//! Plain TCP: the full screen for a telnet client, and line mode for anything else.

mod telnet;

use std::io;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::arcade::Arrival;
use crate::session::{self, Hall, Input, Link, Opening};
use crate::terminal::{Capabilities, window_size};
use telnet::Telnet;

/// A round trip to the other side of the world, with some to spare.
const ANSWER_PATIENCE: Duration = Duration::from_millis(500);

pub(crate) async fn serve(hall: Hall, stream: TcpStream, arrival: Arrival) {
    let mut link = Tcp { stream, telnet: Telnet::default(), has_ended: false };
    let Ok(terminal) = link.negotiate().await else { return };
    session::run(&hall, &mut link, Opening { arrival, terminal, command: None }).await;
    // Closing with input unread would reset the connection, and the client might lose the last lines.
    _ = link.stream.shutdown().await;
    _ = timeout(
        ANSWER_PATIENCE,
        tokio::io::copy(&mut (&mut link.stream).take(1 << 20), &mut tokio::io::sink()),
    )
    .await;
}

struct Tcp {
    stream: TcpStream,
    telnet: Telnet,
    has_ended: bool,
}

impl Tcp {
    async fn negotiate(&mut self) -> io::Result<Option<(crate::grid::Size, Capabilities)>> {
        self.stream.write_all(&telnet::PROBE).await?;
        self.read_until(|telnet| telnet.has_answered_probe).await;
        if !self.telnet.has_answered_probe {
            // A terminal behind `nc` has shown the probe as rubbish, which this wipes.
            return self.stream.write_all(b"\r   \r\n").await.map(|()| None);
        }
        self.stream.write_all(&telnet::SET_UP).await?;
        // The type takes two round trips: whether it will be told, and what it is.
        for _ in 0..2 {
            self.read_until(|telnet| telnet.terminal_type.is_some() || !telnet.replies.is_empty())
                .await;
            self.send(Vec::new()).await?;
        }
        let term = self.telnet.terminal_type.clone().flatten();
        let capabilities = Capabilities::detect(|name| term.clone().filter(|_| name == "TERM"));
        Ok(Some((self.telnet.new_size.take().unwrap_or(window_size(0, 0)), capabilities)))
    }

    /// Reads until the client has said what is wanted, or has typed, or has taken too long.
    async fn read_until(&mut self, is_known: impl Fn(&Telnet) -> bool) {
        let reading = async {
            while !is_known(&self.telnet) && self.telnet.data.is_empty() && !self.has_ended {
                self.read().await;
            }
        };
        _ = timeout(ANSWER_PATIENCE, reading).await;
    }

    async fn read(&mut self) {
        let mut buffer = [0; 1024];
        match self.stream.read(&mut buffer).await {
            Ok(length @ 1..) => buffer[..length].iter().for_each(|&byte| self.telnet.feed(byte)),
            _ => self.has_ended = true,
        }
    }
}

impl Link for Tcp {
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
        self.stream.write_all(&bytes).await
    }
}
