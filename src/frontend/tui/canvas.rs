//! Drawing that stays inside its area, and remembers what can be clicked.

use std::borrow::Cow;

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::paging::Paging;
use super::theme::{Ground, Ink, Theme};
use crate::api::ClientView;
use crate::grid::Size;
use crate::terminal::{Capabilities, Frame, Key, wrapped};
use crate::text::{Language, Text};

/// What a click on part of the frame means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ClickTarget {
    Key(Key),
    /// One of the screen's own items.
    Item(usize),
}

pub(super) struct Canvas<'a> {
    pub(super) frame: &'a mut Frame,
    pub(super) theme: Theme,
    pub(super) language: Language,
    pub(super) click_targets: &'a mut Vec<(Rect, ClickTarget)>,
    pub(super) paging: &'a mut Paging,
    /// A board sets it, for all that is written after it.
    pub(super) notation: Option<Notation>,
}

/// A board's own names for its cells and sides.
#[derive(Clone, Copy)]
pub(super) struct Notation {
    pub(super) rename: fn(&Text, Size) -> Option<Text>,
    pub(super) size: Size,
}

#[cfg(test)]
thread_local! {
    /// Every text that found too little room.
    pub(crate) static CUT_OFF: std::cell::RefCell<Vec<String>> = Default::default();
}

/// Row `index` of an area. Past its end, an area with no room.
pub(super) fn row(area: Rect, index: usize) -> Rect {
    Rect { height: below(area, index).height.min(1), ..below(area, index) }
}

/// What is left of an area below its first `rows`.
pub(super) fn below(area: Rect, rows: usize) -> Rect {
    let rows = rows.min(area.height.into()) as u16;
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// What is left of an area to the right of its first `columns`.
pub(super) fn after(area: Rect, columns: usize) -> Rect {
    let columns = columns.min(area.width.into()) as u16;
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// The first `columns` of an area.
pub(super) fn left(area: Rect, columns: usize) -> Rect {
    Rect { width: columns.min(area.width.into()) as u16, ..area }
}

/// The first `rows` of an area.
pub(super) fn top(area: Rect, rows: usize) -> Rect {
    Rect { height: rows.min(area.height.into()) as u16, ..area }
}

/// An area of at most this size, in the middle of another.
pub(super) fn centred(area: Rect, width: usize, height: usize) -> Rect {
    let (width, height) =
        (width.min(area.width.into()) as u16, height.min(area.height.into()) as u16);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Whatever can be written on a canvas.
pub(super) trait Wording {
    fn words(&self, canvas: &Canvas<'_>) -> Cow<'_, str>;
}

impl Wording for Text {
    fn words(&self, canvas: &Canvas<'_>) -> Cow<'_, str> {
        canvas.words(self)
    }
}

impl Wording for str {
    fn words(&self, _: &Canvas<'_>) -> Cow<'_, str> {
        self.into()
    }
}

impl Wording for String {
    fn words(&self, _: &Canvas<'_>) -> Cow<'_, str> {
        self.into()
    }
}

impl Wording for Cow<'_, str> {
    fn words(&self, _: &Canvas<'_>) -> Cow<'_, str> {
        Cow::Borrowed(self)
    }
}

impl<T: Wording + ?Sized> Wording for &T {
    fn words(&self, canvas: &Canvas<'_>) -> Cow<'_, str> {
        (**self).words(canvas)
    }
}

impl<'c> Canvas<'c> {
    pub(super) fn new(
        frame: &'c mut Frame,
        capabilities: Capabilities,
        client: &ClientView<'_>,
        click_targets: &'c mut Vec<(Rect, ClickTarget)>,
        paging: &'c mut Paging,
    ) -> Self {
        let (theme, language) =
            (Theme::new(client.me.settings, client.language, capabilities), client.language);
        Self { frame, theme, language, click_targets, paging, notation: None }
    }

    pub(super) fn area(&self) -> Rect {
        self.frame.area()
    }

    #[inline]
    pub(super) fn put(&mut self, x: u16, y: u16, symbol: char, ink: Ink) {
        self.frame.put(x, y, symbol, ink.pen());
    }

    /// Writes on the first row of `area`, and returns the rest of that row. What does not fit ends in `…`.
    pub(super) fn text(&mut self, area: Rect, text: impl Wording, ink: Ink) -> Rect {
        self.write(area, &text.words(self), ink)
    }

    /// For measuring a text before it is written.
    pub(super) fn words<'a>(&self, text: &'a Text) -> Cow<'a, str> {
        match self.notation {
            None => text.in_language(self.language),
            Some(Notation { rename, size })
                if !text.has_part(&|part| rename(part, size).is_some()) =>
            {
                text.in_language(self.language)
            }
            Some(Notation { rename, size }) => text
                .rewritten(&mut |part| rename(part, size))
                .in_language(self.language)
                .into_owned()
                .into(),
        }
    }

    fn write(&mut self, area: Rect, text: &str, ink: Ink) -> Rect {
        let area = row(area, 0);
        #[cfg(test)]
        if text.trim_end().width() > area.area() as usize {
            CUT_OFF.with_borrow_mut(|texts| texts.push(text.into()));
        }
        if area.is_empty() {
            return area;
        }
        let width = if text.is_ascii() { text.len() } else { text.width() };
        let is_cut = width > area.width.into();
        let end = self.frame.write(area.x, area.y, text, area.width - u16::from(is_cut), ink.pen());
        if is_cut {
            self.put(end, area.y, '…', ink);
            // One dot would read as the end of a sentence.
            if self.theme.is_ascii() && end > area.x && text.is_ascii() {
                self.put(end - 1, area.y, '…', ink);
            }
        }
        after(area, width)
    }

    pub(super) fn spans(&mut self, area: Rect, spans: &[(&str, Ink)]) -> Rect {
        spans.iter().fold(area, |rest, &(text, ink)| self.text(rest, text, ink))
    }

    /// Writes at the right end of a row, and returns what is left of it, less a gap.
    pub(super) fn text_right(&mut self, area: Rect, text: impl Wording, ink: Ink) -> Rect {
        let text = &*text.words(self);
        let free = usize::from(area.width).saturating_sub(text.width());
        self.text(after(area, free), text, ink);
        left(area, free.saturating_sub(usize::from(!text.is_empty())))
    }

    /// Writes wrapped text, and returns the area below it.
    pub(super) fn paragraph(&mut self, area: Rect, text: impl Wording, ink: Ink) -> Rect {
        let text = text.words(self);
        let lines = wrapped(&text, area.width);
        for (index, line) in lines.iter().enumerate() {
            let is_cut = index + 1 == usize::from(area.height) && lines.len() > index + 1;
            self.text(
                row(area, index),
                &if is_cut { format!("{line} …").into() } else { line.clone() },
                ink,
            );
        }
        below(area, lines.len())
    }

    /// As [`Self::paragraph`], but only if all of it fits.
    pub(super) fn remark(&mut self, area: Rect, text: &Text, ink: Ink) -> Rect {
        let text = self.words(text);
        if wrapped(&text, area.width).len() > area.height.into() {
            area
        } else {
            self.paragraph(area, text, ink)
        }
    }

    /// As [`Self::paragraph`], but what does not fit goes on the next page.
    pub(super) fn paged(&mut self, area: Rect, text: &str, ink: Ink) -> Rect {
        let lines = wrapped(text, area.width);
        let shown = self.paging.take(lines.len(), area.height.into());
        lines[shown].iter().fold(area, |rest, line| {
            self.text(rest, line, ink);
            below(rest, 1)
        })
    }

    #[inline]
    pub(super) fn fill(&mut self, area: Rect, symbol: char, ink: Ink) {
        self.frame.fill(area, symbol, ink.pen());
    }

    pub(super) fn corners(&mut self, area: Rect, symbols: [char; 4], ink: Ink) {
        let (right, bottom) = (area.right().saturating_sub(1), area.bottom().saturating_sub(1));
        let places = [(area.x, area.y), (right, area.y), (area.x, bottom), (right, bottom)];
        places.into_iter().zip(symbols).for_each(|((x, y), symbol)| self.put(x, y, symbol, ink));
    }

    #[inline]
    pub(super) fn paint(&mut self, area: Rect, ground: Ground) {
        self.frame.fill(area, ' ', Ink::Plain.on(ground));
    }

    pub(super) fn clickable(&mut self, area: Rect, spot: ClickTarget) {
        self.click_targets.push((area, spot));
    }
}
