//! How each game's board looks, and what keys and clicks do on it.

mod inarow;
mod lattice;
mod maze;
mod mines;
mod numerals;
mod sudoku;

use std::borrow::Cow;
use std::collections::HashMap;

use ratatui_core::layout::Rect;

pub(super) use inarow::side_ink;
pub(super) use lattice::Scale;

use super::canvas::Canvas;
use super::screen::{Binding, direction};
use super::theme::{Ink, Theme};
use crate::game::{Mark, Note, Position, Refusal, Rules, Tone};
use crate::grid::{Pos, Size};
use crate::terminal::{Button, Key};
use lattice::Lattice;

/// The board for a position, whichever game it is of.
pub(super) fn board_for(position: &dyn Position) -> Option<Box<dyn Board>> {
    let table = [
        open::<inarow::Marks>,
        open::<mines::Tiles>,
        open::<sudoku::Squares>,
        open::<maze::Corridors>,
    ];
    table.into_iter().find_map(|open| open(position))
}

fn open<L: Look>(position: &dyn Position) -> Option<Box<dyn Board>> {
    let cursor = L::focus(position.rules()?);
    Some(Box::new(Drawn { look: L::default(), cursor, lattice: Lattice::default() }))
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
struct Face {
    text: Cow<'static, str>,
    ink: Ink,
    /// A sign at the cell's right edge, so that colour is never the only clue.
    sign: Option<char>,
}

impl Face {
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

/// What a face may depend on, besides the board.
#[derive(Clone, Copy)]
struct Setting {
    scale: Scale,
    theme: Theme,
    cursor: Option<Pos>,
}

/// What a key on a board comes to.
pub(super) enum Reaction {
    /// A move, as its line command.
    Play(String),
    /// Begin the puzzle that has been typed in.
    Start,
    /// Turn the overlay of odds on or off.
    Odds,
    Refuse(Refusal),
}

fn play(chosen: impl ToString) -> Option<Reaction> {
    Some(Reaction::Play(chosen.to_string()))
}

/// All that the screens need from a game. Labels, scrolling, the cursor and marks come for free.
trait Look: Default + Send + 'static {
    type Rules: Rules;

    /// Without one, the direction keys go to [`Self::on_key`], and the view follows [`Self::focus`].
    const HAS_CURSOR: bool = true;

    /// What the help says of the signs on the board and beside it, after a space.
    const LEGEND: &'static str = "";

    fn size(board: &Self::Rules) -> Size;

    /// Where the cursor starts, and what a spectator's view follows.
    fn focus(board: &Self::Rules) -> Pos;

    /// The ways to draw it, best first. If none fits, the last one scrolls.
    fn scales(&mut self, board: &Self::Rules) -> &'static [Scale];

    fn face(&self, board: &Self::Rules, pos: Pos, setting: Setting) -> Face;

    fn bindings(&self, board: &Self::Rules, may_be_helped: bool) -> Vec<Binding>;

    fn on_key(&mut self, board: &Self::Rules, key: Key, cursor: &mut Pos) -> Option<Reaction>;

    fn on_click(&mut self, board: &Self::Rules, pos: Pos, button: Button) -> Option<Reaction>;

    fn on_paste(&mut self, _board: &Self::Rules, _text: &str) -> Option<Reaction> {
        None
    }

    /// What the last press of the hint key plays.
    fn hinted_move(command: &str) -> String {
        command.into()
    }

    /// Draws more beside the board, and returns the area that is left.
    fn aside(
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
    pub(super) position: &'a dyn Position,
    pub(super) overlay: &'a Overlay,
    pub(super) shows_cursor: bool,
    /// What to keep in view, if not the cursor or the game's own focus.
    pub(super) follows: Option<Pos>,
}

/// A [`Look`] without its types, with its cursor and its place on the screen.
pub(super) trait Board: Send {
    /// Each way to draw it, with the columns and rows that it then takes.
    fn extents(&mut self, position: &dyn Position) -> Vec<(Scale, Size)>;
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, scale: Scale, scene: &Scene<'_>);
    fn aside(&self, position: &dyn Position, canvas: &mut Canvas<'_>, area: Rect) -> Rect;
    fn bindings(&self, position: &dyn Position, may_be_helped: bool) -> Vec<Binding>;
    fn on_key(&mut self, position: &dyn Position, key: Key) -> Option<Reaction>;
    fn on_click(
        &mut self,
        position: &dyn Position,
        button: Button,
        x: u16,
        y: u16,
    ) -> Option<Reaction>;
    fn on_paste(&mut self, position: &dyn Position, text: &str) -> Option<Reaction>;
    fn legend(&self) -> &'static str;
    fn hinted_move(&self, command: &str) -> String;
    fn cursor(&self) -> Option<Pos>;
    fn set_cursor(&mut self, pos: Pos);
}

struct Drawn<L> {
    look: L,
    cursor: Pos,
    lattice: Lattice,
}

impl<L: Look> Board for Drawn<L> {
    fn extents(&mut self, position: &dyn Position) -> Vec<(Scale, Size)> {
        let Some(board) = position.rules() else { return Vec::new() };
        self.look.scales(board).iter().map(|&scale| (scale, scale.extent(L::size(board)))).collect()
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, scale: Scale, scene: &Scene<'_>) {
        let Some(board) = scene.position.rules() else { return };
        let setting = Setting {
            scale,
            theme: canvas.theme,
            cursor: self.cursor().filter(|_| scene.shows_cursor),
        };
        self.lattice.place(
            area,
            scale,
            L::size(board),
            scene.follows.or(setting.cursor).unwrap_or(L::focus(board)),
        );
        self.lattice
            .draw(canvas, setting.cursor, scene.overlay, |pos| self.look.face(board, pos, setting));
    }

    fn aside(&self, position: &dyn Position, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        position.rules().map_or(area, |board| self.look.aside(board, self.cursor, canvas, area))
    }

    fn bindings(&self, position: &dyn Position, may_be_helped: bool) -> Vec<Binding> {
        position.rules().map_or(Vec::new(), |board| self.look.bindings(board, may_be_helped))
    }

    fn on_key(&mut self, position: &dyn Position, key: Key) -> Option<Reaction> {
        let board = position.rules()?;
        let Some(direction) = direction(key).filter(|_| L::HAS_CURSOR) else {
            return self.look.on_key(board, key, &mut self.cursor);
        };
        for _ in 0..if matches!(key, Key::ShiftArrow(_)) { 3 } else { 1 } {
            self.cursor = L::size(board).step(self.cursor, direction).unwrap_or(self.cursor);
        }
        None
    }

    fn on_click(
        &mut self,
        position: &dyn Position,
        button: Button,
        x: u16,
        y: u16,
    ) -> Option<Reaction> {
        self.cursor = self.lattice.cell_at(x, y)?;
        self.look.on_click(position.rules()?, self.cursor, button)
    }

    fn on_paste(&mut self, position: &dyn Position, text: &str) -> Option<Reaction> {
        self.look.on_paste(position.rules()?, text)
    }

    fn legend(&self) -> &'static str {
        L::LEGEND
    }

    fn hinted_move(&self, command: &str) -> String {
        L::hinted_move(command)
    }

    fn cursor(&self) -> Option<Pos> {
        L::HAS_CURSOR.then_some(self.cursor)
    }

    fn set_cursor(&mut self, pos: Pos) {
        self.cursor = pos;
    }
}
