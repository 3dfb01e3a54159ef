//! The lobby as cards and panels, or as a menu and lists in a small window.

use std::ops::Range;

use ratatui_core::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use super::{ITEMS_PER_LIST, LobbyScreen, menu, wordmark};
use crate::api::ClientView;
use crate::frontend::tui::canvas::{Canvas, ClickTarget, after, below, centred, left, row, top};
use crate::frontend::tui::screens::rows::name_ink;
use crate::frontend::tui::screens::{chat, pictures};
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::game::GAMES;
use crate::terminal::{Charset, Key, wrapped};
use crate::text::{Text, ToText, text};

const LEAST_CARD: usize = 14;
const WIDEST_CARD: usize = 30;
const MENU_WIDTH: usize = 40;
/// In rows. A menu that has less than its length scrolls.
const LEAST_MENU: usize = 11;

/// Side by side, with a gap between.
fn columns(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = (usize::from(area.width) + 1) / count;
    (0..count).map(move |index| {
        left(after(area, index * pitch), if index + 1 == count { usize::MAX } else { pitch - 1 })
    })
}

/// At the right end of a line and in its own words, so that its readers can find it.
fn draw_other_language(canvas: &mut Canvas<'_>, line: Rect) {
    let name = if canvas.theme.charset == Charset::Ascii {
        text!(language_name_in_ascii)
    } else {
        text!(language_name)
    };
    let name = name.in_language(canvas.language.next());
    let place = after(line, usize::from(line.width).saturating_sub(2 + name.width()));
    canvas.spans(place, &[("z ", Ink::ACCENT), (&name, Ink::Plain)]);
    canvas.clickable(place, ClickTarget::Key(Key::Char('z')));
}

fn account_advice(client: &ClientView<'_>) -> Text {
    match (client.code_worth_keeping(), client.key_advice) {
        (Some(code), _) => text!(keep_guest_code, code),
        (None, advice) => {
            advice.map(|advice| advice.sentence(text!(link_there))).unwrap_or_default()
        }
    }
}

impl LobbyScreen {
    pub(super) fn draw_all(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &ClientView<'_>,
    ) {
        self.menu.is_shared = client.connect_command.is_some();
        let card = ((usize::from(area.width) - 1) / GAMES.len() - 1).min(WIDEST_CARD);
        self.has_cards = card >= LEAST_CARD && area.height >= 20;
        if self.has_cards {
            self.draw_wide(
                canvas,
                centred(below(area, 1), GAMES.len() * (card + 1) - 1, 46),
                client,
            );
        } else {
            self.draw_narrow(canvas, centred(area.inner(Margin::new(1, 0)), 100, 40), client);
        }
    }

    fn draw_wide(&mut self, canvas: &mut Canvas<'_>, area: Rect, client: &ClientView<'_>) {
        let (picture, title, gap) = match area.height {
            44.. if area.width >= 120 => (9, 5, 1),
            30.. => (6, 3, 1),
            _ => (3, 3, 0),
        };
        let beside = after(top(area, title), wordmark::draw(canvas, top(area, title)) + 3);
        draw_other_language(canvas, row(beside, 0));
        let goal = GAMES
            .get(self.chosen)
            .filter(|_| self.focus.is_none())
            .map(|game| &game.info().tagline);
        let mut rest = below(area, title + gap);
        match wrapped(client.motd, beside.width).len() {
            0 => {
                _ = canvas.text_right(
                    row(beside, 1),
                    goal.filter(|_| area.width < 105).to_text(),
                    Ink::DIM,
                )
            }
            lines if lines < title => {
                _ = canvas.paragraph(below(beside, 1), client.motd, Ink::Text(Hue::Amber))
            }
            _ => {
                rest = below(
                    rest,
                    usize::from(
                        canvas.paragraph(top(rest, 3), client.motd, Ink::Text(Hue::Amber)).y
                            - rest.y,
                    ),
                )
            }
        }
        rest = below(self.draw_cards(canvas, rest, picture), 1);
        rest = below(self.draw_links(canvas, rest), 1);

        let is_shared = client.connect_command.is_some();
        let has_talk_panel = is_shared && area.width >= 110;
        let advice = if self.lobby.chat.is_empty() { account_advice(client) } else { Text::EMPTY };
        let strip = if has_talk_panel {
            0
        } else {
            self.lobby.chat.len().min(2 + 2 * gap)
                + wrapped(&canvas.words(&advice), area.width).len()
        };
        let panels = top(rest, usize::from(rest.height).saturating_sub(strip));
        let strip = below(rest, panels.height.into());
        let mut places = columns(panels, 1 + usize::from(is_shared) + usize::from(has_talk_panel));
        for (list, place) in (0..1 + usize::from(is_shared)).zip(&mut places) {
            self.draw_list(canvas, place, list);
        }
        let Some(talk) = places.next().map(|place| canvas.panel(place)) else {
            canvas.remark(strip, &advice, Ink::DIM);
            return chat::draw(canvas, strip, &self.lobby.chat);
        };
        canvas.text(talk, text!(heading_talk), Ink::ACCENT);
        if self.lobby.chat.is_empty() {
            let rest = canvas.paragraph(below(talk, 1), text!(nobody_has_spoken), Ink::DIM);
            canvas.remark(below(rest, 1), &advice, Ink::DIM);
        }
        chat::draw(canvas, below(talk, 1), &self.lobby.chat);
    }

    fn is_chosen(&self, entry: usize) -> bool {
        self.focus.is_none() && entry == self.chosen
    }

    /// Paints an entry's place, writes its key and its name, and makes it clickable.
    fn draw_entry(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        index: usize,
        entry: &menu::Entry,
        ground: Ground,
    ) {
        let is_chosen = self.is_chosen(index);
        canvas.paint(area, if is_chosen { Ground::Fill(Hue::Blue) } else { ground });
        let key = format!("{}{} ", if is_chosen { '▸' } else { ' ' }, entry.key.unwrap_or(' '));
        let rest = canvas.text(area, key, if is_chosen { Ink::Strong } else { Ink::ACCENT });
        canvas.text(rest, &entry.name, if index < GAMES.len() { Ink::Strong } else { Ink::Plain });
        canvas.clickable(area, ClickTarget::Item(index));
    }

    /// Returns the room below them.
    fn draw_cards(&self, canvas: &mut Canvas<'_>, area: Rect, picture: usize) -> Rect {
        let has_taglines = area.width >= 105;
        let height = picture + 2 + usize::from(has_taglines);
        let cards = self.menu.entries().zip(columns(top(area, height), GAMES.len()));
        for (index, (entry, card)) in cards.enumerate() {
            let label = below(card, picture);
            pictures::draw(canvas, top(card, picture), GAMES[index]);
            canvas.clickable(card, ClickTarget::Item(index));
            self.draw_entry(canvas, label, index, &entry, Ground::Panel);
            if has_taglines {
                canvas.text(after(row(label, 1), 1), &entry.remark, Ink::DIM);
            }
            if let Some(ladder) = self.ladders.get(index) {
                let line = after(row(label, 1 + usize::from(has_taglines)), 1);
                let rest = after(canvas.text(line, ladder.stars(), Ink::Text(Hue::Amber)), 1);
                canvas.text(
                    rest,
                    if has_taglines { ladder.standing() } else { ladder.next.to_text() },
                    Ink::DIM,
                );
            }
        }
        below(area, height)
    }

    /// The entries that are not games, in columns. Returns the room below them.
    fn draw_links(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let entries: Vec<menu::Entry> = self.menu.entries().collect();
        let rows: Vec<Range<usize>> = self.menu.rows().skip(1).collect();
        let widths: Vec<usize> =
            entries.iter().map(|entry| canvas.words(&entry.name).width() + 3).collect();
        // The last entry of a short row may run on into the next column.
        let longest = rows.iter().map(Range::len).max().unwrap_or(1);
        let width_of = |column: usize| {
            let bounded =
                rows.iter().filter(|places| column + 2 != longest || places.len() == longest);
            bounded.filter_map(|places| Some(widths[places.clone().nth(column)?])).max()
        };
        let columns: Vec<usize> = (0..).map_while(width_of).collect();
        let total: usize = columns.iter().sum();
        let gap = (usize::from(area.width).saturating_sub(total) / (longest - 1)).min(4);
        for (line, places) in rows.iter().enumerate() {
            let mut rest = centred(row(area, line), total + gap * (longest - 1), 1);
            for (index, &width) in places.clone().zip(&columns) {
                let place = left(rest, width.max(widths[index]) + gap.min(1));
                self.draw_entry(canvas, place, index, &entries[index], Ground::Page);
                rest = after(rest, width + gap);
            }
        }
        below(area, rows.len())
    }

    fn draw_list(&mut self, canvas: &mut Canvas<'_>, area: Rect, list: usize) {
        let inside = canvas.panel(area);
        self.lists[list].draw(
            canvas,
            inside,
            ITEMS_PER_LIST * (list + 1),
            self.focus == Some(list),
        );
    }

    fn draw_narrow(&mut self, canvas: &mut Canvas<'_>, mut area: Rect, client: &ClientView<'_>) {
        let (is_wide, height) = (area.width >= 72, self.menu.len() + 1);
        if usize::from(area.height) >= height + 10 {
            wordmark::draw(canvas, centred(top(below(area, 1), 3), 36, 3));
            area = below(area, 4);
        }
        let spare = top(area, usize::from(area.height).saturating_sub(LEAST_MENU).min(4));
        if !spare.is_empty() {
            area = below(
                area,
                usize::from(
                    canvas.paragraph(spare, client.motd, Ink::Text(Hue::Amber)).y - spare.y,
                ),
            );
        }
        let talk =
            self.lobby.chat.len().min(2).min(usize::from(area.height).saturating_sub(LEAST_MENU));
        chat::draw(canvas, below(area, usize::from(area.height) - talk), &self.lobby.chat);
        area = top(area, usize::from(area.height) - talk);
        let (own, lists) = if is_wide {
            (left(area, MENU_WIDTH), after(area, MENU_WIDTH + 1))
        } else {
            (top(area, height), below(area, height + 1))
        };
        // One list shows at a time, and takes the menu's place if it has none of its own.
        let list = self.focus.unwrap_or(usize::from(
            client.connect_command.is_some() && self.lobby.unfinished.is_empty(),
        ));
        if lists.height >= 5 {
            self.draw_list(canvas, lists, list);
        } else if self.focus.is_some() {
            return self.draw_list(canvas, area, list);
        }
        let inside = canvas.panel(top(own, height));
        canvas.text(inside, text!(heading_play), Ink::ACCENT);
        draw_other_language(canvas, row(inside, 0));
        let room = usize::from(inside.height) - 1;
        let first = (self.chosen + 2).min(self.menu.len()).saturating_sub(room);
        for (index, entry) in self.menu.entries().enumerate().skip(first).take(room) {
            let line = canvas.item(row(inside, 1 + index - first), index, self.is_chosen(index));
            canvas.text(line, entry.key.unwrap_or(' ').to_string(), Ink::ACCENT);
            canvas.text(after(line, 3), &entry.name, name_ink(self.is_chosen(index)));
            canvas.remark(after(line, 17), &entry.remark, Ink::DIM);
        }
        if first + room < self.menu.len() {
            canvas.put(inside.right(), inside.bottom() - 1, '▾', Ink::Strong);
        }
    }
}
