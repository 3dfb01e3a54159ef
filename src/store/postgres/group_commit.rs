//! Moves that come together share one transaction, and so one flush to disk.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::writer::Writer;
use crate::matches::MatchId;
use crate::store::database::{Statement, StoreError};

const MAX_GROUP_SIZE: usize = 128;
/// The next group waits no longer for the last, which may be held up by a lock.
const LONGEST_WAIT: Duration = Duration::from_millis(10);
/// While moves come together, groups are this far apart. A transaction costs several times as much
/// as one more move in it.
const PACE: Duration = Duration::from_millis(5);

struct Member {
    id: MatchId,
    statements: Vec<Statement>,
    reply: oneshot::Sender<Result<(), StoreError>>,
}

/// Each caller waits for its answer, so the queue is no longer than there are callers.
pub(super) struct GroupCommit(mpsc::UnboundedSender<Member>);

impl GroupCommit {
    /// Its task ends when it is dropped.
    pub(super) fn start(writer: Arc<Writer>) -> Self {
        let (queue, mut waiting) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut group = Vec::new();
            while waiting.recv_many(&mut group, MAX_GROUP_SIZE).await > 0 {
                let (is_busy, next) = (group.len() > 1, Instant::now() + PACE);
                let commit = tokio::spawn(commit(writer.clone(), std::mem::take(&mut group)));
                _ = tokio::time::timeout(LONGEST_WAIT, commit).await;
                if is_busy {
                    tokio::time::sleep_until(next).await;
                }
            }
        });
        Self(queue)
    }

    pub(super) async fn commit(
        &self,
        id: MatchId,
        statements: Vec<Statement>,
    ) -> Result<(), StoreError> {
        let (reply, answer) = oneshot::channel();
        _ = self.0.send(Member { id, statements, reply });
        answer.await.unwrap_or_else(|error| Err(StoreError::InDoubt(error.to_string())))
    }
}

async fn commit(writer: Arc<Writer>, mut group: Vec<Member>) {
    // Every node locks rows in this order.
    group.sort_by_key(|member| member.id);
    commit_sorted(&writer, group).await;
}

/// After a conflict each half is tried by itself, until only the member that caused it fails.
fn commit_sorted(writer: &Writer, mut group: Vec<Member>) -> BoxFuture<'_, ()> {
    Box::pin(async move {
        let all: Vec<&Statement> = group.iter().flat_map(|member| &member.statements).collect();
        match writer.commit(&all, false).await {
            Err(StoreError::Conflict) if group.len() > 1 => {
                let later = group.split_off(group.len() / 2);
                tokio::join!(commit_sorted(writer, group), commit_sorted(writer, later));
            }
            result => group.into_iter().for_each(|member| _ = member.reply.send(result.clone())),
        }
    })
}
