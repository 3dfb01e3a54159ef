//! All that a front end can be told. Serde turns an update into its documented JSON.

use std::net::IpAddr;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{
    Activity, ChatLine, Code, CodePurpose, Daily, Error, Friend, History, Key, Ladder, Lesson,
    ListedGathering, ListedLesson, ListedMatch, LobbyView, MatchView, Message, OfferView,
    OwnStanding, Peer, PlayedGame, Practice, Profile, Provisional, Ranking, Recording, Report,
    SanctionView, Settings, Stats, TableView, TournamentView, advice,
};
use super::{analysis, board_json};
use crate::game::inarow::Analysis;
use crate::game::inarow::formats::RecordFormat;
use crate::game::{AnyBoard, Hint, Note, Remark, Step};
use crate::matches::{GatheringId, MatchId, Offer, Outcome, Reason, Time};
use crate::text::{Text, ToText, sentences, text};

pub(crate) const STORAGE_DOWN: Text = text!(storage_away);

/// Its JSON is released: types and fields may be added but never changed.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Update {
    Hello {
        name: Arc<str>,
        guest: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        motd: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        code: Option<Code>,
    },
    /// The command with this tag has been answered.
    Done {
        tag: u32,
    },
    Notice {
        message: Notice,
    },
    Error {
        code: &'static str,
        message: Text,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        in_doubt: bool,
    },
    Help {
        message: Text,
        commands: Vec<HelpRow>,
    },
    Chat {
        room: Room,
        from: Arc<str>,
        text: Arc<str>,
    },
    Tell(Message),
    Announcement {
        text: Arc<str>,
    },
    Storage {
        available: bool,
        message: Text,
    },

    // Offers.
    Challenge(OfferView),
    /// An offer that the player has a seat in is new, or has gained or lost somebody.
    Waiting {
        #[serde(flatten)]
        offer: OfferView,
        #[serde(skip)]
        is_new: bool,
    },
    Closed {
        r#match: MatchId,
        from: Arc<str>,
        reason: Reason,
        message: Text,
    },
    /// An offer has become a match, but a game against people is in the way of opening it.
    Started {
        r#match: MatchId,
        game: &'static str,
        opponents: Text,
    },

    /// A slow game that is not open has come to the player's turn, or has ended.
    SlowGame {
        r#match: MatchId,
        game: &'static str,
        status: Outcome,
        message: Text,
    },

    // Tables and tournaments.
    Table(Arc<TableView>),
    /// The player has left their table or been removed from it, or it has closed.
    LeftTable {
        code: GatheringId,
        message: Text,
    },
    Tables {
        tables: Vec<ListedGathering>,
    },
    Tournament(Box<TournamentView>),
    Standing(OwnStanding),
    Tournaments {
        tournaments: Vec<ListedGathering>,
    },
    Csv {
        tournament: GatheringId,
        text: String,
    },

    // The open match.
    /// It has been opened, or has changed.
    State(Arc<MatchView>),
    Countdown {
        r#match: MatchId,
    },
    Offer {
        r#match: MatchId,
        from: Arc<str>,
        offer: Offer,
    },
    Declined {
        r#match: MatchId,
    },
    Away {
        r#match: MatchId,
        name: Arc<str>,
        claim_in_ms: Option<u64>,
    },
    Back {
        r#match: MatchId,
        name: Arc<str>,
    },
    Spectators {
        r#match: MatchId,
        count: usize,
    },
    Cursors {
        r#match: MatchId,
        cursors: Vec<NamedCursor>,
    },

    // From the solvers.
    #[serde(serialize_with = "advice::hint")]
    Hint(Hint),
    #[serde(serialize_with = "advice::odds")]
    Odds(Note),
    Solvers {
        solvers: Vec<SolverInfo>,
    },
    Solving(Recording),
    Steps {
        taken: usize,
        #[serde(serialize_with = "advice::steps")]
        steps: Vec<Step>,
    },
    Replay {
        r#match: MatchId,
        r#move: usize,
        moves: usize,
        last: Option<String>,
        #[serde(flatten, serialize_with = "board_json::fields")]
        board: Arc<dyn AnyBoard>,
    },
    Review {
        r#match: MatchId,
        #[serde(flatten, serialize_with = "advice::remarks")]
        remarks: Vec<Remark>,
    },

    #[serde(serialize_with = "analysis::json")]
    Analysis(Box<Analysis>),
    Record {
        r#match: MatchId,
        format: RecordFormat,
        text: String,
    },

    // Study.
    Lessons {
        lessons: Vec<ListedLesson>,
    },
    Lesson(Lesson),
    Practice {
        games: Vec<Practice>,
    },
    Ladder {
        games: Vec<Ladder>,
    },
    Stats(Stats),
    Share {
        text: Text,
    },

    // Lists. `next` is the line command for the next page.
    Lobby(LobbyView),
    Who {
        online: usize,
        players: Vec<Peer>,
        next: Option<String>,
    },
    Games {
        games: Vec<ListedMatch>,
    },
    Live {
        games: Vec<ListedMatch>,
    },
    Seeks {
        games: Vec<ListedMatch>,
    },
    Friends {
        friends: Vec<Friend>,
    },
    Messages {
        messages: Vec<Message>,
    },
    History(History),
    Profile(Profile),
    Top {
        tables: Vec<Ranking>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        provisional: Vec<Provisional>,
    },
    Daily {
        puzzles: Vec<Daily>,
    },
    #[serde(serialize_with = "settings")]
    Settings(Settings),
    Keys {
        keys: Vec<Key>,
    },
    Blocked {
        names: Vec<Arc<str>>,
    },
    Code {
        purpose: CodePurpose,
        code: Code,
    },
    Connections {
        players: Vec<ConnectedPeer>,
        next: Option<String>,
    },
    Sanctions {
        sanctions: Vec<SanctionView>,
    },
    /// Without their talk.
    Reports {
        reports: Vec<Report>,
        next: Option<String>,
    },
    Report(Report),
    /// It is JSON in either mode.
    Download(Download),

    // These have no JSON. They are for front ends that keep something on screen.
    /// Something that the lobby, the list of players or the settings show has changed.
    #[serde(skip)]
    Stale,
    /// An offer has become a match, which is now open. Its state follows.
    #[serde(skip)]
    Opened {
        is_host: bool,
    },
}

impl Update {
    pub(crate) fn error(error: &Error) -> Self {
        Self::Error {
            code: error.refusal().code(),
            message: error.to_text(),
            in_doubt: matches!(error, Error::InDoubt),
        }
    }

    pub(crate) fn notice(text: impl ToText) -> Self {
        Self::Notice { message: Notice::Plain(text.into_text()) }
    }

    pub(crate) fn chat(room: Room, line: &ChatLine) -> Self {
        Self::Chat { room, from: line.name.clone(), text: line.text.clone() }
    }

    pub(crate) fn storage(available: bool) -> Self {
        let message = if available { text!(storage_back) } else { STORAGE_DOWN };
        Self::Storage { available, message }
    }

    /// An offer as it stands, for somebody who has not seen it yet.
    pub(crate) fn new_offer(offer: OfferView) -> Self {
        if offer.is_seated { Self::Waiting { offer, is_new: true } } else { Self::Challenge(offer) }
    }

    pub(crate) fn closed(offer: &OfferView) -> Self {
        let reason = offer.closed_because.unwrap_or(Reason::Cancelled);
        Self::Closed {
            r#match: offer.id,
            from: offer.host.clone(),
            reason,
            message: offer.closing_sentence(),
        }
    }
}

/// One part of a player's own data. Each is of a bounded size.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Download {
    /// The answers to the commands that show the account.
    Account {
        created_ms: Option<Time>,
        answers: Vec<Update>,
    },
    Game {
        result: Box<ListedMatch>,
        /// Unless its moves are no longer kept.
        #[serde(flatten)]
        play: Option<PlayedGame>,
    },
    End {
        games: u32,
    },
}

/// Something that needs no JSON fields of its own.
pub(crate) enum Notice {
    Plain(Text),
    BackInLobby,
    Blocked {
        name: Arc<str>,
        is_blocked: bool,
    },
    /// If the key's old account had games and now has no key: its name, and a recovery code for it.
    Linked {
        name: Arc<str>,
        old_account: Option<(Arc<str>, Code)>,
    },
}

impl ToText for Notice {
    fn to_text(&self) -> Text {
        match self {
            Self::Plain(text) => text.clone(),
            Self::BackInLobby => text!(back_in_lobby),
            Self::Blocked { name, is_blocked: true } => text!(you_blocked, name),
            Self::Blocked { name, is_blocked: false } => text!(you_unblocked, name),
            Self::Linked { name, old_account } => sentences([
                Some(text!(key_now_is, name)),
                old_account.as_ref().map(|(name, code)| text!(old_account_kept, name, code)),
            ]),
        }
    }
}

impl Serialize for Notice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_text().serialize(serializer)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Room {
    Lobby,
    Match,
    Table,
}

#[derive(Serialize)]
pub(crate) struct NamedCursor {
    pub(crate) name: Arc<str>,
    /// Row and column, from 1.
    pub(crate) cell: [usize; 2],
}

#[derive(Clone, Serialize)]
pub(crate) struct HelpRow {
    pub(crate) usage: &'static str,
    pub(crate) meaning: Text,
}

#[derive(Serialize)]
pub(crate) struct SolverInfo {
    pub(crate) name: String,
    pub(crate) summary: Text,
}

/// A player who is online, as an operator sees them.
#[derive(Serialize)]
pub(crate) struct ConnectedPeer {
    pub(crate) name: Arc<str>,
    pub(crate) addresses: Vec<IpAddr>,
    pub(crate) activity: Activity,
    pub(crate) r#match: Option<MatchId>,
    /// The name as lists show it.
    #[serde(skip)]
    pub(crate) label: Text,
}

pub(super) fn settings<S: Serializer>(
    settings: &Settings,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(settings.choices().map(|setting| (setting.name, setting.chosen_word())))
}
