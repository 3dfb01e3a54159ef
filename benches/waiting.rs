//! How long a player waits for a new board, a hint or a problem, and how board-making compares with a peer.
//!
//! The waits are measured over loopback against a real server, so they include the commit to disk.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gridhall::server::Server;
use serde_json::Value;

const BOARDS: usize = 300;
const HINTS: usize = 1_000;
const PROBLEMS: usize = 1_000;
const PROBLEMS_PER_THEME: usize = 200;
/// Our options, a program of the Portable Puzzle Collection, its nearest parameters, and how many boards.
const PEERS: [(&str, &str, &str, u32); 14] = [
    ("mines expert", "sgt-mines", "30x16n99", 1_000),
    ("sudoku killer easy", "sgt-solo", "3x3k", 500),
    ("sudoku killer medium", "sgt-solo", "3x3k", 500),
    ("sudoku jigsaw easy", "sgt-solo", "9jdb", 100),
    ("sudoku jigsaw medium", "sgt-solo", "9jdi", 100),
    ("sudoku jigsaw hard", "sgt-solo", "9jda", 50),
    ("sudoku jigsaw expert", "sgt-solo", "9jde", 50),
    ("sudoku x easy", "sgt-solo", "3x3xdb", 2_000),
    ("sudoku x medium", "sgt-solo", "3x3xdi", 300),
    ("sudoku x hard", "sgt-solo", "3x3xda", 100),
    ("sudoku x expert", "sgt-solo", "3x3xde", 100),
    ("sudoku 6x6 easy", "sgt-solo", "2x3db", 3_000),
    ("sudoku 6x6 medium", "sgt-solo", "2x3di", 50),
    ("sudoku 4x4", "sgt-solo", "2x2", 20_000),
];
const PUZZLES: &[&str] = &[
    "mines beginner",
    "mines intermediate",
    "mines expert",
    "mines beginner logic=deep",
    "mines expert logic=basic",
    "mines expert logic=patterns",
    "mines expert logic=deep",
    "mines evil",
    "sudoku easy",
    "sudoku medium",
    "sudoku hard",
    "sudoku expert",
    "sudoku killer easy",
    "sudoku killer medium",
    "sudoku killer hard",
    "sudoku killer expert",
    "sudoku jigsaw easy",
    "sudoku jigsaw medium",
    "sudoku jigsaw hard",
    "sudoku jigsaw expert",
    "sudoku x easy",
    "sudoku x medium",
    "sudoku x hard",
    "sudoku x expert",
    "sudoku 6x6 easy",
    "sudoku 6x6 medium",
    "sudoku 6x6 hard",
    "sudoku 4x4",
    "maze small",
    "maze medium",
    "maze large",
    "maze large fog",
];

struct Client(BufReader<TcpStream>);

impl Client {
    fn ask(&mut self, command: &str, kind: &str) -> Result<(Value, Duration)> {
        let started = Instant::now();
        self.0.get_mut().write_all(format!("{command}\n").as_bytes())?;
        loop {
            let mut line = Vec::new();
            ensure!(self.0.read_until(b'\n', &mut line)? > 0, "the server has gone");
            let message: Value = serde_json::from_slice(&line).unwrap_or_default();
            ensure!(message["type"] != "error", "{command}: {message}");
            if message["type"] == kind {
                return Ok((message, started.elapsed()));
            }
        }
    }

    fn board_times(&mut self, puzzle: &str) -> Result<Vec<Duration>> {
        let time_one = |_| {
            let (_, time) = self.ask(&format!("play {puzzle}"), "state")?;
            self.ask("abort", "state").map(|_| time)
        };
        (0..BOARDS).map(time_one).collect()
    }

    fn problem_times(&mut self, words: &str, count: usize) -> Result<Vec<Duration>> {
        (0..count).map(|_| Ok(self.ask(&format!("practice {words}"), "state")?.1)).collect()
    }

    /// The times of all hints in whole games that are played by hints alone.
    fn hint_times(&mut self, puzzle: &str) -> Result<Vec<Duration>> {
        let mut times = Vec::new();
        while times.len() < HINTS {
            let (mut state, _) = self.ask(&format!("play {puzzle}"), "state")?;
            while state["status"] == "playing" {
                let (hint, time) = self.ask("hint", "hint")?;
                times.push(time);
                (state, _) =
                    self.ask(hint["move"].as_str().context("a hint has a move")?, "state")?;
            }
        }
        Ok(times)
    }
}

fn percentiles(mut times: Vec<Duration>) -> String {
    times.sort();
    let [median, p99] =
        [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1000.0);
    format!("{median:8.2} {p99:8.2}")
}

/// Milliseconds a board, for a whole process that makes many.
fn time_process(program: &str, arguments: &str, boards: u32) -> Option<f64> {
    let started = Instant::now();
    let status =
        Command::new(program).args(arguments.split(' ')).stdout(Stdio::null()).status().ok()?;
    status.success().then(|| (started.elapsed() / boards).as_secs_f64() * 1000.0)
}

fn compare_generators() -> Result<()> {
    for (options, peer, parameters, boards) in PEERS {
        let ours = time_process(
            env!("CARGO_BIN_EXE_gridhall"),
            &format!("generate {options} --count {boards}"),
            boards,
        );
        let ours = ours.context("gridhall generate failed")?;
        let theirs =
            |path: &str| time_process(path, &format!("--generate {boards} {parameters}"), boards);
        match theirs(peer).or_else(|| theirs(&format!("/usr/games/{peer}"))) {
            Some(theirs) => println!(
                "{options}: {ours:.3} ms, {peer} {parameters} {theirs:.3} ms, {:.1}x as fast",
                theirs / ours
            ),
            None => {
                println!("{options}: {ours:.3} ms; {peer} is not installed, so there is no ratio")
            }
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    compare_generators()?;
    let (runtime, folder, any_port) =
        (tokio::runtime::Runtime::new()?, tempfile::tempdir()?, "127.0.0.1:0".parse()?);
    let server = runtime.block_on(
        Server::builder().ssh(any_port).tcp(Some(any_port)).data_dir(folder.path()).start(),
    )?;
    let mut client =
        Client(BufReader::new(TcpStream::connect(server.tcp_address().context("no TCP port")?)?));
    client.ask("json", "hello")?;
    println!(
        "\n{:28} {:>17} {:>17}\n{:28}{}",
        "milliseconds",
        "new board",
        "hint",
        "",
        "   median      p99".repeat(2)
    );
    for puzzle in PUZZLES {
        println!(
            "{puzzle:28} {} {}",
            percentiles(client.board_times(puzzle)?),
            percentiles(client.hint_times(puzzle)?)
        );
    }
    println!("\n{:28}   median      p99", "the next problem");
    for game in client.ask("practice", "practice")?.0["games"].as_array().context("no games")? {
        let name = game["game"].as_str().context("no name")?;
        println!("{name:28} {}", percentiles(client.problem_times(name, PROBLEMS)?));
        for theme in game["themes"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            let times = client.problem_times(&format!("{name} {theme}"), PROBLEMS_PER_THEME)?;
            println!("  {theme:26} {}", percentiles(times));
        }
    }
    Ok(())
}
