//! The options of k in a row: size, k, rule and opening.

use serde::{Deserialize, Serialize};

use super::{Board, Rule};
use crate::game::{
    CUSTOM, Dimension, GameOption, Info, Menu, MenuNumber, Refusal, Variant, refuse,
};
use crate::grid::Size;
use crate::text::{Text, text};

pub(super) const NAMES: &[(&str, Text)] = &[
    ("freestyle", text!(inarow_freestyle)),
    ("exact", text!(inarow_exact)),
    ("renju", text!(inarow_renju)),
    ("free", text!(inarow_free)),
    ("swap2", text!(inarow_swap2)),
    ("balanced", text!(inarow_balanced)),
    ("level=", text!(inarow_level)),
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
        choices: &[
            ("freestyle", text!(freestyle_about)),
            ("exact", text!(exact_about)),
            ("renju", text!(renju_about)),
        ],
    },
    Menu {
        label: text!(opening),
        choices: &[
            ("free", text!(free_about)),
            ("swap2", text!(swap2_about)),
            ("balanced", text!(balanced_about)),
        ],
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

/// An opening rule needs five in a row, and room for a game.
const LEAST_SIDE_FOR_OPENINGS: usize = 9;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Opening {
    Swap2,
    Balanced,
}

/// Also the stored form of a board, so its fields may never change.
#[derive(Serialize, Deserialize)]
pub(crate) struct Options {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) k: usize,
    exact: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    renju: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) opening: Option<Opening>,
    /// Those of a balanced opening, each as its row and column from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) stones: Vec<[usize; 2]>,
}

impl Options {
    fn new(size: Size, k: usize, rule: Rule, opening: Option<Opening>) -> Self {
        let (exact, renju) = (rule == Rule::Exact, rule == Rule::Renju);
        Self {
            width: size.width(),
            height: size.height(),
            k,
            exact,
            renju,
            opening,
            stones: Vec::new(),
        }
    }

    pub(super) fn freestyle(size: Size, k: usize) -> Self {
        Self::new(size, k, Rule::Freestyle, None)
    }

    pub(super) fn rule(&self) -> Rule {
        match (self.renju, self.exact) {
            (true, _) => Rule::Renju,
            (false, true) => Rule::Exact,
            (false, false) => Rule::Freestyle,
        }
    }

    pub(super) fn empty_board(&self) -> Result<Board, Refusal> {
        Board::new(Size::new(self.width, self.height), self.k, self.rule())
    }
}

/// `standard` is the default size. With `names_rule`, the variant spells out even the default rule.
pub(super) fn parse(
    info: &Info,
    standard: Size,
    names_rule: bool,
    options: &[GameOption<'_>],
) -> Result<(Options, Variant), Refusal> {
    let (mut size, mut k, mut rule, mut opening) = (standard, None, Rule::Freestyle, None);
    for &option in options {
        let word = option.word();
        match (word, Rule::named(word), option.size(), option.number("k")) {
            ("free", ..) => opening = None,
            ("swap2", ..) => opening = Some(Opening::Swap2),
            ("balanced", ..) => opening = Some(Opening::Balanced),
            (_, Some(chosen), ..) => rule = chosen,
            (.., Some(chosen), _) => size = chosen,
            (.., Some(chosen)) => k = Some(chosen?),
            _ => return Err(info.unknown_option(word)),
        }
    }
    let usual_k = Board::usual_k(size);
    let k = k.unwrap_or(usual_k);
    Board::new(size, k, rule)?;
    let least = LEAST_SIDE_FOR_OPENINGS;
    if opening.is_some() && (k != 5 || size.width().min(size.height()) < least) {
        refuse!(opening_needs_room, least);
    }
    let mut rules = String::new();
    if names_rule || rule != Rule::Freestyle {
        rules = format!(" {}", rule.name());
    }
    rules += match opening {
        None => "",
        Some(Opening::Swap2) => " swap2",
        Some(Opening::Balanced) => " balanced",
    };
    let (words, is_standard) = (format!("{size} k={k}{rules}"), size == standard && k == usual_k);
    let label = if is_standard { format!("{size}{rules}") } else { words.clone() };
    Ok((Options::new(size, k, rule, opening), Variant { words, label, is_standard }))
}
