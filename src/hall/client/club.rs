//! What one connection follows of its player's table and tournaments.

use std::sync::Arc;

use super::login::Login;
use crate::api::{ChatLine, Error, OwnStanding, Room, StandingView, TableView, Update};
use crate::gatherings::{Gathering, GatheringStage};
use crate::matches::{GatheringId, MatchId};
use crate::text::text;

/// A game that the player should be brought to.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) id: MatchId,
    pub(super) is_seated: bool,
}

/// One gathering, as the front end has last been told of it.
struct Followed {
    id: GatheringId,
    seq: u32,
    stage: GatheringStage,
    called: Option<MatchId>,
    standing: Option<OwnStanding>,
}

#[derive(Default)]
pub(super) struct Club {
    pub(super) table: Option<Arc<TableView>>,
    pub(super) table_chat: Vec<ChatLine>,
    /// One that the player has been too busy for.
    pub(super) call: Option<Call>,
    followed: Vec<Followed>,
}

impl Club {
    pub(super) fn standing_in(&self, id: GatheringId) -> Option<&OwnStanding> {
        self.followed.iter().find(|own| own.id == id)?.standing.as_ref()
    }

    /// Adds what is news in a state of a gathering.
    pub(super) async fn follow(
        &mut self,
        login: &Login,
        gathering: &Gathering,
        updates: &mut Vec<Update>,
    ) -> Result<Option<Call>, Error> {
        let (me, id, stage) = (login.me.id, gathering.id, gathering.stage());
        let place = self.followed.iter().position(|own| own.id == id);
        if place.is_some_and(|place| self.followed[place].seq > gathering.seq) {
            return Ok(None);
        }
        let before = place.map(|place| self.followed.swap_remove(place));
        let mut standing = None;
        let game = match gathering.tournament() {
            None => {
                self.follow_table(login, gathering, updates).await?;
                gathering
                    .games
                    .first_key_value()
                    .map(|(&id, players)| Call { id, is_seated: players.contains(&me) })
            }
            Some(tournament) => {
                let own = tournament
                    .standings()
                    .iter()
                    .find(|own| tournament.entries[own.entry].player == me);
                standing = own.map(|own| OwnStanding {
                    tournament: id,
                    entrants: tournament.entries.len(),
                    standing: StandingView::new(gathering, tournament, own, login.me.name.clone()),
                });
                let progress = |own: &Option<OwnStanding>| {
                    own.as_ref().map(|own| (own.standing.results, own.standing.has_withdrawn))
                };
                match &before {
                    Some(before) if before.stage != stage => updates.push(Update::Tournament(
                        login.hall.gatherings.tournament_view(gathering, me, Some(0)).await?.into(),
                    )),
                    Some(before) if progress(&before.standing) != progress(&standing) => {
                        updates.extend(standing.clone().map(Update::Standing))
                    }
                    _ => {}
                }
                let game = standing
                    .as_ref()
                    .and_then(|own| own.standing.r#match)
                    .filter(|_| !tournament.is_slow());
                game.map(|id| Call { id, is_seated: true })
            }
        };
        if gathering.is_closed() || gathering.entrant(me).is_none() {
            return Ok(None);
        }
        let was_called = before.and_then(|before| before.called);
        self.followed.push(Followed {
            id,
            seq: gathering.seq,
            stage,
            called: game.map(|game| game.id),
            standing,
        });
        Ok(game.filter(|game| Some(game.id) != was_called))
    }

    /// It may be a state that has been seen, with other players online.
    pub(super) async fn follow_table(
        &mut self,
        login: &Login,
        gathering: &Gathering,
        updates: &mut Vec<Update>,
    ) -> Result<(), Error> {
        let is_known = self.table.as_ref().is_some_and(|table| table.id == gathering.id);
        let Some(table) = gathering.table().filter(|_| gathering.is_taking_part(login.me.id))
        else {
            if is_known {
                (self.table, self.table_chat) = (None, Vec::new());
                updates.push(Update::LeftTable {
                    code: gathering.id,
                    message: text!(no_longer_at_table),
                });
            }
            return Ok(());
        };
        let view = Arc::new(login.hall.gatherings.table_view(gathering, login.me.id).await?);
        if self.table.replace(view.clone()).as_ref() != Some(&view) {
            updates.push(Update::Table(view));
        }
        let read = self.table_chat.last().filter(|_| is_known).map_or(0, |line| line.number);
        let heard = table.talk.iter().filter(|(_, said)| !login.me.blocked.contains(&said.from));
        let speakers: Vec<_> = heard.clone().map(|(_, said)| said.from).collect();
        let names = login.hall.players.names(speakers).await?;
        let lines = heard.map(|(seq, said)| ChatLine {
            number: (*seq).into(),
            from: said.from,
            name: names.of(said.from),
            text: said.text.clone(),
            is_from_spectator: false,
        });
        self.table_chat = lines.collect();
        updates.extend(
            self.table_chat
                .iter()
                .filter(|line| line.number > read)
                .map(|line| Update::chat(Room::Table, line)),
        );
        Ok(())
    }
}
