//! A connection and its sessions, run as one task.
//!
//! A key passes from russh to a session and back. Between tasks, each of those steps can
//! also wake an idle thread. Here they are one poll.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::task::AtomicWaker;
use parking_lot::Mutex;

/// After so many hand-overs, other connections get their turn.
const MAX_ROUNDS: usize = 8;

const ASLEEP: u8 = 0;
const POLLING: u8 = 1;
const WOKEN: u8 = 2;

#[derive(Default)]
pub(super) struct Crew {
    joining: Mutex<Vec<BoxFuture<'static, ()>>>,
    alarm: Arc<Alarm>,
}

/// Passes a wake-up on to the runtime only while the task is asleep.
#[derive(Default)]
struct Alarm {
    state: AtomicU8,
    task: AtomicWaker,
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        if self.state.swap(WOKEN, Ordering::AcqRel) == ASLEEP {
            self.task.wake();
        }
    }
}

impl Crew {
    pub(super) fn add(&self, member: impl Future<Output = ()> + Send + 'static) {
        self.joining.lock().push(Box::pin(member));
        self.alarm.wake_by_ref();
    }

    /// Returns once every member has.
    pub(super) async fn run(&self) {
        let (mut members, waker) = (FuturesUnordered::new(), Waker::from(self.alarm.clone()));
        std::future::poll_fn(|context| {
            self.alarm.task.register(context.waker());
            for _ in 0..MAX_ROUNDS {
                self.alarm.state.swap(POLLING, Ordering::AcqRel);
                members.extend(std::mem::take(&mut *self.joining.lock()));
                match members.poll_next_unpin(&mut Context::from_waker(&waker)) {
                    Poll::Ready(None) => return Poll::Ready(()),
                    Poll::Pending if self.alarm.state.swap(ASLEEP, Ordering::AcqRel) != WOKEN => {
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
    async fn no_wake_up_is_lost_between_members_or_from_another_thread() {
        let (crew, (outside, mut first), (inside, mut second)) =
            (Arc::new(Crew::default()), channel(1), channel(1));
        let (own, total) = (crew.clone(), Arc::new(Mutex::new(0)));
        let sum = total.clone();
        crew.add(async move {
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
        crew.run().await;
        assert_eq!(*total.lock(), (0..10_000).sum::<i32>());
    }
}
