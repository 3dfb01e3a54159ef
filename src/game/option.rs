//! One of a game's own options, as typed or as a menu gives it.

use super::Refusal;
use super::refusal;
use crate::grid::Size;
use crate::text::quoted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GameOption<'a> {
    /// In lower case. It may spell a size or a number: `expert`, `9x9`, `k=4`.
    Word(&'a str),
    Size(Size),
    Number {
        key: &'static str,
        value: usize,
    },
}

impl<'a> GameOption<'a> {
    pub(crate) fn words(text: &'a str) -> Vec<Self> {
        text.split_whitespace().map(Self::Word).collect()
    }

    /// Empty unless this is a word.
    pub(super) fn word(self) -> &'a str {
        if let Self::Word(word) = self { word } else { "" }
    }

    pub(super) fn size(self) -> Option<Size> {
        if let Self::Size(size) = self { Some(size) } else { Size::parse(self.word()) }
    }

    /// The number in an option such as `k=5`, if this is the option `wanted`.
    pub(super) fn number(self, wanted: &str) -> Option<Result<usize, Refusal>> {
        if let Self::Number { key, value } = self {
            return (key == wanted).then_some(Ok(value));
        }
        let value = self.word().strip_prefix(wanted)?.strip_prefix('=')?;
        Some(
            value.parse().map_err(|_| refusal!(option_needs_number, wanted, typed = quoted(value))),
        )
    }
}
