//! Accepts connections, and either starts a task for each or refuses it.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio_util::task::TaskTracker;

use super::listener::Listener;
use crate::game::Refusal;
use crate::hall::{ConnectionInfo, Hall};
use crate::net::connection_limits::{ConnectionLimits, ConnectionPermit, Use};
use crate::net::{http, proxy, ssh, tcp};
use crate::quantities::Network;

/// How many refusal messages may be in flight. Further connections are closed without one.
const MAX_REFUSALS: usize = 32;

#[derive(Clone)]
pub(super) enum Transport {
    Ssh(Arc<ssh::Service>),
    Tcp,
    Http(Arc<http::Service>),
}

pub(super) struct Acceptor {
    hall: Arc<Hall>,
    connections: Arc<ConnectionLimits>,
    tasks: TaskTracker,
    proxies: Vec<Network>,
    /// The name by which players reach this server, if the operator has given one.
    host: String,
    ssh_address: SocketAddr,
    refusals: Arc<Semaphore>,
}

impl Acceptor {
    pub(super) fn new(
        hall: Arc<Hall>,
        connections: Arc<ConnectionLimits>,
        tasks: TaskTracker,
        config: &super::Config,
        ssh_address: SocketAddr,
    ) -> Arc<Self> {
        let (proxies, host, refusals) =
            (config.proxies.clone(), config.host.clone(), Arc::new(Semaphore::new(MAX_REFUSALS)));
        Arc::new(Self { hall, connections, tasks, proxies, host, ssh_address, refusals })
    }

    pub(super) fn listen(self: &Arc<Self>, listener: Listener, transport: Transport) {
        let acceptor = self.clone();
        self.tasks.spawn(self.hall.shutdown.clone().run_until_cancelled_owned(async move {
            loop {
                let (stream, peer) = listener.accept().await;
                acceptor.admit(stream, peer.ip().to_canonical(), transport.clone()).await;
            }
        }));
    }

    async fn admit(self: &Arc<Self>, stream: TcpStream, peer: IpAddr, transport: Transport) {
        let (is_proxy, purpose) = match &transport {
            Transport::Http(service) => (service.is_proxy(peer), Use::Requests),
            _ => (self.proxies.iter().any(|proxy| proxy.contains(peer)), Use::Session),
        };
        match self.connections.enter((!is_proxy).then_some(peer), purpose).await {
            // Over HTTP, each request names its client.
            Ok(permit) if is_proxy && purpose == Use::Session => {
                _ = self
                    .tasks
                    .spawn(self.clone().read_proxy_header(stream, peer, permit, transport))
            }
            Ok(permit) => self.serve(stream, peer, permit, transport),
            Err(reason) => self.refuse(stream, peer, &reason, &transport),
        }
    }

    async fn read_proxy_header(
        self: Arc<Self>,
        mut stream: TcpStream,
        proxy: IpAddr,
        permit: ConnectionPermit,
        transport: Transport,
    ) {
        let client = tokio::select! {
            client = proxy::client_address(&mut stream) => client,
            _ = permit.expiry() => return,
            () = self.hall.shutdown.cancelled() => return,
        };
        match client.map(|client| client.unwrap_or(proxy).to_canonical()) {
            Ok(client) => match permit.identify(client, Use::Session) {
                Ok(()) => self.serve(stream, client, permit, transport),
                Err(reason) => self.refuse(stream, client, &reason, &transport),
            },
            // A load balancer's TCP health check connects and closes.
            Err(error) if error.kind() != std::io::ErrorKind::Other => {}
            Err(error) => {
                tracing::warn!(%proxy, error = error.to_string(), "a proxy's connection was dropped")
            }
        }
    }

    fn serve(
        &self,
        stream: TcpStream,
        address: IpAddr,
        permit: ConnectionPermit,
        transport: Transport,
    ) {
        let connect_command =
            Some(self.connect_command(stream.local_addr().unwrap_or(self.ssh_address).ip()));
        let info =
            ConnectionInfo { address: Some(address), connect_command, ..ConnectionInfo::default() };
        match transport {
            Transport::Ssh(service) => self.tasks.spawn(service.serve(stream, permit, info)),
            Transport::Tcp => self.tasks.spawn(tcp::serve(self.hall.clone(), stream, permit, info)),
            Transport::Http(service) => {
                self.tasks.spawn(service.serve(stream, address, permit, info))
            }
        };
    }

    fn refuse(
        &self,
        mut stream: TcpStream,
        address: IpAddr,
        reason: &Refusal,
        transport: &Transport,
    ) {
        // A flood would fill the log. The metrics count these.
        tracing::debug!(%address, %reason, "turned away");
        let Ok(permit) = self.refusals.clone().try_acquire_owned() else { return };
        let message = match transport {
            Transport::Ssh(_) => ssh::refusal(&reason.to_string()),
            Transport::Tcp => tcp::refusal(&reason.to_string()),
            Transport::Http(_) => http::refusal(&reason.to_string()),
        };
        self.tasks.spawn(async move {
            let (reading, writing) = stream.split();
            tcp::close_gracefully(reading, writing, &message).await;
            drop(permit);
        });
    }

    /// The `ssh` command that players share. Without `host`, it names the address this player
    /// reached.
    fn connect_command(&self, reached: IpAddr) -> String {
        let address =
            Some(self.ssh_address.ip()).filter(|own| !own.is_unspecified()).unwrap_or(reached);
        match (self.host.as_str(), self.ssh_address.port()) {
            // Behind a proxy the port differs, so `host` may include one.
            (host, _) if host.contains(':') && host.parse::<IpAddr>().is_err() => {
                let (name, port) = host.rsplit_once(':').unwrap_or_default();
                command(name.trim_matches(['[', ']']), port)
            }
            ("", port) => command(&address.to_canonical().to_string(), &port.to_string()),
            (host, port) => command(host, &port.to_string()),
        }
    }
}

fn command(host: &str, port: &str) -> String {
    if port == "22" { format!("ssh -t {host}") } else { format!("ssh -t -p {port} {host}") }
}
