//! The options of a sudoku: a kind and a level, or the player's own puzzle.

use super::formats::read_word;
use super::generate::{SudokuKind, SudokuLevel};
use super::{Puzzle, Sudoku};
use crate::game::{GameOption, Info, Menu, Refusal, Variant, refuse};
use crate::text::{Text, or_list, text};

const LEVELS: [(&str, SudokuLevel); 4] = [
    ("easy", SudokuLevel::Easy),
    ("medium", SudokuLevel::Medium),
    ("hard", SudokuLevel::Hard),
    ("expert", SudokuLevel::Expert),
];

const KINDS: [(&str, SudokuKind); 7] = [
    ("classic", SudokuKind::Classic),
    ("9x9", SudokuKind::Classic),
    ("killer", SudokuKind::Killer),
    ("jigsaw", SudokuKind::Jigsaw),
    ("x", SudokuKind::X),
    ("6x6", SudokuKind::SixBySix),
    ("4x4", SudokuKind::FourByFour),
];

pub(super) const NAMES: &[(&str, Text)] = &[
    ("easy", text!(sudoku_easy)),
    ("medium", text!(sudoku_medium)),
    ("hard", text!(sudoku_hard)),
    ("expert", text!(sudoku_expert)),
    ("classic", text!(sudoku_classic)),
    ("killer", text!(sudoku_killer)),
    ("jigsaw", text!(sudoku_jigsaw)),
    ("x", text!(sudoku_x)),
    ("blank", text!(sudoku_blank)),
    ("own puzzle", text!(sudoku_own)),
    ("typing in", text!(sudoku_draft)),
];

pub(super) const MENUS: &[Menu] = &[
    Menu {
        label: text!(level),
        choices: &[
            ("easy", text!(sudoku_easy_about)),
            ("medium", text!(sudoku_medium_about)),
            ("hard", text!(sudoku_hard_about)),
            ("expert", text!(sudoku_expert_about)),
            ("blank", text!(sudoku_blank_about)),
        ],
    },
    Menu {
        label: text!(sudoku_kind),
        choices: &[
            ("classic", text!(sudoku_classic_about)),
            ("killer", text!(sudoku_killer_about)),
            ("jigsaw", text!(sudoku_jigsaw_about)),
            ("x", text!(sudoku_x_about)),
            ("6x6", text!(sudoku_6x6_about)),
            ("4x4", text!(sudoku_4x4_about)),
        ],
    },
];

pub(crate) enum Options {
    Generated(SudokuKind, SudokuLevel),
    Own(Puzzle),
    Blank,
}

/// The option word that plays a puzzle.
pub(crate) fn word_of(puzzle: &Puzzle) -> String {
    puzzle.to_string().to_lowercase()
}

pub(super) fn parse(
    info: &Info,
    options: &[GameOption<'_>],
) -> Result<(Options, Variant), Refusal> {
    let own =
        |words: String, label: &str| Variant { words, label: label.to_owned(), is_standard: false };
    let words: Vec<&str> = options.iter().map(|option| option.word()).collect();
    if let Some(puzzle) = read_word(&words.join(" ")) {
        let puzzle = puzzle?;
        let variant = own(word_of(&puzzle), "own puzzle");
        return Ok((Options::Own(puzzle), variant));
    }
    let is_grid =
        |word: &str| word.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
    if words.iter().any(|word| is_grid(word) && KINDS.iter().all(|kind| kind.0 != *word))
        && words.concat().len() > 20
    {
        let puzzle: Sudoku = words.join(" ").parse()?;
        return Ok((Options::Own(puzzle.into()), own(puzzle.to_string(), "own puzzle")));
    }
    let (mut kind, mut level, mut is_blank) = (KINDS[0], LEVELS[0], false);
    for word in words {
        match (KINDS.iter().find(|own| own.0 == word), LEVELS.iter().find(|own| own.0 == word)) {
            (Some((_, SudokuKind::Classic)), _) => {}
            (Some(&chosen), _) if kind == KINDS[0] || kind == chosen => kind = chosen,
            (Some(_), _) => refuse!(one_kind, one = kind.0, other = word),
            (_, Some(&chosen)) => (level, is_blank) = (chosen, false),
            _ if word == "blank" => is_blank = true,
            _ => return Err(info.unknown_option(word)),
        }
    }
    let words = match kind.1 {
        SudokuKind::Classic if is_blank => {
            return Ok((Options::Blank, own("blank".into(), "typing in")));
        }
        _ if is_blank => refuse!(blank_is_classic),
        _ if !kind.1.has_level(level.1) => {
            let levels = LEVELS.iter().filter(|own| kind.1.has_level(own.1));
            refuse!(
                kind_lacks_level,
                kind = kind.0,
                levels = or_list(levels.map(|own| info.name_of(own.0)))
            )
        }
        SudokuKind::Classic => level.0.to_owned(),
        _ => format!("{} {}", kind.0, level.0),
    };
    Ok((Options::Generated(kind.1, level.1), Variant::new(words, true)))
}
