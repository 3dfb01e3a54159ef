//! Input on its way from russh to a session, with back-pressure.
//!
//! russh grants a client more window as soon as data arrives, and waiting inside its callback would
//! stop the connection's output too. So the socket itself goes unread while too much is queued.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use parking_lot::Mutex;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::sync::Notify;

use crate::grid::Size;
use crate::net::metered::Metered;
use crate::net::session::Input;

const MAX_BACKLOG: usize = 16 * 1024;
/// The limit while a session waits for SSH window, whose updates arrive on this socket.
const MAX_STALLED_BACKLOG: usize = 256 * 1024;
/// The most bytes that a session takes at once, so that it can draw and get updates in between.
const MAX_CHUNK: usize = 1024;
/// Enough reads for a handshake and a login.
const QUICK_ACKS: u8 = 16;

#[derive(Default)]
struct Backlog {
    bytes: usize,
    stalled_sessions: usize,
    reader: Option<Waker>,
}

/// Counts the bytes queued on all of a connection's channels.
#[derive(Default)]
pub(super) struct Backpressure(Mutex<Backlog>);

impl Backpressure {
    fn adjust(&self, change: impl FnOnce(&mut Backlog)) {
        let mut backlog = self.0.lock();
        change(&mut backlog);
        backlog.reader.take().into_iter().for_each(Waker::wake);
    }

    fn poll_ready(&self, context: &Context<'_>) -> Poll<()> {
        let mut backlog = self.0.lock();
        if backlog.bytes
            < if backlog.stalled_sessions > 0 { MAX_STALLED_BACKLOG } else { MAX_BACKLOG }
        {
            return Poll::Ready(());
        }
        backlog.reader = Some(context.waker().clone());
        Poll::Pending
    }
}

pub(super) struct BackpressureReader {
    stream: Metered,
    backpressure: Arc<Backpressure>,
    quick_acks_left: u8,
}

impl BackpressureReader {
    pub(super) fn new(stream: Metered, backpressure: Arc<Backpressure>) -> Self {
        Self { stream, backpressure, quick_acks_left: QUICK_ACKS }
    }
}

impl AsyncRead for BackpressureReader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        std::task::ready!(self.backpressure.poll_ready(context));
        let result = std::task::ready!(Pin::new(&mut self.stream).poll_read(context, buffer));
        if self.quick_acks_left > 0 {
            self.quick_acks_left -= 1;
            // OpenSSH holds back a packet of its handshake until the last is acknowledged, 40 ms later.
            #[cfg(target_os = "linux")]
            let _ = socket2::SockRef::from(self.stream.socket.as_ref()).set_tcp_quickack(true);
        }
        Poll::Ready(result)
    }
}

#[derive(Default)]
struct Queued {
    bytes: std::collections::VecDeque<u8>,
    new_size: Option<Size>,
    has_ended: bool,
}

/// One channel's input.
pub(super) struct InputQueue {
    backpressure: Arc<Backpressure>,
    queued: Mutex<Queued>,
    has_input: Notify,
}

/// Raises the backlog limit until dropped.
pub(super) struct StallGuard<'a>(&'a Backpressure);

impl Drop for StallGuard<'_> {
    fn drop(&mut self) {
        self.0.adjust(|backlog| backlog.stalled_sessions -= 1);
    }
}

impl InputQueue {
    pub(super) fn new(backpressure: Arc<Backpressure>) -> Self {
        Self { backpressure, queued: Mutex::default(), has_input: Notify::new() }
    }

    pub(super) fn push(&self, input: Input) {
        let mut queued = self.queued.lock();
        match input {
            _ if queued.has_ended => {}
            Input::Bytes(bytes) => {
                self.backpressure.adjust(|backlog| backlog.bytes += bytes.len());
                queued.bytes.extend(bytes);
            }
            Input::Resize(size) => queued.new_size = Some(size),
            Input::End => queued.has_ended = true,
        }
        self.has_input.notify_one();
    }

    /// Drops what is queued and all that follows, since nobody will read it.
    pub(super) fn discard(&self) {
        let dropped = std::mem::replace(
            &mut *self.queued.lock(),
            Queued { has_ended: true, ..Queued::default() },
        );
        self.backpressure.adjust(|backlog| backlog.bytes -= dropped.bytes.len());
        self.has_input.notify_one();
    }

    pub(super) async fn next(&self) -> Input {
        loop {
            if let Some(input) = self.take() {
                return input;
            }
            self.has_input.notified().await;
        }
    }

    fn take(&self) -> Option<Input> {
        let mut queued = self.queued.lock();
        if let Some(size) = queued.new_size.take() {
            return Some(Input::Resize(size));
        }
        let length = queued.bytes.len().min(MAX_CHUNK);
        if length == 0 {
            queued.bytes.shrink_to(64);
            return queued.has_ended.then_some(Input::End);
        }
        self.backpressure.adjust(|backlog| backlog.bytes -= length);
        Some(Input::Bytes(queued.bytes.drain(..length).collect()))
    }

    pub(super) fn stall(&self) -> StallGuard<'_> {
        self.backpressure.adjust(|backlog| backlog.stalled_sessions += 1);
        StallGuard(&self.backpressure)
    }
}
