//! What is waiting to be sent, as text or as JSON Lines.

use serde::Serialize;

use super::text;
use crate::api::{ClientView, Update};
use crate::text::{Language, Text, ToText};

#[derive(Default)]
pub(super) struct Output {
    pub(super) is_json: bool,
    /// JSON is in English until this connection has set a language.
    pub(super) has_set_language: bool,
    language: Language,
    pending: String,
}

impl Output {
    pub(super) fn send(&mut self, update: &Update, client: &ClientView<'_>) {
        self.follow(client);
        self.send_as(update, || text::of(update, client));
    }

    /// Takes in the player's language, which another connection may have changed.
    pub(super) fn follow(&mut self, client: &ClientView<'_>) {
        self.language = client.language;
    }

    /// For an update whose text depends on what was sent before.
    pub(super) fn send_as(&mut self, update: &Update, text: impl FnOnce() -> Option<Text>) {
        match self.is_json {
            true => self.send_json(update),
            false => self.push(text().map(|text| text.in_language(self.language).into_owned())),
        }
    }

    pub(super) fn send_json(&mut self, update: &impl Serialize) {
        let language = if self.has_set_language { self.language } else { Language::English };
        self.push(language.while_serialising(|| serde_json::to_string(update).ok()));
    }

    fn push(&mut self, line: Option<String>) {
        if let Some(line) = line {
            self.pending += line.trim_end();
            self.pending.push('\n');
        }
    }

    pub(super) fn notice(&mut self, text: impl ToText) {
        self.send_as(&Update::notice(&text), || Some(text.to_text()));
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
