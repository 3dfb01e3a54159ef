//! The commands of tournaments.

use std::sync::Arc;

use super::login::Login;
use super::membership;
use crate::api::{Error, TournamentCommand, TournamentRequest, Update};
use crate::game::refuse;
use crate::gatherings::{Charter, Closing, Gathering, GatheringEvent, GatheringStage};
use crate::hall::gatherings::LiveGathering;
use crate::hall::{LimitedAction, chat};
use crate::matches::GatheringId;

const PAST_LISTED: u32 = 10;

pub(super) async fn run(login: &mut Login, command: TournamentCommand) -> Result<Update, Error> {
    let (gatherings, mut page) = (login.hall.gatherings.clone(), 0);
    let gathering = match command {
        TournamentCommand::List { .. } => return list(login).await,
        TournamentCommand::New(request) => open(login, *request).await?,
        TournamentCommand::Show { id, page: asked, is_live } => {
            page = asked;
            match is_live {
                true => membership::check_id(login, gatherings.get(id).await?).await?.state(),
                false => find(login, id).await?.state(),
            }
        }
        TournamentCommand::Export(id) => {
            let view = gatherings
                .tournament_view(&find(login, id).await?.state(), login.me.id, None)
                .await?;
            return Ok(Update::Csv { tournament: id, text: view.csv() });
        }
        TournamentCommand::Join(id) => {
            let live = find(login, id).await?;
            membership::join(login, &live).await?
        }
        TournamentCommand::Leave(id) => {
            if !find(login, id).await?.state().is_taking_part(login.me.id) {
                refuse!(not_entered);
            }
            membership::leave(login, id).await?
        }
        TournamentCommand::Start(id) => manage(login, id, GatheringEvent::Started).await?,
        TournamentCommand::Cancel(id) => cancel(login, id).await?,
        TournamentCommand::Name(id, name) => manage(login, id, named(login, &name)?).await?,
    };
    let mut view = gatherings.tournament_view(&gathering, login.me.id, Some(page)).await?;
    view.can_manage |= login.info.is_operator;
    Ok(Update::Tournament(view.into()))
}

async fn find(login: &Login, id: GatheringId) -> Result<Arc<LiveGathering>, Error> {
    let live = membership::find(login, id).await?;
    if live.state().tournament().is_none() {
        refuse!(no_such_tournament);
    }
    Ok(live)
}

/// Others read a name, so it counts as talk.
fn named(login: &Login, typed: &str) -> Result<GatheringEvent, Error> {
    let name = chat::clean_title(typed)?;
    login.count_talk()?;
    Ok(GatheringEvent::Named(name))
}

async fn open(login: &mut Login, request: TournamentRequest) -> Result<Arc<Gathering>, Error> {
    let TournamentRequest { kind, game, name, starts_in, minutes, is_listed, allows_bots } =
        request;
    let now = login.now();
    let charter = Charter::new(kind, &game, [now, now + starts_in], minutes, allows_bots)?;
    membership::check_room_for_tournament(login, None)?;
    let named = name.map(|name| named(login, &name)).transpose()?;
    // Some options are only refused when a board is made.
    login.count(LimitedAction::NewGame)?;
    login.hall.gatherings.boards(&charter.plan, 1, login.limit_keys()).await?;
    let opened = GatheringEvent::Opened { host: login.me.id, is_listed, charter: Some(charter) };
    let events: Vec<_> = [opened].into_iter().chain(named).collect();
    Ok(membership::open(login, &events).await?.state())
}

/// Stores an event that only the host or an operator may bring about.
async fn manage(
    login: &Login,
    id: GatheringId,
    event: GatheringEvent,
) -> Result<Arc<Gathering>, Error> {
    let decide = |gathering: &Gathering, _| match (&event, gathering.stage()) {
        _ if gathering.host != login.me.id && !login.info.is_operator => refuse!(only_host_manages),
        (GatheringEvent::Started, GatheringStage::Running) => refuse!(tournament_has_started),
        (GatheringEvent::Named(_), _) if gathering.is_worn_out() => refuse!(gathering_closed),
        _ => Ok(vec![event.clone()]),
    };
    login.hall.gatherings.commit(&find(login, id).await?, &decide).await
}

/// Its casual games end with it. Rated ones are played out, so that no host escapes a loss.
async fn cancel(login: &Login, id: GatheringId) -> Result<Arc<Gathering>, Error> {
    let live = find(login, id).await?;
    login.hall.gatherings.score(&live).await?;
    let before = live.state();
    let closed = manage(login, id, GatheringEvent::Closed(Closing::Cancelled)).await?;
    if before.plan().is_some_and(|plan| !plan.stakes().rated) {
        for &game in before.games.keys() {
            membership::call_off(login, game).await?;
        }
    }
    Ok(closed)
}

/// The player's own, the listed ones, and then the latest that are over.
async fn list(login: &Login) -> Result<Update, Error> {
    let (gatherings, me) = (&login.hall.gatherings, login.me.id);
    let mut summaries: Vec<_> = gatherings.of_player(me).iter().map(|own| own.summary()).collect();
    for listed in gatherings.listed() {
        if summaries.iter().all(|own| own.id != listed.id) {
            summaries.push(listed);
        }
    }
    summaries.retain(|own| own.kind.is_some());
    summaries.extend(login.store().past_tournaments(me, PAST_LISTED).await?);
    Ok(Update::Tournaments { tournaments: gatherings.named(summaries).await? })
}
