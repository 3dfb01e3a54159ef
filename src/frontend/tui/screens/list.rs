//! A screen that is one list.

use ratatui_core::layout::Rect;

use super::rows::Rows;
use crate::api::ClientView;
use crate::frontend::tui::canvas::{Canvas, ClickTarget, below, centred, row};
use crate::frontend::tui::effect::{Effect, Page};
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind, direction, stepped};
use crate::frontend::tui::theme::Ink;
use crate::grid::Direction;
use crate::terminal::Key;
use crate::text::{Text, plain_width, text};

const MAX_SEARCH: usize = 16;
const TALLEST: usize = 33;

pub(in crate::frontend::tui) struct List {
    pub(super) page: Page,
    pub(super) title: Text,
    pub(super) about: Text,
    /// Titles across the top, and which is open.
    pub(super) tabs: Option<(Vec<Text>, usize)>,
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
        matches!(
            self.page,
            Page::Players { .. }
                | Page::Settings
                | Page::Friends
                | Page::Tables
                | Page::Tournaments
        )
    }

    pub(in crate::frontend::tui) fn replace_rows(&mut self, fresh: Self) {
        self.rows.replace(fresh.rows.rows);
    }

    /// The leaderboards at a tab, for the same players as now or for the others.
    fn top(&self, tab: usize, switches_players: bool) -> Option<Effect> {
        let Page::Top { is_among_friends, .. } = self.page else { return None };
        Some(Effect::Show(Page::Top {
            tab: Some(tab),
            is_among_friends: is_among_friends != switches_players,
        }))
    }

    fn search(&self) -> Option<&str> {
        if let Page::Players { search, .. } = &self.page { Some(search) } else { None }
    }
}

/// The items of the tabs come before those of the rows.
const FIRST_ROW_ITEM: usize = 100;

impl Screen for List {
    fn title(&self, _client: &ClientView<'_>) -> Text {
        self.title.clone()
    }

    fn about(&self, _client: &ClientView<'_>) -> Text {
        self.about.clone()
    }

    fn bindings(&self, client: &ClientView<'_>) -> Vec<Binding> {
        let others = match self.page {
            Page::Top { is_among_friends: true, .. } => Some(text!(key_everybody)),
            Page::Top { .. } => client.connect_command.map(|_| text!(key_friends)),
            _ => None,
        };
        let bindings = [
            self.search().map(|_| bind("a-z", text!(key_search))),
            self.tabs.as_ref().map(|_| bind("←→", text!(key_game))),
            self.rows.chosen_name().map(|_| bind("↑↓", text!(key_choose))),
            self.rows.chosen_name().map(|_| {
                if self.rows.is_on_choice() {
                    bind("←→", text!(key_change))
                } else {
                    bind("Enter", text!(key_open))
                }
            }),
            others.map(|others| bind("f", others)),
            Some(bind(if self.takes_text() { "Esc" } else { "q" }, text!(key_back))),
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
        let area = below(area, usize::from(area.height >= 18));
        let mut area = canvas.panel(centred(area, usize::from(area.width - 2).min(84), TALLEST));
        if let Some((tabs, open)) = &self.tabs {
            for (tab, place) in canvas.tabs(row(area, 0), tabs, *open, true) {
                canvas.clickable(place, ClickTarget::Item(tab));
            }
            area = below(area, 2);
        }
        if let Some(search) = self.search() {
            let rest =
                canvas.text(area, text!(labelled, label = text!(find), value = ""), Ink::Strong);
            canvas.spans(rest, &[(search, Ink::Plain), (" ", Ink::CURSOR)]);
            area = below(area, 2);
        }
        self.rows.draw(canvas, area, FIRST_ROW_ITEM, true);
    }

    fn on_key(&mut self, key: Key, _client: &ClientView<'_>) -> Option<Effect> {
        let searching =
            |search: String| Some(Effect::Show(Page::Players { search, after: String::new() }));
        match (key, self.search(), direction(key)) {
            (Key::Char(letter), Some(search), _) => {
                searching(search.chars().chain([plain_width(letter)]).take(MAX_SEARCH).collect())
            }
            (Key::Backspace, Some(search), _) => {
                searching(search[..search.char_indices().last()?.0].into())
            }
            (Key::Escape | Key::Char('q'), ..) => Some(Effect::Back),
            (Key::Char('f'), ..) => self.top(self.tabs.as_ref()?.1, true),
            (Key::Enter | Key::Char(' '), ..) => self.rows.activate(Direction::Right),
            (_, _, Some(way @ (Direction::Up | Direction::Down))) => {
                self.rows.step(way);
                None
            }
            (_, _, Some(way)) if self.rows.is_on_choice() => self.rows.activate(way),
            (_, _, way) => {
                let way = way.or((key == Key::Tab).then_some(Direction::Right))?;
                let (tabs, open) = self.tabs.as_ref()?;
                self.top(stepped(*open, tabs.len(), way), false)
            }
        }
    }

    fn on_item(&mut self, item: usize, _client: &ClientView<'_>) -> Option<Effect> {
        match item.checked_sub(FIRST_ROW_ITEM) {
            Some(row) => self.rows.choose(row),
            None => self.top(item, false),
        }
    }

    fn takes_text(&self) -> bool {
        self.search().is_some()
    }
}
