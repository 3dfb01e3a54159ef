//! An arena's points and pairings, after those of Lichess.

use std::time::Duration;

use super::entry::{Availability, Entry, GameResult};
use super::pairing;
use crate::game::TimeControl;
use crate::matches::{Outcome, PlayerId, Reason, Time};

/// After so many wins in a row, games count double.
const STREAK: u32 = 2;
const SHORTEST_DRAW: usize = 20;
const SHORTEST_REPEATED_DRAW: usize = 60;
/// For a person to see how their game has ended.
const REST: Duration = Duration::from_secs(2);
const PAUSES_FORGOTTEN_AFTER: Duration = Duration::from_secs(20 * 60);
/// Far more than any pairing costs.
const COST_OF_WAITING: i64 = 1 << 40;

/// The rules against idle draws are for agreed ones, since a small board is soon full.
pub(super) fn points(entry: &Entry, result: &GameResult, seat: usize) -> u32 {
    let shortest = if entry.has_drawn_since_win { SHORTEST_REPEATED_DRAW } else { SHORTEST_DRAW };
    if result.ending.reason == Reason::Agreed && result.moves < shortest {
        return 0;
    }
    result.half_points(seat) * if is_on_streak(entry) { 2 } else { 1 }
}

pub(super) fn is_on_streak(entry: &Entry) -> bool {
    entry.streak >= STREAK
}

pub(super) fn performance(outcome: Outcome, opponent_rating: i64) -> i64 {
    opponent_rating + 500 * (i64::from(outcome.half_points()) - 1)
}

/// For how long before the end no game begins.
pub(super) fn closing_time(clock: TimeControl) -> Duration {
    (clock.initial() / 2).clamp(Duration::from_secs(30), Duration::from_secs(120))
}

/// Each pause makes the next longer, so that pausing is no way to avoid an opponent.
pub(super) fn pause(entry: &mut Entry, clock: TimeControl, at: Time) {
    let earlier =
        if at.since(entry.pauses.1) < PAUSES_FORGOTTEN_AFTER { entry.pauses.0 } else { 0 };
    let game_seconds = clock.seconds + 40 * clock.increment;
    let wait =
        Duration::from_secs((earlier.saturating_mul(game_seconds) / 15).clamp(10, 120).into());
    (entry.pauses, entry.free_since) = ((earlier + 1, at), at + wait);
}

/// `ranked` is every entry, the leader first. The first of each pair moves first.
pub(super) fn pairings(
    ranked: &[&Entry],
    availability: impl Fn(PlayerId) -> Availability,
    now: Time,
) -> Vec<[PlayerId; 2]> {
    let (mut waiting, mut active) = (Vec::new(), 0);
    for (rank, &entry) in (0_i64..).zip(ranked).filter(|(_, entry)| entry.withdrawn.is_none()) {
        let (available, rest) =
            (availability(entry.player), if entry.entrant.bot { Duration::ZERO } else { REST });
        // Somebody who is in a game outside the arena may be long.
        active += usize::from(available == Availability::Free || entry.playing.is_some());
        if available == Availability::Free
            && entry.playing.is_none()
            && now >= entry.free_since + rest
        {
            waiting.push((rank, entry));
        }
    }
    let cost = |one: usize, other: usize| {
        let ((rank, one), (other_rank, other)) = (waiting[one], waiting[other]);
        let have_just_met =
            one.last_opponent == Some(other.player) || other.last_opponent == Some(one.player);
        let factor = 2000 - 1700 * rank / (ranked.len() as i64 - 1);
        (!have_just_met || active == 2)
            .then(|| (other_rank - rank) * factor + (one.rating() - other.rating()).abs())
    };
    // Whoever has waited longest is the last to be left out.
    let cost_of_waiting = |place: usize| {
        COST_OF_WAITING
            + now.since(waiting[place].1.free_since).as_millis().min(600_000) as i64 * 10_000
    };
    let seated = |pair: [usize; 2]| {
        let mut pair = pair.map(|place| waiting[place].1);
        pair.sort_by_key(|entry| entry.firsts);
        pair.map(|entry| entry.player)
    };
    pairing::cheapest(waiting.len(), cost, cost_of_waiting).into_iter().map(seated).collect()
}
