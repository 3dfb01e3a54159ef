//! What players have reported to the operators.

use super::{Row, Store, StoreError, sql};
use crate::api::{Report, ReportId};
use crate::matches::Time;

impl Store {
    /// Conflicts if its id is taken.
    pub(crate) async fn add_report(&self, report: &Report) -> Result<(), StoreError> {
        let insert = sql!(
            "INSERT INTO reports (id, at, body) VALUES ($1, $2, $3)",
            report.id,
            report.time,
            serde_json::to_string(report)?
        );
        self.transact(vec![insert]).await
    }

    pub(crate) async fn count_reports(&self, since: Time) -> Result<u32, StoreError> {
        Ok(self
            .one(sql!("SELECT count(*) FROM reports WHERE at >= $1", since), Row::next)
            .await?
            .unwrap_or(0))
    }

    /// The latest first. One that a later release has made unreadable is left out.
    pub(crate) async fn reports(
        &self,
        since: Time,
        skip: u32,
        most: u32,
    ) -> Result<Vec<Report>, StoreError> {
        let query = sql!(
            "SELECT body FROM reports WHERE at >= $1 ORDER BY at DESC, id LIMIT $2 OFFSET $3",
            since,
            most,
            skip
        );
        Ok(self.all(query, |row| Ok(row.json().ok())).await?.into_iter().flatten().collect())
    }

    pub(crate) async fn report(
        &self,
        id: ReportId,
        since: Time,
    ) -> Result<Option<Report>, StoreError> {
        self.one(sql!("SELECT body FROM reports WHERE id = $1 AND at >= $2", id, since), Row::json)
            .await
    }

    pub(crate) async fn remove_report(&self, id: ReportId) -> Result<(), StoreError> {
        self.transact(vec![sql!("DELETE FROM reports WHERE id = $1", id)]).await
    }
}
