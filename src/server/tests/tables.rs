//! Friends who stay together from game to game.

use super::*;

/// The first is its host.
pub(super) async fn seat_all(players: &mut [Bot]) -> String {
    let code = text(&players[0].ask("table", "table").await["code"]).to_owned();
    for player in &mut players[1..] {
        player.ask(&format!("join {code}"), "table").await;
    }
    code
}

async fn table_where(bot: &mut Bot, holds: impl Fn(&Value) -> bool) -> Value {
    loop {
        let table = bot.next("table").await;
        if holds(&table) {
            return table;
        }
    }
}

fn column(table: &Value, key: &str) -> Vec<Value> {
    table["players"].as_array().unwrap().iter().map(|player| player[key].clone()).collect()
}

#[tokio::test]
async fn the_winner_stays_on_while_the_rest_watch_and_talk() {
    let hall = Hall::open().await;
    let mut all = [hall.account("ann").await, hall.account("bo").await, hall.account("cy").await];
    seat_all(&mut all).await;
    let [ann, bo, cy] = &mut all;
    bo.refused("table maze", "ann decides").await;
    ann.refused("table gomoku 3+2 rated", "casual").await;
    assert_eq!(ann.ask("table tictactoe", "state").await["you"], "O");
    bo.next("state").await;
    assert_eq!(cy.next("state").await["seat"], Value::Null);
    ann.refused("table maze", "not over").await;
    cy.send("say go on").await;
    assert_eq!(
        bo.next("chat").await,
        json!({"type": "chat", "room": "table", "from": "cy", "text": "go on"})
    );
    play_moves(&mut [bo, ann], &X_WINS).await;
    let table = table_where(cy, |table| table["games"] == 1).await;
    assert_eq!(
        (column(&table, "name"), column(&table, "score")),
        (vec![json!("bo"), json!("ann"), json!("cy")], vec![json!(1.0), json!(0.0), json!(0.0)])
    );
    let next = ann.ask("rematch", "state").await;
    assert_eq!(
        (column(&next, "name"), &next["seat"]),
        (vec![json!("cy"), json!("bo")], &Value::Null)
    );
    ann.send("table stop").await;
    assert_eq!(cy.result().await["status"], "aborted");
}

#[tokio::test]
async fn talk_and_score_outlast_a_restart_and_the_host() {
    let hall = Hall::open().await;
    let mut all = [hall.account("ann").await, hall.account("bo").await, hall.account("cy").await];
    let code = seat_all(&mut all).await;
    let [ann, bo, _] = &mut all;
    for line in 0..45 {
        hall.wait(2);
        ann.ask(&format!("say line {line}"), "chat").await;
    }
    ann.ask("table gomoku", "state").await;
    bo.next("state").await;
    ann.send("resign").await;
    table_where(bo, |table| table["games"] == 1).await;
    drop(all);

    let hall = hall.restart_after(60).await;
    let mut cy = hall.account("cy").await;
    let table = cy.next("table").await;
    assert_eq!(
        (&table["host"], &table["players"][0]),
        (&json!("cy"), &json!({"name": "bo", "score": 1.0, "status": "offline"}))
    );
    assert_eq!(cy.next("chat").await["text"], "line 5");
    cy.refused("table next", "needs two").await;
    cy.refused("table listed", "Only its host").await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    ann.ask("table leave", "left_table").await;
    table_where(&mut cy, |table| table["host"] == "bo" && column(table, "name").len() == 2).await;
    bo.ask("table leave", "left_table").await;
    assert_eq!(bo.ask(&format!("table join {code}"), "table").await["players"][0]["score"], 1.0);
    cy.send("table remove bo").await;
    bo.next("left_table").await;
    bo.refused(&format!("join {code}"), "removed").await;
}

#[tokio::test]
async fn a_table_seats_32_who_all_race_and_is_listed_only_if_asked() {
    let hall = Hall::open().await;
    let mut all = futures_util::future::join_all((0..32).map(|_| hall.guest())).await;
    let code = seat_all(&mut all).await;
    let mut late = hall.guest().await;
    late.refused(&format!("join {code}"), "full").await;
    assert_eq!(late.ask("tables", "tables").await["tables"], json!([]));
    all[0].send("table listed maze").await;
    for racer in &mut all {
        racer.next("countdown").await;
    }
    assert_eq!(late.ask("tables", "tables").await["tables"][0]["id"], code);
    hall.wait(3);
    let state = all[31].next("state").await;
    assert_eq!(column(&state, "name").len(), 32);
    assert!(
        !late
            .ask(&format!("watch {}", text(&state["match"])), "state")
            .await
            .to_string()
            .contains(&code)
    );
}

#[tokio::test]
async fn an_idle_table_closes_and_the_hall_has_a_limit() {
    let hall = Hall::with("[limits]\ngatherings = 1\nidle_time = '30d'").await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    ann.ask("table", "table").await;
    bo.refused("table", "too many").await;
    hall.wait(24 * 60 * 60);
    ann.next("left_table").await;
    bo.ask("table", "table").await;
    hall.wait(60 * 60);
    ann.ask("table", "table").await;
    bo.next("left_table").await;
}

#[tokio::test]
async fn after_too_many_wrong_codes_the_right_one_is_refused_too() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let code = text(&ann.ask("table", "table").await["code"]).to_owned();
    for _ in 0..5 {
        bo.refused("table join aaaaa-aaaaa", "code").await;
    }
    for command in ["table join", "join", "tournament show"] {
        bo.refused(&format!("{command} {code}"), "Too many").await;
    }
}

#[tokio::test]
async fn a_deleted_account_leaves_its_table_and_its_name_leaves_the_talk() {
    let hall = Hall::open().await;
    let mut all = [hall.account("ann").await, hall.account("bo").await];
    seat_all(&mut all).await;
    let [ann, bo] = &mut all;
    ann.ask("say farewell", "chat").await;
    ann.send("delete ann").await;
    table_where(bo, |table| column(table, "name") == ["bo"]).await;
    clients::until("the name to go", async || {
        hall.account("bo").await.next("chat").await["from"] != "ann"
    })
    .await;
}

#[tokio::test]
async fn on_screen_a_table_is_opened_joined_and_played_at() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) =
        (Terminal::ssh(hall.ssh, "ann", "").await, Terminal::ssh(hall.ssh, "bo", "").await);
    ann.sees("Tables").await.press("os\r").await.sees("To join").await;
    bo.sees("ann's table")
        .await
        .press("\t\t\r")
        .await
        .sees("ann chooses")
        .await
        .press("thello\r")
        .await;
    ann.sees("bo: hello")
        .await
        .press("\r\r")
        .await
        .sees("bo to move")
        .await
        .sees("bo: hello")
        .await;
    bo.sees("Your move").await.press("ms\ry").await;
    ann.sees("to the table")
        .await
        .press("\r")
        .await
        .sees("SCORE (1 game)")
        .await
        .sees("Enter: start")
        .await;
}
