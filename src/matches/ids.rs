//! Names for players, matches, gatherings, moments and days.

use std::fmt;
use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::quantities::days;
use crate::text::shown_as_is;

/// The characters of match ids and codes: none that is easily taken for another.
pub(crate) const ALPHABET: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PlayerId(pub(crate) i64);

/// So many random letters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Id<const LENGTH: usize>([u8; LENGTH]);

pub(crate) type MatchId = Id<6>;
/// It is all that lets somebody into a private table or tournament, so it is as long as an invitation's code.
pub(crate) type GatheringId = Id<10>;

impl<const LENGTH: usize> Id<LENGTH> {
    pub(crate) fn from_lot(lot: u64) -> Self {
        let base = ALPHABET.len() as u64;
        Self(std::array::from_fn(|place| ALPHABET[(lot / base.pow(place as u32) % base) as usize]))
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let letters = text.to_ascii_lowercase().replacen('-', "", Self::DASHES);
        let letters: [u8; LENGTH] = letters.as_bytes().try_into().ok()?;
        letters.iter().all(|letter| ALPHABET.contains(letter)).then_some(Self(letters))
    }

    /// A long one is written in two halves.
    const DASHES: usize = LENGTH / 10;
}

impl<const LENGTH: usize> fmt::Display for Id<LENGTH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<_> =
            self.0.chunks(LENGTH / (1 + Self::DASHES)).map(String::from_utf8_lossy).collect();
        f.pad(&groups.join("-"))
    }
}

impl<const LENGTH: usize> From<Id<LENGTH>> for String {
    fn from(id: Id<LENGTH>) -> Self {
        id.to_string()
    }
}

impl<const LENGTH: usize> TryFrom<String> for Id<LENGTH> {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("not an id")
    }
}

const DAY_MS: i64 = days(1).as_millis() as i64;

/// Milliseconds since 1970, in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Time(pub(crate) i64);

impl Time {
    /// Zero if `earlier` is in fact later, as after the system clock was set back.
    pub(crate) fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).max(0) as u64)
    }

    pub(crate) fn day(self) -> Day {
        Day(self.0.div_euclid(DAY_MS))
    }

    /// Such as `12:00`.
    pub(crate) fn time_of_day(self) -> String {
        let minutes = self.0.div_euclid(60_000).rem_euclid(24 * 60);
        format!("{:02}:{:02}", minutes / 60, minutes % 60)
    }

    /// Such as `2030-01-01T12:00:00Z`.
    pub(crate) fn utc(self) -> impl std::fmt::Display {
        humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + self.since(Self(0)))
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, later: Duration) -> Self {
        Self(self.0.saturating_add(later.as_millis() as i64))
    }
}

impl Sub<Duration> for Time {
    type Output = Self;

    fn sub(self, earlier: Duration) -> Self {
        Self(self.0.saturating_sub(earlier.as_millis() as i64))
    }
}

impl Sub for Time {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.since(earlier)
    }
}

/// Days since 1970, in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Day(pub(crate) i64);

impl Day {
    /// Whether its puzzles still count. One that was begun just before midnight has an hour more.
    pub(crate) fn is_open_at(self, now: Time) -> bool {
        now < self.end() + Duration::from_secs(60 * 60)
    }

    pub(crate) fn end(self) -> Time {
        Time((self.0 + 1) * DAY_MS)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const JULIAN_DAY_OF_1970: i64 = 2_440_588;
        let date = time::Date::from_julian_day((self.0 + JULIAN_DAY_OF_1970) as i32)
            .map_err(|_| fmt::Error)?;
        write!(f, "{date}")
    }
}

shown_as_is!(MatchId, GatheringId, Day);
