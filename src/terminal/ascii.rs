//! ASCII fallbacks for characters that a terminal cannot show.

use unicode_normalization::char::decompose_canonical;
use unicode_width::UnicodeWidthChar;

use super::Charset;

/// In ASCII every cluster takes its fallback, which drops any accent that follows a plain letter.
pub(super) fn can_show(charset: Charset, symbol: char) -> bool {
    match charset {
        Charset::Ascii => false,
        Charset::EastAsian => symbol.width() == symbol.width_cjk(),
        Charset::Unicode => true,
    }
}

pub(crate) fn in_ascii(text: &str) -> String {
    text.chars()
        .map(|symbol| if symbol.is_ascii() { symbol } else { ascii_fallback(symbol).into() })
        .collect()
}

pub(super) fn ascii_fallback(symbol: char) -> u8 {
    match symbol {
        '─' | '–' | '—' => b'-',
        '“' | '”' => b'"',
        '‘' | '’' => b'\'',
        '━' => b'=',
        '│' => b':',
        '┊' | '┈' | '┋' | '┉' => b'.',
        '┃' => b'|',
        '╲' => b'\\',
        '╱' => b'/',
        '╳' | '×' => b'X',
        '─'..='╿' => b'+',
        '▁' | '▂' => b'_',
        '▃' | '▅' => b'=',
        '█' | '■' | '▀' | '▄' | '▓' | '▆' | '▇' => b'#',
        '░' => b'?',
        '·' | '…' => b'.',
        '●' => b'O',
        '•' | '✱' | '★' => b'*',
        '▸' | '→' | '›' => b'>',
        '◂' | '←' | '‹' => b'<',
        '↑' | '▴' => b'^',
        '↓' | '▾' => b'v',
        '⚑' => b'F',
        '✓' => b'S',
        _ => {
            let mut base = None;
            decompose_canonical(symbol, |part| base = base.or(Some(part)));
            base.filter(|base| base.is_ascii_graphic() || *base == ' ')
                .map_or(b'?', |base| base as u8)
        }
    }
}
