//! Long or heavy runs: a soak, and floods. `GRIDHALL_ROUNDS` lengthens them.

use futures_util::future::join_all;

use crate::clients::{Bot, Terminal, X_WINS, duel, one_shot, play_moves, until};
use crate::process::Running;

const MEMORY: &str = "process_resident_memory_bytes";
const MIB: u64 = 1 << 20;

pub(crate) fn rounds(usual: u64) -> u64 {
    std::env::var("GRIDHALL_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

/// Every kind of session, each ended by dropping the connection.
async fn short_session(server: &Running, number: u64) {
    let name = format!("p{number}");
    match number % 6 {
        0 => {
            _ = Terminal::ssh(server.ssh, &name, "play sudoku")
                .await
                .press("i")
                .await
                .sees("Hint")
                .await
        }
        1 => _ = Terminal::telnet(server.tcp).await.press("3\r\r").await.sees("flag").await,
        2 => _ = Bot::guest(server.tcp).await.ask("play gomoku expert second", "state").await,
        3 => _ = Bot::raw(server.ssh).await.write(b"SSH-2.0-x\r\n\0\0").await,
        4 => assert_eq!(one_shot(server.ssh, &name, "top").await.1, 0),
        _ => {
            let (mut host, mut guest) =
                (Bot::account(server.ssh, &name).await, Bot::guest(server.tcp).await);
            play_moves(
                &mut duel(&mut host, &mut guest, "tictactoe 1+0").await,
                &X_WINS[..2 + number as usize % 4],
            )
            .await;
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "a long run"]
async fn a_soak_ends_with_memory_descriptors_and_tasks_where_they_began() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let (tasks, descriptors) = (
        server.monitor.metric("gridhall_tasks").await,
        server.monitor.metric("process_open_fds").await,
    );
    let (mut memory, mut visits) = (vec![server.monitor.metric(MEMORY).await], 0..);
    // The allocator and SQLite keep memory for reuse, so it is the last stage that must add none.
    for _stage in 0..3 {
        for _ in 0..rounds(40) {
            join_all(visits.by_ref().take(30).map(|number| short_session(&server, number))).await;
        }
        for gauge in [
            "gridhall_connections",
            "gridhall_players_online",
            "gridhall_matches_open",
            "gridhall_solver_jobs_waiting",
        ] {
            server.monitor.reaches(gauge, 0).await;
        }
        until("tasks", async || server.monitor.metric("gridhall_tasks").await <= tasks).await;
        until("descriptors", async || {
            server.monitor.metric("process_open_fds").await <= descriptors
        })
        .await;
        memory.push(server.monitor.metric(MEMORY).await);
    }
    println!(
        "{} visits; resident KiB at the start and after each third: {:?}",
        visits.start,
        memory.iter().map(|bytes| bytes >> 10).collect::<Vec<_>>()
    );
    assert!(memory[3] < memory[2] + 4 * MIB);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "a long run"]
async fn a_hundred_megabytes_with_no_newline_take_no_memory_and_stop_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::after(folder.path(), "export GRIDHALL_LIMITS_INPUT_BYTES=50000000/1s");
    let (mut ann, mut bo) = (Bot::account(server.ssh, "ann").await, Bot::guest(server.tcp).await);
    let before = server.monitor.metric(MEMORY).await;
    for mut flooder in [Bot::guest(server.tcp).await, Bot::account(server.ssh, "cy").await] {
        let mut players = duel(&mut ann, &mut bo, "tictactoe").await;
        let flood = async {
            for _ in 0..100 {
                flooder.write(&vec![b'x'; MIB as usize]).await.unwrap();
            }
        };
        tokio::join!(flood, play_moves(&mut players, &X_WINS));
        assert!(server.monitor.metric(MEMORY).await < before + 8 * MIB);
        flooder.refused("", "longer than").await;
    }
}
