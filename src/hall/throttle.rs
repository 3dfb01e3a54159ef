//! Limits on how often something may be done.

use std::collections::HashMap;
use std::time::Duration;

use super::{Hall, Limits, Rate, Subnet, sweeping};
use crate::game::{Refusal, refuse};
use crate::matches::{PlayerId, Time};

/// What is limited.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LimitedAction {
    Connect,
    NewAccount,
    NewGame,
    /// An offer since the last one that was taken up.
    Offer,
    Chat,
    WrongCode,
}

/// On whose account something is done.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LimitKey {
    Player(PlayerId),
    Subnet(Subnet),
}

impl LimitedAction {
    /// The limit, and its config key.
    fn limit(self, doer: LimitKey, limits: &Limits) -> Option<(Rate, &'static str)> {
        Some(match (self, doer) {
            (Self::Connect | Self::NewAccount | Self::NewGame, LimitKey::Player(_)) => return None,
            (Self::Connect, _) => (limits.connects_per_address, "connects_per_address"),
            (Self::NewAccount, _) => (limits.accounts_per_address, "accounts_per_address"),
            (Self::NewGame, _) => (limits.games_per_address, "games_per_address"),
            (Self::Offer, LimitKey::Player(_)) => (limits.challenges, "challenges"),
            (Self::Offer, _) => (limits.challenges_per_address, "challenges_per_address"),
            (Self::Chat, LimitKey::Player(_)) => (limits.chat, "chat"),
            (Self::Chat, _) => (limits.chat_per_address, "chat_per_address"),
            (Self::WrongCode, LimitKey::Player(_)) => (limits.wrong_codes, "wrong_codes"),
            (Self::WrongCode, _) => (limits.wrong_codes_per_address, "wrong_codes_per_address"),
        })
    }

    fn complaint(self, doer: LimitKey) -> &'static str {
        match (self, doer) {
            (Self::Connect, _) => "Your address is connecting too often.",
            (Self::NewAccount, _) => {
                "Too many new accounts have come from your address. Without a key you can play as a guest."
            }
            (Self::NewGame, _) => "Too many new games have come from your address.",
            (Self::Offer, LimitKey::Player(_)) => "You have made many offers.",
            (Self::Offer, _) => "Too many offers have come from your address.",
            (Self::Chat, LimitKey::Player(_)) => "You are talking too fast.",
            (Self::Chat, _) => "Too much talk is coming from your address.",
            (Self::WrongCode, _) => "Too many wrong codes.",
        }
    }
}

/// For each limit in use, the time by which it will have fully recovered.
#[derive(Default)]
pub(super) struct Throttles(HashMap<(LimitedAction, LimitKey), Time>);

impl Hall {
    /// Counts a deed against each of its doers, or refuses it if one has done too many.
    pub(crate) fn throttle(
        &self,
        deed: LimitedAction,
        doers: impl IntoIterator<Item = LimitKey>,
    ) -> Result<(), Refusal> {
        let (now, Throttles(recovered_by)) = (self.clock.now(), &mut *self.throttles.lock());
        sweeping::make_room(recovered_by, |&time| time > now);
        let mut charged = Vec::new();
        for doer in doers {
            let Some((rate, key)) = deed.limit(doer, &self.limits) else { continue };
            let owed =
                recovered_by.get(&(deed, doer)).map_or(Duration::ZERO, |time| time.since(now));
            let wait = (owed + rate.cost(1)).saturating_sub(rate.period);
            if !wait.is_zero() {
                self.metrics.reached(key);
                refuse!("{} Wait {} s.", deed.complaint(doer), wait.as_secs_f64().ceil());
            }
            charged.push(((deed, doer), now + owed + rate.cost(1)));
        }
        recovered_by.extend(charged);
        Ok(())
    }

    /// Takes back one deed that came to nothing, or turned out harmless.
    pub(super) fn refund(&self, deed: LimitedAction, doers: impl IntoIterator<Item = LimitKey>) {
        let Throttles(recovered_by) = &mut *self.throttles.lock();
        for doer in doers {
            if let Some((time, (rate, _))) =
                recovered_by.get_mut(&(deed, doer)).zip(deed.limit(doer, &self.limits))
            {
                *time = *time - rate.cost(1);
            }
        }
    }

    pub(super) fn forgive(&self, deed: LimitedAction, doer: LimitKey) {
        self.throttles.lock().0.remove(&(deed, doer));
    }
}
