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
        ("h8 i9 t19", "--size"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n0,3,0", "line 3: 0,3 is off a 15x15 board"),
        ("(;GM[1]SZ[19];B[dd])", "gomoku is game 4"),
        ("(;GM[4];B[hh]", "cut short"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}: {:?}", read(text));
    }
}
