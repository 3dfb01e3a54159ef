//! The bytes that a game leaves in SQLite, with its share of the indexes.

use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use futures_util::future::try_join_all;
use serde_json::Value;

use crate::client::{Client, many};
use crate::process::{Build, Process, folder};

const GAMES: usize = 400;
/// Long enough for the server to pack them all.
const SETTLING_TIME: Duration = Duration::from_secs(30);
const DRAWN_GAME: [&str; 9] = ["2 2", "1 1", "3 3", "1 3", "1 2", "3 2", "2 1", "2 3", "3 1"];

#[derive(Clone, Copy)]
enum Kind {
    Duel,
    /// Solved with the moves that the hints give.
    Solved(&'static str),
    Untouched(&'static str),
}

/// The time of each move is stored, and even ones would compress too well.
async fn think() {
    tokio::time::sleep(Duration::from_millis(rand::random_range(100..600))).await;
}

async fn solution(scout: &mut Client, words: &str) -> anyhow::Result<Vec<String>> {
    let (mut state, mut moves) = (scout.ask(&format!("play {words}"), "state").await?, Vec::new());
    while serde_json::from_str::<Value>(&state)?["status"] == "playing" {
        let hint: Value = serde_json::from_str(&scout.ask("hint", "hint").await?)?;
        let chosen = hint["move"].as_str().context("a hint with no move")?;
        state = scout.ask(chosen, "state").await?;
        moves.push(chosen.to_owned());
    }
    Ok(moves)
}

async fn play(
    kind: Kind,
    number: usize,
    players: &mut [Client; 2],
    moves: &[String],
) -> anyhow::Result<()> {
    match kind {
        Kind::Duel => {
            players[0].ask(&format!("challenge o{number} tictactoe first"), "waiting").await?;
            players[1].ask(&format!("accept x{number}"), "state").await?;
            for (ply, chosen) in DRAWN_GAME.into_iter().enumerate() {
                think().await;
                players[ply % 2].ask_until(chosen, |state| state["seq"] == ply + 1).await?;
            }
        }
        Kind::Solved(words) | Kind::Untouched(words) => {
            players[0].ask(&format!("play {words}"), "state").await?;
            for chosen in moves {
                think().await;
                players[0].ask(chosen, "state").await?;
            }
        }
    }
    for player in &mut players[..if let Kind::Duel = kind { 2 } else { 1 }] {
        player.ask("leave", "notice").await?;
    }
    Ok(())
}

/// Free pages do not count, since the next games fill them.
fn bytes_in_use(folder: &Path) -> rusqlite::Result<f64> {
    let query = "SELECT (page_count - freelist_count) * page_size
                 FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    rusqlite::Connection::open(folder.join("gridhall.db"))?.query_row(query, [], |row| row.get(0))
}

async fn bytes_per_game(build: &Build, kind: Kind, moves: &[String]) -> anyhow::Result<f64> {
    let folder = folder()?;
    let server = Process::node(build, folder.path(), "")?;
    let join = async |name: String| Client::connect(server.ssh, &name, None, "json").await;
    let mut pairs = many(GAMES, async |number| {
        let mut pair = [join(format!("x{number}")).await?, join(format!("o{number}")).await?];
        for player in &mut pair {
            player.ask("games", "games").await?;
        }
        Ok((number, pair))
    })
    .await?;
    let before = bytes_in_use(folder.path())?;
    let games = pairs.iter_mut().map(async |(number, pair)| {
        // Boards that are asked for all at once would be refused.
        tokio::time::sleep(Duration::from_millis(20) * *number as u32).await;
        play(kind, *number, pair, moves).await
    });
    try_join_all(games).await?;
    tokio::time::sleep(SETTLING_TIME).await;
    Ok((bytes_in_use(folder.path())? - before) / GAMES as f64)
}

pub(crate) async fn measure(builds: &[Build]) -> anyhow::Result<()> {
    println!("\nBytes for a stored game, over {GAMES} of them");
    for (name, kind) in [
        ("tic-tac-toe, drawn", Kind::Duel),
        ("expert minesweeper, won", Kind::Solved("mines expert seed=1")),
        ("the largest maze, left at once", Kind::Untouched("maze 151x151")),
    ] {
        let sizes = builds.iter().map(async |build| {
            let mut moves = Vec::new();
            if let Kind::Solved(words) = kind {
                let folder = folder()?;
                let server = Process::node(build, folder.path(), "")?;
                let mut scout = Client::connect(server.ssh, "scout", None, "json").await?;
                moves = solution(&mut scout, words).await?;
            }
            let bytes = bytes_per_game(build, kind, &moves).await?;
            let solved =
                if moves.is_empty() { String::new() } else { format!(" ({} moves)", moves.len()) };
            anyhow::Ok(format!("{} {bytes:.0}{solved}", build.name))
        });
        println!("  {name}: {}", try_join_all(sizes).await?.join(", "));
    }
    Ok(())
}
