//! The loop of a line-mode session. Commands run strictly in order.

use std::collections::VecDeque;
use std::io;
use std::pin::pin;
use std::time::Duration;

use tokio::time::Instant;

use super::{Exit, Input, Link, SessionGuard, send_last, sleep_until};
use crate::api::{Connection, OpenCommand};
use crate::frontend::line::{Flow, Line, Reader, Typed, split_tag};
use crate::game::{Refusal, refusal};

/// The longest that a command waits for the computer's move, or for a race to begin.
const TURN_TIMEOUT: Duration = Duration::from_secs(15);
/// A program that opens with `json` this quickly is spared the greeting, which is not JSON.
const GREETING_DELAY: Duration = Duration::from_millis(30);

#[derive(Clone, Copy)]
pub(super) struct LineOptions {
    pub(super) is_terminal: bool,
    /// Whether to go on reading after the opening command.
    pub(super) stays: bool,
    pub(super) longest_line: usize,
}

struct Session<'a, L> {
    guard: &'a SessionGuard<'a>,
    link: &'a mut L,
    client: &'a mut dyn Connection,
    options: LineOptions,
    line: Line,
    reader: Reader,
    unread: VecDeque<u8>,
    has_ended: bool,
}

pub(super) async fn run(
    guard: &SessionGuard<'_>,
    link: &mut impl Link,
    client: &mut dyn Connection,
    options: LineOptions,
    command: Option<String>,
) -> Exit {
    let (line, reader, unread) =
        (Line::default(), Reader::new(options.longest_line), VecDeque::new());
    let mut session =
        Session { guard, link, client, options, line, reader, unread, has_ended: false };
    let ending = guard.run(pin!(session.serve(command))).await;
    let exit = match ending {
        Ok(served) => served.unwrap_or(Exit::Failed),
        Err(reason) => {
            session.line.notice(&reason);
            Exit::Disconnected
        }
    };
    let rest = session.line.take_output(&session.client.view());
    let rest = session.encoded(rest.into_bytes());
    send_last(session.link, rest).await;
    exit
}

impl<L: Link> Session<'_, L> {
    async fn serve(&mut self, command: Option<String>) -> io::Result<Exit> {
        match command {
            Some(command) if command.len() > self.options.longest_line => {
                self.refuse(refusal!(command_too_long, bytes = self.options.longest_line));
                return Ok(Exit::Failed);
            }
            Some(command) => {
                // The offers that already stand are no news to a single command, but it may answer them.
                self.client.updates().await;
                if ["json", "interactive"].contains(&&*command.trim().to_ascii_lowercase()) {
                    _ = self.client.run(OpenCommand::Awaited.into()).await;
                }
                let flow = self.command(&command).await?;
                if flow != Flow::Done || !self.options.stays {
                    self.line.give_guest_code(&self.client.view());
                    return Ok(if flow == Flow::Refused { Exit::Failed } else { Exit::Done });
                }
            }
            None => self.greet().await,
        }
        loop {
            self.flush().await?;
            let flow = match self.next_typed().await? {
                Some(Typed::Line(text)) => self.tagged_command(&text).await?,
                Some(Typed::Unreadable(why)) => {
                    self.guard.count_input().await;
                    self.refuse(why);
                    Flow::Refused
                }
                Some(Typed::Hangup) => Flow::Quit,
                None if self.has_ended => Flow::Quit,
                None => tokio::select! {
                    input = self.link.receive() => {
                        self.take(input);
                        Flow::Done
                    }
                    () = self.client.changed() => {
                        self.line.catch_up(self.client).await;
                        Flow::Done
                    }
                    answer = self.line.finished_job() => {
                        self.line.take_answer(answer, &self.client.view());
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
        _ = self.client.run(OpenCommand::Awaited.into()).await;
        if let Ok(input) = tokio::time::timeout(GREETING_DELAY, self.link.receive()).await {
            self.take(input);
        }
        let opening: Vec<u8> = self.unread.iter().take(4).map(u8::to_ascii_lowercase).collect();
        if opening != b"json" {
            self.line.greet(self.client).await;
            self.line.catch_up(self.client).await;
        }
    }

    fn refuse(&mut self, reason: Refusal) {
        self.line.error(&reason.into(), &self.client.view());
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
        if self.options.is_terminal && !echo.is_empty() {
            let echo = self.encoded(echo);
            self.link.send(echo).await?;
        }
        Ok(typed.or_else(|| self.has_ended.then(|| self.reader.finish()).flatten()))
    }

    async fn tagged_command(&mut self, text: &str) -> io::Result<Flow> {
        let (tag, command) = split_tag(text);
        let flow = match command {
            // A tag alone tests the link, and does not keep a player from being idle.
            "" => {
                self.guard.throttle().await;
                Flow::Done
            }
            _ => self.command(command).await?,
        };
        tag.into_iter().for_each(|tag| self.line.done(tag, &self.client.view()));
        Ok(flow)
    }

    /// Runs a command, and waits for whatever must follow it before the next.
    async fn command(&mut self, text: &str) -> io::Result<Flow> {
        self.guard.count_input().await;
        let mut flow = Box::pin(self.line.run(self.client, text)).await;
        while self.line.is_downloading() {
            self.link.mark_logged_in();
            self.flush().await?;
            self.guard.count_input().await;
            flow = Box::pin(self.line.go_on_downloading(self.client)).await;
        }
        match flow {
            Flow::Done => self.link.mark_logged_in(),
            Flow::Refused => {}
            Flow::Quit => return Ok(flow),
        }
        self.guard.yield_if_evicted().await;
        let give_up = Instant::now() + TURN_TIMEOUT;
        loop {
            self.line.catch_up(self.client).await;
            if !self.line.should_wait(&self.client.view()) {
                break;
            }
            self.flush().await?;
            tokio::select! {
                () = self.client.changed() => {}
                () = sleep_until(Some(give_up)) => break,
            }
        }
        Ok(flow)
    }

    async fn flush(&mut self) -> io::Result<()> {
        let output = self.line.take_output(&self.client.view());
        let bytes = self.encoded(output.into_bytes());
        if bytes.is_empty() { Ok(()) } else { self.link.send(bytes).await }
    }

    fn encoded(&self, bytes: Vec<u8>) -> Vec<u8> {
        if self.options.is_terminal {
            bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
        } else {
            bytes
        }
    }
}
