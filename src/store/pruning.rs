//! Deletes old data. Each call handles one batch, and returns whether it found any.

use std::time::Duration;

use super::history::forget_bookmarks_before;
use super::progress::forget_progress_of;
use super::{Row, Stage, Statement, Store, StoreError, sql};
use crate::matches::{GatheringId, MatchId, PlayerId, Time};
use crate::quantities::days;

/// Few enough that a player's move does not wait noticeably behind them.
const BATCH_SIZE: u32 = 16;
const MESSAGE_LIFE: Duration = days(90);

impl Store {
    async fn prune_matches(
        &self,
        (keeping, stage): (&str, Stage),
        before: Time,
        prune: impl Fn(MatchId, Time) -> Vec<Statement>,
    ) -> Result<bool, StoreError> {
        let query = sql!(
            "SELECT id, staged FROM matches WHERE keeping = $1 AND stage = $2 AND staged < $3
             ORDER BY staged LIMIT $4",
            keeping,
            stage,
            before,
            BATCH_SIZE
        );
        let old = self.all(query, |row| Ok(prune(row.next()?, row.next()?))).await?;
        self.apply_batch(old.into_iter().flatten().collect()).await
    }

    async fn apply_batch(&self, statements: Vec<Statement>) -> Result<bool, StoreError> {
        if statements.is_empty() {
            return Ok(false);
        }
        match self.transact(statements).await {
            // A player has just resumed one of them. The next batch leaves it out.
            Ok(()) | Err(StoreError::Conflict) => Ok(true),
            Err(error) => Err(error),
        }
    }

    /// Deletes guests' games and unaccepted offers that have been idle since `before`.
    pub(crate) async fn prune_temporary(&self, before: Time) -> Result<bool, StoreError> {
        let delete = |id: MatchId, staged: Time| {
            vec![
                sql!("DELETE FROM matches WHERE id = $1 AND staged = $2", id, staged).or_conflict(),
                sql!("DELETE FROM events WHERE match_id = $1", id),
                sql!("DELETE FROM packs WHERE id = $1", id),
                forget_bookmarks_before(id, staged),
                sql!("DELETE FROM members WHERE match_id = $1", id),
            ]
        };
        let mut has_pruned = false;
        for stage in [Stage::Void, Stage::Over, Stage::Parked] {
            has_pruned |= self.prune_matches(("nothing", stage), before, delete).await?;
        }
        Ok(has_pruned)
    }

    /// Deletes the moves of games that ended before a time. Their results stay.
    pub(crate) async fn prune_logs(&self, before: Time) -> Result<bool, StoreError> {
        let delete = |id: MatchId, staged: Time| {
            // With the length at 0, an undo by somebody who still has it open is a conflict.
            let close = sql!(
                "UPDATE matches SET keeping = 'result', seq = 0 WHERE id = $1 AND staged = $2",
                id,
                staged
            );
            vec![
                close.or_conflict(),
                sql!("DELETE FROM events WHERE match_id = $1", id),
                sql!(
                    "UPDATE packs SET last_seq = NULL, last_at = NULL, log = NULL WHERE id = $1",
                    id
                ),
            ]
        };
        self.prune_matches(("log", Stage::Over), before, delete).await
    }

    /// Deletes guests from before a time who have no game left, and postpones the rest.
    pub(crate) async fn prune_guests(
        &self,
        before: Time,
        now: Time,
        is_online: impl Fn(PlayerId) -> bool,
    ) -> Result<bool, StoreError> {
        let query = sql!(
            "SELECT id FROM players WHERE needed < $1 ORDER BY needed LIMIT $2",
            before,
            BATCH_SIZE
        );
        let mut statements = Vec::new();
        for id in self.all::<PlayerId>(query, Row::next).await? {
            let postpone = sql!(
                "UPDATE players SET needed = $2 WHERE id = $1 AND needed < $3",
                id,
                now,
                before
            );
            // They may just have practised, or got an account.
            statements.push(postpone.or_conflict());
            if !is_online(id) {
                statements.extend([
                    sql!("DELETE FROM players WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM members WHERE player = $1)", id),
                    sql!("DELETE FROM codes WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = $1)", id),
                    sql!("DELETE FROM follows WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = $1)", id),
                    sql!("DELETE FROM blocks WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = $1)", id),
                ]);
                statements.extend(forget_progress_of(id));
            }
        }
        self.apply_batch(statements).await
    }

    /// Deletes tables, and tournaments without a game, that closed before a time.
    pub(crate) async fn prune_gatherings(&self, before: Time) -> Result<bool, StoreError> {
        let query = sql!(
            "SELECT id FROM gatherings WHERE keeping = 'nothing' AND closed < $1 LIMIT $2",
            before,
            BATCH_SIZE
        );
        let delete = |id: GatheringId| {
            [
                sql!("DELETE FROM gatherings WHERE id = $1", id),
                sql!("DELETE FROM gathering_events WHERE gathering = $1", id),
            ]
        };
        self.apply_batch(self.all(query, Row::next).await?.into_iter().flat_map(delete).collect())
            .await
    }

    pub(crate) async fn prune_expired(
        &self,
        now: Time,
        report_life: Duration,
    ) -> Result<(), StoreError> {
        self.transact(vec![
            sql!("DELETE FROM sanctions WHERE expires < $1", now),
            sql!("DELETE FROM buckets WHERE full_at < $1", now),
            sql!("DELETE FROM reports WHERE at < $1", now - report_life),
            sql!("DELETE FROM messages WHERE number < $1", now - MESSAGE_LIFE),
        ])
        .await
    }
}
