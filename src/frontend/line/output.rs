//! What is waiting to be sent, as text or as JSON Lines.

use super::text;
use crate::api::{ClientView, Update};

#[derive(Default)]
pub(super) struct Output {
    pub(super) is_json: bool,
    pending: String,
}

impl Output {
    pub(super) fn send(&mut self, update: &Update, client: &ClientView<'_>) {
        self.send_as(update, || text::of(update, client));
    }

    /// For an update whose text depends on what was sent before.
    pub(super) fn send_as(&mut self, update: &Update, text: impl FnOnce() -> Option<String>) {
        // Serde refuses the updates that have no JSON.
        let line = if self.is_json { serde_json::to_string(update).ok() } else { text() };
        if let Some(line) = line {
            self.pending += line.trim_end();
            self.pending.push('\n');
        }
    }

    pub(super) fn notice(&mut self, text: &str) {
        self.send_as(&Update::notice(text), || Some(text.into()));
    }

    /// Rings the bell at the end of the last line.
    pub(super) fn ring(&mut self) {
        if !self.is_json {
            self.pending.insert(self.pending.len().saturating_sub(1), '\x07');
        }
    }

    pub(super) fn take(&mut self) -> String {
        std::mem::take(&mut self.pending)
    }
}
