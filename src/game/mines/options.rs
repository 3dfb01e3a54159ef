//! The options of minesweeper: a level, a custom board or the player's own, and the logic that it needs.

use super::formats::Board;
use super::logic::Logic;
use super::{MAX_SIDE, check_board};
use crate::game::{CUSTOM, Dimension, GameOption, Info, Menu, MenuNumber, Refusal, Variant};
use crate::grid::Size;
use crate::text::{Text, text};

const LEVELS: [(&str, Size, usize); 3] = [
    ("beginner", Size::new(9, 9), 10),
    ("intermediate", Size::new(16, 16), 40),
    ("expert", Size::new(30, 16), 99),
];

/// Its board is `deep` unless it is asked not to be. The same size and mines, spelled out, are not.
pub(super) const EVIL: (&str, Size, usize) = ("evil", Size::new(30, 20), 130);

const LOGICS: [(&str, Logic); 3] = [
    ("logic=basic", Logic::Basic),
    ("logic=patterns", Logic::Patterns),
    ("logic=deep", Logic::Deep),
];

pub(super) const NAMES: &[(&str, Text)] = &[
    ("beginner", text!(mines_beginner)),
    ("intermediate", text!(mines_intermediate)),
    ("expert", text!(mines_expert)),
    ("evil", text!(mines_evil)),
    ("logic=basic", text!(mines_basic)),
    ("logic=patterns", text!(mines_patterns)),
    ("logic=deep", text!(mines_deep)),
    ("own board", text!(mines_own)),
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
            ("evil", text!(mines_evil_about)),
            (CUSTOM, text!(mines_custom_about)),
        ],
    },
    Menu {
        label: text!(mines_mode),
        choices: &[
            ("noguess", text!(mines_noguess_about)),
            ("classic", text!(mines_classic_about)),
            ("logic=basic", text!(mines_basic_about)),
            ("logic=patterns", text!(mines_patterns_about)),
            ("logic=deep", text!(mines_deep_about)),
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

pub(crate) enum Options {
    Classic { size: Size, mines: usize },
    NoGuess { size: Size, mines: usize, logic: Option<Logic> },
    Own(Board),
}

pub(super) fn parse(
    info: &Info,
    options: &[GameOption<'_>],
) -> Result<(Options, Variant), Refusal> {
    let words: Vec<&str> = options.iter().map(|option| option.word()).collect();
    if words.iter().any(|word| word.contains('/') && word.contains('*')) {
        return own(info, &words);
    }
    let (mut size, mut mines, mut is_classic) = (LEVELS[0].1, None, false);
    let (mut logic, mut is_evil) = (None, false);
    for &option in options {
        let word = option.word();
        let level = LEVELS.iter().chain([&EVIL]).find(|level| level.0 == word).map(|level| level.1);
        match (
            LOGICS.iter().find(|own| own.0 == word),
            level.or(option.size()),
            option.number("mines"),
        ) {
            _ if word == "noguess" || word == "classic" => is_classic = word == "classic",
            (Some(&chosen), ..) => (logic, is_classic) = (Some(chosen), false),
            (_, Some(chosen), _) => (size, is_evil) = (chosen, word == EVIL.0),
            (_, _, Some(chosen)) => mines = Some(chosen?),
            _ => return Err(info.unknown_option(word)),
        }
    }
    let levels = if is_evil { &[EVIL][..] } else { &LEVELS };
    let level =
        levels.iter().find(|level| level.1 == size && mines.is_none_or(|mines| mines == level.2));
    let mines = mines.or(level.map(|level| level.2)).unwrap_or((size.area() / 6).max(1));
    check_board(size, mines)?;
    let board = level.map_or(format!("{size} mines={mines}"), |level| level.0.to_owned());
    let logic = logic.or(is_evil.then_some(LOGICS[2]));
    let words = match logic {
        _ if is_classic => format!("{board} classic"),
        Some((word, logic)) if logic != Logic::Deep || level != Some(&EVIL) => {
            format!("{board} {word}")
        }
        _ => board,
    };
    let options = match is_classic {
        true => Options::Classic { size, mines },
        false => Options::NoGuess { size, mines, logic: logic.map(|own| own.1) },
    };
    Ok((options, Variant::new(words, level.is_some())))
}

/// Rows joined by `/`, perhaps with `start=ROW,COL`.
fn own(info: &Info, words: &[&str]) -> Result<(Options, Variant), Refusal> {
    if let Some(stray) =
        words.iter().find(|word| !word.contains('/') && !word.starts_with("start="))
    {
        return Err(info.unknown_option(stray));
    }
    let board: Board = words.join("\n").parse()?;
    check_board(board.mines.size(), board.mines.values().iter().filter(|&&mine| mine).count())?;
    let variant = Variant { words: board.words(), label: "own board".into(), is_standard: false };
    Ok((Options::Own(board), variant))
}
