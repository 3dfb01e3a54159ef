//! How each game's board looks, and what keys and clicks do on it.

mod cell_grid;
mod inarow;
mod marks;
mod maze;
mod mines;
mod numerals;
mod rules;
mod stones;
mod sudoku;

use std::borrow::Cow;
use std::time::Duration;

use ratatui_core::layout::Rect;

pub(super) use cell_grid::Scale;
pub(super) use inarow::mark;
pub(super) use marks::Overlay;

use super::canvas::{Canvas, Notation};
use super::screen::{Binding, direction};
use super::theme::{Ground, Hue, Ink, Theme};
use crate::game::{AnyBoard, AnyMove, Game, Refusal, Rules, Side, Status, each_game};
use crate::grid::{Pos, Size};
use crate::terminal::{Button, Key, Rows};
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
        Some(Box::new(StyledBoard {
            style,
            cursor,
            drawn_cursor: None,
            cell_grid: CellGrid::default(),
        }))
    }
}

/// Names the style in which a game's board is drawn.
trait Drawable: Rules {
    type Style: BoardStyle<Rules = Self>;
}

/// No motion lasts longer.
pub(super) const MOTION: Duration = Duration::from_millis(400);
/// How long a change takes to spread by one cell.
const SPREAD: Duration = Duration::from_millis(30);

/// What one cell shows. Its text is centred, and may have several lines.
pub(super) struct CellContent {
    pub(super) text: Cow<'static, str>,
    pub(super) ink: Ink,
    pub(super) ground: Ground,
    /// A sign at the cell's right edge, so that colour is never the only clue.
    sign: Option<char>,
}

impl CellContent {
    fn new(text: impl Into<Cow<'static, str>>, ink: Ink, ground: Ground) -> Self {
        Self { text: text.into(), ink, ground, sign: None }
    }

    fn signed(self, sign: char) -> Self {
        Self { sign: Some(sign), ..self }
    }
}

/// What stands for one player on a shared board.
#[derive(Clone, Copy)]
pub(super) struct Badge {
    pub(super) letter: char,
    pub(super) hue: Hue,
}

impl Badge {
    pub(super) fn content(self) -> CellContent {
        CellContent::new(self.letter.to_string(), Ink::Strong, Ground::Tint(self.hue))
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
    /// A hint or a solver has marked the board, and nothing should compete with that.
    has_marks: bool,
}

/// What a key on a board comes to.
pub(super) enum BoardAction {
    Play(AnyMove),
    /// Begin the puzzle that has been typed in.
    Start,
    /// Begin a game with these option words, in place of this one.
    Open(String),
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

    /// Shift with an arrow, and dragging, go to [`Self::on_cursor`] as a selection.
    const SELECTS: bool = false;

    /// The cursor changes the look of no other cell, nor anything beside the board, so a move of it
    /// redraws only two cells.
    const HAS_LOCAL_CURSOR: bool = false;
    /// Its games are so short that one key starts another.
    const RESTARTS: bool = false;

    fn size(board: &Self::Rules) -> Size;

    /// Where the cursor starts, and what a spectator's view follows.
    fn focus(board: &Self::Rules) -> Pos;

    /// The ways to draw it, best first. If none fits, the last one scrolls.
    fn scales(board: &Self::Rules) -> &'static [Scale];

    fn cell(&self, board: &Self::Rules, pos: Pos, context: CellContext) -> CellContent;

    fn bindings(&self, board: &Self::Rules, allows_assistance: bool) -> Vec<Binding>;

    fn on_key(&mut self, board: &Self::Rules, key: Key, cursor: &mut Pos) -> Option<BoardAction>;

    fn on_click(&mut self, board: &Self::Rules, pos: Pos, button: Button) -> Option<BoardAction>;

    /// The keys of moves that are on no cell, which get buttons while they are open to the player.
    fn choices(_board: &Self::Rules) -> Vec<Binding> {
        Vec::new()
    }

    fn on_paste(&mut self, _board: &Self::Rules, _text: &str) -> Option<BoardAction> {
        None
    }

    /// What the last press of the hint key plays.
    fn hinted_move(best: &AnyMove) -> AnyMove {
        best.clone()
    }

    /// What the help says of the signs on the board and beside it.
    fn legend(_board: &Self::Rules) -> Text {
        Text::EMPTY
    }

    fn notation(_board: &Self::Rules, _theme: Theme) -> Option<Notation> {
        None
    }

    /// Comes before the cells of each frame.
    fn prepare(&mut self, _scene: &Scene<'_>) {}

    /// Draws on a cell's ground, under its text.
    fn underlay(
        &self,
        _board: &Self::Rules,
        _pos: Pos,
        _canvas: &mut Canvas<'_>,
        _area: Rect,
        _has_text: bool,
    ) {
    }

    /// The cell from which a change should be seen to spread.
    fn spreads_from(_before: &Self::Rules, _board: &Self::Rules) -> Option<Pos> {
        None
    }

    /// What stands for a side in its player's bar.
    fn side_mark(_board: &Self::Rules, side: Side, _theme: Theme) -> CellContent {
        CellContent::new(side.to_string(), Ink::Strong, Ground::Raised)
    }

    fn on_cursor(&mut self, _from: Pos, _to: Pos, _extends: bool) {}

    fn deselect(&mut self) {}

    fn view_binding(_board: &Self::Rules) -> Option<Binding> {
        None
    }

    /// A key that changes only the view, which spectators and replays have too. Returns whether it took it.
    fn on_view_key(&mut self, _board: &Self::Rules, _key: Key) -> bool {
        false
    }

    /// Draws more beside the board, and returns the area that is left.
    fn side_panel(
        &self,
        _board: &Self::Rules,
        _cursor: Option<Pos>,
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
    /// Moves that have not been played, to be shown numbered from 1.
    pub(super) line: &'a [Pos],
    /// The position that this one has just replaced, and how long ago.
    pub(super) before: Option<(&'a dyn AnyBoard, Duration)>,
    /// Those of the other players on a shared board.
    pub(super) cursors: &'a [(Pos, Badge)],
}

impl<'a> Scene<'a> {
    pub(super) fn of(position: &'a dyn AnyBoard, overlay: &'a Overlay) -> Self {
        Self {
            position,
            overlay,
            shows_cursor: false,
            follows: None,
            line: &[],
            before: None,
            cursors: &[],
        }
    }
}

/// A [`BoardStyle`] without its types, with its cursor and its place on the screen.
pub(super) trait BoardWidget: Send {
    /// Each way to draw it, with the columns and rows that it then takes.
    fn extents(&self, position: &dyn AnyBoard, theme: Theme) -> Vec<(Scale, Size)>;
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, scale: Scale, scene: &Scene<'_>);
    /// The rows that [`Self::patch_cursor`] draws on, if it can.
    fn rows_of_cursor(&self) -> Option<Rows>;
    /// Moves the cursor in the last frame.
    fn patch_cursor(&mut self, canvas: &mut Canvas<'_>, position: &dyn AnyBoard);
    fn side_panel(&self, scene: &Scene<'_>, canvas: &mut Canvas<'_>, area: Rect) -> Rect;
    fn bindings(&self, position: &dyn AnyBoard, allows_assistance: bool) -> Vec<Binding>;
    fn choices(&self, position: &dyn AnyBoard) -> Vec<Binding>;
    fn on_key(&mut self, position: &dyn AnyBoard, key: Key) -> Option<BoardAction>;
    fn on_click(
        &mut self,
        position: &dyn AnyBoard,
        button: Button,
        x: u16,
        y: u16,
    ) -> Option<BoardAction>;
    fn on_paste(&mut self, position: &dyn AnyBoard, text: &str) -> Option<BoardAction>;
    fn on_drag(&mut self, x: u16, y: u16);
    fn on_view_key(&mut self, position: &dyn AnyBoard, key: Key) -> bool;
    fn legend(&self, position: &dyn AnyBoard) -> Text;
    fn side_mark(&self, position: &dyn AnyBoard, side: Side, theme: Theme) -> Option<CellContent>;
    /// Whether the change from one position to the other is shown as a motion.
    fn moves_between(&self, before: &dyn AnyBoard, position: &dyn AnyBoard) -> bool;
    fn restarts(&self) -> bool;
    fn view_binding(&self, position: &dyn AnyBoard) -> Option<Binding>;
    fn hinted_move(&self, best: &AnyMove) -> AnyMove;
    fn cursor(&self) -> Option<Pos>;
    fn set_cursor(&mut self, pos: Pos);
}

struct StyledBoard<S> {
    style: S,
    cursor: Pos,
    /// Where the last frame has it, if it can be moved from there by a patch.
    drawn_cursor: Option<Pos>,
    cell_grid: CellGrid,
}

impl<S: BoardStyle> BoardWidget for StyledBoard<S> {
    fn extents(&self, position: &dyn AnyBoard, theme: Theme) -> Vec<(Scale, Size)> {
        let Some(board) = position.rules() else { return Vec::new() };
        S::scales(board)
            .iter()
            .filter(|scale| theme.is_painted() || !scale.needs_paint())
            .map(|&scale| (scale, scale.extent(S::size(board))))
            .collect()
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, scale: Scale, scene: &Scene<'_>) {
        let Some(board) = scene.position.rules() else { return };
        let context = CellContext {
            scale,
            theme: canvas.theme,
            cursor: self.cursor().filter(|_| scene.shows_cursor),
            has_marks: !scene.overlay.is_empty(),
        };
        let is_plain = !context.has_marks && scene.before.is_none() && scene.cursors.is_empty();
        self.drawn_cursor = context.cursor.filter(|_| S::HAS_LOCAL_CURSOR && is_plain);
        self.style.prepare(scene);
        canvas.notation = S::notation(board, canvas.theme);
        self.cell_grid.place(
            area,
            scale,
            S::size(board),
            scene.follows.or(context.cursor).unwrap_or(S::focus(board)),
        );
        let before = scene.before.and_then(|(before, age)| Some((before.rules()?, age)));
        let spread = before.and_then(|(before, age)| {
            Some((
                before,
                S::spreads_from(before, board)?,
                (age.as_millis() / SPREAD.as_millis()) as usize,
            ))
        });
        // A band crosses a solved board from corner to corner.
        let band = before.filter(|_| scene.position.status() == Status::Solved).map(|(_, age)| {
            (age.div_duration_f64(MOTION)
                * (S::size(board).width() + S::size(board).height()) as f64) as usize
        });
        let content = |pos: Pos| {
            let shown = match spread {
                Some((before, from, reach)) if pos.distance(from) > reach => before,
                _ => board,
            };
            let mut cell = self.style.cell(shown, pos, context);
            if band.is_some_and(|band| (pos.row() + pos.col()).abs_diff(band) <= 1) {
                cell.ground = cell.ground.marked(Hue::Green);
            }
            if let Some((_, badge)) = scene.cursors.iter().find(|(own, _)| *own == pos) {
                (cell.ground, cell.sign) = (Ground::Tint(badge.hue), Some(badge.letter));
            }
            match scene.overlay.get(pos) {
                Some(mark) => marks::marked(cell, mark, context),
                None => cell,
            }
        };
        self.cell_grid.draw(
            canvas,
            context.cursor,
            scene.position.ruling(),
            content,
            |canvas, pos, area, has_text| self.style.underlay(board, pos, canvas, area, has_text),
        );
    }

    fn rows_of_cursor(&self) -> Option<Rows> {
        self.cell_grid.rows_of_cursor([self.drawn_cursor?, self.cursor])
    }

    fn patch_cursor(&mut self, canvas: &mut Canvas<'_>, position: &dyn AnyBoard) {
        let Some((board, from)) = position.rules().zip(self.drawn_cursor.replace(self.cursor))
        else {
            return;
        };
        let context = CellContext {
            scale: self.cell_grid.scale(),
            theme: canvas.theme,
            cursor: Some(self.cursor),
            has_marks: false,
        };
        self.cell_grid.move_cursor(
            canvas,
            [from, self.cursor],
            |pos| self.style.cell(board, pos, context),
            |canvas, pos, area, has_text| self.style.underlay(board, pos, canvas, area, has_text),
        );
    }

    fn side_panel(&self, scene: &Scene<'_>, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let cursor = self.cursor().filter(|_| scene.shows_cursor);
        scene
            .position
            .rules()
            .map_or(area, |board| self.style.side_panel(board, cursor, canvas, area))
    }

    fn bindings(&self, position: &dyn AnyBoard, allows_assistance: bool) -> Vec<Binding> {
        position.rules().map_or(Vec::new(), |board| self.style.bindings(board, allows_assistance))
    }

    fn on_key(&mut self, position: &dyn AnyBoard, key: Key) -> Option<BoardAction> {
        let board = position.rules()?;
        let Some(direction) = direction(key).filter(|_| S::HAS_CURSOR) else {
            return self.style.on_key(board, key, &mut self.cursor);
        };
        let (from, has_shift) = (self.cursor, matches!(key, Key::ShiftArrow(_)));
        for _ in 0..if has_shift && !S::SELECTS { 3 } else { 1 } {
            self.cursor = S::size(board).step(self.cursor, direction).unwrap_or(self.cursor);
        }
        self.style.on_cursor(from, self.cursor, has_shift);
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

    fn on_drag(&mut self, x: u16, y: u16) {
        if let Some(pos) =
            self.cell_grid.cell_at(x, y).filter(|&pos| S::SELECTS && pos != self.cursor)
        {
            self.style.on_cursor(std::mem::replace(&mut self.cursor, pos), pos, true);
        }
    }

    fn on_view_key(&mut self, position: &dyn AnyBoard, key: Key) -> bool {
        position.rules().is_some_and(|board| self.style.on_view_key(board, key))
    }

    fn choices(&self, position: &dyn AnyBoard) -> Vec<Binding> {
        position.rules().map_or(Vec::new(), S::choices)
    }

    fn legend(&self, position: &dyn AnyBoard) -> Text {
        position.rules().map_or(Text::EMPTY, S::legend)
    }

    fn side_mark(&self, position: &dyn AnyBoard, side: Side, theme: Theme) -> Option<CellContent> {
        Some(S::side_mark(position.rules()?, side, theme))
    }

    fn moves_between(&self, before: &dyn AnyBoard, position: &dyn AnyBoard) -> bool {
        let boards = before.rules().zip(position.rules());
        position.status() == Status::Solved
            || boards.is_some_and(|(before, board)| S::spreads_from(before, board).is_some())
    }

    fn restarts(&self) -> bool {
        S::RESTARTS
    }

    fn view_binding(&self, position: &dyn AnyBoard) -> Option<Binding> {
        S::view_binding(position.rules()?)
    }

    fn hinted_move(&self, best: &AnyMove) -> AnyMove {
        S::hinted_move(best)
    }

    fn cursor(&self) -> Option<Pos> {
        S::HAS_CURSOR.then_some(self.cursor)
    }

    fn set_cursor(&mut self, pos: Pos) {
        self.style.deselect();
        self.cursor = pos;
    }
}
