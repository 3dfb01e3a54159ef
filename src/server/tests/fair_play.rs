//! Sequences of commands by which one player could cheat or pester another.

use super::*;

async fn three(hall: &Hall) -> [Bot; 3] {
    [hall.account("ann").await, hall.account("bo").await, hall.account("cy").await]
}

#[tokio::test]
async fn an_abort_chooses_no_side_in_a_rated_game() {
    let hall = Hall::open().await;
    let [mut ann, mut bo, _] = three(&hall).await;
    let [x, o] = duel(&mut ann, &mut bo, "gomoku rated 3+2").await;
    for (ending, next_side) in [("abort", "O"), ("resign", "X")] {
        o.send(ending).await;
        o.result().await;
        o.ask("rematch", "waiting").await;
        x.next("challenge").await;
        x.ask("rematch", "state").await;
        assert_eq!(o.next("state").await["you"], next_side);
    }
}

#[tokio::test]
async fn whoever_aborts_a_rated_game_as_second_is_second_in_the_next() {
    let hall = Hall::open().await;
    let [mut ann, mut bo, _] = three(&hall).await;
    let mut seconds = Vec::new();
    for _ in 0..8 {
        let [x, o] = duel(&mut ann, &mut bo, "gomoku rated 3+2").await;
        hall.wait(1);
        o.send("abort").await;
        o.result().await;
        x.result().await;
        seconds.push(o.name());
    }
    assert!(seconds.iter().all(|name| *name == seconds[0]), "{seconds:?}");
}

#[tokio::test]
async fn a_seek_closes_when_its_maker_begins_another_game() {
    let hall = Hall::open().await;
    let [mut ann, mut bo, mut cy] = three(&hall).await;
    let seek = ann.ask("seek tictactoe 1+0", "waiting").await;
    duel(&mut ann, &mut bo, "gomoku first 1+10").await;
    assert_eq!(cy.ask("seeks", "seeks").await["games"], json!([]));
    cy.refused(&format!("join {}", text(&seek["match"])), "withdrawn").await;
    assert_eq!(cy.ask("quick", "waiting|state").await["type"], "waiting");
}

#[tokio::test]
async fn a_rematch_closes_when_its_maker_goes_on() {
    let hall = Hall::open().await;
    let [mut ann, mut bo, mut cy] = three(&hall).await;
    duel(&mut ann, &mut bo, "gomoku first 1+10").await;
    bo.send("resign").await;
    ann.result().await;
    ann.ask("rematch", "waiting").await;
    duel(&mut cy, &mut ann, "tictactoe 1+0").await;
    bo.next("closed").await;
    assert_eq!(bo.ask("rematch", "waiting|state").await["type"], "waiting");
}

#[tokio::test(flavor = "multi_thread")]
async fn of_two_seeks_of_one_player_that_are_taken_together_one_starts() {
    let hall = Hall::open().await;
    for _ in 0..8 {
        let (mut ann, mut bo, mut cy) =
            (hall.guest().await, hall.guest().await, hall.guest().await);
        let first = format!("join {}", text(&ann.ask("seek gomoku", "waiting").await["match"]));
        let second = format!("join {}", text(&ann.ask("seek tictactoe", "waiting").await["match"]));
        let (first, second) =
            tokio::join!(bo.ask(&first, "state|error"), cy.ask(&second, "state|error"));
        assert_ne!(first["type"], second["type"]);
    }
}

#[tokio::test]
async fn a_challenge_that_has_just_been_swapped_is_accepted_at_the_second_asking() {
    for (seconds, first_answer) in [(0, "error"), (2, "state")] {
        let hall = Hall::open().await;
        let [mut ann, mut bo, _] = three(&hall).await;
        for words in ["tictactoe", "gomoku rated 1+0"] {
            ann.ask(&format!("challenge bo {words}"), "waiting").await;
            bo.next("challenge").await;
        }
        hall.wait(seconds);
        assert_eq!(bo.ask("accept ann", "state|error").await["type"], first_answer);
        if first_answer == "error" {
            assert_eq!(bo.ask("accept ann", "state").await["game"], "gomoku");
        }
    }
}

#[tokio::test]
async fn an_accept_that_is_meant_for_a_challenge_agrees_no_draw() {
    let hall = Hall::open().await;
    let [mut ann, mut bo, mut cy] = three(&hall).await;
    play_moves(&mut duel(&mut ann, &mut bo, "gomoku first").await, &X_WINS[..2]).await;
    cy.ask("challenge bo tictactoe", "waiting").await;
    bo.next("challenge").await;
    ann.send("draw").await;
    bo.next("offer").await;
    bo.refused("accept", "ann offers a draw").await;
    cy.send("cancel").await;
    bo.next("closed").await;
    bo.refused("accept cy", "no challenge").await;
    bo.send("accept ann").await;
    assert_eq!(bo.result().await["reason"], "agreed");
}

#[tokio::test]
async fn a_mute_stays_with_a_key_that_leaves_its_account() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    let code = ann.ask("link", "code").await["code"].clone();
    Bot::with_key(hall.ssh, "other", "laptop")
        .await
        .ask(&format!("link {}", text(&code)), "hello")
        .await;
    hall.admin("mute ann 1h").await;
    let keys = ann.ask("keys", "keys").await["keys"].clone();
    let other = keys.as_array().unwrap().iter().find(|key| key["current"] == false).unwrap();
    ann.ask(&format!("unlink {}", text(&other["fingerprint"])), "keys").await;
    Bot::with_key(hall.ssh, "other", "laptop").await.refused("say hello", "muted you for 1h").await;
    ann.send("delete ann").await;
    ann.is_dismissed("deleted").await;

    let hall = hall.restart_after(60).await;
    let mut ann = hall.account("ann").await;
    ann.refused("say hello", "muted you for 59m").await;
    assert_eq!(hall.admin("unmute ann").await.trim(), "Lifted the mute on ann.");
    ann.ask("say hello", "chat").await;
    Bot::with_key(hall.ssh, "other", "laptop").await.ask("say hello", "chat").await;
}
