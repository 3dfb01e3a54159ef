//! Two real processes on PostgreSQL, and what can go wrong under them.

use std::net::SocketAddr;
use std::process::{Child, Command};

use serde_json::Value;
use tempfile::TempDir;

use crate::clients::{Bot, X_WINS, duel, one_shot, play_moves, until};
use crate::cluster::{Cluster, PASSWORD, free_port};
use crate::databases::{Home, ask};
use crate::process::Running;

struct Node {
    server: Running,
    folder: TempDir,
}

impl Node {
    fn start(db: &str) -> Self {
        Self::after("true", db)
    }

    fn after(script: &str, db: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            server: Running::after(folder.path(), &format!("{script}; export GRIDHALL_DB='{db}'")),
            folder,
        }
    }

    async fn account(&self, name: &str) -> Bot {
        Bot::account(self.server.ssh, name).await
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }
}

async fn assert_rated_games(witness: &mut Bot, games: u64) {
    let mut points = 0;
    for name in ["ann", "bo"] {
        let profile = witness.ask(&format!("profile {name}"), "profile").await;
        assert_eq!(profile["ratings"][0]["games"], games, "{profile}");
        points += profile["ratings"][0]["rating"].as_i64().unwrap();
    }
    assert!((2_999..=3_001).contains(&points), "{points}");
}

fn clock(state: &Value, seat: usize) -> u64 {
    state["players"][seat]["clock_ms"].as_u64().unwrap()
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn nodes_that_start_together_migrate_once_and_play_a_rated_match() {
    let home = Home::postgres().await;
    let nodes = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| Node::start(&home.db))).map(|node| node.join().unwrap())
    });
    let (mut ann, mut bo) = (nodes[0].account("ann").await, nodes[3].account("bo").await);
    let [won, lost] =
        play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 3+0 rated").await, &X_WINS).await;
    assert_eq!((&won["status"], &lost["status"]), (&"won".into(), &"lost".into()));
    assert_rated_games(&mut nodes[1].account("cy").await, 1).await;
    assert_eq!(nodes.iter().filter(|node| node.log().contains("migrated the database")).count(), 1);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_match_whose_node_is_killed_is_finished_on_the_other() {
    let home = Home::postgres().await;
    let survivor = Node::start(&home.db);
    // Back at once, and only after the lease has run out.
    for (round, waits) in (1..).zip([false, true]) {
        let doomed = Node::start(&home.db);
        let (mut ann, mut bo) = (doomed.account("ann").await, survivor.account("bo").await);
        let mut players = duel(&mut ann, &mut bo, "tictactoe 3+0 rated").await;
        let [seen, _] = play_moves(&mut players, &X_WINS[..2]).await;
        let is_ann_x = players[0].name() == "ann";
        drop(doomed);
        if waits {
            assert_eq!(bo.next("away").await["name"], "ann");
            survivor.server.monitor.reaches("gridhall_nodes", 1).await;
        }
        let mut ann = survivor.account("ann").await;
        let back = ann.next("state").await;
        assert_eq!((&back["board"], &back["seq"]), (&seen["board"], &seen["seq"]));
        let mut players = if is_ann_x { [&mut ann, &mut bo] } else { [&mut bo, &mut ann] };
        assert_eq!(play_moves(&mut players, &X_WINS[2..]).await[0]["status"], "won");
        assert_rated_games(&mut ann, round).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_killed_nodes_clocks_seeks_and_computer_turns_are_picked_up() {
    let home = Home::postgres().await;
    let (doomed, survivor) =
        (Node::after("export GRIDHALL_LIMITS_SOLVER_TIME=1h", &home.db), Node::start(&home.db));
    let (mut ann, mut bo) = (doomed.account("ann").await, survivor.account("bo").await);
    let (mut cy, mut fan) = (doomed.account("cy").await, survivor.account("fan").await);
    cy.ask("seek sudoku", "waiting").await;
    cy.ask("play gomoku expert", "state").await;
    fan.ask("watch cy", "state").await;
    cy.ask("8 8", "state").await;
    fan.state_where(|state| state["seq"] == 1).await;
    // Ann's three seconds would be gone before the lease is.
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 0.05+0 first").await, &X_WINS[..2]).await;
    drop(doomed);

    assert_eq!(bo.next("away|state").await["name"], "ann");
    fan.state_where(|state| state["seq"] == 2).await;
    survivor.server.monitor.reaches("gridhall_nodes", 1).await;
    assert_eq!(fan.ask("seeks", "seeks").await["games"], serde_json::json!([]));
    let mut ann = survivor.account("ann").await;
    let back = ann.next("state").await;
    assert!(back["status"] == "playing" && clock(&back, 0) > 0, "{back}");
    assert_eq!(bo.result().await["reason"], "time");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL's initdb and pg_ctl, and openssl"]
async fn a_match_outlasts_a_restart_and_a_crash_of_postgres() {
    let cluster = Cluster::start(false);
    let nodes = [Node::start(&cluster.url()), Node::start(&cluster.url())];
    let (mut ann, mut bo) = (nodes[0].account("ann").await, nodes[1].account("bo").await);
    for (round, mode) in (1..).zip(["fast", "immediate"]) {
        let mut players = duel(&mut ann, &mut bo, "tictactoe 3+0 rated").await;
        let [seen, _] = play_moves(&mut players, &X_WINS[..2]).await;
        cluster.control(&format!("stop --mode={mode}"));
        for player in &mut players {
            assert_eq!(player.next("storage").await["available"], false);
        }
        players[0].refused(X_WINS[2], "nothing was changed").await;
        assert_eq!(players[0].ask("board", "state").await["board"], seen["board"]);
        assert!(nodes[0].server.monitor.get("/health").await.starts_with("HTTP/1.1 503"));
        cluster.control("start");
        for player in &mut players {
            assert_eq!(player.next("storage").await["available"], true);
        }
        assert_eq!(play_moves(&mut players, &X_WINS[2..]).await[0]["status"], "won");
        assert_rated_games(players[0], round).await;
        let newcomer = Node::start(&cluster.url());
        until("everyone", async || {
            one_shot(newcomer.server.ssh, "cy", "who").await.0.starts_with("2 online")
        })
        .await;
    }
    assert!(
        nodes
            .iter()
            .all(|node| node.log().contains("database failure") && !node.log().contains(PASSWORD))
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_match_outlasts_the_listening_connections_being_cut_before_every_move() {
    let home = Home::postgres().await;
    let nodes = [Node::start(&home.db), Node::start(&home.db)];
    let (mut ann, mut bo) = (nodes[0].account("ann").await, nodes[1].account("bo").await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe 3+0 rated").await;
    let listeners =
        "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'";
    for step in X_WINS {
        until("both listen", async || {
            home.ask(&format!("SELECT count(*) {listeners}")).await == "2"
        })
        .await;
        assert_eq!(
            home.ask(&format!("SELECT count(pg_terminate_backend(pid, 5000)) {listeners}")).await,
            "2"
        );
        play_moves(&mut players, &[step]).await;
        players.reverse();
    }
    assert_rated_games(players[0], 1).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs faketime, and a PostgreSQL server named by TEST_POSTGRES_URL"]
async fn a_node_whose_own_clock_is_days_ahead_keeps_the_databases_time() {
    let home = Home::postgres().await;
    let skew =
        "export LD_PRELOAD=$(faketime now printenv LD_PRELOAD) FAKETIME=+3d DONT_FAKE_MONOTONIC=1";
    let nodes = [Node::start(&home.db), Node::after(skew, &home.db)];
    let (mut ann, mut bo) = (nodes[0].account("ann").await, nodes[1].account("bo").await);
    let [won, _] = play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 3+0").await, &X_WINS).await;
    assert_eq!(won["reason"], "played");
    let in_three_days =
        ask(&home.db, "SET timezone = 'UTC'; SELECT (now() + interval '3 days')::date")
            .await
            .unwrap();
    until("the log", async || nodes[1].log().contains(&in_three_days)).await;
    assert_eq!(
        home.ask("SELECT max(at) <= extract(epoch FROM now()) * 1000 + 1 FROM events").await,
        "t"
    );
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs haproxy, nc, and a PostgreSQL server named by TEST_POSTGRES_URL"]
async fn it_runs_behind_haproxy_with_the_config_in_the_docs() {
    let home = Home::postgres().await;
    let operator = crate::clients::key("boss").public_key().to_openssh().unwrap();
    let set_up = format!(
        "mkdir keys; echo '{operator}' > keys/operators; export GRIDHALL_PROXIES=127.0.0.1"
    );
    let mut nodes = vec![Node::after(&set_up, &home.db), Node::after(&set_up, &home.db)];
    let [ssh, tcp] = [(); 2].map(|()| SocketAddr::from(([127, 0, 0, 1], free_port())));
    let page = include_str!("../../docs/nodes.md");
    let mut config =
        page.split("```haproxy").nth(1).unwrap().split("```").next().unwrap().to_owned();
    for (number, Node { server, .. }) in (1..).zip(&nodes) {
        for (port, real) in [(2222, server.ssh), (2323, server.tcp)] {
            let shown = format!("10.0.0.{number}:{port} check port 9100");
            config =
                config.replace(&shown, &format!("{real} check port {}", server.monitor.0.port()));
        }
    }
    config = config
        .replace("bind :2222", &format!("bind {ssh}"))
        .replace("bind :2323", &format!("bind {tcp}"));
    assert!(!config.contains("10.0.0.") && !config.contains("bind :"), "{config}");
    let file = home.path().join("haproxy.cfg");
    std::fs::write(&file, config).unwrap();
    let _haproxy =
        KillOnDrop(Command::new("haproxy").args(["-q", "-db", "-f"]).arg(file).spawn().unwrap());
    until("haproxy", async || tokio::net::TcpStream::connect(tcp).await.is_ok()).await;

    let (mut ann, mut bo) = (Bot::account(ssh, "ann").await, Bot::account(ssh, "bo").await);
    for node in &nodes {
        node.server.monitor.reaches("gridhall_players_online", 1).await;
    }
    let mut nc = Command::new("nc");
    nc.args(["-d", "-s", "127.0.0.7", "127.0.0.1", &tcp.port().to_string()])
        .stdout(std::process::Stdio::null());
    let _guest = KillOnDrop(nc.spawn().unwrap());
    until("the guest's own address", async || {
        one_shot(ssh, "boss", "admin who").await.0.contains("127.0.0.7")
    })
    .await;

    let mut players = duel(&mut ann, &mut bo, "tictactoe 3+0 rated").await;
    play_moves(&mut players, &X_WINS[..2]).await;
    let names = players.map(|player| player.name());
    drop(nodes.pop());
    let (mut first, mut second) =
        (Bot::account(ssh, &names[0]).await, Bot::account(ssh, &names[1]).await);
    assert_eq!(play_moves(&mut [&mut first, &mut second], &X_WINS[2..]).await[0]["status"], "won");
    assert_rated_games(&mut first, 1).await;
}
