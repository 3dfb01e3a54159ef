//! One player's finished games, added up. It is stored, so fields may be added but never changed.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::push_latest;
use crate::game::{AnyGame, GameOption};
use crate::matches::{Level, Listing, Mode, Outcome, PlayerId, Rival};

const TIMES_KEPT: usize = 24;
const TIMES_IN_MEAN: usize = 12;
const CHANGES_KEPT: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub(crate) struct Results {
    pub(crate) won: u32,
    pub(crate) drawn: u32,
    pub(crate) lost: u32,
}

impl Results {
    pub(crate) fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Won => self.won += 1,
            Outcome::Draw => self.drawn += 1,
            Outcome::Lost => self.lost += 1,
            Outcome::Playing | Outcome::Aborted => {}
        }
    }

    pub(crate) fn played(self) -> u32 {
        self.won + self.drawn + self.lost
    }
}

impl std::ops::AddAssign for Results {
    fn add_assign(&mut self, other: Self) {
        self.won += other.won;
        self.drawn += other.drawn;
        self.lost += other.lost;
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Opponent {
    Nobody,
    /// A duel's solver, or the level at which the computer raced.
    Computer(String),
    Ghosts,
    People,
    /// On a shared board.
    Team,
}

/// The games on one kind of board against one kind of opponent.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Line {
    pub(crate) game: String,
    /// The label of a standard board. All others count as one.
    pub(crate) board: Option<String>,
    pub(crate) opponent: Opponent,
    pub(crate) results: Results,
    /// Those with no help, on a board that the player had not seen.
    unaided: Results,
    /// Wins in a row.
    pub(crate) streak: u32,
    pub(crate) best_streak: u32,
    pub(crate) best_ms: Option<u64>,
    /// The latest unaided solves.
    pub(crate) times_ms: VecDeque<u64>,
}

impl Line {
    pub(crate) fn mean_ms(&self) -> Option<u64> {
        let latest = self.times_ms.iter().rev().take(TIMES_IN_MEAN);
        latest.clone().sum::<u64>().checked_div(latest.len() as u64)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) lines: Vec<Line>,
    /// For each game, the latest changes of rating.
    pub(crate) rating_changes: BTreeMap<String, VecDeque<i32>>,
    /// The release that passed over a game from a later one. Any other adds up afresh.
    pub(crate) incomplete_in: Option<String>,
}

impl Tally {
    pub(crate) fn add(&mut self, player: PlayerId, listing: &Listing) {
        let (Some(seat), Some(ending)) = (listing.seat_of(player), &listing.ending) else { return };
        let outcome = Outcome::of(ending, seat);
        let opponent = match &listing.mode {
            _ if outcome == Outcome::Aborted => return,
            Mode::Problem(_) => return,
            Mode::Solo => Opponent::Nobody,
            Mode::Computer { level } => Opponent::Computer(level.clone()),
            Mode::Ghost(Rival::Computer(level)) => Opponent::Computer(level.word().into()),
            Mode::Ghost(Rival::Recorded { .. }) => Opponent::Ghosts,
            Mode::Versus(terms) if terms.coop => Opponent::Team,
            Mode::Versus(_) => Opponent::People,
        };
        if let Some(&change) = listing.rating_changes.get(seat) {
            let changes = self.rating_changes.entry(listing.game.clone()).or_default();
            push_latest(changes, change, CHANGES_KEPT);
        }
        let line = self.line(listing, opponent);
        line.results.add(outcome);
        line.streak = if outcome == Outcome::Won { line.streak + 1 } else { 0 };
        line.best_streak = line.best_streak.max(line.streak);
        if listing.is_aided == Some(true) {
            return;
        }
        line.unaided.add(outcome);
        if listing.is_solve() && !listing.is_too_easy && line.board.is_some() {
            let time = listing.elapsed_ms;
            line.best_ms = Some(line.best_ms.map_or(time, |best| best.min(time)));
            push_latest(&mut line.times_ms, time, TIMES_KEPT);
        }
    }

    fn line(&mut self, listing: &Listing, opponent: Opponent) -> &mut Line {
        let is_standard = |game: &dyn AnyGame| {
            game.variant(&GameOption::words(&listing.label))
                .is_ok_and(|variant| variant.is_standard)
        };
        let is_known =
            |line: &Line| line.game == listing.game && line.board.as_ref() == Some(&listing.label);
        let board = (self.lines.iter().any(is_known)
            || listing.find_game().is_some_and(is_standard))
        .then(|| listing.label.clone());
        let is_same = |line: &Line| {
            line.game == listing.game && line.board == board && line.opponent == opponent
        };
        let place = self.lines.iter().position(is_same).unwrap_or_else(|| {
            let (results, unaided, times_ms) = Default::default();
            let (game, streak, best_streak, best_ms) = (listing.game.clone(), 0, 0, None);
            self.lines.push(Line {
                game,
                board,
                opponent,
                results,
                unaided,
                streak,
                best_streak,
                best_ms,
                times_ms,
            });
            self.lines.len() - 1
        });
        &mut self.lines[place]
    }

    /// With no help, on a standard board.
    pub(crate) fn has_beaten(&self, game: &dyn AnyGame, level: Level) -> bool {
        let draws_count = game.is_unbeatable(level.word());
        self.lines.iter().any(|line| {
            line.game == game.info().name
                && line.board.is_some()
                && matches!(&line.opponent, Opponent::Computer(own) if own == level.word())
                && (line.unaided.won > 0 || draws_count && line.unaided.drawn > 0)
        })
    }

    /// How long the player takes over a kind of board.
    pub(crate) fn usual_ms(&self, game: &dyn AnyGame, label: &str) -> Option<u64> {
        let is_same =
            |line: &&Line| line.game == game.info().name && line.board.as_deref() == Some(label);
        self.lines.iter().filter(is_same).max_by_key(|line| line.times_ms.len())?.mean_ms()
    }
}
