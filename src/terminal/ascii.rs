//! ASCII fallbacks for terminals without UTF-8.

use unicode_normalization::char::decompose_canonical;

pub(crate) fn in_ascii(text: &str) -> String {
    text.chars()
        .map(|symbol| if symbol.is_ascii() { symbol } else { ascii_fallback(symbol).into() })
        .collect()
}

pub(super) fn ascii_fallback(symbol: char) -> u8 {
    match symbol {
        '─' | '–' => b'-',
        '━' => b'=',
        '│' => b':',
        '┃' => b'|',
        '╲' => b'\\',
        '╱' => b'/',
        '╳' | '×' => b'X',
        '─'..='╿' => b'+',
        '█' | '■' | '▀' | '▄' | '▓' => b'#',
        '░' => b'?',
        '·' | '…' => b'.',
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
