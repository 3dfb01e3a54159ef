//! One game, as different programs record it.

use super::read_inarow;
use crate::game::Rules;
use crate::game::inarow::Rule;

fn read(text: &str) -> Result<Vec<String>, String> {
    let board = read_inarow(text.as_bytes(), None, Rule::Freestyle);
    board.map(|board| board.rows()).map_err(|error| error.to_string())
}

#[test]
fn every_record_gives_the_same_position() {
    let mut rows = vec![".".repeat(15); 15];
    (rows[5], rows[7]) = ("........O......".into(), ".......X.X.....".into());
    for text in [
        "h8i10j8",
        "Moves: h8 i10 j8\nBlack went on to win at k8",
        "Final, game 2\n1. H8 I10\n2. J8",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,6,120\n10,8,30\nann.zip\nbo.zip\n-1",
        "(;GM[4]FF[4]SZ[15]C[a \\] in a remark]\n;B[hh];W[if](;B[jh])(;B[aa]))",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&rows), "{text}");
    }
}

#[test]
fn a_record_that_cannot_be_played_says_why() {
    for (text, cause) in [
        ("h8 i9 h8", "line 1: h8 is played twice"),
        ("h8 i9 t19", "such as 19x19"),
        ("h8 i9 best: j10", "best"),
        ("h8 i9\nj10 k11 Black wins:", "line 2"),
        ("h8 i9\nj10 and Black wins the game", "line 2"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n0,3,0", "line 3: 0,3 is off a 15x15 board"),
        ("(;GM[1]SZ[19];B[dd])", "gomoku is game 4"),
        ("(;GM[4];B[hh]", "cut short"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}: {:?}", read(text));
    }
}

#[test]
fn what_is_written_is_read_back_in_order() {
    use super::{Details, RecordFormat, read_pasted};

    let details = Details {
        names: ["a]b\\".into(), "陈伟".into()],
        date: "2026-01-31".into(),
        status: crate::game::Status::Open,
    };
    let game = read_pasted("h8 a1 o15 b14 i8", Rule::Renju, None).unwrap();
    for (format, rule) in [
        (RecordFormat::Sgf, Rule::Exact),
        (RecordFormat::Psq, Rule::Renju),
        (RecordFormat::Moves, Rule::Renju),
    ] {
        let read = read_pasted(&format.write(&game, &details).unwrap(), rule, None).unwrap();
        assert_eq!((read.moves(), read.rule()), (game.moves(), Rule::Renju), "{format:?}");
    }
    assert_eq!(game.moves().len(), 5);
}

#[test]
fn a_pasted_game_is_refused_sooner_than_changed() {
    for (text, size, cause) in [
        ("f8 a1 g8 a3 h9 a5 h10 a7 h8", None, "two open threes"),
        ("h8 a1 i8 a3 j8 a5 k8 a7 l8 a9 o15", None, "over"),
        ("(;GM[4]RU[caro];B[hh])", None, "this rule"),
        ("(;GM[4];B[jj])", Some(crate::grid::Size::new(19, 19)), "15x15"),
    ] {
        let refusal = super::read_pasted(text, Rule::Renju, size).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_paste_may_be_in_full_width_characters() {
    let moves = |text| super::read_pasted(text, Rule::Freestyle, None).unwrap().moves();
    assert_eq!(moves("ｈ８、ｉ９"), moves("h8 i9"));
    assert_eq!(moves("(;GM[4];B[hh]C[［注］黑（好棋）];W[ih];B[ii])").len(), 3);
}
