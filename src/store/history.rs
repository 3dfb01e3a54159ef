//! Going through a player's finished games, of which there may be very many.

use super::lists::{listed, placed};
use super::{Cursor, Row, Statement, Store, StoreError, sql};
use crate::matches::{Listed, MatchId, PlayerId, Time};

/// It comes so many games after the player's latest.
pub(super) fn add_bookmark(player: PlayerId, place: &Cursor, games: u32) -> Statement {
    sql!(
        "INSERT INTO bookmarks (player, games, touched, match_id)
         VALUES ($1, $2 + (SELECT coalesce(max(games), 0) FROM bookmarks WHERE player = $1), $3, $4)",
        player, games, place.time, place.id.as_str()
    )
}

/// For a match that is about to be deleted. Only the distances between bookmarks matter, and the
/// later ones keep theirs.
pub(super) fn forget_bookmarks_before(id: MatchId, staged: Time) -> Statement {
    sql!(
        "DELETE FROM bookmarks WHERE touched <= $2
         AND player IN (SELECT player FROM members WHERE match_id = $1 AND shelf = 'over')",
        id,
        staged
    )
}

impl Store {
    /// A player's next finished games, oldest first.
    pub(crate) async fn finished_after(
        &self,
        player: PlayerId,
        after: &Cursor,
        most: u32,
    ) -> Result<Vec<(Cursor, Listed)>, StoreError> {
        let query = sql!(
            "SELECT touched, id, summary, listing FROM members JOIN matches ON id = match_id LEFT JOIN packs USING (id)
             WHERE player = $1 AND shelf = 'over' AND (touched, match_id) > ($2, $3)
             ORDER BY touched, match_id LIMIT $4",
            player, after.time, after.id.as_str(), most
        );
        self.all(query, placed).await
    }

    /// A player's finished games from a place backwards, less the first `skip`.
    pub(crate) async fn finished_from(
        &self,
        player: PlayerId,
        from: &Cursor,
        skip: u32,
        most: u32,
    ) -> Result<Vec<Listed>, StoreError> {
        let query = sql!(
            "SELECT staged, id, summary, listing FROM (
                 SELECT match_id AS id, touched FROM members
                 WHERE player = $1 AND shelf = 'over' AND (touched, match_id) <= ($2, $3)
                 ORDER BY touched DESC, match_id DESC LIMIT $4 OFFSET $5
             ) AS page JOIN matches USING (id) LEFT JOIN packs USING (id) ORDER BY touched DESC, id DESC",
            player, from.time, from.id.as_str(), most, skip
        );
        self.all(query, listed).await
    }

    /// The earliest bookmark with at most `skip` of the player's games after it, and how many those are.
    pub(crate) async fn bookmark(
        &self,
        player: PlayerId,
        skip: u32,
    ) -> Result<Option<(Cursor, u32)>, StoreError> {
        let query = sql!(
            "WITH latest AS (
                 SELECT games, touched, match_id FROM bookmarks
                 WHERE player = $1 AND EXISTS (SELECT 1 FROM tallies WHERE player = $1) ORDER BY games DESC LIMIT 1
             ), whole AS (
                 SELECT games + (SELECT count(*) FROM members WHERE player = $1 AND shelf = 'over'
                                 AND (touched, match_id) > (latest.touched, latest.match_id)) AS games FROM latest
             )
             SELECT touched, match_id, (SELECT games FROM whole) - games FROM bookmarks
             WHERE player = $1 AND games >= (SELECT games FROM whole) - $2 ORDER BY games LIMIT 1",
            player, skip
        );
        self.one(query, |row: &mut Row| Ok((Cursor::read(row)?, row.next()?))).await
    }
}
