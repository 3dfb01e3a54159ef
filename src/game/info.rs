//! A game's names and help texts, and the variant that a match plays.

use serde::{Deserialize, Serialize};

use super::{Menu, MenuNumber, Refusal, TimeControl, refusal};
use crate::text::{Separator, Text, ToText, quoted};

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
    /// The same, and on the other two edges the letters and numbers of points such as `h8`.
    Lettered,
    /// Numbered, and ruled into boxes of three cells a side.
    Boxed,
    /// Inside a wall, with no numbers, since no move names a cell.
    Walled,
}

pub(crate) struct Info {
    /// The word in commands and in the database, so it may never change.
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) title: Text,
    pub(crate) tagline: Text,
    pub(crate) kind: Kind,
    pub(crate) text_layout: TextLayout,
    pub(crate) goal: Text,
    /// Examples of moves in line mode, each with its meaning.
    pub(crate) moves: &'static [(&'static str, Text)],
    /// The options, as help and errors list them.
    pub(crate) options: Text,
    /// What screens call its option words, levels and labels. Any other is shown as it is.
    pub(crate) names: &'static [(&'static str, Text)],
    pub(crate) menus: &'static [Menu],
    pub(crate) numbers: &'static [MenuNumber],
    /// The options of the daily puzzle.
    pub(crate) daily: &'static str,
    /// The clock of a quick match.
    pub(crate) quick_clock: TimeControl,
}

impl Info {
    /// Puts option words, or a variant's label, into the reader's language.
    pub(crate) fn name_of(&self, words: &str) -> Text {
        let find = |word: &str| {
            self.names.iter().find(|(own, _)| *own == word).map(|(_, name)| name.clone())
        };
        let of_word = |word: &str| {
            let (key, value) = word.split_at(word.find('=').map_or(word.len(), |sign| sign + 1));
            let in_parts = || [find(key).unwrap_or_else(|| key.to_text()), value.to_text()];
            find(word).unwrap_or_else(|| Separator::Nothing.join(in_parts()))
        };
        find(words).unwrap_or_else(|| Separator::Space.join(words.split(' ').map(of_word)))
    }

    /// A duel's solvers are levels, which have names in each language. Any other keeps its own.
    pub(crate) fn solver_name(&self, solver: &str) -> Text {
        if self.kind == Kind::Duel { self.name_of(solver) } else { solver.to_text() }
    }

    pub(super) fn unknown_option(&self, word: &str) -> Refusal {
        refusal!(unknown_option, game = self.name, word = quoted(word), options = self.options)
    }
}

/// A game's options, validated and in canonical form.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Variant {
    /// Option words that give this variant again.
    pub(crate) words: String,
    /// The variant in short. It is stored, and shown through [`Info::name_of`].
    pub(crate) label: String,
    /// Whether it can be rated or set a record.
    pub(crate) is_standard: bool,
}

impl Variant {
    pub(super) fn new(words: String, is_standard: bool) -> Self {
        Self { label: words.clone(), words, is_standard }
    }
}
