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

/// Removes the last events of the only match, as a failover may.
fn lose_events(hall: &Hall, events: u32) {
    let undo = format!(
        "UPDATE matches SET seq = seq - {events}; DELETE FROM events WHERE seq > (SELECT seq FROM matches)"
    );
    hall.database().execute_batch(&undo).unwrap();
}

#[tokio::test]
async fn a_move_that_was_meant_for_a_lost_position_is_refused_and_the_real_board_is_shown() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let mut players = duel(&mut ann, &mut bo, "gomoku first").await;
    let [kept, _] = play_moves(&mut players, &X_WINS[..2]).await;
    play_moves(&mut players, &X_WINS[2..4]).await;
    lose_events(&hall, 2);
    players[0].refused("9 9", "lost the last moves").await;
    for player in &mut players {
        assert_eq!(player.next("state").await["board"], kept["board"]);
    }
    assert!(text(&players[1].next("notice").await["message"]).contains("lost the last moves"));
    players[0].ask("9 9", "state").await;
    players[1].refused("9 10", "Look at the board").await;
    players[1].send("9 10").await;
    assert_eq!(players[0].next("state").await["seq"], 4);
}

#[tokio::test]
async fn a_move_is_not_added_to_another_log_of_the_same_length() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    ann.ask("play sudoku blank", "state").await;
    ann.ask("1 1 1", "state").await;
    let other = "UPDATE events SET at = at + 1, body = replace(body, '1 1 1', '1 1 2') WHERE body LIKE '%1 1 1%'";
    hall.database().execute_batch(other).unwrap();
    ann.refused("2 2 3", "lost the last moves").await;
    assert_eq!(ann.next("state").await["board"][0], "2........");
}

#[tokio::test]
async fn a_player_whom_a_failover_has_lost_is_stored_again_or_told() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    ann.ask("set bell off", "settings").await;
    hall.database().execute_batch("DELETE FROM keys; DELETE FROM players").unwrap();
    Bot::with_key(hall.ssh, "bo", "stranger").await;
    hall.clock.jump(Duration::from_secs(5));
    bo.is_dismissed("has lost its account").await;
    let keys = || hall.database().query_row("SELECT count(*) FROM keys", [], |row| row.get(0));
    clients::until("ann's key", async || keys() == Ok(2)).await;
    drop(ann);
    let mut ann = Bot::with_key(hall.ssh, "another", "ann").await;
    assert_eq!(
        (ann.name(), &ann.ask("set", "settings").await["bell"]),
        ("ann".into(), &json!("off"))
    );
}
