//! An SSH client light enough to run ten thousand of.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use russh::client::{Config, Handle, Handler, Msg, Session};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{ChannelId, ChannelWriteHalf, Error};
use serde_json::Value;
use tokio::sync::watch;

const TIMEOUT: Duration = Duration::from_secs(60);
const CONCURRENT_LOGINS: usize = 32;
pub(crate) const SMALL: (u16, u16) = (80, 24);

/// Counts what arrives, and keeps it while the screen is still being read.
struct Receiver {
    received: watch::Sender<usize>,
    unread: Arc<Mutex<Option<Vec<u8>>>>,
}

impl Handler for Receiver {
    type Error = Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }

    async fn data(&mut self, _: ChannelId, data: &[u8], _: &mut Session) -> Result<(), Error> {
        self.unread.lock().iter_mut().for_each(|unread| unread.extend(data));
        self.received.send_modify(|received| *received += data.len());
        Ok(())
    }
}

pub(crate) struct Client {
    _ssh: Handle<Receiver>,
    channel: ChannelWriteHalf<Msg>,
    received: watch::Receiver<usize>,
    unread: Arc<Mutex<Option<Vec<u8>>>>,
    size: Option<(u16, u16)>,
}

impl Client {
    /// Logs in with a key of this name's own. Without a size there is no terminal.
    pub(crate) async fn connect(
        address: SocketAddr,
        name: &str,
        size: Option<(u16, u16)>,
        command: &str,
    ) -> anyhow::Result<Self> {
        let ((sender, received), unread) =
            (watch::channel(0), Arc::new(Mutex::new(Some(Vec::new()))));
        let config = Arc::new(Config { nodelay: true, ..Config::default() });
        let mut ssh = russh::client::connect(
            config,
            address,
            Receiver { received: sender, unread: unread.clone() },
        )
        .await?;
        let seed = std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(0));
        let key = PrivateKeyWithHashAlg::new(
            Arc::new(PrivateKey::from(Ed25519Keypair::from_seed(&seed))),
            None,
        );
        anyhow::ensure!(ssh.authenticate_publickey(name, key).await?.success());
        let (_, channel) = ssh.channel_open_session().await?.split();
        if let Some((columns, rows)) = size {
            channel
                .request_pty(false, "xterm-256color", columns.into(), rows.into(), 0, 0, &[])
                .await?;
        }
        match command {
            "" => channel.request_shell(false).await?,
            command => channel.exec(false, command).await?,
        }
        Ok(Self { _ssh: ssh, channel, received, unread, size })
    }

    pub(crate) async fn send(&self, keys: &str) -> anyhow::Result<()> {
        Ok(self.channel.data_bytes(keys.as_bytes().to_vec()).await?)
    }

    /// The bytes so far. [`Self::more`] waits for any that come after this call.
    pub(crate) fn received(&mut self) -> usize {
        *self.received.borrow_and_update()
    }

    pub(crate) async fn more(&mut self) -> anyhow::Result<()> {
        Ok(tokio::time::timeout(TIMEOUT, self.received.changed())
            .await
            .context("the server is silent")??)
    }

    pub(crate) async fn sees(&mut self, text: &str) -> anyhow::Result<()> {
        let (columns, rows) = self.size.context("no terminal")?;
        let (mut screen, mut read) =
            (vt100::Parser::new(rows.try_into()?, columns.try_into()?, 0), 0);
        loop {
            self.received();
            if let Some(bytes) = &*self.unread.lock() {
                screen.process(&bytes[std::mem::replace(&mut read, bytes.len())..]);
            }
            if screen.screen().contents().contains(text) {
                return Ok(());
            }
            self.more()
                .await
                .with_context(|| format!("no {text:?} on:\n{}", screen.screen().contents()))?;
        }
    }

    /// From here on what arrives is only counted.
    pub(crate) fn stop_reading(self) -> Self {
        *self.unread.lock() = None;
        self
    }

    /// The next line of JSON.
    pub(crate) async fn message(&mut self) -> anyhow::Result<Value> {
        loop {
            self.received();
            if let Some(unread) = &mut *self.unread.lock()
                && let Some(end) = unread.iter().position(|&byte| byte == b'\n')
            {
                return Ok(serde_json::from_slice(unread.drain(..=end).as_slice())?);
            }
            self.more().await?;
        }
    }

    /// Gives a line command, and returns the line of JSON of that type.
    pub(crate) async fn ask(&mut self, command: &str, kind: &str) -> anyhow::Result<String> {
        self.ask_for(command, |line| line.contains(&format!(r#""type":"{kind}""#))).await
    }

    /// Gives a line command, and returns the first state that is wanted.
    pub(crate) async fn ask_until(
        &mut self,
        command: &str,
        is_wanted: impl Fn(&Value) -> bool,
    ) -> anyhow::Result<Value> {
        let is_state = |message: Value| message["type"] == "state" && is_wanted(&message);
        let line =
            self.ask_for(command, |line| serde_json::from_str(line).is_ok_and(is_state)).await?;
        Ok(serde_json::from_str(&line)?)
    }

    async fn ask_for(
        &mut self,
        command: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> anyhow::Result<String> {
        *self.unread.lock() = Some(Vec::new());
        self.send(&format!("{command}\n")).await?;
        loop {
            let text = String::from_utf8_lossy(self.unread.lock().as_deref().unwrap_or_default())
                .into_owned();
            anyhow::ensure!(!text.contains(r#""type":"error""#), "{command}: {text}");
            let mut lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
            if let Some(line) = lines.find(|line| is_wanted(line)) {
                return Ok(line.into());
            }
            self.more().await?;
        }
    }
}

/// Runs `set_up` `count` times, with bounded concurrency.
pub(crate) async fn many<T>(
    count: usize,
    set_up: impl AsyncFn(usize) -> anyhow::Result<T>,
) -> anyhow::Result<Vec<T>> {
    stream::iter(0..count)
        .map(|number| set_up(number))
        .buffer_unordered(CONCURRENT_LOGINS)
        .try_collect()
        .await
}

/// Connects many that give the same command, and waits until each sees `text`.
pub(crate) async fn connect_many(
    address: SocketAddr,
    count: usize,
    size: (u16, u16),
    command: &str,
    text: &str,
) -> anyhow::Result<Vec<Client>> {
    let prefix: u16 = rand::random();
    many(count, async |number| {
        let mut client =
            Client::connect(address, &format!("p{prefix}-{number}"), Some(size), command).await?;
        client.sees(text).await?;
        Ok(client.stop_reading())
    })
    .await
}
