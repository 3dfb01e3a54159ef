//! The loop of a full-screen session. A frame is drawn only when something may have changed.

use std::io;
use std::pin::pin;
use std::sync::LazyLock;
use std::time::Duration;

use tokio::time::Instant;

use super::{Exit, Input, Link, SessionGuard, send_last, sleep_until};
use crate::api::Connection;
use crate::frontend::line::parse_command;
use crate::frontend::tui::App;
use crate::grid::Size;
use crate::terminal::{
    Capabilities, Charset, Decoder, Display, Event, Key, PIECE, copy_to_clipboard, in_ascii,
};
use crate::text::{Separator, text};

/// Clocks are redrawn at multiples of this, so that many share one wake-up.
const TICK: Duration = Duration::from_millis(20);
/// A shorter wait is for a frame of a motion, which must not be late.
const SHORTEST_TICK: Duration = Duration::from_millis(50);

fn tick_after(wait: Duration) -> Instant {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    if wait < SHORTEST_TICK {
        return Instant::now() + wait;
    }
    let ticks = (START.elapsed() + wait).as_micros().div_ceil(TICK.as_micros());
    *START + Duration::from_micros((ticks * TICK.as_micros()) as u64)
}

pub(super) async fn run(
    guard: &SessionGuard<'_>,
    link: &mut impl Link,
    client: &mut dyn Connection,
    size: Size,
    capabilities: Capabilities,
    command: Option<String>,
) -> Exit {
    let mut app = match Box::pin(start(client, capabilities, command)).await {
        Ok(app) => app,
        Err(error) => {
            send_last(
                link,
                format!("{}\r\n", text!(error, error).in_language(client.view().language))
                    .into_bytes(),
            )
            .await;
            return Exit::Failed;
        }
    };
    let mut display = Display::new(size);
    let ending = guard.run(pin!(serve(guard, link, client, &mut app, &mut display))).await;
    let exit = if ending.is_ok() { Exit::Done } else { Exit::Disconnected };
    let mut lines = vec![ending.err().unwrap_or(text!(goodbye))];
    let client = client.view();
    if let Some((code, command)) = client.code_worth_keeping().zip(client.connect_command) {
        lines.extend([
            text!(come_back_as, name = client.me.name, command, code),
            text!(or_enter_code),
        ]);
    }
    let mut words = Separator::Line.join(lines).in_language(client.language).replace('\n', "\r\n");
    if app.look(&client).charset == Charset::Ascii {
        words = in_ascii(&words);
    }
    send_last(link, [display.restore(), format!("{words}\r\n").into_bytes()].concat()).await;
    exit
}

/// The SSH library keeps a buffer as large as the most that it ever wrote at once, so it gets a
/// turn to write each piece.
async fn send_frame(link: &mut impl Link, bytes: Vec<u8>) -> io::Result<()> {
    if (1..=PIECE).contains(&bytes.len()) {
        return Box::pin(link.send(bytes)).await;
    }
    for (index, piece) in bytes.chunks(PIECE).enumerate() {
        if index > 0 {
            tokio::task::yield_now().await;
        }
        Box::pin(link.send(piece.into())).await?;
    }
    Ok(())
}

async fn start(
    client: &mut dyn Connection,
    capabilities: Capabilities,
    command: Option<String>,
) -> Result<Box<App>, crate::api::Error> {
    // The offers that already stand are no news, but the command may answer them.
    client.updates().await;
    let command = command.map(|line| parse_command(&line, &client.view())).transpose()?;
    App::start(client, capabilities, command).await.map(Box::new)
}

/// The front end's futures are large and brief, so they are boxed: a waiting session holds none.
async fn serve(
    guard: &SessionGuard<'_>,
    link: &mut impl Link,
    client: &mut dyn Connection,
    app: &mut App,
    display: &mut Display,
) -> io::Result<()> {
    let mut decoder = Decoder::default();
    let (mut give_up, mut next_change) = (None, None);
    while !app.is_leaving() {
        let (bytes, wait) = {
            let client = &client.view();
            let mut bytes = app.frame(display, client);
            bytes.extend(app.take_bell(client).then_some(0x07));
            bytes.extend(app.take_copied().iter().flat_map(|text| copy_to_clipboard(text)));
            (bytes, app.next_change(client))
        };
        // One that is due stays so, since this frame may have moved only the cursor.
        next_change = next_change.into_iter().chain(wait.map(tick_after)).min();
        // While a slow client holds this up, changes pile up, and then make one frame.
        send_frame(link, bytes).await?;
        let mut events = Vec::new();
        tokio::select! {
            input = link.receive() => match input {
                Input::Bytes(bytes) => {
                    let before = decoder.timeout();
                    events.extend(bytes.into_iter().filter_map(|byte| decoder.feed(byte)));
                    // More of the same sequence buys it no more time, or it could swallow keys for ever.
                    if decoder.timeout() != before || !events.is_empty() {
                        give_up = decoder.timeout().map(|timeout| Instant::now() + timeout);
                    }
                }
                Input::Resize(size) => {
                    guard.count_input().await;
                    display.resize(size);
                }
                Input::End => break,
            },
            () = client.changed() => Box::pin(app.catch_up(client)).await,
            advice = app.finished_job() => Box::pin(app.take_advice(advice, client)).await,
            () = sleep_until(give_up) => {
                give_up = None;
                events.extend(decoder.give_up());
            }
            () = sleep_until(next_change) => {
                next_change = None;
                app.tick();
            }
        }
        for event in events {
            guard.count_input().await;
            match event {
                Event::Key(Key::Ctrl('l')) => display.forget(),
                event => Box::pin(app.handle(event, client)).await,
            }
            guard.yield_if_evicted().await;
        }
    }
    Ok(())
}
