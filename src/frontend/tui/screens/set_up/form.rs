//! The options of a game that is being set up, and the command that they come to.

use std::collections::HashMap;

use crate::api::{
    ClientView, Command, DEFAULT_LEVEL, GameRequest, MAX_RACERS, OfferCommand, OpenCommand,
};
use crate::game::{
    AnyGame, CUSTOM, GAMES, GameOption, Kind, MenuNumber, Refusal, TimeControl, custom_options,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum FieldId {
    Game,
    /// By its place among the game's own.
    Menu(usize),
    Number(usize),
    Opponent,
    Level,
    Seat,
    Clock,
    Stakes,
    Racers,
}

/// In the order in which they are offered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Opponent {
    /// Alone, or against the computer.
    Nobody,
    Anyone,
    Friend,
}

/// What a choice adds to the request.
enum Value {
    Nothing,
    Word(&'static str),
    Custom,
    Level(String),
    Seat(usize),
    Clock(TimeControl),
    Rated,
    Racers(usize),
}

pub(super) struct Choice {
    pub(super) shown: String,
    pub(super) remark: String,
    value: Value,
}

fn choice(shown: impl ToString, value: Value, remark: &str) -> Choice {
    Choice { shown: shown.to_string(), remark: remark.into(), value }
}

pub(super) enum Input {
    Choices(Vec<Choice>),
    Number(&'static MenuNumber),
}

pub(super) struct Field {
    id: FieldId,
    pub(super) label: &'static str,
    pub(super) input: Input,
    /// The place of its choice, or its number.
    pub(super) value: usize,
}

impl Field {
    fn chosen(&self) -> Option<&Value> {
        if let Input::Choices(choices) = &self.input {
            Some(&choices[self.value].value)
        } else {
            None
        }
    }
}

#[derive(Clone)]
pub(super) struct Form {
    pub(super) game: &'static dyn AnyGame,
    /// The player to challenge.
    pub(super) rival: Option<String>,
    values: HashMap<FieldId, usize>,
}

impl Form {
    pub(super) fn new(game: &'static dyn AnyGame, rival: Option<String>) -> Self {
        Self { game, rival, values: HashMap::new() }
    }

    pub(super) fn set(&mut self, field: &Field, value: usize) {
        match field.id {
            FieldId::Game => *self = Self::new(GAMES[value], self.rival.take()),
            id => _ = self.values.insert(id, value),
        }
    }

    pub(super) fn forget_opponent(&mut self) {
        self.values.remove(&FieldId::Opponent);
    }

    fn opponent(&self) -> Opponent {
        [Opponent::Nobody, Opponent::Anyone, Opponent::Friend]
            [self.values.get(&FieldId::Opponent).copied().unwrap_or(0)]
    }

    fn choices(
        &self,
        id: FieldId,
        label: &'static str,
        default: usize,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Field {
        let choices: Vec<Choice> = choices.into_iter().collect();
        let value =
            self.values.get(&id).copied().filter(|&place| place < choices.len()).unwrap_or(default);
        Field { id, label, input: Input::Choices(choices), value }
    }

    /// The fields that apply, given what has been chosen so far.
    pub(super) fn fields(&self, client: &ClientView<'_>) -> Vec<Field> {
        let (info, mut fields) = (self.game.info(), Vec::new());
        let has_sides = info.kind == Kind::Duel;
        if self.rival.is_some() {
            let games =
                GAMES.iter().map(|game| choice(game.info().name, Value::Nothing, game.info().goal));
            let current = GAMES.iter().position(|game| game.info().name == info.name).unwrap_or(0);
            fields.push(self.choices(FieldId::Game, "Game", current, games));
        }
        fields.extend(self.own_fields());
        if self.rival.is_none() && client.connect_command.is_some() {
            let opponents = match has_sides {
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
            let opponents = opponents.map(|(shown, remark)| choice(shown, Value::Nothing, remark));
            fields.push(self.choices(FieldId::Opponent, "Play", 0, opponents));
        }
        if self.rival.is_some() || self.opponent() != Opponent::Nobody {
            fields.extend(self.terms(has_sides, client));
        } else if has_sides {
            fields.extend(self.computer(client));
        }
        fields
    }

    fn own_fields(&self) -> Vec<Field> {
        let (info, mut fields) = (self.game.info(), Vec::new());
        for (place, menu) in info.menus.iter().enumerate() {
            let choices = menu.choices.iter().map(|&(word, remark)| {
                choice(word, if word == CUSTOM { Value::Custom } else { Value::Word(word) }, remark)
            });
            let field = self.choices(FieldId::Menu(place), menu.label, 0, choices);
            let numbers =
                if matches!(field.chosen(), Some(Value::Custom)) { info.numbers } else { &[] };
            fields.push(field);
            fields.extend(numbers.iter().enumerate().map(|(place, number)| {
                let id = FieldId::Number(place);
                let value = self.values.get(&id).copied().unwrap_or(number.default);
                Field { id, label: number.label, input: Input::Number(number), value }
            }));
        }
        fields
    }

    fn computer(&self, client: &ClientView<'_>) -> [Field; 2] {
        let levels = self.game.solvers(client.solvers);
        let default = levels.iter().rev().position(|(name, _)| name == DEFAULT_LEVEL).unwrap_or(0);
        let level = |(name, summary): &(String, String)| {
            choice(name, Value::Level(name.clone()), &format!("It {summary}."))
        };
        let seats = [
            choice("first", Value::Seat(0), "You are X."),
            choice("second", Value::Seat(1), "You are O."),
        ];
        [
            self.choices(FieldId::Level, "Computer", default, levels.iter().rev().map(level)),
            self.choices(FieldId::Seat, "You move", 0, seats),
        ]
    }

    fn terms(&self, has_sides: bool, client: &ClientView<'_>) -> Vec<Field> {
        let clock = |(minutes, increment)| {
            let clock = TimeControl::new(minutes, increment);
            choice(clock, Value::Clock(clock), "Minutes each, and seconds added per move.")
        };
        let limit = |minutes| {
            let remark = "When time is up, whoever has come furthest wins.";
            choice(format!("{minutes} min"), Value::Clock(TimeControl::new(minutes, 0)), remark)
        };
        let (label, timed) = match has_sides {
            true => ("Clock", [(1, 2), (3, 2), (5, 3), (10, 5)].map(clock)),
            false => ("Limit", [3, 5, 15, 30].map(limit)),
        };
        let untimed = choice("none", Value::Nothing, "Take as long as you like.");
        let mut fields =
            vec![self.choices(FieldId::Clock, label, 0, [untimed].into_iter().chain(timed))];
        if !client.me.is_guest() && matches!(fields[0].chosen(), Some(Value::Clock(_))) {
            let stakes = [
                choice("casual", Value::Nothing, "Nothing is at stake."),
                choice("rated", Value::Rated, "Moves your rating. For standard boards only."),
            ];
            fields.push(self.choices(FieldId::Stakes, "Stakes", 0, stakes));
        }
        if !has_sides && self.rival.is_none() {
            let racers = |number| {
                choice(
                    number,
                    Value::Racers(number),
                    "You can also start before everyone has come.",
                )
            };
            fields.push(self.choices(FieldId::Racers, "Racers", 0, (2..=MAX_RACERS).map(racers)));
        }
        fields
    }

    pub(super) fn command(&self, client: &ClientView<'_>) -> Result<Command, Refusal> {
        let (fields, mut options) = (self.fields(client), Vec::new());
        let mut request = Box::new(GameRequest::standard(self.game)?);
        let number = |number: &MenuNumber| {
            let is_its = |field: &&Field| matches!(field.input, Input::Number(own) if std::ptr::eq(own, number));
            fields.iter().find(is_its).map_or(number.default, |field| field.value)
        };
        for value in fields.iter().filter_map(Field::chosen) {
            match *value {
                Value::Nothing => {}
                Value::Word(word) => options.push(GameOption::Word(word)),
                Value::Custom => options.extend(custom_options(self.game.info().numbers, number)),
                Value::Level(ref level) => request.level = Some(level.clone()),
                Value::Seat(seat) => request.seat = Some(seat),
                Value::Clock(clock) => request.clock = Some(clock),
                Value::Rated => request.is_rated = true,
                Value::Racers(racers) => request.players = Some(racers),
            }
        }
        request.variant = self.game.variant(&options)?;
        Ok(match (self.rival.clone(), self.opponent()) {
            (Some(name), _) => OfferCommand::Challenge { names: vec![name], request }.into(),
            (None, Opponent::Nobody) => OpenCommand::Play(request).into(),
            (None, Opponent::Anyone) => OfferCommand::Seek(request).into(),
            (None, Opponent::Friend) => OfferCommand::Invite(request).into(),
        })
    }

    /// What that command does, for its button.
    pub(super) fn verb(&self) -> &'static str {
        match self.opponent() {
            _ if self.rival.is_some() => "challenge",
            Opponent::Nobody => "start",
            Opponent::Anyone => "wait for a game",
            Opponent::Friend => "invite",
        }
    }
}
