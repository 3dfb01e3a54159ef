//! A WebSocket as a link: each message is a line.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{RawQuery, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::SinkExt;
use tokio::time::{Instant, timeout, timeout_at};

use super::site::{self, Origin, Token};
use super::{Peer, Shared, private};
use crate::api::{Error, Update};
use crate::hall::ConnectionInfo;
use crate::net::connection_limits::Use;
use crate::net::session::{self, Exit, Input, Link, SessionStart};
use crate::text::Language;

/// After so long without a word from the client it is pinged, and after as long again dropped.
/// Proxies drop a link that has been silent for a minute.
const PING_PERIOD: Duration = Duration::from_secs(25);
const CLOSING_TIMEOUT: Duration = Duration::from_secs(1);
/// The library allocates this for each socket.
const READ_BUFFER: usize = 1024;
/// A write waits for the client, so only one message is ever buffered.
const MAX_SENT_MESSAGE: usize = 32 << 20;
/// A message of up to so many times the longest line gets an error. A longer one ends the link.
const LINES_PER_MESSAGE: usize = 4;

pub(super) async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Arc<Peer>>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let origin = shared.site.origin(&headers);
    if origin == Origin::Foreign {
        return (StatusCode::FORBIDDEN, "This Origin is not the hall's own.\n").into_response();
    }
    let address = shared.site.client_address(peer.address, &headers);
    let key = Token::of(&headers).map(|token| token.fingerprint());
    let info = ConnectionInfo {
        is_browser: key.is_some() && origin == Origin::Own,
        key,
        language: site::language(&headers),
        address: Some(address),
        connect_command: peer.connect_command.clone(),
        ..ConnectionInfo::default()
    };
    let opening = if query.as_deref() == Some("interactive") { "interactive" } else { "json" };
    let longest = shared.hall.policy().limits.line_length.get().saturating_mul(LINES_PER_MESSAGE);
    let task = shared.tasks.token();
    upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_SENT_MESSAGE)
        .max_message_size(longest)
        .max_frame_size(longest)
        .on_upgrade(async move |socket| {
            let mut link = SocketLink::new(socket);
            let start = SessionStart { info, terminal: None, command: Some(opening.into()) };
            let code = match serve(&shared, &peer, address, &mut link, start).await {
                _ if shared.hall.shutdown.is_cancelled() => close_code::RESTART,
                Exit::Done => close_code::NORMAL,
                Exit::Failed => close_code::ERROR,
                Exit::Disconnected | Exit::Refused => close_code::POLICY,
            };
            _ = timeout(CLOSING_TIMEOUT, Box::pin(link.close(code))).await;
            drop(task);
        })
}

async fn serve(
    shared: &Shared,
    peer: &Peer,
    address: IpAddr,
    link: &mut SocketLink,
    mut start: SessionStart,
) -> Exit {
    let language = start.info.language;
    if let Err(refusal) = peer.permit.identify(address, Use::Session) {
        _ = link.send(SocketLink::refusal(&refusal.into(), language).into_bytes()).await;
        return Exit::Refused;
    }
    if shared.hall.policy().is_private && start.info.key.is_some() {
        start.info.is_allowed = tokio::select! {
            admitted = Box::pin(private::admit(shared, address, &start.info, link)) => admitted.is_ok(),
            _ = peer.permit.expiry() => false,
            () = shared.hall.shutdown.cancelled() => false,
        };
        if !start.info.is_allowed {
            return Exit::Failed;
        }
    }
    peer.permit.log_in();
    match session::run(&shared.hall, link, start).await {
        // It was the link that failed, and the client may come back.
        Exit::Done if link.has_failed => Exit::Failed,
        exit => exit,
    }
}

struct SocketLink {
    socket: WebSocket,
    /// When the client has been silent for too long.
    silence_ends: Instant,
    is_pinged: bool,
    has_failed: bool,
}

impl SocketLink {
    fn new(socket: WebSocket) -> Self {
        let silence_ends = Instant::now() + PING_PERIOD;
        Self { socket, silence_ends, is_pinged: false, has_failed: false }
    }

    /// Reads on to the client's answer, since closing with input unread would reset the connection.
    async fn close(&mut self, code: u16) {
        _ = self.socket.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await;
        while let Some(Ok(_)) = self.socket.recv().await {}
    }
}

impl Link for SocketLink {
    async fn receive(&mut self) -> Input {
        loop {
            let heard = timeout_at(self.silence_ends, self.socket.recv()).await;
            let was_pinged = std::mem::replace(&mut self.is_pinged, heard.is_err());
            self.silence_ends = Instant::now() + PING_PERIOD;
            let is_alive = match heard {
                Ok(Some(Ok(line @ (Message::Text(_) | Message::Binary(_))))) => {
                    return Input::Bytes([&line.into_data()[..], b"\n"].concat());
                }
                Ok(Some(Ok(Message::Close(_)))) => return Input::End,
                // Waits until any pong has gone, so that none pile up.
                Ok(Some(Ok(_))) => self.socket.flush().await.is_ok(),
                Ok(_) => false,
                Err(_) => !was_pinged && self.socket.send(Message::Ping("".into())).await.is_ok(),
            };
            if !is_alive {
                self.has_failed = true;
                return Input::End;
            }
        }
    }

    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        for line in String::from_utf8_lossy(&bytes).lines() {
            self.socket.send(Message::text(line)).await.map_err(io::Error::other)?;
        }
        Ok(())
    }

    fn refusal(error: &Error, language: Language) -> String {
        let json = language.while_serialising(|| serde_json::to_string(&Update::error(error)));
        json.unwrap_or_default()
    }
}
