//! A game's names and help texts, and the variant that a match plays.

use serde::{Deserialize, Serialize};

use super::{Menu, MenuNumber, Refusal, TimeControl};
use crate::text::quoted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// One player a board: alone, or racing others.
    Puzzle,
    /// Two sides take turns.
    Duel,
}

/// How line mode prints a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextLayout {
    /// With row and column numbers.
    Labelled,
    /// The same, ruled into boxes of this many cells a side.
    Boxed(usize),
    /// Inside a wall, with no numbers, since no move names a cell.
    Walled,
}

pub(crate) struct Info {
    /// The word in commands and in the database, so it may never change.
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) title: &'static str,
    pub(crate) tagline: &'static str,
    pub(crate) kind: Kind,
    pub(crate) text_layout: TextLayout,
    pub(crate) goal: &'static str,
    /// Examples of moves in line mode, each with its meaning.
    pub(crate) moves: &'static [(&'static str, &'static str)],
    /// The options, as help and errors list them.
    pub(crate) options: &'static str,
    pub(crate) menus: &'static [Menu],
    pub(crate) numbers: &'static [MenuNumber],
    /// The options of the daily puzzle.
    pub(crate) daily: &'static str,
    /// The clock of a quick match.
    pub(crate) quick_clock: TimeControl,
}

impl Info {
    pub(super) fn unknown_option(&self, word: &str) -> Refusal {
        Refusal::new(format!(
            "{} has no option {}. It takes: {}.",
            self.name,
            quoted(word),
            self.options
        ))
    }
}

/// A game's options, validated and in canonical form.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Variant {
    /// Option words that give this variant again.
    pub(crate) words: String,
    /// The variant as the screens show it.
    pub(crate) label: String,
    /// Whether it can be rated or set a record.
    pub(crate) is_standard: bool,
}

impl Variant {
    pub(super) fn new(words: String, is_standard: bool) -> Self {
        Self { label: words.clone(), words, is_standard }
    }
}
