//! The results of many games, with a confidence interval.

use std::ops::Add;
use std::time::Duration;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    time: Duration,
}

impl Tally {
    pub(super) fn single(is_won: bool, is_drawn: bool, time: Duration) -> Self {
        Self { games: 1, wins: is_won.into(), draws: is_drawn.into(), time }
    }

    /// The share of the points, with a draw as half.
    pub(crate) fn score(self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games as f64
    }

    /// The difference in rating that the score implies. `None` for a score of all or nothing.
    pub(crate) fn elo(self) -> Option<i32> {
        let difference = 400.0 * (self.score() / (1.0 - self.score())).log10();
        difference.is_finite().then_some(difference.round() as i32)
    }

    /// Wilson's 95% interval for the score. With draws it is somewhat wider than it need be.
    pub(crate) fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let (score, games) = (self.score(), self.games as f64);
        let margin = Z * (score * (1.0 - score) / games + Z * Z / (4.0 * games * games)).sqrt();
        [-margin, margin].map(|margin| {
            ((score + Z * Z / (2.0 * games) + margin) / (1.0 + Z * Z / games)).clamp(0.0, 1.0)
        })
    }

    pub(crate) fn ms_per_game(self) -> f64 {
        self.time.as_secs_f64() * 1000.0 / self.games as f64
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            time: self.time + other.time,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        let elo = |wins, draws| Tally { games: 4, wins, draws, ..Tally::default() }.elo();
        assert_eq!([elo(2, 2), elo(1, 0), elo(4, 0)], [Some(191), Some(-191), None]);
    }

    #[test]
    fn the_interval_has_the_textbook_values() {
        for (wins, games, expected) in [(50, 100, [4038.0, 5962.0]), (0, 10, [0.0, 2775.0])] {
            assert_eq!(
                Tally { games, wins, ..Tally::default() }.interval().map(|end| (end * 1e4).round()),
                expected
            );
        }
    }
}
