//! The JSON that only an interactive client gets.

use std::sync::Arc;

use serde::Serialize;

use super::update::settings;
use super::{ClientView, MatchView, Panel, Settings, Time};
use crate::text::{Language, Text};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum InteractiveUpdate<'a> {
    Session {
        #[serde(flatten)]
        session: &'a Session,
        now_ms: Time,
    },
    State {
        #[serde(flatten)]
        game: &'a MatchView,
        panel: &'a Panel,
    },
    /// It must stay on show, since it may hold a recovery code.
    Linked { message: Text },
}

/// Who a connection is, and how its player wants things shown.
#[derive(PartialEq, Serialize)]
pub(crate) struct Session {
    name: Arc<str>,
    guest: bool,
    language: Language,
    #[serde(serialize_with = "settings")]
    settings: Settings,
    motd: String,
    /// The command by which a terminal connects.
    ssh: Option<String>,
    url: Option<String>,
}

impl Session {
    pub(crate) fn of(client: &ClientView<'_>) -> Self {
        Self {
            name: client.me.name.clone(),
            guest: client.me.is_guest(),
            language: client.language,
            settings: client.me.settings,
            motd: client.motd.into(),
            ssh: client.connect_command.map(String::from),
            url: client.public_url.map(String::from),
        }
    }
}
