//! The subcommands, and what `serve` does when it cannot start.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::clients::{Bot, until};
use crate::process::{Running, gridhall};

pub(crate) fn output(arguments: &str) -> String {
    let output = gridhall(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub(crate) fn assert_refused(command: &mut Command, reason: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), said.lines().count()), (Some(2), 1), "{said}");
    assert!(said.contains(reason), "{said}");
}

#[test]
fn serve_says_in_one_line_what_stops_it_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    assert_refused(
        gridhall(&format!("serve --tcp off --ssh {}", server.ssh)).current_dir(&folder),
        "in use",
    );
    drop(server);
    for name in ["gridhall.db-wal", "gridhall.db-shm"] {
        fs::remove_file(folder.path().join(name)).unwrap();
    }
    let key = folder.path().join("keys/ssh_host_ed25519_key");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&key).unwrap()) & 0o777, 0o600);
    for (path, reason) in [(folder.path().join("gridhall.db"), "database"), (key, "host key")] {
        let damaged = "somebody's file\n".repeat(100);
        fs::write(&path, &damaged).unwrap();
        assert_refused(gridhall("serve --tcp off --ssh 127.0.0.1:0").current_dir(&folder), reason);
        assert_eq!(fs::read_to_string(path).unwrap(), damaged);
    }
}

#[tokio::test]
async fn serve_logs_connections_and_results() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let mut ann = Bot::account(server.ssh, "ann").await;
    ann.ask("play maze", "state").await;
    ann.ask("resign", "state").await;
    let log = || fs::read_to_string(folder.path().join("log")).unwrap();
    until("the result", async || log().contains(r#"result="ann lost""#)).await;
    assert!(log().contains(r#"connected player="ann""#), "{}", log());
}

#[test]
fn generate_prints_each_format_and_repeats_with_a_seed() {
    let puzzles = output("generate sudoku HARD --count 3 --seed 9");
    assert_eq!(puzzles.lines().map(str::len).collect::<Vec<_>>(), [81; 3]);
    assert_eq!(puzzles, output("generate sudoku hard seed=9 --count 3"));
    assert_ne!(puzzles, output("generate sudoku hard --count 3"));

    for kind in ["noguess", "classic"] {
        let mines: Value =
            serde_json::from_str(&output(&format!("generate minesweeper expert {kind} --json")))
                .unwrap();
        let [row, col] = [0, 1].map(|axis| mines["start"][axis].as_u64().unwrap() as usize - 1);
        assert_eq!(
            (
                mines["board"].to_string().matches('*').count(),
                mines["board"][row].as_str().unwrap().as_bytes()[col]
            ),
            (99, b'.')
        );
    }
    let maze: Value = serde_json::from_str(&output("generate maze 301x5 wilson --json")).unwrap();
    assert!(
        maze["board"][0].as_str().unwrap().starts_with('-')
            && maze["board"][4].as_str().unwrap().ends_with('+')
    );
    assert_refused(&mut gridhall("generate mines 9x9 mines=70"), "too dense");
    assert_refused(&mut gridhall("generate gomoku"), "nothing to generate");
}

#[test]
fn solvers_lists_the_table() {
    let listed = output("solvers");
    for name in [
        "tictactoe\n",
        "gomoku\n",
        "  level=10 ",
        "  expert ",
        "  backtrack ",
        "  logic ",
        "  bfs ",
        "  exact ",
    ] {
        assert!(listed.contains(name), "{listed}");
    }
}

#[test]
fn play_keeps_its_games_between_runs() {
    let folder = tempfile::tempdir().unwrap();
    let last_state = |arguments: &str, script: &str| {
        let mut child = gridhall(arguments)
            .arg("--data-dir")
            .arg(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
        let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        serde_json::from_str::<Value>(printed.lines().last().unwrap()).unwrap()
    };
    let played = last_state("play tictactoe hard", "json\n2 2\n");
    assert_eq!(played["seq"], 2);
    assert_eq!(last_state("play", "json\nresume")["board"], played["board"]);
    assert_refused(&mut gridhall("play chess"), "no game called");
}
