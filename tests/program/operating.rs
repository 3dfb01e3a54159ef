//! What an operator does to the process, and what the system does to it.

use std::fs;
use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Resource, Rlimit, Signal, kill_process, prlimit};
use serde_json::Value;

use crate::clients::{Bot, TIMEOUT, Terminal, X_WINS, duel, key, one_shot, play_moves, until};
use crate::command_line::{assert_refused, output};
use crate::process::{Running, gridhall};

#[tokio::test]
async fn flags_override_variables_and_variables_override_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hall.toml");
    fs::write(&file, "\u{feff}ssh = '192.0.2.1:1'\r\nmotd = 'file'\r\nlog_format = 'json'\r\nlimits.connections = 7").unwrap();
    let server = Running::after(
        folder.path(),
        "export GRIDHALL_CONFIG=hall.toml GRIDHALL_MOTD=variable GRIDHALL_TCP=off",
    );
    assert!(server.room.starts_with("7 connections"));
    assert_eq!(Bot::account(server.ssh, "a\"\x1b[2J").await.hello["motd"], "variable");
    let log = || fs::read_to_string(folder.path().join("log")).unwrap();
    until("the departure", async || log().contains("disconnected")).await;
    let first: Value = serde_json::from_str(log().lines().next().unwrap()).unwrap();
    assert_eq!([&first["message"], &first["address"]], ["connected", "127.0.0.1"]);

    fs::write(&file, "[limits]\nconections = 7").unwrap();
    assert_refused(
        gridhall("serve --config").arg(&file),
        "hall.toml: line 2: unknown key `conections`",
    );
    fs::write(folder.path().join("keys/operators"), "ssh-ed25519 AAAA").unwrap();
    assert_refused(
        gridhall("serve --ssh 127.0.0.1:0 --tcp off").current_dir(&folder),
        "operators: line 1",
    );
}

#[tokio::test]
async fn sighup_reloads_what_it_can_and_drops_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hall.toml");
    fs::write(&file, "motd = 'before'").unwrap();
    let server = Running::with(folder.path(), "--config hall.toml");
    let (mut ann, mut bo) =
        (Terminal::ssh(server.ssh, "ann", "").await, Bot::guest(server.tcp).await);
    let reload = async |config: &str, logged: &str| {
        fs::write(&file, config).unwrap();
        kill_process(server.pid(), Signal::HUP).unwrap();
        until(logged, async || {
            fs::read_to_string(folder.path().join("log")).unwrap().contains(logged)
        })
        .await;
    };
    ann.sees("before").await;
    bo.ask("say none", "chat").await;
    reload(
        "motd = 'after'\nhost = 'other'\n[limits]\nchat = '1/1h'\nconnections = 2",
        "need a restart keys=\"host\"",
    )
    .await;
    ann.sees("after").await;
    bo.ask("say one", "chat").await;
    bo.refused("say two", "too fast").await;
    Bot::raw(server.tcp).await.is_dismissed("full").await;

    reload("motd = 'broken'\nlimits.chat = 'often'", "hall.toml: line 2").await;
    bo.refused("say three", "too fast").await;
    reload("", "INFO reloaded the config").await;
    assert!(Bot::guest(server.tcp).await.hello["motd"].is_null());
}

#[tokio::test]
async fn renames_and_all_that_operators_do_are_logged() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::with(folder.path(), "--log-format json");
    fs::write(folder.path().join("keys/operators"), key("boss").public_key().to_openssh().unwrap())
        .unwrap();
    Bot::account(server.ssh, "ann").await.ask("name bea", "hello").await;
    let commands = [
        "who",
        "list",
        "reports",
        "kick nobody",
        "mute bea",
        "unmute bea",
        "rename bea cy",
        "unhold bea",
        "announce hi",
    ];
    for command in commands {
        one_shot(server.ssh, "boss", &format!("admin {command}")).await;
    }
    let logged = |message: &str, field: &str| -> Vec<Value> {
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        let lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        lines.filter(|line| line["message"] == message).map(|line| line[field].clone()).collect()
    };
    until("the log", async || logged("admin", "action").len() == commands.len()).await;
    assert_eq!(
        logged("admin", "action"),
        commands.map(|command| command.split(' ').next().unwrap())
    );
    assert_eq!(logged("admin", "refused").iter().filter(|why| why.is_string()).count(), 1);
    assert_eq!(
        [logged("renamed", "player"), logged("renamed", "name")],
        [["ann", "bea"], ["bea", "cy"]]
    );
}

#[tokio::test]
async fn a_check_changes_nothing_and_finds_what_a_start_would() {
    let folder = tempfile::tempdir().unwrap();
    let check = || {
        let mut command = gridhall("serve --check");
        command.current_dir(&folder);
        command
    };
    let says = |words: &str| {
        let said = check().output().unwrap();
        assert!(
            said.status.success() && String::from_utf8_lossy(&said.stdout).contains(words),
            "{said:?}"
        );
    };
    says("is new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let (file, released) =
        (folder.path().join("gridhall.db"), include_bytes!("../released/0.1.0/hall.db"));
    fs::write(&file, released).unwrap();
    says("migrations, which the next start runs");
    assert_eq!(fs::read(&file).unwrap(), released);
    let server = Running::start(folder.path());
    says("is up to date");
    says(&server.fingerprint);
    drop(server);

    fs::write(
        folder.path().join("damaged.db"),
        [&released[..8192], &vec![7; released.len() - 8192]].concat(),
    )
    .unwrap();
    assert_refused(check().args(["--db", "damaged.db"]), "damaged.db");
    assert_refused(check().env("GRIDHALL_LIMITS_CHAT", "often"), "GRIDHALL_LIMITS_CHAT");
    fs::write(folder.path().join("keys/ssh_host_ed25519_key"), "nonsense").unwrap();
    assert_refused(&mut check(), "host key");
}

#[tokio::test]
async fn the_descriptor_limit_is_raised_and_never_run_into() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::after(folder.path(), "ulimit -Sn 64; ulimit -Hn 200");
    assert_eq!(server.room, "72 connections, with a limit of 200 descriptors");
    let mut guests = Vec::new();
    for _ in 0..72 {
        guests.push(Bot::guest(server.tcp).await);
    }
    Bot::raw(server.tcp).await.is_dismissed("full").await;
    guests[0].ask("play maze", "state").await;
}

#[tokio::test]
async fn sigterm_tells_the_players_and_exits_though_one_is_not_reading() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Running::start(folder.path());
    let (mut ann, mut bo) =
        (Terminal::ssh(server.ssh, "ann", "play maze").await, Bot::guest(server.tcp).await);
    let (mut deaf, _silent) = (Bot::guest(server.tcp).await, Bot::raw(server.ssh).await);
    deaf.send(&"help\n".repeat(3_000)).await;
    ann.sees("Steps").await;
    kill_process(server.pid(), Signal::TERM).unwrap();
    ann.is_dismissed("shutting down").await;
    bo.is_dismissed("shutting down").await;
    let child = std::cell::RefCell::new(&mut server.child);
    until("the exit", async || {
        child.borrow_mut().try_wait().unwrap().is_some_and(|status| status.success())
    })
    .await;
    assert!(!fs::read_to_string(folder.path().join("log")).unwrap().contains("in time"));
}

#[tokio::test]
async fn with_no_room_on_the_disk_a_move_is_refused_until_there_is() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let (mut ann, mut bo) = (Bot::account(server.ssh, "ann").await, Bot::guest(server.tcp).await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe").await;
    let [before, _] = play_moves(&mut players, &X_WINS[..2]).await;
    // No file may grow, the log included.
    let room = |current| {
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current, maximum: None }).unwrap()
    };
    room(Some(0));
    players[0].refused(X_WINS[2], "nothing was changed").await;
    assert_eq!(players[1].ask("board", "state").await["board"], before["board"]);
    assert!(server.monitor.get("/health").await.starts_with("HTTP/1.1 503"));
    room(None);
    assert_eq!(play_moves(&mut players, &X_WINS[2..]).await[0]["status"], "won");
}

#[tokio::test]
async fn a_backup_taken_in_play_is_restored_over_a_crashed_hall() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (server, copy) = (Running::start(folder.path()), elsewhere.path().join("copy.db"));
    let words =
        |verb: &str| format!("{verb} {} --data-dir {}", copy.display(), folder.path().display());
    let (mut ann, mut bo) =
        (Bot::account(server.ssh, "ann").await, Bot::account(server.ssh, "bo").await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe").await;
    let [saved, _] = play_moves(&mut players, &X_WINS[..2]).await;
    assert!(output(&words("backup")).contains("Matches: 1"));
    assert_refused(&mut gridhall(&words("backup")), "already exists");
    assert_refused(&mut gridhall(&words("restore")), "stop the server first");
    play_moves(&mut players, &X_WINS[2..]).await;
    drop(server);
    assert_refused(gridhall("restore log").current_dir(&folder), "not a database");
    assert!(output(&words("restore")).contains("gridhall.db.replaced-1"));

    let server = Running::start(folder.path());
    assert_eq!(Bot::account(server.ssh, "ann").await.next("state").await["board"], saved["board"]);
    let replaced = Running::with(folder.path(), "--db gridhall.db.replaced-1");
    assert_eq!(
        Bot::account(replaced.ssh, "bo").await.ask("history", "history").await["games"][0]["match"],
        saved["match"]
    );
}

#[test]
fn the_metrics_port_answers_each_route_and_cuts_off_bad_clients() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let send = |request: &str| {
        let mut stream = TcpStream::connect(server.monitor.0).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        _ = stream.write_all(request.as_bytes());
        stream
    };
    let answer = |request: &str| {
        let stream = send(&format!("{request} HTTP/1.1\r\n\r\n"));
        stream.shutdown(Shutdown::Write).unwrap();
        io::read_to_string(stream).unwrap()
    };
    for (request, status, kind, end) in [
        ("GET /health?a=b", 200, "text/plain; charset=utf-8", "\r\n\r\nok\n"),
        ("OPTIONS /healthz", 200, "text/plain", "\r\n\r\nok\n"),
        ("HEAD /health", 200, "text/plain", "\r\n\r\n"),
        ("GET /metrics", 200, "text/plain; version=0.0.4", "\n"),
        ("GET /", 404, "text/plain", "try /metrics or /health\n"),
    ] {
        let page = answer(request);
        assert!(page.starts_with(&format!("HTTP/1.1 {status}")) && page.ends_with(end), "{page}");
        assert!(page.contains(&format!("Content-Type: {kind}")), "{page}");
        assert!(page.contains("Content-Length: "), "{page}");
    }
    let asked = send(
        "GET /metrics HTTP/1.1\r\nAccept: application/openmetrics-text;q=0.5,*/*;q=0.1\r\n\r\n",
    );
    let page = io::read_to_string(asked).unwrap();
    assert!(
        page.contains("Content-Type: application/openmetrics-text") && page.ends_with("# EOF\n")
    );
    let huge = send(&format!("GET /health HTTP/1.1\r\nA: {}\r\n\r\n", "a".repeat(40_000)));
    assert!(!io::read_to_string(huge).is_ok_and(|page| page.contains(" 200 ")));

    // Sixteen silent or slow clients fill the port until they time out.
    let started = Instant::now();
    let idle: Vec<_> = ["", "GET /hea"].repeat(8).into_iter().map(send).collect();
    assert!(answer("GET /health").ends_with("ok\n"));
    assert!(started.elapsed() >= Duration::from_secs(3));
    idle.into_iter().for_each(|stream| assert_eq!(io::read_to_string(stream).unwrap(), ""));
}

#[test]
#[ignore = "needs systemd-analyze"]
fn the_systemd_unit_is_valid_and_hardened() {
    let folder = tempfile::tempdir().unwrap();
    let (unit, text) =
        (folder.path().join("gridhall.service"), include_str!("../../dist/gridhall.service"));
    fs::write(&unit, text.replace("/usr/local/bin/gridhall", env!("CARGO_BIN_EXE_gridhall")))
        .unwrap();
    for check in [
        &["verify", "--recursive-errors=no"][..],
        &["security", "--offline=true", "--threshold=15"],
    ] {
        let output = Command::new("systemd-analyze").args(check).arg(&unit).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[tokio::test]
#[ignore = "needs promtool"]
async fn promtool_accepts_the_metrics() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    Bot::guest(server.tcp).await.ask("play maze", "state").await;
    let (page, path) = (server.monitor.get("/metrics").await, folder.path().join("metrics"));
    fs::write(&path, page.split_once("\r\n\r\n").unwrap().1).unwrap();
    let output = Command::new("promtool")
        .args(["check", "metrics"])
        .stdin(fs::File::open(path).unwrap())
        .output();
    assert!(output.as_ref().unwrap().status.success(), "{output:?}");
}
