//! A parallel map that keeps its results in order, with only a few batches in memory.

use std::sync::mpsc::{self, Receiver};

use parking_lot::Mutex;

/// Starts `threads` workers on the batches that `produce` hands to its argument, which returns
/// whether more are wanted. Each batch's result arrives on a channel of its own, in order.
///
/// The threads are not joined: a reader of standard input cannot be stopped, and need not be.
pub(super) fn map<T: Send + 'static, R: Send + 'static>(
    threads: usize,
    produce: impl FnOnce(&mut dyn FnMut(T) -> bool) + Send + 'static,
    work: impl Fn(T) -> R + Send + Sync + 'static,
) -> Receiver<Receiver<R>> {
    let (to_workers, batches) = mpsc::channel::<(T, mpsc::SyncSender<R>)>();
    // The producer waits here when it is this far ahead of whoever takes the results.
    let (in_order, results) = mpsc::sync_channel(2 * threads);
    let shared = std::sync::Arc::new((Mutex::new(batches), work));
    for shared in std::iter::repeat_n(shared, threads) {
        std::thread::spawn(move || {
            let next = || shared.0.lock().recv();
            while let Ok((batch, reply)) = next() {
                _ = reply.send(shared.1(batch));
            }
        });
    }
    std::thread::spawn(move || {
        produce(&mut |batch| {
            let (reply, result) = mpsc::sync_channel(1);
            in_order.send(result).is_ok() && to_workers.send((batch, reply)).is_ok()
        });
    });
    results
}
