//! A frame that is patched must be the frame that would have been drawn whole.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::monkey::{connection, event};
use super::*;
use crate::api::Connection;
use crate::frontend::line::parse_command;
use crate::frontend::tui::App;
use crate::grid::Direction;
use crate::hall::Client;
use crate::terminal::{Capabilities, Display, Event, Key, window_size};

const OPENINGS: [[&str; 2]; 6] = [
    ["play mines expert classic", "play sudoku"],
    ["play mines", "play maze"],
    ["play gomoku renju easy", "play tictactoe easy"],
    ["seek gomoku 1+1", "quick gomoku"],
    ["seek tictactoe 6x6 k=6 10+0", "quick tictactoe"],
    ["seek mines 3+0", "quick mines"],
];

#[tokio::test(flavor = "multi_thread")]
async fn after_a_patch_a_whole_frame_has_nothing_to_change() {
    let (hall, mut rng) = (Hall::open().await, SmallRng::seed_from_u64(3));
    let mut patches = [0; 2];
    for (round, size) in
        [(80, 24), (160, 45), (50, 30), (62, 18)].into_iter().cycle().take(24).enumerate()
    {
        let mut seats = Vec::new();
        for (name, opening) in ["ann", "陈伟"].into_iter().zip(OPENINGS[round / 4]) {
            let mut client =
                Client::admit(&hall.server.hall, connection(&format!("{name}{round}")), true)
                    .await
                    .unwrap();
            for line in [
                "set motion off",
                ["set theme dark", "set theme monochrome", "set language zh"]
                    .choose(&mut rng)
                    .unwrap(),
            ] {
                client.run(parse_command(line, &client.view()).unwrap()).await.map(drop).unwrap();
            }
            let command = parse_command(opening, &client.view()).unwrap();
            let capabilities =
                Capabilities::detect(|name| (name == "TERM").then(|| "xterm-256color".into()));
            let app = App::start(&mut client, capabilities, Some(command)).await.unwrap();
            seats.push((app, client, Display::new(window_size(size.0, size.1))));
        }
        for step in 0..300 {
            let (app, client, display) = &mut seats[step % 2];
            app.stay();
            app.catch_up(client).await;
            app.frame(display, &client.view());
            let is_tick = rng.random_bool(0.3);
            match rng.random_range(0..20) {
                _ if is_tick => {
                    hall.clock.advance(Duration::from_millis(rng.random_range(0..1_500)));
                    app.tick();
                }
                0 if step > 150 => app.handle(event(&mut rng), client).await,
                1..3 => app.handle(Event::Key(Key::Enter), client).await,
                _ => {
                    app.handle(
                        Event::Key(Key::Arrow(*Direction::ALL.choose(&mut rng).unwrap())),
                        client,
                    )
                    .await
                }
            }
            let view = client.view();
            if app.patch(display, &view).is_some() {
                patches[usize::from(is_tick)] += 1;
                let rest = display.frame(app.look(&view), |frame| app.draw(frame, &view));
                assert_eq!(String::from_utf8_lossy(&rest), "", "round {round}, step {step}");
            }
        }
    }
    assert!(patches.iter().all(|&count| count > 300), "{patches:?}");
}
