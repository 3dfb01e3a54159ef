//! Counting connections: in all, by address, and those that have yet to log in.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::game::{Refusal, refuse};
use crate::hall::{Hall, Limit, LimitKey, LimitedAction, Subnet};
use crate::text::count as count_of;

/// A login that has taken longer than this gives way to a newcomer when there is no room for both.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Default)]
struct Counts {
    all: usize,
    by_site: HashMap<Subnet, usize>,
    /// The oldest first.
    logging_in: BTreeMap<u64, (Instant, CancellationToken)>,
    numbered: u64,
}

pub(crate) struct ConnectionLimits {
    hall: Arc<Hall>,
    capacity: usize,
    counts: Mutex<Counts>,
    login_ended: Notify,
}

/// One connection's place, until it is dropped.
pub(crate) struct Ticket {
    door: Arc<ConnectionLimits>,
    number: u64,
    site: Mutex<Option<Subnet>>,
    displaced: CancellationToken,
}

impl Counts {
    /// Turns out the oldest login if its grace is over, or says when that will be.
    fn displace_oldest(&mut self) -> Result<(), Instant> {
        let now = Instant::now();
        let oldest = self.logging_in.first_entry().ok_or(now + GRACE)?;
        match oldest.get().0 + GRACE {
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
        Arc::new(Self { hall, capacity, counts: Mutex::default(), login_ended: Notify::new() })
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// All connections, and those among them that have yet to log in.
    pub(crate) fn counts(&self) -> (usize, usize) {
        let counts = self.counts.lock();
        (counts.all, counts.logging_in.len())
    }

    /// Takes a connection in, if there is room. While too many are logging in, it waits.
    ///
    /// Behind a proxy the address is not known yet, and [`Ticket::identify`] follows.
    pub(crate) async fn enter(
        self: &Arc<Self>,
        address: Option<IpAddr>,
    ) -> Result<Ticket, Refusal> {
        let ticket = self.issue();
        // The address comes first, so that nobody is displaced for a connection that is then refused.
        address.map_or(Ok(()), |address| ticket.identify(address))?;
        self.make_room()?;
        loop {
            let login_ended = self.login_ended.notified();
            let Err(time) = self.begin_login(&ticket) else { return Ok(ticket) };
            _ = tokio::time::timeout_at(time, login_ended).await;
        }
    }

    fn issue(self: &Arc<Self>) -> Ticket {
        let mut counts = self.counts.lock();
        counts.all += 1;
        counts.numbered += 1;
        let (site, displaced) = (Mutex::default(), CancellationToken::new());
        Ticket { door: self.clone(), number: counts.numbered, site, displaced }
    }

    fn make_room(&self) -> Result<(), Refusal> {
        let mut counts = self.counts.lock();
        if counts.all > self.capacity && counts.displace_oldest().is_err() {
            self.hall.metrics.reached(Limit::Connections);
            refuse!("The hall is full. Try again in a few minutes.");
        }
        Ok(())
    }

    fn begin_login(&self, ticket: &Ticket) -> Result<(), Instant> {
        let mut counts = self.counts.lock();
        if counts.logging_in.len() >= self.hall.limits.logins.get() {
            counts.displace_oldest()?;
            self.hall.metrics.reached(Limit::Logins);
        }
        counts.logging_in.insert(ticket.number, (Instant::now(), ticket.displaced.clone()));
        Ok(())
    }
}

impl Ticket {
    pub(crate) fn identify(&self, address: IpAddr) -> Result<(), Refusal> {
        let hall = &self.door.hall;
        let Some(site) = hall.limits.subnet(address) else { return Ok(()) };
        hall.rate_limits.count(LimitedAction::Connect, [LimitKey::Subnet(site)])?;
        let (most, mut counts) =
            (hall.limits.connections_per_address.get(), self.door.counts.lock());
        let count = counts.by_site.entry(site).or_default();
        if *count >= most {
            hall.metrics.reached(Limit::ConnectionsPerAddress);
            refuse!("Your address has {} open, which is the limit.", count_of(most, "connection"));
        }
        *count += 1;
        *self.site.lock() = Some(site);
        Ok(())
    }

    pub(crate) fn log_in(&self) {
        if self.door.counts.lock().logging_in.remove(&self.number).is_some() {
            self.door.login_ended.notify_waiters();
        }
    }

    /// Returns, with the reason, if the connection is too slow to log in.
    pub(crate) async fn expiry(&self) -> String {
        let (limit, since) = (self.door.hall.limits.login_time, self.logging_in_since());
        let displaced = self.displaced.cancelled();
        if tokio::time::timeout_at(since.unwrap_or_else(Instant::now) + limit.0, displaced)
            .await
            .is_ok()
        {
            return "The hall is busy, and this connection was not being used.".into();
        }
        if self.logging_in_since().is_none() {
            std::future::pending::<()>().await;
        }
        self.door.hall.metrics.reached(Limit::LoginTime);
        format!("No command came within {limit}, which is the limit.")
    }

    fn logging_in_since(&self) -> Option<Instant> {
        self.door.counts.lock().logging_in.get(&self.number).map(|&(since, _)| since)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.log_in();
        let mut counts = self.door.counts.lock();
        counts.all -= 1;
        if let Some(site) = *self.site.get_mut() {
            match counts.by_site.get_mut(&site) {
                Some(count @ 2..) => *count -= 1,
                _ => _ = counts.by_site.remove(&site),
            }
        }
    }
}
