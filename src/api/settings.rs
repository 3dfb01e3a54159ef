//! A player's preferences. What they have not chosen is left to their terminal's defaults.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ThemeName {
    Dark,
    Light,
    ColourBlind,
    Monochrome,
}

/// Stored with the account.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) theme: Option<ThemeName>,
    pub(crate) ascii: Option<bool>,
    pub(crate) mouse: Option<bool>,
    pub(crate) bell: Option<bool>,
}

/// One setting with one value. `None` is auto.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Theme(Option<ThemeName>),
    Ascii(Option<bool>),
    Mouse(bool),
    Bell(bool),
}

/// One setting as players see it: its name, each value with its word, and which of them holds.
#[derive(Clone, Copy)]
pub(crate) struct SettingChoices {
    pub(crate) name: &'static str,
    pub(crate) values: &'static [(&'static str, Setting)],
    pub(crate) chosen: usize,
}

impl SettingChoices {
    pub(crate) fn words(self) -> Vec<&'static str> {
        self.values.iter().map(|&(word, _)| word).collect()
    }

    pub(crate) fn chosen_word(self) -> &'static str {
        self.values[self.chosen].0
    }
}

impl Settings {
    pub(crate) fn choices(self) -> [SettingChoices; 4] {
        use Setting::{Ascii, Bell, Mouse, Theme};
        let choices = |name, current: Setting, values: &'static [(&str, Setting)]| {
            let chosen = values.iter().position(|&(_, value)| value == current).unwrap_or(0);
            SettingChoices { name, values, chosen }
        };
        let themes = &[
            ("auto", Theme(None)),
            ("dark", Theme(Some(ThemeName::Dark))),
            ("light", Theme(Some(ThemeName::Light))),
            ("colour-blind", Theme(Some(ThemeName::ColourBlind))),
            ("monochrome", Theme(Some(ThemeName::Monochrome))),
        ];
        let ascii =
            &[("auto", Ascii(None)), ("on", Ascii(Some(true))), ("off", Ascii(Some(false)))];
        [
            choices("theme", Theme(self.theme), themes),
            choices("ascii", Ascii(self.ascii), ascii),
            choices(
                "mouse",
                Mouse(self.mouse != Some(false)),
                &[("on", Mouse(true)), ("off", Mouse(false))],
            ),
            choices("bell", Bell(self.rings_bell()), &[("on", Bell(true)), ("off", Bell(false))]),
        ]
    }

    pub(crate) fn with(self, setting: Setting) -> Self {
        match setting {
            Setting::Theme(theme) => Self { theme, ..self },
            Setting::Ascii(ascii) => Self { ascii, ..self },
            Setting::Mouse(is_on) => Self { mouse: Some(is_on), ..self },
            Setting::Bell(is_on) => Self { bell: Some(is_on), ..self },
        }
    }

    pub(crate) fn rings_bell(self) -> bool {
        self.bell != Some(false)
    }
}
