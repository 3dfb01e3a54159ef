//! Rows under headings, some of which can be chosen.

use std::borrow::Cow;

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::api::{AccountCommand, SettingChoices};
use crate::frontend::tui::canvas::{Canvas, after, row};
use crate::frontend::tui::effect::Effect;
use crate::frontend::tui::screen::stepped;
use crate::frontend::tui::theme::Ink;
use crate::grid::Direction;
use crate::terminal::wrapped;
use crate::text::{Language, Text, ToText};

#[derive(Clone)]
pub(super) enum Row {
    Gap,
    Heading(Text),
    Remark(Text),
    /// The first column names it. Columns line up within a heading.
    Item {
        columns: Vec<Text>,
        effect: Option<Effect>,
    },
    /// A choice among values, which left and right step through.
    Choice(SettingChoices),
}

impl Row {
    pub(super) fn item<const N: usize>(
        columns: [Text; N],
        effect: impl Into<Option<Effect>>,
    ) -> Self {
        Self::Item { columns: columns.into(), effect: effect.into() }
    }

    /// Rows under a heading, after a gap. Nothing if there are none.
    pub(super) fn section(heading: Text, rows: impl ExactSizeIterator<Item = Self>) -> Vec<Self> {
        if rows.len() == 0 {
            Vec::new()
        } else {
            [Self::Gap, Self::Heading(heading)].into_iter().chain(rows).collect()
        }
    }

    /// Each that has rows, under its heading.
    pub(super) fn sections(sections: impl IntoIterator<Item = (Text, Vec<Self>)>) -> Vec<Self> {
        sections
            .into_iter()
            .flat_map(|(heading, rows)| Self::section(heading, rows.into_iter()))
            .skip(1)
            .collect()
    }

    fn texts(&self) -> &[Text] {
        match self {
            Self::Gap => &[],
            Self::Heading(text)
            | Self::Remark(text)
            | Self::Choice(SettingChoices { label: text, .. }) => std::slice::from_ref(text),
            Self::Item { columns, .. } => columns,
        }
    }

    fn name(&self) -> Option<&Text> {
        match self {
            // A row with no name goes on from the one above.
            Self::Item { columns, .. } => columns.first().filter(|name| !name.is_empty()),
            Self::Choice(setting) => Some(&setting.label),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Rows {
    pub(super) rows: Vec<Row>,
    chosen: Option<usize>,
    top: usize,
}

impl Rows {
    pub(super) fn new(rows: Vec<Row>) -> Self {
        Self { chosen: rows.iter().position(|row| row.name().is_some()), rows, top: 0 }
    }

    /// Keeps the pointer on the same item, wherever that has moved to.
    pub(super) fn replace(&mut self, rows: Vec<Row>) {
        let (was, name) =
            (self.chosen.unwrap_or(0), self.chosen.and_then(|chosen| self.rows[chosen].name()));
        let choosable = (0..rows.len()).filter(|&index| rows[index].name().is_some());
        self.chosen =
            choosable.min_by_key(|&index| (rows[index].name() != name, index.abs_diff(was)));
        self.rows = rows;
    }

    pub(super) fn point_at(&mut self, name: &Text) {
        self.chosen = self.rows.iter().position(|row| row.name() == Some(name)).or(self.chosen);
    }

    pub(super) fn chosen_name(&self) -> Option<&Text> {
        self.rows[self.chosen?].name()
    }

    pub(super) fn step(&mut self, direction: Direction) {
        let next = |&index: &usize| Some(stepped(index, self.rows.len(), direction));
        self.chosen = std::iter::successors(self.chosen, next)
            .skip(1)
            .find(|&index| self.rows[index].name().is_some());
    }

    pub(super) fn choose(&mut self, index: usize) -> Option<Effect> {
        self.chosen = self.rows.get(index)?.name().map(|_| index).or(self.chosen);
        self.activate(Direction::Right)
    }

    pub(super) fn activate(&self, turn: Direction) -> Option<Effect> {
        match &self.rows[self.chosen?] {
            Row::Item { effect, .. } => effect.clone(),
            Row::Choice(SettingChoices { values, chosen, .. }) => Some(Effect::run(
                AccountCommand::Set(values[stepped(*chosen, values.len(), turn)].1),
            )),
            _ => None,
        }
    }

    /// Whether the pointer is on the first item.
    pub(super) fn is_at_top(&self) -> bool {
        self.chosen == self.rows.iter().position(|row| row.name().is_some())
    }

    pub(super) fn is_on_choice(&self) -> bool {
        self.chosen.is_some_and(|chosen| matches!(self.rows[chosen], Row::Choice(_)))
    }

    /// Its items are numbered from `first_item`.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        first_item: usize,
        has_focus: bool,
    ) {
        let lines = lines(&self.rows, area.width, canvas.language);
        let (height, chosen) = (usize::from(area.height), self.chosen.filter(|_| has_focus));
        let place = lines.iter().position(|line| Some(line.row) == chosen).unwrap_or(0);
        // What follows an item cannot be chosen, so it is shown with the item.
        let is_next =
            |line: &Line<'_>| Some(line.row) > chosen && self.rows[line.row].name().is_some();
        let next = lines.iter().position(is_next).unwrap_or(lines.len());
        let end = next.min(place + height).max(place + 3).min(lines.len());
        // Two lines of context keep a heading in view above its first item.
        self.top = self.top.min(place.saturating_sub(2)).max(end.saturating_sub(height));
        for (place, line) in lines.iter().enumerate().skip(self.top).take(height) {
            let (area, is_chosen) = (row(area, place - self.top), chosen == Some(line.row));
            let is_first = place == 0 || lines[place - 1].row != line.row;
            let (rest, first_ink) = match &self.rows[line.row] {
                Row::Gap | Row::Heading(_) => (area, Ink::ACCENT),
                Row::Remark(_) => (after(area, 2), Ink::DIM),
                _ => (
                    canvas.item(area, first_item + line.row, is_chosen && is_first),
                    if is_first { name_ink(is_chosen) } else { Ink::DIM },
                ),
            };
            for (indent, text) in &line.parts {
                canvas.text(
                    after(rest, *indent),
                    text,
                    if *indent == 0 { first_ink } else { Ink::DIM },
                );
            }
            if let Row::Choice(setting) = &self.rows[line.row] {
                let values: Vec<Text> =
                    setting.values.iter().map(|(_, value)| value.to_text()).collect();
                canvas.tabs(after(rest, 9), &values, setting.chosen, is_chosen);
            }
        }
        if lines.len() > self.top + height {
            let last = row(area, height.saturating_sub(1));
            canvas.put(last.right(), last.y, '▾', Ink::Strong);
        }
    }
}

pub(super) fn name_ink(is_chosen: bool) -> Ink {
    if is_chosen { Ink::ACCENT } else { Ink::Plain }
}

/// A line on screen: the row that it is of, and its texts with the column of each.
struct Line<'a> {
    row: usize,
    parts: Vec<(usize, Cow<'a, str>)>,
}

/// Columns that find no room beside the others go on a line of their own.
fn lines(rows: &[Row], width: u16, language: Language) -> Vec<Line<'_>> {
    let (mut lines, mut row, room) = (Vec::new(), 0, width.saturating_sub(2));
    for section in rows.chunk_by(|_, next| !matches!(next, Row::Heading(_))) {
        let words: Vec<Vec<Cow<'_, str>>> = section
            .iter()
            .map(|entry| entry.texts().iter().map(|text| text.in_language(language)).collect())
            .collect();
        let items = || words.iter().filter(|columns| columns.len() > 1);
        let mut starts = vec![0];
        for column in 0..items().map(Vec::len).max().unwrap_or(0) {
            let widest =
                items().filter_map(|columns| columns.get(column)).map(|text| text.width()).max();
            starts.push(
                starts[column] + widest.filter(|&widest| widest > 0).map_or(0, |widest| widest + 2),
            );
        }
        for mut columns in words {
            // A row that is too long in line with the others may still fit by itself.
            let is_long = |starts: &[usize]| {
                columns
                    .iter()
                    .zip(starts)
                    .any(|(text, start)| !text.is_empty() && start + text.width() > room.into())
            };
            let packed: Vec<usize> = columns
                .iter()
                .scan(0, |start, text| Some(std::mem::replace(start, *start + text.width() + 2)))
                .collect();
            let starts = if is_long(&starts) && !is_long(&packed) { &packed } else { &starts };
            let fitting = columns.iter().zip(starts).take_while(|&(text, start)| {
                text.is_empty() || start + text.width() <= room.into()
            });
            let rest = columns.split_off(fitting.count()).join("  ");
            let indent = if columns.is_empty() { 0 } else { 2 };
            if !columns.is_empty() || rest.is_empty() {
                lines.push(Line { row, parts: starts.iter().copied().zip(columns).collect() });
            }
            for text in wrapped(rest.trim(), room.saturating_sub(indent)) {
                lines.push(Line { row, parts: vec![(indent.into(), text.into_owned().into())] });
            }
            row += 1;
        }
    }
    lines
}
