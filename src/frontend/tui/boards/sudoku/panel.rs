//! Beside a sudoku: the cursor's cage, the digits that are left, what a digit key enters, and the cursor's marks in full.

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::MODES;
use super::cells::{CORNER_INK, colour, keypad};
use crate::frontend::tui::boards::digit_text;
use crate::frontend::tui::boards::rules::CAPTION_INK;
use crate::frontend::tui::canvas::{Canvas, ClickTarget, after, below, left, row};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::sudoku::{Entry, SIZE, Sheet};
use crate::grid::Pos;
use crate::terminal::Key;
use crate::text::text;

/// Draws as many of its parts as there is room for, and returns the area that is left.
pub(super) fn draw(
    sheet: &Sheet,
    mode: Entry,
    cursor: Pos,
    canvas: &mut Canvas<'_>,
    area: Rect,
) -> Rect {
    let (cell, gap) = (SIZE.index(cursor), usize::from(area.height >= 12));
    let rest = draw_cage(sheet, cell, canvas, area);
    let mut rest = below(draw_modes(mode, canvas, rest), gap);
    let marks = [(sheet.marks(cell), Ink::Plain), (sheet.corners(cell), CORNER_INK)];
    if rest.height >= 6 && rest.width >= 17 {
        rest = below(draw_digits(sheet, mode, canvas, rest), gap);
    }
    for (place, (marks, ink)) in
        marks.into_iter().enumerate().filter(|(_, (marks, _))| !marks.is_empty())
    {
        match rest.height {
            0 => {}
            1 if rest.width >= 19 => {
                _ = canvas.text(after(rest, 10 * place), marks.to_string(), ink)
            }
            1 | 2 if place < rest.height.into() => {
                _ = canvas.text(row(rest, place), marks.to_string(), ink)
            }
            1 | 2 => {}
            _ => (0..).zip(keypad(marks, "·")).for_each(|(line, text)| {
                _ = canvas.text(after(row(rest, line), 8 * place), text, ink)
            }),
        }
    }
    below(rest, 3 * usize::from(marks.iter().any(|(marks, _)| !marks.is_empty())))
}

/// The combinations that have the digits written so far. It takes the same rows for any cage, so that
/// nothing below it jumps as the cursor moves.
fn draw_cage(sheet: &Sheet, cell: usize, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let (constraints, rows) =
        (sheet.constraints(), usize::from(area.height).min(if area.width < 30 { 4 } else { 3 }));
    if constraints.cages().is_empty() || area.is_empty() {
        return area;
    }
    if let Some((cage, sum)) = constraints.cage_of(cell).and_then(|cage| Some((cage, cage.sum?))) {
        let heading = canvas.words(&text!(cage_heading, sum, n = cage.cells.len())).into_owned();
        canvas.text(row(area, 0), &heading, CAPTION_INK);
        let (mut line, mut place) = (after(row(area, 0), heading.width() + 1), 0);
        let mut sets = cage.combinations(constraints.digits(), sheet.grid()).peekable();
        while let Some(set) = sets.next() {
            if usize::from(line.width) < set.len() && place + 1 < rows {
                (line, place) = (row(area, place + 1), place + 1);
            }
            let room = set.len() + 2 * usize::from(place + 1 == rows && sets.peek().is_some());
            if usize::from(line.width) < room {
                canvas.text(line, "+", Ink::DIM);
                break;
            }
            canvas.text(line, set.to_string(), Ink::Strong);
            line = after(line, set.len() + 1);
        }
    }
    below(area, rows)
}

fn draw_modes(mode: Entry, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let (mut rest, mut line) = (area, row(area, 0));
    let is_short = area.height < 5 && area.width < 42;
    for (entry, key) in
        MODES.into_iter().filter(|&(entry, _)| !area.is_empty() && (!is_short || entry == mode))
    {
        let name = match entry {
            Entry::Digit => text!(mode_digit),
            Entry::Centre => text!(mode_centre),
            Entry::Corner => text!(mode_corner),
            Entry::Colour => text!(mode_colour),
        };
        let name = format!("{key} {}", canvas.words(&name));
        if name.width() > line.width.into() {
            rest = below(rest, 1);
            line = row(rest, 0);
        }
        canvas.clickable(left(line, name.width()), ClickTarget::Key(Key::Char(key)));
        canvas.text(line, &name, if entry == mode { Ink::CURSOR } else { Ink::DIM });
        line = after(line, name.width().max(8) + 1 + usize::from(area.width >= 20));
    }
    below(rest, 1)
}

fn draw_digits(sheet: &Sheet, mode: Entry, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let pitch = if area.width >= 27 { 3 } else { 2 };
    let last = if mode == Entry::Colour { 9 } else { sheet.constraints().side() as u8 };
    for digit in 1..=last {
        let (column, remaining) =
            (after(area, usize::from(digit - 1) * pitch), sheet.remaining(digit));
        let key = left(row(column, 0), 2);
        colour(digit)
            .filter(|_| mode == Entry::Colour)
            .into_iter()
            .for_each(|ground| canvas.paint(key, ground));
        canvas.clickable(
            Rect { height: 2, ..key },
            ClickTarget::Key(Key::Char(char::from(b'0' + digit))),
        );
        canvas.text(key, digit_text(digit), if remaining == 0 { Ink::DIM } else { Ink::Strong });
        match remaining {
            _ if usize::from(digit) > sheet.constraints().side() => continue,
            0 => canvas.text(row(column, 1), "✓", Ink::Text(Hue::Green)),
            _ => canvas.text(row(column, 1), digit_text(remaining as u8), Ink::DIM),
        };
    }
    canvas.text(row(area, 2), text!(left_to_place), Ink::DIM);
    below(area, 3)
}
