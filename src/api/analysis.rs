//! An analysis of a gomoku position, as JSON.

use serde::{Serialize, Serializer};

use super::board_json::BoardJson;
use crate::game::Side;
use crate::game::inarow::{Analysis, Outlook, Point};
use crate::grid::Pos;
use crate::text::{Text, ToText};

#[derive(Serialize)]
struct Json<'a> {
    rule: &'static str,
    moves: Vec<String>,
    #[serde(flatten)]
    board: BoardJson<'a>,
    message: Text,
    turn: Option<char>,
    variations: Vec<VariationJson>,
    forced_win: Vec<String>,
    graph: &'a [u8],
}

#[derive(Serialize)]
struct VariationJson {
    moves: Vec<String>,
    chance: u8,
    outlook: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    ends_in: Option<usize>,
}

pub(super) fn json<S: Serializer>(analysis: &Analysis, serializer: S) -> Result<S::Ok, S::Error> {
    let board = &analysis.board;
    let points =
        |moves: &[Pos]| moves.iter().map(|&pos| Point::of(pos, board.size()).to_string()).collect();
    let variations = analysis.variations.iter().map(|variation| VariationJson {
        moves: points(&variation.moves),
        chance: variation.outlook.percent(),
        outlook: variation.outlook.to_text(),
        ends_in: match variation.outlook {
            Outlook::WinsIn(moves) | Outlook::LosesIn(moves) => Some(moves),
            Outlook::Chance(_) => None,
        },
    });
    Json {
        rule: board.rule().name(),
        moves: points(&board.moves()),
        board: BoardJson(Some(board)),
        message: analysis.summary(),
        turn: board.turn().map(Side::letter),
        variations: variations.collect(),
        forced_win: points(&analysis.forced_win),
        graph: &analysis.graph,
    }
    .serialize(serializer)
}
