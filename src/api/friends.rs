//! The players whom somebody follows, and what they have told each other.

use std::sync::Arc;

use serde::Serialize;

use super::{Activity, Peer};
use crate::matches::{MatchId, Time};
use crate::text::{Text, ToText, long_time, text};

pub(crate) struct Friend {
    pub(crate) name: Arc<str>,
    pub(crate) online: Option<Peer>,
}

impl Friend {
    pub(crate) fn whereabouts(&self) -> Text {
        self.online.as_ref().map_or(text!(offline), |peer| peer.activity.to_text())
    }
}

impl Serialize for Friend {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            name: &'a str,
            online: bool,
            activity: Option<&'a Activity>,
            r#match: Option<MatchId>,
        }
        let peer = self.online.as_ref();
        Json {
            name: &self.name,
            online: peer.is_some(),
            activity: peer.map(|peer| &peer.activity),
            r#match: peer.and_then(|peer| peer.in_match),
        }
        .serialize(serializer)
    }
}

/// What one player has told another.
#[derive(Clone, Serialize)]
pub(crate) struct Message {
    pub(crate) from: Arc<str>,
    pub(crate) to: Arc<str>,
    pub(crate) text: Arc<str>,
    #[serde(rename = "time_ms")]
    pub(crate) time: Time,
    #[serde(rename = "unread")]
    pub(crate) is_unread: bool,
}

impl Message {
    /// Nothing, if it has only just been sent.
    pub(crate) fn age(&self, now: Time) -> Text {
        let age = now.since(self.time);
        (age.as_secs() >= 60).then(|| text!(time_ago, time = long_time(age))).to_text()
    }
}
