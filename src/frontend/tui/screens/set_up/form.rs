//! The options of a game that is being set up, and the command that they come to.

use std::collections::HashMap;
use std::time::Duration;

use crate::api::{
    ClientView, Command, DEFAULT_LEVEL, GameRequest, MAX_RACERS, OfferCommand, OpenCommand,
    TableCommand, TournamentCommand, TournamentKind, TournamentRequest, game_name,
};
use crate::frontend::tui::effect::Purpose;
use crate::game::{
    AnyGame, CUSTOM, GAMES, GameOption, Kind, MenuNumber, Refusal, TimeControl, custom_options,
};
use crate::text::{Text, ToText, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum FieldId {
    Game,
    /// By its place among the game's own.
    Menu(usize),
    Number(usize),
    Opponent,
    Level,
    Seat,
    Way,
    Clock,
    Stakes,
    Racers,
    Starts,
    Length,
    Access,
    Entrants,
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
    Days(u8),
    Coop,
    Rated,
    Racers(usize),
    StartsIn(u32),
    Minutes(u32),
    Private,
    Bots,
}

pub(super) struct Choice {
    pub(super) shown: Text,
    pub(super) remark: Text,
    value: Value,
}

fn choice(shown: impl ToText, value: Value, remark: impl ToText) -> Choice {
    Choice { shown: shown.into_text(), remark: remark.into_text(), value }
}

pub(super) enum Input {
    Choices(Vec<Choice>),
    Number(&'static MenuNumber),
}

pub(super) struct Field {
    id: FieldId,
    pub(super) label: Text,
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
    pub(super) purpose: Purpose,
    values: HashMap<FieldId, usize>,
}

impl Form {
    pub(super) fn new(game: &'static dyn AnyGame, purpose: Purpose) -> Self {
        Self { game, purpose, values: HashMap::new() }
    }

    pub(super) fn set(&mut self, field: &Field, value: usize) {
        match field.id {
            FieldId::Game => *self = Self::new(GAMES[value], self.purpose.clone()),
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
        label: Text,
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
        if self.purpose != Purpose::Own {
            let games = GAMES
                .iter()
                .map(|game| choice(game_name(game.info().name), Value::Nothing, &game.info().goal));
            let current = GAMES.iter().position(|game| game.info().name == info.name).unwrap_or(0);
            fields.push(self.choices(FieldId::Game, text!(field_game), current, games));
        }
        let has_rival = self.purpose != Purpose::Own || self.opponent() != Opponent::Nobody;
        let terms = if has_rival { self.terms(has_sides, client) } else { Vec::new() };
        let is_rated = terms.iter().any(|field| matches!(field.chosen(), Some(Value::Rated)));
        fields.extend(self.own_fields(is_rated));
        if self.purpose == Purpose::Own && client.connect_command.is_some() {
            let opponents = match has_sides {
                true => [
                    (text!(the_computer), text!(computer_about)),
                    (text!(anyone), text!(anyone_about)),
                    (text!(a_friend), text!(friend_about)),
                ],
                false => [
                    (text!(alone), text!(alone_about)),
                    (text!(race_anyone), text!(race_anyone_about)),
                    (text!(with_friends), text!(with_friends_about)),
                ],
            };
            let opponents = opponents.map(|(shown, remark)| choice(shown, Value::Nothing, remark));
            fields.push(self.choices(FieldId::Opponent, text!(field_play), 0, opponents));
        }
        fields.extend(terms);
        if !has_rival && has_sides {
            fields.extend(self.computer(client));
        }
        if let Purpose::Tournament(kind) = self.purpose {
            fields.extend(self.tournament(kind));
        }
        fields
    }

    /// Friends who play a puzzle do so at a table, where they can see each other and play again.
    fn is_for_table(&self) -> bool {
        self.purpose == Purpose::Table
            || (self.opponent() == Opponent::Friend && self.game.info().kind == Kind::Puzzle)
    }

    fn tournament(&self, kind: TournamentKind) -> Vec<Field> {
        let span = |minutes: u32| {
            if minutes < 60 {
                text!(limit_minutes, minutes)
            } else {
                text!(count_hour, n = minutes / 60)
            }
        };
        let starts = [1, 5, 15, 60, 24 * 60]
            .map(|minutes| choice(span(minutes), Value::StartsIn(minutes), text!(starts_about)));
        let lengths = [10, 20, 30, 60, 120]
            .map(|minutes| choice(span(minutes), Value::Minutes(minutes), text!(length_about)));
        let doors = [
            choice(text!(listed), Value::Nothing, text!(listed_about)),
            choice(text!(private), Value::Private, text!(private_about)),
        ];
        let entrants = [
            choice(text!(people), Value::Nothing, text!(people_only_about)),
            choice(text!(bots_too), Value::Bots, text!(bots_too_about)),
        ];
        let fields = [
            Some(self.choices(FieldId::Starts, text!(field_starts), 1, starts)),
            (kind == TournamentKind::Arena)
                .then(|| self.choices(FieldId::Length, text!(field_length), 2, lengths)),
            Some(self.choices(FieldId::Access, text!(field_access), 0, doors)),
            Some(self.choices(FieldId::Entrants, text!(field_entrants), 0, entrants)),
        ];
        fields.into_iter().flatten().collect()
    }

    fn own_fields(&self, is_rated: bool) -> Vec<Field> {
        let (info, mut fields) = (self.game.info(), Vec::new());
        for (place, menu) in info.menus.iter().enumerate() {
            let choices = menu.choices.iter().map(|&(word, ref remark)| match word {
                CUSTOM => choice(text!(custom), Value::Custom, remark),
                _ => choice(info.name_of(word), Value::Word(word), remark),
            });
            let is_proposed =
                |&(word, _): &(&str, Text)| is_rated && self.game.rated_options().contains(&word);
            let default = menu.choices.iter().position(is_proposed).unwrap_or(0);
            let field = self.choices(FieldId::Menu(place), menu.label.clone(), default, choices);
            let numbers =
                if matches!(field.chosen(), Some(Value::Custom)) { info.numbers } else { &[] };
            fields.push(field);
            fields.extend(numbers.iter().enumerate().map(|(place, number)| {
                let id = FieldId::Number(place);
                let value = self.values.get(&id).copied().unwrap_or(number.default);
                Field { id, label: number.label.clone(), input: Input::Number(number), value }
            }));
        }
        fields
    }

    fn computer(&self, client: &ClientView<'_>) -> [Field; 2] {
        let levels = self.game.solvers(client.solvers);
        let default = levels.iter().rev().position(|(name, _)| name == DEFAULT_LEVEL).unwrap_or(0);
        let level = |(name, summary): &(String, Text)| {
            choice(
                self.game.info().name_of(name),
                Value::Level(name.clone()),
                text!(level_about, summary),
            )
        };
        let seats = [
            choice(text!(first), Value::Seat(0), text!(you_are_x)),
            choice(text!(second), Value::Seat(1), text!(you_are_o)),
        ];
        [
            self.choices(
                FieldId::Level,
                text!(field_computer),
                default,
                levels.iter().rev().map(level),
            ),
            self.choices(FieldId::Seat, text!(field_seat), 0, seats),
        ]
    }

    fn terms(&self, has_sides: bool, client: &ClientView<'_>) -> Vec<Field> {
        let clock = |(minutes, increment)| {
            let clock = TimeControl::new(minutes, increment);
            choice(clock, Value::Clock(clock), text!(clock_about))
        };
        let limit = |minutes| {
            let remark = text!(limit_about);
            choice(
                text!(limit_minutes, minutes),
                Value::Clock(TimeControl::new(minutes, 0)),
                remark,
            )
        };
        let (label, timed) = match has_sides {
            true => (text!(field_clock), [(1, 2), (3, 2), (5, 3), (10, 5)].map(clock)),
            false => (text!(field_limit), [3, 5, 15, 30].map(limit)),
        };
        let is_tournament = matches!(self.purpose, Purpose::Tournament(_));
        let untimed =
            (!is_tournament).then(|| choice(text!(untimed), Value::Nothing, text!(untimed_about)));
        let slow = |n| choice(text!(count_day, n), Value::Days(n), text!(days_about));
        let slow = [1, 3, 7, 14].map(slow).into_iter().filter(|_| {
            has_sides
                && !self.is_for_table()
                && self.purpose != Purpose::Tournament(TournamentKind::Arena)
        });
        let ways = [
            choice(text!(race), Value::Nothing, text!(race_about)),
            choice(text!(together), Value::Coop, text!(together_about)),
        ];
        let mut fields = Vec::from_iter(
            (self.game.can_be_shared() && !is_tournament)
                .then(|| self.choices(FieldId::Way, text!(field_way), 0, ways)),
        );
        if !matches!(fields.last().and_then(Field::chosen), Some(Value::Coop)) {
            fields.push(self.choices(
                FieldId::Clock,
                label,
                usize::from(is_tournament),
                untimed.into_iter().chain(timed).chain(slow),
            ));
        }
        if !client.me.is_guest()
            && !self.is_for_table()
            && matches!(
                fields.last().and_then(Field::chosen),
                Some(Value::Clock(_) | Value::Days(_))
            )
        {
            let stakes = [
                choice(text!(casual), Value::Nothing, text!(casual_about)),
                choice(text!(rated), Value::Rated, text!(rated_about)),
            ];
            fields.push(self.choices(FieldId::Stakes, text!(field_stakes), 0, stakes));
        }
        if !has_sides && self.opponent() == Opponent::Anyone {
            let racers = |number| choice(number, Value::Racers(number), text!(racers_about));
            fields.push(self.choices(
                FieldId::Racers,
                text!(field_racers),
                0,
                (2..=MAX_RACERS).map(racers),
            ));
        }
        fields
    }

    pub(super) fn command(&self, client: &ClientView<'_>) -> Result<Command, Refusal> {
        let (fields, mut options) = (self.fields(client), Vec::new());
        let mut request = Box::new(GameRequest::standard(self.game)?);
        let mut event =
            TournamentRequest::new(TournamentKind::Arena, GameRequest::standard(self.game)?);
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
                Value::Days(days) => request.days = Some(days),
                Value::Coop => request.is_coop = true,
                Value::Rated => request.is_rated = true,
                Value::Racers(racers) => request.players = Some(racers),
                Value::StartsIn(minutes) => event.starts_in = Duration::from_secs(60) * minutes,
                Value::Minutes(minutes) => event.minutes = minutes,
                Value::Private => event.is_listed = false,
                Value::Bots => event.allows_bots = true,
            }
        }
        request.variant = self.game.variant(&options)?;
        Ok(match (self.purpose.clone(), self.opponent()) {
            _ if self.is_for_table() => {
                TableCommand::Set { is_listed: None, request: Some(request) }.into()
            }
            (Purpose::Challenge(name), _) => {
                OfferCommand::Challenge { names: vec![name], request }.into()
            }
            (Purpose::Tournament(kind), _) => {
                TournamentCommand::New(TournamentRequest { kind, game: *request, ..event }.into())
                    .into()
            }
            (_, Opponent::Nobody) => OpenCommand::Play(request).into(),
            (_, Opponent::Anyone) => OfferCommand::Seek(request).into(),
            (_, Opponent::Friend) => OfferCommand::Invite(request).into(),
        })
    }

    /// What that command does, for its button.
    pub(super) fn verb(&self) -> Text {
        match self.opponent() {
            _ if matches!(self.purpose, Purpose::Challenge(_)) => text!(key_challenge),
            _ if matches!(self.purpose, Purpose::Tournament(_)) => text!(key_create),
            Opponent::Nobody => text!(key_start),
            Opponent::Anyone => text!(key_seek),
            Opponent::Friend => text!(key_invite),
        }
    }
}
