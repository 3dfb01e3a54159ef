//! Breaking text into lines.

use std::borrow::Cow;

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

/// Chinese breaks between characters, but not before closing punctuation. ASCII breaks only at
/// spaces, so that a command stays whole.
pub(crate) fn wrapped(text: &str, width: u16) -> Vec<Cow<'_, str>> {
    // No text takes more columns than bytes.
    if !text.is_empty() && text.len() <= width.into() && !text.contains('\n') {
        return vec![text.trim_end_matches(' ').into()];
    }
    let separator = if text.is_ascii() {
        WordSeparator::Custom(|line| words(line, WordSeparator::AsciiSpace))
    } else {
        WordSeparator::Custom(|line| words(line, WordSeparator::UnicodeBreakProperties))
    };
    let options = Options::new(usize::from(width).max(1))
        .word_separator(separator)
        .word_splitter(WordSplitter::NoHyphenation);
    if text.is_empty() { Vec::new() } else { textwrap::wrap(text, options) }
}

/// A cell such as `3 2` counts as one word, so that it stays on one line.
fn words(line: &str, separator: WordSeparator) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let (mut start, mut end) = (0, 0);
    Box::new(separator.find_words(line).filter_map(move |word| {
        end += word.len() + word.whitespace.len();
        let is_in_cell = word.ends_with(char::is_numeric)
            && word.whitespace == " "
            && line[end..].starts_with(char::is_numeric);
        (!is_in_cell).then(|| Word::from(&line[std::mem::replace(&mut start, end)..end]))
    }))
}

#[test]
fn chinese_breaks_between_characters_and_no_line_begins_with_closing_punctuation() {
    let text = "看第3行（r3c5），只有7能填。「提示」再按一次！";
    for width in 10..40 {
        let lines = wrapped(text, width);
        assert_eq!(lines.concat(), text);
        assert!(
            lines.iter().all(|line| !line.starts_with(['，', '。', '）', '」', '！'])),
            "{lines:?}"
        );
        assert!(lines.iter().any(|line| line.contains("r3c5")));
    }
    assert_eq!(wrapped("一二三四五", 6), ["一二三", "四五"]);
}

#[test]
fn a_cell_is_not_split() {
    assert_eq!(wrapped("play 3 2 now", 7), ["play", "3 2 now"]);
    assert_eq!(wrapped("下在 3 2", 6), ["下在", "3 2"]);
}
