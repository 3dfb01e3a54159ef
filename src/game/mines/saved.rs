//! A minefield as the database keeps it.

use serde::{Deserialize, Serialize};

use super::Minefield;
use crate::grid::text_rows;

/// Cells are `[row, column]`, counted from 0.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Saved {
    /// `*` is a mine. The start is open from the beginning.
    Started { rows: Vec<String>, start: [usize; 2] },
    /// See [`super::Layout`]. `order` holds cell numbers, counted row by row.
    Classic { width: usize, height: usize, mines: usize, order: Vec<usize> },
}

impl Saved {
    pub(super) fn started(field: &Minefield) -> Self {
        let rows = text_rows(field.size(), |pos| if field.is_mine(pos) { '*' } else { '.' });
        Self::Started { rows, start: [field.start().row(), field.start().col()] }
    }
}
