//! A connection and its sessions, run as one task.
//!
//! A key passes from russh to a session and back. Between separate tasks each step could wake an
//! idle thread; within one task they take one poll.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::task::AtomicWaker;
use parking_lot::Mutex;

/// After this many polls the task yields to other connections.
const MAX_ROUNDS: usize = 8;

const IDLE: u8 = 0;
const POLLING: u8 = 1;
const WOKEN: u8 = 2;

#[derive(Default)]
pub(super) struct ConnectionTask {
    added: Mutex<Vec<BoxFuture<'static, ()>>>,
    waker: Arc<TaskWaker>,
}

/// Forwards a wake-up to the runtime only while the task is idle.
#[derive(Default)]
struct TaskWaker {
    state: AtomicU8,
    runtime: AtomicWaker,
}

impl Wake for TaskWaker {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        if self.state.swap(WOKEN, Ordering::AcqRel) == IDLE {
            self.runtime.wake();
        }
    }
}

impl ConnectionTask {
    pub(super) fn add(&self, future: impl Future<Output = ()> + Send + 'static) {
        self.added.lock().push(Box::pin(future));
        self.waker.wake_by_ref();
    }

    /// Returns once every future has finished.
    pub(super) async fn run(&self) {
        let (mut futures, waker) = (FuturesUnordered::new(), Waker::from(self.waker.clone()));
        std::future::poll_fn(|context| {
            self.waker.runtime.register(context.waker());
            for _ in 0..MAX_ROUNDS {
                self.waker.state.swap(POLLING, Ordering::AcqRel);
                futures.extend(std::mem::take(&mut *self.added.lock()));
                match futures.poll_next_unpin(&mut Context::from_waker(&waker)) {
                    Poll::Ready(None) => return Poll::Ready(()),
                    Poll::Pending if self.waker.state.swap(IDLE, Ordering::AcqRel) != WOKEN => {
                        return Poll::Pending;
                    }
                    _ => {}
                }
            }
            context.waker().wake_by_ref();
            Poll::Pending
        })
        .await;
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc::channel;

    use super::*;

    #[tokio::test(flavor = "multi_thread")]
    async fn no_wake_up_is_lost_between_futures_or_from_another_thread() {
        let (task, (outside, mut first), (inside, mut second)) =
            (Arc::new(ConnectionTask::default()), channel(1), channel(1));
        let (own, total) = (task.clone(), Arc::new(Mutex::new(0)));
        let sum = total.clone();
        task.add(async move {
            own.add(async move {
                while let Some(number) = second.recv().await {
                    *sum.lock() += number;
                }
            });
            while let Some(number) = first.recv().await {
                inside.send(number).await.unwrap();
            }
        });
        std::thread::spawn(move || {
            (0..10_000).for_each(|number| outside.blocking_send(number).unwrap())
        });
        task.run().await;
        assert_eq!(*total.lock(), (0..10_000).sum::<i32>());
    }
}
