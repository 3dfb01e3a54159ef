//! The connection that LISTENs, kept up for as long as the store is open.

use std::convert::Infallible;
use std::time::Duration;

use tokio::sync::{mpsc, watch};
use tokio_postgres::AsyncMessage;

use super::connector::Connector;
use super::{TIMEOUT, with_timeout};
use crate::store::database::{ListenEvent, StoreError};

const RECONNECT_DELAY: Duration = Duration::from_millis(500);

pub(super) async fn listen_forever(
    connector: Connector,
    is_reachable: watch::Sender<bool>,
    channel: String,
    events: mpsc::Sender<ListenEvent>,
) {
    loop {
        let Err(error) = listen(&connector, &is_reachable, &channel, &events).await;
        is_reachable.send_replace(false);
        tracing::debug!(%error, "the listening connection has ended");
        _ = events.send(ListenEvent::Disconnected).await;
        tokio::time::sleep(RECONNECT_DELAY).await;
    }
}

async fn listen(
    connector: &Connector,
    is_reachable: &watch::Sender<bool>,
    channel: &str,
    events: &mpsc::Sender<ListenEvent>,
) -> Result<Infallible, StoreError> {
    let (client, mut connection) = connector.connect().await?;
    let reading = async {
        while let Some(message) =
            std::future::poll_fn(|context| connection.poll_message(context)).await
        {
            if let AsyncMessage::Notification(notification) = message? {
                _ = events.send(ListenEvent::WakeUp(notification.payload().into())).await;
            }
        }
        Err(StoreError::Unavailable("connection closed".into()))
    };
    let keepalive = async {
        let command = format!("LISTEN {channel}");
        let ask = || with_timeout(async { Ok(client.batch_execute(&command).await?) });
        ask().await?;
        is_reachable.send_replace(true);
        _ = events.send(ListenEvent::Listening).await;
        // Repeating LISTEN is harmless, and detects a dead connection.
        loop {
            tokio::time::sleep(TIMEOUT).await;
            ask().await?;
        }
    };
    tokio::select! {
        ended = reading => ended,
        ended = keepalive => ended,
    }
}
