//! The logs of tables and tournaments.

use super::{Append, Row, Store, StoreError, sql};
use crate::gatherings::{Gathering, GatheringEvent, Summary};
use crate::matches::{GatheringId, MatchStart, PlayerId, Time};

/// New events, and all that must be written with them or not at all.
pub(crate) struct GatheringAppend<'a> {
    /// The gathering as they leave it.
    pub(crate) next: &'a Gathering,
    pub(crate) at: Time,
    pub(crate) events: &'a [GatheringEvent],
    /// The number of a line of talk that is kept no longer.
    pub(crate) old_line: Option<u32>,
    /// The matches that they begin.
    pub(crate) games: Vec<(&'a MatchStart, Append<'a>)>,
}

impl Store {
    /// Conflicts if the log has moved on, or an id is taken.
    pub(crate) async fn append_to_gathering(
        &self,
        append: GatheringAppend<'_>,
    ) -> Result<(), StoreError> {
        let GatheringAppend { next, at, events, old_line, games } = append;
        let (id, first) = (next.id, next.seq + 1 - events.len() as u32);
        let mut statements = vec![match first.checked_sub(1) {
            None => sql!("INSERT INTO gatherings (id, seq) VALUES ($1, $2)", id, next.seq),
            Some(last) => sql!(
                "UPDATE gatherings SET seq = $3 WHERE id = $1 AND seq = $2",
                id,
                last,
                next.seq
            )
            .or_conflict(),
        }];
        for (seq, event) in (first..).zip(events) {
            statements.push(sql!(
                "INSERT INTO gathering_events (gathering, seq, at, body) VALUES ($1, $2, $3, $4)",
                id,
                seq,
                at,
                serde_json::to_string(event)?
            ));
        }
        statements.extend(old_line.map(|seq| {
            sql!("DELETE FROM gathering_events WHERE gathering = $1 AND seq = $2", id, seq)
        }));
        for (start, first) in games {
            statements.extend(self.creation(start, None, first)?);
        }
        if next.is_closed() {
            let keeping = match (next.is_worth_keeping(), next.is_listed) {
                (false, _) => "nothing",
                (true, true) => "listed",
                (true, false) => "private",
            };
            statements.push(sql!(
                "UPDATE gatherings SET closed = $2, keeping = $3, summary = $4 WHERE id = $1",
                id,
                at,
                keeping,
                serde_json::to_string(&next.summary())?
            ));
            let players =
                next.players().into_iter().chain([next.host]).filter(|_| next.is_worth_keeping());
            statements.extend(players.map(|player| sql!("INSERT INTO entrants (player, closed, gathering) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", player, at, id)));
        }
        self.transact(statements).await
    }

    /// The number of its last event.
    pub(crate) async fn gathering_length(
        &self,
        id: GatheringId,
    ) -> Result<Option<u32>, StoreError> {
        self.one(sql!("SELECT seq FROM gatherings WHERE id = $1", id), Row::next).await
    }

    pub(crate) async fn gathering_events(
        &self,
        id: GatheringId,
        from: u32,
        most: u32,
    ) -> Result<Vec<(u32, Time, GatheringEvent)>, StoreError> {
        let query = sql!(
            "SELECT seq, at, body FROM gathering_events WHERE gathering = $1 AND seq >= $2 ORDER BY seq LIMIT $3",
            id,
            from,
            most
        );
        self.all(query, |row| Ok((row.next()?, row.next()?, row.json()?))).await
    }

    /// Each with the number of its last event.
    pub(crate) async fn open_gatherings(&self) -> Result<Vec<(GatheringId, u32)>, StoreError> {
        self.all(sql!("SELECT id, seq FROM gatherings WHERE keeping IS NULL"), |row| {
            Ok((row.next()?, row.next()?))
        })
        .await
    }

    /// So many of the latest that were listed, and of those that the player had a part in.
    pub(crate) async fn past_tournaments(
        &self,
        player: PlayerId,
        most: u32,
    ) -> Result<Vec<Summary>, StoreError> {
        let query = sql!(
"SELECT * FROM (SELECT summary, closed FROM gatherings WHERE keeping = 'listed'
                            ORDER BY closed DESC LIMIT $2) AS listed
             UNION SELECT * FROM (SELECT summary, entrants.closed FROM entrants JOIN gatherings ON id = gathering
                                  WHERE player = $1 ORDER BY entrants.closed DESC LIMIT $2) AS own
             ORDER BY closed DESC", player, most);
        Ok(self.all(query, |row| Ok(row.json().ok())).await?.into_iter().flatten().collect())
    }
}
