//! The arcade's own work: meeting deadlines.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;

use super::{Error, Hall};
use crate::matches::{MatchId, Time};
use crate::store::StoreError;

/// How often the store is asked for deadlines, and a lease is renewed.
pub(super) const PERIOD: Duration = Duration::from_secs(1);
/// Between full batches of deadlines, some of which may be another node's to meet.
const BREATHER: Duration = Duration::from_millis(20);
const AT_A_TIME: usize = 256;

impl Hall {
    /// Runs `work` on each match, many at a time so that their commits share a flush.
    /// Returns whether trying again is needless.
    pub(super) async fn for_each<F>(
        self: &Arc<Self>,
        ids: Vec<MatchId>,
        work: impl Fn(Arc<Self>, MatchId) -> F,
    ) -> bool
    where
        F: Future<Output = Result<(), Error>> + Send + 'static,
    {
        let mut is_all_done = true;
        for batch in ids.chunks(AT_A_TIME) {
            let mut running: JoinSet<Result<(), Error>> =
                batch.iter().map(|&id| work(self.clone(), id)).collect();
            while let Some(result) = running.join_next().await {
                if !matches!(result, Ok(Ok(()))) {
                    tracing::warn!(?result, "a match could not be brought up to date");
                    is_all_done &= matches!(result, Ok(Err(Error::Refused(_))));
                }
            }
        }
        is_all_done
    }

    pub(super) async fn keep_time(self: Arc<Self>) {
        loop {
            let now = self.clock.now();
            // The store has logged any failure, and the next round tries again.
            let wake = self.meet_deadlines(now).await.unwrap_or(now + PERIOD);
            tokio::select! {
                () = self.clock.sleep_until(wake) => {}
                () = self.deadline_moved.notified() => {}
            }
        }
    }

    /// Stores what is overdue, and returns when to look again.
    async fn meet_deadlines(self: &Arc<Self>, now: Time) -> Result<Time, StoreError> {
        let deadlines = self.store.deadlines(now + PERIOD, AT_A_TIME as u32).await?;
        let due: Vec<MatchId> =
            deadlines.iter().filter(|&&(_, time)| time <= now).map(|&(id, _)| id).collect();
        let next = deadlines
            .iter()
            .map(|&(_, time)| time)
            .find(|&time| time > now)
            .unwrap_or(now + PERIOD);
        let is_batch_full = due.len() == AT_A_TIME;
        let is_all_done = self.for_each(due, Self::settle).await;
        Ok(if is_batch_full && is_all_done { now + BREATHER } else { next })
    }

    /// Stores whatever is overdue in a match.
    async fn settle(self: Arc<Self>, id: MatchId) -> Result<(), Error> {
        let table = self.table(id).await?;
        if !self.is_left_to_another(&table.state()).await? {
            self.commit(&table, |game, now| Ok(game.change(now))).await?;
        }
        Ok(())
    }
}
