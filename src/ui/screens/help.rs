//! The help over any screen: what it is for, and its keys.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::arcade::Visit;
use crate::terminal::{Button, Key};
use crate::ui::canvas::{Canvas, after, below, centred, row, wrapped};
use crate::ui::screen::{Binding, Effect, Screen, Toast, bind};
use crate::ui::theme::Ink;

const WIDTH: usize = 72;
const EVERYWHERE: &str = "WASD and hjkl move like the arrows. Ctrl-L redraws, Ctrl-C leaves.";

pub(in crate::ui) struct Help {
    about: String,
    bindings: Vec<Binding>,
}

impl Help {
    pub(in crate::ui) fn new(about: String, bindings: Vec<Binding>) -> Self {
        Self { about, bindings }
    }
}

impl Screen for Help {
    fn bindings(&self, _visit: &Visit) -> Vec<Binding> {
        vec![bind("Esc", "close")]
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        _visit: &Visit,
        _toast: &mut Option<&Toast>,
    ) {
        let width = WIDTH.min(area.width.into());
        let lines = |text: &str| wrapped(text, width as u16 - 6).len();
        let height = lines(&self.about) + self.bindings.len() + lines(EVERYWHERE) + 4;
        let inside = canvas.window(centred(area, width, height), "Help");
        let keys = below(canvas.paragraph(inside, &self.about, Ink::Plain), 1);
        let indent =
            self.bindings.iter().map(|binding| binding.keys.width()).max().unwrap_or(0) + 2;
        for (index, binding) in self.bindings.iter().enumerate() {
            canvas.text(row(keys, index), binding.keys, Ink::Strong);
            canvas.text(after(row(keys, index), indent), binding.does, Ink::Plain);
        }
        canvas.paragraph(below(keys, self.bindings.len() + 1), EVERYWHERE, Ink::DIM);
    }

    fn on_key(&mut self, _key: Key, _visit: &Visit) -> Option<Effect> {
        Some(Effect::Dismiss)
    }

    fn on_click(&mut self, _button: Button, _x: u16, _y: u16, _visit: &Visit) -> Option<Effect> {
        Some(Effect::Dismiss)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
