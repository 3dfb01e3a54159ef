//! Storing what is overdue in matches that nobody touches.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{BATCH, for_each_match};
use crate::api::Error;
use crate::hall::matches::Matches;
use crate::hall::services::{BATCH_PAUSE, POLL_PERIOD, Services};
use crate::matches::{MatchId, Time};
use crate::store::StoreError;

/// The overdue matches that this release cannot read. They are left to a node that can.
type Unreadable = Arc<Mutex<HashSet<MatchId>>>;

pub(in crate::hall) async fn run(services: Arc<Services>, matches: Arc<Matches>) {
    let unreadable = Unreadable::default();
    loop {
        let now = services.clock.now();
        // The store has logged any failure, and the next round tries again.
        let wake = meet_deadlines(&services, &matches, &unreadable, now).await;
        tokio::select! {
            () = services.clock.sleep_until(wake.unwrap_or(now + POLL_PERIOD)) => {}
            () = matches.deadline_moved.notified() => {}
        }
    }
}

/// Returns when to look again.
async fn meet_deadlines(
    services: &Services,
    matches: &Arc<Matches>,
    unreadable: &Unreadable,
    now: Time,
) -> Result<Time, StoreError> {
    // The unreadable ones stay at the head of the queue, and must not fill the batch.
    let most = BATCH + unreadable.lock().len();
    let deadlines = services.store.deadlines(now + POLL_PERIOD, most as u32).await?;
    let (due, later) = deadlines.split_at(deadlines.partition_point(|&(_, time)| time <= now));
    let (skipped, ids): (Vec<MatchId>, _) =
        due.iter().map(|&(id, _)| id).partition(|id| unreadable.lock().contains(id));
    *unreadable.lock() = skipped.into_iter().collect();
    let is_all_done = for_each_match(ids, |id| meet(matches.clone(), unreadable.clone(), id)).await;
    Ok(match later.first() {
        Some(&(_, time)) => time,
        // Not at once, since some of a full batch may be another node's to meet.
        None if due.len() == most && is_all_done => now + BATCH_PAUSE,
        None => now + POLL_PERIOD,
    })
}

async fn meet(matches: Arc<Matches>, unreadable: Unreadable, id: MatchId) -> Result<(), Error> {
    match matches.get_if_readable(id).await? {
        None => _ = unreadable.lock().insert(id),
        Some(live) if matches.time_credit.is_left_to_another_node(&live.state()).await? => {}
        Some(live) => _ = matches.store_overdue(&live).await?,
    }
    Ok(())
}
