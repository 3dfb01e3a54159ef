//! An arena of bots on two nodes, of which one is killed: the waits for a game, and a recount.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, ensure};
use futures_util::future::try_join_all;
use rand::seq::IteratorRandom;
use serde_json::Value;
use tokio::time::Instant;

use crate::client::{Client, many};
use crate::percentile;
use crate::postgres::Schema;
use crate::process::{Build, Process, folder};

const NEW_ARENA: &str = "tournament new arena tictactoe 1+0 bots minutes=2 start=60";
/// With that clock, pairing stops 30 seconds before the end.
const PAIRING_TIME: Duration = Duration::from_secs(90);
const KILLED_AFTER: Duration = Duration::from_secs(40);
const THINKING_MS: std::ops::Range<u64> = 500..1500;

struct Bot {
    name: String,
    client: Client,
    /// The node that stays up.
    survivor: SocketAddr,
}

impl Bot {
    /// Plays at random to the end. Returns how long it waited each time that it had no game.
    async fn play(mut self, id: String, start: Instant) -> anyhow::Result<Vec<Duration>> {
        let (mut waits, mut free_since, mut moved) = (Vec::new(), Some(start), Value::Null);
        loop {
            let Ok(message) = self.client.message().await else {
                self.client = Client::connect(self.survivor, &self.name, None, "json").await?;
                self.client.send(&format!("tournament show {id}\n")).await?;
                (free_since, moved) = (None, Value::Null);
                continue;
            };
            match (message["type"].as_str(), message["status"].as_str()) {
                (Some("tournament"), Some("finished")) => break,
                (Some("tournament"), _) if message["you"]["match"].is_null() => {
                    _ = free_since.get_or_insert_with(Instant::now)
                }
                (Some("standing"), _) if message["withdrawn"] == true => {
                    self.client.send(&format!("tournament join {id}\n")).await?
                }
                (Some("state"), Some("playing")) => {
                    waits.extend(free_since.take().map(|since| since.elapsed()));
                    let turn = Value::from_iter([message["match"].clone(), message["seq"].clone()]);
                    if message["turn"] == message["you"]
                        && std::mem::replace(&mut moved, turn) != moved
                    {
                        tokio::time::sleep(Duration::from_millis(rand::random_range(THINKING_MS)))
                            .await;
                        // If the node has died, the next read says so.
                        _ = self
                            .client
                            .send(&random_move(&message).context("no empty cell")?)
                            .await;
                    }
                }
                (Some("state"), _) => _ = free_since.get_or_insert_with(Instant::now),
                _ => {}
            }
        }
        // A wait that no game ended counts for as long as one could have begun.
        waits.extend(
            free_since.and_then(|since| (start + PAIRING_TIME).checked_duration_since(since)),
        );
        Ok(waits)
    }
}

fn random_move(state: &Value) -> Option<String> {
    let cells = state["board"].as_array()?.iter().filter_map(Value::as_str).flat_map(str::chars);
    let (cell, _) =
        cells.enumerate().filter(|&(_, symbol)| symbol == '.').choose(&mut rand::rng())?;
    Some(format!("{} {}\n", cell / 3 + 1, cell % 3 + 1))
}

/// Each player's points and games, from the stored matches alone.
async fn recount(schema: &Schema, ends: i64) -> anyhow::Result<HashMap<String, [u32; 2]>> {
    let database = schema.connect().await?;
    let names: HashMap<i64, String> = database
        .query("SELECT id, name FROM players", &[])
        .await?
        .iter()
        .map(|row| (row.get(0), row.get(1)))
        .collect();
    let (mut totals, mut streaks, mut last_ends) =
        (HashMap::<String, [u32; 2]>::new(), HashMap::new(), HashMap::new());
    for row in database.query("SELECT staged, summary FROM matches WHERE stage = 'over' AND staged <= $1 ORDER BY staged", &[&ends]).await? {
let (ended, game): (i64, Value) = (row.get(0), serde_json::from_str(row.get(1))?);
let places = &game["ending"]["places"];
for seat in [0, 1] {
let name = &names[&game["seats"][seat].as_i64().context("no player")?];
ensure!(last_ends.insert(name, ended) <= game["created"].as_i64(), "{name} was in two games at once");
let points = if places[seat] == 1 { 1 + u32::from(places[1 - seat] != 1) } else { 0 };
let (streak, total) = (streaks.entry(name).or_insert(0), totals.entry(name.clone()).or_default());
*total = [total[0] + points * if *streak >= 2 { 2 } else { 1 }, total[1] + 1];
*streak = if points == 2 { *streak + 1 } else { 0 };
}
}
    Ok(totals)
}

pub(crate) async fn measure(count: usize, url: &str) -> anyhow::Result<()> {
    let (folder, schema) = (folder()?, Schema::create(url).await?);
    let [survivor, victim] = [
        Process::node(&Build::own(), folder.path(), &schema.url)?,
        Process::node(&Build::own(), folder.path(), &schema.url)?,
    ];
    let mut host = Client::connect(survivor.ssh, "host", None, "json").await?;
    let made: Value = serde_json::from_str(&host.ask(NEW_ARENA, "tournament").await?)?;
    let id = made["id"].as_str().context("no id")?;
    let bots = many(count, async |number| {
        let name = format!("bot{number}");
        let mut client =
            Client::connect([survivor.ssh, victim.ssh][number % 2], &name, None, "json").await?;
        client.ask(&format!("tournament join {id}"), "tournament").await?;
        Ok(Bot { name, client, survivor: survivor.ssh })
    })
    .await?;

    let start = Instant::now();
    let playing: Vec<_> =
        bots.into_iter().map(|bot| tokio::spawn(bot.play(id.into(), start))).collect();
    let started: Value =
        serde_json::from_str(&host.ask(&format!("tournament start {id}"), "tournament").await?)?;
    tokio::time::sleep(KILLED_AFTER).await;
    drop(victim);
    let mut waits =
        try_join_all(playing).await?.into_iter().collect::<Result<Vec<_>, _>>()?.concat();

    let csv: Value =
        serde_json::from_str(&host.ask(&format!("tournament csv {id}"), "csv").await?)?;
    let standing = |line: &str| {
        let fields: Vec<&str> = line.split(',').collect();
        anyhow::Ok((fields[1].to_owned(), [fields[2].parse()?, fields[4].parse()?]))
    };
    let standings: HashMap<String, [u32; 2]> = csv["text"]
        .as_str()
        .context("no text")?
        .lines()
        .skip(1)
        .map(standing)
        .collect::<Result<_, _>>()?;
    let recounted = recount(&schema, started["ends_ms"].as_i64().context("no end")?).await?;
    ensure!(
        standings.len() == count && standings == recounted,
        "the standings differ from the recount"
    );
    let [median, p99, worst] = [0.5, 0.99, 1.0].map(|share| percentile(&mut waits, share));
    let games = standings.values().map(|own| own[1]).sum::<u32>() / 2;
    println!(
        "\nAn arena of {count} bots on two nodes, of which one was killed: {games} games, and standings equal to a recount"
    );
    println!(
        "  from being free to the next game: median {median:.0} ms, p99 {p99:.0} ms, worst {worst:.0} ms"
    );
    drop(survivor);
    schema.remove().await
}
