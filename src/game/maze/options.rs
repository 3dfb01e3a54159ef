//! The options of a maze: size, style and fog.

use super::generate::MazeStyle;
use crate::game::{CUSTOM, GameOption, Info, Menu, MenuNumber, Refusal, Variant, refuse};
use crate::grid::Size;
use crate::text::{Text, text};

/// The longest side of a maze in play. `gridhall generate` makes larger ones.
const MAX_SIDE: usize = 151;

const SIZES: [(&str, Size); 3] =
    [("small", Size::new(19, 15)), ("medium", Size::new(29, 15)), ("large", Size::new(59, 39))];

const STYLES: [(&str, MazeStyle); 4] = [
    ("dfs", MazeStyle::DepthFirst),
    ("kruskal", MazeStyle::Kruskal),
    ("wilson", MazeStyle::Wilson),
    ("braided", MazeStyle::Braided),
];

pub(super) const NAMES: &[(&str, Text)] = &[
    ("small", text!(maze_small)),
    ("medium", text!(maze_medium)),
    ("large", text!(maze_large)),
    ("dfs", text!(maze_dfs)),
    ("kruskal", text!(maze_kruskal)),
    ("wilson", text!(maze_wilson)),
    ("braided", text!(maze_braided)),
    ("clear", text!(maze_clear)),
    ("fog", text!(maze_fog)),
];

pub(super) const MENUS: &[Menu] = &[
    Menu {
        label: text!(size),
        choices: &[
            ("small", text!(maze_small_about)),
            ("medium", text!(maze_medium_about)),
            ("large", text!(maze_large_about)),
            (CUSTOM, text!(maze_custom_about)),
        ],
    },
    Menu {
        label: text!(maze_style),
        choices: &[
            ("dfs", text!(maze_dfs_about)),
            ("kruskal", text!(maze_kruskal_about)),
            ("wilson", text!(maze_wilson_about)),
            ("braided", text!(maze_braided_about)),
        ],
    },
    Menu {
        label: text!(maze_sight),
        choices: &[("clear", text!(maze_clear_about)), ("fog", text!(maze_fog_about))],
    },
];

pub(super) const NUMBERS: &[MenuNumber] =
    &[MenuNumber::width(3..=MAX_SIDE, 2, 41), MenuNumber::height(3..=MAX_SIDE, 2, 25)];

pub(crate) struct Options {
    pub(super) size: Size,
    pub(super) style: MazeStyle,
    pub(super) fog: bool,
}

impl Options {
    pub(super) fn check_playable(&self) -> Result<(), Refusal> {
        let size = self.size;
        if !size.sides_within(3..=MAX_SIDE) || size.area().is_multiple_of(2) {
            refuse!(maze_size, size, max_side = MAX_SIDE);
        }
        Ok(())
    }
}

pub(super) fn parse(
    info: &Info,
    options: &[GameOption<'_>],
) -> Result<(Options, Variant), Refusal> {
    let (mut size, mut style, mut fog) = (SIZES[0].1, STYLES[0], false);
    for &option in options {
        let word = option.word();
        let preset = SIZES.iter().find(|preset| preset.0 == word).map(|preset| preset.1);
        match (word, preset.or(option.size()), STYLES.iter().find(|style| style.0 == word)) {
            ("fog" | "clear", ..) => fog = word == "fog",
            ("depth-first", ..) => style = STYLES[0],
            (_, Some(chosen), _) => size = chosen,
            (_, _, Some(&chosen)) => style = chosen,
            _ => return Err(info.unknown_option(word)),
        }
    }
    let preset = SIZES.iter().find(|preset| preset.1 == size).map(|preset| preset.0.to_owned());
    let is_standard = preset.is_some() && style == STYLES[0];
    let mut words = vec![preset.unwrap_or(size.to_string())];
    words.extend((style != STYLES[0]).then(|| style.0.to_owned()));
    words.extend(fog.then(|| "fog".to_owned()));
    Ok((Options { size, style: style.1, fog }, Variant::new(words.join(" "), is_standard)))
}
