//! Every racer's board, side by side.

use std::sync::Arc;

use ratatui_core::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use crate::frontend::tui::boards::{BoardWidget, Overlay, Scale, Scene, board_for};
use crate::frontend::tui::canvas::{Canvas, after, below, centred, row};
use crate::frontend::tui::screen::{Binding, bind, stepped};
use crate::frontend::tui::theme::{Ground, Ink};
use crate::game::AnyBoard;
use crate::grid::{Direction, Size};
use crate::text::{Text, text};

const GAP: usize = 2;
/// Room for a name and a time.
const LEAST_WIDTH: usize = 20;

pub(super) struct Tile {
    pub(super) name: Text,
    pub(super) standing: Text,
    pub(super) ink: Ink,
    pub(super) position: Arc<dyn AnyBoard>,
}

#[derive(Default)]
pub(super) struct Gallery {
    /// One for each place on the screen.
    widgets: Vec<Box<dyn BoardWidget>>,
    first: usize,
    /// As last drawn, some boards found no room.
    has_more: bool,
}

/// The largest scale at which all fit. Failing that, the smallest, for as many as fit and at least
/// two, which then scroll. Returns it with the size of a board, and the number across and down.
fn plan(extents: &[(Scale, Size)], area: Rect, racers: usize) -> Option<(Scale, Size, Size)> {
    let (width, height) = (usize::from(area.width) + GAP, usize::from(area.height));
    let room = |board: Size| {
        Size::new(width / (board.width().max(LEAST_WIDTH) + GAP), height / (board.height() + 1))
    };
    let fitting = extents.iter().find(|&&(_, board)| room(board).area() >= racers);
    let &(scale, board) = fitting.or(extents.last())?;
    let across = room(board).width().max(2).min(racers);
    let down = racers.div_ceil(across).min(room(board).height().max(1));
    let shown =
        Size::new(board.width().min(width / across - GAP), board.height().min(height / down - 1));
    Some((scale, shown, Size::new(across.min(racers.div_ceil(down)), down)))
}

impl Gallery {
    pub(super) fn binding(&self) -> Option<Binding> {
        self.has_more.then(|| bind("↑↓", text!(key_other_boards)))
    }

    /// Returns whether the key was for it.
    pub(super) fn scroll(&mut self, way: Option<Direction>, racers: usize) -> bool {
        let way = way.filter(|way| self.has_more && matches!(way, Direction::Up | Direction::Down));
        way.inspect(|&way| self.first = stepped(self.first, racers, way)).is_some()
    }

    /// Returns the room below them.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        racers: usize,
        tile: impl Fn(usize) -> Option<Tile>,
    ) -> Rect {
        let (area, overlay) = (area.inner(Margin::new(1, 0)), Overlay::default());
        let extents = tile(0).and_then(|tile| {
            Some(board_for(&*tile.position)?.extents(&*tile.position, canvas.theme))
        });
        let Some((scale, board, grid)) = plan(&extents.unwrap_or_default(), area, racers) else {
            return area;
        };
        self.has_more = grid.area() < racers;
        let (width, height) = (board.width().max(LEAST_WIDTH), board.height() + 1);
        let pitch = height + usize::from((height + 1) * grid.height() <= area.height.into());
        let block = centred(area, (width + GAP) * grid.width() - GAP, pitch * grid.height());
        for (place, pos) in grid.cells().take(racers).enumerate() {
            let Some(tile) = tile((place + if self.has_more { self.first } else { 0 }) % racers)
            else {
                continue;
            };
            let corner = after(below(block, pos.row() * pitch), pos.col() * (width + GAP));
            let frame =
                Rect { width: width as u16, height: height as u16, ..corner }.intersection(area);
            canvas.paint(row(frame, 0), Ground::Raised);
            let rest = canvas.text(after(frame, 1), &tile.name, Ink::Strong);
            let standing = format!("{} ", canvas.words(&tile.standing));
            if standing.width() < rest.width.into() {
                canvas.text_right(rest, standing, tile.ink);
            }
            if self.widgets.len() <= place {
                self.widgets.extend(board_for(&*tile.position));
            }
            if let Some(widget) = self.widgets.get_mut(place) {
                widget.draw(
                    canvas,
                    centred(below(frame, 1), board.width(), board.height()),
                    scale,
                    &Scene::of(&*tile.position, &overlay),
                );
            }
        }
        below(area, usize::from(block.bottom() - area.y))
    }
}
