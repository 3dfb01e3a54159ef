//! A league's fixtures: who meets whom, in what order, and which can begin.

use std::time::Duration;

use super::entry::{Availability, Entry};
use crate::matches::{MatchId, PlayerId, Time};

/// For a person to see how their game has ended.
const REST: Duration = Duration::from_secs(5);
/// How long a fixture waits for somebody who is offline or busy, before it begins without them.
const ABSENCE_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug, Clone)]
pub(crate) struct Fixture {
    /// From 1. A late entrant's fixtures have none, and are played when both are idle.
    pub(crate) round: Option<usize>,
    /// Places in the order of entry. The first moves first.
    pub(crate) entries: [usize; 2],
    pub(crate) state: FixtureState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FixtureState {
    Waiting,
    Playing(MatchId),
    /// With no match if somebody had withdrawn.
    Done {
        id: Option<MatchId>,
        half_points: [u32; 2],
    },
}

/// The Berger table. An odd number is made even by a player whom it is a bye to meet.
pub(super) fn fixtures(players: usize) -> Vec<Fixture> {
    let (half, mut fixtures) = (players.div_ceil(2), Vec::new());
    let last = (2 * half).saturating_sub(1);
    for round in 0..last {
        let moved = |number: usize| (number + round * half) % last;
        let first = if round % 2 == 0 { [moved(0), last] } else { [last, moved(0)] };
        let pairs =
            [first].into_iter().chain((1..half).map(|board| [moved(board), moved(last - board)]));
        let played = pairs.filter(|pair| !pair.contains(&players));
        fixtures.extend(played.map(|entries| Fixture {
            round: Some(round + 1),
            entries,
            state: FixtureState::Waiting,
        }));
    }
    fixtures
}

/// Against each of those who entered before.
pub(super) fn late_fixtures(entry: usize) -> impl Iterator<Item = Fixture> {
    (0..entry).map(move |other| Fixture {
        round: None,
        entries: if (entry + other).is_multiple_of(2) { [entry, other] } else { [other, entry] },
        state: FixtureState::Waiting,
    })
}

/// Sonneborn-Berger, in quarter points.
pub(super) fn tie_break(fixtures: &[Fixture], entries: &[Entry], entry: usize) -> i64 {
    let share = |fixture: &Fixture| {
        let seat = fixture.entries.iter().position(|&own| own == entry)?;
        let FixtureState::Done { half_points, .. } = fixture.state else { return None };
        Some(i64::from(half_points[seat] * entries[fixture.entries[1 - seat]].points))
    };
    fixtures.iter().filter_map(share).sum()
}

/// In a league played in real time, each player has their rounds in order, and nobody waits for the
/// rest of a round. Nobody counts as absent from before `watching_since`.
pub(super) fn ready<'a>(
    fixtures: &'a [Fixture],
    entries: &[Entry],
    availability: impl Fn(PlayerId) -> Availability,
    [watching_since, now]: [Time; 2],
) -> Vec<&'a Fixture> {
    let (mut is_behind, mut is_taken) = (
        vec![false; entries.len()],
        entries.iter().map(|entry| entry.playing.is_some()).collect::<Vec<_>>(),
    );
    let mut ready = Vec::new();
    for fixture in fixtures.iter().filter(|fixture| fixture.state == FixtureState::Waiting) {
        let pair = fixture.entries.map(|entry| &entries[entry]);
        let is_next = fixture
            .entries
            .iter()
            .all(|&entry| !is_taken[entry] && (fixture.round.is_none() || !is_behind[entry]));
        let free_since = pair[0].free_since.max(pair[1].free_since);
        let begins = match pair.iter().all(|entry| availability(entry.player) == Availability::Free)
        {
            true if pair.iter().all(|entry| entry.entrant.bot) => free_since,
            true => free_since + REST,
            false => free_since.max(watching_since) + ABSENCE_TIMEOUT,
        };
        for entry in fixture.entries {
            is_behind[entry] = true;
            is_taken[entry] |= is_next;
        }
        ready.extend((is_next && now >= begins).then_some(fixture));
    }
    ready
}
