//! Writing and reading the logs of matches.

use super::database::from_json;
use super::progress::forget_tallies_with;
use super::{LearnerRow, RatingRow, Record, Stage, Statement, Store, StoreError, log_failure, sql};
use crate::matches::{Event, Listing, MatchId, MatchStart, PlayerId, Time};

/// How a match is found again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Index {
    pub(crate) stage: Stage,
    pub(crate) members: Vec<PlayerId>,
    /// It never began, or only guests played, so all of it goes once it is old.
    pub(crate) is_temporary: bool,
}

/// New events, and all that must be written with them or not at all.
pub(crate) struct Append<'a> {
    /// The number of events that the log must have now.
    pub(crate) after: u32,
    /// The time of the last of them. After a failover, another log may have reached the same length.
    pub(crate) after_time: Time,
    pub(crate) at: Time,
    pub(crate) events: &'a [Event],
    pub(crate) listing: Listing,
    pub(crate) deadline: Option<Time>,
    /// Only if it changes.
    pub(crate) index: Option<Index>,
    pub(crate) releases_unique_key: bool,
    /// Who has come to the match through this node, and who has left it.
    pub(crate) come: Vec<PlayerId>,
    pub(crate) gone: Vec<PlayerId>,
    /// Each is written only if its `games` is one more than what is stored.
    pub(crate) ratings: Vec<RatingRow>,
    pub(crate) record: Option<Record>,
    /// Written only if nobody else has written it since it was read.
    pub(crate) learner: Option<LearnerRow>,
    /// The match was over, and is played on.
    pub(crate) reopens: bool,
}

impl Store {
    /// Conflicts if the id, or the unique key, belongs to another match.
    pub(crate) async fn create(
        &self,
        start: &MatchStart,
        unique_key: Option<&str>,
        first: Append<'_>,
    ) -> Result<(), StoreError> {
        self.transact(self.creation(start, unique_key, first)?).await
    }

    pub(super) fn creation(
        &self,
        start: &MatchStart,
        unique_key: Option<&str>,
        first: Append<'_>,
    ) -> Result<Vec<Statement>, StoreError> {
        let (id, at) = (first.listing.id, first.at);
        let mut statements = vec![
            sql!(
                "INSERT INTO matches (id, seq, stage, staged, claim, summary, keeping)
                 VALUES ($1, 0, $2, $3, $4, '', 'log')",
                id,
                Stage::Void,
                at,
                unique_key
            ),
            sql!(
                "INSERT INTO events (match_id, seq, at, body) VALUES ($1, 0, $2, $3)",
                id,
                at,
                serde_json::to_string(start)?
            ),
        ];
        statements.extend(self.statements(first)?);
        Ok(statements)
    }

    /// Conflicts if the log, or one of the ratings, has moved on.
    pub(crate) async fn append(&self, append: Append<'_>) -> Result<(), StoreError> {
        let (id, events) = (append.listing.id, append.events.len());
        match self.statements(append)? {
            plain if plain.len() == 1 + events => {
                self.database.transact_match(id, plain).await.inspect_err(log_failure)
            }
            statements => self.transact(statements).await,
        }
    }

    fn statements(&self, append: Append<'_>) -> Result<Vec<Statement>, StoreError> {
        let Append { after, at, events, listing, deadline, .. } = &append;
        let (id, seq, summary) =
            (listing.id, after + events.len() as u32, serde_json::to_string(listing)?);
        let update = sql!(
            "UPDATE matches SET seq = $3, deadline = $4, summary = $5 WHERE id = $1 AND seq = $2
             AND $6 = coalesce((SELECT at FROM events WHERE match_id = $1 AND events.seq = $2),
                               (SELECT last_at FROM packs WHERE packs.id = $1 AND last_seq = $2))",
            id,
            *after,
            seq,
            *deadline,
            summary,
            append.after_time
        );
        let mut statements = vec![update.or_conflict()];
        for (seq, event) in (after + 1..).zip(*events) {
            statements.push(sql!(
                "INSERT INTO events (match_id, seq, at, body) VALUES ($1, $2, $3, $4)",
                id,
                seq,
                *at,
                serde_json::to_string(event)?
            ));
        }
        statements.extend(append.reopens.then(|| forget_tallies_with(id)));
        if append.releases_unique_key {
            statements.push(sql!("UPDATE matches SET claim = NULL WHERE id = $1", id));
        }
        if let Some(Index { stage, members, is_temporary }) = append.index.clone() {
            statements.push(sql!(
                "UPDATE matches SET stage = $2, staged = $3, keeping = $4 WHERE id = $1",
                id,
                stage,
                *at,
                if is_temporary { "nothing" } else { "log" }
            ));
            statements.push(sql!("DELETE FROM members WHERE match_id = $1", id));
            if let Some(shelf) = stage.shelf() {
                let insert = |player: PlayerId| {
                    sql!(
                        "INSERT INTO members (match_id, player, shelf, touched)
             VALUES ($1, $2, $3, $4)",
                        id,
                        player,
                        shelf,
                        *at
                    )
                };
                statements.extend(members.into_iter().map(insert));
                // A guest may have got an account since the match began.
                statements.extend(is_temporary.then(|| sql!(
                    "UPDATE matches SET keeping = 'log' WHERE id = $1 AND EXISTS (SELECT 1 FROM members
                     JOIN players ON players.id = player WHERE match_id = $1 AND needed IS NULL)",
                    id
                )));
            }
        }
        statements.extend(self.attendance_changes(id, *at, &append.come, &append.gone));
        // In one order everywhere, so that two results never wait for each other's rows.
        let mut ratings: Vec<&RatingRow> = append.ratings.iter().collect();
        ratings.sort_by_key(|row| row.player);
        statements.extend(ratings.into_iter().map(RatingRow::write));
        statements.extend(append.record.as_ref().map(Record::write));
        if let Some(row) = &append.learner {
            statements.extend(row.write(*at)?);
        }
        Ok(statements)
    }

    pub(crate) async fn match_start(
        &self,
        id: MatchId,
    ) -> Result<Option<(Time, MatchStart)>, StoreError> {
        let log = self.log(id, 0, 0).await?;
        log.first().map(|(at, body)| Ok((*at, from_json(body)?))).transpose()
    }

    pub(crate) async fn events_after(
        &self,
        id: MatchId,
        seq: u32,
    ) -> Result<Vec<(Time, Event)>, StoreError> {
        let log = self.log(id, seq + 1, u32::MAX).await?;
        log.iter().map(|(at, body)| Ok((*at, from_json(body)?))).collect()
    }
}
