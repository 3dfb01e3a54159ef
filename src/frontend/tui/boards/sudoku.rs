//! Sudoku on the screen, with pencil marks.

use std::borrow::Cow;

use ratatui_core::layout::Rect;

use super::cell_grid::Frame;
use super::{
    BoardAction, BoardStyle, CellContent, CellContext, Drawable, Scale, digit_text, numerals, play,
};
use crate::frontend::tui::canvas::{Canvas, ClickTarget, after, below, left, row};
use crate::frontend::tui::screen::{Binding, bind, minor};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::sudoku::formats::read_pasted;
use crate::game::sudoku::{Digits, Move, SIZE, Sheet};
use crate::grid::{Pos, Size};
use crate::terminal::{Button, Key};
use crate::text::{Text, text};

const SCALES: [Scale; 5] = [
    Scale::new(7, 3, Frame::Boxed),
    Scale::new(5, 3, Frame::Boxed),
    Scale::new(5, 1, Frame::Boxed),
    Scale::new(3, 1, Frame::Boxed),
    Scale::new(2, 1, Frame::Banded),
];
const NARROW_SCALES: [Scale; 4] = [SCALES[0], SCALES[1], SCALES[3], SCALES[4]];

#[derive(Default)]
pub(super) struct Squares {
    is_pencil: bool,
    /// Once cells have been widened for their marks they stay so, or the board would jump about.
    is_wide: bool,
}

/// Marks in their places on a keypad.
fn keypad(marks: Digits, gap: &str) -> String {
    let line = |first: u8| {
        (first..first + 3)
            .map(|digit| if marks.contains(digit) { digit_text(digit) } else { " " })
            .collect::<Vec<_>>()
            .join(gap)
    };
    [1, 4, 7].map(line).join("\n")
}

/// Marks in a row. If they do not all fit, the highlighted digit is among those that do.
fn in_a_row(marks: Digits, highlighted: Option<u8>, width: usize) -> String {
    let mut digits: Vec<u8> = marks.iter().collect();
    let is_cut = digits.len() > width;
    if is_cut {
        digits.sort_by_key(|&digit| Some(digit) != highlighted);
        digits.truncate(width - 1);
    }
    // A lone mark keeps to the left, so that it is never taken for an answer.
    format!(
        "{:width$}",
        format!("{}{}", digits.into_iter().collect::<Digits>(), if is_cut { "+" } else { "" })
    )
}

impl Drawable for Sheet {
    type Style = Squares;
}

impl BoardStyle for Squares {
    type Rules = Sheet;

    const LEGEND: Text = text!(sudoku_legend);

    fn size(_sheet: &Sheet) -> Size {
        SIZE
    }

    fn focus(sheet: &Sheet) -> Pos {
        sheet.grid().holding(0).positions().next().unwrap_or_default()
    }

    fn scales(&mut self, sheet: &Sheet) -> &'static [Scale] {
        self.is_wide = self.is_wide || (0..81).any(|cell| sheet.marks(cell).len() > 3);
        if self.is_wide { &SCALES } else { &NARROW_SCALES }
    }

    fn cell(&self, sheet: &Sheet, pos: Pos, context: CellContext) -> CellContent {
        let (cell, Scale { width, height, .. }) = (SIZE.index(pos), context.scale);
        let highlighted = context.cursor.and_then(|cursor| sheet.grid().get(cursor));
        let Some(digit) = sheet.grid().get(pos) else {
            let marks = sheet.marks(cell);
            let ink = if highlighted.is_some_and(|digit| marks.contains(digit)) {
                Ink::Bold(Hue::Amber)
            } else {
                Ink::DIM
            };
            return match (marks, height) {
                (Digits::NONE, _) => CellContent::new(if width < 3 { "·" } else { "" }, ink),
                // With no room for marks, a sign says that there are some, and the panel lists them.
                _ if width < 3 => CellContent::new("+", ink),
                (_, 1) => CellContent::new(in_a_row(marks, highlighted, width), ink),
                _ => CellContent::new(keypad(marks, if width > 5 { " " } else { "" }), ink),
            };
        };
        let is_given = sheet.givens().get(pos).is_some() || sheet.is_draft();
        let text = match height {
            // Brackets tell an answer from a lone 5 in the middle of the marks.
            3.. if context.theme.is_ascii() && is_given => Cow::from(format!("[{digit}]")),
            3.. if context.theme.is_ascii() => format!("({digit})").into(),
            _ => numerals::fitting(digit, context, is_given).into(),
        };
        match highlighted {
            _ if sheet.grid().clashes_at(cell) => {
                CellContent::new(text, Ink::Fill(Hue::Red)).signed('!')
            }
            Some(same) if same == digit => CellContent::new(text, Ink::Fill(Hue::Grey)),
            _ => CellContent::new(text, if is_given { Ink::Strong } else { Ink::Text(Hue::Blue) }),
        }
    }

    fn bindings(&self, sheet: &Sheet, allows_assistance: bool) -> Vec<Binding> {
        if sheet.is_draft() {
            return vec![
                bind("1-9", text!(key_digit)),
                bind("0 .", text!(key_blank)),
                bind("Enter", text!(key_play_it)),
                minor("←↑↓→", text!(key_move)),
            ];
        }
        let mut bindings = vec![
            minor("←↑↓→", text!(key_move)),
            bind("1-9", if self.is_pencil { text!(key_mark) } else { text!(key_write) }),
            bind("0", text!(key_erase)),
            bind("p", if self.is_pencil { text!(key_pen) } else { text!(key_pencil) })
                .meaning(text!(key_pencil_about)),
        ];
        bindings.extend(
            allows_assistance
                .then_some(bind("c", text!(key_candidates)).meaning(text!(key_candidates_about))),
        );
        bindings
    }

    fn on_key(&mut self, sheet: &Sheet, key: Key, cursor: &mut Pos) -> Option<BoardAction> {
        let (pos, held) = (*cursor, sheet.grid().get(*cursor));
        let digit = match key {
            Key::Enter if sheet.is_draft() => return Some(BoardAction::Start),
            Key::Char(' ') if sheet.is_draft() => return None,
            Key::Char('c') => return play(Move::Candidates),
            Key::Char('p' | ' ') => {
                self.is_pencil = !self.is_pencil;
                return None;
            }
            Key::Char('.' | 'x' | '_' | '*') | Key::Backspace | Key::Delete => 0,
            Key::Char(letter) => letter.to_digit(10)? as u8,
            _ => return None,
        };
        if sheet.is_draft() {
            let (here, last) = (SIZE.index(pos), SIZE.area() - 1);
            let target = if key == Key::Backspace && held.is_none() {
                SIZE.pos(here.saturating_sub(1))
            } else {
                pos
            };
            *cursor =
                if matches!(key, Key::Char(_)) { SIZE.pos(last.min(here + 1)) } else { target };
            return (sheet.grid().get(target).unwrap_or(0) != digit)
                .then(|| play(Move::Write(target, digit)))?;
        }
        match (digit, held) {
            (0, None) if !sheet.marks(SIZE.index(pos)).is_empty() => play(Move::Note(pos, 0)),
            (1.., _) if self.is_pencil => play(Move::Note(pos, digit)),
            _ => play(Move::Write(pos, digit)),
        }
    }

    fn on_click(&mut self, _sheet: &Sheet, _pos: Pos, _button: Button) -> Option<BoardAction> {
        None
    }

    fn on_paste(&mut self, sheet: &Sheet, text: &str) -> Option<BoardAction> {
        match read_pasted(text) {
            Ok(pasted) => play(Move::Cells(pasted.cells().to_vec())),
            Err(refusal) => sheet.is_draft().then_some(BoardAction::Refuse(refusal)),
        }
    }

    fn side_panel(&self, sheet: &Sheet, cursor: Pos, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        if sheet.is_draft() || area.width < 17 {
            return area;
        }
        let pitch = if area.width >= 33 { 3 } else { 2 };
        let indent = if area.width >= 24 { 6 } else { 0 };
        match indent {
            0 => canvas.text(row(area, 2), text!(left_to_place), Ink::DIM),
            _ => canvas.text(left(row(area, 1), indent), text!(digits_left), Ink::DIM),
        };
        for digit in 1..=9 {
            let (column, remaining) =
                (after(area, indent + usize::from(digit - 1) * pitch), sheet.remaining(digit));
            let ink = if sheet.grid().get(cursor) == Some(digit) {
                Ink::Fill(Hue::Grey)
            } else if remaining == 0 {
                Ink::DIM
            } else {
                Ink::Strong
            };
            canvas.clickable(
                Rect { width: 2, height: 2, ..column },
                ClickTarget::Key(Key::Char(char::from(b'0' + digit))),
            );
            canvas.text(column, digit_text(digit), ink);
            canvas.text(
                row(column, 1),
                if remaining == 0 { "·" } else { digit_text(remaining as u8) },
                Ink::DIM,
            );
        }
        let marks = sheet.marks(SIZE.index(cursor));
        if self.is_pencil || !marks.is_empty() {
            let (label, ink) = if self.is_pencil {
                (text!(pencil_on), Ink::Bold(Hue::Amber))
            } else {
                (text!(marks), Ink::DIM)
            };
            canvas.text(row(area, 3), label, ink);
            canvas.text(after(row(area, 3), 7), marks.to_string(), Ink::Plain);
        }
        below(area, 5)
    }
}
