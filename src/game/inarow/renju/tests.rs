//! Forbidden points, by example and against a published set.

use super::*;
use crate::game::Rules;
use crate::game::inarow::formats::read_inarow;
use crate::game::inarow::{Board, Point, Rule};
use crate::grid::Grid;

/// The verdict on the `*` of a drawing, which lies in the middle of an empty board.
fn verdict(drawing: &str) -> Option<Foul> {
    let rows: Vec<&[u8]> = drawing.split('/').map(str::as_bytes).collect();
    let symbol =
        |pos: Pos| rows.get(pos.row().checked_sub(3)?)?.get(pos.col().checked_sub(3)?).copied();
    let size = Size::new(15, 15);
    let stone =
        |pos| [Side::X, Side::O].into_iter().find(|side| symbol(pos) == Some(side.letter() as u8));
    foul(size, stone, size.cells().find(|&pos| symbol(pos) == Some(b'*')).unwrap())
}

#[test]
fn each_foul_is_told_from_what_looks_like_it() {
    use Foul::*;
    for (drawing, expected) in [
        ("XX*XXX", Some(Overline)),
        ("XX*XX/..X/..X/..X/..X/..X", None),
        ("X.X*X.X", Some(DoubleFour)),
        ("XX.*X.XX", Some(DoubleFour)),
        ("XXX.*.XXX", Some(DoubleFour)),
        ("OXXX*/....X/....X/....X/....O", Some(DoubleFour)),
        ("XXX*", None),
        ("XXX*/...X/...X", None),
        ("XX*/..X/..X", Some(DoubleThree)),
        ("X.X*/...X/..../...X", Some(DoubleThree)),
        ("OXX*/...X/...X", None),
        ("O.XX*.O/....X/....X", None),
        // Either way, the straight four would be a step to six.
        ("X..XX*..X/.....X/.....X", None),
        ("XX.*/...X/...X", Some(DoubleThree)),
        // The row's only straight four would make a second four, so that three is false.
        ("..X/..X/..X/XX.*/...X/...X", None),
    ] {
        assert_eq!(verdict(drawing), expected, "{drawing}");
    }
}

#[test]
fn only_black_is_held_back_and_is_told_why() {
    let read = |moves: &str| read_inarow(moves.as_bytes(), None, Rule::Renju).unwrap();
    let mut black = read("f8 a1 g8 a3 h9 a5 h10 a7");
    assert_eq!(black.forbidden(), Some(vec![Pos::new(7, 7)]));
    assert_eq!(black.place(Pos::new(7, 7)).unwrap_err().code(), "forbidden_double_three");
    let mut white = read("a1 c8 a3 d8 a5 e8 a7 g8 a9 h8 a11");
    assert_eq!(white.forbidden(), Some(Vec::new()));
    white.place(Pos::new(7, 5)).unwrap();
    assert_eq!(white.winner(), Some(Side::O));
}

#[test]
fn black_with_no_legal_move_has_drawn() {
    let rows = ["XX.XXXO", "OOXOOXO", "OOOXXOX"];
    let marks = Grid::from_fn(Size::new(7, 3), |pos| {
        [Side::X, Side::O]
            .into_iter()
            .find(|side| rows[pos.row()].as_bytes()[pos.col()] == side.letter() as u8)
    });
    let board = Board::new(marks.size(), 5, Rule::Renju).unwrap().with_marks(&marks).unwrap();
    assert_eq!((board.turn(), board.winner(), board.free_cells().count()), (None, None, 1));
}

#[test]
#[ignore = "needs GRIDHALL_DATA, a folder of public puzzle sets"]
fn published_forbidden_points() {
    let path = std::env::var("GRIDHALL_DATA").unwrap() + "/gomoku/renju-forbidden.tsv";
    let text = std::fs::read_to_string(path).unwrap();
    assert_eq!(text.lines().count(), 401);
    for line in text.lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let board = read_inarow(fields[0].as_bytes(), Some(5), Rule::Renju).unwrap();
        let named = |pos| {
            let kind = ["6", "44", "33"][board.foul(pos)? as usize];
            Some(format!("{}:{kind}", Point::of(pos, board.size())))
        };
        let mut found: Vec<String> = board.free_cells().filter_map(named).collect();
        let mut expected: Vec<&str> = fields[1].split(' ').filter(|&word| word != "-").collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{}", fields[0]);
    }
}
