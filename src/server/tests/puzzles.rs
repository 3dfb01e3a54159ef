//! Playing alone in line mode: moves, hints, undo, records and dailies.

use super::*;

#[tokio::test]
async fn a_piped_script_plays_the_computer_in_order() {
    let hall = Hall::open().await;
    let mut bot = hall.guest().await;
    assert!(bot.name().starts_with('~') && bot.hello["guest"] == true);
    bot.send("PLAY TicTacToe EXPERT\n2 2\n2 2\n4 1\nboard").await;
    let first = bot.next("state").await;
    assert_eq!(
        (&first["board"], &first["you"], &first["turn"]),
        (&json!(["...", "...", "..."]), &json!("X"), &json!("X"))
    );
    assert_eq!(bot.next("state").await["seq"], 1);
    let answered = bot.next("state").await;
    assert!(text(&bot.next("error").await["message"]).contains("already taken"));
    assert!(text(&bot.next("error").await["message"]).contains("out of range"));
    assert_eq!(bot.next("state").await, answered);
    bot.refused("foo", "no command").await;
    let undone = bot.ask("undo", "state").await;
    assert_eq!((&undone["board"], &undone["assisted"]), (&first["board"], &json!(true)));
    assert_eq!(bot.ask("redo", "state").await["board"], answered["board"]);
}

#[tokio::test]
async fn hints_finish_each_puzzle_and_make_it_unranked() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    for (words, figure) in
        [("mines", "3bv_per_second"), ("sudoku hard", "cells_left"), ("maze braided", "shortest")]
    {
        ann.ask(&format!("play {words}"), "state").await;
        let (end, _) = ann.follow_hints().await;
        assert_eq!((&end["status"], &end["assisted"]), (&json!("won"), &json!(true)));
        assert!(
            end[figure].is_number() && text(&end["message"]).ends_with("Not ranked: assisted."),
            "{end}"
        );
    }
    assert_eq!(ann.ask("top", "top").await["tables"], json!([]));
    assert_eq!(ann.ask("history", "history").await["games"].as_array().unwrap().len(), 3);
}

#[tokio::test]
async fn a_guests_code_brings_back_moves_undo_and_the_time_at_the_board() {
    let hall = Hall::open().await;
    let moves = hall.solution("sudoku seed=1").await;
    let mut guest = hall.guest().await;
    guest.ask("play sudoku seed=1", "state").await;
    let after_one = guest.ask(&moves[0], "state").await;
    let after_two = guest.ask(&moves[1], "state").await;
    hall.wait(7);
    guest.ask("undo", "state").await;
    let hello = guest.hello.clone();
    let hall = hall.restart_after(600).await;

    let mut back = hall.guest().await;
    back.refused(&format!("resume {}", text(&after_one["match"])), "not yours").await;
    assert_eq!(
        back.ask(&format!("resume {}", text(&hello["code"]).to_uppercase()), "hello").await,
        hello
    );
    let resumed = back.next("state").await;
    assert_eq!((&resumed["board"], &resumed["elapsed_ms"]), (&after_one["board"], &json!(7_000)));
    assert_eq!(back.ask("redo", "state").await["board"], after_two["board"]);
}

#[tokio::test]
async fn only_plain_wins_by_accounts_set_records_and_bots_are_ranked_apart() {
    let hall = Hall::open().await;
    for (mut bot, words, seconds) in [
        (hall.account("ann").await, "maze", 9),
        (hall.account("ann").await, "maze", 5),
        (hall.account("ann").await, "maze", 7),
        (hall.account("ann").await, "maze seed=1", 1),
        (hall.account("ann").await, "maze 5x5", 1),
        (hall.guest().await, "maze", 1),
    ] {
        let state = bot.ask(&format!("play {words}"), "state").await;
        hall.wait(seconds);
        assert_eq!(bot.ask(&Hall::way_through(&state), "state").await["status"], "won");
    }
    let mut bo = Bot::person(hall.ssh, "bo", "bo").await;
    bo.send("play maze").await;
    bo.line_with("Match").await;
    let state = hall.guest().await.ask("watch bo", "state").await;
    hall.wait(30);
    bo.send(&Hall::way_through(&state)).await;
    bo.line_with("Solved in 0:30.00!").await;
    let expected = "Maze, small\n   1.  bo  0:30.00\nMaze, small (bots)\n   1.  ann  0:05.00\n";
    assert_eq!(one_shot(hall.ssh, "cy", "top maze").await, (expected.into(), 0));
}

#[tokio::test]
async fn a_lost_minefield_shows_its_mines_and_a_verdict() {
    let hall = Hall::open().await;
    let mut bot = hall.guest().await;
    let mut state = bot.ask("play mines expert seed=2", "state").await;
    assert!(!state["board"].to_string().contains('*'));
    assert!(!bot.ask("odds", "odds").await["marks"].as_array().unwrap().is_empty());
    while state["status"] == "playing" {
        let rows = state["board"].as_array().unwrap();
        let (row, col) = rows
            .iter()
            .enumerate()
            .find_map(|(row, cells)| Some((row, text(cells).find('#')?)))
            .unwrap();
        state = bot.ask(&format!("{} {}", row + 1, col + 1), "state").await;
    }
    assert_eq!(state["board"].to_string().matches('*').count(), 99);
    assert!(text(&bot.next("review").await["remarks"][0]["message"]).contains("was safe"));
}

#[tokio::test]
async fn an_own_sudoku_is_typed_checked_and_played() {
    let hall = Hall::open().await;
    let rows = [
        "53..7....",
        "6..195...",
        ".98....6.",
        "8...6...3",
        "4..8.3..1",
        "7...2...6",
        ".6....28.",
        "...419..5",
        "....8..79",
    ];
    let mut bot = hall.guest().await;
    bot.ask("play sudoku blank", "state").await;
    bot.ask(rows[0], "state").await;
    bot.refused("start", "several solutions").await;
    for row in &rows[1..] {
        bot.ask(row, "state").await;
    }
    assert_eq!(bot.ask("start", "state").await["board"], json!(rows));
    bot.refused("1 1 9", "given").await;
    assert_eq!(bot.ask("1 3 5", "state").await["clashes"], json!(["1 1", "1 3"]));
    assert_eq!(bot.ask("games", "games").await["games"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_solver_is_watched_step_by_step() {
    let hall = Hall::open().await;
    let mut bot = hall.guest().await;
    bot.ask("play maze", "state").await;
    bot.refused("solve nothing", "bfs, astar").await;
    let solving = bot.ask("solve astar", "solving").await;
    assert_eq!(bot.ask("step 2", "steps").await["taken"], 2);
    let rest = bot.ask("step end", "steps").await;
    assert_eq!(rest["taken"], solving["steps"]);
    assert!(
        text(&rest["steps"].as_array().unwrap().last().unwrap()["text"])
            .starts_with("It found a way")
    );
    assert_eq!(bot.ask("board", "state").await["assisted"], true);
    bot.ask("solve astar", "solving").await;
    bot.ask("play sudoku", "state").await;
    bot.refused("step", "solve").await;
}

#[tokio::test]
async fn a_daily_is_the_same_for_all_once_each_and_hidden_until_ones_own_is_over() {
    let (hall, elsewhere) = (Hall::open().await, Hall::open().await);
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let mut boards = Vec::new();
    for day in 1..=2 {
        let attempt = ann.ask("play sudoku daily", "state").await;
        let watch = format!("watch {}", text(&attempt["match"]));
        bo.refused(&watch, "hidden").await;
        assert_eq!(bo.ask("play sudoku daily", "state").await["board"], attempt["board"]);
        bo.refused(&watch, "hidden").await;
        for chosen in bo.follow_hints().await.1 {
            ann.ask(&chosen, "state").await;
        }
        assert_eq!(bo.ask(&watch, "state").await["status"], "won");
        assert_eq!(ann.ask("play sudoku daily", "state").await["match"], attempt["match"]);
        assert_eq!(ann.ask("daily", "daily").await["puzzles"][1]["streak"], day);
        assert_eq!(
            bo.ask("daily", "daily").await["puzzles"][1]["streak"],
            0,
            "hints cost the streak"
        );
        assert_eq!(
            ann.ask("top sudoku daily", "top").await["tables"][0]["entries"]
                .as_array()
                .unwrap()
                .len(),
            1
        );
        boards.push(attempt["board"].clone());
        hall.wait(86_400);
    }
    assert_ne!(boards[0], boards[1]);
    assert_ne!(boards[0], elsewhere.guest().await.ask("play sudoku daily", "state").await["board"]);
    hall.wait(86_400);
    assert_eq!(ann.ask("daily", "daily").await["puzzles"][1]["streak"], 0);
}

#[tokio::test]
async fn one_command_gives_plain_text_and_an_exit_status() {
    let hall = Hall::open().await;
    let _bo = hall.account("bo").await;
    assert_eq!(
        one_shot(hall.ssh, "ann", "who").await,
        ("1 online\n  bo (bot)  in the lobby\n".into(), 0)
    );
    let (help, status) = one_shot(hall.ssh, "ann", "help").await;
    assert!(
        status == 0
            && help.is_ascii()
            && !help.contains('\x1b')
            && help.lines().all(|line| line.len() <= 80),
        "{help}"
    );
    assert_eq!(one_shot(hall.ssh, "ann", "rm -rf /").await.1, 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_script_far_longer_than_any_buffer_is_answered_in_full() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    let hall = Hall::open().await;
    let ssh = clients::log_in(hall.ssh, "ann", None).await;
    let channel = ssh.channel_open_session().await.unwrap();
    channel.exec(true, "json").await.unwrap();
    let (mut reader, mut writer) = tokio::io::split(channel.into_stream());
    let script = format!("{}\n{}quit\n", "x".repeat(2_000_000), "help\n".repeat(8_000));
    let mut answers = String::new();
    let both = async {
        tokio::join!(writer.write_all(script.as_bytes()), reader.read_to_string(&mut answers))
    };
    _ = tokio::time::timeout(clients::TIMEOUT, both).await.unwrap();
    assert_eq!(
        (answers.matches(r#""type":"error""#).count(), answers.matches(r#""type":"help""#).count()),
        (1, 8_000)
    );
}

/// It takes chains from its first digit on.
const VERY_HARD: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

#[tokio::test]
async fn sudoku_hints_are_short_and_repeat_no_step_even_after_a_restart() {
    for marks in [None, Some("candidates")] {
        let mut hall = Hall::open().await;
        let mut ann = hall.account("ann").await;
        let mut state = ann.ask(&format!("play sudoku {VERY_HARD}"), "state").await;
        if let Some(marks) = marks {
            ann.ask(marks, "state").await;
        }
        let (mut removals, mut strikes) = (Vec::new(), 0);
        while state["status"] == "playing" {
            let hint = ann.ask("hint", "hint").await;
            let steps: Vec<&str> = text(&hint["reason"]).split("That removes ").skip(1).collect();
            assert!(steps.len() <= 3, "{hint}");
            for removal in steps.iter().map(|rest| rest.split('.').next().unwrap().to_owned()) {
                assert!(!removals.contains(&removal), "{hint}");
                removals.push(removal);
            }
            let before = std::mem::replace(&mut state, ann.ask(text(&hint["move"]), "state").await);
            if text(&hint["move"]).starts_with("strike") {
                assert_eq!(state["notes"] != before["notes"], marks.is_some());
                strikes += 1;
            } else if removals.len() > 1 && state["cells_left"].as_u64() > Some(50) {
                drop(ann);
                hall = hall.restart_after(1).await;
                ann = hall.account("ann").await;
                ann.ask("resume", "state").await;
            }
        }
        assert!(state["status"] == "won" && strikes > 0 && removals.len() > 10);
    }
}

#[tokio::test]
async fn the_state_of_a_sudoku_tells_givens_from_answers() {
    let hall = Hall::open().await;
    let mut ann = hall.guest().await;
    let start = ann.ask(&format!("play sudoku {VERY_HARD}"), "state").await;
    let state = ann.ask("1 2 6", "state").await;
    assert_eq!((&state["givens"], text(&state["board"][0])), (&start["board"], "16...7.9."));
}

#[tokio::test]
async fn a_killer_survives_a_restart_and_sets_a_record_of_its_own() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    let start = ann.ask("play sudoku killer", "state").await;
    let cages = start["cages"].as_array().unwrap().iter();
    let sums = cages.map(|cage| text(cage).split(' ').next().unwrap().parse::<u32>().unwrap());
    assert_eq!((sums.sum::<u32>(), &start["regions"][8]), (405, &json!("777888999")));

    let mut numbers = [0; 81];
    for (index, cage) in start["cages"].as_array().unwrap().iter().enumerate() {
        let words: Vec<usize> = text(cage).split(' ').map(|word| word.parse().unwrap()).collect();
        words[1..]
            .chunks(2)
            .for_each(|at| numbers[9 * at[0] + at[1] - 10] = 256 * words[0] + index);
    }
    let jsudoku = format!("3x3::k:{}", numbers.map(|number| format!("{number}:")).concat());
    let moves = hall.solution(&format!("sudoku {jsudoku}")).await;

    let hall = hall.restart_after(1).await;
    let mut ann = hall.account("ann").await;
    let mut state = ann.ask(&format!("resume {}", text(&start["match"])), "state").await;
    assert_eq!(state["cages"], start["cages"]);
    for chosen in &moves {
        state = ann.ask(chosen, "state").await;
    }
    assert_eq!(state["status"], "won");
    let tables = ann.ask("top sudoku", "top").await["tables"].to_string();
    assert!(tables.contains("killer easy") && tables.contains("ann"), "{tables}");
}

#[tokio::test]
async fn an_own_minefield_is_played_alone_and_its_review_has_the_times() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    ann.refused("invite mines ...*./...../...*.", "played alone").await;
    let mut state = ann.ask("play mines ...*./...../...*.", "state").await;
    for (seconds, chosen) in [(6, "2 4"), (0, "flag 1 4"), (0, "flag 3 4"), (1, "chord 2 4")] {
        hall.wait(seconds);
        state = ann.ask(chosen, "state").await;
    }
    let figures =
        ["3bv", "zini", "openings", "open_clicks", "flag_clicks", "chord_clicks", "no_flags"];
    assert_eq!(figures.map(|key| state[key].as_u64().unwrap()), [4, 4, 1, 1, 2, 1, 0], "{state}");
    assert!(text(&state["message"]).contains("Not ranked"), "{state}");
    let review = ann.ask("review", "review").await;
    assert_eq!((&review["remarks"], &review["times"][1]["move"]), (&json!([]), &json!(1)));
    assert!(text(&review["times"][0]["message"]).contains("6.0 s on patterns"), "{review}");
}
