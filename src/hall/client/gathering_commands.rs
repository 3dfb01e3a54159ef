//! The part of a client that takes it to the games of its table and tournaments.

use std::sync::Arc;

use super::club::Call;
use super::{Client, membership, tables, tournaments};
use crate::api::{
    Code, Connection, Error, ListedGathering, Reply, TableCommand, TournamentCommand, Update,
};
use crate::gatherings::{Gathering, Tournament};
use crate::hall::LimitedAction;
use crate::matches::GatheringId;

impl Client {
    pub(super) async fn run_table(&mut self, command: TableCommand) -> Result<Reply, Error> {
        let login = &mut self.login;
        let table = match command {
            TableCommand::List { is_live } => {
                if is_live {
                    self.lobby.watch(login)
                } else {
                    login.hall.cluster.received().await
                }
                let mut tables =
                    login.hall.gatherings.named(login.hall.gatherings.listed()).await?;
                tables.retain(ListedGathering::is_table);
                return Ok(Update::Tables { tables }.into());
            }
            TableCommand::Look => {
                self.lobby.watch(login);
                let Some(table) = tables::own(login) else { return Ok(Reply::NONE) };
                let mut updates = Vec::new();
                self.club.follow_table(login, &table, &mut updates).await?;
                return Ok(Reply::Now(updates));
            }
            TableCommand::Set { is_listed, request } => {
                tables::set(login, is_listed, request.as_deref()).await?
            }
            TableCommand::Join(id) => {
                let live = membership::find(login, id).await?;
                tables::join(login, &live).await?
            }
            TableCommand::Next => tables::next(login).await?,
            TableCommand::Stop => tables::stop(login).await?,
            TableCommand::Remove(name) => tables::remove(login, &name).await?,
            TableCommand::Leave => tables::leave(login).await?,
        };
        let mut updates = Vec::new();
        self.club.follow_table(&self.login, &table, &mut updates).await?;
        // It is the answer even if nothing in it is news.
        if !matches!(updates.first(), Some(Update::Table(_) | Update::LeftTable { .. })) {
            updates.extend(self.club.table.clone().map(Update::Table));
        }
        self.login.inbox.post_gathering(&table);
        Ok(Reply::Now(updates))
    }

    pub(super) async fn run_tournament(
        &mut self,
        command: TournamentCommand,
    ) -> Result<Reply, Error> {
        match command {
            TournamentCommand::Show { is_live: true, .. }
            | TournamentCommand::List { is_live: true } => self.watch_lobby(),
            TournamentCommand::List { .. } => self.login.hall.cluster.received().await,
            _ => {}
        }
        Ok(tournaments::run(&mut self.login, command).await?.into())
    }

    /// `None` if the code is of no table or tournament.
    pub(super) async fn join_by_code(&mut self, code: &Code) -> Result<Option<Reply>, Error> {
        let Some(id) = GatheringId::parse(&code.to_string()) else { return Ok(None) };
        Ok(Some(match self.login.hall.gatherings.get(id).await? {
            None => return Ok(None),
            Some(live) if live.state().table().is_some() => {
                self.run_table(TableCommand::Join(id)).await?
            }
            Some(_) => self.run_tournament(TournamentCommand::Join(id)).await?,
        }))
    }

    pub(super) async fn follow_gatherings(
        &mut self,
        changed: &[Arc<Gathering>],
        updates: &mut Vec<Update>,
    ) {
        for gathering in changed {
            // With the store down, the next change tries again.
            let call = self.club.follow(&self.login, gathering, updates).await.unwrap_or_default();
            // An arena makes games for as long as one stays, so they count as one's own.
            if call.is_some()
                && self.login.is_listed
                && gathering.tournament().is_some_and(Tournament::is_arena)
                && let Err(refusal) = self.login.count(LimitedAction::NewGame)
                && membership::leave(&self.login, gathering.id).await.is_ok()
            {
                updates.push(Update::notice(refusal));
            }
            if let Some(call) = call.filter(|_| self.login.is_listed)
                && (call.is_seated || self.club.call.is_none())
            {
                self.club.call = Some(call);
            }
        }
        // A player is called once people no longer wait on them elsewhere, and a spectator only if idle.
        let is_awaited = self.view().is_playing_people();
        let Some(Call { id, is_seated }) =
            self.club.call.take_if(|call| !(call.is_seated && is_awaited))
        else {
            return;
        };
        if self.view().game.is_none_or(|open| open.id != id && (is_seated || open.is_over()))
            && let Ok(live) = self.login.hall.matches.get(id).await
            && !live.state().is_over()
            && let Ok(state) = self.open(live).await
        {
            updates.extend([Update::Opened { is_host: is_seated }, state]);
        }
    }
}
