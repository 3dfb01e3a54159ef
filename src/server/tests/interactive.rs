//! What a client that draws screens needs: tags, moves that are safe to send again, and live lists.

use super::*;

#[tokio::test]
async fn a_tag_is_answered_after_its_command_whatever_becomes_of_that() {
    let hall = Hall::open().await;
    let mut bot = hall.guest().await;
    bot.send("#1 play maze\n#2 nonsense here\n#3\n#x").await;
    let mut answers = Vec::new();
    for _ in 0..6 {
        let answer: Value = serde_json::from_str(&bot.line().await.unwrap()).unwrap();
        answers.push(format!("{} {}", text(&answer["type"]), answer["tag"]).replace(" null", ""));
    }
    assert_eq!(answers, ["state", "done 1", "error", "done 2", "done 3", "error"]);
}

#[tokio::test]
async fn a_numbered_move_is_made_once_even_across_a_restart() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    let id = ann.ask("play mines classic", "state").await["match"].clone();
    let once = |number: u32, line: &str| format!("once {} {number} {line}", text(&id));
    let flags =
        |state: Value| (state["actions"].clone(), state["board"].to_string().matches('F').count());
    for _ in 0..2 {
        assert_eq!(flags(ann.ask(&once(0, "flag 1 1"), "state").await), (json!(1), 1));
    }
    ann.refused(&once(2, "flag 1 2"), "another moment").await;
    ann.refused("once zzzzzz 1 flag 1 2", "another moment").await;
    ann.refused(&once(1, "flag 99 99"), "").await;
    ann.refused("once 1 flag 1 2", "Give the match").await;
    assert_eq!(flags(ann.ask(&once(1, "undo"), "state").await), (json!(2), 0));

    let hall = hall.restart_after(1).await;
    let mut ann = hall.account("ann").await;
    ann.ask("resume", "state").await;
    assert_eq!(flags(ann.ask(&once(1, "undo"), "state").await), (json!(2), 0));
    assert_eq!(flags(ann.ask(&once(2, "redo"), "state").await), (json!(3), 1));
    ann.send(&format!("abandon {}", text(&id))).await;
    assert_eq!(ann.ask("games", "games").await["games"], json!([]));
}

#[tokio::test]
async fn the_list_on_show_follows_changes_and_a_countdown_shows_no_board() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    assert_eq!(ann.ask("interactive", "session").await["name"], "ann");
    assert_eq!(ann.ask("lobby", "lobby").await["seeks"], json!([]));
    let seek = bo.ask("seek sudoku killer", "waiting").await;
    let is_listed =
        async { while ann.next("lobby").await["seeks"][0]["match"] != seek["match"] {} };
    let time_passes = async {
        loop {
            hall.wait(1);
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::select! { () = is_listed => {}, () = time_passes => {} }

    let state = ann.ask(&format!("join {}", text(&seek["match"])), "state").await;
    assert!(state["panel"]["starts_in_ms"].is_u64());
    assert_eq!(
        [&state["board"], &state["cages"], &state["givens"]],
        [&json!([]), &Value::Null, &Value::Null]
    );
    assert_eq!(state["panel"]["figures"], json!([]));
    assert_eq!(ann.ask("set language zh", "session").await["language"], "zh");
    assert_eq!(ann.ask("board", "state").await["panel"]["title"].to_string().find("Sudoku"), None);
}

#[tokio::test]
async fn a_hint_comes_in_stages_and_holds_no_command_up() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    ann.send("interactive\nplay sudoku seed=1\n#1 hint").await;
    assert_eq!(ann.next("done|hint").await["tag"], 1);
    let hint = ann.next("hint").await;
    let last = hint["stages"].as_array().unwrap().last().unwrap();
    let cell = &last["marks"].as_array().unwrap().last().unwrap()["cell"];
    assert!(text(&hint["move"]).starts_with(&format!("{} {} ", cell[0], cell[1])), "{hint}");
}
