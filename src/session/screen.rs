//! The loop of a full-screen session. A frame is drawn only when something may have changed.

use std::io;

use tokio::time::Instant;

use super::{Hall, Input, Link, SHUTDOWN_NOTICE, say_farewell, sleep_until};
use crate::arcade::Visit;
use crate::grid::Size;
use crate::terminal::{Capabilities, Decoder, Display, Event, Key};
use crate::ui::App;

pub(super) async fn run(
    hall: &Hall,
    link: &mut impl Link,
    visit: &mut Visit,
    size: Size,
    capabilities: Capabilities,
    command: Option<String>,
) -> u8 {
    let mut app = match App::start(visit, capabilities, command.as_deref()).await {
        Ok(app) => app,
        Err(error) => {
            say_farewell(link, format!("Error: {error}\r\n").into_bytes()).await;
            return 1;
        }
    };
    let mut display = Display::new(size);
    let ending =
        hall.shutdown.run_until_cancelled(serve(link, visit, &mut app, &mut display)).await;
    let mut words = ending.map_or(SHUTDOWN_NOTICE, |reason| reason.unwrap_or_default()).to_owned();
    if let Some((code, way_in)) = visit.code_worth_keeping().zip(visit.way_in()) {
        words += &format!("\r\nTo come back as {}: {way_in} resume {code}", visit.me().name);
    }
    let words: String = words
        .chars()
        .map(|letter| if letter.is_ascii() || !app.look(visit).is_ascii { letter } else { '?' })
        .collect();
    say_farewell(link, [display.restore(), format!("{words}\r\n").into_bytes()].concat()).await;
    0
}

/// Returns the reason for leaving.
async fn serve(
    link: &mut impl Link,
    visit: &mut Visit,
    app: &mut App,
    display: &mut Display,
) -> io::Result<&'static str> {
    let mut decoder = Decoder::default();
    let mut give_up = None;
    loop {
        if let Some(reason) = app.farewell() {
            return Ok(reason);
        }
        let mut bytes = display.frame(app.look(visit), |buffer| app.draw(buffer, visit));
        bytes.extend(app.take_bell(visit).then_some(0x07));
        // While a slow client holds this up, changes pile up, and then make one frame.
        if !bytes.is_empty() {
            link.send(bytes).await?;
        }
        let next_change = app.next_change(visit).map(|wait| Instant::now() + wait);
        let mut events = Vec::new();
        tokio::select! {
            input = link.receive() => match input {
                Input::Bytes(bytes) => {
                    let before = decoder.patience();
                    events.extend(bytes.into_iter().filter_map(|byte| decoder.feed(byte)));
                    // More of the same sequence buys it no more time, or it could swallow keys for ever.
                    if decoder.patience() != before || !events.is_empty() {
                        give_up = decoder.patience().map(|patience| Instant::now() + patience);
                    }
                }
                Input::Resize(size) => display.resize(size),
                Input::End => return Ok(App::GOODBYE),
            },
            () = visit.wait_for_news() => app.catch_up(visit).await,
            advice = app.finished_job() => app.take_advice(advice, visit).await,
            () = sleep_until(give_up) => {
                give_up = None;
                events.extend(decoder.give_up());
            }
            () = sleep_until(next_change) => {}
        }
        for event in events {
            match event {
                Event::Key(Key::Ctrl('l')) => display.forget(),
                event => app.handle(event, visit).await,
            }
            tokio::task::coop::consume_budget().await;
        }
    }
}
