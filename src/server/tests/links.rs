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
