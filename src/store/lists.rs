//! Finding matches by their stage, players and deadlines, with no log read.

use super::pack_format::unpack_summary;
use super::{Cursor, Row, Shelf, Stage, Store, StoreError, sql};
use crate::matches::{Listed, MatchId, PlayerId, Time};
use crate::quantities::days;

/// Reads a time, an id, `matches.summary` and `packs.listing`.
pub(super) fn placed(row: &mut Row) -> Result<(Cursor, Listed), StoreError> {
    let (place, summary, packed) =
        (Cursor::read(row)?, row.next::<String>()?, row.next::<Option<Vec<u8>>>()?);
    let summary = match packed.filter(|_| summary.is_empty()) {
        // Like a damaged summary, a damaged pack must not keep its list from being shown.
        Some(packed) => unpack_summary(&packed).unwrap_or_default(),
        None => summary,
    };
    match Listed::read(&place.id, place.time, &summary) {
        Some(listed) => Ok((place, listed)),
        None => Err(StoreError::Unreadable(place.id)),
    }
}

pub(super) fn listed(row: &mut Row) -> Result<Listed, StoreError> {
    Ok(placed(row)?.1)
}

impl Store {
    pub(crate) async fn listing(&self, id: MatchId) -> Result<Option<Listed>, StoreError> {
        self.one(
            sql!(
                "SELECT staged, id, summary, listing FROM matches LEFT JOIN packs USING (id)
                 WHERE id = $1",
                id
            ),
            listed,
        )
        .await
    }

    pub(crate) async fn with_unique_key(
        &self,
        unique_key: &str,
    ) -> Result<Option<Listed>, StoreError> {
        self.one(
            sql!(
                "SELECT staged, id, summary, listing FROM matches LEFT JOIN packs USING (id)
                 WHERE claim = $1",
                unique_key
            ),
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
                "SELECT staged, id, summary, listing FROM matches LEFT JOIN packs USING (id)
                 WHERE stage = $1 ORDER BY staged DESC LIMIT $2",
                stage,
                most
            ),
            listed,
        )
        .await
    }

    /// The latest first.
    pub(crate) async fn matches_of(
        &self,
        player: PlayerId,
        shelf: Shelf,
        most: u32,
    ) -> Result<Vec<Listed>, StoreError> {
        let query = sql!(
            "SELECT staged, id, summary, listing FROM members JOIN matches ON id = match_id LEFT JOIN packs USING (id)
             WHERE player = $1 AND shelf = $2 ORDER BY touched DESC LIMIT $3",
            player, shelf, most
        );
        self.all(query, listed).await
    }

    /// It reads the whole shelf, so that should be one with a limit.
    pub(crate) async fn count_of(&self, player: PlayerId, shelf: Shelf) -> Result<u32, StoreError> {
        let query =
            sql!("SELECT count(*) FROM members WHERE player = $1 AND shelf = $2", player, shelf);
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
             AND NOT (stage IN ($4, $5) AND deadline - staged > $6) LIMIT $3",
            Stage::Live,
            Stage::Practice,
            most,
            Stage::Seek,
            Stage::Offered,
            days(1).as_millis() as i64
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
            "SELECT id, stage, staged, id, CASE WHEN stage IN ('over', 'void') THEN summary END, listing
             FROM matches LEFT JOIN packs USING (id) WHERE id = ANY($1)",
            ids
        );
        self.all(query, |row| {
            let (id, stage): (MatchId, String) = (row.next()?, row.next()?);
            let is_over = [Stage::Over, Stage::Void].map(Stage::word).contains(&&*stage);
            let result = is_over.then(|| placed(row)).transpose()?;
            Ok((id, result.map(|(place, listed)| (place.time, listed))))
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
