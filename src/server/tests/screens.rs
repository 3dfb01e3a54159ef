//! The full screen, read through a terminal emulator. `cargo insta review` shows changed pictures.

use super::*;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

impl Hall {
    /// Compares a screen with its stored picture, once the footer that ends each frame has come.
    async fn golden(&self, name: &str, terminal: &mut Terminal, shows: &str) {
        terminal
            .sees(shows)
            .await
            .until("a footer", |screen| screen.lines().last().is_some_and(|line| line.len() > 8))
            .await;
        insta::assert_snapshot!(
            name,
            terminal.text().replace(&self.ssh.port().to_string(), "PORT")
        );
    }
}

#[tokio::test]
async fn golden_lobby_and_lists() {
    let hall = Hall::open().await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "").await;
    hall.golden("lobby_empty", &mut ann, "Nobody else").await;
    for (entry, name, shows) in [
        ("Minesweeper", "set_up", "Enter: start"),
        ("Daily puzzles", "dailies", "TODAY"),
        ("Leaderboards", "leaderboards_empty", "Nobody is on"),
        ("? help", "help", "Ctrl-L"),
    ] {
        ann.sees("Nobody else").await.click(entry, 0, 0).await;
        hall.golden(name, &mut ann, shows).await;
        ann.press("q").await;
    }
    ann.press("4\r").await.sees("Cells left").await.press("q").await;
    let (mut bo, mut chen, mut dara) =
        (hall.account("bo").await, hall.account("陈伟").await, hall.account("dara").await);
    duel(&mut bo, &mut chen, "gomoku first").await;
    dara.send("seek mines 5+0\nsay hello 🎉 all\nchallenge ann tictactoe 1+2 rated").await;
    ann.sees("hello")
        .await
        .sees("▾")
        .await
        .sees("WAITING")
        .await
        .until("all in place", |screen| screen.contains("gomoku"))
        .await;
    hall.golden("lobby_busy", &mut ann, "dara challenges you").await;
}

#[tokio::test]
async fn golden_boards() {
    let hall = Hall::open().await;
    for (name, words, keys, shows) in [
        ("tictactoe", "tictactoe expert seed=1", "\r", "Last move"),
        ("gomoku_19x19", "gomoku 19x19 seed=1", "", "Your move"),
        ("mines_hint", "mines seed=1", "i", "Hint 1/"),
        ("mines_expert_odds", "mines expert seed=1", "p", "Chance of a mine"),
        ("sudoku_clash", "sudoku seed=1", "9", "Clash"),
        ("sudoku_candidates", "sudoku expert seed=1", "c", "4 · ·"),
        ("maze_fog", "maze fog seed=1", "w", "A wall blocks"),
    ] {
        let mut ann = Terminal::ssh(hall.ssh, "ann", &format!("play {words}")).await;
        ann.press(keys)
            .await
            .until("a move", |screen| !screen.contains("thinking") && screen.contains(shows))
            .await;
        hall.golden(name, &mut ann, shows).await;
    }
}

#[tokio::test]
async fn ssh_and_telnet_players_meet_without_the_challenge_stealing_a_key() {
    let hall = Hall::open().await;
    let mut guest = Terminal::telnet(hall.tcp).await;
    guest.press("4\r\0").await.sees("Cells left").await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "").await;
    ann.sees("sudoku").await.press("c\r").await.sees("You have challenged").await;
    guest
        .sees("ann challenges you to tic-tac-toe")
        .await
        .press("p7")
        .await
        .sees("p pen ")
        .await
        .sees("y accept")
        .await
        .press("y")
        .await;
    guest.sees("Tic-tac-toe").await;
    ann.until("the board", |screen| screen.contains("to move") || screen.contains("Your move"))
        .await;
    let mut players = if ann.text().contains("Your move") {
        [&mut ann, &mut guest]
    } else {
        [&mut guest, &mut ann]
    };
    let moves =
        [format!("{UP}{LEFT}\r"), "\r".into(), "d\r".into(), format!("{DOWN} "), "L\r".into()];
    for (ply, (keys, cell)) in moves.iter().zip(["1 1", "2 2", "1 2", "3 2", "1 3"]).enumerate() {
        players[ply % 2].press(keys).await;
        for player in &mut players {
            player
                .until(cell, |screen| {
                    screen.lines().any(|line| line.contains("Last move") && line.ends_with(cell))
                })
                .await;
        }
    }
    players[0].sees("You win!").await.sees("r rematch").await;
    let is_lit = |screen: &vt100::Screen, row, column| {
        screen.cell(row, column).unwrap().bgcolor() == vt100::Color::Idx(28)
    };
    let is_line_lit = |screen: &vt100::Screen| {
        [10, 22, 34].iter().all(|&column| is_lit(screen, 5, column) && !is_lit(screen, 11, column))
    };
    players[0].until_screen("the winning line", is_line_lit).await;
    players[1].sees(" wins.").await.press("v").await.sees("This is proved").await;
    guest.press("\x03").await.closes().await.sees("To come back as ~").await;
    assert!(!guest.screen().alternate_screen() && !guest.screen().hide_cursor());
}

#[tokio::test]
async fn the_hint_key_alone_finishes_each_puzzle() {
    let hall = Hall::open().await;
    for (words, ending) in [
        ("mines seed=4", "Efficiency"),
        ("sudoku medium seed=4", "Solved"),
        ("maze 7x7 seed=4", "Shortest"),
    ] {
        let mut ann = Terminal::ssh(hall.ssh, "ann", &format!("play {words}")).await;
        ann.sees("i hint").await;
        while !ann.text().contains("Solved") {
            ann.press("i").await.sees("Hint 1/").await;
            let stages: usize = ann
                .text()
                .split("Hint 1/")
                .nth(1)
                .unwrap()
                .split('.')
                .next()
                .unwrap()
                .parse()
                .unwrap();
            ann.press(&"i".repeat(stages))
                .await
                .until("the move", |screen| {
                    screen.contains("i hint") || screen.contains("play again")
                })
                .await;
        }
        ann.sees(ending).await.sees("Not ranked:").await.press("r").await.sees("i hint").await;
    }
}

#[tokio::test]
async fn the_mouse_chooses_flags_and_opens() {
    let hall = Hall::open().await;
    one_shot(hall.ssh, "ann", "set theme terminal").await;
    one_shot(hall.ssh, "ann", "set motion off").await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "").await;
    ann.click("Minesweeper", 0, 0)
        .await
        .click("intermediate", 0, 0)
        .await
        .click("classic", 0, 0)
        .await
        .sees("‹classic›")
        .await
        .click("Enter: start", 0, 0)
        .await;
    ann.click("■", 0, 2)
        .await
        .click("⚑", 0, 0)
        .await
        .sees("is flagged")
        .await
        .click("⚑", 0, 2)
        .await;
    ann.until("no flag", |screen| !screen.contains('⚑')).await.click("■", 0, 0).await;
    ann.until("an opening", |screen| screen.matches('■').count() < 253)
        .await
        .click("■", 0, 1)
        .await
        .sees("is not open")
        .await;
}

#[tokio::test]
async fn a_pasted_or_typed_sudoku_is_checked_and_played() {
    let hall = Hall::open().await;
    let puzzle =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    for keys in [format!("\x1b[200~{puzzle}\n\x1b[201~"), puzzle.into()] {
        let mut ann = Terminal::ssh(hall.ssh, "ann", "play sudoku blank").await;
        ann.press("\r")
            .await
            .sees("several solutions")
            .await
            .press(&keys)
            .await
            .press("\r")
            .await
            .sees("own puzzle")
            .await
            .sees("51")
            .await;
    }
}

#[tokio::test]
async fn a_solver_is_paused_stepped_and_left() {
    let hall = Hall::open().await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "play maze seed=1").await;
    ann.press("vs\r")
        .await
        .sees("Watching bfs")
        .await
        .press(&format!(" \x1b[H{RIGHT}{RIGHT}"))
        .await
        .sees("The wave is 3 steps")
        .await
        .sees("Space play")
        .await;
    ann.press("\x1b[F").await.sees("It found a way").await.press("q").await.sees("assisted").await;
}

#[tokio::test]
async fn any_window_size_keeps_the_game() {
    let hall = Hall::open().await;
    let mut guest = Terminal::telnet(hall.tcp).await;
    let before = guest.press("4\rp5").await.sees("p pen ").await.text();
    guest.resize(50, 18).await;
    guest
        .until("the whole grid", |screen| {
            !screen.contains('┼') && screen.contains("p pen") && screen.contains(" 9 ")
        })
        .await;
    guest.resize(20, 5).await;
    guest.sees("needs at").await;
    for (columns, rows) in [(1, 1), (65_535, 65_535), (200, 60), (80, 24)] {
        guest.resize(columns, rows).await;
    }
    guest.until("the same screen", |screen| screen == before).await;
}

#[tokio::test]
async fn an_answer_to_an_offer_is_announced() {
    let hall = Hall::open().await;
    let mut bo = hall.account("bo").await;
    let mut ann = Terminal::ssh(hall.ssh, "ann", "challenge bo gomoku first").await;
    bo.next("challenge").await;
    bo.ask("accept ann", "state").await;
    ann.sees("Your move").await.press("\r").await;
    bo.next("state").await;
    bo.ask("1 1", "state").await;
    ann.sees("a15").await;
    for (keys, answer, news) in
        [("m\r", "decline", "bo declined the draw"), ("u", "accept", "bo allowed the takeback")]
    {
        ann.press(keys).await;
        bo.next("offer").await;
        bo.send(answer).await;
        ann.sees(news).await;
    }
}

#[tokio::test]
async fn golden_large_lobby_and_help_that_scrolls_in_a_small_window() {
    let hall = Hall::open().await;
    let mut guest = Terminal::telnet(hall.tcp).await;
    let header = guest.sees("online").await.text();
    let name = header.split(' ').find(|word| word.starts_with('~')).unwrap();
    hall.admin(&format!("rename {name} visitor")).await;
    guest.resize(130, 42).await;
    guest.sees("TALK").await.sees("Nobody else").await;
    hall.golden("lobby_large", &mut guest, "~visitor · 1 online").await;
    guest.resize(44, 16).await;
    assert!(!guest.press("?").await.sees("scroll").await.text().contains("Ctrl-C"));
    guest.press(&DOWN.repeat(30)).await.sees("Ctrl-C").await;
}

#[tokio::test]
async fn the_third_key_is_a_move_in_every_game() {
    let hall = Hall::open().await;
    for (digit, third) in [("1", "\r"), ("2", "\r"), ("3", "\r"), ("4", "5"), ("5", "")] {
        let name = format!("p{digit}");
        let (mut player, mut twin) =
            (Terminal::ssh(hall.ssh, &name, "").await, hall.account(&name).await);
        player.sees("Leaderboards").await.press(&format!("{digit}\r")).await.sees("q lobby").await;
        let state = twin.ask("resume", "state").await;
        player
            .press(&if third.is_empty() {
                Hall::way_through(&state)[..1].to_owned()
            } else {
                third.into()
            })
            .await;
        assert_ne!(twin.state_where(|state| state["seq"] != 0).await["status"], "lost");
    }
}

#[tokio::test]
async fn a_saved_game_is_offered_and_a_best_time_is_recognised() {
    let hall = Hall::open().await;
    let (mut ann, mut fan) = (Terminal::ssh(hall.ssh, "ann", "").await, hall.guest().await);
    for (seconds, honours) in [(9, "New best! 1st in the hall."), (20, "Your best is 0:09.00.")] {
        ann.sees("Leaderboards").await.press("5\r").await.sees("walk").await;
        let way = Hall::way_through(&fan.ask("watch ann", "state").await);
        ann.press(&format!("{}q5", &way[..1]))
            .await
            .sees("c: continue small")
            .await
            .press("c")
            .await
            .sees("walk")
            .await;
        hall.wait(seconds);
        ann.press(&way[1..]).await.sees(honours).await.press("q").await;
        fan.result().await;
    }
    ann.click("Leaderboards", 0, 0).await.sees("Maze, small").await;
}
