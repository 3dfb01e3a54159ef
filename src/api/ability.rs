//! What a match offers its viewer, for menus and keys. The hall decides again when it is asked.

use serde::Serialize;

use super::{MatchView, Outcome};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ability {
    Move,
    Start,
    Hint,
    /// Without anybody's consent.
    Undo,
    Takeback,
    Draw,
    Abort,
    /// A game of the viewer's own, alone or against the computer, that is no daily.
    Restart,
    Rematch,
    Retry,
    Continue,
    Ghost,
    Share,
    /// It should be shown without being asked for.
    Review,
    Analyse,
    /// In the match's own room, and not in the lobby.
    Talk,
}

impl Ability {
    pub(super) const ALL: [Self; 16] = [
        Self::Move,
        Self::Start,
        Self::Hint,
        Self::Undo,
        Self::Takeback,
        Self::Draw,
        Self::Abort,
        Self::Restart,
        Self::Rematch,
        Self::Retry,
        Self::Continue,
        Self::Ghost,
        Self::Share,
        Self::Review,
        Self::Analyse,
        Self::Talk,
    ];
}

impl MatchView {
    pub(crate) fn can(&self, ability: Ability) -> bool {
        let (is_playing, allowed) = (self.is_playing(), &self.allowed);
        let is_draft = || self.board.as_ref().is_some_and(|board| board.position.draft().is_some());
        let has_ended_own = self.is_over() && self.seat.is_some();
        match ability {
            Ability::Move => is_playing && (!self.has_sides() || self.turn == self.seat),
            Ability::Start => is_playing && is_draft(),
            Ability::Hint => is_playing && allowed.assistance && !is_draft(),
            Ability::Undo => {
                let is_free = !self.has_sides() || (allowed.assistance && self.problem.is_none());
                (is_playing && is_free) || allowed.undo_loss
            }
            Ability::Takeback => is_playing && allowed.takeback,
            Ability::Draw => is_playing && allowed.draw,
            Ability::Abort => is_playing && allowed.abort,
            Ability::Restart => is_playing && self.is_practice(),
            Ability::Rematch => has_ended_own && self.venue.is_none(),
            Ability::Retry => allowed.retry && !allowed.play_on,
            Ability::Continue => allowed.play_on,
            Ability::Ghost => allowed.ghost,
            Ability::Share => has_ended_own && self.conditions.day.is_some(),
            Ability::Review => {
                let has_lost_a_puzzle = !self.has_sides() && self.outcome() == Some(Outcome::Lost);
                let is_problem = self.problem.is_some() && self.outcome() != Some(Outcome::Aborted);
                has_ended_own && (has_lost_a_puzzle || is_problem)
            }
            Ability::Analyse => self.problem.is_none() && self.for_analysis().is_ok(),
            Ability::Talk => self.is_against_people() || self.seat.is_none(),
        }
    }
}
