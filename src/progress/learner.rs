//! One player's lessons and practice in one game, and the choice of their next problem.

use std::collections::{BTreeMap, VecDeque};

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::push_latest;
use crate::game::{Random, Theme};
use crate::matches::rating::Shown;
use crate::matches::{Exercise, LESSON_STEPS, MatchId, Purpose};

const FIRST_RATING: f64 = 900.0;
const LEAST_RATING: f64 = 300.0;
/// A problem this far below the player's rating is solved 78% of the time, by the Elo formula.
const MARGIN: i32 = 220;
const SPREAD: i32 = 80;
/// The most points that one problem moves the rating: at first, and once it has settled.
const FIRST_STAKE: f64 = 160.0;
const SETTLED_STAKE: f64 = 40.0;
const PROVISIONAL_PROBLEMS: u32 = 10;
/// A missed theme comes back after so many other problems, unless it is this far out of reach.
const PROBLEMS_BETWEEN: u32 = 2;
const REACH: i32 = 400;
const RATINGS_KEPT: usize = 24;
const SOLVES_KEPT: usize = 200;

/// It is stored, so fields may be added but never changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Learner {
    rating: f64,
    pub(crate) problems: u32,
    pub(crate) solved: u32,
    /// The rating after each of the latest problems.
    pub(crate) ratings: VecDeque<i32>,
    /// For each theme that was missed, after how many problems in all it is due.
    missed: BTreeMap<String, u32>,
    /// For each lesson, how many of its positions have been solved.
    lessons: BTreeMap<String, u8>,
    /// The latest matches of others whose board the player has been shown.
    seen: VecDeque<MatchId>,
}

impl Default for Learner {
    fn default() -> Self {
        let (ratings, missed, lessons, seen) = Default::default();
        Self { rating: FIRST_RATING, problems: 0, solved: 0, ratings, missed, lessons, seen }
    }
}

impl Learner {
    pub(crate) fn rating(&self) -> Shown {
        let provisional = self.problems < PROVISIONAL_PROBLEMS;
        Shown { points: self.rating.round() as i32, provisional }
    }

    /// The rating that the next problem should have.
    pub(crate) fn target(&self, rng: &mut Random) -> i32 {
        self.rating().points - MARGIN + rng.random_range(-SPREAD..=SPREAD)
    }

    /// A missed theme that is due, or else one that has problems near the target.
    pub(crate) fn next_theme(
        &self,
        themes: &'static [Theme],
        target: i32,
        rng: &mut Random,
    ) -> Option<&'static Theme> {
        let distance = |theme: &Theme| {
            (theme.ratings.start() - target).max(target - theme.ratings.end()).max(0)
        };
        let mixed = || themes.iter().filter(|theme| theme.is_mixed_in);
        let due = mixed()
            .filter(|theme| theme.ratings.start() - target <= REACH)
            .filter_map(|theme| Some((*self.missed.get(theme.id)?, theme)))
            .filter(|&(due, _)| due <= self.problems);
        let nearest = mixed().map(distance).min()?;
        let near: Vec<_> = mixed().filter(|theme| distance(theme) <= nearest + SPREAD).collect();
        due.min_by_key(|&(due, _)| due).map(|(_, theme)| theme).or(near.choose(rng).copied())
    }

    pub(crate) fn lesson_steps(&self, theme: &Theme) -> u8 {
        self.lessons.get(theme.id).copied().unwrap_or(0).min(LESSON_STEPS)
    }

    /// Takes in a finished problem. With help, a right answer moves no rating.
    pub(crate) fn record(&mut self, exercise: &Exercise, is_right: bool, is_assisted: bool) {
        let theme = exercise.theme.clone();
        if let Purpose::Lesson(step) = exercise.purpose {
            let steps = self.lessons.entry(theme).or_default();
            *steps = (*steps).max(step - u8::from(!is_right));
            return;
        }
        let expected =
            1.0 / (1.0 + 10_f64.powf((f64::from(exercise.rating) - self.rating) / 400.0));
        let stake = (FIRST_STAKE * 0.95_f64.powf(self.problems.into())).max(SETTLED_STAKE);
        if !(is_right && is_assisted) {
            self.rating =
                (self.rating + stake * (f64::from(is_right) - expected)).max(LEAST_RATING);
        }
        self.problems += 1;
        if is_right && !is_assisted {
            self.solved += 1;
            self.missed.remove(&theme);
        } else {
            self.missed.insert(theme, self.problems + PROBLEMS_BETWEEN);
        }
        let points = self.rating().points;
        push_latest(&mut self.ratings, points, RATINGS_KEPT);
    }

    /// Of two that turn out to be one person: the rating with more problems, and all lessons.
    pub(crate) fn merged(self, other: Self) -> Self {
        let (mut more, fewer) =
            if other.problems > self.problems { (other, self) } else { (self, other) };
        (more.problems, more.solved) = (more.problems + fewer.problems, more.solved + fewer.solved);
        for (theme, steps) in fewer.lessons {
            let own = more.lessons.entry(theme).or_default();
            *own = steps.max(*own);
        }
        more
    }

    pub(crate) fn is_untouched(&self) -> bool {
        self.problems == 0 && self.lessons.is_empty()
    }

    pub(crate) fn has_seen(&self, id: MatchId) -> bool {
        self.seen.contains(&id)
    }

    pub(crate) fn see(&mut self, id: MatchId) {
        push_latest(&mut self.seen, id, SOLVES_KEPT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{GAMES, random};

    fn exercise(theme: &Theme, rating: i32) -> Exercise {
        Exercise { theme: theme.id.into(), rating, purpose: Purpose::Mixed }
    }

    /// The learners differ in skill, in how sharply hardness tells on them, and in how far the
    /// ratings misjudge each theme for them.
    #[test]
    fn a_learner_of_fixed_skill_settles_at_70_to_85_percent_right() {
        let mut rng = random(1);
        for game in GAMES.iter().filter(|game| game.themes().len() > 2) {
            for skill in [700.0, 1000.0, 1400.0, 1800.0, 2200.0] {
                for (scale, misjudged) in [(400.0, 0), (200.0, 0), (400.0, 200), (600.0, 100)] {
                    let errors: BTreeMap<&str, i32> = (game.themes().iter())
                        .map(|theme| (theme.id, rng.random_range(-misjudged..=misjudged)))
                        .collect();
                    let (mut learner, mut right) = (Learner::default(), 0);
                    for problem in 0..1_100 {
                        let target = learner.target(&mut rng);
                        let theme = learner.next_theme(game.themes(), target, &mut rng).unwrap();
                        let rating = (target + rng.random_range(-150..=150))
                            .clamp(*theme.ratings.start(), *theme.ratings.end());
                        let gap = f64::from(rating + errors[theme.id]) - skill;
                        let is_right = rng.random_bool(1.0 / (1.0 + 10_f64.powf(gap / scale)));
                        learner.record(&exercise(theme, rating), is_right, false);
                        right += u32::from(is_right && problem >= 100);
                    }
                    println!("{game:?} {skill} {scale} {misjudged}: {right} of 1,000");
                    assert!((700..=850).contains(&right), "{game:?} {skill} {scale}: {right}");
                }
            }
        }
    }

    #[test]
    fn a_missed_theme_is_back_after_two_others_and_help_earns_nothing() {
        let (themes, mut rng) = (crate::game::find("sudoku").unwrap().themes(), random(2));
        let mut learner = Learner { rating: 2400.0, ..Learner::default() };
        learner.record(&exercise(&themes[2], 2200), false, false);
        let dealt = [0; 4].map(|_| {
            let theme = learner.next_theme(themes, 2100, &mut rng).unwrap();
            learner.record(&exercise(theme, 2100), true, false);
            theme.id == themes[2].id
        });
        assert_eq!(dealt, [false, false, true, false]);
        let before = learner.rating();
        learner.record(&exercise(&themes[0], 2600), true, true);
        assert_eq!(learner.rating(), before);
    }
}
