//! The table of line commands. Both the parser and `help` read it, so no command lacks help.

use super::analysis;
use super::arguments::{self as args, Request, hall};
use super::club_arguments as club;
use crate::api::{
    AccountCommand as Account, AdminCommand as Admin, AdviceCommand as Advice, ClientView,
    CodePurpose, Command, Error, FriendCommand as Friend, HelpRow, ListCommand as List, MatchId,
    OfferCommand as Offer, OpenCommand as Open, PlayAction as Act, SanctionKind,
    StudyCommand as Study, TableCommand, TournamentCommand,
};
use crate::game::refuse;
use crate::text::{Text, plain, quoted, split_word, text};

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
    /// What follows it may hold talk or comments, and stays as it was typed.
    is_verbatim: bool,
    parse: fn(&str, &ClientView<'_>) -> Result<Request, Error>,
}

const fn verb(
    word: &'static str,
    parse: fn(&str, &ClientView<'_>) -> Result<Request, Error>,
) -> Verb {
    Verb { word, follow_up: FollowUp::Exit, is_verbatim: false, parse }
}

impl Verb {
    const fn then(self, follow_up: FollowUp) -> Self {
        Self { follow_up, ..self }
    }

    const fn verbatim(self) -> Self {
        Self { is_verbatim: true, ..self }
    }

    fn read(&self, rest: &str, client: &ClientView<'_>) -> Result<Request, Error> {
        (self.parse)(&if self.is_verbatim { rest.into() } else { plain(rest) }, client)
    }
}

/// A line of help, with the commands that no other line has.
struct Row(HelpRow, &'static [Verb]);

const fn row(usage: &'static str, meaning: Text, verbs: &'static [Verb]) -> Row {
    Row(HelpRow { usage, meaning }, verbs)
}

pub(super) struct Topic {
    name: &'static str,
    pub(super) intro: Text,
    rows: &'static [Row],
}

impl Topic {
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        [&BASICS, &PEOPLE, &CLUB, &STUDY, &ACCOUNT, &ADMIN]
            .into_iter()
            .find(|topic| topic.name == name)
    }

    pub(super) fn help(&self) -> impl Iterator<Item = HelpRow> {
        self.rows.iter().map(|row| row.0.clone())
    }

    fn verb(&self, word: &str) -> Option<&'static Verb> {
        self.rows.iter().flat_map(|row| row.1).find(|verb| verb.word == word)
    }
}

fn find(word: &str) -> Option<&'static Verb> {
    [&BASICS, &PEOPLE, &CLUB, &STUDY, &ACCOUNT].into_iter().find_map(|topic| topic.verb(word))
}

pub(crate) fn follow_up(word: &str) -> FollowUp {
    find(word).map_or(FollowUp::Exit, |verb| verb.follow_up)
}

/// A line that begins with no command is a move in the open match.
pub(super) fn parse(line: &str, client: &ClientView<'_>) -> Result<Request, Error> {
    let (word, rest) = split_word(line);
    match find(&word) {
        Some(verb) => verb.read(rest, client),
        None => args::game_move(&word, &plain(rest), client),
    }
}

fn once(words: &str, client: &ClientView<'_>) -> Result<Request, Error> {
    let (id, rest) = split_word(words);
    let (earlier, line) = split_word(rest);
    let (Some(id), Ok(earlier)) = (MatchId::parse(&id), earlier.parse()) else { refuse!(bad_once) };
    // Another match may have opened, in which these words mean nothing.
    if client.current()?.id != id {
        refuse!(out_of_step);
    }
    let action = match split_word(line) {
        (word, "") if word == "undo" => Act::Undo,
        (word, "") if word == "redo" => Act::Redo,
        _ => Act::Move(client.current()?.game.parse_move(line)?),
    };
    hall(Command::ActOnce { action, earlier })
}

fn admin(words: &str, client: &ClientView<'_>) -> Result<Request, Error> {
    if !client.is_operator {
        return Err(Error::not_an_operator());
    }
    let (word, rest) = split_word(words);
    match ADMIN.verb(&word) {
        Some(verb) => verb.read(rest, client),
        None if word.is_empty() || word == "help" => Ok(Request::Help(ADMIN.name.into())),
        None => refuse!(unknown_admin_command, word = quoted(&word)),
    }
}

#[rustfmt::skip]
static BASICS: Topic = Topic { name: "", intro: text!(help_basics), rows: &[
    row("play GAME [OPTION...]", text!(help_play), &[
        verb("play", |words, client| hall(Open::Play(args::request(words, client)?))).then(FollowUp::Screen),
    ]),
    row("resume [MATCH|CODE]", text!(help_resume), &[
        verb("resume", args::resume).then(FollowUp::Screen),
        verb("games", |_, _| hall(List::Games)),
        verb("abandon", args::abandon),
    ]),
    row("board, hint, undo, redo, resign", text!(help_in_game), &[
        verb("board", |_, _| hall(Open::Current)),
        verb("undo", |_, _| hall(Act::Undo)),
        verb("redo", |_, _| hall(Act::Redo)),
        verb("resign", |_, _| hall(Act::Resign)),
    ]),
    row("learn, practice GAME, ghost", text!(help_training), &[]),
    row("who [PREFIX] [after NAME]", text!(help_who), &[verb("who", args::who)]),
    row("challenge NAME GAME [OPTION...]", text!(help_challenge_basics), &[]),
    row("watch NAME|MATCH", text!(help_watch), &[
        verb("watch", args::watch).then(FollowUp::Screen),
        verb("live", |_, _| hall(List::Live)),
        verb("lobby", |_, _| hall(Command::Lobby)),
    ]),
    row("top [GAME], history, daily", text!(help_top), &[
        verb("top", args::top),
        verb("daily", |_, _| hall(List::Daily)),
    ]),
    row("name NAME, say TEXT, quit", text!(help_name_say_quit), &[
        verb("quit", |_, _| Ok(Request::Quit)),
        verb("exit", |_, _| Ok(Request::Quit)),
    ]),
    row("json", text!(help_json), &[
        verb("json", |rest, _| Ok(Request::Json(args::optional(rest)))).verbatim(),
    ]),
    row("help people|club|study|account", text!(help_more), &[
        verb("help", |topic, _| Ok(Request::Help(topic.to_lowercase()))),
        verb("?", |topic, _| Ok(Request::Help(topic.to_lowercase()))),
        verb("admin", admin).verbatim(),
    ]),
]};

#[rustfmt::skip]
static PEOPLE: Topic = Topic { name: "people", intro: text!(help_people), rows: &[
    row("challenge NAME[,NAME] GAME ...", text!(help_challenge), &[
        verb("challenge", args::challenge).then(FollowUp::Stay),
    ]),
    row("games, resume next", text!(help_slow_games), &[]),
    row("accept [NAME], decline [NAME]", text!(help_accept), &[
        verb("accept", |name, _| args::answer(name, true)).then(FollowUp::Stay),
        verb("decline", |name, _| args::answer(name, false)),
    ]),
    row("seek GAME ..., seeks, quick", text!(help_seek), &[
        verb("seek", |words, client| hall(Offer::Seek(args::request(words, client)?))).then(FollowUp::Stay),
        verb("seeks", |_, _| hall(List::Seeks)),
        verb("quick", args::quick).then(FollowUp::Stay),
    ]),
    row("invite GAME ..., join CODE", text!(help_invite), &[
        verb("invite", |words, client| hall(Offer::Invite(args::request(words, client)?))).then(FollowUp::Screen),
        verb("join", args::join).then(FollowUp::Stay),
    ]),
    row("start, cancel", text!(help_start), &[
        verb("start", |_, _| hall(Command::Start)),
        verb("cancel", |_, _| hall(Offer::Cancel)),
    ]),
    row("point ROW COLUMN", text!(help_point), &[verb("point", args::point)]),
    row("continue", text!(help_continue), &[verb("continue", |_, _| hall(Open::Retry(None)))]),
    row("draw, undo", text!(help_draw), &[verb("draw", |_, _| hall(Act::Draw))]),
    row("abort, resign, claim", text!(help_abort), &[
        verb("abort", |_, _| hall(Act::Abort)),
        verb("claim", |_, _| hall(Act::Claim)),
    ]),
    row("rematch, leave", text!(help_rematch), &[
        verb("rematch", |_, _| hall(Command::Rematch)),
        verb("leave", |_, _| hall(Command::Leave)),
    ]),
    row("say TEXT", text!(help_say), &[
        verb("say", |text, _| hall(Command::Say(text.into()))).verbatim(),
    ]),
    row("block [NAME], unblock NAME", text!(help_block), &[
        verb("block", |name, _| args::block(name, true)),
        verb("unblock", |name, _| args::block(name, false)),
    ]),
    row("report NAME REASON", text!(help_report), &[verb("report", args::report).verbatim()]),
    row("profile [NAME], history [NAME]", text!(help_profile), &[
        verb("profile", |name, _| hall(List::Profile { name: args::optional(name) })),
        verb("history", args::history),
    ]),
]};

#[rustfmt::skip]
static CLUB: Topic = Topic { name: "club", intro: text!(help_club), rows: &[
    row("table [listed], tables", text!(help_table), &[
        verb("table", club::table).then(FollowUp::Screen),
        verb("tables", |_, _| hall(TableCommand::List { is_live: false })),
    ]),
    row("table GAME [OPTION...]", text!(help_table_game), &[]),
    row("table next|stop|leave|remove NAME", text!(help_table_more), &[]),
    row("tournament new arena|league GAME", text!(help_tournament_new), &[
        verb("tournament", club::tournament).verbatim().then(FollowUp::Screen),
    ]),
    row("tournament join|leave|show|csv ID", text!(help_tournament), &[]),
    row("tournament start|cancel|name ID", text!(help_tournament_host), &[]),
    row("tournaments", text!(help_tournaments), &[
        verb("tournaments", |_, _| hall(TournamentCommand::List { is_live: false })),
    ]),
    row("follow NAME, unfollow NAME", text!(help_follow), &[
        verb("follow", |name, _| args::follow(name, true)),
        verb("unfollow", |name, _| args::follow(name, false)),
    ]),
    row("friends, top [GAME] friends", text!(help_friends), &[verb("friends", |_, _| args::follow("", true))]),
    row("tell NAME TEXT, messages", text!(help_tell), &[
        verb("tell", args::tell).verbatim(),
        verb("messages", |_, _| hall(Friend::Messages)),
    ]),
]};

#[rustfmt::skip]
static STUDY: Topic = Topic { name: "study", intro: text!(help_study), rows: &[
    row("learn [ID]", text!(help_learn), &[verb("learn", args::learn).then(FollowUp::Screen)]),
    row("practice [GAME [THEME]]", text!(help_practice), &[
        verb("practice", args::practice).then(FollowUp::Screen),
        verb("practise", args::practice).then(FollowUp::Screen),
    ]),
    row("next", text!(help_next), &[verb("next", |_, _| hall(Command::Rematch))]),
    row("ghost [NAME|MATCH] [GAME ...]", text!(help_ghost), &[
        verb("ghost", args::ghost).then(FollowUp::Screen),
    ]),
    row("ladder, stats [NAME]", text!(help_stats), &[
        verb("ladder", |_, _| hall(Study::Ladder)),
        verb("stats", |name, _| hall(Study::Stats(args::optional(name)))),
    ]),
    row("share [GAME]", text!(help_share), &[verb("share", args::share)]),
    row("hint", text!(help_hint), &[verb("hint", |_, _| hall(Advice::Hint))]),
    row("odds", text!(mines_move_odds), &[verb("odds", |_, _| hall(Advice::Odds))]),
    row("solvers, solve [NAME]", text!(help_solvers), &[
        verb("solvers", |_, _| hall(List::Solvers)),
        verb("solve", |name, _| hall(Advice::Solve(args::optional(name)))),
    ]),
    row("step [N|end]", text!(help_step), &[verb("step", args::step)]),
    row("replay [MOVE] [NAME]", text!(help_replay), &[verb("replay", args::replay)]),
    row("review", text!(help_review), &[
        verb("review", |_, client| hall(Advice::Review { seat: client.current()?.seat.unwrap_or(0) })),
    ]),
    row("retry [MOVE]", text!(help_retry), &[verb("retry", args::retry)]),
    row("analyse [MOVE | RULE h8 i9 ...]", text!(help_analyse), &[
        verb("analyse", analysis::analyse).verbatim().then(FollowUp::Screen),
        verb("analyze", analysis::analyse).verbatim().then(FollowUp::Screen),
    ]),
    row("export [MATCH] [sgf|psq|moves]", text!(help_export), &[verb("export", analysis::export)]),
]};

#[rustfmt::skip]
static ACCOUNT: Topic = Topic { name: "account", intro: text!(help_account), rows: &[
    row("name NAME", text!(help_name), &[
        verb("name", |name, _| hall(args::optional(name).map_or(Account::Hello, Account::Rename))),
    ]),
    row("set [SETTING VALUE]", text!(help_set), &[verb("set", args::set)]),
    row("link, link CODE", text!(help_link), &[
        verb("link", |code, _| match code {
            "" => hall(Account::NewCode(CodePurpose::Link)),
            _ => args::link(code),
        }),
    ]),
    row("recovery, recover CODE", text!(help_recovery), &[
        verb("recovery", |_, _| hall(Account::NewCode(CodePurpose::Recovery))),
        verb("recover", |code, _| args::link(code)),
    ]),
    row("keys, unlink NUMBER", text!(help_keys), &[
        verb("keys", |_, _| hall(Account::Keys)),
        verb("unlink", |which, _| hall(Account::Unlink(which.into()))),
    ]),
    row("download", text!(help_download), &[verb("download", |_, _| Ok(Request::Download))]),
    row("delete NAME", text!(help_delete), &[
        verb("delete", |name, _| hall(Account::Delete { name: name.into() })),
    ]),
    row("interactive", text!(help_interactive), &[
        verb("interactive", |_, _| Ok(Request::Interactive)).then(FollowUp::Stay),
    ]),
    row("once MATCH N MOVE", text!(help_once), &[verb("once", once)]),
]};

/// These follow the word `admin`.
#[rustfmt::skip]
static ADMIN: Topic = Topic {
    name: "admin",
    intro: text!(help_admin),
    rows: &[
        row("admin who [PREFIX|ADDRESS]", text!(help_admin_who), &[verb("who", args::admin_who)]),
        row("admin kick TARGET [REASON]", text!(help_kick), &[verb("kick", args::kick).verbatim()]),
        row("admin mute TARGET [TIME] [REASON]", text!(help_mute), &[
            verb("mute", |words, _| args::impose(SanctionKind::Mute, words)).verbatim(),
            verb("unmute", |target, _| hall(Admin::Lift { kind: SanctionKind::Mute, target: target.parse()? })),
        ]),
        row("admin ban TARGET [TIME] [REASON]", text!(help_ban), &[
            verb("ban", |words, _| args::impose(SanctionKind::Ban, words)).verbatim(),
            verb("unban", |target, _| hall(Admin::Lift { kind: SanctionKind::Ban, target: target.parse()? })),
        ]),
        row("admin list", text!(help_list), &[verb("list", |_, _| hall(Admin::List))]),
        row("admin rename NAME NEW", text!(help_rename), &[verb("rename", args::admin_rename)]),
    row("admin unhold NAME", text!(help_unhold), &[
        verb("unhold", |target, _| hall(Admin::Lift { kind: SanctionKind::Hold, target: target.parse()? })),
    ]),
    row("admin reports [ID], dismiss ID", text!(help_reports), &[
        verb("reports", args::reports),
        verb("dismiss", |id, _| hall(Admin::Dismiss(args::report_id(id)?))),
    ]),
        row("admin announce TEXT", text!(help_announce), &[
            verb("announce", |text, _| hall(Admin::Announce(text.into()))).verbatim(),
        ]),
    ],
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_has_two_meanings_and_no_move_is_hidden_by_a_command() {
        let verbs = [&BASICS, &PEOPLE, &CLUB, &STUDY, &ACCOUNT]
            .map(|topic| topic.rows)
            .into_iter()
            .flatten();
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
