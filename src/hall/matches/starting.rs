//! Starting a match in real time closes the other offers in which its players wait.

use std::sync::Arc;

use super::{LiveMatch, Matches};
use crate::api::Error;
use crate::matches::{Action, Actor, Listed, Match, MatchId, PlayerId};
use crate::store::Shelf;

impl Matches {
    /// Acts on an offer. The other offers are closed before the start is stored, so of two that are
    /// taken up together, on any nodes, at most one starts.
    pub(in crate::hall) async fn act_on_offer(
        self: &Arc<Self>,
        live: &Arc<LiveMatch>,
        actor: Actor,
        action: &Action,
    ) -> Result<Arc<Match>, Error> {
        if live.state().is_slow() {
            return self.act(live, actor, action).await;
        }
        let started = || {
            let change = live.state().decide(actor, action, self.services.clock.now()).ok()?;
            Some(change.next).filter(Match::has_started)
        };
        let Some(game) = started() else {
            // Somebody else may take a seat first, which makes this one the last.
            let game = self.act(live, actor, action).await?;
            if game.has_started() {
                _ = self.withdraw_all(&self.other_offers(&game).await.unwrap_or_default()).await;
            }
            return Ok(game);
        };
        let others = self.other_offers(&game).await?;
        if others.is_empty() {
            return self.act(live, actor, action).await;
        }
        // Without this, two starts on one node could close each other.
        let _starting = self.starting.lock().await;
        if started().is_some() {
            self.withdraw_all(&others).await?;
        }
        self.act(live, actor, action).await
    }

    async fn other_offers(&self, game: &Match) -> Result<Vec<(PlayerId, MatchId)>, Error> {
        let mut offers = Vec::new();
        for player in game.people() {
            let rows = self.services.store.matches_of(player, Shelf::Offered, u32::MAX).await?;
            let seated = rows
                .iter()
                .filter(|row| !row.is_slow())
                .filter_map(Listed::known)
                .filter(|row| row.seat_of(player).is_some());
            offers.extend(seated.filter(|row| row.id != game.id).map(|row| (player, row.id)));
        }
        Ok(offers)
    }

    async fn withdraw_all(self: &Arc<Self>, offers: &[(PlayerId, MatchId)]) -> Result<(), Error> {
        for &(player, id) in offers {
            let Some(live) = self.get_if_readable(id).await? else { continue };
            let withdraw = |game: &Match, now| match game.is_waiting_for_others(player) {
                true => game.decide(Actor::person(player), &Action::Withdraw, now),
                false => Ok(game.change(now)),
            };
            self.commit(&live, &withdraw).await?;
        }
        Ok(())
    }
}
