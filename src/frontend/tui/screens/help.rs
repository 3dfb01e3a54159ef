//! The help over any screen: what it is for, and its keys.

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::api::ClientView;
use crate::frontend::tui::canvas::{Canvas, centred, row};
use crate::frontend::tui::effect::Effect;
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind, direction};
use crate::frontend::tui::theme::Ink;
use crate::grid::Direction;
use crate::terminal::{Button, Key, wrapped};
use crate::text::{Language, Text, text};

const WIDTH: usize = 72;
const EVERYWHERE: Text = text!(keys_everywhere);

pub(in crate::frontend::tui) struct Help {
    about: Text,
    bindings: Vec<Binding>,
    /// The first line on show, and how many do not fit.
    top: usize,
    excess: usize,
}

impl Help {
    pub(in crate::frontend::tui) fn new(about: Text, bindings: Vec<Binding>) -> Self {
        Self { about, bindings, top: 0, excess: 0 }
    }

    /// Each line's keys, and its words.
    fn lines(&self, width: u16, language: Language) -> Vec<(String, String, Ink)> {
        let paragraph = |text: &Text, ink: Ink| -> Vec<_> {
            wrapped(&text.in_language(language), width)
                .into_iter()
                .map(|line| (String::new(), line.into(), ink))
                .collect()
        };
        let label = |binding: &Binding| binding.label().in_language(language).into_owned();
        let indent =
            self.bindings.iter().map(|binding| label(binding).width()).max().unwrap_or(0) + 2;
        let mut keys = Vec::new();
        for binding in &self.bindings {
            let (meaning, mut label) = (
                binding.meaning.as_ref().unwrap_or(&binding.does).in_language(language),
                label(binding),
            );
            for line in wrapped(&meaning, width.saturating_sub(indent as u16)) {
                let gap = " ".repeat(indent - label.width());
                keys.push((std::mem::take(&mut label) + &gap, line.into(), Ink::Plain));
            }
        }
        let parts = [paragraph(&self.about, Ink::Plain), keys, paragraph(&EVERYWHERE, Ink::DIM)];
        parts.join(&(String::new(), String::new(), Ink::Plain))
    }
}

impl Screen for Help {
    fn bindings(&self, _client: &ClientView<'_>) -> Vec<Binding> {
        (self.excess > 0)
            .then_some(bind("↑↓", text!(key_scroll)))
            .into_iter()
            .chain([bind("Esc", text!(key_close))])
            .collect()
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        _client: &ClientView<'_>,
        _toast: &mut Option<&Toast>,
    ) {
        let width = WIDTH.min(area.width.into());
        let lines = self.lines(width as u16 - 6, canvas.language);
        let inside = canvas.window(centred(area, width, lines.len() + 2), &text!(help_title));
        self.excess = lines.len().saturating_sub(inside.height.into());
        self.top = self.top.min(self.excess);
        for (index, (keys, words, ink)) in
            lines[self.top..].iter().take(inside.height.into()).enumerate()
        {
            canvas.spans(row(inside, index), &[(keys, Ink::Strong), (words, *ink)]);
        }
        if self.top < self.excess {
            canvas.put(inside.right() + 1, inside.bottom() - 1, '▾', Ink::Strong);
        }
    }

    fn on_key(&mut self, key: Key, _client: &ClientView<'_>) -> Option<Effect> {
        match direction(key).filter(|_| self.excess > 0) {
            Some(Direction::Up) => self.top = self.top.saturating_sub(1),
            Some(Direction::Down) => self.top = self.excess.min(self.top + 1),
            _ => return Some(Effect::Dismiss),
        }
        None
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

    fn is_overlay(&self) -> bool {
        true
    }
}
