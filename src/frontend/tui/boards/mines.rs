//! Minesweeper on the screen.

use super::cell_grid::Frame;
use super::{
    BoardAction, BoardStyle, CellContent, CellContext, Drawable, Scale, digit_text, numerals, play,
};
use crate::frontend::tui::screen::{Binding, bind, minor};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::mines::{Field, Move};
use crate::grid::{Pos, Size};
use crate::terminal::{Button, Key};
use crate::text::{Text, text};

const NUMBER_HUES: [Hue; 8] =
    [Hue::Blue, Hue::Green, Hue::Red, Hue::Purple, Hue::Orange, Hue::Teal, Hue::Amber, Hue::Grey];

#[derive(Default)]
pub(super) struct Tiles;

/// Opening a number chords it.
fn open(field: &Field, pos: Pos) -> Option<BoardAction> {
    play(if field.view().number(pos).is_some() { Move::Chord(pos) } else { Move::Open(pos) })
}

/// A small tile's symbols must stay constants: choosing them for each of 480 cells shows in the cost of a key.
#[inline(always)]
fn tile<const IS_LARGE: bool>(field: &Field, pos: Pos, context: CellContext) -> CellContent {
    let is_mine = field.revealed().map(|minefield| minefield.is_mine(pos));
    let is_ruled = context.scale.width > 2;
    let [hidden, flag, mine] = match IS_LARGE {
        true => ["▄▄▄▄▄\n█████\n▀▀▀▀▀", "▐█▄\n▐▀ \n▐  ", "╲┃╱\n━█━\n╱┃╲"],
        false => ["■", "⚑", "✱"],
    };
    match (field.view().number(pos), field.is_flagged(pos), is_mine) {
        (Some(0), ..) => CellContent::new(if is_ruled { "" } else { "·" }, Ink::DIM),
        (Some(number), ..) => CellContent::new(
            if IS_LARGE { numerals::fitting(number, context, true) } else { digit_text(number) },
            Ink::Bold(NUMBER_HUES[usize::from(number) - 1]),
        ),
        _ if field.blast() == Some(pos) => CellContent::new(mine, Ink::Fill(Hue::Red)).signed('!'),
        (_, true, Some(false)) => CellContent::new("×", Ink::Bold(Hue::Amber)),
        (_, _, Some(true)) if field.blast().is_none() => {
            CellContent::new(flag, Ink::Bold(Hue::Green))
        }
        (_, true, _) => CellContent::new(flag, Ink::Bold(Hue::Red)),
        (_, _, Some(true)) => CellContent::new(mine, Ink::Strong),
        _ => CellContent::new(hidden, Ink::DIM),
    }
}

#[cold]
fn large_tile(field: &Field, pos: Pos, context: CellContext) -> CellContent {
    tile::<true>(field, pos, context)
}

impl Drawable for Field {
    type Style = Tiles;
}

impl BoardStyle for Tiles {
    type Rules = Field;

    const LEGEND: Text = text!(mines_legend);

    fn size(field: &Field) -> Size {
        field.view().size()
    }

    fn focus(field: &Field) -> Pos {
        field.focus()
    }

    fn scales(&mut self, _field: &Field) -> &'static [Scale] {
        const {
            &[
                Scale::new(7, 3, Frame::Ruled),
                Scale::new(3, 1, Frame::Ruled),
                Scale::new(2, 1, Frame::Bare),
            ]
        }
    }

    #[inline]
    fn cell(&self, field: &Field, pos: Pos, context: CellContext) -> CellContent {
        if context.scale.height > 1 && !context.theme.is_ascii() {
            return large_tile(field, pos, context);
        }
        tile::<false>(field, pos, context)
    }

    fn bindings(&self, _field: &Field, allows_assistance: bool) -> Vec<Binding> {
        let mut bindings = vec![
            bind("←↑↓→", text!(key_move)),
            bind("Enter", text!(key_open)),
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

    fn on_click(&mut self, field: &Field, pos: Pos, button: Button) -> Option<BoardAction> {
        match button {
            Button::Left => open(field, pos),
            Button::Right => play(Move::Flag(pos)),
            Button::Middle => play(Move::Chord(pos)),
        }
    }
}
