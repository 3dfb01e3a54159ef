//! Lessons, practice, and retrying a lost game.

use super::*;

/// Follows the hints to the end of the open problem, and returns its last state.
async fn solve(bot: &mut Bot) -> Value {
    loop {
        let hint = bot.ask("hint", "hint").await;
        bot.send(text(&hint["move"])).await;
        let is_own_turn =
            |state: &Value| state["turn"] == state["you"] && state["last"] != hint["move"];
        let state =
            bot.state_where(|state| state["status"] != "playing" || is_own_turn(state)).await;
        if state["status"] != "playing" {
            return state;
        }
    }
}

/// A move in a sudoku problem, found without help.
fn digit(state: &Value, is_right: bool) -> String {
    use crate::solvers::{Search, Solvers, sudoku::Solutions};
    let cells: String = state["board"].as_array().unwrap().iter().map(text).collect();
    let solved =
        Solvers::standard().sudoku().preferred().solve(&cells.parse().unwrap(), &mut Search::new());
    let (Ok(Solutions::One(solution)), cell) = (solved, cells.find('.').unwrap()) else { panic!() };
    let right = solution.cells()[cell];
    format!("{} {} {}", cell / 9 + 1, cell % 9 + 1, if is_right { right } else { right % 9 + 1 })
}

async fn practice_in(bot: &mut Bot, game: &str) -> Value {
    let games = bot.ask("practice", "practice").await;
    games["games"].as_array().unwrap().iter().find(|own| own["game"] == game).unwrap().clone()
}

#[tokio::test]
async fn every_lesson_has_an_example_and_is_done_after_three_positions() {
    // Solver threads have a low priority, so a busy machine can hold one up for seconds.
    let hall = Hall::with("limits.solver_time = '10s'").await;
    let mut ann = hall.account("ann").await;
    let lessons = ann.ask("learn", "lessons").await["lessons"].as_array().unwrap().clone();
    assert_eq!(lessons.iter().filter(|lesson| lesson["game"] == "sudoku").count(), 26);
    ann.send("learn FORK").await;
    for listed in &lessons {
        let lesson = ann.next("lesson").await;
        assert_eq!((&lesson["id"], &lesson["title"]), (&listed["id"], &listed["title"]));
        assert_ne!(lesson["marks"], json!([]));
        for step in 1..=3 {
            let problem = &ann.next("state").await["problem"];
            assert_eq!((&problem["theme"], &problem["step"]), (&listed["id"], &json!(step)));
            assert_eq!(solve(&mut ann).await["status"], "won", "{problem}");
            ann.send("next").await;
        }
    }
    let hall = hall.restart_after(1).await;
    let mut ann = hall.account("ann").await;
    let lessons = ann.ask("learn", "lessons").await;
    assert!(lessons["lessons"].as_array().unwrap().iter().all(|lesson| lesson["done"] == true));
    assert_eq!(ann.ask("history", "history").await["games"], json!([]));
    assert_eq!(ann.ask("games", "games").await["games"], json!([]));
}

#[tokio::test]
async fn practice_moves_the_rating_shows_the_mistake_and_survives_a_restart() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    let first = ann.ask("practice sudoku", "state").await;
    let won = ann.ask(&digit(&first, true), "state").await;
    let gain = won["players"][0]["rating_change"].as_i64().unwrap();
    assert!(won["status"] == "won" && gain > 0);

    let second = ann.ask("next", "state").await;
    let wrong = digit(&second, false);
    let lost = ann.ask(&wrong, "state").await;
    assert!(lost["status"] == "lost" && lost["players"][0]["rating_change"].as_i64() < Some(0));
    let remark = &ann.next("review").await["remarks"][0];
    let cell: Vec<u8> = wrong.bytes().step_by(2).take(2).map(|digit| digit - b'0').collect();
    assert!(
        remark["marks"]
            .as_array()
            .unwrap()
            .contains(&json!({"cell": cell, "tone": "bad", "label": null}))
    );
    ann.refused("undo", "over").await;

    let open = ann.ask("practice sudoku x wing", "state").await;
    let before = practice_in(&mut ann, "sudoku").await;
    assert_eq!((&before["problems"], &before["solved"]), (&json!(2), &json!(1)));
    let hall = hall.restart_after(5).await;
    let mut ann = hall.account("ann").await;
    assert_eq!(practice_in(&mut ann, "sudoku").await, before);
    let resumed = ann.ask(&format!("resume {}", text(&open["match"])), "state").await;
    assert_eq!((&resumed["board"], &resumed["notes"]), (&open["board"], &open["notes"]));
    assert_eq!(solve(&mut ann).await["players"][0]["rating_change"], 0);
    assert_eq!(ann.ask("next", "state").await["problem"]["theme"], "x-wing");
}

#[tokio::test]
async fn a_gomoku_problem_is_played_out_and_a_slack_move_is_refuted() {
    let hall = Hall::open().await;
    let mut ann = hall.guest().await;
    ann.ask("practice gomoku continuous-fours", "state").await;
    let won = solve(&mut ann).await;
    assert!(won["status"] == "won" && won["line"].as_array().unwrap().len() >= 5);
    ann.ask("practice gomoku four-three", "state").await;
    ann.send("1 1").await;
    let lost = ann.result().await;
    assert!(lost["status"] == "lost" && lost["last"] != "1 1");
    assert!(text(&ann.next("review").await["remarks"][0]["message"]).starts_with("After r1c1"));
}

#[tokio::test]
async fn a_hint_names_its_lesson_and_unknown_words_get_the_right_ones() {
    let hall = Hall::open().await;
    let (mut ann, _other) = (hall.account("ann").await, hall.account("bernard").await);
    for (game, lesson) in [("sudoku", "hidden-single"), ("mines", "1-1")] {
        ann.ask(&format!("play {game} seed=1"), "state").await;
        assert_eq!(ann.ask("hint", "hint").await["lesson"], lesson);
    }
    for (command, advice) in [
        ("learn swordfsh", "swordfish"),
        ("practice mines fork", "counting, 1-1"),
        ("practice maze", "gomoku, mines or sudoku"),
        ("practice chess", "sudoku"),
        ("stats bernrad", "Did you mean bernard?"),
        ("ghost brnard", "Did you mean bernard?"),
        ("ghost computer=silly", "easy, medium, hard or expert"),
        ("ghost gomoku", "mines, sudoku and maze"),
        ("retry", "over"),
    ] {
        ann.refused(command, advice).await;
    }
}

#[tokio::test]
async fn a_lost_duel_is_retried_from_the_mistake_and_counts_for_no_ladder() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let mut players = duel(&mut ann, &mut bo, "tictactoe first").await;
    play_moves(&mut players, &["2 2", "1 2", "1 1", "3 3", "3 1", "1 3", "2 1"]).await;
    let again = bo.ask("retry", "state").await;
    assert_eq!((&again["board"], &again["you"]), (&json!(["...", ".X.", "..."]), &json!("O")));
    bo.refused("undo", "undo").await;
    ann.refused("retry 9", "7 moves").await;
    assert_eq!(ann.ask("retry 7", "state").await["turn"], "X");
    assert_eq!(ann.ask("2 1", "state").await["status"], "won");
    assert_eq!(ann.ask("ladder", "ladder").await["games"][0]["beaten"], json!([]));
}

#[tokio::test]
async fn a_newcomer_is_two_keys_from_a_lesson_from_problems_and_from_a_ghost() {
    let hall = Hall::open().await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "").await;
    ann.sees("Race a ghost").await.press("i\r").await.sees("A fork is one move").await;
    ann.press("\r")
        .await
        .sees("to play and win")
        .await
        .press("qq")
        .await
        .sees("Leaderboards")
        .await;
    ann.press("p\r").await.sees("to play and win by force").await;
    ann.press("qq").await.sees("Leaderboards").await.press("g\r").await.sees("(easy)").await;
    Terminal::ssh(hall.ssh, "bo", "learn 1-2-1").await.sees("along a wall").await;
}
