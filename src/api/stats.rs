//! A player's numbers, and what they can share of a daily puzzle.

use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::study::{game_name, points};
use super::{Practice, Streak};
use crate::game::AnyGame;
use crate::matches::Level;
use crate::matches::rating::Shown;
use crate::progress::{Line, Opponent, Results};
use crate::text::{Separator, Text, ToText, hundredths, text};

#[derive(Serialize)]
#[serde(remote = "Self")]
pub(crate) struct Stats {
    pub(crate) name: Arc<str>,
    pub(crate) played: u32,
    pub(crate) games: Vec<StatsLine>,
    pub(crate) ratings: Vec<RatingChart>,
    pub(crate) practice: Vec<Practice>,
    pub(crate) streaks: Vec<Streak>,
    /// The viewer's results against this player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) your_record: Option<Results>,
}

/// One row of a table: what it is about, and its figures.
pub(crate) type StatsRow = [Text; 3];

/// Bars from the least value to the greatest. Nothing for fewer than two values.
pub(crate) fn chart(values: impl IntoIterator<Item = f64, IntoIter: Clone>) -> Text {
    let values = values.into_iter();
    let (least, most) =
        (values.clone().fold(f64::MAX, f64::min), values.clone().fold(f64::MIN, f64::max));
    chart_between(values, least, most)
}

pub(crate) fn chart_between(values: impl Iterator<Item = f64>, least: f64, most: f64) -> Text {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let height = |value: f64| if most > least { (value - least) / (most - least) } else { 0.5 };
    let bars: String = values.map(|value| BARS[(height(value) * 7.0).round() as usize]).collect();
    if bars.chars().nth(1).is_some() { bars.into() } else { Text::EMPTY }
}

pub(super) fn in_words(results: Results) -> Text {
    let Results { won, drawn, lost } = results;
    let drawn = (drawn > 0).then(|| text!(results_drawn, drawn));
    Separator::Comma.join([Some(text!(results_won, won)), drawn, Some(text!(results_lost, lost))])
}

impl Stats {
    /// Headings with their rows, the same in every front end. Those without rows are left out.
    pub(crate) fn tables(&self) -> Vec<(Text, Vec<StatsRow>)> {
        let ratings = |ratings: &[i32]| chart(ratings.iter().copied().map(f64::from));
        let record = self
            .your_record
            .map(|results| [text!(you_against, name = self.name), in_words(results), Text::EMPTY]);
        let rated = self.ratings.iter().map(|own| {
            [own.game.info().title.clone(), own.rating.to_text(), ratings(&own.ratings)]
        });
        let practised = self.practice.iter().filter(|own| own.problems > 0);
        let practised = practised
            .map(|own| [own.game.info().title.clone(), own.standing(), ratings(&own.ratings)]);
        let mut tables = vec![
            (text!(heading_head_to_head), Vec::from_iter(record)),
            (text!(heading_rating_charts), rated.collect()),
            (text!(heading_practice), practised.collect()),
        ];
        for lines in self.games.chunk_by(|one, other| {
            (one.game.info().name, &one.line.board) == (other.game.info().name, &other.line.board)
        }) {
            tables.push((lines[0].title(), lines.iter().flat_map(StatsLine::rows).collect()));
        }
        tables.retain(|(_, rows)| !rows.is_empty());
        tables
    }
}

/// The figures, and after them the same in words.
impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Table {
            heading: Text,
            rows: Vec<StatsRow>,
        }
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten, with = "Stats")]
            figures: &'a Stats,
            tables: Vec<Table>,
        }
        let tables = self.tables().into_iter().map(|(heading, rows)| Table { heading, rows });
        Json { figures: self, tables: tables.collect() }.serialize(serializer)
    }
}

#[derive(Serialize)]
pub(crate) struct RatingChart {
    #[serde(serialize_with = "game_name")]
    pub(crate) game: &'static dyn AnyGame,
    #[serde(serialize_with = "points")]
    pub(crate) rating: Shown,
    /// Over the latest games.
    pub(crate) ratings: Vec<i32>,
}

pub(crate) struct StatsLine {
    pub(crate) game: &'static dyn AnyGame,
    pub(crate) line: Line,
}

impl StatsLine {
    fn title(&self) -> Text {
        let (info, board) = (self.game.info(), self.line.board.as_ref());
        Separator::Comma.join([
            info.title.clone(),
            board.map_or(text!(other_boards), |board| info.name_of(board)),
        ])
    }

    fn win_rate(&self) -> f64 {
        f64::from(self.line.results.won) / f64::from(self.line.results.played().max(1))
    }

    fn rows(&self) -> Vec<StatsRow> {
        let Line { opponent, results, streak, best_streak, best_ms, times_ms, .. } = &self.line;
        let opponent = match opponent {
            Opponent::Nobody => text!(alone),
            Opponent::Computer(level) => text!(
                computer_at,
                level = Level::named(level)
                    .map_or_else(|| self.game.info().name_of(level), Level::into_text)
            ),
            Opponent::Ghosts => text!(ghosts),
            Opponent::People => text!(people),
            Opponent::Team => text!(together),
        };
        let played = text!(
            played_and_won,
            played = results.played(),
            percent = (self.win_rate() * 100.0).round() as u32
        );
        let time = |ms| hundredths(Duration::from_millis(ms));
        let times = best_ms.zip(self.line.mean_ms()).map(|(best, mean)| {
            let figures = text!(best_and_mean, best = time(best), mean = time(mean));
            [Text::EMPTY, figures, chart(times_ms.iter().map(|&ms| ms as f64))]
        });
        let streaks = (*best_streak > 1)
            .then(|| [Text::EMPTY, text!(win_streak, streak, best_streak), Text::EMPTY]);
        [Some([opponent, played, in_words(*results)]), times, streaks]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Serialize for StatsLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            game: &'static str,
            options: Option<&'a str>,
            against: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            level: Option<&'a str>,
            played: u32,
            #[serde(flatten)]
            results: Results,
            win_rate: f64,
            streak: u32,
            best_streak: u32,
            best_ms: Option<u64>,
            mean_ms: Option<u64>,
            times_ms: &'a std::collections::VecDeque<u64>,
        }
        let line = &self.line;
        let (against, level) = match &line.opponent {
            Opponent::Nobody => ("nobody", None),
            Opponent::Computer(level) => ("computer", Some(&**level)),
            Opponent::Ghosts => ("ghosts", None),
            Opponent::People => ("people", None),
            Opponent::Team => ("team", None),
        };
        Json {
            game: self.game.info().name,
            options: line.board.as_deref(),
            against,
            level,
            played: line.results.played(),
            results: line.results,
            win_rate: self.win_rate(),
            streak: line.streak,
            best_streak: line.best_streak,
            best_ms: line.best_ms,
            mean_ms: line.mean_ms(),
            times_ms: &line.times_ms,
        }
        .serialize(serializer)
    }
}
