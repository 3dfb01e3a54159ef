//! The budget, the cancel flag and the recorded steps of one search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Note;
use super::Refusal;
use super::refusal;
use crate::text::text;

/// Reading the clock costs more than a node of the fastest solvers.
const NODES_BETWEEN_CHECKS: u64 = 128;

/// Bounds the memory of a recording, in marks and steps together.
const MAX_RECORDED: usize = 60_000;

/// Why a solver has no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.refusal())]
#[non_exhaustive]
pub enum Unsolved {
    /// The budget ran out, or the search was cancelled.
    Stopped,
    /// This solver's methods do not reach far enough.
    Stuck,
    /// The position cannot arise in a game, or has no move left.
    Impossible,
}

impl Unsolved {
    pub(super) fn refusal(self) -> Refusal {
        match self {
            Self::Stopped => refusal!(solver_stopped),
            Self::Stuck => refusal!(solver_stuck),
            Self::Impossible => refusal!(impossible_position),
        }
    }
}

/// Stops a search from another thread.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks every search that holds this flag to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// One moment of a recorded search. Its marks add to those of the steps before it.
#[derive(Debug, Clone)]
pub(crate) struct Step {
    pub(crate) note: Note,
    pub(crate) nodes: u64,
}

/// What a solver may spend, and what it has spent.
///
/// ```
/// use gridhall::solvers::{Search, Unsolved};
///
/// let mut search = Search::new().with_nodes(1);
/// assert_eq!([search.tick(), search.tick()], [Ok(()), Err(Unsolved::Stopped)]);
/// ```
#[derive(Debug)]
pub struct Search {
    nodes: u64,
    next_check: u64,
    node_limit: u64,
    deadline: Option<Instant>,
    cancel: Cancel,
    seed: u64,
    memory: usize,
    steps: Vec<Step>,
    recording_room: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl Search {
    /// A search with no limit.
    pub fn new() -> Self {
        Self {
            nodes: 0,
            next_check: 0,
            node_limit: u64::MAX,
            deadline: None,
            cancel: Cancel::default(),
            seed: 0,
            memory: usize::MAX,
            steps: Vec::new(),
            recording_room: 0,
        }
    }

    /// Stops after this many nodes, which gives the same answer on every machine.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.node_limit = nodes;
        self
    }

    /// Stops this long from now.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.deadline = Instant::now().checked_add(time);
        self
    }

    /// Stops when `cancel` is set.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = cancel;
        self
    }

    /// Sets the seed with which a solver chooses among equal moves.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The seed for a solver's random choices.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The nodes counted so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts one node. A solver calls this as it goes, and gives up on an error.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Unsolved> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Counts an expensive node, and always checks the limits.
    pub(crate) fn tick_slowly(&mut self) -> Result<(), Unsolved> {
        self.next_check = 0;
        self.tick()
    }

    /// Counts many nodes at once, or as many as the budget has left.
    pub(crate) fn tick_many(&mut self, nodes: u64) -> Result<(), Unsolved> {
        self.check()?;
        self.nodes = self.node_limit.min(self.nodes + nodes);
        Ok(())
    }

    /// Limits the bytes that a solver's tables may take.
    pub(crate) fn with_memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    #[cold]
    fn check(&mut self) -> Result<(), Unsolved> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.nodes >= self.node_limit || self.cancel.is_cancelled() {
            return Err(Unsolved::Stopped);
        }
        self.next_check = self.node_limit.min(self.nodes + NODES_BETWEEN_CHECKS);
        Ok(())
    }

    /// Whether a player is watching this search.
    pub fn is_watched(&self) -> bool {
        self.recording_room > 0
    }

    /// Shows one step to a player who is watching. Otherwise `note` is never called.
    #[inline]
    pub fn show(&mut self, note: impl FnOnce() -> Note) {
        if self.is_watched() {
            self.record(note());
        }
    }

    fn record(&mut self, mut note: Note) {
        self.recording_room = self.recording_room.saturating_sub(1 + note.marks.len());
        if self.recording_room == 0 {
            note.text = text!(recording_ends);
        }
        self.steps.push(Step { note, nodes: self.nodes });
    }

    pub(crate) fn watched(mut self) -> Self {
        self.recording_room = MAX_RECORDED;
        self
    }

    pub(crate) fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    /// Runs a stage on a share of the time and the nodes that are left, and on no more than `most` nodes.
    pub(crate) fn stage<T>(
        &mut self,
        share: f64,
        most: u64,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (whole, now) = ((self.deadline, self.node_limit), Instant::now());
        self.deadline =
            self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        let nodes = ((self.node_limit - self.nodes) as f64 * share) as u64;
        (self.node_limit, self.next_check) =
            (self.node_limit.min(self.nodes.saturating_add(nodes.min(most))), 0);
        let result = run(self);
        ((self.deadline, self.node_limit), self.next_check) = (whole, 0);
        result
    }

    /// Whether it has a time limit or a node limit.
    pub(crate) fn is_limited(&self) -> bool {
        self.deadline.is_some() || self.node_limit < u64::MAX
    }

    /// A fresh, unwatched search of at most `nodes`, under the same deadline and cancel flag.
    pub(crate) fn part(&self, nodes: u64) -> Self {
        let (deadline, cancel, seed) = (self.deadline, self.cancel.clone(), self.seed);
        Self { node_limit: nodes.min(self.node_limit), deadline, cancel, seed, ..Self::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spend(mut search: Search) -> u64 {
        while search.nodes() < 10_000 && search.tick().is_ok() {}
        search.nodes()
    }

    #[test]
    fn each_limit_stops_a_search() {
        let cancel = Cancel::default();
        cancel.cancel();
        assert_eq!(spend(Search::new()), 10_000);
        assert_eq!(spend(Search::new().with_nodes(300)), 300);
        assert_eq!(spend(Search::new().with_time(Duration::ZERO)), 0);
        assert_eq!(spend(Search::new().with_cancel(cancel)), 0);
    }
}
