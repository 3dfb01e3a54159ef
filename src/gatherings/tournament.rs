//! A tournament's entries and standings.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::arena;
use super::entry::{Availability, Entry, GameResult};
use super::league::{self, Fixture, FixtureState};
use super::plan::Plan;
use crate::game::{Refusal, TimeControl, refuse};
use crate::matches::{Entrant, GameRequest, MatchId, Outcome, PlayerId, Time};
use crate::quantities::days;
use crate::text::{Text, ToText, text};

const MAX_MINUTES: u32 = 12 * 60;
const MAX_DAYS_AHEAD: u64 = 30;
const MAX_IN_ARENA: usize = 2_000;
const MAX_IN_LEAGUE: usize = 32;
/// Whoever stays away from so many games in a row has withdrawn from a league.
const MAX_ABSENCES: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TournamentKind {
    Arena,
    League,
}

impl ToText for TournamentKind {
    fn to_text(&self) -> Text {
        match self {
            Self::Arena => text!(arena),
            Self::League => text!(league),
        }
    }
}

/// What its host has chosen. It is stored, so fields may be added but never changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Charter {
    pub(crate) kind: TournamentKind,
    pub(crate) plan: Plan,
    pub(crate) starts: Time,
    /// How long an arena lasts, and how long a league takes late entries.
    pub(crate) minutes: u32,
    pub(crate) allows_bots: bool,
}

impl Charter {
    pub(crate) fn new(
        kind: TournamentKind,
        request: &GameRequest,
        [now, starts]: [Time; 2],
        minutes: u32,
        allows_bots: bool,
    ) -> Result<Self, Refusal> {
        if kind == TournamentKind::Arena && request.days.is_some() {
            refuse!(slow_arena);
        }
        if starts.since(now) > days(MAX_DAYS_AHEAD) {
            refuse!(starts_too_late, days = MAX_DAYS_AHEAD);
        }
        let charter =
            Self { kind, plan: Plan::for_tournament(request)?, starts, minutes, allows_bots };
        let least = 1 + charter.closing_time().as_secs() as u32 / 60;
        if !(least..=MAX_MINUTES).contains(&minutes) {
            refuse!(bad_minutes, least, most = MAX_MINUTES);
        }
        Ok(charter)
    }

    /// An arena's games have a clock.
    fn arena_clock(&self) -> Option<TimeControl> {
        self.plan.clock().filter(|_| self.kind == TournamentKind::Arena)
    }

    fn closing_time(&self) -> Duration {
        self.arena_clock().map_or(Duration::ZERO, arena::closing_time)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Tournament {
    pub(crate) charter: Charter,
    pub(crate) name: Option<String>,
    pub(crate) started: Option<Time>,
    /// In the order of entry.
    pub(crate) entries: Vec<Entry>,
    /// A league's.
    pub(crate) fixtures: Vec<Fixture>,
    index: HashMap<PlayerId, usize>,
    standings: OnceLock<Vec<Standing>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Standing {
    /// From 1. Those who are level share one.
    pub(crate) place: usize,
    pub(crate) entry: usize,
    /// An arena's performance rating, or a league's Sonneborn-Berger score.
    pub(crate) tie_break: f64,
}

impl Tournament {
    pub(super) fn new(charter: Charter) -> Self {
        let (entries, fixtures, index, standings) = Default::default();
        Self { charter, name: None, started: None, entries, fixtures, index, standings }
    }

    pub(crate) fn is_arena(&self) -> bool {
        self.charter.kind == TournamentKind::Arena
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.charter.plan.stakes().days.is_some()
    }

    pub(crate) fn starts(&self) -> Time {
        self.started.unwrap_or(self.charter.starts)
    }

    /// When an arena ends, and a league takes no more entries.
    pub(crate) fn ends(&self) -> Time {
        self.starts() + Duration::from_secs(60) * self.charter.minutes
    }

    pub(crate) fn entry(&self, player: PlayerId) -> Option<&Entry> {
        Some(&self.entries[*self.index.get(&player)?])
    }

    pub(crate) fn score(&self, entry: &Entry) -> f64 {
        f64::from(entry.points) / if self.is_arena() { 1.0 } else { 2.0 }
    }

    /// Whether their next game counts double.
    pub(crate) fn is_on_streak(&self, entry: &Entry) -> bool {
        self.is_arena() && arena::is_on_streak(entry)
    }

    /// The leader first.
    pub(crate) fn standings(&self) -> &[Standing] {
        self.standings.get_or_init(|| {
            let key = |(number, entry): (usize, &Entry)| {
                let tie_break = match self.is_arena() {
                    true => entry.performance_sum / i64::from(entry.results.played().max(1)),
                    false => league::tie_break(&self.fixtures, &self.entries, number),
                };
                (Reverse((entry.points, tie_break)), Reverse(entry.rating()), number)
            };
            let mut keys: Vec<_> = self.entries.iter().enumerate().map(key).collect();
            keys.sort_unstable();
            let unit = if self.is_arena() { 1.0 } else { 0.25 };
            let standing = |&(result, _, entry): &(Reverse<(u32, i64)>, _, usize)| Standing {
                place: 1 + keys.partition_point(|key| key.0 < result),
                entry,
                tie_break: result.0.1 as f64 * unit,
            };
            keys.iter().map(standing).collect()
        })
    }

    pub(crate) fn check_can_join(&self, entrant: Entrant, now: Time) -> Result<(), Refusal> {
        let is_back = entrant.player.is_some_and(|player| self.index.contains_key(&player));
        let most = if self.is_arena() { MAX_IN_ARENA } else { MAX_IN_LEAGUE };
        match () {
            () if entrant.bot && !self.charter.allows_bots => refuse!(no_bots_here),
            () if entrant.guest && self.charter.plan.stakes().rated => refuse!(guests_unrated),
            () if is_back && !self.is_arena() => refuse!(withdrawn_from_league),
            () if self.started.is_some() && now >= self.ends() => refuse!(entry_closed),
            () if !is_back && self.entries.len() >= most => refuse!(gathering_full, most),
            () => Ok(()),
        }
    }

    /// The games that should begin now, each with the player who moves first in front.
    pub(super) fn pairings(
        &self,
        availability: impl Fn(PlayerId) -> Availability,
        [watching_since, now]: [Time; 2],
    ) -> Vec<[PlayerId; 2]> {
        let players = |fixture: &Fixture| fixture.entries.map(|entry| self.entries[entry].player);
        match self.charter.kind {
            _ if self.started.is_none() => Vec::new(),
            TournamentKind::Arena if now + self.charter.closing_time() >= self.ends() => Vec::new(),
            TournamentKind::Arena => {
                let ranked: Vec<&Entry> =
                    self.standings().iter().map(|own| &self.entries[own.entry]).collect();
                arena::pairings(&ranked, availability, now)
            }
            // Slow games are all played at once.
            TournamentKind::League if self.is_slow() => self
                .fixtures
                .iter()
                .filter(|fixture| fixture.state == FixtureState::Waiting)
                .map(players)
                .collect(),
            TournamentKind::League => {
                league::ready(&self.fixtures, &self.entries, availability, [watching_since, now])
                    .into_iter()
                    .map(players)
                    .collect()
            }
        }
    }

    /// Whether a league has had all its games.
    pub(super) fn is_played_out(&self) -> bool {
        !self.fixtures.is_empty()
            && self
                .fixtures
                .iter()
                .all(|fixture| matches!(fixture.state, FixtureState::Done { .. }))
    }

    pub(super) fn forget_standings(&mut self) {
        self.standings.take();
    }

    pub(super) fn start(&mut self, at: Time) {
        self.started = Some(at);
        if !self.is_arena() {
            self.fixtures = league::fixtures(self.entries.len());
        }
    }

    pub(super) fn join(&mut self, player: PlayerId, entrant: Entrant) {
        if let Some(&entry) = self.index.get(&player) {
            self.entries[entry].withdrawn = None;
            self.entries[entry].entrant.bot |= entrant.bot;
            return;
        }
        let entry = self.entries.len();
        self.index.insert(player, entry);
        self.entries.push(Entry::new(player, entrant));
        if self.started.is_some() && !self.is_arena() {
            self.fixtures.extend(league::late_fixtures(entry));
            self.forfeit_withdrawn();
        }
    }

    pub(super) fn leave(&mut self, player: PlayerId, at: Time) {
        let Some(&entry) = self.index.get(&player) else { return };
        if self.started.is_none() {
            self.entries.remove(entry);
            self.index = self.entries.iter().map(|entry| entry.player).zip(0..).collect();
            return;
        }
        self.entries[entry].withdrawn = Some(at);
        match self.charter.arena_clock() {
            Some(clock) => arena::pause(&mut self.entries[entry], clock, at),
            None => self.forfeit_withdrawn(),
        }
    }

    /// Gives to their opponents the games that those who have withdrawn have not begun.
    fn forfeit_withdrawn(&mut self) {
        for fixture in
            self.fixtures.iter_mut().filter(|fixture| fixture.state == FixtureState::Waiting)
        {
            let is_in = fixture.entries.map(|entry| self.entries[entry].withdrawn.is_none());
            if is_in != [true; 2] {
                let outcomes = is_in.map(|is_in| if is_in { Outcome::Won } else { Outcome::Lost });
                fixture.state = FixtureState::Done {
                    id: None,
                    half_points: outcomes.map(Outcome::half_points),
                };
                for (entry, outcome) in fixture.entries.into_iter().zip(outcomes) {
                    self.entries[entry].points += outcome.half_points();
                    self.entries[entry].results.add(outcome);
                }
            }
        }
    }

    fn pair_of(&self, players: &[PlayerId]) -> Option<[usize; 2]> {
        let [first, second] = players else { return None };
        Some([*self.index.get(first)?, *self.index.get(second)?])
    }

    fn set_fixture(&mut self, pair: [usize; 2], state: FixtureState) {
        self.fixtures
            .iter_mut()
            .filter(|fixture| fixture.entries == pair)
            .for_each(|fixture| fixture.state = state);
    }

    pub(super) fn pair(&mut self, id: MatchId, players: &[PlayerId]) -> Option<()> {
        let pair = self.pair_of(players)?;
        self.set_fixture(pair, FixtureState::Playing(id));
        for (seat, firsts) in [1, -1].into_iter().enumerate() {
            let entry = &mut self.entries[pair[seat]];
            (entry.playing, entry.last_opponent) = (Some(id), Some(players[1 - seat]));
            entry.firsts += firsts;
        }
        Some(())
    }

    pub(super) fn score_game(
        &mut self,
        id: MatchId,
        players: &[PlayerId],
        result: Option<&GameResult>,
        at: Time,
    ) -> Option<()> {
        let (pair, is_arena) = (self.pair_of(players)?, self.is_arena());
        let half_points = [0, 1].map(|seat| result.map_or(0, |result| result.half_points(seat)));
        self.set_fixture(pair, FixtureState::Done { id: Some(id), half_points });
        for seat in [0, 1] {
            let (opponent, entry) =
                (self.entries[pair[1 - seat]].rating(), &mut self.entries[pair[seat]]);
            entry.playing.take_if(|own| *own == id);
            entry.free_since = entry.free_since.max(at);
            let Some(result) = result.filter(|result| result.outcome(seat) != Outcome::Aborted)
            else {
                continue;
            };
            let outcome = result.outcome(seat);
            entry.points +=
                if is_arena { arena::points(entry, result, seat) } else { half_points[seat] };
            entry.results.add(outcome);
            entry.performance_sum += arena::performance(outcome, opponent);
            entry.streak = if outcome == Outcome::Won { entry.streak + 1 } else { 0 };
            entry.has_drawn_since_win =
                outcome == Outcome::Draw || (entry.has_drawn_since_win && outcome == Outcome::Lost);
            entry.absences = if result.was_absent(seat) { entry.absences + 1 } else { 0 };
            if entry.absences >= if is_arena { 1 } else { MAX_ABSENCES } {
                entry.withdrawn.get_or_insert(at);
            }
        }
        self.forfeit_withdrawn();
        Some(())
    }
}
