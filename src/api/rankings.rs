//! Leaderboards, profiles and daily puzzles.

use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::lists::ListedMatch;
use crate::game::AnyGame;
use crate::matches::rating::Shown;
use crate::matches::{Day, MatchId, Outcome};
use crate::text::{Separator, Text, ToText, hundredths, text};

/// One leaderboard.
#[derive(Serialize)]
pub(crate) struct Ranking {
    pub(crate) title: Text,
    pub(crate) game: &'static str,
    #[serde(rename = "bots")]
    pub(crate) is_for_bots: bool,
    pub(crate) entries: Vec<Entry>,
}

/// The viewer's own rating in a game, while it is too uncertain for the table.
#[derive(Serialize)]
pub(crate) struct Provisional {
    pub(crate) title: Text,
    pub(crate) game: &'static str,
    #[serde(rename = "bots")]
    pub(crate) is_for_bots: bool,
    #[serde(flatten)]
    pub(crate) entry: Entry,
    /// An estimate.
    pub(crate) games_needed: usize,
}

impl Provisional {
    pub(crate) fn advice(&self) -> Text {
        text!(provisional, games = text!(count_more_rated_game, n = self.games_needed))
    }
}

#[derive(Serialize)]
pub(crate) struct Entry {
    /// Whose it is on a leaderboard; what it is for in a profile.
    pub(crate) name: String,
    /// The name as screens show it.
    pub(crate) label: Text,
    #[serde(flatten)]
    pub(crate) score: Score,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Score {
    Rating { rating: i32, provisional: bool, games: u32 },
    Time { ms: u64, r#match: MatchId },
}

impl Entry {
    pub(crate) fn text(&self) -> Text {
        match self.score {
            Score::Rating { rating, provisional, games } => Separator::Comma.join([
                Shown { points: rating, provisional }.to_text(),
                text!(count_game, n = games),
            ]),
            Score::Time { ms, .. } => hundredths(Duration::from_millis(ms)).into(),
        }
    }

    /// The game that set a time.
    pub(crate) fn replay(&self) -> Option<MatchId> {
        if let Score::Time { r#match, .. } = self.score { Some(r#match) } else { None }
    }
}

#[derive(Serialize)]
pub(crate) struct Profile {
    pub(crate) name: Arc<str>,
    pub(crate) ratings: Vec<Entry>,
    pub(crate) records: Vec<Entry>,
    pub(crate) streaks: Vec<Streak>,
}

/// The days in a row on which a game's daily puzzle was solved.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Streak {
    pub(crate) game: &'static str,
    pub(crate) days: usize,
}

impl Streak {
    pub(crate) fn text(self) -> Text {
        if self.days == 0 {
            Text::EMPTY
        } else {
            text!(days_running, days = text!(count_day, n = self.days))
        }
    }
}

pub(crate) struct Daily {
    pub(crate) game: &'static dyn AnyGame,
    pub(crate) day: Day,
    pub(crate) attempt: Option<ListedMatch>,
    pub(crate) streak: Streak,
}

impl Daily {
    pub(crate) fn is_finished(&self) -> bool {
        self.attempt
            .as_ref()
            .and_then(ListedMatch::outcome)
            .is_some_and(|own| own != Outcome::Playing)
    }

    pub(crate) fn standing(&self) -> Text {
        self.attempt.as_ref().map_or(text!(not_played), ListedMatch::standing)
    }
}

impl Serialize for Daily {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            game: &'static str,
            date: String,
            status: Option<Outcome>,
            streak: usize,
            standing: Text,
        }
        let status = self.attempt.as_ref().and_then(ListedMatch::outcome);
        Json {
            game: self.game.info().name,
            date: self.day.to_string(),
            status,
            streak: self.streak.days,
            standing: self.standing(),
        }
        .serialize(serializer)
    }
}
