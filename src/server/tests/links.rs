//! A node whose link to PostgreSQL breaks, while another's holds.

use super::*;
use crate::databases::{Link, Mishap, State};

/// The second node is the one behind the link.
async fn pair() -> ([Hall; 2], Link) {
    let home = Home::postgres().await;
    let link = Link::to(&home).await;
    (Hall::pair(home, &link.db).await, link)
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_node_asks_nothing_about_a_match_that_is_not_its_players() {
    let ([first, second], link) = pair().await;
    let (mut ann, mut bo) = (first.account("ann").await, second.account("bo").await);
    let id = ann.ask("play maze", "state").await["match"].clone();
    let own = bo.ask("play maze", "state").await["match"].clone();
    let board = ann.ask("board", "state").await;
    ann.ask(&Hall::way_through(&board), "state").await;
    clients::until("a poll", async || link.has_carried("shelf = 'offered'")).await;
    assert!(link.has_carried(text(&own)) && !link.has_carried(text(&id)));
    bo.ask(&format!("watch {}", text(&id)), "state").await;
    assert!(link.has_carried(text(&id)));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_node_that_cannot_listen_plays_on_by_the_poll() {
    let ([first, second], link) = pair().await;
    second.monitor().reaches("gridhall_listening", 1).await;
    link.set(State::Deaf);
    second.monitor().reaches("gridhall_listening", 0).await;
    let (mut ann, mut bo) = (first.account("ann").await, second.account("bo").await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe first").await;
    players[0].send("say still there?").await;
    assert_eq!(players[1].next("chat").await["text"], "still there?");
    assert_eq!(play_moves(&mut players, &X_WINS).await[1]["status"], "lost");
    link.set(State::Up);
    second.monitor().reaches("gridhall_listening", 1).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_step_whose_answer_was_lost_is_taken_once() {
    let ([_first, second], link) = pair().await;
    let mut ann = second.account("ann").await;
    let way = Hall::way_through(&ann.ask("play maze", "state").await);
    for (steps, mishap) in [(1, Mishap::AnswerLost), (2, Mishap::CommitLost)] {
        link.plan("\"move\"", mishap);
        assert_eq!(ann.ask(&way[steps - 1..steps], "state").await["steps"], steps);
        assert!(link.has_struck());
    }
    link.plan("\"move\"", Mishap::AnswerLostAndDown);
    assert_eq!(ann.ask(&way[2..3], "error").await["in_doubt"], true);
    assert_eq!(ann.ask("board", "state").await["steps"], 2);
    link.set(State::Up);
    assert_eq!(ann.next("state").await["steps"], 3);
    assert_eq!(ann.ask(&way[3..], "state").await["steps"], way.len());
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_node_that_is_cut_off_says_so_costs_no_time_and_comes_back_by_itself() {
    for state in [State::Down, State::Silent] {
        let ([first, second], link) = pair().await;
        let (mut ann, mut bo) = (second.account("ann").await, first.account("bo").await);
        let mut screen = Terminal::ssh(second.ssh, "cy", "").await;
        let mut players = duel(&mut ann, &mut bo, "tictactoe 1+0 first").await;
        play_moves(&mut players, &X_WINS[..2]).await;
        link.set(state);
        // Ann's flag is due, but her node has not been heard from since.
        first.wait(90);
        assert_eq!(players[0].next("storage").await["available"], false);
        screen.sees("storage is away").await;
        assert_eq!(players[1].next("away|state").await["name"], "ann");
        first.monitor().reaches("gridhall_nodes", 1).await;
        assert_eq!(players[1].ask("who", "who").await["online"], 1);

        link.set(State::Up);
        assert_eq!(players[0].next("storage").await["available"], true);
        players[1].next("back").await;
        screen.until("the header", |screen| screen.contains("3 online")).await;
        let [won, _] = play_moves(&mut players, &X_WINS[2..]).await;
        assert_eq!((text(&won["status"]), &won["players"][0]["clock_ms"]), ("won", &json!(60_000)));
        Terminal::ssh(first.ssh, "dee", "").await.sees("4 online").await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_player_who_left_while_the_store_was_away_is_found_to_have_left() {
    let ([first, second], link) = pair().await;
    let (mut ann, mut bo, mut cy) =
        (second.account("ann").await, first.account("bo").await, second.account("cy").await);
    play_moves(&mut duel(&mut ann, &mut bo, "gomoku first").await, &X_WINS[..2]).await;
    link.set(State::Down);
    cy.refused("play maze", "nothing was changed").await;
    drop(ann);
    second.monitor().reaches("gridhall_matches_open", 0).await;
    link.set(State::Up);
    assert_eq!(bo.next("away").await["name"], "ann");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn nobody_can_make_a_flag_fall_for_a_player_whose_node_is_silent() {
    let ([first, second], link) = pair().await;
    let (mut ann, mut bo) = (second.account("ann").await, first.account("bo").await);
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 1+0 first").await, &X_WINS[..2]).await;
    link.set(State::Silent);
    first.wait(90);
    bo.send("draw").await;
    let state = bo.ask("board", "state").await;
    assert_eq!(
        (text(&state["status"]), &state["players"][0]["clock_ms"]),
        ("playing", &json!(60_000))
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_spectators_node_that_is_cut_off_gives_the_players_no_time() {
    let ([first, second], link) = pair().await;
    let (mut ann, mut bo, mut fan) =
        (first.account("ann").await, first.account("bo").await, second.account("fan").await);
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 1+0 first").await, &X_WINS[..2]).await;
    fan.ask("watch ann", "state").await;
    link.set(State::Down);
    fan.next("storage").await;
    first.wait(20);
    first.monitor().get("/health").await;
    fan.refused("play maze", "nothing was changed").await;
    link.set(State::Up);
    fan.next("storage").await;
    assert_eq!(ann.ask(X_WINS[2], "state").await["players"][0]["clock_ms"], 40_000);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a PostgreSQL server, named by TEST_POSTGRES_URL"]
async fn a_move_that_a_failover_has_lost_is_taken_back_and_play_goes_on() {
    let ([_first, second], link) = pair().await;
    let mut ann = second.account("ann").await;
    let way = Hall::way_through(&ann.ask("play maze", "state").await);
    ann.ask(&way[..1], "state").await;
    link.set(State::Down);
    ann.next("storage").await;
    second
        .folder
        .ask("DELETE FROM events WHERE body LIKE '%\"move\"%'; UPDATE matches SET seq = seq - 1")
        .await;
    link.set(State::Up);
    ann.next("storage").await;
    ann.ask("help", "help").await;
    assert_eq!(ann.ask("board", "state").await["steps"], 0);
    ann.send(&way).await;
    assert_eq!(ann.result().await["steps"], way.len());
}
