//! The options of minesweeper: a level or a custom board, and whether guesses may be needed.

use super::{MAX_SIDE, check_board};
use crate::game::{CUSTOM, Dimension, GameOption, Info, Menu, MenuNumber, Refusal, Variant};
use crate::grid::Size;
use crate::text::{Text, text};

const LEVELS: [(&str, Size, usize); 3] = [
    ("beginner", Size::new(9, 9), 10),
    ("intermediate", Size::new(16, 16), 40),
    ("expert", Size::new(30, 16), 99),
];

pub(super) const NAMES: &[(&str, Text)] = &[
    ("beginner", text!(mines_beginner)),
    ("intermediate", text!(mines_intermediate)),
    ("expert", text!(mines_expert)),
    ("noguess", text!(mines_noguess)),
    ("classic", text!(mines_classic)),
    ("mines=", text!(mines_option)),
];

pub(super) const MENUS: &[Menu] = &[
    Menu {
        label: text!(level),
        choices: &[
            ("beginner", text!(mines_beginner_about)),
            ("intermediate", text!(mines_intermediate_about)),
            ("expert", text!(mines_expert_about)),
            (CUSTOM, text!(mines_custom_about)),
        ],
    },
    Menu {
        label: text!(mines_mode),
        choices: &[
            ("noguess", text!(mines_noguess_about)),
            ("classic", text!(mines_classic_about)),
        ],
    },
];

pub(super) const NUMBERS: &[MenuNumber] = &[
    MenuNumber::width(2..=MAX_SIDE, 1, 20),
    MenuNumber::height(2..=MAX_SIDE, 1, 12),
    MenuNumber {
        label: text!(mines),
        sets: Dimension::Other("mines"),
        range: 1..=MAX_SIDE * MAX_SIDE,
        step: 1,
        default: 40,
    },
];

pub(crate) struct Options {
    pub(super) size: Size,
    pub(super) mines: usize,
    pub(super) is_classic: bool,
}

pub(super) fn parse(
    info: &Info,
    options: &[GameOption<'_>],
) -> Result<(Options, Variant), Refusal> {
    let (mut size, mut mines, mut is_classic) = (LEVELS[0].1, None, false);
    for &option in options {
        let word = option.word();
        let level = LEVELS.iter().find(|level| level.0 == word).map(|level| level.1);
        match (word, level.or(option.size()), option.number("mines")) {
            ("noguess" | "classic", ..) => is_classic = word == "classic",
            (_, Some(chosen), _) => size = chosen,
            (_, _, Some(chosen)) => mines = Some(chosen?),
            _ => return Err(info.unknown_option(word)),
        }
    }
    let level =
        LEVELS.iter().find(|level| level.1 == size && mines.is_none_or(|mines| mines == level.2));
    let mines = mines.or(level.map(|level| level.2)).unwrap_or((size.area() / 6).max(1));
    check_board(size, mines)?;
    let board = level.map_or(format!("{size} mines={mines}"), |level| level.0.to_owned());
    let words = if is_classic { format!("{board} classic") } else { board };
    Ok((Options { size, mines, is_classic }, Variant::new(words, level.is_some())))
}
