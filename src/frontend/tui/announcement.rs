//! An operator's word, over the header. No key clears it, so a busy player does not miss it.

use std::time::{Duration, Instant};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, after, row};
use super::theme::{Hue, Ink};
use crate::terminal::wrapped;
use crate::text::text;

/// How long each row of a long announcement stands.
const PAGE_SECONDS: u64 = 5;

const ROUNDS: usize = 3;

pub(super) struct Announcement {
    text: String,
    since: Instant,
}

impl Announcement {
    pub(super) fn new(text: &str) -> Self {
        Self { text: text.into(), since: Instant::now() }
    }

    fn page(&self) -> u64 {
        self.since.elapsed().as_secs() / PAGE_SECONDS
    }

    pub(super) fn next_change(&self) -> Duration {
        Duration::from_secs((self.page() + 1) * PAGE_SECONDS).saturating_sub(self.since.elapsed())
    }

    /// Returns whether it is still on show.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) -> bool {
        let (line, ink, page) =
            (row(canvas.area(), 0), Ink::Fill(Hue::Amber), self.page() as usize);
        let label =
            canvas.words(&text!(labelled, label = text!(announcement), value = "")).into_owned();
        let pages = wrapped(&self.text, line.width - label.width() as u16 - 4);
        if page >= ROUNDS * pages.len() {
            return false;
        }
        canvas.fill(line, ' ', ink);
        let more = if (page + 1) % pages.len() == 0 { "" } else { " …" };
        canvas.spans(
            after(line, 1),
            &[(&label, ink), (&pages[page % pages.len()], ink), (more, ink)],
        );
        true
    }
}
