//! Glicko-2 ratings. Each match is a rating period of its own.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2_rating_period};

use crate::quantities::days;
use crate::text::shown_as_is;

/// A rating less certain than this is provisional, and stays off the tables.
pub(crate) const MAX_ESTABLISHED_DEVIATION: f64 = 110.0;

/// Each such spell without a game makes a rating a little less certain.
const IDLE_PERIOD: Duration = days(7);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rating {
    pub(crate) value: f64,
    pub(crate) deviation: f64,
    pub(crate) volatility: f64,
}

impl Rating {
    pub(crate) const NEW: Self = Self { value: 1500.0, deviation: 350.0, volatility: 0.06 };

    fn to_glicko(self) -> Glicko2Rating {
        Glicko2Rating { rating: self.value, deviation: self.deviation, volatility: self.volatility }
    }

    fn from_glicko(rating: Glicko2Rating) -> Self {
        Self { value: rating.rating, deviation: rating.deviation, volatility: rating.volatility }
    }

    pub(crate) fn after_idling(self, idle: Duration) -> Self {
        let periods = idle.as_secs() / IDLE_PERIOD.as_secs();
        Self::from_glicko((0..periods).fold(self.to_glicko(), |rating, _| decay_deviation(&rating)))
    }

    /// About how many more games make it established, if they are against an equal.
    pub(crate) fn games_to_establish(self) -> usize {
        let ratings =
            std::iter::successors(Some(self), |&own| Some(after_match(&[own; 2], &[1, 1])[0]));
        ratings.take(100).take_while(|rating| rating.shown().provisional).count()
    }

    pub(crate) fn shown(self) -> Shown {
        Shown {
            points: self.value.round() as i32,
            provisional: self.deviation > MAX_ESTABLISHED_DEVIATION,
        }
    }
}

/// A rating as players see it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shown {
    pub(crate) points: i32,
    pub(crate) provisional: bool,
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.points, if self.provisional { "?" } else { "" }))
    }
}

/// Everyone's rating after a match. A race counts as a game between each pair of racers.
pub(crate) fn after_match(before: &[Rating], places: &[u8]) -> Vec<Rating> {
    let rate = |seat: usize| {
        let game = |other: usize| {
            let outcome = match places[seat].cmp(&places[other]) {
                std::cmp::Ordering::Less => Outcomes::WIN,
                std::cmp::Ordering::Equal => Outcomes::DRAW,
                std::cmp::Ordering::Greater => Outcomes::LOSS,
            };
            (before[other].to_glicko(), outcome)
        };
        let games: Vec<_> = (0..before.len()).filter(|&other| other != seat).map(game).collect();
        Rating::from_glicko(glicko2_rating_period(
            &before[seat].to_glicko(),
            &games,
            &Glicko2Config::new(),
        ))
    };
    (0..before.len()).map(rate).collect()
}

shown_as_is!(Shown);

#[cfg(test)]
mod tests {
    use super::*;

    /// Glickman, "Example of the Glicko-2 system": a win over 1400, and losses to 1550 and 1700.
    #[test]
    fn reproduces_glickmans_worked_example() {
        let players = [(1500.0, 200.0), (1400.0, 30.0), (1550.0, 100.0), (1700.0, 300.0)];
        let before = players.map(|(value, deviation)| Rating { value, deviation, ..Rating::NEW });
        let after = after_match(&before, &[3, 4, 2, 1])[0];
        // The paper rounds at each step, which moves its last digit.
        assert!((after.value - 1464.06).abs() < 0.01, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.01, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }
}
