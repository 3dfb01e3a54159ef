//! `/metrics` for Prometheus and `/health` for a load balancer.

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, fs};

use axum::Router;
use axum::extract::State;
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::any;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric};
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::listener::Listener;
use crate::hall::Hall;
use crate::net::connection_limits::ConnectionLimits;
use crate::net::tcp;

const MAX_CONNECTIONS: usize = 16;
const MAX_REQUEST_BYTES: usize = 16 * 1024;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(3);
const HEALTH_TIMEOUT: Duration = Duration::from_secs(3);
/// Covers both of those, and cuts off a client that does not read the response.
const CONNECTION_TIMEOUT: Duration = Duration::from_millis(6_500);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const PROMETHEUS_TEXT: &str = "text/plain; version=0.0.4; charset=utf-8";

struct Monitor {
    hall: Arc<Hall>,
    registry: Registry,
}

pub(super) async fn serve(listener: Listener, hall: Arc<Hall>, connections: Arc<ConnectionLimits>) {
    let mut registry = Registry::default();
    hall.metrics.clone().register(registry.sub_registry_with_prefix("gridhall"));
    registry.register_collector(Box::new(ScrapeCollector { hall: hall.clone(), connections }));
    let router = Router::new()
        .route("/metrics", any(metrics))
        .route("/health", any(health))
        .route("/healthz", any(health))
        .fallback((StatusCode::NOT_FOUND, "try /metrics or /health\n"))
        .with_state(Arc::new(Monitor { hall: hall.clone(), registry }));
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let serving = async {
        while let Ok(permit) = permits.clone().acquire_owned().await {
            let (router, (stream, _)) = (router.clone(), listener.accept().await);
            tokio::spawn(async move {
                serve_connection(stream, router).await;
                drop(permit);
            });
        }
    };
    hall.shutdown.run_until_cancelled(serving).await;
}

/// Answers one request. `axum::serve` has no way to set these limits.
async fn serve_connection(stream: TcpStream, router: Router) {
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(REQUEST_TIMEOUT)
        .max_buf_size(MAX_REQUEST_BYTES)
        .keep_alive(false)
        // A script may close its side once it has sent the request, and may match `Content-Type`.
        .half_close(true)
        .title_case_headers(true)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
    if let Ok(Ok(parts)) = timeout(CONNECTION_TIMEOUT, connection.without_shutdown()).await {
        let (reading, writing) = parts.io.into_inner().into_split();
        tcp::close_gracefully(reading, writing, &[]).await;
    }
}

async fn metrics(State(monitor): State<Arc<Monitor>>, headers: HeaderMap) -> impl IntoResponse {
    let mut body = String::new();
    _ = prometheus_client::encoding::text::encode(&mut body, &monitor.registry);
    let mut accepted = headers.get_all(ACCEPT).iter().filter_map(|value| value.to_str().ok());
    match accepted.any(|types| types.contains("application/openmetrics-text")) {
        true => ([(CONTENT_TYPE, OPEN_METRICS)], body),
        false => ([(CONTENT_TYPE, PROMETHEUS_TEXT)], in_prometheus_text(&body)),
    }
}

/// The library writes only OpenMetrics. The older format has no end mark, and describes a counter
/// under its full name.
fn in_prometheus_text(open_metrics: &str) -> String {
    let mut text = open_metrics.replace("# EOF\n", "");
    for name in open_metrics
        .lines()
        .filter_map(|line| line.strip_prefix("# TYPE ")?.strip_suffix(" counter"))
    {
        for word in ["HELP", "TYPE"] {
            text = text.replace(&format!("# {word} {name} "), &format!("# {word} {name}_total "));
        }
    }
    text
}

async fn health(State(monitor): State<Arc<Monitor>>) -> impl IntoResponse {
    match timeout(HEALTH_TIMEOUT, monitor.hall.check_health()).await {
        Ok(Ok(())) => (StatusCode::OK, "ok\n"),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the database takes no writes\n"),
    }
}

/// The metrics that are computed at each scrape.
struct ScrapeCollector {
    hall: Arc<Hall>,
    connections: Arc<ConnectionLimits>,
}

impl fmt::Debug for ScrapeCollector {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("ScrapeCollector")
    }
}

fn write(
    encoder: &mut DescriptorEncoder<'_>,
    name: &str,
    help: &str,
    metric: impl EncodeMetric,
) -> fmt::Result {
    metric.encode(encoder.encode_descriptor(name, help, None, metric.metric_type())?)
}

impl Collector for ScrapeCollector {
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        let ((connections, logins), load) = (self.connections.counts(), self.hall.load());
        let tasks = tokio::runtime::Handle::try_current()
            .map(|runtime| runtime.metrics().num_alive_tasks());
        let descriptors = fs::read_dir("/proc/self/fd").map(Iterator::count);
        let usage = own_usage();
        for (name, help, value) in [
            ("gridhall_connections", "Connections open.", Some(connections)),
            (
                "gridhall_connections_max",
                "Connections that there is room for.",
                Some(self.connections.capacity()),
            ),
            ("gridhall_logins", "Connections that have not logged in yet.", Some(logins)),
            ("gridhall_players_online", "Players online through this node.", Some(load.players)),
            ("gridhall_nodes", "Nodes that hold a lease, this one too.", Some(load.nodes)),
            (
                "gridhall_listening",
                "1 while PostgreSQL's notifications arrive.",
                Some(load.is_listening.into()),
            ),
            ("gridhall_matches_open", "Matches in memory.", Some(load.matches)),
            (
                "gridhall_solver_jobs_waiting",
                "Solver jobs that wait for a thread.",
                Some(load.solver_jobs),
            ),
            ("gridhall_tasks", "Tasks in the runtime.", tasks.ok()),
            ("process_open_fds", "File descriptors open.", descriptors.ok()),
            ("process_resident_memory_bytes", "Resident memory.", usage.map(|(_, bytes)| bytes)),
        ] {
            value.map_or(Ok(()), |value| {
                write(&mut encoder, name, help, ConstGauge::new(value as i64))
            })?;
        }
        usage.map_or(Ok(()), |(seconds, _)| {
            write(&mut encoder, "process_cpu_seconds", "CPU time used.", ConstCounter::new(seconds))
        })
    }
}

/// This process's seconds of CPU time and its resident bytes.
#[cfg(target_os = "linux")]
fn own_usage() -> Option<(f64, usize)> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    // Numbered as in proc_pid_stat(5). The name before them may hold spaces.
    let field =
        |number: usize| stat.rsplit_once(") ")?.1.split(' ').nth(number - 3)?.parse::<usize>().ok();
    let seconds = (field(14)? + field(15)?) as f64 / rustix::param::clock_ticks_per_second() as f64;
    Some((seconds, field(24)? * rustix::param::page_size()))
}

#[cfg(not(target_os = "linux"))]
fn own_usage() -> Option<(f64, usize)> {
    None
}
