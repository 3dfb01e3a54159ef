//! The hall's own tasks, which run until it closes.

pub(super) mod deadlines;
pub(super) mod follower;
pub(super) mod lease;
pub(super) mod lobbies;
pub(super) mod notices;
pub(super) mod packing;
pub(super) mod pruning;
pub(super) mod recovery;

use tokio::task::JoinSet;

use crate::api::Error;
use crate::matches::MatchId;

const BATCH: usize = 256;

/// Runs `work` on each match, many at a time so that their commits share a flush.
/// Returns `false` if trying again might help.
async fn for_each_match<F>(ids: Vec<MatchId>, work: impl Fn(MatchId) -> F) -> bool
where
    F: Future<Output = Result<(), Error>> + Send + 'static,
{
    let mut is_all_done = true;
    for batch in ids.chunks(BATCH) {
        let mut running: JoinSet<Result<(), Error>> = JoinSet::new();
        for &id in batch {
            // One type of task, so that tokio's machinery is compiled once.
            running.spawn(futures_util::FutureExt::boxed(work(id)));
        }
        while let Some(result) = running.join_next().await {
            if !matches!(result, Ok(Ok(()))) {
                tracing::warn!(?result, "a match could not be brought up to date");
                is_all_done &= matches!(result, Ok(Err(Error::Refused(_))));
            }
        }
    }
    is_all_done
}
