//! The player's table: who is at it, the score, the talk, and the next game.

use ratatui_core::layout::Rect;

use super::rows::{Row, Rows};
use super::{chat, club};
use crate::api::{ClientView, Command, TableCommand, TableStatus, TableView};
use crate::frontend::tui::canvas::{Canvas, after, below, centred, left, top};
use crate::frontend::tui::effect::{Effect, Purpose};
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind, direction, minor};
use crate::frontend::tui::theme::{Ground, Hue, Ink};
use crate::grid::Direction;
use crate::terminal::Key;
use crate::text::{Separator, Text, ToText, text};

/// From this width on, the players and the talk are side by side.
const WIDE: u16 = 70;

#[derive(Default)]
pub(in crate::frontend::tui) struct TableScreen {
    rows: Rows,
    has_pointer: bool,
}

/// What Enter does.
fn next_step(table: &TableView, client: &ClientView<'_>) -> Option<(Text, Effect)> {
    match table.game {
        Some(id) => Some((text!(key_to_the_game), Effect::open(id))),
        None if table.can_start() => Some((text!(key_start), Effect::run(TableCommand::Next))),
        None if table.online() < 2 => Some((text!(key_invite), club::invitation(table.id, client))),
        None => table.is_host.then(|| (text!(key_choose_game), Effect::set_up(Purpose::Table))),
    }
}

/// Whether the host can choose a game, and Enter does something else.
fn has_second_step(table: &TableView) -> bool {
    table.is_host && table.game.is_none() && (table.can_start() || table.online() < 2)
}

fn menu(table: &TableView, client: &ClientView<'_>) -> Effect {
    let (is_host, listing) =
        (table.is_host, if table.is_listed { text!(make_private) } else { text!(make_listed) });
    club::menu([
        (true, text!(invite_friends), club::invitation(table.id, client)),
        (
            table.game.is_none() && table.last_game.is_some(),
            text!(see_last_game),
            table.last_game.map_or(Effect::Dismiss, Effect::open),
        ),
        (
            is_host,
            listing,
            Effect::run(TableCommand::Set { is_listed: Some(!table.is_listed), request: None }),
        ),
        (
            is_host && table.game.is_some(),
            text!(stop_the_game),
            Effect::run(TableCommand::Stop).confirmed(text!(confirm_stop)),
        ),
        (true, text!(leave_table), Effect::run(TableCommand::Leave)),
    ])
}

fn players(table: &TableView, client: &ClientView<'_>) -> Vec<Row> {
    let rows = table.players.iter().map(|player| {
        let menu = (player.name != client.me.name).then(|| Effect::PlayerMenu {
            name: player.name.clone(),
            in_match: None,
            can_be_removed: table.is_host,
        });
        let is_host = player.name == table.host && player.status != TableStatus::Playing;
        Row::item(
            [
                player.name.to_text(),
                player.score.to_text(),
                Separator::Comma.join([is_host.then_some(text!(host)).to_text(), player.doing()]),
            ],
            menu,
        )
    });
    [Row::Heading(text!(heading_score, games = text!(count_game, n = table.games_played)))]
        .into_iter()
        .chain(rows)
        .collect()
}

impl Screen for TableScreen {
    fn title(&self, client: &ClientView<'_>) -> Text {
        client.table.map(|table| table.title()).to_text()
    }

    fn subtitle(&self, client: &ClientView<'_>) -> Text {
        let parts = |table: &TableView| {
            [if table.is_listed { text!(listed) } else { text!(private) }, table.id.to_text()]
        };
        client.table.map(|table| Separator::Dot.join(parts(table))).to_text()
    }

    fn about(&self, _client: &ClientView<'_>) -> Text {
        text!(about_table)
    }

    fn bindings(&self, client: &ClientView<'_>) -> Vec<Binding> {
        let Some(table) = client.table else { return Vec::new() };
        let step = if self.has_pointer {
            Some(text!(key_open))
        } else {
            next_step(table, client).map(|(does, _)| does)
        };
        let bindings = [
            step.map(|does| bind("Enter", does)),
            has_second_step(table).then(|| bind("g", text!(key_choose_game))),
            Some(bind("t", text!(key_talk))),
            Some(bind("m", text!(key_menu))),
            Some(minor("↑↓", text!(key_choose_player))),
            Some(bind("q", text!(key_lobby)).meaning(text!(key_keep_seat))),
        ];
        bindings.into_iter().flatten().collect()
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &ClientView<'_>,
        _toast: &mut Option<&Toast>,
    ) {
        let Some(table) = client.table else { return };
        let gap = usize::from(area.height >= 18);
        let area = centred(below(area, gap), usize::from(area.width - 2).min(110), 36);
        let banner = top(area, 4 + 2 * gap);
        canvas.paint(banner, Ground::Raised);
        let inside = after(below(left(banner, usize::from(banner.width) - 1), gap), 1 + gap);
        let rest = canvas.paragraph(top(inside, 3), table.situation(), Ink::Strong);
        let rest = below(inside, usize::from(rest.y - inside.y));
        let buttons = below(inside, 3);
        if table.game.is_none() {
            let rest = top(rest, usize::from(buttons.y - rest.y));
            canvas.remark(rest, &club::how_to_join(table.id, client), Ink::DIM);
        }
        let rest = match next_step(table, client) {
            Some((does, _)) => canvas.button(buttons, ("Enter", Key::Enter), &does, Hue::Green),
            None => Some(canvas.text(buttons, text!(waiting_for_host), Ink::Text(Hue::Amber))),
        };
        if let Some(rest) = rest.filter(|_| has_second_step(table)) {
            canvas.button(rest, ("g", Key::Char('g')), &text!(key_choose_game), Hue::Blue);
        }

        let rest = below(area, usize::from(banner.height) + gap);
        let (score, talk) = match area.width >= WIDE {
            true => (
                left(rest, usize::from(rest.width) / 2),
                after(rest, usize::from(rest.width) / 2 + 1),
            ),
            false => {
                let rows = (table.players.len() + 1).min(usize::from(rest.height) * 2 / 3).min(15);
                (top(rest, rows), below(rest, rows + gap))
            }
        };
        self.rows.replace(players(table, client));
        let inside = canvas.panel(score);
        self.rows.draw(canvas, inside, 0, self.has_pointer);
        let talk = canvas.panel(talk);
        canvas.text(talk, text!(heading_talk), Ink::ACCENT);
        if client.table_chat.is_empty() {
            canvas.remark(below(talk, 1), &text!(nobody_has_spoken), Ink::DIM);
        }
        chat::draw(canvas, below(talk, 1), client.table_chat);
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        let (table, had_pointer) = (client.table?, std::mem::take(&mut self.has_pointer));
        match (key, direction(key)) {
            (Key::Enter | Key::Char(' '), _) if had_pointer => self.rows.activate(Direction::Right),
            (Key::Enter | Key::Char(' '), _) => next_step(table, client).map(|(_, effect)| effect),
            (Key::Escape, _) if had_pointer => None,
            (Key::Escape | Key::Char('q'), _) => Some(Effect::Back),
            (Key::Char('g'), _) if table.is_host => Some(Effect::set_up(Purpose::Table)),
            (Key::Char('t'), _) => Some(Effect::talk(Command::Say)),
            (Key::Char('m'), _) => Some(menu(table, client)),
            (_, Some(way @ (Direction::Up | Direction::Down))) => {
                if had_pointer {
                    self.rows.step(way);
                }
                self.has_pointer = true;
                None
            }
            _ => None,
        }
    }

    fn on_item(&mut self, item: usize, _client: &ClientView<'_>) -> Option<Effect> {
        self.rows.choose(item)
    }
}
