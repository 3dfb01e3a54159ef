//! Stones on the lines of a wooden board, and the names that their players use.

use ratatui_core::layout::Rect;

use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::theme::{Ground, Ink};
use crate::game::Side;
use crate::game::inarow::Point;
use crate::grid::{Pos, Size};
use crate::text::{Text, ToText, text};

pub(super) fn colours(side: Side) -> (Ink, Ground) {
    if side == Side::X { (Ink::Black, Ground::Black) } else { (Ink::White, Ground::White) }
}

/// What a part of a sentence is called where the stones have their colours.
pub(super) fn renamed(text: &Text, size: Size) -> Option<Text> {
    match text {
        _ if *text == Side::X.to_text() => Some(text!(black)),
        _ if *text == Side::O.to_text() => Some(text!(white)),
        _ => renamed_points(text, size),
    }
}

/// The same where they are drawn as X and O.
pub(super) fn renamed_points(text: &Text, size: Size) -> Option<Text> {
    if let Some(pos) = Pos::of_text(text) {
        return Some(Point::of(pos, size).to_string().into());
    }
    let Text::Message { arguments, .. } = text else { return None };
    match arguments[..] {
        [(_, Text::Number(row))] if *text == text!(look_at_row, row) => {
            Some(text!(look_at_row, row = size.height() as i32 + 1 - row))
        }
        _ => None,
    }
}

/// The two lines through a point, which end at the board's edges.
pub(super) fn draw_lines(canvas: &mut Canvas<'_>, area: Rect, pos: Pos, size: Size) {
    let edge = |line: usize, lines: usize| usize::from(line > 0) + usize::from(line + 1 == lines);
    let (across, down) = (edge(pos.col(), size.width()), edge(pos.row(), size.height()));
    let (x, y) = (area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2);
    let span = |edge, start, middle, end| if edge == 0 { middle } else { start }..if edge == 2 { middle + 1 } else { end };
    // A cell of two rows has no middle row, so its line is an underline.
    let is_even = area.height == 2;
    for column in span(across, area.x, x, area.right()) {
        let (symbol, ink) = if is_even { (' ', Ink::Underline) } else { ('─', Ink::Line) };
        canvas.put(column, y, symbol, ink);
    }
    span(down, area.y, y, area.bottom()).for_each(|row| canvas.put(x, row, '│', Ink::Line));
    match is_even {
        true => canvas.put(x, y, if down == 0 { ' ' } else { '│' }, Ink::Underline),
        false => canvas.put(
            x,
            y,
            ['┌', '┬', '┐', '├', '┼', '┤', '└', '┴', '┘'][3 * down + across],
            Ink::Line,
        ),
    }
}

/// A round stone in a cell of two or three rows.
pub(super) fn draw_large(canvas: &mut Canvas<'_>, area: Rect, side: Side) {
    let (ink, ground) = colours(side);
    // Blocks rise from the bottom only, so the lower half is the wood, drawn over the stone.
    let (upper, lower) = if area.height == 2 {
        ("▅▇▅", "▃▁▃")
    } else {
        ("▂▅▆▅▂", "▆▃▂▃▆")
    };
    canvas.text(area, upper, ink);
    canvas.paint(Rect::new(area.x, area.y + 1, area.width - 1, area.height - 1), ground);
    canvas.text(Rect { y: area.bottom() - 1, height: 1, ..area }, lower, Ink::Wood);
}
