//! The keys and the mouse of experts, and what the screen costs.

use super::*;

const SHIFT_RIGHT: &str = "\x1b[1;2C";

#[tokio::test]
async fn one_key_starts_a_new_minefield_except_in_a_daily_and_a_loss_gives_its_pace() {
    let hall = Hall::open().await;
    let (mut screen, mut ann) =
        (Terminal::ssh(hall.ssh, "ann", "play mines").await, hall.account("ann").await);
    screen.sees("b new").await;
    let mut seen = vec![ann.ask("games", "games").await["games"][0]["match"].clone()];
    for key in ["b", "\x1bOQ", "\x1b[12~"] {
        screen.press("f").await.until("a flag", |text| text.contains(" 9\n")).await;
        screen
            .press(key)
            .await
            .until("a new board", |text| text.contains(" 10\n") && !text.contains(" 9\n"))
            .await;
        let id = ann.ask("games", "games").await["games"][0]["match"].clone();
        assert!(!seen.contains(&id));
        seen.push(id);
    }
    let mut daily = Terminal::ssh(hall.ssh, "ann", "play mines daily").await;
    assert!(!daily.press("bf").await.sees(" 39\n").await.text().contains("b new"));

    ann.ask("play mines expert seed=1", "state").await;
    hall.wait(10);
    let first = ann.ask("hint", "hint").await;
    let mut state = ann.ask(text(&first["move"]), "state").await;
    while state["status"] == "playing" {
        let rows = state["board"].as_array().unwrap().iter().enumerate();
        let (row, column) =
            rows.filter_map(|(row, cells)| Some((row, text(cells).find('#')?))).next().unwrap();
        state = ann.ask(&format!("{} {}", row + 1, column + 1), "state").await;
    }
    let (done, total) = (state["3bv"].as_u64().unwrap(), state["3bv_total"].as_u64().unwrap());
    assert!(done < total && total > 99, "{state}");
    let pace = state["estimated_seconds"].as_f64().unwrap_or_default();
    assert!(done == 0 || (pace - 10.0 * total as f64 / done as f64).abs() < 0.01, "{state}");
}

#[tokio::test]
async fn sudoku_cells_are_selected_by_keys_and_by_dragging_and_their_marks_outlast_a_restart() {
    let hall = Hall::open().await;
    let puzzle =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let mut screen = Terminal::ssh(hall.ssh, "ann", &format!("play sudoku {puzzle}")).await;
    screen.sees("Cells left").await.press(&format!("{SHIFT_RIGHT}o2")).await.sees("²┃    ²").await;
    // From the first cell of row 2 to its third.
    screen.press("\x1b[<0;7;7M\x1b[<32;13;7M\x1b[<32;19;7Mb3p47").await.sees("47   │47").await;
    screen.press("u").await.sees("4    │4 ").await;
    drop(screen);
    let hall = hall.restart_after(0).await;
    let state = hall.account("ann").await.ask("resume", "state").await;
    assert_eq!(state["corners"], json!(["1 3 2", "1 4 2"]));
    assert_eq!(state["colours"], json!(["2 1 3", "2 2 3", "2 3 3"]));
    assert_eq!(state["notes"], json!(["2 2 4", "2 3 4"]));
}

#[tokio::test]
async fn a_stone_can_wait_to_be_confirmed_and_shows_its_number() {
    let hall = Hall::open().await;
    one_shot(hall.ssh, "ann", "set confirm on").await;
    let mut bo = hall.account("bo").await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "challenge bo gomoku first").await;
    bo.next("challenge").await;
    bo.ask("accept ann", "state").await;
    ann.sees("Your move").await.press("\r").await.sees("Once more").await.press("w\r\r").await;
    assert_eq!(bo.state_where(|state| state["last"].is_string()).await["last"], "7 8");
    bo.ask("7 9", "state").await;
    ann.sees("h9    i9").await.press("x").await.sees("─ 1 2").await;
    ann.press("\r\r").await.sees("9 is").await;
}

#[tokio::test]
async fn a_replay_plays_by_itself_and_its_bar_seeks() {
    let hall = Hall::open().await;
    let (mut ann, mut fan) =
        (Terminal::ssh(hall.ssh, "ann", "play maze 7x7 seed=4").await, hall.guest().await);
    ann.sees("Steps").await;
    let way = Hall::way_through(&fan.ask("watch ann", "state").await);
    let steps = way.len();
    ann.press(&way).await.sees("Solved").await.press("v").await;
    ann.sees(&format!("{steps} of {steps}")).await.sees("Space play").await;
    ann.click("━━━", 0, 0)
        .await
        .sees(&format!(" 0 of {steps}"))
        .await
        .press("+")
        .await
        .sees("2×")
        .await;
}

#[tokio::test]
async fn the_first_frame_and_a_cursor_key_take_few_bytes() {
    let hall = Hall::open().await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "play mines expert seed=1").await;
    assert!(ann.sees("q lobby").await.received.len() <= 6 * 1024, "{}", ann.received.len());
    let mut ann = Terminal::ssh(hall.ssh, "bo", "play mines expert classic").await;
    ann.sees("q lobby")
        .await
        .until("the whole frame", |text| text.contains('■'))
        .await
        .press("f")
        .await
        .sees("98")
        .await;
    for key in ["d", "s", "a", "a", "w", "w"] {
        let (before, screen) = (ann.received.len(), ann.text());
        ann.press(key).await.until("a move", |text| text != screen).await;
        assert!(key == "d" || ann.received.len() - before <= 60, "{}", ann.received.len() - before);
    }
}
