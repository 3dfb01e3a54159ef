//! Limits on how often something may be done.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use crate::play::{PlayerId, Time};

/// What is limited, and for whom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Limited {
    Chat(PlayerId),
    /// Offers since the last one that was taken up.
    Offers(PlayerId),
    WrongCodes(PlayerId),
    WrongCodesFrom(IpAddr),
}

impl Limited {
    /// Loopback has no limit by address, and an IPv6 site counts as one.
    pub(super) fn wrong_codes_from(address: IpAddr) -> Option<Self> {
        let site = match address.to_canonical() {
            address if address.is_loopback() => return None,
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        Some(Self::WrongCodesFrom(site))
    }

    /// How many at once, and the wait for each one after that.
    fn allowance(self) -> (u32, Duration) {
        match self {
            Self::Chat(_) => (5, Duration::from_secs(2)),
            Self::Offers(_) => (10, Duration::from_secs(10)),
            Self::WrongCodes(_) => (5, Duration::from_secs(60)),
            Self::WrongCodesFrom(_) => (20, Duration::from_secs(60)),
        }
    }
}

/// For each limit in use, the time by which it will have fully recovered.
#[derive(Default)]
pub(super) struct Throttles {
    recovered_by: HashMap<Limited, Time>,
}

impl Throttles {
    /// How long until one more is allowed, if it is not now.
    pub(super) fn wait(&self, what: Limited, now: Time) -> Option<Duration> {
        let (burst, interval) = what.allowance();
        self.recovered_by
            .get(&what)?
            .since(now)
            .checked_sub(interval * (burst - 1))
            .filter(|wait| !wait.is_zero())
    }

    pub(super) fn spend(&mut self, what: Limited, now: Time) {
        // Sweeping only when the table would grow keeps it no larger than twice the limits in use.
        if self.recovered_by.len() == self.recovered_by.capacity() {
            self.recovered_by.retain(|_, time| *time > now);
            self.recovered_by.reserve(self.recovered_by.len());
        }
        let recovered_by = self.recovered_by.entry(what).or_insert(now);
        *recovered_by = (*recovered_by).max(now) + what.allowance().1;
    }

    pub(super) fn forgive(&mut self, what: Limited) {
        self.recovered_by.remove(&what);
    }
}
