//! What an operator can set about how much the hall takes on, and how long it keeps things.

mod expiring_map;
mod limiter;

use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use serde::Deserialize;

pub(super) use expiring_map::ExpiringMap;
pub(crate) use limiter::RateLimiter;

use crate::quantities::{Count, Lifetime, Network, Rate, Span, days};

/// The `[limits]` table. `dist/gridhall.toml` explains each.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    pub(crate) connections: Count,
    pub(crate) logins: Count,
    pub(crate) login_time: Span,
    pub(crate) idle_time: Span,
    pub(crate) channels: Count,
    pub(crate) input_bytes: Rate,
    pub(crate) commands: Rate,
    pub(crate) line_length: Count,
    pub(crate) unfinished_games: Count,
    pub(crate) open_challenges: Count,
    pub(crate) gatherings: Count,
    pub(crate) challenges: Rate,
    pub(crate) chat: Rate,
    pub(crate) wrong_codes: Rate,
    pub(crate) reports: Rate,
    pub(crate) solver_time: Span,
    pub(crate) connections_per_address: Count,
    pub(crate) connects_per_address: Rate,
    pub(crate) accounts_per_address: Rate,
    pub(crate) games_per_address: Rate,
    pub(crate) challenges_per_address: Rate,
    pub(crate) gatherings_per_address: Rate,
    pub(crate) chat_per_address: Rate,
    pub(crate) wrong_codes_per_address: Rate,
    pub(crate) reports_per_address: Rate,
    pub(crate) exempt: Vec<Network>,
}

impl Default for Limits {
    fn default() -> Self {
        let seconds = |seconds| Span(Duration::from_secs(seconds));
        let rate = |count, period| Rate { count, period: Duration::from_secs(period) };
        let loopback = ["127.0.0.0/8", "::1"].into_iter().filter_map(|text| text.parse().ok());
        Self {
            connections: Count(20_000),
            logins: Count(1_024),
            login_time: seconds(2 * 60),
            idle_time: seconds(4 * 60 * 60),
            channels: Count(4),
            input_bytes: rate(4_000_000, 2),
            commands: rate(5_000, 5),
            line_length: Count(16_384),
            unfinished_games: Count(100),
            open_challenges: Count(16),
            gatherings: Count(2_000),
            challenges: rate(10, 100),
            chat: rate(5, 10),
            wrong_codes: rate(5, 5 * 60),
            reports: rate(5, 60 * 60),
            solver_time: seconds(1),
            connections_per_address: Count(64),
            connects_per_address: rate(120, 60),
            accounts_per_address: rate(50, 60 * 60),
            games_per_address: rate(1_000, 10 * 60),
            challenges_per_address: rate(60, 2 * 60),
            gatherings_per_address: rate(20, 60 * 60),
            chat_per_address: rate(30, 30),
            wrong_codes_per_address: rate(20, 20 * 60),
            reports_per_address: rate(10, 60 * 60),
            exempt: loopback.collect(),
        }
    }
}

impl Limits {
    /// What an address counts as, unless it is exempt from the limits by address.
    pub(crate) fn subnet(&self, address: IpAddr) -> Option<Subnet> {
        let is_exempt = self.exempt.iter().any(|network| network.contains(address));
        (!is_exempt).then(|| {
            Subnet(match address.to_canonical() {
                IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
                address => address,
            })
        })
    }
}

/// The `[retention]` table.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Retention {
    pub(crate) guest_games: Lifetime,
    pub(crate) move_logs: Lifetime,
    pub(crate) reports: Span,
    pub(crate) held_names: Span,
    pub(crate) rollback: Lifetime,
}

impl Default for Retention {
    fn default() -> Self {
        Self {
            guest_games: Lifetime(Some(days(30))),
            move_logs: Lifetime(None),
            reports: Span(days(30)),
            held_names: Span(days(30)),
            rollback: Lifetime(Some(days(1))),
        }
    }
}

/// An IPv4 address or an IPv6 /64, which is what one subscriber gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Subnet(pub(in crate::hall) IpAddr);
