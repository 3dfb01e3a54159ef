//! Ghost races, the ladder, statistics and sharing.

use super::*;

impl Hall {
    /// Walks the maze of a state in two halves, so many seconds apart.
    async fn walk(&self, bot: &mut Bot, state: &Value, seconds: u64) -> Value {
        let way = Self::way_through(state);
        let (first, second) = way.split_at(way.len() / 2);
        self.wait(seconds / 2);
        bot.ask(first, "state").await;
        self.wait(seconds - seconds / 2);
        bot.send(second).await;
        bot.result().await
    }

    async fn solve_maze(&self, bot: &mut Bot, words: &str, seconds: u64) -> Value {
        let state = bot.ask(words, "state").await;
        self.walk(bot, &state, seconds).await;
        state
    }
}

#[tokio::test]
async fn a_ghost_runs_on_its_own_board_at_its_own_pace_and_sets_no_record() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let solved = hall.solve_maze(&mut ann, "play maze", 20).await;
    let race = bo.ask("ghost", "state").await;
    assert_eq!(race["board"], solved["board"]);
    let ghost = &race["players"][1];
    assert_eq!(
        (&ghost["name"], &ghost["ghost"], &ghost["progress"]),
        (&json!("ann (ghost)"), &json!(true), &json!(0))
    );
    assert_eq!(bo.ask("who", "who").await["online"], 2);
    bo.refused("hint", "no assistance").await;
    bo.refused("replay", "over").await;
    hall.wait(21);
    let later = bo.state_where(|state| state["players"][1]["progress"] == 100).await;
    assert_eq!((&later["status"], &later["board"]), (&json!("playing"), &race["board"]));
    let lost = hall.walk(&mut bo, &race, 4).await;
    assert!(lost["status"] == "lost" && text(&lost["message"]).contains("0:05.00 behind"));

    // That solve has now been seen, so the computer races next.
    assert!(text(&bo.ask("ghost", "state").await["players"][1]["name"]).starts_with("computer"));
    let again = bo.ask("ghost ann", "state").await;
    let hall = hall.restart_after(60).await;
    let mut bo = hall.account("bo").await;
    bo.ask(&format!("resume {}", text(&again["match"])), "state").await;
    let won = hall.walk(&mut bo, &again, 8).await;
    assert!(won["status"] == "won" && text(&won["message"]).contains("Not ranked"));
    assert_eq!(bo.ask("profile", "profile").await["records"], json!([]));
}

#[tokio::test]
async fn no_ghost_and_no_retry_opens_a_secret_board() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let daily = ann.ask("play sudoku daily", "state").await;
    ann.follow_hints().await;
    let ghost = format!("ghost {}", text(&daily["match"]));
    bo.refused(&ghost, "daily").await;
    ann.refused(&ghost, "still being played").await;
    ann.refused("retry 1", "still being played").await;
    bo.refused("ghost ann", "no recent solve").await;
    let running = ann.ask("play maze", "state").await;
    bo.refused(&format!("ghost {}", text(&running["match"])), "not over").await;
    hall.wait(12 * 60 * 60 + 30 * 60);
    bo.refused(&ghost, "still being played").await;
    hall.wait(60 * 60);
    assert_eq!(bo.ask(&ghost, "state").await["board"], daily["board"]);
}

#[tokio::test]
async fn a_classic_minefield_is_raced_from_after_its_first_click() {
    let hall = Hall::open().await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.guest().await);
    let (opened, moves) = loop {
        ann.ask("play mines classic", "state").await;
        let opened = ann.ask("1 1", "state").await;
        if let (end, moves) = ann.follow_hints().await
            && end["status"] == "won"
        {
            break (opened, moves);
        }
    };
    assert_eq!(bo.ask("ghost ann", "state").await["board"], opened["board"]);
    bo.send(&moves.join("\n")).await;
    assert_eq!(bo.result().await["status"], "won");
}

#[tokio::test]
async fn beating_the_computer_climbs_the_ladder_and_a_lone_seek_offers_a_ghost() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    let waiting = ann.ask("quick maze", "waiting").await;
    assert_eq!(waiting["meanwhile"], "ghost maze small");
    hall.solve_maze(&mut ann, text(&waiting["meanwhile"]), 2).await;
    let ladder = &ann.ask("ladder", "ladder").await["games"][4];
    assert_eq!((&ladder["beaten"], &ladder["next"]), (&json!(["easy"]), &json!("medium")));
    assert_eq!(ann.ask("profile", "profile").await["records"][0]["ms"], 2000);
    assert_eq!(ann.ask("ghost maze", "state").await["players"][1]["name"], "computer (expert)");
    hall.account("bo").await.ask("quick", "countdown").await;
    ann.next("countdown").await;
}

#[tokio::test]
async fn stats_are_the_same_from_the_stored_sum_as_from_every_game() {
    let hall = Hall::with("limits.challenges = '99/1s'").await;
    let (mut ann, mut bo) = (hall.account("ann").await, hall.account("bo").await);
    let first = ann.ask("play mines 5x5 mines=24 classic", "state").await;
    ann.ask("resign", "state").await;
    for seconds in (10..50).step_by(2) {
        hall.solve_maze(&mut ann, "play maze", seconds).await;
    }
    hall.solve_maze(&mut ann, "play maze seed=1", 2).await;
    for game in 0..30 {
        let words = if game < 20 { "tictactoe first" } else { "tictactoe second" };
        play_moves(&mut duel(&mut ann, &mut bo, words).await, &X_WINS).await;
        hall.wait(10);
        if game == 25 {
            ann.ask("stats", "stats").await;
        }
    }
    for _ in 0..2 {
        let stats = bo.ask("stats ann", "stats").await;
        assert_eq!(
            (&stats["played"], &stats["your_record"]),
            (&json!(52), &json!({"won": 10, "drawn": 0, "lost": 20}))
        );
        let [duels, custom, mazes] = &stats["games"].as_array().unwrap()[..] else {
            panic!("{stats}")
        };
        assert_eq!(
            [&duels["played"], &duels["won"], &duels["streak"], &duels["best_streak"]],
            [30, 20, 0, 20]
        );
        assert_eq!((&custom["options"], &custom["game"]), (&Value::Null, &first["game"]));
        assert_eq!([&mazes["played"], &mazes["best_ms"], &mazes["mean_ms"]], [21, 10_000, 37_000]);
    }
}

#[tokio::test]
async fn a_loss_that_is_undone_long_after_counts_once() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    let mut lost = ann.ask("play mines 9x9 mines=70 classic", "state").await;
    let id = text(&lost["match"]).to_owned();
    for cell in 1..=9 {
        if lost["status"] == "playing" {
            lost = ann.ask(&format!("{cell} {}", if cell % 2 == 1 { 1 } else { 9 }), "state").await;
        }
    }
    for _ in 0..30 {
        hall.solve_maze(&mut ann, "play maze", 6).await;
    }
    assert_eq!(ann.ask("stats", "stats").await["played"], 31);
    ann.ask(&format!("resume {id}"), "state").await;
    ann.ask("undo", "state").await;
    assert_eq!(ann.ask("stats", "stats").await["played"], 30);
    ann.ask("resign", "state").await;
    assert_eq!(ann.ask("stats", "stats").await["played"], 31);
}

#[tokio::test]
async fn a_daily_is_shared_with_no_spoiler_and_copied_on_screen() {
    let hall = Hall::open().await;
    let mut ann = hall.account("ann").await;
    let daily = ann.ask("play maze daily", "state").await;
    ann.refused("share", "not finished").await;
    hall.wait(65);
    ann.follow_hints().await;
    let shared = ann.ask("share", "share").await;
    let lines: Vec<&str> = text(&shared["text"]).lines().collect();
    assert_eq!(lines[..2], ["gridhall daily, 2030-01-01", "Maze: solved in 1:05.00, with help"]);
    assert!(lines.len() == 4 && !text(&shared["text"]).contains(text(&daily["match"])));
    let mut screen = Terminal::ssh(hall.ssh, "ann", "play maze daily").await;
    screen
        .sees("share")
        .await
        .press("c")
        .await
        .sees("Copied")
        .await
        .press("\rq\x03")
        .await
        .closes()
        .await;
    // The beginning of the text, in Base64.
    assert!(String::from_utf8_lossy(&screen.received).contains("\x1b]52;c;Z3JpZGhhbGwgZGFpbHks"));
}

#[tokio::test]
async fn a_guest_keeps_everything_on_getting_an_account() {
    for resumes_first in [false, true] {
        let hall = Hall::open().await;
        let mut guest = hall.guest().await;
        let code = text(&guest.hello["code"]).to_owned();
        hall.solve_maze(&mut guest, "ghost maze", 2).await;
        guest.ask("practice mines", "state").await;
        guest.ask("resign", "state").await;
        let unfinished = guest.ask("play maze", "state").await;
        let before = guest.ask("stats", "stats").await;

        let mut ann = hall.account("ann").await;
        ann.ask("practice sudoku", "state").await;
        ann.ask("resign", "state").await;
        if resumes_first {
            ann.ask(&format!("resume {code}"), "state").await;
            ann.refused("link 2222-2222-2222", "code").await;
            assert_eq!(ann.ask("board", "state").await["match"], unfinished["match"]);
        }
        let hello = ann.ask(&format!("link {code}"), "hello").await;
        assert_eq!((&hello["name"], &hello["guest"]), (&json!("ann"), &json!(false)));
        guest.is_dismissed("now an account").await;
        hall.guest().await.refused(&format!("resume {code}"), "code").await;
        let after = ann.ask("stats", "stats").await;
        assert_eq!(
            (&after["games"], &after["practice"][1]),
            (&before["games"], &before["practice"][1])
        );
        assert_eq!(after["practice"][2]["problems"], 1);
        ann.ask("resume", "state").await;
        hall.walk(&mut ann, &unfinished, 2).await;

        let mut stray = hall.guest().await;
        let gone =
            format!("watch {}", text(&hall.solve_maze(&mut stray, "play maze", 2).await["match"]));
        let hall = hall.restart_after(40 * 24 * 60 * 60).await;
        clients::until("pruning", async || {
            hall.guest().await.ask(&gone, "state|error").await["type"] == "error"
        })
        .await;
        let mut ann = hall.account("ann").await;
        assert_eq!(ann.ask("history", "history").await["games"].as_array().unwrap().len(), 2);
        assert_eq!(ann.ask("stats", "stats").await["practice"], after["practice"]);
    }
}

#[tokio::test]
async fn a_break_earns_no_star_and_a_guests_star_outlasts_their_games() {
    let hall = Hall::open().await;
    let mut guest = hall.guest().await;
    let resume = format!("resume {}", text(&guest.hello["code"]));
    let race = guest.ask("ghost maze computer=expert", "state").await;

    let hall = hall.restart_after(600).await;
    let mut guest = hall.guest().await;
    guest.ask(&resume, "state").await;
    assert_eq!(hall.walk(&mut guest, &race, 0).await["status"], "won");
    let won = hall.solve_maze(&mut guest, "ghost maze computer=easy", 2).await;
    hall.wait(20 * 24 * 60 * 60);
    assert_eq!(guest.ask("ladder", "ladder").await["games"][4]["beaten"], json!(["easy"]));
    guest.ask("play maze", "state").await;

    let (hall, gone) =
        (hall.restart_after(20 * 24 * 60 * 60).await, format!("watch {}", text(&won["match"])));
    clients::until("pruning", async || {
        hall.guest().await.ask(&gone, "state|error").await["type"] == "error"
    })
    .await;
    let mut guest = hall.guest().await;
    guest.ask(&resume, "state").await;
    assert_eq!(guest.ask("ladder", "ladder").await["games"][4]["beaten"], json!(["easy"]));
}
