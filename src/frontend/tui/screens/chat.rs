//! The latest lines of a room's talk.

use ratatui_core::layout::Rect;

use crate::api::ChatLine;
use crate::frontend::tui::canvas::{Canvas, row};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::terminal::wrapped;

/// As many of the last lines as fit.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, lines: &[ChatLine]) {
    let mut rows: Vec<(&str, String)> = Vec::new();
    for line in &lines[lines.len().saturating_sub(area.height.into())..] {
        let text = format!("{}: {}", line.name, line.text);
        for (index, part) in wrapped(&text, area.width.saturating_sub(1)).into_iter().enumerate() {
            // The indent keeps a long line from posing as somebody else's.
            rows.push(match part.strip_prefix(&*line.name).filter(|_| index == 0) {
                Some(rest) => (&line.name, rest.to_owned()),
                None => (" ", part.into_owned()),
            });
        }
    }
    for (index, (name, text)) in
        rows.iter().skip(rows.len().saturating_sub(area.height.into())).enumerate()
    {
        canvas.spans(row(area, index), &[(name, Ink::Text(Hue::Purple)), (text, Ink::Plain)]);
    }
}
