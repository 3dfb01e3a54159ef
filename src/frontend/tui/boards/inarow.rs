//! Tic-tac-toe and gomoku on the screen.

use super::cell_grid::Frame;
use super::{BoardAction, BoardStyle, CellContent, CellContext, Drawable, Scale, play};
use crate::frontend::tui::screen::{Binding, bind};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::Side;
use crate::game::inarow::{Board, Move};
use crate::grid::{Pos, Size};
use crate::terminal::{Button, Key};
use crate::text::{Text, text};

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
pub(super) struct Marks;

pub(in crate::frontend::tui) fn side_ink(side: Side) -> Ink {
    Ink::Bold(if side == Side::X { Hue::Orange } else { Hue::Blue })
}

impl Drawable for Board {
    type Style = Marks;
}

impl BoardStyle for Marks {
    type Rules = Board;

    const LEGEND: Text = text!(inarow_legend);

    fn size(board: &Board) -> Size {
        board.size()
    }

    fn focus(board: &Board) -> Pos {
        board.last_move().unwrap_or(board.size().centre())
    }

    fn scales(&mut self, _board: &Board) -> &'static [Scale] {
        const {
            &[
                Scale::new(23, 11, Frame::Open),
                Scale::new(11, 5, Frame::Open),
                Scale::new(7, 3, Frame::Open),
                Scale::new(3, 1, Frame::Ruled),
                Scale::new(2, 1, Frame::Bare),
            ]
        }
    }

    fn cell(&self, board: &Board, pos: Pos, context: CellContext) -> CellContent {
        let Some(side) = board.get(pos) else {
            return CellContent::new(if context.scale.width == 2 { "·" } else { "" }, Ink::DIM);
        };
        let is_solid = context.scale.height > 3 && !context.theme.is_ascii();
        let text = match (side, context.scale.height) {
            (Side::X, 1) => "X",
            (Side::O, 1) => "O",
            (Side::X, 11..) if is_solid => LARGE_X,
            (Side::O, 11..) if is_solid => LARGE_O,
            (Side::X, _) if is_solid => "▀▄ ▄▀\n  █  \n▄▀ ▀▄",
            (Side::O, _) if is_solid => "▄▀▀▀▄\n█   █\n▀▄▄▄▀",
            (Side::X, _) => "╲ ╱\n ╳ \n╱ ╲",
            (Side::O, _) if context.theme.is_ascii() => "/-\\\n| |\n\\-/",
            (Side::O, _) => "╭───╮\n│   │\n╰───╯",
        };
        match board.last_move() {
            _ if board.winning_line().contains(&pos) => {
                CellContent::new(text, Ink::Fill(Hue::Green))
            }
            Some(last) if last == pos => CellContent::new(text, side_ink(side)).signed('◂'),
            _ => CellContent::new(text, side_ink(side)),
        }
    }

    fn bindings(&self, _board: &Board, _allows_assistance: bool) -> Vec<Binding> {
        vec![bind("←↑↓→", text!(key_move)), bind("Enter", text!(key_place))]
    }

    fn on_key(&mut self, _board: &Board, key: Key, cursor: &mut Pos) -> Option<BoardAction> {
        matches!(key, Key::Enter | Key::Char(' ')).then(|| play(Move(*cursor)))?
    }

    fn on_click(&mut self, _board: &Board, pos: Pos, button: Button) -> Option<BoardAction> {
        (button == Button::Left).then(|| play(Move(pos)))?
    }
}
