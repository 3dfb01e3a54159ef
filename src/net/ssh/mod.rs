//! SSH. A key is an account; without one a player is a guest, and is asked nothing.

mod handler;
mod host_key;
mod inflow;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use russh::server::Config;
use russh::{MethodKind, MethodSet, SshId};
use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub(crate) use host_key::HostKey;

use crate::arcade::Arrival;
use crate::session::Hall;
use handler::Handler;
use inflow::{Gate, Gated};

/// Time to accept a host key and unlock a private one.
const LOGIN_PATIENCE: Duration = Duration::from_secs(120);
/// After a shutdown begins, time for the goodbyes to be sent.
const LINGER: Duration = Duration::from_secs(3);

pub(crate) fn config(host_key: &HostKey) -> Arc<Config> {
    Arc::new(Config {
        server_id: SshId::Standard(Cow::Borrowed("SSH-2.0-gridhall")),
        methods: methods(),
        keys: vec![host_key.private().clone()],
        // Rejecting `none` is how a client is asked for its key, and there is no password to guess.
        auth_rejection_time: Duration::ZERO,
        auth_rejection_time_initial: Some(Duration::ZERO),
        window_size: 32 * 1024,
        channel_buffer_size: 1,
        event_buffer_size: 4,
        // Finds links that have died without a word, so that opponents see the player leave.
        keepalive_interval: Some(Duration::from_secs(20)),
        keepalive_max: 2,
        inactivity_timeout: Some(Duration::from_secs(10 * 60)),
        ..Config::default()
    })
}

fn methods() -> MethodSet {
    MethodSet::from(&[MethodKind::PublicKey, MethodKind::KeyboardInteractive][..])
}

pub(crate) async fn serve(
    hall: Hall,
    config: Arc<Config>,
    sessions: TaskTracker,
    stream: TcpStream,
    arrival: Arrival,
) {
    let (gate, has_session) = (Arc::new(Gate::default()), CancellationToken::new());
    let handler = Handler::new(hall.clone(), sessions, arrival, gate.clone(), has_session.clone());
    // Dropping this future is the only sure way to end a connection whose client has stopped reading.
    let connection = async {
        let (_handle, connection) =
            russh::server::start_stream(config, Gated::new(stream, gate), handler).await?;
        connection.await
    };
    let never_logs_in = async {
        if tokio::time::timeout(LOGIN_PATIENCE, has_session.cancelled()).await.is_ok() {
            std::future::pending::<()>().await;
        }
    };
    let shuts_down = async {
        hall.shutdown.cancelled().await;
        if has_session.is_cancelled() {
            tokio::time::sleep(LINGER).await;
        }
    };
    tokio::select! {
        result = connection => result.unwrap_or_else(|error| tracing::debug!(?error, "ssh connection ended")),
        () = never_logs_in => tracing::debug!("ssh login timed out"),
        () = shuts_down => {}
    }
}
