//! The table of line commands. Both the parser and `help` read it, so no command lacks help.

use super::arguments::{self as args, Request, hall};
use crate::api::{
    AccountCommand as Account, AdminCommand as Admin, AdviceCommand as Advice, ClientView,
    CodePurpose, Command, Error, HelpRow, ListCommand as List, OfferCommand as Offer,
    OpenCommand as Open, PlayAction as Act, SanctionKind,
};
use crate::game::refuse;
use crate::text::{quoted, split_word};

/// What `ssh host COMMAND` does after the command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FollowUp {
    Exit,
    /// A terminal goes on to the full screen.
    Screen,
    /// The same, and line mode stays too, since leaving at once would undo the command.
    Stay,
}

struct Verb {
    word: &'static str,
    follow_up: FollowUp,
    /// Reads the rest of the line.
    parse: fn(&str, &ClientView<'_>) -> Result<Request, Error>,
}

const fn verb(
    word: &'static str,
    parse: fn(&str, &ClientView<'_>) -> Result<Request, Error>,
) -> Verb {
    Verb { word, follow_up: FollowUp::Exit, parse }
}

impl Verb {
    const fn then(self, follow_up: FollowUp) -> Self {
        Self { follow_up, ..self }
    }
}

/// A line of help, with the commands that no other line has.
struct Row(HelpRow, &'static [Verb]);

const fn row(usage: &'static str, meaning: &'static str, verbs: &'static [Verb]) -> Row {
    Row(HelpRow { usage, meaning }, verbs)
}

pub(super) struct Topic {
    name: &'static str,
    pub(super) intro: &'static str,
    rows: &'static [Row],
}

impl Topic {
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        [&BASICS, &PEOPLE, &STUDY, &ACCOUNT, &ADMIN].into_iter().find(|topic| topic.name == name)
    }

    pub(super) fn help(&self) -> impl Iterator<Item = HelpRow> {
        self.rows.iter().map(|row| row.0)
    }

    fn verb(&self, word: &str) -> Option<&'static Verb> {
        self.rows.iter().flat_map(|row| row.1).find(|verb| verb.word == word)
    }
}

fn find(word: &str) -> Option<&'static Verb> {
    [&BASICS, &PEOPLE, &STUDY, &ACCOUNT].into_iter().find_map(|topic| topic.verb(word))
}

pub(crate) fn follow_up(word: &str) -> FollowUp {
    find(word).map_or(FollowUp::Exit, |verb| verb.follow_up)
}

/// A line that begins with no command is a move in the open match.
pub(super) fn parse(line: &str, client: &ClientView<'_>) -> Result<Request, Error> {
    let (word, rest) = split_word(line);
    match find(&word) {
        Some(verb) => (verb.parse)(rest, client),
        None => args::game_move(&word, rest, client),
    }
}

fn admin(words: &str, client: &ClientView<'_>) -> Result<Request, Error> {
    if !client.is_operator {
        return Err(Error::not_an_operator());
    }
    let (word, rest) = split_word(words);
    match ADMIN.verb(&word) {
        Some(verb) => (verb.parse)(rest, client),
        None if word.is_empty() || word == "help" => Ok(Request::Help(ADMIN.name.into())),
        None => refuse!("There is no admin command {}. Try admin help.", quoted(&word)),
    }
}

#[rustfmt::skip]
static BASICS: Topic = Topic { name: "", intro: "A cell is ROW COL, from 1.", rows: &[
    row("play GAME [OPTION...]", "start a game; help GAME lists its options", &[
        verb("play", |words, client| hall(Open::Play(args::request(words, client)?))).then(FollowUp::Screen),
    ]),
    row("resume [MATCH|CODE]", "go back to a game; games lists them", &[
        verb("resume", args::resume).then(FollowUp::Screen),
        verb("games", |_, _| hall(List::Games)),
    ]),
    row("board, hint, undo, redo, resign", "in a game", &[
        verb("board", |_, _| hall(Open::Current)),
        verb("undo", |_, _| hall(Act::Undo)),
        verb("redo", |_, _| hall(Act::Redo)),
        verb("resign", |_, _| hall(Act::Resign)),
    ]),
    row("who [PREFIX] [after NAME]", "who is online", &[verb("who", args::who)]),
    row("challenge NAME GAME [OPTION...]", "then: accept NAME, decline NAME, cancel", &[]),
    row("watch NAME|MATCH", "follow a game; live lists them", &[
        verb("watch", |name, _| hall(Open::Watch(name.into()))).then(FollowUp::Screen),
        verb("live", |_, _| hall(List::Live)),
    ]),
    row("top [GAME], history, daily", "leaderboards, your games, today's puzzles", &[
        verb("top", args::top),
        verb("daily", |_, _| hall(List::Daily)),
    ]),
    row("name NAME, say TEXT, quit", "rename yourself, talk, leave", &[
        verb("quit", |_, _| Ok(Request::Quit)),
        verb("exit", |_, _| Ok(Request::Quit)),
    ]),
    row("json", "from here on, answer in JSON Lines", &[
        verb("json", |rest, _| Ok(Request::Json(args::optional(rest)))),
    ]),
    row("help people|study|account", "more commands", &[
        verb("help", |topic, _| Ok(Request::Help(topic.to_lowercase()))),
        verb("?", |topic, _| Ok(Request::Help(topic.to_lowercase()))),
        verb("admin", admin),
    ]),
]};

#[rustfmt::skip]
static PEOPLE: Topic = Topic { name: "people", intro: "Playing with people:", rows: &[
    row("challenge NAME[,NAME] GAME ...", "also: a clock like 3+2, rated, first, second", &[
        verb("challenge", args::challenge).then(FollowUp::Stay),
    ]),
    row("accept [NAME], decline [NAME]", "answer a challenge, a draw offer or a takeback", &[
        verb("accept", |name, _| args::answer(name, true)).then(FollowUp::Stay),
        verb("decline", |name, _| args::answer(name, false)),
    ]),
    row("seek GAME ..., seeks, quick", "wait for anyone; list seeks; join any", &[
        verb("seek", |words, client| hall(Offer::Seek(args::request(words, client)?))).then(FollowUp::Stay),
        verb("seeks", |_, _| hall(List::Seeks)),
        verb("quick", args::quick).then(FollowUp::Stay),
    ]),
    row("invite GAME ..., join CODE", "play by a code; races take players=N", &[
        verb("invite", |words, client| hall(Offer::Invite(args::request(words, client)?))).then(FollowUp::Screen),
        verb("join", args::join).then(FollowUp::Stay),
    ]),
    row("start, cancel", "start your race early; withdraw your offers", &[
        verb("start", |_, _| hall(Command::Start)),
        verb("cancel", |_, _| hall(Offer::Cancel)),
    ]),
    row("draw, undo", "offer or accept a draw, or a takeback", &[verb("draw", |_, _| hall(Act::Draw))]),
    row("abort, resign, claim", "claim ends a game that the opponent has left", &[
        verb("abort", |_, _| hall(Act::Abort)),
        verb("claim", |_, _| hall(Act::Claim)),
    ]),
    row("rematch, leave", "play again; go back to the lobby", &[
        verb("rematch", |_, _| hall(Command::Rematch)),
        verb("leave", |_, _| hall(Command::Leave)),
    ]),
    row("say TEXT", "to the match, or else to the lobby", &[
        verb("say", |text, _| hall(Command::Say(text.into()))),
    ]),
    row("block [NAME], unblock NAME", "stop a player's chat and challenges", &[
        verb("block", |name, _| args::block(name, true)),
        verb("unblock", |name, _| args::block(name, false)),
    ]),
    row("profile [NAME], history [NAME]", "history takes page=N", &[
        verb("profile", |name, _| hall(List::Profile { name: args::optional(name) })),
        verb("history", args::history),
    ]),
]};

#[rustfmt::skip]
static STUDY: Topic = Topic { name: "study", intro: "Learning from the solvers:", rows: &[
    row("hint", "again for the reason, and again for the move", &[verb("hint", |_, _| hall(Advice::Hint))]),
    row("odds", "the chance of a mine in each cell", &[verb("odds", |_, _| hall(Advice::Odds))]),
    row("solvers, solve [NAME]", "list this game's solvers; watch one on this board", &[
        verb("solvers", |_, _| hall(List::Solvers)),
        verb("solve", |name, _| hall(Advice::Solve(args::optional(name)))),
    ]),
    row("step [N|end]", "go on watching it", &[verb("step", args::step)]),
    row("replay [MOVE] [NAME]", "step through a finished game", &[verb("replay", args::replay)]),
    row("review", "the moves that decided it", &[
        verb("review", |_, client| hall(Advice::Review { seat: client.current()?.seat.unwrap_or(0) })),
    ]),
]};

#[rustfmt::skip]
static ACCOUNT: Topic = Topic { name: "account", intro: "Your account:", rows: &[
    row("name NAME", "rename yourself", &[
        verb("name", |name, _| hall(args::optional(name).map_or(Account::Hello, Account::Rename))),
    ]),
    row("set [SETTING VALUE]", "theme, ascii, mouse and bell", &[verb("set", args::set)]),
    row("link, link CODE", "get a code here, and give it from another key", &[
        verb("link", |code, _| match code {
            "" => hall(Account::NewCode(CodePurpose::Link)),
            _ => args::link(code),
        }),
    ]),
    row("recovery, recover CODE", "a code to keep for the day you lose your key", &[
        verb("recovery", |_, _| hall(Account::NewCode(CodePurpose::Recovery))),
        verb("recover", |code, _| args::link(code)),
    ]),
    row("keys, unlink NUMBER", "list and remove keys", &[
        verb("keys", |_, _| hall(Account::Keys)),
        verb("unlink", |which, _| hall(Account::Unlink(which.into()))),
    ]),
    row("delete NAME", "delete your account", &[
        verb("delete", |name, _| hall(Account::Delete { name: name.into() })),
    ]),
]};

/// These follow the word `admin`.
#[rustfmt::skip]
static ADMIN: Topic = Topic {
    name: "admin",
    intro: "For operators. A target is a name, an address or a range; a time is like 2h.",
    rows: &[
        row("admin who [PREFIX|ADDRESS]", "who is online, and from where", &[verb("who", args::admin_who)]),
        row("admin kick TARGET [REASON]", "end their connections", &[verb("kick", args::kick)]),
        row("admin mute TARGET [TIME] [REASON]", "no talk and no renaming; unmute TARGET", &[
            verb("mute", |words, _| args::impose(SanctionKind::Mute, words)),
            verb("unmute", |target, _| hall(Admin::Lift { kind: SanctionKind::Mute, target: target.parse()? })),
        ]),
        row("admin ban TARGET [TIME] [REASON]", "kick and keep out; unban TARGET", &[
            verb("ban", |words, _| args::impose(SanctionKind::Ban, words)),
            verb("unban", |target, _| hall(Admin::Lift { kind: SanctionKind::Ban, target: target.parse()? })),
        ]),
        row("admin list", "the bans and mutes in force", &[verb("list", |_, _| hall(Admin::List))]),
        row("admin rename NAME NEW", "change a player's name", &[verb("rename", args::admin_rename)]),
        row("admin announce TEXT", "tell everyone who is online", &[
            verb("announce", |text, _| hall(Admin::Announce(text.into()))),
        ]),
    ],
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_has_two_meanings_and_no_move_is_hidden_by_a_command() {
        let verbs =
            [&BASICS, &PEOPLE, &STUDY, &ACCOUNT].map(|topic| topic.rows).into_iter().flatten();
        let mut words: Vec<&str> = verbs.flat_map(|row| row.1).map(|verb| verb.word).collect();
        let count = words.len();
        words.sort_unstable();
        words.dedup();
        assert_eq!(words.len(), count);
        for game in crate::game::GAMES {
            for (example, _) in game.info().moves {
                let is_command = words.contains(&split_word(example).0.as_str());
                assert_ne!(is_command, game.parse_move(example).is_ok(), "{example}");
            }
        }
    }
}
