//! The engine's incremental state against fresh computation, and its play under renju.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::network::Network;
use super::position::cell_at;
use super::*;
use crate::game::vectors::Vectors;
use crate::game::{Rules, Side, Status};
use crate::grid::Size;

fn empty(side: usize, rule: Rule) -> Board {
    Board::new(Size::new(side, side), 5, rule).unwrap()
}

/// Plays and takes back random moves, and hands each position to `check`. Black's stones crowd together.
fn wander(start: &Board, steps: usize, mut check: impl FnMut(&Board, &Position)) {
    let rng = &mut random(1);
    let (mut boards, mut position) = (vec![start.clone()], Position::new(start));
    for _ in 0..steps {
        let mut board = boards[boards.len() - 1].clone();
        let is_apt =
            |pos: &Pos| board.mover() == Side::O || pos.distance(board.size().centre()) <= 4;
        let pos = board
            .legal_moves()
            .filter(is_apt)
            .choose(rng)
            .filter(|_| boards.len() < 2 || rng.random_bool(0.7));
        match pos.filter(|&pos| board.place(pos).is_ok() && board.turn().is_some()) {
            Some(pos) => {
                position.place(cell_at(pos));
                boards.push(board);
            }
            None => {
                for _ in 0..(boards.len() - 1).min(2) {
                    position.take_back();
                    boards.pop();
                }
            }
        }
        check(&boards[boards.len() - 1], &position);
    }
}

fn outputs(vectors: Vectors, network: &mut Network<'_>, position: &Position) -> (i32, Vec<i32>) {
    let mut moves = Vec::new();
    position.for_each_candidate(|cell| moves.push(cell.into()));
    (kernel::run(vectors, network, position, &mut moves), moves)
}

#[test]
fn every_kernel_follows_the_moves_to_what_portable_code_gives_afresh() {
    for start in [empty(15, Rule::Freestyle), empty(19, Rule::Renju), empty(9, Rule::Exact)] {
        let mut networks = Vectors::ALL.map(|_| Network::new(&WEIGHTS, &Position::new(&start)));
        let mut step = 0;
        wander(&start, 300, |board, position| {
            step += 1;
            // The network must also catch up over several moves.
            if step % 7 < 4 {
                let fresh = Position::new(board);
                assert_eq!(fresh.hash, position.hash);
                let expected =
                    outputs(Vectors::Portable, &mut Network::new(&WEIGHTS, &fresh), &fresh);
                for (vectors, network) in Vectors::ALL.into_iter().zip(&mut networks) {
                    assert_eq!(outputs(vectors, network, position), expected, "{vectors:?}");
                }
            }
        });
    }
}

#[test]
fn the_shapes_find_every_forbidden_point_and_every_five() {
    let mut fouls = 0;
    wander(&empty(15, Rule::Renju), 1_500, |board, position| {
        for pos in board.free_cells() {
            let (cell, is_five) = (cell_at(pos), board.line_through(pos, board.mover()).is_some());
            assert_eq!(position.is_legal(cell), board.foul(pos).is_none(), "{:?}", board.rows());
            assert_eq!(position.makes(cell, Threat::Five), is_five, "{:?}", board.rows());
            fouls += usize::from(!position.is_legal(cell));
        }
    });
    assert!(fouls > 500, "{fouls}");
}

#[test]
fn white_wins_where_black_may_not_block() {
    let moves = "f8 d4 g8 e5 h9 f6 h10 a15 c3";
    for (rule, value) in [(Rule::Renju, Some(Value::Win)), (Rule::Freestyle, None)] {
        let board = crate::formats::read_inarow(moves.as_bytes(), None, rule).unwrap();
        let choice = Engine.choose(&board, &mut Search::new().with_nodes(2_000)).unwrap();
        assert_eq!(choice.value(), value);
        assert!(
            value.is_none() || forced_line(&board, &mut Search::new().with_nodes(2_000)).len() == 3
        );
        assert!(value.is_none() || choice.best() == Pos::new(8, 6));
    }
}

#[test]
fn a_forced_line_is_legal_and_ends_in_five() {
    let mut lines = 0;
    for rule in Rule::ALL {
        wander(&empty(15, rule), 150, |board, _| {
            let (line, mut end) =
                (forced_line(board, &mut Search::new().with_nodes(300)), board.clone());
            line.iter().for_each(|&pos| end.place(pos).unwrap());
            assert_ne!(end.winner(), Some(board.mover().other()));
            lines += usize::from(line.len() > 3 && end.winner().is_some());
        });
    }
    assert!(lines > 10, "{lines}");
}

#[test]
fn a_balanced_opening_has_four_stones_on_the_smallest_board_with_no_budget() {
    for seed in 0..100 {
        let search = &mut Search::new().with_nodes(0).with_seed(seed);
        assert_eq!(balanced_opening(&empty(9, Rule::Renju), search).len(), 4);
    }
}

#[test]
fn its_own_openings_are_even_and_it_takes_the_better_colour() {
    let budget = |seed| Search::new().with_nodes(20_000).with_seed(seed);
    let chance = |board: &Board| quick_score(board, &mut Search::new().with_nodes(5_000)).chance();
    for (seed, rule) in (0..).zip([Rule::Freestyle, Rule::Renju]) {
        let start = empty(15, rule);
        let balanced = start.replayed(rule, &balanced_opening(&start, &mut budget(seed))).unwrap();
        let mut set_out = start.with_swap2();
        while set_out.status() == Status::Turn(Side::X) {
            set_out
                .play(&swap2_move(&set_out, set_out.swap2().unwrap(), &mut budget(seed)))
                .unwrap();
        }
        assert_eq!([balanced.stones(), set_out.stones()], [4, 3]);
        assert!([balanced, set_out].iter().all(|board| (0.3..0.7).contains(&chance(board))));
    }
    for (stones, takes_black) in
        [([(7, 7), (0, 0), (8, 8)], true), ([(0, 0), (7, 7), (14, 14)], false)]
    {
        let mut board = empty(15, Rule::Exact).with_swap2();
        stones.into_iter().for_each(|(row, col)| board.place(Pos::new(row, col)).unwrap());
        board.play(&swap2_move(&board, board.swap2().unwrap(), &mut budget(0))).unwrap();
        assert_eq!((board.swap2(), board.is_swapped()), (None, takes_black));
    }
}
