//! The options of a sudoku: a level, or the player's own puzzle.

use super::Sudoku;
use super::generate::SudokuLevel;
use crate::game::{GameOption, Info, Menu, Refusal, Variant};
use crate::text::{Text, text};

const LEVELS: [(&str, SudokuLevel); 4] = [
    ("easy", SudokuLevel::Easy),
    ("medium", SudokuLevel::Medium),
    ("hard", SudokuLevel::Hard),
    ("expert", SudokuLevel::Expert),
];

pub(super) const NAMES: &[(&str, Text)] = &[
    ("easy", text!(sudoku_easy)),
    ("medium", text!(sudoku_medium)),
    ("hard", text!(sudoku_hard)),
    ("expert", text!(sudoku_expert)),
    ("blank", text!(sudoku_blank)),
    ("own puzzle", text!(sudoku_own)),
    ("typing in", text!(sudoku_draft)),
];

pub(super) const MENUS: &[Menu] = &[Menu {
    label: text!(level),
    choices: &[
        ("easy", text!(sudoku_easy_about)),
        ("medium", text!(sudoku_medium_about)),
        ("hard", text!(sudoku_hard_about)),
        ("expert", text!(sudoku_expert_about)),
        ("blank", text!(sudoku_blank_about)),
    ],
}];

pub(crate) enum Options {
    Level(SudokuLevel),
    Own(Sudoku),
    Blank,
}

pub(super) fn parse(
    info: &Info,
    options: &[GameOption<'_>],
) -> Result<(Options, Variant), Refusal> {
    let own =
        |words: String, label: &str| Variant { words, label: label.to_owned(), is_standard: false };
    let words: Vec<&str> = options.iter().map(|option| option.word()).collect();
    let is_grid =
        |word: &str| word.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
    if words.iter().any(|word| is_grid(word)) && words.concat().len() > 20 {
        let puzzle: Sudoku = words.join(" ").parse()?;
        return Ok((Options::Own(puzzle), own(puzzle.to_string(), "own puzzle")));
    }
    let mut chosen = (Options::Level(SudokuLevel::Easy), Variant::new("easy".into(), true));
    for word in words {
        chosen = match LEVELS.iter().find(|level| level.0 == word) {
            Some(&(_, level)) => (Options::Level(level), Variant::new(word.into(), true)),
            None if word == "blank" => (Options::Blank, own(word.into(), "typing in")),
            None => return Err(info.unknown_option(word)),
        };
    }
    Ok(chosen)
}
