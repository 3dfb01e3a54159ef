//! What a connection, a key, an idle lobby and a login cost.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::client::{SMALL, connect_many};
use crate::echo::GREETING;
use crate::percentile;
use crate::process::{Build, Process, folder};

const KEYS: usize = 40_000;
const ARROWS: [&str; 4] = ["\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"];

/// Memory in KiB for each connection, microseconds of CPU and bytes for each key, and bytes before the first.
async fn cost(
    server: Process,
    count: usize,
    size: (u16, u16),
    (command, text, middle): (&str, &str, (usize, usize)),
) -> anyhow::Result<[f64; 4]> {
    // A sudoku's timer runs from the start, so that server is never idle.
    let settle = async || match command.contains("sudoku") {
        true => {
            tokio::time::sleep(Duration::from_secs(3)).await;
            Ok(())
        }
        false => server.wait_until_idle().await,
    };
    // Warm-up, so that one-time costs are not counted.
    let _first = connect_many(server.ssh, 32, size, command, text).await?;
    settle().await?;
    let before = server.resident_kib()?;
    let mut clients = connect_many(server.ssh, count, size, command, text).await?;
    let first_frame = clients[0].received();
    // Away from the edges, so that every arrow moves.
    let to_middle =
        ["a".repeat(30), "w".repeat(16), "d".repeat(middle.0), "s".repeat(middle.1)].concat();
    for client in &clients {
        client.send(&to_middle).await?;
    }
    settle().await?;

    let (started, mut bytes, mut keys) = (server.cpu()?, 0, 0);
    for arrow in ARROWS.into_iter().cycle().take(KEYS.div_ceil(count)) {
        for client in &mut clients {
            let before = client.received();
            client.send(arrow).await?;
            client.more().await?;
            (bytes, keys) = (bytes + client.received() - before, keys + 1);
        }
    }
    let micros = (server.cpu()? - started).as_secs_f64() * 1e6;
    Ok([
        (server.resident_kib()? - before) / count as f64,
        micros / f64::from(keys),
        bytes as f64 / f64::from(keys),
        first_frame as f64,
    ])
}

pub(crate) async fn keys(count: usize, builds: &[Build]) -> anyhow::Result<()> {
    println!("\n{count} connections, one arrow key in flight");
    println!(
        "{:24}{:>16}{:>14}{:>10}{:>12}{:>13}",
        "", "KiB/connection", "CPU µs/key", "to echo", "bytes/key", "first frame"
    );
    let echo = cost(Process::echo()?, count, SMALL, ("", GREETING, (14, 7))).await?;
    let row = |name: &str, [memory, micros, bytes, first]: [f64; 4]| {
        println!(
            "{name:24}{memory:>16.1}{micros:>14.1}{:>9.2}x{bytes:>12.1}{first:>13}",
            micros / echo[1]
        );
    };
    row("echo server", echo);
    for (words, size, middle) in [
        ("mines expert classic", SMALL, (14, 7)),
        ("mines expert classic", (200, 50), (14, 7)),
        ("sudoku", SMALL, (4, 4)),
        ("gomoku", SMALL, (7, 7)),
        ("tictactoe", SMALL, (1, 1)),
    ] {
        let command = format!("play {words}");
        println!("{}, {}x{}", words.trim_end_matches(" classic"), size.0, size.1);
        for build in builds {
            let folder = folder()?;
            let server = Process::node(build, folder.path(), "")?;
            row(
                &format!("  {}", build.name),
                cost(server, count, size, (&command, "q lobby", middle)).await?,
            );
        }
    }
    Ok(())
}

pub(crate) async fn idle(count: usize, time: Duration) -> anyhow::Result<()> {
    let folder = folder()?;
    let server = Process::gridhall(folder.path())?;
    let before = server.resident_kib()?;
    let _clients = connect_many(server.ssh, count, SMALL, "", "Leaderboards").await?;
    server.wait_until_idle().await?;
    let share = async |time: Duration| {
        let started = server.cpu()?;
        tokio::time::sleep(time).await;
        anyhow::Ok((server.cpu()? - started).as_secs_f64() / time.as_secs_f64() * 100.0)
    };
    let (idle, memory) = (share(time).await?, (server.resident_kib()? - before) / count as f64);
    println!(
        "\n{count} idle in the lobby for {time:?}: {idle:.2}% of a core, {memory:.1} KiB each"
    );
    let churn = async {
        for _ in 0..10 {
            let _visitor = connect_many(server.ssh, 1, SMALL, "", "Leaderboards").await?;
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        anyhow::Ok(())
    };
    let (busy, ()) = tokio::try_join!(share(Duration::from_secs(10)), churn)?;
    println!("  while one comes and one goes each second: {busy:.2}%");
    anyhow::ensure!(
        server.metric("gridhall_players_online")? >= count as f64,
        "connections were lost"
    );
    Ok(())
}

fn time_to_first_frame(server: &Process, key: &Path) -> anyhow::Result<Duration> {
    let options = "-tt -F /dev/null -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o IdentitiesOnly=yes";
    let mut command = Command::new("ssh");
    command.args(options.split(' ')).arg("-i").arg(key).args([
        "-p",
        &server.ssh.port().to_string(),
        "ann@127.0.0.1",
    ]);
    command
        .env("TERM", "xterm-256color")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let (started, mut ssh) = (Instant::now(), command.spawn()?);
    let (mut output, mut seen, mut buffer) =
        (ssh.stdout.take().context("no output")?, Vec::new(), [0; 8192]);
    while !String::from_utf8_lossy(&seen).contains(GREETING) {
        let length = output.read(&mut buffer)?;
        anyhow::ensure!(length > 0, "ssh ended early");
        seen.extend(&buffer[..length]);
    }
    let time = started.elapsed();
    ssh.kill().and_then(|()| ssh.wait())?;
    Ok(time)
}

pub(crate) fn login() -> anyhow::Result<()> {
    let folder = folder()?;
    let (key, servers) =
        (folder.path().join("key"), [Process::echo()?, Process::gridhall(folder.path())?]);
    Command::new("ssh-keygen")
        .args(["-q", "-t", "ed25519", "-N", "", "-f"])
        .arg(&key)
        .status()
        .context("this needs OpenSSH")?;
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..100 {
        for (server, times) in servers.iter().zip(&mut times) {
            times.push(time_to_first_frame(server, &key)?);
        }
    }
    let [echo, own] = times.map(|mut times| percentile(&mut times, 0.5));
    println!(
        "\nssh to the first frame, median of 100: {own:.1} ms, {:.2}x the echo server's {echo:.1} ms",
        own / echo
    );
    Ok(())
}
