//! A sentence with marked cells, used for hints, overlays and the steps of a solver.

use crate::grid::Pos;
use crate::text::{Text, sentences};

/// What a mark says about its cell. Each screen theme has its own look for each.
///
/// Without a label, `Seen`, `Frontier` and `Good` show only on a cell that is empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Takes an earlier mark away.
    Clear,
    /// The part of the board to look at.
    Area,
    /// A cell that the reasoning starts from.
    Cause,
    /// The cell that the reasoning is about.
    Target,
    /// Searched, and done with.
    Seen,
    /// Waiting to be searched.
    Frontier,
    /// Part of the answer.
    Good,
    /// A mine, a mistake, or something ruled out.
    Bad,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) tone: Tone,
    /// Drawn in place of the cell's own content, as far as it fits.
    pub(crate) label: Option<Box<str>>,
}

/// A sentence, and the cells that it speaks of.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Note {
    pub(crate) text: Text,
    pub(crate) marks: Vec<(Pos, Mark)>,
}

impl Note {
    /// A note with no cells marked yet.
    pub fn new(text: impl Into<String>) -> Self {
        Self::of(text.into().into())
    }

    pub(crate) fn of(text: Text) -> Self {
        Self { text, marks: Vec::new() }
    }

    /// How plain text marks the cells that may not be played.
    pub(crate) fn of_forbidden(cells: Vec<Pos>) -> Self {
        cells.into_iter().fold(Self::default(), |note, pos| note.label(Tone::Bad, pos, '!'))
    }

    /// Adds a sentence.
    pub(crate) fn and(self, sentence: Text) -> Self {
        Self { text: sentences([self.text, sentence]), ..self }
    }

    /// The cell to keep in view.
    pub(crate) fn focus(&self) -> Option<Pos> {
        self.marks.last().map(|&(pos, _)| pos)
    }

    /// Adds another note's sentences and marks.
    pub(crate) fn with(mut self, other: Self) -> Self {
        self.marks.extend(other.marks);
        self.and(other.text)
    }

    /// Marks cells. A later mark on a cell replaces an earlier one.
    #[must_use]
    pub fn mark(mut self, tone: Tone, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.marks.extend(cells.into_iter().map(|pos| (pos, Mark { tone, label: None })));
        self
    }

    /// Marks a cell and writes in it. Two characters always fit.
    #[must_use]
    pub fn label(mut self, tone: Tone, pos: Pos, label: impl ToString) -> Self {
        self.marks.push((pos, Mark { tone, label: Some(label.to_string().into()) }));
        self
    }
}
