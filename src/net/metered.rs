//! A socket that is read no faster than the limit allows, whatever protocol is spoken on it.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::tcp::OwnedReadHalf;
use tokio::time::{Instant, Sleep};

use crate::hall::RateLimiter;
use crate::quantities::Rate;

pub(super) struct Metered {
    pub(super) socket: OwnedReadHalf,
    limiter: RateLimiter<Instant>,
    pause: Option<Pin<Box<Sleep>>>,
}

impl Metered {
    pub(super) fn new(socket: OwnedReadHalf, rate: Rate) -> Self {
        Self { socket, limiter: RateLimiter::new(rate, Instant::now()), pause: None }
    }
}

impl AsyncRead for Metered {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(context));
            self.pause = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.socket).poll_read(context, buffer))?;
        let resume = self.limiter.spend(buffer.filled().len() - before, Instant::now());
        self.pause = resume.map(|time| Box::pin(tokio::time::sleep_until(time)));
        Poll::Ready(Ok(()))
    }
}
