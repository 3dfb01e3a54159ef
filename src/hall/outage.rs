//! While the hall takes no moves, nobody's clock should run.

use std::sync::Arc;

use super::{Error, Hall};
use crate::matches::{Action, Actor, Match, MatchId, Phase, Time};
use crate::store::{Attendance, StoreError};

/// A run of failed writes that has not yet been made up for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Stall {
    /// When the first was begun.
    pub(super) since: Time,
    /// When the latest failed.
    pub(super) until: Time,
}

impl Hall {
    /// Runs a write, and notes if it fails.
    pub(super) async fn write(
        &self,
        write: impl Future<Output = Result<(), StoreError>>,
    ) -> Result<(), StoreError> {
        let began = self.clock.now();
        let result = write.await;
        if let Err(StoreError::Unavailable(_) | StoreError::InDoubt(_)) = result {
            self.note_failure(began);
        }
        result
    }

    fn note_failure(&self, began: Time) {
        self.metrics.commit_failures.inc();
        let earlier = {
            let mut stall = self.stall.lock();
            let since = stall.map_or(began, |stall| stall.since.min(began));
            stall.replace(Stall { since, until: self.clock.now() })
        };
        if earlier.is_none() {
            self.tell_of_storage();
        }
    }

    pub(super) fn is_stalled(&self) -> bool {
        self.stall.lock().is_some()
    }

    fn tell_of_storage(&self) {
        self.presence
            .lock()
            .connections()
            .for_each(|(_, connection)| connection.inbox.post(|_| {}));
    }

    /// Once writes work again, puts right each match that is being played here.
    pub(super) async fn end_stall(self: &Arc<Self>) -> Result<(), StoreError> {
        let Some(stall) = *self.stall.lock() else { return Ok(()) };
        self.beat().await?;
        let mut ids = self.store.attended_through(self.store.node).await?;
        ids.extend(self.tables.lock().keys());
        ids.sort();
        ids.dedup();
        if !self.for_each(ids, Self::mend).await
            || self.stall.lock().take_if(|latest| *latest == stall).is_none()
        {
            return Err(StoreError::Conflict);
        }
        tracing::info!("the database takes writes again");
        self.start_afresh();
        self.tell_of_storage();
        Ok(())
    }

    /// Credits a stall, and stores the comings and goings that could not be stored during it.
    pub(super) async fn mend(self: Arc<Self>, id: MatchId) -> Result<(), Error> {
        let table = self.table(id).await?;
        let game = self.commit(&table, |game, now| Ok(game.change(now))).await?;
        let attendants = self.store.attendance(id).await?;
        for player in game.people() {
            let is_ours =
                attendants.iter().any(|held| held.player == player && held.node == self.store.node);
            if game.phase != Phase::Waiting && (is_ours || table.is_viewed_by(player)) {
                self.attend(&table, player).await?;
            } else if is_ours && !self.presence.lock().is_online(player) {
                let actor = Actor { player: Some(player), is_bot: false };
                self.commit(&table, |game, now| game.decide(actor, &Action::Withdraw, now)).await?;
            }
        }
        Ok(())
    }

    /// Credits every running match for a time in which no node was up.
    pub(super) async fn recover(
        self: &Arc<Self>,
        since: Time,
        until: Time,
    ) -> Result<(), StoreError> {
        // A node that started beside this one may already have players back at the board.
        let decide = move |game: &Match, _: &[Attendance], now| match game.last_change() > until
            && game.last_change() <= now
        {
            true => Ok(game.change(now)),
            false => game.after_outage(since, &game.people(), now),
        };
        let credit = |arcade: Arc<Self>, id| async move {
            arcade.amend(&arcade.table(id).await?, decide).await
        };
        match self.for_each(self.store.running(u32::MAX).await?, credit).await {
            true => Ok(()),
            false => Err(StoreError::Unavailable(
                "it failed while running matches were being credited".into(),
            )),
        }
    }
}
