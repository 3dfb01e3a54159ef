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
use crate::hall::{Recording, Visit};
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
    pub(crate) fn take_output(&mut self, visit: &Visit) -> String {
        let out = std::mem::take(&mut self.out);
        if visit.me().settings.ascii == Some(true) && !self.is_json { in_ascii(&out) } else { out }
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

    fn ring(&mut self, visit: &Visit) {
        if !self.is_json && visit.me().settings.rings_bell() {
            self.out.insert(self.out.len().saturating_sub(1), '\x07');
        }
    }

    fn hello(&mut self, visit: &Visit) {
        let me = visit.me();
        let mut json = json!({ "type": "hello", "name": &*me.name, "guest": me.is_guest() });
        if !visit.motd().is_empty() {
            json["motd"] = visit.motd().into();
        }
        let mut text = format!("You are {}.", me.name);
        if let Some(code) = visit.guest_code() {
            json["code"] = code.into();
            text =
                format!("You are {}, a guest. To come back to your games: resume {code}", me.name);
        }
        self.send(json, text);
    }

    pub(crate) async fn greet(&mut self, visit: &Visit) {
        self.notice("Welcome to gridhall.");
        visit.motd().lines().for_each(|line| self.notice(line));
        self.hello(visit);
        self.notice(format_args!("Try: play GAME ({}), who, or help.", crate::game::names()));
        self.show_if_new(visit).await;
    }

    /// After a single command, a guest has seen no greeting, and so no code to come back with.
    pub(crate) fn part(&mut self, visit: &Visit) {
        if visit.code_worth_keeping().is_some() && visit.seat().is_some() {
            self.hello(visit);
        }
    }

    /// Whether the next command should wait, as it would be too early for a script to give it.
    pub(crate) fn is_early(visit: &Visit) -> bool {
        let is_pending = |game: &&std::sync::Arc<crate::matches::Match>| {
            game.computer_to_move().is_some() || game.phase == Phase::Countdown
        };
        visit.game().filter(is_pending).and(visit.seat()).is_some()
    }
}
