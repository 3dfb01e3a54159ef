//! From a key to the move on the opponent's screen, in a busy hall.

use std::fs::File;
use std::io::Write;
use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use futures_util::future::try_join_all;
use tokio::time::Instant;

use crate::client::{Client, SMALL, connect_many, many};
use crate::echo::GREETING;
use crate::postgres::{self, Schema};
use crate::process::{Build, Process, folder};
use crate::{Options, percentile};

/// Each side snakes through a quarter of the board, nine cells wide, so nobody gets nineteen in a row.
const MAX_MOVES: usize = 2 * 81;

const PROBES_PER_SECOND: u32 = 20;

fn keys(ply: usize) -> String {
    let [away, outward, back] = [["w", "a", "d"], ["s", "d", "a"]][ply % 2];
    let (row, column) = (ply / 2 / 9, ply / 2 % 9);
    format!("{}\r", if column == 0 { away } else { [outward, back][row % 2] })
}

async fn duel(addresses: [SocketAddr; 2], name: &str) -> anyhow::Result<[Client; 2]> {
    let mut second = Client::connect(addresses[1], &format!("o{name}"), Some(SMALL), "").await?;
    second.sees(GREETING).await?;
    let challenge = format!("challenge o{name} tictactoe 19x19 k=19 first");
    let mut first =
        Client::connect(addresses[0], &format!("x{name}"), Some(SMALL), &challenge).await?;
    second.sees("challenges you").await?;
    second.send("y").await?;
    first.sees("Your move").await?;
    second.sees("place").await?;
    Ok([first.stop_reading(), second.stop_reading()])
}

/// A move is timed from when it was due, so that a slow one cannot hide the wait of those behind it.
async fn play(
    mut players: [Client; 2],
    due_times: Vec<Instant>,
) -> anyhow::Result<([Client; 2], Vec<Duration>)> {
    let mut times = Vec::new();
    for (ply, due) in due_times.into_iter().enumerate() {
        let is_late = Instant::now() > due;
        tokio::time::sleep_until(due).await;
        let started = if is_late { due } else { Instant::now() };
        players[1 - ply % 2].received();
        players[ply % 2].send(&keys(ply)).await?;
        players[1 - ply % 2]
            .more()
            .await
            .context("a key was no move, as happens under overload")?;
        times.push(started.elapsed());
    }
    Ok((players, times))
}

/// The disk's own time to make a small write durable, all through the run, since it may stall now and then.
/// Like a move, each is timed from when it was due.
fn flush_times(
    folder: &Path,
    start: std::time::Instant,
    seconds: u64,
) -> anyhow::Result<Vec<Duration>> {
    let mut file = File::create(folder.join("probe"))?;
    let flush = |number: u64| {
        let due = start + Duration::from_secs(number) / PROBES_PER_SECOND;
        std::thread::sleep(due.saturating_duration_since(std::time::Instant::now()));
        file.write_all(&[1; 4096]).and_then(|()| file.sync_data()).map(|()| due.elapsed())
    };
    Ok((0..seconds * u64::from(PROBES_PER_SECOND)).map(flush).collect::<Result<_, _>>()?)
}

pub(crate) async fn measure(
    build: &Build,
    count: usize,
    rate: usize,
    options: &Options,
) -> anyhow::Result<()> {
    let folder = folder()?;
    let schema = match &options.db {
        Some(url) => Some(Schema::create(url).await?),
        None => None,
    };
    let db = schema.as_ref().map_or("", |schema| &schema.url);
    let nodes: Vec<Process> = (0..options.nodes.get())
        .map(|_| Process::node(build, folder.path(), db))
        .collect::<Result<_, _>>()?;
    let total =
        |name: &str| nodes.iter().map(|node| node.metric(name)).sum::<anyhow::Result<f64>>();
    let cpu = || nodes.iter().map(Process::cpu).sum::<anyhow::Result<Duration>>();
    let (games, prefix): (usize, u16) = (count / 4, rand::random());
    let moves = rate * options.seconds as usize;
    anyhow::ensure!(moves.div_ceil(games) <= MAX_MOVES, "too few connections for so many moves");
    let sides = |number: usize| [number, number + 1].map(|side| nodes[side % nodes.len()].ssh);
    let duels =
        many(games, async |number| duel(sides(number), &format!("{prefix}-{number}")).await)
            .await?;
    let (share, mut others) = (games / nodes.len(), Vec::new());
    // A sudoku's timer is drawn every second, so those come once all else is at rest.
    for (command, sign) in [("", GREETING), ("play sudoku", "hint")] {
        try_join_all(nodes.iter().map(Process::wait_until_idle)).await?;
        for node in &nodes {
            others.extend(connect_many(node.ssh, share, SMALL, command, sign).await?);
        }
    }
    // Each lobby is told of the last arrival in its turn.
    tokio::time::sleep(Duration::from_secs(1) + Duration::from_secs(share as u64) / 400).await;
    let (resting, start) = (cpu()?, Instant::now() + Duration::from_secs(3));
    let due = |number: usize| start + Duration::from_secs(number as u64) / rate as u32;
    let playing = (0..).zip(duels).map(|(game, players)| {
        tokio::spawn(play(players, (game..moves).step_by(games).map(due).collect()))
    });
    let playing = try_join_all(playing.collect::<Vec<_>>());
    let (place, seconds) = (folder.path().to_owned(), options.seconds);
    let probing =
        tokio::task::spawn_blocking(move || flush_times(&place, start.into_std(), seconds));
    tokio::time::sleep_until(start).await;
    let (started, database_started) = (cpu()?, postgres::cpu()?);
    let played: Vec<_> = playing.await?.into_iter().collect::<Result<_, _>>()?;
    let (load, background) = (
        (cpu()? - started).as_secs_f64() / start.elapsed().as_secs_f64(),
        (started - resting).as_secs_f64() / 3.0,
    );
    let in_database = postgres::cpu()?.saturating_sub(database_started);
    // A server that falls far behind gets keys out of turn.
    let refused = moves as f64 - total("gridhall_moves_total")?;
    anyhow::ensure!(
        total("gridhall_connections")? == (2 * games + others.len()) as f64,
        "connections were lost"
    );

    let mut times: Vec<Duration> = played.iter().flat_map(|(_, times)| times).copied().collect();
    let [median, p99, worst] = [0.5, 0.99, 1.0].map(|share| percentile(&mut times, share));
    let flush = percentile(&mut probing.await??, 0.99);
    println!(
        "\n{}: {count} connections (half in duels, a quarter in sudoku, a quarter in the lobby), {rate} moves a second, {} on {}",
        build.name,
        if nodes.len() == 1 { "1 node".into() } else { format!("{} nodes", nodes.len()) },
        if schema.is_some() { "PostgreSQL" } else { "SQLite" }
    );
    println!(
        "  move to the opponent's screen: median {median:.2} ms, p99 {p99:.2} ms, worst {worst:.1} ms; a bare flush meanwhile has a p99 of {flush:.2} ms"
    );
    if refused > 0.0 {
        println!("  overloaded: {refused} keys were not moves, so these figures do not count");
    }
    let per_move = (load - background) * 1e6 / rate as f64;
    println!(
        "  CPU: {:.0}% of a core, of which {:.1}% is timers; {per_move:.0} µs a move",
        load * 100.0,
        background * 100.0
    );
    let resident: f64 = nodes.iter().map(Process::resident_kib).sum::<anyhow::Result<f64>>()?;
    println!("  memory: {:.0} MiB in all nodes", resident / 1024.0);
    drop(nodes);
    if let Some(schema) = schema {
        println!(
            "  PostgreSQL's CPU on this machine: {:.0} µs a move",
            in_database.as_secs_f64() * 1e6 / moves as f64
        );
        schema.remove().await?;
    }
    Ok(())
}
