//! Players' names and chat: what is allowed, and which names look alike.

use rand::seq::IndexedRandom;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_security::{GeneralSecurityProfile, RestrictionLevel, RestrictionLevelDetection};
use unicode_width::UnicodeWidthStr;

use crate::game::{Refusal, refuse};

const MAX_NAME_COLUMNS: usize = 16;
const MAX_TITLE_COLUMNS: usize = 30;
const MAX_CHAT_CHARACTERS: usize = 200;
/// More marks than this on one letter would reach into other lines.
const MAX_MARKS: usize = 4;
const MAX_FLAG_TAGS: usize = 8;
const WIDE_SPACE: char = '\u{3000}';

/// Names that would speak with the server's voice, or read as part of a sentence or a command.
const RESERVED: [&str; 18] = [
    "admin",
    "operator",
    "server",
    "gridhall",
    "computer",
    "guest",
    "deleted",
    "you",
    "somebody",
    "nobody",
    "bot",
    "after",
    "管理员",
    "系统",
    "服务器",
    "电脑",
    "游客",
    "你",
];

const ANIMALS: [&str; 24] = [
    "otter", "heron", "lynx", "wren", "marten", "ibis", "stoat", "finch", "gecko", "bison",
    "koala", "egret", "tapir", "raven", "shrew", "newt", "okapi", "crane", "vole", "panda",
    "swift", "moth", "hare", "seal",
];

/// A name in its normal form, or why it cannot be one.
pub(super) fn check(typed: &str) -> Result<String, Refusal> {
    let name: String = typed.trim().nfkc().take(4 * MAX_NAME_COLUMNS).collect();
    let is_allowed = |letter: char| {
        "_-".contains(letter) || (letter.is_alphanumeric() && letter.identifier_allowed())
    };
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_allowed) {
        refuse!(name_characters);
    }
    if name.width() > MAX_NAME_COLUMNS || name.chars().count() > MAX_NAME_COLUMNS {
        refuse!(name_too_long, max_name_columns = MAX_NAME_COLUMNS);
    }
    if !name.as_str().check_restriction_level(RestrictionLevel::HighlyRestrictive) {
        refuse!(name_mixes_scripts);
    }
    if RESERVED.iter().any(|reserved| skeleton(reserved) == skeleton(&name)) {
        refuse!(name_reserved);
    }
    Ok(name)
}

/// The same for all names that could be taken for one another, as in UTS 39.
pub(super) fn skeleton(name: &str) -> String {
    // Letters are confused within a case, and then again across cases: capital I is like small l.
    let mut skeleton: String = name.nfkc().collect();
    for _ in 0..2 {
        skeleton = unicode_security::skeleton(&skeleton.to_lowercase()).collect();
    }
    skeleton.replace('i', "l").replace('_', "-")
}

/// Names to try in turn for a newcomer who would like `wish`.
pub(super) fn suggestions(wish: &str) -> impl Iterator<Item = String> + use<> {
    let stem = check(wish)
        .unwrap_or_else(|_| ANIMALS.choose(&mut rand::rng()).unwrap_or(&"otter").to_string());
    let short: String = stem.chars().take(if stem.is_ascii() { 10 } else { 5 }).collect();
    let numbers =
        (2..10).chain((0..40).map(|tried| rand::random_range(10..10_u32.pow(3 + tried / 10))));
    std::iter::once(stem).chain(numbers.map(move |number| format!("{short}{number}")))
}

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
    fn look_alikes_share_a_skeleton() {
        for (name, imitation) in [
            ("ann", "ANN"),
            ("bill", "BIII"),
            ("bob", "b0b"),
            ("marc", "rnarc"),
            ("poco", "росо"),
            ("a-b", "a_b"),
            ("ann", "ａｎｎ"),
        ] {
            assert_eq!(skeleton(name), skeleton(imitation), "{imitation}");
        }
        assert_ne!(skeleton("ann"), skeleton("anna"));
    }

    #[test]
    fn unsafe_names_are_refused_and_other_alphabets_are_not() {
        let long = "a".repeat(500);
        for name in [
            "",
            "a\0b",
            "a b",
            "~ann",
            "\x1b[2J",
            "a\u{9b}",
            "a\u{202e}b",
            "аnn",
            "Adm1n",
            "管理员",
            "王Ольга",
            "a,b",
            "a\u{3164}",
            &long,
        ] {
            assert!(check(name).is_err(), "{name:?}");
        }
        for name in ["陈伟", "王小明_cn", "たなか太郎2", "José", "Ольга", "a_1"] {
            assert_eq!(check(name).unwrap(), name);
        }
        assert!(
            suggestions("sixteen-columns-")
                .chain(suggestions("一二三四五六七八"))
                .all(|name| check(&name).is_ok())
        );
    }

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
