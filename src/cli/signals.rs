//! The signals that stop a server, or have it read its config again.

use std::io;

use futures_util::Stream;

/// Installs the signal handlers, and returns a future that waits for SIGINT or SIGTERM.
pub(super) fn stop() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        // With a handler, a write past `ulimit -f` fails as on a full disk. It stays for good.
        _ = signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?;
        let (mut interrupt, mut terminate) =
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        })
    }
    #[cfg(not(unix))]
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

/// Yields at each SIGHUP.
pub(super) fn hangups() -> io::Result<impl Stream<Item = ()> + Unpin> {
    #[cfg(unix)]
    {
        let mut hangup = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?;
        Ok(futures_util::stream::poll_fn(move |context| hangup.poll_recv(context)))
    }
    #[cfg(not(unix))]
    Ok(futures_util::stream::pending())
}
