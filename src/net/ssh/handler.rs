//! russh's callbacks for one connection. None of them waits, and every request gets an answer.

use std::collections::HashMap;
use std::io;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures_util::FutureExt;
use russh::keys::{Certificate, HashAlg, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelOpenFailure, ChannelWriteHalf, Error, Pty};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::connection_task::ConnectionTask;
use super::input_queue::{Backpressure, InputQueue};
use super::{Service, Sessions};
use crate::grid::Size;
use crate::hall::{ConnectionInfo, Limit, LimitKey, LimitedAction};
use crate::net::session::{self, Exit, Input, Link, SessionStart};
use crate::terminal::{Capabilities, window_size};

const MAX_VALUE_LENGTH: usize = 64;
const CLOSING_TIMEOUT: Duration = Duration::from_secs(1);

/// Clients that never try keyboard-interactive can come in as guests under this user name.
const GUEST_USER: &str = "guest";

struct ChannelState {
    input: Arc<InputQueue>,
    /// Handed to the session when it starts.
    output: Option<ChannelWriteHalf<Msg>>,
    size: Option<Size>,
    variables: HashMap<&'static str, String>,
    closed: CancellationToken,
}

pub(super) struct Handler {
    service: Arc<Service>,
    info: ConnectionInfo,
    backpressure: Arc<Backpressure>,
    sessions: watch::Sender<Sessions>,
    has_had_session: bool,
    task: Weak<ConnectionTask>,
    channels: HashMap<ChannelId, ChannelState>,
}

fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

fn reject() -> Result<Auth, Error> {
    Ok(Auth::Reject { proceed_with_methods: Some(super::methods()), partial_success: false })
}

impl Handler {
    pub(super) fn new(
        service: Arc<Service>,
        info: ConnectionInfo,
        backpressure: Arc<Backpressure>,
        sessions: watch::Sender<Sessions>,
        task: Weak<ConnectionTask>,
    ) -> Self {
        Self {
            service,
            info,
            backpressure,
            sessions,
            has_had_session: false,
            task,
            channels: HashMap::new(),
        }
    }

    /// A private hall rejects unknown keys, so that the client tries its next one.
    fn is_key_allowed(&self, key: &str) -> bool {
        !self.service.hall.policy().is_private || self.service.keys.allows(key)
    }

    fn has_room_for_channel(&self) -> bool {
        let (hall, sessions) = (&self.service.hall, *self.sessions.borrow());
        // A session outlives its channel for a moment, and counts until it ends.
        if self.channels.len().max(sessions.running) >= hall.policy().limits.channels.get() {
            hall.metrics.reached(Limit::Channels);
            return false;
        }
        // An additional session costs about as much as a connection, so the same rate limit
        // applies.
        let subnet = self.info.address.and_then(|address| hall.policy().limits.subnet(address));
        let is_additional = self.has_had_session || !self.channels.is_empty();
        !sessions.is_closing
            && hall
                .rate_limits
                .count(
                    LimitedAction::Connect,
                    subnet.filter(|_| is_additional).map(LimitKey::Subnet),
                )
                .is_ok()
    }

    fn accept(&mut self, user: &str, key: Option<String>) -> Result<Auth, Error> {
        (self.info.user, self.info.key) = (user.chars().take(MAX_VALUE_LENGTH).collect(), key);
        Ok(Auth::Accept)
    }

    fn accept_key(&mut self, user: &str, key: &PublicKey) -> Result<Auth, Error> {
        let key = fingerprint(key);
        if !self.is_key_allowed(&key) {
            return reject();
        }
        (self.info.is_allowed, self.info.is_operator) =
            (true, self.service.keys.operators.contains(&key));
        self.accept(user, Some(key))
    }

    fn push(&self, id: ChannelId, input: Input) {
        if let Some(channel) = self.channels.get(&id) {
            channel.input.push(input);
        }
    }

    fn set_variable(&mut self, id: ChannelId, name: &str, value: &str) {
        if let (Some(channel), Some(name)) = (
            self.channels.get_mut(&id),
            Capabilities::VARIABLES.into_iter().find(|&known| known == name),
        ) {
            channel.variables.insert(name, value.chars().take(MAX_VALUE_LENGTH).collect());
        }
    }

    fn start(
        &mut self,
        id: ChannelId,
        command: Option<String>,
        session: &mut Session,
    ) -> Result<(), Error> {
        let is_closing = self.sessions.borrow().is_closing;
        let Some((output, channel)) = self
            .channels
            .get_mut(&id)
            .filter(|_| !is_closing)
            .and_then(|channel| Some((channel.output.take()?, channel)))
        else {
            return session.channel_failure(id);
        };
        let variables = std::mem::take(&mut channel.variables);
        let terminal = channel
            .size
            .map(|size| (size, Capabilities::detect(|name| variables.get(name).cloned())));
        let language = Capabilities::language(|name| variables.get(name).cloned());
        let opening = SessionStart {
            info: ConnectionInfo { language, ..self.info.clone() },
            terminal,
            command,
        };
        let mut link =
            SshLink { input: channel.input.clone(), output, closed: channel.closed.clone() };
        let (hall, sessions) = (self.service.hall.clone(), self.sessions.clone());
        sessions.send_modify(|sessions| sessions.running += 1);
        self.has_had_session = true;
        self.task.upgrade().ok_or(Error::Disconnect)?.add(async move {
            let exit = AssertUnwindSafe(pin!(session::run(&hall, &mut link, opening)))
                .catch_unwind()
                .await;
            let exit = exit.inspect_err(|_| _ = hall.metrics.panics.inc()).unwrap_or(Exit::Failed);
            link.input.discard();
            let close = async {
                link.output.exit_status(exit.is_failure().into()).await?;
                link.output.eof().await?;
                link.output.close().await
            };
            _ = tokio::time::timeout(CLOSING_TIMEOUT, Box::pin(close)).await;
            sessions.send_modify(|sessions| {
                sessions.running -= 1;
                sessions.is_closing |= matches!(exit, Exit::Disconnected | Exit::Refused);
            });
        });
        session.channel_success(id)
    }
}

impl russh::server::Handler for Handler {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        match user {
            GUEST_USER => {
                self.info.is_key_unasked = true;
                self.accept(user, None)
            }
            _ => reject(),
        }
    }

    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        if self.is_key_allowed(&fingerprint(offer.public_key)) {
            Ok(Auth::Accept)
        } else {
            reject()
        }
    }

    /// Called only once the client has proved that it holds the key.
    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        self.accept_key(user, key.public_key)
    }

    /// No authority is trusted, so a certificate stands only for its key.
    async fn auth_openssh_certificate(
        &mut self,
        user: &str,
        certificate: &Certificate,
    ) -> Result<Auth, Error> {
        self.accept_key(user, &certificate.public_key().clone().into())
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
        // russh gives no callback for a channel that the server closed, so drop those without a
        // session.
        self.channels
            .retain(|_, channel| channel.output.is_some() || Arc::strong_count(&channel.input) > 1);
        if !self.has_room_for_channel() {
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
            return Ok(());
        }
        // The reading half is dropped: left unread, it would fill up and freeze the connection.
        let (id, (_, output), closed) = (channel.id(), channel.split(), CancellationToken::new());
        let input = Arc::new(InputQueue::new(self.backpressure.clone()));
        self.channels.insert(
            id,
            ChannelState {
                input,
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
        self.input.discard();
        self.closed.cancel();
    }
}

struct SshLink {
    input: Arc<InputQueue>,
    output: ChannelWriteHalf<Msg>,
    closed: CancellationToken,
}

impl Link for SshLink {
    async fn receive(&mut self) -> Input {
        self.input.next().await
    }

    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        let _stall =
            (self.output.writable_packet_size().await < bytes.len()).then(|| self.input.stall());
        // Without the cancellation, this would wait for ever for window from a client that has
        // gone.
        match self.closed.run_until_cancelled(self.output.data_bytes(bytes)).await {
            Some(Ok(())) => Ok(()),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}
