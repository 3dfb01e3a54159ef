//! How often a player or an address may do something.

use std::net::IpAddr;
use std::time::Duration;

use parking_lot::Mutex;

use super::limits::{ExpiringMap, Limits, RateLimiter, Subnet};
use super::policy::SharedPolicy;
use crate::game::{Refusal, refusal};
use crate::hall::{Clock, Limit, Metrics};
use crate::matches::{PlayerId, Time};
use crate::quantities::Rate;
use crate::text::{Text, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LimitedAction {
    Connect,
    /// A look-up for the title of a link.
    Preview,
    NewAccount,
    NewGame,
    NewGathering,
    /// An offer since the last one that was taken up.
    Offer,
    Chat,
    WrongCode,
    Report,
}

/// Whom an action counts against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LimitKey {
    Player(PlayerId),
    Subnet(Subnet),
}

impl LimitedAction {
    fn limit(self, key: LimitKey, limits: &Limits) -> Option<(Rate, Limit)> {
        Some(match (self, key) {
            (
                Self::Connect
                | Self::Preview
                | Self::NewAccount
                | Self::NewGame
                | Self::NewGathering,
                LimitKey::Player(_),
            ) => return None,
            (Self::Connect | Self::Preview, _) => {
                (limits.connects_per_address, Limit::ConnectsPerAddress)
            }
            (Self::NewAccount, _) => (limits.accounts_per_address, Limit::AccountsPerAddress),
            (Self::NewGame, _) => (limits.games_per_address, Limit::GamesPerAddress),
            (Self::NewGathering, _) => (limits.gatherings_per_address, Limit::GatheringsPerAddress),
            (Self::Offer, LimitKey::Player(_)) => (limits.challenges, Limit::Challenges),
            (Self::Offer, _) => (limits.challenges_per_address, Limit::ChallengesPerAddress),
            (Self::Chat, LimitKey::Player(_)) => (limits.chat, Limit::Chat),
            (Self::Chat, _) => (limits.chat_per_address, Limit::ChatPerAddress),
            (Self::WrongCode, LimitKey::Player(_)) => (limits.wrong_codes, Limit::WrongCodes),
            (Self::WrongCode, _) => (limits.wrong_codes_per_address, Limit::WrongCodesPerAddress),
            (Self::Report, LimitKey::Player(_)) => (limits.reports, Limit::Reports),
            (Self::Report, _) => (limits.reports_per_address, Limit::ReportsPerAddress),
        })
    }

    fn cause(self, key: LimitKey) -> Text {
        match (self, key) {
            (Self::Connect | Self::Preview, _) => text!(connecting_too_often),
            (Self::NewAccount, _) => {
                text!(too_many_accounts)
            }
            (Self::NewGame, _) => text!(too_many_games),
            (Self::NewGathering, _) => text!(many_gatherings),
            (Self::Offer, LimitKey::Player(_)) => text!(many_offers),
            (Self::Offer, _) => text!(many_offers_from_address),
            (Self::Chat, LimitKey::Player(_)) => text!(talking_too_fast),
            (Self::Chat, _) => text!(much_talk_from_address),
            (Self::WrongCode, _) => text!(many_wrong_codes),
            (Self::Report, _) => text!(many_reports),
        }
    }
}

pub(crate) struct RateLimits {
    policy: SharedPolicy,
    clock: Clock,
    metrics: Metrics,
    limiters: Mutex<ExpiringMap<(LimitedAction, LimitKey), RateLimiter<Time>>>,
}

impl RateLimits {
    pub(super) fn new(policy: SharedPolicy, clock: Clock, metrics: Metrics) -> Self {
        Self { policy, clock, metrics, limiters: Mutex::default() }
    }

    /// A player, and their address unless that is exempt.
    pub(super) fn keys(&self, player: PlayerId, address: Option<IpAddr>) -> Vec<LimitKey> {
        let subnet = address.and_then(|address| self.policy.get().limits.subnet(address));
        std::iter::once(LimitKey::Player(player)).chain(subnet.map(LimitKey::Subnet)).collect()
    }

    /// Counts an action against every key, or against none if one of them is over its limit.
    pub(crate) fn count(
        &self,
        action: LimitedAction,
        keys: impl IntoIterator<Item = LimitKey>,
    ) -> Result<(), Refusal> {
        let (now, mut limiters) = (self.clock.now(), self.limiters.lock());
        limiters.make_room(|limiter| !limiter.is_full(now));
        let mut counted = Vec::new();
        for key in keys {
            let Some((rate, limit)) = self.limit(action, key) else {
                continue;
            };
            let mut limiter =
                limiters.get(&(action, key)).copied().unwrap_or(RateLimiter::new(rate, now));
            if let Some(allowed_at) = limiter.spend(1, now) {
                return Err(self.refusal(action, key, limit, allowed_at.since(now)));
            }
            counted.push(((action, key), limiter));
        }
        limiters.extend(counted);
        Ok(())
    }

    pub(super) fn limit(&self, action: LimitedAction, key: LimitKey) -> Option<(Rate, Limit)> {
        action.limit(key, &self.policy.get().limits)
    }

    pub(super) fn refusal(
        &self,
        action: LimitedAction,
        key: LimitKey,
        limit: Limit,
        wait: Duration,
    ) -> Refusal {
        self.metrics.reached(limit);
        refusal!(too_often, cause = action.cause(key), seconds = wait.as_secs_f64().ceil())
    }

    /// Takes back one action that came to nothing, or turned out harmless.
    pub(super) fn refund(&self, action: LimitedAction, keys: impl IntoIterator<Item = LimitKey>) {
        let mut limiters = self.limiters.lock();
        for key in keys {
            limiters.entry((action, key)).and_modify(|limiter| limiter.refund());
        }
    }

    /// For new limits, since each limiter keeps the rate that it began with.
    pub(super) fn clear(&self) {
        self.limiters.lock().clear();
    }

    pub(super) fn reset(&self, action: LimitedAction, key: LimitKey) {
        self.limiters.lock().remove(&(action, key));
    }
}
