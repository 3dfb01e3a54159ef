//! Starting, scoring, pairing and closing gatherings. Every node does so, and the logs settle who was first.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, stream};

use super::{Gatherings, LiveGathering};
use crate::api::Error;
use crate::gatherings::{GameResult, Gathering, GatheringEvent};
use crate::hall::LimitKey;
use crate::matches::{Listed, MatchId, Time};

/// Between rounds. Those who come free within one are paired together.
const PAUSE: Duration = Duration::from_millis(250);
/// How often every gathering is looked at, for a game that ended on a node just before that died.
const SWEEP_PERIOD: Duration = Duration::from_secs(10);
const AT_ONCE: usize = 8;

impl Gatherings {
    /// Runs until the hall closes.
    pub(in crate::hall) async fn direct(self: Arc<Self>) {
        let clock = &self.services.clock;
        let (since, mut sweep) = (clock.now(), Time(0));
        loop {
            let (now, unscored) = (clock.now(), std::mem::take(&mut *self.matches.unscored.lock()));
            let is_sweep = now >= sweep;
            sweep = if is_sweep { now + SWEEP_PERIOD } else { sweep };
            let mut open: Vec<Arc<LiveGathering>> =
                self.state.registry.lock().open().cloned().collect();
            let is_idle = open.is_empty();
            let due = |live: &Arc<LiveGathering>| {
                let gathering = live.state();
                let has_pairings = gathering.is_pairing()
                    || !gathering.pairings(self.availability(), [since, now]).is_empty();
                match has_pairings
                    || unscored.contains(&gathering.id)
                    || (is_sweep && !gathering.games.is_empty())
                {
                    true => now,
                    false => gathering.next_due().map_or(sweep, |(time, _)| time),
                }
            };
            let next = open.iter().map(due).fold(sweep, Time::min);
            open.retain(|live| due(live) <= now);
            let work: Vec<_> =
                open.into_iter().map(|live| self.bring_up_to_date(live, since).boxed()).collect();
            let mut done = stream::iter(work).buffer_unordered(AT_ONCE);
            while let Some(result) = done.next().await {
                if let Err(error) = result {
                    tracing::warn!(%error, "a table or tournament could not be brought up to date");
                }
            }
            tokio::time::sleep(PAUSE).await;
            tokio::select! {
            () = clock.sleep_until(next), if !is_idle => {}
            () = self.state.changed.notified() => {}
            () = self.matches.game_ended.notified() => {}
            }
        }
    }

    /// Nobody counts as absent from before `since`, when this node started.
    async fn bring_up_to_date(&self, live: Arc<LiveGathering>, since: Time) -> Result<(), Error> {
        // Read first, so that an arena closes only once the games that ended in time have been seen.
        let asked = self.services.clock.now();
        self.score(&live).await?;
        let overdue = |gathering: &Gathering, _| {
            Ok(Vec::from_iter(
                gathering.next_due().filter(|&(time, _)| time <= asked).map(|(_, event)| event),
            ))
        };
        let owners = vec![LimitKey::Player(self.commit(&live, &overdue).await?.host)];
        let pick =
            |gathering: &Gathering, now| Ok(gathering.pairings(self.availability(), [since, now]));
        while self.begin_games(&live, owners.clone(), &pick).await? {}
        Ok(())
    }

    /// Takes in the results of its games that have ended.
    pub(in crate::hall) async fn score(&self, live: &Arc<LiveGathering>) -> Result<(), Error> {
        let ids: Vec<MatchId> = live.state().games.keys().copied().collect();
        if ids.is_empty() {
            return Ok(());
        }
        let stored: HashMap<MatchId, Option<(Time, Listed)>> =
            self.services.store.results(&ids).await?.into_iter().collect();
        let scored = |gathering: &Gathering, id: MatchId| {
            let result = match stored.get(&id) {
                // It has been pruned.
                None => None,
                Some(row) => {
                    let (_, row) = row.as_ref().filter(|&&(ended, _)| gathering.counts(ended))?;
                    let listing = row.known()?;
                    Some(GameResult { ending: listing.ending.clone()?, moves: listing.moves })
                }
            };
            gathering.games.contains_key(&id).then_some(GatheringEvent::Scored { id, result })
        };
        self.commit(live, &|gathering, _| {
            Ok(ids.iter().filter_map(|&id| scored(gathering, id)).collect())
        })
        .await
        .map(drop)
    }
}
