//! The connection that LISTENs, kept up for as long as the store is open.

use std::convert::Infallible;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio_postgres::{AsyncMessage, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{TIMEOUT, patiently};
use crate::store::database::{ListenEvent, StoreError};

const RECONNECTION: Duration = Duration::from_millis(500);

pub(super) async fn keep_listening(
    config: Config,
    tls: MakeRustlsConnect,
    channel: String,
    hears: mpsc::Sender<ListenEvent>,
) {
    loop {
        let Err(error) = listen(&config, tls.clone(), &channel, &hears).await;
        tracing::debug!(%error, "the listening connection has ended");
        _ = hears.send(ListenEvent::Disconnected).await;
        tokio::time::sleep(RECONNECTION).await;
    }
}

async fn listen(
    config: &Config,
    tls: MakeRustlsConnect,
    channel: &str,
    hears: &mpsc::Sender<ListenEvent>,
) -> Result<Infallible, StoreError> {
    let (client, mut connection) = patiently(async { Ok(config.connect(tls).await?) }).await?;
    let reading = async {
        while let Some(message) =
            std::future::poll_fn(|context| connection.poll_message(context)).await
        {
            if let AsyncMessage::Notification(notification) = message? {
                _ = hears.send(ListenEvent::WakeUp(notification.payload().into())).await;
            }
        }
        Err(StoreError::Unavailable("connection closed".into()))
    };
    let asking = async {
        let command = format!("LISTEN {channel}");
        let ask = || patiently(async { Ok(client.batch_execute(&command).await?) });
        ask().await?;
        _ = hears.send(ListenEvent::Listening).await;
        // Asking again changes nothing, and shows up a link that has died in silence.
        loop {
            tokio::time::sleep(TIMEOUT).await;
            ask().await?;
        }
    };
    tokio::select! {
        ended = reading => ended,
        ended = asking => ended,
    }
}
