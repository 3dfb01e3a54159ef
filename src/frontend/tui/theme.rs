//! What each kind of text looks like, in each theme and on each kind of terminal.

use std::sync::LazyLock;

use ratatui_core::style::{Color, Style};

use crate::api::{Settings, ThemeName};
use crate::terminal::{Capabilities, Charset, Colours, Pen};
use crate::text::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Hue {
    Blue,
    Green,
    Red,
    Amber,
    Orange,
    Purple,
    Teal,
    Grey,
}

const HUES: [Hue; 8] =
    [Hue::Blue, Hue::Green, Hue::Red, Hue::Amber, Hue::Orange, Hue::Purple, Hue::Teal, Hue::Grey];

/// Indexed colours, in the order of [`Hue`].
type Palette = [u8; 8];

/// Mid tones, since the terminal's background may be dark or light.
const EITHER: Palette = [33, 28, 167, 136, 166, 134, 30, 244];
const DARK: Palette = [75, 114, 203, 221, 215, 177, 73, 245];
const LIGHT: Palette = [26, 28, 160, 94, 130, 91, 23, 242];
/// Blue against orange in place of green against red.
const COLOUR_BLIND: Palette = [63, 32, 166, 136, 166, 133, 30, 244];
const BASIC: Palette = [6, 2, 1, 3, 3, 5, 6, 7];
/// Backgrounds, all dark enough for white text.
const FILLS: Palette = [26, 28, 160, 94, 130, 91, 23, 60];
const COLOUR_BLIND_FILLS: Palette = [56, 25, 130, 58, 130, 90, 23, 60];
const BASIC_FILLS: Palette = [4, 2, 1, 3, 3, 5, 6, 0];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    Plain,
    Strong,
    Text(Hue),
    Bold(Hue),
    /// Light text on a ground of this hue.
    Fill(Hue),
}

impl Ink {
    pub(super) const DIM: Self = Self::Text(Hue::Grey);
    pub(super) const ACCENT: Self = Self::Bold(Hue::Blue);
    pub(super) const CURSOR: Self = Self::Fill(Hue::Blue);
    pub(super) const ERROR: Self = Self::Text(Hue::Red);

    pub(super) fn pen(self) -> Pen {
        Pen(match self {
            Self::Plain => 0,
            Self::Strong => 1,
            Self::Text(hue) => 2 + hue as u8,
            Self::Bold(hue) => 10 + hue as u8,
            Self::Fill(hue) => 18 + hue as u8,
        })
    }

    /// In the order of their pens.
    fn all() -> impl Iterator<Item = Self> {
        let hued = [Self::Text, Self::Bold, Self::Fill].into_iter().flat_map(|ink| HUES.map(ink));
        [Self::Plain, Self::Strong].into_iter().chain(hued)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scheme {
    Monochrome,
    Basic,
    Either,
    Dark,
    Light,
    ColourBlind,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Theme {
    scheme: Scheme,
    pub(super) charset: Charset,
}

impl Theme {
    pub(super) fn new(settings: Settings, language: Language, capabilities: Capabilities) -> Self {
        // A theme that the player has chosen outranks what their terminal suggests.
        let scheme = match (settings.theme, capabilities.colours) {
            (Some(ThemeName::Monochrome), _) | (None, Colours::None) => Scheme::Monochrome,
            (_, Colours::Basic) => Scheme::Basic,
            (None, _) => Scheme::Either,
            (Some(ThemeName::Dark), _) => Scheme::Dark,
            (Some(ThemeName::Light), _) => Scheme::Light,
            (Some(ThemeName::ColourBlind), _) => Scheme::ColourBlind,
        };
        // Whoever reads an East Asian language has a terminal that can show it.
        let charset = match (settings.ascii, language.is_east_asian(), capabilities.charset) {
            (Some(false), ..) => Charset::Unicode,
            (Some(true), true, _) => Charset::EastAsian,
            (Some(true), false, _) => Charset::Ascii,
            (None, true, _) | (None, _, Charset::EastAsian) if capabilities.has_narrow_lines => {
                Charset::Unicode
            }
            (None, true, _) => Charset::EastAsian,
            (None, false, charset) => charset,
        };
        Self { scheme, charset }
    }

    /// Whether boards are drawn without lines and blocks.
    pub(super) fn is_ascii(self) -> bool {
        self.charset != Charset::Unicode
    }

    pub(super) fn has_colour(self) -> bool {
        self.scheme != Scheme::Monochrome
    }

    /// What each pen draws.
    pub(super) fn styles(self) -> &'static [Style] {
        use Scheme::{Basic, ColourBlind, Dark, Either, Light, Monochrome};
        static STYLES: LazyLock<[Vec<Style>; 6]> = LazyLock::new(|| {
            [Monochrome, Basic, Either, Dark, Light, ColourBlind]
                .map(|scheme| Ink::all().map(|ink| scheme.style(ink)).collect())
        });
        &STYLES[self.scheme as usize]
    }
}

impl Scheme {
    /// Text colours, fills, and the text on a fill.
    fn colours(self) -> Option<(Palette, Palette, u8)> {
        match self {
            Self::Monochrome => None,
            Self::Basic => Some((BASIC, BASIC_FILLS, 7)),
            Self::Either => Some((EITHER, FILLS, 231)),
            Self::Dark => Some((DARK, FILLS, 231)),
            Self::Light => Some((LIGHT, FILLS, 231)),
            Self::ColourBlind => Some((COLOUR_BLIND, COLOUR_BLIND_FILLS, 231)),
        }
    }

    fn style(self, ink: Ink) -> Style {
        let plain = Style::new();
        match (ink, self.colours()) {
            (Ink::Plain, _) | (Ink::Text(_), None) => plain,
            (Ink::Strong, _) | (Ink::Bold(_), None) => plain.bold(),
            (Ink::Fill(Hue::Grey), None) => plain.underlined(),
            (Ink::Fill(Hue::Blue | Hue::Green), None) => plain.reversed(),
            (Ink::Fill(_), None) => plain.bold().underlined(),
            // The eight basic colours have no grey that shows on every background.
            (Ink::DIM, Some((BASIC, ..))) => plain.dim(),
            (Ink::Text(hue), Some((text, ..))) => plain.fg(Color::Indexed(text[hue as usize])),
            (Ink::Bold(hue), Some((text, ..))) => {
                plain.fg(Color::Indexed(text[hue as usize])).bold()
            }
            (Ink::Fill(hue), Some((_, fills, light))) => {
                plain.fg(Color::Indexed(light)).bg(Color::Indexed(fills[hue as usize]))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WCAG's relative luminance of one of xterm's colours from 16 up.
    fn luminance(index: u8) -> f64 {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let rgb = match index.checked_sub(232) {
            Some(grey) => [8 + 10 * grey; 3],
            None => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        };
        let linear = rgb.map(|channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    }

    #[test]
    fn each_ink_has_its_own_place_among_the_styles() {
        assert!(Ink::all().map(Ink::pen).eq((0..26).map(Pen)));
    }

    #[test]
    fn every_colour_is_readable_on_the_backgrounds_that_it_is_for() {
        let (black, white) = (234, 231);
        let cases = [
            (EITHER, black, 3.0),
            (EITHER, white, 3.0),
            (COLOUR_BLIND, black, 3.0),
            (COLOUR_BLIND, white, 3.0),
            (DARK, black, 4.5),
            (LIGHT, white, 4.5),
            (FILLS, white, 4.5),
            (COLOUR_BLIND_FILLS, white, 4.5),
        ];
        for (palette, ground, least) in cases {
            for index in palette {
                let ratio = (luminance(index) + 0.05) / (luminance(ground) + 0.05);
                assert!(ratio.max(1.0 / ratio) >= least, "{index} on {ground}");
            }
        }
    }
}
