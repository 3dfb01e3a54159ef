//! The baseline: russh sending back what it is sent, and tuned for logins as gridhall is.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use russh::keys::{Algorithm, PrivateKey};
use russh::server::{Auth, ChannelOpenHandle, Config, Handler, Msg, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error};
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpListener;
use tokio::net::tcp::OwnedReadHalf;

/// What it says on a new session. gridhall's first frame has this too.
pub(crate) const GREETING: &str = "quit";

struct Echo;

impl Handler for Echo {
    type Error = Error;

    async fn auth_publickey(&mut self, _: &str, _: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        reply.accept().await;
        Ok(())
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        session.channel_success(id)?;
        session.data(id, GREETING.as_bytes().to_vec())
    }

    async fn data(
        &mut self,
        id: ChannelId,
        data: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.data(id, data.to_vec())
    }
}

/// Acknowledges the first few reads at once, without which OpenSSH's handshake stalls.
struct QuickAck(OwnedReadHalf, u8);

impl AsyncRead for QuickAck {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        std::task::ready!(Pin::new(&mut self.0).poll_read(context, buffer))?;
        if self.1 > 0 {
            self.1 -= 1;
            #[cfg(target_os = "linux")]
            socket2::SockRef::from(self.0.as_ref()).set_tcp_quickack(true)?;
        }
        Poll::Ready(Ok(()))
    }
}

pub(crate) async fn serve() -> anyhow::Result<()> {
    let config = Arc::new(Config {
        keys: vec![PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?],
        auth_rejection_time_initial: Some(Duration::ZERO),
        ..Config::default()
    });
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("ssh listening on {}\nready", listener.local_addr()?);
    loop {
        let (config, (stream, _)) = (config.clone(), listener.accept().await?);
        stream.set_nodelay(true)?;
        let (reading, writing) = stream.into_split();
        tokio::spawn(russh::server::run_stream(
            config,
            tokio::io::join(QuickAck(reading, 16), writing),
            Echo,
        ));
    }
}
