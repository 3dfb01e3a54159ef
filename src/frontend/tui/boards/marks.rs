//! How the marks of a hint, of the odds or of a solver change a cell.

use std::borrow::Cow;
use std::collections::HashMap;

use super::{CellContent, CellContext};
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::game::{Mark, Note, Tone};
use crate::grid::Pos;

/// The marks that lie over a board.
#[derive(Default)]
pub(in crate::frontend::tui) struct Overlay(HashMap<Pos, Mark>);

impl Overlay {
    /// With every cell that its words name.
    pub(in crate::frontend::tui) fn of(note: &Note) -> Self {
        let mut overlay = Self::default();
        overlay.add(note);
        for pos in Pos::named_in(&note.text) {
            let cause = Mark { tone: Tone::Cause, label: None };
            let mark = overlay.0.entry(pos).or_insert(cause.clone());
            if mark.tone == Tone::Area {
                *mark = cause;
            }
        }
        overlay
    }

    pub(in crate::frontend::tui) fn add(&mut self, note: &Note) {
        for (pos, mark) in &note.marks {
            _ = if mark.tone == Tone::Clear {
                self.0.remove(pos)
            } else {
                self.0.insert(*pos, mark.clone())
            };
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(in crate::frontend::tui) fn get(&self, pos: Pos) -> Option<&Mark> {
        if self.is_empty() { None } else { self.0.get(&pos) }
    }
}

/// A label cut to a cell's width.
fn fitted(label: &str, width: usize) -> String {
    match label {
        "ok" => "✓".into(),
        _ if label.chars().count() <= width => label.to_owned(),
        _ => label.chars().take(width - 1).chain(['+']).collect(),
    }
}

/// A ramp of colour. A small cell has no room for its figure, and without the ramp it shows tenths.
fn chance(percent: usize, context: CellContext) -> CellContent {
    let hue = match percent {
        ..15 => Hue::Teal,
        15..35 => Hue::Amber,
        35..65 => Hue::Orange,
        _ => Hue::Red,
    };
    let text = match context.scale.width {
        4.. => format!("{percent}%"),
        _ if context.theme.is_painted() => "?".into(),
        _ => format!(".{}", percent / 10),
    };
    match context.theme.is_painted() {
        true => CellContent::new(text, Ink::DIM, Ground::Tint(hue)),
        false => CellContent::new(text, Ink::Text(hue), Ground::Page),
    }
}

pub(super) fn marked(cell: CellContent, mark: &Mark, context: CellContext) -> CellContent {
    let (is_blank, theme) = (cell.text.trim().is_empty() || cell.text == "·", context.theme);
    let percent = mark.label.as_ref().and_then(|label| label.strip_suffix('%')?.parse().ok());
    let tinted = |hue| cell.ground.marked(hue);
    let if_painted = |hue| if theme.is_painted() { tinted(hue) } else { cell.ground };
    let (ink, ground, sign) = match (mark.tone, &mark.label) {
        (Tone::Clear, _) => return cell,
        // The mine that went off, or a clash, matters more than being named.
        (Tone::Cause, None) if cell.ground == Ground::Fill(Hue::Red) => return cell,
        // The same odds in every far cell would drown the ones that matter.
        (Tone::Seen, _) if percent.is_some() => return cell,
        (Tone::Frontier, _) if percent.is_some() => return chance(percent.unwrap_or(0), context),
        (Tone::Area, _) => (cell.ink, tinted(Hue::Grey), Some('·').filter(|_| !theme.has_colour())),
        (Tone::Cause, _) => (
            Ink::Strong,
            tinted(Hue::Amber),
            Some('•').filter(|_| !theme.is_painted() || context.scale.width > 2),
        ),
        (Tone::Target, _) => (Ink::Strong, tinted(Hue::Purple), Some('◂')),
        (Tone::Seen, Some(_)) => (Ink::Plain, cell.ground, None),
        (Tone::Frontier, Some(_)) => (Ink::Text(Hue::Amber), cell.ground, None),
        (Tone::Good, Some(_)) => (Ink::Bold(Hue::Green), if_painted(Hue::Green), None),
        (Tone::Bad, Some(_)) => (Ink::Bold(Hue::Red), if_painted(Hue::Red), None),
        (Tone::Bad, None) => (Ink::Strong, tinted(Hue::Red), Some('!')),
        // A search passes over the player and the goal without hiding them.
        (Tone::Seen | Tone::Frontier | Tone::Good, None) if !is_blank => return cell,
        (Tone::Seen, None) => {
            return CellContent::new("·", Ink::Text(Hue::Blue), if_painted(Hue::Grey));
        }
        (Tone::Frontier, None) => {
            return CellContent::new("o", Ink::Bold(Hue::Amber), if_painted(Hue::Amber));
        }
        (Tone::Good, None) => {
            return CellContent::new("•", Ink::Bold(Hue::Orange), if_painted(Hue::Orange));
        }
    };
    let Some(label) = &mark.label else {
        // A stone or a number keeps its own colour.
        let ink = if theme.is_painted() { cell.ink } else { ink };
        return CellContent { ink, ground, sign, ..cell };
    };
    // An open zero is blank everywhere else.
    let text = if mark.tone == Tone::Seen && &**label == "0" {
        Cow::Borrowed("")
    } else {
        fitted(label, context.scale.width).into()
    };
    CellContent { text, ink, ground, sign }
}
