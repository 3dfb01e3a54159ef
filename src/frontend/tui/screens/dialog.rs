//! Notices, questions, prompts and menus.

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::invitation;
use crate::api::ClientView;
use crate::frontend::tui::canvas::{Canvas, after, below, centred, row};
use crate::frontend::tui::effect::{Dialog, Effect};
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind, direction, stepped};
use crate::frontend::tui::theme::{Ground, Ink};
use crate::grid::Direction;
use crate::terminal::wrapped;
use crate::terminal::{Button, Key};
use crate::text::{Text, text};

const MAX_TYPED: usize = 200;
/// The border and the padding, on both sides together.
const FRAME_WIDTH: usize = 6;

pub(in crate::frontend::tui) struct DialogScreen {
    dialog: Dialog,
    typed: String,
    chosen: usize,
}

impl DialogScreen {
    pub(in crate::frontend::tui) fn new(dialog: Dialog) -> Self {
        Self { dialog, typed: String::new(), chosen: 0 }
    }

    fn type_in(&mut self, text: impl Iterator<Item = char>) {
        let room = MAX_TYPED - self.typed.chars().count();
        self.typed.extend(
            text.map(|letter| if letter.is_whitespace() { ' ' } else { letter })
                .filter(|letter| !letter.is_control())
                .take(room),
        );
    }

    fn draw_menu(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        title: &Text,
        entries: &[(Text, Text, Effect)],
    ) {
        let widest = |texts: &mut dyn Iterator<Item = &Text>| {
            texts.map(|text| canvas.words(text).width()).max().unwrap_or(0)
        };
        let names = widest(&mut entries.iter().map(|(name, ..)| name)) + 2;
        let width = (2 + names + widest(&mut entries.iter().map(|(_, remark, _)| remark)))
            .max(canvas.words(title).width());
        // Where the remarks do not fit beside the names, only the chosen one is shown, below them.
        let is_narrow = width + FRAME_WIDTH > area.width.into();
        let rest = boxed(
            canvas,
            area,
            title,
            &Text::EMPTY,
            width,
            entries.len() + 3 * usize::from(is_narrow),
        );
        for (index, (name, remark, _)) in entries.iter().enumerate() {
            let is_chosen = index == self.chosen;
            let line = canvas.item(row(rest, index), index, is_chosen);
            canvas.text(line, name, if is_chosen { Ink::ACCENT } else { Ink::Plain });
            match is_narrow {
                false => _ = canvas.text(after(line, names), remark, Ink::DIM),
                true if is_chosen => {
                    _ = canvas.paragraph(below(rest, entries.len() + 1), remark, Ink::DIM)
                }
                true => {}
            }
        }
    }

    /// The end of what has been typed, with a caret after it.
    fn draw_typed(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let tails = self.typed.char_indices().map(|(start, _)| &self.typed[start..]);
        let tail =
            tails.into_iter().find(|tail| tail.width() < area.width.into()).unwrap_or_default();
        canvas.spans(area, &[(tail, Ink::Plain), (" ", Ink::CURSOR)]);
    }
}

/// Opens a box around `text`, with `more` rows under it, and returns those.
fn boxed(
    canvas: &mut Canvas<'_>,
    area: Rect,
    title: &Text,
    text: &Text,
    width: usize,
    more: usize,
) -> Rect {
    let width = (width + FRAME_WIDTH).min(area.width.into());
    let lines = wrapped(&canvas.words(text), (width - FRAME_WIDTH) as u16).len();
    let gap = usize::from(lines > 0 && more > 0);
    let inside = below(canvas.window(centred(area, width, lines + gap + more + 4), title), 1);
    below(canvas.paragraph(inside, text, Ink::Plain), gap)
}

impl Screen for DialogScreen {
    fn bindings(&self, _client: &ClientView<'_>) -> Vec<Binding> {
        match self.dialog {
            Dialog::Notice { .. } | Dialog::Invitation { .. } => {
                vec![bind("Enter", text!(key_close))]
            }
            Dialog::Confirm { .. } => vec![bind("y", text!(key_yes)), bind("n", text!(key_no))],
            Dialog::Prompt { .. } => {
                vec![bind("Enter", text!(key_send)), bind("Esc", text!(key_cancel))]
            }
            Dialog::Menu { .. } => {
                vec![
                    bind("↑↓", text!(key_choose)),
                    bind("Enter", text!(key_do_it)),
                    bind("Esc", text!(key_close)),
                ]
            }
        }
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        _client: &ClientView<'_>,
        _toast: &mut Option<&Toast>,
    ) {
        match &self.dialog {
            Dialog::Notice { title, text, copy } => {
                let rows = wrapped(copy, area.width - FRAME_WIDTH as u16).len();
                let rest = boxed(canvas, area, title, text, copy.width().max(52), rows);
                canvas.paragraph(rest, copy, Ink::Strong);
            }
            Dialog::Invitation { title, link, command } => {
                invitation::draw(canvas, area, title, link, command)
            }
            Dialog::Confirm { question, .. } => {
                _ = boxed(
                    canvas,
                    area,
                    &text!(are_you_sure),
                    question,
                    canvas.words(question).width().clamp(20, 48),
                    0,
                )
            }
            // A line of chat is typed at the bottom, so that the board and the talk stay in view.
            Dialog::Prompt { title, text, .. } if text.is_empty() => {
                let line = row(area, usize::from(area.height) - 1);
                canvas.paint(line, Ground::Raised);
                let rest = canvas.text(
                    after(line, 1),
                    text!(labelled, label = title, value = ""),
                    Ink::ACCENT,
                );
                self.draw_typed(canvas, rest);
            }
            Dialog::Prompt { title, text, .. } => {
                let rest = boxed(canvas, area, title, text, 52, 1);
                let rest = canvas.text(rest, "› ", Ink::ACCENT);
                self.draw_typed(canvas, rest);
            }
            Dialog::Menu { title, entries } => self.draw_menu(canvas, area, title, entries),
        }
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        match (&self.dialog, key) {
            (_, Key::Escape) => return Some(Effect::Dismiss),
            (Dialog::Prompt { .. }, Key::Enter) if self.typed.trim().is_empty() => {
                return Some(Effect::Dismiss);
            }
            (Dialog::Prompt { submit, .. }, Key::Enter) => return Some(submit(self.typed.clone())),
            (Dialog::Prompt { .. }, Key::Char(letter)) => self.type_in(std::iter::once(letter)),
            (Dialog::Prompt { .. }, Key::Backspace) => _ = self.typed.pop(),
            (Dialog::Prompt { .. }, Key::Ctrl('u')) => self.typed.clear(),
            (Dialog::Confirm { yes, .. }, Key::Char('y')) => return Some((**yes).clone()),
            (Dialog::Notice { .. } | Dialog::Invitation { .. }, Key::Enter | Key::Char(' '))
            | (Dialog::Confirm { .. }, Key::Char('n'))
            | (_, Key::Char('q' | 'Q' | 'ｑ' | 'm')) => {
                return Some(Effect::Dismiss);
            }
            (Dialog::Menu { .. }, Key::Enter | Key::Char(' ')) => {
                return self.on_item(self.chosen, client);
            }
            (Dialog::Menu { entries, .. }, _) => {
                let direction =
                    direction(key).filter(|way| matches!(way, Direction::Up | Direction::Down))?;
                self.chosen = stepped(self.chosen, entries.len(), direction);
            }
            _ => {}
        }
        None
    }

    fn on_item(&mut self, item: usize, _client: &ClientView<'_>) -> Option<Effect> {
        let Dialog::Menu { entries, .. } = &self.dialog else { return None };
        entries.get(item).map(|(.., effect)| effect.clone())
    }

    fn on_click(
        &mut self,
        _button: Button,
        _x: u16,
        _y: u16,
        _client: &ClientView<'_>,
    ) -> Option<Effect> {
        Some(Effect::Dismiss)
    }

    fn on_paste(&mut self, text: &str, _client: &ClientView<'_>) -> Option<Effect> {
        self.type_in(text.trim().chars());
        None
    }

    fn takes_text(&self) -> bool {
        matches!(
            self.dialog,
            Dialog::Prompt { .. } | Dialog::Notice { .. } | Dialog::Invitation { .. }
        )
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
