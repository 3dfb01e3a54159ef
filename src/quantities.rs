//! Counts, times, rates and networks as an operator writes them.

use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use ipnet::IpNet;
use serde::Deserialize;

use crate::text::{quoted, shown_as_is};

/// Longer than anyone means, and short enough to add to any time.
const LONGEST: Duration = days(100 * 366);

pub(crate) const fn days(count: u64) -> Duration {
    Duration::from_secs(count * 24 * 60 * 60)
}

/// At least 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "i64")]
pub(crate) struct Count(pub(crate) u32);

impl Count {
    pub(crate) fn get(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<i64> for Count {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let count = u32::try_from(number).ok().filter(|&count| count > 0);
        count.map(Self).ok_or_else(|| format!("{number} is not from 1 to {}", u32::MAX))
    }
}

/// Such as `90s`, `4h` or `30d`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Span(pub(crate) Duration);

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The parser panics on a sum near the largest `Duration`.
        let is_short = text.len() <= 64
            && text.split(|c: char| !c.is_ascii_digit()).all(|number| number.len() <= 10);
        match is_short.then(|| humantime::parse_duration(text).ok()).flatten() {
            Some(time) if !time.is_zero() && time <= LONGEST => Ok(Self(time)),
            Some(_) => Err(format!("{} is not between nothing and a century", quoted(text))),
            None => Err(format!("{} is not a time such as 90s, 4h or 30d", quoted(text))),
        }
    }
}

impl std::fmt::Display for Span {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // The library spells out days, but not hours or minutes.
        let words = humantime::format_duration(self.0).to_string();
        formatter.write_str(&words.replace("days", "d").replace("day", "d"))
    }
}

/// A time, or `forever`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Lifetime(pub(crate) Option<Duration>);

impl FromStr for Lifetime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let span = (!text.eq_ignore_ascii_case("forever")).then(|| text.parse::<Span>());
        Ok(Self(span.transpose().map_err(|error| error + ", or forever")?.map(|span| span.0)))
    }
}

/// Such as `5/10s`: five at once, and all five again after ten seconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Rate {
    pub(crate) count: u32,
    pub(crate) period: Duration,
}

impl Rate {
    /// The time that it takes to earn so many back.
    pub(crate) fn cost(self, amount: usize) -> Duration {
        let nanos = self.period.as_nanos() * amount as u128 / u128::from(self.count);
        Duration::from_nanos(nanos.min(LONGEST.as_nanos()) as u64)
    }
}

impl FromStr for Rate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rate = text.split_once('/').and_then(|(count, period)| {
            let count = Count::try_from(count.trim().parse::<i64>().ok()?).ok()?;
            Some(Self { count: count.0, period: period.trim().parse::<Span>().ok()?.0 })
        });
        rate.ok_or_else(|| format!("{} is not a rate such as 5/10s", quoted(text)))
    }
}

/// One address, or a range such as `10.0.0.0/8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Network(pub(crate) IpNet);

impl Network {
    pub(crate) fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&address.to_canonical())
    }
}

impl FromStr for Network {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let single = text.parse::<IpAddr>().map(|address| address.to_canonical().into());
        let network =
            single.ok().or(text.parse::<IpNet>().ok()).map(|network| Self(network.trunc()));
        network.ok_or_else(|| {
            format!("{} is neither an address nor a range such as 10.0.0.0/8", quoted(text))
        })
    }
}

macro_rules! from_text {
    ($($type:ty),*) => {$(
        impl TryFrom<String> for $type {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }
    )*};
}
from_text!(Span, Lifetime, Rate, Network);

shown_as_is!(Span);
