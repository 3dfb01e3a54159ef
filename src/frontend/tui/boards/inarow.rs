//! Tic-tac-toe and gomoku on the screen.

use ratatui_core::layout::Rect;

use super::cell_grid::Frame;
use super::{
    BoardAction, BoardStyle, CellContent, CellContext, Drawable, Scale, Scene, play, stones,
};
use crate::frontend::tui::canvas::{Canvas, Notation, after, below, row};
use crate::frontend::tui::screen::{Binding, bind};
use crate::frontend::tui::theme::{Ground, Hue, Ink, Theme};
use crate::game::inarow::{Board, Move, Point, Rule, Swap2};
use crate::game::{Rules, Side};
use crate::grid::{Pos, Size};
use crate::terminal::{Button, Key};
use crate::text::{Text, sentences, text};

const LARGE_X: &str = concat!(
    "██▄       ▄██\n",
    " ▀██▄   ▄██▀ \n",
    "   ▀██▄██▀   \n",
    "     ███     \n",
    "   ▄██▀██▄   \n",
    " ▄██▀   ▀██▄ \n",
    "██▀       ▀██",
);
const LARGE_O: &str = concat!(
    "   ▄█████▄   \n",
    " ▄█▀▀   ▀▀█▄ \n",
    "▄█▀       ▀█▄\n",
    "██         ██\n",
    "▀█▄       ▄█▀\n",
    " ▀█▄▄   ▄▄█▀ \n",
    "   ▀█████▀   ",
);

#[derive(Default)]
pub(super) struct Marks {
    shows_numbers: bool,
    /// The points whose numbers are shown, in order: the game's, or a line that is to come.
    order: Vec<Pos>,
    forbidden: Vec<Pos>,
}

/// A larger board has stones in place of noughts and crosses.
fn has_stones(board: &Board) -> bool {
    board.size().width().min(board.size().height()) >= 7
}

fn has_wood(theme: Theme) -> bool {
    theme.is_painted() && !theme.is_ascii()
}

fn mark_ink(side: Side) -> Ink {
    Ink::Bold(if side == Side::X { Hue::Orange } else { Hue::Blue })
}

/// A nought or a cross for a cell of so many rows.
pub(in crate::frontend::tui) fn mark(side: Side, rows: usize, theme: Theme) -> (&'static str, Ink) {
    let is_solid = !theme.is_ascii();
    let text = match (side, rows) {
        (Side::X, ..3) => "X",
        (Side::O, ..3) => "O",
        (Side::X, 9..) if is_solid => LARGE_X,
        (Side::O, 9..) if is_solid => LARGE_O,
        (Side::X, _) if is_solid => "▀▄ ▄▀\n  █  \n▄▀ ▀▄",
        (Side::O, _) if is_solid => "▄▀▀▀▄\n█   █\n▀▄▄▄▀",
        (Side::X, _) => "╲ ╱\n ╳ \n╱ ╲",
        (Side::O, _) => "/-\\\n| |\n\\-/",
    };
    (text, mark_ink(side))
}

fn small_stone(side: Side, theme: Theme) -> CellContent {
    match (has_wood(theme), theme.is_painted()) {
        (true, _) => CellContent::new("●", stones::colours(side).0, Ground::Wood),
        (false, true) => {
            CellContent::new(mark(side, 1, theme).0, Ink::Strong, stones::colours(side).1)
        }
        (false, false) => CellContent::new(mark(side, 1, theme).0, mark_ink(side), Ground::Wood),
    }
}

impl Marks {
    /// The stone on a point, played or still to come.
    fn stone(&self, board: &Board, pos: Pos) -> Option<Side> {
        let to_come =
            || self.number(pos).map(|number| Side::of_seat((board.stones() + number - 1) % 2));
        board.get(pos).or_else(to_come)
    }

    fn number(&self, pos: Pos) -> Option<usize> {
        Some(1 + self.order.iter().position(|&played| played == pos)?)
    }
}

impl Drawable for Board {
    type Style = Marks;
}

impl BoardStyle for Marks {
    type Rules = Board;

    const HAS_LOCAL_CURSOR: bool = true;

    fn legend(board: &Board) -> Text {
        let marks = if has_stones(board) { text!(stones_legend) } else { text!(inarow_legend) };
        sentences([Some(marks), (board.rule() == Rule::Renju).then_some(text!(renju_legend))])
    }

    fn size(board: &Board) -> Size {
        board.size()
    }

    fn focus(board: &Board) -> Pos {
        board.last_move().unwrap_or(board.size().centre())
    }

    fn scales(board: &Board) -> &'static [Scale] {
        const STONES: [Scale; 3] = Scale::squares(Frame::Lettered);
        const MARKS: [Scale; 6] = [
            Scale::new(27, 13, Frame::Open),
            Scale::new(19, 9, Frame::Open),
            Scale::new(11, 5, Frame::Open),
            Scale::new(7, 3, Frame::Open),
            Scale::new(3, 1, Frame::Open),
            Scale::new(2, 1, Frame::Bare),
        ];
        if has_stones(board) { &STONES } else { &MARKS }
    }

    fn notation(board: &Board, theme: Theme) -> Option<Notation> {
        let rename = if theme.is_painted() { stones::renamed } else { stones::renamed_points };
        has_stones(board).then(|| Notation { rename, size: board.size() })
    }

    fn prepare(&mut self, scene: &Scene<'_>) {
        let Some(board) = scene.position.rules::<Board>() else { return };
        self.order = if self.shows_numbers && scene.line.is_empty() {
            board.moves()
        } else {
            scene.line.into()
        };
        self.forbidden = board.forbidden().unwrap_or_default();
    }

    fn cell(&self, board: &Board, pos: Pos, context: CellContext) -> CellContent {
        let (CellContext { scale, theme, .. }, side) = (context, self.stone(board, pos));
        let ground = if has_stones(board) { Ground::Wood } else { Ground::Panel };
        let is_lined = has_stones(board) && has_wood(theme);
        let cell = match (side, self.number(pos)) {
            (None, _) if self.forbidden.contains(&pos) => {
                // In ASCII a cross would be an X.
                return CellContent::new(
                    if theme.is_painted() && !theme.is_ascii() { "×" } else { "!" },
                    Ink::Bold(Hue::Red),
                    ground,
                );
            }
            (None, _) if is_lined || (!has_stones(board) && scale.width > 2) => {
                return CellContent::new("", Ink::DIM, ground);
            }
            (None, _) => return CellContent::new("·", Ink::DIM, ground),
            (Some(_), Some(number)) if is_lined && scale.height > 1 => {
                CellContent::new(number.to_string(), Ink::Strong, ground)
            }
            (Some(side), Some(number)) => {
                let ink = if theme.is_painted() { Ink::Strong } else { mark_ink(side) };
                CellContent::new(format!("{:2}", number % 100), ink, stones::colours(side).1)
            }
            (Some(_), None) if is_lined && scale.height > 1 => {
                CellContent::new("", Ink::Strong, ground)
            }
            (Some(side), None) if has_stones(board) => small_stone(side, theme),
            (Some(side), None) => {
                let (text, ink) = mark(side, scale.height, theme);
                CellContent::new(text, ink, ground)
            }
        };
        match board.last_move() {
            _ if board.winning_line().contains(&pos) => {
                let ground = ground.marked(Hue::Green);
                CellContent {
                    ground,
                    ink: if has_stones(board) { cell.ink } else { Ink::Strong },
                    ..cell
                }
            }
            Some(last) if last == pos && is_lined && scale.height > 2 && cell.text.is_empty() => {
                CellContent::new("•", Ink::Bold(Hue::Red), ground)
            }
            Some(last) if last == pos && (scale.height == 1 || has_stones(board)) => {
                cell.signed('◂')
            }
            Some(last) if last == pos && !has_stones(board) => {
                CellContent { ground: Ground::Raised, ..cell.signed('◂') }
            }
            _ => cell,
        }
    }

    fn underlay(
        &self,
        board: &Board,
        pos: Pos,
        canvas: &mut Canvas<'_>,
        area: Rect,
        has_text: bool,
    ) {
        let is_numbered = has_text && self.number(pos).is_some();
        if !has_stones(board) || !has_wood(canvas.theme) || (is_numbered && area.height == 1) {
            return;
        }
        stones::draw_lines(canvas, area, pos, board.size());
        let Some(side) = self.stone(board, pos).filter(|_| area.height > 1) else { return };
        stones::draw_large(canvas, area, side);
        // Text goes in the upper of two rows, which then needs the stone's colour behind it.
        if is_numbered && area.height == 2 {
            canvas.paint(Rect { width: 3, ..area }, stones::colours(side).1);
        }
    }

    fn spreads_from(_before: &Board, board: &Board) -> Option<Pos> {
        board.winner().and(board.last_move())
    }

    fn side_mark(board: &Board, side: Side, theme: Theme) -> CellContent {
        match has_stones(board) {
            true => small_stone(side, theme),
            false => CellContent::new(mark(side, 1, theme).0, mark_ink(side), Ground::Raised),
        }
    }

    fn bindings(&self, board: &Board, _allows_assistance: bool) -> Vec<Binding> {
        let choices = Self::choices(board);
        let place = if choices.is_empty() { text!(key_place) } else { text!(key_play_white) };
        [bind("←↑↓→", text!(key_move)), bind("Enter", place)].into_iter().chain(choices).collect()
    }

    fn choices(board: &Board) -> Vec<Binding> {
        let black = board
            .swap2()
            .filter(|stage| stage.is_choice())
            .map(|_| bind("1", text!(key_take_black)));
        let two = (board.swap2() == Some(Swap2::Choice)).then(|| bind("2", text!(key_add_two)));
        black.into_iter().chain(two).collect()
    }

    fn view_binding(board: &Board) -> Option<Binding> {
        has_stones(board).then(|| bind("x", text!(key_numbers)).meaning(text!(key_numbers_about)))
    }

    fn on_view_key(&mut self, board: &Board, key: Key) -> bool {
        let is_own = key == Key::Char('x') && has_stones(board);
        self.shows_numbers ^= is_own;
        is_own
    }

    fn on_key(&mut self, board: &Board, key: Key, cursor: &mut Pos) -> Option<BoardAction> {
        match (key, board.swap2()) {
            (Key::Enter | Key::Char(' '), _) => play(Move::Stone(*cursor)),
            (Key::Char('1'), Some(stage)) if stage.is_choice() => play(Move::TakeBlack),
            (Key::Char('2'), Some(Swap2::Choice)) => play(Move::AddTwo),
            _ => None,
        }
    }

    fn on_click(&mut self, _board: &Board, pos: Pos, button: Button) -> Option<BoardAction> {
        (button == Button::Left).then(|| play(Move::Stone(pos)))?
    }

    /// The latest moves, two to a line.
    fn side_panel(
        &self,
        board: &Board,
        _cursor: Option<Pos>,
        canvas: &mut Canvas<'_>,
        area: Rect,
    ) -> Rect {
        if !has_stones(board) || area.width < 15 {
            return area;
        }
        let moves = board.moves();
        if moves.is_empty() {
            return area;
        }
        let lines = moves.len().div_ceil(2);
        let shown = lines.min(area.height.into());
        for (ply, &pos) in moves.iter().enumerate().skip(2 * (lines - shown)) {
            let line = row(area, ply / 2 + shown - lines);
            let ink = if ply + 1 == moves.len() { Ink::Bold(Hue::Amber) } else { Ink::Plain };
            canvas.text(line, format!("{:3}", ply / 2 * 2 + 1), Ink::DIM);
            canvas.text(
                after(line, 5 + ply % 2 * 6),
                Point::of(pos, board.size()).to_string(),
                ink,
            );
        }
        below(area, shown + 1)
    }
}
