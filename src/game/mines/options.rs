//! The options of minesweeper: a level or a custom board, and whether guesses may be needed.

use super::{MAX_SIDE, check_board};
use crate::game::{CUSTOM, Dimension, GameOption, Info, Menu, MenuNumber, Refusal, Variant};
use crate::grid::Size;

const LEVELS: [(&str, Size, usize); 3] = [
    ("beginner", Size::new(9, 9), 10),
    ("intermediate", Size::new(16, 16), 40),
    ("expert", Size::new(30, 16), 99),
];

pub(super) const MENUS: &[Menu] = &[
    Menu {
        label: "Level",
        choices: &[
            ("beginner", "9x9 with 10 mines."),
            ("intermediate", "16x16 with 40 mines."),
            ("expert", "30x16 with 99 mines."),
            (CUSTOM, "Your own size and number of mines."),
        ],
    },
    Menu {
        label: "Board",
        choices: &[
            ("noguess", "Starts opened, and deduction alone will finish it."),
            ("classic", "The first click is safe; after that you may have to guess."),
        ],
    },
];

pub(super) const NUMBERS: &[MenuNumber] = &[
    MenuNumber::width(2..=MAX_SIDE, 1, 20),
    MenuNumber::height(2..=MAX_SIDE, 1, 12),
    MenuNumber {
        label: "Mines",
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
