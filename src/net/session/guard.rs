//! Everything that ends a session from outside, wherever it is waiting.

use std::panic::AssertUnwindSafe;

use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use parking_lot::Mutex;
use tokio::time::Instant;

use crate::hall::{Client, Eviction, Hall, Limit, RateLimiter};
use crate::text::{Text, text};

pub(super) struct SessionGuard<'a> {
    hall: &'a Hall,
    eviction: Eviction,
    /// With the time of the last key or command.
    input: Mutex<(RateLimiter<Instant>, Instant)>,
}

impl<'a> SessionGuard<'a> {
    pub(super) fn new(hall: &'a Hall, client: &Client) -> Self {
        let input = Mutex::new((
            RateLimiter::new(hall.policy().limits.commands, Instant::now()),
            Instant::now(),
        ));
        Self { hall, eviction: client.eviction(), input }
    }

    /// Counts a key or a command, and waits if they are coming too fast.
    pub(super) async fn count_input(&self) {
        let now = Instant::now();
        self.input.lock().1 = now;
        self.throttle_at(now).await;
    }

    /// Waits if input is coming too fast.
    pub(super) async fn throttle(&self) {
        self.throttle_at(Instant::now()).await;
    }

    async fn throttle_at(&self, now: Instant) {
        let resume = self.input.lock().0.spend(1, now);
        match resume {
            Some(time) => tokio::time::sleep_until(time).await,
            // Input that never has to wait must not keep a thread from other players.
            None => tokio::task::coop::consume_budget().await,
        }
    }

    /// After a command that ended its own session, keeps the next from running.
    pub(super) async fn yield_if_evicted(&self) {
        if self.eviction.has_come() {
            tokio::task::yield_now().await;
        }
    }

    async fn idle_timeout(&self) -> Text {
        let limit = self.hall.policy().limits.idle_time;
        let deadline = || self.input.lock().1 + limit.0;
        while deadline() > Instant::now() {
            tokio::time::sleep_until(deadline()).await;
        }
        self.hall.metrics.reached(Limit::IdleTime);
        text!(idle_too_long, limit)
    }

    /// Runs a front end to its end, or returns the message for why it was disconnected.
    pub(super) async fn run<T>(&self, serve: impl Future<Output = T> + Unpin) -> Result<T, Text> {
        let reason = async {
            tokio::select! {
                biased;
                reason = self.eviction.reason() => reason,
                () = self.hall.shutdown.cancelled() => text!(shutting_down),
                reason = self.idle_timeout() => reason,
            }
        };
        // In a set of its own it is polled only when it is woken, and not at each key.
        let mut reason = FuturesUnordered::from_iter([reason]);
        tokio::select! {
            biased;
            Some(reason) = reason.next() => Err(reason),
            ended = AssertUnwindSafe(serve).catch_unwind() => ended.map_err(|_| {
                self.hall.metrics.panics.inc();
                tracing::error!("a session panicked");
                text!(server_fault)
            }),
        }
    }
}
