//! A game's options as the set-up screen offers them.

use std::ops::RangeInclusive;

/// The choice that brings up a game's [`MenuNumber`]s in place of a word of its own.
pub(crate) const CUSTOM: &str = "custom";

/// One of a few option words, each with a line about it. The first is the default.
pub(crate) struct Menu {
    pub(crate) label: &'static str,
    pub(crate) choices: &'static [(&'static str, &'static str)],
}

/// A number in a custom board's options.
pub(crate) struct MenuNumber {
    pub(crate) label: &'static str,
    /// What stands before the number in the options: `""`, `"x"` and `" k="` make `7x6 k=4`.
    pub(crate) prefix: &'static str,
    pub(crate) range: RangeInclusive<usize>,
    pub(crate) step: usize,
    pub(crate) default: usize,
}

impl MenuNumber {
    pub(crate) const fn width(range: RangeInclusive<usize>, step: usize, default: usize) -> Self {
        Self { label: "Width", prefix: "", range, step, default }
    }

    pub(crate) const fn height(range: RangeInclusive<usize>, step: usize, default: usize) -> Self {
        Self { label: "Height", prefix: "x", range, step, default }
    }
}
