//! Coalesces requests: one run serves every caller that is waiting.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::{Notify, watch};

use crate::store::StoreError;

#[derive(Default)]
pub(in crate::hall) struct CoalescedTask {
    requests: AtomicU64,
    wanted: Notify,
    /// How many requests the last run served, and whether it worked.
    done: watch::Sender<(u64, bool)>,
}

impl CoalescedTask {
    pub(in crate::hall) fn request(&self) -> u64 {
        let ticket = self.requests.fetch_add(1, Ordering::SeqCst) + 1;
        self.wanted.notify_one();
        ticket
    }

    /// Waits for a run that begins after this call, and returns whether it worked.
    pub(in crate::hall) async fn complete(&self) -> bool {
        let (ticket, mut done) = (self.request(), self.done.subscribe());
        done.wait_for(|&(served, _)| served >= ticket).await.is_ok_and(|done| done.1)
    }

    pub(in crate::hall) async fn serve<F: Future<Output = Result<(), StoreError>>>(
        &self,
        work: impl Fn() -> F,
    ) {
        loop {
            self.wanted.notified().await;
            let served = self.requests.load(Ordering::SeqCst);
            self.done.send_replace((served, work().await.is_ok()));
        }
    }
}
