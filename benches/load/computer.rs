//! How long the computer takes to reply, while many play it at gomoku without a pause.

use std::time::{Duration, Instant};

use futures_util::future::{try_join_all, try_join3};
use rand::seq::IteratorRandom;
use serde_json::Value;

use crate::client::{Client, many};
use crate::percentile;
use crate::process::{Process, folder};

/// Each small game is a player's own, who takes this long over a move.
const PAUSE: Duration = Duration::from_millis(100);
const SMALL_GAMES: usize = 10;

/// Plays at random near the middle until `end`, and returns the time of each reply.
async fn play(
    mut client: Client,
    game: &str,
    pause: Duration,
    end: Instant,
) -> anyhow::Result<Vec<Duration>> {
    let (mut times, mut state) = (Vec::new(), Value::Null);
    let is_settled = |state: &Value| state["turn"] != "O";
    while Instant::now() < end {
        if state["status"] != "playing" {
            state = client.ask_until(&format!("play {game} first"), is_settled).await?;
        }
        let rows: Vec<String> = serde_json::from_value(state["board"].clone())?;
        let is_near = |place: usize| place.abs_diff(rows.len() / 2) <= 4;
        let free = rows
            .iter()
            .enumerate()
            .flat_map(|(row, line)| line.match_indices('.').map(move |(col, _)| (row, col)));
        let (row, col) = free
            .filter(|&(row, col)| is_near(row) && is_near(col))
            .choose(&mut rand::rng())
            .unwrap_or_default();
        tokio::time::sleep(pause).await;
        let sent = Instant::now();
        state = client.ask_until(&format!("{} {}", row + 1, col + 1), is_settled).await?;
        times.push(sent.elapsed());
    }
    Ok(times)
}

pub(crate) async fn measure(opponents: usize, time: Duration) -> anyhow::Result<()> {
    let folder = folder()?;
    let server = Process::gridhall(folder.path())?;
    for opponents in [1, opponents] {
        let group = async |game: &'static str, count: usize| {
            let name = |number| format!("{}{opponents}-{number}", &game[5..8].replace(' ', ""));
            many(count, async |number| {
                Client::connect(server.ssh, &name(number), None, "json").await
            })
            .await
            .map(|clients| (game, clients))
        };
        let long = group("gomoku expert", opponents).await?;
        let (small, medium) = (
            group("tictactoe expert", SMALL_GAMES).await?,
            group("gomoku medium", SMALL_GAMES).await?,
        );
        let end = Instant::now() + time;
        let run = async |(game, clients): (&'static str, Vec<Client>), pause| {
            let games = clients.into_iter().map(|client| play(client, game, pause, end));
            try_join_all(games).await.map(|times| (game, times.concat()))
        };
        let results =
            try_join3(run(long, Duration::ZERO), run(small, PAUSE), run(medium, PAUSE)).await?;
        for (game, mut times) in <[_; 3]>::from(results) {
            let [median, p99, most] = [0.5, 0.99, 1.0].map(|share| percentile(&mut times, share));
            println!(
                "{opponents} at expert gomoku, {game}: {} replies, p50 {median:.0} ms, p99 {p99:.0} ms, longest {most:.0} ms",
                times.len()
            );
        }
    }
    Ok(())
}
