//! What a sudoku's cell shows: its digit or its marks, its colour, and how it relates to the cursor.

use std::borrow::Cow;

use ratatui_core::layout::Rect;

use crate::frontend::tui::boards::{CellContent, CellContext, digit_text, numerals};
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::game::sudoku::{Cells, Digits, SIZE, Sheet};
use crate::grid::Pos;

pub(super) const CORNER_INK: Ink = Ink::Text(Hue::Purple);

/// The ground for each of a player's colours, from 1.
pub(super) fn colour(number: u8) -> Option<Ground> {
    use Ground::{Fill, Tint};
    use Hue::{Amber, Green, Orange, Purple, Red, Teal};
    let colours = [
        Tint(Green),
        Tint(Red),
        Tint(Amber),
        Tint(Purple),
        Tint(Orange),
        Tint(Teal),
        Fill(Green),
        Fill(Purple),
        Fill(Hue::Grey),
    ];
    colours.get(usize::from(number).checked_sub(1)?).copied()
}

/// Marks in their places on a keypad.
pub(super) fn keypad(marks: Digits, absent: &str) -> [String; 3] {
    let text = |digit| if marks.contains(digit) { digit_text(digit) } else { absent };
    [1, 4, 7].map(|first| [first, first + 1, first + 2].map(text).join(" "))
}

/// Marks in a row. If they do not all fit, the highlighted digit is among those that do.
fn in_a_row(marks: Digits, highlighted: Option<u8>, width: usize) -> String {
    let mut digits: Vec<u8> = marks.iter().collect();
    let is_cut = digits.len() > width;
    if is_cut {
        digits.sort_by_key(|&digit| Some(digit) != highlighted);
        digits.truncate(width.saturating_sub(1));
    }
    format!("{}{}", digits.into_iter().collect::<Digits>(), if is_cut { "+" } else { "" })
}

/// The columns that corner marks take at the right of a cell of one row.
fn corner_room(corners: Digits, centre: Digits, width: usize) -> usize {
    corners.len().min(width - centre.len().min(width / 2))
}

fn ground(sheet: &Sheet, pos: Pos, selected: Cells, context: CellContext) -> Ground {
    let (cell, cursor) = (SIZE.index(pos), context.cursor.filter(|_| !context.has_marks));
    let shade = !context.scale.is_ruled() && cell % 2 == 1
        || sheet.constraints().on_diagonals().contains(cell);
    let digit = sheet.grid().get(pos);
    match (colour(sheet.colour(cell)), cursor) {
        _ if selected.contains(cell) && context.cursor.is_some() => Ground::Fill(Hue::Blue),
        _ if digit.is_some() && sheet.clashes_at(cell) => Ground::Fill(Hue::Red),
        (Some(colour), _) => colour,
        (_, Some(cursor)) if digit.is_some() && digit == sheet.grid().get(cursor) => {
            Ground::Tint(Hue::Grey)
        }
        (_, Some(cursor)) if sheet.constraints().peers(SIZE.index(cursor)).contains(cell) => {
            Ground::Peer(shade)
        }
        _ => Ground::Paper(shade),
    }
}

/// Where grounds cannot tell them apart, a selected cell has a sign, and a coloured one a letter.
pub(super) fn content(
    sheet: &Sheet,
    pos: Pos,
    selected: Cells,
    context: CellContext,
) -> CellContent {
    let (cell, content) = (SIZE.index(pos), digit_or_marks(sheet, pos, selected, context));
    match sheet.colour(cell) {
        _ if context.theme.is_painted() => content,
        _ if selected.contains(cell) => content.signed('*'),
        0 => content,
        colour => content.signed(char::from(b'a' + colour - 1)),
    }
}

fn digit_or_marks(sheet: &Sheet, pos: Pos, selected: Cells, context: CellContext) -> CellContent {
    let (cell, scale, ground) =
        (SIZE.index(pos), context.scale, ground(sheet, pos, selected, context));
    let Some(digit) = sheet.grid().get(pos) else {
        let (marks, corners) = (sheet.marks(cell), sheet.corners(cell));
        let highlighted = context.cursor.and_then(|cursor| sheet.grid().get(cursor));
        let is_lit = highlighted.is_some_and(|digit| marks.contains(digit));
        let text = match (marks, scale.height) {
            // With no room for marks, a sign says that there are some, and the panel lists them.
            _ if scale.width < 3 => {
                (if marks.is_empty() && corners.is_empty() { "·" } else { "+" }).into()
            }
            (Digits::NONE, _) => String::new(),
            // A lone mark keeps to the left, so that it is never taken for an answer.
            (_, 1) => {
                let room = scale.width - corner_room(corners, marks, scale.width);
                format!("{:1$}", in_a_row(marks, highlighted, room), scale.width)
            }
            _ if corners.is_empty() => keypad(marks, " ").join("\n"),
            _ => in_a_row(marks, highlighted, scale.width),
        };
        return CellContent::new(
            text,
            if is_lit { Ink::Text(Hue::Green) } else { Ink::DIM },
            ground,
        );
    };
    let is_given = sheet.givens().get(pos).is_some() || sheet.is_draft();
    let text = match scale.height {
        // Brackets tell an answer from a lone 5 in the middle of the marks.
        3.. if context.theme.is_ascii() && is_given => Cow::from(format!("[{digit}]")),
        3.. if context.theme.is_ascii() => format!("({digit})").into(),
        _ => numerals::fitting(digit, context, is_given).into(),
    };
    let content =
        CellContent::new(text, if is_given { Ink::Strong } else { Ink::Text(Hue::Blue) }, ground);
    if sheet.clashes_at(cell) { content.signed('!') } else { content }
}

/// In a tall cell they go round its edge, corners first. In a low one they are raised, at its right.
pub(super) fn draw_corners(sheet: &Sheet, pos: Pos, canvas: &mut Canvas<'_>, area: Rect) {
    const PLACES: [(u16, u16); 9] =
        [(0, 0), (6, 0), (0, 2), (6, 2), (3, 0), (3, 2), (1, 0), (5, 0), (1, 2)];
    let cell = SIZE.index(pos);
    let corners = sheet.corners(cell);
    if corners.is_empty() || area.width < 3 {
        return;
    }
    if area.height > 1 {
        for ((x, y), digit) in PLACES.into_iter().zip(corners.iter()) {
            canvas.put(area.x + x, area.y + y, char::from(b'0' + digit), CORNER_INK);
        }
        return;
    }
    let text = in_a_row(corners, None, corner_room(corners, sheet.marks(cell), area.width.into()));
    for (x, symbol) in (0..area.right()).rev().zip(text.chars().rev()) {
        let raised = symbol.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
        canvas.put(
            x,
            area.y,
            raised.filter(|_| !canvas.theme.is_ascii()).unwrap_or(symbol),
            CORNER_INK,
        );
    }
}
