//! How each game's board looks, and what keys and clicks do on it.

mod cell_grid;
mod inarow;
mod maze;
mod mines;
mod numerals;
mod sudoku;

use std::borrow::Cow;
use std::collections::HashMap;

use ratatui_core::layout::Rect;

pub(super) use cell_grid::Scale;
pub(super) use inarow::side_ink;

use super::canvas::Canvas;
use super::screen::{Binding, direction};
use super::theme::{Ink, Theme};
use crate::game::{AnyBoard, AnyMove, Game, Mark, Note, Refusal, Rules, Tone, each_game};
use crate::grid::{Pos, Size};
use crate::terminal::{Button, Key};
use crate::text::Text;
use cell_grid::CellGrid;

/// The board for a position, whichever game it is of.
pub(super) fn board_for(position: &dyn AnyBoard) -> Option<Box<dyn BoardWidget>> {
    each_game!(widget_maker).into_iter().find_map(|make| make(position))
}

type WidgetMaker = fn(&dyn AnyBoard) -> Option<Box<dyn BoardWidget>>;

/// A game whose board is not [`Drawable`] does not compile.
fn widget_maker<G: Game<Rules: Drawable>>(_game: &G) -> WidgetMaker {
    |position| {
        let cursor = <G::Rules as Drawable>::Style::focus(position.rules()?);
        let style = <G::Rules as Drawable>::Style::default();
        Some(Box::new(StyledBoard { style, cursor, cell_grid: CellGrid::default() }))
    }
}

/// Names the style in which a game's board is drawn.
trait Drawable: Rules {
    type Style: BoardStyle<Rules = Self>;
}

/// The marks that lie over a board.
#[derive(Default)]
pub(super) struct Overlay(HashMap<Pos, Mark>);

impl Overlay {
    pub(super) fn of(note: &Note) -> Self {
        let mut overlay = Self::default();
        overlay.add(note);
        overlay
    }

    pub(super) fn add(&mut self, note: &Note) {
        for (pos, mark) in &note.marks {
            _ = if mark.tone == Tone::Clear {
                self.0.remove(pos)
            } else {
                self.0.insert(*pos, mark.clone())
            };
        }
    }

    #[inline]
    pub(super) fn get(&self, pos: Pos) -> Option<&Mark> {
        if self.0.is_empty() { None } else { self.0.get(&pos) }
    }
}

/// What one cell shows. Its text is centred, and may have several lines.
struct CellContent {
    text: Cow<'static, str>,
    ink: Ink,
    /// A sign at the cell's right edge, so that colour is never the only clue.
    sign: Option<char>,
}

impl CellContent {
    fn new(text: impl Into<Cow<'static, str>>, ink: Ink) -> Self {
        Self { text: text.into(), ink, sign: None }
    }

    fn signed(self, sign: char) -> Self {
        Self { sign: Some(sign), ..self }
    }
}

fn digit_text(digit: u8) -> &'static str {
    &"0123456789"[usize::from(digit)..][..1]
}

/// What the content of a cell may depend on, besides the board.
#[derive(Clone, Copy)]
struct CellContext {
    scale: Scale,
    theme: Theme,
    cursor: Option<Pos>,
}

/// What a key on a board comes to.
pub(super) enum BoardAction {
    Play(AnyMove),
    /// Begin the puzzle that has been typed in.
    Start,
    /// Turn the overlay of odds on or off.
    Odds,
    Refuse(Refusal),
}

fn play(chosen: impl Into<AnyMove>) -> Option<BoardAction> {
    Some(BoardAction::Play(chosen.into()))
}

/// All that the screens need from a game. Labels, scrolling, the cursor and marks come for free.
trait BoardStyle: Default + Send + 'static {
    type Rules: Rules;

    /// Without one, the direction keys go to [`Self::on_key`], and the view follows [`Self::focus`].
    const HAS_CURSOR: bool = true;

    /// What the help says of the signs on the board and beside it, after a space.
    const LEGEND: Text = Text::EMPTY;

    fn size(board: &Self::Rules) -> Size;

    /// Where the cursor starts, and what a spectator's view follows.
    fn focus(board: &Self::Rules) -> Pos;

    /// The ways to draw it, best first. If none fits, the last one scrolls.
    fn scales(&mut self, board: &Self::Rules) -> &'static [Scale];

    fn cell(&self, board: &Self::Rules, pos: Pos, context: CellContext) -> CellContent;

    fn bindings(&self, board: &Self::Rules, allows_assistance: bool) -> Vec<Binding>;

    fn on_key(&mut self, board: &Self::Rules, key: Key, cursor: &mut Pos) -> Option<BoardAction>;

    fn on_click(&mut self, board: &Self::Rules, pos: Pos, button: Button) -> Option<BoardAction>;

    fn on_paste(&mut self, _board: &Self::Rules, _text: &str) -> Option<BoardAction> {
        None
    }

    /// What the last press of the hint key plays.
    fn hinted_move(best: &AnyMove) -> AnyMove {
        best.clone()
    }

    /// Draws more beside the board, and returns the area that is left.
    fn side_panel(
        &self,
        _board: &Self::Rules,
        _cursor: Pos,
        _canvas: &mut Canvas<'_>,
        area: Rect,
    ) -> Rect {
        area
    }
}

/// What to draw.
pub(super) struct Scene<'a> {
    pub(super) position: &'a dyn AnyBoard,
    pub(super) overlay: &'a Overlay,
    pub(super) shows_cursor: bool,
    /// What to keep in view, if not the cursor or the game's own focus.
    pub(super) follows: Option<Pos>,
}

/// A [`BoardStyle`] without its types, with its cursor and its place on the screen.
pub(super) trait BoardWidget: Send {
    /// Each way to draw it, with the columns and rows that it then takes.
    fn extents(&mut self, position: &dyn AnyBoard) -> Vec<(Scale, Size)>;
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, scale: Scale, scene: &Scene<'_>);
    fn side_panel(&self, position: &dyn AnyBoard, canvas: &mut Canvas<'_>, area: Rect) -> Rect;
    fn bindings(&self, position: &dyn AnyBoard, allows_assistance: bool) -> Vec<Binding>;
    fn on_key(&mut self, position: &dyn AnyBoard, key: Key) -> Option<BoardAction>;
    fn on_click(
        &mut self,
        position: &dyn AnyBoard,
        button: Button,
        x: u16,
        y: u16,
    ) -> Option<BoardAction>;
    fn on_paste(&mut self, position: &dyn AnyBoard, text: &str) -> Option<BoardAction>;
    fn legend(&self) -> Text;
    fn hinted_move(&self, best: &AnyMove) -> AnyMove;
    fn cursor(&self) -> Option<Pos>;
    fn set_cursor(&mut self, pos: Pos);
}

struct StyledBoard<S> {
    style: S,
    cursor: Pos,
    cell_grid: CellGrid,
}

impl<S: BoardStyle> BoardWidget for StyledBoard<S> {
    fn extents(&mut self, position: &dyn AnyBoard) -> Vec<(Scale, Size)> {
        let Some(board) = position.rules() else { return Vec::new() };
        self.style
            .scales(board)
            .iter()
            .map(|&scale| (scale, scale.extent(S::size(board))))
            .collect()
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, scale: Scale, scene: &Scene<'_>) {
        let Some(board) = scene.position.rules() else { return };
        let context = CellContext {
            scale,
            theme: canvas.theme,
            cursor: self.cursor().filter(|_| scene.shows_cursor),
        };
        self.cell_grid.place(
            area,
            scale,
            S::size(board),
            scene.follows.or(context.cursor).unwrap_or(S::focus(board)),
        );
        self.cell_grid.draw(canvas, context.cursor, scene.overlay, |pos| {
            self.style.cell(board, pos, context)
        });
    }

    fn side_panel(&self, position: &dyn AnyBoard, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        position
            .rules()
            .map_or(area, |board| self.style.side_panel(board, self.cursor, canvas, area))
    }

    fn bindings(&self, position: &dyn AnyBoard, allows_assistance: bool) -> Vec<Binding> {
        position.rules().map_or(Vec::new(), |board| self.style.bindings(board, allows_assistance))
    }

    fn on_key(&mut self, position: &dyn AnyBoard, key: Key) -> Option<BoardAction> {
        let board = position.rules()?;
        let Some(direction) = direction(key).filter(|_| S::HAS_CURSOR) else {
            return self.style.on_key(board, key, &mut self.cursor);
        };
        for _ in 0..if matches!(key, Key::ShiftArrow(_)) { 3 } else { 1 } {
            self.cursor = S::size(board).step(self.cursor, direction).unwrap_or(self.cursor);
        }
        None
    }

    fn on_click(
        &mut self,
        position: &dyn AnyBoard,
        button: Button,
        x: u16,
        y: u16,
    ) -> Option<BoardAction> {
        self.cursor = self.cell_grid.cell_at(x, y)?;
        self.style.on_click(position.rules()?, self.cursor, button)
    }

    fn on_paste(&mut self, position: &dyn AnyBoard, text: &str) -> Option<BoardAction> {
        self.style.on_paste(position.rules()?, text)
    }

    fn legend(&self) -> Text {
        S::LEGEND
    }

    fn hinted_move(&self, best: &AnyMove) -> AnyMove {
        S::hinted_move(best)
    }

    fn cursor(&self) -> Option<Pos> {
        S::HAS_CURSOR.then_some(self.cursor)
    }

    fn set_cursor(&mut self, pos: Pos) {
        self.cursor = pos;
    }
}
