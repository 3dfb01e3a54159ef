//! `gridhall serve`

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::pin::pin;
use std::process::ExitCode;

use futures_util::StreamExt;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

use super::config_args::ConfigArgs;
use super::signals;
use crate::net::http::PublicUrl;
use crate::server::check::check;
use crate::server::config::{Address, Config, LogFormat, MaybeAddress};
use crate::server::{Server, descriptors};

/// If standard error blocks, lines beyond this many are dropped so that play continues.
const LOG_BACKLOG: usize = 8192;

/// Open the hall to players over SSH, plain TCP and HTTP
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridhall serve
  gridhall serve --ssh 0.0.0.0:22 --tcp off --host games.example.org --data-dir /var/lib/gridhall
  PGPASSWORD=secret gridhall serve --db postgres://gridhall@db.example.org/gridhall
  GRIDHALL_LIMITS_IDLE_TIME=30m gridhall serve --config /etc/gridhall.toml --metrics 127.0.0.1:9100

SIGHUP reloads the config. Logs go to standard error. RUST_LOG filters them, as in RUST_LOG=gridhall=debug.")]
pub(super) struct Serve {
    /// Where to listen for SSH: HOST:PORT, or a port of every interface [default: 2222]
    #[arg(long, value_name = "ADDR")]
    ssh: Option<Address>,

    /// Where to listen for telnet and nc, which are not encrypted [default: 127.0.0.1:2323]
    #[arg(long, value_name = "ADDR|off")]
    tcp: Option<MaybeAddress>,

    /// Where to listen for browsers and WebSockets [default: 127.0.0.1:8080, if that is free]
    #[arg(long, value_name = "ADDR|off")]
    http: Option<MaybeAddress>,

    #[command(flatten)]
    config_args: ConfigArgs,

    /// Where to serve /metrics and /health over HTTP [default: off]
    #[arg(long, value_name = "ADDR|off")]
    metrics: Option<MaybeAddress>,

    /// The name by which players reach this server, for the commands that they send to friends
    #[arg(long, value_name = "NAME[:PORT]")]
    host: Option<String>,

    /// Where browsers reach this server, for the links that players send to friends
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,

    /// How to write the log [default: text]
    #[arg(long, value_name = "FORMAT")]
    log_format: Option<LogFormat>,
    /// Check the config, the key files and the database, change nothing, and exit
    #[arg(long)]
    check: bool,
}

impl Serve {
    fn config(&self) -> anyhow::Result<Config> {
        let mut config = self.config_args.load()?;
        config.ssh = self.ssh.unwrap_or(config.ssh);
        config.tcp = self.tcp.unwrap_or(config.tcp);
        config.http = self.http.or(config.http);
        config.public_url = self.public_url.clone().unwrap_or(config.public_url);
        config.metrics = self.metrics.unwrap_or(config.metrics);
        config.host = self.host.clone().unwrap_or(config.host);
        config.log_format = self.log_format.unwrap_or(config.log_format);
        Ok(config)
    }

    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let (config, runtime) = (self.config()?, tokio::runtime::Runtime::new()?);
        if self.check {
            io::stdout().write_all(runtime.block_on(check(&config))?.as_bytes())?;
            return Ok(ExitCode::SUCCESS);
        }
        let _flushes_log = start_log(config.log_format);
        descriptors::raise_limit();
        runtime.block_on(async {
            let (stop, hangups) = (signals::stop()?, signals::hangups()?);
            let mut server = Server::builder().configured(config.clone()).start().await?;
            // A closed standard output must not stop the server.
            _ = io::stdout().write_all(banner(&config, &server).as_bytes());
            let mut reloads = pin!(hangups.take_until(stop));
            while reloads.next().await.is_some() {
                self.reload(&mut server);
            }
            tracing::info!("shutting down");
            server.shut_down().await;
            Ok(ExitCode::SUCCESS)
        })
    }

    fn reload(&self, server: &mut Server) {
        match self.config().map(|config| server.reload(config)) {
            Ok(keys) if keys.is_empty() => tracing::info!("reloaded the config"),
            Ok(keys) => tracing::warn!(
                keys = keys.join(", "),
                "reloaded the config, but these keys need a restart"
            ),
            Err(error) => {
                tracing::error!(error = format!("{error:#}"), "the config stays as it was")
            }
        }
    }
}

fn start_log(format: LogFormat) -> WorkerGuard {
    let filter =
        EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("gridhall=info"));
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(LOG_BACKLOG).finish(io::stderr());
    let log = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(writer)
        .with_target(false)
        .log_internal_errors(false);
    match format {
        LogFormat::Text => log
            .with_ansi(io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
            .init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    // A panic's message may quote a player's text, which the log escapes.
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "panic")));
    guard
}

fn banner(config: &Config, server: &Server) -> String {
    let host = |address: SocketAddr| match address.ip() {
        ip if !ip.is_loopback() && !config.host.is_empty() && !config.host.contains(':') => {
            config.host.clone()
        }
        ip if ip.is_unspecified() => "localhost".into(),
        ip => ip.to_string(),
    };
    let (ssh, tcp, http) = (server.ssh_address(), server.tcp_address(), server.http_address());
    let url = |http: SocketAddr| match (&config.public_url.0, host(http)) {
        (Some(url), _) => url.clone(),
        (None, host) if host.contains(':') => format!("http://[{host}]:{}", http.port()),
        (None, host) => format!("http://{host}:{}", http.port()),
    };
    let absolute = |path: PathBuf| std::path::absolute(&path).unwrap_or(path).display().to_string();
    let descriptors = descriptors::limit()
        .map_or(String::new(), |limit| format!(", with a limit of {limit} descriptors"));
    let lines = [
        Some(format!("ssh listening on {ssh}")),
        tcp.map(|tcp| format!("tcp listening on {tcp}")),
        http.map(|http| format!("http listening on {http}")),
        server.metrics_address.map(|metrics| format!("metrics listening on {metrics}")),
        Some(format!("connect:  ssh -p {} {}", ssh.port(), host(ssh))),
        tcp.map(|tcp| format!("     or:  telnet {} {}", host(tcp), tcp.port())),
        http.map(|http| format!("     or:  {}", url(http))),
        Some(format!("host key: {}", server.fingerprint())),
        config.database().ok().map(|database| {
            format!("data:     {database} and {}", absolute(config.data_dir.join("keys")))
        }),
        Some(format!("room for: {} connections{descriptors}", server.capacity())),
    ];
    lines.into_iter().flatten().map(|line| line + "\n").collect()
}
