//! Finding people to play: challenges, seeks, invitations and rematches.
//!
//! Each is a match that waits for its players, so its log settles who was first.

use std::sync::Arc;

use super::login::Login;
use super::new_game::{check_room_for_people, generate_board};
use super::offers::Offers;
use crate::api::{Code, CodePurpose, Error, JoinTarget, OfferCommand};
use crate::game::{AnyGame, GAMES, refuse};
use crate::hall::lobby::LISTED;
use crate::hall::matches::LiveMatch;
use crate::hall::{Limit, LimitedAction};
use crate::matches::{
    Access, Action, GameRequest, Listed, Listing, MAX_RACERS, Match, MatchId, MatchStart, Mode,
    PlayerId, Reason, Series, Terms,
};
use crate::store::{Shelf, Stage, StoreError};
use crate::text::quoted;

/// How far back to look for a player's last rated game.
const RECENT_GAMES: u32 = 20;

/// A unique key may be released, and taken by a third player, while its holder is being looked at.
const MAX_ATTEMPTS: usize = 16;

/// An offer that is about to be made.
struct Proposal {
    request: GameRequest,
    terms: Terms,
    /// Of two offers with the same key, the second joins the first.
    unique_key: Option<String>,
    series: Series,
}

impl Proposal {
    fn new(
        request: GameRequest,
        access: Access,
        unique_key: Option<String>,
    ) -> Result<Self, Error> {
        Ok(Self { terms: request.terms(access)?, request, unique_key, series: Vec::new() })
    }

    /// Whether joining `other` gives the game that this asks for.
    fn is_met_by(&self, other: &Listing) -> bool {
        let (own, request) = (&self.terms, &self.request);
        let is_same_board = other.game == request.game.info().name
            && other.label == request.variant.label
            && request.seed.is_none();
        other.mode.terms().is_some_and(|terms| {
            let sides_agree = terms.host_seat == own.host_seat.map(|seat| 1 - seat);
            is_same_board
                && sides_agree
                && (terms.stakes(), terms.players) == (own.stakes(), own.players)
        })
    }
}

pub(super) fn invitation_key(code: &Code) -> String {
    format!("invite:{code}")
}

pub(super) struct Matchmaker<'a> {
    pub(super) login: &'a mut Login,
    pub(super) offers: &'a mut Offers,
}

impl Matchmaker<'_> {
    /// Returns a match to open, if the player asks to join one in which they are already playing.
    pub(super) async fn run(
        mut self,
        command: OfferCommand,
    ) -> Result<Option<Arc<LiveMatch>>, Error> {
        match command {
            OfferCommand::Challenge { names, request } => self.challenge(&names, *request).await?,
            OfferCommand::Seek(request) => self.seek(*request).await?,
            OfferCommand::Quick(game) => self.quick_match(game).await?,
            OfferCommand::Invite(request) => {
                let code = Code::random(CodePurpose::Invitation);
                let (access, key) = (Access::Code(code.to_string()), invitation_key(&code));
                self.propose(Proposal::new(*request, access, Some(key))?).await?;
            }
            OfferCommand::Join(target) => return self.join(target).await,
            OfferCommand::Withdraw(id) => self.withdraw(id).await?,
            OfferCommand::Cancel => self.cancel().await?,
            OfferCommand::StartRace(id) => self.start_race(id).await?,
        }
        Ok(None)
    }

    async fn challenge(&mut self, names: &[String], request: GameRequest) -> Result<(), Error> {
        let (hall, me, mut invited) = (&self.login.hall, self.login.me.id, Vec::new());
        if names.len() >= MAX_RACERS {
            refuse!(too_many_racers, max_racers = MAX_RACERS);
        }
        hall.cluster.received().await;
        for name in names {
            let peer = hall.presence.lock().peer(name);
            let id = match peer {
                _ if request.days.is_some() => hall.players.find(name).await?.id,
                Some(peer) => peer.id,
                None => refuse!(not_online, name = quoted(name)),
            };
            if id == me {
                refuse!(challenge_self);
            }
            invited.extend(Some(id).filter(|id| !invited.contains(id)));
        }
        // Two players can have a slow challenge waiting while they play in real time.
        let kind = if request.days.is_some() { "slow" } else { "pair" };
        let key = match invited[..] {
            [] => refuse!(name_a_rival),
            [other] => Some(format!("{kind}:{}:{}", other.min(me).0, other.max(me).0)),
            _ => None,
        };
        self.propose(Proposal::new(request, Access::Invited(invited), key)?).await
    }

    async fn seek(&mut self, request: GameRequest) -> Result<(), Error> {
        let mut proposal = Proposal::new(request, Access::Open, None)?;
        let Proposal { request, terms, .. } = &proposal;
        let (game, words) = (request.game.info().name, &request.variant.words);
        let is_plain = request.seed.is_none() && terms.host_seat.is_none();
        proposal.unique_key =
            is_plain.then(|| format!("seek:{game}:{words}:{}:{}", terms.stakes(), terms.players));
        self.propose(proposal).await
    }

    async fn quick_match(&mut self, game: Option<&'static dyn AnyGame>) -> Result<(), Error> {
        let seeks = self.login.store().at_stage(Stage::Seek, LISTED).await?;
        for seek in seeks.iter().rev().filter(|seek| !seek.is_slow()).filter_map(Listed::known) {
            if game.is_none_or(|game| game.info().name == seek.game)
                && self.take_seat(seek.id).await.is_ok()
            {
                return Ok(());
            }
        }
        let game = game.unwrap_or(GAMES[0]);
        let clock = Some(game.info().quick_clock);
        self.seek(GameRequest { clock, ..GameRequest::standard(game)? }).await
    }

    async fn join(&mut self, target: JoinTarget) -> Result<Option<Arc<LiveMatch>>, Error> {
        let login = &*self.login;
        let (id, has_code) = match target {
            JoinTarget::Match(id) => (id, false),
            JoinTarget::Invitation(code) => (
                login.try_code(login.store().with_unique_key(&invitation_key(&code))).await?.id(),
                true,
            ),
        };
        let live = login.hall.matches.get(id).await?;
        let game = live.state();
        let needs_code = game.terms().is_some_and(|terms| matches!(terms.access, Access::Code(_)));
        match game.seat_of(login.me.id) {
            Some(_) if self.offers.has(id) => refuse!(already_seated),
            Some(_) => Ok(Some(live)),
            None if needs_code && !has_code => refuse!(by_invitation),
            None => {
                self.offers.check_meant(id, false, login.now())?;
                self.take_seat(id).await.map(|()| None)
            }
        }
    }

    /// Acts on an offer, and has the result come as an update.
    async fn act(&self, id: MatchId, action: &Action) -> Result<(), Error> {
        let matches = &self.login.hall.matches;
        let game =
            matches.act_on_offer(&matches.get(id).await?, self.login.actor(), action).await?;
        self.login.inbox.post_match(&game);
        Ok(())
    }

    pub(super) async fn withdraw(&self, id: MatchId) -> Result<(), Error> {
        self.act(id, &Action::Withdraw).await
    }

    pub(super) async fn cancel(&self) -> Result<(), Error> {
        let seated = self.offers.seated();
        if seated.is_empty() {
            refuse!(nothing_to_cancel);
        }
        for id in seated {
            self.withdraw(id).await?;
        }
        Ok(())
    }

    pub(super) async fn decline_all_from(&self, host: PlayerId) {
        for offer in self.offers.matches() {
            if offer.host == Some(host) {
                _ = self.withdraw(offer.id).await;
            }
        }
    }

    pub(super) async fn start_fullest_race(&mut self) -> Result<(), Error> {
        let own = self.offers.views().iter().filter(|offer| offer.is_host);
        match own.max_by_key(|offer| offer.joined).map(|race| race.id) {
            Some(id) => self.start_race(id).await,
            None => refuse!(nothing_to_start),
        }
    }

    async fn start_race(&mut self, id: MatchId) -> Result<(), Error> {
        self.offers.requested = Some(id);
        self.act(id, &Action::Start).await
    }

    pub(super) async fn offer_rematch(
        &mut self,
        game: &Match,
        request: GameRequest,
    ) -> Result<(), Error> {
        let Some(terms) = game.terms().filter(|_| game.is_over()) else { refuse!(not_over) };
        let others = game.people().into_iter().filter(|&player| player != self.login.me.id);
        let (host_seat, players, access) =
            (request.seat, game.seats.len(), Access::Invited(others.collect()));
        if players > MAX_RACERS {
            refuse!(too_many_racers, max_racers = MAX_RACERS);
        }
        let terms = Terms { host_seat, players, access, venue: None, ..terms.clone() };
        let unique_key = Some(format!("rematch:{}", game.id));
        self.propose(Proposal { request, terms, unique_key, series: game.score() }).await
    }

    /// Refuses if either of the two has blocked the other.
    async fn check_not_blocked(&self, other: PlayerId) -> Result<(), Error> {
        let (me, other) = (&self.login.me, self.login.hall.players.get(other).await?);
        if me.blocked.contains(&other.id) {
            refuse!(you_blocked_them, name = other.name);
        }
        if other.blocked.contains(&me.id) {
            refuse!(blocked_by_them, name = other.name);
        }
        Ok(())
    }

    async fn check_invited(&self, terms: &Terms) -> Result<(), Error> {
        let (hall, me) = (&self.login.hall, self.login.me.id);
        for &id in terms.invited() {
            self.check_not_blocked(id).await?;
            let player = hall.players.get(id).await?;
            let is_repeat =
                |offer: &Arc<Match>| offer.host == Some(me) && offer.people().contains(&id);
            if terms.players > 2 && self.offers.matches().iter().any(is_repeat) {
                refuse!(already_challenged, name = player.name);
            }
            if terms.rated && player.is_guest() {
                refuse!(rival_is_guest, name = player.name);
            }
            // Slow offers last for weeks, so they do not take the room of the others.
            let open = self.login.store().matches_of(id, Shelf::Offered, u32::MAX).await?;
            if open.iter().filter(|offer| offer.is_slow() == terms.days.is_some()).count()
                >= hall.policy().limits.open_challenges.get()
            {
                hall.metrics.reached(Limit::OpenChallenges);
                refuse!(rival_too_busy, name = player.name);
            }
        }
        Ok(())
    }

    /// Whether the player's last rated game was aborted with them second.
    async fn is_due_second(&self, player: PlayerId) -> Result<bool, StoreError> {
        let recent = self.login.store().matches_of(player, Shelf::Over, RECENT_GAMES).await?;
        let is_rated = |game: &&Listing| game.mode.terms().is_some_and(|terms| terms.rated);
        let last = recent.iter().filter_map(Listed::known).find(is_rated);
        Ok(last.is_some_and(|game| {
            game.seat_of(player) == Some(1)
                && game.ending.as_ref().is_some_and(|ending| ending.reason == Reason::Aborted)
        }))
    }

    /// Sides are drawn by lot, except that aborting a rated game is no way out of going second.
    async fn lot(&self, offer: &Match) -> Result<u64, StoreError> {
        let Some(host) = offer.host.filter(|_| offer.terms().is_some_and(|terms| terms.rated))
        else {
            return Ok(rand::random());
        };
        Ok(match (self.is_due_second(host).await?, self.is_due_second(self.login.me.id).await?) {
            (true, false) => 1,
            (false, true) => 0,
            _ => rand::random(),
        })
    }

    async fn join_action(&self, game: &str, lot: u64) -> Result<Action, StoreError> {
        Ok(Action::Join { entrant: self.login.rated_entrant(game).await?, lot })
    }

    async fn propose(&mut self, mut proposal: Proposal) -> Result<(), Error> {
        self.check_invited(&proposal.terms).await?;
        let (me, is_slow) = (self.login.me.id, proposal.terms.days.is_some());
        let is_alike =
            |offer: &&Arc<Match>| offer.seat_of(me).is_some() && offer.is_slow() == is_slow;
        if self.offers.matches().iter().filter(is_alike).count()
            >= self.login.hall.policy().limits.open_challenges.get()
        {
            self.login.hall.metrics.reached(Limit::OpenChallenges);
            refuse!(too_many_offers);
        }
        check_room_for_people(self.login).await?;
        self.login.count(LimitedAction::Offer)?;
        let (board, origin) = generate_board(self.login, &proposal.request, true).await?;
        let mode = Mode::Versus(proposal.terms.clone());
        let start =
            MatchStart::new(proposal.request.header(origin, mode, proposal.series.clone()), board);
        let (actor, join) = (self.login.actor(), self.join_action(&start.header.game, 0).await?);
        self.login.ensure_stored().await?;
        for _ in 0..MAX_ATTEMPTS {
            let (login, begin) = (&*self.login, |game: &Match, now| game.decide(actor, &join, now));
            if let Some(live) =
                login.hall.matches.create(&start, proposal.unique_key.as_deref(), &begin).await?
            {
                let game = live.state();
                self.offers
                    .expect(Arc::new(Match::open(game.id, &start, login.now())?), login.me.id);
                login.inbox.post_match(&game);
                return Ok(());
            }
            let joined = self.join_key_holder(&mut proposal).await;
            if !matches!(joined, Ok(false)) {
                self.login.hall.rate_limits.refund(LimitedAction::Offer, self.login.limit_keys());
                return joined.map(drop);
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// Deals with the offer that has a proposal's unique key. Returns whether that gave us a seat.
    async fn join_key_holder(&mut self, proposal: &mut Proposal) -> Result<bool, Error> {
        let key = proposal.unique_key.clone().unwrap_or_default();
        let Some(holder) = self.login.store().with_unique_key(&key).await? else {
            return Ok(false);
        };
        if let Listed::Known(held) = &holder {
            let is_same = proposal.is_met_by(held) || !proposal.series.is_empty();
            match (held.seat_of(self.login.me.id), is_same) {
                (Some(_), true) => refuse!(already_waiting),
                // A new challenge to the same player replaces the old.
                (Some(_), false) => {
                    _ = self.withdraw(held.id).await;
                    return Ok(false);
                }
                (None, false) => {
                    refuse!(challenged_to_another)
                }
                (None, true) if self.take_seat(held.id).await.is_ok() => return Ok(true),
                (None, true) => {}
            }
        }
        // If it is still there it cannot be joined, as after a block, so this offer stands apart.
        if self
            .login
            .store()
            .with_unique_key(&key)
            .await?
            .is_some_and(|now| now.id() == holder.id())
        {
            proposal.unique_key = None;
        }
        Ok(false)
    }

    pub(super) async fn take_seat(&mut self, id: MatchId) -> Result<(), Error> {
        let live = self.login.hall.matches.get(id).await?;
        let before = live.state();
        if let Some(host) = before.host.filter(|&host| host != self.login.me.id) {
            self.check_not_blocked(host).await?;
        }
        check_room_for_people(self.login).await?;
        let join = self.join_action(&before.header.game, self.lot(&before).await?).await?;
        self.login.ensure_stored().await?;
        let game = self.login.hall.matches.act_on_offer(&live, self.login.actor(), &join).await?;
        self.offers.expect(before, self.login.me.id);
        self.login.inbox.post_match(&game);
        Ok(())
    }
}
