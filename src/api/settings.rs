//! A player's preferences. What they have not chosen is left to their terminal's defaults.

use serde::{Deserialize, Deserializer, Serialize};

use crate::text::{Language, Text, ToText, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ThemeName {
    Dark,
    Light,
    ColourBlind,
    Monochrome,
    /// The terminal's own colours.
    Terminal,
}

/// Stored with the account.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) theme: Option<ThemeName>,
    pub(crate) ascii: Option<bool>,
    pub(crate) mouse: Option<bool>,
    pub(crate) bell: Option<bool>,
    /// Without this, the mouse works only at a board.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) mouse_everywhere: bool,
    /// One that only a later release has counts as auto.
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    pub(crate) language: Option<Language>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_still: bool,
    /// A move in a duel takes a second key or click.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) confirms_moves: bool,
    /// Only those whom the player follows can tell them anything.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) refuses_strangers: bool,
}

fn if_known<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Language>, D::Error> {
    Ok(Language::deserialize(serde_json::Value::deserialize(deserializer)?).ok())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mouse {
    AtBoard,
    Everywhere,
    Off,
}

/// One setting with one value. `None` is auto.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Theme(Option<ThemeName>),
    Ascii(Option<bool>),
    Mouse(Mouse),
    Bell(bool),
    Motion(bool),
    Confirm(bool),
    Strangers(bool),
    Language(Option<Language>),
}

/// One setting as players see it: its name, each value with its word, and which of them holds.
#[derive(Clone)]
pub(crate) struct SettingChoices {
    pub(crate) name: &'static str,
    pub(crate) label: Text,
    pub(crate) values: Vec<(&'static str, Setting)>,
    pub(crate) chosen: usize,
}

impl SettingChoices {
    pub(crate) fn words(&self) -> Vec<&'static str> {
        self.values.iter().map(|&(word, _)| word).collect()
    }

    pub(crate) fn chosen_word(&self) -> &'static str {
        self.values[self.chosen].0
    }
}

impl Settings {
    pub(crate) fn choices(self) -> [SettingChoices; 8] {
        use Setting::{Ascii, Bell, Confirm, Motion, Strangers, Theme};
        let switch =
            |setting: fn(bool) -> Setting| [("on", setting(true)), ("off", setting(false))];
        let choices = |name, label, current: Setting, values: &[(&'static str, Setting)]| {
            let chosen = values.iter().position(|&(_, value)| value == current).unwrap_or(0);
            SettingChoices { name, label, values: values.into(), chosen }
        };
        let themes = [
            ("auto", Theme(None)),
            ("dark", Theme(Some(ThemeName::Dark))),
            ("light", Theme(Some(ThemeName::Light))),
            ("colour-blind", Theme(Some(ThemeName::ColourBlind))),
            ("terminal", Theme(Some(ThemeName::Terminal))),
            ("monochrome", Theme(Some(ThemeName::Monochrome))),
        ];
        let ascii = [("auto", Ascii(None)), ("on", Ascii(Some(true))), ("off", Ascii(Some(false)))];
        let mouse = [("on", Mouse::AtBoard), ("always", Mouse::Everywhere), ("off", Mouse::Off)]
            .map(|(word, mouse)| (word, Setting::Mouse(mouse)));
        let languages =
            Language::ALL.map(|language| (language.code(), Setting::Language(Some(language))));
        let languages = [&[("auto", Setting::Language(None))], &languages[..]].concat();
        [
            choices("theme", text!(setting_theme), Theme(self.theme), &themes),
            choices("ascii", Text::fixed("ASCII"), Ascii(self.ascii), &ascii),
            choices("mouse", text!(setting_mouse), Setting::Mouse(self.mouse()), &mouse),
            choices("bell", text!(setting_bell), Bell(self.rings_bell()), &switch(Bell)),
            choices("motion", text!(setting_motion), Motion(!self.is_still), &switch(Motion)),
            choices(
                "confirm",
                text!(setting_confirm),
                Confirm(self.confirms_moves),
                &switch(Confirm),
            ),
            choices(
                "language",
                text!(setting_language),
                Setting::Language(self.language),
                &languages,
            ),
            choices(
                "strangers",
                text!(setting_strangers),
                Strangers(!self.refuses_strangers),
                &switch(Strangers),
            ),
        ]
    }

    pub(crate) fn mouse(self) -> Mouse {
        match self.mouse {
            Some(false) => Mouse::Off,
            _ if self.mouse_everywhere => Mouse::Everywhere,
            _ => Mouse::AtBoard,
        }
    }

    pub(crate) fn with(self, setting: Setting) -> Self {
        match setting {
            Setting::Theme(theme) => Self { theme, ..self },
            Setting::Ascii(ascii) => Self { ascii, ..self },
            Setting::Mouse(mouse) => Self {
                mouse: Some(mouse != Mouse::Off),
                mouse_everywhere: mouse == Mouse::Everywhere,
                ..self
            },
            Setting::Motion(is_on) => Self { is_still: !is_on, ..self },
            Setting::Confirm(confirms_moves) => Self { confirms_moves, ..self },
            Setting::Strangers(is_on) => Self { refuses_strangers: !is_on, ..self },
            Setting::Language(language) => Self { language, ..self },
            Setting::Bell(is_on) => Self { bell: Some(is_on), ..self },
        }
    }

    pub(crate) fn rings_bell(self) -> bool {
        self.bell != Some(false)
    }
}

impl ToText for Setting {
    fn to_text(&self) -> Text {
        match *self {
            Self::Theme(None) | Self::Ascii(None) | Self::Language(None) => text!(setting_auto),
            Self::Theme(Some(ThemeName::Dark)) => text!(theme_dark),
            Self::Theme(Some(ThemeName::Light)) => text!(theme_light),
            Self::Theme(Some(ThemeName::ColourBlind)) => text!(theme_colour_blind),
            Self::Theme(Some(ThemeName::Monochrome)) => text!(theme_monochrome),
            Self::Theme(Some(ThemeName::Terminal)) => text!(theme_terminal),
            Self::Ascii(Some(true))
            | Self::Bell(true)
            | Self::Motion(true)
            | Self::Confirm(true) => text!(setting_on),
            Self::Strangers(true) => text!(strangers_on),
            Self::Strangers(false) => text!(strangers_off),
            Self::Mouse(Mouse::AtBoard) => text!(mouse_at_board),
            Self::Mouse(Mouse::Everywhere) => text!(mouse_everywhere),
            Self::Ascii(Some(false))
            | Self::Bell(false)
            | Self::Motion(false)
            | Self::Confirm(false)
            | Self::Mouse(Mouse::Off) => {
                text!(setting_off)
            }
            // In its own words, for those who cannot read the present one.
            Self::Language(Some(language)) => text!(language_name).in_language(language).to_text(),
        }
    }
}
