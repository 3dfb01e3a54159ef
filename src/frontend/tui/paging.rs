//! Words beside a board that do not fit are shown a page at a time.

use std::ops::Range;

/// Counts lines over all the paragraphs of a frame.
#[derive(Default)]
pub(super) struct Paging {
    first: usize,
    shown: usize,
    total: usize,
}

impl Paging {
    pub(super) fn begin_frame(&mut self) {
        (self.shown, self.total) = (0, 0);
    }

    /// Which of the next paragraph's `lines` to show, where there is `room` for so many.
    pub(super) fn take(&mut self, lines: usize, room: usize) -> Range<usize> {
        let skipped = self.first.saturating_sub(self.total).min(lines);
        let shown = if self.has_more() { 0 } else { room.min(lines - skipped) };
        (self.shown, self.total) = (self.shown + shown, self.total + lines);
        skipped..skipped + shown
    }

    pub(super) fn is_on_first_page(&self) -> bool {
        self.first == 0
    }

    pub(super) fn has_more(&self) -> bool {
        self.first + self.shown < self.total
    }

    pub(super) fn can_turn(&self) -> bool {
        self.shown > 0 && self.has_more()
    }

    pub(super) fn turn(&mut self) {
        self.first += std::mem::take(&mut self.shown);
    }

    /// The words have changed, and no longer reach this page.
    pub(super) fn is_past_end(&self) -> bool {
        self.first > 0 && self.first >= self.total
    }
}
