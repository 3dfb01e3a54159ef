//! A player's preferences. What they have not chosen is left to their terminal's defaults.

use serde::{Deserialize, Serialize};

use crate::game::{Refusal, refuse};
use crate::text::or_list;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ThemeName {
    Dark,
    Light,
    ColourBlind,
    Monochrome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) theme: Option<ThemeName>,
    pub(crate) ascii: Option<bool>,
    pub(crate) mouse: Option<bool>,
    pub(crate) bell: Option<bool>,
}

const THEMES: [Option<ThemeName>; 5] = [
    None,
    Some(ThemeName::Dark),
    Some(ThemeName::Light),
    Some(ThemeName::ColourBlind),
    Some(ThemeName::Monochrome),
];
const SWITCHES: [Option<bool>; 3] = [None, Some(true), Some(false)];

/// One setting as players see it: its name, its values and which of them holds.
pub(crate) struct Setting {
    pub(crate) name: &'static str,
    pub(crate) values: &'static [&'static str],
    pub(crate) chosen: usize,
}

impl Settings {
    pub(crate) fn listed(self) -> [Setting; 4] {
        let switch = |name, values, value: Option<bool>| Setting {
            name,
            values,
            chosen: place(&SWITCHES, value),
        };
        let two_way = |name, value: Option<bool>| Setting {
            name,
            values: &["on", "off"],
            chosen: usize::from(value == Some(false)),
        };
        let values = &["auto", "dark", "light", "colour-blind", "monochrome"];
        [
            Setting { name: "theme", values, chosen: place(&THEMES, self.theme) },
            switch("ascii", &["auto", "on", "off"], self.ascii),
            two_way("mouse", self.mouse),
            two_way("bell", self.bell),
        ]
    }

    pub(super) fn with(mut self, name: &str, value: &str) -> Result<Self, Refusal> {
        let listed = self.listed();
        let Some(setting) = listed.iter().find(|setting| setting.name.eq_ignore_ascii_case(name))
        else {
            refuse!("Name a setting: {}.", or_list(listed.iter().map(|setting| setting.name)));
        };
        let spelt = |word: &str| word.to_lowercase().replace("color", "colour").replace('-', "");
        let Some(chosen) = setting.values.iter().position(|known| spelt(known) == spelt(value))
        else {
            refuse!("{} is {}.", setting.name, or_list(setting.values));
        };
        match setting.name {
            "theme" => self.theme = THEMES[chosen],
            "ascii" => self.ascii = SWITCHES[chosen],
            "mouse" => self.mouse = Some(chosen == 0),
            _ => self.bell = Some(chosen == 0),
        }
        Ok(self)
    }

    pub(crate) fn rings_bell(self) -> bool {
        self.bell != Some(false)
    }
}

fn place<T: PartialEq>(values: &[T], value: T) -> usize {
    values.iter().position(|known| *known == value).unwrap_or(0)
}
