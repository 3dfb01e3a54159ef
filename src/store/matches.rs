//! The logs of matches, and the lists that find them.

use super::database::Datum;
use super::progress::forget_tallies_with;
use super::{LearnerRow, RatingRow, Record, Row, Statement, Store, StoreError, sql};
use crate::matches::{Event, Listed, Listing, MatchId, MatchStart, PlayerId, Time};

/// Which list a match is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Waiting for anyone.
    Seek,
    /// Waiting for someone in particular.
    Offered,
    /// Being played against people, with somebody at the board.
    Live,
    /// Being played alone or against the computer, with the player at the board.
    Practice,
    /// Unfinished, with nobody at the board.
    Parked,
    Over,
    /// Called off before it began, or a problem that is over. No list has it.
    Void,
}

impl Stage {
    fn shelf(self) -> Option<&'static str> {
        match self {
            Self::Seek | Self::Offered => Some("offered"),
            Self::Live | Self::Practice | Self::Parked => Some("open"),
            Self::Over => Some("over"),
            Self::Void => None,
        }
    }
}

impl From<Stage> for Datum {
    fn from(stage: Stage) -> Self {
        Self::from(match stage {
            Stage::Seek => "seek",
            Stage::Offered => "offered",
            Stage::Live => "live",
            Stage::Practice => "practice",
            Stage::Parked => "parked",
            Stage::Over => "over",
            Stage::Void => "void",
        })
    }
}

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

fn listed(row: &mut Row) -> Result<Listed, StoreError> {
    let (id, changed, summary): (String, _, String) = (row.next()?, row.next()?, row.next()?);
    Listed::read(&id, changed, &summary).ok_or(StoreError::Unreadable(id))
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
        self.transact(self.statements(append)?).await
    }

    fn statements(&self, append: Append<'_>) -> Result<Vec<Statement>, StoreError> {
        let Append { after, at, events, listing, deadline, .. } = &append;
        let (id, seq, summary) =
            (listing.id, after + events.len() as u32, serde_json::to_string(listing)?);
        let update = sql!(
            "UPDATE matches SET seq = $3, deadline = $4, summary = $5 WHERE id = $1 AND seq = $2
             AND $6 = (SELECT at FROM events WHERE match_id = $1 AND events.seq = $2)",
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
        let query = sql!("SELECT at, body FROM events WHERE match_id = $1 AND seq = 0", id);
        self.one(query, |row| Ok((row.next()?, row.json()?))).await
    }

    pub(crate) async fn events_after(
        &self,
        id: MatchId,
        seq: u32,
    ) -> Result<Vec<(Time, Event)>, StoreError> {
        let query = sql!(
            "SELECT at, body FROM events WHERE match_id = $1 AND seq > $2 ORDER BY seq",
            id,
            seq
        );
        self.all(query, |row| Ok((row.next()?, row.json()?))).await
    }

    pub(crate) async fn listing(&self, id: MatchId) -> Result<Option<Listed>, StoreError> {
        self.one(sql!("SELECT id, staged, summary FROM matches WHERE id = $1", id), listed).await
    }

    pub(crate) async fn with_unique_key(
        &self,
        unique_key: &str,
    ) -> Result<Option<Listed>, StoreError> {
        self.one(
            sql!("SELECT id, staged, summary FROM matches WHERE claim = $1", unique_key),
            listed,
        )
        .await
    }

    /// The newest matches at a stage.
    pub(crate) async fn at_stage(
        &self,
        stage: Stage,
        most: u32,
    ) -> Result<Vec<Listed>, StoreError> {
        self.all(
            sql!(
                "SELECT id, staged, summary FROM matches WHERE stage = $1 ORDER BY staged DESC LIMIT $2",
                stage,
                most
            ),
            listed,
        )
        .await
    }

    /// A player's matches on the same shelf as `stage`, the latest first.
    pub(crate) async fn matches_of(
        &self,
        player: PlayerId,
        stage: Stage,
        skip: u32,
        most: u32,
    ) -> Result<Vec<Listed>, StoreError> {
        let query = sql!(
            "SELECT id, staged, summary FROM members JOIN matches ON id = match_id WHERE player = $1 AND shelf = $2
             ORDER BY touched DESC LIMIT $3 OFFSET $4",
            player, stage.shelf(), most, skip
        );
        self.all(query, listed).await
    }

    /// How many matches a player has on the same shelf as `stage`, which must be one with a limit.
    pub(crate) async fn count_of(&self, player: PlayerId, stage: Stage) -> Result<u32, StoreError> {
        let query = sql!(
            "SELECT count(*) FROM members WHERE player = $1 AND shelf = $2",
            player,
            stage.shelf()
        );
        Ok(self.one(query, Row::next).await?.unwrap_or(0))
    }

    /// The earliest deadlines.
    pub(crate) async fn deadlines(
        &self,
        until: Time,
        most: u32,
    ) -> Result<Vec<(MatchId, Time)>, StoreError> {
        let query = sql!(
            "SELECT id, deadline FROM matches WHERE deadline <= $1 ORDER BY deadline LIMIT $2",
            until,
            most
        );
        self.all(query, |row| Ok((row.next()?, row.next()?))).await
    }

    /// The matches in which time is passing. An offer that lasts for days is not one.
    pub(crate) async fn running(&self, most: u32) -> Result<Vec<MatchId>, StoreError> {
        let query = sql!(
            "SELECT id FROM matches WHERE stage IN ($1, $2)
             UNION ALL SELECT id FROM matches WHERE deadline IS NOT NULL AND stage <> $1
             AND NOT (stage IN ($4, $5) AND deadline - staged > 86400000) LIMIT $3",
            Stage::Live,
            Stage::Practice,
            most,
            Stage::Seek,
            Stage::Offered
        );
        self.all(query, Row::next).await
    }

    /// How many events each of these matches has.
    pub(crate) async fn lengths(&self, ids: &[MatchId]) -> Result<Vec<(MatchId, u32)>, StoreError> {
        let query = sql!("SELECT id, seq FROM matches WHERE id = ANY($1)", ids);
        self.all(query, |row| Ok((row.next()?, row.next()?))).await
    }

    /// Those of these matches that are stored. One that is over has its end's time, and its row.
    pub(crate) async fn results(
        &self,
        ids: &[MatchId],
    ) -> Result<Vec<(MatchId, Option<(Time, Listed)>)>, StoreError> {
        let query = sql!(
            "SELECT id, staged, CASE WHEN stage IN ('over', 'void') THEN summary END FROM matches WHERE id = ANY($1)",
            ids
        );
        self.all(query, |row| {
            let (id, ended, summary): (MatchId, _, Option<String>) =
                (row.next()?, row.next()?, row.next()?);
            Ok((
                id,
                summary.and_then(|summary| {
                    Some((ended, Listed::read(&id.to_string(), ended, &summary)?))
                }),
            ))
        })
        .await
    }

    /// The offers that any of these players has a part in.
    pub(crate) async fn offers_to(&self, players: &[PlayerId]) -> Result<Vec<MatchId>, StoreError> {
        let query = sql!(
            "SELECT DISTINCT match_id FROM members WHERE player = ANY($1) AND shelf = 'offered'",
            players
        );
        self.all(query, Row::next).await
    }
}
