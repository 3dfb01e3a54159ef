//! Counting connections: in all, by address, and those that have yet to log in.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::game::{Refusal, refusal, refuse};
use crate::hall::{Hall, Limit, LimitKey, LimitedAction, Subnet};
use crate::text::text;

/// A login that has taken longer than this gives way to a newcomer when there is no room for both.
const LOGIN_GRACE: Duration = Duration::from_secs(5);

/// A browser fetches a page over several connections, each for a few seconds.
const REQUESTS_PER_SESSION: usize = 4;
const FEWEST_REQUESTS: usize = 16;

/// What a connection is for. An address has a limit for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Use {
    Session,
    /// HTTP, until it becomes a WebSocket.
    Requests,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_subnet: HashMap<(Subnet, Use), usize>,
    /// The oldest first.
    logging_in: BTreeMap<u64, (Instant, CancellationToken)>,
    last_number: u64,
}

pub(crate) struct ConnectionLimits {
    hall: Arc<Hall>,
    capacity: AtomicUsize,
    counts: Mutex<Counts>,
    login_ended: Notify,
}

/// Counts one connection, until it is dropped.
pub(crate) struct ConnectionPermit {
    connections: Arc<ConnectionLimits>,
    number: u64,
    subnet: Mutex<Option<(Subnet, Use)>>,
    evicted: CancellationToken,
}

impl Counts {
    fn release(&mut self, key: Option<(Subnet, Use)>) {
        let Some(key) = key else { return };
        match self.by_subnet.get_mut(&key) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.by_subnet.remove(&key),
        }
    }

    /// Evicts the oldest login if its grace period is over, or says when that will be.
    fn evict_oldest(&mut self) -> Result<(), Instant> {
        let now = Instant::now();
        let oldest = self.logging_in.first_entry().ok_or(now + LOGIN_GRACE)?;
        match oldest.get().0 + LOGIN_GRACE {
            time if time > now => Err(time),
            _ => {
                oldest.remove().1.cancel();
                Ok(())
            }
        }
    }
}

impl ConnectionLimits {
    pub(crate) fn new(hall: Arc<Hall>, capacity: usize) -> Arc<Self> {
        Arc::new(Self {
            hall,
            capacity: capacity.into(),
            counts: Mutex::default(),
            login_ended: Notify::new(),
        })
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity.load(Ordering::Relaxed)
    }

    /// Those who are in already stay.
    pub(crate) fn set_capacity(&self, capacity: usize) {
        self.capacity.store(capacity, Ordering::Relaxed);
    }

    /// All connections, and those among them that have yet to log in.
    pub(crate) fn counts(&self) -> (usize, usize) {
        let counts = self.counts.lock();
        (counts.all, counts.logging_in.len())
    }

    /// Takes a connection in, if there is room. While too many are logging in, it waits.
    ///
    /// Behind a proxy the address is not known yet, and [`ConnectionPermit::identify`] follows.
    pub(crate) async fn enter(
        self: &Arc<Self>,
        address: Option<IpAddr>,
        purpose: Use,
    ) -> Result<ConnectionPermit, Refusal> {
        let permit = self.new_permit();
        // The address comes first, so that nobody is evicted for a connection that is then refused.
        address.map_or(Ok(()), |address| permit.identify(address, purpose))?;
        self.make_room()?;
        loop {
            let login_ended = self.login_ended.notified();
            let Err(time) = self.begin_login(&permit) else { return Ok(permit) };
            _ = tokio::time::timeout_at(time, login_ended).await;
        }
    }

    fn new_permit(self: &Arc<Self>) -> ConnectionPermit {
        let mut counts = self.counts.lock();
        counts.all += 1;
        counts.last_number += 1;
        let (subnet, evicted) = (Mutex::default(), CancellationToken::new());
        ConnectionPermit { connections: self.clone(), number: counts.last_number, subnet, evicted }
    }

    fn make_room(&self) -> Result<(), Refusal> {
        let mut counts = self.counts.lock();
        if counts.all > self.capacity() && counts.evict_oldest().is_err() {
            self.hall.metrics.reached(Limit::Connections);
            refuse!(hall_full);
        }
        Ok(())
    }

    fn begin_login(&self, permit: &ConnectionPermit) -> Result<(), Instant> {
        let mut counts = self.counts.lock();
        if counts.logging_in.len() >= self.hall.policy().limits.logins.get() {
            counts.evict_oldest()?;
            self.hall.metrics.reached(Limit::Logins);
        }
        counts.logging_in.insert(permit.number, (Instant::now(), permit.evicted.clone()));
        Ok(())
    }
}

impl ConnectionPermit {
    pub(crate) fn identify(&self, address: IpAddr, purpose: Use) -> Result<(), Refusal> {
        let hall = &self.connections.hall;
        let Some(subnet) = hall.policy().limits.subnet(address) else { return Ok(()) };
        let mut most = hall.policy().limits.connections_per_address.get();
        match purpose {
            Use::Session => {
                hall.rate_limits.count(LimitedAction::Connect, [LimitKey::Subnet(subnet)])?
            }
            Use::Requests => most = most.saturating_mul(REQUESTS_PER_SESSION).max(FEWEST_REQUESTS),
        }
        let mut counts = self.connections.counts.lock();
        let count = counts.by_subnet.entry((subnet, purpose)).or_default();
        if *count >= most {
            hall.metrics.reached(Limit::ConnectionsPerAddress);
            refuse!(too_many_connections, connections = text!(count_connection, n = most));
        }
        *count += 1;
        counts.release(self.subnet.lock().replace((subnet, purpose)));
        Ok(())
    }

    pub(crate) fn log_in(&self) {
        if self.connections.counts.lock().logging_in.remove(&self.number).is_some() {
            self.connections.login_ended.notify_waiters();
        }
    }

    /// Returns, with the reason, if the connection is too slow to log in.
    pub(crate) async fn expiry(&self) -> Refusal {
        let (limit, since) =
            (self.connections.hall.policy().limits.login_time, self.logging_in_since());
        let evicted = self.evicted.cancelled();
        if tokio::time::timeout_at(since.unwrap_or_else(Instant::now) + limit.0, evicted)
            .await
            .is_ok()
        {
            return refusal!(login_evicted);
        }
        if self.logging_in_since().is_none() {
            std::future::pending::<()>().await;
        }
        self.connections.hall.metrics.reached(Limit::LoginTime);
        refusal!(login_too_slow, limit)
    }

    fn logging_in_since(&self) -> Option<Instant> {
        self.connections.counts.lock().logging_in.get(&self.number).map(|&(since, _)| since)
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        self.log_in();
        let mut counts = self.connections.counts.lock();
        counts.all -= 1;
        counts.release(*self.subnet.get_mut());
    }
}
