//! What the readers of all games share: decoding, lines, cells and errors.

pub(super) mod cells;
pub(super) mod grid;
pub(super) mod labels;
pub(super) mod lines;

use super::Refusal;

/// What is wrong with a file, and where.
///
/// ```
/// let error = gridhall::formats::read_mines("1#\n1##".as_bytes(), 1).unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert_eq!(error.to_string(), "line 2: this row has 3 cells, and the first has 2");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct FormatError {
    line: Option<usize>,
    cause: String,
}

impl FormatError {
    pub(super) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    /// Its sentence becomes a clause, as other causes are.
    pub(super) fn of_refusal(line: usize, refusal: &Refusal) -> Self {
        let sentence = refusal.to_string();
        let mut letters = sentence.trim_end_matches('.').chars();
        let first = letters.next().map(|first| first.to_ascii_lowercase());
        Self::at(line, first.into_iter().chain(letters).collect::<String>())
    }

    pub(super) fn overall(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// The line, counted from 1, unless the fault is with the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}
