//! Players as they see themselves and each other, and their talk.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::Settings;
use crate::game;
use crate::matches::rating::Shown;
use crate::matches::{MatchId, PlayerId};
use crate::text::{Text, ToText, text};

/// The first character of a guest's name.
pub(crate) const GUEST_MARK: char = '~';
/// Stored in place of the name of a deleted account.
pub(crate) const DELETED: &str = "(deleted)";

pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// A guest's mark may be left out.
pub(crate) fn is_typed_as(name: &str, typed: &str) -> bool {
    is_same_name(name, typed)
        || name.strip_prefix(GUEST_MARK).is_some_and(|bare| is_same_name(bare, typed))
}

/// The one with exactly this name, or else the guest whose mark has been left out.
pub(crate) fn find_typed<T, N: AsRef<str>>(
    among: impl Iterator<Item = (T, N)>,
    typed: &str,
) -> Option<T> {
    let fitting = among.filter(|(_, name)| is_typed_as(name.as_ref(), typed));
    fitting.min_by_key(|(_, name)| !is_same_name(name.as_ref(), typed)).map(|(found, _)| found)
}

#[derive(Debug, Clone)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) name: Arc<str>,
    pub(crate) settings: Settings,
    /// In the game that they last played rated.
    pub(crate) rating: Option<Shown>,
    pub(crate) blocked: Arc<HashSet<PlayerId>>,
}

impl Player {
    pub(crate) fn guest(id: PlayerId, name: Arc<str>) -> Self {
        Self { id, name, settings: Settings::default(), rating: None, blocked: Arc::default() }
    }

    pub(crate) fn is_guest(&self) -> bool {
        self.name.starts_with(GUEST_MARK)
    }
}

/// A player who is online, as others see them in a list.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Peer {
    #[serde(skip)]
    pub(crate) id: PlayerId,
    pub(crate) name: Arc<str>,
    #[serde(rename = "bot")]
    pub(crate) is_bot: bool,
    #[serde(serialize_with = "points")]
    pub(crate) rating: Option<Shown>,
    pub(crate) activity: Activity,
    #[serde(rename = "match")]
    pub(crate) in_match: Option<MatchId>,
}

fn points<S: Serializer>(rating: &Option<Shown>, serializer: S) -> Result<S::Ok, S::Error> {
    rating.map(|rating| rating.points).serialize(serializer)
}

impl Peer {
    /// The name, marked if it is a bot's.
    pub(crate) fn label(&self) -> Text {
        if self.is_bot { text!(bot_called, name = self.name) } else { self.name.to_text() }
    }
}

/// It passes between nodes of different releases, so it may gain kinds but never change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Activity {
    #[serde(rename = "in the lobby")]
    Lobby,
    #[serde(rename = "watching")]
    Watching,
    /// The name of the game, which this release may not know.
    #[serde(untagged)]
    Playing(Cow<'static, str>),
}

impl ToText for Activity {
    fn to_text(&self) -> Text {
        match self {
            Self::Lobby => text!(in_the_lobby),
            Self::Watching => text!(watching),
            Self::Playing(name) => game_name(name),
        }
    }
}

/// A game by its stored name, within a phrase. A later release may have more.
pub(crate) fn game_name(name: &str) -> Text {
    game::find(name)
        .map_or_else(|_| name.to_text(), |game| text!(game_name, name, title = game.info().title))
}

/// A stored name as screens show it.
pub(super) fn shown_name(name: &str) -> Text {
    if name == DELETED { text!(deleted_player) } else { name.to_text() }
}

/// It passes between nodes of different releases, so it may gain fields but never change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ChatLine {
    /// Rises through a room's lines.
    #[serde(skip)]
    pub(crate) number: u64,
    pub(crate) from: PlayerId,
    pub(crate) name: Arc<str>,
    pub(crate) text: Arc<str>,
    /// Such a line is kept from the players until the game is over.
    #[serde(rename = "is_aside")]
    pub(crate) is_from_spectator: bool,
}
