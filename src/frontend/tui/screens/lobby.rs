//! The lobby: the menu on the left, people and games beside it, and in a large window the talk beside those.

use std::collections::HashSet;

use ratatui_core::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::list::{Row, Rows, name_ink};
use super::{chat, pages, wordmark};
use crate::api::{
    AccountCommand, ClientView, GameRequest, JoinTarget, ListedMatch, LobbyView, OfferCommand,
    OpenCommand, Setting, game_name,
};
use crate::frontend::tui::canvas::{Canvas, ClickTarget, after, below, centred, left, row};
use crate::frontend::tui::screen::{
    Binding, Effect, Page, Screen, Toast, bind, direction, minor, stepped,
};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::GAMES;
use crate::grid::{Direction, Size};
use crate::terminal::wrapped;
use crate::terminal::{Charset, Key};
use crate::text::{Separator, Text, ToText, sentences, text};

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
fn menu() -> Vec<(Text, Text, Effect)> {
    let games = GAMES.iter().map(|&game| {
        (
            game.info().title.clone(),
            game.info().tagline.clone(),
            Effect::SetUp { game, rival: None },
        )
    });
    let rest = [
        (text!(daily_puzzles), Text::EMPTY, Effect::Show(Page::Dailies)),
        (text!(leaderboards), Text::EMPTY, Effect::Show(Page::Top(None))),
        (text!(settings), Text::EMPTY, Effect::Show(Page::Settings)),
        (text!(your_profile), Text::EMPTY, Effect::Show(Page::Profile { name: None, page: 0 })),
        (text!(exit), Text::EMPTY, Effect::Quit),
    ];
    games.chain(rest).collect()
}

/// The digit that chooses an entry: 1 to 9 from the top, and 0 for the last.
fn digit(entry: usize, entries: usize) -> Option<char> {
    if entry + 1 == entries { Some('0') } else { char::from_digit(entry as u32 + 1, 10) }
}

/// In that language's own words, for a reader who has no other.
fn draw_other_language(canvas: &mut Canvas<'_>, line: Rect) {
    let other = canvas.language.next();
    let name = match canvas.theme.charset {
        Charset::Ascii => text!(language_name_in_ascii).in_language(other).into_owned(),
        _ => text!(language_name).in_language(other).into_owned(),
    };
    let place = left(after(line, 19), 2 + name.width());
    canvas.spans(place, &[("z ", Ink::Strong), (&name, Ink::Text(Hue::Teal))]);
    canvas.clickable(place, ClickTarget::Key(Key::Char('z')));
}

fn find_players() -> Effect {
    Effect::Show(Page::Players { search: String::new(), after: String::new() })
}

impl LobbyScreen {
    pub(in crate::frontend::tui) fn update(&mut self, lobby: LobbyView, client: &ClientView<'_>) {
        let me = client.me.id;
        let mut rows = Vec::new();
        let mut section = |heading: Text, entries: Vec<Row>| {
            if !entries.is_empty() {
                rows.extend([Row::Heading(heading)].into_iter().chain(entries).chain([Row::Gap]));
            }
        };
        let is_others = |listed: &&ListedMatch| {
            listed.game().is_some()
                && !listed.player_ids().any(|id| id == me || client.me.blocked.contains(&id))
        };
        let name =
            |listed: &ListedMatch| listed.game().map(|game| game_name(game.info().name)).to_text();
        let seek = |seek: &ListedMatch| {
            let join = Effect::run(OfferCommand::Join(JoinTarget::Match(seek.id())));
            Row::item(
                [seek.players(), Separator::Comma.join([name(seek), seek.stakes().to_text()])],
                join,
            )
        };
        let live =
            |game: &ListedMatch| Row::item([game.players(), name(game)], Effect::open(game.id()));
        let own = |game: &ListedMatch| {
            let remark = if game.stakes().is_some() { game.players() } else { game.standing() };
            Row::item([game.title(), remark], Effect::open(game.id()))
        };
        if client.connect_command.is_some() {
            section(
                text!(heading_online),
                online(&lobby, client, PEERS_LISTED << u8::from(self.is_roomy)),
            );
        }
        section(
            text!(heading_seeks),
            lobby.seeks.iter().filter(is_others).take(GAMES_LISTED).map(seek).collect(),
        );
        // Of boards that were only looked at, the latest of each kind will do.
        let mut kinds = HashSet::new();
        let is_shown =
            |game: &&ListedMatch| !game.is_untouched() || kinds.insert(game.title().english());
        let mut unfinished: Vec<Row> = lobby.unfinished.iter().filter(is_shown).map(own).collect();
        if unfinished.is_empty() && (self.is_roomy || client.connect_command.is_none()) {
            unfinished.push(Row::Remark(text!(unfinished_wait_here)));
        }
        section(text!(heading_your_games), unfinished);
        section(
            text!(heading_live),
            lobby.live.iter().filter(is_others).take(GAMES_LISTED).map(live).collect(),
        );
        if self.is_in_lists {
            self.rows.replace(rows);
        } else {
            self.rows = Rows::new(rows);
        }
        self.is_in_lists &= self.rows.chosen_name().is_some();
        self.lobby = lobby;
    }

    fn draw_menu(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        canvas.text(area, text!(heading_play), Ink::Strong);
        draw_other_language(canvas, row(area, 0));
        let (menu, pitch) = (menu(), 1 + usize::from(self.is_roomy));
        for (index, (name, remark, _)) in menu.iter().enumerate() {
            let is_chosen = !self.is_in_lists && index == self.chosen;
            let line = canvas.item(
                row(area, pitch * (1 + index) + usize::from(index >= GAMES.len())),
                index,
                is_chosen,
            );
            canvas.text(line, digit(index, menu.len()).unwrap_or(' ').to_string(), Ink::Strong);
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
            .map(|game| &game.info().goal)
            .to_text();
        canvas.paragraph(rest, goal, Ink::Text(Hue::Amber));
        let Some(talk) = talk else { return };
        canvas.text(talk, text!(heading_talk), Ink::Strong);
        if self.lobby.chat.is_empty() {
            canvas.text(row(talk, 1), text!(nobody_has_spoken), Ink::DIM);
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
        let pointed = self
            .lobby
            .peers
            .iter()
            .find(|peer| self.is_in_lists && Some(&peer.label()) == self.rows.chosen_name());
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
            Row::Remark(text!(nobody_else_here)),
            Row::item(
                [text!(play_the_computer)],
                Effect::try_run(
                    GameRequest::standard(GAMES[0])
                        .map(|request| OpenCommand::Play(request.into())),
                ),
            ),
            pages::invitation_row(),
            Row::Gap,
            Row::Remark(text!(friend_gets_in)),
            Row::Remark(client.connect_command.unwrap_or_default().replace(" -t", "").into()),
        ]),
        0 => rows.push(pages::invitation_row()),
        more => rows.push(Row::item([text!(and_more, more)], find_players())),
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

/// It is left out where it does not fit, since the settings say as much.
fn draw_account_advice(canvas: &mut Canvas<'_>, area: Rect, client: &ClientView<'_>) {
    let text = match (client.code_worth_keeping(), client.key_advice) {
        (Some(code), _) => text!(keep_guest_code, code),
        (None, advice) => {
            advice.map(|advice| advice.sentence(text!(link_there))).unwrap_or_default()
        }
    };
    let text = canvas.words(&text);
    if wrapped(&text, area.width).len() <= area.height.into() {
        canvas.paragraph(area, text, Ink::DIM);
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
            bind("↑↓", text!(key_choose)),
            bind("Enter", text!(key_open)),
            bind("Tab", if self.is_in_lists { text!(key_menu) } else { text!(key_lists) })
                .meaning(text!(key_lists_about)),
        ];
        if client.connect_command.is_some() {
            bindings.extend([
                bind("c", text!(key_challenge)).meaning(text!(key_challenge_about)),
                bind("t", text!(key_talk)).meaning(text!(key_talk_about)),
                bind("m", text!(key_quick_match)).meaning(text!(key_quick_match_about)),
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
            (Key::Char('z'), _) => {
                return Some(Effect::run(AccountCommand::Set(Setting::Language(Some(
                    client.language.next(),
                )))));
            }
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
