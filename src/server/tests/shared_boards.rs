//! Several people on one puzzle, and races for those who watch them.

use super::*;

/// Each has seen the board.
async fn together(hall: &Hall, words: &str) -> ([Bot; 2], Value) {
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    ann.ask(&format!("challenge bo {words} coop"), "waiting").await;
    bo.next("challenge").await;
    let state = bo.ask("accept", "state").await;
    ann.next("state").await;
    ([ann, bo], state)
}

/// The cells that show this symbol, as moves name them.
fn cells(state: &Value, symbol: char) -> Vec<String> {
    let rows = (1..).zip(state["board"].as_array().unwrap());
    let cells = rows.flat_map(|(row, line)| {
        (1..).zip(text(line).chars()).map(move |(column, own)| (row, column, own))
    });
    cells
        .filter(|cell| cell.2 == symbol)
        .map(|(row, column, _)| format!("{row} {column}"))
        .collect()
}

#[tokio::test]
async fn a_board_is_won_together_with_a_share_each_and_no_record() {
    let hall = Hall::open().await;
    let ([mut ann, mut bo], _) = together(&hall, "sudoku easy seed=1").await;
    let moves = hall.solution("sudoku easy seed=1").await;
    let (few, rest) = moves.split_at(moves.len() / 4);
    for (player, moves) in [(&mut ann, few), (&mut bo, rest)] {
        for text in moves {
            player.send(text).await;
            player.state_where(|state| state["last"] == *text).await;
        }
    }
    let end = ann.result().await;
    let share = (few.len() * 100 + moves.len() / 2) / moves.len();
    for (seat, share) in [share, 100 - share].into_iter().enumerate() {
        assert_eq!(
            (&end["players"][seat]["status"], &end["players"][seat]["share"]),
            (&json!("won"), &json!(share))
        );
    }
    assert_eq!(ann.ask("profile", "profile").await["records"], json!([]));
    assert_eq!(ann.ask("stats", "stats").await["games"][0]["against"], "team");
}

#[tokio::test]
async fn two_flags_that_cross_make_one_and_a_later_one_takes_it_away() {
    let hall = Hall::open().await;
    let ([mut ann, mut bo], state) = together(&hall, "mines").await;
    let hidden = cells(&state, '#');
    let flag = |place: usize| format!("flag {}", hidden[place]);
    ann.send(&flag(0)).await;
    bo.state_where(|state| state["seq"] == 1).await;
    assert_eq!(cells(&bo.ask(&flag(0), "state").await, 'F'), hidden[..1]);
    ann.send(&flag(1)).await;
    bo.send(&flag(2)).await;
    assert_eq!(cells(&bo.state_where(|state| state["seq"] == 3).await, 'F'), hidden[..3]);
    hall.wait(1);
    assert_eq!(cells(&bo.ask(&flag(1), "state").await, 'F').len(), 2);
    // Ann cannot have meant to open a cell that she saw flagged.
    ann.state_where(|state| state["seq"] == 4).await;
    ann.refused(&hidden[1], "just changed").await;
}

#[tokio::test]
async fn a_digit_never_replaces_one_that_its_player_did_not_see() {
    let hall = Hall::open().await;
    let ([mut ann, mut bo], state) = together(&hall, "sudoku").await;
    let cell = &cells(&state, '.')[0];
    ann.ask(&format!("{cell} 1"), "state").await;
    bo.state_where(|state| state["seq"] == 1).await;
    bo.refused(&format!("{cell} 2"), "just changed").await;
    bo.refused("undo", "nothing to undo").await;
    assert_eq!(bo.ask(&format!("{cell} 2"), "state").await["seq"], 2);
    ann.refused("undo", "moved since").await;
    for words in ["maze coop", "gomoku coop"] {
        ann.refused(&format!("seek {words}"), "coop is for").await;
    }
    ann.refused("seek mines coop 3+0", "no clock").await;
}

#[tokio::test]
async fn a_cursor_is_seen_with_its_name_and_one_who_gives_up_leaves_the_rest_to_play() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, Terminal::ssh(hall.ssh, "bo", "").await);
    bo.sees("Leaderboards").await;
    ann.ask("challenge bo sudoku coop", "waiting").await;
    bo.sees("together").await.press("y").await.sees("0%").await;
    let first = ann.next("cursors").await["cursors"][0].clone();
    bo.press("s").await;
    assert_eq!(
        ann.next("cursors").await["cursors"][0],
        json!({"name": "bo", "cell": [first["cell"][0].as_u64().unwrap() + 1, first["cell"][1]]})
    );
    ann.refused("point 10 1", "from 1 to 9").await;
    ann.send("point 9 9").await;
    bo.sees("a┃").await;
    ann.send("resign").await;
    let end = ann.result().await;
    assert_eq!((&end["players"][1]["status"], &end["reason"]), (&json!("playing"), &Value::Null));
}

/// Returns once the boards are shown.
async fn race(hall: &Hall, words: &str) -> ([Bot; 3], String) {
    let mut racers =
        [hall.account("ann").await, hall.account("bo").await, hall.account("cy").await];
    racers[0].ask(&format!("challenge bo,cy {words}"), "waiting").await;
    for racer in &mut racers[1..] {
        racer.next("challenge").await;
        racer.send("accept").await;
    }
    for racer in &mut racers {
        racer.next("countdown").await;
    }
    hall.wait(3);
    let mut way = String::new();
    for racer in &mut racers {
        way = Hall::way_through(&racer.next("state").await);
    }
    (racers, way)
}

#[tokio::test]
async fn boards_are_shown_to_spectators_and_finished_racers_unless_the_race_is_rated() {
    for (words, is_shown) in [("maze", true), ("maze 5+0 rated", false)] {
        let hall = Hall::open().await;
        let ([mut ann, mut bo, _cy], way) = race(&hall, words).await;
        let has_boards = |state: &Value| state["players"][2]["board"].is_array();
        let mut fan = hall.guest().await;
        assert_eq!(has_boards(&fan.ask("watch ann", "state").await), is_shown);
        assert_eq!(bo.next("spectators").await["count"], 1);
        ann.send(&way).await;
        assert_eq!(has_boards(&ann.result().await), is_shown);
        assert!(!has_boards(&bo.ask("board", "state").await));
        drop(fan);
        assert_eq!(bo.next("spectators").await["count"], 0);
    }
}

#[tokio::test]
async fn the_last_racer_may_play_on_and_spectators_follow_the_rematch() {
    let hall = Hall::open().await;
    let ([mut ann, mut bo, mut cy], way) = race(&hall, "maze 7x7").await;
    let mut fan = Terminal::ssh(hall.ssh, "dee", "watch ann").await;
    fan.until("three boards", |screen| screen.lines().any(|line| line.matches('@').count() == 3))
        .await;
    cy.ask(&way[..1], "state").await;
    hall.wait(20);
    for racer in [&mut ann, &mut bo] {
        racer.send(&way).await;
        racer.result().await;
    }
    let end = cy.result().await;
    fan.sees("wins").await;
    let going_on = cy.ask("continue", "state").await;
    assert_eq!((&going_on["board"], &going_on["elapsed_ms"]), (&end["board"], &json!(20_000)));
    assert_eq!(cy.ask(&way[1..], "state").await["status"], "won");

    ann.ask("rematch", "waiting").await;
    for racer in [&mut bo, &mut cy] {
        racer.next("challenge").await;
        racer.send("accept").await;
    }
    fan.sees("Starting").await;
}
