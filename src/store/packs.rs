//! Replacing the rows of a match that has come to rest with one compressed row.

use std::collections::HashMap;

use super::pack_format::{self, Entry};
use super::schema::OLDEST_RELEASE;
use super::{Cursor, Row, Stage, Statement, Store, StoreError, set_fact, sql};
use crate::matches::{Listed, MatchId, Time};

pub(crate) const PACKED_STAGES: [Stage; 3] = [Stage::Over, Stage::Parked, Stage::Void];
/// Few enough that a player's move does not wait noticeably behind them.
const BATCH_SIZE: u32 = 32;
const BATCH_EVENTS: u32 = 4_000;

/// The fact that holds how far the matches at a stage have been packed.
fn cursor_fact(stage: Stage) -> String {
    format!("packed_{}", stage.word())
}

struct Unpacked {
    place: Cursor,
    seq: u32,
    summary: String,
}

impl Unpacked {
    fn id(&self) -> Option<MatchId> {
        MatchId::parse(&self.place.id)
    }

    /// Format 1 says only in the log whether a game had help, and no query can look into a pack.
    fn lacks_aid(&self) -> bool {
        let listed = Listed::read(&self.place.id, self.place.time, &self.summary);
        listed
            .as_ref()
            .and_then(Listed::known)
            .is_some_and(|own| own.ending.is_some() && own.lacks_aid())
    }

    fn add_aid(&mut self, is_aided: bool) -> Result<(), StoreError> {
        let mut fields: serde_json::Map<_, _> = serde_json::from_str(&self.summary)?;
        fields.insert("is_aided".into(), is_aided.into());
        self.summary = serde_json::to_string(&fields)?;
        Ok(())
    }

    /// `None` if the log has been pruned, has moved on, or is damaged.
    fn statements(&self, log: &[Entry]) -> Option<[Statement; 3]> {
        let (id, seq) = (self.place.id.as_str(), self.seq);
        let &(last_at, _) = log.last().filter(|_| log.len() == seq as usize + 1)?;
        let [listing, log] = pack_format::pack(&self.summary, log).ok()?;
        Some([
            sql!("UPDATE matches SET summary = '' WHERE id = $1 AND seq = $2 AND summary <> ''", id, seq).or_conflict(),
            sql!(
                "INSERT INTO packs (id, listing, last_seq, last_at, log) VALUES ($1, $2, $3, $4, $5)
                 ON CONFLICT (id) DO UPDATE SET listing = $2, last_seq = $3, last_at = $4, log = $5",
                id, listing, seq, last_at, log
            ),
            sql!("DELETE FROM events WHERE match_id = $1", id),
        ])
    }
}

/// Adds a row of `events` or of `packs` to its log, as far as its records come at `from` or later.
fn extend_log(log: &mut Vec<Entry>, row: &mut Row, from: u32) -> Result<(), StoreError> {
    let (_seq, at, body): (u32, Time, Option<String>) = (row.next()?, row.next()?, row.next()?);
    match body {
        Some(body) => log.push((at, body)),
        None => {
            let entries =
                pack_format::unpack_log(&row.next::<Vec<u8>>()?, &row.next::<Vec<u8>>()?)?;
            log.extend(entries.into_iter().skip(from as usize));
        }
    }
    Ok(())
}

impl Store {
    /// A match's records from number `from` on, at least as far as `to`. One query reads both
    /// tables, so that it cannot miss records that are being packed.
    pub(super) async fn log(
        &self,
        id: MatchId,
        from: u32,
        to: u32,
    ) -> Result<Vec<Entry>, StoreError> {
        let query = sql!(
            "SELECT seq, at, body, NULL, NULL FROM events WHERE match_id = $1 AND seq BETWEEN $2 AND $3
             UNION ALL SELECT last_seq, last_at, NULL, listing, log FROM packs WHERE id = $1 AND last_seq >= $2
             ORDER BY 1",
            id, from, to
        );
        let mut log = Vec::new();
        self.all(query, |row| extend_log(&mut log, row, from)).await?;
        Ok(log)
    }

    async fn whole_logs(&self, ids: &[MatchId]) -> Result<HashMap<String, Vec<Entry>>, StoreError> {
        let query = sql!(
            "SELECT match_id, seq, at, body, NULL, NULL FROM events WHERE match_id = ANY($1)
             UNION ALL SELECT id, last_seq, last_at, NULL, listing, log FROM packs WHERE id = ANY($1) AND log IS NOT NULL
             ORDER BY 1, 2",
            ids
        );
        let mut logs: HashMap<String, Vec<Entry>> = HashMap::new();
        // A damaged pack leaves its log short, and so it is not packed again.
        self.all(query, |row| {
            _ = extend_log(logs.entry(row.next()?).or_default(), row, 0);
            Ok(())
        })
        .await?;
        Ok(logs)
    }

    async fn packed_through(&self, stage: Stage, now: Time) -> Result<Cursor, StoreError> {
        let stored = self.fact(&cursor_fact(stage)).await?;
        let cursor = stored.and_then(|text| serde_json::from_str::<Cursor>(&text).ok());
        // One in the future was left by a clock that was wrong.
        Ok(cursor.filter(|cursor| cursor.time <= now).unwrap_or(Cursor::START))
    }

    pub(crate) async fn count_to_pack(&self, stage: Stage, now: Time) -> Result<u32, StoreError> {
        let after = self.packed_through(stage, now).await?;
        let query = sql!(
            "SELECT count(*) FROM matches WHERE stage = $1 AND staged > $2",
            stage,
            after.time
        );
        Ok(self.one(query, Row::next).await?.unwrap_or(0))
    }

    /// Packs the next few matches that came to a stage before a time, and returns how many it looked at.
    /// Conflicts if one of them changes meanwhile, or there is a node that cannot read packs.
    pub(crate) async fn pack(
        &self,
        stage: Stage,
        before: Time,
        now: Time,
    ) -> Result<usize, StoreError> {
        let after = self.packed_through(stage, now).await?;
        let query = sql!(
            "SELECT staged, id, seq, summary FROM matches
             WHERE stage = $1 AND staged >= $2 AND staged < $4 AND (staged, id) > ($2, $3) AND summary <> ''
             ORDER BY staged, id LIMIT $5",
            stage, after.time, after.id, before, BATCH_SIZE
        );
        let read = |row: &mut Row| {
            Ok(Unpacked { place: Cursor::read(row)?, seq: row.next()?, summary: row.next()? })
        };
        let mut batch = self.all(query, read).await?;
        let mut events = 0;
        batch.retain(|own| {
            let before = events;
            events += own.seq;
            before < BATCH_EVENTS
        });
        let Some(last) = batch.last() else { return Ok(0) };
        let (count, through) = (batch.len(), serde_json::to_string(&last.place)?);
        let ids: Vec<MatchId> = batch.iter().filter_map(Unpacked::id).collect();
        let (logs, aided) = (self.whole_logs(&ids).await?, self.aided_among(&ids).await?);
        for own in batch.iter_mut().filter(|own| own.lacks_aid()) {
            own.add_aid(own.id().is_some_and(|id| aided.contains(&id)))?;
        }
        let reclaiming: Vec<_> =
            batch.iter().filter_map(|own| self.database.reclaim_match(&own.place.id)).collect();
        let compress = move || -> Vec<Statement> {
            batch
                .iter()
                .filter_map(|own| own.statements(logs.get(&own.place.id)?))
                .flatten()
                .collect()
        };
        let mut statements =
            tokio::task::spawn_blocking(compress).await.map_err(std::io::Error::from)?;
        statements.extend(reclaiming);
        statements.extend([
            set_fact(&cursor_fact(stage), &through),
            sql!(
                "UPDATE facts SET value = CASE value WHEN '0.1.0' THEN '0.2.0' ELSE value END
                 WHERE name = $1 AND NOT EXISTS (SELECT 1 FROM nodes WHERE version IS NULL)",
                OLDEST_RELEASE
            )
            .or_conflict(),
        ]);
        self.transact(statements).await.map(|()| count)
    }
}
