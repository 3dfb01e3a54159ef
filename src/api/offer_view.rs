//! A challenge, seek, invitation or rematch, as one player may know it.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{GhostRequest, OpenCommand};
use crate::game::{AnyGame, Kind};
use crate::matches::{Access, Conditions, GameRequest, Match, MatchId, PlayerId, Reason, Time};
use crate::text::{Text, and_list, text};

#[derive(Clone)]
pub(crate) struct OfferView {
    pub(crate) id: MatchId,
    pub(crate) game: &'static dyn AnyGame,
    pub(crate) created: Time,
    pub(crate) host: Arc<str>,
    pub(crate) is_host: bool,
    pub(crate) is_seated: bool,
    /// An invitation's, for those who have a seat in it.
    pub(crate) code: Option<String>,
    /// The seats that are taken.
    pub(crate) joined: usize,
    seats: usize,
    is_seek: bool,
    conditions: Conditions,
    host_seat: Option<usize>,
    is_challenge: bool,
    is_rematch: bool,
    /// Everyone else who has a seat or is invited to one.
    others: Vec<Arc<str>>,
    pub(super) closed_because: Option<Reason>,
}

impl OfferView {
    pub(crate) fn new(game: &Match, viewer: PlayerId) -> Self {
        let (terms, is_seated) = (game.terms(), game.seat_of(viewer).is_some());
        let others = game.people().into_iter().filter(|&player| player != viewer);
        Self {
            id: game.id,
            game: game.game,
            created: game.created,
            host: game.host.map_or_else(|| game.name(0), |host| game.name_of(host)),
            is_host: game.host == Some(viewer),
            is_seated,
            code: match terms.map(|terms| &terms.access) {
                Some(Access::Code(code)) if is_seated => Some(code.clone()),
                _ => None,
            },
            joined: game.seats.len(),
            seats: terms.map_or(game.seats.len(), |terms| terms.players),
            is_seek: terms.is_some_and(|terms| terms.access == Access::Open),
            conditions: game.conditions(),
            host_seat: terms.and_then(|terms| terms.host_seat),
            is_challenge: terms.is_some_and(|terms| !terms.invited().is_empty()),
            is_rematch: !game.header.series.is_empty(),
            others: others.map(|player| game.name_of(player)).collect(),
            closed_because: game.ending().map(|ending| ending.reason),
        }
    }

    /// Whether the viewer can start it with those who have joined so far.
    pub(crate) fn can_start(&self) -> bool {
        self.is_host && self.joined > 1
    }

    /// Something to play while the viewer's seek finds nobody: its line command, and the command itself.
    pub(crate) fn meanwhile(&self) -> Option<(String, OpenCommand)> {
        (self.is_seek && self.is_host && self.joined == 1 && !self.is_slow()).then(|| {
            let (info, variant) = (self.game.info(), &self.conditions.variant);
            let board = Box::new(GameRequest::new(self.game, variant.clone()));
            let (verb, command) = match info.kind {
                Kind::Puzzle => ("ghost", OpenCommand::Ghost(GhostRequest::Nearby(Some(board)))),
                Kind::Duel => ("play", OpenCommand::Play(board)),
            };
            (format!("{verb} {} {}", info.name, variant.words), command)
        })
    }

    pub(crate) fn is_rated(&self) -> bool {
        self.conditions.stakes.is_some_and(|stakes| stakes.rated)
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.conditions.stakes.is_some_and(|stakes| stakes.days.is_some())
    }

    fn is_coop(&self) -> bool {
        self.conditions.stakes.is_some_and(|stakes| stakes.coop)
    }

    pub(crate) fn others(&self) -> Text {
        and_list(&self.others)
    }

    /// What it is to play, such as `gomoku (15x15 freestyle, casual)`.
    pub(crate) fn proposal(&self) -> Text {
        let (game, conditions) = (
            text!(
                game_in_offer,
                name = self.game.info().title.english().to_lowercase(),
                title = self.game.info().title
            ),
            self.conditions.text(self.game),
        );
        match self.host_seat {
            _ if self.is_coop() => text!(proposal, game, conditions),
            _ if self.game.info().kind == Kind::Puzzle => text!(proposal_race, game, conditions),
            Some(0) => text!(proposal_host_first, game, conditions, host = self.host),
            Some(_) => text!(proposal_host_second, game, conditions, host = self.host),
            None => text!(proposal, game, conditions),
        }
    }

    /// What it says while it waits.
    pub(crate) fn sentence(&self) -> Text {
        let (host, proposal) = (&self.host, self.proposal());
        match (self.is_seated, self.is_rematch) {
            (false, true) => text!(offers_rematch, host),
            (false, false) => text!(challenges_you, host, proposal),
            _ if self.seats > 2 => {
                text!(have_joined, joined = self.joined, seats = self.seats, proposal)
            }
            _ if !self.is_challenge => text!(seeking, proposal),
            (true, true) => text!(you_offered_rematch, others = self.others()),
            (true, false) => text!(you_challenged, others = self.others(), proposal),
        }
    }

    /// Why it no longer waits for the viewer.
    pub(super) fn closing_sentence(&self) -> Text {
        let host = &self.host;
        let offer = match (self.is_host, self.is_challenge) {
            (true, true) => text!(your_challenge),
            (true, false) => text!(your_offer),
            (false, true) => text!(their_challenge, host),
            (false, false) => text!(their_offer, host),
        };
        match self.closed_because {
            Some(Reason::Declined) if self.is_host => text!(they_declined, others = self.others()),
            Some(Reason::Declined) => text!(you_declined, host),
            Some(Reason::Expired) => text!(offer_expired, offer),
            Some(Reason::Cancelled) => text!(offer_cancelled, offer),
            _ => text!(race_goes_on, host),
        }
    }
}

impl Serialize for OfferView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            from: &'a str,
            game: &'static str,
            r#match: MatchId,
            options: &'a str,
            clock: Option<String>,
            rated: bool,
            rematch: bool,
            joined: usize,
            players: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            code: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            meanwhile: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            days: Option<u8>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            coop: bool,
            message: Text,
            can_start: bool,
        }
        let stakes = self.conditions.stakes;
        Json {
            from: &self.host,
            game: self.game.info().name,
            r#match: self.id,
            options: &self.conditions.variant.label,
            clock: stakes.and_then(|stakes| stakes.clock).map(|clock| clock.to_string()),
            rated: self.is_rated(),
            rematch: self.is_rematch,
            joined: self.joined,
            players: self.seats,
            code: self.code.as_deref(),
            meanwhile: self.meanwhile().map(|(line, _)| line),
            days: stakes.and_then(|stakes| stakes.days),
            coop: self.is_coop(),
            message: self.sentence(),
            can_start: self.can_start(),
        }
        .serialize(serializer)
    }
}
