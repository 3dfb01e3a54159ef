//! What one line of a sudoku file can be, taken by itself.

use super::field::{PUZZLE_LIKE, Puzzle, among_words, in_plain_columns};
use super::records;
use super::words::{Cell, cells, givens, is_between, readings, symbol, words};
use crate::game::reader::cells::{fields, is_bar, is_layout, is_quote, uncommented};
use crate::game::{Refusal, sudoku};

/// Rows wait in memory for the rest of their grid, so they must be short.
const MAX_ROW_BYTES: usize = 1_000;

pub(super) enum Line {
    /// A comment or a rule.
    Nothing,
    Blank,
    Title,
    /// An `.sdk` section, and whether it holds the puzzle.
    Section(bool),
    Puzzle(Puzzle),
    /// One that names its own rules.
    Record(Result<sudoku::Puzzle, Refusal>),
    Part(Part),
}

/// A line that is part of a puzzle. What it holds is settled along with the lines around it.
pub(super) struct Part {
    /// Without what is assigned to, as in `row[1] =`.
    pub(super) text: String,
    pub(super) is_assigned: bool,
    /// The words beside a row that could also be a title with a number in it.
    pub(super) label: Option<String>,
    pub(super) shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// A row, and its style of blank if a line of only such blanks could also be layout.
    Row(Option<BlankStyle>),
    /// All dashes or all delimiters: an empty row, or layout.
    EmptyRow(BlankStyle),
    Entry([u8; 3]),
    /// One cell of a column, or a number that stands as a title.
    Cell(u8),
    Number,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankStyle {
    Dashes,
    EmptyFields,
}

/// Whether what follows, on this line or the next, is announced as a solution.
pub(super) fn announces_solution(line: &str) -> bool {
    let start = line.trim_start_matches(is_layout).as_bytes();
    let is_word = |word: &str| {
        start.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word.as_bytes()))
    };
    ["solution", "solved", "answer"].into_iter().any(is_word)
}

/// Hands `take` the line, or each of the arrays that are nested on it.
pub(super) fn classify(whole: &str, mut take: impl FnMut(Line)) {
    if let Some(cells) = in_plain_columns(whole) {
        return take(Line::Puzzle(Ok(cells)));
    }
    let line = uncommented(whole, if has_error_value(whole) { &["//"] } else { &["#", "//"] });
    let trimmed = line.trim();
    let is_remark = trimmed.starts_with('%')
        || (trimmed.starts_with("; ") && trimmed.contains(char::is_alphabetic));
    let is_comment = is_remark || (trimmed.is_empty() && line.len() < whole.len());
    let records = if is_comment { after_id(whole) } else { Some(whole) }.map(records::in_line);
    if let Some(records) = records.filter(|records| !records.is_empty()) {
        return records.into_iter().map(Line::Record).for_each(take);
    }
    // A hash sign before a puzzle on its line, as in `Puzzle #3: …` or `#3,…`, begins no comment.
    let puzzles =
        if is_comment { after_id(whole).map(among_words) } else { Some(among_words(whole)) };
    if let Some(puzzles) = puzzles.filter(|puzzles| !puzzles.is_empty()) {
        return puzzles.into_iter().map(Line::Puzzle).for_each(take);
    }
    if is_comment {
        let spaced = after_id(whole).filter(|rest| !rest.ends_with(',')).map(from_cells);
        return take(
            spaced.filter(|line| matches!(line, Line::Puzzle(Ok(_)))).unwrap_or(Line::Nothing),
        );
    }
    match trimmed.to_ascii_lowercase().trim_matches(is_quote) {
        "[puzzle]" => take(Line::Section(true)),
        "[state]"
        | "[pencilmarks]"
        | "[colours]"
        | "[colors]"
        | "[pencilmarkcolours]"
        | "[solution]" => take(Line::Section(false)),
        heading if heading.chars().filter(|&own| !is_layout(own)).eq(('a'..='i').rev()) => {
            take(Line::Puzzle(Err("the columns are labelled from right to left".into())))
        }
        _ => arrays(line).into_iter().map(from_cells).for_each(take),
    }
}

/// Whether a table's row has a field such as `#N/A`, which a spreadsheet writes for a failed formula.
fn has_error_value(line: &str) -> bool {
    let is_error = |(index, field): (usize, &&str)| {
        let name = field.strip_prefix('#').unwrap_or_default();
        name.len() >= 2
            && name.starts_with(|first: char| first.is_alphabetic() || first == '#')
            && !name.contains(' ')
            && (index < 9 || !line.contains(" #"))
    };
    let is_comment = line.trim_start().starts_with("# ");
    line.contains('#')
        && !is_comment
        && fields(line)
            .is_some_and(|fields| fields.len() >= 9 && fields.iter().enumerate().any(is_error))
}

/// The rest of a line whose first column begins with a hash sign, as `#12` and `#N/A` do.
fn after_id(line: &str) -> Option<&str> {
    let text = line.trim_start().strip_prefix('#')?;
    let (id, rest) = text.split_at(text.find([',', ';', '\t', '|', ' ', ':'])?);
    let is_field = !rest.starts_with([' ', ':']);
    let is_id = id.bytes().all(|byte| byte.is_ascii_digit()) || id.contains(['/', '!', '?']);
    ((1..PUZZLE_LIKE).contains(&id.len()) && (is_field || is_id)).then(|| &rest[1..])
}

/// A line of nested arrays is cut after each, as if they had been written on lines of their own.
fn arrays(line: &str) -> Vec<&str> {
    let ends = line.match_indices(',').map(|(comma, _)| comma);
    let ends = ends.filter(|&comma| line[..comma].trim_end_matches(' ').ends_with([']', '}', ')']));
    let mut start = 0;
    let parts =
        ends.chain([line.len()]).map(|end| &line[std::mem::replace(&mut start, end + 1)..end]);
    let parts: Vec<&str> = parts.filter(|part| !part.trim().is_empty()).collect();
    let is_row =
        |part: &&str| part.chars().filter(|&own| own == ',' || symbol(own).is_some()).count() >= 9;
    let is_nested = (line.contains(['[', '{']) || line.contains("((")) && parts.iter().any(is_row);
    if is_nested { parts } else { vec![line] }
}

fn has_text(line: &str) -> bool {
    readings(&words(line)).contains(&None)
}

/// What a line's cells are assigned to, as in `row[1] = …` or `"puzzle": [[…`, and the rest.
fn split_assignment(line: &str) -> Option<(&str, &str)> {
    let cuts = [line.rfind(['=', ':']), line.rfind(['(', '[', '{'])];
    cuts.into_iter().flatten().map(|cut| (&line[..cut], &line[cut + 1..])).find(|&(name, rest)| {
        has_text(name)
            && !has_text(rest)
            && name.bytes().filter(u8::is_ascii_digit).count() < PUZZLE_LIKE
    })
}

/// Whether the last nine cells could be a row, as a date or a serial number seldom can.
fn has_no_repeat(cells: &[Cell]) -> bool {
    let row = &cells[cells.len().saturating_sub(9)..];
    row.iter().enumerate().all(|(index, cell)| cell.digit() == 0 || !row[..index].contains(cell))
}

/// Cells with anything or nothing between them, and perhaps words beside them.
fn from_cells(line: &str) -> Line {
    let (name, text) =
        split_assignment(line).map_or((None, line), |(name, rest)| (Some(name), rest));
    let words = words(text);
    let readings = readings(&words);
    let found: Vec<Cell> = readings.iter().flatten().flatten().copied().collect();
    let has_digit = text.contains(|symbol: char| symbol.is_ascii_digit());
    let is_all_cells = !readings.contains(&None);

    let label = || {
        let runs = line.split(|symbol: char| !symbol.is_alphabetic());
        Some(runs.filter(|word| word.chars().count() > 1).collect::<String>().to_lowercase())
    };
    let part = |shape, label| match text.len() {
        ..=MAX_ROW_BYTES => {
            Line::Part(Part { text: text.into(), is_assigned: name.is_some(), label, shape })
        }
        _ => Line::Puzzle(Err(format!("a row is longer than the limit of {MAX_ROW_BYTES} bytes"))),
    };
    let style = match found.len() {
        ..9 if fields(text).is_some() => Some(BlankStyle::EmptyFields),
        _ => text.contains('-').then_some(BlankStyle::Dashes).filter(|_| !text.contains("-1 ")),
    };

    if is_all_cells
        && name.is_none()
        && let Some(layout) = layout(text, &words, &found)
    {
        return layout.unwrap_or_else(|style| part(Shape::EmptyRow(style), None));
    }
    let is_long = found.len() >= if is_all_cells && name.is_none() { 18 } else { PUZZLE_LIKE };
    if (is_long || words.len() >= 81 && !found.is_empty())
        && (has_digit || is_all_cells && name.is_none())
    {
        return Line::Puzzle(
            cells(&words, 81).and_then(|cells| givens(&cells).map_err(|(_, cause)| cause)),
        );
    }
    if name.is_some() {
        let is_row = ((7..=11).contains(&found.len()) || words.len() >= 9) && has_no_repeat(&found);
        return if is_row { part(Shape::Row(style), label()) } else { Line::Title };
    }
    if is_all_cells {
        return part(short_shape(text, &words, &found).unwrap_or(Shape::Row(style)), None);
    }

    let strays = text.chars().filter(|&own| !is_between(own) && symbol(own).is_none()).count();
    let symbols = text.chars().filter_map(symbol).count();
    let runs = readings
        .split(Option::is_none)
        .map(|run| run.iter().flatten().flatten().copied().collect::<Vec<_>>());
    let longest_run = runs.max_by_key(Vec::len).unwrap_or_default();
    let texts: Vec<&str> = words
        .iter()
        .zip(&readings)
        .filter(|(_, cells)| cells.is_none())
        .map(|(word, _)| *word)
        .collect();
    let is_table_row = words.len() >= 9 && words.contains(&"") && texts.len() <= 2;
    let is_cell_like = |word: &&str| word.starts_with('#') || word.chars().count() == 1;
    if (9..=11).contains(&longest_run.len()) && has_no_repeat(&longest_run) {
        part(Shape::Row(style), label())
    } else if (strays <= 2 && symbols >= 7 && strays + symbols <= 11)
        || (found.len() > 4 && words.len() >= 9 && texts.len() <= 4 && words.len() >= found.len())
        || (is_table_row && texts.iter().all(is_cell_like))
    {
        part(Shape::Row(style), None)
    } else if is_table_row && !found.is_empty() {
        part(Shape::Row(style), label())
    } else {
        Line::Title
    }
}

/// A line that only lays others out, or the style of blank in which it would be an empty row.
fn layout(text: &str, words: &[&str], found: &[Cell]) -> Option<Result<Line, BlankStyle>> {
    let symbols = || text.chars().filter(|&symbol| !is_between(symbol));
    if found.is_empty() {
        let is_ruled =
            text.contains(|own| "+=".contains(own) || ('─'..='╿').contains(&own) && !is_bar(own));
        return Some(match words.len() {
            _ if is_ruled => Ok(Line::Nothing),
            9..=40 => Err(BlankStyle::EmptyFields),
            3 if text.contains(is_bar) => Err(BlankStyle::EmptyFields),
            _ if text.chars().all(|own| own.is_whitespace() || ",;\"".contains(own)) => {
                Ok(Line::Blank)
            }
            _ => Ok(Line::Nothing),
        });
    }
    let (length, is_dashes) = (symbols().count(), symbols().all(|symbol| symbol == '-'));
    let is_rule = (is_dashes && length > 1 && !words.contains(&""))
        || text.contains("--")
        || (length > 11 && symbols().all(|symbol| "_*".contains(symbol)));
    match () {
        () if text.contains(|symbol: char| symbol.is_ascii_digit()) => None,
        () if is_dashes && length == 9 && !text.contains('+') => Some(Err(BlankStyle::Dashes)),
        () => is_rule.then_some(Ok(Line::Nothing)),
    }
}

/// The shape of a line with too few cells for a row, if it has one of its own.
fn short_shape(text: &str, words: &[&str], found: &[Cell]) -> Option<Shape> {
    let filled: Vec<&str> = words.iter().copied().filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| {
        word.len() <= 5
            && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
            && word.contains(|symbol: char| symbol.is_ascii_digit())
    };
    let is_banded = text.contains(is_bar) && words.len() > 1;
    match (found, &filled[..]) {
        _ if words.len() > 5 => None,
        ([row, col, digit], [_, _, _]) => {
            Some(Shape::Entry([row, col, digit].map(|cell| cell.digit())))
        }
        _ if is_banded => None,
        ([only], _) => Some(Shape::Cell(only.digit())),
        (_, [word]) => is_number(word).then_some(Shape::Number),
        _ => None,
    }
}
