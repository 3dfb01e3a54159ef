//! The offers that wait for a connection's player, or in which that player waits.

use std::sync::Arc;

use super::crossing::{Question, Replaced};
use crate::api::{Error, OfferView, Update, find_typed};
use crate::game::refuse;
use crate::matches::{Match, MatchId, Phase, PlayerId, Reason, Time};
use crate::text::quoted;

#[derive(Default)]
pub(super) struct Offers {
    /// The one that changed last comes last.
    matches: Vec<Arc<Match>>,
    /// One for each of `matches`.
    views: Vec<OfferView>,
    /// The match asked for since the open one was opened. Its start interrupts even a game against people.
    pub(super) requested: Option<MatchId>,
    pub(super) replaced: Replaced,
}

#[expect(clippy::large_enum_variant, reason = "it is returned and taken apart, never stored")]
pub(super) enum OfferChange {
    Update(Update),
    Started,
}

impl Offers {
    pub(super) fn matches(&self) -> &[Arc<Match>] {
        &self.matches
    }

    pub(super) fn views(&self) -> &[OfferView] {
        &self.views
    }

    pub(super) fn has(&self, id: MatchId) -> bool {
        self.views.iter().any(|offer| offer.id == id)
    }

    pub(super) fn seated(&self) -> Vec<MatchId> {
        self.views.iter().filter(|offer| offer.is_seated).map(|offer| offer.id).collect()
    }

    fn push(&mut self, game: Arc<Match>, me: PlayerId) {
        self.views.push(OfferView::new(&game, me));
        self.matches.push(game);
    }

    /// Makes sure that the next state after `before` is reported, even if it is already the start.
    pub(super) fn expect(&mut self, before: Arc<Match>, me: PlayerId) {
        self.requested = Some(before.id);
        if !self.has(before.id) {
            self.push(before, me);
        }
    }

    /// Takes in a new state of any match, and says what that means for the offers.
    pub(super) fn follow(
        &mut self,
        game: &Arc<Match>,
        me: PlayerId,
        now: Time,
    ) -> Option<OfferChange> {
        let before = match self.matches.iter().position(|offer| offer.id == game.id) {
            Some(index) if !game.follows(&self.matches[index]) => return None,
            Some(index) => {
                self.matches.remove(index);
                Some(self.views.remove(index))
            }
            None => None,
        };
        let is_seated = game.seat_of(me).is_some();
        if game.phase == Phase::Waiting && game.people().contains(&me) {
            self.push(game.clone(), me);
            let offer = OfferView::new(game, me);
            return match before {
                Some(_) if !is_seated => None,
                Some(before) if before.is_seated => Some(Update::Waiting { offer, is_new: false }),
                _ => Some(Update::new_offer(offer)),
            }
            .map(OfferChange::Update);
        }
        let is_withdrawn = game.ending().is_some_and(|ending| ending.reason == Reason::Cancelled);
        if let Some(challenge) = before.as_ref().filter(|offer| !offer.is_seated && is_withdrawn) {
            self.replaced.add(Question::of_challenge(challenge), now);
        }
        before.map(|_| match game.has_started() && is_seated {
            true => OfferChange::Started,
            false => OfferChange::Update(Update::closed(&OfferView::new(game, me))),
        })
    }

    /// For when the opponent in the open match has made an offer, or withdrawn one.
    pub(super) fn follow_question(&mut self, before: Option<Question>, now: Time) {
        let challenges = self.views.iter().filter(|offer| !offer.is_seated);
        match before {
            Some(withdrawn) => self.replaced.add(withdrawn, now),
            None => {
                challenges.for_each(|offer| self.replaced.add(Question::of_challenge(offer), now))
            }
        }
    }

    /// Refuses, once, to take up a challenge that may have been taken for another. A casual game
    /// can be left at no cost, so it is let through.
    pub(super) fn check_meant(
        &mut self,
        id: MatchId,
        is_named: bool,
        now: Time,
    ) -> Result<(), Error> {
        match self.views.iter().find(|offer| offer.id == id && offer.is_rated()) {
            Some(offer) => {
                Ok(self.replaced.check(&Question::of_challenge(offer), is_named, now)?)
            }
            None => Ok(()),
        }
    }

    /// The latest challenge to this player, from `name` if there is one. A guest's `~` may be left out.
    pub(super) fn challenge_from(&self, name: Option<&str>) -> Result<MatchId, Error> {
        let mut challenges = self.views.iter().rev().filter(|offer| !offer.is_seated);
        let Some(name) = name else {
            let Some(latest) = challenges.next() else { refuse!(no_challenge) };
            return Ok(latest.id);
        };
        match find_typed(challenges.map(|offer| (offer.id, &offer.host)), name) {
            Some(id) => Ok(id),
            None => refuse!(no_challenge_from, name = quoted(name)),
        }
    }
}
