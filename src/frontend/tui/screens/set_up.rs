//! Choosing a game's options. Enter at once takes the defaults.

use std::collections::HashMap;

use ratatui_core::layout::Rect;

use super::list::{draw_values, name_ink};
use crate::frontend::tui::canvas::{Canvas, ClickTarget, after, below, centred, row};
use crate::frontend::tui::screen::{Binding, Effect, Screen, Toast, bind, direction, stepped};
use crate::frontend::tui::theme::{Hue, Ink};
use crate::game::{AnyGame, CUSTOM, GAMES, Kind, MenuNumber, custom_options};
use crate::grid::Direction;
use crate::hall::Client;
use crate::matches::Listing;
use crate::terminal::Key;

const GAME: &str = "Game";
const OPPONENT: &str = "Play";
const LEVEL: &str = "Computer";
/// A click's item is its field times this, plus its choice.
const ITEMS_PER_FIELD: usize = 100;

/// One value of a field: how it is shown, the option words that it adds, and a line about it.
struct Choice {
    shown: String,
    words: String,
    remark: String,
}

fn choice(shown: &str, words: &str, remark: &str) -> Choice {
    Choice { shown: shown.into(), words: words.into(), remark: remark.into() }
}

enum Field {
    Pick { label: &'static str, choices: Vec<Choice>, default: usize },
    MenuNumber(&'static MenuNumber),
}

impl Field {
    fn pick(label: &'static str, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self::Pick { label, choices: choices.into_iter().collect(), default: 0 }
    }

    fn label(&self) -> &'static str {
        match self {
            Self::Pick { label, .. } => label,
            Self::MenuNumber(dial) => dial.label,
        }
    }
}

#[derive(Clone)]
pub(in crate::frontend::tui) struct SetUp {
    game: &'static dyn AnyGame,
    rival: Option<String>,
    /// By each field's label: the place of its choice, or its number.
    values: HashMap<&'static str, usize>,
    focus: usize,
    /// The next digit goes after those just typed into a dial.
    is_typing: bool,
    saved: Option<Listing>,
}

impl SetUp {
    pub(in crate::frontend::tui) fn new(game: &'static dyn AnyGame, rival: Option<String>) -> Self {
        Self { game, rival, values: HashMap::new(), focus: 0, is_typing: false, saved: None }
    }

    /// The choices to start from next time, unless they were for one rival. Enter then starts at once again.
    pub(in crate::frontend::tui) fn worth_remembering(mut self) -> Option<(&'static str, Self)> {
        self.values.remove(OPPONENT);
        self.rival.is_none().then_some((self.game.info().name, Self { focus: 0, ..self }))
    }

    /// Offers to go on with the latest of these that is of this game, and has been begun.
    pub(in crate::frontend::tui) fn offer_to_continue(&mut self, unfinished: Vec<Listing>) {
        let fits = |game: &Listing| {
            game.game == self.game.info().name
                && !game.is_untouched()
                && game.mode.terms().is_none()
        };
        self.saved = unfinished.into_iter().find(fits);
    }

    fn value(&self, field: &Field) -> usize {
        let set = self.values.get(field.label()).copied();
        match field {
            Field::Pick { choices, default, .. } => {
                set.filter(|&place| place < choices.len()).unwrap_or(*default)
            }
            Field::MenuNumber(dial) => set.unwrap_or(dial.default),
        }
    }

    fn words(&self, field: &Field) -> String {
        match field {
            Field::Pick { choices, .. } => format!(" {} ", choices[self.value(field)].words),
            Field::MenuNumber(_) => String::new(),
        }
    }

    /// The fields that apply, given what has been chosen so far.
    fn fields(&self, client: &Client) -> Vec<Field> {
        let (info, mut fields) = (self.game.info(), Vec::new());
        let is_duel = info.kind == Kind::Duel;
        if self.rival.is_some() {
            let choices =
                GAMES.iter().map(|game| choice(game.info().name, "", game.info().goal)).collect();
            let default = GAMES.iter().position(|game| game.info().name == info.name).unwrap_or(0);
            fields.push(Field::Pick { label: GAME, choices, default });
        }
        for pick in info.menus {
            let choices = pick.choices.iter().map(|&(word, remark)| {
                choice(word, if word == CUSTOM { "" } else { word }, remark)
            });
            let field = Field::pick(pick.label, choices);
            let is_custom = pick.choices[self.value(&field)].0 == CUSTOM;
            fields.push(field);
            fields.extend(info.numbers.iter().filter(|_| is_custom).map(Field::MenuNumber));
        }
        if self.rival.is_none() && client.connect_command().is_some() {
            let choices = match is_duel {
                true => [
                    ("the computer", "Practice, with hints and undo."),
                    ("anyone", "Wait in the lobby for an opponent."),
                    ("a friend", "Get a command to send them."),
                ],
                false => [
                    ("alone", "With hints, undo and records."),
                    ("race anyone", "Wait in the lobby for others."),
                    ("race friends", "Get a command to send them."),
                ],
            };
            fields.push(Field::pick(
                OPPONENT,
                choices.map(|(shown, remark)| choice(shown, "", remark)),
            ));
        }
        match (self.is_against_people(), is_duel) {
            (true, _) => fields.extend(self.terms(is_duel, client)),
            (false, true) => {
                let levels = self.game.solvers(client.solvers());
                let choices: Vec<Choice> = levels
                    .iter()
                    .rev()
                    .map(|(name, summary)| choice(name, name, &format!("It {summary}.")))
                    .collect();
                let default = choices
                    .iter()
                    .position(|level| level.words == crate::matches::DEFAULT_LEVEL)
                    .unwrap_or(0);
                fields.push(Field::Pick { label: LEVEL, choices, default });
                fields.push(Field::pick(
                    "You move",
                    [
                        choice("first", "first", "You are X."),
                        choice("second", "second", "You are O."),
                    ],
                ));
            }
            (false, false) => {}
        }
        fields
    }

    fn terms(&self, is_duel: bool, client: &Client) -> Vec<Field> {
        let untimed = choice("none", "", "Take as long as you like.");
        let mut fields = vec![match is_duel {
            true => Field::pick(
                "Clock",
                [untimed].into_iter().chain(["1+2", "3+2", "5+3", "10+5"].map(|clock| {
                    choice(clock, clock, "Minutes each, and seconds added per move.")
                })),
            ),
            false => {
                let limit = |minutes: u8| {
                    choice(
                        &format!("{minutes} min"),
                        &format!("{minutes}+0"),
                        "When time is up, whoever has come furthest wins.",
                    )
                };
                Field::pick("Limit", [untimed].into_iter().chain([3, 5, 15, 30].map(limit)))
            }
        }];
        if !client.me().is_guest() && self.value(&fields[0]) > 0 {
            let choices = [
                choice("casual", "", "Nothing is at stake."),
                choice("rated", "rated", "Moves your rating. For standard boards only."),
            ];
            fields.push(Field::pick("Stakes", choices));
        }
        if !is_duel && self.rival.is_none() {
            let racers = |number: usize| {
                choice(
                    &number.to_string(),
                    &format!("players={number}"),
                    "You can also start before everyone has come.",
                )
            };
            fields.push(Field::pick("Racers", (2..=crate::matches::MAX_RACERS).map(racers)));
        }
        fields
    }

    fn opponent(&self) -> usize {
        self.values.get(OPPONENT).copied().unwrap_or(0)
    }

    fn is_against_people(&self) -> bool {
        self.rival.is_some() || self.opponent() > 0
    }

    fn set(&mut self, field: &Field, value: usize) {
        match field.label() {
            GAME => *self = Self::new(GAMES[value], self.rival.take()),
            label => _ = self.values.insert(label, value),
        }
    }

    fn turn(&mut self, field: &Field, way: Direction) {
        let value = self.value(field);
        let turned = match field {
            Field::Pick { choices, .. } => stepped(value, choices.len(), way),
            Field::MenuNumber(dial) => {
                let next = if way == Direction::Left {
                    value.saturating_sub(dial.step)
                } else {
                    value + dial.step
                };
                next.clamp(*dial.range.start(), *dial.range.end())
            }
        };
        self.set(field, turned);
    }

    fn start(&self, client: &Client) -> Effect {
        let fields = self.fields(client);
        let mut options: String = fields.iter().map(|field| self.words(field)).collect();
        if fields.iter().any(|field| matches!(field, Field::MenuNumber(_))) {
            let value_of = |number: &MenuNumber| {
                self.values.get(number.label).copied().unwrap_or(number.default)
            };
            match self.game.variant(&custom_options(self.game.info().numbers, value_of)) {
                Ok(custom) => options = format!("{} {options}", custom.words),
                Err(refusal) => return Effect::Refuse(refusal),
            }
        }
        let words = format!("{} {options}", self.game.info().name);
        match (self.rival.clone(), self.opponent()) {
            (Some(name), _) => Effect::Challenge { name, words },
            (None, 0) => Effect::Play(words),
            (None, 1) => Effect::Seek(words),
            (None, _) => Effect::Invite(words),
        }
    }

    fn verb(&self) -> &'static str {
        if self.rival.is_some() {
            "challenge"
        } else {
            ["start", "wait for a game", "invite"][self.opponent()]
        }
    }
}

impl Screen for SetUp {
    fn title(&self, _visit: &Client) -> String {
        self.rival
            .as_ref()
            .map_or(self.game.info().title.into(), |rival| format!("Challenge {rival}"))
    }

    fn about(&self, client: &Client) -> String {
        let explained = |choice: &Choice| format!("\n{}: {}", choice.shown, choice.remark);
        match self.fields(client).get(self.focus) {
            Some(Field::Pick { label, choices, .. }) => {
                label.to_uppercase() + &choices.iter().map(explained).collect::<String>()
            }
            _ => self.game.info().goal.into(),
        }
    }

    fn bindings(&self, _visit: &Client) -> Vec<Binding> {
        let resume = self
            .saved
            .as_ref()
            .map(|_| bind("c", "continue").meaning("go on with your saved game"));
        let choosing = [bind("Enter", self.verb()), bind("↑↓", "option"), bind("←→", "change")];
        choosing.into_iter().chain(resume).chain([bind("q", "back")]).collect()
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        client: &Client,
        toast: &mut Option<&Toast>,
    ) {
        let fields = self.fields(client);
        let area = centred(area, usize::from(area.width - 4).min(66), 19);
        let (has_room, pitch) = (
            usize::from(area.height) >= fields.len() + 9,
            1 + usize::from(usize::from(area.height) >= 2 * fields.len() + 8),
        );
        let mut rest = area;
        if has_room && self.rival.is_none() {
            rest = below(canvas.paragraph(rest, self.game.info().goal, Ink::Plain), 1);
        }
        let mut remark = String::new();
        for (index, field) in fields.iter().enumerate() {
            let (has_focus, item, value) =
                (index == self.focus, index * ITEMS_PER_FIELD, self.value(field));
            let line = canvas.item(row(rest, index * pitch), item + ITEMS_PER_FIELD - 1, has_focus);
            canvas.text(line, field.label(), name_ink(has_focus));
            let (shown, chosen, about) = match field {
                Field::Pick { choices, .. } => (
                    choices.iter().map(|choice| choice.shown.clone()).collect(),
                    value,
                    choices[value].remark.clone(),
                ),
                Field::MenuNumber(dial) => (
                    vec!["-".into(), value.to_string(), "+".into()],
                    1,
                    format!("Type a number from {} up.", dial.range.start()),
                ),
            };
            for (choice, place) in draw_values(canvas, after(line, 10), &shown, chosen, has_focus) {
                canvas.clickable(place, ClickTarget::Item(item + choice));
            }
            remark = if has_focus { about } else { remark };
        }
        let rest = below(rest, fields.len() * pitch + 2 - pitch);
        let (text, ink) = toast
            .take()
            .map_or((remark, Ink::Text(Hue::Amber)), |toast| (toast.text.clone(), toast.ink));
        let button = row(
            after(rest, 2),
            1 + usize::from(canvas.paragraph(after(rest, 2), &text, ink).y - rest.y).max(2),
        );
        let end =
            canvas.text(button, &format!("  Enter: {}  ", self.verb()), Ink::Fill(Hue::Green));
        canvas.clickable(Rect { width: end.x - button.x, ..button }, ClickTarget::Key(Key::Enter));
        if let Some(saved) = &self.saved {
            let (place, text) = (
                after(end, 2),
                format!(" c: continue {}, {} ", saved.label, saved.standing(client.me().id)),
            );
            canvas.text(place, &text, Ink::Fill(Hue::Grey));
            canvas.clickable(place, ClickTarget::Key(Key::Char('c')));
        }
    }

    fn on_key(&mut self, key: Key, client: &Client) -> Option<Effect> {
        let fields = self.fields(client);
        let field = fields.get(self.focus)?;
        let was_typing = std::mem::replace(
            &mut self.is_typing,
            matches!(key, Key::Char('0'..='9') | Key::Backspace),
        );
        match (key, direction(key), field) {
            (Key::Enter, ..) => return Some(self.start(client)),
            (Key::Char('c'), ..) => return self.saved.as_ref().map(|saved| Effect::Open(saved.id)),
            (Key::Escape | Key::Char('q'), ..) => return Some(Effect::Back),
            (Key::Char(digit @ '0'..='9'), _, Field::MenuNumber(_)) => {
                let before = if was_typing { self.value(field) % 1000 } else { 0 };
                self.set(field, before * 10 + digit as usize - '0' as usize);
            }
            (Key::Backspace, _, Field::MenuNumber(_)) => self.set(field, self.value(field) / 10),
            (Key::Char(digit @ '1'..='9'), _, Field::Pick { choices, .. }) => {
                self.set(field, (digit as usize - '1' as usize).min(choices.len() - 1))
            }
            (Key::Tab, ..) => self.focus = stepped(self.focus, fields.len(), Direction::Down),
            (Key::Char(' '), ..) => self.turn(field, Direction::Right),
            (_, Some(way @ (Direction::Up | Direction::Down)), _) => {
                self.focus = stepped(self.focus, fields.len(), way)
            }
            (_, Some(way), _) => self.turn(field, way),
            _ => {}
        }
        None
    }

    fn on_item(&mut self, item: usize, client: &Client) -> Option<Effect> {
        let fields = self.fields(client);
        let field = fields.get(item / ITEMS_PER_FIELD)?;
        self.focus = item / ITEMS_PER_FIELD;
        match (field, item % ITEMS_PER_FIELD) {
            (Field::Pick { choices, .. }, place) if place < choices.len() => self.set(field, place),
            (Field::MenuNumber(_), 0) => self.turn(field, Direction::Left),
            (Field::MenuNumber(_), 2) => self.turn(field, Direction::Right),
            _ => {}
        }
        None
    }
}
