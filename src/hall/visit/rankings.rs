//! Leaderboards, profiles, history and the day's puzzles.

use std::sync::Arc;

use super::Client;
use super::playing::daily_claim;
use crate::game::{self, AnyGame, GameOption, Kind};
use crate::hall::Error;
use crate::hall::matches::record_of;
use crate::matches::{Day, GameRequest, Listing, MatchId, PlayerId};
use crate::store::{Board, RatingRow, Record, Stage, StoreError};
use crate::text::{count, hundredths, ordinal};

const TABLE_LENGTH: u32 = 10;
const HISTORY_PAGE: u32 = 20;

/// One leaderboard, or one section of a profile.
pub(crate) struct Ranking {
    pub(crate) title: String,
    pub(crate) game: &'static str,
    pub(crate) is_bots: bool,
    pub(crate) entries: Vec<Entry>,
}

pub(crate) struct Entry {
    /// Whose it is on a leaderboard; what it is for in a profile.
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) score: Score,
}

pub(crate) enum Score {
    Rating { points: i32, is_provisional: bool, games: u32 },
    Time { millis: u64, id: MatchId },
}

impl Entry {
    fn of_rating(name: String, row: &RatingRow) -> Self {
        let shown = row.rating.shown();
        let score = Score::Rating {
            points: shown.points,
            is_provisional: shown.provisional,
            games: row.games,
        };
        Self { name, text: format!("{shown}, {}", count(row.games as usize, "game")), score }
    }

    fn of_time(name: String, record: &Record) -> Self {
        Self {
            name,
            text: hundredths(record.time),
            score: Score::Time { millis: record.time.as_millis() as u64, id: record.id },
        }
    }

    /// The game that set a time.
    pub(crate) fn replay(&self) -> Option<MatchId> {
        match self.score {
            Score::Time { id, .. } => Some(id),
            Score::Rating { .. } => None,
        }
    }
}

pub(crate) struct Profile {
    pub(crate) id: PlayerId,
    pub(crate) name: Arc<str>,
    pub(crate) ratings: Vec<Entry>,
    pub(crate) records: Vec<Entry>,
    /// Each game whose daily puzzle they have a running streak in.
    pub(crate) streaks: Vec<(&'static str, usize)>,
    pub(crate) history: Vec<Listing>,
}

pub(crate) struct Daily {
    pub(crate) game: &'static dyn AnyGame,
    pub(crate) day: Day,
    pub(crate) attempt: Option<Listing>,
    pub(crate) streak: usize,
}

/// The option words of each board that can set a record.
fn standard_variants(game: &dyn AnyGame) -> Vec<String> {
    let combinations = game.info().menus.iter().rev().fold(
        vec![Vec::new()],
        |tails: Vec<Vec<GameOption<'_>>>, pick| {
            tails
                .iter()
                .flat_map(|tail| {
                    pick.choices
                        .iter()
                        .map(move |choice| [&[GameOption::Word(choice.0)], &tail[..]].concat())
                })
                .collect()
        },
    );
    let variants = combinations.iter().filter_map(|words| game.variant(words).ok());
    variants
        .filter(|variant| variant.is_standard && game.info().kind == Kind::Puzzle)
        .map(|variant| variant.words)
        .collect()
}

impl Client {
    /// The tables that have entries: of every game, of one, or of one kind of board.
    pub(crate) async fn top(&self, words: &str) -> Result<Vec<Ranking>, Error> {
        let order =
            (!words.is_empty()).then(|| GameRequest::parse(words, self.solvers())).transpose()?;
        let only = order.as_ref().filter(|order| {
            words.split_whitespace().count() > 1 && order.game.info().kind == Kind::Puzzle
        });
        let (store, today) = (&self.arcade.services.store, self.now().day());
        let mut rankings = Vec::new();
        for &game in order.as_ref().map_or(game::GAMES, |order| std::slice::from_ref(&order.game)) {
            let info = game.info();
            let mut boards: Vec<(String, Option<Day>)> =
                standard_variants(game).into_iter().map(|words| (words, None)).collect();
            if info.kind == Kind::Puzzle {
                boards.push((
                    GameRequest::parse(&format!("{} daily", info.name), self.solvers())?
                        .variant
                        .words,
                    Some(today),
                ));
            }
            boards.retain(|(words, day)| {
                only.is_none_or(|only| {
                    only.variant.words == *words && only.is_daily == day.is_some()
                })
            });
            for is_bot in [false, true] {
                let mut add = |what: &str, entries: Vec<Entry>| {
                    let title =
                        format!("{}, {what}{}", info.title, if is_bot { " (bots)" } else { "" });
                    rankings.extend((!entries.is_empty()).then_some(Ranking {
                        title,
                        game: info.name,
                        is_bots: is_bot,
                        entries,
                    }));
                };
                if only.is_none() {
                    let rows = store.top_ratings(info.name, is_bot, TABLE_LENGTH).await?;
                    add(
                        "rating",
                        rows.into_iter().map(|(row, name)| Entry::of_rating(name, &row)).collect(),
                    );
                }
                for (variant, day) in boards.clone() {
                    let what = day.map_or(variant.clone(), |day| format!("daily {day}"));
                    let rows = store
                        .top_times(
                            &Board { game: info.name.into(), variant, day, is_bot },
                            TABLE_LENGTH,
                        )
                        .await?;
                    add(
                        &what,
                        rows.into_iter()
                            .map(|(record, name)| Entry::of_time(name, &record))
                            .collect(),
                    );
                }
            }
        }
        Ok(rankings)
    }

    /// If the open match has just set a ranked time, says how that stands.
    pub(super) async fn weigh_time(&self) -> Result<Option<String>, Error> {
        let (game, store) = (self.current()?, &self.arcade.services.store);
        let Some(record) = record_of(game) else { return Ok(None) };
        let table = store.top_times(&record.board, TABLE_LENGTH).await?;
        let place = table
            .iter()
            .position(|(listed, _)| listed.id == game.id)
            .map(|index| ordinal(index as u8 + 1));
        if record.board.day.is_some() {
            let streak = count(self.streak(self.me.id, &record.board.game).await?, "day");
            let place = place.map_or(String::new(), |place| format!("{place} today. "));
            return Ok(Some(format!("{place}{streak} running.")));
        }
        let best =
            store.records_of(self.me.id).await?.into_iter().find(|best| best.board == record.board);
        Ok(best.map(|best| match (best.id == game.id, place) {
            (true, Some(place)) => format!("New best! {place} in the hall."),
            (true, None) => "New best!".into(),
            (false, _) => format!("Your best is {}.", hundredths(best.time)),
        }))
    }

    /// A player's profile, with one page of their history. An empty name is oneself.
    pub(crate) async fn profile(&self, name: &str, page: u32) -> Result<Profile, Error> {
        let player =
            if name.is_empty() { self.me.clone() } else { self.arcade.players.find(name).await? };
        let store = &self.arcade.services.store;
        let label =
            |what: &str, is_bot: bool| format!("{what}{}", if is_bot { " (as a bot)" } else { "" });
        let ratings = store.ratings_of(player.id).await?;
        let records = store.records_of(player.id).await?;
        let mut streaks = Vec::new();
        for game in game::puzzles().map(|game| game.info().name).collect::<Vec<_>>() {
            streaks.extend(
                Some((game, self.streak(player.id, game).await?)).filter(|&(_, days)| days > 0),
            );
        }
        let history = store
            .matches_of(player.id, Stage::Over, page.saturating_mul(HISTORY_PAGE), HISTORY_PAGE)
            .await?;
        let of_time = |record: &Record| {
            Entry::of_time(
                label(
                    &format!("{} {}", record.board.game, record.board.variant),
                    record.board.is_bot,
                ),
                record,
            )
        };
        Ok(Profile {
            id: player.id,
            name: player.name,
            ratings: ratings
                .iter()
                .map(|row| Entry::of_rating(label(&row.game, row.is_bot), row))
                .collect(),
            records: records.iter().map(of_time).collect(),
            streaks,
            history: self.arcade.players.named(history).await?,
        })
    }

    /// The days in a row that end today, or yesterday while today's can still be solved.
    async fn streak(&self, player: PlayerId, game: &str) -> Result<usize, StoreError> {
        let days = self.arcade.services.store.solved_days(player, game).await?;
        let Some(latest) = days.first().filter(|latest| latest.0 + 1 >= self.now().day().0) else {
            return Ok(0);
        };
        Ok(days.iter().zip(0..).take_while(|(day, back)| day.0 + back == latest.0).count())
    }

    pub(crate) async fn dailies(&self) -> Result<Vec<Daily>, Error> {
        let (day, mut dailies) = (self.now().day(), Vec::new());
        for game in game::puzzles().collect::<Vec<_>>() {
            let attempt = self
                .arcade
                .services
                .store
                .with_unique_key(&daily_claim(game.info().name, day, self.me.id))
                .await?;
            dailies.push(Daily {
                game,
                day,
                attempt,
                streak: self.streak(self.me.id, game.info().name).await?,
            });
        }
        Ok(dailies)
    }
}

impl Profile {
    /// Whether a later page of history may exist.
    pub(crate) fn has_more(&self) -> bool {
        self.history.len() == HISTORY_PAGE as usize
    }
}

impl Daily {
    pub(crate) fn standing(&self, player: PlayerId) -> String {
        self.attempt.as_ref().map_or("not played yet".into(), |attempt| attempt.standing(player))
    }

    pub(crate) fn streak_text(&self) -> String {
        if self.streak == 0 {
            String::new()
        } else {
            format!("{} running", count(self.streak, "day"))
        }
    }
}
