//! Finding a game, duels, races, spectators and talk.

use super::*;

#[tokio::test]
async fn a_challenge_is_declined_cancelled_or_expires() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.guest().await);
    let challenge = format!("challenge {} gomoku", bo.name());
    for reason in ["declined", "cancelled", "expired"] {
        ann.ask(&challenge, "waiting").await;
        let offered = bo.next("challenge").await;
        assert_eq!((text(&offered["from"]), text(&offered["game"])), ("ann", "gomoku"));
        match reason {
            "declined" => bo.send("decline ANN").await,
            "cancelled" => ann.send("cancel").await,
            _ => hall.wait(120),
        }
        assert_eq!(ann.next("closed").await["reason"], reason);
        assert_eq!(bo.next("closed").await["reason"], reason);
        bo.refused("accept ann", "no challenge").await;
    }
    ann.refused(&format!("{challenge} 3+2 rated"), "guest").await;
    ann.refused("challenge ann gomoku", "yourself").await;
    ann.refused("seek gomoku rated", "needs a clock").await;
    ann.refused("seek gomoku 19x19 3+2 rated", "standard board").await;
    ann.ask(&challenge, "waiting").await;
    drop(ann);
    assert_eq!(bo.next("closed").await["reason"], "cancelled");
}

#[tokio::test]
async fn a_rated_duel_has_a_spectator_a_review_and_a_rematch_with_sides_swapped() {
    let hall = Hall::open().await;
    let (mut ann, mut bo, mut cy) =
        (hall.account("ann").await, hall.account("bo").await, hall.guest().await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe 1+2 rated").await;
    assert_eq!(cy.ask("watch ann", "state").await["you"], Value::Null);
    assert_eq!(cy.ask("live", "live").await["games"][0]["clock"], "1+2");
    cy.refused("2 2", "only watching").await;
    players[1].refused("2 2", "not your turn").await;
    for command in ["hint", "solve", "odds"] {
        players[0].refused(command, "no assistance").await;
        cy.refused(command, "no assistance").await;
    }
    let [won, lost] = play_moves(&mut players, &X_WINS).await;
    assert_eq!((text(&won["status"]), text(&lost["status"])), ("won", "lost"));
    assert_eq!(won["line"], json!(["1 1", "1 2", "1 3"]));
    assert_eq!(
        (&won["players"][0]["rating_change"], &won["players"][1]["rating_change"]),
        (&json!(162), &json!(-162))
    );
    assert_eq!(cy.result().await["status"], "won");
    assert_eq!(cy.ask("replay 2", "replay").await["board"], json!(["X..", "O..", "..."]));
    let remark = &cy.ask("review", "review").await["remarks"][0];
    assert_eq!(
        (&remark["move"], &remark["better"], &remark["proved"]),
        (&json!(2), &json!("2 2"), &json!(true))
    );
    assert_eq!(
        cy.ask("top tictactoe", "top").await["tables"],
        json!([]),
        "provisional ratings stay off the tables"
    );

    players[0].ask("rematch", "waiting").await;
    assert_eq!(players[1].next("challenge").await["rematch"], true);
    let again = players[1].ask("rematch", "state").await;
    assert_eq!(
        (&again["you"], &again["players"][1]["score"], &again["players"][1]["rating"]),
        (&json!("X"), &json!(1.0), &json!(1662))
    );
}

#[tokio::test]
async fn enough_rated_games_put_bots_on_a_table_of_their_own() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    for _ in 0..20 {
        let mut players = duel(&mut ann, &mut bo, "tictactoe 1+0 rated").await;
        play_moves(&mut players, &X_WINS[..2]).await;
        players[0].ask("draw", "offer").await;
        players[1].next("offer").await;
        assert_eq!(players[1].ask("draw", "state").await["status"], "draw");
        players[0].result().await;
    }
    let tables = ann.ask("top tictactoe", "top").await["tables"].clone();
    assert_eq!(
        (tables.as_array().unwrap().len(), &tables[0]["bots"], &tables[0]["entries"][1]["games"]),
        (1, &json!(true), &json!(20))
    );
}

#[tokio::test]
async fn a_casual_duel_has_abort_takeback_and_resignation() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.guest().await, hall.guest().await);
    let players = duel(&mut ann, &mut bo, "gomoku exact").await;
    assert_eq!(players[1].ask("abort", "state").await["status"], "aborted");
    players[0].result().await;

    let host = ann.name();
    let mut players = duel(&mut ann, &mut bo, "gomoku second").await;
    assert_eq!(players[1].name(), host);
    play_moves(&mut players, &X_WINS[..3]).await;
    players[0].refused("abort", "too late").await;
    for (answer, reply) in [("decline", "declined"), ("accept", "state")] {
        players[0].ask("undo", "offer").await;
        assert_eq!(players[1].next("offer").await["offer"], "takeback");
        players[1].ask(answer, reply).await;
        players[0].next(reply).await;
    }
    let resigned = players[0].ask("resign", "state").await;
    assert_eq!((text(&resigned["last"]), text(&resigned["status"])), ("2 1", "lost"));
}

#[tokio::test]
async fn seeks_quick_matches_and_invitations_each_make_a_game() {
    let hall = Hall::open().await;
    let (mut ann, mut bo, mut cy) =
        (hall.account("ann").await, hall.guest().await, hall.guest().await);
    for (first, second) in [
        ("seek gomoku 5+3", "seek gomoku 5+3"),
        ("seek gomoku exact", "quick"),
        ("quick tictactoe", "quick"),
    ] {
        let seek = ann.ask(first, "waiting").await;
        assert_eq!(cy.ask("seeks", "seeks").await["games"][0]["match"], seek["match"]);
        assert_eq!(bo.ask(second, "state").await["match"], seek["match"]);
        assert_eq!(ann.next("state").await["match"], seek["match"]);
    }
    let invitation = ann.ask("invite tictactoe", "waiting").await;
    cy.refused(&format!("join {}", text(&invitation["match"])), "by invitation").await;
    let join = format!("join {}", text(&invitation["code"]));
    Terminal::ssh(hall.ssh, "dee", &join).await.sees("Tic-tac-toe").await.sees("ann").await;
    assert_eq!(ann.next("state").await["match"], invitation["match"]);
    cy.refused(&join, "already started").await;
}

#[tokio::test]
async fn a_dropped_player_can_come_back_or_be_claimed_against() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let [before, _] =
        play_moves(&mut duel(&mut ann, &mut bo, "gomoku first").await, &X_WINS[..2]).await;
    ann.refused("claim", "nobody is away").await;
    drop(bo);
    assert_eq!(ann.next("away").await["claim_in_ms"], 60_000);
    let mut bo = hall.account("bo").await;
    assert_eq!(bo.next("state").await["board"], before["board"]);
    ann.next("back").await;
    drop(bo);
    ann.next("away").await;
    hall.wait(59);
    ann.refused("claim", "in 1 s").await;
    hall.wait(1);
    let claimed = ann.ask("claim", "state").await;
    assert_eq!((text(&claimed["status"]), text(&claimed["reason"])), ("won", "abandoned"));
}

#[tokio::test]
async fn a_restart_costs_nobody_clock_time() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let mut players = duel(&mut ann, &mut bo, "gomoku 1+0 first").await;
    play_moves(&mut players, &X_WINS[..2]).await;
    hall.wait(10);
    players[0].ask("3 3", "state").await;
    drop((ann, bo));
    let hall = hall.restart_after(3_600).await;
    let mut ann = hall.account("ann").await;
    ann.next("state").await;
    hall.wait(90);
    let state = hall.account("bo").await.next("state").await;
    assert_eq!(
        (&state["players"][0]["clock_ms"], &state["players"][1]["clock_ms"]),
        (&json!(50_000), &json!(60_000))
    );
    hall.wait(60);
    assert_eq!(ann.result().await["reason"], "time");
}

#[tokio::test]
async fn a_race_shows_progress_and_no_board_until_it_ends() {
    let hall = Hall::open().await;
    let mut racers =
        [hall.account("ann").await, hall.account("bo").await, hall.account("cy").await];
    let (mut dee, mut fan) = (hall.account("dee").await, hall.guest().await);
    racers[0].ask("challenge bo,cy,dee maze 5+0 rated", "waiting").await;
    dee.next("challenge").await;
    dee.ask("decline ann", "closed").await;
    for racer in &mut racers[1..] {
        racer.next("challenge").await;
        racer.ask("accept ann", "waiting").await;
    }
    racers[0].send("start").await;
    for racer in &mut racers {
        racer.next("countdown").await;
    }
    hall.wait(3);
    let start = racers[0].next("state").await;
    for racer in &mut racers[1..] {
        assert_eq!(racer.next("state").await["board"], start["board"]);
        racer.refused("hint", "no assistance").await;
    }
    assert_eq!(fan.ask("watch bo", "state").await["board"], json!([]));
    let way = Hall::way_through(&start);
    assert_eq!(racers[1].ask(&way, "state").await["status"], "won");
    let seen = fan.state_where(|state| state["players"][1]["progress"] == 100).await;
    assert_eq!(seen["board"], json!([]));
    assert_eq!(racers[0].next("state").await["board"], start["board"]);
    fan.refused("replay 1 bo", "once it is over").await;
    racers[2].send(&way).await;
    let end = racers[0].result().await;
    let of_each = |field: &str| {
        end["players"]
            .as_array()
            .unwrap()
            .iter()
            .map(|racer| racer[field].as_i64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(of_each("place"), [3, 1, 2]);
    assert_eq!(
        of_each("rating_change").iter().map(|change| change.signum()).collect::<Vec<_>>(),
        [-1, 1, 0]
    );
    fan.result().await;
    assert_eq!(fan.ask("replay 1 bo", "replay").await["last"], way);
}

#[tokio::test]
async fn talk_is_cleaned_limited_and_kept_from_those_who_should_not_hear() {
    let hall = Hall::open().await;
    let (mut ann, mut bo, mut cy) =
        (hall.account("ann").await, hall.account("bo").await, hall.account("cy").await);
    ann.send("say Hello \x1b[2J\u{202e}all").await;
    assert_eq!(
        bo.next("chat").await,
        json!({"type": "chat", "room": "lobby", "from": "ann", "text": "Hello [2Jall"})
    );
    ann.send("say 2\nsay 3\nsay 4\nsay 5").await;
    ann.refused("say 6", "too fast").await;
    while bo.next("chat").await["text"] != "5" {}
    hall.wait(10);

    bo.ask("block ann", "notice").await;
    ann.refused("challenge bo gomoku", "not taking games").await;
    ann.send("say unheard").await;
    while cy.next("chat").await["text"] != "unheard" {}
    cy.send("say heard").await;
    assert_eq!(bo.next("chat").await["text"], "heard");
    bo.ask("unblock ann", "notice").await;

    duel(&mut ann, &mut bo, "gomoku").await;
    cy.ask("watch ann", "state").await;
    cy.send("say play 8 8").await;
    while cy.next("chat").await["room"] != "match" {}
    ann.send("say good luck").await;
    assert_eq!(bo.next("chat").await["text"], "good luck");
    assert_eq!(cy.next("chat").await["text"], "good luck");
}

#[tokio::test]
async fn an_older_offer_pulls_nobody_out_of_a_game() {
    let hall = Hall::open().await;
    let (mut ann, mut bo, mut cy) =
        (hall.account("ann").await, hall.account("bo").await, hall.guest().await);
    ann.ask("challenge bo tictactoe", "waiting").await;
    let invitation = ann.ask("invite gomoku", "waiting").await;
    bo.next("challenge").await;
    let playing = bo.ask("accept ann", "state").await;
    ann.next("state").await;
    cy.ask(&format!("join {}", text(&invitation["code"])), "state").await;
    assert_eq!(
        ann.next("started|state").await,
        json!({"type": "started", "match": invitation["match"], "game": "gomoku", "opponents": cy.name()})
    );
    assert_eq!(ann.ask("board", "state").await["match"], playing["match"]);
}

#[tokio::test]
async fn a_seek_given_on_the_command_line_lasts_as_long_as_its_connection() {
    let hall = Hall::open().await;
    let mut bo = hall.guest().await;
    let mut ann = Terminal::on(
        clients::log_in(hall.ssh, "ann", Some("ann")).await,
        "dumb",
        "json seek gomoku",
    )
    .await;
    ann.sees("waiting").await;
    assert_eq!(bo.ask("who ann", "who").await["players"][0]["name"], "ann");
    ann.press("quit\r").await.closes().await;
    while bo.ask("seeks", "seeks").await["games"] != json!([]) {}
}

#[tokio::test]
async fn a_provisional_rating_is_shown_to_its_owner_beside_the_tables() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe 1+0 rated").await, &X_WINS).await;
    let top = ann.ask("top tictactoe", "top").await;
    let own = &top["provisional"][0];
    assert_eq!((&top["tables"], text(&own["name"]), &own["games"]), (&json!([]), "ann", &json!(1)));
    assert!((5..20).contains(&own["games_needed"].as_u64().unwrap()), "{own}");
    assert_eq!(ann.ask("top gomoku", "top").await["provisional"], Value::Null);
    assert!(one_shot(hall.ssh, "bo", "top").await.0.contains("To be ranked, play about"));
}

#[tokio::test]
async fn the_score_of_a_rematch_names_its_players() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    play_moves(&mut duel(&mut ann, &mut bo, "tictactoe first").await, &X_WINS).await;
    ann.ask("rematch", "waiting").await;
    bo.ask("rematch", "state").await;
    Terminal::ssh(hall.ssh, "bo", "").await.sees("Score: bo 0, ann 1").await;
    assert!(one_shot(hall.ssh, "cy", "watch ann").await.0.contains("Score: bo 0, ann 1"));
}
