//! Accepting connections, each into a task of its own so that a panic ends only that one.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::task::TaskTracker;

use super::StartError;
use crate::arcade::Arrival;
use crate::session::Hall;

/// The pause after a failed accept, such as when descriptors have run out.
const BACK_OFF: Duration = Duration::from_millis(100);
const BACKLOG: i32 = 4096;

/// How to tell a player the way to this server.
#[derive(Clone)]
pub(super) struct Directions {
    pub(super) host: Option<String>,
    pub(super) ssh_address: SocketAddr,
}

impl Directions {
    /// With no name to go by, the address that this player reached is the best guess.
    fn command(&self, reached: IpAddr) -> String {
        let address =
            Some(self.ssh_address.ip()).filter(|own| !own.is_unspecified()).unwrap_or(reached);
        let host = self.host.clone().unwrap_or(address.to_canonical().to_string());
        match self.ssh_address.port() {
            22 => format!("ssh -t {host}"),
            port => format!("ssh -t -p {port} {host}"),
        }
    }
}

pub(super) struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

impl Listener {
    pub(super) fn bind(what: &str, address: SocketAddr) -> Result<Self, StartError> {
        let bound = match Self::try_bind(address) {
            // "Every interface" should also work on a machine without IPv6.
            Err(error)
                if address.ip() == Ipv6Addr::UNSPECIFIED
                    && error.kind() != io::ErrorKind::AddrInUse =>
            {
                Self::try_bind((Ipv4Addr::UNSPECIFIED, address.port()).into())
            }
            bound => bound,
        };
        bound
            .map_err(|cause| StartError::new(format_args!("listen for {what} on {address}"), cause))
    }

    fn try_bind(address: SocketAddr) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        socket.set_reuse_address(cfg!(unix))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        let socket = TcpListener::from_std(socket.into())?;
        Ok(Self { address: socket.local_addr()?, socket })
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.address
    }

    pub(super) fn spawn<F>(
        self,
        hall: &Hall,
        tasks: &TaskTracker,
        directions: Directions,
        serve: impl Fn(Hall, TcpStream, Arrival) -> F + Send + 'static,
    ) where
        F: Future<Output = ()> + Send + 'static,
    {
        let (hall, connections) = (hall.clone(), tasks.clone());
        tasks.spawn(async move {
            while let Some(accepted) = hall.shutdown.run_until_cancelled(self.socket.accept()).await
            {
                let (stream, peer) = match accepted {
                    Ok(accepted) => accepted,
                    Err(error) => {
                        tracing::warn!(%error, "cannot accept a connection");
                        tokio::time::sleep(BACK_OFF).await;
                        continue;
                    }
                };
                // A socket that refuses these has already gone, which its first read will show.
                _ = stream.set_nodelay(true);
                let probes = TcpKeepalive::new()
                    .with_time(Duration::from_secs(30))
                    .with_interval(Duration::from_secs(5));
                _ = SockRef::from(&stream).set_tcp_keepalive(&probes);
                let way_in =
                    Some(directions.command(stream.local_addr().unwrap_or(self.address).ip()));
                let arrival = Arrival {
                    address: Some(peer.ip().to_canonical()),
                    way_in,
                    ..Arrival::default()
                };
                connections.spawn(serve(hall.clone(), stream, arrival));
            }
        });
    }
}
