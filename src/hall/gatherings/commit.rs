//! The one way in which a gathering changes: decide, store, and only then show.

use std::sync::Arc;

use serde_json::Value;

use super::{Gatherings, LiveGathering};
use crate::api::Error;
use crate::game::{Kind, Refusal, refusal};
use crate::gatherings::{Gathering, GatheringEvent, Plan};
use crate::hall::LimitKey;
use crate::hall::cluster::Signal;
use crate::hall::matches::{NewMatch, started_with, with_rating};
use crate::matches::{GatheringId, MatchStart, Origin, PlayerId, Time};
use crate::store::{GatheringAppend, StoreError};

/// Each conflict means that somebody else made progress, so this many in a row is a fault.
const MAX_ATTEMPTS: usize = 100;
/// Few enough that a player's move does not wait noticeably behind them.
const DUELS_PER_COMMIT: usize = 32;
/// Each has a board to generate.
const RACES_PER_COMMIT: usize = 4;

type Decide<'a, T> = &'a (dyn Fn(&Gathering, Time) -> Result<Vec<T>, Refusal> + Sync);

impl Gatherings {
    /// The first of `events` opens it.
    pub(in crate::hall) async fn create(
        &self,
        events: &[GatheringEvent],
    ) -> Result<Arc<LiveGathering>, Error> {
        let (id, at) = (GatheringId::from_lot(rand::random()), self.services.clock.now());
        let opened = Gathering::open(id, at, &events[0]).ok_or(refusal!(newer_gathering))?;
        let (next, concerned) = after(&opened, at, &events[1..])?;
        self.services
            .store
            .append_to_gathering(GatheringAppend {
                next: &next,
                at,
                events,
                old_line: None,
                games: Vec::new(),
            })
            .await?;
        let live = self.state.registry.lock().get_or_insert(&opened);
        let _writing = live.writer.lock().await;
        if live.state().seq == 0 {
            self.publish_own(&live, next, concerned);
        }
        Ok(live.clone())
    }

    /// Stores the events that `decide` makes of the gathering.
    pub(in crate::hall) async fn commit(
        &self,
        live: &Arc<LiveGathering>,
        decide: Decide<'_, GatheringEvent>,
    ) -> Result<Arc<Gathering>, Error> {
        let _writing = live.writer.lock().await;
        for _ in 0..MAX_ATTEMPTS {
            let before = live.state();
            match decide(&before, self.services.clock.now()) {
                Ok(events)
                    if events.is_empty() || self.append(live, &events, Vec::new()).await? =>
                {
                    return Ok(live.state());
                }
                Ok(_) => {}
                // It may be allowed after something that another server has stored.
                Err(_) if self.catch_up(live).await? => {}
                Err(refusal) => return Err(refusal.into()),
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// Begins some of the games for which `pick` gives the players, and returns whether it gave more.
    /// Each is stored with its pairing, so none is lost or begun twice.
    pub(in crate::hall) async fn begin_games(
        &self,
        live: &Arc<LiveGathering>,
        owners: Vec<LimitKey>,
        pick: Decide<'_, Vec<PlayerId>>,
    ) -> Result<bool, Error> {
        let _writing = live.writer.lock().await;
        for _ in 0..MAX_ATTEMPTS {
            let before = live.state();
            let mut groups = pick(&before, self.services.clock.now())?;

            let Some(plan) = before.plan().filter(|_| !groups.is_empty()) else { return Ok(false) };
            let is_duel = plan.find_game()?.info().kind == Kind::Duel;
            let most = if is_duel { DUELS_PER_COMMIT } else { RACES_PER_COMMIT };
            let has_more = groups.len() > most;
            groups.truncate(most);
            let boards = self.boards(plan, groups.len(), owners.clone()).await?;
            let (mut events, mut games) = (Vec::new(), Vec::new());
            for (players, (board, origin)) in groups.into_iter().zip(boards) {
                let mut entrants: Vec<_> =
                    players.iter().filter_map(|&player| before.entrant(player)).collect();
                for entrant in entrants.iter_mut().filter(|_| plan.stakes().rated) {
                    *entrant = with_rating(&self.services.store, *entrant, &plan.game).await?;
                }
                let series = before.table().map(|table| table.score()).unwrap_or_default();
                let start = MatchStart::new(
                    plan.header(before.venue(), players.len(), origin, series)?,
                    board,
                );
                let new = self.matches.prepare(&start, &started_with(&entrants)).await?;
                events.push(GatheringEvent::Paired { id: new.id(), players });
                games.push((start, new));
            }
            if self.append(live, &events, games).await? {
                return Ok(has_more);
            }
        }
        Err(StoreError::Conflict.into())
    }

    pub(in crate::hall) async fn boards(
        &self,
        plan: &Plan,
        count: usize,
        owners: Vec<LimitKey>,
    ) -> Result<Vec<(Value, Origin)>, Refusal> {
        let (game, mut boards) = (plan.find_game()?, Vec::new());
        for _ in 0..count {
            let origin = Origin::new(plan.seed, rand::random());
            let board =
                self.compute.generate(game, plan.variant.clone(), origin, true, owners.clone());
            boards.push((board.await?, origin));
            // A duel's board hides nothing, so one does for all.
            if game.info().kind == Kind::Duel {
                return Ok(vec![boards.remove(0); count]);
            }
        }
        Ok(boards)
    }

    /// `false` after a conflict, with the gathering brought up to date. The writer lock must be held.
    async fn append(
        &self,
        live: &Arc<LiveGathering>,
        events: &[GatheringEvent],
        games: Vec<(MatchStart, NewMatch)>,
    ) -> Result<bool, Error> {
        let (before, at) = (live.state(), self.services.clock.now());
        let (next, concerned) = after(&before, at, events)?;
        let old_line = before
            .table()
            .filter(|_| next.revision == before.revision)
            .and_then(|table| table.oldest_line());
        let stored = games.iter().map(|(start, new)| (start, new.append())).collect();
        match self
            .services
            .store
            .append_to_gathering(GatheringAppend {
                next: &next,
                at,
                events,
                old_line,
                games: stored,
            })
            .await
        {
            Err(StoreError::Conflict) => return self.catch_up(live).await.map(|_| false),
            stored => stored?,
        }
        for (_, new) in games {
            self.matches.publish_new(new).await;
        }
        self.publish_own(live, next, concerned);
        Ok(true)
    }

    fn publish_own(&self, live: &Arc<LiveGathering>, next: Gathering, concerned: Vec<PlayerId>) {
        let id = self.publish(live, next, concerned).id;
        self.cluster.publish_signal(Signal::GatheringChanged(id));
    }
}

fn after(
    before: &Gathering,
    at: Time,
    events: &[GatheringEvent],
) -> Result<(Gathering, Vec<PlayerId>), Refusal> {
    let (mut next, mut concerned) = (before.clone(), Vec::new());
    for event in events {
        let applied = (!next.is_closed()).then(|| next.apply(next.seq + 1, at, event)).flatten();
        concerned.extend(applied.ok_or(refusal!(gathering_closed))?);
    }
    Ok((next, concerned))
}
