//! Starting, scoring, pairing and closing gatherings. Every node does so, and the logs settle who was first.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use tokio::sync::Semaphore;

use super::{Gatherings, LiveGathering};
use crate::api::Error;
use crate::gatherings::{Closing, GameResult, Gathering, GatheringEvent};
use crate::hall::LimitKey;
use crate::matches::{Listed, MatchId, PlayerId, Time};

/// Between rounds. Those who come free within one are paired together.
const PAUSE: Duration = Duration::from_millis(250);
/// How often every gathering is looked at, for a game that ended on a node just before that died.
const SWEEP_PERIOD: Duration = Duration::from_secs(10);
/// For scoring and what is overdue. Games begin outside it, one commit at a time for each gathering.
const AT_ONCE: usize = 8;

impl Gatherings {
    /// Runs until the hall closes. No gathering waits for another's round to end.
    pub(in crate::hall) async fn direct(self: Arc<Self>) {
        let (clock, permits) = (&self.services.clock, Semaphore::new(AT_ONCE));
        let (since, mut sweep) = (clock.now(), Time(0));
        let work = async |live: Arc<LiveGathering>| {
            let id = live.state().id;
            if let Err(error) = self.bring_up_to_date(live, since, &permits).await {
                tracing::warn!(%error, "a table or tournament could not be brought up to date");
            }
            self.state.picked.lock().retain(|_, by| *by != id);
            id
        };
        let (mut working, mut busy, mut unscored) =
            (FuturesUnordered::new(), HashSet::new(), HashSet::new());
        loop {
            let now = clock.now();
            unscored.extend(self.matches.unscored.lock().drain());
            let is_sweep = now >= sweep;
            sweep = if is_sweep { now + SWEEP_PERIOD } else { sweep };
            let open: Vec<Arc<LiveGathering>> =
                self.state.registry.lock().open().cloned().collect();
            let (is_idle, mut next) = (open.is_empty(), sweep);
            for live in open {
                let gathering = live.state();
                let has_work = gathering.is_pairing()
                    || unscored.contains(&gathering.id)
                    || (is_sweep && !gathering.games.is_empty())
                    || !gathering.pairings(self.availability(), [since, now]).is_empty();
                let due = if has_work {
                    now
                } else {
                    gathering.next_due().map_or(sweep, |(time, _)| time)
                };
                next = next.min(due);
                if due <= now && busy.insert(gathering.id) {
                    unscored.remove(&gathering.id);
                    working.push(work(live).boxed());
                }
            }
            unscored.retain(|id| busy.contains(id));
            let mut round = std::pin::pin!(async {
                tokio::time::sleep(PAUSE).await;
                tokio::select! {
                    () = clock.sleep_until(next), if !is_idle => {}
                    () = self.state.changed.notified() => {}
                    () = self.matches.game_ended.notified() => {}
                }
            });
            loop {
                tokio::select! {
                    () = &mut round => break,
                    Some(id) = working.next() => { busy.remove(&id); }
                }
            }
        }
    }

    /// Nobody counts as absent from before `since`, when this node started.
    async fn bring_up_to_date(
        &self,
        live: Arc<LiveGathering>,
        since: Time,
        permits: &Semaphore,
    ) -> Result<(), Error> {
        let permit = permits.acquire().await;
        // Read first, so that an arena closes only once the games that ended in time have been seen.
        let asked = self.services.clock.now();
        self.score(&live).await?;
        let overdue = |gathering: &Gathering, _| {
            Ok(Vec::from_iter(
                gathering.next_due().filter(|&(time, _)| time <= asked).map(|(_, event)| event),
            ))
        };
        let owners = vec![LimitKey::Player(self.commit(&live, &overdue).await?.host)];
        // Boards wait for their host's share of the solvers, which must hold up nobody else.
        drop(permit);
        let pick = |gathering: &Gathering, now| Ok(self.pick(gathering, [since, now]));
        while self.begin_games(&live, owners.clone(), &pick).await? {}
        Ok(())
    }

    /// The games that should begin, less those of players whom another tournament is just pairing.
    fn pick(&self, gathering: &Gathering, times: [Time; 2]) -> Vec<Vec<PlayerId>> {
        let mut picked = self.state.picked.lock();
        let mut groups = gathering.pairings(self.availability(), times);
        if gathering.is_pairing() {
            let is_free = |player| picked.get(player).is_none_or(|&by| by == gathering.id);
            groups = groups.iter().filter(|players| players.iter().all(is_free)).cloned().collect();
            picked.extend(groups.iter().flatten().map(|&player| (player, gathering.id)));
        }
        groups
    }

    /// Closes the gathering that has waited longest for a second player, and says whether there was one.
    pub(in crate::hall) async fn make_room(&self) -> Result<bool, Error> {
        let now = self.services.clock.now();
        let open: Vec<Arc<LiveGathering>> = self.state.registry.lock().open().cloned().collect();
        let unused = open.iter().filter_map(|live| Some((live.state().unused_since(now)?, live)));
        let Some((_, live)) = unused.min_by_key(|&(since, _)| since) else { return Ok(false) };
        let close = |gathering: &Gathering, now| {
            Ok(Vec::from_iter(
                gathering.unused_since(now).map(|_| GatheringEvent::Closed(Closing::Cancelled)),
            ))
        };
        Ok(self.commit(live, &close).await?.is_closed())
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
