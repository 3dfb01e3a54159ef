//! A front end's connection to the hall, and what it may know at any moment.

use std::sync::Arc;

use async_trait::async_trait;
use futures_util::future::BoxFuture;
use tokio::sync::futures::Notified;

use super::{
    Ability, Audience, ChatLine, Code, Command, Error, MatchView, Message, OfferView, OwnStanding,
    Player, TableView, Update,
};
use crate::game::Solvers;
use crate::matches::{Time, Venue};
use crate::text::{Language, Text, text};

/// Solver work under way. It borrows nothing, and dropping it cancels it.
pub(crate) type Job = BoxFuture<'static, Result<Update, Error>>;

pub(crate) enum Reply {
    Now(Vec<Update>),
    Later(Job),
}

impl Reply {
    pub(crate) const NONE: Self = Self::Now(Vec::new());
}

impl From<Update> for Reply {
    fn from(update: Update) -> Self {
        Self::Now(vec![update])
    }
}

#[async_trait]
pub(crate) trait Connection: Send + Sync {
    fn view(&self) -> ClientView<'_>;

    /// Whatever the command changes is stored by the time this returns. What other players could
    /// bring about as well, such as the start of a match, comes through [`Self::updates`].
    async fn run(&mut self, command: Command) -> Result<Reply, Error>;

    /// Completes when there may be updates. It can be dropped at any point.
    fn changed(&self) -> Notified<'_>;

    /// All that has happened since the last call. Of a match, only its latest state.
    async fn updates(&mut self) -> Vec<Update>;

    /// Asks to be woken by the lobby's next change, which may be talk.
    fn watch_lobby(&mut self);
}

impl dyn Connection + '_ {
    /// Runs a command, and waits for all of its reply.
    pub(crate) async fn ask(&mut self, command: impl Into<Command>) -> Result<Vec<Update>, Error> {
        match self.run(command.into()).await? {
            Reply::Now(updates) => Ok(updates),
            Reply::Later(job) => Ok(vec![job.await?]),
        }
    }
}

/// What a newcomer should hear, in case they meant to come in as somebody else.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeyAdvice {
    NewAccount,
    /// The account is new, and the name that it asked for belongs to another.
    NameTaken,
    /// They came in under the user name that asks for no key.
    KeyNotAsked,
}

impl KeyAdvice {
    /// `how` says where to link a key.
    pub(crate) fn sentence(self, how: Text) -> Text {
        match self {
            Self::NewAccount => text!(advice_new_account, how),
            Self::NameTaken => text!(advice_name_taken, how),
            Self::KeyNotAsked => {
                text!(advice_key_not_asked)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ClientView<'a> {
    pub(crate) now: Time,
    pub(crate) me: &'a Player,
    pub(crate) is_operator: bool,
    /// The player's choice, or else their terminal's.
    pub(crate) language: Language,
    pub(crate) key_advice: Option<KeyAdvice>,
    pub(crate) guest_code: Option<&'a Code>,
    /// Even a guest may have come in with one, and then resumed.
    pub(crate) has_key: bool,
    /// A guest is only stored once they have something to come back to.
    pub(crate) is_stored: bool,
    /// How a friend connects, such as `ssh -t -p 2222 host`. `None` where nobody else can.
    pub(crate) connect_command: Option<&'a str>,
    /// Where browsers reach the hall, with no slash at its end.
    pub(crate) public_url: Option<&'a str>,
    /// The message of the day, which may be empty.
    pub(crate) motd: &'a str,
    pub(crate) is_storage_down: bool,
    pub(crate) solvers: &'a Solvers,
    /// The open match.
    pub(crate) game: Option<&'a Arc<MatchView>>,
    pub(crate) audience: Option<&'a Audience>,
    pub(crate) match_chat: &'a [ChatLine],
    /// How the time of a puzzle that has just been solved compares.
    pub(crate) record_note: Option<&'a Text>,
    /// The offers that wait for this player, or in which this player waits.
    pub(crate) offers: &'a [OfferView],
    pub(crate) unread: &'a [Message],
    pub(crate) table: Option<&'a Arc<TableView>>,
    pub(crate) table_chat: &'a [ChatLine],
    /// The player's place in the tournament that the open match is of.
    pub(crate) standing: Option<&'a OwnStanding>,
}

impl<'a> ClientView<'a> {
    pub(crate) fn current(&self) -> Result<&'a Arc<MatchView>, Error> {
        self.game.ok_or_else(Error::no_open_match)
    }

    /// The code to come back with, once a guest has something to come back to.
    pub(crate) fn code_worth_keeping(&self) -> Option<&'a Code> {
        self.guest_code.filter(|_| self.is_stored)
    }

    /// The link to an invitation, a table or a tournament.
    pub(crate) fn join_link(&self, code: impl std::fmt::Display) -> Option<String> {
        self.public_url.map(|url| format!("{url}/join/{code}"))
    }

    /// Talk goes to the lobby, unless other people share the open match.
    pub(crate) fn talks_in_lobby(&self) -> bool {
        self.game.is_none_or(|game| !game.can(Ability::Talk))
    }

    /// The player's table, if the open match is its game.
    pub(crate) fn table_of_game(&self) -> Option<&'a Arc<TableView>> {
        self.table
            .filter(|table| self.game.and_then(|game| game.venue) == Some(Venue::Table(table.id)))
    }

    /// The talk that goes with the open match.
    pub(crate) fn chat(&self) -> &'a [ChatLine] {
        if self.table_of_game().is_some() { self.table_chat } else { self.match_chat }
    }

    /// Whether others are waiting on this player in the open match.
    pub(crate) fn is_playing_people(&self) -> bool {
        self.game.is_some_and(|game| game.is_awaited())
    }

    pub(crate) fn hello(&self) -> Update {
        Update::Hello {
            name: self.me.name.clone(),
            guest: self.me.is_guest(),
            motd: Some(self.motd.to_owned()).filter(|motd| !motd.is_empty()),
            code: self.guest_code.cloned(),
        }
    }
}

/// A connect command without `-t`, which `ssh` needs only to show screens after a command.
pub(crate) fn without_terminal(connect_command: &str) -> String {
    connect_command.replace(" -t", "")
}
