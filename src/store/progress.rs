//! Lessons and practice, and the sums of each player's finished games.

use std::collections::BTreeMap;

use super::history::add_bookmark;
use super::{Cursor, Row, Statement, Store, StoreError, sql};
use crate::matches::{MatchId, PlayerId, Time};
use crate::progress::{Learner, Results, Tally};

#[derive(Debug, Clone)]
pub(crate) struct LearnerRow {
    pub(crate) player: PlayerId,
    pub(crate) game: String,
    /// How often it has been written. A write conflicts unless this is still so.
    version: u32,
    pub(crate) learner: Learner,
}

impl LearnerRow {
    /// A guest who practises has something to come back to.
    pub(super) fn write(&self, now: Time) -> Result<[Statement; 2], StoreError> {
        let upsert = sql!(
            "INSERT INTO learners (player, game, version, body) VALUES ($1, $2, $3, $4)
             ON CONFLICT (player, game) DO UPDATE SET version = $3, body = $4
             WHERE learners.version = $3 - 1",
            self.player,
            self.game.as_str(),
            self.version + 1,
            serde_json::to_string(&self.learner)?
        );
        let keep = sql!(
            "UPDATE players SET needed = $2 WHERE id = $1 AND needed IS NOT NULL",
            self.player,
            now
        );
        Ok([upsert.or_conflict(), keep])
    }
}

pub(crate) struct TallyRow {
    /// The last game that is in it.
    pub(crate) through: Cursor,
    pub(crate) tally: Tally,
    /// Against the rival who was asked about.
    pub(crate) rivalry: Results,
}

/// One that starts from the first game replaces whatever is there.
fn write_tally(player: PlayerId, [before, through]: [&Cursor; 2], body: String) -> Statement {
    let upsert = sql!(
        "INSERT INTO tallies (player, touched, match_id, body) VALUES ($1, $2, $3, $4)
         ON CONFLICT (player) DO UPDATE SET touched = $2, match_id = $3, body = $4",
        player,
        through.time,
        through.id.as_str(),
        body.as_str()
    );
    let update = sql!(
        "UPDATE tallies SET touched = $2, match_id = $3, body = $4
         WHERE player = $1 AND touched = $5 AND match_id = $6",
        player,
        through.time,
        through.id.as_str(),
        body,
        before.time,
        before.id.as_str()
    );
    if *before == Cursor::START { upsert } else { update.or_conflict() }
}

fn add_results(player: PlayerId, rival: PlayerId, results: Results) -> Statement {
    sql!(
        "INSERT INTO rivalries (player, rival, won, drawn, lost) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (player, rival) DO UPDATE SET won = rivalries.won + $3,
         drawn = rivalries.drawn + $4, lost = rivalries.lost + $5",
        player,
        rival,
        results.won,
        results.drawn,
        results.lost
    )
}

impl Store {
    /// One for each game that the player has studied.
    pub(crate) async fn learners(&self, player: PlayerId) -> Result<Vec<LearnerRow>, StoreError> {
        let query = sql!("SELECT game, version, body FROM learners WHERE player = $1", player);
        self.all(query, |row| {
            Ok(LearnerRow { player, game: row.next()?, version: row.next()?, learner: row.json()? })
        })
        .await
    }

    pub(crate) async fn learner(
        &self,
        player: PlayerId,
        game: &str,
    ) -> Result<LearnerRow, StoreError> {
        let stored = self.learners(player).await?.into_iter().find(|row| row.game == game);
        let (game, learner) = (game.into(), Learner::default());
        Ok(stored.unwrap_or(LearnerRow { player, game, version: 0, learner }))
    }

    pub(crate) async fn set_learner(&self, row: &LearnerRow, now: Time) -> Result<(), StoreError> {
        self.transact(row.write(now)?.into()).await
    }

    /// `None` too if a later release has written it, since it can be made again.
    pub(crate) async fn tally(
        &self,
        player: PlayerId,
        rival: Option<PlayerId>,
    ) -> Result<Option<TallyRow>, StoreError> {
        let query = sql!(
            "SELECT touched, match_id, coalesce(won, 0), coalesce(drawn, 0), coalesce(lost, 0), body
             FROM tallies LEFT JOIN rivalries ON rivalries.player = $1 AND rival = $2
             WHERE tallies.player = $1",
            player,
            rival.unwrap_or(player)
        );
        let read = |row: &mut Row| {
            let through = Cursor::read(row)?;
            let rivalry = Results { won: row.next()?, drawn: row.next()?, lost: row.next()? };
            Ok(row.json().ok().map(|tally| TallyRow { through, tally, rivalry }))
        };
        Ok(self.one(query, read).await?.flatten())
    }

    /// Adds so many games, from `before` to `through`. Conflicts if somebody else has added any.
    pub(crate) async fn extend_tally(
        &self,
        player: PlayerId,
        [before, through]: [&Cursor; 2],
        games: u32,
        tally: &Tally,
        rivalries: &BTreeMap<PlayerId, Results>,
    ) -> Result<(), StoreError> {
        let (is_first, body) = (*before == Cursor::START, serde_json::to_string(tally)?);
        let mut statements = vec![write_tally(player, [before, through], body)];
        if is_first {
            statements.extend([
                sql!("DELETE FROM rivalries WHERE player = $1", player),
                sql!("DELETE FROM bookmarks WHERE player = $1", player),
            ]);
        }
        statements.push(add_bookmark(player, through, games));
        statements
            .extend(rivalries.iter().map(|(&rival, &results)| add_results(player, rival, results)));
        self.transact(statements).await
    }

    /// Which of these were played with help or from a seed. Format 1 has that only in the log.
    pub(crate) async fn aided_among(&self, ids: &[MatchId]) -> Result<Vec<MatchId>, StoreError> {
        let query = sql!(
            r#"SELECT match_id FROM events WHERE match_id = ANY($1)
               AND (body = '"assist"' OR seq = 0 AND body LIKE '%"origin":{"seeded"%')"#,
            ids
        );
        self.all(query, Row::next).await
    }

    /// The players with more than so many finished games, and no tally.
    pub(crate) async fn players_to_tally(&self, games: u32) -> Result<Vec<PlayerId>, StoreError> {
        let query = sql!(
            "SELECT player FROM members WHERE shelf = 'over' GROUP BY player
             HAVING count(*) > $1 AND player NOT IN (SELECT player FROM tallies)",
            games
        );
        self.all(query, Row::next).await
    }
}

/// For a finished match that is played on. It must come before the match's new stage is stored.
pub(super) fn forget_tallies_with(id: MatchId) -> Statement {
    sql!(
        "DELETE FROM tallies WHERE player IN (SELECT player FROM members WHERE match_id = $1)
         AND touched >= (SELECT staged FROM matches WHERE id = $1)",
        id
    )
}

/// To follow the deletion of a player's codes. A guest who still has theirs is left alone.
pub(super) fn forget_progress_of(id: PlayerId) -> [Statement; 4] {
    [
        sql!(
            "DELETE FROM bookmarks WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM codes WHERE player = $1)",
            id
        ),
        sql!(
            "DELETE FROM learners WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM codes WHERE player = $1)",
            id
        ),
        sql!(
            "DELETE FROM tallies WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM codes WHERE player = $1)",
            id
        ),
        sql!(
            "DELETE FROM rivalries WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM codes WHERE player = $1)",
            id
        ),
    ]
}
