//! Times, chances and typed words, which are written the same in every language.

use std::time::Duration;

use super::message::{Text, text};

/// `1 mine`, `2 mines`. For the command line, which is always in English.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `4:07`, or `1:04:07` from an hour on.
pub(crate) fn minutes(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// In its two largest units, from minutes up.
pub(crate) fn long_time(time: Duration) -> Text {
    let minutes = time.as_secs() / 60;
    let (days, hours, minutes) = (minutes / (24 * 60), minutes / 60 % 24, minutes % 60);
    match days {
        0 => text!(hours_and_minutes, hours, minutes),
        _ => text!(days_and_hours, days, hours),
    }
}

/// `4:07.25`.
pub(crate) fn hundredths(time: Duration) -> String {
    format!("{}.{:02}", minutes(time), time.subsec_millis() / 10)
}

/// A whole percentage that says 0 or 100 only when that is certain.
pub(crate) fn percent(chance: f64) -> u8 {
    let rounded = (chance * 100.0).round() as u8;
    if chance > 0.0 && chance < 1.0 { rounded.clamp(1, 99) } else { rounded }
}

/// A player's word for an error message: cut short, with nothing a terminal would act on.
pub(crate) fn quoted(word: &str) -> String {
    const SHOWN: usize = 24;
    let shown: String = word.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    let more = if word.chars().count() > SHOWN { "..." } else { "" };
    format!("\"{shown}{more}\"")
}

/// The plain twin of a character that a Chinese input method types in its place.
pub(crate) fn plain_width(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from((symbol as u32 - '！' as u32) as u8 + b'!'),
        '\u{3000}' => ' ',
        '。' => '.',
        '、' => ',',
        _ => symbol,
    }
}

pub(crate) fn plain(typed: &str) -> String {
    typed.chars().map(plain_width).collect()
}

/// The first word, in plain lower case, and the rest as it was typed.
pub(crate) fn split_word(text: &str) -> (String, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word.chars().map(plain_width).flat_map(char::to_lowercase).collect(), rest.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_chances_read_naturally() {
        assert_eq!(hundredths(Duration::from_millis(3_847_259)), "1:04:07.25");
        assert_eq!([0.0, 0.001, 0.999, 1.0].map(percent), [0, 1, 99, 100]);
    }

    #[test]
    fn quoting_defuses_control_characters() {
        assert_eq!(quoted("\x1b[2J\u{202e}"), r#""\u{1b}[2J\u{202e}""#);
    }
}
