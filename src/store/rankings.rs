//! Ratings, best times and their tables.

use std::time::Duration;

use super::{Row, Statement, Store, StoreError, sql};
use crate::matches::rating::Rating;
use crate::matches::{Day, MatchId, PlayerId, Time};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RatingRow {
    pub(crate) player: PlayerId,
    pub(crate) game: String,
    pub(crate) is_bot: bool,
    pub(crate) rating: Rating,
    pub(crate) games: u32,
    pub(crate) updated: Time,
}

impl RatingRow {
    fn read(row: &mut Row) -> Result<Self, StoreError> {
        Ok(Self {
            player: row.next()?,
            game: row.next()?,
            is_bot: row.next()?,
            rating: Rating { value: row.next()?, deviation: row.next()?, volatility: row.next()? },
            games: row.next()?,
            updated: row.next()?,
        })
    }

    pub(super) fn write(&self) -> Statement {
        let Rating { value, deviation, volatility } = self.rating;
        let is_listed = !self.rating.shown().provisional;
        let upsert = sql!(
            "INSERT INTO ratings (player, game, bot, rating, deviation, volatility, games, updated, listed)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (player, game, bot)
             DO UPDATE SET rating = $4, deviation = $5, volatility = $6, games = $7, updated = $8, listed = $9
             WHERE ratings.games = $7 - 1",
            self.player, self.game.as_str(), self.is_bot, value, deviation, volatility, self.games, self.updated, is_listed
        );
        upsert.or_conflict()
    }
}

/// One table of times.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) game: String,
    pub(crate) variant: String,
    pub(crate) day: Option<Day>,
    pub(crate) is_bot: bool,
}

impl Board {
    fn day(&self) -> Day {
        self.day.unwrap_or(Day(0))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) player: PlayerId,
    pub(crate) board: Board,
    pub(crate) time: Duration,
    pub(crate) id: MatchId,
}

impl Record {
    fn read(row: &mut Row) -> Result<Self, StoreError> {
        let (player, day) = (row.next()?, Some(row.next()?).filter(|&day| day != Day(0)));
        let board = Board { day, game: row.next()?, variant: row.next()?, is_bot: row.next()? };
        Ok(Self {
            player,
            board,
            time: Duration::from_millis(row.next::<i64>()? as u64),
            id: row.next()?,
        })
    }

    pub(super) fn write(&self) -> Statement {
        let Self { player, board, time, id } = self;
        sql!(
            "INSERT INTO records (player, day, game, variant, bot, millis, match_id)
             VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (player, day, game, variant, bot)
             DO UPDATE SET millis = $6, match_id = $7 WHERE $6 < records.millis",
            *player,
            board.day(),
            board.game.as_str(),
            board.variant.as_str(),
            board.is_bot,
            time.as_millis() as i64,
            *id
        )
    }
}

impl Store {
    /// The most played first.
    pub(crate) async fn ratings_of(&self, player: PlayerId) -> Result<Vec<RatingRow>, StoreError> {
        let query = sql!(
            "SELECT player, game, bot, rating, deviation, volatility, games, updated FROM ratings
             WHERE player = $1 ORDER BY games DESC",
            player
        );
        self.all(query, RatingRow::read).await
    }

    /// Among only a few players, a provisional rating counts too.
    pub(crate) async fn top_ratings(
        &self,
        game: &str,
        is_bot: bool,
        among: Option<&[PlayerId]>,
        most: u32,
    ) -> Result<Vec<(RatingRow, String)>, StoreError> {
        let of_some = |players: &[PlayerId]| {
            sql!(
"SELECT player, game, bot, rating, deviation, volatility, games, updated, name
                 FROM ratings JOIN players ON id = player WHERE player = ANY($1) AND game = $2 AND bot = $3
                 ORDER BY rating + 0 DESC LIMIT $4", players, game, is_bot, most)
        };
        let query = sql!(
            "SELECT player, game, bot, rating, deviation, volatility, games, updated, name
             FROM ratings JOIN players ON id = player WHERE game = $1 AND bot = $2 AND listed = 1
             ORDER BY rating DESC LIMIT $3",
            game,
            is_bot,
            most
        );
        self.all(among.map_or(query, of_some), |row| Ok((RatingRow::read(row)?, row.next()?))).await
    }

    /// A player's best times, apart from daily puzzles.
    pub(crate) async fn records_of(&self, player: PlayerId) -> Result<Vec<Record>, StoreError> {
        let query = sql!(
            "SELECT player, day, game, variant, bot, millis, match_id FROM records WHERE player = $1 AND day = 0",
            player
        );
        self.all(query, Record::read).await
    }

    pub(crate) async fn top_times(
        &self,
        board: &Board,
        among: Option<&[PlayerId]>,
        most: u32,
    ) -> Result<Vec<(Record, String)>, StoreError> {
        // The sum keeps the planner from walking the whole table in order, in search of a few.
        let of_some = |players: &[PlayerId]| {
            sql!(
"SELECT player, day, game, variant, bot, millis, match_id, name FROM records JOIN players ON id = player
                 WHERE player = ANY($1) AND game = $2 AND variant = $3 AND day = $4 AND bot = $5
                 ORDER BY millis + 0 LIMIT $6", players, board.game.as_str(), board.variant.as_str(), board.day(), board.is_bot, most)
        };
        let query = sql!(
            "SELECT player, day, game, variant, bot, millis, match_id, name FROM records JOIN players ON id = player
             WHERE game = $1 AND variant = $2 AND day = $3 AND bot = $4 ORDER BY millis LIMIT $5",
            board.game.as_str(), board.variant.as_str(), board.day(), board.is_bot, most
        );
        self.all(among.map_or(query, of_some), |row| Ok((Record::read(row)?, row.next()?))).await
    }

    /// So many of the best times on each side of one.
    pub(crate) async fn times_around(
        &self,
        board: &Board,
        millis: u64,
        most: u32,
    ) -> Result<Vec<Record>, StoreError> {
        let query = sql!(
            "SELECT * FROM (SELECT player, day, game, variant, bot, millis, match_id FROM records
               WHERE game = $1 AND variant = $2 AND day = 0 AND bot = $3 AND millis < $4
               ORDER BY millis DESC LIMIT $5) AS faster
             UNION ALL SELECT * FROM (SELECT player, day, game, variant, bot, millis, match_id FROM records
               WHERE game = $1 AND variant = $2 AND day = 0 AND bot = $3 AND millis >= $4
               ORDER BY millis LIMIT $5) AS slower",
            board.game.as_str(), board.variant.as_str(), board.is_bot, millis as i64, most
        );
        self.all(query, Record::read).await
    }

    /// The days on which a player solved a game's daily puzzle, the latest first.
    pub(crate) async fn solved_days(
        &self,
        player: PlayerId,
        game: &str,
    ) -> Result<Vec<Day>, StoreError> {
        let query = sql!(
            "SELECT day FROM records WHERE player = $1 AND day > 0 AND game = $2 ORDER BY day DESC",
            player,
            game
        );
        self.all(query, Row::next).await
    }
}
