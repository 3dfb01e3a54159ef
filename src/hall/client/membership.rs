//! Opening, finding, joining and leaving a gathering of either kind.

use std::sync::Arc;

use super::login::Login;
use crate::api::Error;
use crate::game::refuse;
use crate::gatherings::{Body, Gathering, GatheringEvent};
use crate::hall::gatherings::LiveGathering;
use crate::hall::{Limit, LimitedAction};
use crate::matches::{GatheringId, MatchId};

/// That one player hosts or is in, at a time.
const MAX_TOURNAMENTS: usize = 8;

/// The first of `events` opens it.
pub(super) async fn open(
    login: &mut Login,
    events: &[GatheringEvent],
) -> Result<Arc<LiveGathering>, Error> {
    login.count(LimitedAction::NewGathering)?;
    if login.hall.gatherings.count() >= login.hall.policy().limits.gatherings.get()
        && !login.hall.gatherings.make_room().await?
    {
        login.hall.metrics.reached(Limit::Gatherings);
        refuse!(too_many_gatherings);
    }

    login.ensure_stored().await?;
    let live = login.hall.gatherings.create(events).await?;
    login.hall.cluster.published().await;
    Ok(live)
}

pub(super) async fn find(login: &Login, id: GatheringId) -> Result<Arc<LiveGathering>, Error> {
    check_id(login, login.hall.gatherings.get_fresh(id).await?).await
}

/// An id lets anyone in, so it is tried as a code is.
pub(super) async fn check_id(
    login: &Login,
    found: Option<Arc<LiveGathering>>,
) -> Result<Arc<LiveGathering>, Error> {
    match found {
        Some(live) if live.state().is_known_to(login.me.id) => Ok(live),
        found => login.try_code(std::future::ready(Ok(found))).await,
    }
}

/// Ends a gathering's game with no result.
pub(super) async fn call_off(login: &Login, id: MatchId) -> Result<(), Error> {
    let matches = &login.hall.matches;
    matches.commit(&matches.get(id).await?, &|game, now| game.called_off(now)).await.map(drop)
}

pub(super) fn check_room_for_tournament(
    login: &Login,
    except: Option<GatheringId>,
) -> Result<(), Error> {
    let (me, own) = (login.me.id, login.hall.gatherings.of_player(login.me.id));
    let counts = |own: &&Arc<Gathering>| {
        own.tournament().is_some()
            && Some(own.id) != except
            && (own.host == me || own.is_taking_part(me))
    };
    if own.iter().filter(counts).count() >= MAX_TOURNAMENTS {
        refuse!(too_many_tournaments, most = MAX_TOURNAMENTS);
    }
    Ok(())
}

/// Joining twice is joining once.
pub(super) async fn join(
    login: &mut Login,
    live: &Arc<LiveGathering>,
) -> Result<Arc<Gathering>, Error> {
    let (me, before) = (login.me.id, live.state());
    if before.is_taking_part(me) {
        return Ok(before);
    }
    if let Ok(host) = login.hall.players.get(before.host).await
        && host.blocked.contains(&me)
    {
        refuse!(blocked_by_them, name = host.name);
    }
    login.count(LimitedAction::NewGame)?;
    let entrant = match before.tournament() {
        Some(tournament) => {
            check_room_for_tournament(login, Some(before.id))?;
            login.rated_entrant(&tournament.charter.plan.game).await?
        }
        None => login.entrant(),
    };
    login.ensure_stored().await?;
    let decide = |gathering: &Gathering, now| {
        match &gathering.body {
            _ if gathering.is_taking_part(me) => return Ok(Vec::new()),
            _ if gathering.is_closed() || gathering.is_worn_out() => refuse!(gathering_closed),
            Body::Table(table) => table.check_can_join(me)?,
            Body::Tournament(tournament) => tournament.check_can_join(entrant, now)?,
        }
        Ok(vec![GatheringEvent::Joined(entrant)])
    };
    login.hall.gatherings.commit(live, &decide).await
}

pub(super) async fn leave(login: &Login, id: GatheringId) -> Result<Arc<Gathering>, Error> {
    let player = login.me.id;
    let decide = |gathering: &Gathering, _| {
        Ok(Vec::from_iter(gathering.is_taking_part(player).then_some(GatheringEvent::Left(player))))
    };
    login.hall.gatherings.commit(&find(login, id).await?, &decide).await
}
