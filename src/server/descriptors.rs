//! Each connection takes a file descriptor, and the system limits those.

/// For the database, the listeners, monitoring, and connections that are being refused.
const RESERVED: u64 = 128;

/// How many this process may open, where the system has such a limit.
pub(crate) fn limit() -> Option<u64> {
    #[cfg(unix)]
    return rustix::process::getrlimit(rustix::process::Resource::Nofile).current;
    #[cfg(not(unix))]
    None
}

/// Raises the limit as far as this process may.
pub(crate) fn raise_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        // macOS reports no maximum but enforces one, so try lower values too.
        let candidates = [maximum, Some(1 << 20), Some(61_440), Some(10_240)];
        let mut higher =
            candidates.into_iter().filter(|&limit| current.is_some() && limit > current);
        higher.any(|current| setrlimit(Resource::Nofile, Rlimit { current, maximum }).is_ok());
    }
}

/// How many of the wanted connections the limit has room for.
pub(super) fn room_for(wanted: usize) -> usize {
    let room = limit().map(|limit| limit.saturating_sub(RESERVED).max(limit / 4));
    room.map_or(wanted, |room| (wanted as u64).min(room) as usize)
}
