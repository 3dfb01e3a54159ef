//! Two nodes are one hall. SQLite has no wake-ups, so there all of it goes by the poll.

use super::*;

on_both_databases!(
    a_seek_becomes_a_rated_match_with_a_spectator_and_talk,
    who_is_online_and_what_they_do_crosses_nodes,
    offers_are_seen_declined_and_withdrawn_across_nodes,
    an_invitation_gathers_a_race_from_both_nodes,
    guests_who_want_one_name_do_not_both_get_it,
    operators_reach_every_node,
    one_player_on_two_nodes_is_one_player,
    the_daily_puzzle_is_the_same_and_has_one_attempt,
    a_node_that_shuts_down_hands_its_matches_over_at_no_cost_in_time,
    a_flag_falls_once_for_both_nodes,
);

async fn pair(home: Home) -> [Hall; 2] {
    Hall::pair(home, "").await
}

async fn names(bot: &mut Bot) -> Vec<String> {
    let who = bot.ask("who", "who").await;
    let players = who["players"].as_array().unwrap();
    assert_eq!(who["online"], players.len());
    players
        .iter()
        .map(|player| format!("{} {}", text(&player["name"]), text(&player["activity"])))
        .collect()
}

async fn a_seek_becomes_a_rated_match_with_a_spectator_and_talk(home: Home) {
    let [first, second] = pair(home).await;
    let (mut ann, mut bo) = (first.account("ann").await, second.account("bo").await);
    let mut lobby = Terminal::ssh(second.ssh, "cy", "").await;
    ann.ask("seek tictactoe 3+0 rated", "waiting").await;
    lobby.sees("rated 3+0").await;
    bo.ask("seek tictactoe 3+0 rated", "state").await;
    let mut players = if ann.next("state").await["you"] == "X" {
        [&mut ann, &mut bo]
    } else {
        [&mut bo, &mut ann]
    };
    let mut fan = second.guest().await;
    fan.ask("watch ann", "state").await;
    for speaker in 0..2 {
        let words = format!("good luck {speaker}");
        players[speaker].send(&format!("say {words}")).await;
        for listener in &mut players {
            assert_eq!(listener.next("chat").await["text"], words);
        }
        assert_eq!(fan.next("chat").await["room"], "match");
    }
    let [won, lost] = play_moves(&mut players, &X_WINS).await;
    assert_eq!(
        (text(&won["status"]), text(&lost["status"]), &won["board"]),
        ("won", "lost", &lost["board"])
    );
    assert_eq!(fan.result().await["board"], won["board"]);
    assert_eq!(
        players[0].ask("profile", "profile").await["ratings"][0],
        json!({"name": "tictactoe (as a bot)", "label": "tictactoe (as a bot)", "rating": 1662, "provisional": true, "games": 1})
    );
    lobby.sees("1662").await.sees("1338").await;
}

async fn who_is_online_and_what_they_do_crosses_nodes(home: Home) {
    let [first, second] = pair(home).await;
    let (mut ann, mut bo) = (first.account("ann").await, second.account("bo").await);
    let mut guest = first.guest().await;
    guest.ask("name cy", "hello").await;
    ann.ask("play maze", "state").await;
    assert_eq!(names(&mut bo).await, ["ann maze", "bo in the lobby", "~cy in the lobby"]);
    guest.send("say hello all").await;
    assert_eq!(
        bo.next("chat").await,
        json!({"type": "chat", "room": "lobby", "from": "~cy", "text": "hello all"})
    );

    // A node that joins later knows who is there, and hears no old talk.
    let third = Hall::start(Server::builder(), "", first.folder.clone(), first.clock.clone()).await;
    let mut lobby = Terminal::ssh(third.ssh, "dee", "").await;
    assert!(!lobby.sees("4 online").await.sees("~cy").await.text().contains("hello all"));
    drop((ann, guest));
    lobby.sees("2 online").await;
}

async fn offers_are_seen_declined_and_withdrawn_across_nodes(home: Home) {
    let [first, second] = pair(home).await;
    let (mut ann, mut guest) = (first.account("ann").await, second.guest().await);
    let challenge = format!("challenge {} gomoku", guest.name());
    ann.ask(&challenge, "waiting").await;
    guest.next("challenge").await;
    guest.ask("decline", "closed").await;
    assert_eq!(ann.next("closed").await["reason"], "declined");
    ann.ask(&challenge, "waiting").await;
    guest.next("challenge").await;
    drop(ann);
    assert_eq!(guest.next("closed").await["reason"], "cancelled");
    let mut ann = first.account("ann").await;
    guest.ask("block ann", "notice").await;
    ann.refused(&challenge, "not taking games").await;
}

async fn an_invitation_gathers_a_race_from_both_nodes(home: Home) {
    let [first, second] = pair(home).await;
    let mut racers = [first.guest().await, second.guest().await, first.guest().await];
    let join =
        format!("join {}", text(&racers[0].ask("invite maze players=3", "waiting").await["code"]));
    racers[1].ask(&join, "waiting").await;
    racers[2].send(&join).await;
    for racer in &mut racers {
        racer.next("countdown").await;
    }
    first.wait(3);
    let mut way = String::new();
    for racer in &mut racers {
        way = Hall::way_through(&racer.next("state").await);
    }
    racers[1].send(&way).await;
    assert_eq!(racers[1].result().await["status"], "won");
    racers[2].send(&way).await;
    let end = racers[0].result().await;
    assert_eq!([0, 1, 2].map(|seat| end["players"][seat]["place"].as_u64().unwrap()), [3, 1, 2]);
}

async fn guests_who_want_one_name_do_not_both_get_it(home: Home) {
    let [first, second] = pair(home).await;
    let (mut one, mut other) = (first.guest().await, second.guest().await);
    for round in 0..10 {
        let rename = format!("name cy{round}");
        let answers =
            tokio::join!(one.ask(&rename, "hello|error"), other.ask(&rename, "hello|error"));
        assert!(answers.0["type"] == "error" || answers.1["type"] == "error");
    }
    one.ask("name bill", "hello").await;
    other.refused("name BiII", "taken").await;
}

async fn operators_reach_every_node(home: Home) {
    let [first, second] = pair(home).await;
    let (mut ann, mut bo, mut guest) =
        (second.account("ann").await, second.account("bo").await, second.guest().await);
    assert!(first.admin("who ann").await.contains("127.0.0.1"));
    first.admin(&format!("rename {} polite", guest.name())).await;
    first.admin("mute ann").await;
    first.admin("announce closing soon").await;
    assert_eq!(ann.next("announcement").await["text"], "closing soon");
    ann.refused("say hello", "muted").await;
    assert_eq!(guest.ask("name", "hello").await["name"], "~polite");
    first.admin("kick ~polite").await;
    guest.is_dismissed("disconnected you").await;
    first.admin("ban bo spam").await;
    bo.is_dismissed("banned").await;
    assert_eq!(one_shot(second.ssh, "bo", "who").await.1, 1);
}

async fn one_player_on_two_nodes_is_one_player(home: Home) {
    let [first, second] = pair(home).await;
    let (mut here, mut there) = (first.account("ann").await, second.account("ann").await);
    let mut bo = second.account("bo").await;
    here.ask("play sudoku", "state").await;
    there.ask("resume", "state").await;
    let hint = here.ask("hint", "hint").await;
    let played = here.ask(text(&hint["move"]), "state").await;
    there.state_where(|state| state["board"] == played["board"]).await;
    here.ask("block bo", "notice").await;
    here.ask("name anna", "hello").await;
    assert_eq!(names(&mut bo).await, ["anna sudoku", "bo in the lobby"]);
    bo.refused("challenge anna gomoku", "not taking games").await;
    here.send("delete anna").await;
    there.is_dismissed("deleted").await;
}

async fn the_daily_puzzle_is_the_same_and_has_one_attempt(home: Home) {
    let [first, second] = pair(home).await;
    let mut players =
        [first.account("ann").await, second.account("ann").await, second.account("bo").await];
    let states = futures_util::future::join_all(
        players.iter_mut().map(|bot| bot.ask("play sudoku daily", "state")),
    )
    .await;
    assert_eq!(
        (&states[0]["match"], &states[0]["board"]),
        (&states[1]["match"], &states[2]["board"])
    );
    let puzzle: String = states[2]["board"].as_array().unwrap().iter().map(text).collect();
    for step in second.solution(&format!("sudoku {puzzle}")).await {
        players[2].ask(&step, "state").await;
    }
    assert!(players[0].ask("top sudoku daily", "top").await.to_string().contains("\"bo\""));
}

async fn a_node_that_shuts_down_hands_its_matches_over_at_no_cost_in_time(home: Home) {
    let [first, second] = pair(home).await;
    let (mut ann, mut bo) = (first.account("ann").await, second.account("bo").await);
    let [before, _] =
        play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 1+0 first").await, &X_WINS[..2]).await;
    second.wait(10);
    first.server.shut_down().await;
    assert_eq!(bo.next("away").await["name"], "ann");
    second.monitor().reaches("gridhall_nodes", 1).await;
    second.wait(100);
    let mut ann = second.account("ann").await;
    let back = ann.next("state").await;
    assert_eq!(
        (&back["board"], &back["players"][0]["clock_ms"]),
        (&before["board"], &json!(50_000))
    );
    assert_eq!(play_moves(&mut [&mut ann, &mut bo], &X_WINS[2..]).await[0]["status"], "won");
}

async fn a_flag_falls_once_for_both_nodes(home: Home) {
    let [first, second] = pair(home).await;
    let (mut ann, mut bo) = (first.account("ann").await, second.account("bo").await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe 1+0 rated").await;
    play_moves(&mut players, &X_WINS[..2]).await;
    first.wait(60);
    for (player, status) in players.into_iter().zip(["lost", "won"]) {
        let end = player.result().await;
        assert_eq!((text(&end["status"]), text(&end["reason"])), (status, "time"));
        assert_eq!(player.ask("profile", "profile").await["ratings"][0]["games"], 1);
    }
}
