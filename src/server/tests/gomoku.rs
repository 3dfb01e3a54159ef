//! Renju, opening rules, records and analysis, as a client meets them.

use super::*;

/// Both players' states after each of these moves, made by the seat that it names.
async fn play(players: &mut [&mut Bot; 2], moves: &[(usize, &str)]) -> [Value; 2] {
    let mut states = [Value::Null, Value::Null];
    for &(seat, chosen) in moves {
        states[seat] = players[seat].ask(chosen, "state").await;
        states[1 - seat] = players[1 - seat].next("state").await;
    }
    states
}

fn in_turn<'a>(moves: &[&'a str]) -> Vec<(usize, &'a str)> {
    moves.iter().enumerate().map(|(ply, &chosen)| (ply % 2, chosen)).collect()
}

#[tokio::test]
async fn a_forbidden_point_is_listed_and_refused_with_its_reason() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let players = &mut duel(&mut ann, &mut bo, "gomoku renju first").await;
    let [state, _] = play(players, &in_turn(&["f8", "A1", "g8", "a3", "h9", "a5", "h10"])).await;
    assert_eq!((&state["forbidden"], &state["last"]), (&json!([]), &json!("6 8")));
    let [state, _] = play(players, &[(1, "a7")]).await;
    assert_eq!(state["forbidden"], json!([[8, 8]]));
    ann.refused("h8", "two open threes").await;
    ann.refused("p1", "p1 is off a 15x15 board").await;
    ann.refused("black", "Swap2").await;
    ann.refused("play gomoku renju k=4", "five in a row").await;
}

#[tokio::test]
async fn each_way_through_swap2_gives_the_right_sides_and_survives_a_restart() {
    let three = [(0, "h8"), (0, "a1"), (0, "o15")];
    let five = [(1, "two"), (1, "c3"), (1, "m13")];
    for (more, last, first_is) in [
        (&[][..], (1, "i9"), "X"),
        (&[], (1, "black"), "O"),
        (&five, (0, "black"), "X"),
        (&five, (0, "i9"), "O"),
    ] {
        let hall = Hall::open().await;
        let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
        let players = &mut duel(&mut ann, &mut bo, "gomoku exact swap2 first").await;
        let [_, chooser] = play(players, &three).await;
        assert_eq!(
            (&chooser["choices"], &chooser["turn"]),
            (&json!(["black", "two"]), &chooser["you"])
        );
        play(players, more).await;
        let [state, _] = play(players, &[last]).await;
        let turn = if last.1 == "black" { "O" } else { "X" };
        assert_eq!((text(&state["you"]), text(&state["turn"])), (first_is, turn));
        drop((ann, bo));
        let hall = hall.restart_after(1).await;
        let mut ann = hall.account("ann").await;
        assert_eq!(ann.ask("resume", "state").await["you"], first_is);
        ann.ask("resign", "state").await;
        let record = ann.ask("export", "record").await;
        let expected = if first_is == "X" { "PB[ann]PW[bo]RE[W+]" } else { "PB[bo]PW[ann]RE[B+]" };
        assert!(text(&record["text"]).contains(expected), "{record}");
    }
}

#[tokio::test]
async fn the_computer_sets_out_swap2_and_undo_takes_back_a_choice() {
    let hall = Hall::open().await;
    let mut ann = hall.guest().await;
    let mut state = ann.ask("play gomoku swap2 second level=1", "state").await;
    while state["turn"] != state["you"] {
        state = ann.next("state").await;
    }
    assert_eq!(ann.ask("black", "state").await["you"], "X");
    ann.next("state").await;
    let undone = ann.ask("undo", "state").await;
    assert_eq!((&undone["you"], &undone["board"]), (&json!("O"), &state["board"]));
}

#[tokio::test]
async fn a_balanced_opening_is_played_from_both_sides_and_then_replaced() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    duel(&mut ann, &mut bo, "gomoku balanced first").await;
    let mut games = Vec::new();
    for _ in 0..7 {
        let state = ann.ask("resign", "state").await;
        games.push((state["board"].clone(), state["you"].clone()));
        ann.ask("rematch", "waiting").await;
        bo.next("challenge").await;
        bo.ask("accept", "state").await;
        ann.next("state").await;
    }
    assert_eq!(games[0].0.to_string().matches(['X', 'O']).count(), 4);
    for pair in games.chunks_exact(2) {
        assert!(pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1, "{pair:?}");
    }
    // Two openings in a row may be the same by chance.
    assert!(games.iter().any(|game| game.0 != games[0].0), "{games:?}");
}

#[tokio::test]
async fn analysis_is_closed_on_every_connection_until_the_game_is_over() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let moves = ["h8", "a1", "i8", "a3", "j8", "a5"];
    let [state, _] =
        play(&mut duel(&mut ann, &mut bo, "gomoku first").await, &in_turn(&moves)).await;
    ann.refused("analyse", "over").await;
    ann.refused("analyse h8", "closed").await;
    hall.account("ann").await.refused("analyse h8", "closed").await;
    ann.ask("resign", "state").await;

    let analysis = ann.ask("analyse", "analysis").await;
    assert_eq!(analysis["moves"], json!(moves));
    assert_eq!(
        (&analysis["variations"][0]["chance"], &analysis["variations"][0]["ends_in"]),
        (&json!(100), &json!(2))
    );
    assert_eq!(
        (analysis["forced_win"].as_array().unwrap().len(), &analysis["graph"][6]),
        (3, &json!(100))
    );
    let early = ann.ask("analyse 2", "analysis").await;
    assert_eq!(
        (early["variations"].as_array().unwrap().len(), &early["forced_win"]),
        (3, &json!([]))
    );

    let mut guest = hall.guest().await;
    let record = guest.ask(&format!("export {} moves", text(&state["match"])), "record").await;
    assert_eq!(record["text"], moves.join(" "));
    guest.refused("export pdf", "does not fit").await;
    guest.refused("analyse h8 h8", "played twice").await;
    guest.ask("play mines", "state").await;
    guest.refused("export", "Only gomoku").await;
}
