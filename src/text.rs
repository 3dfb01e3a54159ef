//! Small pieces of English, shared by everything that writes sentences.

use std::fmt::Display;
use std::time::Duration;

/// `a, b and c`.
pub(crate) fn and_list(items: impl IntoIterator<Item = impl Display>) -> String {
    join(items, "and")
}

/// `a, b or c`.
pub(crate) fn or_list(items: impl IntoIterator<Item = impl Display>) -> String {
    join(items, "or")
}

fn join(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `1 mine`, `2 mines`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1st`, `2nd`, for places in a race.
pub(crate) fn ordinal(place: u8) -> String {
    let suffix = match place {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{place}{suffix}")
}

/// `4:07`, or `1:04:07` from an hour on.
pub(crate) fn minutes(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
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

/// The first word, in lower case, and the rest as it was typed.
pub(crate) fn split_word(text: &str) -> (String, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word.to_lowercase(), rest.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_times_read_naturally() {
        assert_eq!(and_list([1]), "1");
        assert_eq!(or_list([1, 2, 3]), "1, 2 or 3");
        assert_eq!(hundredths(Duration::from_millis(3_847_259)), "1:04:07.25");
        assert_eq!([0.0, 0.001, 0.999, 1.0].map(percent), [0, 1, 99, 100]);
    }

    #[test]
    fn quoting_defuses_control_characters() {
        assert_eq!(quoted("\x1b[2J\u{202e}"), r#""\u{1b}[2J\u{202e}""#);
    }
}
