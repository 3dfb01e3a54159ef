//! A challenge, seek, invitation or rematch, as one player may know it.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::game::AnyGame;
use crate::matches::{Access, Conditions, FormatKind, Match, MatchId, PlayerId, Reason, Time};
use crate::text::and_list;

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
    format: FormatKind,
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
            format: game.format_kind(),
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

    pub(crate) fn is_rated(&self) -> bool {
        self.conditions.stakes.is_some_and(|stakes| stakes.rated)
    }

    pub(crate) fn others(&self) -> String {
        and_list(&self.others)
    }

    /// What it is to play, such as `gomoku (15x15 freestyle, casual)`.
    pub(crate) fn proposal(&self) -> String {
        let (game, conditions) = (self.game.info().title.to_lowercase(), &self.conditions);
        match self.host_seat {
            _ if self.format == FormatKind::Race => format!("a {game} race ({conditions})"),
            Some(0) => format!("{game} ({conditions}, {} first)", self.host),
            Some(_) => format!("{game} ({conditions}, {} second)", self.host),
            None => format!("{game} ({conditions})"),
        }
    }

    /// What it says while it waits.
    pub(crate) fn sentence(&self) -> String {
        let (host, proposal) = (&self.host, self.proposal());
        match (self.is_seated, self.is_rematch) {
            (false, true) => format!("{host} offers a rematch"),
            (false, false) => format!("{host} challenges you to {proposal}"),
            _ if self.seats > 2 => {
                format!("{} of {} have joined {proposal}", self.joined, self.seats)
            }
            _ if !self.is_challenge => format!("Waiting for somebody to play {proposal}"),
            (true, true) => format!("You have offered {} a rematch", self.others()),
            (true, false) => format!("You have challenged {} to {proposal}", self.others()),
        }
    }

    /// Why it no longer waits for the viewer.
    pub(super) fn closing_sentence(&self) -> String {
        let whose = if self.is_host { "Your".to_owned() } else { format!("{}'s", self.host) };
        let noun = if self.is_challenge { "challenge" } else { "offer" };
        match self.closed_because {
            Some(Reason::Declined) if self.is_host => {
                format!("{} declined your challenge.", self.others())
            }
            Some(Reason::Declined) => format!("You declined {whose} challenge."),
            Some(Reason::Expired) => format!("{whose} {noun} has expired."),
            Some(Reason::Cancelled) => format!("{whose} {noun} was cancelled."),
            _ => format!("{whose} race goes on without you."),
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
        }
        .serialize(serializer)
    }
}
