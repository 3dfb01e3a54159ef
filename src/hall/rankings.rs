//! Leaderboards, profiles, history and the day's puzzles.

use std::sync::Arc;

use super::matches::record_of;
use super::players::Players;
use super::services::Services;
use super::tallies;
use crate::api::{
    Daily, Entry, Error, History, Player, Profile, Provisional, Ranking, Score, Streak, TopFilter,
    game_name,
};
use crate::game::{self, AnyGame, GAMES, GameOption, Kind, Refusal};
use crate::matches::{Day, GameRequest, Match, PlayerId};
use crate::store::{Board, RatingRow, Record, StoreError};
use crate::text::{Separator, Text, ToText, hundredths, sentences, text};

const TABLE_LENGTH: u32 = 10;
const HISTORY_PAGE: u32 = 20;

/// The unique key of a player's one attempt at a daily puzzle.
pub(super) fn daily_key(game: &dyn AnyGame, day: Day, player: PlayerId) -> String {
    format!("daily:{}:{}:{}", game.info().name, day.0, player.0)
}

fn title(game: &dyn AnyGame, what: &Text, is_bot: bool) -> Text {
    let title = Separator::Comma.join([&game.info().title, what]);
    if is_bot { text!(table_of_bots, title) } else { title }
}

fn rating_entry(name: String, row: &RatingRow) -> Entry {
    let shown = row.rating.shown();
    Entry {
        label: name.to_text(),
        name,
        score: Score::Rating {
            rating: shown.points,
            provisional: shown.provisional,
            games: row.games,
        },
    }
}

fn time_entry(name: String, record: &Record) -> Entry {
    Entry {
        label: name.to_text(),
        name,
        score: Score::Time { ms: record.time.as_millis() as u64, r#match: record.id },
    }
}

/// The option words of each board that can set a record, and for the daily its day.
fn ranked_boards(
    game: &'static dyn AnyGame,
    today: Day,
) -> Result<Vec<(String, Option<Day>)>, Refusal> {
    if game.info().kind != Kind::Puzzle {
        return Ok(Vec::new());
    }
    let mut combinations = vec![Vec::new()];
    for menu in game.info().menus.iter().rev() {
        let with_each_choice = |tail: Vec<GameOption<'static>>| {
            menu.choices
                .iter()
                .map(move |&(word, _)| [&[GameOption::Word(word)], &tail[..]].concat())
        };
        combinations = combinations.into_iter().flat_map(with_each_choice).collect();
    }
    let variants = combinations.iter().filter_map(|options| game.variant(options).ok());
    let standard =
        variants.filter(|variant| variant.is_standard).map(|variant| (variant.words, None));
    Ok(standard.chain([(GameRequest::daily(game)?.variant.words, Some(today))]).collect())
}

pub(super) struct Rankings {
    pub(super) services: Arc<Services>,
    pub(super) players: Arc<Players>,
}

impl Rankings {
    /// The tables that have entries.
    pub(super) async fn top(
        &self,
        filter: &TopFilter,
        among: Option<&[PlayerId]>,
    ) -> Result<Vec<Ranking>, Error> {
        let (games, only) = match filter {
            TopFilter::All => (GAMES, None),
            TopFilter::Game(game) => (std::slice::from_ref(game), None),
            TopFilter::Board { game, variant, is_daily } => {
                (std::slice::from_ref(game), Some((&variant.words, *is_daily)))
            }
        };
        let (store, today, mut rankings) =
            (&self.services.store, self.services.clock.now().day(), Vec::new());
        for &game in games {
            let (info, mut boards) = (game.info(), ranked_boards(game, today)?);
            boards.retain(|(words, day)| only.is_none_or(|only| only == (words, day.is_some())));
            for is_bot in [false, true] {
                let mut add = |what: &Text, entries: Vec<Entry>| {
                    if !entries.is_empty() {
                        rankings.push(Ranking {
                            title: title(game, what, is_bot),
                            game: info.name,
                            is_for_bots: is_bot,
                            entries,
                        });
                    }
                };
                if only.is_none() {
                    let rows = store.top_ratings(info.name, is_bot, among, TABLE_LENGTH).await?;
                    add(
                        &text!(rating),
                        rows.into_iter().map(|(row, name)| rating_entry(name, &row)).collect(),
                    );
                }
                for (variant, day) in boards.clone() {
                    let what = day.map_or(info.name_of(&variant), |day| text!(daily_of, day));
                    let board = Board { game: info.name.into(), variant, day, is_bot };
                    let rows = store.top_times(&board, among, TABLE_LENGTH).await?;
                    add(
                        &what,
                        rows.into_iter().map(|(record, name)| time_entry(name, &record)).collect(),
                    );
                }
            }
        }
        Ok(rankings)
    }

    /// The player's ratings that are not yet on the tables of a filter.
    pub(super) async fn provisional(
        &self,
        player: &Player,
        filter: &TopFilter,
    ) -> Result<Vec<Provisional>, StoreError> {
        let is_asked = |name: &str| match filter {
            TopFilter::All => true,
            TopFilter::Game(game) => game.info().name == name,
            TopFilter::Board { .. } => false,
        };
        let line = |row: &RatingRow| {
            let game = game::find(&row.game).ok()?;
            (is_asked(&row.game) && row.rating.shown().provisional).then(|| Provisional {
                title: title(game, &text!(rating), row.is_bot),
                game: game.info().name,
                is_for_bots: row.is_bot,
                entry: rating_entry(player.name.to_string(), row),
                games_needed: row.rating.games_to_establish(),
            })
        };
        Ok(self.services.store.ratings_of(player.id).await?.iter().filter_map(line).collect())
    }

    /// If a match has just set a ranked time, says how that compares.
    pub(super) async fn record_note(&self, game: &Match) -> Result<Option<Text>, StoreError> {
        let Some(record) = record_of(game) else { return Ok(None) };
        let store = &self.services.store;
        let table = store.top_times(&record.board, None, TABLE_LENGTH).await?;
        let place = table
            .iter()
            .position(|(listed, _)| listed.id == game.id)
            .map(|index| text!(place, n = index + 1));
        if record.board.day.is_some() {
            let streak = self.streak(record.player, game.game).await?.text();
            return Ok(Some(sentences([
                place.map(|place| text!(place_today, place)),
                Some(text!(streak_now, streak)),
            ])));
        }
        let best = store
            .records_of(record.player)
            .await?
            .into_iter()
            .find(|best| best.board == record.board);
        Ok(best.map(|best| match (best.id == game.id, place) {
            (true, Some(place)) => text!(new_best_with_place, place),
            (true, None) => text!(new_best),
            (false, _) => text!(your_best, time = hundredths(best.time)),
        }))
    }

    pub(super) async fn profile(&self, player: &Player) -> Result<Profile, StoreError> {
        let store = &self.services.store;
        let as_bot = |is_bot: bool| if is_bot { " (as a bot)" } else { "" };
        let label = |game: &str, variant: &str, is_bot: bool| {
            let variant =
                game::find(game).map_or(variant.to_text(), |game| game.info().name_of(variant));
            let board = Separator::Space.join([game_name(game), variant]);
            if is_bot { text!(as_a_bot, board) } else { board }
        };
        let rating = |row: &RatingRow| {
            let label = label(&row.game, "", row.is_bot);
            Entry { label, ..rating_entry(format!("{}{}", row.game, as_bot(row.is_bot)), row) }
        };
        let record = |record: &Record| {
            let Board { game, variant, is_bot, .. } = &record.board;
            let entry = time_entry(format!("{game} {variant}{}", as_bot(*is_bot)), record);
            Entry { label: label(game, variant, *is_bot), ..entry }
        };
        let ratings = store.ratings_of(player.id).await?.iter().map(rating).collect();
        let records = store.records_of(player.id).await?.iter().map(record).collect();
        let streaks = self.streaks(player.id).await?;
        Ok(Profile { name: player.name.clone(), ratings, records, streaks })
    }

    /// Those that are running.
    pub(super) async fn streaks(&self, player: PlayerId) -> Result<Vec<Streak>, StoreError> {
        let mut streaks = Vec::new();
        for game in game::puzzles().collect::<Vec<_>>() {
            streaks.extend(Some(self.streak(player, game).await?).filter(|streak| streak.days > 0));
        }
        Ok(streaks)
    }

    pub(super) async fn history(&self, player: &Player, page: u32) -> Result<History, StoreError> {
        let (from, skip) =
            tallies::skipping(&self.services, player.id, page.saturating_mul(HISTORY_PAGE)).await?;
        let rows = self.services.store.finished_from(player.id, &from, skip, HISTORY_PAGE).await?;
        let next_page = (rows.len() == HISTORY_PAGE as usize).then(|| page + 1);
        let games = self.players.listed(rows, Some(player.id)).await?;
        Ok(History { games, name: player.name.clone(), next_page, follows_profile: false })
    }

    /// The days in a row that end today, or yesterday while today's can still be solved.
    pub(super) async fn streak(
        &self,
        player: PlayerId,
        game: &dyn AnyGame,
    ) -> Result<Streak, StoreError> {
        let (game, today) = (game.info().name, self.services.clock.now().day());
        let solved = self.services.store.solved_days(player, game).await?;
        let days = solved.first().filter(|latest| latest.0 + 1 >= today.0).map_or(0, |latest| {
            solved.iter().zip(0..).take_while(|(day, back)| day.0 + back == latest.0).count()
        });
        Ok(Streak { game, days })
    }

    pub(super) async fn dailies(&self, player: PlayerId) -> Result<Vec<Daily>, StoreError> {
        let (day, mut dailies) = (self.services.clock.now().day(), Vec::new());
        for game in game::puzzles().collect::<Vec<_>>() {
            let row = self.services.store.with_unique_key(&daily_key(game, day, player)).await?;
            let attempt = self.players.listed(Vec::from_iter(row), Some(player)).await?.pop();
            dailies.push(Daily { game, day, attempt, streak: self.streak(player, game).await? });
        }
        Ok(dailies)
    }
}
