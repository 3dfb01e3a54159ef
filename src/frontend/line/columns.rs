//! Tables as plain text.

use unicode_width::UnicodeWidthStr;

use crate::terminal::wrapped;
use crate::text::{Language, Separator, Text};

/// Rows in aligned columns, or `empty` if there are none.
pub(super) fn columns<const N: usize>(
    language: Language,
    rows: impl IntoIterator<Item = [Text; N]>,
    empty: Text,
) -> Text {
    let in_words = |row: [Text; N]| row.map(|cell| cell.in_language(language).into_owned());
    let rows: Vec<[String; N]> = rows.into_iter().map(in_words).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).filter(|&(_, width)| width > 0);
        let padded: String = cells
            .map(|(cell, width)| format!("  {cell}{}", " ".repeat(width - cell.width())))
            .collect();
        padded.trim_end().to_owned()
    };
    if rows.is_empty() { empty } else { Separator::Line.join(rows.iter().map(line)) }
}

/// A line of 80 would wrap on some terminals.
pub(super) const WIDTH: u16 = 79;

pub(super) fn paragraph(text: &Text, language: Language) -> Text {
    wrapped(&text.in_language(language), WIDTH).join("\n").into()
}
