//! The Fluent files agree with each other, and with every use of a message in the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::ast::Entry;
use proc_macro2::{TokenStream, TokenTree};

use super::*;

type Messages = BTreeMap<String, BTreeSet<String>>;

/// Each id, with the names of the arguments that its message reads.
fn defined(language: Language) -> Messages {
    let mut messages = Messages::new();
    for entry in fluent_syntax::parser::parse(language.source()).unwrap().body {
        let Entry::Message(message) = entry else { continue };
        let tree = format!("{:?}", message.value);
        let names = tree.split("VariableReference { id: Identifier { name: \"").skip(1);
        let names = names.map(|rest| rest.split('"').next().unwrap().to_owned());
        assert_eq!(
            messages.insert(message.id.name.into(), names.collect()),
            None,
            "{:?}",
            message.id
        );
    }
    messages
}

fn find_uses(tokens: TokenStream, uses: &mut Vec<(String, BTreeSet<String>)>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is =
        |token: &TokenTree, sign| matches!(token, TokenTree::Punct(own) if own.as_char() == sign);
    for (place, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        find_uses(group.stream(), uses);
        let [.., TokenTree::Ident(name), bang] = &tokens[..place] else { continue };
        let prefix = match &*name.to_string() {
            "text" if is(bang, '!') => "",
            "refuse" | "refusal" if is(bang, '!') => "error_",
            _ => continue,
        };
        let inside: Vec<TokenTree> = group.stream().into_iter().collect();
        let mut firsts = inside.split(|token| is(token, ',')).filter_map(<[_]>::first);
        if let Some(TokenTree::Ident(id)) = firsts.next() {
            uses.push((format!("{prefix}{id}"), firsts.map(ToString::to_string).collect()));
        }
    }
}

fn visit(folder: &Path, uses: &mut Vec<(String, BTreeSet<String>)>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        match path.extension() {
            None => visit(&path, uses),
            Some(kind) if kind == "rs" => {
                find_uses(std::fs::read_to_string(path).unwrap().parse().unwrap(), uses)
            }
            Some(_) => {}
        }
    }
}

/// The ids that the browser's page asks for.
fn said_by_the_page(folder: &Path) -> Vec<String> {
    let of = |path: std::path::PathBuf| match path.is_dir() {
        true => said_by_the_page(&path),
        false => (std::fs::read_to_string(path).unwrap().split("say(").skip(1))
            .filter_map(|rest| Some(rest.trim_start().strip_prefix('"')?.split('"').next()?.into()))
            .collect(),
    };
    folder.read_dir().unwrap().flat_map(|entry| of(entry.unwrap().path())).collect()
}

/// The page only fills arguments in, so none of its messages may choose or change words by one.
#[test]
fn the_page_says_only_plain_messages() {
    let said = said_by_the_page(&Path::new(env!("CARGO_MANIFEST_DIR")).join("web"));
    for language in Language::ALL {
        for id in &said {
            let line = language
                .source()
                .lines()
                .find_map(|line| line.strip_prefix(id)?.strip_prefix(" = "));
            assert!(line.is_some_and(|line| !line.contains("->") && !line.contains("($")), "{id}");
        }
    }
}

#[test]
fn every_use_names_a_message_and_its_arguments_and_every_message_is_used() {
    let (english, mut uses) = (defined(Language::English), Vec::new());
    visit(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut uses);
    let all = Language::ALL.map(defined);
    let read_by_any = |id: &String| -> BTreeSet<String> {
        all.iter().filter_map(|messages| messages.get(id)).flatten().cloned().collect()
    };
    let wrong: Vec<_> = uses
        .iter()
        .filter(|(id, names)| !english.contains_key(id) || read_by_any(id) != *names)
        .collect();
    assert_eq!(wrong, Vec::<&(String, BTreeSet<String>)>::new());
    let said = said_by_the_page(&Path::new(env!("CARGO_MANIFEST_DIR")).join("web"));
    let unused: Vec<_> = english
        .keys()
        .filter(|&id| !said.contains(id) && !uses.iter().any(|(used, _)| used == id))
        .collect();
    assert_eq!(unused, Vec::<&String>::new());
}

#[test]
fn every_language_has_every_message() {
    for language in Language::ALL {
        assert!(defined(language).keys().eq(defined(Language::English).keys()), "{language:?}");
    }
}

#[cfg(feature = "server")]
#[test]
fn chinese_has_no_character_of_ambiguous_width() {
    use unicode_width::UnicodeWidthChar;
    let is_ambiguous = |symbol: &char| symbol.width() != symbol.width_cjk();
    assert_eq!(Language::Chinese.source().chars().filter(is_ambiguous).collect::<String>(), "");
}

#[test]
fn no_chinese_message_is_left_in_english() {
    let english: BTreeSet<&str> = Language::English.source().lines().collect();
    let is_prose = |line: &&str| {
        line.split(' ')
            .filter(|word| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic()))
            .count()
            > 1
    };
    let same = Language::Chinese
        .source()
        .lines()
        .filter(|line| !line.starts_with('#') && english.contains(line));
    assert_eq!(same.filter(is_prose).collect::<Vec<_>>(), [""; 0]);
}

/// Codes may be added to this list, and never changed.
#[test]
fn golden_error_codes() {
    let ids = defined(Language::English).into_keys();
    let codes: Vec<String> =
        ids.filter_map(|id| id.strip_prefix("error_").map(String::from)).collect();
    insta::assert_snapshot!("error_codes", codes.join("\n"));
}

#[test]
fn one_text_is_put_into_each_language() {
    let moves =
        sentences([1, 2].map(|n| text!(error_past_last_move, moves = text!(count_move, n))));
    assert!(
        moves.english().starts_with("The game has 1 move. To")
            && moves.english().contains("0 The game has 2 moves.")
    );
    let list = or_list(["{ $a }", "", "b", "c"]);
    assert_eq!(
        Language::ALL.map(|language| list.in_language(language)),
        ["{ $a }, b or c", "{ $a }、b或c"]
    );
    assert_eq!(text!(seed, seed = u64::MAX).english(), "seed 18446744073709551615");
    assert_eq!(
        ["zh_CN.UTF-8", "ZH", "zha", "C"]
            .map(|locale| Language::of_locale(locale).map(Language::code)),
        [Some("zh"), Some("zh"), None, None]
    );
}
