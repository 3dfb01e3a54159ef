//! Why a connection is ended. It passes between nodes as data, so each reader has it in their language.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::sanctions::terms;
use crate::game::refusal;
use crate::text::{Text, ToText, text};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Dismissal {
    KeyMoved,
    KeyRemoved,
    GuestKept,
    Deleted,
    Kicked {
        reason: String,
    },
    Banned {
        reason: String,
        time: Option<Duration>,
    },
    /// One that a later release has added.
    #[serde(other)]
    Unknown,
}

/// A dismissal in a signal.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Farewell {
    /// In English, which is all that release 0.1.0 sends or reads.
    reason: Arc<str>,
    dismissal: Option<Dismissal>,
}

impl Dismissal {
    pub(super) fn text(&self) -> Option<Text> {
        Some(match self {
            Self::KeyMoved => text!(key_moved),
            Self::KeyRemoved => text!(key_removed),
            Self::GuestKept => text!(guest_kept),
            Self::Deleted => text!(account_deleted),
            Self::Kicked { reason } => text!(you_are_kicked, terms = terms(None, reason)),
            Self::Banned { reason, time } => {
                refusal!(banned, terms = terms(*time, reason)).to_text()
            }
            Self::Unknown => return None,
        })
    }
}

impl From<Dismissal> for Farewell {
    fn from(dismissal: Dismissal) -> Self {
        Self { reason: dismissal.text().to_text().english().into(), dismissal: Some(dismissal) }
    }
}

impl ToText for Farewell {
    fn to_text(&self) -> Text {
        self.dismissal.as_ref().and_then(Dismissal::text).unwrap_or_else(|| self.reason.to_text())
    }
}

#[test]
fn a_signal_of_format_1_or_of_a_later_release_is_shown_in_english() {
    for json in
        [r#"{"reason":"Bye."}"#, r#"{"reason":"Bye.","dismissal":{"kind":"later","more":1}}"#]
    {
        assert_eq!(serde_json::from_str::<Farewell>(json).unwrap().to_text().english(), "Bye.");
    }
}
