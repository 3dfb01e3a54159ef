//! Rows under headings, some of which can be chosen: in the lobby, and as a screen of their own.

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::api::{AccountCommand, ClientView, SettingChoices};
use crate::frontend::tui::canvas::{Canvas, after, below, centred, left, row};
use crate::frontend::tui::screen::{
    Binding, Effect, Page, Screen, Toast, bind, direction, stepped,
};
use crate::frontend::tui::theme::Ink;
use crate::grid::Direction;
use crate::terminal::Key;
use crate::text::capitalised;

const MAX_SEARCH: usize = 16;
const TALLEST: usize = 33;

#[derive(Clone)]
pub(super) enum Row {
    Gap,
    Heading(String),
    Remark(String),
    /// The first column names it. Columns line up within a heading.
    Item {
        columns: Vec<String>,
        effect: Option<Effect>,
    },
    /// A choice among values, which left and right step through.
    Choice(SettingChoices),
}

impl Row {
    pub(super) fn item<const N: usize>(
        columns: [String; N],
        effect: impl Into<Option<Effect>>,
    ) -> Self {
        Self::Item { columns: columns.into(), effect: effect.into() }
    }

    fn name(&self) -> Option<&str> {
        match self {
            Self::Item { columns, .. } => columns.first().map(String::as_str),
            Self::Choice(setting) => Some(setting.name),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Rows {
    rows: Vec<Row>,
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

    pub(super) fn chosen_name(&self) -> Option<&str> {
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

    fn is_on_choice(&self) -> bool {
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
        let (height, chosen) =
            (usize::from(area.height), self.chosen.filter(|_| has_focus).unwrap_or(0));
        // Two rows of context keep a heading in view above its first item.
        self.top = self
            .top
            .min(chosen.saturating_sub(2))
            .max((chosen + 3).min(self.rows.len()).saturating_sub(height));
        let mut index = 0_usize;
        for section in self.rows.chunk_by(|_, next| !matches!(next, Row::Heading(_))) {
            let widths = column_widths(section, area.width);
            for entry in section {
                let line = index.checked_sub(self.top).map_or(Rect::ZERO, |place| row(area, place));
                let is_chosen = has_focus && self.chosen == Some(index);
                match entry {
                    Row::Gap => {}
                    Row::Heading(text) => _ = canvas.text(line, text, Ink::Strong),
                    Row::Remark(text) => _ = canvas.text(after(line, 2), text, Ink::DIM),
                    Row::Item { columns, .. } => {
                        let mut rest = canvas.item(line, first_item + index, is_chosen);
                        for (place, (text, &width)) in columns
                            .iter()
                            .zip(&widths)
                            .enumerate()
                            .filter(|(_, (_, width))| **width > 0)
                        {
                            canvas.text(
                                left(rest, width),
                                text,
                                if place > 0 { Ink::DIM } else { name_ink(is_chosen) },
                            );
                            rest = after(rest, width + 2);
                        }
                    }
                    Row::Choice(setting) => {
                        let rest = canvas.item(line, first_item + index, is_chosen);
                        canvas.text(
                            rest,
                            &capitalised(setting.name).replace("Ascii", "ASCII"),
                            name_ink(is_chosen),
                        );
                        draw_values(
                            canvas,
                            after(rest, 9),
                            &setting.words(),
                            setting.chosen,
                            is_chosen,
                        );
                    }
                }
                index += 1;
            }
        }
        if self.rows.len() > self.top + height {
            canvas.text_right(row(area, height.saturating_sub(1)), " ▾", Ink::Strong);
        }
    }
}

pub(super) fn name_ink(is_chosen: bool) -> Ink {
    if is_chosen { Ink::ACCENT } else { Ink::Plain }
}

/// Where room is short, the widest column gives way.
fn column_widths(section: &[Row], room: u16) -> Vec<usize> {
    let mut widths = Vec::new();
    for row in section {
        let Row::Item { columns, .. } = row else { continue };
        widths.resize(widths.len().max(columns.len()), 0);
        widths.iter_mut().zip(columns).for_each(|(width, text)| *width = text.width().max(*width));
    }
    while widths.iter().filter(|&&width| width > 0).map(|width| width + 2).sum::<usize>()
        > room.into()
    {
        widths.iter_mut().max().into_iter().for_each(|widest| *widest -= 1);
    }
    widths
}

/// Values side by side with the chosen one in brackets, or just that one if they do not fit.
/// Returns where each was drawn.
pub(super) fn draw_values(
    canvas: &mut Canvas<'_>,
    area: Rect,
    values: &[impl AsRef<str>],
    chosen: usize,
    has_focus: bool,
) -> Vec<(usize, Rect)> {
    let fits =
        values.iter().map(|value| value.as_ref().width() + 2).sum::<usize>() <= area.width.into();
    let (mut rest, mut places) = (area, Vec::new());
    for (index, value) in
        values.iter().map(AsRef::as_ref).enumerate().filter(|&(index, _)| fits || index == chosen)
    {
        places.push((
            if fits { index } else { (index + 1) % values.len() },
            left(rest, value.width() + 2),
        ));
        rest = match (index == chosen, has_focus) {
            (false, _) => canvas.text(rest, &format!(" {value} "), Ink::DIM),
            (true, true) => canvas.text(rest, &format!("‹{value}›"), Ink::CURSOR),
            (true, false) => canvas.text(rest, &format!("[{value}]"), Ink::Strong),
        };
    }
    places
}

/// A screen that is one list.
pub(in crate::frontend::tui) struct List {
    pub(super) page: Page,
    pub(super) title: String,
    pub(super) about: &'static str,
    /// Titles across the top, and which is open.
    pub(super) tabs: Option<(Vec<&'static str>, usize)>,
    pub(super) rows: Rows,
}

impl List {
    pub(in crate::frontend::tui) fn page(&self) -> &Page {
        &self.page
    }

    pub(in crate::frontend::tui) fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.page) == std::mem::discriminant(&other.page)
    }

    /// Whether it changes without the player doing anything here.
    pub(in crate::frontend::tui) fn is_live(&self) -> bool {
        matches!(self.page, Page::Players { .. } | Page::Settings)
    }

    pub(in crate::frontend::tui) fn replace_rows(&mut self, fresh: Self) {
        self.rows.replace(fresh.rows.rows);
    }

    fn search(&self) -> Option<&str> {
        if let Page::Players { search, .. } = &self.page { Some(search) } else { None }
    }
}

/// The items of the tabs come before those of the rows.
const FIRST_ROW_ITEM: usize = 100;

impl Screen for List {
    fn title(&self, _client: &ClientView<'_>) -> String {
        self.title.clone()
    }

    fn about(&self, _client: &ClientView<'_>) -> String {
        self.about.into()
    }

    fn bindings(&self, _client: &ClientView<'_>) -> Vec<Binding> {
        let bindings = [
            self.search().map(|_| bind("a-z", "search")),
            self.tabs.as_ref().map(|_| bind("←→", "game")),
            self.rows.chosen.map(|_| bind("↑↓", "choose")),
            self.rows.chosen.map(|_| {
                if self.rows.is_on_choice() {
                    bind("←→", "change")
                } else {
                    bind("Enter", "open")
                }
            }),
            Some(bind(if self.takes_text() { "Esc" } else { "q" }, "back")),
        ];
        bindings.into_iter().flatten().collect()
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        _client: &ClientView<'_>,
        _toast: &mut Option<&Toast>,
    ) {
        let mut area = below(centred(area, usize::from(area.width).min(80) - 4, TALLEST), 1);
        if let Some((tabs, open)) = &self.tabs {
            for (tab, place) in draw_values(canvas, row(area, 0), tabs, *open, true) {
                canvas.clickable(place, crate::frontend::tui::canvas::ClickTarget::Item(tab));
            }
            area = below(area, 2);
        }
        if let Some(search) = self.search() {
            canvas
                .spans(area, &[("Find: ", Ink::Strong), (search, Ink::Plain), (" ", Ink::CURSOR)]);
            area = below(area, 2);
        }
        self.rows.draw(canvas, area, FIRST_ROW_ITEM, true);
    }

    fn on_key(&mut self, key: Key, _client: &ClientView<'_>) -> Option<Effect> {
        let searching =
            |search: String| Some(Effect::Show(Page::Players { search, after: String::new() }));
        match (key, self.search(), direction(key)) {
            (Key::Char(letter), Some(search), _) => {
                searching(search.chars().chain([letter]).take(MAX_SEARCH).collect())
            }
            (Key::Backspace, Some(search), _) => {
                searching(search[..search.char_indices().last()?.0].into())
            }
            (Key::Escape | Key::Char('q'), ..) => Some(Effect::Back),
            (Key::Enter | Key::Char(' '), ..) => self.rows.activate(Direction::Right),
            (_, _, Some(way @ (Direction::Up | Direction::Down))) => {
                self.rows.step(way);
                None
            }
            (_, _, Some(way)) if self.rows.is_on_choice() => self.rows.activate(way),
            (_, _, way) => {
                let way = way.or((key == Key::Tab).then_some(Direction::Right))?;
                self.tabs.as_ref().map(|(tabs, open)| {
                    Effect::Show(Page::Top(Some(stepped(*open, tabs.len(), way))))
                })
            }
        }
    }

    fn on_item(&mut self, item: usize, _client: &ClientView<'_>) -> Option<Effect> {
        match item.checked_sub(FIRST_ROW_ITEM) {
            Some(row) => self.rows.choose(row),
            None => Some(Effect::Show(Page::Top(Some(item)))),
        }
    }

    fn takes_text(&self) -> bool {
        self.search().is_some()
    }
}
