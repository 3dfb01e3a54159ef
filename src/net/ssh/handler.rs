//! russh's callbacks for one connection. None of them waits, and every request gets an answer.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::HashAlg;
use russh::server::{Auth, ChannelOpenHandle, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, ChannelOpenFailure, ChannelWriteHalf, Error, Pty};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::inflow::{Gate, Inflow};
use crate::arcade::Arrival;
use crate::grid::Size;
use crate::session::{self, Hall, Input, Link, Opening};
use crate::terminal::{Capabilities, window_size};

const MAX_CHANNELS: usize = 4;
const MAX_VALUE: usize = 64;
const CLOSING_PATIENCE: Duration = Duration::from_secs(2);

/// Clients that never try keyboard-interactive can come in as guests under this user name.
const GUEST_USER: &str = "guest";

struct ChannelState {
    inflow: Arc<Inflow>,
    /// Handed to the session when it starts.
    output: Option<ChannelWriteHalf<Msg>>,
    size: Option<Size>,
    variables: HashMap<&'static str, String>,
    closed: CancellationToken,
}

pub(super) struct Handler {
    hall: Hall,
    sessions: TaskTracker,
    arrival: Arrival,
    gate: Arc<Gate>,
    has_session: CancellationToken,
    channels: HashMap<ChannelId, ChannelState>,
}

impl Handler {
    pub(super) fn new(
        hall: Hall,
        sessions: TaskTracker,
        arrival: Arrival,
        gate: Arc<Gate>,
        has_session: CancellationToken,
    ) -> Self {
        Self { hall, sessions, arrival, gate, has_session, channels: HashMap::new() }
    }

    fn accept(&mut self, user: &str, key: Option<String>) -> Result<Auth, Error> {
        (self.arrival.user, self.arrival.key) = (user.chars().take(MAX_VALUE).collect(), key);
        Ok(Auth::Accept)
    }

    fn push(&self, id: ChannelId, input: Input) {
        if let Some(channel) = self.channels.get(&id) {
            channel.inflow.push(input);
        }
    }

    fn set_variable(&mut self, id: ChannelId, name: &str, value: &str) {
        if let (Some(channel), Some(name)) = (
            self.channels.get_mut(&id),
            Capabilities::VARIABLES.into_iter().find(|&known| known == name),
        ) {
            channel.variables.insert(name, value.chars().take(MAX_VALUE).collect());
        }
    }

    fn start(
        &mut self,
        id: ChannelId,
        command: Option<String>,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some((output, channel)) =
            self.channels.get_mut(&id).and_then(|channel| Some((channel.output.take()?, channel)))
        else {
            return session.channel_failure(id);
        };
        let variables = std::mem::take(&mut channel.variables);
        let terminal = channel
            .size
            .map(|size| (size, Capabilities::detect(|name| variables.get(name).cloned())));
        let opening = Opening { arrival: self.arrival.clone(), terminal, command };
        let mut link =
            Ssh { inflow: channel.inflow.clone(), output, closed: channel.closed.clone() };
        let hall = self.hall.clone();
        self.has_session.cancel();
        self.sessions.spawn(async move {
            let status = session::run(&hall, &mut link, opening).await;
            link.inflow.abandon();
            let close = async {
                link.output.exit_status(status.into()).await?;
                link.output.eof().await?;
                link.output.close().await
            };
            _ = tokio::time::timeout(CLOSING_PATIENCE, close).await;
        });
        session.channel_success(id)
    }
}

impl russh::server::Handler for Handler {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        match user {
            GUEST_USER => self.accept(user, None),
            _ => Ok(Auth::Reject {
                proceed_with_methods: Some(super::methods()),
                partial_success: false,
            }),
        }
    }

    /// Called only once the client has proved that it holds the key.
    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        self.accept(user, Some(key.public_key.fingerprint(HashAlg::Sha256).to_string()))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        self.accept(user, None)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        // A channel that this side has closed gets no callback, and is known by its session being gone.
        self.channels.retain(|_, channel| {
            channel.output.is_some() || Arc::strong_count(&channel.inflow) > 1
        });
        if self.channels.len() >= MAX_CHANNELS {
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
            return Ok(());
        }
        // The reading half is dropped: left unread, it would fill up and freeze the connection.
        let (id, (_, output), closed) = (channel.id(), channel.split(), CancellationToken::new());
        let inflow = Arc::new(Inflow::new(self.gate.clone()));
        self.channels.insert(
            id,
            ChannelState {
                inflow,
                output: Some(output),
                size: None,
                variables: HashMap::new(),
                closed,
            },
        );
        reply.accept().await;
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.set_variable(id, "TERM", term);
        self.channels
            .entry(id)
            .and_modify(|channel| channel.size = Some(window_size(columns, rows)));
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.set_variable(id, name, value);
        session.channel_success(id)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.push(id, Input::Resize(window_size(columns, rows)));
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.start(id, None, session)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.start(id, Some(String::from_utf8_lossy(command).into_owned()), session)
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn data(&mut self, id: ChannelId, data: &[u8], _: &mut Session) -> Result<(), Error> {
        self.push(id, Input::Bytes(data.to_vec()));
        Ok(())
    }

    async fn channel_eof(&mut self, id: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.push(id, Input::End);
        Ok(())
    }

    async fn channel_close(&mut self, id: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.channels.remove(&id);
        Ok(())
    }
}

impl Drop for ChannelState {
    fn drop(&mut self) {
        self.inflow.abandon();
        self.closed.cancel();
    }
}

struct Ssh {
    inflow: Arc<Inflow>,
    output: ChannelWriteHalf<Msg>,
    closed: CancellationToken,
}

impl Link for Ssh {
    async fn receive(&mut self) -> Input {
        self.inflow.next().await
    }

    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        let _stall =
            (self.output.writable_packet_size().await < bytes.len()).then(|| self.inflow.stall());
        // Window that a vanished client owes would otherwise be waited for for ever.
        match self.closed.run_until_cancelled(self.output.data_bytes(bytes)).await {
            Some(Ok(())) => Ok(()),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}
