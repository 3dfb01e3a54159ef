//! The help over any screen: what it is for, and its keys.

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::api::ClientView;
use crate::frontend::tui::canvas::{Canvas, centred, row, wrapped};
use crate::frontend::tui::screen::{Binding, Effect, Screen, Toast, bind, direction};
use crate::frontend::tui::theme::Ink;
use crate::grid::Direction;
use crate::terminal::{Button, Key};

const WIDTH: usize = 72;
const EVERYWHERE: &str = "WASD and hjkl move like the arrows. Ctrl-L redraws, Ctrl-C leaves.";

pub(in crate::frontend::tui) struct Help {
    about: String,
    bindings: Vec<Binding>,
    /// The first line on show, and how many do not fit.
    top: usize,
    excess: usize,
}

impl Help {
    pub(in crate::frontend::tui) fn new(about: String, bindings: Vec<Binding>) -> Self {
        Self { about, bindings, top: 0, excess: 0 }
    }

    /// Each line's keys, and its words.
    fn lines(&self, width: u16) -> Vec<(String, String, Ink)> {
        let paragraph = |text: &str, ink: Ink| -> Vec<_> {
            wrapped(text, width).into_iter().map(|line| (String::new(), line.into(), ink)).collect()
        };
        let indent =
            self.bindings.iter().map(|binding| binding.keys.width()).max().unwrap_or(0) + 2;
        let keys = self.bindings.iter().flat_map(|binding| {
            let labels = std::iter::once(binding.keys).chain(std::iter::repeat(""));
            let meaning = wrapped(binding.meaning, width.saturating_sub(indent as u16));
            labels
                .zip(meaning)
                .map(|(keys, does)| (format!("{keys:indent$}"), does.into(), Ink::Plain))
        });
        let parts =
            [paragraph(&self.about, Ink::Plain), keys.collect(), paragraph(EVERYWHERE, Ink::DIM)];
        parts.join(&(String::new(), String::new(), Ink::Plain))
    }
}

impl Screen for Help {
    fn bindings(&self, _client: &ClientView<'_>) -> Vec<Binding> {
        (self.excess > 0)
            .then_some(bind("↑↓", "scroll"))
            .into_iter()
            .chain([bind("Esc", "close")])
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
        let lines = self.lines(width as u16 - 6);
        let inside = canvas.window(centred(area, width, lines.len() + 2), "Help");
        self.excess = lines.len().saturating_sub(inside.height.into());
        self.top = self.top.min(self.excess);
        for (index, (keys, words, ink)) in lines[self.top..].iter().enumerate() {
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
