//! The pieces that screens are built from.

use ratatui_core::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, ClickTarget, after, centred, left, row};
use super::theme::{Ground, Hue, Ink};
use crate::terminal::Key;
use crate::text::Text;

/// Digits of three by five dots, row by row from the top bit.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

impl Canvas<'_> {
    /// Paints a panel, and returns the room inside it. A small one has less padding.
    pub(super) fn panel(&mut self, area: Rect) -> Rect {
        self.paint(area, Ground::Panel);
        area.inner(Margin::new(
            1 + u16::from(area.width >= 44 || (area.width >= 30 && area.height >= 16)),
            (area.height >= 16).into(),
        ))
    }

    /// A panel with a border and a title, over whatever is there. Returns the room inside it.
    pub(super) fn window(&mut self, area: Rect, title: &Text) -> Rect {
        let title = self.words(title);
        // Words behind it fade, so that they are not read as its own.
        let behind = Rect { y: 1, height: self.area().height.saturating_sub(3), ..self.area() };
        self.frame.fade(behind, Ink::DIM.on(Ground::Raised));
        self.paint(
            Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..area },
            Ground::Page,
        );
        self.paint(area, Ground::Panel);
        let ink = Ink::Text(Hue::Blue);
        self.fill(area, '─', ink);
        self.fill(
            area.inner(Margin::new(0, 1)),
            if self.theme.is_ascii() { '┃' } else { '│' },
            ink,
        );
        self.paint(area.inner(Margin::new(1, 1)), Ground::Panel);
        self.corners(area, ['╭', '╮', '╰', '╯'], ink);
        self.text(
            left(after(area, 2), usize::from(area.width).saturating_sub(4)),
            format!(" {title} "),
            Ink::ACCENT,
        );
        area.inner(Margin::new(3, 1))
    }

    /// Starts a row of a list, with a pointer if it is the chosen one, and returns the room for its text.
    pub(super) fn item(&mut self, area: Rect, index: usize, is_chosen: bool) -> Rect {
        self.clickable(area, ClickTarget::Item(index));
        if is_chosen {
            self.paint(area, Ground::Raised);
            self.text(area, "▸", Ink::ACCENT);
        }
        after(area, 2)
    }

    /// Values side by side with the chosen one in brackets, or just that one if they do not fit.
    /// Returns where each was drawn.
    pub(super) fn tabs(
        &mut self,
        area: Rect,
        values: &[Text],
        chosen: usize,
        has_focus: bool,
    ) -> Vec<(usize, Rect)> {
        let values: Vec<_> = values.iter().map(|value| self.words(value)).collect();
        let fits = values.iter().map(|value| value.width() + 2).sum::<usize>() <= area.width.into();
        let (mut rest, mut places) = (area, Vec::new());
        for (index, value) in
            values.iter().enumerate().filter(|&(index, _)| fits || index == chosen)
        {
            places.push((
                if fits { index } else { (index + 1) % values.len() },
                left(rest, value.width() + 2),
            ));
            rest = match (index == chosen, has_focus) {
                (false, _) => self.text(rest, format!(" {value} "), Ink::DIM),
                (true, true) => self.text(rest, format!("‹{value}›"), Ink::CURSOR),
                (true, false) => self.text(rest, format!("[{value}]"), Ink::Strong),
            };
        }
        let place = format!(" {}/{}", chosen + 1, values.len());
        if !fits && place.len() <= rest.width.into() {
            self.text(rest, place, Ink::DIM);
        }
        places
    }

    /// A key and what it does, to be clicked. Returns the rest of the row, or `None` if it does not fit.
    pub(super) fn button(
        &mut self,
        area: Rect,
        (name, key): (&str, Key),
        does: &Text,
        hue: Hue,
    ) -> Option<Rect> {
        let (area, text) = (row(area, 0), format!(" {name}: {} ", self.words(does)));
        (text.width() <= area.area() as usize).then(|| {
            self.clickable(left(area, text.width()), ClickTarget::Key(key));
            after(self.text(area, text, Ink::Fill(hue)), 2)
        })
    }

    /// A bar that is `percent` full.
    pub(super) fn bar(&mut self, area: Rect, percent: usize, ink: Ink) {
        self.fill(area, '─', Ink::Line);
        self.fill(left(area, usize::from(area.width) * percent / 100), '━', ink);
    }

    /// One digit, as large as the area allows.
    pub(super) fn large_digit(&mut self, area: Rect, digit: usize, ground: Ground) {
        let dot = (area.height / 5).min(area.width / 6);
        let area = centred(area, usize::from(6 * dot), usize::from(5 * dot));
        for place in (0..15).filter(|place| DIGITS[digit % 10] >> (14 - place) & 1 == 1) {
            self.paint(
                Rect::new(area.x + place % 3 * 2 * dot, area.y + place / 3 * dot, 2 * dot, dot),
                ground,
            );
        }
    }
}
