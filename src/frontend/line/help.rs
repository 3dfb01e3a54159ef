//! The `help` command.

use serde_json::json;

use super::Line;
use crate::game::{self, AnyGame, Kind};
use crate::hall::{Client, Error};

const WIDTH: usize = 79;

type Commands = &'static [(&'static str, &'static str)];

const BASICS: Commands = &[
    ("play GAME [OPTION...]", "start a game; help GAME lists its options"),
    ("resume [MATCH|CODE]", "go back to a game; games lists them"),
    ("board, hint, undo, redo, resign", "in a game"),
    ("who [PREFIX] [after NAME]", "who is online"),
    ("challenge NAME GAME [OPTION...]", "then: accept NAME, decline NAME, cancel"),
    ("watch NAME|MATCH", "follow a game; live lists them"),
    ("top [GAME], history, daily", "leaderboards, your games, today's puzzles"),
    ("name NAME, say TEXT, quit", "rename yourself, talk, leave"),
    ("json", "from here on, answer in JSON Lines"),
    ("help people|study|account", "more commands"),
];

const PEOPLE: Commands = &[
    ("challenge NAME[,NAME] GAME ...", "also: a clock like 3+2, rated, first, second"),
    ("accept [NAME], decline [NAME]", "answer a challenge, a draw offer or a takeback"),
    ("seek GAME ..., seeks, quick", "wait for anyone; list seeks; join any"),
    ("invite GAME ..., join CODE", "play by a code; races take players=N"),
    ("start, cancel", "start your race early; withdraw your offers"),
    ("draw, undo", "offer or accept a draw, or a takeback"),
    ("abort, resign, claim", "claim ends a game that the opponent has left"),
    ("rematch, leave", "play again; go back to the lobby"),
    ("say TEXT", "to the match, or else to the lobby"),
    ("block [NAME], unblock NAME", "stop a player's chat and challenges"),
    ("profile [NAME], history [NAME]", "history takes page=N"),
];

const STUDY: Commands = &[
    ("hint", "again for the reason, and again for the move"),
    ("odds", "the chance of a mine in each cell"),
    ("solvers, solve [NAME]", "list this game's solvers; watch one on this board"),
    ("step [N|end]", "go on watching it"),
    ("replay [MOVE] [NAME]", "step through a finished game"),
    ("review", "the moves that decided it"),
];

const ACCOUNT: Commands = &[
    ("name NAME", "rename yourself"),
    ("set [SETTING VALUE]", "theme, ascii, mouse and bell"),
    ("link, link CODE", "get a code here, and give it from another key"),
    ("recovery, recover CODE", "a code to keep for the day you lose your key"),
    ("keys, unlink NUMBER", "list and remove keys"),
    ("delete NAME", "delete your account"),
];

const ADMIN: Commands = &[
    ("admin who [PREFIX|ADDRESS]", "who is online, and from where"),
    ("admin kick TARGET [REASON]", "end their connections"),
    ("admin mute TARGET [TIME] [REASON]", "no talk and no renaming; unmute TARGET"),
    ("admin ban TARGET [TIME] [REASON]", "kick and keep out; unban TARGET"),
    ("admin list", "the bans and mutes in force"),
    ("admin rename NAME NEW", "change a player's name"),
    ("admin announce TEXT", "tell everyone who is online"),
];

impl Line {
    pub(super) fn help(&mut self, client: &Client, topic: &str) -> Result<(), Error> {
        let (intro, mut commands) = match topic.to_lowercase().as_str() {
            "" => {
                (format!("Games: {}. A cell is ROW COL, from 1.", game::names()), BASICS.to_vec())
            }
            "people" => ("Playing with people:".into(), PEOPLE.to_vec()),
            "study" => ("Learning from the solvers:".into(), STUDY.to_vec()),
            "account" => ("Your account:".into(), ACCOUNT.to_vec()),
            "admin" => (
                "For operators. A target is a name, an address or a range; a time is like 2h."
                    .into(),
                ADMIN.to_vec(),
            ),
            name => game::find(name).map(|game| (about(game), game.info().moves.to_vec()))?,
        };
        commands.extend(
            client
                .game()
                .filter(|_| topic.is_empty())
                .map_or(&[][..], |game| game.game.info().moves),
        );
        let width = commands.iter().map(|(usage, _)| usage.len()).max().unwrap_or(0);
        let rows: String = commands
            .iter()
            .map(|(usage, meaning)| format!("\n  {usage:width$}  {meaning}"))
            .collect();
        let listed: Vec<_> = commands
            .iter()
            .map(|(usage, meaning)| json!({ "usage": usage, "meaning": meaning }))
            .collect();
        self.send(
            json!({ "type": "help", "message": intro, "commands": listed }),
            textwrap::fill(&intro, WIDTH) + &rows,
        );
        Ok(())
    }
}

fn about(game: &dyn AnyGame) -> String {
    let info = game.info();
    let shared = if info.kind == Kind::Puzzle { ", seed=N, daily" } else { "" };
    format!("{}\nOptions: {}{shared}", info.goal, info.options)
}
