//! Panics, a locked database, and solvers that never finish.

use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::game::inarow::Board;
use crate::game::inarow::solvers::{Choice, InARowSolver};
use crate::game::{Search, Solver, Solvers, Unsolved};

/// Thinks until it is cancelled, and once armed panics when it is described.
struct Faulty(Arc<AtomicBool>);

impl Solver for Faulty {
    fn name(&self) -> &str {
        "faulty"
    }

    fn summary(&self) -> &str {
        assert!(!self.0.load(Ordering::SeqCst), "armed");
        "faulty"
    }
}

impl InARowSolver for Faulty {
    fn choose(&self, _: &Board, search: &mut Search) -> Result<Choice, Unsolved> {
        *search = std::mem::take(search).with_time(Duration::MAX);
        loop {
            search.tick()?;
            std::thread::sleep(Duration::from_micros(50));
        }
    }
}

async fn hall_with(solver: Faulty) -> Hall {
    let mut solvers = Solvers::standard();
    solvers.inarow_mut().add(Box::new(solver)).unwrap();
    let folder = Arc::new(Home::sqlite());
    Hall::start(Server::builder().solvers(solvers), "", folder, Clock::standing_at(START)).await
}

#[tokio::test]
async fn a_panic_ends_one_session_and_still_restores_its_terminal() {
    let is_armed = Arc::<AtomicBool>::default();
    let hall = hall_with(Faulty(is_armed.clone())).await;
    let (mut ann, mut bo) =
        (Terminal::ssh(hall.ssh, "ann", "play gomoku").await, hall.guest().await);
    let mut cy = hall.account("cy").await;
    ann.sees("Your move").await;
    bo.ask("play gomoku", "state").await;
    is_armed.store(true, Ordering::SeqCst);
    ann.press("v").await.is_dismissed("A fault in the server").await;
    bo.send("solvers").await;
    bo.is_dismissed("A fault in the server").await;
    hall.monitor().reaches("gridhall_players_online", 1).await;
    assert_eq!(hall.monitor().metric("gridhall_panics_total").await, 2);
    cy.ask("play maze", "state").await;
}

#[tokio::test]
async fn one_player_who_keeps_every_solver_busy_starves_nobody() {
    let hall = hall_with(Faulty(Arc::default())).await;
    let (mut hogs, threads) =
        (Vec::new(), 2 * std::thread::available_parallelism().unwrap().get() + 2);
    for _ in 0..2 * threads {
        hogs.push(hall.account("hog").await);
        hogs.last_mut().unwrap().send("play gomoku faulty second").await;
    }
    clients::until("a queue", async || {
        hall.monitor().metric("gridhall_solver_jobs_waiting").await >= threads as u64
    })
    .await;
    let mut ann = hall.account("ann").await;
    ann.ask("play mines", "state").await;
    ann.ask("hint", "hint").await;
    ann.send("play tictactoe second").await;
    ann.state_where(|state| state["seq"] == 1).await;
    drop(hogs);
}

#[tokio::test]
async fn a_locked_database_refuses_a_move_and_costs_no_clock_time() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe 1+0").await;
    let [before, _] = play_moves(&mut players, &X_WINS[..2]).await;
    let lock = hall.database();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    players[0].refused(X_WINS[2], "nothing was changed").await;
    assert_eq!(players[1].ask("board", "state").await["board"], before["board"]);
    hall.wait(600);
    players[0].refused(X_WINS[2], "nothing was changed").await;
    assert!(hall.monitor().get("/health").await.starts_with("HTTP/1.1 503"));
    drop(lock);
    let [after, _] = play_moves(&mut players, &X_WINS[2..]).await;
    assert_eq!(
        (&after["status"], &after["players"][0]["clock_ms"]),
        (&json!("won"), &json!(60_000))
    );
    assert!(hall.monitor().get("/health").await.starts_with("HTTP/1.1 200"));
}

#[tokio::test]
async fn a_game_cannot_be_claimed_for_a_time_in_which_nobody_could_come_back() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe first").await, &X_WINS[..2]).await;
    drop(bo);
    ann.next("away").await;
    hall.wait(5);
    let lock = hall.database();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    ann.refused(X_WINS[2], "nothing was changed").await;
    hall.wait(600);
    drop(lock);
    ann.refused("claim", "in 55 s").await;
}

#[tokio::test]
async fn a_freeze_costs_no_player_any_time() {
    let hall = Hall::open().await;
    let (mut ann, mut bo, mut cy) =
        (hall.account("ann").await, hall.account("bo").await, hall.guest().await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe 1+0 rated").await;
    play_moves(&mut players, &X_WINS[..2]).await;
    let way = Hall::way_through(&cy.ask("play maze", "state").await);
    hall.wait(5);
    hall.clock.jump(Duration::from_secs(90));
    let [after, _] = play_moves(&mut players, &X_WINS[2..]).await;
    assert_eq!((text(&after["status"]), &after["players"][0]["clock_ms"]), ("won", &json!(55_000)));
    cy.send(&way).await;
    assert_eq!(cy.result().await["elapsed_ms"], 5_000);
}
