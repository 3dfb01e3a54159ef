//! The line front end: text for people, JSON Lines for programs.

mod admin;
mod advice;
mod board;
mod commands;
mod help;
mod lists;
mod news;
mod reader;
mod state;

use std::fmt::Display;

use serde_json::{Value, json};

pub(crate) use board::draw as draw_board;
pub(crate) use reader::{Reader, Typed};

use crate::game::Hint;
use crate::hall::{Client, Recording};
use crate::matches::{MatchId, Phase};
use crate::terminal::in_ascii;

/// What a command leaves the session to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Done,
    Refused,
    Quit,
}

/// One state of one match.
type Moment = (MatchId, u32);

#[derive(Default)]
pub(crate) struct Line {
    is_json: bool,
    out: String,
    /// The last state that was printed.
    shown: Option<Moment>,
    /// A hint that is being given in stages, and how many have been.
    hint: Option<(Moment, Hint, usize)>,
    /// A solver's run that is being stepped through, and how many steps have been.
    recording: Option<(Recording, usize)>,
    /// Where `replay` has got to.
    replayed: Option<Moment>,
    /// The seats that have been reported as away.
    missed: Vec<usize>,
}

impl Line {
    /// All that has been said since the last call.
    pub(crate) fn take_output(&mut self, client: &Client) -> String {
        let out = std::mem::take(&mut self.out);
        if client.me().settings.ascii == Some(true) && !self.is_json { in_ascii(&out) } else { out }
    }

    /// Says one thing, in whichever form the client has asked for.
    fn send(&mut self, json: Value, text: impl Display) {
        let line = if self.is_json { json.to_string() } else { text.to_string() };
        self.out += line.trim_end();
        self.out.push('\n');
    }

    /// Something that needs no fields of its own.
    pub(crate) fn notice(&mut self, message: impl Display) {
        self.send(json!({ "type": "notice", "message": message.to_string() }), message);
    }

    pub(crate) fn error(&mut self, message: impl Display) {
        self.send(
            json!({ "type": "error", "message": message.to_string() }),
            format_args!("Error: {message}"),
        );
    }

    fn ring(&mut self, client: &Client) {
        if !self.is_json && client.me().settings.rings_bell() {
            self.out.insert(self.out.len().saturating_sub(1), '\x07');
        }
    }

    fn hello(&mut self, client: &Client) {
        let me = client.me();
        let mut json = json!({ "type": "hello", "name": &*me.name, "guest": me.is_guest() });
        if !client.motd().is_empty() {
            json["motd"] = client.motd().into();
        }
        let mut text = format!("You are {}.", me.name);
        if let Some(code) = client.guest_code() {
            json["code"] = code.into();
            text =
                format!("You are {}, a guest. To come back to your games: resume {code}", me.name);
        }
        self.send(json, text);
    }

    pub(crate) async fn greet(&mut self, client: &Client) {
        self.notice("Welcome to gridhall.");
        client.motd().lines().for_each(|line| self.notice(line));
        self.hello(client);
        self.notice(format_args!("Try: play GAME ({}), who, or help.", crate::game::names()));
        self.show_if_new(client).await;
    }

    /// After a single command, a guest has seen no greeting, and so no code to come back with.
    pub(crate) fn part(&mut self, client: &Client) {
        if client.code_worth_keeping().is_some() && client.seat().is_some() {
            self.hello(client);
        }
    }

    /// Whether the next command should wait, as it would be too early for a script to give it.
    pub(crate) fn is_early(client: &Client) -> bool {
        let is_pending = |game: &&std::sync::Arc<crate::matches::Match>| {
            game.computer_to_move().is_some() || game.phase == Phase::Countdown
        };
        client.game().filter(is_pending).and(client.seat()).is_some()
    }
}
