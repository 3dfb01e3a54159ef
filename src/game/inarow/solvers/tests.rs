//! Tests of the players against plain minimax and against each other.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::game::{Rules, Side};
use crate::grid::Size;

fn empty(side: usize, k: usize) -> Board {
    Board::new(Size::new(side, side), k, Rule::Freestyle).unwrap()
}

fn after(board: &Board, pos: Pos) -> Board {
    let mut next = board.clone();
    next.place(pos).unwrap();
    next
}

fn choose(level: &str, board: &Board, seed: u64) -> Choice {
    let mut search = Search::new().with_nodes(2_000).with_seed(seed);
    Solvers::standard().inarow().get(level).unwrap().choose(board, &mut search).unwrap()
}

/// Plain minimax over the rules, for every reachable position: 10 less the moves to a win.
fn solve(board: &Board, values: &mut HashMap<Vec<String>, (Board, i32)>) -> i32 {
    if board.turn().is_none() {
        return if board.winner().is_some() { -10 } else { 0 };
    }
    if let Some((_, value)) = values.get(&board.rows()) {
        return *value;
    }
    let best = board.free_cells().map(|pos| -solve(&after(board, pos), values)).max().unwrap();
    values.insert(board.rows(), (board.clone(), best - best.signum()));
    best - best.signum()
}

#[test]
fn expert_proves_every_3x3_position_and_takes_the_quickest_win() {
    let mut values = HashMap::new();
    solve(&empty(3, 3), &mut values);
    assert_eq!(values.len(), 4_520);
    for (board, value) in values.clone().into_values() {
        for seed in 0..3 {
            let choice = choose("expert", &board, seed);
            let reached = -solve(&after(&board, choice.best()), &mut values);
            assert_eq!(reached - reached.signum(), value, "{:?}", board.rows());
            assert_eq!(
                choice.value(),
                Some([Value::Loss, Value::Draw, Value::Win][(value.signum() + 1) as usize])
            );
        }
    }
}

#[test]
fn expert_never_loses_to_any_line_from_either_side() {
    fn lines(board: &Board, expert: Side, seed: u64) -> usize {
        match board.turn() {
            None => {
                assert_ne!(board.winner(), Some(expert.other()), "{:?}", board.rows());
                1
            }
            Some(side) if side == expert => {
                lines(&after(board, choose("expert", board, seed).best()), expert, seed)
            }
            Some(_) => {
                board.free_cells().map(|pos| lines(&after(board, pos), expert, seed + 1)).sum()
            }
        }
    }
    for (side, seed) in
        [Side::X, Side::O].into_iter().flat_map(|side| (0..5).map(move |seed| (side, seed)))
    {
        assert!(lines(&empty(3, 3), side, seed) > 50);
    }
}

#[test]
fn every_level_varies_its_opening() {
    for level in ["easy", "medium", "hard", "expert"] {
        for board in [empty(3, 3), empty(15, 5)] {
            let openings: HashSet<_> =
                (0..20).map(|seed| choose(level, &board, seed).best()).collect();
            assert!(openings.len() > 1, "{level} on {}", board.size());
        }
    }
}

/// The wins and losses of `strong`, which moves first in every other game.
fn tally(strong: &str, weak: &str, start: &Board, games: u64) -> (u64, u64) {
    let mut tally = (0, 0);
    for game in 0..games {
        let (mut board, strong_side) = (start.clone(), Side::of_seat(game as usize % 2));
        while let Some(side) = board.turn() {
            let seed = game * 1000 + board.free_cells().count() as u64;
            board
                .place(choose(if side == strong_side { strong } else { weak }, &board, seed).best())
                .unwrap();
        }
        tally.0 += u64::from(board.winner() == Some(strong_side));
        tally.1 += u64::from(board.winner() == Some(strong_side.other()));
    }
    tally
}

#[test]
fn each_level_clearly_beats_the_one_below() {
    for pair in ["random", "easy", "medium", "hard", "expert"].windows(2) {
        for (board, games, least_wins) in [(empty(3, 3), 200, 10), (empty(11, 5), 16, 8)] {
            let (wins, losses) = tally(pair[1], pair[0], &board, games);
            println!("{pair:?} on {}: {wins}-{losses} of {games}", board.size());
            assert!(
                wins >= least_wins && wins >= 2 * losses,
                "{pair:?} on {}: {wins}-{losses}",
                board.size()
            );
        }
    }
}

#[test]
fn every_level_plays_renju_to_the_end_and_two_levels_up_is_stronger() {
    let board = Board::new(Size::new(11, 11), 5, Rule::Renju).unwrap();
    for (strong, weak) in
        [("medium", "random"), ("level=3", "level=1"), ("level=6", "level=4"), ("level=7", "easy")]
    {
        let (wins, losses) = tally(strong, weak, &board, 30);
        assert!(wins > 2 * losses, "{strong} against {weak}: {wins}-{losses}");
    }
}

#[test]
fn under_exact_a_sixth_stone_is_no_win_and_no_threat() {
    let mut board = Board::new(Size::new(15, 15), 5, Rule::Exact).unwrap();
    for col in [0, 1, 2, 4, 5] {
        board = after(&after(&board, Pos::new(7, col)), Pos::new(col * 2, 14));
    }
    assert_eq!(choose("expert", &board, 0).value(), None);
}

#[test]
fn known_values_are_proved_and_nothing_else_is_claimed() {
    let value = |width, height, k| {
        let board = Board::new(Size::new(width, height), k, Rule::Freestyle).unwrap();
        Engine.choose(&board, &mut Search::new().with_nodes(400_000)).unwrap().value()
    };
    for (width, height, k) in [(4, 3, 3), (4, 4, 3), (6, 5, 4)] {
        assert_eq!(value(width, height, k), Some(Value::Win), "{width}x{height} k={k}");
    }
    for (width, height, k) in [(3, 3, 3), (4, 4, 4), (5, 4, 4), (6, 4, 4), (5, 5, 4), (5, 5, 5)] {
        assert_eq!(value(width, height, k), Some(Value::Draw), "{width}x{height} k={k}");
    }
    assert_eq!([value(15, 15, 5), value(7, 7, 5)], [None, None]);
}

/// Minimax over the rules for the value alone, so it stops at the first winning move.
///
/// `played` has a bit for each side and cell taken since the root, and is the key in `known`.
fn minimax_value(board: &Board, played: u64, known: &mut HashMap<u64, Value>) -> Value {
    let Some(side) = board.turn() else {
        return if board.winner().is_some() { Value::Loss } else { Value::Draw };
    };
    if board.free_cells().any(|pos| board.line_through(pos, side).is_some()) {
        return Value::Win;
    }
    let mut best = Value::Loss;
    for pos in board.free_cells() {
        let played = played | 1 << (2 * board.size().index(pos) + side.index());
        let reply = known
            .get(&played)
            .copied()
            .unwrap_or_else(|| minimax_value(&after(board, pos), played, known));
        known.insert(played, reply);
        best = best.max(for_the_other_side(reply));
        if best == Value::Win {
            break;
        }
    }
    best
}

fn for_the_other_side(value: Value) -> Value {
    [Value::Win, Value::Draw, Value::Loss][value as usize]
}

#[test]
fn what_is_proved_agrees_with_plain_minimax() {
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};

    let (mut rng, mut proved) = (rand::rngs::SmallRng::seed_from_u64(1), [0; 3]);
    for round in 0..400 {
        let (size, rule) = (
            Size::new(rng.random_range(4..7), rng.random_range(3..5)),
            [Rule::Freestyle, Rule::Exact][round % 2],
        );
        let mut board = Board::new(size, rng.random_range(3..=4), rule).unwrap();
        // Every tenth is too large to be searched in full, and goes to the prover.
        let free = if round % 10 == 0 { 11 } else { 7 };
        while let Some(side) = board.turn().filter(|_| board.free_cells().count() > free) {
            let quiet = board.free_cells().filter(|&pos| board.line_through(pos, side).is_none());
            let pos = quiet.choose(&mut rng).or(board.free_cells().next()).unwrap();
            board = after(&board, pos);
        }
        if board.turn().is_none() {
            continue;
        }
        let moves: Vec<Pos> = board.free_cells().collect();
        let value_of = |board: &Board| minimax_value(board, 0, &mut HashMap::new());
        let expected = value_of(&board);
        let by_engine = Engine
            .choose(&board, &mut Search::new())
            .map(|choice| (choice.value().unwrap(), choice.best()));
        let by_prover =
            proof::Prover::new(&board).map(|mut prover| prover.solve(&moves, &mut Search::new()));
        for (value, best) in by_prover.into_iter().chain([by_engine]).map(Result::unwrap) {
            assert_eq!(
                [value, for_the_other_side(value_of(&after(&board, best)))],
                [expected; 2],
                "{board:?}"
            );
        }
        proved[expected as usize] += 1;
    }
    assert!(proved.iter().all(|&count| count > 10), "{proved:?}");
}

#[test]
fn a_proved_win_on_a_large_board_is_won_against_the_engine_itself() {
    let mut proofs = 0;
    for (seed, rule) in (0..9).zip(Rule::ALL.into_iter().cycle()) {
        let (mut board, mut winner) = (Board::new(Size::new(13, 13), 5, rule).unwrap(), None);
        while let Some(side) = board.turn() {
            let level = if board.free_cells().count() > 160 { "easy" } else { "expert" };
            let choice = choose(level, &board, seed * 1_000 + board.free_cells().count() as u64);
            winner = winner.or((choice.value() == Some(Value::Win)).then_some(side));
            board = after(&board, choice.best());
        }
        assert_eq!(board.winner(), winner);
        proofs += usize::from(winner.is_some());
    }
    assert!(proofs > 4);
}

#[test]
fn every_length_of_line_is_played_to_the_end() {
    for (k, rule) in [
        (2, Rule::Exact),
        (3, Rule::Exact),
        (6, Rule::Freestyle),
        (9, Rule::Exact),
        (19, Rule::Exact),
    ] {
        let mut board = Board::new(Size::new(19, 7), k, rule).unwrap();
        while let Some(side) = board.turn() {
            let choice = Engine.choose(&board, &mut Search::new().with_nodes(200)).unwrap();
            let wins = |pos| board.line_through(pos, side).is_some();
            assert_eq!(wins(choice.best()), board.free_cells().any(wins), "{board:?}");
            board = after(&board, choice.best());
        }
    }
}
