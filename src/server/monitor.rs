//! `/metrics` for Prometheus and `/health` for a load balancer, over the least of HTTP.

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, fs, io};

use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric};
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::listener::Listener;
use crate::hall::Hall;
use crate::net::connection_limits::ConnectionLimits;
use crate::net::session::Shared;
use crate::net::tcp;

const MAX_REQUESTS: usize = 16;
const MAX_REQUEST: u64 = 16 * 1024;
const TIMEOUT: Duration = Duration::from_secs(3);
const TEXT: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

struct Monitor {
    arcade: Arc<Hall>,
    registry: Registry,
}

pub(super) async fn serve(listener: Listener, hall: Shared, door: Arc<ConnectionLimits>) {
    let (arcade, mut registry) = (hall.arcade.clone(), Registry::default());
    arcade.metrics.clone().register(registry.sub_registry_with_prefix("gridhall"));
    registry.register_collector(Box::new(Readings { arcade: arcade.clone(), door }));
    let (monitor, room) =
        (Arc::new(Monitor { arcade, registry }), Arc::new(Semaphore::new(MAX_REQUESTS)));
    let serving = async {
        while let Ok(permit) = room.clone().acquire_owned().await {
            let (monitor, (stream, _)) = (monitor.clone(), listener.accept().await);
            tokio::spawn(async move {
                monitor.answer(stream).await;
                drop(permit);
            });
        }
    };
    hall.shutdown.run_until_cancelled(serving).await;
}

/// The method and the path.
async fn read_request(stream: &mut TcpStream) -> io::Result<(String, String)> {
    let (mut bytes, mut stream) = (Vec::new(), stream.take(MAX_REQUEST));
    while stream.read_buf(&mut bytes).await? > 0 {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        if request.parse(&bytes).map_err(io::Error::other)?.is_complete() {
            let path = request.path.and_then(|path| path.split('?').next());
            return Ok((
                request.method.unwrap_or_default().into(),
                path.unwrap_or_default().into(),
            ));
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}

impl Monitor {
    async fn answer(&self, mut stream: TcpStream) {
        let Ok(Ok((method, path))) = timeout(TIMEOUT, read_request(&mut stream)).await else {
            return;
        };
        let (status, kind, body) = match path.as_str() {
            "/metrics" => {
                let mut body = String::new();
                _ = prometheus_client::encoding::text::encode(&mut body, &self.registry);
                ("200 OK", OPEN_METRICS, body)
            }
            "/health" | "/healthz" => match timeout(TIMEOUT, self.arcade.check_health()).await {
                Ok(Ok(())) => ("200 OK", TEXT, "ok\n".into()),
                _ => ("503 Service Unavailable", TEXT, "the database takes no writes\n".into()),
            },
            _ => ("404 Not Found", TEXT, "try /metrics or /health\n".into()),
        };
        let (length, body) = (body.len(), if method == "HEAD" { "" } else { &body });
        let response = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}"
        );
        let (reading, writing) = stream.split();
        tcp::part(reading, writing, response.as_bytes()).await;
    }
}

/// The figures that are looked up when they are asked for.
struct Readings {
    arcade: Arc<Hall>,
    door: Arc<ConnectionLimits>,
}

impl fmt::Debug for Readings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Readings")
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

impl Collector for Readings {
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        let ((connections, logins), load) = (self.door.counts(), self.arcade.load());
        let tasks = tokio::runtime::Handle::try_current()
            .map(|runtime| runtime.metrics().num_alive_tasks());
        let descriptors = fs::read_dir("/proc/self/fd").map(Iterator::count);
        let usage = own_usage();
        for (name, help, value) in [
            ("gridhall_connections", "Connections open.", Some(connections)),
            (
                "gridhall_connections_max",
                "Connections that there is room for.",
                Some(self.door.capacity()),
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
