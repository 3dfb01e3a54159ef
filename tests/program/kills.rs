//! `kill -9` at random moments under load. `GRIDHALL_ROUNDS` sets how often.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::join_all;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::clients::{Bot, until};
use crate::endurance::rounds;
use crate::process::Running;

const LONG_GAME: &str = "tictactoe 19x19 k=19";

/// The last that a player was told, by type and then by id.
type Seen = HashMap<(String, String), Value>;

/// Plays at random and at once, in every game that opens, until the server is gone.
async fn play_until_killed(mut player: Bot, opening: String, seed: u64) -> Seen {
    let (mut seen, mut rng) = (Seen::new(), SmallRng::seed_from_u64(seed));
    player.send(&opening).await;
    while let Some(line) = player.line().await {
        let Ok(update) = serde_json::from_str::<Value>(&line) else { continue };
        let kind = update["type"].as_str().unwrap().to_owned();
        let (id, command) = match &*kind {
            "challenge" => (&Value::Null, Some("accept".into())),
            "table" => {
                (&update["code"], (update["can_start"] == true).then(|| "table next".into()))
            }
            "standing" => (&update["tournament"], None),
            "state" => {
                let is_due = update["status"] == "playing" && update["turn"] == update["you"];
                (&update["match"], is_due.then(|| free_cell(&update, &mut rng)))
            }
            _ => continue,
        };
        if let Some(command) = command {
            _ = player.write(format!("{command}\n").as_bytes()).await;
        }
        if let Some(id) = id.as_str() {
            seen.insert((kind, id.into()), update);
        }
    }
    seen
}

fn free_cell(state: &Value, rng: &mut SmallRng) -> String {
    let rows = (1..).zip(state["board"].as_array().unwrap());
    let free = rows.flat_map(|(row, cells)| {
        cells.as_str().unwrap().match_indices('.').map(move |(column, _)| (row, column + 1))
    });
    let (row, column) = *free.collect::<Vec<_>>().choose(rng).unwrap();
    format!("{row} {column}")
}

/// Over SSH, over TCP, or as the browser's page, in turn.
async fn player(server: &Running, number: u64) -> Bot {
    let http = server.http.unwrap();
    let (cookie, origin) = (format!("gridhall={number:032x}"), format!("http://{http}"));
    match number % 3 {
        0 => Bot::account(server.ssh, &format!("p{number}")).await,
        1 => Bot::guest(server.tcp).await,
        _ => {
            let mut browser = Bot::socket(http, "/ws", &[("cookie", &cookie), ("origin", &origin)])
                .await
                .unwrap();
            browser.hello = browser.next("hello").await;
            browser
        }
    }
}

/// Eight duels, two tables of three and an arena of eight: each player with their first command.
async fn crowd(server: &Running, round: u64) -> Vec<(Bot, String)> {
    let mut players = join_all((0..30).map(|number| player(server, 30 * round + number))).await;
    let mut openings = Vec::new();
    for pair in players[..16].chunks(2) {
        openings.extend([format!("challenge {} {LONG_GAME}", pair[1].name()), String::new()]);
    }
    for table in players[16..22].chunks_mut(3) {
        let join =
            format!("join {}", table[0].ask("table", "table").await["code"].as_str().unwrap());
        for guest in &mut table[1..] {
            guest.ask(&join, "table").await;
        }
        openings.extend(["table tictactoe".into(), String::new(), String::new()]);
    }
    let arena =
        players[22].ask("tournament new arena tictactoe 1+0 bots start=now", "tournament").await;
    openings.resize(30, format!("tournament join {}", arena["id"].as_str().unwrap()));
    players.into_iter().zip(openings).collect()
}

/// Returns how many moves, or games, the update told of.
async fn assert_stored(
    witness: &mut Bot,
    visitor: &mut Bot,
    (kind, id): &(String, String),
    seen: &Value,
) -> u64 {
    let games = |row: &Value| {
        ["won", "drawn", "lost"].map(|key| row[key].as_u64().unwrap()).iter().sum::<u64>()
    };
    match &**kind {
        "state" => {
            let stored = witness.ask(&format!("watch match={id}"), "state").await;
            let (before, after) = (seen["board"].to_string(), stored["board"].to_string());
            assert!(
                before.chars().zip(after.chars()).all(|(was, is)| was == '.' || was == is),
                "{seen}\n{stored}"
            );
            assert!(
                seen["status"] == "playing" || stored["reason"] == seen["reason"],
                "{seen}\n{stored}"
            );
            witness.ask("leave", "notice").await;
            seen["seq"].as_u64().unwrap()
        }
        "table" => {
            let stored = visitor.ask(&format!("join {id}"), "table").await;
            assert!(stored["games"].as_u64() >= seen["games"].as_u64(), "{seen}\n{stored}");
            visitor.ask("table leave", "left_table").await;
            seen["games"].as_u64().unwrap()
        }
        _ => {
            let stored = witness.ask(&format!("tournament show {id}"), "tournament").await;
            let rows = stored["standings"].as_array().unwrap();
            let row = rows.iter().find(|row| row["name"] == seen["name"]).unwrap();
            assert!(games(row) >= games(seen), "{seen}\n{stored}");
            games(seen)
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn kills_at_random_moments_under_load_lose_nothing_that_was_seen() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), SmallRng::seed_from_u64(9));
    let start = || Running::with(folder.path(), "--http 127.0.0.1:0");
    let (mut server, mut checked) = (start(), HashMap::<String, u64>::new());
    for round in 0..rounds(3) {
        let playing = crowd(&server, round).await.into_iter().map(|(player, opening)| {
            tokio::spawn(play_until_killed(player, opening, rng.random()))
        });
        let playing: Vec<_> = playing.collect();
        let moves = rng.random_range(50..2_500);
        until("enough moves", async || {
            server.monitor.metric("gridhall_moves_total").await >= moves
        })
        .await;
        tokio::time::sleep(Duration::from_micros(rng.random_range(0..5_000))).await;
        drop(server);
        server = start();
        let (mut witness, mut visitor) =
            (Bot::guest(server.tcp).await, Bot::guest(server.tcp).await);
        for (key, seen) in join_all(playing).await.into_iter().flat_map(Result::unwrap) {
            *checked.entry(key.0.clone()).or_default() +=
                assert_stored(&mut witness, &mut visitor, &key, &seen).await;
        }
    }
    println!("all that was seen is stored, counted for each player who saw it: {checked:?}");
    assert!(checked["state"] > 0 && checked["table"] > 0, "{checked:?}");
}
