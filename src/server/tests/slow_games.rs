//! Games with days for each move, between players who come and go.

use super::*;

const DAY: u64 = 24 * 60 * 60;

/// Ann has X, and each has moved once. Both have left.
async fn begin(hall: &Hall, rival: &str) -> String {
    let (mut ann, mut other) = (hall.account("ann").await, hall.account(rival).await);
    let [state, _] =
        play_moves(&mut duel(&mut ann, &mut other, "gomoku days=3 first").await, &["8 8", "7 7"])
            .await;
    text(&state["match"]).into()
}

#[tokio::test]
async fn a_challenge_waits_for_somebody_offline_through_a_restart_for_14_days() {
    let hall = Hall::open().await;
    drop((hall.account("bo").await, hall.account("cy").await));
    let mut ann = hall.account("ann").await;
    for name in ["bo", "cy"] {
        assert_eq!(
            ann.ask(&format!("challenge {name} gomoku days=3 first"), "waiting").await["days"],
            3
        );
    }
    // A game in real time leaves them standing.
    duel(&mut ann, &mut hall.guest().await, "tictactoe").await;
    drop(ann);
    let hall = hall.restart_after(13 * DAY).await;
    let mut bo = hall.account("bo").await;
    let state = bo.ask("accept ann", "state").await;
    assert_eq!((&state["days"], &state["you"]), (&json!(3), &json!("O")));
    let mut cy = hall.account("cy").await;
    cy.next("challenge").await;
    hall.wait(DAY);
    assert_eq!(cy.next("closed").await["reason"], "expired");
}

#[tokio::test]
async fn it_runs_out_of_time_across_a_restart_and_is_never_lost_for_absence() {
    let hall = Hall::open().await;
    let id = begin(&hall, "bo").await;
    hall.wait(2 * DAY);
    // The hour for which the server is down is given back.
    let hall = hall.restart_after(3600).await;
    hall.wait(DAY - 1);
    let mut bo = hall.account("bo").await;
    let state = bo.ask(&format!("resume {id}"), "state").await;
    assert_eq!(
        (&state["status"], &state["players"][0]["clock_ms"]),
        (&json!("playing"), &json!(1000))
    );
    bo.refused("claim", "on time").await;
    bo.ask("leave", "notice").await;
    hall.wait(1);
    assert_eq!(bo.next("slow_game").await["status"], "won");
    assert_eq!(bo.ask(&format!("resume {id}"), "state").await["reason"], "time");
}

#[tokio::test]
async fn each_move_has_its_own_days_and_tells_the_opponent() {
    let hall = Hall::open().await;
    let id = begin(&hall, "bo").await;
    hall.wait(2 * DAY);
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    bo.refused("resume next", "No other slow game").await;
    ann.ask("resume next", "state").await;
    let state = ann.ask("9 9", "state").await;
    assert_eq!(
        [0, 1].map(|seat| state["players"][seat]["clock_ms"].as_u64()),
        [Some(3 * DAY * 1000); 2]
    );
    assert_eq!(bo.next("slow_game").await["match"], id);
    assert_eq!(
        bo.ask("games", "games").await["games"][0]["your_move_by_ms"],
        START.0 + (5 * DAY * 1000) as i64
    );
}

#[tokio::test]
async fn the_lobby_and_a_shell_prompt_say_whose_move_it_is() {
    let hall = Hall::open().await;
    for rival in ["bo", "cy"] {
        begin(&hall, rival).await;
        hall.wait(3600);
    }
    let (listed, status) = one_shot(hall.ssh, "ann", "games").await;
    assert!(
        status == 0
            && listed.starts_with("Your move in 2 games\n")
            && listed.contains("2d 22h left"),
        "{listed}"
    );
    let mut ann = Terminal::ssh(hall.ssh, "ann", "").await;
    ann.sees("Your move in 2 games").await.press(">").await.sees("2d 22h").await.sees("bo").await;
    ann.press("d\r")
        .await
        .sees("bo to move")
        .await
        .press(">")
        .await
        .sees("2d 23h")
        .await
        .sees("cy")
        .await;
    ann.press("q").await.sees("Your move in 1 game").await;
}

#[tokio::test]
async fn a_slow_seek_outlives_its_maker_and_is_no_quick_match() {
    let hall = Hall::open().await;
    hall.account("ann").await.ask("seek gomoku days=2 rated", "waiting").await;
    hall.wait(DAY);
    let mut bo = hall.account("bo").await;
    bo.ask("quick gomoku", "waiting").await;
    assert_eq!(bo.ask("seek gomoku days=2 rated", "state").await["rated"], true);
    for (words, cause) in [
        ("gomoku days=15", "1 to 14"),
        ("maze days=3", "take turns"),
        ("gomoku days=3 3+2", "not both"),
    ] {
        bo.refused(&format!("seek {words}"), cause).await;
    }
}

#[tokio::test]
async fn slow_challenges_leave_room_for_those_in_real_time() {
    let hall = Hall::with("[limits]\nopen_challenges = 1").await;
    let (mut ann, _bo, mut cy) =
        (hall.account("ann").await, hall.account("bo").await, hall.account("cy").await);
    ann.ask("challenge bo gomoku days=3", "waiting").await;
    cy.refused("challenge bo gomoku days=3", "bo").await;
    ann.ask("challenge bo gomoku", "waiting").await;
}

#[tokio::test]
async fn accepting_one_does_not_take_a_player_from_a_running_clock() {
    let hall = Hall::open().await;
    let (mut ann, mut bo, mut cy) =
        (hall.account("ann").await, hall.account("bo").await, hall.account("cy").await);
    duel(&mut ann, &mut bo, "tictactoe 3+2").await;
    cy.ask("challenge ann gomoku days=3", "waiting").await;
    ann.next("challenge").await;
    ann.ask("accept cy", "started").await;
    assert_eq!(ann.ask("board", "state").await["game"], "tictactoe");
}
