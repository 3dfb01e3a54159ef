//! SSH. A key is an account; without one a player is a guest, and is asked nothing.

mod connection_task;
mod handler;
mod host_key;
mod input_queue;

use std::borrow::Cow;
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures_util::TryFutureExt;
use russh::server::Config;
use russh::{MethodKind, MethodSet, Preferred, SshId, kex};
use tokio::net::TcpStream;
use tokio::sync::watch;

pub(crate) use host_key::HostKey;

use super::connection_limits::ConnectionPermit;
use super::key_list::KeyLists;
use super::metered::Metered;
use crate::hall::{ConnectionInfo, Hall};
use connection_task::ConnectionTask;
use handler::Handler;
use input_queue::{Backpressure, BackpressureReader};

const SERVER_ID: &str = "SSH-2.0-gridhall";
/// After the server has ended a connection's last session, time for the client to read why.
const LINGER: Duration = Duration::from_secs(1);

/// What all SSH connections share.
pub(crate) struct Service {
    hall: Arc<Hall>,
    config: Arc<Config>,
    keys: Arc<KeyLists>,
}

/// The state of one connection's sessions.
#[derive(Debug, Clone, Copy, Default)]
struct Sessions {
    running: usize,
    /// The server has ended or refused a session, and accepts no more.
    is_closing: bool,
}

fn methods() -> MethodSet {
    MethodSet::from(&[MethodKind::PublicKey, MethodKind::KeyboardInteractive][..])
}

/// The NIST curves are for clients that have neither Curve25519 nor ML-KEM.
fn algorithms() -> Preferred {
    let nist = [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521];
    Preferred { kex: [&Preferred::DEFAULT.kex[..], &nist].concat().into(), ..Preferred::DEFAULT }
}

/// A disconnect message before any key exchange (RFC 4253, 11.1), which clients show to the user.
pub(crate) fn refusal(reason: &str) -> Vec<u8> {
    const DISCONNECT_TOO_MANY_CONNECTIONS: [u8; 5] = [1, 0, 0, 0, 12];
    let length = |length: usize| (length as u32).to_be_bytes();
    let payload = [
        &DISCONNECT_TOO_MANY_CONNECTIONS[..],
        &length(reason.len()),
        reason.as_bytes(),
        &length(0),
    ]
    .concat();
    let padding = 4 + (8 - (payload.len() + 9) % 8) % 8;
    let header = length(1 + payload.len() + padding);
    [SERVER_ID.as_bytes(), b"\r\n", &header, &[padding as u8], &payload, &vec![0; padding]].concat()
}

impl Service {
    pub(crate) fn new(hall: Arc<Hall>, host_key: &HostKey, keys: Arc<KeyLists>) -> Self {
        let config = Arc::new(Config {
            server_id: SshId::Standard(Cow::Borrowed(SERVER_ID)),
            methods: methods(),
            preferred: algorithms(),
            keys: vec![host_key.private().clone()],
            // Rejecting `none` is how a client is asked for its key, and there is no password to guess.
            auth_rejection_time: Duration::ZERO,
            auth_rejection_time_initial: Some(Duration::ZERO),
            max_auth_attempts: 32,
            window_size: 32 * 1024,
            channel_buffer_size: 1,
            event_buffer_size: 4,
            // TCP keepalive finds dead connections sooner and more cheaply, except behind a proxy.
            keepalive_interval: Some(Duration::from_secs(3 * 60)),
            keepalive_max: 1,
            inactivity_timeout: None,
            ..Config::default()
        });
        Self { hall, config, keys }
    }

    pub(crate) async fn serve(
        self: Arc<Self>,
        stream: TcpStream,
        permit: ConnectionPermit,
        info: ConnectionInfo,
    ) {
        let task = Arc::new(ConnectionTask::default());
        task.add(self.connect(stream, permit, info, Arc::downgrade(&task)));
        task.run().await;
    }

    async fn connect(
        self: Arc<Self>,
        stream: TcpStream,
        permit: ConnectionPermit,
        info: ConnectionInfo,
        task: Weak<ConnectionTask>,
    ) {
        let (backpressure, (sessions, changes)) =
            (Arc::new(Backpressure::default()), watch::channel(Sessions::default()));
        let (reading, writing) = stream.into_split();
        let reading = BackpressureReader::new(
            Metered::new(reading, self.hall.policy().limits.input_bytes),
            backpressure.clone(),
        );
        let handler = Handler::new(self.clone(), info, backpressure, sessions, task);
        let start = russh::server::start_stream(
            self.config.clone(),
            tokio::io::join(reading, writing),
            handler,
        );
        // Both futures are large. Boxing each frees the handshake's memory when it ends.
        let start = Box::pin(start.map_ok(|(_, connection)| Box::pin(connection)));
        let connection = async { start.await?.await };
        // Dropping that future is the only sure way to end a connection whose client has stopped reading.
        tokio::select! {
            biased;
            result = connection => result.unwrap_or_else(|error| tracing::debug!(?error, "ssh connection ended")),
            () = self.no_session_timeout(permit, changes) => {}
        }
    }

    /// Returns once the connection has gone too long without a session.
    async fn no_session_timeout(
        &self,
        permit: ConnectionPermit,
        mut changes: watch::Receiver<Sessions>,
    ) {
        tokio::select! {
            _ = changes.changed() => permit.log_in(),
            _ = permit.expiry() => return tracing::debug!("ssh login timed out"),
            () = self.hall.shutdown.cancelled() => return,
        }
        while let Ok(ended) =
            changes.wait_for(|sessions| sessions.running == 0).await.map(|sessions| *sessions)
        {
            let timeout =
                if ended.is_closing { LINGER } else { self.hall.policy().limits.login_time.0 };
            let next_session = tokio::time::timeout(timeout, changes.changed());
            match self.hall.shutdown.run_until_cancelled(next_session).await {
                Some(Ok(_)) => {}
                Some(Err(_)) => return,
                None => return tokio::time::sleep(LINGER).await,
            }
        }
    }
}
