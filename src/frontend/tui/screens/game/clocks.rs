//! The top of the panel, which has the players and the figures, and so every clock.

use super::{panel, players};
use crate::api::{MatchView, Time};
use crate::frontend::tui::boards::BoardWidget;
use crate::frontend::tui::canvas::{Canvas, Notation};
use crate::frontend::tui::screens::layout::BoardLayout;
use crate::frontend::tui::theme::Ink;
use crate::game::AnyBoard;
use crate::terminal::Rows;
use crate::text::Text;

pub(super) type Shown<'a> = Option<(&'a dyn BoardWidget, &'a dyn AnyBoard)>;

/// Where they were drawn.
#[derive(Clone, Copy)]
pub(super) struct Clocks {
    before: BoardLayout,
    after: BoardLayout,
    notation: Option<Notation>,
}

/// Also returns the figures that found no room.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    layout: &mut BoardLayout,
    game: &MatchView,
    shown: Shown<'_>,
    now: Time,
) -> (Clocks, Text) {
    let (before, theme) = (*layout, canvas.theme);
    let mark = |side| shown.and_then(|(board, position)| board.side_mark(position, side, theme));
    players::draw(canvas, layout, game, mark, now);
    let more_figures = panel::figures(canvas, layout, game, shown.is_some(), now);
    (Clocks { before, after: *layout, notation: canvas.notation }, more_figures)
}

impl Clocks {
    pub(super) fn rows(&self) -> Rows {
        self.before.used_until(&self.after).into_iter().fold(Rows::default(), Rows::with)
    }

    /// Returns whether they still take the same room.
    pub(super) fn patch(
        &self,
        canvas: &mut Canvas<'_>,
        game: &MatchView,
        shown: Shown<'_>,
        now: Time,
    ) -> bool {
        for area in self.before.used_until(&self.after) {
            canvas.fill(area, ' ', Ink::Plain);
        }
        canvas.notation = self.notation;
        let (drawn, more_figures) = draw(canvas, &mut { self.before }, game, shown, now);
        drawn.after == self.after && more_figures.is_empty()
    }
}
