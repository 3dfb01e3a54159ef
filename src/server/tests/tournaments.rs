//! Arenas and leagues, from their first entry to their podium.

use super::*;

async fn entered<const N: usize>(halls: [&Hall; N], words: &str) -> (String, [Bot; N]) {
    let mut players = Vec::new();
    for (hall, name) in halls.into_iter().zip(["ann", "bo", "cy", "dee"]) {
        players.push(hall.account(name).await);
    }
    let id =
        text(&players[0].ask(&format!("tournament new {words} bots"), "tournament").await["id"])
            .to_owned();
    for player in &mut players {
        player.ask(&format!("tournament join {id}"), "tournament").await;
    }
    (id, players.try_into().ok().unwrap())
}

async fn new_game(player: &mut Bot) -> Value {
    player.state_where(|state| state["status"] == "playing").await
}

/// The one whose name comes later in the alphabet resigns each game, until they have had so many.
async fn play_by_name(player: &mut Bot, games: u64) {
    let mut resigned = Value::Null;
    loop {
        let news = player.next("state|standing|tournament").await;
        let own = if news["type"] == "tournament" { &news["you"] } else { &news };
        if own["won"]
            .as_u64()
            .zip(own["lost"].as_u64())
            .is_some_and(|(won, lost)| won + lost >= games)
        {
            return;
        }
        let mut players = news["players"].as_array().into_iter().flatten();
        if news["status"] == "playing"
            && news["match"] != resigned
            && players.any(|other| *text(&other["name"]) < *player.name())
        {
            resigned = news["match"].clone();
            player.send("resign").await;
        }
    }
}

pub(super) async fn finished(player: &mut Bot, id: &str) -> Value {
    let mut shown = player.ask(&format!("tournament show {id}"), "tournament").await;
    while shown["status"] != "finished" {
        shown = player.next("tournament").await;
    }
    shown
}

fn points(shown: &Value) -> Vec<(&str, f64)> {
    shown["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|own| (text(&own["name"]), own["points"].as_f64().unwrap()))
        .collect()
}

#[tokio::test]
async fn it_has_defaults_and_says_what_is_wrong_with_its_options() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let usual = ann.ask("tournament new arena gomoku", "tournament").await;
    assert_eq!(
        [&usual["starts_ms"], &usual["ends_ms"], &usual["private"]],
        [&json!(START.0 + 300_000), &json!(START.0 + 2_100_000), &json!(false)]
    );
    let id = text(&usual["id"]);
    bo.refused(&format!("tournament join {id}"), "for people").await;
    bo.refused(&format!("tournament cancel {id}"), "Only its host").await;
    for (start, seconds) in
        [("now", 0), ("2", 120), ("90s", 90), ("9:30", 77_400), ("2030-01-02T12:00", 86_400)]
    {
        let made = ann
            .ask(&format!("tournament new league mines start={start} private"), "tournament")
            .await;
        assert_eq!(made["starts_ms"], START.0 + 1000 * seconds, "{start}");
    }
    let named =
        ann.ask("tournament new arena maze NAME=“五年级 Cup” minutes=10", "tournament").await;
    assert_eq!(named["name"], "五年级 Cup");
    assert_eq!(
        bo.ask("tournaments", "tournaments").await["tournaments"].as_array().unwrap().len(),
        2
    );
    for (words, cause) in [
        ("swiss gomoku", "arena"),
        ("arena gomoku days=2", "league"),
        ("arena mines coop", "no coop"),
        ("arena gomoku minutes=0", "minutes="),
        ("arena gomoku start=soon", "start="),
        ("arena gomoku start=18446744073709551615s1000ms", "start="),
        ("arena gomoku start=40d", "30 days"),
        ("arena gomoku name=\"open", "closing"),
        ("arena sudoku blank", "blank"),
    ] {
        bo.refused(&format!("tournament new {words}"), cause).await;
    }
    bo.refused("tournament show aaaaa-aaaaa", "code").await;
    assert_eq!(
        ann.ask(&format!("tournament cancel {id}"), "tournament").await["status"],
        "cancelled"
    );
}

#[tokio::test]
async fn an_arena_goes_on_through_a_restart_and_keeps_its_standings() {
    let hall = Hall::open().await;
    let (id, [mut ann, mut bo]) = entered([&hall; 2], "arena tictactoe minutes=10 private").await;
    hall.wait(300);
    tokio::join!(play_by_name(&mut ann, 3), play_by_name(&mut bo, 3));
    let running = new_game(&mut ann).await;
    assert_eq!(running["tournament"], id);
    ann.refused("abort", "cannot be aborted").await;
    new_game(&mut bo).await;

    let hall = hall.restart_after(5).await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    assert_eq!(new_game(&mut ann).await["match"], running["match"]);
    ann.ask(&format!("tournament leave {id}"), "tournament").await;
    ann.send("resign").await;
    while bo.next("standing").await["won"] != 1 {}
    hall.wait(600);
    let end = finished(&mut bo, &id).await;
    assert_eq!(
        (points(&end), &end["games"], &end["winner"]),
        (vec![("ann", 8.0), ("bo", 2.0)], &json!(4), &json!("ann"))
    );

    let hall = hall.restart_after(5).await;
    let (csv, _) = one_shot(hall.ssh, "cy", &format!("tournament csv {id}")).await;
    assert_eq!(
        csv,
        "place,name,points,tie_break,games,won,drawn,lost,bot\n1,ann,8,1750,4,3,0,1,true\n2,bo,2,1250,4,1,0,3,true\n"
    );
    for (name, is_listed) in [("bo", true), ("cy", false)] {
        assert_eq!(one_shot(hall.ssh, name, "tournaments").await.0.contains(&id), is_listed);
    }
}

#[tokio::test]
async fn a_league_is_not_held_up_by_somebody_who_stays_away() {
    let hall = Hall::open().await;
    let (id, [mut ann, mut bo, cy]) = entered([&hall; 3], "league gomoku 3+2 rated").await;
    drop(cy);
    hall.monitor().reaches("gridhall_players_online", 2).await;
    ann.ask(&format!("tournament start {id}"), "tournament").await;
    let outwait = async |player: &mut Bot| {
        hall.wait(60);
        new_game(player).await;
        hall.wait(30);
        assert_eq!(player.result().await["reason"], "abandoned");
    };
    outwait(&mut bo).await;
    tokio::join!(play_by_name(&mut ann, 1), play_by_name(&mut bo, 2));
    outwait(&mut ann).await;
    assert_eq!(points(&finished(&mut ann, &id).await), [("ann", 2.0), ("bo", 1.0), ("cy", 0.0)]);
    assert_eq!(
        ann.ask("profile", "profile").await["ratings"][0]["games"],
        1,
        "a walkover is not rated"
    );
}

#[tokio::test]
async fn a_slow_league_has_all_its_games_at_once() {
    let hall = Hall::open().await;
    let (id, [mut ann, ..]) = entered([&hall; 4], "league tictactoe days=2").await;
    hall.wait(300);
    clients::until("three games", async || {
        one_shot(hall.ssh, "ann", "games").await.0.matches("Tic-tac-toe").count() == 3
    })
    .await;
    ann.ask("resume next", "state").await;
    ann.ask("1 1", "state").await;
    hall.wait(2 * 24 * 60 * 60);
    // Whoever was to move has lost, and ann has moved in one game of the two that she began.
    let end = finished(&mut ann, &id).await;
    assert_eq!(
        (&end["games"], &end["you"]["points"], &end["id"]),
        (&json!(6), &json!(2.0), &json!(id))
    );
}

#[tokio::test]
async fn two_arenas_never_have_one_player_at_once() {
    let hall = Hall::open().await;
    let (_, [mut ann, mut bo]) = entered([&hall; 2], "arena tictactoe").await;
    let second = ann.ask("tournament new arena tictactoe bots", "tournament").await;
    for player in [&mut ann, &mut bo] {
        player.ask(&format!("tournament join {}", text(&second["id"])), "tournament").await;
    }
    hall.wait(300);
    for _ in 0..3 {
        let game = new_game(&mut ann).await;
        assert_eq!(new_game(&mut bo).await["match"], game["match"]);
        assert_eq!(ann.ask("games", "games").await["games"].as_array().unwrap().len(), 1);
        bo.send("resign").await;
        ann.result().await;
    }
}

#[tokio::test]
async fn cancelling_ends_casual_games_and_leaves_rated_ones() {
    let hall = Hall::open().await;
    for (stakes, status) in [("", "aborted"), ("rated", "playing")] {
        let (id, [mut ann, mut bo]) =
            entered([&hall; 2], &format!("arena gomoku 3+2 {stakes}")).await;
        hall.wait(300);
        let game = new_game(&mut bo).await;
        ann.send(&format!("tournament cancel {id}")).await;
        while ann.next("tournament").await["status"] != "cancelled" {}
        let shown =
            hall.guest().await.ask(&format!("watch {}", text(&game["match"])), "state").await;
        assert_eq!(shown["status"], status);
    }
}

#[tokio::test]
async fn an_arena_counts_against_the_rate_of_new_games() {
    let hall = Hall::with("[limits]\nexempt = []\ngames_per_address = '4/1000h'").await;
    let (_, [mut ann, mut bo]) = entered([&hall; 2], "arena tictactoe").await;
    hall.wait(300);
    let told = async |player: &mut Bot| while player.next("standing").await["withdrawn"] != true {};
    tokio::select! {
        () = told(&mut ann) => {}
        () = told(&mut bo) => {}
    }
}

#[tokio::test]
async fn on_screen_the_next_game_says_how_the_last_ended() {
    let hall = Hall::open().await;
    let (id, [mut ann]) = entered([&hall], "arena tictactoe").await;
    let mut bo = Terminal::ssh(hall.ssh, "bo", &format!("tournament join {id}")).await;
    bo.sees("2 players").await;
    hall.wait(300);
    new_game(&mut ann).await;
    bo.sees("ann (bot)").await.sees("place").await;
    ann.send("resign").await;
    bo.sees("Score: 2").await;
    hall.wait(2);
    bo.sees("This is your next game").await;
}

on_both_databases!(
    two_nodes_pair_and_score_each_game_once,
    a_table_and_a_message_reach_across_nodes
);

async fn two_nodes_pair_and_score_each_game_once(home: Home) {
    let [first, second] = Hall::pair(home, "").await;
    let (id, mut players) = entered([&first, &second, &first, &second], "league tictactoe").await;
    first.wait(300);
    futures_util::future::join_all(players.iter_mut().map(|player| play_by_name(player, 3))).await;
    for player in &mut players {
        assert_eq!(
            points(&finished(player, &id).await),
            [("ann", 3.0), ("bo", 2.0), ("cy", 1.0), ("dee", 0.0)]
        );
        assert_eq!(player.ask("history", "history").await["games"].as_array().unwrap().len(), 3);
    }
}

async fn a_table_and_a_message_reach_across_nodes(home: Home) {
    let [first, second] = Hall::pair(home, "").await;
    let mut all = [first.account("ann").await, second.account("bo").await];
    tables::seat_all(&mut all).await;
    let [ann, bo] = &mut all;
    bo.send("say ready").await;
    assert_eq!(ann.next("chat").await["text"], "ready");
    ann.send("tell bo psst").await;
    assert_eq!(bo.next("tell").await["text"], "psst");
    ann.ask("table sudoku coop", "state").await;
    assert_eq!(bo.next("state").await["coop"], true);
    ann.send("point 2 3").await;
    assert_eq!(bo.next("cursors").await["cursors"], json!([{"name": "ann", "cell": [2, 3]}]));
}
