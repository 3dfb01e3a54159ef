//! The commands of a table.

use std::sync::Arc;

use super::login::Login;
use super::membership;
use crate::api::{Error, find_typed};
use crate::game::{Refusal, refuse};
use crate::gatherings::{Gathering, GatheringEvent, Plan, Said};
use crate::hall::gatherings::LiveGathering;
use crate::hall::{LimitedAction, chat};
use crate::matches::GameRequest;
use crate::text::quoted;

/// The table that the player is at.
pub(super) fn own(login: &Login) -> Option<Arc<Gathering>> {
    login.hall.gatherings.of_player(login.me.id).into_iter().rfind(|own| own.table().is_some())
}

async fn current(login: &Login) -> Result<Arc<LiveGathering>, Error> {
    let Some(table) = own(login) else { refuse!(not_at_table) };
    membership::find(login, table.id).await
}

/// The player's table, if they choose its games.
async fn led(login: &Login) -> Result<Arc<LiveGathering>, Error> {
    let live = current(login).await?;
    login.hall.cluster.received().await;
    let leader = live
        .state()
        .leader(|player| player == login.me.id || login.hall.presence.lock().is_online(player));
    if leader != login.me.id {
        refuse!(only_host_chooses, name = login.hall.players.name(leader).await?);
    }
    Ok(live)
}

pub(super) async fn set(
    login: &mut Login,
    is_listed: Option<bool>,
    request: Option<&GameRequest>,
) -> Result<Arc<Gathering>, Error> {
    let (gatherings, host) = (login.hall.gatherings.clone(), login.me.id);
    let plan = request.map(Plan::for_table).transpose()?;
    if let Some(plan) = &plan {
        // Some options are only refused when a board is made.
        login.count(LimitedAction::NewGame)?;
        gatherings.boards(plan, 1, login.limit_keys()).await?;
    }
    let planned = plan.map(GatheringEvent::Planned);
    if own(login).is_none() {
        let opened =
            GatheringEvent::Opened { host, is_listed: is_listed == Some(true), charter: None };
        let events: Vec<_> =
            [opened, GatheringEvent::Joined(login.entrant())].into_iter().chain(planned).collect();
        return Ok(membership::open(login, &events).await?.state());
    }
    if is_listed.is_none() && planned.is_none() {
        return Ok(current(login).await?.state());
    }
    let live = led(login).await?;
    login.count(LimitedAction::NewGame)?;
    gatherings.score(&live).await?;
    let decide = |table: &Gathering, _| {
        let is_listed = is_listed.filter(|&is_listed| is_listed != table.is_listed);
        // Whoever stands in for the host does not make a private table public.
        if is_listed.is_some() && table.host != host {
            refuse!(only_host_manages);
        }
        if planned.is_some() || table.is_worn_out() {
            check_between_games(table)?;
        }
        Ok(is_listed.map(GatheringEvent::Listed).into_iter().chain(planned.clone()).collect())
    };
    gatherings.commit(&live, &decide).await?;
    if planned.is_some() {
        begin(login, &live).await?;
    }
    Ok(live.state())
}

fn check_between_games(table: &Gathering) -> Result<(), Refusal> {
    if table.is_worn_out() {
        refuse!(gathering_closed);
    }
    if !table.games.is_empty() {
        refuse!(table_in_play);
    }
    Ok(())
}

/// Returns whether enough players were free.
async fn begin(login: &Login, live: &Arc<LiveGathering>) -> Result<bool, Error> {
    let gatherings = &login.hall.gatherings;
    let pick = |gathering: &Gathering, _| {
        check_between_games(gathering)?;
        let players = gathering
            .table()
            .map(|table| table.next_players(gatherings.availability()))
            .transpose()?;
        Ok(Vec::from_iter(players.filter(|players| !players.is_empty())))
    };
    gatherings.begin_games(live, login.limit_keys(), &pick).await?;
    Ok(!live.state().games.is_empty())
}

pub(super) async fn next(login: &Login) -> Result<Arc<Gathering>, Error> {
    let live = led(login).await?;
    login.count(LimitedAction::NewGame)?;
    login.hall.gatherings.score(&live).await?;
    if !begin(login, &live).await? {
        refuse!(nobody_to_play);
    }
    Ok(live.state())
}

pub(super) async fn stop(login: &Login) -> Result<Arc<Gathering>, Error> {
    let live = led(login).await?;
    let Some(id) = live.state().games.keys().next().copied() else { refuse!(table_not_in_play) };
    membership::call_off(login, id).await?;
    login.hall.gatherings.score(&live).await?;
    Ok(live.state())
}

pub(super) async fn remove(login: &Login, name: &str) -> Result<Arc<Gathering>, Error> {
    let live = led(login).await?;
    let players = live.state().players();
    let names = login.hall.players.names(players.clone()).await?;
    let others =
        players.into_iter().filter(|&player| player != login.me.id && player != live.state().host);
    let Some(player) = find_typed(others.map(|player| (player, names.of(player))), name) else {
        refuse!(cannot_remove, name = quoted(name))
    };
    login.hall.gatherings.commit(&live, &|_, _| Ok(vec![GatheringEvent::Removed(player)])).await
}

pub(super) async fn leave(login: &Login) -> Result<Arc<Gathering>, Error> {
    membership::leave(login, current(login).await?.state().id).await
}

/// A player is at one table at a time, so they leave any other.
pub(super) async fn join(
    login: &mut Login,
    live: &Arc<LiveGathering>,
) -> Result<Arc<Gathering>, Error> {
    if live.state().table().is_none() {
        refuse!(no_such_table);
    }
    let joined = membership::join(login, live).await?;
    for other in login.hall.gatherings.of_player(login.me.id) {
        if other.table().is_some() && other.id != joined.id {
            membership::leave(login, other.id).await?;
        }
    }
    Ok(joined)
}

pub(super) async fn say(login: &Login, typed: &str) -> Result<(), Error> {
    let said = Said { from: login.me.id, text: chat::clean_chat(typed)?.into() };
    login.count_talk()?;
    let talked = login
        .hall
        .gatherings
        .commit(&current(login).await?, &|_, _| Ok(vec![GatheringEvent::Said(said.clone())]))
        .await?;
    login.inbox.post_gathering(&talked);
    Ok(())
}
