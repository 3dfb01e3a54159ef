//! The options of k in a row: size, k and rule.

use serde::{Deserialize, Serialize};

use super::{Board, Rule};
use crate::game::{CUSTOM, Dimension, GameOption, Info, Menu, MenuNumber, Refusal, Variant};
use crate::grid::Size;
use crate::text::{Text, text};

pub(super) const NAMES: &[(&str, Text)] = &[
    ("freestyle", text!(inarow_freestyle)),
    ("exact", text!(inarow_exact)),
    ("random", text!(inarow_random)),
    ("easy", text!(inarow_easy)),
    ("medium", text!(inarow_medium)),
    ("hard", text!(inarow_hard)),
    ("expert", text!(inarow_expert)),
];

pub(super) const TICTACTOE_MENUS: &[Menu] = &[Menu {
    label: text!(board),
    choices: &[
        ("3x3", text!(three_in_a_row)),
        ("4x4", text!(four_in_a_row)),
        ("6x5 k=4", text!(four_with_room)),
        (CUSTOM, text!(inarow_custom_about)),
    ],
}];

pub(super) const TICTACTOE_NUMBERS: &[MenuNumber] = &[
    MenuNumber::width(3..=19, 1, 7),
    MenuNumber::height(3..=19, 1, 7),
    MenuNumber {
        label: text!(in_a_row),
        sets: Dimension::Other("k"),
        range: 2..=19,
        step: 1,
        default: 4,
    },
];

pub(super) const GOMOKU_MENUS: &[Menu] = &[
    Menu {
        label: text!(rule),
        choices: &[("freestyle", text!(freestyle_about)), ("exact", text!(exact_about))],
    },
    Menu {
        label: text!(board),
        choices: &[
            ("15x15", text!(size_15_about)),
            ("19x19", text!(size_19_about)),
            ("11x11", text!(size_11_about)),
        ],
    },
];

/// Also the stored form of a board, so its fields may never change.
#[derive(Serialize, Deserialize)]
pub(crate) struct Options {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) k: usize,
    exact: bool,
}

impl Options {
    pub(super) fn freestyle(size: Size, k: usize) -> Self {
        Self { width: size.width(), height: size.height(), k, exact: false }
    }

    pub(super) fn rule(&self) -> Rule {
        if self.exact { Rule::Exact } else { Rule::Freestyle }
    }
}

/// `standard` is the default size. With `names_rule`, the variant spells out even the default rule.
pub(super) fn parse(
    info: &Info,
    standard: Size,
    names_rule: bool,
    options: &[GameOption<'_>],
) -> Result<(Options, Variant), Refusal> {
    let (mut size, mut k, mut exact) = (standard, None, false);
    for &option in options {
        let word = option.word();
        match (word, option.size(), option.number("k")) {
            ("freestyle" | "exact", ..) => exact = word == "exact",
            (_, Some(chosen), _) => size = chosen,
            (_, _, Some(chosen)) => k = Some(chosen?),
            _ => return Err(info.unknown_option(word)),
        }
    }
    let usual_k = Board::usual_k(size);
    let k = k.unwrap_or(usual_k);
    Board::new(size, k, Rule::Freestyle)?;
    let rule = if exact {
        " exact"
    } else if names_rule {
        " freestyle"
    } else {
        ""
    };
    let variant = Variant {
        words: format!("{size} k={k}{rule}"),
        label: if size == standard && k == usual_k {
            format!("{size}{rule}")
        } else {
            format!("{size} k={k}{rule}")
        },
        is_standard: size == standard && k == usual_k,
    };
    Ok((Options { width: size.width(), height: size.height(), k, exact }, variant))
}
