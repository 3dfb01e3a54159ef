//! The colours of each theme, by their numbers among a terminal's 256.

/// In the order of `Hue`: blue, green, red, amber, orange, purple, teal, grey.
type Hues = [u8; 8];

pub(super) struct Palette {
    pub(super) page: u8,
    pub(super) panel: u8,
    pub(super) raised: u8,
    /// Text takes the first of these that can be read on its ground.
    pub(super) plain: [u8; 4],
    pub(super) hues: [Hues; 4],
    /// Dark grounds.
    pub(super) fills: Hues,
    /// Light grounds. The blue one is the cursor.
    pub(super) tints: Hues,
    pub(super) wood: u8,
    pub(super) grain: u8,
    pub(super) wall: u8,
    /// Each pair is the two shades of a chequer.
    pub(super) hidden: [u8; 2],
    pub(super) paper: [u8; 2],
    pub(super) peer: [u8; 2],
}

pub(super) const DARK: Palette = Palette {
    page: 233,
    panel: 235,
    raised: 237,
    plain: [253, 234, 231, 16],
    hues: [
        [75, 114, 210, 221, 215, 183, 80, 246],
        [26, 22, 160, 94, 130, 91, 23, 241],
        [153, 157, 224, 229, 223, 225, 159, 252],
        [19, 22, 88, 52, 88, 54, 17, 238],
    ],
    fills: [26, 28, 160, 94, 130, 91, 23, 240],
    tints: [81, 114, 210, 222, 215, 177, 116, 251],
    wood: 179,
    grain: 94,
    wall: 30,
    hidden: [25, 26],
    paper: [231, 255],
    peer: [230, 229],
};

pub(super) const LIGHT: Palette =
    Palette { page: 255, panel: 231, raised: 189, paper: [231, 254], ..DARK };

/// Blue against orange in place of green against red.
pub(super) const COLOUR_BLIND: Palette = Palette {
    hues: [
        [111, 81, 214, 228, 214, 218, 123, 246],
        [20, 24, 130, 58, 130, 90, 23, 241],
        [153, 159, 223, 229, 223, 225, 159, 252],
        [19, 17, 52, 52, 52, 53, 17, 238],
    ],
    fills: [56, 25, 130, 58, 130, 90, 23, 240],
    tints: [123, 75, 208, 228, 215, 218, 152, 251],
    ..DARK
};

/// The terminal's own first eight colours.
pub(super) const OWN_HUES: Hues = [6, 2, 1, 3, 3, 5, 6, 7];
/// Each ground, and the text on it.
pub(super) const OWN_FILLS: [(u8, u8); 8] =
    [(4, 7), (2, 0), (1, 7), (3, 0), (3, 0), (5, 7), (6, 0), (7, 0)];

/// WCAG's relative luminance of one of xterm's colours from 16 up.
fn luminance(index: u8) -> f64 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let rgb = match index.checked_sub(232) {
        Some(grey) => [8 + 10 * grey; 3],
        None => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
    };
    let linear = rgb.map(|channel| match f64::from(channel) / 255.0 {
        ..0.04045 => f64::from(channel) / 255.0 / 12.92,
        share => ((share + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
}

/// WCAG's contrast ratio, from 1 to 21.
pub(super) fn contrast(one: u8, other: u8) -> f64 {
    let (one, other) = (luminance(one) + 0.05, luminance(other) + 0.05);
    one.max(other) / one.min(other)
}
