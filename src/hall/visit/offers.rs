//! Finding people to play: challenges, seeks, invitations and rematches.
//!
//! Each is a match that waits for its players, so its log settles who was first.

use std::sync::Arc;

use super::Client;
use crate::game::{self, refuse};
use crate::hall::codes::{Code, Purpose};
use crate::hall::{Error, LimitedAction};
use crate::matches::rating::Rating;
use crate::matches::{
    Access, Action, Entrant, GameRequest, Header, Listing, Match, MatchId, MatchStart, Mode,
    PlayAction, PlayerId, Terms,
};
use crate::store::{Stage, StoreError};
use crate::text::quoted;

/// A held claim may be given up, and taken by a third player, while it is being looked at.
const MAX_ATTEMPTS: usize = 16;

/// An offer that is about to be made.
struct Proposal {
    order: GameRequest,
    terms: Terms,
    /// Offers with the same claim meet: the second joins the first.
    claim: Option<String>,
    series: Vec<(Option<PlayerId>, u32)>,
}

impl Proposal {
    fn new(order: GameRequest, access: Access, claim: Option<String>) -> Result<Self, Error> {
        Ok(Self { terms: order.terms(access)?, order, claim, series: Vec::new() })
    }

    /// Whether taking up `other` gives the game that this asks for.
    fn is_met_by(&self, other: &Listing) -> bool {
        let (own, info) = (&self.terms, self.order.game.info());
        other.mode.terms().is_some_and(|terms| {
            let sides_agree = terms.host_seat == own.host_seat.map(|seat| 1 - seat);
            let is_same_board = other.game == info.name
                && other.label == self.order.variant.label
                && self.order.seed.is_none();
            is_same_board
                && sides_agree
                && (terms.clock, terms.rated, terms.players) == (own.clock, own.rated, own.players)
        })
    }
}

impl Client {
    /// Challenges one player, or for a race several, named with commas between.
    pub(crate) async fn challenge(&mut self, names: &str, words: &str) -> Result<(), Error> {
        let order = GameRequest::parse(words, self.solvers())?;
        let mut invited = Vec::new();
        self.arcade.cluster.received().await;
        for name in names.split(',').filter(|name| !name.is_empty()) {
            let Some(peer) = self.arcade.presence.lock().peer(name) else {
                refuse!("{} is not online.", quoted(name))
            };
            if peer.id == self.me.id {
                refuse!("You cannot challenge yourself.");
            }
            invited.extend(Some(peer.id).filter(|id| !invited.contains(id)));
        }
        let claim = match invited[..] {
            [] => refuse!("Name the player to challenge."),
            [other] => {
                Some(format!("pair:{}:{}", other.min(self.me.id).0, other.max(self.me.id).0))
            }
            _ => None,
        };
        self.propose(Proposal::new(order, Access::Invited(invited), claim)?).await
    }

    /// Waits for anyone who wants the same game, or joins somebody who already does.
    pub(crate) async fn seek(&mut self, words: &str) -> Result<(), Error> {
        let mut proposal =
            Proposal::new(GameRequest::parse(words, self.solvers())?, Access::Open, None)?;
        let Proposal { order, terms, .. } = &proposal;
        let is_plain = order.seed.is_none() && terms.host_seat.is_none();
        proposal.claim = is_plain.then(|| {
            format!(
                "seek:{}:{}:{}:{}",
                order.game.info().name,
                order.variant.words,
                terms.stakes(),
                terms.players
            )
        });
        self.propose(proposal).await
    }

    /// Joins the longest-waiting seek, for this game if one is named. Failing that, opens one.
    pub(crate) async fn quick_match(&mut self, game: &str) -> Result<(), Error> {
        let game = (!game.is_empty()).then(|| game::find(game)).transpose()?;
        for seek in self.arcade.players.listed(Stage::Seek).await?.into_iter().rev() {
            if game.is_none_or(|game| game.info().name == seek.game)
                && self.take_seat(seek.id).await.is_ok()
            {
                return Ok(());
            }
        }
        let info = game.unwrap_or(game::GAMES[0]).info();
        self.seek(&format!("{} {}", info.name, info.quick_clock)).await
    }

    /// Opens a game for whoever has its code.
    pub(crate) async fn invite(&mut self, words: &str) -> Result<(), Error> {
        let code = Code::draw(Purpose::Invitation).text;
        let claim = Some(format!("invite:{code}"));
        self.propose(Proposal::new(
            GameRequest::parse(words, self.solvers())?,
            Access::Code(code),
            claim,
        )?)
        .await
    }

    /// Takes a seat by an invitation's code, or by the id of a seek.
    pub(crate) async fn join(&mut self, which: &str) -> Result<(), Error> {
        let listing = match (MatchId::parse(which), Code::parse(which)) {
            (Some(id), _) => self.arcade.matches.get(id).await?.state().listing(),
            (_, Some(code)) => {
                self.try_code(
                    self.arcade.services.store.with_unique_key(&format!("invite:{}", code.text)),
                )
                .await?
            }
            _ => refuse!("{} is neither an invitation's code nor a seek.", quoted(which)),
        };
        let needs_code =
            listing.mode.terms().is_some_and(|terms| matches!(terms.access, Access::Code(_)));
        match listing.seat_of(self.me.id) {
            Some(_) if self.offers.iter().any(|offer| offer.id == listing.id) => {
                refuse!("You already have a seat in that game.")
            }
            Some(_) => self.open_match(listing.id).await,
            None if needs_code && Code::parse(which).is_none() => {
                refuse!("That game is by invitation.")
            }
            None => self.take_seat(listing.id).await,
        }
    }

    /// The latest challenge to this player, from `name` unless that is empty.
    fn challenge_from(&self, name: &str) -> Result<MatchId, Error> {
        let bare = |name: &str| name.trim_start_matches('~').to_lowercase();
        let mut waiting =
            self.offers.iter().rev().filter(|offer| offer.seat_of(self.me.id).is_none());
        let exact =
            waiting.clone().find(|offer| offer.host_name().to_lowercase() == name.to_lowercase());
        match exact.or_else(|| {
            waiting.find(|offer| name.is_empty() || bare(&offer.host_name()) == name.to_lowercase())
        }) {
            Some(offer) => Ok(offer.id),
            None if name.is_empty() => refuse!("There is no challenge or offer to answer."),
            None => refuse!("There is no challenge from {}.", quoted(name)),
        }
    }

    /// Answers a challenge. With no name, an offer in the open match comes first.
    pub(crate) async fn answer(&mut self, name: &str, accepts: bool) -> Result<(), Error> {
        let in_match = self.game().is_some_and(|game| game.question_for(self.seat()).is_some());
        match self.challenge_from(name) {
            Ok(id) if !(in_match && name.is_empty()) => self.answer_offer(id, accepts).await,
            Err(error) if !in_match => Err(error),
            _ => self.act(&Action::Play(PlayAction::Answer(accepts))).await,
        }
    }

    /// Takes a seat in an offer, or declines, leaves or cancels it.
    pub(crate) async fn answer_offer(&mut self, id: MatchId, accepts: bool) -> Result<(), Error> {
        if accepts {
            return self.take_seat(id).await;
        }
        let game = self.act_on(&self.arcade.matches.get(id).await?, &Action::Withdraw).await?;
        self.inbox.post_match(&game);
        Ok(())
    }

    /// Withdraws from every offer that this player has a seat in.
    pub(crate) async fn cancel(&mut self) -> Result<(), Error> {
        let seated: Vec<MatchId> = self
            .offers
            .iter()
            .filter(|offer| offer.seat_of(self.me.id).is_some())
            .map(|offer| offer.id)
            .collect();
        if seated.is_empty() {
            refuse!("You have no challenge, seek or invitation open.");
        }
        for id in seated {
            self.answer_offer(id, false).await?;
        }
        Ok(())
    }

    /// Starts the puzzle that has been typed in, or a race with those who have joined so far.
    pub(crate) async fn start(&mut self) -> Result<(), Error> {
        let draft = self.game().filter(|game| !game.is_over()).zip(self.seat());
        if let Some(words) =
            draft.and_then(|(game, seat)| game.board(seat, Some(seat))?.position().draft())
        {
            return self.start_draft(&words).await;
        }
        let own = self.offers.iter().filter(|offer| offer.host == Some(self.me.id));
        match own.max_by_key(|offer| offer.seats.len()) {
            Some(race) => self.start_race(race.id).await,
            None => refuse!("There is nothing to start: no race of yours is waiting."),
        }
    }

    pub(crate) async fn start_race(&mut self, id: MatchId) -> Result<(), Error> {
        self.joined = Some(id);
        let game = self.act_on(&self.arcade.matches.get(id).await?, &Action::Start).await?;
        self.inbox.post_match(&game);
        Ok(())
    }

    /// The same game again with the sides swapped: at once if alone, and otherwise as an offer.
    pub(crate) async fn rematch(&mut self) -> Result<(), Error> {
        let game = self.current()?.clone();
        let Some(seat) = self.seat() else { refuse!("You are only watching this game.") };
        if game.terms().is_some() && !game.is_over() {
            refuse!("The game is not over yet.");
        }
        let mut order = GameRequest::plain(game.game, game.header.variant.clone());
        order.seat = game.is_duel().then(|| 1 - seat);
        match &game.header.mode {
            Mode::Solo => self.start_alone(&order, Vec::new()).await,
            Mode::Computer { level } => {
                self.start_alone(&GameRequest { level: Some(level.clone()), ..order }, game.score())
                    .await
            }
            Mode::Versus(terms) => {
                let others = game
                    .seats
                    .iter()
                    .filter_map(|seat| seat.entrant.player)
                    .filter(|&player| player != self.me.id);
                let access = Access::Invited(others.collect());
                let terms = Terms {
                    host_seat: order.seat,
                    players: game.seats.len(),
                    access,
                    ..terms.clone()
                };
                self.propose(Proposal {
                    order,
                    terms,
                    claim: Some(format!("rematch:{}", game.id)),
                    series: game.score(),
                })
                .await
            }
        }
    }

    async fn check_welcome(&self, other: PlayerId) -> Result<(), Error> {
        let other = self.arcade.players.get(other).await?;
        if self.me.blocked.contains(&other.id) {
            refuse!("You have blocked {}.", other.name);
        }
        if other.blocked.contains(&self.me.id) {
            refuse!("{} is not taking games from you.", other.name);
        }
        Ok(())
    }

    async fn check_invited(&self, terms: &Terms) -> Result<(), Error> {
        for &id in terms.invited() {
            self.check_welcome(id).await?;
            let player = self.arcade.players.get(id).await?;
            let is_repeat =
                |offer: &Arc<Match>| offer.host == Some(self.me.id) && offer.people().contains(&id);
            if terms.players > 2 && self.offers.iter().any(is_repeat) {
                refuse!("You have already challenged {}. Cancel that first.", player.name);
            }
            if terms.rated && player.is_guest() {
                refuse!("{} is a guest, and guests cannot play rated games.", player.name);
            }
            if self.arcade.services.store.count_of(id, Stage::Offered).await?
                >= self.arcade.limits.open_challenges.0
            {
                self.arcade.metrics.reached(crate::hall::Limit::OpenChallenges);
                refuse!("{} has too many challenges waiting.", player.name);
            }
        }
        Ok(())
    }

    async fn join_action(&self, game: &str) -> Result<Action, StoreError> {
        let rating = crate::hall::matches::stored_rating(
            &self.arcade.services.store,
            self.me.id,
            game,
            self.is_bot,
        )
        .await?
        .map_or(Rating::NEW, |row| row.rating);
        let entrant =
            Entrant { rating: (!self.me.is_guest()).then(|| rating.shown()), ..self.entrant() };
        Ok(Action::Join { entrant, lot: rand::random() })
    }

    async fn propose(&mut self, mut proposal: Proposal) -> Result<(), Error> {
        self.check_invited(&proposal.terms).await?;
        if self.offers.iter().filter(|offer| offer.seat_of(self.me.id).is_some()).count()
            >= self.arcade.limits.open_challenges.get()
        {
            self.arcade.metrics.reached(crate::hall::Limit::OpenChallenges);
            refuse!("You have too many offers open. Cancel some.");
        }
        self.make_room().await?;
        self.arcade.rate_limits.count(LimitedAction::Offer, self.doers())?;
        let (board, origin) = self.deal(&proposal.order, true).await?;
        let (game, variant) = (proposal.order.game.info().name, proposal.order.variant.clone());
        let mode = Mode::Versus(proposal.terms.clone());
        let opening = MatchStart::new(
            Header { game: game.into(), variant, origin, mode, series: proposal.series.clone() },
            board,
        );
        let (actor, join) = (self.actor(), self.join_action(game).await?);
        self.ensure_stored().await?;
        for _ in 0..MAX_ATTEMPTS {
            let begin = |game: &Match, now| game.decide(actor, &join, now);
            if let Some(table) =
                self.arcade.matches.create(&opening, proposal.claim.as_deref(), &begin).await?
            {
                self.expect_start_of(
                    &table.state(),
                    Arc::new(Match::open(table.state().id, &opening, self.now())?),
                );
                return Ok(());
            }
            let met = self.meet(&mut proposal).await;
            if !matches!(met, Ok(false)) {
                self.arcade.rate_limits.refund(LimitedAction::Offer, self.doers());
                return met.map(drop);
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// Deals with the offer that holds a proposal's claim. Returns whether that gave us a seat.
    async fn meet(&mut self, proposal: &mut Proposal) -> Result<bool, Error> {
        let Some(held) = self
            .arcade
            .services
            .store
            .with_unique_key(proposal.claim.as_deref().unwrap_or_default())
            .await?
        else {
            return Ok(false);
        };
        let (is_seated, is_met) = (held.seat_of(self.me.id).is_some(), proposal.is_met_by(&held));
        if is_seated && (is_met || !proposal.series.is_empty()) {
            refuse!("You are already waiting for that game.");
        }
        if is_seated {
            // A new challenge to the same player replaces the old.
            _ = self.answer_offer(held.id, false).await;
            return Ok(false);
        }
        if !is_met && proposal.series.is_empty() {
            refuse!(
                "They have already challenged you to another game. Accept or decline that first."
            );
        }
        let is_joined = self.take_seat(held.id).await.is_ok();
        // If it is still there, one of us has blocked the other, so this seek stands apart.
        if !is_joined
            && self
                .arcade
                .services
                .store
                .with_unique_key(proposal.claim.as_deref().unwrap_or_default())
                .await?
                .is_some_and(|now| now.id == held.id)
        {
            proposal.claim = None;
        }
        Ok(is_joined)
    }

    async fn take_seat(&mut self, id: MatchId) -> Result<(), Error> {
        let table = self.arcade.matches.get(id).await?;
        let before = table.state();
        if let Some(host) = before.host.filter(|&host| host != self.me.id) {
            self.check_welcome(host).await?;
        }
        self.make_room().await?;
        let join = self.join_action(&before.header.game).await?;
        self.ensure_stored().await?;
        let game = self.act_on(&table, &join).await?;
        self.expect_start_of(&game, before);
        Ok(())
    }

    /// Makes sure that the step from `before` to `game` comes as news, even if it is already the start.
    fn expect_start_of(&mut self, game: &Arc<Match>, before: Arc<Match>) {
        self.joined = Some(game.id);
        if !self.offers.iter().any(|offer| offer.id == game.id) {
            self.offers.push(before);
        }
        self.inbox.post_match(game);
    }
}
