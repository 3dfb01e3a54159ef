//! HTTP: the browser's page, and line mode in JSON over a WebSocket.

mod pages;
mod private;
pub(crate) mod site;
mod socket;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use axum::routing::get;
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio_util::task::TaskTracker;

pub(crate) use site::{PublicUrl, Site};

use super::connection_limits::ConnectionPermit;
use super::key_list::KeyLists;
use super::metered::Metered;
use crate::frontend::web::Files;
use crate::hall::{ConnectionInfo, Hall};

/// For a request's headers, and between requests.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REQUEST_BYTES: usize = 16 * 1024;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// What all requests share.
struct Shared {
    hall: Arc<Hall>,
    site: Site,
    keys: Arc<KeyLists>,
    files: Files,
    tasks: TaskTracker,
}

/// The connection that a request came on.
struct Peer {
    address: IpAddr,
    permit: ConnectionPermit,
    connect_command: Option<String>,
}

pub(crate) struct Service {
    shared: Arc<Shared>,
    router: TowerToHyperService<Router>,
}

pub(crate) fn refusal(reason: &str) -> Vec<u8> {
    let head = "HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain; charset=utf-8";
    format!("{head}\r\nRetry-After: 10\r\nConnection: close\r\n\r\n{reason}\n").into_bytes()
}

async fn add_safety_headers(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl Service {
    /// A shutdown waits for the WebSockets through `tasks`.
    pub(crate) fn new(
        hall: Arc<Hall>,
        site: Site,
        keys: Arc<KeyLists>,
        tasks: TaskTracker,
    ) -> Self {
        let files = Files::new(&hall.solvers);
        let shared = Arc::new(Shared { hall, site, keys, files, tasks });
        let router = Router::new()
            .route("/ws", get(socket::upgrade))
            .route("/files/{version}/{*name}", get(pages::file))
            .fallback(get(pages::page))
            .layer(axum::middleware::map_response(add_safety_headers))
            .with_state(shared.clone());
        Self { shared, router: TowerToHyperService::new(router) }
    }

    pub(crate) fn is_proxy(&self, address: IpAddr) -> bool {
        self.shared.site.is_proxy(address)
    }

    /// Returns once the connection has ended or become a WebSocket. `axum::serve` has no way to
    /// set these limits.
    pub(crate) async fn serve(
        self: Arc<Self>,
        stream: TcpStream,
        address: IpAddr,
        permit: ConnectionPermit,
        info: ConnectionInfo,
    ) {
        let (hall, (reading, writing)) = (&self.shared.hall, stream.into_split());
        let peer = Arc::new(Peer { address, permit, connect_command: info.connect_command });
        let stream =
            tokio::io::join(Metered::new(reading, hall.policy().limits.input_bytes), writing);
        let answer = service_fn(|mut request| {
            request.extensions_mut().insert(peer.clone());
            self.router.call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(REQUEST_TIMEOUT)
            .max_buf_size(MAX_REQUEST_BYTES)
            .half_close(true)
            .serve_connection(TokioIo::new(stream), answer)
            .with_upgrades();
        tokio::select! {
            _ = connection => {}
            _ = peer.permit.expiry() => {}
            () = hall.shutdown.cancelled() => {}
        }
    }
}
