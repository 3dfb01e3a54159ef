//! Pairings and scores, against published tables and plain recounts.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::RngExt;

use super::*;
use crate::game::{Solvers, random};
use crate::matches::{Ending, Entrant, GameRequest, GatheringId, MatchId, PlayerId, Reason, Time};

/// FIDE's Berger tables.
const BERGER: [(usize, &str); 5] = [
    (4, "1-4 2-3/4-3 1-2/2-4 3-1"),
    (6, "1-6 2-5 3-4/6-4 5-3 1-2/2-6 3-1 4-5/6-5 1-4 2-3/3-6 4-2 5-1"),
    (
        8,
        "1-8 2-7 3-6 4-5/8-5 6-4 7-3 1-2/2-8 3-1 4-7 5-6/8-6 7-5 1-4 2-3/3-8 4-2 5-1 6-7/\
         8-7 1-6 2-5 3-4/4-8 5-3 6-2 7-1",
    ),
    (
        10,
        "1-10 2-9 3-8 4-7 5-6/10-6 7-5 8-4 9-3 1-2/2-10 3-1 4-9 5-8 6-7/10-7 8-6 9-5 1-4 2-3/\
         3-10 4-2 5-1 6-9 7-8/10-8 9-7 1-6 2-5 3-4/4-10 5-3 6-2 7-1 8-9/10-9 1-8 2-7 3-6 4-5/\
         5-10 6-4 7-3 8-2 9-1",
    ),
    (
        12,
        "1-12 2-11 3-10 4-9 5-8 6-7/12-7 8-6 9-5 10-4 11-3 1-2/2-12 3-1 4-11 5-10 6-9 7-8/\
         12-8 9-7 10-6 11-5 1-4 2-3/3-12 4-2 5-1 6-11 7-10 8-9/12-9 10-8 11-7 1-6 2-5 3-4/\
         4-12 5-3 6-2 7-1 8-11 9-10/12-10 11-9 1-8 2-7 3-6 4-5/5-12 6-4 7-3 8-2 9-1 10-11/\
         12-11 1-10 2-9 3-8 4-7 5-6/6-12 7-5 8-4 9-3 10-2 11-1",
    ),
];

struct Run {
    gathering: Gathering,
    now: Time,
    games: u64,
}

impl Run {
    /// Players are numbered from 1. With no kind it is a table.
    fn new(kind: Option<TournamentKind>, words: &str, players: i64) -> Self {
        let (request, now) =
            (GameRequest::parse(words, &Solvers::standard()).unwrap(), Time(1 << 40));
        let charter = kind.map(|kind| Charter::new(kind, &request, [now; 2], 30, true).unwrap());
        let opened = GatheringEvent::Opened { host: PlayerId(1), is_listed: true, charter };
        let mut run = Self {
            gathering: Gathering::open(GatheringId::from_lot(0), now, &opened).unwrap(),
            now,
            games: 0,
        };
        (1..=players).for_each(|player| run.join(player));
        run.apply(match kind {
            Some(_) => GatheringEvent::Started,
            None => GatheringEvent::Planned(Plan::for_table(&request).unwrap()),
        });
        run
    }

    fn apply(&mut self, event: GatheringEvent) {
        self.gathering.apply(self.gathering.seq + 1, self.now, &event).unwrap();
    }

    fn join(&mut self, player: i64) {
        self.apply(GatheringEvent::Joined(Entrant {
            player: Some(PlayerId(player)),
            bot: true,
            ..Entrant::COMPUTER
        }));
    }

    fn pairings(&self) -> Vec<Vec<i64>> {
        let pairs = self.gathering.pairings(|_| Availability::Free, [self.now; 2]);
        pairs.iter().map(|pair| pair.iter().map(|player| player.0).collect()).collect()
    }

    fn begin(&mut self, players: &[i64]) -> MatchId {
        self.games += 1;
        let id = MatchId::from_lot(self.games);
        self.apply(GatheringEvent::Paired {
            id,
            players: players.iter().copied().map(PlayerId).collect(),
        });
        id
    }

    fn end(&mut self, id: MatchId, reason: Reason, places: [u8; 2], moves: usize) {
        self.now = self.now + Duration::from_secs(1);
        self.apply(GatheringEvent::Scored {
            id,
            result: Some(GameResult { ending: Ending::new(reason, places.into()), moves }),
        });
    }

    fn play(&mut self, players: &[i64], places: [u8; 2]) {
        let id = self.begin(players);
        self.end(id, Reason::Played, places, 9);
    }

    fn tournament(&self) -> &Tournament {
        self.gathering.tournament().unwrap()
    }

    fn points(&self) -> Vec<u32> {
        self.tournament().entries.iter().map(|entry| entry.points).collect()
    }
}

const ARENA: Option<TournamentKind> = Some(TournamentKind::Arena);
const LEAGUE: Option<TournamentKind> = Some(TournamentKind::League);

#[test]
fn leagues_of_3_to_12_are_played_by_the_berger_tables() {
    for players in 3..=12_usize {
        let (_, table) =
            BERGER.iter().find(|(even, _)| *even == players.next_multiple_of(2)).unwrap();
        let pair = |pair: &str| {
            pair.split('-').map(|number| number.parse().unwrap()).collect::<Vec<i64>>()
        };
        let mut expected: Vec<(usize, Vec<i64>)> = (1..)
            .zip(table.split('/'))
            .flat_map(|(round, pairs)| pairs.split(' ').map(move |text| (round, pair(text))))
            .collect();
        expected.retain(|(_, pair)| !pair.contains(&(players as i64 + 1)));
        let mut run = Run::new(LEAGUE, "gomoku", players as i64);
        let fixtures = run.tournament().fixtures.iter();
        let made: Vec<(usize, Vec<i64>)> = fixtures
            .map(|own| (own.round.unwrap(), own.entries.map(|entry| entry as i64 + 1).into()))
            .collect();
        assert_eq!(made, expected);

        // However the games' ends fall, each player has theirs in that order.
        let (mut rng, mut playing, mut played) = (random(players as u64), Vec::new(), Vec::new());
        while run.gathering.next_due().is_none() {
            for pair in run.pairings() {
                playing.push(run.begin(&pair));
                played.push(pair);
            }
            let id = playing.swap_remove(rng.random_range(0..playing.len()));
            run.end(id, Reason::Played, [1, 2], 9);
        }
        for player in 1..=players as i64 {
            let own = |pair: &&Vec<i64>| pair.contains(&player);
            assert!(
                played.iter().filter(own).eq(expected.iter().map(|(_, pair)| pair).filter(own))
            );
        }
    }
}

#[test]
fn a_league_ends_whoever_enters_late_withdraws_or_stays_away() {
    for seed in 0..200 {
        let (mut rng, mut players, mut met) = (random(seed), 4, BTreeSet::new());
        let mut run = Run::new(LEAGUE, "gomoku", players);
        while !run.tournament().is_played_out() {
            let pair = run.pairings().swap_remove(0);
            assert!(met.insert(BTreeSet::from_iter(pair.clone())), "{pair:?} meet twice");
            let id = run.begin(&pair);
            match rng.random_range(0..8) {
                0 if players < 8 => {
                    players += 1;
                    run.join(players)
                }
                1 => run.apply(GatheringEvent::Left(PlayerId(rng.random_range(1..=players)))),
                _ => {}
            }
            run.end(
                id,
                if rng.random_bool(0.3) { Reason::Abandoned } else { Reason::Played },
                [1, 2],
                9,
            );
        }
        assert!(
            run.tournament()
                .entries
                .iter()
                .all(|entry| i64::from(entry.results.played()) == players - 1)
        );
    }
}

#[test]
fn a_league_breaks_ties_by_sonneborn_berger() {
    let mut run = Run::new(LEAGUE, "gomoku", 4);
    for (pair, places) in [
        ([1, 4], [2, 1]),
        ([2, 3], [1, 2]),
        ([4, 3], [1, 1]),
        ([1, 2], [1, 2]),
        ([2, 4], [1, 2]),
        ([3, 1], [2, 1]),
    ] {
        run.play(&pair, places);
    }
    let standings =
        run.tournament().standings().iter().map(|own| (own.place, own.entry + 1, own.tie_break));
    assert_eq!(
        standings.collect::<Vec<_>>(),
        [(1, 1, 2.5), (2, 2, 2.0), (3, 4, 2.25), (4, 3, 0.75)]
    );
}

#[test]
fn an_arena_doubles_a_streak_and_gives_nothing_for_an_idle_draw() {
    let mut run = Run::new(ARENA, "gomoku", 2);
    for (reason, places, moves, points) in [
        (Reason::Played, [1, 2], 9, [2, 0]),
        (Reason::Played, [1, 2], 9, [4, 0]),
        (Reason::Played, [1, 2], 9, [8, 0]),
        (Reason::Agreed, [1, 1], 20, [10, 1]),
        (Reason::Agreed, [1, 1], 59, [10, 1]),
        (Reason::Agreed, [1, 1], 60, [11, 2]),
        (Reason::Played, [1, 1], 9, [12, 3]),
        (Reason::Played, [1, 2], 9, [14, 3]),
        (Reason::Agreed, [1, 1], 19, [14, 3]),
    ] {
        let id = run.begin(&[1, 2]);
        run.end(id, reason, places, moves);
        assert_eq!(run.points(), points);
    }
    assert_eq!(run.tournament().standings()[0].tie_break, f64::from(1500 + 4 * 500 / 9));
}

#[test]
fn an_arena_pairs_neighbours_but_not_the_last_opponent_unless_only_two_are_left() {
    let mut run = Run::new(ARENA, "gomoku", 4);
    assert_eq!(run.pairings(), [[1, 2], [3, 4]]);
    let other = run.begin(&[3, 4]);
    run.play(&[1, 2], [1, 2]);
    assert_eq!(run.pairings(), [[0; 2]; 0]);
    run.end(other, Reason::Played, [2, 1], 9);
    assert_eq!(run.pairings(), [[4, 1], [2, 3]]);

    run.apply(GatheringEvent::Left(PlayerId(3)));
    let id = run.begin(&[4, 1]);
    run.end(id, Reason::Abandoned, [2, 1], 0);
    run.play(&[1, 2], [1, 2]);
    assert_eq!(run.pairings(), [[2, 1]]);
    run.join(3);
    run.now = run.now + Duration::from_secs(7);
    assert_eq!(run.pairings(), [[0; 2]; 0], "a pause lasts ten seconds");
    run.now = run.now + Duration::from_secs(1);
    assert!(run.pairings()[0].contains(&3));
    run.now = run.tournament().ends() - Duration::from_secs(30);
    assert_eq!(run.pairings(), [[0; 2]; 0]);
}

#[test]
fn the_pairing_is_as_cheap_as_any_of_five_players() {
    fn least(left: &[usize], cost: &impl Fn(usize, usize) -> Option<i64>) -> i64 {
        let Some((&first, rest)) = left.split_first() else { return 0 };
        let paired = rest.iter().filter_map(|&other| {
            let others: Vec<usize> = rest.iter().copied().filter(|&own| own != other).collect();
            Some(cost(first, other)? + least(&others, cost))
        });
        paired.fold(100 + least(rest, cost), i64::min)
    }
    let mut rng = random(1);
    for _ in 0..500 {
        let costs: [[i64; 5]; 5] =
            std::array::from_fn(|_| std::array::from_fn(|_| rng.random_range(0..60)));
        let cost = |one: usize, other: usize| Some(costs[one][other]).filter(|&cost| cost < 40);
        let pairs = pairing::cheapest(5, cost, |_| 100);
        let total: i64 = pairs.iter().map(|&[one, other]| cost(one, other).unwrap() - 200).sum();
        assert_eq!(500 + total, least(&[0, 1, 2, 3, 4], &cost));
    }
}

#[test]
fn at_a_table_the_winner_stays_on_and_a_shared_board_goes_round() {
    let next = |run: &Run| -> Vec<i64> {
        run.gathering
            .table()
            .unwrap()
            .next_players(|_| Availability::Free)
            .unwrap()
            .iter()
            .map(|player| player.0)
            .collect()
    };
    let mut run = Run::new(None, "gomoku", 3);
    for (players, places) in
        [([2, 1], [1, 2]), ([3, 2], [1, 1]), ([1, 3], [2, 1]), ([2, 3], [1, 2])]
    {
        assert_eq!(next(&run), players);
        run.play(&players, places);
    }
    assert_eq!(next(&Run::new(None, "maze", 32)).len(), 32);
    let mut run = Run::new(None, "mines coop", 10);
    let id = run.begin(&next(&run));
    let ending = Ending { reason: Reason::Played, places: vec![1; 8], is_team: true };
    run.apply(GatheringEvent::Scored { id, result: Some(GameResult { ending, moves: 1 }) });
    assert_eq!(next(&run), [9, 10, 1, 2, 3, 4, 5, 6]);
}
