//! What is allowed in chat and in titles.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_width::UnicodeWidthStr;

use crate::game::{Refusal, refuse};

const MAX_TITLE_COLUMNS: usize = 30;
const MAX_CHAT_CHARACTERS: usize = 200;
/// More marks than this on one letter would reach into other lines.
const MAX_MARKS: usize = 4;
const MAX_FLAG_TAGS: usize = 8;
const WIDE_SPACE: char = '\u{3000}';

/// Chat with nothing left in it that a terminal would act on, or that would turn the line around.
pub(super) fn clean_chat(typed: &str) -> Result<String, Refusal> {
    if typed.chars().count() > MAX_CHAT_CHARACTERS {
        refuse!(chat_too_long, max_chat_characters = MAX_CHAT_CHARACTERS);
    }
    let mut text = String::new();
    for letter in typed
        .nfc()
        .map(|letter| if letter.is_whitespace() && letter != WIDE_SPACE { ' ' } else { letter })
    {
        text.extend(may_follow(&text, letter).then_some(letter));
    }
    let text = text.trim().split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if text.is_empty() {
        refuse!(chat_empty);
    }
    Ok(text)
}

pub(super) fn clean_title(typed: &str) -> Result<String, Refusal> {
    let title = clean_chat(typed)?;
    if title.width() > MAX_TITLE_COLUMNS {
        refuse!(title_too_long, most = MAX_TITLE_COLUMNS);
    }
    Ok(title)
}

/// Of the invisible characters, only those that spell a word or an emoji are kept, in their places.
fn may_follow(text: &str, letter: char) -> bool {
    const BLACK_FLAG: char = '\u{1f3f4}';
    let is_joiner = |letter: char| matches!(letter, '\u{200c}' | '\u{200d}');
    let is_tag = |letter: char| matches!(letter, '\u{e0020}'..='\u{e007f}');
    let is_mark = |letter: char| letter.general_category_group() == GeneralCategoryGroup::Mark;
    let run =
        |is_same: &dyn Fn(char) -> bool| text.chars().rev().take_while(|&own| is_same(own)).count();
    match letter {
        _ if is_joiner(letter) => text.ends_with(|last| last != ' ' && !is_joiner(last)),
        _ if is_tag(letter) => {
            text.trim_end_matches(is_tag).ends_with(BLACK_FLAG) && run(&is_tag) < MAX_FLAG_TAGS
        }
        _ if is_mark(letter) => run(&|own| is_mark(own) || is_joiner(own)) < MAX_MARKS,
        _ => letter.general_category_group() != GeneralCategoryGroup::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chat_loses_whatever_a_terminal_would_obey() {
        assert_eq!(
            clean_chat("a\0\x1b[2J\x1b]52;c;x\x07\u{9b}\u{202e}\u{2028}b 🎉").unwrap(),
            "a[2J]52;c;x b 🎉"
        );
        assert!(clean_chat(&"a".repeat(500)).is_err());
        assert!(clean_chat("\u{200d} \u{200c}\u{e0067}").is_err());
        assert_eq!(
            clean_chat(&format!("x{}", "\u{301}\u{200d}".repeat(50))).unwrap().chars().count(),
            5
        );
    }

    #[test]
    fn chat_keeps_the_spelling_of_words_and_emoji() {
        for text in [
            "می\u{200c}روم",
            "क्\u{200d}ष",
            "ന്\u{200d} a",
            "👩\u{200d}🚀",
            "👍🏽 ❤\u{fe0f} 1\u{fe0f}\u{20e3}",
            "🏳\u{fe0f}\u{200d}🌈",
            "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
        ] {
            assert_eq!(clean_chat(text).unwrap(), text);
        }
    }
}
