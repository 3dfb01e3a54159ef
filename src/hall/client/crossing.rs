//! Commands that may have been sent before their player could read the latest news.

use std::sync::Arc;
use std::time::Duration;

use crate::api::{MatchView, OfferView, is_typed_as};
use crate::game::{Refusal, refuse};
use crate::matches::Time;
use crate::text::Text;

/// For how long after a change a command may still be meant for what came before.
pub(super) const CROSSING_TIME: Duration = Duration::from_secs(2);

/// Something that a player can accept.
#[derive(PartialEq, Eq)]
pub(super) struct Question {
    from: Arc<str>,
    text: Text,
}

impl Question {
    pub(super) fn of_challenge(offer: &OfferView) -> Self {
        Self { from: offer.host.clone(), text: offer.sentence() }
    }

    pub(super) fn in_match(game: &MatchView) -> Option<Self> {
        Some(Self { from: game.players[game.offer?.0].name.clone(), text: game.question()? })
    }

    /// Whether `accept WORD` can mean this: the word is its maker's name, or says what is offered.
    pub(super) fn answers_to(&self, word: &str) -> bool {
        is_typed_as(&self.from, word)
            || ["draw", "undo", "takeback", "offer"].contains(&&*word.to_lowercase())
    }
}

/// The questions that have just been withdrawn, or that another has got in front of.
#[derive(Default)]
pub(super) struct Replaced(Vec<(Time, Question)>);

impl Replaced {
    pub(super) fn add(&mut self, question: Question, now: Time) {
        self.0.retain(|(at, other)| now.since(*at) < CROSSING_TIME && *other != question);
        self.0.push((now, question));
    }

    /// Refuses, once, to accept a question if the player may mean another.
    pub(super) fn check(
        &mut self,
        question: &Question,
        is_named: bool,
        now: Time,
    ) -> Result<(), Refusal> {
        let may_be_meant = |(at, other): &(Time, Question)| {
            now.since(*at) < CROSSING_TIME
                && other != question
                && (!is_named || other.from == question.from)
        };
        if std::mem::take(&mut self.0).iter().any(may_be_meant) {
            refuse!(offer_changed, offer = question.text);
        }
        Ok(())
    }
}
