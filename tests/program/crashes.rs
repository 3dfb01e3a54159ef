//! `kill -9` loses nothing that anybody saw.

use std::time::Duration;

use crate::clients::{Bot, Terminal, X_WINS, duel, play_moves};
use crate::process::Running;

#[tokio::test]
async fn a_killed_server_keeps_every_seen_move_and_its_host_key() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let (mut ann, mut guest) =
        (Bot::account(server.ssh, "ann").await, Bot::guest(server.tcp).await);
    let mut seen = Vec::new();
    for words in ["mines expert classic", "sudoku", "maze fog"] {
        let mut state = ann.ask(&format!("play {words}"), "state").await;
        for _ in 0..if words.starts_with("mines") { 1 } else { 5 } {
            let hint = ann.ask("hint", "hint").await;
            state = ann.ask(hint["move"].as_str().unwrap(), "state").await;
        }
        seen.push(state);
    }
    let [in_duel, _] =
        play_moves(&mut duel(&mut guest, &mut ann, "gomoku first").await, &X_WINS[..3]).await;
    let fingerprint = server.fingerprint.clone();
    drop(server);

    let server = Running::start(folder.path());
    assert_eq!(server.fingerprint, fingerprint);
    let (mut ann, mut back) = (Bot::account(server.ssh, "ann").await, Bot::guest(server.tcp).await);
    assert_eq!(ann.next("state").await["board"], in_duel["board"]);
    let resumed =
        back.ask(&format!("resume {}", guest.hello["code"].as_str().unwrap()), "state").await;
    assert_eq!(
        (&resumed["board"], &resumed["seq"], &resumed["you"]),
        (&in_duel["board"], &in_duel["seq"], &in_duel["you"])
    );
    assert_eq!(ann.ask(X_WINS[3], "state").await["seq"], 4);
    for before in seen {
        let after =
            ann.ask(&format!("resume {}", before["match"].as_str().unwrap()), "state").await;
        assert_eq!((&after["board"], &after["seq"]), (&before["board"], &before["seq"]));
    }
    let mut screen = Terminal::ssh(server.ssh, "ann", "resume").await;
    assert!(
        String::from_utf8_lossy(&screen.sees("lobby").await.received).contains("38;5;"),
        "clients get colour"
    );
}

#[tokio::test]
async fn a_kill_around_the_last_move_leaves_the_move_and_its_result_together_or_neither() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Running::start(folder.path());
    for round in 1..=10 {
        let (mut ann, mut bo) =
            (Bot::account(server.ssh, "ann").await, Bot::account(server.ssh, "bo").await);
        let mut players = duel(&mut ann, &mut bo, "tictactoe 9+0 rated").await;
        let id = play_moves(&mut players, &X_WINS[..4]).await[0]["match"].clone();
        players[0].send(X_WINS[4]).await;
        // Varies the moment of the kill relative to the commit.
        let kill_at = std::time::Instant::now() + Duration::from_micros(30 * round * round);
        while std::time::Instant::now() < kill_at {
            tokio::task::yield_now().await;
        }
        drop(server);

        server = Running::start(folder.path());
        let mut winner = Bot::account(server.ssh, &players[0].name()).await;
        winner.ask("name", "hello").await;
        let mut state = winner.ask(&format!("resume {}", id.as_str().unwrap()), "state").await;
        assert_eq!(state["last"] == X_WINS[4], state["status"] == "won");
        if state["status"] == "playing" {
            state = winner.ask(X_WINS[4], "state").await;
        }
        assert!(state["players"][0]["rating_change"].as_i64().unwrap() > 0);
        for name in ["ann", "bo"] {
            assert_eq!(
                winner.ask(&format!("profile {name}"), "profile").await["ratings"][0]["games"],
                round
            );
        }
    }
}
