//! Upgrading a hall that a real build of release 0.1.0 has been running.

use std::path::Path;

use serde_json::Value;

use crate::clients::{Bot, X_WINS, duel, play_moves, until};
use crate::databases::Home;
use crate::process::{Running, previous_release};

fn folder(home: &Home, name: &str) -> std::path::PathBuf {
    let folder = home.path().join(name);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

fn stop(mut server: Running) {
    rustix::process::kill_process(server.pid(), rustix::process::Signal::TERM).unwrap();
    assert!(server.child.wait().unwrap().success());
}

/// Opens the match that the player was cut off from.
async fn back_at(server: &Running, name: &str, seq: u64) -> Bot {
    let mut player = Bot::account(server.ssh, name).await;
    player.state_where(|state| state["seq"] == seq).await;
    player
}

async fn history(server: &Running) -> Vec<Value> {
    let page = Bot::account(server.ssh, "cy").await.ask("history ann", "history").await;
    page["games"].as_array().unwrap().iter().map(|game| game["status"].clone()).collect()
}

fn assert_previous_is_refused(folder: &Path, db: &str) {
    let mut command = previous_release();
    let output = command
        .args(["serve", "--ssh", "127.0.0.1:0", "--tcp", "off", "--db", db])
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs gridhall 0.2.0"), "{output:?}");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL, named by TEST_POSTGRES_URL, and release 0.1.0, named by GRIDHALL_PREVIOUS"]
async fn a_match_goes_on_through_a_rolling_upgrade_from_the_previous_release() {
    let home = Home::postgres().await;
    let (db, [one, two]) =
        (format!("--db {}", home.db), ["one", "two"].map(|name| folder(&home, name)));
    let [first, second] = [&one, &two].map(|folder| Running::previous(folder, &db));
    let (mut ann, mut bo) =
        (Bot::account(first.ssh, "ann").await, Bot::account(second.ssh, "bo").await);
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 3+0 first").await, &X_WINS).await;
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 3+0 first").await, &X_WINS[..2]).await;

    // A backup holds up the migration, and nothing else.
    let (backup, connection) =
        tokio_postgres::connect(&home.db, tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    backup.batch_execute("BEGIN; SELECT FROM nodes").await.unwrap();
    stop(first);
    let (place, flags) = (one.clone(), db.clone());
    let starting = tokio::task::spawn_blocking(move || Running::with(&place, &flags));
    let log = || std::fs::read_to_string(one.join("log")).unwrap();
    until("the wait", async || log().contains("a migration waits")).await;
    assert_eq!(history(&second).await, ["won"]);
    drop(backup);
    let first = starting.await.unwrap();
    let mut ann = back_at(&first, "ann", 2).await;
    play_moves(&mut [&mut ann, &mut bo], &X_WINS[2..4]).await;
    ann.ask("say from the new", "chat").await;
    assert_eq!(bo.next("chat").await["text"], "from the new");
    bo.ask("say from the old", "chat").await;
    assert_eq!(ann.next("chat").await["text"], "from the old");

    // The old node cannot read what is new, and goes on.
    let (mut dee, mut eve) = (Bot::account(first.ssh, "dee").await, Bot::guest(first.tcp).await);
    dee.ask("report bo a test", "notice").await;
    let shared = duel(&mut dee, &mut eve, "sudoku coop").await[0].ask("board", "state").await;
    drop(eve);
    let watch = format!("watch {}", shared["match"].as_str().unwrap());
    Bot::guest(second.tcp).await.refused(&watch, "later release").await;
    assert_eq!(history(&second).await, ["won"]);

    stop(second);
    let second = Running::with(&two, &db);
    let mut bo = back_at(&second, "bo", 4).await;
    assert_eq!(play_moves(&mut [&mut ann, &mut bo], &X_WINS[4..]).await[0]["status"], "won");

    // Going back is possible until the time for that is over.
    assert_eq!(history(&Running::previous(&folder(&home, "back"), &db)).await, ["won", "won"]);
    stop(second);
    let hurried = format!("export GRIDHALL_RETENTION_ROLLBACK=1s GRIDHALL_DB='{}'", home.db);
    let second = Running::after(&two, &hurried);
    until("a pack", async || home.ask("SELECT count(*) FROM packs").await != "0").await;
    assert_eq!(history(&second).await, ["won", "won"]);
    assert_previous_is_refused(&one, &home.db);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs release 0.1.0, named by GRIDHALL_PREVIOUS"]
async fn a_file_of_the_previous_release_is_upgraded_and_can_go_back() {
    let home = Home::sqlite();
    let server = Running::previous(home.path(), "");
    let (mut ann, mut bo) =
        (Bot::account(server.ssh, "ann").await, Bot::account(server.ssh, "bo").await);
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 3+0 first").await, &X_WINS[..2]).await;
    drop(server);

    let server = Running::start(home.path());
    let (mut ann, mut bo) = (back_at(&server, "ann", 2).await, back_at(&server, "bo", 2).await);
    play_moves(&mut [&mut ann, &mut bo], &X_WINS[2..]).await;
    stop(server);
    assert!(
        std::fs::read_to_string(home.path().join("log"))
            .unwrap()
            .contains("migrating the database step=2")
    );
    assert_eq!(history(&Running::previous(home.path(), "")).await, ["won"]);
}
