//! The game that a gathering plays. It is stored, so fields may be added but never changed.

use serde::{Deserialize, Serialize};

use crate::game::{self, AnyGame, Refusal, TimeControl, Variant, refuse};
use crate::matches::{Access, GameRequest, Header, Mode, Origin, Series, Stakes, Terms, Venue};
use crate::text::{Separator, Text, ToText};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) game: String,
    pub(crate) variant: Variant,
    /// For the next game only.
    pub(crate) seed: Option<u64>,
    terms: Terms,
}

impl Plan {
    fn new(request: &GameRequest) -> Result<Self, Refusal> {
        if request.seat.is_some() || request.players.is_some() {
            refuse!(seats_are_chosen_here);
        }
        let (game, variant) = (request.game.info().name.into(), request.variant.clone());
        Ok(Self {
            game,
            variant,
            seed: request.seed,
            terms: request.terms(Access::Invited(Vec::new()))?,
        })
    }

    /// Everyone at a table can see the boards, and talk.
    pub(crate) fn for_table(request: &GameRequest) -> Result<Self, Refusal> {
        if request.is_rated || request.days.is_some() {
            refuse!(table_is_casual);
        }
        Self::new(request)
    }

    /// Every game has a time limit, so that none can hold the others up.
    pub(super) fn for_tournament(request: &GameRequest) -> Result<Self, Refusal> {
        if request.is_coop || request.seed.is_some() {
            refuse!(not_in_tournament);
        }
        let usual = request.days.is_none().then_some(request.game.info().quick_clock);
        Self::new(&GameRequest { clock: request.clock.or(usual), ..request.clone() })
    }

    pub(crate) fn find_game(&self) -> Result<&'static dyn AnyGame, Refusal> {
        game::find(&self.game)
    }

    pub(crate) fn stakes(&self) -> Stakes {
        self.terms.stakes()
    }

    pub(super) fn clock(&self) -> Option<TimeControl> {
        self.terms.clock
    }

    pub(crate) fn header(
        &self,
        venue: Venue,
        players: usize,
        origin: Origin,
        series: Series,
    ) -> Result<Header, Refusal> {
        let terms = Terms { players, venue: Some(venue), ..self.terms.clone() };
        Ok(GameRequest::new(self.find_game()?, self.variant.clone()).header(
            origin,
            Mode::Versus(terms),
            series,
        ))
    }

    pub(crate) fn title(&self) -> Text {
        self.find_game().map_or_else(|_| self.game.to_text(), |game| game.info().title.clone())
    }
}

/// Such as `Gomoku, 15x15 freestyle, casual 3+2`.
impl ToText for Plan {
    fn to_text(&self) -> Text {
        let variant = self.find_game().ok().map(|game| game.info().name_of(&self.variant.label));
        Separator::Comma.join([self.title(), variant.to_text(), self.stakes().to_text()])
    }
}
