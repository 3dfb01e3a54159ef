//! The loop of a line-mode session. Commands run strictly in order.

use std::collections::VecDeque;
use std::io;
use std::pin::pin;
use std::time::Duration;

use tokio::time::Instant;

use super::{Exit, Input, Link, SessionGuard, say_farewell, sleep_until};
use crate::frontend::line::{Flow, Line, Reader, Typed};
use crate::hall::Client;

/// The longest that a command waits for the computer's move, or for a race to begin.
const TURN_TIMEOUT: Duration = Duration::from_secs(15);
/// A program that opens with `json` this quickly is spared the greeting, which is not JSON.
const GREETING_DELAY: Duration = Duration::from_millis(30);

#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub(super) is_terminal: bool,
    /// Whether to go on reading after the opening command.
    pub(super) stays: bool,
    pub(super) longest_line: usize,
}

struct Session<'a, L> {
    guard: &'a SessionGuard<'a>,
    link: &'a mut L,
    client: &'a mut Client,
    manner: Manner,
    line: Line,
    reader: Reader,
    unread: VecDeque<u8>,
    has_ended: bool,
}

pub(super) async fn run(
    guard: &SessionGuard<'_>,
    link: &mut impl Link,
    client: &mut Client,
    manner: Manner,
    command: Option<String>,
) -> Exit {
    let (line, reader, unread) =
        (Line::default(), Reader::new(manner.longest_line), VecDeque::new());
    let mut session =
        Session { guard, link, client, manner, line, reader, unread, has_ended: false };
    let ending = guard.oversee(pin!(session.serve(command))).await;
    let exit = match ending {
        Ok(served) => served.unwrap_or(Exit::Failed),
        Err(reason) => {
            session.line.notice(reason);
            Exit::CutShort
        }
    };
    let last_words = session.line.take_output(session.client);
    let last_words = session.encoded(last_words.into_bytes());
    say_farewell(session.link, last_words).await;
    exit
}

impl<L: Link> Session<'_, L> {
    async fn serve(&mut self, command: Option<String>) -> io::Result<Exit> {
        match command {
            Some(command) if command.len() > self.manner.longest_line => {
                self.line.error(format_args!(
                    "That command is longer than {} bytes.",
                    self.manner.longest_line
                ));
                return Ok(Exit::Failed);
            }
            Some(command) => {
                // The offers that already stand are no news to a single command, but it may answer them.
                self.client.news().await;
                if command.trim().eq_ignore_ascii_case("json") {
                    _ = self.client.return_to_match().await;
                }
                let flow = self.command(&command).await?;
                if flow != Flow::Done || !self.manner.stays {
                    self.line.part(self.client);
                    return Ok(if flow == Flow::Refused { Exit::Failed } else { Exit::Done });
                }
            }
            None => self.greet().await,
        }
        loop {
            self.flush().await?;
            let flow = match self.next_typed().await? {
                Some(Typed::Line(text)) => self.command(&text).await?,
                Some(Typed::Unreadable(why)) => {
                    self.guard.count_input().await;
                    self.line.error(why);
                    Flow::Refused
                }
                Some(Typed::Hangup) => Flow::Quit,
                None if self.has_ended => Flow::Quit,
                None => tokio::select! {
                    input = self.link.receive() => {
                        self.take(input);
                        Flow::Done
                    }
                    () = self.client.wait_for_news() => {
                        self.line.catch_up(self.client).await;
                        Flow::Done
                    }
                },
            };
            if flow == Flow::Quit {
                return Ok(Exit::Done);
            }
        }
    }

    async fn greet(&mut self) {
        _ = self.client.return_to_match().await;
        if let Ok(input) = tokio::time::timeout(GREETING_DELAY, self.link.receive()).await {
            self.take(input);
        }
        let opening: Vec<u8> = self.unread.iter().take(4).map(u8::to_ascii_lowercase).collect();
        if opening != b"json" {
            self.line.greet(self.client).await;
            self.line.catch_up(self.client).await;
        }
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::Bytes(bytes) => self.unread = bytes.into(),
            Input::Resize(_) => {}
            Input::End => self.has_ended = true,
        }
    }

    async fn next_typed(&mut self) -> io::Result<Option<Typed>> {
        let (mut echo, reader, unread) = (Vec::new(), &mut self.reader, &mut self.unread);
        let typed =
            std::iter::from_fn(|| unread.pop_front()).find_map(|byte| reader.feed(byte, &mut echo));
        if self.manner.is_terminal && !echo.is_empty() {
            let echo = self.encoded(echo);
            self.link.send(echo).await?;
        }
        Ok(typed.or_else(|| self.has_ended.then(|| self.reader.finish()).flatten()))
    }

    /// Runs a command, and waits for whatever must follow it before the next.
    async fn command(&mut self, text: &str) -> io::Result<Flow> {
        self.guard.count_input().await;
        let flow = Box::pin(self.line.run(self.client, text)).await;
        match flow {
            Flow::Done => self.link.vouch(),
            Flow::Refused => {}
            Flow::Quit => return Ok(flow),
        }
        self.guard.halt_if_evicted().await;
        let give_up = Instant::now() + TURN_TIMEOUT;
        loop {
            self.line.catch_up(self.client).await;
            if !Line::is_early(self.client) {
                break;
            }
            self.flush().await?;
            tokio::select! {
                () = self.client.wait_for_news() => {}
                () = sleep_until(Some(give_up)) => break,
            }
        }
        Ok(flow)
    }

    async fn flush(&mut self) -> io::Result<()> {
        let output = self.line.take_output(self.client);
        let bytes = self.encoded(output.into_bytes());
        if bytes.is_empty() { Ok(()) } else { self.link.send(bytes).await }
    }

    fn encoded(&self, bytes: Vec<u8>) -> Vec<u8> {
        if self.manner.is_terminal {
            bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
        } else {
            bytes
        }
    }
}
