//! Hints, odds and reviews at the board.

use super::GameScreen;
use crate::api::{AdviceCommand, MatchView, PlayAction};
use crate::frontend::tui::boards::Overlay;
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::effect::Effect;
use crate::frontend::tui::screens::layout::BoardLayout;
use crate::frontend::tui::theme::Ink;
use crate::game::{AnyGame, Hint, Note, Theme, lessons};
use crate::text::{sentences, text};

/// What the solvers have said about the board as it stands.
#[derive(Default)]
pub(super) enum Advice {
    #[default]
    None,
    /// A hint, and the stage that is on show.
    Hint(Box<Hint>, usize),
    Odds(Note),
    Review(Note),
}

impl Advice {
    pub(super) fn note(&self) -> Option<&Note> {
        match self {
            Self::None => None,
            Self::Hint(hint, stage) => hint.stages().get(*stage).copied(),
            Self::Odds(note) | Self::Review(note) => Some(note),
        }
    }
}

impl GameScreen {
    /// The lesson for the hint on show, or for the problem.
    pub(super) fn lesson(
        &self,
        game: &MatchView,
    ) -> Option<(&'static dyn AnyGame, &'static Theme)> {
        let of_hint = if let Advice::Hint(hint, _) = &self.advice { hint.lesson } else { None };
        let id = of_hint
            .map(|link| link.id)
            .or(game.problem.as_ref().map(|problem| problem.theme.id))?;
        lessons().find(|(_, own)| own.id == id).filter(|_| game.seat.is_some())
    }

    /// Asks for a hint, or goes on to its next stage. After the last, it plays the move.
    pub(super) fn next_hint_stage(&mut self) -> Option<Effect> {
        let Advice::Hint(hint, stage) = &mut self.advice else {
            return Some(Effect::run(AdviceCommand::Hint));
        };
        let last = hint.stages().len() - 1;
        if *stage == last {
            return Some(Effect::run(PlayAction::Move(
                self.board.as_ref()?.hinted_move(&hint.best),
            )));
        }
        *stage += 1;
        if let Some((board, cell)) = self.board.as_mut().zip(hint.cell).filter(|_| *stage == last) {
            board.set_cursor(cell);
        }
        None
    }

    pub(super) fn draw_advice(
        &self,
        canvas: &mut Canvas<'_>,
        layout: &mut BoardLayout,
        overlay: &Overlay,
    ) {
        let Some(note) = self.advice.note() else { return };
        let text = match &self.advice {
            Advice::Hint(hint, shown) => sentences([
                &text!(page_of_hint, page = shown + 1, pages = hint.stages().len()),
                &note.text,
            ]),
            Advice::Odds(_) => {
                let here = self
                    .board
                    .as_ref()
                    .and_then(|board| overlay.get(board.cursor()?)?.label.as_deref());
                let here = here.map(|label| match label {
                    "ok" => text!(here_safe),
                    "M" => text!(here_mine),
                    chance => text!(here_chance, chance),
                });
                sentences([Some(text!(odds_legend)), Some(note.text.clone()), here])
            }
            _ => note.text.clone(),
        };
        layout.say(canvas, &text, Ink::Plain);
        if let Advice::Hint(hint, 1..) = &self.advice
            && let Some(link) = hint.lesson
        {
            let title = text!(capitalised, words = link.title);
            layout.add(canvas, &text!(press_for_lesson, title), Ink::DIM);
        }
    }
}
