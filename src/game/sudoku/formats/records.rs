//! Puzzles that name their own rules: finding them in a line, and joining the lines of a long one.

use std::collections::VecDeque;

use super::{fpuzzles, jsudoku, solo};
use crate::game::reader::lines::Numbered;
use crate::game::sudoku::Puzzle;
use crate::game::{Refusal, refusal};

/// More text than this is no longer waited for.
const MAX_RECORD: usize = 1 << 18;

/// A wrapped JSudoku text has no more lines than this.
const MAX_WRAPPED: usize = 100;

/// A rule that JSON in lower case turns on, in a format that is not known. Without it the grid would be misread.
fn other_rule(text: &str) -> Option<&'static str> {
    const RULES: [&str; 12] = [
        "cages",
        "killercage",
        "diagonal",
        "diagonals",
        "diagonal+",
        "diagonal-",
        "jigsaw",
        "thermometer",
        "arrow",
        "antiknight",
        "antiking",
        "nonconsecutive",
    ];
    let bare: String = text.contains('{').then(|| text.split_whitespace().collect())?;
    let is_on = |value: &str| {
        !["false", "null", "[]", "0", "\"\""].iter().any(|off| value.starts_with(off))
    };
    RULES.into_iter().find(|name| {
        bare.split_once(&format!("\"{name}\":")).is_some_and(|(_, value)| is_on(value))
    })
}

/// Those in one line. Only a list, such as JSON has, may hold several.
pub(super) fn in_line(line: &str) -> Vec<Result<Puzzle, Refusal>> {
    if !line.contains([':', '/']) {
        return Vec::new();
    }
    if let Some(unpacked) = fpuzzles::unpack(line) {
        return unpacked.map_or_else(|refusal| vec![Err(refusal)], |text| fpuzzles::read(&text));
    }
    let line = line.to_lowercase().replace("%3a", ":").replace("%2c", ",");
    if fpuzzles::is_meant(&line) {
        return fpuzzles::read(&line);
    }
    let at_colon = |(colon, _): (usize, &str)| {
        let before = line[..colon].rsplit(|own: char| !own.is_ascii_alphanumeric()).next()?;
        jsudoku::read(before, &line[colon + 1..]).or_else(|| solo::read(before, &line[colon + 1..]))
    };
    let mut found: Vec<_> = line.match_indices(':').filter_map(at_colon).collect();
    found.dedup();
    match found.len() {
        0 => other_rule(&line).map(|name| Err(refusal!(unknown_rules, name))).into_iter().collect(),
        2.. if !line.trim_start().starts_with('[') => vec![Err(refusal!(two_puzzles))],
        _ => found,
    }
}

/// Holds lines back while they may be one record, and otherwise passes them on as they came.
#[derive(Default)]
pub(super) struct Joiner {
    held: Vec<Numbered>,
    bytes: usize,
    /// How many of the held lines' braces are open.
    depth: isize,
    ready: VecDeque<Numbered>,
}

/// How many more braces a line of JSON opens than it closes.
fn opened(line: &str) -> isize {
    let line = line.replace(r"\\", "").replace(r#"\""#, "");
    let outside_strings = line.split('"').step_by(2).flat_map(str::chars);
    outside_strings.map(|symbol| isize::from(symbol == '{') - isize::from(symbol == '}')).sum()
}

impl Joiner {
    pub(super) fn is_empty(&self) -> bool {
        self.held.is_empty() && self.ready.is_empty()
    }

    pub(super) fn pop(&mut self) -> Option<Numbered> {
        self.ready.pop_front()
    }

    /// Whether it has taken the line. If not, the line stands by itself.
    pub(super) fn takes(&mut self, number: usize, line: &str) -> bool {
        let text = line.trim();
        let is_json = self.depth > 0 || text.trim_start_matches(['[', ' ']).starts_with('{');
        // A line of digits alone may be the end of a number, or else a puzzle of its own.
        let goes_on = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b':')
            && (text.contains(':') || (1..=5).contains(&text.len()))
            && self.held.len() < MAX_WRAPPED;
        if self.depth == 0 && !goes_on {
            self.finish();
        }
        self.depth = if is_json { (self.depth + opened(text)).max(0) } else { 0 };
        if self.is_empty()
            && self.depth == 0
            && !(text.contains(":k:") && jsudoku::is_unfinished(text))
        {
            return false;
        }
        self.held.push((number, line.to_owned()));
        self.bytes += line.len() + 1;
        if self.bytes > MAX_RECORD || (self.depth == 0 && !jsudoku::is_unfinished(&self.joined())) {
            self.finish();
        }
        true
    }

    fn joined(&self) -> String {
        self.held.iter().map(|(_, line)| line.trim()).collect()
    }

    pub(super) fn finish(&mut self) {
        let Some(&(first, _)) = self.held.first() else { return };
        let joined = self.joined();
        let lowered = joined.to_lowercase();
        let is_record = fpuzzles::is_meant(&lowered)
            || lowered.contains(":k:")
            || other_rule(&lowered).is_some();
        match is_record {
            true => self.ready.push_back((first, joined)),
            false => self.ready.extend(self.held.drain(..)),
        }
        (self.held, self.bytes, self.depth) = (Vec::new(), 0, 0);
    }
}
