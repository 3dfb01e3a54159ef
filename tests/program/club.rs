//! Four friends at one table, each through OpenSSH, with the server killed halfway.

use std::path::Path;
use std::process::{Child, Command};

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::clients::{Bot, X_WINS, play_moves};
use crate::process::Running;
use crate::real_clients::ssh;

async fn connect(server: &Running, folder: &Path) -> ([Bot; 4], Vec<Child>) {
    let (mut friends, mut clients) = (Vec::new(), Vec::new());
    for name in ["ann", "bo", "cy", "dee"] {
        let line = format!("exec {} -T", ssh(server, folder, name, true));
        let (friend, client) = Bot::through(Command::new("/bin/sh").args(["-c", &line])).await;
        friends.push(friend);
        clients.push(client);
    }
    (friends.try_into().ok().unwrap(), clients)
}

async fn everyone_sees(friends: &mut [Bot], game: &str) -> Value {
    let states = friends.iter_mut().map(|friend| friend.state_where(|state| state["game"] == game));
    join_all(states).await.remove(0)
}

#[tokio::test]
#[ignore = "needs OpenSSH"]
async fn four_friends_play_three_games_at_one_table_across_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let mut scout = Bot::guest(server.tcp).await;
    let mut solutions = Vec::new();
    for puzzle in ["sudoku easy seed=1", "maze 7x7 seed=1"] {
        scout.ask(&format!("play {puzzle}"), "state").await;
        solutions.push(scout.follow_hints().await.1);
    }
    let (mut friends, mut clients) = connect(&server, folder.path()).await;
    let join = format!("join {}", friends[0].ask("table", "table").await["code"].as_str().unwrap());
    for friend in &mut friends[1..] {
        friend.ask(&join, "table").await;
    }

    friends[0].send("table tictactoe").await;
    everyone_sees(&mut friends, "tictactoe").await;
    let [ann, bo, cy, _] = &mut friends;
    play_moves(&mut [bo, ann], &X_WINS).await;
    assert_eq!(cy.result().await["last"], X_WINS[4]);
    cy.ask("say well played", "chat").await;

    friends[0].send("table sudoku easy seed=1 coop").await;
    everyone_sees(&mut friends, "sudoku").await;
    let take_turns = async |friends: &mut [Bot; 4], moves: &[String]| {
        for (turn, text) in moves.iter().enumerate() {
            friends[turn % 4].send(text).await;
            friends[turn % 4].state_where(|state| state["last"] == *text).await;
        }
    };
    take_turns(&mut friends, &solutions[0][..10]).await;
    drop(server);

    let server = Running::start(folder.path());
    let (mut friends, more_clients) = connect(&server, folder.path()).await;
    clients.extend(more_clients);
    assert_eq!(friends[3].next("chat").await["text"], "well played");
    // The board may have come before the talk.
    friends[3].send("board").await;
    assert_eq!(everyone_sees(&mut friends, "sudoku").await["seq"], 10);
    take_turns(&mut friends, &solutions[0][10..]).await;

    friends[0].send("table maze 7x7 seed=1").await;
    everyone_sees(&mut friends, "maze").await;
    for racer in [3, 2, 1] {
        friends[racer].send(&solutions[1].join("\n")).await;
        friends[racer].result().await;
    }
    let table = loop {
        let table = friends[0].next("table").await;
        if table["games"] == 3 {
            break table;
        }
    };
    let score =
        table["players"].as_array().unwrap().iter().map(|own| json!([own["name"], own["score"]]));
    assert_eq!(
        Value::from_iter(score),
        json!([["bo", 2.0], ["dee", 2.0], ["ann", 1.0], ["cy", 1.0]])
    );
    drop(server);
    clients.iter_mut().for_each(|client| _ = client.wait());
}
