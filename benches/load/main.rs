//! The real server as a child process, under real SSH clients on loopback, beside a bare echo server.
//!
//! `cargo bench --bench load [-- PART... --connections N,N]`. It needs Linux, and OpenSSH for `login`.

mod arena;
mod client;
mod computer;
mod costs;
mod disk;
mod echo;
mod history;
mod moves;
mod notify;
mod postgres;
mod process;
mod sockets;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};

use process::Build;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// Memory per connection, and CPU and bytes per cursor key
    Keys,
    /// Memory per WebSocket player
    Sockets,
    /// From a move to the opponent's screen
    Moves,
    /// The computer's replies, while many play it at gomoku without a pause
    Computer,
    /// CPU with everyone idle in the lobby
    Idle,
    /// From starting `ssh` to the first frame
    Login,
    /// Lists and tables, over 100,000 and a million stored games
    History,
    /// The size of a stored game
    Disk,
    /// What NOTIFY adds to a commit. It needs --db
    Notify,
    /// A tournament of bots on two nodes, of which one is killed. It needs --db
    Arena,
}

#[derive(Parser)]
struct Options {
    /// What to measure [default: all]
    parts: Vec<Part>,
    #[arg(long, value_delimiter = ',', default_value = "1000,10000")]
    connections: Vec<usize>,
    #[arg(long, value_delimiter = ',', default_value = "1000")]
    moves_per_second: Vec<usize>,
    /// Another build of gridhall, to measure beside this one in `keys`, `moves` and `disk`
    #[arg(long, value_name = "PROGRAM")]
    baseline: Option<PathBuf>,
    /// A postgres:// URL for `moves`, `notify` and `arena`. They work in a schema of their own, and drop it
    #[arg(long)]
    db: Option<String>,
    /// How many servers share the connections in `moves`. Opponents are never on the same one
    #[arg(long, default_value = "1", requires = "db")]
    nodes: NonZeroUsize,
    /// How many play gomoku in `computer`
    #[arg(long, default_value = "400")]
    opponents: usize,
    /// How many play in `arena`
    #[arg(long, default_value = "1000")]
    bots: usize,
    /// How long to play moves
    #[arg(long, default_value = "15")]
    seconds: u64,
    /// How long to stay idle. The default spans one SSH keepalive on every connection
    #[arg(long, default_value = "185")]
    idle_seconds: u64,
    /// Be the echo server
    #[arg(long, hide = true)]
    echo: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn percentile(times: &mut [Duration], share: f64) -> f64 {
    times.sort();
    times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    process::raise_descriptor_limit()?;
    if options.echo {
        return tokio::runtime::Runtime::new()?.block_on(echo::serve());
    }
    let baseline = options.baseline.as_ref().map(std::fs::canonicalize).transpose()?;
    let baseline = baseline.map(|program| Build { name: "baseline", program });
    let builds: Vec<Build> = baseline.into_iter().chain([Build::own()]).collect();
    // One thread, so that the clients leave the server as much of the machine as they can.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let wants =
            |part| options.bench && (options.parts.is_empty() || options.parts.contains(&part));
        for &connections in options.connections.iter().filter(|_| wants(Part::Keys)) {
            costs::keys(connections, &builds).await?;
        }
        for &connections in options.connections.iter().filter(|_| wants(Part::Sockets)) {
            sockets::measure(connections).await?;
        }
        for &connections in options.connections.iter().filter(|_| wants(Part::Moves)) {
            for &rate in &options.moves_per_second {
                for build in &builds {
                    moves::measure(build, connections, rate, &options).await?;
                }
            }
        }
        if let Some(&connections) = options.connections.last().filter(|_| wants(Part::Idle)) {
            costs::idle(connections, Duration::from_secs(options.idle_seconds)).await?;
        }
        match options.db.as_deref().filter(|_| wants(Part::Notify)) {
            Some(url) => notify::measure(url).await?,
            None => anyhow::ensure!(!options.parts.contains(&Part::Notify), "notify needs --db"),
        }
        match options.db.as_deref().filter(|_| wants(Part::Arena)) {
            Some(url) => arena::measure(options.bots, url).await?,
            None => anyhow::ensure!(!options.parts.contains(&Part::Arena), "arena needs --db"),
        }
        if wants(Part::Computer) {
            computer::measure(options.opponents, Duration::from_secs(options.seconds)).await?;
        }
        if wants(Part::Login) {
            costs::login()?;
        }
        if wants(Part::Disk) {
            disk::measure(&builds).await?;
        }
        if wants(Part::History) {
            history::measure().await?;
        }
        Ok(())
    })
}
