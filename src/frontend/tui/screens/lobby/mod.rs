//! The lobby: the games, what waits for the player, and who is here.

mod drawing;
mod lists;
mod menu;
mod wordmark;

use ratatui_core::layout::Rect;

use super::rows::Rows;
use super::settings;
use crate::api::{
    AccountCommand, ClientView, Command, Daily, Ladder, LobbyView, OfferCommand, OpenCommand,
    Setting, Update, moves_due,
};
use crate::frontend::tui::canvas::Canvas;
use crate::frontend::tui::effect::{Effect, Page};
use crate::frontend::tui::screen::{Binding, Screen, Toast, bind, direction, minor, stepped};
use crate::game::GAMES;
use crate::game::inarow::Rule;
use crate::grid::Direction;
use crate::terminal::Key;
use crate::text::{Separator, Text, ToText, sentences, text};

/// The items of the menu come first, then those of each list.
const ITEMS_PER_LIST: usize = 1000;
const PEOPLE: usize = 1;

#[derive(Default)]
pub(in crate::frontend::tui) struct LobbyScreen {
    lobby: LobbyView,
    dailies: Vec<Daily>,
    ladders: Vec<Ladder>,

    lists: [Rows; 2],
    /// The list that has the pointer, if the menu has not.
    focus: Option<usize>,
    menu: menu::Menu,
    chosen: usize,
    /// As last drawn, the menu runs across and not down.
    has_cards: bool,
}

fn find_players() -> Effect {
    Effect::Show(Page::Players { search: String::new(), after: String::new() })
}

impl LobbyScreen {
    /// For what only the player's own doings change. It shows from the next update on.
    pub(in crate::frontend::tui) fn take_in(&mut self, update: Update) {
        match update {
            Update::Daily { puzzles } => self.dailies = puzzles,
            Update::Ladder { games } => self.ladders = games,
            _ => {}
        }
    }

    pub(in crate::frontend::tui) fn update(&mut self, lobby: LobbyView, client: &ClientView<'_>) {
        for (list, rows) in [
            lists::own(&lobby, &self.dailies, client),
            lists::people(&lobby, &self.ladders, client),
        ]
        .into_iter()
        .enumerate()
        {
            if self.focus == Some(list) {
                self.lists[list].replace(rows)
            } else {
                self.lists[list] = Rows::new(rows)
            }
        }
        self.focus = self.focus.filter(|&list| self.lists[list].chosen_name().is_some());
        (self.lobby, self.menu.is_shared) = (lobby, client.connect_command.is_some());
    }

    /// Frees what it shows, which is loaded again on the way back.
    pub(in crate::frontend::tui) fn forget(&mut self) {
        *self = Self { chosen: self.chosen, menu: self.menu, ..Self::default() };
    }

    /// The first list from this one on that has something to choose.
    fn list_from(&self, first: usize) -> Option<usize> {
        (first..self.lists.len()).find(|&list| self.lists[list].chosen_name().is_some())
    }

    fn step(&mut self, way: Direction) {
        match (self.focus, way) {
            (Some(list), Direction::Up) if self.has_cards && self.lists[list].is_at_top() => {
                self.focus = None
            }
            (Some(list), Direction::Up | Direction::Down) => self.lists[list].step(way),
            (Some(list), Direction::Left) => {
                self.focus = self.list_from(0).filter(|&first| first < list)
            }
            (Some(list), Direction::Right) => self.focus = self.list_from(list + 1).or(self.focus),
            (None, Direction::Down) if self.has_cards => {
                match self.menu.in_row_beside(self.chosen, 1) {
                    Some(below) => self.chosen = below,
                    None => self.focus = self.list_from(0),
                }
            }
            (None, Direction::Up) if self.has_cards => {
                self.chosen = self.menu.in_row_beside(self.chosen, -1).unwrap_or(self.chosen)
            }
            (None, Direction::Right) if !self.has_cards => self.focus = self.list_from(0),
            (None, Direction::Left) if !self.has_cards => {}
            (None, _) => self.chosen = stepped(self.chosen, self.menu.len(), way),
        }
    }

    /// Joins whoever is waiting. If nobody is, waits for the game under the pointer.
    fn quick_match(&self, client: &ClientView<'_>) -> Effect {
        let is_anyone_waiting = self
            .lobby
            .seeks
            .iter()
            .any(|seek| !seek.is_slow() && seek.player_ids().all(|id| id != client.me.id));
        let pointed = GAMES.get(self.chosen).filter(|_| !is_anyone_waiting);
        Effect::run(OfferCommand::Quick(pointed.copied()))
    }

    /// The player under the pointer, or else the only other one here, or else the list of all.
    fn challenge(&self) -> Effect {
        let pointed = self.lobby.peers.iter().find(|peer| {
            self.focus == Some(PEOPLE) && Some(&peer.label()) == self.lists[PEOPLE].chosen_name()
        });
        match (pointed, &self.lobby.peers[..]) {
            (Some(peer), _) | (None, [peer]) => Effect::challenge(&peer.name),
            _ => find_players(),
        }
    }
}

impl Screen for LobbyScreen {
    fn subtitle(&self, client: &ClientView<'_>) -> Text {
        let online = client.connect_command.map(|_| text!(online, online = self.lobby.online));
        Separator::Dot.join([
            Some(Separator::Space.join([client.me.name.to_text(), client.me.rating.to_text()])),
            online,
        ])
    }

    fn about(&self, client: &ClientView<'_>) -> Text {
        let guest = client.guest_code.map(|code| text!(about_guest, code));
        sentences([Some(text!(about_lobby)), guest])
    }

    fn bindings(&self, client: &ClientView<'_>) -> Vec<Binding> {
        let mut bindings = vec![
            minor("0-9", text!(key_menu_digits)),
            minor("i p g b", text!(key_training)),
            bind("←↑↓→", text!(key_choose)),
            bind("Enter", text!(key_open)),
            bind(
                "Tab",
                if self.focus == Some(PEOPLE) { text!(key_menu) } else { text!(key_lists) },
            )
            .meaning(text!(key_lists_about)),
        ];
        if moves_due(&self.lobby.unfinished).is_some() {
            bindings.insert(0, bind(">", text!(key_your_move)).meaning(text!(key_next_due_about)));
        }
        if client.connect_command.is_some() {
            bindings.extend([
                bind("c", text!(key_challenge)).meaning(text!(key_challenge_about)),
                bind("t", text!(key_talk)).meaning(text!(key_talk_about)),
                bind("m", text!(key_quick_match)).meaning(text!(key_quick_match_about)),
                minor("o u f", text!(key_club)),
                minor("/", text!(key_find)),
                minor("e", text!(key_code)),
            ]);
        }

        bindings.extend([minor("z", text!(key_language)), bind("q", text!(key_quit))]);
        bindings
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &ClientView<'_>,
        _toast: &mut Option<&Toast>,
    ) {
        self.draw_all(canvas, area, client);
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        let is_shared = client.connect_command.is_some();
        if let Some(entry) =
            self.menu.entries().position(|entry| entry.key.map(Key::Char) == Some(key))
        {
            return self.on_item(entry, client);
        }
        match (key, direction(key)) {
            (Key::Enter | Key::Char(' '), _) if self.focus.is_some() => {
                return self.lists[self.focus?].activate(Direction::Right);
            }
            (Key::Enter | Key::Char(' '), _) => return self.on_item(self.chosen, client),
            (Key::Char('q'), _) => return Some(Effect::Quit),
            (Key::Char('>' | '.'), _) if is_shared => return Some(Effect::run(OpenCommand::Due)),
            (Key::Char('z'), _) => {
                return Some(Effect::run(AccountCommand::Set(Setting::Language(Some(
                    client.language.next(),
                )))));
            }
            (Key::Char('c'), _) if is_shared => return Some(self.challenge()),
            (Key::Char('t'), _) if is_shared => return Some(Effect::talk(Command::SayInLobby)),
            (Key::Char('m'), _) if is_shared => return Some(self.quick_match(client)),

            (Key::Char('/'), _) if is_shared => return Some(find_players()),
            (Key::Char('e'), _) if is_shared => return Some(settings::enter_code()),
            (Key::Tab, _) => self.focus = self.list_from(self.focus.map_or(0, |list| list + 1)),
            (Key::Escape | Key::BackTab, _) => self.focus = None,
            (_, Some(way)) => self.step(way),
            _ => {}
        }
        None
    }

    fn on_paste(&mut self, text: &str, _client: &ClientView<'_>) -> Option<Effect> {
        (!text.trim().is_empty()).then(|| Effect::analyse(text, Rule::Freestyle))
    }

    fn on_item(&mut self, item: usize, _client: &ClientView<'_>) -> Option<Effect> {
        self.focus = (item / ITEMS_PER_LIST).checked_sub(1);
        if let Some(list) = self.focus {
            return self.lists.get_mut(list)?.choose(item % ITEMS_PER_LIST);
        }
        self.chosen = item;
        self.menu.effect(item, &self.ladders)
    }
}
