//! The lobby: the menu on the left, people and games beside it, and in a large window the talk beside those.

use std::collections::HashSet;

use ratatui_core::layout::Rect;

use super::list::{Row, Rows, name_ink};
use super::{chat, pages, wordmark};
use crate::api::{
    ClientView, GameRequest, JoinTarget, ListedMatch, LobbyView, OfferCommand, OpenCommand,
};
use crate::frontend::tui::canvas::{Canvas, after, below, centred, left, row};
use crate::frontend::tui::screen::{
    Binding, Effect, Page, Screen, Toast, bind, direction, minor, stepped,
};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::GAMES;
use crate::grid::{Direction, Size};
use crate::terminal::Key;

const MENU_WIDTH: usize = 39;
/// Narrower than this, the menu and the lists take turns.
const TWO_COLUMNS: u16 = 70;
/// From this size on there are three columns, under the name in large letters.
const ROOMY: Size = Size::new(124, 38);
const LARGEST: Size = Size::new(156, 44);
const MOTD_HEIGHT: u16 = 4;
/// In a roomy window, twice as many.
const PEERS_LISTED: usize = 8;
const GAMES_LISTED: usize = 6;
/// The items of the menu come before those of the lists.
const FIRST_ROW_ITEM: usize = 100;

#[derive(Default)]
pub(in crate::frontend::tui) struct LobbyScreen {
    lobby: LobbyView,
    rows: Rows,
    chosen: usize,
    is_in_lists: bool,
    is_roomy: bool,
}

/// Each entry's name, remark and effect. The last is the way out.
fn menu() -> Vec<(&'static str, &'static str, Effect)> {
    let games = GAMES
        .iter()
        .map(|&game| (game.info().title, game.info().tagline, Effect::SetUp { game, rival: None }));
    let rest = [
        ("Daily puzzles", "", Effect::Show(Page::Dailies)),
        ("Leaderboards", "", Effect::Show(Page::Top(None))),
        ("Settings", "", Effect::Show(Page::Settings)),
        ("Your profile", "", Effect::Show(Page::Profile { name: None, page: 0 })),
        ("Exit", "", Effect::Quit),
    ];
    games.chain(rest).collect()
}

/// The digit that chooses an entry: 1 to 9 from the top, and 0 for the last.
fn digit(entry: usize, entries: usize) -> Option<char> {
    if entry + 1 == entries { Some('0') } else { char::from_digit(entry as u32 + 1, 10) }
}

fn find_players() -> Effect {
    Effect::Show(Page::Players { search: String::new(), after: String::new() })
}

impl LobbyScreen {
    pub(in crate::frontend::tui) fn update(&mut self, lobby: LobbyView, client: &ClientView<'_>) {
        let me = client.me.id;
        let mut rows = Vec::new();
        let mut section = |heading: &str, entries: Vec<Row>| {
            if !entries.is_empty() {
                rows.extend(
                    [Row::Heading(heading.into())].into_iter().chain(entries).chain([Row::Gap]),
                );
            }
        };
        let is_others = |listed: &&ListedMatch| {
            listed.game().is_some()
                && !listed.player_ids().any(|id| id == me || client.me.blocked.contains(&id))
        };
        let name = |listed: &ListedMatch| listed.game().map_or("", |game| game.info().name);
        let seek = |seek: &ListedMatch| {
            let stakes = seek.stakes().map_or(String::new(), |stakes| stakes.to_string());
            let join = Effect::run(OfferCommand::Join(JoinTarget::Match(seek.id())));
            Row::item([seek.players(), format!("{}, {stakes}", name(seek))], join)
        };
        let live = |game: &ListedMatch| {
            Row::item([game.players(), name(game).into()], Effect::open(game.id()))
        };
        let own = |game: &ListedMatch| {
            let remark = if game.stakes().is_some() { game.players() } else { game.standing() };
            Row::item([game.title(), remark], Effect::open(game.id()))
        };
        if client.connect_command.is_some() {
            section("ONLINE", online(&lobby, client, PEERS_LISTED << u8::from(self.is_roomy)));
        }
        section(
            "WAITING FOR A GAME",
            lobby.seeks.iter().filter(is_others).take(GAMES_LISTED).map(seek).collect(),
        );
        // Of boards that were only looked at, the latest of each kind will do.
        let mut kinds = HashSet::new();
        let is_shown = |game: &&ListedMatch| !game.is_untouched() || kinds.insert(game.title());
        let mut unfinished: Vec<Row> = lobby.unfinished.iter().filter(is_shown).map(own).collect();
        if unfinished.is_empty() && (self.is_roomy || client.connect_command.is_none()) {
            unfinished.push(Row::Remark("Unfinished games wait here.".into()));
        }
        section("YOUR GAMES", unfinished);
        section("LIVE", lobby.live.iter().filter(is_others).take(GAMES_LISTED).map(live).collect());
        if self.is_in_lists {
            self.rows.replace(rows);
        } else {
            self.rows = Rows::new(rows);
        }
        self.is_in_lists &= self.rows.chosen_name().is_some();
        self.lobby = lobby;
    }

    fn draw_menu(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        canvas.text(area, "PLAY", Ink::Strong);
        let (menu, pitch) = (menu(), 1 + usize::from(self.is_roomy));
        for (index, (name, remark, _)) in menu.iter().enumerate() {
            let is_chosen = !self.is_in_lists && index == self.chosen;
            let line = canvas.item(
                row(area, pitch * (1 + index) + usize::from(index >= GAMES.len())),
                index,
                is_chosen,
            );
            canvas.text(line, &digit(index, menu.len()).unwrap_or(' ').to_string(), Ink::Strong);
            canvas.text(after(line, 3), name, name_ink(is_chosen));
            canvas.text(after(line, 17), remark, Ink::DIM);
        }
        below(area, pitch * menu.len() + 3)
    }

    fn draw_roomy(&mut self, canvas: &mut Canvas<'_>, area: Rect, client: &ClientView<'_>) {
        let area = below(
            centred(area, (usize::from(area.width) - 4).min(LARGEST.width()), LARGEST.height()),
            1,
        );
        let area = below(wordmark::draw(canvas, area), 2);
        let area = draw_motd(canvas, area, client, 2 * menu().len() + 2);
        let is_shared = client.connect_command.is_some();
        let share = (usize::from(area.width) - MENU_WIDTH) / (1 + usize::from(is_shared));
        let mut column = |from: usize| {
            canvas.fill(left(after(area, from), 1), '│', Ink::DIM);
            after(left(after(area, from), share - 1), 3)
        };
        let (lists, talk) = (column(MENU_WIDTH), is_shared.then(|| column(MENU_WIDTH + share)));
        self.rows.draw(canvas, lists, FIRST_ROW_ITEM, self.is_in_lists);
        let rest = self.draw_menu(canvas, left(area, MENU_WIDTH - 2));
        let goal = GAMES
            .get(self.chosen)
            .filter(|_| !self.is_in_lists)
            .map_or("", |game| game.info().goal);
        canvas.paragraph(rest, goal, Ink::Text(Hue::Amber));
        let Some(talk) = talk else { return };
        canvas.text(talk, "TALK", Ink::Strong);
        if self.lobby.chat.is_empty() {
            canvas.text(row(talk, 1), "Nobody has spoken yet. Press t to talk.", Ink::DIM);
            draw_account_advice(canvas, below(talk, 3), client);
        }
        chat::draw(canvas, below(talk, 1), &self.lobby.chat);
    }

    /// Joins whoever is waiting. If nobody is, waits for the game under the pointer.
    fn quick_match(&self, client: &ClientView<'_>) -> Effect {
        let is_anyone_waiting =
            self.lobby.seeks.iter().any(|seek| seek.player_ids().all(|id| id != client.me.id));
        let pointed = GAMES.get(self.chosen).filter(|_| !is_anyone_waiting);
        Effect::run(OfferCommand::Quick(pointed.copied()))
    }

    /// The player under the pointer, or else the only other one here, or else the list of all.
    fn challenge(&self) -> Effect {
        let pointed = self.lobby.peers.iter().find(|peer| {
            self.is_in_lists && Some(peer.label().as_str()) == self.rows.chosen_name()
        });
        match (pointed, &self.lobby.peers[..]) {
            (Some(peer), _) | (None, [peer]) => pages::challenge(&peer.name),
            _ => find_players(),
        }
    }
}

fn online(lobby: &LobbyView, client: &ClientView<'_>, most: usize) -> Vec<Row> {
    let mut rows: Vec<Row> =
        lobby.peers.iter().take(most).map(|peer| pages::peer_row(peer, client)).collect();
    match lobby.online.saturating_sub(rows.len() + 1) {
        0 if rows.is_empty() => rows.extend([
            Row::Remark("Nobody else is here just now.".into()),
            Row::item(
                ["Play the computer".into()],
                Effect::try_run(
                    GameRequest::standard(GAMES[0])
                        .map(|request| OpenCommand::Play(request.into())),
                ),
            ),
            pages::invitation_row(),
            Row::Gap,
            Row::Remark("A friend gets in with:".into()),
            Row::Remark(client.connect_command.unwrap_or_default().replace(" -t", "")),
        ]),
        0 => rows.push(pages::invitation_row()),
        more => rows.push(Row::item([format!("and {more} more")], find_players())),
    }
    rows
}

/// The message of the day gets the rows that the menu can spare. Returns the room below it.
fn draw_motd(
    canvas: &mut Canvas<'_>,
    area: Rect,
    client: &ClientView<'_>,
    menu_height: usize,
) -> Rect {
    let spare = Rect { height: below(area, menu_height).height.min(MOTD_HEIGHT), ..area };
    match spare.height - canvas.paragraph(spare, client.motd, Ink::Text(Hue::Amber)).height {
        0 => area,
        used => below(area, usize::from(used) + 1),
    }
}

fn draw_account_advice(canvas: &mut Canvas<'_>, area: Rect, client: &ClientView<'_>) {
    if let Some(code) = client.code_worth_keeping() {
        let text = format!("You are a guest. To come back to your games, keep this code: {code}");
        canvas.paragraph(area, &text, Ink::DIM);
    } else if let Some(advice) = client.key_advice {
        canvas.paragraph(
            area,
            &advice.sentence("Link this key to it under Settings there."),
            Ink::DIM,
        );
    }
}

impl Screen for LobbyScreen {
    fn subtitle(&self, client: &ClientView<'_>) -> String {
        let rating = client.me.rating.map_or(String::new(), |rating| format!(" {rating}"));
        let online = client
            .connect_command
            .map_or(String::new(), |_| format!(" · {} online", self.lobby.online));
        format!("{}{rating}{online}", client.me.name)
    }

    fn about(&self, client: &ClientView<'_>) -> String {
        let guest = client.guest_code.map(|code| format!(" You are a guest: the code {code} brings you back to your games. An SSH key gives you an account."));
        format!(
            "Choose a game by its digit, or pick a player on the right. Every move is saved as you play.{}",
            guest.unwrap_or_default()
        )
    }

    fn bindings(&self, client: &ClientView<'_>) -> Vec<Binding> {
        let mut bindings = vec![
            minor("0-9", "choose from the menu"),
            bind("↑↓", "choose"),
            bind("Enter", "open"),
            bind("Tab", if self.is_in_lists { "menu" } else { "lists" })
                .meaning("go between the menu and the lists beside it"),
        ];
        if client.connect_command.is_some() {
            bindings.extend([
                bind("c", "challenge").meaning("challenge a player who is online"),
                bind("t", "talk").meaning("talk to everyone in the lobby"),
                bind("m", "quick match")
                    .meaning("play whoever is waiting, or wait for the chosen game"),
                minor("/", "find a player"),
                minor("e", "enter the code of an invitation, a guest or a key"),
            ]);
        }
        bindings.push(bind("q", "quit"));
        bindings
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &ClientView<'_>,
        _toast: &mut Option<&Toast>,
    ) {
        let is_roomy =
            usize::from(area.width) >= ROOMY.width() && usize::from(area.height) >= ROOMY.height();
        if std::mem::replace(&mut self.is_roomy, is_roomy) != is_roomy {
            let lobby = std::mem::take(&mut self.lobby);
            self.update(lobby, client);
        }
        if is_roomy {
            return self.draw_roomy(canvas, area, client);
        }
        let area =
            centred(area, usize::from(area.width - 4).min(100), usize::from(area.height).min(33));
        let area =
            draw_motd(canvas, below(area, usize::from(area.height > 13)), client, menu().len() + 3);
        let is_wide = area.width >= TWO_COLUMNS;
        if is_wide || self.is_in_lists {
            let indent =
                if is_wide { MENU_WIDTH + usize::from(area.width - TWO_COLUMNS) / 5 } else { 0 };
            self.rows.draw(canvas, after(area, indent), FIRST_ROW_ITEM, self.is_in_lists);
        }
        if is_wide || !self.is_in_lists {
            let rest = self.draw_menu(canvas, left(area, MENU_WIDTH - 1));
            if self.lobby.chat.is_empty() {
                draw_account_advice(canvas, after(rest, 2), client);
            }
            chat::draw(
                canvas,
                Rect { height: rest.height.saturating_sub(1), ..rest },
                &self.lobby.chat,
            );
        }
    }

    fn on_key(&mut self, key: Key, client: &ClientView<'_>) -> Option<Effect> {
        let (entries, is_shared) = (menu().len(), client.connect_command.is_some());
        let can_switch = self.rows.chosen_name().is_some();
        match (key, direction(key)) {
            (Key::Char(typed @ '0'..='9'), _) => {
                return self.on_item(
                    (0..entries).find(|&entry| digit(entry, entries) == Some(typed))?,
                    client,
                );
            }
            (Key::Enter | Key::Char(' '), _) if self.is_in_lists => {
                return self.rows.activate(Direction::Right);
            }
            (Key::Enter | Key::Char(' '), _) => return self.on_item(self.chosen, client),
            (Key::Char('q'), _) => return Some(Effect::Quit),
            (Key::Char('c'), _) if is_shared => return Some(self.challenge()),
            (Key::Char('t'), _) if is_shared => return Some(Effect::talk()),
            (Key::Char('m'), _) if is_shared => return Some(self.quick_match(client)),
            (Key::Char('/'), _) if is_shared => return Some(find_players()),
            (Key::Char('e'), _) if is_shared => return Some(pages::enter_code()),
            (Key::Tab | Key::BackTab, _) => self.is_in_lists = !self.is_in_lists && can_switch,
            (Key::Escape, _) | (_, Some(Direction::Left)) => self.is_in_lists = false,
            (_, Some(Direction::Right)) => self.is_in_lists = can_switch,
            (_, Some(way)) if self.is_in_lists => self.rows.step(way),
            (_, Some(way)) => self.chosen = stepped(self.chosen, entries, way),
            _ => {}
        }
        None
    }

    fn on_item(&mut self, item: usize, _client: &ClientView<'_>) -> Option<Effect> {
        self.is_in_lists = item >= FIRST_ROW_ITEM;
        if self.is_in_lists {
            return self.rows.choose(item - FIRST_ROW_ITEM);
        }
        self.chosen = item;
        menu().into_iter().nth(item).map(|(.., effect)| effect)
    }
}
