//! The bans, mutes and holds on names that are in force.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::services::Services;
use super::{ConnectionInfo, names};
use crate::api::{GUEST_MARK, SanctionKind};
use crate::game::{Refusal, refuse};
use crate::matches::PlayerId;
use crate::quantities::Span;
use crate::store::{Sanction, StoreError, Target};
use crate::text::{Separator, Text, text};

/// Such as ` for 2h: spam.`
pub(super) fn terms(time: Option<Duration>, reason: &str) -> Text {
    let time = time.map(|time| Span(Duration::from_secs(time.as_secs().div_ceil(60).max(1) * 60)));
    let end = match reason.trim_end_matches(['.', '。']) {
        "" => text!(full_stop),
        reason => text!(because, reason),
    };
    Separator::Nothing.join([time.map(|time| text!(for_time, time)), Some(end)])
}

/// It covers every name that looks like this one, a guest's too.
pub(super) fn hold_on(name: &str) -> Target {
    Target::Name(names::skeleton(name.trim_start_matches(GUEST_MARK)))
}

pub(super) struct Sanctions {
    services: Arc<Services>,
    in_force: Mutex<Vec<Sanction>>,
}

impl Sanctions {
    pub(super) fn new(services: Arc<Services>) -> Self {
        Self { services, in_force: Mutex::default() }
    }

    pub(super) async fn reload(&self) -> Result<(), StoreError> {
        *self.in_force.lock() = self.services.store.sanctions(self.services.clock.now()).await?;
        Ok(())
    }

    pub(super) fn is_held(&self, name: &str) -> bool {
        let (now, target) = (self.services.clock.now(), hold_on(name));
        let holds = |sanction: &Sanction| {
            sanction.target == target && sanction.expires.is_none_or(|time| time > now)
        };
        self.in_force.lock().iter().any(holds)
    }

    /// Refuses a player, an address or a key that is under a sanction of this kind. An operator is never
    /// locked out, so that a mistake can be undone.
    pub(super) fn check(
        &self,
        kind: SanctionKind,
        player: Option<PlayerId>,
        info: &ConnectionInfo,
    ) -> Result<(), Refusal> {
        let (now, in_force) = (self.services.clock.now(), self.in_force.lock());
        let applies = |sanction: &&Sanction| {
            sanction.kind == kind
                && sanction.expires.is_none_or(|time| time > now)
                && sanction.target.covers(
                    player.unwrap_or(PlayerId(0)),
                    info.address,
                    info.key.as_deref(),
                )
        };
        let terms = |sanction: &Sanction| {
            terms(sanction.expires.map(|end| end.since(now)), &sanction.reason)
        };
        match (in_force.iter().find(applies).filter(|_| !info.is_operator), kind) {
            (None, _) | (_, SanctionKind::Hold) => Ok(()),
            (Some(ban), SanctionKind::Ban) => {
                refuse!(banned, terms = terms(ban))
            }
            (Some(mute), SanctionKind::Mute) => {
                refuse!(muted, terms = terms(mute))
            }
        }
    }
}
