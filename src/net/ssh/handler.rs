//! russh's callbacks for one connection. None of them waits, and every request gets an answer.

use std::collections::HashMap;
use std::io;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures_util::FutureExt;
use russh::keys::{HashAlg, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelOpenFailure, ChannelWriteHalf, Error, Pty};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::crew::Crew;
use super::inflow::{Gate, Inflow};
use super::{Service, Sessions};
use crate::grid::Size;
use crate::hall::{ConnectionInfo, LimitKey, LimitedAction};
use crate::net::session::{self, Exit, Input, Link, SessionStart};
use crate::terminal::{Capabilities, window_size};

const MAX_VALUE: usize = 64;
const CLOSING_TIMEOUT: Duration = Duration::from_secs(1);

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
    service: Arc<Service>,
    arrival: ConnectionInfo,
    gate: Arc<Gate>,
    sessions: watch::Sender<Sessions>,
    has_had_session: bool,
    crew: Weak<Crew>,
    channels: HashMap<ChannelId, ChannelState>,
}

fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

fn try_another() -> Result<Auth, Error> {
    Ok(Auth::Reject { proceed_with_methods: Some(super::methods()), partial_success: false })
}

impl Handler {
    pub(super) fn new(
        service: Arc<Service>,
        arrival: ConnectionInfo,
        gate: Arc<Gate>,
        sessions: watch::Sender<Sessions>,
        crew: Weak<Crew>,
    ) -> Self {
        Self {
            service,
            arrival,
            gate,
            sessions,
            has_had_session: false,
            crew,
            channels: HashMap::new(),
        }
    }

    /// A private hall passes over the keys that it does not know, so that the client tries its next.
    fn is_welcome(&self, key: &str) -> bool {
        !self.service.hall.arcade.is_private
            || self.service.allowed.has(key)
            || self.service.operators.has(key)
    }

    fn has_room_for_channel(&self) -> bool {
        let (arcade, sessions) = (&self.service.hall.arcade, *self.sessions.borrow());
        // A session outlives its channel for a moment, and counts until it ends.
        if self.channels.len().max(sessions.running) >= arcade.limits.channels.get() {
            arcade.metrics.reached(crate::hall::Limit::Channels);
            return false;
        }
        // Each further session costs about what a connection does, and counts as one.
        let site = self.arrival.address.and_then(|address| arcade.limits.subnet(address));
        let is_further = self.has_had_session || !self.channels.is_empty();
        !sessions.is_dismissed
            && arcade
                .rate_limits
                .count(LimitedAction::Connect, site.filter(|_| is_further).map(LimitKey::Subnet))
                .is_ok()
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
        let is_dismissed = self.sessions.borrow().is_dismissed;
        let Some((output, channel)) = self
            .channels
            .get_mut(&id)
            .filter(|_| !is_dismissed)
            .and_then(|channel| Some((channel.output.take()?, channel)))
        else {
            return session.channel_failure(id);
        };
        let variables = std::mem::take(&mut channel.variables);
        let terminal = channel
            .size
            .map(|size| (size, Capabilities::detect(|name| variables.get(name).cloned())));
        let opening = SessionStart { arrival: self.arrival.clone(), terminal, command };
        let mut link =
            Ssh { inflow: channel.inflow.clone(), output, closed: channel.closed.clone() };
        let (hall, sessions) = (self.service.hall.clone(), self.sessions.clone());
        sessions.send_modify(|sessions| sessions.running += 1);
        self.has_had_session = true;
        self.crew.upgrade().ok_or(Error::Disconnect)?.add(async move {
            let exit = AssertUnwindSafe(pin!(session::run(&hall, &mut link, opening)))
                .catch_unwind()
                .await;
            let exit =
                exit.inspect_err(|_| _ = hall.arcade.metrics.panics.inc()).unwrap_or(Exit::Failed);
            link.inflow.abandon();
            let close = async {
                link.output.exit_status(exit.is_failure().into()).await?;
                link.output.eof().await?;
                link.output.close().await
            };
            _ = tokio::time::timeout(CLOSING_TIMEOUT, Box::pin(close)).await;
            sessions.send_modify(|sessions| {
                sessions.running -= 1;
                sessions.is_dismissed |= matches!(exit, Exit::CutShort | Exit::TurnedAway);
            });
        });
        session.channel_success(id)
    }
}

impl russh::server::Handler for Handler {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        match user {
            GUEST_USER => self.accept(user, None),
            _ => try_another(),
        }
    }

    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        if self.is_welcome(&fingerprint(offer.public_key)) {
            Ok(Auth::Accept)
        } else {
            try_another()
        }
    }

    /// Called only once the client has proved that it holds the key.
    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        let key = fingerprint(key.public_key);
        if !self.is_welcome(&key) {
            return try_another();
        }
        (self.arrival.is_allowed, self.arrival.is_operator) =
            (true, self.service.operators.has(&key));
        self.accept(user, Some(key))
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
        if !self.has_room_for_channel() {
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
