//! `gridhall serve`

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::process::ExitCode;

use tracing_subscriber::EnvFilter;

use crate::server::Server;

/// Open the hall to players over SSH and plain TCP
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridhall serve
  gridhall serve --ssh 0.0.0.0:22 --tcp off --host games.example.org --data-dir /var/lib/gridhall

Logs go to standard error. RUST_LOG filters them, as in RUST_LOG=gridhall=debug.")]
pub(super) struct Serve {
    /// Where to listen for SSH: HOST:PORT, or a port of every interface
    #[arg(long, value_name = "ADDR", default_value = "2222", value_parser = address)]
    ssh: SocketAddr,

    /// Where to listen for telnet and nc, which are not encrypted
    #[arg(long, value_name = "ADDR|off", default_value = "127.0.0.1:2323", value_parser = address_or_off)]
    tcp: MaybeAddress,

    /// The folder for gridhall.db and keys/
    #[arg(long, value_name = "DIR", default_value = ".")]
    data_dir: PathBuf,

    /// The database, if not gridhall.db in the data directory: a path, or sqlite://PATH
    #[arg(long, value_name = "URL")]
    db: Option<String>,

    /// The name by which players reach this server, for the commands that they send to friends
    #[arg(long, value_name = "NAME")]
    host: Option<String>,
}

#[derive(Clone)]
struct MaybeAddress(Option<SocketAddr>);

fn address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.trim_start_matches(':').parse::<u16>() {
        return Ok((Ipv6Addr::UNSPECIFIED, port).into());
    }
    let found = text
        .to_socket_addrs()
        .map_err(|error| format!("{error}; give HOST:PORT, or just a port"))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| "that name has no address".into())
}

fn address_or_off(text: &str) -> Result<MaybeAddress, String> {
    (!text.eq_ignore_ascii_case("off")).then(|| address(text)).transpose().map(MaybeAddress)
}

impl Serve {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let filter =
            EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("gridhall=info"));
        let has_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(io::stderr)
            .with_ansi(has_colour)
            .with_target(false)
            .init();

        let mut builder = Server::builder().ssh(self.ssh).tcp(self.tcp.0).data_dir(&self.data_dir);
        if let Some(url) = &self.db {
            let path = url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:")).unwrap_or(url);
            anyhow::ensure!(!path.contains("://"), "--db takes a path or sqlite://PATH");
            builder = builder.database(path.into());
        }
        if let Some(host) = &self.host {
            builder = builder.host(host);
        }
        tokio::runtime::Runtime::new()?.block_on(async {
            let stop = super::stop_signal()?;
            let server = builder.start().await?;
            // A supervisor that has stopped reading is no reason to stop serving.
            _ = io::stdout().write_all(self.banner(&server).as_bytes());
            stop.await;
            tracing::info!("shutting down");
            server.shut_down().await;
            Ok(ExitCode::SUCCESS)
        })
    }

    fn banner(&self, server: &Server) -> String {
        let host = |address: SocketAddr| match &self.host {
            Some(host) if !address.ip().is_loopback() => host.clone(),
            _ if address.ip().is_unspecified() => "localhost".into(),
            _ => address.ip().to_string(),
        };
        let (ssh, tcp) = (server.ssh_address(), server.tcp_address());
        let absolute = |path: &std::path::Path| {
            std::path::absolute(path).unwrap_or(path.into()).display().to_string()
        };
        let lines = [
            Some(format!("ssh listening on {ssh}")),
            tcp.map(|tcp| format!("tcp listening on {tcp}")),
            Some(format!("connect:  ssh -p {} {}", ssh.port(), host(ssh))),
            tcp.map(|tcp| format!("     or:  telnet {} {}", host(tcp), tcp.port())),
            Some(format!("host key: {}", server.fingerprint())),
            Some(format!(
                "data:     {} and {}",
                absolute(server.database()),
                absolute(&self.data_dir.join("keys"))
            )),
        ];
        lines.into_iter().flatten().map(|line| line + "\n").collect()
    }
}
