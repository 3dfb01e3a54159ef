//! Minesweeper on the screen.

use super::cell_grid::Frame;
use super::{
    BoardAction, BoardStyle, CellContent, CellContext, Drawable, Scale, Scene, digit_text,
    numerals, play,
};
use crate::frontend::tui::screen::{Binding, bind, minor};
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::game::Rules;
use crate::game::mines::formats::Board;
use crate::game::mines::{Field, Move};
use crate::grid::{Pos, Size};
use crate::terminal::{Button, Key};
use crate::text::{Text, text};

const NUMBER_HUES: [Hue; 8] =
    [Hue::Blue, Hue::Green, Hue::Red, Hue::Purple, Hue::Orange, Hue::Teal, Hue::Amber, Hue::Grey];
/// More cells than a chord opens.
const LEAST_OPENING: usize = 9;

#[derive(Default)]
pub(super) struct Tiles {
    /// Asking the field would count its open cells again for each cell.
    is_over: bool,
}

/// Opening a number chords it.
fn open(field: &Field, pos: Pos) -> Option<BoardAction> {
    play(if field.view().number(pos).is_some() { Move::Chord(pos) } else { Move::Open(pos) })
}

impl Drawable for Field {
    type Style = Tiles;
}

impl BoardStyle for Tiles {
    type Rules = Field;

    const HAS_LOCAL_CURSOR: bool = true;
    const RESTARTS: bool = true;

    fn legend(_field: &Field) -> Text {
        text!(mines_legend)
    }

    fn size(field: &Field) -> Size {
        field.view().size()
    }

    fn focus(field: &Field) -> Pos {
        field.focus()
    }

    fn scales(_field: &Field) -> &'static [Scale] {
        const { &Scale::squares(Frame::Bare) }
    }

    fn prepare(&mut self, scene: &Scene<'_>) {
        self.is_over = scene.position.status().is_over();
    }

    #[inline]
    fn cell(&self, field: &Field, pos: Pos, context: CellContext) -> CellContent {
        let CellContext { scale, theme, cursor, .. } = context;
        let shade = (pos.row() + pos.col()) % 2 == 1;
        let (hidden, opened) = (Ground::Hidden(shade), Ground::Paper(shade && scale.height > 1));
        let [flag, mine] = match scale.height {
            3.. if !theme.is_ascii() => ["▐█▄ \n▐▀  \n▐   ", "╲┃╱\n━█━\n╱┃╲"],
            2 if !theme.is_ascii() => ["▐▀▀\n▟▖ ", "▗▄▖\n▝▀▘"],
            _ => ["⚑", "✱"],
        };
        let is_mine = self
            .is_over
            .then(|| field.revealed())
            .flatten()
            .map(|minefield| minefield.is_mine(pos));
        match (field.view().number(pos), field.is_flagged(pos), is_mine) {
            (Some(0), ..) => {
                CellContent::new(if theme.is_painted() { "" } else { "·" }, Ink::DIM, opened)
            }
            (Some(number), ..) => CellContent::new(
                if theme.is_painted() {
                    numerals::fitting(number, context, true)
                } else {
                    digit_text(number)
                },
                Ink::Bold(NUMBER_HUES[usize::from(number) - 1]),
                opened,
            ),
            _ if field.blast() == Some(pos) => {
                CellContent::new(mine, Ink::Strong, Ground::Fill(Hue::Red)).signed('!')
            }
            (_, true, Some(false)) => CellContent::new("×", Ink::Strong, Ground::Fill(Hue::Amber)),
            (_, _, Some(true)) if field.blast().is_none() => {
                CellContent::new(flag, Ink::Bold(Hue::Green), hidden)
            }
            (_, true, _) => CellContent::new(flag, Ink::Bold(Hue::Amber), hidden),
            (_, _, Some(true)) => CellContent::new(
                mine,
                Ink::Strong,
                if theme.is_painted() { Ground::Tint(Hue::Red) } else { hidden },
            ),
            // The cursor hides the ground that would tell a hidden cell from an empty one.
            _ if !theme.is_painted() || cursor == Some(pos) => {
                CellContent::new("■", Ink::DIM, hidden)
            }
            _ => CellContent::new("", Ink::Line, hidden),
        }
    }

    fn spreads_from(before: &Field, field: &Field) -> Option<Pos> {
        let is_opening = field.progress().done >= before.progress().done + LEAST_OPENING;
        (is_opening || field.blast().is_some()).then(|| field.focus())
    }

    fn bindings(&self, _field: &Field, allows_assistance: bool) -> Vec<Binding> {
        let mut bindings = vec![
            bind("←↑↓→", text!(key_move)),
            bind("Enter", text!(key_open_cell)),
            bind("f", text!(key_flag)).meaning(text!(key_flag_about)),
            minor("c", text!(key_chord)),
            minor("Mouse", text!(key_mines_mouse)),
        ];
        bindings.extend(
            allows_assistance.then_some(bind("p", text!(key_odds)).meaning(text!(key_odds_about))),
        );
        bindings
    }

    fn on_key(&mut self, field: &Field, key: Key, cursor: &mut Pos) -> Option<BoardAction> {
        match key {
            Key::Enter | Key::Char(' ') => open(field, *cursor),
            Key::Char('f') => play(Move::Flag(*cursor)),
            Key::Char('c') => play(Move::Chord(*cursor)),
            Key::Char('p') => Some(BoardAction::Odds),
            _ => None,
        }
    }

    fn on_paste(&mut self, _field: &Field, text: &str) -> Option<BoardAction> {
        Some(
            text.parse()
                .map_or_else(BoardAction::Refuse, |board: Board| BoardAction::Open(board.words())),
        )
    }

    fn on_click(&mut self, field: &Field, pos: Pos, button: Button) -> Option<BoardAction> {
        match button {
            Button::Left => open(field, pos),
            Button::Right => play(Move::Flag(pos)),
            Button::Middle => play(Move::Chord(pos)),
        }
    }
}
