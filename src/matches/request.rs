//! A request for a game: which one, its own options, and those that all games share.

use super::header::MAX_DAYS;
use super::{Access, Header, Match, MatchId, Mode, Origin, Outcome, Series, Terms};
use crate::game::{
    self, AnyGame, GameOption, Kind, Refusal, Solvers, TimeControl, Variant, refusal, refuse,
};
use crate::text::{and_list, quoted};

pub(crate) const MAX_RACERS: usize = 8;
pub(crate) const DEFAULT_LEVEL: &str = "medium";

#[derive(Debug, Clone)]
pub(crate) struct GameRequest {
    pub(crate) game: &'static dyn AnyGame,
    pub(crate) variant: Variant,
    pub(crate) seed: Option<u64>,
    pub(crate) is_daily: bool,
    /// The computer's level.
    pub(crate) level: Option<String>,
    /// 0 to move first, 1 to move second.
    pub(crate) seat: Option<usize>,
    pub(crate) clock: Option<TimeControl>,
    /// For each move of a slow game.
    pub(crate) days: Option<u8>,
    pub(crate) is_rated: bool,
    pub(crate) is_coop: bool,
    pub(crate) players: Option<usize>,
    /// The match whose board is to be played again.
    pub(crate) board_of: Option<MatchId>,
}

impl GameRequest {
    pub(crate) fn parse(text: &str, solvers: &Solvers) -> Result<Self, Refusal> {
        let text = text.to_lowercase();
        let mut words = text.split_whitespace();
        let Some(name) = words.next() else { refuse!(name_a_game, games = game::names()) };
        let game = game::find(name)?;
        let is_duel = game.info().kind == Kind::Duel;
        let levels = if is_duel { game.solvers(solvers) } else { Vec::new() };
        let mut request = Self::standard(game)?;
        let mut own_words = Vec::new();
        for word in words {
            match (word, word.split_once('=')) {
                ("daily", _) if !is_duel => request.is_daily = true,
                ("first" | "second", _) if is_duel => {
                    request.seat = Some(usize::from(word == "second"))
                }
                ("rated" | "casual", _) => request.is_rated = word == "rated",
                ("coop" | "co-op", _) => request.is_coop = true,
                ("untimed", _) => request.clock = None,
                (_, Some(("seed", number))) => match number.parse() {
                    Ok(seed) => request.seed = Some(seed),
                    Err(_) => refuse!(bad_seed, typed = quoted(number)),
                },
                (_, Some(("days", _))) if !is_duel => refuse!(days_need_turns),
                (_, Some(("days", number))) => match number.parse() {
                    Ok(days @ 1..=MAX_DAYS) => request.days = Some(days),
                    _ => refuse!(bad_days, most = MAX_DAYS),
                },
                (_, Some(("players", number))) => match number.parse() {
                    Ok(players @ 2..=MAX_RACERS) if !is_duel || players == 2 => {
                        request.players = Some(players)
                    }
                    _ => refuse!(bad_players, max_racers = MAX_RACERS),
                },
                _ if levels.iter().any(|(level, _)| level == word) => {
                    request.level = Some(word.to_owned())
                }
                _ => match parse_clock(word) {
                    Some(clock) => request.clock = Some(clock?),
                    None => own_words.push(GameOption::Word(word)),
                },
            }
        }
        if request.is_daily {
            if !own_words.is_empty() || request.seed.is_some() {
                refuse!(daily_has_no_options, options = game.info().daily);
            }
            own_words = GameOption::words(game.info().daily);
        }
        request.variant = game.variant(&own_words)?;
        Ok(request)
    }

    pub(crate) fn new(game: &'static dyn AnyGame, variant: Variant) -> Self {
        let (seed, level, seat, clock, days, players) = Default::default();
        Self {
            game,
            variant,
            seed,
            is_daily: false,
            level,
            seat,
            clock,
            days,
            is_rated: false,
            is_coop: false,
            players,
            board_of: None,
        }
    }

    pub(crate) fn standard(game: &'static dyn AnyGame) -> Result<Self, Refusal> {
        Ok(Self::new(game, game.variant(&[])?))
    }

    pub(crate) fn daily(game: &'static dyn AnyGame) -> Result<Self, Refusal> {
        let variant = game.variant(&GameOption::words(game.info().daily))?;
        Ok(Self { is_daily: true, ..Self::new(game, variant) })
    }

    /// The same game again for the player in `seat`, who changes seats if there are sides. A rated
    /// game with no result keeps its sides, so that an abort is no way to choose one.
    pub(crate) fn rematch(game: &Match, seat: usize) -> Self {
        let keeps_sides = game.is_rated() && game.outcome(seat) == Outcome::Aborted;
        // Nor is an abort a way out of the return game.
        let keeps_board = match game.outcome(seat) {
            Outcome::Playing => false,
            Outcome::Aborted => game.is_return_game(),
            _ => {
                game.game.is_played_in_pairs(&game.header.variant)
                    && !matches!(game.header.origin, Origin::Copied(_))
            }
        };
        Self {
            seat: game.seats[seat].side.map(|_| if keeps_sides { seat } else { 1 - seat }),
            level: game.header.mode.level().map(String::from),
            board_of: keeps_board.then_some(game.id),
            ..Self::new(game.game, game.header.variant.clone())
        }
    }

    pub(crate) fn header(&self, origin: Origin, mode: Mode, series: Series) -> Header {
        Header {
            game: self.game.info().name.into(),
            variant: self.variant.clone(),
            origin,
            mode,
            series,
            setup: Vec::new(),
            setup_ms: 0,
            answers: Vec::new(),
            ghost: Vec::new(),
        }
    }

    fn is_timed(&self) -> bool {
        self.clock.is_some() || self.days.is_some()
    }

    pub(crate) fn check_for_one(&self) -> Result<(), Refusal> {
        if self.is_timed() || self.is_rated || self.is_coop || self.players.is_some() {
            refuse!(terms_need_people);
        }
        Ok(())
    }

    /// The terms of an offer to play this against people.
    pub(crate) fn terms(&self, access: Access) -> Result<Terms, Refusal> {
        if let Some(level) = &self.level {
            refuse!(level_needs_computer, level);
        }
        if self.is_daily {
            refuse!(daily_is_solo);
        }
        if self.is_coop && !self.game.can_be_shared() {
            let shared = game::GAMES.iter().filter(|game| game.can_be_shared());
            refuse!(cannot_be_shared, games = and_list(shared.map(|game| game.info().name)));
        }
        if self.is_coop && (self.is_rated || self.is_timed()) {
            refuse!(coop_has_no_stakes);
        }
        if self.is_rated && (!self.is_timed() || !self.variant.is_standard || self.seed.is_some()) {
            refuse!(rated_needs_clock);
        }
        if self.clock.is_some() && self.days.is_some() {
            refuse!(days_or_clock);
        }
        if self.is_rated && self.seat.is_some() {
            refuse!(rated_sides_by_lot);
        }
        let players = match &access {
            Access::Invited(players) => players.len() + 1,
            _ => self.players.unwrap_or(2),
        };
        if players > 2 && self.game.info().kind == Kind::Duel {
            refuse!(two_players_only, game = self.game.info().title);
        }
        if players > MAX_RACERS || self.players.is_some_and(|asked| asked != players) {
            refuse!(too_many_racers, max_racers = MAX_RACERS);
        }
        Ok(Terms {
            clock: self.clock,
            rated: self.is_rated,
            host_seat: self.seat,
            players,
            access,
            days: self.days,
            coop: self.is_coop,
            venue: None,
        })
    }
}

/// Reads `3+2` or `0.5+0`. `None` if the word is no attempt at a clock.
fn parse_clock(word: &str) -> Option<Result<TimeControl, Refusal>> {
    let (minutes, increment) = word.split_once('+')?;
    let (minutes, increment) = (minutes.parse::<f64>().ok()?, increment.parse::<u32>().ok()?);
    let seconds = (minutes * 60.0).round() as u32;
    Some(match (1..=180 * 60).contains(&seconds) && increment <= 180 {
        true => Ok(TimeControl { seconds, increment }),
        false => Err(refusal!(bad_clock)),
    })
}
