//! Starting, opening, playing and leaving matches.

use std::sync::Arc;

use serde_json::Value;

use super::{Client, Open};
use crate::game::{Kind, refuse};
use crate::hall::codes::{Code, Purpose};
use crate::hall::compute::Work;
use crate::hall::matches::LiveMatch;
use crate::hall::{Error, LimitedAction};
use crate::matches::{
    Action, DEFAULT_LEVEL, Day, Entrant, GameRequest, Header, Match, MatchId, MatchStart, Mode,
    Origin, Outcome, PlayAction, PlayerId,
};
use crate::store::{CodeKind, Stage, StoreError};
use crate::text::quoted;

pub(super) fn daily_claim(game: &str, day: Day, player: PlayerId) -> String {
    format!("daily:{game}:{}:{}", day.0, player.0)
}

impl Client {
    /// Makes a board, and says where it came from.
    pub(super) async fn deal(
        &self,
        order: &GameRequest,
        is_shared: bool,
    ) -> Result<(Value, Origin), Error> {
        self.arcade.rate_limits.count(LimitedAction::NewGame, self.doers())?;
        let origin = order.seed.map_or_else(|| Origin::Random(rand::random()), Origin::Seeded);
        let (game, variant) = (order.game, order.variant.clone());
        let dealing = self.arcade.compute.run(Work::Board, self.doers(), move |search| {
            game.generate(&variant, is_shared, &mut search.with_seed(origin.seed()))
        });
        Ok((dealing.await?, origin))
    }

    /// The first to ask on a day has it drawn at random, so nothing but the database can tell it.
    async fn daily_board(&self, order: &GameRequest, day: Day) -> Result<Value, Error> {
        let name = format!("daily:{}:{}", order.game.info().name, day.0);
        let board = match self.arcade.services.store.fact(&name).await? {
            Some(board) => board,
            None => {
                self.arcade
                    .services
                    .store
                    .fact_or_insert(&name, &self.deal(order, true).await?.0.to_string())
                    .await?
            }
        };
        Ok(serde_json::from_str(&board).map_err(StoreError::from)?)
    }

    /// At the limit of unfinished games, drops one in which no move was made, or else refuses.
    pub(super) async fn make_room(&self) -> Result<(), Error> {
        let (store, most) = (&self.arcade.services.store, self.arcade.limits.unfinished_games.0);
        if !self.is_stored || store.count_of(self.me.id, Stage::Parked).await? < most {
            return Ok(());
        }
        let unfinished = store.matches_of(self.me.id, Stage::Parked, 0, most).await?;
        for listing in unfinished.iter().rev().filter(|listing| listing.is_untouched()) {
            if self
                .act_on(
                    &self.arcade.matches.get(listing.id).await?,
                    &Action::Play(PlayAction::Abort),
                )
                .await
                .is_ok()
            {
                return Ok(());
            }
        }
        self.arcade.metrics.reached(crate::hall::Limit::UnfinishedGames);
        refuse!("You have {most} unfinished games, which is the limit. Finish or resign one first.")
    }

    pub(super) fn entrant(&self) -> Entrant {
        Entrant {
            player: Some(self.me.id),
            guest: self.me.is_guest(),
            bot: self.is_bot,
            rating: None,
        }
    }

    /// Starts a game alone or against the computer, and opens it.
    pub(crate) async fn play(&mut self, words: &str) -> Result<(), Error> {
        let order = GameRequest::parse(words, self.solvers())?;
        order.check_for_one()?;
        self.start_alone(&order, Vec::new()).await
    }

    pub(super) async fn start_alone(
        &mut self,
        order: &GameRequest,
        series: Vec<(Option<PlayerId>, u32)>,
    ) -> Result<(), Error> {
        let (info, day) = (order.game.info(), self.now().day());
        let (board, origin) = match order.is_daily {
            true => (self.daily_board(order, day).await?, Origin::Daily(day)),
            false => {
                self.make_room().await?;
                self.deal(order, false).await?
            }
        };
        let (mode, mut entrants) = match info.kind {
            Kind::Puzzle => (Mode::Solo, vec![self.entrant()]),
            Kind::Duel => {
                let level = order.level.clone().unwrap_or(DEFAULT_LEVEL.into());
                (Mode::Computer { level }, vec![self.entrant(), Entrant::COMPUTER])
            }
        };
        entrants.rotate_left(order.seat.unwrap_or(0));
        let opening = MatchStart::new(
            Header { game: info.name.into(), variant: order.variant.clone(), origin, mode, series },
            board,
        );
        let claim = order.is_daily.then(|| daily_claim(info.name, day, self.me.id));
        self.ensure_stored().await?;
        match (self.arcade.matches.start(&opening, claim.as_deref(), &entrants).await?, claim) {
            (Some(table), _) => self.sit_at(table).await,
            // A day has one attempt, so asking again goes back to it.
            (None, claim) => {
                let attempt =
                    self.arcade.services.store.with_unique_key(&claim.unwrap_or_default()).await?;
                self.open_match(attempt.ok_or(StoreError::Conflict)?.id).await
            }
        }
    }

    /// Opens the latest unfinished match, the one with this id, or the latest of the guest with this code.
    pub(crate) async fn resume(&mut self, which: &str) -> Result<(), Error> {
        match (MatchId::parse(which), Code::parse(which)) {
            (Some(id), _) => {
                let table = self.arcade.matches.get(id).await?;
                if table.state().seat_of(self.me.id).is_none() {
                    refuse!(
                        "Match {id} is not yours. A guest resumes with their code; anyone can watch."
                    );
                }
                return self.sit_at(table).await;
            }
            (_, Some(code)) if code.purpose == Purpose::Guest => {
                let guest = self.owner_of(CodeKind::Guest, &code).await?;
                self.switch_to(guest, Some(code)).await?;
            }
            _ if which.is_empty() => {}
            _ => refuse!("{} is neither a match nor a guest's code.", quoted(which)),
        }
        match self.arcade.services.store.matches_of(self.me.id, Stage::Parked, 0, 1).await?.first()
        {
            Some(latest) => self.open_match(latest.id).await,
            None => refuse!("You have no unfinished game."),
        }
    }

    /// Opens a match in which other people are waiting for this player, if there is one.
    pub(crate) async fn return_to_match(&mut self) -> Result<(), Error> {
        let unfinished = self.unfinished().await?;
        for listing in unfinished.iter().filter(|listing| listing.mode.terms().is_some()) {
            let table = self.arcade.matches.get(listing.id).await?;
            let game = table.state();
            if game.seat_of(self.me.id).is_some_and(|seat| game.outcome(seat) == Outcome::Playing) {
                return self.sit_at(table).await;
            }
        }
        Ok(())
    }

    /// Opens the match that a player is in, or any match by its id.
    pub(crate) async fn watch(&mut self, which: &str) -> Result<(), Error> {
        let peer = self.arcade.players.peer(which).await;
        match (peer, MatchId::parse(which)) {
            (Some(crate::hall::Peer { in_match: Some(id), .. }), _) | (None, Some(id)) => {
                self.open_match(id).await
            }
            (Some(peer), _) => refuse!("{} is not in a game.", peer.name),
            (None, None) => refuse!("{} is neither a player online nor a match.", quoted(which)),
        }
    }

    pub(crate) async fn open_match(&mut self, id: MatchId) -> Result<(), Error> {
        let table = self.arcade.matches.get(id).await?;
        let game = table.state();
        if let Some(day) = game.header.origin.day().filter(|_| game.seat_of(self.me.id).is_none()) {
            let own = self
                .arcade
                .services
                .store
                .with_unique_key(&daily_claim(&game.header.game, day, self.me.id))
                .await?;
            if own.map_or(day >= self.now().day(), |attempt| attempt.ending.is_none()) {
                refuse!("That is a daily puzzle. It stays hidden until your own attempt is over.");
            }
        }
        self.sit_at(table).await
    }

    async fn sit_at(&mut self, table: Arc<LiveMatch>) -> Result<(), Error> {
        if !table.state().has_started() {
            refuse!("That match has not started.");
        }
        if self.open.as_ref().is_none_or(|open| !Arc::ptr_eq(&open.table, &table)) {
            self.close();
            self.joined = None;
            table.add_viewer(self.me.id, self.inbox.clone());
            self.open = Some(Open {
                game: table.state(),
                table: table.clone(),
                chat: Vec::new(),
                heard: 0,
                doubted: None,
                honours: None,
            });
            // Picks up what was said before we came.
            self.inbox.wake();
        }
        // With the store away the board can still be looked at, and the next change tries again.
        if self.arcade.matches.take_over(&table, self.me.id).await.is_ok() {
            _ = self.arcade.matches.store_presence(&table, self.me.id).await;
        }
        self.refresh();
        self.arcade.matches.update_computer(&table);
        // So that a friend on another node can watch this player as soon as they see the board.
        self.arcade.cluster.published().await;
        Ok(())
    }

    fn refresh(&mut self) {
        if let Some(open) = &mut self.open {
            open.game = open.table.state();
        }
        self.show_activity();
    }

    /// Leaves the open match as it stands.
    pub(crate) fn close(&mut self) {
        let Some(Open { table, game, .. }) = self.open.take() else { return };
        table.remove_viewer(&self.inbox);
        self.arcade.matches.update_computer(&table);
        self.show_activity();
        self.unfinished = None;
        if game.seat_of(self.me.id).is_some() && !game.is_over() {
            let (arcade, player, inbox) = (self.arcade.clone(), self.me.id, self.inbox.clone());
            self.arcade.services.tasks.spawn(async move {
                // The list of unfinished games shows the time at the board, which this settles.
                arcade
                    .matches
                    .store_presence(&table, player)
                    .await
                    .map(|game| inbox.post_match(&game))
            });
        }
    }

    /// Acts in the open match. The result is stored by the time this returns.
    pub(crate) async fn act(&mut self, action: &Action) -> Result<(), Error> {
        let (open, actor) = (self.opened()?, self.actor());
        let (seen, doubted) = (open.game.revision, open.doubted);
        // A move that is sent again, by somebody who could not know that it was stored, is not a second move.
        let decide = |game: &Match, now| match doubted == Some(seen) && game.revision != seen {
            true => refuse!("The board has changed while the storage was away. Look at it again."),
            false => game.decide(actor, action, now),
        };
        let acted = self.arcade.matches.commit(&open.table, &decide).await;
        if let Some(open) = &mut self.open {
            match acted {
                Ok(game) => (open.game, open.doubted) = (game, None),
                Err(error) => {
                    open.doubted = matches!(error, Error::InDoubt).then_some(seen).or(doubted);
                    return Err(error);
                }
            }
        }
        self.show_activity();
        // The win is stored, and stands without this.
        let honours = self.weigh_time().await.unwrap_or_default();
        if let Some(open) = &mut self.open {
            open.honours = honours;
        }
        Ok(())
    }

    pub(crate) fn honours(&self) -> Option<&str> {
        self.open.as_ref()?.honours.as_deref()
    }

    /// Plays the puzzle that the player has typed in on a blank board.
    pub(super) async fn start_draft(&mut self, words: &str) -> Result<(), Error> {
        let draft = self.opened()?.table.clone();
        self.play(&format!("{} {words}", draft.state().header.game)).await?;
        self.act_on(&draft, &Action::Play(PlayAction::Abort)).await.map(drop)
    }
}
