//! Showing that this node is alive, and clearing up after one that is not.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::hall::pulse::PERIOD;
use crate::hall::table::LiveMatch;
use crate::hall::{Error, Hall};
use crate::matches::{Change, Match, MatchId, PlayerId, Time};
use crate::store::{Attendance, NodeRow, Sharing, StoreError};

/// Counted in the watcher's own good rounds, so that nobody is given up for an outage of the store.
const LEASE_ROUNDS: u32 = 5;
/// A node that has not renewed its lease for this long has probably gone.
const SUSPICIOUS: Duration = Duration::from_secs(2);

impl Hall {
    pub(super) async fn follow_database_clock(&self) -> Result<(), StoreError> {
        let asked = Instant::now();
        if let Some(reading) = self.store.time().await? {
            self.clock.follow(reading, asked, Instant::now());
        }
        Ok(())
    }

    fn fellow_rows(&self) -> Vec<NodeRow> {
        self.company.fellows.lock().values().map(|fellow| fellow.row).collect()
    }

    async fn is_anyone_up(&self, nodes: &[NodeRow]) -> Result<bool, StoreError> {
        let latest = nodes.iter().filter(|node| !node.has_left).map(|node| node.alive).max();
        match (latest, self.store.sharing()) {
            (None, _) | (_, Sharing::OwnFile) => Ok(false),
            (Some(alive), _) if self.clock.now().since(alive) < PERIOD * LEASE_ROUNDS => Ok(true),
            (_, Sharing::SharedFile) => Ok(false),
            // It may be the database that has just come back, with the others about to notice.
            (_, Sharing::Server) => {
                tokio::time::sleep(SUSPICIOUS).await;
                self.hear(true).await?;
                let has_beaten = |now: &NodeRow| {
                    nodes.iter().any(|then| then.id == now.id && then.beats != now.beats)
                };
                Ok(self.fellow_rows().iter().any(has_beaten))
            }
        }
    }

    /// If no other node is up, the whole hall has been down, and that is made up for first.
    pub(super) async fn take_lease(self: &Arc<Self>) -> Result<(), StoreError> {
        let (now, mut former) = (self.clock.now(), self.fellow_rows());
        if self.is_anyone_up(&former).await? {
            former.clear();
        } else {
            self.recover(former.iter().map(|node| node.alive).max().unwrap_or(Time(0)), now)
                .await?;
        }
        self.store.take_lease(self.clock.now()).await?;
        for node in former {
            self.forget_node(node).await?;
        }
        self.wake_others_to_hear();
        self.hear(true).await
    }

    pub(super) async fn keep_lease(&self) {
        loop {
            tokio::time::sleep(PERIOD).await;
            // A lone server with no game running leaves its disk in peace.
            if self.is_shared() || self.store.running(1).await.is_ok_and(|ids| !ids.is_empty()) {
                _ = self.beat().await;
            }
        }
    }

    /// Shows that this server is up and can write.
    pub(crate) async fn beat(&self) -> Result<(), StoreError> {
        self.write(async {
            self.follow_database_clock().await?;
            // Until a stall has been made up for, the others must go on leaving its players' flags alone.
            let alive = self.stall.lock().map_or(self.clock.now(), |stall| stall.since);
            match self.store.renew_lease(alive).await {
                Err(StoreError::Conflict) => {
                    self.store.take_lease(alive).await?;
                    tracing::warn!(
                        "the other nodes had given this one up, and it has joined again"
                    );
                    self.start_afresh();
                    Ok(())
                }
                renewed => renewed,
            }
        })
        .await
    }

    pub(super) fn trust_everyone_again(&self) {
        self.company.fellows.lock().values_mut().for_each(|fellow| fellow.silence = 0);
    }

    /// Counts one more round, and returns the nodes whose leases have ended.
    pub(super) fn count_silence(&self) -> Vec<NodeRow> {
        let mut fellows = self.company.fellows.lock();
        fellows.values_mut().for_each(|fellow| fellow.silence += 1);
        let ended =
            fellows.values().filter(|fellow| fellow.row.has_left || fellow.silence > LEASE_ROUNDS);
        ended.map(|fellow| fellow.row).collect()
    }

    /// Every node that notices does this. The logs settle who was first.
    pub(super) async fn give_up(self: &Arc<Self>, node: NodeRow) -> Result<(), StoreError> {
        let cut_off = move |arcade: Arc<Self>, id| async move {
            let decide = |game: &Match, attendants: &[Attendance], now| {
                let lost = attendants
                    .iter()
                    .filter(|held| held.node == node.id && held.alive <= node.alive);
                game.after_outage(
                    node.alive,
                    &lost.map(|held| held.player).collect::<Vec<_>>(),
                    now,
                )
            };
            arcade.amend(&arcade.table(id).await?, decide).await
        };
        let matches = self.store.attended_through(node.id).await?;
        if !node.has_left {
            tracing::warn!(matches = matches.len(), "another node has fallen silent");
        }
        if self.for_each(matches, cut_off).await {
            self.forget_node(node).await?;
            self.company.hearing.request();
            self.wake_others_to_hear();
        }
        Ok(())
    }

    async fn forget_node(&self, node: NodeRow) -> Result<(), StoreError> {
        match self.store.give_up(node).await {
            // It has come back, or another node has seen to it.
            Err(StoreError::Conflict) => Ok(()),
            done => done,
        }
    }

    async fn held_elsewhere(
        &self,
        id: MatchId,
        player: PlayerId,
    ) -> Result<Option<Attendance>, StoreError> {
        if self.company.others() == 0 {
            return Ok(None);
        }
        let attendants = self.store.attendance(id).await?;
        Ok(attendants
            .into_iter()
            .find(|held| held.player == player && held.node != self.store.node))
    }

    /// For a player who comes back through this node before their last one has been given up.
    pub(in crate::hall) async fn take_over(
        self: &Arc<Self>,
        table: &Arc<LiveMatch>,
        player: PlayerId,
    ) -> Result<(), Error> {
        let game = table.state();
        if game.present_players().contains(&player)
            && self.held_elsewhere(game.id, player).await?.is_some()
        {
            // What their last node owes them is settled while it is still on record.
            self.commit(table, |game, now| Ok(game.change(now))).await?;
            self.write(self.store.take_over(game.id, player, self.clock.now())).await?;
        }
        Ok(())
    }

    /// The time to give back before anything else happens in a match. A running clock goes by its
    /// own player's node: this one's stall is nothing to it if that is another.
    pub(in crate::hall) async fn time_owed(
        &self,
        game: &Match,
        now: Time,
    ) -> Result<Option<Change>, Error> {
        let (stall, is_silent) = (*self.stall.lock(), |alive: Time| now.since(alive) > SUSPICIOUS);
        let is_in_question = stall.is_some()
            || self.company.fellows.lock().values().any(|fellow| is_silent(fellow.row.alive));
        let held = match game.on_the_clock().filter(|_| is_in_question) {
            Some(player) => self.held_elsewhere(game.id, player).await?,
            None => None,
        };
        let credit = match (held, stall) {
            (Some(held), _) if is_silent(held.alive) => game.after_stall(held.alive, now, now)?,
            (None, Some(stall)) => game.after_stall(stall.since, stall.until, now)?,
            _ => return Ok(None),
        };
        Ok(Some(credit).filter(|credit| !credit.events.is_empty()))
    }

    /// A flag is left to the player's own node, until that is known to have outlived the deadline.
    /// If it has not, the player is owed the time.
    pub(in crate::hall) async fn is_left_to_another(
        &self,
        game: &Match,
    ) -> Result<bool, StoreError> {
        let Some((player, deadline)) = game.on_the_clock().zip(game.deadline()) else {
            return Ok(false);
        };
        Ok(self.held_elsewhere(game.id, player).await?.is_some_and(|held| held.alive < deadline))
    }
}
