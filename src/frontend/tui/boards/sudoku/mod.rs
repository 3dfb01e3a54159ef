//! Sudoku on the screen: its keys, and the cells that are selected.

mod cells;
mod panel;

use ratatui_core::layout::Rect;

use super::cell_grid::Frame;
use super::{BoardAction, BoardStyle, CellContent, CellContext, Drawable, Scale, play};
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::screen::{Binding, bind, minor};
use crate::game::sudoku::{Cells, Entry, Move, Puzzle, SIZE, Sheet, word_of};
use crate::grid::{Pos, Size};
use crate::terminal::{Button, Key};
use crate::text::{Text, text};

/// What a digit key enters, and the key that chooses it.
const MODES: [(Entry, char); 4] =
    [(Entry::Digit, 'z'), (Entry::Centre, 'p'), (Entry::Corner, 'o'), (Entry::Colour, 'b')];

const DIGIT_KEYS: [&str; 8] = ["1-2", "1-3", "1-4", "1-5", "1-6", "1-7", "1-8", "1-9"];

#[derive(Default)]
pub(super) struct Squares {
    mode: Entry,
    /// If there are none, the cursor's cell stands for them.
    selected: Cells,
    /// Cells are being picked one by one, so moving the cursor keeps them.
    is_picking: bool,
}

fn only(pos: Pos) -> Cells {
    Cells::only(SIZE.index(pos))
}

/// Typing a puzzle in moves the cursor on, as in a text field.
fn type_in(sheet: &Sheet, key: Key, digit: u8, cursor: &mut Pos) -> Option<BoardAction> {
    let (here, last) = (SIZE.index(*cursor), SIZE.area() - 1);
    let goes_back = key == Key::Backspace && sheet.grid().get(*cursor).is_none();
    let target = SIZE.pos(here.saturating_sub(goes_back.into()));
    *cursor = if matches!(key, Key::Char(_)) { SIZE.pos(last.min(here + 1)) } else { target };
    (sheet.grid().get(target).unwrap_or(0) != digit).then(|| play(Move::Write(target, digit)))?
}

impl Squares {
    fn enter(&self, sheet: &Sheet, digit: u8, cursor: Pos) -> Option<BoardAction> {
        let cells = if self.selected.is_empty() { only(cursor) } else { self.selected };
        // Erasing takes what the mode enters, or else whatever the player has put in the cells.
        let layers = [self.mode].into_iter().chain(MODES.map(|(entry, _)| entry));
        let is_meant =
            |&entry: &Entry| entry == self.mode || entry != Entry::Centre || !sheet.is_automatic();
        let entry = layers
            .filter(is_meant)
            .find(|&entry| digit > 0 || sheet.has_entry(entry, cells))
            .unwrap_or(Entry::Digit);
        play(match entry {
            Entry::Digit if cells == only(cursor) => Move::Write(cursor, digit),
            Entry::Centre if cells == only(cursor) => Move::Note(cursor, digit),
            _ => Move::Enter(entry, digit, cells),
        })
    }
}

impl Drawable for Sheet {
    type Style = Squares;
}

impl BoardStyle for Squares {
    type Rules = Sheet;

    const SELECTS: bool = true;

    fn legend(_sheet: &Sheet) -> Text {
        text!(sudoku_legend)
    }

    fn size(sheet: &Sheet) -> Size {
        sheet.constraints().size()
    }

    fn focus(sheet: &Sheet) -> Pos {
        sheet.blanks().positions().next().unwrap_or_default()
    }

    fn scales(sheet: &Sheet) -> &'static [Scale] {
        if !sheet.constraints().is_plain() {
            return const {
                &[
                    Scale::new(7, 3, Frame::Boxed),
                    Scale::new(5, 1, Frame::Boxed),
                    Scale::new(3, 1, Frame::Boxed),
                ]
            };
        }
        const {
            &[
                Scale::new(7, 3, Frame::Boxed),
                Scale::new(7, 3, Frame::Banded),
                Scale::new(5, 1, Frame::Boxed),
                Scale::new(3, 1, Frame::Boxed),
                Scale::new(2, 1, Frame::Banded),
            ]
        }
    }

    fn cell(&self, sheet: &Sheet, pos: Pos, context: CellContext) -> CellContent {
        cells::content(sheet, pos, self.selected, context)
    }

    fn underlay(
        &self,
        sheet: &Sheet,
        pos: Pos,
        canvas: &mut Canvas<'_>,
        area: Rect,
        _has_text: bool,
    ) {
        cells::draw_corners(sheet, pos, canvas, area);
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
            bind("←↑↓→", text!(key_move)),
            bind(
                DIGIT_KEYS
                    [if self.mode == Entry::Colour { 9 } else { sheet.constraints().side() } - 2],
                match self.mode {
                    Entry::Digit => text!(key_write),
                    Entry::Colour => text!(mode_colour),
                    _ => text!(key_mark),
                },
            ),
            bind("0", text!(key_erase)),
            match self.mode {
                Entry::Digit => bind("p", text!(key_pencil)).meaning(text!(key_pencil_about)),
                Entry::Centre => bind("p", text!(key_pen)).meaning(text!(key_pencil_about)),
                _ => bind("z", text!(key_pen)),
            },
            minor("o", text!(key_corner_about)),
            minor("b", text!(key_colour_about)),
            minor("Space", text!(key_next_mode)),
            minor("Shift+arrow", text!(key_select_about)),
            minor("e", text!(key_pick_about)),
        ];
        bindings.extend(
            allows_assistance
                .then_some(minor("c", text!(key_candidates)).meaning(text!(key_candidates_about))),
        );
        bindings
    }

    fn on_cursor(&mut self, from: Pos, to: Pos, extends: bool) {
        if extends {
            self.selected =
                self.selected | only(to) | if self.is_picking { Cells::NONE } else { only(from) };
        } else if !self.is_picking {
            self.selected = Cells::NONE;
        }
    }

    fn deselect(&mut self) {
        (self.selected, self.is_picking) = (Cells::NONE, false);
    }

    fn on_view_key(&mut self, _sheet: &Sheet, key: Key) -> bool {
        let clears = key == Key::Escape && !self.selected.is_empty();
        if clears {
            self.deselect();
        }
        clears
    }

    fn on_key(&mut self, sheet: &Sheet, key: Key, cursor: &mut Pos) -> Option<BoardAction> {
        let digit = match key {
            Key::Char('.' | 'x' | '_' | '*') | Key::Backspace | Key::Delete => Some(0),
            Key::Char(letter) => letter.to_digit(10).map(|digit| digit as u8),
            _ => None,
        };
        let chosen = MODES.into_iter().find(|&(_, own)| key == Key::Char(own));
        match (key, digit, chosen) {
            (Key::Enter, ..) if sheet.is_draft() => return Some(BoardAction::Start),
            _ if sheet.is_draft() => return type_in(sheet, key, digit?, cursor),
            (_, Some(digit), _) => return self.enter(sheet, digit, *cursor),
            (_, _, Some((mode, _))) => {
                self.mode = if self.mode == mode { Entry::Digit } else { mode }
            }
            (Key::Char('c'), ..) => return play(Move::Candidates),
            (Key::Char(' '), ..) => self.mode = MODES[(self.mode as usize + 1) % MODES.len()].0,
            (Key::Char('e'), ..) => self.pick(*cursor),
            _ => {}
        }
        None
    }

    fn on_click(&mut self, _sheet: &Sheet, pos: Pos, button: Button) -> Option<BoardAction> {
        match button {
            Button::Left => self.deselect(),
            _ => self.pick(pos),
        }
        None
    }

    fn on_paste(&mut self, sheet: &Sheet, text: &str) -> Option<BoardAction> {
        match text.parse::<Puzzle>() {
            Ok(pasted) if pasted.as_plain().is_none() && sheet.is_draft() => {
                Some(BoardAction::Open(word_of(&pasted)))
            }
            Ok(pasted) => play(Move::Cells(pasted.givens().cells().to_vec())),
            Err(refusal) => sheet.is_draft().then_some(BoardAction::Refuse(refusal)),
        }
    }

    fn side_panel(
        &self,
        sheet: &Sheet,
        cursor: Option<Pos>,
        canvas: &mut Canvas<'_>,
        area: Rect,
    ) -> Rect {
        cursor
            .filter(|_| !sheet.is_draft())
            .map_or(area, |cursor| panel::draw(sheet, self.mode, cursor, canvas, area))
    }
}

impl Squares {
    fn pick(&mut self, pos: Pos) {
        let is_selected = self.selected.contains(SIZE.index(pos));
        self.selected =
            if is_selected { self.selected.without(only(pos)) } else { self.selected | only(pos) };
        self.is_picking = !self.selected.is_empty();
    }
}
