//! What one line of a sudoku file can be, taken by itself.

use crate::game::reader::cells::{delimited, is_layout, is_quote, quoted_char, uncommented};
use crate::text::quoted;

/// A field this long that is nearly all cells was meant as a puzzle.
const PUZZLE_LIKE: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Line {
    /// A comment or a rule.
    Nothing,
    Blank,
    Title,
    /// An `.sdk` section, and whether it holds the puzzle.
    Section(bool),
    Puzzle([u8; 81]),
    BrokenPuzzle(String),
    /// A row, and its style of blank if a line of only such blanks could also be layout.
    Row([u8; 9], Option<BlankStyle>),
    /// All dashes or all delimiters: an empty row, or layout.
    EmptyRow(BlankStyle),
    BrokenRow(String),
    Entry([u8; 3]),
    /// One cell of a column, or a count or a number that stands as a title.
    Cell(u8),
    Number,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankStyle {
    Dashes,
    EmptyFields,
}

fn cell(symbol: char) -> Option<u8> {
    match symbol {
        '0'..='9' => Some(symbol as u8 - b'0'),
        '.' | '_' | '*' | '-' | 'x' | 'X' | '?' => Some(0),
        _ => None,
    }
}

/// A puzzle in the usual spelling. There is no early exit, so that it compiles to vector code.
#[inline]
pub(super) fn plain_puzzle(symbols: &[u8; 81]) -> Option<[u8; 81]> {
    let is_plain = symbols
        .iter()
        .fold(true, |so_far, &symbol| so_far & (symbol.is_ascii_digit() | (symbol == b'.')));
    is_plain.then(|| symbols.map(|symbol| symbol.saturating_sub(b'0')))
}

fn puzzle(field: &str) -> Option<[u8; 81]> {
    let (symbols, mut cells): (&[u8; 81], _) = (field.as_bytes().try_into().ok()?, [0; 81]);
    plain_puzzle(symbols).or_else(|| {
        let mut slots = cells.iter_mut().zip(symbols);
        slots
            .try_for_each(|(slot, &symbol)| cell(symbol.into()).map(|digit| *slot = digit))
            .map(|()| cells)
    })
}

/// The columns of a line as large collections have them, with nothing that could begin a comment.
fn plain_columns(line: &str) -> Option<Vec<&str>> {
    let is_plain =
        |byte: u8| byte.is_ascii_alphanumeric() | matches!(byte, b'.' | b',' | b' ' | b'\t');
    let mut start = 0;
    let field = |end: usize| &line[std::mem::replace(&mut start, end + 1)..end];
    let ends = memchr::memchr3_iter(b',', b' ', b'\t', line.as_bytes()).chain([line.len()]);
    (line.len() > 81 && line.bytes().fold(true, |so_far, byte| so_far & is_plain(byte)))
        .then(|| ends.map(field).collect())
}

pub(super) fn classify(whole: &str) -> Line {
    if let Some(cells) = puzzle(whole) {
        return Line::Puzzle(cells);
    }
    if let Some(line) = plain_columns(whole).and_then(|fields| among_columns(&fields)) {
        return line;
    }
    let line = uncommented(whole, &["#", "//"]);
    let trimmed = line.trim();
    let is_remark = trimmed.starts_with('%')
        || (trimmed.starts_with("; ") && trimmed.contains(char::is_alphabetic));
    if is_remark || (trimmed.is_empty() && line.len() < whole.len()) {
        return Line::Nothing;
    }
    match trimmed.to_ascii_lowercase().trim_matches(is_quote) {
        "[puzzle]" => return Line::Section(true),
        "[state]"
        | "[pencilmarks]"
        | "[colours]"
        | "[colors]"
        | "[pencilmarkcolours]"
        | "[solution]" => return Line::Section(false),
        _ => {}
    }
    // A hash sign before a puzzle on its line, as in `Puzzle #3: …`, is no comment.
    let fields: Vec<&str> = whole
        .split(|symbol| is_layout(symbol) || ":=()#".contains(symbol))
        .filter(|field| !field.is_empty())
        .collect();
    among_columns(&fields)
        .or_else(|| from_spreadsheet(whole))
        .or_else(|| in_fields(line))
        .unwrap_or_else(|| free_form(line))
}

/// A puzzle as one of a line's columns.
fn among_columns(fields: &[&str]) -> Option<Line> {
    let grids: Vec<[u8; 81]> = fields.iter().filter_map(|field| puzzle(field)).collect();
    let mut puzzles = grids.iter().filter(|grid| grid.contains(&0));
    if let Some(first) = puzzles.next() {
        let is_ambiguous = puzzles.any(|other| other != first);
        return Some(if is_ambiguous {
            Line::BrokenPuzzle("the line has two different puzzles".into())
        } else {
            Line::Puzzle(*first)
        });
    }
    let is_near_miss = |field: &&&str| {
        let (length, cells) = (field.chars().count(), field.chars().filter_map(cell).count());
        length >= PUZZLE_LIKE
            && cells * 10 >= length * 9
            && field.contains(|symbol: char| symbol.is_ascii_digit())
            && puzzle(field).is_none()
    };
    // A full grid beside a damaged puzzle is its solution, and must not be answered in its place.
    match fields.iter().find(is_near_miss) {
        Some(field) => Some(Line::BrokenPuzzle(describe_error(field.chars(), 81))),
        None => grids.first().copied().map(Line::Puzzle),
    }
}

fn describe_error(mut symbols: impl Iterator<Item = char> + Clone, wanted: usize) -> String {
    let length = symbols.clone().count();
    match symbols.find(|&symbol| cell(symbol).is_none()) {
        Some(stray) => format!("{} is neither a digit nor a blank", quoted_char(stray)),
        None if wanted == 9 => format!("a row has 9 cells, and this has {length}"),
        None => format!("a puzzle has 81 cells, and this has {length}"),
    }
}

/// One cell to a field, some of them empty.
fn in_fields(line: &str) -> Option<Line> {
    let mut fields = delimited(line)?;
    let filled = fields.iter().flatten().count();
    if filled == fields.len() || (matches!(filled, 9 | 81) && fields.len() != 81) {
        return None;
    }
    if matches!(fields.len(), 10 | 82) {
        fields.pop_if(|last| last.is_none());
    }
    let cells: Vec<u8> =
        fields.iter().map(|field| field.map_or(Some(0), cell)).collect::<Option<_>>()?;
    match (cells.as_slice().try_into(), cells.as_slice().try_into()) {
        (Ok(_), _) if filled == 0 => Some(Line::EmptyRow(BlankStyle::EmptyFields)),
        (Ok(row), _) => Some(Line::Row(row, Some(BlankStyle::EmptyFields))),
        (_, Ok(grid)) if filled > 0 => Some(Line::Puzzle(grid)),
        _ if fields.len() > 5 && filled > 0 => {
            Some(Line::BrokenRow(format!("a row has 9 fields, and this has {}", fields.len())))
        }
        _ => None,
    }
}

/// Nine fields that a spreadsheet has written as `5.0`, or in which it has left something else.
fn from_spreadsheet(line: &str) -> Option<Line> {
    let fields: Vec<&str> =
        line.split([',', ';', '\t']).map(|field| field.trim_matches(is_layout)).collect();
    let read = |field: &str| match field.as_bytes() {
        [] => Some(0),
        &[only] | &[only @ b'0'..=b'9', b'.', b'0'] => cell(only.into()),
        _ => None,
    };
    let filled = fields.iter().filter(|field| !field.is_empty());
    if fields.len() != 9
        || filled.clone().all(|field| field.len() == 1)
        || fields[8].contains([' ', '\t'])
    {
        return None;
    }
    match filled.clone().find(|field| read(field).is_none()) {
        None => Some(Line::Row(
            std::array::from_fn(|col| read(fields[col]).unwrap_or(0)),
            Some(BlankStyle::EmptyFields),
        )),
        Some(stray) if filled.filter_map(|field| read(field)).count() > 4 => {
            Some(Line::BrokenRow(format!("{} is neither a digit nor a blank", quoted(stray))))
        }
        Some(_) => None,
    }
}

/// Cells with anything or nothing between them.
fn free_form(line: &str) -> Line {
    let is_between = |symbol: char| is_layout(symbol) || "+=:!()/".contains(symbol);
    let symbols = line.chars().filter(|&symbol| !is_between(symbol));
    let (cells, length): (Vec<u8>, usize) =
        (symbols.clone().filter_map(cell).collect(), symbols.clone().count());
    let has_digit = line.contains(|symbol: char| symbol.is_ascii_digit());
    if length == 0 {
        return if line.chars().all(|symbol| symbol.is_whitespace() || ",;\"".contains(symbol)) {
            Line::Blank
        } else {
            Line::Nothing
        };
    }
    if cells.len() < length {
        return match length - cells.len() {
            _ if cells.len() >= PUZZLE_LIKE && has_digit => {
                Line::BrokenPuzzle(describe_error(symbols, 81))
            }
            1..=2 if cells.len() >= 7 && length <= 11 => {
                Line::BrokenRow(describe_error(symbols, 9))
            }
            // A row with a word beside it.
            _ if has_digit
                && line
                    .split(is_between)
                    .filter(|word| {
                        word.len() == 1 && word.chars().all(|symbol| cell(symbol).is_some())
                    })
                    .count()
                    >= 9 =>
            {
                Line::BrokenRow(describe_error(symbols, 9))
            }
            _ => Line::Title,
        };
    }
    let is_dashes = symbols.clone().all(|symbol| symbol == '-');
    let words = line.split(is_between).filter(|word| !word.is_empty()).count();
    match cells[..] {
        _ if is_dashes && length == 9 && !line.contains('+') => Line::EmptyRow(BlankStyle::Dashes),
        _ if !has_digit && (is_dashes && length > 1 || line.contains("--")) => Line::Nothing,
        _ if !has_digit && length > 11 && symbols.clone().all(|symbol| "_*".contains(symbol)) => {
            Line::Nothing
        }
        [only] => Line::Cell(only),
        [row, col, digit] if words == 3 => Line::Entry([row, col, digit]),
        _ if words == 1
            && length <= 5
            && symbols.clone().all(|symbol| symbol.is_ascii_digit() || symbol == '.')
            && has_digit =>
        {
            Line::Number
        }
        _ => match (cells.as_slice().try_into(), cells.as_slice().try_into()) {
            (Ok(row), _) => Line::Row(row, line.contains('-').then_some(BlankStyle::Dashes)),
            (_, Ok(grid)) => Line::Puzzle(grid),
            _ if length < 18 => Line::BrokenRow(describe_error(symbols, 9)),
            _ => Line::BrokenPuzzle(describe_error(symbols, 81)),
        },
    }
}
