//! What each ink looks like on each ground, in each theme and on each kind of terminal.

use std::sync::OnceLock;

use ratatui_core::style::{Color, Style};

use super::palettes::{COLOUR_BLIND, DARK, LIGHT, OWN_FILLS, OWN_HUES, Palette, contrast};
use crate::api::{Settings, ThemeName};
use crate::terminal::{Capabilities, Charset, Colours, Pen};
use crate::text::Language;

const LEAST_CONTRAST: f64 = 4.5;
const BLACK: u8 = 232;
const WHITE: u8 = 231;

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

/// What lies behind a symbol. A `bool` picks the second shade of a chequer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Page,
    Panel,
    Raised,
    Wood,
    Wall,
    Black,
    White,
    Hidden(bool),
    Paper(bool),
    Peer(bool),
    Fill(Hue),
    Tint(Hue),
}

impl Ground {
    pub(super) const CURSOR: Self = Self::Tint(Hue::Blue);

    #[inline]
    pub(super) fn index(self) -> u8 {
        match self {
            Self::Page => 0,
            Self::Panel => 1,
            Self::Raised => 2,
            Self::Wood => 3,
            Self::Wall => 4,
            Self::Black => 5,
            Self::White => 6,
            Self::Hidden(shade) => 7 + u8::from(shade),
            Self::Paper(shade) => 9 + u8::from(shade),
            Self::Peer(shade) => 11 + u8::from(shade),
            Self::Fill(hue) => 13 + hue as u8,
            Self::Tint(hue) => 21 + hue as u8,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        let single = [
            Self::Page,
            Self::Panel,
            Self::Raised,
            Self::Wood,
            Self::Wall,
            Self::Black,
            Self::White,
        ];
        let paired = [Self::Hidden, Self::Paper, Self::Peer]
            .into_iter()
            .flat_map(|pair| [false, true].map(pair));
        let hued = [Self::Fill, Self::Tint].into_iter().flat_map(|ground| HUES.map(ground));
        single.into_iter().chain(paired).chain(hued)
    }

    /// A mark that stays dark on a dark ground, so that hidden tiles still look hidden.
    pub(super) fn marked(self, hue: Hue) -> Self {
        match self {
            Self::Page | Self::Panel | Self::Raised | Self::Wall | Self::Hidden(_) => {
                Self::Fill(hue)
            }
            _ => Self::Tint(hue),
        }
    }

    fn colour(self, palette: &Palette) -> u8 {
        match self {
            Self::Page => palette.page,
            Self::Panel => palette.panel,
            Self::Raised => palette.raised,
            Self::Wood => palette.wood,
            Self::Wall => palette.wall,
            Self::Black => BLACK,
            Self::White => WHITE,
            Self::Hidden(shade) => palette.hidden[usize::from(shade)],
            Self::Paper(shade) => palette.paper[usize::from(shade)],
            Self::Peer(shade) => palette.peer[usize::from(shade)],
            Self::Fill(hue) => palette.fills[hue as usize],
            Self::Tint(hue) => palette.tints[hue as usize],
        }
    }
}

/// All but `Fill` leave the ground as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    Plain,
    Strong,
    Text(Hue),
    Bold(Hue),
    /// Plain text on a ground of this hue.
    Fill(Hue),
    /// The rest are for shapes, and need not stand out as text must.
    Line,
    Underline,
    Black,
    White,
    Wood,
}

impl Ink {
    pub(super) const DIM: Self = Self::Text(Hue::Grey);
    pub(super) const ACCENT: Self = Self::Bold(Hue::Blue);
    pub(super) const CURSOR: Self = Self::Fill(Hue::Blue);
    pub(super) const ERROR: Self = Self::Text(Hue::Red);

    #[inline]
    fn index(self) -> u8 {
        match self {
            Self::Plain | Self::Fill(_) => 0,
            Self::Strong => 1,
            Self::Text(hue) => 2 + hue as u8,
            Self::Bold(hue) => 10 + hue as u8,
            Self::Line => 18,
            Self::Underline => 19,
            Self::Black => 20,
            Self::White => 21,
            Self::Wood => 22,
        }
    }

    #[inline]
    pub(super) fn pen(self) -> Pen {
        match self {
            Self::Fill(hue) => self.on(Ground::Fill(hue)),
            _ => Pen::over(self.index()),
        }
    }

    #[inline]
    pub(super) fn on(self, ground: Ground) -> Pen {
        Pen::new(self.index(), ground.index())
    }

    fn for_text() -> impl Iterator<Item = Self> {
        let hued = [Self::Text, Self::Bold].into_iter().flat_map(|ink| HUES.map(ink));
        [Self::Plain, Self::Strong].into_iter().chain(hued)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Theme {
    name: ThemeName,
    pub(super) charset: Charset,
}

impl Theme {
    pub(super) fn new(settings: Settings, language: Language, capabilities: Capabilities) -> Self {
        // A theme that the player has chosen outranks what their terminal suggests.
        let name = match (settings.theme, capabilities.colours) {
            (Some(ThemeName::Monochrome), _) | (None, Colours::None) => ThemeName::Monochrome,
            (_, Colours::Basic) => ThemeName::Terminal,
            (chosen, _) => chosen.unwrap_or(ThemeName::Dark),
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
        Self { name, charset }
    }

    /// Whether boards are drawn without lines and blocks.
    pub(super) fn is_ascii(self) -> bool {
        self.charset != Charset::Unicode
    }

    pub(super) fn has_colour(self) -> bool {
        self.name != ThemeName::Monochrome
    }

    /// Whether surfaces show. If not, only fills and tints do, and symbols must tell the rest.
    #[inline]
    pub(super) fn is_painted(self) -> bool {
        palette(self.name).is_some()
    }

    /// What each pen draws.
    pub(super) fn styles(self) -> &'static [Style] {
        static STYLES: [OnceLock<Vec<Style>>; 5] = [const { OnceLock::new() }; _];
        STYLES[self.name as usize].get_or_init(|| {
            let mut styles = vec![Style::new(); Pen::COUNT];
            for ground in Ground::all() {
                for ink in Ink::for_text().chain([
                    Ink::Line,
                    Ink::Underline,
                    Ink::Black,
                    Ink::White,
                    Ink::Wood,
                ]) {
                    styles[ink.on(ground).index()] = match palette(self.name) {
                        Some(palette) => painted(palette, ink, ground),
                        None => unpainted(self.has_colour(), ink, ground),
                    };
                }
            }
            styles
        })
    }
}

fn palette(name: ThemeName) -> Option<&'static Palette> {
    match name {
        ThemeName::Dark => Some(&DARK),
        ThemeName::Light => Some(&LIGHT),
        ThemeName::ColourBlind => Some(&COLOUR_BLIND),
        ThemeName::Terminal | ThemeName::Monochrome => None,
    }
}

fn painted(palette: &Palette, ink: Ink, ground: Ground) -> Style {
    let behind = ground.colour(palette);
    let readable = |shades: &[u8]| {
        let mut shades = shades.iter().chain(&palette.plain).copied();
        shades.find(|&shade| contrast(shade, behind) >= LEAST_CONTRAST).unwrap_or(behind)
    };
    let colour = match (ink, ground) {
        (Ink::Plain | Ink::Strong | Ink::Fill(_), _) => readable(&[]),
        (Ink::Text(hue) | Ink::Bold(hue), _) => {
            readable(&palette.hues.map(|hues| hues[hue as usize]))
        }
        // With the other shade in hand, the display draws a chequer by swapping the two.
        (Ink::Line, Ground::Hidden(shade)) => Ground::Hidden(!shade).colour(palette),
        (Ink::Line | Ink::Underline, Ground::Wood) => palette.grain,
        (Ink::Line | Ink::Underline, _) if contrast(behind, BLACK) < 3.0 => 241,
        (Ink::Line | Ink::Underline, _) => 248,
        (Ink::Black, _) => BLACK,
        (Ink::White, _) => WHITE,
        (Ink::Wood, _) => palette.wood,
    };
    let style = Style::new().fg(Color::Indexed(colour)).bg(Color::Indexed(behind));
    match ink {
        Ink::Strong | Ink::Bold(_) => style.bold(),
        Ink::Underline => style.underlined(),
        _ => style,
    }
}

fn unpainted(has_colour: bool, ink: Ink, ground: Ground) -> Style {
    let style =
        if matches!(ink, Ink::Strong | Ink::Bold(_)) { Style::new().bold() } else { Style::new() };
    match (ground, ink) {
        (Ground::Fill(Hue::Grey) | Ground::Tint(Hue::Grey), _) => style.underlined(),
        (Ground::Fill(hue) | Ground::Tint(hue), _) if has_colour => {
            let (behind, text) = OWN_FILLS[hue as usize];
            style.fg(Color::Indexed(text)).bg(Color::Indexed(behind))
        }
        (Ground::Fill(Hue::Blue | Hue::Green) | Ground::CURSOR, _) => style.reversed(),
        (Ground::Fill(_) | Ground::Tint(_), _) => style.bold().underlined(),
        _ if !has_colour => style,
        // The eight basic colours have no grey that shows on every background.
        (_, Ink::DIM | Ink::Line | Ink::Underline) => style.dim(),
        (_, Ink::Text(hue) | Ink::Bold(hue)) if hue != Hue::Grey => {
            style.fg(Color::Indexed(OWN_HUES[hue as usize]))
        }
        _ => style,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn style(name: ThemeName, ink: Ink, ground: Ground) -> Style {
        Theme { name, charset: Charset::Unicode }.styles()[ink.on(ground).index()]
    }

    #[test]
    fn every_text_has_enough_contrast_on_every_ground_of_every_theme() {
        assert!(Ground::all().map(Ground::index).eq(0..29));
        for name in [ThemeName::Dark, ThemeName::Light, ThemeName::ColourBlind] {
            for (ground, ink) in
                Ground::all().flat_map(|ground| Ink::for_text().map(move |ink| (ground, ink)))
            {
                let Style {
                    fg: Some(Color::Indexed(text)), bg: Some(Color::Indexed(behind)), ..
                } = style(name, ink, ground)
                else {
                    panic!("{name:?} leaves {ink:?} on {ground:?} to the terminal");
                };
                assert!(contrast(text, behind) >= 4.5, "{name:?}: {ink:?} on {ground:?}");
            }
            let palette = palette(name).unwrap();
            assert!(palette.hidden.iter().all(|&hidden| contrast(hidden, palette.paper[0]) >= 4.5));
        }
        assert_eq!([contrast(16, 231).round(), (10.0 * contrast(243, 231)).round()], [21.0, 45.0]);
    }

    #[test]
    fn the_other_themes_leave_the_page_and_its_plain_text_to_the_terminal() {
        for name in [ThemeName::Terminal, ThemeName::Monochrome] {
            assert_eq!(style(name, Ink::Plain, Ground::Panel), Style::new());
            assert_ne!(
                style(name, Ink::Plain, Ground::CURSOR),
                style(name, Ink::Plain, Ground::Tint(Hue::Purple))
            );
        }
    }
}
