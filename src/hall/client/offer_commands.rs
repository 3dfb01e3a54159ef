//! The commands that make or answer offers, and opening the match that one becomes.

use std::sync::Arc;

use super::crossing::Question;
use super::offers::OfferChange;
use super::open_match::OpenMatch;
use super::{Client, new_game};
use crate::api::{
    Command, Connection, Error, JoinTarget, MatchView, OfferCommand, OfferView, Reply,
    TableCommand, Update,
};
use crate::game::refuse;
use crate::matches::{Action, GameRequest, Match, PlayAction};

impl Client {
    pub(super) async fn answer(
        &mut self,
        from: Option<&str>,
        accepts: bool,
    ) -> Result<Reply, Error> {
        let (now, challenge) = (self.login.now(), self.offers.challenge_from(from));
        let question = self.open.as_ref().and_then(|open| Question::in_match(&open.view));
        let is_meant = |question: &Question| {
            from.is_none_or(|name| challenge.is_err() && question.answers_to(name))
        };
        if let Some(question) = question.filter(is_meant) {
            if accepts {
                self.offers.replaced.check(&question, from.is_some(), now)?;
            }
            return self.act(PlayAction::Answer(accepts), None).await;
        }
        let id = challenge?;
        if accepts {
            self.offers.check_meant(id, from.is_some(), now)?;
            self.matchmaker().take_seat(id).await?;
        } else {
            self.matchmaker().withdraw(id).await?;
        }
        Ok(Reply::NONE)
    }

    pub(super) async fn start(&mut self) -> Result<Reply, Error> {
        let Some((draft, request)) = self.open.as_ref().and_then(OpenMatch::draft) else {
            if self.club.table.is_some() && self.offers.seated().is_empty() {
                return self.run_table(TableCommand::Next).await;
            }
            return self.matchmaker().start_fullest_race().await.map(|()| Reply::NONE);
        };
        let live = new_game::start(&mut self.login, &request?, Vec::new()).await?;
        let state = self.open(live).await?;
        self.login.act(&draft, &Action::Play(PlayAction::Abort)).await?;
        Ok(state.into())
    }

    pub(super) async fn rematch(&mut self) -> Result<Reply, Error> {
        if self.view().table_of_game().is_some() {
            return self.run_table(TableCommand::Next).await;
        }
        if self.view().standing.is_some() {
            refuse!(tournament_pairs);
        }
        let game = self.current()?.game.clone();
        let Some(seat) = game.seat_of(self.login.me.id) else { refuse!(only_watching) };
        match self.current()?.view.next() {
            Command::Rematch => {}
            next => return self.run(next).await,
        }
        let request = GameRequest::rematch(&game, seat);
        if game.is_against_people() {
            return self.matchmaker().offer_rematch(&game, request).await.map(|()| Reply::NONE);
        }
        let series = if game.seats.len() > 1 { game.score() } else { Vec::new() };
        let live = new_game::start(&mut self.login, &request, series).await?;
        self.login.hall.signals.lead_spectators(game.id, live.state().id);
        Ok(self.open(live).await?.into())
    }

    pub(super) async fn run_offer(&mut self, command: OfferCommand) -> Result<Reply, Error> {
        if let OfferCommand::Join(JoinTarget::Invitation(code)) = &command
            && let Some(reply) = self.join_by_code(code).await?
        {
            return Ok(reply);
        }
        match self.matchmaker().run(command).await? {
            Some(live) => Ok(self.open(live).await?.into()),
            None => Ok(Reply::NONE),
        }
    }

    /// Reports a change to an offer. One that has started is opened, unless people are waiting on
    /// this player in another match.
    pub(super) async fn follow_offer(&mut self, game: &Arc<Match>, updates: &mut Vec<Update>) {
        let me = self.login.me.id;
        let is_host = match self.offers.follow(game, me, self.login.now()) {
            None => return,
            Some(OfferChange::Update(update)) => return updates.push(update),
            Some(OfferChange::Started) => game.host == Some(me),
        };
        let is_previous = |open: &&OpenMatch| {
            open.game.is_over()
                && !game.header.series.is_empty()
                && game.people().iter().all(|&player| open.game.seat_of(player).is_some())
        };
        if let Some(previous) = self.open.as_ref().filter(is_previous) {
            self.login.hall.signals.lead_spectators(previous.game.id, game.id);
        }
        // A slow game can wait for any other to end.
        let is_busy =
            |open: &Arc<MatchView>| open.is_awaited() || (game.is_slow() && !open.is_over());
        let interrupts = self.offers.requested == Some(game.id)
            && !(game.is_slow() && self.view().is_playing_people());
        let is_free = !self.view().game.is_some_and(is_busy) || interrupts;
        if is_free
            && let Ok(live) = self.login.hall.matches.get(game.id).await
            && let Ok(state) = self.open(live).await
        {
            return updates.extend([Update::Opened { is_host }, state]);
        }
        let opponents = OfferView::new(game, me).others();
        updates.push(Update::Started { r#match: game.id, game: game.game.info().name, opponents });
    }
}
