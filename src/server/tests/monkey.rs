//! Random keys, clicks and window sizes on every screen, and random lines in line mode.

use std::collections::BTreeSet;

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::api::Connection;
use crate::frontend::line::{Line, parse_command};
use crate::frontend::tui::App;
use crate::grid::Direction;
use crate::hall::{Client, ConnectionInfo};
use crate::terminal::{Button, Capabilities, Display, Event, Key, window_size};

pub(super) fn connection(name: &str) -> ConnectionInfo {
    ConnectionInfo {
        user: name.into(),
        key: Some(name.into()),
        connect_command: Some("ssh host".into()),
        ..ConnectionInfo::default()
    }
}

pub(super) fn event(rng: &mut SmallRng) -> Event {
    let others =
        [Key::Tab, Key::Escape, Key::Backspace, Key::Home, Key::End, Key::Delete, Key::Char('陈')];
    let direction = *Direction::ALL.choose(rng).unwrap();
    match rng.random_range(0..20) {
        0..5 => Event::Key(Key::Arrow(direction)),
        5..9 => Event::Key(Key::Enter),
        9..17 => Event::Key(Key::Char(char::from(
            *b"0123456789cfgiimnpqqrtuvvyyye/? ".choose(rng).unwrap(),
        ))),
        17 => Event::Key(*others.choose(rng).unwrap()),
        18 => Event::Click {
            button: *[Button::Left, Button::Right].choose(rng).unwrap(),
            x: rng.random_range(0..90),
            y: rng.random_range(0..26),
        },
        _ => Event::Paste(
            ["", "1".repeat(81).as_str(), "🎉\u{301}\x1b[2J"].choose(rng).unwrap().to_string(),
        ),
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn no_screen_panics() {
    let hall = Hall::open().await;
    let (mut rng, mut titles) = (SmallRng::seed_from_u64(6), BTreeSet::new());
    let openings = [
        "",
        "play mines expert",
        "play sudoku",
        "play maze large",
        "play tictactoe easy",
        "seek maze",
        "seek maze",
        "quick tictactoe",
        "quick",
    ];
    for round in 0..12 {
        let mut seats = Vec::new();
        for (index, name) in ["ann", "陈伟", "a-very-long-name"].into_iter().enumerate() {
            let mut client =
                Client::admit(&hall.server.hall, connection(&format!("{name}{}", round % 4)), true)
                    .await
                    .unwrap();
            let command = Some(openings[(round * 2 + index) % openings.len()])
                .filter(|command| !command.is_empty())
                .map(|line| parse_command(line, &client.view()).unwrap());
            let Ok(app) = App::start(&mut client, Capabilities::detect(|_| None), command).await
            else {
                continue;
            };
            seats.push((app, client, Display::new(window_size(0, 0))));
        }
        for _ in 0..500 {
            hall.clock.advance(Duration::from_millis(300));
            for (app, client, display) in &mut seats {
                app.stay();
                app.handle(event(&mut rng), client).await;
                let advice = tokio::select! { biased; advice = app.finished_job() => Some(advice), () = async {} => None };
                if let Some(advice) = advice {
                    app.take_advice(advice, client).await;
                }
                app.catch_up(client).await;
                if rng.random_bool(0.1) {
                    let sizes = [
                        (1, 1),
                        (44, 16),
                        (80, 24),
                        (200, 50),
                        (rng.random_range(40..130), rng.random_range(14..45)),
                    ];
                    let (columns, rows) = *sizes.choose(&mut rng).unwrap();
                    display.resize(window_size(columns, rows));
                }
                display.frame(app.look(&client.view()), |frame| {
                    app.draw(frame, &client.view());
                    titles.insert(frame.row_text(0));
                });
                app.next_change(&client.view());
            }
        }
    }
    for screen in [
        "Minesweeper",
        "Sudoku",
        "Maze race",
        "Tic-tac-toe",
        "Watching",
        "Settings",
        "Leaderboards",
        "Daily",
        "Players",
    ] {
        assert!(titles.iter().any(|title| title.contains(screen)), "{screen} was never reached");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn no_line_panics_and_json_stays_json() {
    let hall = Hall::open().await;
    let mut rng = SmallRng::seed_from_u64(7);
    let commands = "play play play resume watch challenge accept decline seek quick invite join cancel start rematch leave board hint odds \
        solve step replay review undo redo resign abort draw claim say block unblock name set link keys unlink who games live seeks history \
        profile top daily help flag chord note run candidates 1 2 3 2 1 ddss";
    let words = "ann bo mines maze sudoku tictactoe gomoku easy blank daily fog classic 0 1 2 3 -1 d end after 99999999999999999999 0x0 3x3 \
        k=0 mines=0 players=3 seed=1 page=4294967295 1+0 nan+1 1e99+0 rated second , ~ 陈 \u{202e} \x1b[2J";
    let (commands, words): (Vec<_>, Vec<_>) =
        (commands.split(' ').collect(), words.split(' ').collect());
    let mut seats = Vec::new();
    for name in ["ann", "bo"] {
        seats.push((
            Line::default(),
            Client::admit(&hall.server.hall, connection(name), true).await.unwrap(),
        ));
    }
    let (line, client) = &mut seats[0];
    line.run(client, "json").await;
    for _ in 0..4_000 {
        hall.clock.advance(Duration::from_millis(300));
        for (index, (line, client)) in seats.iter_mut().enumerate() {
            let rest: Vec<_> =
                (0..rng.random_range(0..3)).map(|_| *words.choose(&mut rng).unwrap()).collect();
            line.run(client, &format!("{} {}", commands.choose(&mut rng).unwrap(), rest.join(" ")))
                .await;
            line.catch_up(client).await;
            let output = line.take_output(&client.view());
            assert!(!output.contains(['\x1b', '\u{202e}']), "{output:?}");
            assert!(
                index == 1
                    || output.lines().all(|line| {
                        serde_json::from_str::<Value>(line).unwrap()["type"].is_string()
                    })
            );
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_game_has_a_board_that_keys_can_play() {
    let (hall, mut rng) = (Hall::open().await, SmallRng::seed_from_u64(8));
    for name in crate::game::GAMES.iter().map(|game| game.info().name) {
        let mut client = Client::admit(&hall.server.hall, connection(name), true).await.unwrap();
        let mut has_moved = false;
        for (columns, rows) in [(44, 16), (80, 24), (200, 50)] {
            let (command, mut display) = (
                parse_command(&format!("play {name} seed=1"), &client.view()).unwrap(),
                Display::new(window_size(columns, rows)),
            );
            let mut app = App::start(&mut client, Capabilities::detect(|_| None), Some(command))
                .await
                .unwrap();
            let board_keys = |event: &Event| {
                !matches!(
                    event,
                    Event::Key(Key::Escape | Key::Char('i' | 'm' | 'q' | 'v'))
                        | Event::Click { y: 15.., .. }
                )
            };
            for event in std::iter::repeat_with(|| event(&mut rng)).filter(board_keys).take(150) {
                display.frame(app.look(&client.view()), |frame| app.draw(frame, &client.view()));
                app.handle(event, &mut client).await;
                has_moved |= client.view().game.is_some_and(|game| game.revision > 0);
            }
        }
        assert!(has_moved, "{name}");
    }
}
