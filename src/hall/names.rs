//! Players' names: what is allowed, and which names look alike.

use rand::seq::IndexedRandom;
use unicode_normalization::UnicodeNormalization;
use unicode_security::{GeneralSecurityProfile, RestrictionLevel, RestrictionLevelDetection};
use unicode_width::UnicodeWidthStr;

use crate::game::{Refusal, refuse};

const MAX_NAME_COLUMNS: usize = 16;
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
}
