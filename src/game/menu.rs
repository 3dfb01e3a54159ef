//! A game's options as the set-up screen offers them.

use std::ops::RangeInclusive;

use super::GameOption;
use crate::grid::Size;
use crate::text::{Text, text};

/// The choice that brings up a game's [`MenuNumber`]s in place of a word of its own.
pub(crate) const CUSTOM: &str = "custom";

/// One of a few option words, each with a line about it. The first is the default.
pub(crate) struct Menu {
    pub(crate) label: Text,
    pub(crate) choices: &'static [(&'static str, Text)],
}

/// A number in a custom board's options.
pub(crate) struct MenuNumber {
    pub(crate) label: Text,
    pub(super) sets: Dimension,
    pub(crate) range: RangeInclusive<usize>,
    pub(crate) step: usize,
    pub(crate) default: usize,
}

impl MenuNumber {
    /// `width`, `height`, or the key of an option such as `k=N`.
    pub(crate) fn key(&self) -> &'static str {
        match self.sets {
            Dimension::Width => "width",
            Dimension::Height => "height",
            Dimension::Other(key) => key,
        }
    }

    pub(super) const fn width(range: RangeInclusive<usize>, step: usize, default: usize) -> Self {
        Self { label: text!(width), sets: Dimension::Width, range, step, default }
    }

    pub(super) const fn height(range: RangeInclusive<usize>, step: usize, default: usize) -> Self {
        Self { label: text!(height), sets: Dimension::Height, range, step, default }
    }
}

pub(super) enum Dimension {
    Width,
    Height,
    /// An option such as `k=N`, by its key.
    Other(&'static str),
}

/// The options of a custom board, given the value of each of a game's numbers.
pub(crate) fn custom_options(
    numbers: &[MenuNumber],
    value_of: impl Fn(&MenuNumber) -> usize,
) -> Vec<GameOption<'static>> {
    let (mut width, mut height, mut options) = (None, None, Vec::new());
    for number in numbers {
        let value = value_of(number);
        match number.sets {
            Dimension::Width => width = Some(value),
            Dimension::Height => height = Some(value),
            Dimension::Other(key) => options.push(GameOption::Number { key, value }),
        }
    }
    options.extend(
        width.zip(height).map(|(width, height)| GameOption::Size(Size::new(width, height))),
    );
    options
}
