//! A maze on the screen.

use super::cell_grid::{Frame, WALL_INK};
use super::{BoardAction, BoardStyle, CellContent, CellContext, Drawable, Scale, play};
use crate::frontend::tui::screen::{Binding, bind, direction, minor};
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::game::maze::{Move, Walk};
use crate::game::{AnyMove, refusal};
use crate::grid::{Direction, Pos, Size};
use crate::terminal::{Button, Key};
use crate::text::text;

#[derive(Default)]
pub(super) struct Corridors;

/// Straight on if that is open, and otherwise the only way that is not back.
fn onward(walk: &Walk) -> Option<Direction> {
    let back = walk.facing().map(Direction::opposite);
    let ahead: Vec<Direction> = walk.ways().filter(|&way| Some(way) != back).collect();
    match ahead[..] {
        [] => back,
        [only] => Some(only),
        _ => walk.facing().filter(|way| ahead.contains(way)),
    }
}

impl Drawable for Walk {
    type Style = Corridors;
}

impl BoardStyle for Corridors {
    type Rules = Walk;

    const HAS_CURSOR: bool = false;

    fn size(walk: &Walk) -> Size {
        walk.size()
    }

    fn focus(walk: &Walk) -> Pos {
        walk.here()
    }

    fn scales(_walk: &Walk) -> &'static [Scale] {
        const { &Scale::squares(Frame::Walled) }
    }

    fn cell(&self, walk: &Walk, pos: Pos, context: CellContext) -> CellContent {
        let [wall, fog] = match context.scale.height {
            1 => ["██", "░░"],
            2 => ["████\n████", "░░░░\n░░░░"],
            _ => ["██████\n██████\n██████", "░░░░░░\n░░░░░░\n░░░░░░"],
        };
        let unless_painted = |text| if context.theme.is_painted() { "" } else { text };
        match walk.symbol(pos) {
            // Without colour, a filled cell would pass for a wall.
            symbol @ ('@' | '+') if !context.theme.has_colour() => {
                CellContent::new(if symbol == '@' { "@" } else { "★" }, Ink::Strong, Ground::Page)
            }
            '@' => CellContent::new(
                "@",
                Ink::Strong,
                if context.theme.is_painted() { Ground::Tint(Hue::Amber) } else { Ground::CURSOR },
            ),
            '+' => CellContent::new("★", Ink::Strong, Ground::Fill(Hue::Red)),
            '#' => CellContent::new(unless_painted(wall), WALL_INK, Ground::Wall),
            '?' => CellContent::new(unless_painted(fog), Ink::DIM, Ground::Raised),
            _ if walk.is_trodden(pos) => CellContent::new("·", Ink::Text(Hue::Amber), Ground::Page),
            _ => CellContent::new("", Ink::Plain, Ground::Page),
        }
    }

    fn bindings(&self, _walk: &Walk, _allows_assistance: bool) -> Vec<Binding> {
        vec![
            bind("←↑↓→ WASD", text!(key_walk)),
            bind("Space", text!(key_run)),
            minor("Shift+arrow", text!(key_run_that_way)),
            minor("Mouse", text!(key_maze_mouse)),
        ]
    }

    fn on_key(&mut self, walk: &Walk, key: Key, _cursor: &mut Pos) -> Option<BoardAction> {
        match key {
            Key::ShiftArrow(way) => play(Move::Run(way)),
            Key::Enter | Key::Char(' ') => match onward(walk) {
                Some(way) => play(Move::Run(way)),
                None => Some(BoardAction::Refuse(refusal!(way_forks))),
            },
            _ => play(Move::Steps(vec![direction(key)?])),
        }
    }

    /// All the way that the hint has drawn, which ends at the next junction.
    fn hinted_move(best: &AnyMove) -> AnyMove {
        match best.typed() {
            Ok(Move::Steps(steps)) if steps.len() == 1 => Move::Run(steps[0]).into(),
            _ => best.clone(),
        }
    }

    fn on_click(&mut self, walk: &Walk, pos: Pos, _button: Button) -> Option<BoardAction> {
        play(walk.move_towards(pos)?)
    }
}
