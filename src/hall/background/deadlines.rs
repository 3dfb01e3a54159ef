//! Storing what is overdue in matches that nobody touches.

use std::sync::Arc;

use super::{BATCH, for_each_match};
use crate::api::Error;
use crate::hall::matches::Matches;
use crate::hall::services::{BATCH_PAUSE, POLL_PERIOD, Services};
use crate::matches::{MatchId, Time};
use crate::store::StoreError;

pub(in crate::hall) async fn run(services: Arc<Services>, matches: Arc<Matches>) {
    loop {
        let now = services.clock.now();
        // The store has logged any failure, and the next round tries again.
        let wake = meet_deadlines(&services, &matches, now).await.unwrap_or(now + POLL_PERIOD);
        tokio::select! {
            () = services.clock.sleep_until(wake) => {}
            () = matches.deadline_moved.notified() => {}
        }
    }
}

/// Returns when to look again.
async fn meet_deadlines(
    services: &Services,
    matches: &Arc<Matches>,
    now: Time,
) -> Result<Time, StoreError> {
    let deadlines = services.store.deadlines(now + POLL_PERIOD, BATCH as u32).await?;
    let (due, later) = deadlines.split_at(deadlines.partition_point(|&(_, time)| time <= now));
    let ids = due.iter().map(|&(id, _)| id).collect();
    let is_all_done = for_each_match(ids, |id| meet(matches.clone(), id)).await;
    Ok(match later.first() {
        Some(&(_, time)) => time,
        // Not at once, since some of a full batch may be another node's to meet.
        None if due.len() >= BATCH && is_all_done => now + BATCH_PAUSE,
        None => now + POLL_PERIOD,
    })
}

async fn meet(matches: Arc<Matches>, id: MatchId) -> Result<(), Error> {
    let live = matches.get(id).await?;
    if !matches.time_credit.is_left_to_another_node(&live.state()).await? {
        matches.store_overdue(&live).await?;
    }
    Ok(())
}
