//! All that a front end can ask of the hall.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use ipnet::IpNet;
use serde::Serialize;

use super::{Code, CodePurpose, ReportId, Setting, TableCommand, TournamentCommand};
use crate::game::inarow::Question;
use crate::game::inarow::formats::RecordFormat;
use crate::game::{AnyGame, Refusal, Theme, Variant, refusal, refuse};
use crate::grid::Pos;
use crate::matches::{GameRequest, Level, MatchId, PlayAction};
use crate::quantities::Network;
use crate::text::{Text, ToText, quoted, text};

#[derive(Debug, Clone)]
pub(crate) enum Command {
    /// Opens a match, in place of the one that is open.
    Open(OpenCommand),
    /// Acts in the open match.
    Act(PlayAction),
    /// The same, but safe to send again: it is made only after exactly so many of the player's
    /// moves, undos and redos.
    ActOnce {
        action: PlayAction,
        earlier: u32,
    },
    /// Shows the others on a shared board where the player's cursor is.
    Point(Pos),
    /// Leaves the open match as it stands.
    Leave,
    /// Ends one of the player's solo games, with no result.
    Abandon(MatchId),
    /// The same game again with the sides swapped: at once if alone, and otherwise as an offer.
    Rematch,
    /// Starts the puzzle that has been typed in, or a race with those who have joined so far.
    Start,
    /// Answers a challenge. With no name, an offer in the open match comes first.
    Answer {
        from: Option<String>,
        accepts: bool,
    },
    /// To those who share the open match, or else to the player's table, or else to the lobby.
    Say(String),
    SayInLobby(String),
    /// The lobby as it is. Its next change then comes as an update.
    Lobby,
    Offer(OfferCommand),
    Advice(AdviceCommand),
    /// Asks the engine about any gomoku position.
    Analyse(Box<Question>),
    /// The record of this match, or of the open one.
    Export(Option<MatchId>, RecordFormat),
    Study(StudyCommand),
    List(ListCommand),
    Friend(FriendCommand),
    Table(TableCommand),
    Tournament(TournamentCommand),
    Account(AccountCommand),
    /// Tells the operators about a player, with the talk that this connection has seen.
    Report {
        name: String,
        reason: String,
    },
    Admin(AdminCommand),
}

#[derive(Debug, Clone)]
pub(crate) enum OpenCommand {
    /// A new game, alone or against the computer.
    Play(Box<GameRequest>),
    /// The match that is open already.
    Current,
    /// The player's latest unfinished match.
    Latest,
    /// A match in which other people are waiting for the player, if there is one.
    Awaited,
    /// The slow game in which the player's move is due first, other than the open one.
    Due,
    /// One of the player's own.
    Own(MatchId),
    /// Becomes the guest with this code, and opens their latest.
    Guest(Code),
    /// Anybody's.
    Any(MatchId),
    /// The match of the player with this name, or else the one with this id.
    Watch(String),
    /// A position of a lesson: at this step, or at the first that is still to be solved.
    Lesson(&'static dyn AnyGame, &'static Theme, Option<u8>),
    /// A problem at the player's level: of this theme, or of whichever is due.
    Practice(&'static dyn AnyGame, Option<&'static Theme>),
    Ghost(GhostRequest),
    /// Plays on from the open match: after so many of its moves, or from where it went wrong.
    Retry(Option<usize>),
}

/// With no board, the kind that the player last finished.
#[derive(Debug, Clone)]
pub(crate) enum GhostRequest {
    /// An unseen solve near the player's level, or else the computer.
    Nearby(Option<Box<GameRequest>>),
    /// A solve by the player with this name, or else the match with this id.
    Named(String, Option<Box<GameRequest>>),
    Match(MatchId),
    /// With no level, the one nearest to the player's.
    Computer(Option<Level>, Option<Box<GameRequest>>),
}

#[derive(Debug, Clone)]
pub(crate) enum StudyCommand {
    Lessons,
    /// Its words and its example. It opens nothing.
    Lesson(&'static dyn AnyGame, &'static Theme),
    /// The player's rating in each game, and its themes.
    Practice,
    Ladder,
    /// No name is the player's own.
    Stats(Option<String>),
    /// Some lines about a finished daily: the open one, or today's in this game or in all.
    Share(Option<&'static dyn AnyGame>),
}

#[derive(Debug, Clone)]
pub(crate) enum OfferCommand {
    Challenge {
        names: Vec<String>,
        request: Box<GameRequest>,
    },
    /// Waits for anyone who wants the same game, or joins somebody who already does.
    Seek(Box<GameRequest>),
    /// Joins the oldest seek, for this game if one is named. Failing that, opens one.
    Quick(Option<&'static dyn AnyGame>),
    /// Opens a game for whoever has its code.
    Invite(Box<GameRequest>),
    Join(JoinTarget),
    /// Declines, leaves or cancels one offer.
    Withdraw(MatchId),
    /// Withdraws from every offer that the player has a seat in.
    Cancel,
    StartRace(MatchId),
}

#[derive(Debug, Clone)]
pub(crate) enum JoinTarget {
    /// A seek, or a challenge to the player.
    Match(MatchId),
    /// A table's or a tournament's code is of the same kind.
    Invitation(Code),
}

/// Questions for the solvers about the open match.
#[derive(Debug, Clone)]
pub(crate) enum AdviceCommand {
    Hint,
    Odds,
    /// Records this solver, or the game's first, on the board as it stands or, once over, as it began.
    Solve(Option<String>),
    Review {
        seat: usize,
    },
}

#[derive(Debug, Clone)]
pub(crate) enum ListCommand {
    /// A page of those online. If `is_live`, the next change comes as an update; otherwise the
    /// answer waits for the other nodes.
    Who {
        prefix: String,
        after: String,
        is_live: bool,
    },
    Games,
    Live,
    Seeks,
    /// Pages count from 0, and no name is the player's own.
    History {
        name: Option<String>,
        page: u32,
    },
    /// With the first page of the history.
    Profile {
        name: Option<String>,
    },
    Top {
        filter: TopFilter,
        is_among_friends: bool,
    },
    Daily,
    Solvers,
}

#[derive(Debug, Clone)]
pub(crate) enum FriendCommand {
    Follow {
        name: String,
        follows: bool,
    },
    /// Those whom the player follows. If `is_live`, the next change comes as an update.
    List {
        is_live: bool,
    },
    Tell {
        name: String,
        text: String,
    },
    /// The latest that the player has sent and received. They then count as read.
    Messages,
    /// The unread messages in the client's view have been shown.
    MarkRead,
}

#[derive(Debug, Clone)]
pub(crate) enum TopFilter {
    All,
    Game(&'static dyn AnyGame),
    Board { game: &'static dyn AnyGame, variant: Variant, is_daily: bool },
}

#[derive(Debug, Clone)]
pub(crate) enum AccountCommand {
    Hello,
    /// From here on this connection's play is a bot's, unless it is the browser page's.
    DeclareBot,
    Rename(String),
    Settings,
    Set(Setting),
    Blocked,
    /// Stops or allows a player's talk and challenges.
    Block {
        name: String,
        is_blocked: bool,
    },
    /// A code that lets one more key into this account, once. A link code lasts ten minutes, and a
    /// recovery code until the next is made.
    NewCode(CodePurpose),
    /// Moves this connection's key to the account that a link or recovery code belongs to. With a
    /// guest's code, that guest becomes the key's account.
    Link(Code),
    Keys,
    /// Removes a key, by its fingerprint or its number in the list.
    Unlink(String),
    /// The first part of the player's data.
    Download,
    /// The next part.
    DownloadMore,
    /// The name confirms it.
    Delete {
        name: String,
    },
}

#[derive(Debug, Clone)]
pub(crate) enum AdminCommand {
    /// Here a name is a prefix.
    Who {
        filter: AdminTarget,
        after: String,
    },
    List,
    Kick {
        target: AdminTarget,
        reason: String,
    },
    Impose {
        kind: SanctionKind,
        target: AdminTarget,
        time: Option<Duration>,
        reason: String,
    },
    Lift {
        kind: SanctionKind,
        target: AdminTarget,
    },
    Rename {
        name: String,
        new: String,
    },
    Announce(String),
    /// Pages count from 0.
    Reports {
        page: u32,
    },
    Report(ReportId),
    /// Deletes a report that has been dealt with.
    Dismiss(ReportId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SanctionKind {
    Ban,
    Mute,
    /// Nobody can take a name.
    Hold,
}

impl SanctionKind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Ban => "ban",
            Self::Mute => "mute",
            Self::Hold => "hold",
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) enum AdminTarget {
    Name(String),
    Network(IpNet),
}

impl FromStr for AdminTarget {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        // No name has either sign.
        if !typed.contains(['.', ':']) {
            return Ok(Self::Name(typed.into()));
        }
        let Network(network) =
            typed.parse().map_err(|_| refusal!(bad_address, typed = quoted(typed)))?;
        // One IPv6 address stands for its /64.
        let is_single_v6 = network.addr().is_ipv6() && typed.parse::<IpAddr>().is_ok();
        let prefix = if is_single_v6 { 64 } else { network.prefix_len() };
        Ok(Self::Network(IpNet::new_assert(network.addr(), prefix).trunc()))
    }
}

impl fmt::Display for AdminTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Network(IpNet::V4(single)) if single.prefix_len() == 32 => single.addr().fmt(f),
            Self::Network(network) => network.fmt(f),
        }
    }
}

impl AccountCommand {
    pub(crate) fn link(typed: &str) -> Result<Self, Refusal> {
        match Code::parse(typed).filter(|code| code.purpose() != CodePurpose::Invitation) {
            Some(code) => Ok(Self::Link(code)),
            None => refuse!(bad_link_code, typed = quoted(typed)),
        }
    }
}

impl Command {
    /// What a code of any kind, or a match's id, asks for.
    pub(crate) fn for_code(typed: &str) -> Result<Self, Refusal> {
        Ok(match Code::parse(typed) {
            Some(code) => match code.purpose() {
                CodePurpose::Invitation => OfferCommand::Join(JoinTarget::Invitation(code)).into(),
                CodePurpose::Guest => OpenCommand::Guest(code).into(),
                CodePurpose::Link | CodePurpose::Recovery => AccountCommand::Link(code).into(),
            },
            None if MatchId::parse(typed).is_some() => OpenCommand::Watch(typed.into()).into(),
            None => refuse!(bad_code, typed = quoted(typed)),
        })
    }
}

macro_rules! into_command {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Command {
            fn from(command: $type) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}
into_command!(
    Open(OpenCommand),
    Act(PlayAction),
    Offer(OfferCommand),
    Advice(AdviceCommand),
    Study(StudyCommand),
    List(ListCommand),
    Friend(FriendCommand),
    Table(TableCommand),
    Tournament(TournamentCommand),
    Account(AccountCommand),
    Admin(AdminCommand)
);

impl ToText for SanctionKind {
    fn to_text(&self) -> Text {
        match self {
            Self::Ban => text!(ban),
            Self::Mute => text!(mute),
            Self::Hold => text!(hold),
        }
    }
}
