//! A bot that plays rated tic-tac-toe over `ssh -T` and JSON.
//!
//! ```text
//! cargo run --example bot -- GAMES SSH_ARGUMENT...
//! cargo run --example bot -- 10 -i bot_key -p 2222 mybot@localhost
//! ```

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use serde_json::Value;

const SEEK: &str = "seek tictactoe 1+2 rated";
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// Wins if it can, blocks if it must, and otherwise prefers the centre and the corners.
fn choose(state: &Value) -> Option<String> {
    let cells: Vec<char> =
        state["board"].as_array()?.iter().filter_map(Value::as_str).flat_map(str::chars).collect();
    let completes = |mark: char| {
        let has_two =
            |line: &&[usize; 3]| line.iter().filter(|&&cell| cells[cell] == mark).count() == 2;
        LINES.iter().filter(has_two).flatten().copied().collect::<Vec<usize>>()
    };
    let [own, other] = if state["you"] == "X" { ['X', 'O'] } else { ['O', 'X'] };
    let wishes = [completes(own), completes(other), vec![4, 0, 2, 6, 8, 1, 3, 5, 7]].concat();
    wishes
        .into_iter()
        .find(|&cell| cells[cell] == '.')
        .map(|cell| format!("{} {}", cell / 3 + 1, cell % 3 + 1))
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let mut games_left: u32 = arguments
        .next()
        .and_then(|games| games.parse().ok())
        .context("usage: bot GAMES SSH_ARGUMENT...")?;
    let mut ssh = Command::new("ssh")
        .arg("-T")
        .args(arguments)
        .arg("json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut server, messages) =
        ssh.stdin.take().zip(ssh.stdout.take()).context("ssh has no pipes")?;

    // `games` is answered after any match that was waiting for us, so then we know whether to seek.
    writeln!(server, "games")?;
    let mut is_playing = false;
    for line in BufReader::new(messages).lines() {
        let message: Value = serde_json::from_str(&line?)?;
        match (message["type"].as_str(), message["status"].as_str()) {
            (Some("games" | "closed"), _) if !is_playing => writeln!(server, "{SEEK}")?,
            (Some("state"), Some("playing")) => {
                is_playing = true;
                if message["turn"] == message["you"] {
                    writeln!(server, "{}", choose(&message).context("no move is left")?)?;
                }
            }
            (Some("state"), Some(result)) => {
                println!("{result}: {}", message["players"]);
                (is_playing, games_left) = (false, games_left.saturating_sub(1));
                writeln!(server, "{}", if games_left == 0 { "quit" } else { SEEK })?;
            }
            (Some("error"), _) if !is_playing => bail!("{}", message["message"]),
            _ => {}
        }
    }
    anyhow::ensure!(ssh.wait()?.success() && games_left == 0, "the connection ended early");
    Ok(())
}
